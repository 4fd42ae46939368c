"""Holds back what the seat reports, so that one thing is shown at a time. The seat itself never waits."""

import math
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from p2p_fish.client.home import Pace
from p2p_fish.view.model import TableView
from p2p_fish.view.picture import ZoneView
from p2p_fish.view.status import News

# Each pace multiplies the times below. At "step", cards travel as usual, and then wait for a key.
_FACTORS = {"step": 1.0, "slow": 1.8, "normal": 1.0, "fast": 0.35}
FLIGHT_SECONDS = 0.55
_GLANCE_SECONDS = 0.6
_SECONDS_A_LETTER = 0.025
_LINGER_SECONDS = 2.5
_LEAST_LINGER_SECONDS = 1.5
# With more than this to show, a screen that other people are ahead of hurries; past the most, it skips.
_HURRY_FROM = 60
_MOST_QUEUED = 600


class Cue(NamedTuple):
    """The next thing to show: an event, or the view after some."""

    news: News | None = None
    view: TableView | None = None


def is_beat(news: News | None) -> bool:
    """Tell whether this is worth a moment of its own on the stage."""
    if not news or "scene" not in news or news["event"] == "turn":
        return False
    return bool(news.get("text")) or flies(news)


class Playback:
    """It has no clock: each call is told the time, in seconds."""

    def __init__(self, pace: Pace) -> None:
        self.pace = pace
        self._queue: deque[Cue] = deque()
        self._beat: News | None = None
        self._began = self._lands = 0.0
        self._latest: TableView | None = None
        self._zones: dict[str, ZoneView] = {}  # the latest of each

    @property
    def behind(self) -> bool:
        return bool(self._queue)

    def add(self, view: TableView, told: list[News]) -> None:
        self._latest = view
        for news in told:
            if "scene" in news:
                self._share(news["scene"]["zones"])
        self._share(view["zones"])
        if self._queue and self._queue[-1].view and not told:
            self._queue.pop()
        self._queue.extend([*map(Cue, told), Cue(view=view)])

    @property
    def waits_for_a_key(self) -> bool:
        return self.behind and self._next_at() == math.inf

    @property
    def next_view(self) -> TableView:
        return next(cue.view for cue in self._queue if cue.view)

    def due(self, now: float) -> Iterator[Cue]:
        """Yield all that may be shown by now."""
        while self._queue:
            if now < self._next_at() and len(self._queue) <= _MOST_QUEUED:
                return
            cue = self._queue.popleft()
            if cue.news and is_beat(cue.news):
                self._beat, self._began = cue.news, now
                self._lands = now + FLIGHT_SECONDS * self._factor() * flies(cue.news)
            yield cue

    def flown(self, now: float) -> float | None:
        """Return how much of their way the travelling cards have gone, or None if none are in the air."""
        return (now - self._began) / (self._lands - self._began) if self._beat and now < self._lands else None

    def wakes_at(self) -> float | None:
        """Return when the next cue is due. None if there is none, or if it waits for a key."""
        return at if self._queue and (at := self._next_at()) < math.inf else None

    def move_on(self) -> None:
        """Be done with what is on the stage."""
        self._beat = None

    def everything(self) -> Iterator[Cue]:
        self.move_on()
        while self._queue:
            yield self._queue.popleft()

    def _share(self, zones: list[ZoneView]) -> None:
        """An event changes a zone or two. Copies of all the others would make a long queue take megabytes."""
        for place, zone in enumerate(zones):
            if zone != self._zones.get(zone["id"]):
                self._zones[zone["id"]] = zone
            zones[place] = self._zones[zone["id"]]

    def _next_at(self) -> float:
        beat = self._beat
        if beat is None:
            return 0
        if beat["event"] == "deal" or not beat.get("text") or self._needs_no_wait(beat):
            return self._lands
        if self._is_urgent:
            return self._lands + _GLANCE_SECONDS * any(is_beat(cue.news) for cue in self._queue)
        return math.inf if self.pace == "step" else self._lands + reading_time(beat, self._factor())

    @property
    def _is_urgent(self) -> bool:
        """A chance to interrupt goes by whether or not it has been shown."""
        return bool(self._latest and any("unasked_after" in offer for offer in self._latest["offers"]))

    def _needs_no_wait(self, beat: News) -> bool:
        """After your own deed, or a question to you, your next choice is offered at once."""
        view = self._latest
        queued = (cue.news for cue in self._queue if cue.news and "scene" in cue.news)
        if not view or view["stage"] != "playing" or any(is_beat(n) or n["scene"]["travel"] for n in queued):
            return False
        return beat.get("player") == view["you"] or (beat.get("target") == view["you"] and not flies(beat))

    def _factor(self) -> float:
        if self._is_urgent:
            return _FACTORS["fast"]
        shared = self._latest and self._latest["address"]
        return _FACTORS[self.pace] / (max(1, len(self._queue) / _HURRY_FROM) if shared else 1)


def flies(news: News) -> bool:
    """A card that is only turned over stays where it is."""
    return any(travel["source"] != travel["to"] for travel in news["scene"]["travel"])


def reading_time(beat: News, factor: float) -> float:
    """Return how long an event stays on the stage once its cards have landed."""
    seconds = _GLANCE_SECONDS + _SECONDS_A_LETTER * len(beat.get("text", ""))
    if beat.get("linger") or beat.get("mood") == "big":
        return max(max(seconds, _LINGER_SECONDS) * factor, _LEAST_LINGER_SECONDS)
    return seconds * factor
