"""Makes a loop that never ends, in a game's or a bot's file, a mistake with a line.

The limit on laps is met at the same lap on every computer. The limits on time and memory are for a loop
whose laps are too heavy to get that far.
"""

import ast
import sys
import time
from typing import NamedTuple

from p2p_fish.engine.model.faults import Mistake

MAX_LAPS = 2_000_000
MAX_SECONDS = 4.0  # of CPU
MAX_MEGABYTES = 200
GUARD = "_p2p_fish_loops"  # the name under which a file's code finds its LoopGuard

_FREE_LAPS = {ast.While: 8, ast.For: 256}  # shorter loops aren't measured
_LAPS_AT_A_TIME = 8
_SECONDS_IF_KNOWN = 0.05  # for a loop that has been found endless before


class _Start(NamedTuple):
    seconds: float
    megabytes: float


class LoopGuard:
    """Watches the loops of one file."""

    def __init__(self, seconds: float) -> None:
        self.stopped = False  # every loop raises as soon as it is measured
        self._seconds = seconds
        self._endless_lines: set[int] = set()

    def check(self, line: int, laps: int, start: _Start | None) -> _Start:
        """Raise Mistake if the loop has gone too far. Return when it was first measured."""
        if start and laps > 100 * _LAPS_AT_A_TIME and laps % _LAPS_AT_A_TIME:
            return start
        now = _Start(time.thread_time(), _peak_megabytes())
        start = start or now
        seconds = _SECONDS_IF_KNOWN if line in self._endless_lines else self._seconds
        if laps > MAX_LAPS or self.stopped:
            limit = f"{MAX_LAPS:,} laps"
        elif now.seconds - start.seconds > seconds:
            limit = f"{self._seconds:g} seconds"
        elif now.megabytes - start.megabytes > MAX_MEGABYTES:
            limit = f"taking {MAX_MEGABYTES} MB of memory"
        else:
            return start
        self._endless_lines.add(line)
        raise Mistake(f"this loop still hasn't ended after {limit}")


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        import psutil

        return float(psutil.Process().memory_info().peak_wset / 2**20)
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


class _Guarding(ast.NodeTransformer):
    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        return self._guarded(loop)

    def visit_For(self, loop: ast.For) -> list[ast.stmt]:
        return self._guarded(loop)

    def _guarded(self, loop: ast.While | ast.For) -> list[ast.stmt]:
        self.generic_visit(loop)
        laps, start = f"_p2p_fish_laps_{loop.lineno}", f"_p2p_fish_start_{loop.lineno}"
        added = ast.parse(
            f"{laps}, {start} = 0, None\n"
            f"{laps} += 1\n"
            f"if {laps} > {_FREE_LAPS[type(loop)]}: {start} = {GUARD}.check({loop.lineno}, {laps}, {start})"
        )
        first_line = ast.Pass(lineno=loop.lineno, end_lineno=loop.lineno, col_offset=0, end_col_offset=0)
        for node in ast.walk(added):
            ast.copy_location(node, first_line)
        before, *each_lap = added.body
        loop.body[:0] = each_lap
        return [before, loop]


def guard_loops(tree: ast.Module) -> None:
    _Guarding().visit(tree)
