"""A quick model of a deal of tricks for four, in which computer players try out their cards.

A set of cards is a whole number with a bit for each. Spades have the highest bits, so that as trumps they
compare above every other card.
"""

import copy
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Self, TypeVar

from p2p_fish import kit

SEATS = range(4)
BIT = {rank + suit: 1 << 13 * s + r for s, suit in enumerate(kit.SUITS) for r, rank in enumerate(kit.RANKS)}
CARD = {bit: card for card, bit in BIT.items()}
SUITS = CLUBS, DIAMONDS, HEARTS, SPADES = tuple((1 << 13) - 1 << 13 * suit for suit in range(4))
EVERYTHING = sum(SUITS)
SUIT = {bit: next(suit for suit in SUITS if suit & bit) for bit in CARD}
RANK = {bit: (bit.bit_length() - 1) % 13 + 2 for bit in CARD}  # up to 14 for an ace

GUESSES = 96  # deals on which each card is tried. A count keeps a seeded game repeatable
MAX_SECONDS = 0.4  # of CPU, on a slow computer
_TRIES = 20


def bits(cards: Iterable[kit.Card | None]) -> int:
    return sum(BIT[card] for card in cards if card)


def lowest(cards: int) -> int:
    return cards & -cards


def highest(cards: int) -> int:
    return 1 << cards.bit_length() >> 1


def each_of(cards: int) -> Iterator[int]:
    while cards:
        yield cards & -cards
        cards &= cards - 1


def lowest_rank(cards: int) -> int:
    return min([lowest(cards & suit) for suit in SUITS if cards & suit], key=RANK.__getitem__)


def highest_rank(cards: int) -> int:
    return max([highest(cards & suit) for suit in SUITS if cards & suit], key=RANK.__getitem__)


class Position(ABC):
    """A deal as one seat sees it. The other hands are empty until they are guessed."""

    trumps = 0

    def __init__(self, view: kit.View, game: kit.TrickGame) -> None:
        self.hands = [bits(view.hand) if seat == view.seat else 0 for seat in SEATS]
        self.taken, self.tricks = [0] * len(SEATS), [0] * len(SEATS)
        self.gone = self.trick = self.led = self.best = self.winner = 0
        self.lacks = [0] * len(SEATS)  # the suits that each has failed to follow
        self.seat = game.leader
        for event in view.this_deal:
            if event.kind == "play" and event.player is not None:
                self.seat, card = event.player, bits(event.cards)
                self.lacks[self.seat] |= 0 if card & self.led else self.led
                self.play(card)

    @abstractmethod
    def sensible(self) -> int:
        """Return a good legal card for `seat`, from its own hand and what has been played."""

    def play(self, card: int) -> None:
        seat = self.seat
        self.hands[seat] &= ~card
        self.gone |= card
        if not self.trick:
            self.led, self.best, self.winner = SUIT[card], card, seat
        elif card > self.best and card & (self.led | self.trumps):
            self.best, self.winner = card, seat
        self.trick |= card
        if self.trick.bit_count() < len(SEATS):
            self.seat = (seat + 1) % len(SEATS)
        else:
            self.seat = self.winner
            self.taken[self.winner] |= self.trick
            self.tricks[self.winner] += 1
            self.trick = self.led = 0

    @property
    def is_last(self) -> bool:
        return self.trick.bit_count() == len(SEATS) - 1

    @property
    def unseen(self) -> int:
        """The cards that the other three hold between them."""
        return EVERYTHING & ~self.gone & ~self.hands[self.seat]

    def kind_of(self, card: int) -> object:
        """Two of our cards play alike if no card that is still in play lies between them."""
        return SUIT[card], (self.unseen | self.trick) & SUIT[card] & (card - 1)

    def with_hands(self, hands: Sequence[int]) -> Self:
        twin = copy.copy(self)
        twin.hands, twin.taken, twin.tricks = list(hands), self.taken.copy(), self.tricks.copy()
        return twin

    def played_out(self) -> Self:
        while self.gone != EVERYTHING:
            self.play(self.sensible())
        return self


def guesses(position: Position, view: kit.View, rng: random.Random) -> Iterator[list[int]]:
    """Yield deals that fit the cards played, the suits that each lacks, and the cards that we passed."""
    known = position.hands.copy()
    for event in view.this_deal:
        if event.kind == "pass" and event.player == view.seat and event.target is not None:
            known[event.target] = bits(event.cards) & ~position.gone
    room = [count - hand.bit_count() for count, hand in zip(view.game.counts, known, strict=True)]
    holders = {
        card: [seat for seat in SEATS if room[seat] and not card & position.lacks[seat]]
        for card in each_of(EVERYTHING & ~position.gone & ~sum(known))
    }
    deadline = time.thread_time() + MAX_SECONDS
    for _ in range(GUESSES):
        tries = (_deal(holders, known.copy(), room.copy(), rng) for _ in range(_TRIES))
        if hands := next(filter(None, tries), None):
            yield hands
        if time.thread_time() > deadline:
            return


def _deal(
    holders: dict[int, list[int]], hands: list[int], room: list[int], rng: random.Random
) -> list[int] | None:
    """The cards that fewest seats can hold are placed first. Return None if one finds no place."""
    for card in sorted(holders, key=lambda card: len(holders[card]) + rng.random()):
        places = [seat for seat in holders[card] for _ in range(room[seat])]
        if not places:
            return None
        seat = rng.choice(places)
        hands[seat] |= card
        room[seat] -= 1
    return hands


_P = TypeVar("_P", bound=Position)


def best_card(position: _P, view: kit.View, rng: random.Random, worth: Callable[[_P], float]) -> kit.Move:
    """Try each legal card on the same guessed deals, played out sensibly, and return the best on average."""
    legal = bits(move.cards[0] for move in view.moves)
    alike = {position.kind_of(card): card for card in (*each_of(legal), position.sensible())}
    totals = dict.fromkeys([position.sensible(), *alike.values()], 0.0)
    for hands in guesses(position, view, rng) if len(totals) > 1 else ():
        for card in totals:
            trial = position.with_hands(hands)
            trial.play(card)
            totals[card] += worth(trial.played_out())
    return playing(max(totals, key=totals.__getitem__))


def playing(card: int) -> kit.Move:
    return kit.Move("play", cards=(CARD[card],))


def is_last_deal(game: kit.Match) -> bool:
    return game.deal_number == int(game.rules["deals"])
