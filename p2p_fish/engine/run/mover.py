"""The one place where cards move. Each method changes the public layout, and reports it as an event."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.moves import BACK, SeatNo
from p2p_fish.engine.model.operations import (
    Deal,
    Flip,
    Lay,
    Look,
    PickUp,
    Reshuffle,
    Reveal,
    SetOut,
    Shift,
    Swap,
)
from p2p_fish.engine.model.state import IN_A_HAND
from p2p_fish.engine.model.zones import HAND, OUT, PILE, CardMove, Layout, Spot, Trick, Zone
from p2p_fish.engine.run.placing import Lying, Placer, at_place, top_of, whose

_BACK = Spot(None, False)


class Mover(Placer):
    def report(self, event: Event) -> None:
        self.events.append(event)
        self._game.notice(event)

    def event(
        self,
        kind: str,
        player: SeatNo | None,
        target: SeatNo | None = None,
        what: str = "",
        hops: Sequence[CardMove] = (),
        place: int = 0,
    ) -> None:
        cards = tuple([hop.spot.card if hop.spot.up else None for hop in hops])
        self.report(Event(kind, player, target, what, cards, tuple(hops), self._state.layout, place))

    def seen_in_a_hand(self, cards: Iterable[Card | None]) -> None:
        self._state.seen = {**self._state.seen, **dict.fromkeys(filter(None, cards), IN_A_HAND)}

    # Hands.

    def takes(self, deal: Deal) -> tuple[tuple[SeatNo, int], ...]:
        """Return who gets how many, as far as the pile goes."""
        game, pile, takes = self._game, self._game.pile, []
        each = dict.fromkeys(game.seats, deal.each) if isinstance(deal.each, int) else deal.each
        for seat, wanted in each.items():
            if seat not in game.left and (count := min(wanted, pile)) > 0:
                takes.append((seat, count))
                pile -= count
        return tuple(takes)

    def deal(self, deal: Deal) -> None:
        for seat, count in self.takes(deal):
            if deal.to.name == HAND.name:
                self._state.layout = self._state.layout.with_change(seat, count, -count)
                hops = [CardMove(_BACK, PILE.id, (HAND.name, seat))] * count
                self.event("draw" if deal.refill else "deal", seat, hops=hops)
            else:  # listed from the top down, which is the order in which they will be seen
                self.event("deal", seat, hops=self._put(self._blanks(count), deal.to.of(seat))[::-1])

    def set_out(self, set_out: SetOut) -> None:
        state, cards, to = self._state, set_out.cards, whose(set_out.to, None)
        if state.shuffled:
            raise Mistake("SetOut comes before the shuffle, so it must be among the first things in `begin`")
        if len(set(state.free_cards(self._game.deck)).intersection(cards)) < len(cards):
            raise Mistake("SetOut names a card that has been set out already")
        lying = [Lying(PILE.id, 0, Spot(card, True)) for card in cards]
        state.layout = state.layout._replace(pile=state.layout.pile - len(cards))
        if to.name == HAND.name and to.owner is not None:
            state.layout = state.layout.with_change(to.owner, len(cards))
            self.seen_in_a_hand(cards)
            self.event("deal", to.owner, hops=[CardMove(each.spot, PILE.id, to.id) for each in lying])
        elif lying:
            self.event("set-out", to.owner, hops=self._put(lying, to))

    def hand_over(
        self, kind: str, giver: SeatNo, to: SeatNo, cards: Sequence[Card | None], at: int = 0
    ) -> None:
        self._state.layout = self._state.layout.with_change(giver, -len(cards)).with_change(to, len(cards))
        self.seen_in_a_hand(cards)
        hops = [CardMove(Spot(card, bool(card)), (HAND.name, giver), (HAND.name, to), at) for card in cards]
        self.event(kind, *((to, giver) if kind == "take" else (giver, to)), hops=hops)

    def lay(self, seat: SeatNo, lay: Lay) -> None:
        to, size = whose(lay.to, seat), lay.size or len(lay.cards) or 1
        if lay.replaced:
            self.shift(Shift(to, lay.replaced, places=[lay.at]), seat)
        for start in range(0, len(lay.cards), size):
            cards = lay.cards[start : start + size]
            self._state.layout = self._state.layout.with_change(seat, -len(cards))
            if BACK in cards:
                kind = "put"
                spots = [Spot(None, False, mark, keeper=seat) for mark in self._marks(len(cards))]
            else:
                kind = "lay" if to.shape == "sets" else "play"
                spots = [Spot(card, True) for card in cards]
            hops = self._put([Lying((HAND.name, seat), 0, spot) for spot in spots], to, at=lay.at)
            target = to.owner if (lay.event or BACK in cards) and to.owner != seat else None
            self.event(lay.event or kind, seat, target, lay.what, hops)

    def to_pick_up(self, seat: SeatNo, pick_up: PickUp) -> list[Lying]:
        return top_of(self.lying(whose(pick_up.source, seat)), pick_up.count)

    def pick_up(self, seat: SeatNo, pick_up: PickUp) -> None:
        if lying := self.to_pick_up(seat, pick_up):
            self._lift(lying)
            self._state.layout = self._state.layout.with_change(seat, len(lying))
            self.seen_in_a_hand(each.spot.card for each in lying)
            hops = [CardMove(each.spot, each.zone, (HAND.name, seat), each.place) for each in lying]
            self.event("pick-up", seat, hops=hops)

    def to_open(self, hand: Zone) -> tuple[SeatNo, ...]:
        layout = self._state.layout
        seats = self._game.seats if hand.owner is None else [hand.owner]
        return tuple(seat for seat in seats if layout.counts[seat] and seat not in layout.opened)

    def open_hands(self, hand: Zone, shown: Iterator[Card]) -> None:
        for seat in self.to_open(hand):
            layout = self._state.layout
            cards = self._game.deck.sort([next(shown) for _ in range(layout.counts[seat])])
            self._state.layout = layout._replace(opened={**layout.opened, seat: cards})
            self.seen_in_a_hand(cards)
            self.report(Event("show", seat, cards=cards, layout=self._state.layout))

    def remove_cards_of(self, leaver: SeatNo) -> None:
        """Nobody can read the face-down cards under a leaver's key, so they go as their hand does."""
        state, count, to = self._state, self._game.counts[leaver], self._game.leavers_cards
        kept = [each for each in self.everything() if each.spot.keeper == leaver]
        self._lift(kept)
        layout = state.layout.with_change(leaver, -count, count + len(kept) if to == PILE else 0)
        state.layout = layout._replace(buried=tuple(spot for spot in layout.buried if spot.keeper != leaver))
        hops = [CardMove(_BACK, (HAND.name, leaver), to.id)] * count
        hops += [CardMove(each.spot, each.zone, to.id, each.place) for each in kept]
        self.report(Event("leave", leaver, hops=tuple(hops), layout=state.layout))

    # The game's own zones.

    def shift(self, shift: Shift, by: SeatNo | None) -> None:
        source, to, pile = shift.source, whose(shift.to, by), self._game.pile
        if source.name == PILE.name:
            lying = self._blanks(pile if shift.count is None else min(shift.count, pile))
        else:
            lying = self.lying(source)
            lying = [at_place(lying, place) for place in shift.places] or top_of(lying, shift.count)
            self._lift(lying)
        hops = self._put(lying, to, shift.under, shift.at)
        if not hops or (source.name, to.name) == (PILE.name, OUT.name):
            return
        player = next((seat for seat in (to.owner, source.owner, by) if seat is not None), None)
        if source.shape == "trick" and player is not None:
            trick = Trick(source.id, tuple(each.spot for each in lying), player)
            self._state.layout = self._state.layout._replace(last_trick=trick)
        self.event(shift.event or _kind_of_shift(source, to), player, hops=hops)

    def swap(self, swap: Swap, by: SeatNo | None) -> None:
        one, other = whose(swap.one, by), whose(swap.other, by)
        ours, theirs = self._one_card(one, swap.place), self._one_card(other, swap.other_place)
        if not (ours and theirs) or ours == theirs:
            return
        hops = [self._put_over(ours[0], other, theirs[0]), self._put_over(theirs[0], one, ours[0])]
        player = one.owner if by is None else by
        target = next((seat for seat in (other.owner, one.owner) if seat not in (None, player)), None)
        self.event("swap", player, target, hops=hops)

    def to_flip(self, flip: Flip, by: SeatNo | None) -> list[Lying]:
        if flip.source.name == PILE.name:
            return [Lying(PILE.id, 0, _BACK)] if self._game.pile else []
        return self._one_card(whose(flip.source, by), flip.place)

    def flip(self, flip: Flip, by: SeatNo | None, shown: Iterator[Card]) -> None:
        for each in self.to_flip(flip, by):
            player = by if each.zone[1] is None else each.zone[1]
            if each.zone == PILE.id:
                self._blanks(1)
            if flip.to is None:
                hops = self._turn([each], True, shown)
            else:
                self._lift([each] if each.place else [])
                spot = each.spot._replace(card=each.spot.card or next(shown), up=True, keeper=None)
                hops = self._put([each._replace(spot=spot)], whose(flip.to, player))
            self.event("flip", player, hops=hops, place=flip.place)

    def to_reveal(self, reveal: Reveal) -> list[Lying]:
        return [each for each in top_of(self.lying(reveal.zone), reveal.count) if not each.spot.up]

    def reveal(self, reveal: Reveal, shown: Iterator[Card]) -> None:
        if lying := self.to_reveal(reveal):
            self.event("reveal", None, hops=self._turn(lying, True, shown))

    def turn_down(self, zone: Zone) -> None:
        """Its event has no cards, or a list of events would tell which cards lie together."""
        if lying := [each for each in self.lying(zone) if each.spot.up]:
            hops = tuple(self._turn(lying, False, iter(())))
            self.report(Event("turn-down", None, hops=hops, layout=self._state.layout))

    def to_look_at(self, look: Look, by: SeatNo | None) -> dict[SeatNo, list[Lying]]:
        player = next((seat for seat in (look.player, by, look.zone.owner) if seat is not None), None)
        if player is None and not look.zone.each:
            raise Mistake("outside a move's `effects`, a Look at a shared zone needs a `player`")
        cards = {}
        for seat in self._game.seats:
            if player in (None, seat):
                lying = self.lying(whose(look.zone, seat))
                cards[seat] = [e for e in lying if not e.spot.up and e.place in (look.places or [e.place])]
        return {seat: lying for seat, lying in cards.items() if lying}

    def learn(self, cards: Mapping[SeatNo, Sequence[Lying]]) -> None:
        """A hidden card goes under the key of whoever has learnt it, unless they only peek at another's."""
        for seat, lying in cards.items():
            for each in lying:
                if not each.spot.card and (each.spot.keeper is None or each.zone[1] == seat):
                    self._change_spot(each, each.spot._replace(keeper=seat))

    def look(self, cards: Mapping[SeatNo, Sequence[Lying]]) -> None:
        self.learn(cards)
        self._state.looking = {
            seat: frozenset(e.spot.identity for e in lying) for seat, lying in cards.items()
        }
        for seat, lying in cards.items():
            hops = [CardMove(each.spot, each.zone, each.zone, each.place, each.place) for each in lying]
            owner = lying[0].zone[1]
            self.event("look", seat, None if owner == seat else owner, hops=hops)

    def to_reshuffle(self, reshuffle: Reshuffle) -> list[Lying]:
        lying = self.lying(reshuffle.source)
        lying = lying[: max(0, len(lying) - reshuffle.keep)]
        if not all(each.spot.up for each in lying):
            raise Mistake("only face-up cards can be reshuffled")
        return lying

    def reshuffle(self, reshuffle: Reshuffle) -> None:
        state, lying = self._state, self.to_reshuffle(reshuffle)
        self._lift(lying)
        state.layout = state.layout._replace(pile=state.layout.pile + len(lying))
        state.seen = {
            **state.seen,
            **{each.spot.card: state.layout.clock for each in lying if each.spot.card},
        }
        self.event("reshuffle", None, hops=[CardMove(e.spot, e.zone, PILE.id, e.place) for e in lying])

    def clear_the_table(self) -> None:
        """No event tells of this: the next deal's first one shows the new layout."""
        state, old = self._state, self._state.layout
        zones = dict.fromkeys(old.zones, ())
        state.layout = Layout(len(self._game.deck.cards), (0,) * len(old.counts), zones, old.clock)
        state.layout, state.seen = state.layout._replace(decks=old.decks + 1), {}


def _kind_of_shift(source: Zone, to: Zone) -> str:
    if source.name == PILE.name:
        return "spread"
    if source.shape == "trick":
        return "trick"
    if to.shape == "sets":
        return "lay"
    return "collect" if source.each and source.owner is None else "shift"
