"""Our person's chance to interrupt, as with a call of "Cheat!". One that they don't want needs no tap."""

from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.model.operations import Interrupt
from p2p_fish.engine.run.due import Choosing
from p2p_fish.node.seated.local_round import LocalRound
from p2p_fish.node.stopwatch import AwakeClock, Stopwatch


class Interruption:
    """A wish to interrupt is held back until the time is up, or the others could tell it by its speed."""

    def __init__(self, seats: LocalRound, awake: AwakeClock) -> None:
        self.held: Move | None = None
        self.is_counting = False
        self._seats = seats
        self._offered = Stopwatch(awake)

    @property
    def chance(self) -> Interrupt | None:
        played = self._seats.mine.round
        return at_once if played and isinstance(at_once := played.engine.at_once, Interrupt) else None

    @property
    def asked(self) -> frozenset[SeatNo]:
        """Everyone who has this chance, whether or not they have answered."""
        played = self._seats.mine.round
        due = played.engine.due() if played and self.chance else None
        return frozenset(due.seats if isinstance(due, Choosing) else ())

    def holds_back(self, move: Move) -> bool:
        if (chance := self.chance) and move.verb != chance.otherwise and self._others_may_follow:
            self.held = move
        return self.held is not None

    def review(self, may_choose: bool) -> None:
        """Answer, if the time is up. It runs only while our person `may_choose`."""
        mine, chance = self._seats.mine, self.chance
        choices = mine.choices if chance else []
        self.is_counting = may_choose and bool(choices)
        self._offered.run_if(self.is_counting)
        if not (chance and choices):
            self.held = None
            self._offered.reset()
        elif may_choose and (
            self._offered.seconds >= chance.seconds or (self.held and not self._others_may_follow)
        ):
            unasked = next((move for move in choices if move.verb == chance.otherwise), choices[0])
            mine.play(self.held if self.held and self.held in choices else unasked)
            self.held = None
            self._offered.reset()

    @property
    def _others_may_follow(self) -> bool:
        """Has a seat on another computer yet to answer?"""
        return bool(self._seats.machines(self.asked & self._seats.mine.waiting_for))
