"""What Windows, macOS and odd networks do, imitated on loopback where Wine can't show it."""

import asyncio
import errno
import socket
import sys
import time
import types

import pytest

from p2p_fish.client.nearby import TableWatcher
from p2p_fish.errors import FishError
from p2p_fish.net import addresses
from p2p_fish.net.addresses import parse_address
from p2p_fish.net.discovery import finding, mdns, table_finder
from p2p_fish.net.doctor import obstacles
from p2p_fish.net.doctor.advice import advice
from p2p_fish.net.tasks import run_quietly
from tests.node.players import eventually

HERE = "127.0.0.1"
BLOCK = (
    r"v2.10|Action=Block|Active=TRUE|Dir=In|Protocol=6|Profile=Private|App=C:\python311\python.exe|Name=x|"
)


def pretend(monkeypatch, module, platform, **more):
    monkeypatch.setattr(module, "sys", types.SimpleNamespace(platform=platform, **more))


@pytest.mark.parametrize(
    "typed",
    [
        "http://192.0.2.5:40123",
        "HTTPS://192.0.2.5:40123/table?x=1",
        "192.0.2.5: 40123",
        "192.0.2.5 : 40123.",
        "192.0.2.5 40123",
        "\u200e192.0.2.5:40123\r\n",
        "１９２。０。２。５：４０１２３",
        "“192.0.2.5:40123”",
        "<192.0.2.5:40123>",
        "`p2p-fish join 192.0.2.5:40123`",
        "python3 scripts/play.py join 192.0.2.5:40123",
    ],
)
def test_an_address_is_read_as_people_paste_it(typed):
    assert parse_address(typed) == ("192.0.2.5", 40123)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("http://192.0.2.5", "not an address"),
        ("http://kitchen/", "not an address"),
        ("192.0.2.5.40123", "not an address"),
        ("192.0.2.5;40123", "not an address"),
        ("192,0,2,5:40123", "not an address"),
        ("192.0.2:40123", "not an address"),
        ("[2001:db8::5]:40123", "IPv4 is needed"),
        ("fe80::1%eth0", "IPv4 is needed"),
    ],
)
def test_what_is_meant_as_an_address_is_refused_as_one(typed, why):
    with pytest.raises(FishError, match=why):
        parse_address(typed)


def test_windows_unplugged_adapters_are_not_offered(monkeypatch):
    adapters = {"Ethernet": ("192.168.1.9", False), "Wi-Fi": ("192.0.2.5", True)}
    thing = types.SimpleNamespace
    listed = [
        thing(nice_name=f"Intel(R) {name}", ips=[thing(ip=host, nice_name=name)])
        for name, (host, _) in adapters.items()
    ]
    states = {name: thing(isup=up) for name, (_, up) in adapters.items()}
    pretend(monkeypatch, addresses, "win32")
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setitem(sys.modules, "psutil", thing(net_if_stats=lambda: states))
    assert addresses.local_hosts(None) == ["192.0.2.5"]


@pytest.mark.parametrize(
    ("rule", "networks"),
    [
        (BLOCK, "private"),
        (BLOCK.replace("Profile=Private|", "Profile=Private|Profile=Public|"), "private and public"),
        (BLOCK.replace("Profile=Private|", ""), "all"),
        (BLOCK.replace("Block", "Allow"), None),
        (BLOCK.replace("TRUE", "FALSE"), None),
        (BLOCK.replace("python311", "python312"), None),
    ],
)
def test_a_windows_block_rule_for_this_python_is_found(monkeypatch, rule, networks):
    pretend(monkeypatch, obstacles, "win32", base_prefix=r"C:\Python311")
    monkeypatch.setattr(obstacles, "_firewall_rules", lambda: [rule])
    found = list(obstacles.obstacles(["192.0.2.5"]))
    assert [f"on {networks} networks" in each.what for each in found] == [True] * bool(networks)
    assert all("wf.msc" in advice(each.trouble, "win32") for each in found)


@pytest.mark.parametrize(
    ("kernel", "host", "named"),
    [
        ("5.15.167.4-microsoft-standard-WSL2", "172.28.3.4", ["nat"]),
        ("5.15.167.4-microsoft-standard-WSL2", "192.168.1.9", []),  # with mirrored networking
        ("6.1.0", "10.0.2.15", ["nat"]),
        ("6.1.0", "10.0.2.16", []),
    ],
)
def test_an_address_behind_nat_is_recognised(monkeypatch, kernel, host, named):
    monkeypatch.setattr(obstacles.platform, "release", lambda: kernel)
    monkeypatch.setattr(obstacles, "_firewall_rules", list)
    assert [each.trouble for each in obstacles.obstacles([host])] == named


def test_macos_refusing_the_local_network_is_named_on_joining(monkeypatch):
    def refuse(*_):
        raise OSError(errno.EHOSTUNREACH, "No route to host")

    async def join():
        with monkeypatch.context() as patch:
            patch.setattr(socket.socket, "connect", refuse)
            await finding.call_on(f"{HERE}:9", HERE)

    pretend(monkeypatch, finding, "darwin")
    with pytest.raises(FishError, match=r"Apple's Terminal.*Local Network"):
        run_quietly(join())
    assert "joining by address fails too" in advice("no multicast", "darwin")


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has another default loop")
def test_the_loop_is_one_that_reads_datagrams_after_an_icmp_error():
    async def loop():
        return asyncio.get_running_loop()

    assert isinstance(run_quietly(loop()), asyncio.SelectorEventLoop)


@pytest.mark.slow
def test_a_lobby_left_open_asks_ever_more_rarely(monkeypatch):
    asked, searches = [], []
    search, ask = mdns._search, mdns._ask_again
    monkeypatch.setattr(mdns, "_search", lambda *args: searches.append(args) or search(*args))
    monkeypatch.setattr(mdns, "_ask_again", lambda mdns: ask(mdns) or asked.append(time.monotonic()))
    monkeypatch.setattr(mdns, "_STARTUP_SECONDS", 0)
    monkeypatch.setattr(mdns, "_DIRECT_SECONDS", 0.01)
    monkeypatch.setattr(mdns, "_FIRST_WAIT_SECONDS", 0.1)
    monkeypatch.setattr(table_finder, "_CHECK_SECONDS", 0.02)
    watcher = TableWatcher(HERE, lambda _: None)
    watcher.start()
    try:
        eventually(lambda: len(asked) >= 4)
    finally:
        watcher.stop()
    assert asked[-1] - asked[-2] > 0.75 and len(searches) == 2  # one by multicast, and one direct


@pytest.mark.slow
def test_tables_appear_once_the_network_comes_up(room, monkeypatch):
    room.host()
    hosts, seen = [], []
    monkeypatch.setattr(table_finder, "local_hosts", lambda _: list(hosts))
    monkeypatch.setattr(addresses, "has_only_ipv6", lambda: False)
    watcher = TableWatcher(
        HERE, lambda tables: seen.append((watcher.problem, [each.table for each in tables]))
    )
    watcher.start()
    try:
        assert "no network" in eventually(lambda: seen)[0][0]
        hosts.append(HERE)
        eventually(lambda: seen[-1][0] is None and room.title in seen[-1][1])
    finally:
        watcher.stop()
