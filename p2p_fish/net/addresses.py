"""This machine's addresses, which come from its interfaces: never from a route or from the host name."""

import contextlib
import os
import re
import socket
import struct
import sys
import unicodedata
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple

import ifaddr

from p2p_fish.actions import SOLO, action
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net import limits
from p2p_fish.text import MAX_TITLE, clean

EVERYWHERE = "0.0.0.0"

DOCTOR = action(Message("action.doctor", "Check the network"), "doctor")
JOIN_BY_ADDRESS = action(
    Message("action.join-by-address", "Join a table by its address"), "join", "HOST:PORT"
)

# Containers, virtual machines and VPNs: advertised too, but not the address to show to a person.
_VIRTUAL = re.compile(
    r"^(docker|br-|virbr|lxc|lxd|cni|podman|tun|tap|wg|utun|zt|bridge|ppp)|vmnet|vmware|vbox|virtual|vpn|tailscale",
    re.IGNORECASE,
)
# On a network with only IPv6, a computer gives itself one of these to reach the internet (RFC 7335).
_TRANSLATED = IPv4Network("192.0.0.0/29")

# What comes along when an address is copied from a screen, a message or a browser.
_PASTED = re.compile(
    r"""[`'"“‘<(]*(?:.*(?:p2p.fish|play\.py)\S* join )?(?P<scheme>[a-z][a-z0-9+-]*://)?"""
    r"""(?P<address>.*?)[`'"”’>).,;!/ ]*""",
    re.IGNORECASE,
)
_NUMBERS_PORT = re.compile(r"(?P<host>(?:[0-9]+\.){3}[0-9]+)(?: ?: ?| )(?P<port>[0-9]{1,5})(?:[/?#].*)?")
_NAME_PORT = re.compile(r"(?P<host>(?=.*[a-z])[a-z0-9][a-z0-9.-]{0,252}):(?P<port>[0-9]{1,5})", re.IGNORECASE)
# Meant as an address, whether or not it is one.
_DOTTED = re.compile(r"(?:[0-9]+[.,] ?){3}[0-9]+(?:[ :;.,/].*)?|(?:[0-9]+\.){2,}[0-9]* ?: ?[0-9]+")
_IPV6 = re.compile(r"\[?(?=[0-9a-f:]*::|(?:[0-9a-f]+:){7})[0-9a-f:.]{3,}(?:%\w+)?(?:\].*)?", re.IGNORECASE)
_MAX_PASTED = 400
_SIOCGIFFLAGS, _IFF_RUNNING = 0x8913, 0x40


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Interface(NamedTuple):
    name: str
    host: str

    @property
    def virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.name))

    @property
    def self_assigned(self) -> bool:
        """No router gave out this address."""
        return IPv4Address(self.host).is_link_local


def interfaces() -> list[Interface]:
    """Return every IPv4 interface that is up, but loopback, the likeliest to be the LAN first."""
    found = [
        Interface(name, host)
        for name, host in _working_addresses()
        if is_unicast(host) and not is_loopback(host) and IPv4Address(host) not in _TRANSLATED
    ]
    return sorted(
        found, key=lambda each: (each.virtual, each.self_assigned, not each.host.startswith("192.168."))
    )


def has_only_ipv6() -> bool:
    """Is this computer on a network that gives it no IPv4 address? Any cable has a link-local IPv6 one."""
    hosts = (ip_address(host) for name, host in _working_addresses() if not _VIRTUAL.search(name))
    has_ipv6 = any(host.version == 6 and not (host.is_link_local or host.is_loopback) for host in hosts)
    return has_ipv6 and all(each.virtual or each.self_assigned for each in interfaces())


def _working_addresses() -> list[tuple[str, str]]:
    """Return each address, with its adapter's name. Linux and Windows list those of unplugged ones too."""
    try:
        every = [(adapter.nice_name, ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    except OSError:
        return []
    down = _down({ip.nice_name for _, ip in every})
    return [
        (name, ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for name, ip in every
        if ip.nice_name not in down
    ]


def _down(names: set[str]) -> set[str]:
    """Return those of these interfaces that are switched off or unplugged."""
    down: set[str] = set()
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            import psutil

            down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
        elif sys.platform == "linux":
            import fcntl

            with socket.socket(type=socket.SOCK_DGRAM) as probe:
                for name in names:
                    answer = fcntl.ioctl(probe, _SIOCGIFFLAGS, struct.pack("40s", os.fsencode(name)))
                    if not struct.unpack_from("H", answer, 16)[0] & _IFF_RUNNING:
                        down.add(name)
    return down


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
        why = Message(
            "net.bad-interface",
            '"{typed}" is not an IPv4 address: give --interface one of this computer\'s.',
            typed=clean(text, MAX_TITLE),
        )
        raise FishError(why, DOCTOR, private=True)
    return text


def no_network() -> FishError:
    if has_only_ipv6():
        text = Message(
            "net.only-ipv6",
            "This computer's network has only IPv6, and IPv4 is needed: use another Wi-Fi or a router, "
            "even one with no internet, or play the computer.",
        )
        return FishError(text, SOLO, DOCTOR)
    text = Message(
        "net.no-network",
        "This computer is on no network: connect to Wi-Fi or a cable, play the computer, "
        "or add --interface 127.0.0.1 to play between two terminals.",
    )
    return FishError(text, SOLO)


def not_here(interface: str | None) -> FishError:
    text = Message(
        "net.not-here",
        "This computer has no working address {address}: leave out --interface, or give one that it has.",
        address=interface,
    )
    return FishError(text, DOCTOR, private=True)


def parse_address(typed: str) -> Address | None:
    """Return the address in "HOST:PORT", however it was pasted, or None for a title.

    A mistyped address raises FishError.
    """
    pasted = _PASTED.fullmatch(clean(unicodedata.normalize("NFKC", typed).replace("。", "."), _MAX_PASTED))
    assert pasted
    text, shown = pasted["address"], clean(typed, MAX_TITLE)
    match = _NUMBERS_PORT.fullmatch(text)
    if not (match and is_unicast(match["host"])):
        match = _NAME_PORT.fullmatch(text.partition("/")[0] if pasted["scheme"] else text)
    if match and 0 < int(match["port"]) < 65536:
        return Address(match["host"], int(match["port"]))
    if _IPV6.fullmatch(text):
        raise FishError(
            Message(
                "net.ipv6-address",
                '"{typed}" is an IPv6 address, and IPv4 is needed: copy the one on the host\'s screen.',
                typed=shown,
            )
        )
    if pasted["scheme"] or _DOTTED.fullmatch(text):
        raise FishError(
            Message(
                "net.bad-address",
                '"{typed}" is not an address with a port from 1 to 65535: '
                "copy HOST:PORT from the host's screen.",
                typed=shown,
            )
        )
    return None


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
