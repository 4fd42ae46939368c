"""Cards as they are written in a line of text."""

from collections.abc import Collection, Sequence
from itertools import groupby

from p2p_fish.client.cards import SUITS, card_name, card_signs, rank_of, some_of
from p2p_fish.client.printing import can_show
from p2p_fish.faces.text.action_lines import labelled
from p2p_fish.locale.messages import Message, listed, worded

BACK = "##"


def short_card(card: str | None) -> str:
    """Return "7♥" or "3★ orange"; where the terminal lacks those signs, the card as it is typed."""
    if not card:
        return BACK
    return short if can_show(short := worded(card_signs(card))) else card


def grouped(cards: Sequence[str]) -> list[list[str]]:
    """Return a sorted hand by rank, or by number."""
    return [list(group) for _, group in groupby(cards, lambda card: rank_of(card) or card.partition("-")[0])]


def codes(cards: Sequence[str]) -> str:
    """Return "7C 7H, KD"."""
    return ", ".join(map(" ".join, grouped(cards)) if all(map(rank_of, cards)) else cards)


def group_line(cards: Sequence[str], wanted: Collection[str]) -> str:
    """Return "three sevens: 7C 7D 7H", with the suits that are lacking and can be asked for."""
    if not (rank := rank_of(cards[0])):
        return " ".join(cards)
    line = labelled(some_of(cards), " ".join(cards))
    lacking = [card_name(suit) for suit in SUITS if rank + suit in wanted and rank + suit not in cards]
    return (
        Message("hand.lacking", "{cards}; you lack {suits}", cards=line, suits=listed(lacking))
        if lacking
        else line
    )
