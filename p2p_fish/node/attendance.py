"""Whether our person is here, how long the table has waited for them, and what people ask of each other.

A person is *overdue* once the table has waited long enough for them. The others may then nudge them, or ask
that the computer cover for them. It is their own seat that decides so and that plays, so nobody else learns
their cards.
"""

import time
from collections.abc import Collection, Mapping
from enum import Enum, auto
from typing import Literal

from p2p_fish.net import limits
from p2p_fish.net.link.frames import Ask, PersonState
from p2p_fish.net.mesh.people import HERE
from p2p_fish.node.seat_state import SeatState
from p2p_fish.node.stopwatch import AwakeClock, Stopwatch

AskKind = Literal["nudge", "cover", "drop"]


class Wait(Enum):
    """The table's wait for our person."""

    RUNS = auto()  # they could act, and the others need them to
    STANDS = auto()  # nothing that they could do would help just now
    IS_OVER = auto()


class Attendance:
    def __init__(self, key: bytes, kept: SeatState) -> None:
        self.key = key
        self.kept = kept
        self.awake = AwakeClock()
        self.away = False  # as the server of their browser tells us
        self.paused = False  # likewise: its host has covered the page, so they can't act
        self.others: Mapping[bytes, PersonState] = {}
        self.covered_from: int | None = None  # the place in the news, until they have read what they missed
        self.covered_until: int | None = None
        self.seen: set[str] = set()  # the codes of the warnings that they have put away
        self._overdue = 0
        self._waited = Stopwatch(self.awake)
        self._asked = Stopwatch(self.awake)  # since someone first asked to go on without them
        self._asks: dict[tuple[str, bytes], Ask] = {}

    @property
    def mine(self) -> PersonState:
        return PersonState(self.away, self.kept.covered, self._overdue, tuple(self._asks.values()))

    @property
    def everyone(self) -> dict[bytes, PersonState]:
        return {**self.others, self.key: self.mine}

    @property
    def overdue(self) -> set[bytes]:
        return {key for key, state in self.everyone.items() if state.overdue}

    @property
    def absent(self) -> set[bytes]:
        """The people on whom nothing should depend, though their seats are online."""
        return {key for key, state in self.everyone.items() if state.away or state.covered or state.overdue}

    def askers(self, what: AskKind, key: bytes) -> dict[bytes, int]:
        """Return who asks this of an overdue person, and how often each has."""
        everyone = self.everyone
        wait = everyone.get(key, HERE).overdue
        asks = (
            (asker, ask) for asker, state in everyone.items() for ask in state.asks if wait and asker != key
        )
        return {asker: ask.times for asker, ask in asks if (ask.what, ask.key, ask.wait) == (what, key, wait)}

    def ask(self, what: AskKind, key: bytes) -> None:
        times = self.askers(what, key).get(self.key, 0) + 1
        self._asks[what, key] = Ask(what, key, self.others[key].overdue, times)

    def take_back(self, what: AskKind) -> None:
        self._asks = {name: ask for name, ask in self._asks.items() if ask.what != what}

    def start_afresh(self) -> None:
        self._overdue = 0
        self._waited.reset()
        self._asked.reset()

    def review(self, wait: Wait) -> None:
        self.awake.now()  # this runs at every heartbeat
        if wait is Wait.IS_OVER:
            self.start_afresh()
        self._waited.run_if(wait is Wait.RUNS and not self.paused)
        patience = min(limits.AWAY_STALL, limits.STALL) if self.away else limits.STALL
        if not self._overdue and (seconds := self._waited.seconds) and seconds >= patience:
            self._overdue = time.time_ns() // 1000
        self._asked.run_if(bool(self.askers("cover", self.key) or self.askers("drop", self.key)))
        self._asks = {
            name: ask
            for name, ask in self._asks.items()
            if self.others.get(ask.key, HERE).overdue == ask.wait
        }

    def others_agree(self, company: Collection[bytes]) -> bool:
        """Do all who are here want to go on without waiting? Whoever doesn't answer in time agrees."""
        askers = {*self.askers("cover", self.key), *self.askers("drop", self.key)}
        silent = set(company) - self.absent - askers
        return bool(askers) and (not silent or self._asked.seconds >= limits.AWAY_STALL)
