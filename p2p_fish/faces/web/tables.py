"""The tables that a browser can go to: those that mDNS finds, and those of this computer, which need none."""

import asyncio
import contextlib
from typing import Any

from p2p_fish import clock
from p2p_fish.client.control import connect, running
from p2p_fish.errors import FishError
from p2p_fish.faces.text.sentences import game_title
from p2p_fish.faces.web.invitation import joining_address
from p2p_fish.faces.web.refusals import for_a_browser
from p2p_fish.faces.web.site import Site
from p2p_fish.net.discovery.table_finder import Nearby, TableFinder
from p2p_fish.store.home import Home
from p2p_fish.view.status import Status

_LOOK_SECONDS = 1.5
_LOOK_ON_SECONDS = 15.0  # after the last request
_FIRST_LOOK_SECONDS = 0.5


class Tables:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._finder = TableFinder(site.interface)
        self._terminals: list[Status] = []
        self._looking: asyncio.Task[None] | None = None
        self._looked = asyncio.Event()
        self._asked = 0.0

    async def listed(self) -> dict[str, Any]:
        self._asked = clock.now()
        if not self._looking or self._looking.done():
            self._looked.clear()
            self._looking = asyncio.create_task(self._look())
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._looked.wait(), _FIRST_LOOK_SECONDS)
        statuses = [*self._terminals, *(each.status for each in self._site.browsers if each.status)]
        ours = [
            _table_of(status) for status in statuses if joining_address(status) and not status.get("watching")
        ]
        own = {_mark(each): each for each in ours}
        found = [each for each in self._finder.tables if _mark(each) not in own]
        tables = sorted([*found, *own.values()], key=lambda each: (each.playing, each.table, each.address))
        return {
            "tables": [self._shown(each) for each in tables],
            "problem": for_a_browser(str(self._finder.problem or "")),
        }

    async def close(self) -> None:
        if self._looking:
            self._looking.cancel()
            await asyncio.wait([self._looking])

    async def _look(self) -> None:
        """Look for as long as some page asks, since each table nearby is called every few seconds."""
        finding = asyncio.create_task(self._finder.run())
        try:
            while clock.now() < self._asked + _LOOK_ON_SECONDS:
                self._terminals = await asyncio.to_thread(_statuses, self._site.home)
                self._looked.set()
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            self._finder = TableFinder(self._site.interface)
            finding.cancel()
            await asyncio.wait([finding])

    def _shown(self, table: Nearby) -> dict[str, Any]:
        return {key: value for key, value in table.as_json().items() if key != "address"} | {
            "id": self._site.table_id(table.address),
            "title": game_title(table.game),
            "problem": for_a_browser(table.problem or ""),
        }


def _mark(table: Nearby) -> tuple[str, str]:
    """mDNS may know a table by another of its computer's addresses."""
    return table.table, table.address.partition(":")[2]


def _statuses(home: Home) -> list[Status]:
    found = []
    with contextlib.suppress(FishError):
        for name in running(home):
            with contextlib.suppress(FishError):
                found.append(connect(home, name).call("status")["status"])
    return found


def _table_of(status: Status) -> Nearby:
    """Return what any passer-by may learn of a seat's table: at one in play, that is its next round."""
    coming = status.get("next")
    terms = coming or status
    names = tuple(player["name"] for player in terms["players"])
    return Nearby(
        status["table"],
        terms["game"],
        coming["host"] if coming else names[0],
        len(names),
        joining_address(status) or "",
        status["private"],
        terms["rules"],
        playing=bool(coming) or status["phase"] != "lobby",
        seated=names,
    )
