"""The line prompt in a real terminal."""

import re

import pytest

from p2p_fish.store.home import Home
from p2p_fish.store.preferences import Preferences
from tests.cli.shell import answer, fish, refusal

pytestmark = pytest.mark.slow

SOLO = ["solo", "--plain", "--name", "Ann", "--level", "easy", "--rule", "end=all-books", "--pace", "fast"]
UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"


def test_the_prompt_completes_remembers_and_asks_before_quitting(terminal):
    ann = terminal(*SOLO, env={"NO_COLOR": "1"})
    ann.shows("Your turn")
    _, bot, rank = answer("status")["moves"][0]

    ann.enters("hnad")
    ann.shows('do you mean "hand"?')
    ann.until(lambda: ann.line == ">")
    ann.types(UP)
    ann.until(lambda: ann.line == "> hnad")
    ann.types(CTRL_C)
    ann.until(lambda: ann.line == ">")

    ann.types("as\t")
    ann.until(lambda: ann.line == "> ask")
    ann.types("\t")
    ann.until(lambda: ann.line == f"> ask {bot}")
    ann.types("\r")
    ann.shows(f"What do you want to ask {bot} for")
    ann.enters(rank)
    ann.shows(f"You ask {bot} for")

    ann.until(lambda: ann.line == ">")
    ann.types(CTRL_C)
    ann.shows("come back later, or leave for good?")
    ann.enters("")
    ann.shows("You keep playing.")
    ann.enters("quit")
    ann.shows("come back later, or leave for good?", times=2)
    ann.enters("later")
    assert ann.ends() == 0
    assert "p2p-fish resume --name Ann" in ann.text
    assert not re.search(rb"\x1b\[[\d;]*[349]\d[\d;]*m", ann.output)

    again = terminal("resume", "--plain")
    again.until(lambda: again.line == ">")
    again.types(CTRL_D)
    again.shows("leave for good?")
    again.enters("leave")
    assert again.ends() == 0
    refusal("resume")


def test_news_goes_above_a_half_typed_line(terminal):
    ann = terminal("host", "--plain", "--name", "Ann", "--rule", "book=2")
    ann.shows("Waiting for players to join")
    command = re.search(r"p2p-fish (join [\d.:]+)", ann.text)[1].split()
    ann.until(lambda: ann.line == ">")
    ann.types("say hel")
    ann.until(lambda: ann.line == "> say hel")

    told = fish(*command, "--name", "[/x]🐟\x1b[2J", stdin="say \x1b]0;boo\x07hi\n").stdout
    assert "House rule book=2" in told
    ann.shows("says: ]0;boohi")
    ann.until(lambda: ann.line == "> say hel")
    assert "Waiting for players to join" in ann.text
    ann.types("lo\r")
    ann.shows("You say: hello")

    fish("leave", "--name", "Ann")
    assert ann.ends() == 0


def test_the_plain_lobby_asks_a_name_and_offers_what_makes_a_game_even_on_a_dumb_terminal(terminal):
    ann = terminal("--plain", env={"TERM": "dumb"})
    ann.shows("What is your name?")
    ann.types("Ann\r")
    ann.shows("What do you want to do?")
    ann.types("99\r")
    ann.shows("Type a number from 1 to", times=2)
    ann.types("history\r")
    ann.shows("No games yet")
    ann.types("1\r")
    ann.shows("Which game?")
    assert re.search(r"Old Maid: .*\n(.*\n)? +\(ages 4\+, 2 to 6 players, about \d+ minute", ann.text)
    ann.types("quartet\r")
    ann.shows("just press Enter for 2.")
    ann.types("1\r")
    ann.shows("Set the house rules yourself")
    ann.types("\r")
    ann.shows("How well should the computer play?")
    ann.types("easy\r")
    ann.shows("Quartet. You are Ann.")
    ann.shows('Type "learn"')
    ann.shows("You get 7 cards.")
    ann.types(CTRL_D)
    assert ann.ends() == 0
    assert "Your seat is kept" in ann.text
    assert b"\x1b" not in ann.output

    later = terminal("--plain", env={"TERM": "dumb"})
    later.shows('Return to Quartet at "Ann\'s table", against the computer')
    later.types("1\rwar\r\r\r")
    later.shows("War. You are Ann.")
    assert "How well" not in later.text
    assert "your name" not in later.text


def test_memory_shows_face_up_cards_above_the_prompt_and_leaves_no_trace_of_their_places(terminal):
    ann = terminal(
        "solo", "--plain", "--game", "memory", "--rule", "cards=52", "--level", "easy", "--pace", "step"
    )

    def face_up():
        return re.findall(r"(\w+) at ([A-D]\d+)", ann.text)

    def go_on_until(holds):
        while not holds():
            ann.until(lambda: holds() or "Press Enter to see" in ann.text)
            if not holds():
                before = ann.text
                ann.types("\r")
                ann.until(lambda before=before: ann.text != before and ann.line == ">")

    go_on_until(lambda: "Your turn" in ann.text)
    status = answer("status")
    place, other = (status["zones"][0]["places"][int(move[1]) - 1] for move in status["moves"][:2])
    ann.enters(place.lower())
    ann.shows("Now turn over another")
    ann.enters("status")
    ann.shows("(you): ")
    (card,) = filter(None, answer("status")["zones"][0]["cards"])
    ann.until(lambda: face_up() == [(card, place)])

    ann.enters("hint")
    ann.shows('Try "flip ')
    ann.enters(f"flip {other}")
    ann.until(lambda: [each for _, each in face_up()] == [place, other] and ann.line == ">")
    ann.shows("Press Enter to see")
    assert not re.search(r"flip \w*\d", ann.text)
    ann.enters("pace fast")
    ann.until(lambda: [each for _, each in face_up()] != [place, other] and ann.line == ">")
    assert len(face_up()) <= 2
    assert Preferences(Home()).pace == "fast"


def test_hands_on_play_is_remembered_for_a_person_but_not_for_a_script(terminal):
    ann = terminal(*SOLO)
    ann.enters("hands-on on")
    ann.shows("Hands-on play is on.")
    ann.enters("learn")
    ann.shows("1 of ")
    ann.enters("stop")
    ann.enters("leave")
    assert ann.ends() == 0

    again = terminal(*SOLO)
    again.until(lambda: again.line == ">")
    assert answer("status")["hands_on"]
    assert "New to" in ann.text and "New to" not in again.text
    again.enters("leave")
    assert again.ends() == 0
    assert not answer("solo", "--detach")["hands_on"]
