"""Proofs, whole tables and bots, in one process, with no network or disk."""

import gc
import random
import statistics
import sys
import time
from collections.abc import Iterator
from types import ModuleType

from benchmarks.measure import seconds, show, show_moves, units
from p2p_fish.bots.levels import make_bot
from p2p_fish.bots.simulate import play_out
from p2p_fish.crypto.elgamal import face_up, pack_ciphers, parse_ciphers
from p2p_fish.crypto.group import card_point, public_key, random_scalar
from p2p_fish.crypto.shuffle import shuffle, verify_shuffle
from p2p_fish.engine.model.bot import Bot, View
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.run.round import Round
from p2p_fish.plugins.catalog import make_rules
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.message import Kind
from p2p_fish.table.record import audit
from tests.table.helpers import Table

GAMES = {"go-fish": {"end": "all-books"}, "quartet": {}, "go-ticking": {"length": "full-deck"}}
FLIPS_AND_TAKES = {
    **dict.fromkeys(("old-maid", "tic-maid"), "take"),
    **dict.fromkeys(("memory", "tic-memory", "war", "tic-war"), "flip"),
}
TEN_DEALS = {"deals": "10", "to": "10000"}
DRIFT = 1.1  # no more than the first, but for the luck of the cards and the noise of the clock


def shuffles() -> None:
    costs = {size: _shuffle_cost(size) for size in (52, 125, 520)}
    show("Shuffle, prove and verify 52 cards", costs[52], "units", 1500)
    show("The same for 125 cards", costs[125], "units", 3600)
    show("520 cards against 52", costs[520] / costs[52], "times", 11)
    table = Table(2)
    table.run(until=lambda: table.seats[0].stage == "deal")
    sent = next(message for message in table.seats[0].log.held.values() if message.kind is Kind.SHUFFLE)
    show("One shuffle of 52, as a signed message", len(sent.blob), "bytes", 12_000)


def _shuffle_cost(size: int) -> float:
    key = public_key(random_scalar())
    deck, _ = shuffle(b"", key, [face_up(card_point("bench", str(card)), key) for card in range(size)])

    def once() -> None:
        mixed, proof = shuffle(b"", key, deck)
        verify_shuffle(b"", key, deck, parse_ciphers(pack_ciphers(mixed), size), proof)

    return statistics.median(units(once) for _ in range(15))


def tables() -> None:
    deals = [units(lambda: _to_the_next(Table(6), "ask")) / 6 for _ in range(5)]
    show("From start to hands dealt, six seats, 52 cards", statistics.median(deals), "units a seat")
    played = {game: Table(6, game, rules) for game, rules in GAMES.items()}
    for game, table in played.items():
        show_moves(f"An ask and all that follows, six seats, {game}", [_costs(table, "ask")], 1000)

    fished = played["go-fish"]
    record = fished.seats[0].record()
    show(f"The record of {fished.seats[0].step:,} steps of six-seat Go Fish", len(record) / 1000, "KB")
    show("  verifying it", seconds(lambda: audit(record, pinned_game)), "s")
    show("  restoring a seat from it", seconds(lambda: fished.restart(0)), "s")


def flips_and_takes() -> None:
    for game, verb in FLIPS_AND_TAKES.items():
        show_moves(
            f"A {verb} and all that follows, six seats, {game}", [_costs(Table(6, game), verb, 60)], 500
        )


def face_down_and_matches() -> None:
    take = statistics.mean(_costs(Table(4, "old-maid"), "take", 40))
    puts, with_calls = _puts(Table(4, "cheat"))
    show("A face-down play, four seats, cheat", puts, "units a seat")
    show("  against a take in old-maid", puts / take, "times", 2)
    show("  with everyone's sealed answer, and what follows a call", with_calls, "units a seat")

    times, sizes, waits = zip(*_deals(Table(4, "hearts", TEN_DEALS)), strict=True)
    show(f"The first of {len(times)} deals, four seats, hearts", times[0], "units a seat")
    show("  each later one against that", statistics.mean(times[1:]) / times[0], "times", DRIFT)
    show("  the last three against the second to fourth", sum(times[-3:]) / sum(times[1:4]), "times", DRIFT)
    show("  the memory that the first adds", sizes[0] / 1000, "KB a seat")
    show("  each later one against that", statistics.mean(sizes[1:]) / sizes[0], "times", DRIFT)
    show("  shuffles that anyone waits for, once all have read the score sheet", sum(waits), "steps", 0)


def _puts(table: Table) -> tuple[float, float]:
    """Return the mean cost of putting cards down until all have that as final, and of a whole turn."""
    alone, whole = list[float](), list[float]()
    gc.freeze()
    while len(alone) < 40 and _to_the_next(table, "put"):
        step = table.seats[0].step
        put = units(lambda step=step: table.run(until=lambda: all(each.step > step for each in table.seats)))
        alone.append(put / len(table.seats))
        whole.append((put + units(lambda: _to_the_next(table, "put"))) / len(table.seats))
    return statistics.mean(alone), statistics.mean(whole[:-1])


def _deals(table: Table) -> Iterator[tuple[float, float, int]]:
    """Yield each deal's cost and added memory for a seat, and its shuffles that came after the pause."""
    seat, seats = table.seats[0], len(table.seats)

    def scored() -> int:
        engine = seat.log.final.state.started
        return len(engine.score_sheet()) if engine else 0

    while not seat.play_is_over:
        gc.collect()
        gc.freeze()
        deals, step, size = scored(), seat.step, _reachable_bytes(seat)
        cost = units(lambda deals=deals: table.run(until=lambda: scored() > deals))
        kinds = [entry.messages[0].kind for entry in seat.log.chain[step + 1 :]]
        after_the_pause = kinds[kinds.index(Kind.SEAL) :] if deals else []
        yield cost / seats, _reachable_bytes(seat) - size, after_the_pause.count(Kind.SHUFFLE)


def _reachable_bytes(root: object) -> int:
    """Return the size of all the data that an object holds on to, without the program's own code."""
    seen, waiting, size = {id(root)}, [root], 0
    while waiting:
        size += sys.getsizeof(each := waiting.pop())
        for part in gc.get_referents(each):
            if id(part) not in seen and not (isinstance(part, type | ModuleType) or callable(part)):
                seen.add(id(part))
                waiting.append(part)
    return size


def _to_the_next(table: Table, verb: str) -> bool:
    """Play until someone must choose such a move and all else is done. False at the end of the game."""
    return table.run(
        until=lambda: (
            not table.queue and any(seat.choices[0].verb == verb for seat in table.seats if seat.choices)
        )
    )


def _costs(table: Table, verb: str, most: int = 200) -> list[float]:
    """Return the cost of each such move with all that follows from it, in units a seat."""

    def move() -> None:
        table.tick()
        _to_the_next(table, verb)

    costs: list[float] = []
    gc.freeze()  # or a move would pay for collecting among the other tables in this process
    while len(costs) <= most and _to_the_next(table, verb):
        costs.append(units(move) / len(table.seats))
    return costs[:-1]  # the last may take in the opening and the audit


class _Timed(Bot):
    def __init__(self, seed: int, times: list[float]) -> None:
        self._bot, self._times = make_bot("hard", random.Random(seed)), times

    def move(self, view: View) -> Move:
        began = time.process_time()
        move = self._bot.move(view)
        if len(view.moves) > 1:
            self._times.append(time.process_time() - began)
        return move


def bots() -> None:
    for game in GAMES:
        for players in (2, 4, 6):
            rules, times = make_rules(game, {}), list[float]()
            for seed in range(10):
                seated = [_Timed(seed, times) for _ in range(players)]
                play_out(Round(rules, players, SeatNo(0)), seated, random.Random(seed))
            show(
                f"A hard bot's choice, {game}, {players} seats",
                1000 * statistics.mean(times),
                "ms of CPU",
                10,
            )
