"""The stored records of protocol version 1. Every later version must read them just so."""

import hashlib
import json
from pathlib import Path

import msgpack
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from p2p_fish.table.record import DamagedRecord, audit

FOLDER = Path(__file__).parents[2] / "protocol" / "vectors" / "records"
INDEX = json.loads((FOLDER / "index.json").read_text())


def events_hash(events):
    kept = [each for each in events if each["event"] in ("deal", "ask", "give", "draw", "lay", "leave")]
    return hashlib.sha256(json.dumps(kept, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def each_vector(damaged):
    chosen = [vector for vector in INDEX if vector.get("damaged", False) == damaged]
    return pytest.mark.parametrize("vector", chosen, ids=lambda vector: f"{vector['file']}: {vector['note']}")


def read(vector):
    data = bytearray((FOLDER / vector["file"]).read_bytes())
    if "flip" in vector:
        data[vector["flip"]] ^= 1
    return bytes(data[: vector.get("cut")])


@each_vector(damaged=False)
def test_a_good_record_gives_its_stored_result(vector):
    found = audit(read(vector))
    assert (found.charter.id.hex(), found.head.hex()) == (vector["game_id"], vector["head"])
    assert (found.steps, found.finished) == (vector["steps"], vector["finished"])
    assert found.result.as_json(found.charter.names).items() >= vector["result"].items()
    assert events_hash(found.replay_json()["events"]) == vector["events_sha256"]


@each_vector(damaged=True)
def test_a_bad_record_is_refused(vector):
    with pytest.raises(DamagedRecord):
        audit(read(vector))


def digest(label, *parts):
    items = (len(part).to_bytes(4) + part for part in (f"p2p-fish/{label}".encode(), *parts))
    return hashlib.sha256(b"".join(items)).digest()


@each_vector(damaged=False)
def test_the_specification_alone_leads_to_the_same_head(vector):
    """Follows protocol/log.md and protocol/record.md, with none of the package's code."""
    line, _, rest = read(vector).partition(b"\n")
    assert (line, rest[0]) == (b"p2p-fish record", 1)
    charter, steps, _ = msgpack.unpackb(rest[1:])
    keys = [Ed25519PublicKey.from_public_bytes(player[1]) for player in msgpack.unpackb(charter)[4]]
    head = game_id = digest("charter", charter)
    commits = {}

    def opened(blob):
        version, game, kind, _, step, named, seat, body = msgpack.unpackb(blob[:-64])
        keys[seat].verify(blob[-64:], blob[:-64])
        assert (version, game) == (1, game_id)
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
