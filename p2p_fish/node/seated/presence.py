"""Who is away. A machine is given a moment first, so a link that is remade goes unnoticed."""

from collections.abc import Collection

from p2p_fish import clock
from p2p_fish.net import limits


class Presence:
    def __init__(self, machines: Collection[bytes]) -> None:
        self.away: set[bytes] = set()
        self.unreached: set[bytes] = set()
        self._away_from: dict[bytes, float] = {}
        self.follow(machines, arriving=machines)

    def follow(self, machines: Collection[bytes], arriving: Collection[bytes]) -> None:
        """Look out for these machines from now on. Those arriving get longer, for their first dial."""
        self._machines = frozenset(machines)
        self._away_from |= dict.fromkeys(arriving, clock.now() + limits.FIRST_GRACE)
        self.unreached = self.unreached & self._machines | set(arriving)
        self.away &= self._machines.difference(arriving)

    @property
    def in_doubt(self) -> bool:
        return self.unreached != self.away

    def update(self, reached: Collection[bytes]) -> tuple[set[bytes], set[bytes]]:
        """Return the machines that have just gone away, and those that are back."""
        now = clock.now()
        self.unreached = set(self._machines).difference(reached)
        self._away_from = {key: self._away_from.get(key, now + limits.GRACE) for key in self.unreached}
        before, self.away = self.away, {key for key, when in self._away_from.items() if when <= now}
        return self.away - before, before - self.away
