"""The caller's end of the control channel, by which commands and screens drive a running seat.

Every `status` and `ask` from a shell loads this module, so it imports nothing heavy.
"""

from __future__ import annotations

import contextlib
import json
import socket
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from p2p_fish.actions import HOST, JOIN, RESUME, SOLO
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, listed, own_language
from p2p_fish.node.control.channel import (
    VERSION,
    SeatFile,
    is_locked,
    live_seats,
    reach,
    read_seat_file,
    running,
)
from p2p_fish.store.home import Home
from p2p_fish.words import quoted

if TYPE_CHECKING:
    from p2p_fish.view.status import Reply
__all__ = ["Control", "ReplyStream", "SeatFile", "connect", "read_seat_file", "running"]

ANSWER_SECONDS = 8.0  # for a seat to show that it is awake
_OVERTIME_SECONDS = 3.0  # the same, beyond the time-out of a `wait`
_LOOK_SECONDS = 1.0  # between looks at a seat whose reply hasn't come
_POLL_SECONDS = 0.25  # on Windows, Ctrl+C can't break a read
_MENDING_SECONDS = 2.5  # for a seat to replace a socket or a seat file that was deleted


class Control:
    def __init__(self, seat: SeatFile) -> None:
        self.name = seat.name
        self._seat = seat

    def call(self, command: str, *args: str, timeout: float | None = None) -> Reply:
        """Run a command and return the reply. `timeout` is how long `wait` may wait."""
        patience = ANSWER_SECONDS if timeout is None else min(timeout + _OVERTIME_SECONDS, ANSWER_SECONDS)
        with self._send(command, args, timeout, patience) as channel:
            line = self._read_line(channel, patience)
        reply = _read_reply(line, self.name)
        if reply is None:
            raise _ended(self.name)
        return reply

    def watch(self) -> ReplyStream:
        """Follow the table: first the story so far, then a reply for every change."""
        return ReplyStream(self._send("watch", (), None, ANSWER_SECONDS), self.name)

    def _read_line(self, channel: socket.socket, patience: float) -> bytes:
        """A move lasts for as long as bots keep playing, so we wait while the seat is awake."""
        line = bytearray()
        channel.settimeout(_POLL_SECONDS)
        looked = time.monotonic()
        while not line.endswith(b"\n"):
            try:
                piece = channel.recv(65536)
            except TimeoutError:
                if time.monotonic() > looked + _LOOK_SECONDS:
                    if look := self._reach(patience):
                        look.close()
                    looked = time.monotonic()
                continue
            except OSError:
                break
            if not piece:
                break
            line += piece
        return bytes(line)

    def _reach(self, patience: float) -> socket.socket | None:
        try:
            return reach(self._seat, patience)
        except TimeoutError:
            raise _suspended(self._seat) from None

    def _send(
        self, command: str, args: tuple[str, ...], timeout: float | None, patience: float
    ) -> socket.socket:
        if self._seat.version != VERSION:
            raise _older(self._seat)
        request = {
            "token": self._seat.token,
            "command": command,
            "args": args,
            "timeout": timeout,
            "language": own_language(),
        }
        channel = self._reach(patience)
        if channel is None:
            raise _ended(self.name)
        # If the seat hangs up first, its refusal is still there to be read.
        with contextlib.suppress(OSError):
            channel.sendall(json.dumps(request).encode() + b"\n")
        return channel


class ReplyStream(Iterator["Reply"]):
    def __init__(self, channel: socket.socket, name: str) -> None:
        self._channel = channel
        self._name = name
        self._closed = False
        self._replies = self._read()

    def __next__(self) -> Reply:
        return next(self._replies)

    def close(self) -> None:
        """End the iteration. Any thread may call this."""
        self._closed = True
        with contextlib.suppress(OSError):
            self._channel.shutdown(socket.SHUT_RDWR)
        self._channel.close()

    def _read(self) -> Iterator[Reply]:
        with contextlib.suppress(OSError), self._channel:
            for line in _lines(self._channel):
                if self._closed or (reply := _read_reply(line, self._name)) is None:
                    return
                yield reply
        if not self._closed:
            raise _ended(self._name)


def connect(home: Home, name: str | None) -> Control:
    """Return the control of the named player's seat, or of the only running one."""
    names = home.names() if name is None else [name]
    live = live_seats(home, names) or _seats_coming_back(home, names)
    if len(live) == 1:
        return Control(live[0])
    if live:
        raise FishError(
            Message(
                "seat.which",
                "{names} are playing on this computer: say which one you are, with --name.",
                names=listed(sorted(seat.name for seat in live)),
            )
        )
    # A table that has an Ann seats the next as Ann2, which is then as good a name for her.
    others = map(Control, live_seats(home, home.names()) if name and name[-1].isdigit() else ())
    if len(renamed := [each for each in others if each.call("status")["view"]["you"] == name]) == 1:
        return renamed[0]
    last = read_seat_file(home, names[0]) if names else None
    if last:
        raise last.error() or _ended(last.name)
    you = Message("seat.none", "You are not at a table.")
    named = Message("seat.none-for", "{name} is not at a table.", name=quoted(name or ""))
    raise FishError(you if name is None else named, SOLO, HOST, JOIN, RESUME)


def _seats_coming_back(home: Home, names: list[str]) -> list[SeatFile]:
    """Wait for seats that hold their profile and don't listen: they may be starting, mending or ending."""
    deadline = time.monotonic() + _MENDING_SECONDS
    while held := [name for name in names if is_locked(home, name)]:
        if live := live_seats(home, held):
            return live
        if time.monotonic() > deadline:
            raise _suspended(read_seat_file(home, held[0]) or SeatFile(held[0]))
        time.sleep(0.1)
    return []


def _lines(channel: socket.socket) -> Iterator[bytes]:
    channel.settimeout(_POLL_SECONDS)
    unread = bytearray()
    while True:
        try:
            piece = channel.recv(65536)
        except TimeoutError:
            continue
        if not piece:
            return
        unread += piece
        if b"\n" in piece:
            *lines, unread = unread.split(b"\n")
            yield from map(bytes, lines)


def _read_reply(line: bytes, name: str) -> Reply | None:
    """Return a reply, or None for the empty one with which a seat ends a watch."""
    try:
        answer = json.loads(line)
    except ValueError:
        raise _ended(name) from None
    if answer and "error" in answer:
        raise FishError.from_json(answer)
    return cast("Reply", answer) if answer else None


def _suspended(seat: SeatFile) -> FishError:
    message = Message(
        "seat.suspended",
        "{name}'s seat doesn't answer, as its program (process {pid}) is busy or suspended: try again, "
        "wake it with `fg` in its terminal, or end it and return to the game.",
        name=seat.name,
        pid=seat.pid or "?",
    )
    return FishError(message, RESUME)


def _older(seat: SeatFile) -> FishError:
    message = Message(
        "seat.older",
        "An older p2p-fish still runs {name}'s seat (process {pid}): end that program, which keeps the game, "
        "and then return to it.",
        name=seat.name,
        pid=seat.pid or "?",
    )
    return FishError(message, RESUME)


def _ended(name: str) -> FishError:
    message = Message(
        "seat.ended",
        "{name}'s seat is no longer running: if its game had begun, you can return to it.",
        name=name,
    )
    return FishError(message, RESUME)
