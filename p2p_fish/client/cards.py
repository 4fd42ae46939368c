"""The cards of the two decks that faces draw: their parts, names and signs."""

from collections.abc import Sequence

from p2p_fish.engine.model.aliases import SHAPE_SIGNS, SUIT_SIGNS
from p2p_fish.engine.model.decks import COLOURS, NUMBERS, RANKS, SHAPES, STANDARD_DECK, SUITS, TIC_DECK
from p2p_fish.engine.model.wording import counted_cards

__all__ = ["COLOURS", "NUMBERS", "RANKS", "SHAPES", "SHAPE_SIGNS", "SUITS", "SUIT_SIGNS", "counted_cards"]

NAMES = (*STANDARD_DECK.names, *TIC_DECK.names)  # of every card and property


def rank_of(card: str) -> str:
    """Return a standard card's rank, and "" for any other card."""
    return STANDARD_DECK.properties(card)[0] if card in STANDARD_DECK.place else ""


def card_name(card_or_property: str) -> str:
    """Return "seven of hearts", "sevens", "hearts" or "3 orange stars"."""
    deck = STANDARD_DECK if card_or_property in STANDARD_DECK.names else TIC_DECK
    return deck.say(card_or_property)


def some_of(cards: Sequence[str]) -> str:
    """Return "the ace of spades" or "three sevens", for standard cards of one rank."""
    return STANDARD_DECK.say_all(cards)


def card_signs(card: str) -> str:
    """Return "7♥" or "3★ orange", and any other deck's card as it is."""
    if card in STANDARD_DECK.place:
        rank, suit = STANDARD_DECK.properties(card)
        return rank + SUIT_SIGNS[suit]
    if card in TIC_DECK.place:
        number, shape, colour = TIC_DECK.properties(card)
        return f"{number}{SHAPE_SIGNS[shape]} {colour}"
    return card
