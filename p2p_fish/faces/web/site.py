"""What every part of a running server shares."""

import asyncio
import contextlib
import socket
from collections.abc import Callable, Coroutine
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from p2p_fish.client.crashes import explain
from p2p_fish.client.home import Home
from p2p_fish.client.invitation import Invitation
from p2p_fish.client.network import local_hosts, parse_address
from p2p_fish.client.pool.channel import SeatChannel
from p2p_fish.client.pool.pool import SeatPool
from p2p_fish.client.web import web_folder
from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.door import Allowances, Door
from p2p_fish.faces.web.people.given_names import given_name
from p2p_fish.faces.web.people.player import Player
from p2p_fish.faces.web.people.register import Register
from p2p_fish.faces.web.tables import Tables
from p2p_fish.locale.messages import Message
from p2p_fish.text import MAX_NAME, clean
from p2p_fish.view.plan import Plan

_Result = TypeVar("_Result")
_FORMER_HOSTS = 8
_TROUBLE = Message(
    "web.trouble", "The computer that serves this page has run into trouble: ask the person at it to look."
)


class Site:
    def __init__(self, home: Home, interface: str | None, log: Callable[[str], None]) -> None:
        """`log` tells the person at this computer something."""
        self.home = home
        self.interface = interface
        self.log = log
        self.door = Door(web_folder(home), self.changed)
        self.people = Register(web_folder(home), self)
        self.pool = SeatPool()
        self.tables = Tables(self)
        self.pages = 0  # that are open, of browsers that we know
        self.arrivals = Allowances(limits.ARRIVALS)
        self.listeners: set[Callable[[], None]] = set()  # one for each open page
        self.host_pages: set[Callable[[], None]] = set()
        self.hosts: list[str] = []
        self._name = clean(socket.gethostname().partition(".")[0], MAX_NAME) or "p2p-fish"
        self._tasks: set[asyncio.Task[Any]] = set()

    def changed(self) -> None:
        for listener in (*self.listeners, *self.host_pages):
            listener()

    def spawn(self, work: Coroutine[Any, Any, _Result]) -> asyncio.Task[_Result]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def explain(self, error: Exception) -> FishError:
        """Return what a browser is told. This computer's paths and options are only for its user."""
        failure = explain(error, web_folder(self.home))
        if failure is error and not failure.private:
            return failure
        self.log(failure.message)
        return FishError(_TROUBLE)

    def follow_addresses(self) -> None:
        if (hosts := local_hosts(self.interface)) and hosts != self.hosts:
            self.hosts, kept = hosts, self.door.kept
            kept.hosts = [*hosts, *[each for each in kept.hosts if each not in hosts][:_FORMER_HOSTS]]
            self.door.save()

    def current(self, address: str) -> str:
        """Return where a table of ours is now, if this computer's address has changed since it was noted."""
        host, _, port = address.partition(":")
        return (
            f"{self.hosts[0]}:{port}" if host in self.door.kept.hosts and host not in self.hosts else address
        )

    def invitation(self, table: str | None = None, host: str = "") -> Invitation:
        """`table` is a table's id. `host` is the address at which a browser has reached us, if one has."""
        kept = self.door.kept
        address = f"{host if host in self.hosts else self.hosts[0]}:{kept.port}"
        # A browser never sends the fragment.
        return Invitation(
            f"http://{address}/#i={kept.invitation}{f'&t={table}' if table else ''}", address, kept.code
        )

    def table_id(self, address: str | None) -> str | None:
        with contextlib.suppress(ValueError):  # a name, and no IPv4 address
            if parsed := parse_address(address or ""):
                return self.door.table_id(parsed)
        return None

    def table_of(self, player: Player) -> str | None:
        view = player.seat.view
        return self.table_id(self.current(view["address"])) if view and view["address"] else None

    def offer_game(self, file: str) -> None:
        """Only this computer's user may name a file. A restart offers a copy of it, as it is now."""
        copy = self.pool.load(file, web_folder(self.home) / "games")
        others = (each for each in self.door.kept.game_files if Path(each).name != Path(copy).name)
        self.door.kept.game_files = [*others, copy]
        self.door.save()

    def name_for(self, player: Player) -> str:
        note = player.note
        if self.door.kept.names == "free":
            return note.name
        if not note.given:
            note.given = given_name({each.note.given for each in self.people.players.values()})
            with contextlib.suppress(FishError):
                player.save()
        return note.given

    def must_reopen(self, table: str) -> bool:
        """A table knows a key by one name, so a pupil's new name needs theirs to be opened anew."""
        kept, players = self.door.kept, self.people.players
        groups = (group for group in kept.groups if kept.in_class and group.title == table)
        members = (players[each] for group in groups for each in group.players if each in players)
        return any(each.name != self.name_for(each) for each in members)

    async def take_seat(self, plan: Plan) -> SeatChannel:
        while len(seated := self.people.seated()) > limits.SEATS:
            if not (
                spare := [each for each in seated if each.note.solo and each.seat.view and not each.is_here]
            ):
                raise FishError(
                    Message("web.no-seats", "All of this computer's seats are taken: try again later.")
                )
            await max(spare, key=lambda each: each.quiet_for).seat.put_away()
        self.home.share_computer_mark(Home(plan.home))
        plan = replace(plan, interface=self.interface, runner=self._name)
        return await self.pool.next().seat(plan)
