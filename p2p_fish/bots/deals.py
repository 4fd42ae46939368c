"""Guesses at the hidden cards of any game, in ways that fit all that one seat has seen and had proved."""

import random
from typing import NamedTuple

from p2p_fish.engine.model.bot import Claimed, View
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.moves import BACK
from p2p_fish.engine.model.operations import Give, HoldsAny, HoldsNone, Lay, NewCardIs, NewCardIsNot, Pass
from p2p_fish.engine.model.zones import HAND, PILE
from p2p_fish.engine.run.recall import CardSet, Recall, card_set, places


class Guess(NamedTuple):
    hands: list[list[Card]]
    face_down: dict[int, Card]  # by mark
    pile: list[Card]


class Tracker(Recall):
    """Follows cards by where they go, and claims by what they prove, so it needs to know no game."""

    def __init__(self, view: View) -> None:
        super().__init__(view.game)
        self._everything = self.pile
        self._claims_heard = 0
        self._passed_among = self._everything
        self._decks = 0
        self.face_down: dict[int, CardSet] = {}  # what each hidden card on the table could be, by its mark

    def catch_up(self, view: View) -> None:
        claims = list(view.claims[self._claims_heard :])
        for number in range(self.heard, len(view.events) + 1):
            while claims and claims[0].after <= number:
                self._hear_claim(claims.pop(0))
            if number < len(view.events):
                self.hear(view.events[number])
        self.heard, self._claims_heard = len(view.events), len(view.claims)
        for mark, card in view.known.items():
            self.face_down[mark] = self.locate(card)

    def _hear_claim(self, claimed: Claimed) -> None:
        """A move's claims are all heard before its events, so what it gives away is still in the hand."""
        seat, hand = claimed.seat, self.hands[claimed.seat]
        match claimed.claim:
            case HoldsAny(cards):
                self.holds_any(seat, card_set(self.deck, cards))
            case HoldsNone(cards):
                denied = card_set(self.deck, cards)
                hand[:] = [could_be if could_be.bit_count() == 1 else could_be & ~denied for could_be in hand]
            case NewCardIs(card):
                hand[-1] = self.locate(card)
            case NewCardIsNot(cards):
                hand[-1] &= ~card_set(self.deck, cards)
            case Lay(cards) | Give(cards) if BACK not in cards:
                for card in cards:
                    self.take(seat, card_set(self.deck, [card]))
                    hand.append(self.locate(card))
            case Pass(cards):
                self._passed_among = card_set(self.deck, cards)

    def hear(self, event: Event) -> None:
        if event.layout and event.layout.decks != self._decks:  # a new deal
            self._decks, self.pile, self.face_down = event.layout.decks, self._everything, {}
            self.hands = [[] for _ in self.hands]
        if event.kind == "leave" and event.player is not None:
            self.return_to_pile(event.player)
            for hop in event.hops:
                self.pile |= self.face_down.get(hop.spot.mark, 0)
            return
        for hop, seen in zip(event.hops, event.cards, strict=False):
            (source, giver), (to, receiver), card = hop.source, hop.to, seen or hop.spot.card
            could_be = card_set(self.deck, [card]) or self.face_down.get(hop.spot.mark) or self.pile
            if source == HAND.name and giver is not None:
                among = self._passed_among if event.kind == "give" else self._everything
                could_be = self.take(giver, could_be if card else among)
            if card:
                could_be = self.locate(card)
            if to == HAND.name and receiver is not None:
                self.hands[receiver].append(could_be)
            elif to == PILE.name:
                self.pile |= could_be
            elif not hop.spot.card:
                self.face_down[hop.spot.mark] = could_be

    def take(self, seat: int, among: CardSet) -> CardSet:
        if not self.may_hold(seat) & among:  # a guess about which card left has turned out wrong
            self.hands[seat][:] = [could_be | among for could_be in self.hands[seat]]
        return super().take(seat, among)

    def deal(self, view: View, rng: random.Random) -> Guess:
        """Guess every card that isn't known. Those with the fewest ways are placed first."""
        cards, layout = self.deck.cards, view.layout
        known = {**layout.opened, view.seat: view.hand.cards}
        guess = Guess([list(known.get(seat, ())) for seat in range(len(self.hands))], {}, [])
        free = self._everything & ~card_set(self.deck, layout.placed.union(*known.values()))
        slots: list[tuple[CardSet, int | None, int]] = [
            (could_be, seat, 0)
            for seat, hand in enumerate(self.hands)
            if seat not in known
            for could_be in hand
        ]
        slots += [(self.face_down.get(mark, self._everything), None, mark) for mark in layout.hidden]
        for could_be, seat, mark in sorted(
            slots, key=lambda slot: (slot[0] & free).bit_count() + rng.random()
        ):
            place = rng.choice(places(could_be & free or free))
            free &= ~(1 << place)
            if seat is None:
                guess.face_down[mark] = cards[place]
            else:
                guess.hands[seat].append(cards[place])
        guess.pile.extend(cards[place] for place in places(free))
        rng.shuffle(guess.pile)
        return guess
