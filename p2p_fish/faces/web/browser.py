"""One browser: its own home with a profile for each name, and the seat that it has or will return to."""

import asyncio
import contextlib
import dataclasses
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import msgspec

from p2p_fish.errors import FishError
from p2p_fish.faces.text.sentences import tell
from p2p_fish.faces.web import web_limits
from p2p_fish.faces.web.feed import Feed
from p2p_fish.faces.web.invitation import joining_address
from p2p_fish.faces.web.refusals import for_a_browser
from p2p_fish.faces.web.seat_channel import SeatChannel, SeatLost
from p2p_fish.net.addresses import parse_address
from p2p_fish.net.limits import Allowance
from p2p_fish.node import crash
from p2p_fish.node.history import archive
from p2p_fish.node.names import chosen_name, friendly_name
from p2p_fish.store.home import Home, write_private
from p2p_fish.text import MAX_NAME, clean, is_blank
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import News, Reply, Status

NOTE_FILE = "browser.json"
NAMELESS_WATCHER = "TV"
# After a restart, a guest may be back before the host of its table is.
_RETURN_DELAYS = (1.0, 2.0, 4.0)
_GET_UP_FIRST = "You are at a table: leave it first."


class BrowserNote(msgspec.Struct):
    """What is kept about a browser."""

    number: int
    address: str = ""
    device: str = ""
    seen: float = 0.0
    welcome: bool = True  # False once it has been sent away
    name: str | None = None
    way_back: Plan | None = None  # to the seat that it has not chosen to give up
    solo: bool = False  # nobody else waits for that seat


class Computer(Protocol):
    """What a browser needs of the computer that serves it."""

    async def take_seat(self, plan: Plan) -> SeatChannel: ...

    def log(self, line: str) -> None: ...


class Browser:
    def __init__(self, folder: Path, note: BrowserNote, computer: Computer) -> None:
        self.home = Home(folder)
        self.note = note
        self.feed = Feed()
        self.status: Status | None = None
        self.ended: str | None = None
        self.suggested_name = friendly_name(())
        self.requests, self.costly = Allowance(web_limits.REQUESTS), Allowance(web_limits.COSTLY)
        self.open_requests = 0
        self._computer = computer
        self._seat: SeatChannel | None = None
        self._sitting: asyncio.Task[None] | None = None
        self._will_return = False

    @property
    def has_seat(self) -> bool:
        """True from the moment that a seat is asked for."""
        return self._sitting is not None

    @property
    def quiet_for(self) -> float:
        return 0.0 if self.open_requests else time.time() - self.note.seen

    @property
    def name(self) -> str:
        if self.note.name is None:
            raise FishError("You have no name yet: choose one first.")
        return self.note.name

    def save(self) -> None:
        write_private(self.home.path / NOTE_FILE, msgspec.json.encode(self.note))

    def rename(self, typed: str) -> None:
        if is_blank(clean(typed, MAX_NAME)):
            raise FishError("A name needs at least one letter or sign that can be seen: type another.")
        name, known = chosen_name(typed), self.home.names()
        if self.has_seat and name != self.note.name:
            raise FishError(_GET_UP_FIRST)
        if len(known) >= web_limits.NAMES and not self.home.folder(name).exists():
            raise FishError(f"This browser has played under {web_limits.NAMES} names: choose one of those.")
        self.note.name = name
        self.save()
        self.feed.changed()

    def unfinished(self) -> list[archive.Unfinished]:
        with contextlib.suppress(FishError):  # a store that can't be read says so when a seat is taken
            if self.note.name and not self.has_seat:
                return archive.unfinished_games(self.home, self.note.name)
        return []

    async def sit(self, plan: Plan) -> None:
        """Return once seated, or knocking."""
        self._start(plan, returning=False)
        while self.has_seat and not self.status:
            await self.feed.wait(self.feed.cursor)
        if self.ended:
            refusal, self.ended = self.ended, None
            raise FishError(refusal)

    def come_back(self) -> None:
        """Take the seat again that a restart or a long silence has ended."""
        if (plan := self.note.way_back) and not self.has_seat:
            self._start(plan, returning=True)

    async def call(self, command: str, args: Sequence[str]) -> Reply:
        if not (self._seat and self.status):
            raise FishError("You are not at a table: choose one first.")
        sitting = self._sitting
        reply = await self._seat.call(command, args)
        if command in ("leave", "quit") and sitting:
            await asyncio.wait([sitting])
        return reply

    async def put_away(self) -> None:
        """End the seat for now. `come_back` takes it again."""
        if sitting := self._sitting:
            # After a game, `quit` is for good.
            self._will_return = not (self.status and self.status["result"])
            await self._quit()
            await asyncio.wait([sitting])

    def let_go(self) -> None:
        """Stop following the seat, as the server stops. The next server takes it again."""
        if self._sitting:
            self._sitting.cancel()
        with contextlib.suppress(FishError):
            self.save()

    async def _quit(self) -> None:
        if self._seat:
            with contextlib.suppress(FishError):
                await self._seat.call("quit")

    def _start(self, plan: Plan, returning: bool) -> None:
        if self.has_seat:
            raise FishError(_GET_UP_FIRST)
        self.ended, self._will_return = None, False
        self._sitting = asyncio.create_task(
            self._live(dataclasses.replace(plan, home=str(self.home.path)), returning)
        )
        self.feed.changed()

    async def _live(self, plan: Plan, returning: bool) -> None:
        lost = False
        try:
            self._seat = await (self._take_again(plan) if returning else self._computer.take_seat(plan))
            if self._will_return:
                await self._quit()
            else:
                await self._seat.follow(lambda reply: self._heard(plan, reply))
        except SeatLost:
            lost = True
        except Exception as error:
            await self._quit()  # in case the fault was ours, and the seat still runs
            failure = crash.explain(error, self.home.path)
            self._computer.log(f"{plan.name}: {failure}")
            self.ended = for_a_browser(str(failure))
        finally:
            self._sitting = self._seat = self.status = None
            self.feed.begin()
        if self._will_return:
            return
        if lost:
            self.come_back()
        else:
            with contextlib.suppress(FishError):
                self._keep_way_back(None)

    async def _take_again(self, plan: Plan) -> SeatChannel:
        for delay in _RETURN_DELAYS:
            with contextlib.suppress(FishError):
                return await self._computer.take_seat(self._exactly(plan))
            await asyncio.sleep(delay)
        return await self._computer.take_seat(self._exactly(plan))

    def _exactly(self, plan: Plan) -> Plan:
        """Several unfinished games may have one title. Ours is the newest of its kind."""
        for game in archive.unfinished_games(self.home, plan.name) if plan.kind == "resume" else ():
            if game.table == plan.target and bool(game.others) != self.note.solo:
                return dataclasses.replace(plan, target=game.id)
        return plan

    def _heard(self, plan: Plan, reply: Reply) -> None:
        status, earlier = reply["status"], self.status
        self.status = status
        if not earlier:
            self.feed.begin()
        self.feed.add([_worded(each, status) for each in reply["news"]], live=bool(earlier))
        if not self._will_return:
            alone = all(each["bot"] or each["name"] == status["you"] for each in status["players"])
            self.note.solo = alone and status["phase"] != "lobby"
            with contextlib.suppress(FishError):  # a full disk is for the seat to report
                self._keep_way_back(_way_back(plan, status))

    def _keep_way_back(self, plan: Plan | None) -> None:
        if plan != self.note.way_back:
            self.note.way_back = plan
            self.save()


def _way_back(plan: Plan, status: Status) -> Plan | None:
    """A game is in the store. A waiting room isn't, so it is opened or joined again."""
    if status["result"] and not status["address"] and not status.get("watching"):
        return None  # a solo game that is over is in the history
    plan = dataclasses.replace(plan, hands_on=status.get("hands_on", plan.hands_on))
    if status["phase"] != "lobby" and not status.get("watching"):
        auto = {each["name"]: each.get("autoplay") for each in status["players"]}.get(status["you"])
        return dataclasses.replace(plan, kind="resume", target=status["table"], port=0, auto=auto)
    if plan.kind == "host" and (address := parse_address(status["address"] or "")):
        bots = sum(bool(player["bot"]) for player in status["players"])
        return dataclasses.replace(plan, port=address.port, bots=bots)
    return dataclasses.replace(plan, target=joining_address(status) or plan.target)


def _worded(news: News, status: Status) -> News:
    if news["event"] == "say":
        news["speech"] = news.get("text", "")
    if sentence := tell(news, status):
        news["text"] = for_a_browser(sentence) if news["event"] == "notice" else sentence
    return news
