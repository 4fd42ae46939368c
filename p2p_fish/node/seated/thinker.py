"""Makes the choices of the seats that the computer plays, off the event loop."""

import asyncio
import random
import secrets
from collections.abc import Callable

from p2p_fish.bots import make_bot
from p2p_fish.engine.model.bot import Bot
from p2p_fish.engine.model.faults import FileFault
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, joined
from p2p_fish.net.tasks import Tasks
from p2p_fish.node.news_feed import NewsFeed
from p2p_fish.node.seated.local_round import LocalRound
from p2p_fish.table.seat import Seat


class Thinker:
    def __init__(
        self,
        seats: LocalRound,
        pace: float,
        tasks: Tasks,
        chose: Callable[[], None],
        feed: NewsFeed,
    ) -> None:
        self._feed = feed
        levels = {seat: seats.charter.players[seat.me].level for seat in seats.all}
        self._bots = {seat: self._new_bot(level) for seat, level in levels.items() if level}
        self._person = seats.mine
        self._autoplay: str | None = None
        self._pace = pace
        self._tasks = tasks
        self._chose = chose
        self._busy = False
        self._told: set[str] = set()

    @property
    def pausing(self) -> bool:
        """Is a bot taking its time, so that people can follow?"""
        return self._pace > 0 and any(seat.choices for seat in self._bots)

    def play_for_the_person(self, level: str | None) -> None:
        if level == self._autoplay:
            return
        self._autoplay = level
        self._person.on_autoplay = bool(level)
        self._bots.pop(self._person, None)
        if level:
            self._bots[self._person] = self._new_bot(level)

    def prod(self) -> None:
        if not self._busy and (seat := next((seat for seat in self._bots if seat.choices), None)):
            self._busy = True
            self._tasks.spawn(self._choose(seat))
        for seat in self._bots:  # nobody sees a bot's own status, and a mistake may leave it with no move
            if seat.round and seat.round.fault and (text := seat.round.fault.message) not in self._told:
                self._told.add(text)
                self._feed.notice(text)

    async def _choose(self, seat: Seat) -> None:
        await asyncio.sleep(self._pace)
        if (bot := self._bots.get(seat)) and seat.choices and seat.round:
            head = seat.head
            try:
                move = await asyncio.to_thread(bot.move, seat.round.view(seat.me))
            except FileFault as fault:
                move = None
                if self._bots.get(seat) is bot:
                    self._bots[seat] = self._stand_in(fault)
            if seat in self._bots and seat.head == head and move and move in seat.choices:
                seat.play(move)
        self._busy = False
        self._chose()

    def _new_bot(self, level: str) -> Bot:
        try:
            return make_bot(level, _rng())
        except FishError as error:
            return self._stand_in(error)

    def _stand_in(self, error: FishError) -> Bot:
        """A mistake in a bot's file must not hold up the other players."""
        stand_in = Message("news.stand-in", "For the rest of this round, that player makes any legal move.")
        self._feed.notice(joined([error.message, stand_in]))
        return Bot(_rng())


def _rng() -> random.Random:
    return random.Random(secrets.randbits(128))
