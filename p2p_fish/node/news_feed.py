"""The news that a seat has to tell, numbered so that each listener can go on from where it was."""

from collections import deque
from collections.abc import Callable, Mapping
from itertools import islice

from p2p_fish.view.picture import Scene
from p2p_fish.view.status import News

MAX_NEWS = 10_000
_MAX_SCENES = 400
_WORDED_BY_THE_VIEW = ("join", "part", "away", "back", "round")


class NewsFeed:
    def __init__(self) -> None:
        self.length = 0
        self._told = 0
        self._round = 0
        self._round_began = 0  # its place
        self._latest: deque[News] = deque(maxlen=MAX_NEWS)
        self._scenes: dict[int, Callable[[], Scene]] = {}  # by place; one is drawn only if a face asks

    def add(self, news: News, scene: Callable[[], Scene] | None = None) -> None:
        if "text" in news or news["event"] in _WORDED_BY_THE_VIEW:
            self._told += 1
            news = news | {"n": self._told}
        if scene:
            self._scenes[self.length] = scene
        self._scenes.pop(self.length - _MAX_SCENES, None)
        self._latest.append(news)
        self.length += 1

    def notice(self, sentence: str) -> None:
        self.add({"event": "notice", "text": sentence})

    def tell_who_came_and_went(self, before: Mapping[bytes, str], now: Mapping[bytes, str]) -> None:
        """Both are names by key."""
        for event, these, others in (("part", before, now), ("join", now, before)):
            for key, name in these.items():
                if key not in others:
                    self.add({"event": event, "player": name})

    def begin_round(self, number: int) -> None:
        """Tell that a round begins, unless it has been told: a latecomer may have seen it as a watcher."""
        if number != self._round:
            self._round, self._round_began = number, self.length
            self.add({"event": "round", "what": str(number)})

    def this_round(self) -> list[News]:
        return [news for news in self.since(self._round_began) if "n" in news]

    def since(self, place: int, scenes: bool = False) -> list[News]:
        """Scenes are for a listener who hears the news as it happens: an old one may show a hidden card."""
        news = list(islice(reversed(self._latest), self.length - place))[::-1]
        for index, each in enumerate(news if scenes else ()):
            if scene := self._scenes.get(self.length - len(news) + index):
                news[index] = each | {"scene": scene()}
        return news
