"""A record is accepted whole or not at all, and damage blames nobody."""

import random

import msgpack
import pytest

from p2p_fish.table.message import Kind, Place, Slot, peek, sign
from p2p_fish.table.record import MAGIC, DamagedRecord, audit
from tests.table.test_carrying_on import playing

HEADER = len(MAGIC) + 1


@pytest.fixture(scope="module")
def table():
    table = playing(2)
    table.leave(1)
    table.finish()
    return table


def rewritten(table, change):
    record = table.seats[0].record()
    charter, blobs = msgpack.unpackb(record[HEADER:])
    return record[:HEADER] + msgpack.packb([charter, change(blobs)])


def test_a_changed_bit_anywhere_is_damage(table):
    record = table.seats[0].record()
    rng = random.Random(1)
    for position in (*range(HEADER + 8), *rng.sample(range(len(record)), 25), len(record) - 1):
        damaged = bytearray(record)
        damaged[position] ^= 1 << rng.randrange(8)
        with pytest.raises(DamagedRecord):
            audit(bytes(damaged))


@pytest.mark.parametrize("keep", [0, 5, HEADER - 1, HEADER, 300, -1])
def test_a_file_cut_short_is_damage(table, keep):
    with pytest.raises(DamagedRecord):
        audit(table.seats[0].record()[:keep])


def test_missing_messages_mean_unfinished(table):
    count = len(msgpack.unpackb(table.seats[0].record()[HEADER:])[1])
    for lost in (0, 7, count // 2, *range(count - 6, count)):
        checked = audit(rewritten(table, lambda blobs, lost=lost: blobs[:lost] + blobs[lost + 1 :]))
        assert not checked.finished
        assert (checked.result.verified, checked.result.winners, checked.faults) == (False, (), {})


def test_a_goodbye_cannot_be_taken_out_to_make_it_look_like_silence(table):
    without = rewritten(table, lambda blobs: [blob for blob in blobs if peek(blob).kind is not Kind.GOODBYE])
    assert not audit(without).finished


def test_nothing_can_be_added_to_a_finished_record(table):
    extra = sign(table.identities[0], table.charter.id, Slot(0, Kind.MOVE, Place(0, 999)), bytes(32)).blob
    for change in (lambda blobs: [*blobs, extra], lambda blobs: [*blobs, blobs[0]]):
        with pytest.raises(DamagedRecord):
            audit(rewritten(table, change))


def test_a_record_of_a_later_version_asks_for_an_upgrade(table):
    with pytest.raises(DamagedRecord, match="upgrade"):
        audit(MAGIC + b"\x02" + table.seats[0].record()[HEADER:])


def test_the_replay_shows_the_stayers_cards_and_not_the_leavers(table):
    replay = audit(table.seats[0].record()).replay_json()
    deals = {event["player"]: event["cards"] for event in replay["events"] if event["event"] == "deal"}
    assert all(deals["Ann"])
    assert deals["Ben"] == [None] * 5
    assert {"event": "leave", "player": "Ben"} in replay["events"]
    assert replay["result"]["winners"] == ["Ann"]
