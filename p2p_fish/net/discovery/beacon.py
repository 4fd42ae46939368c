"""Keeps a seat's mDNS record true while its addresses change, and looks for peers that have moved."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace

from p2p_fish import clock
from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.net.addresses import DOCTOR
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.discovery.mdns import Discovery, NoDiscovery
from p2p_fish.net.doctor.obstacles import obstacles

_RETRY_SECONDS = 10.0


class Beacon:
    def __init__(self, found: Callable[[Announcement], None], warn: Callable[[FishError], None]) -> None:
        self._found = found
        self._warn = warn
        self._hosts: list[str] = []
        self._record: Announcement | None = None
        self._seeking = False
        self._changed = asyncio.Event()
        self._discovery: Discovery | None = None
        self._retry_at = 0.0
        self._heard: dict[str, Announcement] | None = None  # None unless we are browsing

    def set(self, hosts: list[str], record: Announcement | None, seeking: bool) -> None:
        if hosts != self._hosts:
            self._retry_at = 0.0
        if (hosts, record, seeking) != (self._hosts, self._record, self._seeking):
            self._hosts, self._record, self._seeking = hosts, record, seeking
            self._changed.set()

    async def run(self) -> None:
        try:
            while True:
                self._changed.clear()
                await self._catch_up()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(2 * limits.HEARTBEAT):
                        await self._changed.wait()
        finally:
            if self._discovery:
                await self._discovery.close()

    async def _catch_up(self) -> None:
        if self._record and self._record.open:
            for obstacle in obstacles(self._hosts):
                self._warn(FishError(obstacle.what, DOCTOR, private=True))
        if self._discovery and self._discovery.hosts != self._hosts:
            await self._discovery.close()
            self._discovery = self._heard = None
        if not self._discovery and (self._record or self._seeking) and clock.now() >= self._retry_at:
            try:
                self._discovery = Discovery(self._hosts)
            except FishError as error:
                self._retry_at = clock.now() + _RETRY_SECONDS
                if isinstance(error, NoDiscovery):
                    self._warn(error)
        if not self._discovery:
            return
        if self._record:
            await self._discovery.advertise(replace(self._record, hosts=tuple(self._discovery.hosts)))
        if not self._seeking:
            self._heard = None
            await self._discovery.stop_browsing()
        elif self._heard is None:
            self._heard = {}
            await self._discovery.browse(self._hear)
        else:
            # A peer that went missing only now may have announced its move earlier.
            for record in list(self._heard.values()):
                self._found(record)

    def _hear(self, name: str, record: Announcement | None) -> None:
        if self._heard is None:
            return
        self._heard.pop(name, None)
        if record:
            self._heard[name] = record
            self._found(record)
        if len(self._heard) > limits.RECORDS:
            del self._heard[next(iter(self._heard))]
