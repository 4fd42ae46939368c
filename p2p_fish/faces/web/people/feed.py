"""What a page has yet to be told. A cursor says how far a page has come, so one that wakes catches up."""

import asyncio
import contextlib
import secrets
from collections import deque
from collections.abc import Callable
from itertools import islice

from p2p_fish.faces.web import limits
from p2p_fish.view.status import News


class Feed:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change: Callable[[], None] = lambda: None
        self._change = asyncio.Event()
        self._changes = 0
        self.begin()
        self._on_change = on_change

    def begin(self) -> None:
        """Start a new story, in which no earlier cursor has a place."""
        self._story = secrets.token_hex(4)
        self._latest: deque[News] = deque()
        self._length = 0
        self._live_from = 0
        self.changed()

    def add(self, news: list[News], live: bool) -> None:
        self._latest += news
        self._length += len(news)
        if not live:
            self._age(self._story, self._length)
        elif news:
            asyncio.get_running_loop().call_later(limits.SCENES, self._age, self._story, self._length)
        self.changed()

    def changed(self) -> None:
        self._changes += 1
        self._change.set()
        self._change = asyncio.Event()
        self._on_change()

    async def until(self, holds: Callable[[], object]) -> None:
        while not holds():
            await self._change.wait()

    def since(self, cursor: str) -> tuple[list[News], bool, bool]:
        """Return the news, whether it is live, and whether it starts the story anew."""
        first = self._length - len(self._latest)
        place = self._place(cursor)
        reset = not first <= place <= self._length
        fresh = not reset and place >= self._live_from
        news = list(islice(self._latest, 0 if reset else place - first, None))
        if not fresh:
            news = [_without_scene(each) for each in news[-limits.NEWS :]]
        return news, fresh, reset

    @property
    def cursor(self) -> str:
        return f"{self._story}.{self._length}.{self._changes}"

    def _place(self, cursor: str) -> int:
        with contextlib.suppress(ValueError):
            story, place, _ = cursor.split(".")
            if story == self._story:
                return int(place)
        return -1

    def _age(self, story: str, place: int) -> None:
        """Drop the scenes before `place`: an old one may show a card that is face down by now."""
        if story != self._story or place <= self._live_from:
            return
        live = self._length - place
        for news in islice(reversed(self._latest), live, self._length - self._live_from):
            news.pop("scene", None)
        self._live_from = place
        while len(self._latest) > max(limits.NEWS, live):
            self._latest.popleft()


def _without_scene(news: News) -> News:
    plain = news.copy()
    plain.pop("scene", None)
    return plain
