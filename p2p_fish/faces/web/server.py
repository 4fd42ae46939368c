"""A web server from its start to its stop."""

import asyncio
import contextlib
import functools
import logging
import signal
import socket
import sys
from collections.abc import Callable
from dataclasses import replace

from p2p_fish import clock
from p2p_fish.client.home import Home
from p2p_fish.client.network import PortTaken, chosen_interface, listen, local_hosts, no_network, run_quietly
from p2p_fish.client.pool.pool import is_intact
from p2p_fish.client.web import ServerOptions
from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.calls import PlayersPage
from p2p_fish.faces.web.host.channel import Channel
from p2p_fish.faces.web.host.classroom import EVENING_SECONDS
from p2p_fish.faces.web.host.commands import Commands
from p2p_fish.faces.web.host.page import HostPage
from p2p_fish.faces.web.people.notes import only_server
from p2p_fish.faces.web.site import Site
from p2p_fish.faces.web.wire.files import page_files
from p2p_fish.faces.web.wire.listener import serving

USUAL_PORT = 3474  # FISH on a phone's keys
_TICK_SECONDS = 0.5
_ADDRESS_SECONDS = 3.0
_FILES_WANTED = 4096  # macOS allows a process 256 unless it asks; a seat uses about twenty

# Otherwise a stranger's malformed request would print a traceback.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())


def serve(
    options: ServerOptions, ready: Callable[[], None], log: Callable[[str], None] = lambda line: None
) -> None:
    """Run a server until it is told to stop. Raises FishError if it can't start."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(_FILES_WANTED, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    run_quietly(_serve(options, ready, log))


async def _serve(options: ServerOptions, ready: Callable[[], None], log: Callable[[str], None]) -> None:
    home, interface, stop = Home(options.home), chosen_interface(options.interface), asyncio.Event()
    if not local_hosts(interface):
        raise no_network()
    with contextlib.suppress(NotImplementedError, RuntimeError):  # on Windows, or on a thread
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with contextlib.AsyncExitStack() as undo:
        channel = Channel(home)
        undo.push_async_callback(channel.say_stopped)
        undo.enter_context(only_server(home))
        site = Site(home, interface, log)
        _load_games(site, options)
        listener = undo.enter_context(_listen(site, options.port))
        site.follow_addresses()
        for_host = undo.enter_context(listen("127.0.0.1", 0))
        commands = Commands(site, stop, for_host.getsockname()[1])
        await channel.open(commands)
        undo.callback(channel.stop_listening)
        undo.callback(site.pool.close)
        undo.callback(site.people.close)
        undo.push_async_callback(site.tables.close)
        await undo.enter_async_context(serving(listener, page_files(), functools.partial(PlayersPage, site)))
        greet_host = functools.partial(HostPage, commands)
        await undo.enter_async_context(serving(for_host, page_files(for_host=True), greet_host))
        _return_to_tables(site)
        ready()
        looked = clock.now()
        while not (stop.is_set() or (options.until_unwanted and _is_unwanted(site, commands))):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _TICK_SECONDS)
            with contextlib.suppress(FishError):  # a full disk is for the seats to report
                _tend_seats(site)
                commands.classroom.tend()
                for wake in site.host_pages:
                    wake()
                if clock.now() > looked + _ADDRESS_SECONDS:
                    looked = clock.now()
                    site.follow_addresses()


def _load_games(site: Site, options: ServerOptions) -> None:
    """A game that was named before is offered again, as it was then."""
    earlier, site.door.kept.game_files = site.door.kept.game_files, []
    for file in earlier:
        with contextlib.suppress(FishError):
            if is_intact(file):
                site.offer_game(file)
    for file in options.game_files:
        site.offer_game(file)


def _listen(site: Site, port: int) -> socket.socket:
    """Prefer the last run's port, where every open page is still trying."""
    listener = None
    for each in () if port else (site.door.kept.port or USUAL_PORT, USUAL_PORT):
        with contextlib.suppress(PortTaken):
            listener = listener or listen(site.interface, each)
    listener = listener or listen(site.interface, port)
    site.door.kept.port = listener.getsockname()[1]
    return listener


def _return_to_tables(site: Site) -> None:
    """After a restart. Other people may be waiting, so this doesn't wait for a phone to be unlocked."""
    awaited = []
    for player in site.people.players.values():
        if plan := player.note.way_back:
            player.note.way_back = replace(plan, target=plan.target and site.current(plan.target))
            awaited += [player] * (not player.note.solo and player.quiet_for < EVENING_SECONDS)
    for player in awaited[: limits.SEATS]:
        player.hear()
        player.seat.come_back()


def _tend_seats(site: Site) -> None:
    paused = site.door.kept.pause is not None
    for player in site.people.seated():
        if player.quiet_for > limits.UNATTENDED and player.seat.view:
            site.spawn(player.seat.put_away())
        elif words := player.seat.presence("paused" if paused else "here" if player.is_here else "away"):
            site.spawn(player.seat.tell(*words))


def _is_unwanted(site: Site, commands: Commands) -> bool:
    last = max([commands.heard, *(each.heard for each in site.people.browsers)])
    return not site.people.seated() and clock.now() > last + limits.UNWANTED
