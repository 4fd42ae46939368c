"""Measures how long someone is waited for."""

import time

from p2p_fish import clock
from p2p_fish.net import limits


class AwakeClock:
    """Stands still while this program is suspended, provided that it is read at every heartbeat."""

    def __init__(self) -> None:
        self.slept = 0.0
        self._read_at = time.monotonic()

    def now(self) -> float:
        last, self._read_at = self._read_at, time.monotonic()
        if self._read_at - last > limits.SILENCE:
            self.slept += self._read_at - last
        return clock.now() - self.slept


class Stopwatch:
    def __init__(self, awake: AwakeClock) -> None:
        self._awake = awake
        self._counted = 0.0
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._counted + (0.0 if self._since is None else self._awake.now() - self._since)

    def run_if(self, running: bool) -> None:
        if bool(running) != (self._since is not None):
            self._counted, self._since = self.seconds, self._awake.now() if running else None

    def reset(self) -> None:
        self._counted, self._since = 0.0, None
