"""The engine's state in one round. Everyone knows all of it, and a game can only read it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Self

from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.model.operations import Deal
from p2p_fish.engine.model.zones import Layout


@dataclass(frozen=True, slots=True)
class NamingPlace:
    """The middle of a Take: the holder has mixed, and the taker names a place."""

    player: SeatNo
    holder: SeatNo
    step: ClassVar[str] = "take"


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

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin
