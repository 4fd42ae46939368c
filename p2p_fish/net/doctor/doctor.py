"""Finds out why tables can't be seen or joined, and says what to do about it on this operating system."""

import asyncio
import contextlib
import secrets
import socket
import sys
from dataclasses import dataclass

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, joined, listed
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
    findings += [Finding(False, each.what, _advice(each.trouble)) for each in obstacles(hosts)]
    if not all(map(addresses.is_loopback, hosts)):
        # A computer's own calls never meet its firewall.
        what = Message(
            "doctor.firewall-untested",
            "A firewall can't be tested from inside. If nobody can see or join your table, look there.",
        )
        findings.append(Finding(True, what, _advice("firewall")))
    return findings


def _interfaces(chosen: str | None) -> tuple[Finding, list[str]]:
    """Return what there is to say about our addresses, and those that can be tried."""
    every = addresses.interfaces()
    found = [each for each in every if chosen in (None, each.host)]
    if chosen and addresses.is_loopback(chosen):
        what = Message(
            "doctor.loopback",
            "Only {address} is used, so only terminals on this computer can play.",
            address=chosen,
        )
        way_out = Message(
            "doctor.use-all", "To play across a network, leave out --interface and unset P2P_FISH_INTERFACE."
        )
        return Finding(True, what, _with_choices(way_out, every)), [chosen]
    if chosen and not found:
        what = Message("doctor.not-here", "This computer has no working address {address}.", address=chosen)
        way_out = Message(
            "doctor.use-another",
            "Give one that it has, or leave out --interface and unset P2P_FISH_INTERFACE.",
        )
        return Finding(False, what, _with_choices(way_out, every)), []
    if not chosen and addresses.has_only_ipv6():
        what = Message("doctor.only-ipv6", "This network has only IPv6, and IPv4 is needed.")
        return Finding(False, what, _advice("only ipv6")), []
    if not found:
        return Finding(
            False, Message("doctor.no-network", "This computer is on no network."), _advice("no network")
        ), []
    hosts, names = addresses.local_hosts(chosen), _named(found)
    real = [each for each in found if chosen or not each.virtual]
    if not real:
        what = Message("doctor.virtual", "Only a VPN or a virtual network is up: {names}.", names=names)
        return Finding(False, what, _advice("virtual")), hosts
    if all(each.self_assigned for each in real):
        what = Message("doctor.no-router", "No router has given out an address: {names}.", names=names)
        return Finding(False, what, _advice("no router")), hosts
    return Finding(
        True, Message("doctor.network", "This computer is on a network, as {names}.", names=names)
    ), hosts


def _tcp(chosen: str | None, hosts: list[str]) -> Finding:
    try:
        listener = listen(chosen, 0)
    except FishError:
        return Finding(
            False, Message("doctor.no-port", "No TCP port can be opened for players."), _advice("firewall")
        )
    with listener:
        deaf = [host for host in hosts if not _connects(host, listener.getsockname()[1])]
    if deaf == hosts:
        what = Message(
            "doctor.deaf", "A TCP port opens, but can't be reached at {addresses}.", addresses=listed(deaf)
        )
        return Finding(False, what, _advice("firewall"))
    answering = listed(host for host in hosts if host not in deaf)
    return Finding(
        True, Message("doctor.port", "A TCP port opens, and answers at {addresses}.", addresses=answering)
    )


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
            what = Message(
                "doctor.port-busy",
                "Another program keeps UDP port 5353 to itself, so tables can't be listed.",
            )
            return [Finding(False, what, _advice("port busy"))]
        except FishError:
            return [
                Finding(
                    False,
                    Message("doctor.no-multicast", "Multicast can't be used here."),
                    _advice("no multicast"),
                )
            ]
        heard, tables = await _listen_for_records(speaker, hearer)
    return [
        Finding(
            True,
            Message("doctor.port-shared", "UDP port 5353, on which tables are announced, can be shared."),
        ),
        Finding(
            True, Message("doctor.multicast", "Multicast works: this computer hears its own announcement.")
        )
        if heard
        else Finding(
            False,
            Message("doctor.multicast-lost", "Multicast is blocked: our own announcement is lost."),
            _advice("no multicast"),
        ),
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
        return [
            Finding(
                True,
                Message("doctor.no-tables", "No open table is announced just now."),
                _advice("no tables"),
            )
        ]
    tables = await asyncio.gather(
        *(look_at(each, addresses.worth_dialling(each.hosts, each.port, chosen)) for each in records)
    )
    findings = []
    for record, table in zip(records, tables, strict=True):
        title, at = (
            (table.table, table.address) if table else (record.title, f"{record.hosts[0]}:{record.port}")
        )
        if table is None:
            what = Message(
                "doctor.silent",
                '"{title}" is announced at {address}, but doesn\'t answer.',
                title=title,
                address=at,
            )
            findings.append(Finding(False, what, _advice("no answer")))
        elif table.problem:
            what = Message(
                "doctor.unjoinable",
                '"{title}" answers at {address}, but can\'t be joined.',
                title=title,
                address=at,
            )
            findings.append(Finding(False, what, table.problem))
        else:
            findings.append(
                Finding(
                    True, Message("doctor.table", '"{title}" answers at {address}.', title=title, address=at)
                )
            )
    return findings


def _named(interfaces: list[addresses.Interface]) -> str:
    return listed([f"{each.host} ({each.name})" for each in interfaces])


def _with_choices(way_out: str, interfaces: list[addresses.Interface]) -> str:
    choices = Message("doctor.addresses", "This computer has {names}.", names=_named(interfaces))
    return joined([way_out, choices if interfaces else None], "\n")


def _advice(trouble: Trouble) -> str:
    return advice(trouble, sys.platform)
