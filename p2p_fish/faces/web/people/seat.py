"""A player's seat: taken, followed, put away while nobody needs it, and taken again."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from p2p_fish import clock
from p2p_fish.actions import LEAVE
from p2p_fish.client.games import SETS
from p2p_fish.client.network import parse_address
from p2p_fish.client.pool.channel import SeatChannel, SeatLost
from p2p_fish.errors import FishError
from p2p_fish.faces.web.people.feed import Feed
from p2p_fish.faces.web.people.notes import PlayerNote
from p2p_fish.locale.messages import Message
from p2p_fish.view.model import TableView
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import Reply, Status

# After a restart, a guest may be back before the host of its table is.
_RETURN_DELAYS = (1.0, 2.0, 4.0)
_RETURN_SECONDS = 30.0


class Occupant(Protocol):
    """What a seat needs of its player."""

    note: PlayerNote

    async def take_seat(self, plan: Plan) -> SeatChannel: ...

    def explain(self, error: Exception) -> FishError: ...

    def save(self) -> None: ...

    def seat_changed(self) -> None: ...


class Seat:
    def __init__(self, player: Occupant) -> None:
        self.view: TableView | None = None
        self.status: Status | None = None
        self.ended: FishError | None = None
        self.feed = Feed(player.seat_changed)
        self.games_over = 0
        self.moved = 0.0  # when the game last did
        self.has_seen_enough = False  # of the result, at a table that is to be opened anew
        self._player = player
        self._told = "here"
        self._channel: SeatChannel | None = None
        self._sitting: asyncio.Task[None] | None = None
        self._following: asyncio.Task[None] | None = None
        self._will_return = False

    @property
    def is_taken(self) -> bool:
        """True from the moment that it is asked for."""
        return self._sitting is not None

    async def sit(self, plan: Plan) -> None:
        """Return once seated, or knocking."""
        self._start(plan, returning=False)
        await self.feed.until(lambda: self.view or not self.is_taken)
        if refusal := self.ended:
            self.ended = None
            raise refusal

    def come_back(self) -> None:
        """Take the seat again that a restart or a long silence has ended."""
        if (plan := self._player.note.way_back) and not self.is_taken:
            self._start(plan, returning=True)

    async def current_view(self) -> TableView:
        """Wait for a seat that is coming back, as a call may arrive straight after a restart."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_RETURN_SECONDS):
                await self.feed.until(lambda: self.view or not self.is_taken)
        if not self.view:
            raise FishError(Message("web.no-seat", "You are not at a table: choose one first."))
        return self.view

    async def call(self, words: Sequence[str]) -> Reply:
        await self.current_view()
        assert self._channel
        sitting = self._sitting
        reply = await self._channel.call(words, self._player.note.language)
        if words[0] in ("leave", "quit") and sitting:
            await asyncio.wait([sitting])
        return reply

    async def tell(self, *words: str) -> None:
        """Run a command whose refusal changes nothing for us."""
        with contextlib.suppress(FishError):
            await self.call(words)

    def presence(self, how: str) -> list[str] | None:
        """Return the command that tells the seat, if it doesn't know yet."""
        if not self.view or how == self._told:
            return None
        self._told = how
        return ["person", how]

    def follow_afresh(self) -> None:
        """Hear the story again, as in another language."""
        if self._following:
            self._following.cancel()

    async def put_away(self) -> None:
        """End the seat for now. `come_back` takes it again."""
        if sitting := self._sitting:
            # After a game, `quit` is for good.
            self._will_return = not (self.view and self.view["outcome"])
            await self._quit()
            await asyncio.wait([sitting])

    async def get_up(self) -> None:
        """Stop for now, with no way back but the list of unfinished games."""
        await self.put_away()
        self._keep_way_back(None)

    async def give_up(self) -> None:
        await self.tell("leave")
        await self.get_up()

    def let_go(self) -> None:
        """Stop following the seat, as the server stops. The next server takes it again."""
        if self._sitting:
            self._sitting.cancel()

    async def _quit(self) -> None:
        if self._channel:
            with contextlib.suppress(FishError):
                await self._channel.call(["quit"])

    def _start(self, plan: Plan, returning: bool) -> None:
        if self.is_taken:
            raise FishError(Message("web.seated", "You are at a table: leave it first."), LEAVE)
        self.ended, self.has_seen_enough, self._will_return, self._told = None, False, False, "here"
        self._sitting = asyncio.create_task(self._live(plan, returning))
        self.feed.changed()

    async def _live(self, plan: Plan, returning: bool) -> None:
        lost = False
        try:
            self._channel = await self._take(plan, _RETURN_DELAYS if returning else ())
            await (self._quit() if self._will_return else self._follow(self._channel, plan))
        except SeatLost:
            lost = True
        except Exception as error:
            await self._quit()  # in case the fault was ours, and the seat still runs
            self.ended = self._player.explain(error)
        finally:
            self.follow_afresh()
            self._sitting = self._channel = self.view = self.status = None
            self.feed.begin()
        if not self._will_return:
            self.come_back() if lost else self._keep_way_back(None)

    async def _take(self, plan: Plan, delays: Sequence[float]) -> SeatChannel:
        for delay in delays:
            with contextlib.suppress(FishError):
                return await self._player.take_seat(plan)
            await asyncio.sleep(delay)
        return await self._player.take_seat(plan)

    async def _follow(self, channel: SeatChannel, plan: Plan) -> None:
        live = False

        def heard(reply: Reply) -> None:
            nonlocal live
            if not self.view or self.view["moment"] != reply["view"]["moment"]:
                self.moved = clock.now()
            self.games_over += bool(reply["view"]["outcome"] and not (self.view and self.view["outcome"]))
            self.view, self.status = reply["view"], reply["status"]
            if not live:
                self.feed.begin()
            self.feed.add(reply["news"], live)
            live = True
            if not self._will_return:
                self._keep_way_back(_way_back(plan, self.view))

        while True:
            live = False
            self._following = asyncio.create_task(channel.follow(heard, self._player.note.language))
            await asyncio.wait([self._following])
            if not self._following.cancelled():
                return self._following.result()

    def _keep_way_back(self, plan: Plan | None) -> None:
        note = self._player.note
        if plan != note.way_back:
            note.way_back, note.solo = plan, bool(self.view and not self.view["address"])
            note.has_played |= bool(plan and plan.kind == "resume")
            with contextlib.suppress(FishError):  # a full disk is for the seat to report
                self._player.save()
            self.feed.changed()


def _way_back(plan: Plan, view: TableView) -> Plan | None:
    """What is stored is resumed by its id. Any other waiting room is opened or joined again."""
    address, plan = parse_address(view["address"] or ""), replace(plan, hands_on=view["hands_on"])
    if view["table_id"]:
        # A solo game that is over is in the history.
        return Plan("resume", target=view["table_id"]) if address or not view["outcome"] else None
    if not address:
        return plan
    if not view["hosting"]:
        return replace(plan, kind="watch" if view["watching"] else "join", target=str(address))
    game, rules = view["terms"]["game"], {rule["key"]: rule["value"] for rule in view["terms"]["rules"]}
    rules |= {SETS: deck["value"]} if (deck := view["terms"]["deck"]) else {}
    bots = sum(seat["bot"] for seat in view["seats"])
    return replace(plan, kind="host", target=None, port=address.port, bots=bots, game=game, rules=rules)
