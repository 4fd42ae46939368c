"""A seat in the background, driven from the shell as a script would."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_fish.cli import main
from p2p_fish.table.record import MAGIC
from tests.cli.shell import (
    COMMAND,
    PATIENCE,
    SHORT_FISH,
    SHORT_TICKING,
    answer,
    fish,
    play_to_the_end,
    refusal,
)

pytestmark = pytest.mark.slow

STATUS_KEYS = {"phase", "game", "rules", "you", "pid", "address", "step", "head", "players", "pile", "turn"}
STATUS_KEYS |= {"waiting_for", "hand", "moves", "result"}
HEAVY = {"cryptography", "zeroconf", "textual", "rich", "asyncio", "msgspec", "msgpack", "prompt_toolkit"}
HEAVY |= {"btclib_secp256k1", "sqlite3", "ssl"}


@pytest.fixture
def my_turn():
    """Ann's status at her first ask. No game of all thirteen books is over by then."""
    answer("solo", "--detach", "--name", "Ann", "--level", "easy", "--rule", "end=all-books")
    return answer("wait")


def test_a_game_is_played_exported_verified_and_replayed(tmp_path):
    seated = answer("solo", "--detach", "--name", "Zoë", *SHORT_FISH)
    assert set(seated) >= STATUS_KEYS
    final, _ = play_to_the_end()
    assert final["result"]["verified"]
    assert sum(player["score"] for player in final["players"]) == 26
    assert "Checked and true" in fish("status").stdout
    assert "over" in refusal("ask", final["players"][0]["name"], "7")
    assert "over" in refusal("hint")

    record = tmp_path / "game.fish"
    fish("export", record)
    assert answer("verify", record) == final["result"]
    report = fish("verify", record, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert all(player["fingerprint"] in report for player in final["players"])

    replay = answer("replay", record)
    assert replay["players"] == [player["name"] for player in final["players"]]
    assert (replay["result"], replay["head"]) == (final["result"], final["head"])
    assert (
        len({card for event in replay["events"] if event["event"] == "lay" for card in event["cards"]}) == 52
    )
    assert "Zoë lays down a pair of" in fish("replay", record).stdout

    assert answer("again")["round"] == 2
    answer("wait")
    fish("leave")
    assert answer("history")["games"][0]["result"] == final["result"]
    assert "Go Fish" in fish("history").stdout
    refusal("status")

    fish("export", tmp_path / "earlier.fish", "--back", 1)
    assert (tmp_path / "earlier.fish").read_bytes() == record.read_bytes()
    assert "1 at most" in refusal("export", record, "--back", 2)


def test_leave_says_how_to_give_up_a_seat_that_is_kept():
    answer("solo", "--detach")
    fish("quit")
    assert "`p2p-fish resume`. Leave: `p2p-fish leave`" in refusal("leave")
    answer("resume", "--detach")
    fish("leave")
    assert "not at a table" in refusal("leave")


def test_go_ticking_is_played_with_give_lay_and_keep():
    answer("solo", "--detach", *SHORT_TICKING)
    used = set()
    # Nothing can seed a real game, so it may take another round for each choice to come up.
    for _ in range(20):
        final, verbs = play_to_the_end()
        assert final["result"]["verified"]
        used.update(verbs)
        if used >= {"ask", "give", "lay", "keep"}:
            return
        answer("again")
    pytest.fail(f"only {used} came up")


def test_a_damaged_record_is_refused_and_export_destroys_nothing_else(tmp_path):
    final = answer("solo", "--auto", "normal", *SHORT_TICKING)
    assert final["phase"] == "over"
    record, notes = tmp_path / "game.fish", tmp_path / "notes.txt"
    fish("export", record)
    fish("export", record)
    good = record.read_bytes()

    notes.write_text("my homework")
    assert "--force" in refusal("export", notes)
    assert notes.read_text() == "my homework"
    fish("export", notes, "--force")
    assert notes.read_bytes() == good
    assert "folder" in refusal("export", tmp_path)
    assert "Can't write" in refusal("export", tmp_path / "absent" / "game.fish")

    flipped = bytearray(good)
    flipped[len(good) // 2] ^= 1
    for damaged in (flipped, good[:-20], MAGIC):
        record.write_bytes(damaged)
        verdict = json.loads(fish("verify", record, "--json", status=1).stdout)
        assert (verdict["verified"], verdict["winners"], verdict["cheaters"]) == (False, [], [])
    assert fish("replay", record, status=1).stdout == ""


def test_a_move_returns_when_the_bots_have_played_and_nothing_more_happens(my_turn):
    after = answer(*my_turn["moves"][0])
    assert after["step"] > my_turn["step"]
    assert after["moves"]
    assert answer("wait", "--timeout", 0) == after


def test_a_new_seat_takes_the_last_free_name_and_never_one_in_use(my_turn):
    assert "already at a table" in refusal("solo", "--detach", "--name", "ANN")
    second = answer("solo", "--detach")["you"]
    assert second != "Ann"
    assert "--name" in refusal("status")
    assert answer("quit", "--name", second)["you"] == second
    assert answer("status")["you"] == "Ann"
    assert f"p2p-fish wait --name {second}" in fish("resume", "--detach").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
def test_leave_returns_once_the_process_has_ended(my_turn, monkeypatch):
    monkeypatch.setattr("p2p_fish.cli.getting_up._EXIT_SECONDS", PATIENCE)
    with pytest.raises(SystemExit, match="0"):
        main(["leave"])
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        assert ") Z " in Path(f"/proc/{my_turn['pid']}/stat").read_text()
    assert "no unfinished game" in refusal("resume")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such file names")
def test_arguments_need_not_be_utf_8(tmp_path):
    home, record = (tmp_path / os.fsdecode(name) for name in (b"h\xf4me", b"g\xe2me"))
    final = answer("solo", "--auto", "easy", "--home", home, "--name", os.fsdecode(b"Zo\xeb"), *SHORT_FISH)
    assert final["you"] == "Zo"
    fish("export", record, "--home", home)
    assert answer("verify", record) == final["result"]


def test_a_seat_ends_quietly_when_its_reader_goes():
    command = [*COMMAND, "solo", "--auto", "easy"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
        assert process.wait(PATIENCE) == 1


def test_a_bad_move_says_why_and_costs_no_turn(my_turn):
    _, bot, held = my_turn["moves"][0]
    lacking = next(rank for rank in "23456789JQKA" if ["ask", bot, rank] not in my_turn["moves"])
    assert "You have no" in refusal("ask", bot, lacking)
    assert "yourself" in refusal("ask", "ann", held)
    assert "I don't know" in refusal("ask", bot, "bananas")
    assert "What do you want to ask" in refusal("ask", bot)
    assert "your turn to ask" in refusal("keep")
    assert answer("status") == my_turn

    assert f"You ask {bot} for" in fish("ask", "do", "you", "have", "any", f"{held}s?").stdout


def test_a_seat_shows_itself_and_comes_back_with_the_same_hand(my_turn, home, tmp_path):
    elsewhere = {"P2P_FISH_HOME": str(tmp_path / "elsewhere")}
    before = fish(
        "--json", "--home", home, "--name", "ann", "--interface", "127.0.0.1", "status", env=elsewhere
    )
    assert json.loads(before.stdout) == answer("status", "--home", home, env=elsewhere) == my_turn
    assert answer("hand") == my_turn["hand"]
    shown = fish("hand").stdout
    assert all(card in shown for card in my_turn["hand"])
    assert answer("hint")["move"] in my_turn["moves"]
    assert "You say: -_- hi" in fish("say", "-_-", "hi").stdout
    assert answer("rules")["rules"] == my_turn["rules"]

    assert 'Go Fish at "Ann\'s table".\nNot finished' in fish("export", tmp_path / "half.fish").stdout
    assert "unfinished" in refusal("verify", tmp_path / "half.fish")
    assert answer("replay", tmp_path / "half.fish")["result"] is None
    assert "Not finished." in fish("history").stdout

    assert "p2p-fish resume" in fish("quit").stdout
    assert "resume" in refusal("status")
    answer("resume", "--detach")
    assert answer("wait")["hand"] == my_turn["hand"]


def test_the_shell_completes_players_and_wishes(my_turn):
    def offered(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(len(line.split(" ")) - 1)}
        lines = fish(env={"_P2P_FISH_COMPLETE": "bash_complete", **words}).stdout.split()
        return [line.removeprefix("plain,") for line in lines]

    (bot,) = offered("p2p-fish ask ")
    wishes = offered(f"p2p-fish --name Ann ask {bot} ")
    assert wishes == [move[2] for move in my_turn["moves"]]
    assert offered("p2p-fish solo --rule end = a") == ["all-books"]
    assert offered("p2p-fish solo --rule end = all-books --pl") == ["--plain"]


def test_status_and_ask_load_nothing_heavy(my_turn):
    probe = (
        "import atexit, sys, p2p_fish.cli; atexit.register(lambda: print(*sys.modules)); p2p_fish.cli.main()"
    )
    for command in (["status"], my_turn["moves"][0]):
        done = subprocess.run(
            [sys.executable, "-c", probe, *command], capture_output=True, text=True, check=True
        )
        modules = set(done.stdout.splitlines()[-1].split())
        assert "p2p_fish.client.control" in modules
        assert not modules & (HEAVY | {"p2p_fish.games", "p2p_fish.engine.run.engine", "p2p_fish.crypto"})
        assert not modules & {"p2p_fish.view.model", "p2p_fish.view.picture", "p2p_fish.view.status"}


def test_piped_lines_are_taken_one_by_one_and_their_end_keeps_the_seat():
    asks = [f"do you have any {rank}s?" for rank in "23456789JQKA"]
    lines = ["\ufeffhand", "", "gibberish", "x" * 10_000, "help", *asks, "say \x1b[2Jbye"]
    told = fish(
        "solo", "--name", "Ann", "--level", "easy", "--rule", "end=all-books", stdin="\r\n".join(lines)
    )
    marks = [
        "You get 7 cards",
        "You have ",
        'I don\'t know "gibberish"',
        "You can type:",
        "You ask ",
        "You say: [2Jbye",
    ]
    places = [told.stdout.index(mark) for mark in [*marks, "p2p-fish resume"]]
    assert places == sorted(places)
    assert "isn't your move" not in told.stdout

    assert answer("resume", stdin="wait\n")["moves"]
    assert "You have left" in fish("resume", stdin="leave\n").stdout
    refusal("resume")


def test_auto_tells_the_game_and_exits_in_a_legacy_encoding():
    told = fish(
        "solo", "--auto", "easy", "--name", "小明", *SHORT_FISH, env={"PYTHONIOENCODING": "cp437"}
    ).stdout
    assert told.isascii()
    assert "You lay down a pair of" in told
    assert "Checked and true" in told
