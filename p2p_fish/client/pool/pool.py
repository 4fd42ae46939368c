"""Spreads the seats over a few processes, so that a table's proofs are checked on every core at once."""

import asyncio
import contextlib
import itertools
import os
import threading
from concurrent.futures import Future
from pathlib import Path

import msgspec

from p2p_fish.client.control import SeatFile
from p2p_fish.client.launch import not_seated
from p2p_fish.client.pool.channel import SeatChannel
from p2p_fish.client.spawn import last_words, spawn
from p2p_fish.errors import Failure, FishError
from p2p_fish.locale.messages import Message
from p2p_fish.plugins.catalog import find_game
from p2p_fish.plugins.copies import is_intact, keep
from p2p_fish.view.plan import Plan

__all__ = ["SeatPool", "is_intact"]

_MOST_PROCESSES = 4  # each costs about 60 MB

Answer = tuple[int, SeatFile | Failure | None]  # to the order with that number


class SeatProcess:
    def __init__(self) -> None:
        try:
            self._process = spawn("p2p_fish.client.pool.process")
        except OSError as error:
            raise FishError(
                Message(
                    "pool.no-process",
                    "This computer can't run another seat ({why}): try again.",
                    why=error.strerror,
                )
            ) from None
        self._numbers = itertools.count()
        self._awaited: dict[int, Future[SeatFile | Failure | None]] = {}
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    def load(self, game_file: str) -> None:
        self._send(game_file)

    async def seat(self, plan: Plan) -> SeatChannel:
        number = next(self._numbers)
        answer = self._awaited[number] = Future()
        if not self._send({"number": number, "plan": plan}):
            self._settle(number, None)
        seat = await asyncio.wrap_future(answer)
        if isinstance(seat, SeatFile):
            return SeatChannel(seat)
        raise (
            FishError.from_json(seat)
            if seat
            else not_seated(await asyncio.to_thread(last_words, self._process))
        )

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
                self._settle(*msgspec.json.decode(line, type=Answer))
        self._process.wait()
        for number in list(self._awaited):
            self._settle(number, None)

    def _settle(self, number: int, seat: SeatFile | Failure | None) -> None:
        if (answer := self._awaited.pop(number, None)) and answer.set_running_or_notify_cancel():
            answer.set_result(seat)


class SeatPool:
    def __init__(self) -> None:
        self._turns = itertools.cycle(range(min(os.cpu_count() or 1, _MOST_PROCESSES)))
        self._processes: dict[int, SeatProcess] = {}
        self._game_files: list[str] = []

    def load(self, game_file: str, folder: Path) -> str:
        """Load a game here and in every process, and return the copy of its file that is kept in `folder`."""
        copy = keep(folder, find_game(game_file).revision) or game_file
        self._game_files.append(copy)
        for process in self._processes.values():
            process.load(copy)
        return copy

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
