"""Puts a round's events into the news, each once, as this seat saw them."""

from p2p_fish.node.news_feed import NewsFeed
from p2p_fish.node.seated.local_round import LocalRound
from p2p_fish.view.round import news_of


class RoundNews:
    def __init__(self, seats: LocalRound, feed: NewsFeed) -> None:
        self._seats = seats
        self._feed = feed
        self._told = 0
        played = seats.mine.round
        self._restored = len(played.events) if played and seats.dealt else 0  # these are not acted out again

    def tell(self) -> None:
        mine = self._seats.mine
        if mine.round and mine.dealt and len(mine.round.events) > self._told:
            for news, scene in news_of(mine.round, mine.me, self._seats.charter.names, self._told):
                self._feed.add(news, scene if self._told >= self._restored else None)
                self._told += 1
