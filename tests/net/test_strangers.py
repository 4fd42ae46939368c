"""Whoever has no seat is refused quickly, and costs the table nothing."""

import asyncio.sslproto
import contextlib
import gc
import ssl

import pytest

from p2p_fish.net import limits
from tests.net.peer import HungUp, Peer, Wire, connect, frame
from tests.node.players import eventually, play, settled

STRANGER = "127.0.0.2"


@pytest.fixture
def no_time_outs(monkeypatch):
    """So that a test that sees a hang-up has seen a refusal."""
    for name in ("HANDSHAKE", "SILENCE"):
        monkeypatch.setattr(limits, name, 3600)


def seated(host):
    return [each["name"] for each in host.status["players"]]


def test_a_link_is_tls_1_3_with_the_hosts_own_key(room):
    ann = room.host()
    with Peer(ann.address) as peer:
        assert (peer.connection.version(), peer.listener) == ("TLSv1.3", ann.key)
        assert peer.offer[:3] == [room.title, "Ann", "go-fish"] and peer.offer[4:7] == [1, 0, False]
    old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    old.check_hostname, old.verify_mode, old.maximum_version = False, ssl.CERT_NONE, ssl.TLSVersion.TLSv1_2
    with pytest.raises(OSError), connect(ann.address) as connection:
        old.wrap_socket(connection)


def test_a_hello_holds_for_one_key_one_listener_and_one_link(room, no_time_outs):
    ann = room.host()
    for wrong in ("listener", "nonce", "key"):
        with Peer(ann.address) as peer, pytest.raises(HungUp):
            peer.hello(**{wrong: ann.key[::-1]}).send("join", "Mal", bytes(16), bytes(16))
            peer.receive()
    assert not ann.story("join")


def test_bytes_that_break_the_rules_end_the_link_at_once(room, no_time_outs):
    ann = room.host()
    for data in (
        (limits.SMALL_FRAME + 1).to_bytes(4, "big"),
        bytes(4),
        b"\0\0\0\1\xc1",
        (1001).to_bytes(4, "big") + b"\x91" * 1000 + b"\x90",
        frame("shout"),
        frame("join", "x" * 65, bytes(16), bytes(16)),
        frame("join", "Mal", bytes(15), bytes(16)),
        frame("join", "Mal", bytes(16), bytes(16), "", "more"),
    ):
        with Peer(ann.address).hello() as peer:
            peer.write(data)
            assert peer.is_hung_up_on()
    with Wire(connect(ann.address)) as wire:
        wire.write(b"GET / HTTP/1.1\r\n\r\n")
        assert wire.is_hung_up_on()
    assert not ann.story("join") and room.join(ann)


@pytest.mark.parametrize("frames", [[frame("ping")] * 2000, [frame("start", b"")], [frame("mail", [])]])
def test_a_guest_that_floods_or_oversteps_loses_its_seat(room, no_time_outs, frames):
    ann = room.host()
    with Peer(ann.address).join() as peer:
        peer.expect("place")
        with contextlib.suppress(HungUp):
            peer.write(b"".join(frames))
        assert peer.is_hung_up_on()
    eventually(lambda: seated(ann) == ["Ann"])


def test_a_caller_that_says_nothing_is_hung_up_on(room, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE", 0.1)
    with Wire(connect(room.host().address)) as wire:
        assert wire.is_hung_up_on()


@pytest.mark.slow
def test_idle_connections_push_out_each_other_and_no_player(room, no_time_outs):
    ann = room.host()
    with contextlib.ExitStack() as stack:
        slow = stack.enter_context(Peer(ann.address))
        idle = [
            stack.enter_context(Wire(connect(ann.address, STRANGER))) for _ in range(limits.HANDSHAKES + 5)
        ]
        assert all(wire.is_hung_up_on() for wire in idle[:6])
        assert ann.inside(lambda node: len(node.endpoint._handshakes)) == limits.HANDSHAKES
        slow.join("Cy").expect("place")
        room.join(ann)
        assert seated(ann) == ["Ann", "Cy", "Ben"]


@pytest.mark.slow
def test_failed_calls_leave_no_heap_of_buffers(room, monkeypatch):
    def buffers():
        return sum(type(each) is asyncio.sslproto.SSLProtocol for each in gc.get_objects())

    monkeypatch.setattr(limits, "HANDSHAKES", 16)
    ann = room.host()
    gc.collect()
    before = buffers()
    gc.disable()
    try:
        for _ in range(40):
            with Wire(connect(ann.address)) as wire:
                wire.write(b"GET / HTTP/1.1\r\n\r\n")
                wire.is_hung_up_on()
        assert buffers() - before <= limits.HANDSHAKES
    finally:
        gc.enable()


def test_an_address_that_calls_too_often_is_refused_alone(room, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", limits.Rate(0, 3))
    ann = room.host()
    for _ in range(3):
        Peer(ann.address, source=STRANGER).connection.close()
    with pytest.raises(OSError):
        Peer(ann.address, source=STRANGER)
    assert seated(room.join(ann)) == ["Ann", "Ben"]


def test_one_machine_cannot_keep_others_from_the_door(room, no_time_outs):
    ann = room.host(private=True)
    with contextlib.ExitStack() as stack:
        for _ in range(limits.KNOCKS):
            stack.enter_context(Peer(ann.address, source=STRANGER)).join().expect("knock")
        assert stack.enter_context(Peer(ann.address, source=STRANGER)).join().expect("refuse") == ["full"]
        room.join(ann)
        knocking = [each["name"] for each in ann.status["knocking"]]
        assert len(knocking) == limits.KNOCKS and knocking[-1] == "Ben"


@pytest.mark.slow
def test_a_game_in_play_tells_a_stranger_nothing_but_its_offer(room):
    ann, _ = players = room.game("Ann", "Ben")
    table = ann.audit().charter.table
    step = ann.status["step"]
    for request in (["return", table], ["beat", [], [[table, b"", True]]]):
        with Peer(ann.address).hello() as peer:
            peer.send(*request)
            assert (peer.offer[0], peer.receive()) == (room.title, ["refuse", "elsewhere"])
            with pytest.raises(HungUp):
                peer.receive()
    play(players)
    assert settled(players)[0]["step"] > step
