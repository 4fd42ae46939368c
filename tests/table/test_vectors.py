"""The stored records of each protocol version. Every later version must read them just so."""

import hashlib
import json
from pathlib import Path

import msgpack
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from p2p_fish.plugins.catalog import BUILT_IN, find_game
from p2p_fish.table.log.evidence import equivocators
from p2p_fish.table.message import Kind, peek
from p2p_fish.table.record import MAGIC, DamagedRecord
from p2p_fish.table.wire import Unsupported
from tests.table.helpers import audit

pytestmark = pytest.mark.slow

VECTORS = Path(__file__).parents[2] / "protocol" / "vectors"
INDEX = [
    vector | {"folder": index.parent.name}
    for index in sorted(VECTORS.glob("records*/index.json"))
    for vector in json.loads(index.read_text())
]
GAPS = "invalid-instead.fish", "wordy-goodbye.fish"  # each has a step that never becomes final
HASHED = "deal", "ask", "give", "draw", "lay", "leave", "take", "flip", "stake", "collect"


def events_hash(events, version=3):
    hashed = HASHED if version < 3 else (*HASHED, "put", "pass", "play", "score")
    kept = [each for each in events if each["event"] in hashed]
    return hashlib.sha256(json.dumps(kept, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def label(vector):
    return "{folder}/{file}: {note}".format(**vector)


def each_vector(key):
    chosen = [vector for vector in INDEX if vector.get(key)]
    return pytest.mark.parametrize("vector", chosen, ids=label)


def read(vector, key="file"):
    if "game_file" in vector:
        find_game(str(VECTORS / vector["folder"] / vector["game_file"]))
    data = bytearray((VECTORS / vector["folder"] / vector[key]).read_bytes())
    if "flip" in vector:
        data[vector["flip"]] ^= 1
    return bytes(data[: vector.get("cut")])


@each_vector("result")
def test_a_good_record_gives_its_stored_result(vector):
    found = audit(read(vector))
    assert (found.charter.id.hex(), found.head.hex()) == (vector["game_id"], vector["head"])
    assert (found.steps, found.finished) == (vector["steps"], vector["finished"])
    assert found.result.as_json(found.charter.names).items() >= vector["result"].items()
    assert found.scores == vector.get("scores", found.scores)
    assert events_hash(found.replay_json()["events"], found.charter.version) == vector["events_sha256"]


@each_vector("damaged")
def test_a_bad_record_is_refused(vector):
    with pytest.raises(DamagedRecord):
        audit(read(vector))


@each_vector("unsupported")
def test_a_record_of_an_unknown_game_is_not_called_damaged(vector):
    with pytest.raises(Unsupported):
        audit(read(vector))


@each_vector("beside")
def test_two_records_show_who_signed_two_histories(vector):
    one, other = audit(read(vector)), audit(read(vector, "beside"))
    seats = equivocators((*one.messages, *other.messages))
    assert [one.charter.names[seat] for seat in sorted(seats)] == vector["two_histories"]


def test_the_newest_version_has_vectors_of_every_game_and_every_kind_of_message():
    games, kinds = set(), set()
    for vector in INDEX:
        if vector["folder"] == "records-3" and vector.get("finished"):
            charter, steps, _, postscripts = msgpack.unpackb(read(vector)[len(MAGIC) + 1 :])
            kinds.update(peek(blob).kind for blob in postscripts)
            games.add(msgpack.unpackb(charter)[2])
            kinds.update(peek(blob).kind for step in steps for part in step for blob in part)
    assert games > {game.name for game in BUILT_IN}
    assert kinds == set(Kind) - {Kind.PARTED}


def digest(label, *parts):
    items = (len(part).to_bytes(4) + part for part in (f"p2p-fish/{label}".encode(), *parts))
    return hashlib.sha256(b"".join(items)).digest()


@pytest.mark.parametrize(
    "vector", [each for each in INDEX if "head" in each and each["file"] not in GAPS], ids=label
)
def test_the_specification_alone_leads_to_the_same_head(vector):
    """Follows protocol/log.md and protocol/record.md, with none of the package's code."""
    line, _, rest = read(vector).partition(b"\n")
    charter, steps, *_ = msgpack.unpackb(rest[1:])
    assert (line, rest[0]) == (b"p2p-fish record", msgpack.unpackb(charter)[0])
    keys = [Ed25519PublicKey.from_public_bytes(player[1]) for player in msgpack.unpackb(charter)[4]]
    head = game_id = digest("charter", charter)
    commits = {}

    def opened(blob):
        version, game, kind, _, step, named, seat, body, *_ = msgpack.unpackb(blob[:-64])
        keys[seat].verify(blob[-64:], blob[:-64])
        assert (version, game) == (rest[0], game_id)
        return kind, step, named, seat, body and msgpack.unpackb(body)

    for number, (said, cited, acks) in enumerate(steps, start=1):
        cites = set()
        for kind, step, named, seat, body in map(opened, said):
            if kind == "stop":
                cites.update(body[3])
                continue
            assert (step, named) == (number, head)
            if kind == "commit":
                commits[seat] = body[0]
            elif kind == "reveal":
                assert commits[seat] == digest("commit", game_id, bytes([seat]), *body[:2])
        assert cites == {digest("message", blob[:-64]) for blob in cited}
        head = digest("head", head, *(blob[:-64] for blob in said))
        assert {opened(ack)[:3] for ack in acks} == {("ack", number, head)}
    assert (game_id.hex(), head.hex(), len(steps)) == (vector["game_id"], vector["head"], vector["steps"])
