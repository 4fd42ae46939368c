"""A player who belongs to this computer: a home with a key and a history, some settings, and a seat."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable, Coroutine
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from p2p_fish import clock
from p2p_fish.client.history import UnfinishedGame, unfinished_games
from p2p_fish.client.home import Home
from p2p_fish.client.players import chosen_name
from p2p_fish.client.pool.channel import SeatChannel
from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.people.decks import Decks
from p2p_fish.faces.web.people.notes import PlayerNote, move_profile, save_note
from p2p_fish.faces.web.people.seat import Seat
from p2p_fish.locale.messages import Message
from p2p_fish.text import MAX_NAME, clean, is_blank
from p2p_fish.view.plan import Plan


class Computer(Protocol):
    """What a player needs of the computer that serves them."""

    def name_for(self, player: "Player") -> str: ...

    async def take_seat(self, plan: Plan) -> SeatChannel: ...

    def explain(self, error: Exception) -> FishError: ...

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...


class Player:
    def __init__(self, folder: Path, note: PlayerNote, computer: Computer) -> None:
        self.id = folder.name
        self.home = Home(folder)
        self.note = note
        self.decks = Decks(folder)
        self.listeners: set[Callable[[], None]] = set()  # one for each open page that has this player
        self.heard = -math.inf  # when one of those was last heard
        self.talking = asyncio.Lock()  # so that lines arrive in the order in which they were typed
        self.trouble = ""  # why the host couldn't seat them
        self.explain = computer.explain
        self.seat = Seat(self)
        self._computer = computer
        self._reading: asyncio.Task[None] | None = None
        self._unfinished: list[UnfinishedGame] | None = None

    @property
    def name(self) -> str:
        """The name that others see. A new one counts from the next seat on."""
        return self.note.playing_as if self.seat.is_taken else self._computer.name_for(self)

    @property
    def is_here(self) -> bool:
        return clock.now() < self.heard + limits.SILENCE

    @property
    def quiet_for(self) -> float:
        return 0.0 if self.is_here else time.time() - self.note.seen

    def hear(self) -> None:
        self.heard, self.note.seen = clock.now(), time.time()

    def save(self) -> None:
        save_note(self.home.path, self.note)

    def speak(self, language: str) -> None:
        if language != self.note.language:
            self.note.language = language
            self.seat.follow_afresh()

    def unfinished(self) -> list[UnfinishedGame]:
        """Never waits for the store: the pages are told when it has been read."""
        if self._unfinished is None and not self.seat.is_taken:
            self._unfinished = []
            self._reading = self._computer.spawn(self._read_unfinished())
        return self._unfinished or []

    def seat_changed(self) -> None:
        if self.seat.is_taken:
            self._unfinished = None
        self.changed()

    def changed(self) -> None:
        for listener in self.listeners:
            listener()

    async def take_seat(self, plan: Plan) -> SeatChannel:
        note, name = self.note, self._computer.name_for(self)
        note.playing_as = next(iter(self.home.names()), note.playing_as)  # a move may have been cut short
        if name != note.playing_as and plan.kind != "resume":
            if self._reading:
                await asyncio.wait([self._reading])  # a folder can't be moved while its store is open
            move_profile(self.home.folder(note.playing_as), self.home, name)
            note.playing_as = name
        self.save()
        plan = replace(plan, home=str(self.home.path), name=note.playing_as, language=note.language)
        return await self._computer.take_seat(plan)

    async def _read_unfinished(self) -> None:
        with contextlib.suppress(FishError):  # a store that can't be read says so when a seat is taken
            games = await asyncio.to_thread(unfinished_games, self.home, self.note.playing_as)
            if self._unfinished is not None:
                self._unfinished = games
                self.changed()


def checked_name(typed: str) -> str:
    if is_blank(clean(typed, MAX_NAME)):
        raise FishError(
            Message(
                "web.blank-name", "A name needs at least one letter or sign that can be seen: type another."
            )
        )
    return chosen_name(typed)
