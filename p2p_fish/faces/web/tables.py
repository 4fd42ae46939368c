"""The tables that a browser can go to: those that mDNS finds, and this computer's own. TVs follow them."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Protocol

from p2p_fish import clock
from p2p_fish.client.control import connect, running
from p2p_fish.client.games import game_title
from p2p_fish.client.home import Home
from p2p_fish.client.nearby import Nearby, TableFinder
from p2p_fish.errors import FishError
from p2p_fish.faces.web.door import Door
from p2p_fish.faces.web.people.player import Player
from p2p_fish.faces.web.people.register import Register
from p2p_fish.faces.web.shapes import TableRow, TableSeat
from p2p_fish.view.model import TableView
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import Status

_DRAW_SECONDS = 0.3
_LOOK_SECONDS = 1.5
_LOOK_ON_SECONDS = 15.0  # after the last page has stopped looking
_REFUSED_SECONDS = 60.0  # before a TV asks a table again
_Wake = Callable[[], None]


class Server(Protocol):
    home: Home
    interface: str | None
    door: Door
    people: Register

    def current(self, address: str) -> str: ...

    def table_id(self, address: str | None) -> str | None: ...

    def explain(self, error: Exception) -> FishError: ...


class Tables:
    def __init__(self, server: Server) -> None:
        self.rows: list[TableRow] = []
        self.problem = ""
        self.onlookers: set[_Wake] = set()
        self.screens: dict[_Wake, tuple[Player, bool | str]] = {}  # a TV's watcher, and the table it prefers
        self._server = server
        self._own_addresses: set[str | None] = set()
        self._finder = self._new_finder()
        self._terminals: list[tuple[TableView, Status]] = []
        self._looking: asyncio.Task[None] | None = None
        self._turning: dict[Player, asyncio.Task[None]] = {}
        self._tried: dict[tuple[Player, str], float] = {}

    def look(self, onlooker: _Wake, wanted: bool) -> None:
        (self.onlookers.add if wanted else self.onlookers.discard)(onlooker)
        if wanted and (not self._looking or self._looking.done()):
            self._draw()
            self._looking = asyncio.create_task(self._look())

    async def close(self) -> None:
        if self._looking:
            self._looking.cancel()
            await asyncio.wait([self._looking])

    def _new_finder(self) -> TableFinder:
        """Our own tables needn't be called."""
        return TableFinder(
            self._server.interface,
            is_known=lambda record: any(
                f"{host}:{record.port}" in self._own_addresses for host in record.hosts
            ),
        )

    async def _look(self) -> None:
        """Look only for as long as some page does, since each table nearby is called every few seconds."""
        helpers = [asyncio.create_task(each) for each in (self._finder.run(), self._ask_terminals())]
        wanted = clock.now()
        try:
            while clock.now() < wanted + _LOOK_ON_SECONDS or self.onlookers:
                wanted = clock.now() if self.onlookers else wanted
                await asyncio.sleep(_DRAW_SECONDS)
                self._draw()
                self._turn_screens()
        finally:
            self._finder, self._terminals, self._looking = self._new_finder(), [], None
            for each in helpers:
                each.cancel()
            await asyncio.wait(helpers)

    async def _ask_terminals(self) -> None:
        while True:
            self._terminals = await asyncio.to_thread(_terminals, self._server.home)
            await asyncio.sleep(_LOOK_SECONDS)

    def _draw(self) -> None:
        server = self._server
        seats = [(each.seat.view, each.seat.status) for each in server.people.players.values()]
        sitting = [
            (view, status)
            for view, status in (*self._terminals, *seats)
            if view and status and _sits(view, status)
        ]
        # The host knows a table best. mDNS may know it by another of this computer's addresses.
        own = {
            _mark(view["table"], view["address"]): (view, status)
            for view, status in sorted(sitting, key=lambda each: each[0]["hosting"])
        }
        self._own_addresses = {view["address"] for view, _ in own.values()}
        rows = [
            self._found(each) for each in self._finder.tables if _mark(each.table, each.address) not in own
        ]
        rows += [self._own(view, status) for view, status in own.values()]
        rows.sort(key=lambda each: (len(each["table"]), each["table"], each["id"]))
        problem = (
            self._finder.problem.message if self._finder.problem and not self._finder.problem.private else ""
        )
        if (rows, problem) != (self.rows, self.problem):
            self.rows, self.problem = rows, problem
            for wake in self.onlookers:
                wake()

    def _own(self, view: TableView, status: Status) -> TableRow:
        """Scores are public, but not those of a private table."""
        told = not view["private"] and view["stage"] != "waiting"
        winners = (
            [row["seat"]["name"] for row in view["outcome"]["rows"] if row["won"]] if view["outcome"] else []
        )
        seats: list[TableSeat] = [
            {
                "name": seat["name"],
                "bot": seat["bot"],
                "here": seat["here"],
                "points": seat["points"] if told else None,
                "wins": 0 if view["private"] else seat["wins"],
                "awaited": told and not view["outcome"] and seat["name"] in view["awaited"],
                "won": told and seat["name"] in winners,
            }
            for seat in (view["room"] if view["room"] and not told else view)["seats"]
        ]
        return {
            "id": self._server.table_id(self._server.current(view["address"] or "")) or "",
            "table": view["table"],
            "game": view["terms"]["game"],
            "title": game_title(view["terms"]["game"]),
            "host": status["next"]["host"] if status["next"] else status["players"][0]["name"],
            "stage": "result" if view["outcome"] else "waiting" if view["stage"] == "waiting" else "playing",
            "private": view["private"],
            "seats": seats,
            "problem": "",
        }

    def _found(self, table: Nearby) -> TableRow:
        return {
            "id": self._server.table_id(table.address) or "",
            "table": table.table,
            "game": table.game,
            "title": game_title(table.game),
            "host": table.host,
            "stage": "playing" if table.playing else "waiting",
            "private": table.private,
            "seats": [
                TableSeat(name=name, bot=False, here=True, points=None, wins=0, awaited=False, won=False)
                for name in table.seated
            ],
            "problem": table.problem or "",
        }

    def _turn_screens(self) -> None:
        """A TV watches the table that it was given while that lasts, or else the only one."""
        ids = [each["id"] for each in self.rows if not each["problem"]]
        only = ids[0] if len(ids) == 1 else None
        wanted = {each.tv: None for each in self._server.people.browsers if each.tv.seat.is_taken}
        wanted_ids = wanted | {tv: str(wish) if wish in ids else only for tv, wish in self.screens.values()}
        self._turning = {tv: task for tv, task in self._turning.items() if not task.done()}
        self._tried = {
            key: when for key, when in self._tried.items() if clock.now() < when + _REFUSED_SECONDS
        }
        for tv, table in wanted_ids.items():
            view = tv.seat.view
            watched = self._server.table_id(view["address"]) if view else None
            if (
                tv not in self._turning
                and watched != table
                and (tv.seat.is_taken or (tv, table) not in self._tried)
            ):
                self._turning[tv] = asyncio.create_task(self._turn(tv, table))

    async def _turn(self, tv: Player, table: str | None) -> None:
        await tv.seat.give_up()
        if table and (tv, table) not in self._tried:
            self._tried[tv, table] = clock.now()
            with contextlib.suppress(FishError):
                await tv.seat.sit(Plan("watch", target=str(self._server.door.table_address(table))))
                await tv.seat.feed.until(
                    lambda: not (tv.seat.status and tv.seat.status["words"]) or not tv.is_here
                )
                if tv.seat.view:  # it was let in, so it may come again at once
                    self._tried.pop((tv, table), None)


def _sits(view: TableView, status: Status) -> bool:
    return bool(view["address"]) and not (view["watching"] or status["words"])


def _mark(title: str, address: str | None) -> tuple[str, str]:
    return title, (address or "").partition(":")[2]


def _terminals(home: Home) -> list[tuple[TableView, Status]]:
    found = []
    with contextlib.suppress(FishError):
        for name in running(home):
            with contextlib.suppress(FishError):
                reply = connect(home, name).call("status")
                found.append((reply["view"], reply["status"]))
    return found
