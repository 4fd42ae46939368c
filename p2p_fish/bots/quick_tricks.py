"""Plays out the tricks of any TrickGame with a little sense, and far more quickly than the engine can.

It asks the game for each card's suit and strength, and for the points of an ending. From those points it
finds what is worth taking. It knows no other rule, so `fits` says whether it can be believed.
"""

import random
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple, Self

from p2p_fish.bots.playouts import lead_of
from p2p_fish.engine.bases.tricks import TRICK, WON, TrickGame
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.zones import Spot
from p2p_fish.engine.run.copying import copy_of

Bits = int
"""A bit for each card. A stronger card is above a weaker of its suit, and trumps are above all."""


class Takings(NamedTuple):
    """What each seat has taken."""

    cards: list[list[Card]]
    tricks: list[int]

    def points(self, game: TrickGame) -> list[int]:
        """Return each seat's points, if the game's deal ended like this."""
        ended, seats = copy_of(game), range(len(self.tricks))
        layout = ended._round_state.layout
        zones = {**layout.zones, TRICK.id: ()}
        for seat, cards in enumerate(self.cards):
            zones[WON.name, seat] = tuple(map(_face_down, cards))
        ended._round_state.layout = layout._replace(counts=(0,) * len(seats), zones=zones)
        ended.tricks = tuple(self.tricks)
        return [ended.points(seat) for seat in seats]


@lru_cache(maxsize=256)
def _face_down(card: Card) -> Spot:
    return Spot(card, False)


class Pack:
    """The deck under one choice of trumps, and what each card is worth to whoever takes it."""

    def __init__(self, game: TrickGame, rng: random.Random) -> None:
        suit_of = game.suit
        cards = sorted(
            game.deck.cards, key=lambda c: (suit_of(c) == game.trumps, suit_of(c), game.strength(c))
        )
        self.bit = {card: 1 << place for place, card in enumerate(cards)}
        self.card = {bit: card for card, bit in self.bit.items()}
        suits = {suit: self.bits(game.in_suit(suit)) for suit in dict.fromkeys(map(suit_of, cards))}
        self.suits, self.trumps = list(suits.values()), suits.get(game.trumps, 0)
        self.suit = {bit: suits[suit_of(card)] for card, bit in self.bit.items()}
        self.worth = {self.bit[card]: worth for card, worth in _worths_of_cards(game, rng).items()}
        self.usual_worth = sum(self.worth.values()) / len(cards)
        self.costly = sum(bit for bit, worth in self.worth.items() if worth < 0)
        most = max(map(abs, self.worth.values())) or 1
        power = {
            bit: (suit & (bit - 1)).bit_count() / suit.bit_count() + (suit == self.trumps)
            for bit, suit in self.suit.items()
        }
        self.most_dangerous = sorted(power, key=lambda bit: self.worth[bit] / most - power[bit])
        self.cheapest = sorted(power, key=lambda bit: self.worth[bit] / most + power[bit])

    def bits(self, cards: Iterable[Card]) -> Bits:
        return sum(map(self.bit.__getitem__, cards))


def _worths_of_cards(game: TrickGame, rng: random.Random) -> dict[Card, float]:
    """Share the deck out at random. Then see what it does to a seat's lead to take a card from a rival."""
    me, players = game.seats[0], len(game.counts)
    rival = next(seat for seat in game.seats if game.side(seat) != game.side(me))
    cards = rng.sample(game.deck.cards, len(game.deck.cards))

    def lead(card: Card, taker: SeatNo) -> float:
        shares = [[each for each in cards[seat::players] if each != card] for seat in range(players)]
        shares[taker].append(card)
        return lead_of(game, Takings(shares, list(game.tricks)).points(game), me)

    return {card: (lead(card, me) - lead(card, rival)) / 2 for card in cards}


class QuickDeal:
    """The rest of a deal, from a moment at which a card is to be played. It knows every hand."""

    def __init__(self, game: TrickGame, pack: Pack) -> None:
        self._game, self._pack = game, pack
        everyone = range(len(game.counts))
        self._players = [seat for seat in game.around(game.leader) if seat not in game.sitting_out]
        self._next = dict(zip(self._players, [*self._players[1:], self._players[0]], strict=True))
        self._sides = list(map(game.side, everyone))
        self._takings = Takings(list(map(game.taken, everyone)), list(game.tricks))
        self._hands, self._unplayed = [0] * len(everyone), ~pack.bits(game.played)
        self._seat = self._winner = game.leader
        self._trick: list[Bits] = []
        self._led = self._best = 0
        self._stake = 0.0  # what the trick's cards are worth
        self._worth_of_a_trick = {seat: self._find_worth_of_a_trick(seat) for seat in self._players}
        for card in game.cards(TRICK):
            self._play(pack.bit[card])

    def with_hands(self, hands: Sequence[Iterable[Card]]) -> Self:
        twin, (cards, tricks) = copy(self), self._takings
        twin._hands, twin._trick = list(map(self._pack.bits, hands)), self._trick.copy()
        twin._takings = Takings([each.copy() for each in cards], tricks.copy())
        return twin

    def points_after(self, cards: Iterable[Card]) -> list[int]:
        """Play these cards, and then sensible ones to the end. Return each seat's points."""
        for card in cards:
            self._play(self._pack.bit[card])
        while hand := self._hands[self._seat]:
            self._play(self._follow(hand) if self._trick else self._lead(hand))
        return self._takings.points(self._game)

    def fits(self, plays: Sequence[Event], points: Sequence[int]) -> bool:
        """The engine has played the deal out like this. Would it have gone the same way here?"""
        for play in plays:
            card = self._pack.bits(filter(None, play.cards))
            if play.player != self._seat or not self._hands[self._seat] & card:
                return False
            self._play(card)
        return not self._hands[self._seat] and self._takings.points(self._game) == list(points)

    def _find_worth_of_a_trick(self, me: SeatNo) -> float:
        """Compare the seat's taking none of the tricks that are left with its taking two shares of them."""
        game, (cards, taken) = self._game, self._takings
        left = max(game.counts[seat] for seat in self._players)
        others = [seat for seat in self._players if seat != me]
        some, leads = -(-2 * left // len(self._players)), []
        for mine in (0, some):
            takers = [me] * mine + (others * left)[: left - mine]
            tricks = [count + takers.count(seat) for seat, count in enumerate(taken)]
            leads.append(lead_of(game, Takings(cards, tricks).points(game), me))
        return (leads[1] - leads[0]) / some

    def _play(self, card: Bits) -> None:
        seat, pack = self._seat, self._pack
        self._hands[seat] &= ~card
        self._unplayed &= ~card
        if not self._trick:
            self._led, self._best, self._winner, self._stake = pack.suit[card], card, seat, 0
        elif card > self._best and card & (self._led | pack.trumps):
            self._best, self._winner = card, seat
        self._stake += pack.worth[card]
        self._trick.append(card)
        self._seat = self._next[seat]
        if len(self._trick) == len(self._players):
            self._takings.cards[self._winner] += map(pack.card.__getitem__, self._trick)
            self._takings.tricks[self._winner] += 1
            self._seat, self._trick = self._winner, []

    def _lead(self, hand: Bits) -> Bits:
        """To take the trick, lead the top card of a suit. To lose it, lead what most others can beat."""
        pack, theirs = self._pack, self._unplayed & ~hand
        suits = [(hand & suit, theirs & suit) for suit in pack.suits if hand & suit]
        if self._worth_of_a_trick[self._seat] + pack.usual_worth * len(self._players) > 0:
            tops = [_highest(ours) for ours, others in suits if ours > others]
            return tops[0] if tops else _first(pack.cheapest, hand)
        best, least = 0, 0.0
        for ours, others in suits:
            card = _lowest(ours)
            risk = ((others & (card - 1)).bit_count() + 0.5) / (others.bit_count() + 0.1)
            if not best or risk < least:
                best, least = card, risk
        return best

    def _follow(self, hand: Bits) -> Bits:
        pack, to_come = self._pack, len(self._players) - len(self._trick) - 1
        legal = hand & self._led or hand
        winning = legal & (self._led | pack.trumps) & -(self._best << 1)
        losing = legal & ~winning
        stake = self._worth_of_a_trick[self._seat] + self._stake + pack.usual_worth * to_come
        if stake <= 0:
            if losing and (stake < 0 or not winning or losing & pack.costly):
                return _first(pack.most_dangerous, losing)
            harmless = legal & ~pack.costly or legal
            return _lowest(harmless) if to_come else _highest(harmless)
        above = self._unplayed & ~hand & self._led
        is_ours = self._sides[self._winner] == self._sides[self._seat] and (self._best > above or not to_come)
        if is_ours or not winning:
            return _first(pack.cheapest, legal)
        return _highest(winning) if to_come and winning & self._led > above else _lowest(winning)


def _lowest(cards: Bits) -> Bits:
    return cards & -cards


def _highest(cards: Bits) -> Bits:
    return 1 << cards.bit_length() >> 1


def _first(order: Sequence[Bits], among: Bits) -> Bits:
    for card in order:
        if card & among:
            return card
    return 0
