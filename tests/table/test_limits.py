"""A seat that floods or keeps stopping play can't fill the others' memory or disk, nor keep its place."""

import random
import secrets

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_fish.errors import FishError
from p2p_fish.plugins.catalog import make_rules
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter, Player
from p2p_fish.table.log.drop_votes import MAX_CALLS, MAX_EPOCH, stop_body
from p2p_fish.table.log.holdings import MAX_ASIDE
from p2p_fish.table.message import MAX_MESSAGE, Kind, LogPosition, MessageKey, peek, sign
from p2p_fish.table.wire import Malformed, Unsupported, unpack
from tests.table.helpers import Table, make_charter
from tests.table.test_carrying_on import at_a_choice, settle


def signed(table, seat, kind, place, head, body=b""):
    return sign(table.identities[seat], table.charter.id, MessageKey(seat, kind, place), head, body).blob


@pytest.mark.slow
def test_messages_from_the_future_are_neither_stored_nor_kept_nor_passed_on():
    table = at_a_choice()
    victim = table.seats[0]
    for step in range(100, 400):
        kind = random.Random(step).choice([Kind.MOVE, Kind.ACK, Kind.PARTED])
        assert not victim.receive(
            signed(table, 2, kind, LogPosition(0, step), secrets.token_bytes(32), bytes(999))
        )
    assert victim.drain().keep == []
    assert len(victim.log.aside) == MAX_ASIDE
    assert table.finish().result.verified


def test_one_piece_of_evidence_is_all_that_a_cheat_can_make_us_store():
    table = at_a_choice()
    victim = table.seats[0]
    for entry in victim.log.chain:
        for junk in range(20):
            victim.receive(signed(table, 2, Kind.MOVE, entry.next_place, entry.head, bytes([junk])))
    assert len(victim.drain().keep) <= 2
    assert list(victim.faults) == [2]


@pytest.mark.slow
def test_a_seat_that_keeps_stopping_play_runs_out_of_epochs_and_is_voted_out():
    table = at_a_choice()
    table.away.add(2)
    final = table.seats[0].log.final
    for epoch in (*range(1, MAX_CALLS + 1, 9), *range(MAX_CALLS, MAX_EPOCH + 1, 50)):
        body = stop_body({0, 1, 2}, final.place, min(epoch, MAX_CALLS), ())
        table.queue.append((0, signed(table, 2, Kind.STOP, LogPosition(epoch, 0), final.head, body)))
        while table.queue:
            table.tick()
    assert table.seats[0].log.stops.latest[0].epoch == MAX_CALLS
    table.drop(2)
    assert table.finish().result.dropped == (2,)


@pytest.mark.parametrize("lie", ["an unknown head", "missing evidence", "a false accusation"])
@pytest.mark.slow
def test_a_stop_that_does_not_stand_up_blames_nobody_and_shows_who_is_stalling(lie):
    table = at_a_choice(4)
    table.drop(3)
    table.away.add(2)
    final = table.seats[0].log.final
    honest_message = table.seats[0].log.chain[2].messages[3]
    head, place, cites = final.head, final.place, ()
    if lie == "an unknown head":
        head, place = secrets.token_bytes(32), final.next_place
    else:
        unseen = peek(signed(table, 3, Kind.GOODBYE, LogPosition(0, 0), table.charter.id))
        cites = (unseen if lie == "missing evidence" else honest_message,)
    stop = signed(table, 2, Kind.STOP, LogPosition(1, 0), head, stop_body({0, 1, 2}, place, 1, cites))
    table.queue.append((0, stop))
    settle(table)
    assert all(seat.waiting_for == {2} and not seat.faults for seat in table.here)
    table.drop(2)
    result = table.finish().result
    assert (result.dropped, result.cheaters) == ((2, 3), ())


def test_a_player_cannot_use_up_the_epochs_that_are_needed_to_drop_a_cheat():
    table = Table(3)
    seat = table.seats[0]
    with pytest.raises(FishError, match="too many votes"):
        for _ in range(MAX_CALLS):
            for out in ({1}, ()):
                seat.vote(out)
                seat.act()
    table.leave(2)
    assert table.finish().result.left == (2,)


def test_a_bad_signature_is_refused_and_blames_nobody():
    table = Table(2)
    table.seats[1].act()
    (blob,) = table.seats[1].drain().send
    for position in range(len(blob)):
        with pytest.raises(Malformed):
            table.seats[0].receive(blob[:position] + bytes([blob[position] ^ 1]) + blob[position + 1 :])
    assert not table.seats[0].faults
    assert table.seats[0].receive(blob)


def test_a_message_past_the_size_limit_is_refused():
    table = Table(2)
    with pytest.raises(Malformed, match="longer"):
        table.seats[0].receive(
            signed(table, 1, Kind.COMMIT, LogPosition(0, 1), table.charter.id, bytes(MAX_MESSAGE))
        )


@pytest.mark.parametrize(
    "data",
    [
        b"\x91" * 9 + b"\x00",
        b"\x91" * 5000 + b"\x00",
        b"\xdd\xff\xff\xff\xff",
        b"\xd4\x01\x00",
        b"\xc7\x00\x01",
        b"\x81\x90\x00",
        b"\xa1\xff",
        b"\x00\x00",
        b"",
    ],
)
def test_hostile_msgpack_is_refused(data):
    with pytest.raises(Malformed):
        unpack(data, tuple[tuple[int | str, ...], ...] | int | str, 10_000)


@given(st.binary(max_size=200))
def test_any_bytes_are_a_message_or_malformed(data):
    with pytest.raises(Malformed):
        peek(data)


@pytest.mark.parametrize(
    "change",
    [
        {"name": "ann"},
        {"key": bytes([1]) + bytes(31)},
        {"computer": "Den\n"},
        {"name": ""},
        {"name": "Ben\x1b[2J"},
        {"name": "B" * 21},
        {"runner": 1},
        {"runner": 7},
        {"level": "[bold]"},
        {"nonce": b""},
    ],
    ids=str,
)
def test_a_charter_with_an_unfit_player_is_refused(change):
    (ann, ben) = make_charter(2)[0].players
    unfit = Player(**{"name": ben.name, "key": ben.key, "nonce": ben.nonce, **change})
    with pytest.raises(FishError, match="can't start"):
        Charter.new("Kitchen", make_rules("go-fish", {}), [ann, unfit])


@pytest.mark.parametrize(
    ("field", "value"),
    [(0, 1), (1, "a\u202eb"), (2, "Go Fish"), (3, [["book", "Two"]]), (3, [["hand", "26"]]), (5, 2), (7, 0)],
)
def test_a_host_cannot_bend_the_charter_or_pick_who_starts(field, value):
    terms = msgpack.unpackb(make_charter(2)[0].encode())
    Charter.decode(msgpack.packb(terms), pinned_game)
    terms[field] = value
    with pytest.raises(Unsupported if value == "Go Fish" else Malformed):
        Charter.decode(msgpack.packb(terms), pinned_game)
