"""The entries of a round's list of what is to be done."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.model.operations import Deal, Duty, Effect, Turn
from p2p_fish.engine.run.due import Handing, Mixing


@dataclass(frozen=True, slots=True)
class NamingPlace:
    """The middle of a Take: the holder has mixed, and the taker names a place."""

    player: SeatNo
    holder: SeatNo
    step: ClassVar[str] = "take"


class After(NamedTuple):
    move: Move
    step: str


class Task(NamedTuple):
    work: Effect | Mixing | NamingPlace | Handing | After
    by: SeatNo | None  # whose move it follows from
    line: int = 0  # of the game's file, where it said `do`

    @property
    def step(self) -> str:
        work = self.work
        if isinstance(work, Turn | Duty | NamingPlace):
            return work.step
        if isinstance(work, Deal) and work.refill:
            return "refill"
        return NamingPlace.step if isinstance(work, Mixing) else type(work).__name__.lower()

    def involves(self, seats: frozenset[SeatNo]) -> bool:
        named = (getattr(self.work, part, None) for part in ("player", "holder", "seat", "to"))
        return self.by in seats or any(isinstance(seat, int) and seat in seats for seat in named)
