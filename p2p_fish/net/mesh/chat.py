"""Table talk. Each line is signed by its author, so whoever forwards it can't put words in their mouth."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection

import msgspec

from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity, signed_by
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net import limits
from p2p_fish.net.link.frames import Say
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_CHAT, clean

_LINES_REMEMBERED = 64


class Line(msgspec.Struct, array_like=True):
    said: Say
    name: str
    to: list[bytes]  # who was at the table then


class Chat:
    def __init__(self, identity: Identity, room: bytes, lines: list[Line], allowed: bool = True) -> None:
        """`lines` are the last that were said or heard here, and are kept up to date."""
        self.lines = lines
        self.room = room  # the host's nonce in the first charter, which no other table has
        self.overhear: Callable[[Say], None] = lambda _: None  # is given each line that is said or heard
        self._allowed = allowed
        self._identity = identity
        self._serial = 0
        self._sent = limits.Allowance(limits.CHAT_SENT)
        self._heard = limits.allowances(limits.CHAT_HEARD)
        self._seen: dict[bytes, set[int]] = defaultdict(set)
        for line in lines:
            self._seen[line.said.key].add(line.said.serial)

    def write(self, text: str) -> Say:
        if not self._allowed:
            raise FishError(Message("talk.off", "This table has no talk: its host has switched it off."))
        if not (line := clean(text, MAX_CHAT)):
            raise FishError(Message("talk.empty", "There is nothing to say: give some words."))
        if not self._sent.take():
            raise FishError(
                Message("talk.flood", "That is a lot of talk at once: wait a moment, and say it again.")
            )
        self._serial = max(self._serial + 1, time.time_ns() // 1000)
        signature = self._identity.sign(self._signed(self._serial, line))
        said = Say(self._identity.public, self._serial, line, signature)
        self.overhear(said)
        return said

    def read(self, said: Say) -> str | None:
        """Return a line to show and forward, or None for a repeat or a flood. Its author must have a seat."""
        seen = self._seen[said.key]
        too_old = len(seen) >= _LINES_REMEMBERED and said.serial < min(seen)
        if not self._allowed or said.key == self._identity.public or said.serial in seen or too_old:
            return None
        if not signed_by(said.key, self._signed(said.serial, said.text), said.signature):
            raise Malformed("a line with a bad signature")
        if not self._heard[said.key].take():
            return None
        seen.add(said.serial)
        if len(seen) > _LINES_REMEMBERED:
            seen.remove(min(seen))
        self.overhear(said)
        return clean(said.text, MAX_CHAT) or None

    def remember(self, line: Line) -> None:
        self.lines[:] = [*self.lines, line][-limits.TALK_KEPT :]

    def said_to(self, key: bytes) -> list[Say]:
        """Return the last lines that were meant for someone, who may have been out of reach."""
        lines = [line.said for line in self.lines if key in line.to and line.said.key != key]
        return lines[-int(limits.CHAT_HEARD.burst) :]

    def keep_only(self, keys: Collection[bytes]) -> None:
        """Forget all other authors, so that a stream of guests can't fill our memory."""
        for key in {*self._heard, *self._seen}.difference(keys):
            self._heard.pop(key, None)
            self._seen.pop(key, None)

    def _signed(self, serial: int, text: str) -> bytes:
        return digest("chat", self.room, serial.to_bytes(8, "big"), text.encode())
