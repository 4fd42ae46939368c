"""Print test vectors for the network, in the form that protocol/network.md describes.

    python scripts/make_network_vectors.py > protocol/vectors/network-3.json

This is written from the specification and imports nothing of p2p-fish, so the tests that give its output
to the program compare the two. Every run prints the same.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

import msgpack
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

PROTOCOL = Path(__file__).parents[1] / "protocol"
RECORD = "records/unfinished.fish"
Vector = dict[str, Any]


def digest(label: str, *parts: bytes) -> bytes:
    framed = (len(part).to_bytes(4, "big") + part for part in (b"p2p-fish/" + label.encode(), *parts))
    return hashlib.sha256(b"".join(framed)).digest()


def frame(*items: object) -> bytes:
    body: bytes = msgpack.packb(items)
    return len(body).to_bytes(4, "big") + body


def filled(byte: int, size: int = 32) -> bytes:
    return bytes([byte]) * size


def sign(private: bytes, signed: bytes) -> bytes:
    return Ed25519PrivateKey.from_private_bytes(private).sign(signed)


def public(private: bytes) -> bytes:
    return Ed25519PrivateKey.from_private_bytes(private).public_key().public_bytes_raw()


ANN_PRIVATE, BEN_PRIVATE = filled(1), filled(2)
ANN, BEN, CY = public(ANN_PRIVATE), public(BEN_PRIVATE), public(filled(3))
SECRET, SALT, ROOM, TABLE = filled(4), filled(5, 16), filled(6, 16), filled(7)
SERIAL = 1_700_000_000_000_000


def handshake() -> Vector:
    nonce = digest("link nonce", SECRET)
    cases = [
        ("as it should be", True, digest("link hello", ANN, nonce, BEN)),
        ("made for another listener", False, digest("link hello", CY, nonce, BEN)),
        ("made for another link", False, digest("link hello", ANN, digest("link nonce", filled(8)), BEN)),
    ]
    return {
        "listener": ANN,
        "dialler": BEN,
        "dialler_private": BEN_PRIVATE,
        "secret": SECRET,
        "nonce": nonce,
        "preamble": b"p2p-fish" + (3).to_bytes(2, "big"),
        "welcome": frame("welcome", nonce, None),
        "hello": [_case(note, valid, signed, "hello", BEN) for note, valid, signed in cases],
        "return": frame("return", TABLE),
    }


def words() -> list[Vector]:
    [listing] = re.findall(r"```\n(acorn.*?)```", (PROTOCOL / "network.md").read_text("utf-8"), re.DOTALL)
    return [
        {
            "host": host,
            "guest": guest,
            "secret": SECRET,
            "salt": salt,
            "words": " ".join(
                listing.split()[byte] for byte in digest("words", host, guest, SECRET, salt)[:4]
            ),
        }
        for host, guest, salt in ((ANN, BEN, SALT), (BEN, ANN, SALT), (ANN, BEN, filled(9, 16)))
    ]


def whereabouts() -> list[Vector]:
    def case(note: str, hosts: list[str], table: bytes = TABLE, port: int = 40123) -> Vector:
        signed = digest("whereabouts", table, _u64(SERIAL), port.to_bytes(2, "big"), *map(str.encode, hosts))
        valid = (table, port) == (TABLE, 40123)
        return _case(note, valid, signed, "whereabouts", BEN, SERIAL, hosts, 40123) | {"table": TABLE}

    return [
        case("two addresses", ["192.0.2.5", "198.51.100.7"]),
        case("no address", []),
        case("signed for another table", ["192.0.2.5"], table=filled(8)),
        case("signed for another port", ["192.0.2.5"], port=40124),
    ]


def talk() -> list[Vector]:
    def case(note: str, text: str, shown: str | None, room: bytes = ROOM) -> Vector:
        signed = digest("chat", room, _u64(SERIAL), text.encode())
        return _case(note, room == ROOM, signed, "say", BEN, SERIAL, text) | {"room": ROOM, "shown": shown}

    return [
        case("beyond ASCII", "Zoë, any 7s? 小明 🐟", "Zoë, any 7s? 小明 🐟"),
        case("signed as sent, and cleaned afterwards", " red\x1b[31m\n\u202efish ", "red[31m fish"),
        case("signed for another room", "hello", None, room=filled(8, 16)),
    ]


def watchers() -> list[Vector]:
    def case(note: str, valid: bool, admitted: bytes, barred: bytes) -> Vector:
        signed = digest("watchers", ROOM, _u64(SERIAL), admitted, barred, CY + "Zoë".encode())
        return _case(note, valid, signed, "watchers", BEN, SERIAL, [["Zoë", CY]], [CY, ANN], []) | {
            "room": ROOM
        }

    return [case("as it should be", True, CY + ANN, b""), case("signed with one key barred", False, CY, ANN)]


def people() -> list[Vector]:
    def case(
        note: str, state: list[Any], signed_state: list[Any] | None = None, room: bytes = ROOM
    ) -> Vector:
        away, covered, overdue, asks = signed_state or state
        flags = bytes([away, covered])
        signed = digest("person", room, _u64(SERIAL), flags, _u64(overdue), *map(msgpack.packb, asks))
        valid = room == ROOM and not signed_state
        return _case(note, valid, signed, "person", BEN, SERIAL, state) | {"room": ROOM}

    here, nudge, drop = [False, False, 0, []], ["nudge", ANN, SERIAL - 1, 2], ["drop", ANN, SERIAL - 1, 1]
    return [
        case("here", here),
        case("away and overdue", [True, False, SERIAL - 1, []]),
        case("covered", [False, True, 0, []]),
        case("two asks", [False, False, 0, [nudge, drop]]),
        case("signed for another room", here, room=filled(8, 16)),
        case("signed as away", [False, True, 0, []], [True, False, 0, []]),
        case("signed with another ask", [False, False, 0, [drop]], [False, False, 0, [nudge]]),
    ]


def frames() -> list[Vector]:
    """The frames of the waiting room and of watchers, which carry no signature."""
    ann, ben, cy = ["Ann", ANN, "", ""], ["Ben", BEN, "", "kitchen"], ["Minnow", CY, "easy", "Ann"]
    terms = ["Kitchen", "Ann", "war", [["battles", "2"]]]
    first = [*terms, 3, 4, False, "1", True, True, None, [ann, ben, cy], False]
    later = [*terms, 3, 0, True, "1", True, True, TABLE, [ann, cy], True]
    overdue = [ANN, [True, False, SERIAL, []]]
    contact = [CY, [["192.0.2.5", 40123]]]

    def case(note: str, *items: object, means: list[Any] | None = None, valid: bool = True) -> Vector:
        return {"note": note, "frame": frame(*items), "in_full": frame(*(means or items)) if valid else None}

    return [
        case("an offer", "welcome", digest("link nonce", SECRET), first),
        case("a browser's seat joins", "join", "Ben", filled(9, 16), SALT, "kitchen"),
        case(
            "a place in the first round",
            *(short := ["place", ROOM, first, [ann, ben, cy]]),
            means=[*short, [], 1, [], []],
        ),
        case(
            "a place between rounds", "place", ROOM, later, [ann, cy, ben], [ANN], 2, [["Ann", 1]], [contact]
        ),
        case("another host", "redirect", contact),
        case("a watcher who lacks the game", "watch", "Di", SALT, ROOM, filled(0), "0123456789abcdef"),
        case("a board", "board", ROOM, None, first, [ann, ben, cy], b"", [], False, [], [], [overdue]),
        case("version 2's roster", "roster", ROOM, [ann, ben], valid=False),
        case("seven players", "place", ROOM, first, [ann] * 7, valid=False),
        case("an item too many", "watch", "Di", SALT, None, filled(0), "", "", valid=False),
    ]


def reach() -> Vector:
    data = (PROTOCOL / "vectors" / RECORD).read_bytes()
    charter, steps, _ = msgpack.unpackb(data[len(b"p2p-fish record\n") + 1 :])
    heads = [digest("charter", charter)]
    for said, _, _ in steps:
        heads.append(digest("head", heads[-1], *(message[:-64] for message in said)))
    ids = [[digest("message", message[:-64]) for part in step for message in part] for step in steps]
    cases = [
        ("nothing yet", 0, heads[0], [], ids[0] + ids[1]),
        ("one step, and one message of the next", 1, heads[1], ids[1][:1], ids[1][1:]),
        ("everything", 0, heads[2], [], []),
        ("no seat", None, heads[1], [], ids[1]),
        ("a head that the peer doesn't know", 0, filled(8), [], []),
    ]
    return {
        "record": RECORD,
        "cases": [
            {
                "note": note,
                "reach": msgpack.packb([seat, head, b"".join(each[:16] for each in has)]),
                "answer": lacks,
            }
            for note, seat, head, has, lacks in cases
        ],
    }


def _case(note: str, valid: bool, signed: bytes, *fields: object) -> Vector:
    return {
        "note": note,
        "valid": valid,
        "signed": signed,
        "frame": frame(*fields, sign(BEN_PRIVATE, signed)),
    }


def _u64(number: int) -> bytes:
    return number.to_bytes(8, "big")


if __name__ == "__main__":
    parts = (handshake, words, whereabouts, talk, people, watchers, frames, reach)
    print(json.dumps({part.__name__: part() for part in parts}, indent=1, default=bytes.hex))
