"""Coming to a table from the shell, as a watcher or without its game."""

import os
import signal
from pathlib import Path

import pytest

import p2p_fish
from tests.cli.shell import answer, eventually, fish, refusal

pytestmark = pytest.mark.slow

EXAMPLE = Path(p2p_fish.__file__).parent / "plugins" / "examples" / "crazy_eights.py"
ANN, BEN, WES = (("--name", name) for name in ("Ann", "Ben", "Wes"))


@pytest.mark.skipif(os.name != "posix", reason="it kills a seat by a signal")
def test_a_file_game_is_needed_to_join_and_a_watcher_waits_as_a_player_does(tmp_path):
    other = tmp_path / EXAMPLE.name
    other.write_text(EXAMPLE.read_text("utf-8") + "\nCHANGED = True\n", "utf-8")
    address = answer("host", "--game", EXAMPLE, "--players", 2, "--detach", *ANN)["address"]
    assert "no game called" in refusal("join", address, "--detach", *BEN)
    assert "another version" in refusal("join", address, "--game", other, "--detach", *BEN)
    assert [each["name"] for each in answer("status", *ANN)["players"]] == ["Ann"]

    ben = answer("join", address, "--game", EXAMPLE, "--detach", *BEN)
    assert answer("watch", address, "--game", EXAMPLE, "--detach", *WES)["watching"]
    assert eventually(lambda now: now["phase"] == "playing", *WES)["hand"] == []
    assert answer("leave", *WES)["phase"] == "playing"
    answer("watch", address, "--game", EXAMPLE, "--detach", *WES)
    os.kill(ben["pid"], signal.SIGKILL)
    assert answer("wait", *WES)["phase"] == "paused"
    eventually(lambda now: now["phase"] == "paused", *ANN)
    for who in (ANN, WES):
        assert answer("wait", "--through-pause", "--timeout", 0.2, *who, status=1)["phase"] == "paused"
    fish("leave", *WES)


def test_no_watchers_keeps_them_out():
    address = answer("host", "--no-watchers", "--detach", *ANN)["address"]
    assert "allows no watchers" in refusal("watch", address, "--detach", *WES)
