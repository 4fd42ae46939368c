"""What one seat can be sure of, from all that it has seen and heard.

Every card in every hand is remembered as the set of cards that it could be. The sets never rule out the
truth. Where it is unknown which of a hand's cards an event was about, it takes the narrowest that
fits, and widens the others to cover the case that it was one of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.decks import Card, Deck
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import SeatNo

CardSet = int
"""Bit i stands for card i of the deck."""


def card_set(deck: Deck, cards: Iterable[Card | None]) -> CardSet:
    found = 0
    for card in cards:
        if card:
            found += 1 << deck.place[card]
    return found


@lru_cache(maxsize=1024)
def places(cards: CardSet) -> tuple[int, ...]:
    """Return the place in the deck of each card in the set."""
    return tuple(place for place in range(cards.bit_length()) if cards >> place & 1)


class Recall(ABC):
    def __init__(self, game: Game) -> None:
        self.deck = game.rules.deck
        self.hands: list[list[CardSet]] = [[] for _ in game.counts]
        self.pile: CardSet = card_set(self.deck, self.deck.cards)
        self.heard = 0

    def catch_up(self, view: View) -> None:
        for event in view.events[self.heard :]:
            self.hear(event)
        self.heard = len(view.events)

    @abstractmethod
    def hear(self, event: Event) -> None: ...

    def return_to_pile(self, seat: SeatNo) -> None:
        self.pile |= self.may_hold(seat)
        self.hands[seat].clear()

    def may_hold(self, seat: SeatNo) -> CardSet:
        return reduce(or_, self.hands[seat], 0)

    def known(self, seat: SeatNo) -> CardSet:
        """Return the very cards that are known to be in this hand."""
        return reduce(or_, [could_be for could_be in self.hands[seat] if could_be.bit_count() == 1], 0)

    def at_least(self, seat: SeatNo, among: CardSet) -> int:
        """Return how many of the hand's cards can only be among these."""
        return [could_be | among for could_be in self.hands[seat]].count(among)

    def surely_holds(self, seat: SeatNo, among: CardSet, game: Game) -> bool:
        """Is one of these cards in the hand, for all to work out or because it can be nowhere else?"""
        if self.at_least(seat, among):
            return True
        if game.pile:
            return False
        elsewhere = reduce(or_, (self.may_hold(other) for other in game.around(0) if other != seat), 0)
        return bool(among & self.may_hold(seat) & ~elsewhere)

    def holds_none(self, seat: SeatNo, among: CardSet) -> None:
        self.hands[seat][:] = [could_be & ~among for could_be in self.hands[seat]]

    def holds_any(self, seat: SeatNo, among: CardSet) -> None:
        if not self.at_least(seat, among):
            self.hands[seat].append(self.take(seat, among))

    def take(self, seat: SeatNo, among: CardSet) -> CardSet:
        """One of these cards leaves the hand. Return what it could be."""
        hand = self.hands[seat]
        taken = self.may_hold(seat) & among
        narrowest = min([could_be for could_be in hand if could_be & among], key=int.bit_count)
        hand.remove(narrowest)
        if narrowest != among or among.bit_count() > 1:
            hand[:] = [could_be | narrowest if could_be & among else could_be for could_be in hand]
        return taken

    def locate(self, card: Card | None) -> CardSet:
        """The card has been seen, so no other card can be it."""
        located = card_set(self.deck, [card])
        self.pile &= (others := ~located)
        for hand in self.hands:
            hand[:] = [could_be & others for could_be in hand]
        return located
