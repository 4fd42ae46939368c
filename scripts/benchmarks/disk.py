"""Asks on a disk that takes as long to sync as a real one. Needs a C compiler, to slow the syncs."""

import array
import contextlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import seconds, show
from benchmarks.processes import LONG_GAME, computers, deal, gather, turn
from p2p_fish.client.control import connect
from p2p_fish.errors import FishError
from p2p_fish.store.home import Home
from tests.lan.network import Computer

SYNC = 0.025  # seconds
VERY_SLOW_SYNC = 0.125  # so slow that syncs which don't wait for each other overlap
ASKS = 20


class Ask(NamedTuple):
    seconds: float
    syncs: float  # on each computer
    steps: float = 1
    in_a_row: float = 0


def syncs() -> None:
    if not shutil.which("cc"):
        sys.exit("This part can't run: it needs a C compiler.")
    with tempfile.TemporaryDirectory() as folder:
        shim = Path(folder, "slow_sync.so")
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-o", shim, Path(__file__).with_name("slow_sync.c")], check=True
        )
        solo = _solo(shim)
        show("An ask in a solo game for four, with 25 ms syncs", 1000 * solo.seconds, "ms")
        show("  syncs", solo.syncs, "an ask", 3)
        lan, slower = (_across_a_lan(shim, delay) for delay in (SYNC, VERY_SLOW_SYNC))
        show("An ask across three computers, with 25 ms syncs", 1000 * lan.seconds, "ms")
        show("  syncs on each computer", lan.syncs, "an ask")
        show("  steps", lan.steps, "an ask")
        show("  syncs in a row, until all that follows is shown", slower.in_a_row / slower.steps, "a step", 2)


def _solo(shim: Path) -> Ask:
    """The person's reply comes once the bots have had their turns, so all the asks of a game are counted."""
    with computers(1) as table:
        (ann,), log = table, _slow_down(table, shim, SYNC)
        ann.sit("solo", "--bots", 3, *LONG_GAME)
        asks = _follow(ann)
        ann.call("wait")
        first, synced, spent = len(asks), len(_starts(log)), 0.0
        while len(asks) < first + ASKS and (next_turn := turn(table)):
            spent += seconds(lambda words=next_turn[1]: ann.call(*words))
        count = len(asks) - first
        return Ask(spent / count, (len(_starts(log)) - synced) / count)


def _across_a_lan(shim: Path, delay: float) -> Ask:
    with computers(3) as table:
        log = _slow_down(table, shim, delay)
        gather(table)
        for computer in table:
            _follow(computer)
        deal(table)
        synced, times, in_a_row, steps = len(_starts(log)), list[float](), 0, 0
        while len(times) < ASKS and (next_turn := turn(table)):
            first, began = next_turn[0].status["step"], time.monotonic()
            times.append(seconds(lambda mover=next_turn[0], words=next_turn[1]: mover.call(*words)))
            in_a_row += _in_a_row([each for each in _starts(log) if each >= began], delay)
            steps += next_turn[0].status["step"] - first
        each = (len(_starts(log)) - synced) / len(table)
        return Ask(statistics.mean(times), *(total / len(times) for total in (each, steps, in_a_row)))


def _starts(log: Path) -> Sequence[float]:
    return array.array("d", log.read_bytes())


def _in_a_row(starts: Sequence[float], delay: float) -> int:
    """Return the longest run of syncs, on any of the computers, of which each began after the last ended."""
    count, ended = 0, 0.0
    for start in sorted(starts):
        if start >= ended:
            count, ended = count + 1, start + delay
    return count


def _slow_down(table: Sequence[Computer], shim: Path, delay: float) -> Path:
    """Return the file that gets the time of each sync."""
    log = shim.with_suffix(".log")
    log.write_bytes(b"")
    for computer in table:
        computer.env |= {
            "LD_PRELOAD": str(shim),
            "SYNC_LOG": str(log),
            "SYNC_MICROSECONDS": f"{delay * 1e6:.0f}",
        }
    return log


def _follow(computer: Computer) -> list[object]:
    """Watch a seat as a screen does, since what is shown must be synced too. The list grows by each ask."""
    asks: list[object] = []

    def watch() -> None:
        with contextlib.suppress(FishError):  # the seat ends
            for reply in connect(Home(computer.home), computer.name).watch():
                asks.extend(news for news in reply["news"] if news["event"] == "ask")

    threading.Thread(target=watch, daemon=True).start()
    return asks
