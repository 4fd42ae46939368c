"""mDNS on one fixed set of addresses. When the addresses change, its owner makes a new one."""

import asyncio
import contextlib
import errno
import secrets
import sys
from collections.abc import Callable

from zeroconf import (
    DNSOutgoing,
    DNSQuestion,
    DNSQuestionType,
    Error,
    IPVersion,
    ServiceStateChange,
    current_time_millis,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, joined
from p2p_fish.net import limits
from p2p_fish.net.addresses import JOIN_BY_ADDRESS, no_network, not_here
from p2p_fish.net.discovery.announcement import SERVICE, Announcement, read_announcement
from p2p_fish.net.doctor.advice import LOCAL_NETWORK
from p2p_fish.table.wire import Malformed

_RESOLVE_MILLISECONDS = 3000
_DIRECT_SECONDS = 0.8
# zeroconf asks at 0, 1, 5 and 14 s, and then never for new services. We go on from there, each wait twice
# the one before, up to an hour (RFC 6762, 5.2).
_STARTUP_SECONDS = 14.0
_FIRST_WAIT_SECONDS = 18.0
_LONGEST_WAIT_SECONDS = 3600.0
_PTR, _INTERNET = 12, 1  # a DNS type and class
_BUSY = {errno.EADDRINUSE, errno.EACCES, 10013, 10048}  # the last two are Windows'

Found = Callable[[str, Announcement | None], None]


class NoDiscovery(FishError):
    """mDNS can't run here. Playing by address still works."""


class PortBusy(NoDiscovery):
    """Another program won't share the mDNS port."""


class Discovery:
    def __init__(self, hosts: list[str]) -> None:
        if not hosts:
            raise no_network()
        try:
            self._zeroconf = AsyncZeroconf(interfaces=hosts, ip_version=IPVersion.V4Only)
        except (OSError, RuntimeError) as error:
            raise _explain(error, hosts) from None
        self.hosts = hosts
        self._name = _new_name()
        self._advertised: Announcement | None = None
        self._searches: list[asyncio.Task[None]] = []

    async def advertise(self, record: Announcement) -> None:
        if record == self._advertised:
            return
        # Trouble with mDNS must never end a game. The owner calls again, and so we try again.
        with contextlib.suppress(Error, OSError):
            if self._advertised and self._advertised.open != record.open:
                # An answer that was held back may arrive after an update, and would undo it for good.
                await self._zeroconf.async_unregister_service(self._service(self._advertised))
                self._name, self._advertised = _new_name(), None
            service = self._service(record)
            if self._advertised is None:
                await self._zeroconf.async_register_service(service, cooperating_responders=True)
            else:
                await self._zeroconf.async_update_service(service)
            self._advertised = record

    def _service(self, record: Announcement) -> AsyncServiceInfo:
        return AsyncServiceInfo(
            SERVICE,
            f"{self._name}.{SERVICE}",
            port=record.port,
            properties=record.text(),
            server=f"{self._name}.local.",
            parsed_addresses=list(record.hosts),
        )

    async def browse(self, found: Found) -> None:
        """Report each record by its name, with None when it is withdrawn. Calling this again asks afresh."""
        await self.stop_browsing()
        self._searches = [
            asyncio.create_task(_search(self._zeroconf, DNSQuestionType.QM, found)),
            asyncio.create_task(self._ask_directly(found)),
        ]

    async def stop_browsing(self) -> None:
        searches, self._searches = self._searches, []
        for search in searches:
            search.cancel()
        await asyncio.gather(*searches, return_exceptions=True)

    async def _ask_directly(self, found: Found) -> None:
        """Ask from a port of our own, which is answered at once, if the firewall lets the answer in.

        A multicast answer always gets through, but waits for over a second if anyone else has just asked.
        """
        with contextlib.suppress(OSError, RuntimeError, TimeoutError):
            zeroconf = AsyncZeroconf(interfaces=self.hosts, unicast=True, ip_version=IPVersion.V4Only)
            try:
                await asyncio.wait_for(_search(zeroconf, DNSQuestionType.QU, found), _DIRECT_SECONDS)
            finally:
                await zeroconf.async_close()

    async def close(self) -> None:
        await self.stop_browsing()
        with contextlib.suppress(Error, OSError):
            await self._zeroconf.async_close()


def _new_name() -> str:
    """Random, so it needs no probing, and nobody has cached anything under it."""
    return f"fish-{secrets.token_hex(8)}"


async def _search(zeroconf: AsyncZeroconf, question: DNSQuestionType, found: Found) -> None:
    """Browse until cancelled."""
    resolving: dict[str, asyncio.Task[None]] = {}

    def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if earlier := resolving.pop(name, None):
            earlier.cancel()
        if state_change is ServiceStateChange.Removed:
            found(name, None)
            return
        if len(resolving) >= limits.RECORDS:
            resolving.pop(next(iter(resolving))).cancel()
        resolving[name] = asyncio.create_task(resolve(name))

    async def resolve(name: str) -> None:
        # zeroconf raises on names that came from the network and break its rules.
        with contextlib.suppress(Error, ValueError, Malformed):
            info = AsyncServiceInfo(SERVICE, name)
            if await info.async_request(zeroconf.zeroconf, _RESOLVE_MILLISECONDS, question):
                found(
                    name,
                    read_announcement(info.properties, info.parsed_addresses(IPVersion.V4Only), info.port),
                )

    browser = AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, handlers=[changed], question_type=question)
    try:
        await asyncio.sleep(_STARTUP_SECONDS)
        wait = _FIRST_WAIT_SECONDS
        while True:
            await asyncio.sleep(wait)
            wait = min(2 * wait, _LONGEST_WAIT_SECONDS)
            _ask_again(zeroconf)
            for name in list(resolving):  # its details may have been lost on the way
                changed(name, ServiceStateChange.Updated)
    finally:
        for task in resolving.values():
            task.cancel()
        await browser.async_cancel()


def _ask_again(zeroconf: AsyncZeroconf) -> None:
    """Ask once. The question names the services that we know, so that those stay quiet."""
    query, now = DNSOutgoing(0), current_time_millis()
    query.add_question(DNSQuestion(SERVICE, _PTR, _INTERNET))
    for known in zeroconf.zeroconf.cache.async_all_by_details(SERVICE, _PTR, _INTERNET)[: limits.RECORDS]:
        if not known.is_stale(now):
            query.add_answer_at_time(known, now)
    with contextlib.suppress(Error, OSError):
        zeroconf.zeroconf.async_send(query)


def _explain(error: Exception, hosts: list[str]) -> FishError:
    number = getattr(error, "errno", None)
    if number in _BUSY:
        return PortBusy(
            Message(
                "mdns.port-busy",
                "Tables can't be listed, since another program keeps UDP port 5353 to itself: "
                "you can still join one by the address that its host is shown.",
            ),
            JOIN_BY_ADDRESS,
        )
    if number in (errno.EADDRNOTAVAIL, errno.ENODEV) and len(hosts) == 1:
        return not_here(hosts[0])
    if number == errno.EHOSTUNREACH and sys.platform == "darwin":
        return NoDiscovery(joined([Message("mdns.unlisted", "Tables can't be listed."), LOCAL_NETWORK]))
    return NoDiscovery(
        Message(
            "mdns.no-multicast",
            "Tables can't be listed, since this computer's network has no multicast: "
            "you can still join one by the address that its host is shown.",
        ),
        JOIN_BY_ADDRESS,
    )
