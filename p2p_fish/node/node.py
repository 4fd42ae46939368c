"""One running player: a profile, a place on the network, and the stage that they are in."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net.addresses import chosen_interface
from p2p_fish.net.endpoint import Endpoint, PortTaken
from p2p_fish.net.tasks import Tasks
from p2p_fish.node import crash
from p2p_fish.node.acquaintances import Acquaintances
from p2p_fish.node.attendance import Attendance
from p2p_fish.node.keys import new_table_secret
from p2p_fish.node.news_feed import NewsFeed
from p2p_fish.node.reports.node_report import Report, report
from p2p_fish.node.seat_state import SeatState, stored_state
from p2p_fish.node.seated.left_tables import LeftTables
from p2p_fish.node.stages.stage import Stage
from p2p_fish.store.profile import Profile
from p2p_fish.text import MAX_CHAT, MAX_NAME, clean
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import News


class Node:
    def __init__(self, plan: Plan, profile: Profile, detached: bool) -> None:
        self.plan = plan
        self.profile = profile
        self.store = profile.store
        self.identity = profile.store.identity()
        self.computer = clean(plan.runner or "", MAX_NAME)  # its name, if it runs this seat for a browser
        self.secret = new_table_secret()
        self.feed = NewsFeed()
        self.tasks = Tasks(self.fail)
        self.endpoint: Endpoint | None = None  # None in a solo game, and for a watcher
        self.ending = asyncio.Event()
        self.failure: FishError | None = None
        self.kept = SeatState(plan.auto, goes_along=detached and bool(plan.auto), hands_on=plan.hands_on)
        self.attendance = Attendance(self.identity.public, self.kept)
        self._stage: Stage | None = None  # None on the way to a table
        self._for_good = False
        self._warnings: dict[str, FishError] = {}
        self._acquaintances = Acquaintances(self.store, self.identity.public)
        self._change = asyncio.Event()
        self._last_report: Report | None = None  # of the stage that we have got up from
        for warning in self.store.warnings():
            self.warn(FishError(warning, private=True))
            self.store.forget_warnings()

    # From stage to stage.

    def return_to(self, secret: bytes) -> None:
        """Take up all that was kept of the table with this secret. An autoplay that is asked for now wins."""
        stored, kept = stored_state(self.store, secret), self.kept
        self.secret, kept.talk, kept.rules = secret, stored.talk, stored.rules
        kept.hands_on |= stored.hands_on and bool(self.computer)  # a terminal remembers its own
        if not kept.autoplay:
            kept.autoplay, kept.goes_along, kept.covered = stored.autoplay, stored.goes_along, stored.covered
            self.attendance.covered_from = 0 if kept.covered else None

    def tell_kept_talk(self) -> None:
        self.stage.tell()
        for line in self.kept.talk:
            self._add({"event": "say", "player": line.name, "text": clean(line.said.text, MAX_CHAT)})

    @property
    def stage(self) -> Stage:
        assert self._stage
        return self._stage

    @property
    def has_got_up(self) -> bool:
        return self._last_report is not None

    def enter(self, stage: Stage) -> None:
        if self._stage:
            self._stage.tasks.cancel()
        self._stage, self._last_report = stage, None

    def listen_again(self, port: int) -> Endpoint:
        """Prefer the port of the last run, where the others will look first."""
        try:
            return self.listen(self.plan.port or port)
        except PortTaken:
            return self.listen(0)

    def listen(self, port: int) -> Endpoint:
        self.endpoint = Endpoint(
            self.identity, self.profile.folder, chosen_interface(self.plan.interface), port, self
        )
        self.endpoint.watchers.show = lambda: self.stage.show()
        self.attendance.others = self.endpoint.people.states
        self.endpoint.parcel = LeftTables(self.store).parcel
        return self.endpoint

    async def get_up(self, for_good: bool) -> None:
        """Say what there is to say to the table, and let go of the network."""
        if self._stage and not self.has_got_up:
            if not self.failure:
                await self.stage.warn_of_leaving()
            stage = self.stage
            await stage.tasks.close()
            try:
                if not self.failure:
                    if self.endpoint:
                        self.endpoint.watchers.part()
                    stage.stop(for_good)
                    self._last_report = self.report()
                    await stage.say_goodbye()
                if self.endpoint:
                    self.endpoint.cut()
                stage.close(for_good, self.failure)
            except Exception as error:
                self.fail(error)
        if self.endpoint:
            await self.endpoint.close()
            self.endpoint = None

    def end(self, for_good: bool) -> None:
        self._for_good |= for_good
        self.ending.set()
        self.changed()

    async def close(self) -> None:
        await self.tasks.close()
        await self.get_up(self._for_good)

    # What the network reports.

    def changed(self) -> None:
        self._change.set()
        self._change = asyncio.Event()
        if self._stage and not self.ending.is_set():
            self._look_for_new_keys()

    def tell(self, event: str, player: str) -> None:
        self._add({"event": event, "player": player})

    def said(self, player: str, text: str, later: Sequence[str] = ()) -> None:
        self.stage.keep()
        news: News = {"event": "say", "player": player, "text": text}
        self._add(news | {"later": list(later)} if later else news)

    def notice(self, sentence: str) -> None:
        self._add({"event": "notice", "text": sentence})

    def warn(self, trouble: FishError) -> None:
        """A browser is told nothing of this computer's files and options."""
        if trouble.message not in self._warnings and not (trouble.private and self.computer):
            self._warnings[trouble.message] = trouble
            self.notice(trouble.message)

    def fail(self, error: BaseException) -> None:
        """End at once, and send nothing more."""
        self.failure = self.failure or crash.explain(error, self.profile.folder)
        self.tasks.cancel()
        if self._stage:
            self._stage.tasks.cancel()
        if self.endpoint:
            self.endpoint.cut()
        self.end(for_good=False)

    # What the control channel uses.

    def report(self) -> Report:
        if self.failure:
            raise self.failure
        if self._last_report:
            return self._last_report
        self.stage.tell()
        new_keys, warnings = self._acquaintances.new_keys, self._warnings.values()
        return report(self.stage, self.endpoint, self.attendance, self.feed, new_keys, warnings)

    def next_change(self) -> asyncio.Event:
        """Return an event that is set by the first change from now on."""
        return self._change

    async def until(self, holds: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for something to be true, and return whether it is. The end of the seat ends the wait."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self.ending.is_set() and not holds():
                    await self._change.wait()
        return not self.ending.is_set() and bool(holds())

    def _add(self, news: News) -> None:
        self.feed.add(news)
        self.changed()

    def _look_for_new_keys(self) -> None:
        playing, waiting = self.stage.playing(), [(name, key) for key, name in self.stage.names().items()]
        waiting += [(each.name, each.key) for each in self.endpoint.door.knocking] if self.endpoint else []
        for name in self._acquaintances.meet(playing, waiting):
            self.feed.notice(
                Message(
                    "news.new-key",
                    "This {name} has another key than the {name} you played before: "
                    "it is a new computer, or someone else.",
                    name=name,
                )
            )
