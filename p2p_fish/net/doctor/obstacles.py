"""What this computer can tell of itself that keeps guests from reaching a table here."""

import contextlib
import itertools
import platform
import sys
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from p2p_fish.locale.messages import Message, listed
from p2p_fish.net.addresses import is_loopback
from p2p_fish.net.doctor.advice import Trouble

_FIREWALL_RULES = r"SYSTEM\CurrentControlSet\Services\SharedAccess\Parameters\FirewallPolicy\FirewallRules"
_INNER_NETWORKS = IPv4Network("172.16.0.0/12")  # WSL's and Docker's, though an office may use them too
_ONLY_INNER = {
    IPv4Network("10.0.2.15/32"): Message("doctor.in-vm", "a virtual machine"),
    IPv4Network("100.115.92.0/23"): Message("doctor.in-chromebook", "a Chromebook's Linux"),
}
_NETWORK_KINDS = {
    "all": Message("doctor.networks-all", "all"),
    "domain": Message("doctor.networks-domain", "domain"),
    "private": Message("doctor.networks-private", "private"),
    "public": Message("doctor.networks-public", "public"),
}


class Obstacle(NamedTuple):
    trouble: Trouble
    what: str  # a whole sentence, with the way out


def obstacles(hosts: list[str]) -> Iterator[Obstacle]:
    """`hosts` are the addresses that guests would be given, the likeliest first."""
    if all(map(is_loopback, hosts)):
        return
    if networks := _networks_blocked_by_windows():
        text = Message(
            "doctor.blocked",
            "Windows Firewall keeps others from joining here, on {kinds} networks: let another player host.",
            kinds=listed(_NETWORK_KINDS.get(kind, kind) for kind in networks),
        )
        yield Obstacle("blocked", text)
    if inside := _behind_nat(IPv4Address(hosts[0])):
        text = Message(
            "doctor.nat",
            "This seems to be {inside}, behind NAT, where other computers can't reach it: "
            "let another player host, and join them by address.",
            inside=inside,
        )
        yield Obstacle("nat", text)


def _behind_nat(host: IPv4Address) -> str | None:
    if host in _INNER_NETWORKS:
        if "microsoft" in platform.release().lower():
            return "WSL"
        if Path("/.dockerenv").exists():
            return Message("doctor.in-container", "a container")
    return next((name for network, name in _ONLY_INNER.items() if host in network), None)


def _networks_blocked_by_windows() -> list[str]:
    """Windows makes block rules for a program whose first prompt is cancelled, and never asks again."""
    networks: set[str] = set()
    for rule in _firewall_rules():
        fields = rule.lower().split("|")
        programs = (PureWindowsPath(each[4:]) for each in fields if each.startswith("app="))
        # A virtual environment's python.exe only starts the one that it was made from.
        if {"action=block", "active=true", "dir=in"} <= set(fields) and any(
            each.parent == PureWindowsPath(sys.base_prefix) for each in programs
        ):
            networks.update([each[8:] for each in fields if each.startswith("profile=")] or ["all"])
    return ["all"] if "all" in networks else sorted(networks)


def _firewall_rules() -> Iterator[str]:
    """Any user may read the rules in the registry, where they are the same in every language."""
    if sys.platform == "win32":
        import winreg

        # The end of the list is an OSError too.
        with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, _FIREWALL_RULES) as key:
            for number in itertools.count():
                yield str(winreg.EnumValue(key, number)[1])
    yield from ()
