"""A hand, and what its owner can say."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from p2p_fish.engine.model.decks import Card
from p2p_fish.errors import FishError

SeatNo = int
"""A player's place at the table, from 0, in the order of play."""

BACK = "?"
"""Stands in a move's `cards` for one that is laid face down, as the game and the other players hear it."""


class IllegalMove(FishError):
    """The rules don't allow this move here."""


@dataclass(frozen=True, slots=True)
class Hand:
    cards: tuple[Card, ...]
    new: Card | None = None
    """The card that entered the hand last, until any card leaves it."""

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __getitem__(self, index: int) -> Card:
        return self.cards[index]


@dataclass(frozen=True, init=False)
class Move:
    verb: str
    target: SeatNo | None = None
    what: str = ""
    cards: tuple[Card, ...] = ()
    shown: Card | None = None
    """The new card, shown to all."""
    hidden: Card | None = None
    """A card passed face down. It is never said aloud, so it is None for onlookers."""
    seats: tuple[SeatNo, ...] = ()
    """A player for each of `cards`, in a move of an Assign."""

    def __init__(
        self,
        verb: str,
        target: SeatNo | None = None,
        what: str = "",
        cards: Card | Iterable[Card] = (),
        shown: Card | None = None,
        hidden: Card | None = None,
        seats: Iterable[SeatNo] = (),
    ) -> None:
        """Written out, since a frozen dataclass's own is slow, and a simulation makes millions."""
        own = self.__dict__
        own["verb"], own["target"], own["what"], own["cards"] = verb, target, what, as_cards(cards)
        own["shown"], own["hidden"], own["seats"] = shown, hidden, tuple(seats)

    def as_heard(self) -> "Move":
        return self if self.hidden is None else replace(self, hidden=None)

    def words(self, names: Sequence[str]) -> list[str]:
        """Return the move as the arguments of its command."""
        target = "" if self.target is None else names[self.target]
        cards = self.cards or (self.shown or self.hidden,)
        if self.seats:
            pairs = zip(self.cards, (names[seat] for seat in self.seats), strict=True)
            return [word for word in (self.verb, target, self.what, *chain(*pairs)) if word]
        return [word for word in (self.verb, target, *cards, self.what) if word]


def as_cards(cards: Card | Iterable[Card]) -> tuple[Card, ...]:
    """Wherever a game gives cards, one card by itself will do, and so will a list."""
    return (cards,) if isinstance(cards, str) else tuple(cards)
