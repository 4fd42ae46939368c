"""The story of a round, one happening at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.zones import CardMove, Layout


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened at the table. A card that the onlooker didn't see is None.

    docs/kit.md lists the engine's kinds, and a game adds its own with Announce.
    """

    kind: str
    player: SeatNo | None
    target: SeatNo | None = None
    what: str = ""
    cards: tuple[Card | None, ...] = ()
    hops: tuple[CardMove, ...] = field(default=(), compare=False, repr=False)
    layout: Layout | None = field(default=None, compare=False, repr=False)  # just after it
    place: int = field(default=0, compare=False)
    """Where in a grid a card was flipped. Only a finished game's replay tells it."""

    def __deepcopy__(self, copies: object) -> "Event":
        return self

    def with_cards(self, cards: tuple[Card | None, ...]) -> "Event":
        return Event(
            self.kind, self.player, self.target, self.what, cards, self.hops, self.layout, self.place
        )

    def as_json(self, names: Sequence[str]) -> dict[str, Any]:
        fields = {
            "event": self.kind,
            "player": None if self.player is None else names[self.player],
            "target": None if self.target is None else names[self.target],
            "what": self.what,
            "cards": list(self.cards),
        }
        return {key: value for key, value in fields.items() if value}
