"""A web server from its start to its stop."""

import asyncio
import contextlib
import logging
import signal
import socket
import sys
from collections import Counter
from collections.abc import Callable, Iterator

from aiohttp import web
from filelock import FileLock, Timeout

from p2p_fish import clock
from p2p_fish.errors import FishError
from p2p_fish.faces.web import web_limits
from p2p_fish.faces.web.api import Api
from p2p_fish.faces.web.owner import Owner
from p2p_fish.faces.web.remote import ServerOptions, web_folder
from p2p_fish.faces.web.site import Site
from p2p_fish.faces.web.tables import Tables
from p2p_fish.net.addresses import chosen_interface, local_hosts, no_network
from p2p_fish.net.endpoint import PortTaken, listen
from p2p_fish.net.link.packets import keep_packets_small
from p2p_fish.net.tasks import run_quietly
from p2p_fish.plugins import copies
from p2p_fish.store.home import Home, cannot_write

USUAL_PORT = 3474  # FISH on a phone's keys
_TIDY_SECONDS = 30.0
_FILES_WANTED = 4096  # macOS allows a process 256 unless it asks; a seat uses about twenty

# Otherwise a stranger's malformed request would print a traceback.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())


def serve(
    wish: ServerOptions, ready: Callable[[], None], log: Callable[[str], None] = lambda line: None
) -> None:
    """Run a server until it is told to stop. Raises FishError if it can't start."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(_FILES_WANTED, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    run_quietly(_serve(wish, ready, log))


async def _serve(wish: ServerOptions, ready: Callable[[], None], log: Callable[[str], None]) -> None:
    home, interface, stop = Home(wish.home), chosen_interface(wish.interface), asyncio.Event()
    if not local_hosts(interface):
        raise no_network()
    with contextlib.suppress(NotImplementedError, RuntimeError):  # on Windows, or on a thread
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with contextlib.AsyncExitStack() as undo:
        site = Site(home, interface, log)
        owner, tables = Owner(site, stop), Tables(site)
        undo.push_async_callback(owner.say_stopped)
        undo.enter_context(_only_server(home))
        _load_games(site, wish)
        listener = undo.enter_context(_listen(site, wish.port))
        await owner.open()
        undo.callback(owner.stop_listening)
        undo.callback(site.pool.close)
        undo.callback(site.browsers.close)
        undo.push_async_callback(tables.close)
        runner = web.AppRunner(
            Api(site, tables).application(),
            access_log=None,
            auto_decompress=False,
            handler_cancellation=True,
            shutdown_timeout=0.1,
        )
        await runner.setup()
        undo.push_async_callback(runner.cleanup)
        assert runner.server
        undo.callback(asyncio.create_task(_accept(listener, runner.server)).cancel)
        site.browsers.return_to_tables()
        ready()
        while not (stop.is_set() or (wish.until_unwanted and _is_unwanted(site, owner))):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _TIDY_SECONDS)
            await site.browsers.put_away_unattended()


@contextlib.contextmanager
def _only_server(home: Home) -> Iterator[None]:
    folder = web_folder(home)
    lock = FileLock(folder / "lock", mode=0o600, thread_local=False)
    try:
        for level in (home.path, folder):
            level.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise FishError("The web server is running already: `p2p-fish web --stop` ends it.") from None
    except OSError as error:
        raise cannot_write(home.path, error) from None
    try:
        yield
    finally:
        lock.release()


def _load_games(site: Site, wish: ServerOptions) -> None:
    """A game that was named before is offered again, as it was then."""
    earlier, site.door.kept.game_files = site.door.kept.game_files, []
    for file in earlier:
        with contextlib.suppress(FishError):
            if copies.is_intact(file):
                site.offer_game(file)
    for file in wish.game_files:
        site.offer_game(file)


def _listen(site: Site, port: int) -> socket.socket:
    """Prefer the last run's port, where every open page is still trying."""
    listener = None
    for each in () if port else (site.door.kept.port or USUAL_PORT, USUAL_PORT):
        with contextlib.suppress(PortTaken):
            listener = listener or listen(site.interface, each)
    listener = listener or listen(site.interface, port)
    site.door.kept.port = listener.getsockname()[1]
    site.door.save()
    return listener


async def _accept(listener: socket.socket, server: web.Server) -> None:
    """Past the limit, whoever has most connections loses their oldest, so idle ones lock nobody out."""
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
        if len(callers) > web_limits.CONNECTIONS:
            [(worst, _)] = Counter(callers.values()).most_common(1)
            next(each for each, caller in callers.items() if caller == worst).close()


def _is_unwanted(site: Site, owner: Owner) -> bool:
    in_use = any(each.has_seat or each.quiet_for < web_limits.UNWANTED for each in site.browsers)
    return not in_use and clock.now() > owner.heard + web_limits.UNWANTED
