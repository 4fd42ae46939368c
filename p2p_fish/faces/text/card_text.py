"""Cards as they are written in a line of text."""

from collections.abc import Collection, Sequence
from itertools import groupby

from p2p_fish.client.cards import RANK_WORDS, SUIT_WORDS, card_signs, rank_of, several_of
from p2p_fish.client.printing import can_show
from p2p_fish.faces.text.phrases import labelled
from p2p_fish.locale.messages import Message, listed, worded

BACK = "##"


def short_card(card: str | None) -> str:
    """Return "7♥" or "3★ orange"; where the terminal lacks those signs, the card as it is typed."""
    if not card:
        return BACK
    return short if can_show(short := worded(card_signs(card))) else card


def grouped(cards: Sequence[str], by_suit: bool = False) -> list[list[str]]:
    """Return a sorted hand by rank or suit, or by number."""

    def kind(card: str) -> str:
        return (card[-1] if by_suit else rank_of(card)) if rank_of(card) else card.partition("-")[0]

    return [list(group) for _, group in groupby(cards, kind)]


def codes(groups: Sequence[Sequence[str]]) -> str:
    """Return "7C 7H, KD"."""
    return ", ".join((" " if rank_of(cards[0]) else ", ").join(cards) for cards in groups)


def group_line(cards: Sequence[str], wanted: Collection[str], by_suit: bool) -> str:
    """Return "three sevens: 7C 7D 7H", with the suits that are lacking and can be asked for."""
    if not (rank := rank_of(cards[0])):
        return ", ".join(cards)
    if by_suit:
        return labelled(SUIT_WORDS[cards[0][-1]], " ".join(cards))
    line = labelled(several_of(rank, len(cards)) if cards[1:] else RANK_WORDS[rank], " ".join(cards))
    lacking = [
        name for suit, name in SUIT_WORDS.items() if rank + suit in wanted and rank + suit not in cards
    ]
    return (
        Message("hand.lacking", "{cards}; you lack {suits}", cards=line, suits=listed(lacking))
        if lacking
        else line
    )
