"""What each seat says of its person: whether they are here, and what they ask of those who keep them waiting.

A seat knows this best of itself, and a lie gains it nothing: only a vote in the log takes a seat away.
"""

import time

from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity, signed_by
from p2p_fish.net import limits
from p2p_fish.net.link.frames import Person, PersonState
from p2p_fish.table.wire import Malformed, pack

HERE = PersonState()


class People:
    """A state other than HERE is repeated every heartbeat and lapses otherwise, so none needs a receipt."""

    def __init__(self, identity: Identity) -> None:
        self.states: dict[bytes, PersonState] = {}  # of the others
        self._identity = identity
        self._serials: dict[bytes, int] = {}
        self._beats_left: dict[bytes, int] = {}
        self._changes = limits.allowances(limits.PERSON_STATES)

    def write(self, room: bytes, state: PersonState) -> Person:
        key = self._identity.public
        serial = self._serials[key] = max(self._serials.get(key, 0) + 1, time.time_ns() // 1000)
        return Person(key, serial, state, self._identity.sign(signed_part(room, serial, state)))

    def learn(self, room: bytes, news: Person) -> bool:
        """Return whether this frame, by a person at the table, is new."""
        if news.key == self._identity.public or news.serial <= self._serials.get(news.key, -1):
            return False
        if not signed_by(news.key, signed_part(room, news.serial, news.state), news.signature):
            raise Malformed("a person's state with a bad signature")
        if not self._changes[news.key].take():
            return False
        self._serials[news.key], self.states[news.key] = news.serial, news.state
        self._beats_left[news.key] = round(limits.SILENCE / limits.HEARTBEAT)
        return True

    def tick(self) -> None:
        for key in list(self.states):
            self._beats_left[key] -= 1
            if self._beats_left[key] < 0:
                del self.states[key], self._beats_left[key]


def signed_part(room: bytes, serial: int, state: PersonState) -> bytes:
    asks = (pack((each.what, each.key, each.wait, each.times)) for each in state.asks)
    flags = bytes([state.away, state.covered])
    return digest("person", room, serial.to_bytes(8, "big"), flags, state.overdue.to_bytes(8, "big"), *asks)
