"""The line prompt in a real terminal."""

import re

from tests.cli.shell import answer, fish, refusal

SOLO = ["solo", "--plain", "--name", "Ann", "--level", "easy", "--rule", "end=all-books"]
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


def test_the_plain_lobby_is_a_menu_even_on_a_dumb_terminal(terminal):
    ann = terminal("--plain", "--name", "Ann", env={"TERM": "dumb"})
    ann.shows("What do you want to do?")
    ann.types("9\r")
    ann.shows("Type a number from 1 to 3", times=2)
    ann.types("1\r")
    ann.shows("Which game?")
    ann.types("quartet\r")
    ann.shows("Quartet. You are Ann.")
    ann.shows("You get 26 cards.")
    ann.types(CTRL_D)
    assert ann.ends() == 0
    assert "Your seat is kept" in ann.text
    assert b"\x1b" not in ann.output
