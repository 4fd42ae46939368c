"""Each round keeps its charter's version, and what this program lacks is never called damage."""

import msgpack
import pytest

from p2p_fish.crypto.hashing import digest
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter
from p2p_fish.table.message import Kind, LogPosition, MessageKey, peek, sign
from p2p_fish.table.record import MAGIC, DamagedRecord
from p2p_fish.table.wire import Malformed, Unsupported
from tests.table.helpers import Table, audit, in_version, make_charter, next_charter

BRIEF = "go-fish", {"hand": "25"}
VERSION, TITLE, GAME, RULES, PLAYERS, ROUND, TABLE, FIRST, REVISION, TALK, WATCHERS, PLAYED, TALLY = range(13)


def changed(charter, changes):
    terms = msgpack.unpackb(charter.encode())
    return msgpack.packb([changes.get(index, item) for index, item in enumerate(terms)])


@pytest.mark.slow
def test_a_version_1_round_is_played_in_version_1_and_the_next_is_in_version_3():
    table = Table(among=in_version(1, make_charter(2, *BRIEF)))
    assert table.finish().result.verified
    assert {peek(blob).version for blob in table.saved[0]} == {1}
    assert table.seats[0].record()[len(MAGIC)] == 1
    following = Table(among=(next_charter(table.seats[0]), table.identities))
    following.run(until=lambda: following.seats[0].step)
    assert {peek(blob).version for blob in following.saved[0]} == {3}


def test_a_message_of_another_version_than_its_charter_is_nobodys():
    table = Table(2)
    goodbye = sign(
        table.identities[1],
        table.charter.id,
        MessageKey(1, Kind.GOODBYE, LogPosition(0, 0)),
        table.charter.id,
        b"",
        1,
    )
    with pytest.raises(Malformed):
        table.seats[0].receive(goodbye.blob)


@pytest.mark.parametrize(
    ("changes", "way_out"),
    [
        ({VERSION: 4}, "upgrade"),
        ({GAME: "poker"}, '"poker".*upgrade'),
        ({REVISION: "2"}, "another version.*upgrade"),
    ],
)
def test_an_unknown_version_game_or_revision_has_its_own_way_out(changes, way_out):
    charter, (ann, _) = make_charter(2)
    encoded = changed(charter, changes)
    with pytest.raises(Unsupported, match=way_out):
        Charter.decode(encoded, pinned_game)

    def record(game):
        commit = sign(ann, game, MessageKey(0, Kind.COMMIT, LogPosition(0, 1)), game)
        return MAGIC + b"\x03" + msgpack.packb([encoded, [[[commit.blob], [], []]], []])

    with pytest.raises(Unsupported, match=way_out):
        audit(record(digest("charter", encoded)))
    with pytest.raises(DamagedRecord, match="charter was changed"):
        audit(record(charter.id))


@pytest.mark.parametrize("name", ["B\U00013439en", "Änn", "می\u200cرم", "e\u0301\u0301\u0301\u0301"])
def test_a_name_is_valid_whatever_unicode_says_of_it(name):
    charter = make_charter(2)[0]
    players = msgpack.unpackb(charter.encode())[PLAYERS]
    players[1][0] = name
    assert Charter.decode(changed(charter, {PLAYERS: players}), pinned_game).names == ("Ann", name)


@pytest.mark.parametrize(
    "tally", [[["Ben", 1], ["Ann", 1]], [["Ann", 1], ["Ann", 1]], [["Ann", 0]], [["Ann", 3]], [["\x1b", 1]]]
)
def test_a_tally_has_one_spelling_and_no_more_wins_than_rounds(tally):
    charter = make_charter(2)[0]
    later = {ROUND: 3, TABLE: charter.id, PLAYED: 2}
    assert Charter.decode(changed(charter, later | {TALLY: [["Ann", 2]]}), pinned_game).tally == {"Ann": 2}
    with pytest.raises(Malformed):
        Charter.decode(changed(charter, later | {TALLY: tally}), pinned_game)


@pytest.mark.parametrize("kind", [Kind.FLIP, Kind.MIX, Kind.HAND])
def test_version_1_has_none_of_the_newer_steps(kind):
    charter, (ann, _) = make_charter(2)
    said = ann, charter.id, MessageKey(0, kind, LogPosition(0, 1)), charter.id, b""
    assert peek(sign(*said, 2).blob).kind is kind
    with pytest.raises(Malformed):
        peek(sign(*said, 1).blob)
