"""How a caller finds a running seat, and makes sure that it is that seat and is awake.

A running seat writes a seat file in its profile: where it listens, and a token. Only the owner can read
that file, so only the owner is obeyed. A call is one connection: a line of JSON each way. Before that, the
caller may send a challenge, which the seat answers with a proof that it has the token. So a program that
has taken over a dead seat's port learns nothing, and a suspended seat gets no command to run when it wakes.
"""

import contextlib
import hmac
import json
import os
import socket
from collections.abc import Sequence
from typing import NamedTuple

from p2p_fish.actions import Action
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import worded
from p2p_fish.store.home import Home

SEAT_FILE = "seat.json"
VERSION = 3
_CONNECT_SECONDS = 1.0
_PROOF_SIZE = 65  # with its newline


class SeatFile(NamedTuple):
    name: str
    token: str = ""
    path: str = ""  # of a Unix socket
    port: int = 0  # on loopback, where there are no Unix sockets
    failure: str = ""  # why the seat ended, if it didn't end by choice
    pid: int = 0
    version: int = 0  # of the channel; an older release wrote none
    code: str = ""  # this and the next two are the failure's
    actions: Sequence[Action] = ()
    private: bool = False

    @staticmethod
    def ended(name: str, failure: FishError | None, language: str | None = None) -> "SeatFile":
        if not failure:
            return SeatFile(name)
        message, actions = worded(failure.message, language), worded(failure.actions, language)
        return SeatFile(name, failure=message, code=failure.code, actions=actions, private=failure.private)

    def error(self) -> FishError | None:
        if not self.failure:
            return None
        return FishError.from_json(
            {"error": self.failure, "code": self.code, "actions": list(self.actions), "private": self.private}
        )


def read_seat_file(home: Home, name: str) -> SeatFile | None:
    try:
        return SeatFile(**json.loads((home.folder(name) / SEAT_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def proof(token: str, challenge: str) -> bytes:
    key, message = (text.encode("utf-8", "replace") for text in (token, challenge))
    return hmac.new(key, message, "sha256").hexdigest().encode() + b"\n"


def reach(seat: SeatFile, seconds: float) -> socket.socket | None:
    """Return a connection to the seat, or None if it isn't there. Raises TimeoutError if nothing answers."""
    channel = dial(seat)
    if channel is None:
        return None
    challenge, answer = os.urandom(16).hex(), b""
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(channel.close)
        with contextlib.suppress(ConnectionError):
            channel.settimeout(seconds)
            channel.sendall(json.dumps({"challenge": challenge}).encode() + b"\n")
            while len(answer) < _PROOF_SIZE and (piece := channel.recv(_PROOF_SIZE - len(answer))):
                answer += piece
        if not hmac.compare_digest(answer, proof(seat.token, challenge)):
            return None
        cleanup.pop_all()
    channel.settimeout(None)
    return channel


def running(home: Home) -> list[str]:
    """Return the names whose seats are running now."""
    return [seat.name for seat in live_seats(home, home.names())]


def live_seats(home: Home, names: list[str]) -> list[SeatFile]:
    return [seat for name in names if (seat := read_seat_file(home, name)) and is_running(home, seat)]


def is_running(home: Home, seat: SeatFile) -> bool:
    """A suspended seat counts."""
    if seat.version != VERSION:
        return bool(seat.token) and is_locked(home, seat.name)
    try:
        # Only the owner can listen at a seat's path, but anyone can at its port.
        channel = dial(seat) if seat.path else reach(seat, _CONNECT_SECONDS)
    except TimeoutError:
        return is_locked(home, seat.name)
    if channel:
        channel.close()
    return channel is not None


def is_locked(home: Home, name: str) -> bool:
    """Does a process hold this profile?"""
    from filelock import FileLock, Timeout  # slow to load, and seldom needed

    file = home.folder(name) / "lock"
    try:
        if file.exists():
            with FileLock(file, mode=0o600, blocking=False):
                pass
    except Timeout:
        return True
    except (OSError, NotImplementedError):
        pass
    return False


def dial(seat: SeatFile) -> socket.socket | None:
    family = getattr(socket, "AF_UNIX", None) if seat.path else socket.AF_INET
    if family is None or not seat.token:
        return None
    channel = socket.socket(family)
    try:
        channel.settimeout(_CONNECT_SECONDS)
        channel.connect(seat.path or ("127.0.0.1", seat.port))
    except (OSError, TypeError, OverflowError):
        channel.close()
        return None
    channel.settimeout(None)
    return channel
