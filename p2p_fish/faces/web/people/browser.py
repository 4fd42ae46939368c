"""A browser that has been let in. Its key opens some of this computer's players."""

import asyncio
import math
import re
import time
from collections.abc import Callable
from pathlib import Path

from p2p_fish import clock
from p2p_fish.client.network import Allowance
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.people.notes import TV, BrowserNote, PlayerNote, save_note
from p2p_fish.faces.web.people.player import Computer, Player

_DEVICES = {
    "TV|AFT[A-Z]|Tizen|Web0S": "TV",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac/iPad",
    "Windows": "Windows",
    "Linux": "Linux",
}


class Browser:
    def __init__(self, folder: Path, note: BrowserNote, computer: Computer) -> None:
        self.folder = folder
        self.note = note
        self.tv = Player(folder / "tv", PlayerNote(TV, TV, given=TV), computer)
        self.listeners: set[Callable[[], None]] = set()  # one for each open page
        self.heard = -math.inf
        self.costly = Allowance(limits.COSTLY)
        self.calls: dict[tuple[str, int], asyncio.Task[object]] = {}  # the latest, by tab and number
        self.claims: list[str] = []  # the players whose keys it has asked for
        self.asked: set[str] = set()  # all that it has ever asked for
        self.refused: str | None = None  # the name of the last that it didn't get

    @property
    def is_here(self) -> bool:
        return clock.now() < self.heard + limits.SILENCE

    def hear(self) -> None:
        self.heard, self.note.seen = clock.now(), time.time()

    def changed(self) -> None:
        for listener in self.listeners:
            listener()

    def save(self) -> None:
        save_note(self.folder, self.note)


def device_of(user_agent: str) -> str:
    return next((name for sign, name in _DEVICES.items() if re.search(sign, user_agent)), "browser")
