"""Finds out why tables can't be seen or joined, and says what to do about it on this operating system."""

import asyncio
import contextlib
import secrets
import socket
import sys
from dataclasses import dataclass

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import listed
from p2p_fish.net import addresses, limits
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.discovery.mdns import Discovery, PortBusy
from p2p_fish.net.discovery.table_finder import look_at
from p2p_fish.net.doctor.advice import Trouble, advice
from p2p_fish.net.doctor.obstacles import obstacles
from p2p_fish.net.endpoint import listen
from p2p_fish.net.tasks import run_quietly

_LISTEN_AT_LEAST_SECONDS = 2.0
_LISTEN_AT_MOST_SECONDS = 6.5  # zeroconf asks for the third time at 5 s
_ALL_ADDRESSES = "leave out --interface and unset P2P_FISH_INTERFACE."


@dataclass(frozen=True)
class Finding:
    ok: bool
    what: str
    advice: str | None = None


def examine(interface: str | None) -> list[Finding]:
    """Try what a seat does on the network. With `interface`, only that address is used."""
    chosen = addresses.chosen_interface(interface)
    finding, hosts = _interfaces(chosen)
    if not hosts:
        return [finding]
    findings = [finding, _tcp(chosen, hosts), *run_quietly(_discovery(chosen, hosts))]
    findings += [Finding(False, f"{each.what}.", _advice(each.trouble)) for each in obstacles(hosts)]
    if not all(map(addresses.is_loopback, hosts)):
        # A computer's own calls never meet its firewall.
        what = "A firewall can't be tested from inside. If nobody can see or join your table, look there."
        findings.append(Finding(True, what, _advice("firewall")))
    return findings


def _interfaces(chosen: str | None) -> tuple[Finding, list[str]]:
    """Return what there is to say about our addresses, and those that can be tried."""
    every = addresses.interfaces()
    found = [each for each in every if chosen in (None, each.host)]
    if chosen and addresses.is_loopback(chosen):
        what = f"Only {chosen} is used, so only terminals on this computer can play."
        return Finding(True, what, f"To play across a network, {_ALL_ADDRESSES}{_choices(every)}"), [chosen]
    if chosen and not found:
        way_out = f"Give one that it has, or {_ALL_ADDRESSES}{_choices(every)}"
        return Finding(False, f"This computer has no working address {chosen}.", way_out), []
    if not chosen and addresses.has_only_ipv6():
        return Finding(False, "This network has only IPv6, and IPv4 is needed.", _advice("only ipv6")), []
    if not found:
        return Finding(False, "This computer is on no network.", _advice("no network")), []
    hosts, names = addresses.local_hosts(chosen), _named(found)
    real = [each for each in found if chosen or not each.virtual]
    if not real:
        return Finding(False, f"Only a VPN or a virtual network is up: {names}.", _advice("virtual")), hosts
    if all(each.self_assigned for each in real):
        return Finding(False, f"No router has given out an address: {names}.", _advice("no router")), hosts
    return Finding(True, f"This computer is on a network, as {names}."), hosts


def _tcp(chosen: str | None, hosts: list[str]) -> Finding:
    try:
        listener = listen(chosen, 0)
    except FishError:
        return Finding(False, "No TCP port can be opened for players.", _advice("firewall"))
    with listener:
        deaf = [host for host in hosts if not _connects(host, listener.getsockname()[1])]
    if deaf == hosts:
        return Finding(
            False, f"A TCP port opens, but can't be reached at {listed(deaf)}.", _advice("firewall")
        )
    return Finding(True, f"A TCP port opens, and answers at {listed([h for h in hosts if h not in deaf])}.")


def _connects(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), limits.PROBE).close()
    except OSError:
        return False
    return True


async def _discovery(chosen: str | None, hosts: list[str]) -> list[Finding]:
    # Two ends, since one would find its own record without sending anything.
    async with contextlib.AsyncExitStack() as stack:
        try:
            speaker = Discovery(hosts)
            stack.push_async_callback(speaker.close)
            hearer = Discovery(hosts)
            stack.push_async_callback(hearer.close)
        except PortBusy:
            what = "Another program keeps UDP port 5353 to itself, so tables can't be listed."
            return [Finding(False, what, _advice("port busy"))]
        except FishError:
            return [Finding(False, "Multicast can't be used here.", _advice("no multicast"))]
        heard, tables = await _listen_for_records(speaker, hearer)
    return [
        Finding(True, "UDP port 5353, on which tables are announced, can be shared."),
        Finding(True, "Multicast works: this computer hears its own announcement.")
        if heard
        else Finding(False, "Multicast is blocked: our own announcement is lost.", _advice("no multicast")),
        *await _tables(chosen, tables),
    ]


async def _listen_for_records(speaker: Discovery, hearer: Discovery) -> tuple[bool, list[Announcement]]:
    """Return whether a record of our own was heard, and the open tables that were."""
    key = secrets.token_bytes(32)
    heard = asyncio.Event()
    tables: dict[str, Announcement] = {}

    def found(name: str, record: Announcement | None) -> None:
        tables.pop(name, None)
        if record and record.key == key:
            heard.set()
        elif record and record.open and len(tables) < limits.RECORDS:
            tables[name] = record

    await hearer.browse(found)
    # No table lists a closed record, and no seat seeks this key, so nobody dials the port.
    await speaker.advertise(Announcement(tuple(speaker.hosts), 1, key))
    await asyncio.sleep(_LISTEN_AT_LEAST_SECONDS)
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(heard.wait(), _LISTEN_AT_MOST_SECONDS - _LISTEN_AT_LEAST_SECONDS)
    return heard.is_set(), list(tables.values())


async def _tables(chosen: str | None, records: list[Announcement]) -> list[Finding]:
    if not records:
        return [Finding(True, "No open table is announced just now.", _advice("no tables"))]
    tables = await asyncio.gather(
        *(look_at(each, addresses.worth_dialling(each.hosts, each.port, chosen)) for each in records)
    )
    findings = []
    for record, table in zip(records, tables, strict=True):
        if table is None:
            what = f'"{record.title}" is announced at {record.hosts[0]}:{record.port}, but doesn\'t answer.'
            findings.append(Finding(False, what, _advice("no answer")))
        else:
            but = ", but can't be joined" if table.problem else ""
            what = f'"{table.table}" answers at {table.address}{but}.'
            findings.append(Finding(not table.problem, what, table.problem))
    return findings


def _named(interfaces: list[addresses.Interface]) -> str:
    return listed([f"{each.host} ({each.name})" for each in interfaces])


def _choices(interfaces: list[addresses.Interface]) -> str:
    return f"\nThis computer has {_named(interfaces)}." if interfaces else ""


def _advice(trouble: Trouble) -> str:
    return advice(trouble, sys.platform)
