"""Cards as they are written in a line of text."""

from collections.abc import Sequence
from itertools import groupby

from p2p_fish.client.printing import can_show
from p2p_fish.engine.model.aliases import SHAPE_SIGNS, SUIT_SIGNS
from p2p_fish.engine.model.decks import RANK_WORDS, STANDARD_DECK, TIC_DECK, rank_name

BACK = "##"


def short_card(card: str | None) -> str:
    """Return "7♥" or "3★ orange"; where the terminal lacks those signs, the card as it is typed."""
    if not card:
        return BACK
    short = card
    if card in STANDARD_DECK.place:
        rank, suit = STANDARD_DECK.properties(card)
        short = rank + SUIT_SIGNS[suit]
    elif card in TIC_DECK.place:
        number, shape, colour = TIC_DECK.properties(card)
        short = f"{number}{SHAPE_SIGNS[shape]} {colour}"
    return short if can_show(short) else card


def rank_of(card: str) -> str:
    """Return a standard card's rank, and "" for any other card."""
    return STANDARD_DECK.properties(card)[0] if card in STANDARD_DECK.place else ""


def grouped(cards: Sequence[str]) -> list[list[str]]:
    """Return a sorted hand by rank, or by number."""
    return [list(group) for _, group in groupby(cards, lambda card: rank_of(card) or card.partition("-")[0])]


def codes(cards: Sequence[str]) -> str:
    """Return "7C 7H, KD"."""
    return (
        ", ".join(" ".join(group) for group in grouped(cards))
        if all(map(rank_of, cards))
        else ", ".join(cards)
    )


def some_of(cards: Sequence[str]) -> str:
    """Return "an ace" or "three sevens", for standard cards of one rank."""
    rank = rank_of(cards[0])
    if len(cards) == 1:
        return f"{'an' if rank in ('A', '8') else 'a'} {RANK_WORDS[rank]}"
    return f"{RANK_WORDS[str(len(cards))]} {rank_name(rank)}"
