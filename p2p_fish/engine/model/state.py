"""The engine's state in one round. Everyone knows all of it, and a game can only read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import ClassVar, NamedTuple, Self

from p2p_fish.engine.model.decks import Card, Deck
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.model.operations import Deal
from p2p_fish.engine.model.zones import Layout, Zone

IN_A_HAND = 2**62  # later than every clock


@dataclass(frozen=True, slots=True)
class NamingPlace:
    """The middle of a Take: the holder has mixed, and the taker names a place."""

    player: SeatNo
    holder: SeatNo
    step: ClassVar[str] = "take"


class Pause(NamedTuple):
    """These players have something to read, and each says `verb` when they have."""

    players: tuple[SeatNo, ...]
    verb: str
    step: str


class OwnerLooks(NamedTuple):
    """Hidden cards have come to a zone that its owner sees."""

    zone: Zone


@dataclass(frozen=True, slots=True)
class Clearing:
    """The end of a Redeal."""

    first: SeatNo | None
    step: ClassVar[str] = "redeal"


class Pool(NamedTuple):
    """Some blanks, and the cards that they can be."""

    marks: tuple[int, ...]
    cards: tuple[Card, ...]


class After(NamedTuple):
    move: Move
    of_step: str


class Task(NamedTuple):
    """An entry in the list of what is to be done."""

    work: object
    by: SeatNo | None  # whose move it follows from
    line: int = 0  # of the game's file, where it said `do`

    @property
    def step(self) -> str:
        work = self.work
        if isinstance(work, Deal) and work.refill:
            return "refill"
        return getattr(work, "step", type(work).__name__.lower())

    def involves(self, seats: frozenset[SeatNo]) -> bool:
        named = (getattr(self.work, part, None) for part in ("player", "holder", "seat", "to"))
        return self.by in seats or any(isinstance(seat, int) and seat in seats for seat in named)


@dataclass
class RoundState:
    """Each value is immutable, so a shallow copy is a whole one."""

    first: SeatNo
    speaker: SeatNo
    layout: Layout
    # A built-in game is tested, and keeps only immutable values. So it needs no checks or deep copies.
    trusted: bool
    check_operation: Callable[[object], None] = field(compare=False)
    tasks: tuple[Task, ...] = ()
    turn: SeatNo | None = None
    step: str = ""
    left: frozenset[SeatNo] = frozenset()
    ending: str = ""
    turns: int = 0
    moves: int = 0
    shuffled: bool = False  # the first shuffle is over
    renewed: bool = False  # the next deal's deck has been shuffled
    looking: Mapping[SeatNo, frozenset[Card | int]] = field(default_factory=dict)  # in the latest Look
    # For each card that has been face up in this deal, the layout's clock when it last joined the pile;
    # or IN_A_HAND.
    seen: Mapping[Card, int] = field(default_factory=dict)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def free_cards(self, deck: Deck) -> tuple[Card, ...]:
        """Return the cards that could be in the pile, for all that everyone knows."""
        placed = self.layout.placed
        return tuple(card for card in deck.cards if card not in placed and self.seen.get(card) != IN_A_HAND)

    def pools(self, deck: Deck) -> list[Pool]:
        """Return the blanks that can't be just any free card, the oldest first.

        A blank is no card that has been seen elsewhere while it lay on the table.
        """
        free = self.free_cards(deck)
        alike = groupby(self.layout.blanks, lambda mark: tuple(c for c in free if self.seen.get(c, 0) < mark))
        return [Pool(tuple(marks), cards) for cards, marks in alike if cards != free]
