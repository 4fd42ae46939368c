"""Games that the command line knows nothing about, played from a shell and at the prompt."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.cli.shell import (
    COMMAND,
    PATIENCE,
    SHORT_FISH,
    answer,
    eventually,
    fish,
    play_to_the_end,
    refusal,
)
from tests.text.tables import EIGHTS, TRICKS

pytestmark = pytest.mark.slow

EVERY_PLACE = [f"{row}{column}" for row in "abc" for column in range(1, 5)]
# For each game: what keeps it short, and lines that play it as a person might type them.
GAMES = {
    "old-maid": ([], ["1"] * 200),
    "tic-maid": ([], ["take card 1"] * 200),
    "memory": (["--rule", "cards=12", "--level", "hard"], EVERY_PLACE * 30),
    "tic-memory": (["--rule", "cards=12", "--level", "hard"], [f"flip {each}" for each in EVERY_PLACE] * 30),
    "war": (["--rule", "battles=3"], ["flip"] * 30),
    "tic-war": (["--rule", "battles=3"], ["flip my card"] * 30),
    EIGHTS: (["--level", "easy"], ["a"] * 500),
    TRICKS: (["--level", "easy"], ["a"] * 3),
}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: Path(game).stem)
def test_a_round_from_a_shell_and_one_at_the_prompt_both_verify(game, tmp_path):
    options, lines = GAMES[game]
    answer("solo", "--detach", "--game", game, *options)
    first, _ = play_to_the_end()
    answer("again")
    answer("wait")
    answer("quit")
    second = answer("resume", stdin="\n".join(lines))
    assert (first["round"], second["round"]) == (1, 2)
    for back, final in enumerate([second, first]):
        record = str(tmp_path / f"{back}.fish")
        answer("export", record, "--back", str(back))
        assert answer("verify", record, "--game", game) == final["result"]
        assert final["result"]["verified"]


def test_a_round_keeps_the_file_that_it_was_played_with_and_runs_no_changed_one(tmp_path, home):
    file = Path(shutil.copy(TRICKS, tmp_path / "ours.py"))
    answer("solo", "--detach", "--game", "ours.py", "--level", "easy", cwd=tmp_path)
    hand = answer("wait")["hand"]
    assert "Follow suit" in fish("rules").stdout
    answer("quit")
    fish("export", tmp_path / "half.fish")

    moved = Path(shutil.copy(file, tmp_path / "moved.py"))
    file.write_text(file.read_text() + "print('the changed code ran')\n")
    assert "code ran" not in fish("export", tmp_path / "again.fish").stderr
    answer("resume", "--detach")
    assert answer("wait")["hand"] == hand
    answer("quit")

    (copy,) = home.glob("players/*/games/*/ours.py")
    shutil.copy(file, copy)
    refused = fish("export", tmp_path / "no.fish", status=1, cwd=tmp_path).stderr
    assert "has changed since" in refused and "code ran" not in refused
    assert re.search(
        r"ours\.py.*has changed since.*--game FILE\.py", refusal("resume", "--detach", cwd=tmp_path)
    )
    answer("resume", "--detach", "--game", moved)
    assert answer("wait")["hand"] == hand


def test_a_word_that_is_no_command_is_a_move_only_if_the_running_game_has_it():
    answer("solo", "--detach", "--game", "memory", "--name", "Ann", "--level", "easy")
    place = answer("wait")["moves"][0][1]
    assert "No such command" in fish("take", place, status=2).stderr
    assert "Which one?" in refusal("flip")
    assert re.search(r"Face up now: \w+ at [A-D]\d\.", fish("flip", place, "--name", "ann").stdout)
    assert "no move of this game" in refusal("move", "dance")

    told = answer("events")
    assert [each["n"] for each in told] == list(range(1, len(told) + 1))
    assert told[-1]["text"].startswith("You turn over")
    assert not [each for each in told if "scene" in each or (each["event"] == "flip" and "what" in each)]


def test_events_tell_who_asked_for_what_and_follow_the_table_until_the_seat_ends():
    answer("solo", "--detach", "--name", "Ann", "--level", "easy", "--rule", "end=all-books")
    _, bot, rank = move = answer("wait")["moves"][0]
    last = answer("events")[-1]["n"]
    command = [*COMMAND, "events", "--since", str(last), "--follow", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as follower:
        answer("say", "good luck")
        assert json.loads(follower.stdout.readline())["speech"] == "good luck"
        answer(*move)
        since = answer("events", "--since", str(last))
        answer("quit")
        assert [json.loads(line) for line in follower.stdout] == since[1:]
        assert follower.wait(PATIENCE) == 0
    assert since[0]["text"] == "You say: good luck"
    assert {"event": "ask", "player": "Ann", "target": bot, "what": rank}.items() < since[1].items()


def test_each_step_of_hands_on_play_is_a_command_and_events_begin_again_with_the_round():
    answer("solo", "--detach", "--hands-on", "--level", "easy", *SHORT_FISH)
    final, verbs = play_to_the_end()
    assert final["result"]["verified"]
    assert "lay" in verbs
    answer("again")
    answer("wait")
    assert answer("events")[0]["text"] == "Round 2 begins."


def test_rules_that_make_no_game_get_a_warning_on_every_way_in():
    warning = "whoever starts never misses"
    assert fish("solo", "--game", "quartet", "--level", "easy").stdout.count(warning) == 1
    assert warning in fish("host", "--detach", "--game", "quartet", "--players", 2, "--name", "Ann").stdout
    address = answer("status", "--name", "Ann")["address"]
    assert warning in fish("join", address, "--detach", "--name", "Ben").stdout


def test_a_bot_that_a_games_mistake_leaves_with_no_move_is_not_waited_for_in_silence(tmp_path):
    stuck = "        assert self.speaker == 0\n        following = ["
    (tmp_path / "stuck.py").write_text(Path(TRICKS).read_text().replace("        following = [", stuck))
    answer("solo", "--detach", "--game", tmp_path / "stuck.py", "--auto", "easy", "--level", "easy")
    eventually(lambda _: "leave this round" in fish("events").stdout)
    fish("leave")


def test_a_bots_mistake_at_a_table_is_told_and_play_goes_on_also_after_resume(tmp_path):
    (tmp_path / "clumsy.py").write_text("def choose(view):\n    print('hm')\n    return view.movs[0]\n")

    def play_until_told():
        status = answer("wait")
        while not (told := [each for each in answer("events") if "any legal move" in each["text"]]):
            status = answer(*status["moves"][0])
        assert "clumsy.py, line 3: AttributeError" in told[0]["text"]

    answer("solo", "--detach", "--game", "war", "--rule", "battles=8", "--level", "clumsy.py", cwd=tmp_path)
    play_until_told()
    answer("quit")
    answer("resume", "--detach")
    play_until_told()
    assert play_to_the_end()[0]["result"]["verified"]
