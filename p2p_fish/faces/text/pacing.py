"""Holds back the lines of the story, so that a reader can follow. The game itself never waits for it."""

import math
import threading
from collections.abc import Callable

from p2p_fish import clock
from p2p_fish.client.home import Pace

_SECONDS = {"step": math.inf, "slow": 2.5, "normal": 1.0, "fast": 0.0}
# For cards that must be learnt by heart before they are turned over again.
_LINGER_SECONDS = {"step": math.inf, "slow": 5.0, "normal": 3.0, "fast": 1.5}


class Pacer:
    """With no pace, as for a pipe, nothing is ever held back."""

    def __init__(self, pace: Pace | None, is_far_behind: Callable[[], bool]) -> None:
        self.pace = pace
        self._is_far_behind = is_far_behind
        self._changed = threading.Condition()
        self._told_at: float | None = None  # None once the reader is ready for more
        self._lingers = False
        self._holding = False
        self._rushing = False

    def told(self, lingers: bool) -> None:
        with self._changed:
            self._told_at, self._lingers = clock.now(), lingers

    def hold(self, on_step: Callable[[bool], None]) -> None:
        """Wait until the next line is due. `on_step` hears whether that takes a key."""
        with self._changed:
            self._holding = True
            while (left := self._seconds_left()) > 0:
                on_step(left == math.inf)
                self._changed.wait(min(left, threading.TIMEOUT_MAX))
            self._holding = False
            on_step(False)

    def go_on(self) -> bool:
        """Make the next line due now, and tell whether one was being held."""
        with self._changed:
            self._told_at = None
            self._changed.notify_all()
            return self._holding

    def change(self, pace: Pace) -> None:
        self.pace = pace
        self.look_again()

    def look_again(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def rush(self, rushing: bool) -> None:
        with self._changed:
            self._rushing, self._told_at = rushing, None
            self._changed.notify_all()

    def _seconds_left(self) -> float:
        if self.pace is None or self._told_at is None or self._rushing or self._is_far_behind():
            return 0
        return self._told_at + (_LINGER_SECONDS if self._lingers else _SECONDS)[self.pace] - clock.now()
