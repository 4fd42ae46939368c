"""Serves a page on a socket that is listening."""

import asyncio
import contextlib
import socket
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path

from aiohttp import web

from p2p_fish.client.network import keep_packets_small
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.shapes import Hello
from p2p_fish.faces.web.wire.conversation import Conversation, Party
from p2p_fish.faces.web.wire.files import application

_FAREWELL_SECONDS = 1.0


@contextlib.asynccontextmanager
async def serving(
    listener: socket.socket, files: Mapping[str, Path], greet: Callable[[web.Request, Hello], Party]
) -> AsyncIterator[None]:
    """At the end, every open page is told that the server has stopped."""
    held: set[Conversation] = set()

    async def converse(request: web.Request) -> web.StreamResponse:
        held.add(conversation := Conversation(request))
        try:
            await conversation.hold(lambda hello: greet(request, hello))
        finally:
            held.discard(conversation)
        return conversation.socket

    runner = web.AppRunner(
        application(files, converse),
        access_log=None,
        auto_decompress=False,
        max_field_size=limits.HEADER,
        shutdown_timeout=0.1,
    )
    await runner.setup()
    assert runner.server
    accepting = asyncio.create_task(_accept(listener, runner.server, held))
    try:
        yield
    finally:
        accepting.cancel()
        await asyncio.wait([accepting])
        for conversation in held:
            conversation.say_stopped()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                while any(each.party for each in held):
                    await asyncio.sleep(0.01)
        await runner.cleanup()


async def _accept(listener: socket.socket, server: web.Server, held: set[Conversation]) -> None:
    """Past the limit, whoever has most connections loses their oldest, but never a page that was let in."""
    loop = asyncio.get_running_loop()
    callers: dict[asyncio.BaseTransport, str] = {}
    while True:
        try:
            connection, (address, _) = await loop.sock_accept(listener)
            keep_packets_small(connection)
            transport, _ = await loop.connect_accepted_socket(server, connection)
        except OSError:
            await asyncio.sleep(0.1)  # out of file descriptors, or the caller has already hung up
            continue
        callers = {each: caller for each, caller in callers.items() if not each.is_closing()}
        callers[transport] = address
        if len(callers) > limits.CONNECTIONS:
            inside = {each.request.transport for each in held if each.party and each.party.is_in}
            outside = {each: caller for each, caller in callers.items() if each not in inside}
            [(worst, _)] = Counter(outside.values()).most_common(1)
            next(each for each, caller in outside.items() if caller == worst).close()
