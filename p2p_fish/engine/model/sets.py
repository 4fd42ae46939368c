"""Decks of sets, which take the place of ranks: pairs, or named families of four.

Such a deck is data. It travels with the house rules, as the value of SETS, so it is checked here.
"""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypedDict

from p2p_fish.engine.model.animals import ANIMAL_WORDS
from p2p_fish.engine.model.decks import Card, Deck
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, Plural, listed
from p2p_fish.text import clean, is_blank

SETS = "sets"
"""The key among the rules' values. It is there only when a game is played with such a deck."""
MAX_CARDS = 250  # so that a shuffle fits one message
MAX_CELL = 30
PAIR_ROW, FAMILY_ROW = 2, 5  # cells


class BadCards(FishError):
    """These rows are no deck."""


class Row(NamedTuple):
    number: int
    cells: Sequence[str]


class Face(TypedDict):
    sign: str
    words: str
    set: str


class SetDeck(Deck):
    """A card is named by its text. A pair that has no name is called by its first card."""

    def __init__(self, title: str, sets: Mapping[str, Sequence[Card]], is_named: bool, text: str) -> None:
        super().__init__("sets", {card: (name, card) for name, cards in sets.items() for card in cards})
        self.title = title or Message("sets.untitled", "Our own cards")
        self.sets = {name: tuple(cards) for name, cards in sets.items()}
        self.size = len(self.cards) // len(sets)  # of a set
        self.is_named = is_named
        self.text = text  # its one written form

    def set_of(self, card: Card) -> str:
        return self.properties(card)[0]

    def face(self, card: Card) -> Face:
        return {"sign": card, "words": card, "set": self.set_of(card) if self.is_named else ""}

    def say_all(self, cards: Sequence[Card]) -> str:
        return listed([Message("sets.card", "“{text}”", text=card) for card in cards])

    def say_wanted(self, name_or_card: str) -> str:
        """Return what is asked for by a set's name, or by one card of a pair that has none."""
        if self.is_named:
            return Message("sets.of-family", "cards of “{family}”", family=name_or_card)
        return Message("sets.partner", "the card that goes with “{text}”", text=name_or_card)


class _Animals(SetDeck):
    def __init__(self) -> None:
        sets = {name: (f"{name}-1", f"{name}-2") for name in ANIMAL_WORDS}
        super().__init__(Message("animals.title", "Animals"), sets, is_named=True, text="animals")
        self.names = {each: ANIMAL_WORDS[name].one for name, cards in sets.items() for each in (name, *cards)}

    def face(self, card: Card) -> Face:
        return {"sign": ANIMAL_WORDS[self.set_of(card)].picture, "words": self.say(card), "set": ""}

    def say_all(self, cards: Sequence[Card]) -> str:
        if len(cards) == 2 and self.set_of(cards[0]) == self.set_of(cards[1]):
            return ANIMAL_WORDS[self.set_of(cards[0])].two
        return listed(map(self.say, cards))

    def say_wanted(self, name_or_card: str) -> str:
        return self.say(name_or_card)


ANIMALS: SetDeck = _Animals()
BUILT_IN_DECKS = {ANIMALS.text: ANIMALS}


def faces_of(deck: Deck, cards: Iterable[Card | None]) -> dict[Card, Face]:
    """Return how to draw these cards, if they are of a deck of sets."""
    return {card: deck.face(card) for card in cards if card} if isinstance(deck, SetDeck) else {}


@lru_cache(maxsize=16)
def deck_of(text: str) -> SetDeck:
    """Return the deck with this written form, which may come from a peer."""
    lines = text.split("\n", MAX_CARDS)
    return BUILT_IN_DECKS.get(text) or from_rows(
        Row(at, line.split("\t")) for at, line in enumerate(lines, 1)
    )


def tidy_cells(cells: Iterable[str]) -> list[str]:
    """Return those that aren't empty, each as one printable line."""
    tidied = (clean(unicodedata.normalize("NFC", cell[:1000]), 2 * MAX_CELL) for cell in cells if cell)
    return [cell for cell in tidied if not is_blank(cell)]


def from_rows(rows: Iterable[Row]) -> SetDeck:
    """A row is a pair, or a family's name and its four cards. A first row of one cell is the title."""
    title, width = "", 0
    sets: dict[str, Sequence[Card]] = {}
    row_of: dict[Card, int] = {}
    for number, raw in rows:
        if not (cells := tidy_cells(raw)):
            continue
        if len(cells) == 1 and not (title or sets):
            title = clean(cells[0], MAX_CELL + 10)
            continue
        _check_row(Row(number, cells), width)
        width, name = len(cells), cells[0]
        cards = cells if width == PAIR_ROW else cells[1:]
        for card in cards:
            if card in row_of:
                raise BadCards(
                    Message(
                        "sets.twice",
                        "Row {row} has “{text}”, which is in row {first} already: every card must differ.",
                        row=number,
                        text=card,
                        first=row_of[card],
                    )
                )
            row_of[card] = number
        if name in sets:
            raise BadCards(
                Message(
                    "sets.family-twice",
                    "Row {row} is a second family called “{text}”: give it another name.",
                    row=number,
                    text=name,
                )
            )
        if len(row_of) > MAX_CARDS:
            raise BadCards(
                Message(
                    "sets.too-many",
                    "With row {row} there are over {most} cards: end the list before it.",
                    row=number,
                    most=MAX_CARDS,
                )
            )
        sets[name] = cards
    if len(sets) < 2:
        raise BadCards(Message("sets.too-few", "A deck needs at least two rows of cards, such as: dog,perro"))
    is_named = width == FAMILY_ROW
    lines = ["\t".join([name, *cards] if is_named else cards) for name, cards in sets.items()]
    return SetDeck(title, sets, is_named, "\n".join(filter(None, [title, *lines])))


def _check_row(row: Row, width: int) -> None:
    """`width` is that of the rows above, or 0."""
    number, cells = row
    if len(cells) not in (PAIR_ROW, FAMILY_ROW):
        raise BadCards(
            Plural(
                "sets.row",
                "Row {row} has {count} cell: write two for a pair, or five for a family's name and its "
                "cards.",
                "Row {row} has {count} cells: write two for a pair, or five for a family's name and its "
                "cards.",
                count=len(cells),
                row=number,
            )
        )
    if width and len(cells) != width:
        raise BadCards(
            Message(
                "sets.mixed",
                "Row {row} has {cells} cells, and the rows above have {width}: a deck is all pairs or all "
                "families.",
                row=number,
                cells=len(cells),
                width=width,
            )
        )
    for cell in cells:
        if len(cell) > MAX_CELL:
            raise BadCards(
                Message(
                    "sets.long",
                    "In row {row}, “{text}” is too long for a card: keep to {most} characters.",
                    row=number,
                    text=clean(cell, MAX_CELL),
                    most=MAX_CELL,
                )
            )
        if not cell.strip("? "):  # it would pass for a card's back
            raise BadCards(
                Message(
                    "sets.lost",
                    "Row {row} has a cell with only “?” in it: write a card there, and save the file as CSV "
                    "UTF-8.",
                    row=number,
                )
            )
