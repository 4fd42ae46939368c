"""The control channel's calling end for an event loop. client/control.py describes the channel."""

import asyncio
import contextlib
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from typing import cast

import msgspec

from p2p_fish.client.control import SeatFile
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import ENGLISH, Message
from p2p_fish.view.status import Reply

_LONGEST_REPLY = 64 * 1024 * 1024


class SeatLost(FishError):
    """The seat didn't answer, or its process died."""

    def __init__(self) -> None:
        super().__init__(Message("pool.lost", "Your seat is not running just now: try again in a moment."))


class SeatChannel:
    def __init__(self, file: SeatFile) -> None:
        self._file = file

    async def follow(self, heard: Callable[[Reply], None], language: str) -> None:
        """Report the story so far, and then every change. Raises FishError if the seat fails."""
        async with self._request(["watch", "at-rest"], language) as replies:
            while reply := _read(await replies.readline()):
                heard(reply)

    async def call(self, words: Sequence[str], language: str = ENGLISH) -> Reply:
        async with self._request(words, language) as replies:
            return _read(await replies.readline())

    @contextlib.asynccontextmanager
    async def _request(self, words: Sequence[str], language: str) -> AsyncIterator[asyncio.StreamReader]:
        seat = self._file
        request = msgspec.json.encode(
            {"token": seat.token, "command": words[0], "args": words[1:], "language": language}
        )
        try:
            if sys.platform != "win32" and seat.path:
                reader, writer = await asyncio.open_unix_connection(seat.path, limit=_LONGEST_REPLY)
            else:
                reader, writer = await asyncio.open_connection("127.0.0.1", seat.port, limit=_LONGEST_REPLY)
            with contextlib.closing(writer):
                writer.write(request + b"\n")
                yield reader
        except OSError:
            raise SeatLost from None


def _read(line: bytes) -> Reply:
    """A seat ends a watch with an empty reply."""
    if not line.endswith(b"\n"):
        raise SeatLost
    answer = msgspec.json.decode(line)
    if "error" in answer:
        raise FishError.from_json(answer)
    return cast(Reply, answer)
