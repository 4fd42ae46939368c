"""Print test vectors for the evening, in the form that protocol/evening.md describes.

    python scripts/make_evening_vectors.py > protocol/vectors/evening-3.json

This is written from the specification and imports nothing of p2p-fish. Every run prints the same.
"""

import json
from typing import Any

import msgpack
from make_network_vectors import SERIAL, Vector, digest, filled, public, sign

PRIVATE = {
    name: filled(number) for number, name in enumerate(("Ann", "Ben", "Cy", "Minnow", "Di", "Guppy"), 1)
}
KEY = {name: public(private) for name, private in PRIVATE.items()}
NONCE = {name: filled(0x10 + number, 16) for number, name in enumerate(KEY)}
TABLE, HEAD = filled(7), filled(8)
SEATED, QUEUE, WINNER = ("Ann", "Minnow", "Ben", "Cy"), ["Ben", "Cy", "Ann", "Minnow"], "Cy"
RUNNER = {"Minnow": "Ann", "Guppy": "Ann"}
WAR, MEMORY = ("war", [["battles", "2"]]), ("memory", [["cards", "12"]])
Game = tuple[str, list[list[str]]]


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(value)
    return packed


def player(name: str, nonce: bytes, runner: object) -> list[Any]:
    return [name, KEY[name], nonce, runner, "easy" if name in RUNNER else "", ""]


def charter(
    game: Game, nonces: dict[str, bytes], number: int, queue: list[str], *tallies: list[Any]
) -> bytes:
    seats = list(nonces)
    players = [
        player(each, nonces[each], seats.index(RUNNER[each]) if each in RUNNER else None) for each in seats
    ]
    due = [seats.index(name) for name in queue]
    terms = [3, "Kitchen", *game, players, number, TABLE, due[0] if due else None, "1", True, True]
    return pack([*terms, number - 1, *tallies, due])


LAST = charter(WAR, {name: NONCE[name] for name in SEATED}, 2, QUEUE, [["Ben", 1]], [])
LAST_ID = digest("charter", LAST)


def proposal(
    game: Game, added: tuple[str, ...] = (), removed: tuple[str, ...] = (), order: tuple[str, ...] = ()
) -> list[Any]:
    entrants = [player(name, NONCE[name], KEY.get(RUNNER.get(name, ""))) for name in added]
    return [
        KEY["Ann"],
        1,
        game[0],
        "1",
        game[1],
        entrants,
        [KEY[name] for name in removed],
        [KEY[name] for name in order],
    ]


def case(
    note: str,
    game: Game,
    added: tuple[str, ...],
    removed: tuple[str, ...],
    without: tuple[str, ...],
    order: tuple[str, ...] = (),
) -> Vector:
    out = {*removed, *without}
    kept = [name for name in SEATED if name not in out and RUNNER.get(name) not in out]
    nonces = {name: NONCE[name][:6] + digest("nonce", HEAD, NONCE[name])[6:16] for name in kept}
    nonces |= {name: NONCE[name] for name in added if name not in kept and RUNNER.get(name) not in out}
    due = [*QUEUE[1:], QUEUE[0]]
    queue = [name for name in due if name in kept] + [name for name in nonces if name not in kept]
    if any(name in removed for name in due[: due.index(queue[0])]):
        queue = []
    nonces = {name: nonces[name] for name in (*order, *nonces)}
    proposed = proposal(game, added, removed, order)
    bots = [each for each in proposed[5] if each[3]], [KEY[name] for name in removed if name in RUNNER]
    return {
        "note": note,
        "proposal": pack(proposed),
        "without": [KEY[name] for name in without],
        "id": digest("terms", LAST_ID, pack([game[0], "1", game[1], *bots, proposed[7]])),
        "charter": charter(game, nonces, 3, queue, [["Ben", 1], [WINNER, 1]], [[WINNER, 1]])
        if len(nonces) > 1
        else None,
    }


def terms() -> list[Vector]:
    return [
        case("the same again", WAR, (), (), ()),
        case("another game", MEMORY, (), (), ()),
        case("a latecomer changes no id", WAR, ("Di",), (), ()),
        case("one bot for another", WAR, ("Guppy",), ("Minnow",), ()),
        case("the bots go with the host", WAR, ("Guppy", "Di"), (), ("Ann",)),
        case("one who was removed comes back last", WAR, ("Ben",), ("Ben",), ()),
        case("nobody is seated twice", WAR, ("Ben",), (), ()),
        case("too few are left", WAR, (), ("Cy",), ("Ann",)),
        case("the one who is due is voted out", WAR, (), (), ("Cy",)),
        case("the host sends away the one who is due", WAR, (), ("Cy",), ()),
        case("another seating changes no turn to start", WAR, ("Di",), (), (), ("Cy", "Di")),
    ]


def notes() -> list[Vector]:
    agreed = terms()[1]
    coming = digest("charter", agreed["charter"])

    def signed(
        note: str, valid: bool, table: bytes = TABLE, ready: str = "Ann", level: str = "easy"
    ) -> Vector:
        proposed = proposal(MEMORY, ("Guppy",))
        proposed[5][0][4] = level
        turns = [1, 2, 1]
        readiness = coming, 1, [coming, turns, sign(PRIVATE[ready], digest("again", coming, pack(turns)))]
        body = pack(
            [KEY["Ann"], SERIAL, LAST_ID, proposed, agreed["id"], [], *readiness, False, False, "hard"]
        )
        return {
            "note": note,
            "valid": valid,
            "bytes": body + sign(PRIVATE["Ann"], digest("note", table, body)),
        }

    return [
        signed("as it should be", True),
        signed("made for another table", False, table=filled(9)),
        signed("signed with another's signature", False, ready="Ben"),
        signed("a bot with no level", False, level=""),
    ]


def agreements() -> list[Vector]:
    def signed(note: str, coming: bytes, by: tuple[str, ...], valid: bool = True) -> Vector:
        turns = [3, 1, 2][: len(by) if valid else 3]
        again = digest("again", digest("charter", coming), pack(turns))
        signatures = [sign(PRIVATE[name], again) for name in by]
        signers = [KEY[name] for name in by] if valid else None
        return {"note": note, "bytes": pack([coming, turns, signatures]), "signers": signers}

    late, smaller = terms()[2]["charter"], terms()[4]["charter"]
    return [
        signed("neither a bot nor a latecomer signs", late, ("Ann", "Ben", "Cy")),
        signed("one signature is missing", late, ("Ann", "Ben"), valid=False),
        signed("without the host", smaller, ("Ben", "Cy")),
        signed("of another round", LAST, ()),
    ]


if __name__ == "__main__":
    last = {
        "charter": LAST,
        "head": HEAD,
        "stayers": [0, 1, 2, 3],
        "winners": [WINNER],
        "autoplayed": [WINNER],
    }
    parts = {part.__name__: part() for part in (terms, notes, agreements)}
    print(json.dumps({"last": last} | parts, indent=1, default=bytes.hex))
