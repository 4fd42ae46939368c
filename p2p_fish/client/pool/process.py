"""A process that runs browsers' seats. A line of its input is a game file to load, or an order for a seat.

For each order a line goes back: seated, or why not. Each seat has a thread, as a terminal's has, so that
one seat's wait for the disk holds up no other.
"""

import asyncio
import contextlib
import gc
import json
import os
import sys
import threading
from collections.abc import Callable

import msgspec

from p2p_fish import clock
from p2p_fish.client.control import SeatFile
from p2p_fish.errors import Failure, FishError
from p2p_fish.locale.messages import Message, worded
from p2p_fish.net.tasks import run_quietly
from p2p_fish.node.node import Node
from p2p_fish.node.run import live
from p2p_fish.plugins.catalog import find_game
from p2p_fish.view.plan import Plan

_TIDY_SECONDS = 1.0
_OBJECTS_BETWEEN_SEARCHES = 10_000  # for garbage, of which a move makes little
_STOPPED = Message("pool.stopped", "The web server has stopped.")


class Order(msgspec.Struct):
    number: int
    plan: Plan


class _SeatThread(threading.Thread):
    def __init__(self, order: Order, answers: int) -> None:
        super().__init__()
        self._order = order
        self._answers = answers
        self._cut: Callable[[], object] = lambda: None

    def run(self) -> None:
        failure = None
        try:
            failure = run_quietly(live(self._order.plan, False, self._born, self._answer))
        finally:
            # Only the first answer counts.
            self._answer(worded(failure.as_json(), self._order.plan.language) if failure else None)

    def cut(self) -> None:
        with contextlib.suppress(RuntimeError):  # it has ended already
            self._cut()

    def _born(self, node: Node) -> None:
        loop = asyncio.get_running_loop()
        self._cut = lambda: loop.call_soon_threadsafe(node.fail, FishError(_STOPPED))

    def _answer(self, seat: SeatFile | Failure | None) -> None:
        with contextlib.suppress(OSError):
            os.write(self._answers, json.dumps((self._order.number, seat)).encode() + b"\n")


def main() -> None:
    gc.freeze()  # all that is loaded by now stays, and a search of it for garbage would hold up every seat
    gc.set_threshold(_OBJECTS_BETWEEN_SEARCHES)
    answers = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a game's file may print
    seats: list[_SeatThread] = []
    for line in sys.stdin.buffer:
        order = msgspec.json.decode(line, type=Order | str)
        if isinstance(order, str):
            with contextlib.suppress(FishError):  # a seat that needs the game says that it is missing
                find_game(order)
        else:
            seats = [*filter(_SeatThread.is_alive, seats), _SeatThread(order, answers)]
            seats[-1].start()
    # The server has gone, by choice or not. All that was shown is saved, and the next needs the profiles.
    for seat in seats:
        seat.cut()
    deadline = clock.now() + _TIDY_SECONDS
    for seat in seats:
        seat.join(max(deadline - clock.now(), 0))
    os._exit(0)


if __name__ == "__main__":
    main()
