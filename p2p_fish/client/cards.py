"""The cards of the two decks that faces draw: their parts, names and signs. `status` loads no whole deck."""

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

__all__ = ["RANK_WORDS", "SUIT_WORDS", "rank_name", "several_of"]

RANKS, SUITS = tuple(RANK_WORDS), tuple(SUIT_WORDS)
NUMBERS, SHAPES, COLOURS = tuple("12345"), tuple(SHAPE_WORDS), tuple(COLOUR_WORDS)


def rank_of(card: str) -> str:
    """Return a standard card's rank, and "" for any other card."""
    return card[:-1] if card[:-1] in RANKS and card[-1] in SUITS else ""


def card_signs(card: str) -> str:
    """Return "7♥" or "3★ orange", and any other deck's card as it is."""
    if rank := rank_of(card):
        return rank + SUIT_SIGNS[card[-1]]
    match card.split("-"):
        case [number, shape, colour] if number in NUMBERS and shape in SHAPES and colour in COLOURS:
            return joined([number + SHAPE_SIGNS[shape], COLOUR_WORDS[colour]])
    return card
