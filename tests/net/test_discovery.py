"""Finding tables by mDNS, on loopback."""

import asyncio
import errno
import socket
import time

import pytest

from p2p_fish.client.nearby import TableWatcher, find_tables
from p2p_fish.crypto.identity import Identity
from p2p_fish.errors import FishError
from p2p_fish.net import addresses, limits
from p2p_fish.net.addresses import Address, Interface
from p2p_fish.net.discovery import finding, mdns
from p2p_fish.net.discovery.announcement import Announcement, read_announcement
from p2p_fish.net.discovery.table_finder import Nearby, TableFinder, look_at
from p2p_fish.net.link import tls
from p2p_fish.net.link.link import LinkError, dial
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_TITLE
from tests.net.peer import listening, preamble
from tests.node.players import PATIENCE, eventually, ways_out

HERE = "127.0.0.1"


@pytest.fixture
def nearby():
    """Returns the tables that a watcher lists just now."""
    lists = [[]]
    watcher = TableWatcher(HERE, lists.append)
    watcher.start()
    yield lambda: lists[-1]
    watcher.stop()


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(finding, "_LOOK_AT_LEAST_SECONDS", 0)
    monkeypatch.setattr(finding, "_LOOK_AT_MOST_SECONDS", PATIENCE)


@pytest.mark.slow
def test_a_seat_that_becomes_host_is_seen_though_its_answer_to_a_question_is_still_on_its_way():
    async def records():
        seat, seeker, heard = mdns.Discovery([HERE]), mdns.Discovery([HERE]), {}
        try:
            await seat.advertise(Announcement((HERE,), 1, bytes(32)))
            await asyncio.sleep(0.6)  # having just announced itself, it holds its next answer back
            await seeker.browse(heard.__setitem__)
            await asyncio.sleep(0.3)
            await seat.advertise(Announcement((HERE,), 1, bytes(32), True, "Kitchen", "Ben", "war", 2))
            await asyncio.sleep(2)
            async with asyncio.timeout(PATIENCE):
                while not (titles := [each.title for each in heard.values() if each and each.open]):
                    await asyncio.sleep(0.1)
            return titles
        finally:
            await seat.close()
            await seeker.close()

    assert asyncio.run(records()) == ["Kitchen"]


def test_a_table_is_listed_joined_by_title_and_shown_in_play_once_it_starts(room, nearby, patient):
    ann = room.host(title="Café 4.0 🐟 [/x]", players=3)
    [table] = eventually(nearby)
    assert (table.table, table.host, table.game) == ("Café 4.0 🐟 [/x]", "Ann", "go-fish")
    assert (table.players, table.address, table.rules) == (1, str(ann.address), ann.status["rules"])
    room.sit("join", "Ben", target=" cafe  4.0 🐟 [/X]")
    eventually(lambda: [each.players for each in nearby()] == [2])
    assert room.sit("join", "Cy").status["table"] == table.table
    eventually(lambda: [each.playing for each in nearby()] == [True])


def test_a_long_title_is_shortened_and_still_found_as_typed(room, patient):
    title = "🐟." * 200
    room.host(title=title)
    shown = room.sit("join", "Ben", target=title).status["table"]
    assert shown == title[: MAX_TITLE - 1] + "…"


@pytest.mark.slow
def test_a_host_that_never_says_goodbye_leaves_the_list(room, nearby):
    ann = room.host()
    eventually(nearby)
    ann.inside(lambda node: setattr(node.endpoint, "_may_call", lambda _: False))  # its record stays
    eventually(lambda: not nearby())


def test_two_tables_of_one_name_are_both_listed_and_told_apart(room, nearby):
    hosts = [room.host(), room.host(home="other")]
    tables = eventually(lambda: len(nearby()) == 2 and nearby())
    assert {table.address for table in tables} == {str(host.address) for host in hosts}
    with pytest.raises(FishError) as refusal:
        finding.choose(tables, room.title)
    assert ways_out(refusal.value) == [f"join {table.address}" for table in tables]


def test_a_title_comes_before_a_hosts_name():
    tables = [Nearby("Ben", "go-fish", "Ann", 1, "a:1"), Nearby("Den", "go-fish", "Ben", 1, "b:1")]
    assert [finding.choose(tables, typed).address for typed in ("ben", "ANN", "den")] == ["a:1", "a:1", "b:1"]
    with pytest.raises(FishError, match="Attic") as refusal:
        finding.choose(tables, "Attic")
    assert "join HOST:PORT" in ways_out(refusal.value)


def test_an_address_with_no_table_says_so(room):
    with socket.socket() as closed:
        closed.bind((HERE, 0))
        with pytest.raises(FishError, match="No table answers at"):
            room.sit("join", "Ben", target=f"{HERE}:{closed.getsockname()[1]}")


@pytest.mark.parametrize(
    "typed", ["127.0.0.1", "127.0.0.1:", "127.0.0.1:0", "127.0.0.1:99999", "127.0.0.256:1"]
)
def test_a_mistyped_address_is_not_taken_for_a_title(typed):
    with pytest.raises(FishError, match="not an address with a port"):
        addresses.parse_address(typed)


@pytest.mark.parametrize("typed", ["12:30", "Ann's table", "4.0", "a: 1"])
def test_a_title_is_not_taken_for_an_address(typed):
    assert addresses.parse_address(typed) is None


def test_addresses_are_raced_and_only_the_right_key_wins(room):
    ann, other = room.host(), room.host("Cy")

    async def race(*tried):
        link = await dial(tried, ann.key, PATIENCE)
        link.abort()
        return link.address

    with socket.create_server((HERE, 0)) as mute:
        assert asyncio.run(race(Address(*mute.getsockname()), other.address, ann.address)) == ann.address
    with pytest.raises(LinkError):
        asyncio.run(race(other.address))


def test_a_table_of_another_version_is_listed_with_what_to_upgrade(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PROBE", PATIENCE)
    context = tls.listening_context(Identity.generate(), tmp_path)
    with listening(context, lambda wire: (wire.write(preamble(4)), wire.is_hung_up_on())) as port:
        record = read_announcement({b"version": b"4", b"title": b"Den"}, [HERE], port)
        table = asyncio.run(look_at(record, [Address(HERE, port)]))
    assert table.table == "Den" and "upgrade it on this computer" in table.problem


def test_forged_records_are_bounded_and_never_push_out_a_live_table(room):
    ann = room.host()

    async def flood(port):
        browser = TableFinder(HERE)
        running = asyncio.create_task(browser.run())
        deadline = time.monotonic() + PATIENCE
        while not browser.tables and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
        for number in range(5 * limits.RECORDS):
            browser._found(f"forged {number}", Announcement((HERE,), port, bytes(32), open=True))
        kept = len(browser._probes), [table.address for table in browser.tables]
        running.cancel()
        await asyncio.wait([running])
        return kept

    with socket.create_server((HERE, 0)) as mute:
        assert asyncio.run(flood(mute.getsockname()[1])) == (limits.RECORDS, [str(ann.address)])


def test_with_the_mdns_port_taken_play_by_address_works_and_says_why(room, monkeypatch):
    def busy(**_):
        raise OSError(errno.EADDRINUSE, "in use")

    monkeypatch.setattr(mdns, "AsyncZeroconf", busy)
    with pytest.raises(FishError, match="5353") as refusal:
        find_tables(HERE, 0)
    assert "join HOST:PORT" in ways_out(refusal.value)
    ann = room.host()
    assert "5353" in ann.until(lambda now: now["warnings"])["warnings"][0]
    assert len(room.join(ann).status["players"]) == 2


def test_with_no_network_host_and_tables_say_so(room, monkeypatch):
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", list)
    assert addresses.chosen_interface(None) == HERE  # by the environment
    monkeypatch.delenv("P2P_FISH_INTERFACE")
    for attempt in (lambda: room.host(interface=None), lambda: find_tables(None, 0)):
        with pytest.raises(FishError, match="on no network") as refusal:
            attempt()
        assert "solo" in ways_out(refusal.value)


def test_a_port_that_is_taken_or_a_bad_interface_is_named(room):
    with pytest.raises(FishError, match="is in use"):
        room.host("Cy", port=room.host().address.port)
    with pytest.raises(FishError, match="not an IPv4 address"):
        room.host("Cy", interface="wifi")


def test_the_lan_address_comes_before_self_assigned_and_virtual_ones_and_dead_ones_never(monkeypatch):
    class Adapter:
        def __init__(self, name, ip):
            self.nice_name, self.ips = name, [type("IP", (), {"ip": ip, "nice_name": name})]

    up = {
        "lo": HERE,
        "eth2": "192.168.0.2",
        "docker0": "172.17.0.1",
        "eth1": "169.254.3.4",
        "eth0": "192.0.2.5",
        "v6": ("::1", 0, 0),
    }
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [Adapter(*each) for each in up.items()])
    monkeypatch.setattr(addresses, "_down", lambda names: {"eth2"})
    assert [each.name for each in addresses.interfaces()] == ["eth0", "eth1", "docker0"]
    assert addresses.interfaces()[0] == Interface("eth0", "192.0.2.5")


def test_a_seat_on_loopback_would_dial_nothing_else():
    claimed = ["192.0.2.5", "224.0.0.251", "0.0.0.0", "example.invalid", HERE]
    assert addresses.worth_dialling(claimed, 9, HERE) == [(HERE, 9)]
    assert addresses.worth_dialling(claimed, 9, None) == [("192.0.2.5", 9), (HERE, 9)]


def test_a_record_reads_back_and_a_broken_one_is_refused():
    record = Announcement((HERE,), 9, bytes(range(32)), True, "🐟" * MAX_TITLE, "Ann", "go-fish", 3)
    text = {key.encode(): value.encode() for key, value in record.text().items()}
    assert read_announcement(text, [HERE], 9) == record
    assert all(len(key + b"=" + value) <= 255 for key, value in text.items())
    assert read_announcement(text | {b"title": b"\xff\x1b", b"seats": None}, [HERE], 9).title == "\ufffd"
    for broken in ({b"key": None}, {b"key": b"zz"}, {b"version": b"-1"}, {b"version": b"9" * 5000}):
        with pytest.raises(Malformed):
            read_announcement(text | broken, [HERE], 9)
