"""House rules as people type them and save them, and the lesson that goes with them."""

import codecs
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_fish.engine.model.lesson import WIDTH, teach
from p2p_fish.engine.model.rules import BadRules
from p2p_fish.engine.run.engine import Engine
from p2p_fish.plugins.catalog import GAMES, make_rules
from p2p_fish.plugins.rules_file import MAX_RULES_FILE, parse_rule_option, parse_rules_file

FILE = '# Grandma’s rules\ngame = "go-fish"\nafter-miss = "asked"\nbook = 2\nlucky-draw = "no"\n'
MEANT = ("go-fish", {"after-miss": "asked", "book": "2", "lucky-draw": "no"})


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "cp1252"),
    ],
)
def test_a_file_means_the_same_however_it_was_saved(mark, encoding, newline):
    assert parse_rules_file(mark + FILE.replace("\n", newline).encode(encoding)) == MEANT
    with pytest.raises(BadRules, match=r"^Line 4 .*book can't be \"3\""):
        parse_rules_file(mark + FILE.replace("2", "3").replace("\n", newline).encode(encoding))


@pytest.mark.parametrize(
    "text",
    [
        'GAME = "Go Fish"\nAfter-Miss = "ASKED"\nBook = "2"\nLUCKY-DRAW = "No"',
        'game = "go_fish"\nafter_miss = "asked"\nbook = 2.0\nlucky_draw = false',
        "game = go-fish\nafter miss = asked  # as at school\nbook: 2\nluckyDraw = False",
        "game = “go-fish”\nafter-miss = ‘asked’\n\tbook=02\nlucky-draw = off",
        '[rules]\nafter-miss = "asked"\nbook = 2\nbook = "2"\nlucky-draw = 0\ngame = "gofish"',
        'game = "go-fish"\nrules = { after-miss = "asked", book = 2, lucky-draw = false }',
    ],
)
def test_a_file_means_the_same_however_it_is_spelt(text):
    assert parse_rules_file(text.encode()) == MEANT


def test_a_quoted_number_and_true_are_the_number_and_yes():
    assert parse_rules_file(b'book = "4"\nlucky-draw = true') == (None, {"book": "4", "lucky-draw": "yes"})


def test_an_empty_file_changes_nothing():
    assert parse_rules_file(b"") == parse_rules_file(codecs.BOM_UTF8 + b"\r\n# none\r\n") == (None, {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\nafter-mis = 'asked'", "Line 3 .*did you mean after-miss?"),
        ("game = 'go-ticking'\nlenght = 'quick'", "Line 2 .*did you mean length?"),
        ("book = 2\ngame = 'go-ticking'", 'Line 1 .*Go Ticking has no rule called "book"'),
        ("game = 'quartett'", "Line 1 .*did you mean quartet?"),
        ("zzz = 1", "Line 1 .*choose game, end, book"),
        ("end = 'never'", "Line 1 .*it is first-out or all-books"),
        ("hand = 27", "Line 1 .*a number from 1 to 26"),
        ("book = 2\nBOOK = 4", "Line 2 .*An earlier line sets book to 2"),
        ("book = 2\nbook = [2]", "Line 2 .*write one a line"),
        ("# fine\njust some words", "Line 2 .*write one a line"),
        ("book =", "Line 1 .*write one a line"),
        ("book = " + "[" * 5000, "Line 1 .*write one a line"),
    ],
)
def test_a_mistake_is_told_with_its_line_and_the_way_out(text, message):
    with pytest.raises(BadRules, match=message):
        parse_rules_file(text.encode())


def test_a_huge_file_is_refused():
    with pytest.raises(BadRules, match="too big"):
        parse_rules_file(b"#" * (MAX_RULES_FILE + 1))


_PIECES = [
    "book",
    "game",
    "rules",
    "=",
    " ",
    '"',
    "\n",
    "2",
    "[",
    "]",
    "{",
    "}",
    ".",
    "\x1b[2J",
    "1979-05-27",
]


@given(st.binary() | st.lists(st.sampled_from(_PIECES)).map(lambda pieces: "".join(pieces).encode()))
def test_any_file_is_read_or_refused_in_one_printable_line(data):
    try:
        _, values = parse_rules_file(data)
    except BadRules as error:
        assert str(error).isprintable()
    else:
        assert values.keys() <= {"book"}


@pytest.mark.parametrize("option", ["after-miss=asked", " After_Miss = 'asked' ", 'AFTERMISS="Asked"'])
def test_a_rule_option_may_be_spelt_any_way(option):
    assert make_rules("go-fish", dict([parse_rule_option(option)])).values["after-miss"] == "asked"


@pytest.mark.parametrize("option", ["book", "book=", "=2", ""])
def test_a_rule_option_needs_a_key_and_a_value(option):
    with pytest.raises(BadRules, match="KEY=VALUE"):
        parse_rule_option(option)


def test_an_unknown_rule_or_game_suggests_the_nearest():
    with pytest.raises(BadRules, match="did you mean follow-up"):
        make_rules("go-fish", {"folow-up": "any"})
    with pytest.raises(BadRules, match="did you mean go-ticking"):
        make_rules("go-tiking", {})


def lesson(game, **values):
    """The lesson on one line, without the list of house rules."""
    return " ".join(teach(make_rules(game, values)).partition("House rules")[0].split())


@pytest.mark.parametrize(
    ("game", "values", "by_default", "changed"),
    [
        ("go-fish", {"end": "all-books"}, "laid down all their cards", "until every card is laid down"),
        ("go-fish", {"book": "2"}, "Four cards of a rank", "Two of a rank"),
        ("go-fish", {"ask": "card"}, "hand over all of them", "one card that you lack"),
        ("go-fish", {"follow-up": "any"}, "the same player again", "anyone you like"),
        ("go-fish", {"after-miss": "asked"}, "passes to the left", 'to the player who said "Go Fish"'),
        ("go-fish", {"lucky-draw": "no"}, "you show it and go again", "passes to the left. 5."),
        ("go-fish", {"hand": "9"}, "7 cards each", "Hands of 9"),
        ("quartet", {"hand": "5"}, "there is no pile", "you draw a card"),
        ("go-ticking", {"length": "full-deck"}, "as soon as a hand is empty", "draws 8 new cards"),
        ("go-ticking", {"deck": "60"}, "125 cards", "60 cards"),
    ],
)
def test_the_lesson_teaches_the_rules_in_force(game, values, by_default, changed):
    usual, ours = lesson(game), lesson(game, **values)
    assert by_default in usual
    assert changed not in usual
    assert changed in ours
    assert by_default not in ours


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_has_an_example_lists_the_house_rules_and_fits_the_screen(game):
    rules = make_rules(game, {})
    text = teach(rules)
    verbs = [verb.split()[0] for verb in Engine(rules, rules.info.players[0], 0).game.verbs]
    assert re.search(f": ({'|'.join(verbs)})[ .]", lesson(game))
    assert all(f"{key}={value}:" in text for key, value in rules.values.items())
    assert max(map(len, text.splitlines())) <= WIDTH
    assert text.replace("−", "-").isascii()


@pytest.mark.parametrize(("game", "cards"), [("memory", "52"), ("tic-memory", "30")])
def test_a_file_that_names_no_game_may_have_any_games_value_of_a_rule(game, cards):
    assert make_rules(game, parse_rules_file(f"cards = {cards}".encode())[1]).values == {"cards": cards}


def test_the_go_ticking_lesson_credits_the_deck():
    assert "Brain Floss Co." in lesson("go-ticking")
