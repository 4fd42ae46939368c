"""Spreads the seats over a few processes, so that a table's proofs are checked on every core at once."""

import asyncio
import contextlib
import itertools
import os
import threading
from concurrent.futures import Future

import msgspec

from p2p_fish.client.control import SeatFile
from p2p_fish.client.spawn import spawn
from p2p_fish.errors import FishError
from p2p_fish.view.plan import Plan

_MOST_PROCESSES = 4  # each costs about 60 MB
_NOT_SEATED = "The seat ended before it was taken: try again."


class SeatProcess:
    def __init__(self) -> None:
        try:
            self._process = spawn("p2p_fish.faces.web.seat_process")
        except OSError as error:
            raise FishError(f"This computer can't run another seat ({error.strerror}): try again.") from None
        self._numbers = itertools.count()
        self._awaited: dict[int, Future[SeatFile]] = {}
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    def load(self, game_file: str) -> None:
        self._send(game_file)

    async def seat(self, plan: Plan) -> SeatFile:
        number = next(self._numbers)
        answer = self._awaited[number] = Future()
        if not self._send({"number": number, "plan": plan}):
            raise FishError(_NOT_SEATED)
        seat = await asyncio.wrap_future(answer)
        if not seat.token:
            raise FishError(seat.failure or _NOT_SEATED)
        return seat

    def close(self) -> None:
        """End every seat with no goodbye, so that its table keeps its place."""
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._process.wait()

    def _send(self, order: object) -> bool:
        assert self._process.stdin
        try:
            self._process.stdin.write(msgspec.json.encode(order) + b"\n")
            self._process.stdin.flush()
        except OSError:
            return False
        return True

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines, contextlib.suppress(msgspec.DecodeError):
            for line in lines:
                self._settle(*msgspec.json.decode(line, type=tuple[int, SeatFile]))
        self._process.wait()
        for number in list(self._awaited):
            self._settle(number, SeatFile(""))

    def _settle(self, number: int, seat: SeatFile) -> None:
        if (answer := self._awaited.pop(number, None)) and answer.set_running_or_notify_cancel():
            answer.set_result(seat)


class SeatPool:
    def __init__(self) -> None:
        self._turns = itertools.cycle(range(min(os.cpu_count() or 1, _MOST_PROCESSES)))
        self._processes: dict[int, SeatProcess] = {}
        self._game_files: list[str] = []

    def load(self, game_file: str) -> None:
        self._game_files.append(game_file)
        for process in self._processes.values():
            process.load(game_file)

    def next(self) -> SeatProcess:
        """They take turns, since those who sit down one after another are mostly at one table."""
        turn = next(self._turns)
        if turn not in self._processes or not self._processes[turn].alive:
            self._processes[turn] = SeatProcess()
            for game_file in self._game_files:
                self._processes[turn].load(game_file)
        return self._processes[turn]

    def close(self) -> None:
        for process in self._processes.values():
            process.close()
