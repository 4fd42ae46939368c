"""Write a new set of whole-record test vectors: python scripts/make_record_vectors.py NEW_FOLDER

Games are random, so each run differs. Those in protocol/vectors/records/ stay as they are.
"""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgpack

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from p2p_fish.bots.levels import make_bot
from p2p_fish.table.record import MAGIC, audit
from tests.table import cheats
from tests.table.helpers import Table, asks
from tests.table.test_cheats import cheated
from tests.table.test_vectors import events_hash

HEADER = len(MAGIC) + 1
GAMES = {
    "go-fish": ({}, cheats.Denies, 'says "Go Fish" while holding the rank'),
    "quartet": ({}, cheats.KeepsABook, "keeps a book in hand, which the audit finds"),
    "go-ticking": ({"deck": "40"}, cheats.PassesTheWrongCard, "passes a card that lacks the property"),
}


def choose(seat: Any) -> Any:
    return make_bot("normal", random.Random()).move(seat.round.view(seat.me))


def finished(table: Table) -> bytes:
    table.choose = choose
    table.finish()
    return table.honest[0].record()


def records() -> Iterator[tuple[str, str, bytes]]:
    for game, (rules, cheat, deed) in GAMES.items():
        yield f"{game}-honest", "An honest game", finished(Table(3, game, rules))
        yield f"{game}-cheat", f"Ben {deed}", finished(cheated(cheat, 3, game, rules, choose=choose))
        table = Table(3, game, rules)
        assert table.run(until=lambda table=table: asks(table.seats[0]) == 4)
        going, note = (
            (table.drop, "falls silent, and is voted out") if game == "quartet" else (table.leave, "leaves")
        )
        going(1)
        yield f"{game}-leaver", f"Ben {note}; the others build a new pile", finished(table)

    cancelled = finished(cheated(cheats.FalseReveal, 2, "go-fish", {}))
    yield "cancelled", "Ben's reveal doesn't match his commit, so there is no deal", cancelled
    table = Table(2)
    table.run(until=lambda: table.seats[0].step == 2)
    yield "unfinished", "The chain stops after the reveal", table.seats[0].record()

    for name, extra in (("repeated", None), ("foreign", table.saved[0][0])):
        charter, steps, evidence = msgpack.unpackb(cancelled[HEADER:])
        steps[0][0].append(extra or steps[0][0][0])
        yield (
            name,
            f"A {name} message in a step",
            cancelled[:HEADER] + msgpack.packb([charter, steps, evidence]),
        )

    table = cheated(cheats.FalseReveal, 3, "go-fish", {})
    table.away.add(2)
    table.run()
    yield "evidence", "The same false reveal, before the others have agreed to stop", table.seats[0].record()


def vectors(name: str, note: str, record: bytes) -> Iterator[dict[str, Any]]:
    file = f"{name}.fish"
    if name in ("repeated", "foreign"):
        yield {"file": file, "note": note, "damaged": True}
        return
    found = audit(record)
    yield {
        "file": file,
        "note": note,
        "game_id": found.charter.id.hex(),
        "head": found.head.hex(),
        "steps": found.steps,
        "finished": found.finished,
        "result": found.result.as_json(found.charter.names),
        "events_sha256": events_hash(found.replay_json()["events"]),
    }
    if name.endswith("honest"):
        shuffle = msgpack.unpackb(record[HEADER:])[1][2][0][0]
        for damage, note in (
            ({"flip": HEADER - 1}, "Another record version"),
            ({"flip": record.index(b"Ann")}, "A changed name"),
            ({"flip": record.index(shuffle) + len(shuffle) // 2}, "A changed shuffle"),
            ({"flip": len(record) - 1}, "A changed last signature"),
            ({"cut": len(record) - 1}, "The last byte is missing"),
        ):
            yield {"file": file, "note": note, "damaged": True, **damage}


if __name__ == "__main__":
    if len(sys.argv) != 2 or Path(sys.argv[1]).exists():
        sys.exit(__doc__)
    folder, index = Path(sys.argv[1]), []
    folder.mkdir()
    for name, note, record in records():
        (folder / f"{name}.fish").write_bytes(record)
        index += vectors(name, note, record)
    (folder / "index.json").write_text(json.dumps(index, indent=1) + "\n")
