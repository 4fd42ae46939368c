"""The view's actions, run from a shell; and what goes wrong before a seat can be reached."""

import json
import re

import pytest

from p2p_fish.client import launch
from p2p_fish.client.home import Home
from p2p_fish.errors import FishError
from p2p_fish.store.profile import Profile
from p2p_fish.view.plan import Plan
from tests.cli.shell import answer, fish, play_to_the_end, refusal

ANN = ["--name", "Ann"]


@pytest.fixture
def seat(home):
    """Seats in this process, which start at once."""
    seats = []

    def take(kind, name, **wishes):
        seats.append(launch.start(Plan(kind, str(home), name, "127.0.0.1", **wishes)))

    yield take
    for each in seats:
        each.stop()


def offers_all(*who):
    """Check that `status` spells every action and notice, and return the actions' words."""
    status, shown = answer("status", *who), fish("status", *who).stdout
    assert all(notice["text"] in shown for notice in status["notices"])
    assert all(f'"{" ".join(action["words"])}' in shown for action in status["actions"])
    return [action["words"] for action in status["actions"]]


@pytest.mark.slow
def test_a_whole_evening_is_run_from_actions_and_moves_and_the_shell_offers_each(seat):
    def do(verb, *who):
        fish(*next(words for words in offers_all(*who) if words[0] == verb), *who)

    seat("host", "Ann", game="war", rules={"battles": "1"})
    for verb in ("addbot", "kick", "addbot", "terms", "start"):
        do(verb, *ANN)
    answer("wait")
    for verb in ("hands-on", "hands-on"):
        do(verb, *ANN)
    play_to_the_end()
    do("again", *ANN)
    assert answer("wait")["round"] == 2
    assert "can't win this round" in fish("leave").stdout
    assert re.search(r"War at .*\(--back 1\)", fish("history").stdout)
    assert answer("replay", "--back", 1)["result"]["verified"]
    assert answer("games")[0]["game"] == "war"


def test_all_that_a_shell_says_of_a_table_is_in_the_players_language(seat):
    seat("solo", "Ann", bots=1, rules={"end": "all-books"})
    answer("wait")
    for command in (["status"], ["hand"], ["hint"], ["events"], ["games"], ["rules"], ["learn"], ["history"]):
        shown = re.sub("`.*?`", "", fish(*command, "--language", "en_XA").stdout)
        assert "⟦" in shown and not re.search(r"\b(the|and|you|your|of|is|with)\b", shown, re.I), command


def test_a_seat_of_an_older_release_gets_a_sentence_that_says_how_to_go_on(home):
    profile = Profile(Home(home), "Ann")
    (profile.folder / "seat.json").write_text(json.dumps({"name": "Ann", "token": "t", "pid": 4242}))
    for command in (["ask", "Ben", "7"], ["quit"]):
        assert re.search("An older p2p-fish.*process 4242.*`p2p-fish resume`", refusal(*command))
    profile.close()


def test_a_seat_whose_program_cannot_start_says_why(home, monkeypatch):
    monkeypatch.setattr(launch, "SEAT_MODULE", "p2p_fish.absent")
    with pytest.raises(FishError, match=r"No module named p2p_fish\.absent"):
        launch.detach(Plan("solo", str(home)))


@pytest.mark.slow
def test_a_piped_line_of_50_mb_is_refused_and_the_next_is_read():
    told = fish("solo", "--game", "war", stdin="say " + "x" * 50_000_000 + "\nsay hi\n").stdout
    assert re.search("too long for a command.*You say: hi", told, re.S) and "xxx" not in told


@pytest.mark.slow
def test_a_deck_of_ones_own_is_read_from_its_file_and_shown_by_its_words(tmp_path):
    cards = tmp_path / "words.csv"
    cards.write_text("Spanish\n" + "".join(f"dog {n};'perro' {n}'\n" for n in range(12)), "cp1252")
    final = answer("solo", "--cards", cards, "--auto", "easy", "--level", "easy")
    assert final["result"]["verified"] and final["rules"]["sets"].endswith("'perro' 11'")
    assert "\t" not in (told := fish("replay").stdout) and "dog " in told
    assert "row 3" in refusal("solo", "--cards", _written(cards, "a,b\nc,d\ne,f,g\n")).lower()
    assert "its own cards" in refusal("solo", "--game", "war", "--cards", "animals")
    assert "or animals" in refusal("solo", "--cards", "animls")


def _written(path, text):
    path.write_text(text)
    return path


@pytest.mark.slow
def test_history_and_replay_say_who_was_left_with_the_old_maid_in_any_language():
    answer("solo", "--game", "old-maid", "--auto", "easy")
    for command in ("history", "replay"):
        assert re.search(r"left with the Old Maid! .*wins?!", fish(command).stdout)
    assert "Óld Máíd" in fish("history", "--language", "en_XA").stdout.splitlines()[2]
