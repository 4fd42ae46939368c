"""Write a new set of whole-record test vectors: python scripts/make_record_vectors.py NEW_FOLDER

The folder belongs in protocol/vectors/. Each run differs, and a released set never changes.
"""

import json
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgpack

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from p2p_fish.bots.levels import make_bot
from p2p_fish.crypto.hashing import digest
from p2p_fish.plugins.catalog import BUILT_IN, find_game
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.log.drop_votes import MAX_CALLS
from p2p_fish.table.log.evidence import equivocators
from p2p_fish.table.message import Kind
from p2p_fish.table.record import MAGIC, DamagedRecord, audit
from p2p_fish.table.wire import Unsupported, pack
from tests.table import cheats
from tests.table.helpers import Table, make_charter
from tests.table.test_cheats import cheated
from tests.table.test_endings import NeverOpens, dealt_at, until, votes_out_the_rest
from tests.table.test_one_result import ben_goes_quiet, led_by_ann, put_back, reunite
from tests.table.test_tricks import signed
from tests.table.test_vectors import VECTORS, events_hash

Record = tuple[str, str, bytes]  # a name, a note, and the file
ANN, BEN, CY = range(3)
SAID, CITED, ACKS = range(3)
HEADER = len(MAGIC) + 1
GAME_FILES = (VECTORS / "turnover.py", VECTORS / "medley.py")
SHORT = {
    "go-fish": {"hand": "15"},
    "quartet": {"book": "2"},
    "go-ticking": {"deck": "28"},
    "memory": {"cards": "12"},
    "tic-memory": {"cards": "12"},
    "war": {"battles": "6"},
    "cheat": {"plays": "10"},
    "tic-war": {"battles": "4"},
}
TWO_DEALS = "medley", "gin-rummy"
WAR = "war", {"battles": "2"}


def choose(seat: Any) -> Any:
    level = "easy" if seat.charter.compares_readings else "normal"
    return make_bot(level, random.Random()).move(seat.round.view(seat.me))


def finished(table: Table) -> bytes:
    table.choose = choose
    table.finish()
    return table.honest[0].record()


def steps_into_play(table: Table, count: int) -> bool:
    ann = table.seats[ANN]
    table.run(until=lambda: all(seat.dealt for seat in table.seats) and ann.step >= dealt_at(table) + count)
    return ann.stage == "play"


def under_way(players: int, game: str, rules: dict[str, str], count: int = 6) -> Table:
    return until(lambda: Table(players, game, rules), lambda table: steps_into_play(table, count))


def games() -> Iterator[Record]:
    for number, game in enumerate((*BUILT_IN, *(find_game(str(path)) for path in GAME_FILES))):
        rules, least = SHORT.get(game.name, {}), game.players[0]
        if any(rule.key == "deals" for rule in game.house_rules):
            rules = {"deals": "2" if game.name in TWO_DEALS else "1"} | rules
        table = Table(3 if game.name == "quartet" else least, game.name, rules)
        yield f"{game.name}-honest", "An honest game", finished(table)
        table = under_way(min(max(3, least), game.players[-1]), game.name, rules)
        going, note = (
            (table.drop, "falls silent, and is voted out") if number % 2 else (table.leave, "leaves")
        )
        going(BEN)
        yield f"{game.name}-leaver", f"Ben {note}", finished(table)


def cheating() -> Iterator[Record]:
    for kind, game in (
        (Kind.FLIP, "war"),
        (Kind.MIX, "old-maid"),
        (Kind.HAND, "old-maid"),
        (Kind.MOVE, "go-fish"),
        (Kind.DELIVER, "medley"),
        (Kind.UNSEAL, "medley"),
    ):
        cheat = type("SpoilsAProof", (cheats.SpoilsAProof,), {"at": kind})
        table = cheated(cheat, 2, game, SHORT.get(game, {}), choose=choose)
        yield f"false-{kind}", f"Ben's proof in a {kind} step fails", finished(table)
    table = until(
        lambda: Table(
            among=make_charter(3, "go-ticking", {"deck": "26"}, {CY: BEN}), kinds={CY: cheats.KeepsABook}
        ),
        lambda table: table.run(until=lambda: table.seats[CY].struck) and table.finish().faults,
    )
    yield "bot-cheats", "Ben's bot keeps a pair in hand, which bars Ben", finished(table)


def endings() -> Iterator[Record]:
    table = Table(2, *WAR)
    yield "true", "The game that forged.fish is cut from", finished(table)
    forger = votes_out_the_rest(table.fork(BEN, dealt_at(table)))
    yield "forged", "Ben cuts his log at the deal, and votes Ann out", forger.record()

    table = under_way(2, *WAR, count=3)
    table.away.add(BEN)
    for blob in votes_out_the_rest(table.fork(BEN, dealt_at(table))).drain().send:
        table.seats[ANN].receive(blob)
    yield "two-histories", "Ben sends Ann a stop that goes back on his acks", finished(table)

    table = under_way(2, *WAR, count=3)
    table.leave(ANN)
    forger = table.fork(BEN, dealt_at(table))
    forger.receive(table.seats[ANN].log.goodbyes[ANN].messages[0].blob)
    votes_out_the_rest(forger)
    yield "early-goodbye", "Ben votes Ann out at an earlier head than her goodbye names", forger.record()

    def last_vote() -> Table:
        table = Table(2, *WAR, kinds={BEN: NeverOpens})
        table.run()
        table.drop(BEN)
        return table

    for name, wins, whose in (("last-vote-won", True, "hers"), ("last-vote-lost", False, "his")):
        table = until(
            last_vote, lambda table, wins=wins: table.finish().result.winners == (ANN if wins else BEN,)
        )
        yield name, f"Ben never opens, and Ann votes him out; the best score is {whose}", finished(table)

    table = Table(among=make_charter(3, *WAR, {CY: ANN}))
    steps_into_play(table, 1)
    table.drop(BEN)
    yield "plays-on-alone", "Ann votes Ben out, and plays on against her own bot", finished(table)


def settlements() -> Iterator[Record]:
    """Endings that only version 3 has."""
    table = led_by_ann(Kind.OPEN)
    table.drop(ANN)
    yield "winner-dropped", "Ann has won, and is voted out before she opens", finished(table)
    reunite(table)
    yield "winner-opens-late", "The same, with her key as a postscript", table.seats[BEN].record()

    table = led_by_ann(Kind.CLOSE)
    table.away.clear()
    table.leave(ANN)
    yield "winner-leaves", "Ann has won, and leaves with her key in her goodbye", finished(table)

    table = ben_goes_quiet(ANN)
    table.seats[BEN].resumed = table.seats[BEN].was_absent = True
    reunite(table)
    yield "accepted", "Ann votes Ben out, and he accepts that when he is back", table.seats[ANN].record()

    table = under_way(4, *WAR, count=1)
    for name, away in (("half-with-seat-0", (2, 3)), ("half-without", (0, 1))):
        table.away.clear()
        table.queue.clear()
        table.drop(*away)
        yield name, "Two and two vote each other out", finished(table)

    table = under_way(3, *WAR, count=3)
    table.flush(votes_out_the_rest(put_back(table, CY, dealt_at(table))))
    table.away.add(CY)
    yield "backup", "Cy is put back from a backup, and votes the others out", finished(table)

    table = Table(2, "go-fish", {"hand": "24"})
    table.run(until=lambda: all(seat.log.final.state.next is Kind.SHARE for seat in table.seats))
    table.leave(BEN)
    yield "leaves-at-the-deal", "Ben leaves once the last shuffle is final", finished(table)

    table = Table(2, *WAR)
    table.seats[ANN].on_autoplay = True
    yield "autoplayed", "The computer plays for Ann", finished(table)

    table = under_way(2, "turnover", {}, count=2)
    table.seats[ANN].receive(signed(table, BEN, Kind.DIFFER, (0, 0), table.charter.id).blob)
    yield "divided", "Ben says that the game's file runs differently for him", table.seats[ANN].record()


def oddities() -> Iterator[Record]:
    """Each is a game that Ben leaves at once, with one thing changed."""
    table = Table(2, *WAR)
    table.run(until=lambda: all(seat.step for seat in table.seats))
    table.leave(BEN)
    record = finished(table)
    yield "cancelled", "Ben leaves before the deal", record
    opening, drop = table.seats[ANN].log.chain[0], table.seats[ANN].log.final
    stop = drop.messages[0]

    def changed(change: Callable[[list[Any], list[Any]], object]) -> bytes:
        charter, steps, evidence, _ = msgpack.unpackb(record[HEADER:])
        change(steps, evidence)
        return record[:HEADER] + msgpack.packb([charter, steps, evidence, []])

    def only(step: list[list[bytes]], evidence: list[list[bytes]]) -> bytes:
        return record[:HEADER] + msgpack.packb([table.charter.encode(), [step], evidence, []])

    def stop_with(calls: int, cited: Any) -> Callable[[list[Any], list[Any]], None]:
        body = pack(((ANN,), tuple(drop.parent.place), calls, (cited.id,)))
        again = signed(table, ANN, Kind.STOP, stop.place, stop.head, body)
        ack = signed(table, ANN, Kind.ACK, drop.place, digest("head", stop.head, again.signed))
        return lambda steps, _: steps.__setitem__(-1, [[again.blob], [cited.blob], [ack.blob]])

    commits, _, acks = msgpack.unpackb(record[HEADER:])[1][0]
    goodbye = drop.reasons[0].messages[0]
    wordy = signed(table, BEN, Kind.GOODBYE, goodbye.place, goodbye.head, bytes(65))
    unknown = signed(table, BEN, "wink", (0, 1), opening.head).blob
    invalid = [signed(table, BEN, Kind.COMMIT, (0, 1), opening.head, bytes([n])).blob for n in range(3)]
    yield "unknown-kind", "A message of an unknown kind", only([[commits[ANN], unknown], [], []], [])
    yield "ack-as-message", "An ack among the messages", only([[*commits, acks[ANN]], [], acks[1:]], [])
    yield (
        "invalid-instead",
        "An invalid message in place of a valid one",
        only([[commits[ANN], invalid[0]], [], acks], []),
    )
    yield (
        "invalid-beside",
        "An invalid message after the valid ones",
        only([[*commits, invalid[0]], [], acks], []),
    )
    yield "evidence-of-one", "An invalid message as evidence", only([commits, [], acks], [invalid[:1]])
    yield "evidence-of-three", "Three messages as one piece of evidence", only([commits, [], acks], [invalid])
    yield "too-many-calls", "A stop with 101 calls", changed(stop_with(MAX_CALLS + 1, goodbye))
    yield "wordy-goodbye", "A cited goodbye with too long a body", changed(stop_with(1, wordy))

    terms = msgpack.unpackb(table.charter.encode())
    for name, index, value in (("game", 2, "no-such-game"), ("revision", 8, "2")):
        charter = msgpack.packb([*terms[:index], value, *terms[index + 1 :]])
        yield f"unknown-{name}", f"An unknown {name}", record[:HEADER] + msgpack.packb([charter, [], [], []])


def finding(record: bytes) -> dict[str, Any]:
    try:
        found = audit(record, pinned_game)
    except DamagedRecord:
        return {"damaged": True}
    except Unsupported:
        return {"unsupported": True}
    return {
        "game_id": found.charter.id.hex(),
        "head": found.head.hex(),
        "steps": found.steps,
        "finished": found.finished,
        "result": found.result.as_json(found.charter.names),
        "scores": found.scores,
        "events_sha256": events_hash(found.replay_json()["events"]),
    } | ({"game_file": f"../{found.charter.rules.game}.py"} if found.charter.compares_readings else {})


def damage(file: str, record: bytes) -> Iterator[dict[str, Any]]:
    steps = msgpack.unpackb(record[HEADER:])[1]
    for note, blob, from_end in (
        ("R of the first signature", steps[0][SAID][0], 64),
        ("S of the last signature", steps[-1][ACKS][-1], 32),
    ):
        yield {
            "file": file,
            "note": f"A changed {note}",
            "damaged": True,
            "flip": record.index(blob) + len(blob) - from_end,
        }


if __name__ == "__main__":
    if len(sys.argv) != 2 or Path(sys.argv[1]).exists():
        sys.exit(__doc__)
    folder, index, made = Path(sys.argv[1]), [], {}
    folder.mkdir()
    for name, note, record in (*games(), *cheating(), *endings(), *settlements(), *oddities()):
        (folder / f"{name}.fish").write_bytes(made.setdefault(name, record))
        index.append({"file": f"{name}.fish", "note": note, **finding(record)})
        if name == "forged":
            seats = equivocators(
                (*audit(made["true"], pinned_game).messages, *audit(record, pinned_game).messages)
            )
            index[-1] |= {
                "beside": "true.fish",
                "two_histories": [audit(record, pinned_game).charter.names[s] for s in seats],
            }
    index += damage("true.fish", made["true"])
    (folder / "index.json").write_text(json.dumps(index, indent=1) + "\n")
