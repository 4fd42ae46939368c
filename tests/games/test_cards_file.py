"""A deck of one's own, as people's programs save it."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_fish.engine.model.sets import BadCards, deck_of
from p2p_fish.plugins.cards_file import MAX_CARDS_FILE, read_cards

PAIRS = [["dog", "perro"], ["child", "niño"], ["yes, please", "sí; gracias"], ['a 12" ruler', "=1+1"]]
TITLE = "Spanish, week 3"


def saved(delimiter, ending, encoding, quoting=csv.QUOTE_MINIMAL, padded=True):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=ending, quoting=quoting)
    writer.writerows([[TITLE, ""] if padded else [TITLE], *PAIRS])
    return text.getvalue().encode(encoding)


WAYS = {
    "Excel, CSV UTF-8": saved(",", "\r\n", "utf-8-sig"),
    "Excel, CSV": saved(",", "\r\n", "cp1252"),
    "Excel in Germany": saved(";", "\r\n", "cp1252"),
    "Excel, Unicode text": saved("\t", "\r\n", "utf-16"),
    "Excel, tab delimited": saved("\t", "\r\n", "cp1252"),
    "with Excel's hint": b"sep=;\r\n" + saved(";", "\r\n", "utf-8"),
    "Numbers": saved(",", "\r\n", "utf-8", padded=False),
    "Numbers in France": saved(";", "\n", "utf-8", padded=False),
    "Google Sheets": saved(",", "\r\n", "utf-8").rstrip(),
    "Google Sheets, TSV": "\r\n".join(map("\t".join, [[TITLE, ""], *PAIRS])).encode(),
    "LibreOffice, all quoted": saved(",", "\n", "utf-8", csv.QUOTE_ALL),
    "an old Mac": saved(",", "\r", "utf-8"),
    "Notepad, UTF-16 BE": b"\xfe\xff" + saved(",", "\r\n", "utf-16-be"),
    "empty rows and cells": b",,,\r\n\r\n"
    + b"".join(b"," + row + b",,\r\n,,\r\n" for row in saved(",", "\n", "utf-8").splitlines()),
    "typed with spaces": '"Spanish, week 3"\n dog , perro\n'
    'child,  nin\u0303o\n"yes, please" , sí; gracias\na 12" ruler, =1+1',
}


@pytest.mark.parametrize("way", WAYS)
def test_one_list_gives_one_deck_however_it_was_saved(way):
    deck = read_cards(WAYS[way])
    assert (deck.title, [list(cards) for cards in deck.sets.values()]) == (TITLE, PAIRS)
    assert deck.text == read_cards(WAYS["Numbers"]).text == deck_of(deck.text).text


def test_five_cells_are_a_family_and_any_script_will_do():
    deck = read_cards("Inner planets,Mercury,Venus,Earth,Mars\n动物,猫,🐶,кот,قط\n".encode())
    assert deck.sets == {
        "Inner planets": ("Mercury", "Venus", "Earth", "Mars"),
        "动物": ("猫", "🐶", "кот", "قط"),
    }


def test_a_capital_and_its_small_letter_are_two_cards():
    assert read_cards("A,a\nB,b").cards == ("A", "a", "B", "b")


@pytest.mark.parametrize(
    ("data", "told"),
    [
        ("a,b\n\nc,d,e\nf,g", "Row 3 has 3 cells"),
        ("a;b;c\nd;e;f", "Row 1 has 3 cells"),
        ("Title\na,b\nc,\ne,f", "Row 3 has 1 cell:"),
        ("a,b\nc,a", "Row 2 has “a”, which is in row 1"),
        ("a,b\nF,c,d,e,f", "Row 2 has 5 cells, and the rows above have 2"),
        ("F,a,b,c,d\nF,e,f,g,h", "Row 2 is a second family"),
        (f"a,b\nc,{'long ' * 7}", "In row 2, .* too long"),
        ("\n".join(f"a{n},b{n}" for n in range(5000)), "With row 126 there are over 250"),
        (
            "1,5;one and a half\n2,5 ;two and a half".replace("2,5", "2,6"),
            "In row 1, either the comma or the semicolon",
        ),
        ('a,b\n"c,d\ne,f', "quotation marks in row 2"),
        ("??,cat\n?,dog", "Row 1 .*CSV UTF-8"),
        ("a,b", "at least two rows"),
        (b"", "at least two rows"),
        (b"PK\x03\x04a,b\nc,d", "export it as CSV"),
        ("a,b\nc,d".encode("utf-16-le"), "export it as CSV"),
        (b"," * (MAX_CARDS_FILE + 1), "too big"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_is_ambiguous_or_too_much_gets_a_sentence_with_its_row(data, told):
    with pytest.raises(BadCards, match=told):
        read_cards(data)


def test_a_cell_is_one_printable_line():
    assert read_cards('"two\nlines",\x1b[2Jx\n<b>,\u202ey').cards == ("two lines", "[2Jx", "<b>", "y")


@given(
    st.lists(st.sampled_from([*'abcd1,,,;\t"\n\n \r', "é", "\u0301", "\u200d", "\0"])).map("".join)
    | st.binary()
)
def test_any_file_is_refused_or_gives_a_deck_that_travels_unchanged(data):
    try:
        deck = read_cards(data)
    except BadCards as error:
        assert str(error).isprintable()
    else:
        assert deck_of(deck.text).sets == deck.sets
