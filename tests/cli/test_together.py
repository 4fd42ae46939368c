"""Several seats on one computer, over loopback."""

import json
import os
import signal
import subprocess
import uuid

import pytest

from tests.cli.shell import (
    COMMAND,
    PATIENCE,
    SHORT_FISH,
    answer,
    eventually,
    fish,
    look_until,
    play_to_the_end,
    refusal,
)

pytestmark = pytest.mark.slow

ANN, BEN = ["--name", "Ann"], ["--name", "Ben"]


def test_two_players_finish_a_game_by_address_and_agree_on_it():
    lobby = answer("host", "--detach", "--players", 2, *ANN, *SHORT_FISH)
    assert lobby["phase"] == "lobby"
    assert f"p2p-fish join {lobby['address']}" in fish("status").stdout
    late = fish("wait", "--timeout", 0.1, "--json", status=1)
    assert json.loads(late.stdout)["phase"] == "lobby"

    command = [*COMMAND, "join", lobby["address"], *BEN, "--auto", "easy", "--json"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as ben:
        try:
            anns, _ = play_to_the_end(*ANN)
            bens = json.loads(ben.communicate(timeout=PATIENCE)[0])
        finally:
            ben.kill()
    assert ben.returncode == 0
    assert bens["result"]["verified"]
    assert (bens["head"], bens["result"]) == (anns["head"], anns["result"])


def test_a_table_is_listed_and_joined_by_its_title():
    title = f"Zoë's {uuid.uuid4().hex[:8]} 🐟"
    address = answer("host", "--detach", "--table", title, "--game", "quartet", "--bots", 1, *ANN)["address"]
    listing = look_until(lambda listing: json.dumps(title) in listing, "--json")
    ours = [table for table in json.loads(listing) if table["table"] == title]
    expected = {"table": title, "game": "quartet", "host": "Ann", "players": 2, "address": address}
    assert ours[0].items() >= expected.items()
    assert answer("join", title.upper(), "--detach", "--name=-hi-")["table"] == title
    assert len(answer("kick", "-hi-", *ANN)["players"]) == 2


def test_a_detached_auto_seat_plays_another_round_when_asked():
    address = answer("host", "--detach", "--players", 2, "--auto", "easy", *SHORT_FISH, *ANN)["address"]
    answer("join", address, "--detach", *BEN)
    final, _ = play_to_the_end(*BEN)
    answer("again", *BEN)
    assert answer("wait", *BEN)["round"] == final["round"] + 1 == answer("status", *ANN)["round"]


def test_a_host_admits_kicks_adds_bots_and_starts():
    address = answer("host", "--detach", "--private", "--level", "hard", "--rule", "book=2", *ANN)["address"]
    welcome = fish("join", address, "--detach", *BEN).stdout
    assert "book=2" in welcome
    (knock,) = answer("status", *ANN)["knocking"]
    assert knock["words"] in welcome
    assert knock["words"] in fish("status", *ANN).stdout
    assert "--name" in refusal("status")

    fish("admit", "b", *ANN)
    assert "host" in refusal("start", *BEN)
    fish("addbot", "easy", *ANN)
    bot = answer("addbot", *ANN)["players"][-1]
    assert bot["bot"] == "hard"
    assert [player["bot"] for player in answer("kick", bot["name"], *ANN)["players"]] == [None, None, "easy"]
    assert answer("start", *ANN)["phase"] != "lobby"


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_an_ending_by_a_lone_vote_is_shown_as_that_players_word(tmp_path):
    address = answer("host", "--detach", "--players", 2, "--rule", "end=all-books", *ANN)["address"]
    ben = answer("join", address, "--detach", *BEN)
    eventually(lambda status: status["turn"], *ANN)
    os.kill(ben["pid"], signal.SIGKILL)
    eventually(lambda status: status["phase"] == "paused", *ANN)
    assert '"drop Ben"' in fish("wait", *ANN).stdout
    assert "no vote" in refusal("stay", *ANN)
    fish("drop", "ben", *ANN)
    assert eventually(lambda status: status["result"], *ANN)["result"]["dropped"] == ["Ben"]

    fish("export", tmp_path / "game.fish", *ANN)
    assert "on the word of Ann" in fish("verify", tmp_path / "game.fish", status=1).stdout


def test_a_player_who_was_renamed_at_the_table_answers_to_both_names():
    host = answer("host", "--detach", "--name", "Zoe")
    you = answer("join", host["address"], "--detach", "--name", "Zoë")["you"]
    assert you == "Zoë2"
    assert [answer("status", "--name", name)["you"] for name in (you, "Zoë", "Zoe")] == [you, you, "Zoe"]
