"""Finds cards in a game's own zones, lifts them and puts them down."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.state import OwnerLooks, Task
from p2p_fish.engine.model.zones import OUT, PILE, CardMove, Spot, Zone, ZoneId


class Lying(NamedTuple):
    """A card of one of the game's zones, and where it is."""

    zone: ZoneId
    place: int
    spot: Spot


class Placer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._state = game._round_state
        self.events: list[Event] = []

    def lying(self, zone: Zone) -> list[Lying]:
        """Return a zone's cards from the bottom up; for everyone's zones at once, in the order of arrival."""
        zones = self._state.layout.zones
        everyones = zone.each and zone.owner is None
        ids = [(zone.name, seat) for seat in range(len(self._game.counts))] if everyones else [zone.id]
        lying = [Lying(id_, place, spot) for id_ in ids for place, spot in enumerate(zones[id_], 1) if spot]
        return sorted(lying, key=lambda each: each.spot.arrival) if everyones else lying

    def everything(self) -> Iterator[Lying]:
        for id_, spots in self._state.layout.zones.items():
            yield from (Lying(id_, place, spot) for place, spot in enumerate(spots, 1) if spot)

    def _one_card(self, zone: Zone, place: int) -> list[Lying]:
        """Return the card at a place, or else the top one, if there is any."""
        lying = self.lying(zone)
        return [at_place(lying, place)] if place else lying[-1:]

    def _marks(self, count: int) -> range:
        layout = self._state.layout
        self._state.layout = layout._replace(clock=layout.clock + count)
        return range(layout.clock + 1, layout.clock + 1 + count)

    def _blanks(self, count: int) -> list[Lying]:
        self._state.layout = self._state.layout._replace(pile=self._state.layout.pile - count)
        return [Lying(PILE.id, 0, Spot(None, False, mark)) for mark in self._marks(count)]

    def _lift(self, lying: Sequence[Lying]) -> None:
        state = self._state
        for id_ in dict.fromkeys(each.zone for each in lying):
            gone = {each.place for each in lying if each.zone == id_}
            spots = [None if place in gone else spot for place, spot in enumerate(state.layout.zones[id_], 1)]
            keeps_places = any(zone.name == id_[0] and zone.shape == "grid" for zone in self._game.zones)
            state.layout = state.layout.with_zone(id_, spots if keeps_places else list(filter(None, spots)))

    def _put(self, lying: Sequence[Lying], to: Zone, under: bool = False, at: int = 0) -> list[CardMove]:
        layout = self._state.layout
        if to.name == OUT.name:
            self._state.layout = layout._replace(
                out=layout.out.union(filter(None, (each.spot.card for each in lying))),
                buried=(*layout.buried, *(each.spot for each in lying if each.spot.keeper is not None)),
            )
            return [CardMove(each.spot, each.zone, OUT.id, each.place) for each in lying]
        old, new = layout.zones[to.id], [self._arriving(each, to, layout.clock) for each in lying]
        places: Sequence[int]
        if at or to.sort:
            spots, new = _inserted(new, old, to, at) if at else ([*old, *new], new)
            spots = self._in_order(spots, to)
            places = [spots.index(spot) + 1 for spot in new]
        elif under:
            spots, places = [*new[::-1], *old], range(len(new), 0, -1)
        else:
            spots, places = [*old, *new], range(len(old) + 1, len(old) + len(new) + 1)
        self._state.layout = layout.with_zone(to.id, spots)
        return [CardMove(e.spot, e.zone, to.id, e.place, at) for e, at in zip(lying, places, strict=True)]

    def _put_over(self, card: Lying, to: Zone, old: Lying) -> CardMove:
        self._change_spot(old, self._arriving(card, to, old.spot.arrival))
        return CardMove(card.spot, card.zone, old.zone, card.place, old.place)

    def _arriving(self, card: Lying, to: Zone, arrival: int) -> Spot:
        """A face-down card stays down, and a face-up one is turned down in a zone that not all see."""
        spot, look = card.spot, to.seen_by == "owner" and Task(OwnerLooks(to), None)
        if look and not spot.card and spot.keeper != to.owner and look not in self._state.tasks:
            self._state.tasks = (look, *self._state.tasks)
        played_by = card.zone[1] if to.shape == "trick" else None
        return Spot(spot.card, spot.up and to.seen_by == "all", spot.mark, arrival, spot.keeper, played_by)

    def _in_order(self, spots: list[Spot | None], zone: Zone) -> list[Spot | None]:
        cards = [spot for spot in spots if spot and spot.up]
        if not zone.sort or len(cards) < len(spots):
            return spots
        key = zone.sort if callable(zone.sort) else self._game.deck.place.__getitem__
        return [
            *sorted(cards, key=lambda spot: (zone.shape == "sets" and spot.arrival, key(spot.card or "")))
        ]

    def _change_spot(self, old: Lying, new: Spot) -> None:
        spots = list(self._state.layout.zones[old.zone])
        spots[old.place - 1] = new
        self._state.layout = self._state.layout.with_zone(old.zone, spots)

    def _turn(self, lying: Sequence[Lying], up: bool, shown: Iterator[Card]) -> list[CardMove]:
        hops = []
        for each in lying:
            turned = each.spot._replace(card=each.spot.card or next(shown), up=up, keeper=None)
            self._change_spot(each, turned)
            hops.append(CardMove(turned, each.zone, each.zone, each.place, each.place))
        return hops


def _inserted(
    new: list[Spot], old: Sequence[Spot | None], to: Zone, at: int
) -> tuple[list[Spot | None], list[Spot]]:
    """Return the zone with the new cards at a place, or in the set of that number; and those cards."""
    start = end = at - 1
    if to.shape == "sets":
        arrivals = [spot.arrival for spot in old if spot]
        if at > len(sets := list(dict.fromkeys(arrivals))):
            raise Mistake(f'"{to.name}" has no set number {at}')
        new = [spot._replace(arrival=sets[at - 1]) for spot in new]
        start = end = arrivals.index(sets[at - 1]) + arrivals.count(sets[at - 1])
    elif to.shape == "grid":
        old, end = [*old, *[None] * (start - len(old))], start + len(new)
        if any(old[start:end]):
            raise Mistake(f'place {at} of "{to.name}" is taken: say where its card goes, with `replaced`')
    return [*old[:start], *new, *old[end:]], new


def whose(zone: Zone, seat: SeatNo | None) -> Zone:
    """A zone that each player has, with no owner named, is that of the player who acts."""
    if not zone.each or zone.owner is not None:
        return zone
    if seat is None:
        raise Mistake(f'every player has a "{zone.name}": say whose, with .of(seat)')
    return zone.of(seat)


def top_of(lying: list[Lying], count: int | None) -> list[Lying]:
    return lying if count is None else lying[max(0, len(lying) - count) :]


def at_place(lying: list[Lying], place: int) -> Lying:
    for each in lying:
        if each.place == place:
            return each
    raise Mistake(f"there is no card at place {place!r}")
