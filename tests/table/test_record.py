"""A record is accepted whole or not at all, and damage blames nobody."""

import random

import msgpack
import pytest

from p2p_fish.table.message import Kind, LogPosition, MessageKey, sign
from p2p_fish.table.record import MAGIC, DamagedRecord
from p2p_fish.table.wire import Unsupported
from tests.table.helpers import audit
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
    charter, steps, evidence, postscripts = msgpack.unpackb(record[HEADER:])
    change(steps, evidence)
    return record[:HEADER] + msgpack.packb([charter, steps, evidence, postscripts])


def test_a_changed_bit_anywhere_is_damage(table):
    record = table.seats[0].record()
    rng = random.Random(1)
    for position in (
        *range(HEADER - 1),
        *range(HEADER, HEADER + 40),
        *rng.sample(range(len(record)), 25),
        len(record) - 1,
    ):
        damaged = bytearray(record)
        damaged[position] ^= 1 << rng.randrange(8)
        with pytest.raises(DamagedRecord):
            audit(bytes(damaged))


@pytest.mark.parametrize("keep", [0, 5, HEADER - 1, HEADER, 300, -1])
def test_a_file_cut_short_is_damage(table, keep):
    with pytest.raises(DamagedRecord):
        audit(table.seats[0].record()[:keep])


SAID, CITED, ACKS = range(3)
LOSSES = {
    "the first message": lambda steps, _: steps[0][SAID].pop(),
    "an ack": lambda steps, _: steps[3][ACKS].pop(),
    "a step": lambda steps, _: steps.pop(len(steps) // 2),
    "the last step": lambda steps, _: steps.pop(),
    "the last ack": lambda steps, _: steps[-1][ACKS].pop(),
    "a goodbye, to make it look like silence": lambda steps, _: steps[-3][CITED].pop(),
}
ADDITIONS = {
    "a repeat": lambda steps, _, extra: steps[0][ACKS].append(steps[0][ACKS][0]),
    "another order": lambda steps, _, extra: steps[0][SAID].reverse(),
    "a stray message": lambda steps, _, extra: steps[2][SAID].append(extra),
    "a stray citation": lambda steps, _, extra: steps[-2][CITED].append(extra),
    "a step after the end": lambda steps, _, extra: steps.append([[extra], [], []]),
    "evidence after the end": lambda _, evidence, extra: evidence.append([extra]),
}


@pytest.mark.parametrize("lost", LOSSES)
def test_missing_messages_mean_unfinished(table, lost):
    checked = audit(rewritten(table, LOSSES[lost]))
    assert not checked.finished
    assert (checked.result.verified, checked.result.winners, checked.faults) == (False, (), {})


def test_a_bad_signature_is_damage_even_after_a_gap(table):
    def change(steps, _):
        steps.pop(1)
        steps[-1][ACKS][0] = steps[-1][ACKS][0][:-64] + bytes(64)

    with pytest.raises(DamagedRecord):
        audit(rewritten(table, change))


@pytest.mark.parametrize("added", ADDITIONS)
def test_nothing_can_be_added_to_a_record(table, added):
    extra = sign(
        table.identities[0], table.charter.id, MessageKey(0, Kind.MOVE, LogPosition(0, 999)), bytes(32)
    ).blob
    with pytest.raises(DamagedRecord):
        audit(rewritten(table, lambda steps, evidence: ADDITIONS[added](steps, evidence, extra)))


def test_honest_messages_offered_as_evidence_blame_nobody(table):
    def change(steps, evidence):
        shuffle, move = steps[2][SAID][0], steps[6][SAID][0]
        del steps[6:]
        evidence += [[shuffle], [move], [move, move], [shuffle, move], []]

    assert audit(rewritten(table, change)).faults == {}


def test_a_record_of_a_later_version_asks_for_an_upgrade(table):
    with pytest.raises(Unsupported, match="upgrade"):
        audit(MAGIC + b"\x04" + table.seats[0].record()[HEADER:])


def test_the_replay_shows_the_stayers_cards_and_not_the_leavers(table):
    replay = audit(table.seats[0].record()).replay_json()
    deals = {event["player"]: event["cards"] for event in replay["events"] if event["event"] == "deal"}
    assert all(deals["Ann"])
    assert deals["Ben"] == [None] * 5
    assert {"event": "leave", "player": "Ben"} in replay["events"]
    assert replay["result"]["winners"] == ["Ann"]
