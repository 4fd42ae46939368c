"""Finds the best melds and lay-offs. A set of cards is a number, with a bit for each card."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from operator import lshift, rshift
from typing import NamedTuple

from p2p_fish import kit

Cards = int

_RANKS = ("A", *kit.RANKS[:-1])
BIT = {
    rank + suit: 1 << (16 * row + at) for row, suit in enumerate(kit.SUITS) for at, rank in enumerate(_RANKS)
}
"""Each suit has a row of 16 bits, so that a shift by one never runs from a king into an ace."""
POINTS = {bit: min(_RANKS.index(kit.rank_of(card)) + 1, 10) for card, bit in BIT.items()}
ALL = sum(POINTS)
_ACES = sum(BIT[f"A{suit}"] for suit in kit.SUITS)


class Arrangement(NamedTuple):
    deadwood: int  # in points
    melds: tuple[Cards, ...]
    loose: Cards


class Showdown(NamedTuple):
    knocker: Arrangement
    other: Arrangement
    laid_off: Cards


def bits(cards: Iterable[kit.Card | None]) -> Cards:
    return sum(BIT[card] for card in cards if card)


def named(cards: Cards) -> tuple[kit.Card, ...]:
    return kit.ACE_LOW_DECK.where(lambda card: BIT[card] & cards)


def each(cards: Cards) -> Iterator[Cards]:
    while cards:
        yield (lowest := cards & -cards)
        cards ^= lowest


def points(cards: Cards) -> int:
    return sum([_points_in_a_suit(cards >> 16 * row & 0xFFFF) for row in range(4)])


@cache
def _points_in_a_suit(row: Cards) -> int:
    return sum(map(POINTS.__getitem__, each(row)))


def of_its_rank(card: Cards) -> Cards:
    return _ACES << (card.bit_length() - 1) % 16


def melds_in(hand: Cards) -> list[Cards]:
    """Return every run of three or more in a suit, and every three or four of a rank."""
    found = []
    for start in each(hand & hand >> 1 & hand >> 2):
        run = start * 0b111
        while run & hand == run:
            found.append(run)
            run |= run << 1
    clubs, diamonds, hearts, spades = (hand >> 16 * row & 0xFFFF for row in range(4))
    for rank in each(clubs & diamonds & (hearts | spades) | (clubs | diamonds) & hearts & spades):
        same = list(each(hand & of_its_rank(rank)))
        found += [sum(cards) for size in (3, 4) for cards in combinations(same, size)]
    return found


def arrangements(hand: Cards, melds: Sequence[Cards]) -> list[Arrangement]:
    """Return every way to use some of these melds, with no card in two."""
    found = [Arrangement(points(hand), (), hand)]
    for meld in melds:
        worth = points(meld)
        found += [
            Arrangement(deadwood - worth, (*used, meld), loose ^ meld)
            for deadwood, used, loose in found
            if loose & meld == meld
        ]
    return found


@lru_cache(maxsize=4096)
def best(hand: Cards) -> Arrangement:
    return min(arrangements(hand, melds_in(hand)), key=lambda way: (way.deadwood, len(way.melds)))


def lay_offs(hand: Cards, melds: Sequence[Cards]) -> list[Cards]:
    """Return each group of this hand's cards that would lengthen one of these melds."""
    found: list[Cards] = []
    for meld in melds:
        if not meld & meld << 1:
            found += each(hand & of_its_rank(meld))
            continue
        for step in (lshift, rshift):
            run = meld
            while step(run, 1) & ~run & hand:
                run |= step(run, 1)
                found.append(run ^ meld)
    return found


def showdown(knocker: Cards, other: Cards) -> Showdown:
    """The knocker has the least deadwood, in whichever way lets the other lay off least. Gin allows none."""
    least, ways = best(knocker).deadwood, []
    for ours in arrangements(knocker, melds_in(knocker)):
        if ours.deadwood == least:
            own = melds_in(other)
            theirs = min(
                arrangements(other, own + lay_offs(other, ours.melds if least else ())),
                key=lambda way: way.deadwood,
            )
            ways.append(Showdown(ours, theirs, sum(group for group in theirs.melds if group not in own)))
    return max(ways, key=lambda way: way.other.deadwood)
