"""No heap of signed messages keeps two honest seats from agreeing, or fills their disks."""

import secrets

import msgpack
import pytest

from p2p_fish.crypto.identity import Identity
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter
from p2p_fish.table.log.drop_votes import MAX_EPOCH, stop_body
from p2p_fish.table.log.holdings import MAX_CITED
from p2p_fish.table.message import MAX_MESSAGE, Kind
from p2p_fish.table.wire import pack
from tests.table.helpers import Table
from tests.table.test_carrying_on import at_a_choice, settle
from tests.table.test_tricks import signed, stop, tell, with_a_trickster

pytestmark = pytest.mark.slow

ANN, BEN, CY, DEE = range(4)


def wall(table, seat, base):
    """A stop for every epoch, each as long as it can be, and unlike those of any other wall."""
    for epoch in range(base.place.epoch + 1, MAX_EPOCH + 1):
        body = pack(((seat,), tuple(base.place), 0, [secrets.token_bytes(32) for _ in range(10)]))
        yield signed(table, seat, Kind.STOP, (epoch, 0), bytes(32), body)


def two_acks(table, seat, step=9, size=0):
    return [signed(table, seat, Kind.ACK, (9, step), secrets.token_bytes(32), bytes(size)) for _ in range(2)]


def test_a_wall_of_stops_does_not_keep_the_evidence_from_arriving():
    table, base = with_a_trickster(3)
    for me in (ANN, BEN):
        tell(table, me, *wall(table, CY, base), *two_acks(table, CY))
    assert sum(map(len, table.seats[ANN].missing(table.seats[BEN].reach()))) < 2000
    assert table.finish().result.cheaters == (CY,)


def test_a_dropped_seats_stops_are_neither_stored_nor_passed_on():
    table = at_a_choice()
    table.drop(CY)
    settle(table)
    stored = len(table.saved[ANN])
    tell(table, ANN, *wall(table, CY, table.seats[ANN].log.final))
    assert len(table.saved[ANN]) == stored
    assert table.seats[ANN].missing(table.seats[BEN].reach()) == []


def test_a_cheat_cannot_push_out_what_an_honest_stop_cites():
    table, _ = with_a_trickster(3)
    pairs = {me: two_acks(table, CY, step=me) for me in (ANN, BEN)}
    for me, pair in pairs.items():
        tell(table, me, *pair)
    while table.queue:
        table.tick()
    for cited in pairs[ANN]:
        tell(table, BEN, cited, *(ack for step in range(10, 20) for ack in two_acks(table, CY, step)))
    assert table.seats[BEN].log.drops


def test_two_messages_whose_ids_begin_alike_both_arrive():
    identities = [Identity(bytes([number]) * 32) for number in (1, 2, 3)]
    players = [
        [name, me.public, bytes(16), None, ""]
        for name, me in zip(("Ann", "Ben", "Mal"), identities, strict=True)
    ]
    rules = list(
        {
            "end": "first-out",
            "book": "4",
            "ask": "rank",
            "follow-up": "same",
            "after-miss": "left",
            "lucky-draw": "yes",
            "hand": "auto",
        }.items()
    )
    charter = Charter.decode(
        msgpack.packb([1, "Kitchen", "go-fish", rules, players, 1, None, None]), pinned_game
    )
    table = Table(among=(charter, identities))
    # Some 2^32 hashes found these two bodies, for this very charter.
    bodies = (bytes(25) + bytes.fromhex(tail) for tail in ("25740948c658d5a5", "92c8626a314d3c5c"))
    first, second = (signed(table, CY, Kind.ACK, (9, 9), bytes(32), body) for body in bodies)
    assert first.id[:8] == second.id[:8]
    table.away.add(CY)
    tell(table, ANN, first, second)
    assert table.finish().result.cheaters == (CY,)


def test_what_one_seats_stops_can_make_us_store_is_capped():
    table = at_a_choice()
    table.leave(CY)
    settle(table)
    base, before = table.seats[ANN].log.final, sum(map(len, table.saved[ANN]))
    for epoch in range(501, 601):
        junk = two_acks(table, CY, epoch, 65_000)
        citing = signed(table, BEN, Kind.STOP, (epoch, 0), base.head, stop_body({BEN}, base.place, 0, junk))
        tell(table, ANN, *junk, citing)
    assert sum(map(len, table.saved[ANN])) - before < (MAX_CITED + 1) * MAX_MESSAGE


def test_a_leaver_cannot_split_the_honest_by_calls_that_only_one_of_them_is_shown():
    table, base = with_a_trickster(4, ("go-fish", {"book": "2", "hand": "11"}))
    table.away.add(CY)
    goodbye = signed(table, DEE, Kind.GOODBYE, base.place, base.head)
    calls = stop(table, DEE, 50, {ANN, DEE}, base, calls=100)
    tell(table, ANN, goodbye, calls, stop(table, CY, 100, {ANN, BEN, CY}, base, calls=0))
    table.drop(CY)
    result = table.finish().result
    assert (result.left, result.dropped) == ((DEE,), (CY,))
