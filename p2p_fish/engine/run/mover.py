"""The one place where cards move. Each method changes the public layout, and reports it as an event."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.operations import Deal, Flip, Lay, PickUp, Reshuffle, Shift
from p2p_fish.engine.model.zones import HAND, OUT, PILE, CardMove, Spot, Zone, ZoneId

_BACK = Spot(None, False)


class Lying(NamedTuple):
    """A card of one of the game's zones, and where it is."""

    zone: ZoneId
    place: int
    spot: Spot


class Mover:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._state = game._round_state
        self.events: list[Event] = []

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

    # Hands.

    def deal(self, deal: Deal) -> None:
        for seat, count in self.takes(deal):
            if deal.to.name == HAND.name:
                self._state.layout = self._state.layout.with_change(seat, count, -count)
                hops = [CardMove(_BACK, PILE.id, (HAND.name, seat))] * count
                self.event("draw" if deal.refill else "deal", seat, hops=hops)
            else:  # listed from the top down, which is the order in which they will be seen
                self.event("deal", seat, hops=self._put(self._blanks(count), deal.to.of(seat))[::-1])

    def hand_over(
        self, kind: str, giver: SeatNo, to: SeatNo, cards: Sequence[Card | None], at: int = 0
    ) -> None:
        self._state.layout = self._state.layout.with_change(giver, -len(cards)).with_change(to, len(cards))
        hops = [CardMove(Spot(card, bool(card)), (HAND.name, giver), (HAND.name, to), at) for card in cards]
        self.event(kind, *((to, giver) if kind == "take" else (giver, to)), hops=hops)

    def lay(self, seat: SeatNo, lay: Lay) -> None:
        to, size = _whose(lay.to, seat), lay.size or len(lay.cards) or 1
        for start in range(0, len(lay.cards), size):
            cards = lay.cards[start : start + size]
            self._state.layout = self._state.layout.with_change(seat, -len(cards))
            hops = self._put([Lying((HAND.name, seat), 0, Spot(card, True)) for card in cards], to)
            self.event("lay" if to.shape == "sets" else "play", seat, what=lay.what, hops=hops)

    def pick_up(self, seat: SeatNo, pick_up: PickUp) -> None:
        lying = _top(self.lying(_whose(pick_up.source, seat)), pick_up.count)
        if not all(each.spot.up for each in lying):
            raise Mistake("only face-up cards can be picked up")
        if lying:
            self._lift(lying)
            self._state.layout = self._state.layout.with_change(seat, len(lying))
            hops = [CardMove(each.spot, each.zone, (HAND.name, seat), each.place) for each in lying]
            self.event("pick-up", seat, hops=hops)

    def return_hand(self, seat: SeatNo) -> None:
        count = self._game.counts[seat]
        self._state.layout = self._state.layout.with_change(seat, -count, count)
        hops = (CardMove(_BACK, (HAND.name, seat), PILE.id),) * count
        self.report(Event("leave", seat, hops=hops, layout=self._state.layout))

    # The game's own zones.

    def takes(self, deal: Deal) -> tuple[tuple[SeatNo, int], ...]:
        """Return who gets how many, as far as the pile goes."""
        game, pile, takes = self._game, self._game.pile, []
        each = dict.fromkeys(game.seats, deal.each) if isinstance(deal.each, int) else deal.each
        for seat, wanted in each.items():
            if seat not in game.left and (count := min(wanted, pile)) > 0:
                takes.append((seat, count))
                pile -= count
        return tuple(takes)

    def shift(self, shift: Shift, by: SeatNo | None) -> None:
        source, to = shift.source, _whose(shift.to, by)
        if source.name == PILE.name:
            lying = self._blanks(
                self._game.pile if shift.count is None else min(shift.count, self._game.pile)
            )
        else:
            lying = self.lying(source)
            lying = [_at(lying, place) for place in shift.places] or _top(lying, shift.count)
            self._lift(lying)
        hops = self._put(lying, to, shift.under)
        if hops and (source.name, to.name) != (PILE.name, OUT.name):
            usual = (
                "lay"
                if to.shape == "sets"
                else "collect"
                if source.each and source.owner is None
                else "shift"
            )
            kind = shift.event or ("spread" if source.name == PILE.name else usual)
            player = next((seat for seat in (to.owner, source.owner, by) if seat is not None), None)
            self.event(kind, player, hops=hops)

    def to_flip(self, flip: Flip, by: SeatNo | None) -> list[Lying]:
        if flip.source.name == PILE.name:
            return [Lying(PILE.id, 0, _BACK)] if self._game.pile else []
        lying = self.lying(_whose(flip.source, by))
        return [_at(lying, flip.place)] if flip.place else lying[-1:]

    def flip(self, flip: Flip, by: SeatNo | None, cards: Iterator[Card]) -> None:
        """`cards` fill the blanks."""
        for each in self.to_flip(flip, by):
            player = by if each.zone[1] is None else each.zone[1]
            if each.zone == PILE.id:
                self._blanks(1)
            if flip.to is None:
                hops = self._turn([each], True, cards)
            else:
                self._lift([each] if each.place else [])
                spot = each.spot._replace(card=each.spot.card or next(cards), up=True)
                hops = self._put([each._replace(spot=spot)], _whose(flip.to, player))
            self.event("flip", player, hops=hops, place=flip.place)

    def turn_over(self, zone: Zone, up: bool, cards: Iterator[Card]) -> None:
        if lying := [each for each in self.lying(zone) if each.spot.up != up]:
            hops = self._turn(lying, up, cards)
            if up:
                self.event("reveal", None, hops=hops)
            else:  # with no cards, or a list of events would tell which cards lie together
                self.report(Event("turn-down", None, hops=tuple(hops), layout=self._state.layout))

    def to_reshuffle(self, reshuffle: Reshuffle) -> list[Lying]:
        lying = self.lying(reshuffle.source)
        lying = lying[: max(0, len(lying) - reshuffle.keep)]
        if not all(each.spot.up for each in lying):
            raise Mistake("only face-up cards can be reshuffled")
        return lying

    def reshuffle(self, reshuffle: Reshuffle) -> None:
        lying = self.to_reshuffle(reshuffle)
        self._lift(lying)
        layout = self._state.layout
        self._state.layout = layout._replace(pile=layout.pile + len(lying))
        self.event(
            "reshuffle", None, hops=[CardMove(each.spot, each.zone, PILE.id, each.place) for each in lying]
        )

    def lying(self, zone: Zone) -> list[Lying]:
        """Return a zone's cards from the bottom up; for everyone's zones at once, in the order of arrival."""
        zones = self._state.layout.zones
        everyones = zone.each and zone.owner is None
        ids = [(zone.name, seat) for seat in range(len(self._game.counts))] if everyones else [zone.id]
        lying = [Lying(id_, place, spot) for id_ in ids for place, spot in enumerate(zones[id_], 1) if spot]
        return sorted(lying, key=lambda each: each.spot.arrival) if everyones else lying

    def _blanks(self, count: int) -> list[Lying]:
        layout = self._state.layout
        self._state.layout = layout._replace(pile=layout.pile - count, clock=layout.clock + count)
        return [Lying(PILE.id, 0, Spot(None, False, layout.clock + 1 + number)) for number in range(count)]

    def _lift(self, lying: Sequence[Lying]) -> None:
        game = self._game
        for id_ in dict.fromkeys(each.zone for each in lying):
            gone = {each.place for each in lying if each.zone == id_}
            spots = [
                None if place in gone else spot for place, spot in enumerate(self._state.layout.zones[id_], 1)
            ]
            keeps_places = any(zone.name == id_[0] and zone.shape == "grid" for zone in game.zones)
            self._state.layout = self._state.layout.with_zone(
                id_, spots if keeps_places else list(filter(None, spots))
            )

    def _put(self, lying: Sequence[Lying], to: Zone, under: bool = False) -> list[CardMove]:
        """A face-down card stays down, and a face-up one is turned down in a zone that nobody sees."""
        layout = self._state.layout
        if to.name == OUT.name:
            self._state.layout = layout._replace(
                out=layout.out.union(filter(None, (e.spot.card for e in lying)))
            )
            return [CardMove(each.spot, each.zone, OUT.id, each.place) for each in lying]
        old, is_open = layout.zones[to.id], to.seen_by == "all"
        new = [Spot(e.spot.card, e.spot.up and is_open, e.spot.mark, layout.clock) for e in lying]
        self._state.layout = layout.with_zone(to.id, (*new[::-1], *old) if under else (*old, *new))
        places = range(len(new), 0, -1) if under else range(len(old) + 1, len(old) + len(new) + 1)
        return [
            CardMove(e.spot, e.zone, to.id, e.place, place) for e, place in zip(lying, places, strict=True)
        ]

    def _turn(self, lying: Sequence[Lying], up: bool, cards: Iterator[Card]) -> list[CardMove]:
        hops = []
        for id_, place, spot in lying:
            spots = list(self._state.layout.zones[id_])
            spots[place - 1] = turned = spot._replace(card=spot.card or next(cards), up=up)
            self._state.layout = self._state.layout.with_zone(id_, spots)
            hops.append(CardMove(turned, id_, id_, place, place))
        return hops


def _whose(zone: Zone, seat: SeatNo | None) -> Zone:
    """A zone that each player has, with no owner named, is that of the player who acts."""
    if not zone.each or zone.owner is not None:
        return zone
    if seat is None:
        raise Mistake(f'every player has a "{zone.name}": say whose, with .of(seat)')
    return zone.of(seat)


def _top(lying: list[Lying], count: int | None) -> list[Lying]:
    return lying if count is None else lying[max(0, len(lying) - count) :]


def _at(lying: list[Lying], place: int) -> Lying:
    for each in lying:
        if each.place == place:
            return each
    raise Mistake(f"there is no card at place {place!r}")
