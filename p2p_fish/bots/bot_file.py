"""A computer player from a file that this computer's user has named."""

import random
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from traceback import walk_stack

from p2p_fish.engine.model.bot import Bot, View
from p2p_fish.engine.model.faults import Mistake, fault_at, fault_in_file
from p2p_fish.engine.model.moves import Move
from p2p_fish.plugins.loops import LoopGuard
from p2p_fish.plugins.running import read_source, run_source

MAX_SECONDS = 10


class FileBot(Bot):
    """The file is run afresh for each seat and round, so its own variables are that player's memory."""

    def __init__(self, path: str, rng: random.Random) -> None:
        super().__init__(rng)
        self._loops = LoopGuard(MAX_SECONDS - 1)
        module = run_source(read_source(path), path, self._loops)
        choose: Callable[[View], object] | None = getattr(module, "choose", None)
        if not callable(choose):
            raise fault_at(path, None, "it needs a function `choose(view)` that returns one of `view.moves`")
        self._path, self._choose = path, choose

    def move(self, view: View) -> Move:
        if not view.is_choice:
            return self.rng.choice(view.moves)
        # In a thread of its own, so that a file which never answers holds up neither play nor quitting.
        answer: Future[Move] = Future()
        thread = threading.Thread(target=self._think, args=(view, answer), daemon=True)
        thread.start()
        if wait([answer], MAX_SECONDS).done:
            return answer.result()
        running = walk_stack(sys._current_frames().get(thread.ident or 0))
        line = next((line for frame, line in running if frame.f_code.co_filename == self._path), None)
        self._loops.stopped = True
        raise fault_at(self._path, line, f"`choose` still hasn't answered after {MAX_SECONDS} seconds")

    def _think(self, view: View, answer: Future[Move]) -> None:
        moves = tuple(view.moves)
        try:
            chosen = self._choose(view)
            if chosen not in moves:
                raise Mistake(f"`choose` must return one of `view.moves`, and returned {chosen!r}")
            answer.set_result(moves[moves.index(chosen)])
        except BaseException as error:
            first_line = getattr(getattr(self._choose, "__code__", None), "co_firstlineno", None)
            answer.set_exception(fault_in_file(self._path, error, first_line))
