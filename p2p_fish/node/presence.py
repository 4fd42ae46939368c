"""Who is away. A machine is given a moment first, so a link that is remade goes unnoticed."""

import time
from collections.abc import Collection

from p2p_fish.net import limits


class Presence:
    def __init__(self, machines: Collection[bytes]) -> None:
        self.away: set[bytes] = set()
        self.unreached = set(machines)
        self._machines = frozenset(machines)
        self._away_from = dict.fromkeys(machines, time.monotonic() + limits.FIRST_GRACE)

    @property
    def in_doubt(self) -> bool:
        return self.unreached != self.away

    def update(self, reached: Collection[bytes]) -> tuple[set[bytes], set[bytes]]:
        """Return the machines that have just gone away, and those that are back."""
        now = time.monotonic()
        self.unreached = set(self._machines).difference(reached)
        self._away_from = {key: self._away_from.get(key, now + limits.GRACE) for key in self.unreached}
        before, self.away = self.away, {key for key, when in self._away_from.items() if when <= now}
        return self.away - before, before - self.away
