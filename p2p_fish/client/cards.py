"""The cards of the two decks that faces draw: their parts, names and signs. `status` loads no whole deck."""

from itertools import product

from p2p_fish.engine.model.aliases import SHAPE_SIGNS, SUIT_SIGNS
from p2p_fish.engine.model.card_names import (
    COLOUR_WORDS,
    RANK_WORDS,
    SHAPE_WORDS,
    SUIT_WORDS,
    rank_name,
    several_of,
)
from p2p_fish.locale.messages import joined

__all__ = ["COLOUR_WORDS", "RANK_WORDS", "SHAPE_WORDS", "SUIT_WORDS", "rank_name", "several_of"]

RANKS, SUITS = tuple(RANK_WORDS), tuple(SUIT_WORDS)
NUMBERS, SHAPES, COLOURS = tuple("12345"), tuple(SHAPE_WORDS), tuple(COLOUR_WORDS)
_CARDS = (*map("".join, product(RANKS, SUITS)), *map("-".join, product(NUMBERS, SHAPES, COLOURS)))
NAMES = (*_CARDS, *RANKS, *SUITS, *SHAPES, *COLOURS)  # of every card and property


def rank_of(card: str) -> str:
    """Return a standard card's rank, and "" for any other card."""
    return card[:-1] if card[:-1] in RANKS and card[-1] in SUITS else ""


def card_name(card_or_property: str) -> str:
    """Return "seven of hearts", "sevens", "hearts" or "3 orange stars"."""
    from p2p_fish.engine.model.decks import STANDARD_DECK, TIC_DECK

    return (STANDARD_DECK if card_or_property in STANDARD_DECK.names else TIC_DECK).say(card_or_property)


def card_signs(card: str) -> str:
    """Return "7♥" or "3★ orange", and any other deck's card as it is."""
    if rank := rank_of(card):
        return rank + SUIT_SIGNS[card[-1]]
    match card.split("-"):
        case [number, shape, colour] if number in NUMBERS and shape in SHAPES and colour in COLOURS:
            return joined([number + SHAPE_SIGNS[shape], COLOUR_WORDS[colour]])
    return card
