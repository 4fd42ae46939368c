"""The tables nearby. A record outlives its host by minutes, so only a table that answers is listed."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from p2p_fish import clock
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net import limits
from p2p_fish.net.addresses import Address, local_hosts, worth_dialling
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.discovery.mdns import Discovery
from p2p_fish.net.link.link import LinkError, OtherVersion, dial
from p2p_fish.net.refusals import version_advice
from p2p_fish.net.room.tickets import offered_rules
from p2p_fish.table.next_round.terms import can_seat
from p2p_fish.text import MAX_NAME, MAX_TITLE, clean

_CHECK_SECONDS = 1.5
_DEAD_CHECK_SECONDS = 4.0


@dataclass(frozen=True)
class Nearby:
    table: str
    game: str
    host: str
    players: int
    address: str
    private: bool = False
    rules: dict[str, str] = field(default_factory=dict, hash=False)
    problem: str | None = None  # why it can't be joined
    key: bytes | None = None
    playing: bool = False  # whoever joins gets a place in the next round
    seated: tuple[str, ...] = ()
    free: bool = True  # a seat can be had
    watchers: bool = True  # it may be watched
    between_rounds: bool = False  # it is `playing`, and its last round is over

    @property
    def state(self) -> Message:
        if self.between_rounds:
            return Message("table.between-rounds", "between rounds")
        return Message("table.in-play", "in play") if self.playing else Message("table.open", "open")

    def as_json(self) -> dict[str, Any]:
        names = ("table", "game", "host", "players", "address", "private", "rules", "problem")
        return {name: getattr(self, name) for name in names} | {
            "playing": self.playing,
            "between_rounds": self.between_rounds,
            "seated": list(self.seated),
        }


class TableFinder:
    def __init__(
        self,
        interface: str | None,
        on_change: Callable[[list[Nearby]], None] | None = None,
        is_known: Callable[[Announcement], bool] = lambda record: False,
    ) -> None:
        """`on_change` is called when `tables` or `problem` changes. A known table isn't called, or listed."""
        self._is_known = is_known
        self.tables: list[Nearby] = []
        self.problem: FishError | None = None  # why no table can be seen just now: no network, or no mDNS
        self._interface = interface
        self._on_change = on_change
        self._discovery: Discovery | None = None
        self._records: dict[str, Announcement] = {}
        self._probes: dict[str, asyncio.Task[None]] = {}
        self._alive: dict[str, Nearby] = {}

    def open(self) -> None:
        """Raise FishError if tables can't be listed now. Without this, `run` waits until they can."""
        self._discovery = Discovery(local_hosts(self._interface))

    async def run(self) -> None:
        """Keep `tables` up to date, until cancelled."""
        try:
            if self._discovery:
                await self._discovery.browse(self._found)
            while True:
                await self._follow_addresses()
                await asyncio.sleep(_CHECK_SECONDS)
        finally:
            for probe in self._probes.values():
                probe.cancel()
            if self._discovery:
                await self._discovery.close()

    async def _follow_addresses(self) -> None:
        if self._discovery:
            if self._discovery.hosts == local_hosts(self._interface):
                return
            await self._discovery.close()
        self._discovery, before, self.problem = None, str(self.problem), None
        try:
            self.open()
        except FishError as error:
            self.problem = error
        if self._discovery:
            await self._discovery.browse(self._found)
        if self._on_change and str(self.problem) != before:
            self._on_change(self.tables)

    def _found(self, name: str, record: Announcement | None) -> None:
        if record and record == self._records.get(name):
            return
        self._forget(name)
        if not record or not record.open:
            self._list(name, None)
            return
        if len(self._records) >= limits.RECORDS:
            # Forged records push out each other, and never a table that answers.
            dead = next((each for each in self._records if each not in self._alive), None)
            if dead is None:
                return
            self._forget(dead)
        self._records[name] = record
        self._probes[name] = asyncio.create_task(self._probe(name, record))

    def _forget(self, name: str) -> None:
        if self._records.pop(name, None):
            self._probes.pop(name).cancel()

    async def _probe(self, name: str, record: Announcement) -> None:
        addresses = worth_dialling(record.hosts, record.port, self._interface)
        while addresses:
            began = clock.now()
            table = None if self._is_known(record) else await look_at(record, addresses)
            listed = self._alive.get(name)
            if table and listed and table.address != listed.address:
                # Another address won this race. The list shouldn't flicker between two that work.
                table = (
                    await look_at(record, [each for each in addresses if str(each) == listed.address])
                    or table
                )
            self._list(name, table)
            await asyncio.sleep(began + (_CHECK_SECONDS if table else _DEAD_CHECK_SECONDS) - clock.now())

    def _list(self, name: str, table: Nearby | None) -> None:
        if table:
            self._alive[name] = table
        else:
            self._alive.pop(name, None)
        # A host that has moved has two records for a while.
        distinct = {each.key or each.address: each for each in self._alive.values()}
        tables = sorted(
            distinct.values(), key=lambda each: (each.playing, each.table, each.host, each.address)
        )
        if tables != self.tables:
            self.tables = tables
            if self._on_change:
                self._on_change(tables)


async def look_at(record: Announcement, addresses: list[Address]) -> Nearby | None:
    """Return the table as its host describes it now, or None if there is none."""
    try:
        link = await dial(addresses, record.key, limits.PROBE)
    except OtherVersion as other:
        problem = version_advice(other.version)
        return Nearby(
            record.title, record.game, record.host, record.players, str(addresses[0]), problem=problem
        )
    except LinkError:
        return None
    link.close()
    if not (offer := link.offer):
        return None
    try:
        known = offered_rules(offer)
        rules, trouble, free = dict(known.values), None, can_seat(known, offer.players + 1)
    except FishError as error:
        rules, trouble, free = {}, error.message, False
    title, game, host = (
        clean(offer.title, MAX_TITLE),
        clean(offer.game, MAX_NAME),
        clean(offer.host, MAX_NAME),
    )
    return Nearby(
        title,
        game,
        host,
        offer.players,
        str(link.address),
        offer.private,
        rules,
        trouble,
        link.key,
        offer.playing,
        tuple(clean(each.name, MAX_NAME) for each in offer.seated),
        free,
        offer.watchers,
        offer.playing and offer.between_rounds,
    )
