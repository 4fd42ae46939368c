"""This machine's addresses, which come from its interfaces: never from a route or from the host name."""

import contextlib
import os
import re
import socket
import struct
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.text import MAX_TITLE, clean

EVERYWHERE = "0.0.0.0"

# Containers, virtual machines and VPNs: advertised too, but not the address to show to a person.
_VIRTUAL = re.compile(
    r"^(docker|br-|virbr|lxc|lxd|cni|podman|tun|tap|wg|utun|zt|bridge|ppp)|vmnet|vmware|vbox|virtual|vpn|tailscale",
    re.IGNORECASE,
)
_HOST_PORT = re.compile(r"(?P<host>[A-Za-z0-9][A-Za-z0-9.-]{0,252}):(?P<port>[0-9]{1,5})")
_DOTTED = re.compile(r"([0-9]+\.){3}[0-9]+(:[0-9]*)?")  # meant as an address, whether or not it is one
_SIOCGIFFLAGS, _IFF_RUNNING = 0x8913, 0x40


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Interface(NamedTuple):
    name: str
    host: str
    up: bool = True

    @property
    def virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.name))

    @property
    def self_assigned(self) -> bool:
        """No router gave out this address."""
        return IPv4Address(self.host).is_link_local


def interfaces() -> list[Interface]:
    """Return every IPv4 interface but loopback, the likeliest to be the LAN first."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return []
    found = [
        Interface(adapter.nice_name, ip.ip, _is_up(adapter.nice_name))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and is_unicast(ip.ip) and not is_loopback(ip.ip)
    ]
    return sorted(
        found,
        key=lambda each: (
            not each.up,
            each.virtual,
            each.self_assigned,
            not each.host.startswith("192.168."),
        ),
    )


def _is_up(name: str) -> bool:
    """Linux keeps the address of an interface that is switched off or unplugged."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            answer = fcntl.ioctl(probe, _SIOCGIFFLAGS, struct.pack("40s", os.fsencode(name)))
            return bool(struct.unpack_from("H", answer, 16)[0] & _IFF_RUNNING)
    return True


def local_hosts(interface: str | None) -> list[str]:
    """Return the addresses to advertise. `interface` is what `chosen_interface` returned."""
    if interface:
        return [interface]
    return list(dict.fromkeys(each.host for each in interfaces()))[: limits.ADDRESSES]


def chosen_interface(typed: str | None) -> str | None:
    """Return the one address to use, or None for all."""
    text = (typed or os.environ.get("P2P_FISH_INTERFACE", "")).strip()
    if text in ("", EVERYWHERE):
        return None
    if not is_unicast(text):
        raise FishError(
            f'"{clean(text, MAX_TITLE)}" is not an IPv4 address: give --interface one of this computer\'s, '
            "which `p2p-fish doctor` lists."
        )
    return text


def no_network() -> FishError:
    return FishError(
        "This computer is on no network: connect to Wi-Fi or a cable, play `p2p-fish solo`, "
        "or add --interface 127.0.0.1 to play between two terminals."
    )


def not_here(interface: str | None) -> FishError:
    return FishError(
        f"This computer has no working address {interface}: leave out --interface, "
        "or give one that `p2p-fish doctor` lists."
    )


def parse_address(typed: str) -> Address | None:
    """Return the address in "HOST:PORT", or None for a title. A mistyped address raises FishError."""
    text = typed.strip()
    match = _HOST_PORT.fullmatch(text)
    if _DOTTED.fullmatch(text) and not (
        match and is_unicast(match["host"]) and 0 < int(match["port"]) < 65536
    ):
        raise FishError(
            f'"{clean(text, MAX_TITLE)}" is not an address with a port from 1 to 65535: '
            "copy HOST:PORT from the host's screen."
        )
    if not match or match["host"].isdigit() or not 0 < int(match["port"]) < 65536:
        return None
    return Address(match["host"], int(match["port"]))


def is_unicast(host: str) -> bool:
    try:
        address = IPv4Address(host)
    except ValueError:
        return False
    return not (address.is_multicast or address.is_unspecified or address.is_reserved)


def is_loopback(host: str) -> bool:
    return host.startswith("127.")


def worth_dialling(hosts: Iterable[str], port: int, interface: str | None) -> list[Address]:
    """Return those of a peer's claimed addresses that may be tried. A seat on loopback stays on loopback."""
    confined = interface is not None and is_loopback(interface)
    usable = (host for host in hosts if is_unicast(host) and (is_loopback(host) or not confined))
    return [Address(host, port) for host in usable][: limits.ADDRESSES]
