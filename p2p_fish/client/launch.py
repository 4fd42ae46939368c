"""Starts a seat, on a thread or in a process of its own. Heavy modules load only in the seat."""

import contextlib
import dataclasses
import json
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from p2p_fish.client.control import Control, SeatFile
from p2p_fish.client.spawn import SEAT_MODULE, last_words, spawn
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.store.home import Home
from p2p_fish.view.plan import Plan

if TYPE_CHECKING:
    from p2p_fish.node.node import Node


class Running:
    control: Control
    name: str
    node: "Node"  # belongs to the seat's thread

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.failure: FishError | None = None
        self._end: Callable[[], object] | None = None
        self._stopping = False
        self._settled = threading.Event()  # seated, or ended
        self._thread = threading.Thread(target=self._run, args=(plan,), name="seat", daemon=True)
        self._thread.start()
        try:
            while not self._settled.wait(0.1):  # on Windows, Ctrl+C can't break an endless wait
                pass
        except KeyboardInterrupt:
            self.stop()
            raise
        if not hasattr(self, "control"):
            raise self.failure or not_seated()

    def stop(self) -> None:
        """End the seat as `quit` does, and return when it has ended."""
        self._stopping = True
        if self._end:
            with contextlib.suppress(RuntimeError):  # it has ended already
                self._end()
        self._thread.join()

    def _run(self, plan: Plan) -> None:
        try:
            import asyncio

            from p2p_fish.net.tasks import run_quietly
            from p2p_fish.node.run import live

            def born(node: "Node") -> None:
                loop = asyncio.get_running_loop()
                self.node = node
                self._end = lambda: loop.call_soon_threadsafe(node.end, False)
                if self._stopping:
                    self._end()

            self.failure = run_quietly(live(plan, False, born, self._seated))
        finally:
            self._settled.set()

    def _seated(self, seat: SeatFile) -> None:
        self.control, self.name = Control(seat), seat.name
        self._settled.set()


def not_seated(cause: str = "") -> FishError:
    if not cause:
        return FishError(Message("launch.not-seated", "The seat ended before it was taken: try again."))
    return FishError(
        Message(
            "launch.broken",
            "The seat's program couldn't start ({cause}): install p2p-fish again.",
            cause=cause,
        ),
        private=True,
    )


def start(plan: Plan) -> Running:
    """Return once seated, or knocking. Raises FishError otherwise."""
    return Running(plan)


def detach(plan: Plan) -> Control:
    """Do as `start` does, in a process that outlives this one and its terminal."""
    plan = dataclasses.replace(plan, home=str(Home(plan.home).path))
    try:
        child = spawn(SEAT_MODULE)
    except OSError as error:
        raise FishError(
            Message(
                "launch.no-background",
                "The seat can't run in the background ({reason}): leave out --detach.",
                reason=error.strerror,
            )
        ) from None
    assert child.stdin and child.stdout
    try:
        with child.stdout:
            with child.stdin:
                child.stdin.write(json.dumps(dataclasses.asdict(plan)).encode())
            seat = SeatFile(**json.loads(child.stdout.readline()))
    except KeyboardInterrupt:
        child.terminate()
        raise
    except (OSError, ValueError):
        raise not_seated(last_words(child)) from None
    if not seat.token:
        raise seat.error() or not_seated()
    return Control(seat)
