"""Where cards lie, and all that everyone knows about which card is where."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, Literal, NamedTuple, Self

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.locale.messages import Message

ZoneId = tuple[str, SeatNo | None]


@dataclass(frozen=True, slots=True)
class Zone:
    """A place for cards. With `each`, every player has one, and `of(seat)` names theirs."""

    name: str
    title: str = ""
    shape: Literal["stack", "fan", "grid", "sets", "trick"] = "stack"
    seen_by: Literal["nobody", "owner", "all"] = "all"
    each: bool = False
    sort: bool | Callable[[Card], Any] = field(default=False, compare=False)  # by the deck, or by this key
    owner: SeatNo | None = field(default=None, kw_only=True)
    _owned: dict[SeatNo, Self] = field(default_factory=dict, init=False, compare=False, repr=False)

    def of(self, seat: SeatNo) -> Self:
        if type(seat) is not int:  # a mistake, which is told where the zone is used
            return replace(self, owner=seat)
        if seat not in self._owned:
            self._owned[seat] = replace(self, owner=seat)
        return self._owned[seat]

    @property
    def id(self) -> ZoneId:
        return self.name, self.owner

    @property
    def heading(self) -> str:
        return self.title or self.name.replace("-", " ").capitalize()


PILE = Zone("pile", Message("zone.pile", "Pile"), seen_by="nobody")
HAND = Zone("hand", Message("zone.hand", "Hand"), "fan", "owner", each=True)
OUT = Zone("", Message("zone.out", "Out of the game"), seen_by="nobody")


class Spot(NamedTuple):
    """A card in one of the game's own zones. If not all know it, it has no `card`, and is **hidden**.

    A hidden card that nobody has seen is a **blank**. Blanks are interchangeable with the pile, so one is
    filled from the top of the encrypted pile when it is first needed. Any other is a **slot**: a ciphertext
    under the key of its keeper.
    """

    card: Card | None
    up: bool
    mark: int = 0  # tells one hidden card from another
    arrival: int = 0  # when it came to this zone; cards of one set share it
    keeper: SeatNo | None = None
    played_by: SeatNo | None = None  # in a trick

    @property
    def identity(self) -> Card | int:
        return self.card or self.mark

    def is_hidden_from(self, seat: SeatNo) -> bool:
        return not self.card and self.keeper != seat


class Trick(NamedTuple):
    zone: ZoneId
    spots: tuple[Spot, ...]
    taker: SeatNo


class CardMove(NamedTuple):
    """One card's way between two zones, or over in its own. Places count from 1; 0 is none in particular."""

    spot: Spot  # `up` says whether everyone saw it go
    source: ZoneId
    to: ZoneId
    source_place: int = 0
    to_place: int = 0


class Layout(NamedTuple):
    """The public picture of the table. It never changes: moving a card makes a new one."""

    pile: int
    counts: tuple[int, ...]  # of each hand
    zones: Mapping[ZoneId, tuple[Spot | None, ...]]  # from the bottom up; None is an empty place of a grid
    clock: int = 0  # the source of marks and arrivals
    opened: Mapping[SeatNo, tuple[Card, ...]] = {}  # hands that have been shown, and not changed since
    out: frozenset[Card] = frozenset()  # seen, and then put out of the game
    buried: tuple[Spot, ...] = ()  # slots that were put out of the game
    last_trick: Trick | None = None
    decks: int = 0  # how many times the table has been cleared for a new deal

    def sets(self, zone: ZoneId) -> list[tuple[Card, ...]]:
        together = groupby(filter(None, self.zones[zone]), lambda spot: spot.arrival)
        return [tuple(spot.card for spot in spots if spot.up and spot.card) for _, spots in together]

    @property
    def placed(self) -> frozenset[Card]:
        """Every card whose place is public. The others are in the hands or the pile, or hidden."""
        return self.out.union(
            spot.card for spots in self.zones.values() for spot in spots if spot and spot.card
        )

    @property
    def hidden(self) -> dict[int, Spot]:
        """Every blank and slot, by its mark, the oldest first."""
        spots = [
            spot for zone in (*self.zones.values(), self.buried) for spot in zone if spot and not spot.card
        ]
        return {spot.mark: spot for spot in sorted(spots, key=lambda spot: spot.mark)}

    @property
    def blanks(self) -> list[int]:
        return [mark for mark, spot in self.hidden.items() if spot.keeper is None]

    @property
    def unseen(self) -> int:
        """How many cards of the game nobody has seen: the pile's own, and the blanks."""
        return self.pile + len(self.blanks)

    def with_zone(self, zone: ZoneId, spots: Sequence[Spot | None]) -> "Layout":
        return Layout(self.pile, self.counts, {**self.zones, zone: tuple(spots)}, self.clock + 1, *self[4:])

    def with_change(self, seat: SeatNo, hand: int, pile: int = 0) -> "Layout":
        counts = list(self.counts)
        counts[seat] += hand
        opened = self.opened and {each: cards for each, cards in self.opened.items() if each != seat}
        return Layout(self.pile + pile, tuple(counts), self.zones, self.clock, opened, *self[5:])


def grid_columns(places: int) -> int:
    """Return a width that fills the rows if any does, with the grid a little wider than it is tall."""
    widths = [width for width in range(1, 14) if places <= width * width and places <= 5 * width] or [13]
    return next((width for width in widths if not places % width and places // width >= 3), widths[0])


def place_name(place: int, places: int) -> str:
    """Return "B4" for the fourth place of a grid's second row."""
    row, column = divmod(place - 1, grid_columns(places))
    return f"{chr(ord('A') + row)}{column + 1}"
