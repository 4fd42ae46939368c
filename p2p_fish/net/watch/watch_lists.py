"""What a table's machines tell each other: who watches at each, and whom the host let in or sent away."""

import time
from collections import deque
from collections.abc import Sequence

from p2p_fish import clock
from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity, signed_by
from p2p_fish.net import limits
from p2p_fish.net.link.frames import Watcher, Watchers
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_NAME, clean

_Lists = tuple[tuple[Watcher, ...], tuple[bytes, ...], tuple[bytes, ...]]
_EMPTY: _Lists = ((), (), ())


class WatchLists:
    def __init__(self, identity: Identity) -> None:
        self.admitted: deque[bytes] = deque(maxlen=limits.DECISIONS)  # by any who has hosted
        self.barred: deque[bytes] = deque(maxlen=limits.DECISIONS)
        self._identity = identity
        self._heard: dict[bytes, tuple[int, float, list[Watcher]]] = {}
        self._changes = limits.allowances(limits.WATCH_LISTS)
        self._told = _EMPTY
        self._told_at = 0.0
        self._serial = 0

    def elsewhere(self) -> list[Watcher]:
        recent = clock.now() - limits.SILENCE
        return [each for _, when, watchers in self._heard.values() if when > recent for each in watchers]

    def is_due(self, here: Sequence[Watcher], admitted: Sequence[bytes], barred: Sequence[bytes]) -> bool:
        lists = _lists(here, admitted, barred)
        return lists != self._told or (
            lists != _EMPTY and clock.now() > self._told_at + 1.5 * limits.HEARTBEAT
        )

    def sign(
        self, room: bytes, here: Sequence[Watcher], admitted: Sequence[bytes], barred: Sequence[bytes]
    ) -> Watchers:
        self._told, self._told_at = _lists(here, admitted, barred), clock.now()
        self._serial = max(self._serial + 1, time.time_ns() // 1000)
        signature = self._identity.sign(signed_part(room, self._serial, *self._told))
        return Watchers(self._identity.public, self._serial, *self._told, signature)

    def learn(self, news: Watchers, room: bytes, from_host: bool) -> bool:
        """Return whether this list, by a person at the table, is new."""
        if news.key == self._identity.public or (
            news.key in self._heard and self._heard[news.key][0] >= news.serial
        ):
            return False
        signed = signed_part(room, news.serial, news.watchers, news.admitted, news.barred)
        if not signed_by(news.key, signed, news.signature):
            raise Malformed("a list of watchers with a bad signature")
        if not self._changes[news.key].take():
            return False
        self._heard[news.key] = news.serial, clock.now(), [harmless(each) for each in news.watchers]
        if from_host:
            self.admitted += [key for key in news.admitted if key not in self.admitted]
            self.barred += [key for key in news.barred if key not in self.barred]
        return True


def harmless(watcher: Watcher) -> Watcher:
    return Watcher(clean(watcher.name, MAX_NAME) or "Guest", watcher.key)


def signed_part(
    room: bytes, serial: int, watchers: Sequence[Watcher], admitted: Sequence[bytes], barred: Sequence[bytes]
) -> bytes:
    named = (each.key + each.name.encode() for each in watchers)
    return digest("watchers", room, serial.to_bytes(8, "big"), b"".join(admitted), b"".join(barred), *named)


def _lists(here: Sequence[Watcher], admitted: Sequence[bytes], barred: Sequence[bytes]) -> _Lists:
    return tuple(here), tuple(admitted)[-limits.DECISIONS_TOLD :], tuple(barred)[-limits.DECISIONS_TOLD :]
