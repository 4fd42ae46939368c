"""The server's end of the channel by which this computer's user runs it. remote.py is the other end."""

import asyncio
import contextlib
import json
import os
import secrets

import msgspec

from p2p_fish import clock
from p2p_fish.errors import FishError
from p2p_fish.faces.web.remote import owner_file
from p2p_fish.faces.web.site import Site
from p2p_fish.store.home import write_private

_REQUEST_SECONDS = 5.0


class _Request(msgspec.Struct):
    token: str
    command: str
    args: list[str]


class Owner:
    def __init__(self, site: Site, stop: asyncio.Event) -> None:
        self.heard = clock.now()
        self._site = site
        self._stop = stop
        self._stopped = asyncio.Event()
        self._token = secrets.token_hex(32)
        self._callers: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        way_in = {"pid": os.getpid(), "port": self._server.sockets[0].getsockname()[1], "token": self._token}
        write_private(owner_file(self._site.home), json.dumps(way_in).encode())

    def stop_listening(self) -> None:
        self._server.close()
        with contextlib.suppress(OSError):
            owner_file(self._site.home).unlink()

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
            self.heard = clock.now()
            try:
                reply = {"answer": await self._run(request.command, request.args)}
            except FishError as error:
                reply = {"error": str(error)}
            writer.write(json.dumps(reply).encode() + b"\n")
            await writer.drain()

    async def _run(self, command: str, args: list[str]) -> object:
        site = self._site
        match command, args:
            case "pid", []:
                return os.getpid()
            case "invitation", [] | [_]:
                return site.invitation(site.table_id(args[0] if args else None))
            case "new-invitation", []:
                site.renew_invitation()
            case "game", [file]:
                site.offer_game(file)
            case "visitors", []:
                return list(site.browsers.visitors().values())
            case "send-away", [who]:
                browser, visitor = site.browsers.called(who)
                site.renew_invitation()
                await site.browsers.send_away(browser)
                return visitor
            case "stop", []:
                self._stop.set()
                await self._stopped.wait()
            case _:
                raise FishError("The running web server is of another version: stop it, and start it again.")
        return None
