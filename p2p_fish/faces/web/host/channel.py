"""The server's end of the channel by which a terminal runs it. client/web.py is the other end."""

import asyncio
import contextlib
import json
import os
import secrets

import msgspec

from p2p_fish.client.home import Home, write_private
from p2p_fish.client.web import owner_file
from p2p_fish.errors import FishError
from p2p_fish.faces.web.host.commands import Commands
from p2p_fish.locale.messages import ENGLISH, worded

_REQUEST_SECONDS = 60.0  # long, since the time in which the server is busy counts too
_LONGEST_REQUEST = 1024 * 1024


class _Request(msgspec.Struct):
    token: str
    command: str
    args: list[str]
    language: str = ENGLISH


class Channel:
    def __init__(self, home: Home) -> None:
        self._file = owner_file(home)
        self._stopped = asyncio.Event()
        self._token = secrets.token_hex(32)
        self._callers: set[asyncio.Task[None]] = set()

    async def open(self, commands: Commands) -> None:
        self._commands = commands
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0, limit=_LONGEST_REQUEST)
        way_in = {"pid": os.getpid(), "port": self._server.sockets[0].getsockname()[1], "token": self._token}
        write_private(self._file, json.dumps(way_in).encode())

    def stop_listening(self) -> None:
        self._server.close()
        with contextlib.suppress(OSError):
            self._file.unlink()

    async def say_stopped(self) -> None:
        self._stopped.set()
        if self._callers:
            await asyncio.wait(self._callers, timeout=1)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.create_task(self._serve(reader, writer))
        self._callers.add(task)
        task.add_done_callback(self._callers.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, ValueError):
            line = await asyncio.wait_for(reader.readline(), _REQUEST_SECONDS)
            request = msgspec.convert(json.loads(line), _Request)
            if not secrets.compare_digest(request.token.encode(), self._token.encode()):
                return
            reply: object
            try:
                reply = {"answer": await self._commands.run([request.command, *request.args])}
            except FishError as error:
                reply = error.as_json()
            if request.command == "stop":
                await self._stopped.wait()
            writer.write(json.dumps(worded(reply, request.language)).encode() + b"\n")
            await writer.drain()
