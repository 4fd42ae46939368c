"""One running player: a profile, a place on the network, and a lobby or a game."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable

from msgspec.structs import replace

from p2p_fish.errors import FishError
from p2p_fish.net.addresses import Address
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link.link import LinkError, dial
from p2p_fish.net.mesh.address_book import AddressBook
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.mesh.mesh import Mesh
from p2p_fish.net.room.guest import Guest
from p2p_fish.net.room.lobby import Lobby
from p2p_fish.net.room.waiting_room import WaitingRoom
from p2p_fish.net.tasks import Tasks
from p2p_fish.node import crash, game_files
from p2p_fish.node.acquaintances import Acquaintances
from p2p_fish.node.keys import bot_identity, new_table_secret
from p2p_fish.node.names import bot_name
from p2p_fish.node.news_feed import NewsFeed
from p2p_fish.node.reports.facts import session_facts
from p2p_fish.node.reports.lobby_report import lobby_status
from p2p_fish.node.reports.rules_report import rules_warnings
from p2p_fish.node.reports.session_report import session_status
from p2p_fish.node.seated.left_tables import is_unsettled
from p2p_fish.node.seated.local_round import new_round
from p2p_fish.node.seated.session import Session
from p2p_fish.node.stages.watching import Overheard, Watching
from p2p_fish.store.database import StoreError
from p2p_fish.store.profile import Profile
from p2p_fish.store.store import SavedTable
from p2p_fish.table.charter import NONCE_SIZE, Charter
from p2p_fish.view.build.facts import Facts, RoundFacts
from p2p_fish.view.build.table import build_view
from p2p_fish.view.model import TableView
from p2p_fish.view.plan import Plan
from p2p_fish.view.spelling import program_elsewhere
from p2p_fish.view.status import News, Status


class Node:
    def __init__(self, plan: Plan, profile: Profile, detached: bool) -> None:
        self.plan = plan
        self.profile = profile
        self.store = profile.store
        self.identity = profile.store.identity()
        self.secret = new_table_secret()
        self.feed = NewsFeed()
        self.tasks = Tasks(self.fail)
        self.endpoint: Endpoint | None = None  # None in a solo game
        self.lobby: Lobby | Guest | None = None
        self.session: Session | None = None
        self.watching: Watching | None = None  # a watcher's, or a latecomer's while they wait
        self.ending = asyncio.Event()
        self.failure: FishError | None = None
        self.goes_along = detached and bool(plan.auto)  # says `again` when someone else does
        self._for_good = False
        self._warnings: list[str] = []
        self._acquaintances = Acquaintances(self.store, self.identity.public)
        self._change = asyncio.Event()
        self._last_report: tuple[TableView, Status] | None = None
        for warning in self.store.warnings():
            self.warn(warning)
            self.store.forget_warnings()
        self._watching_meanwhile: asyncio.Task[None] | None = None

    # From the lobby to the game.

    def add_bot(self, lobby: Lobby, level: str) -> None:
        nonce = secrets.token_bytes(NONCE_SIZE)
        name = bot_name(lobby.names)
        lobby.add_bot(name, bot_identity(self.secret, nonce).public, nonce, level)

    def begin(self, charter: Charter, chat: Chat) -> Mesh:
        """The lobby has ended in this charter."""
        assert self.endpoint and self.lobby
        book = AddressBook(charter.table, self.endpoint.interface)
        if isinstance(self.lobby, Guest) and self.lobby.link:
            book.worked[self.lobby.link.key] = self.lobby.link.address
        # Whoever comes back to a table keeps its secret, without which their earlier rounds couldn't be read.
        before = next((each for each in self.store.tables() if each.id == charter.table), None)
        table = SavedTable(
            charter.table,
            before.secret if before else self.secret,
            private=self.lobby.terms.private,
            port=self.endpoint.port,
            addresses=book.pack(),
            room=chat.room,
        )
        self.save_new(table, charter)
        if charter.round > 1:
            self.feed.begin_round(charter.played + 1)
        return self.connect(self.sit(table), chat)

    def save_new(self, table: SavedTable, charter: Charter) -> None:
        self.store.save(table, new_round(charter, self.identity.public))
        self.store.drop_ticket(self.secret)

    def sit(self, table: SavedTable) -> Session:
        session = Session(self.store, self.identity, table, self.plan, self.feed, self.tasks, self.changed)
        game_files.remember(self.store, table.secret, session.current.charter.rules.info)
        session.goes_along = self.goes_along
        self.lobby, self.session, self.watching = None, session, None
        if self._watching_meanwhile:
            self._watching_meanwhile.cancel()
        self.tasks.spawn(session.run())
        return session

    def connect(self, session: Session, chat: Chat) -> Mesh:
        assert self.endpoint
        book = AddressBook(session.table.id, self.endpoint.interface, session.table.addresses)
        session.mesh = self.endpoint.role = WaitingRoom(
            self.endpoint, book, chat, session.rounds, session.evening, session.table.private
        )
        session.mesh.tick()
        self.endpoint.advertise()
        return session.mesh

    async def _watch_meanwhile(self, guest: Guest, interface: str | None) -> None:
        """A latecomer keeps their place whatever becomes of this."""
        with contextlib.suppress(LinkError, FishError):
            link = await dial([Address(*guest.ticket.address)], guest.ticket.host)
            with contextlib.closing(link):
                self.watching = Watching(
                    self.identity, self.profile.name, interface, link, self.feed, Overheard(self)
                )
                await self.watching.spectator.run(link)
        self.watching = None
        self.changed()

    # What the network reports.

    def changed(self) -> None:
        self._change.set()
        self._change = asyncio.Event()
        if not self.ending.is_set():
            self._look_for_new_keys()
            guest = self.lobby
            if (
                isinstance(guest, Guest)
                and guest.place
                and guest.terms.watchers
                and not self._watching_meanwhile
            ):
                assert self.endpoint
                self._watching_meanwhile = self.tasks.spawn(
                    self._watch_meanwhile(guest, self.endpoint.interface)
                )

    def tell(self, event: str, player: str) -> None:
        self._add({"event": event, "player": player})

    def said(self, player: str, text: str) -> None:
        self._add({"event": "say", "player": player, "text": text})

    def notice(self, sentence: str) -> None:
        self._add({"event": "notice", "text": sentence})

    def warn(self, sentence: str) -> None:
        if sentence not in self._warnings:
            self._warnings.append(sentence)
            self.notice(sentence)

    def fail(self, error: BaseException) -> None:
        """End at once, and send nothing more."""
        self.failure = self.failure or crash.explain(error, self.profile.folder)
        self.tasks.cancel()
        if self.endpoint:
            self.endpoint.cut()
        self.end(for_good=False)

    # What the control channel uses.

    def report(self) -> tuple[TableView, Status]:
        """Return the view, and the status with its part of the view."""
        status = self.status()
        if self._last_report:
            return self._last_report
        facts = self._facts(status)
        facts.troubles = [
            FishError(each) for each in status["warnings"] if not (facts.out and each == facts.out.message)
        ]
        host = self._host_address
        view = build_view(facts, host and str(host))
        status["headline"], status["actions"], status["notices"] = (
            view["headline"],
            view["actions"],
            view["notices"],
        )
        return view, status

    def _facts(self, status: Status) -> Facts:
        if self.session:
            return session_facts(self.session, status, self._acquaintances.new_keys)
        if not self.lobby:
            assert self.watching
            return Facts(self.watching.facts(status))
        rules, meanwhile = self.lobby.terms.rules, status["meanwhile"]
        other = self.watching.facts(meanwhile) if self.watching and meanwhile else None
        return Facts(RoundFacts(status, rules), other, rules)

    def status(self) -> Status:
        if self.failure:
            raise self.failure
        if self._last_report:
            return self._last_report[1]
        address = str(self.endpoint.address) if self.endpoint and self.endpoint.address else None
        if self.session:
            self.session.save()
            status = session_status(self.session, address, self._acquaintances.new_keys)
        elif self.lobby:
            status = lobby_status(self.lobby, self.profile.name, address, self._acquaintances.new_keys)
            if self.watching and self.watching.spectator.answered:
                status["meanwhile"] = self.watching.status()
        else:
            assert self.watching
            status = self.watching.status()
        if self.endpoint:
            status["watchers"] = [each.name for each in self.endpoint.gallery.watchers]
        if host := self._host_address:
            status["join_command"] = f"{program_elsewhere()} join {host}"
        status["knocking"] = [
            {
                "name": each.name,
                "words": each.words,
                "new_key": each.key in self._acquaintances.new_keys,
                "watcher": each.watcher,
            }
            for each in (self.endpoint.door.knocking if self.endpoint else ())
        ]
        status["warnings"] = [*self._warnings, *status["warnings"], *rules_warnings(status)]
        status["hands_on"] = self.session.hands_on if self.session else self.plan.hands_on
        return status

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

    def end(self, for_good: bool) -> None:
        self._for_good |= for_good
        self.ending.set()
        self.changed()

    async def close(self) -> None:
        """Say what there is to say to the table, and let go of the network."""
        if isinstance(self.lobby, Guest) and not self.failure:
            await self.lobby.part()  # which the start of the game may overtake
        await self.tasks.close()
        try:
            if not self.failure:
                await self._take_leave()
            if isinstance(self.lobby, Guest) and not isinstance(self.failure, StoreError):
                self._settle_ticket(self.lobby)
        except Exception as error:
            self.fail(error)
        if self.endpoint:
            await self.endpoint.close()
        if self.session and not self.session.table.open and not self.failure:
            with contextlib.suppress(StoreError):  # this only frees room
                self.store.close_table(self.session.table)

    async def _take_leave(self) -> None:
        if self.endpoint:
            self.endpoint.gallery.part()
        if self.session:
            self.session.end(self._for_good)
        if self.session or self.lobby or self.watching:
            self._last_report = self.report()
        if isinstance(self.lobby, Lobby):
            self.lobby.close()
        if self.session and self.session.mesh:
            await self.session.mesh.part()
            self.session.table.unsettled = is_unsettled(self.session)

    def _settle_ticket(self, guest: Guest) -> None:
        """Keep the ticket unless the host has said that we have no seat, since the game may have begun."""
        if guest.unseated:
            self.store.drop_ticket(guest.ticket.secret)
        elif self._for_good or guest.gave_up:
            self.store.keep_ticket(replace(guest.ticket, lapsed=True))

    def _add(self, news: News) -> None:
        self.feed.add(news)
        self.changed()

    @property
    def _host_address(self) -> Address | None:
        if self.session:
            return self.session.mesh.host_address if self.session.mesh else None
        if isinstance(self.lobby, Guest):
            return Address(*self.lobby.ticket.address)
        if self.watching:
            return self.watching.spectator.address
        return self.endpoint.address if self.endpoint else None

    def _look_for_new_keys(self) -> None:
        seated = self.session.current.charter.players if self.session else ()
        playing = [(each.name, each.key) for each in seated if each.runner is None]
        coming = self.session.evening.negotiation.terms.added() if self.session else []
        others = [(each.name, each.key) for each in coming if each.runner is None]
        others += self.lobby.people if self.lobby else []
        others += [(each.name, each.key) for each in self.endpoint.door.knocking] if self.endpoint else []
        for name in self._acquaintances.meet(playing, others):
            text = (
                f"This {name} has another key than the {name} you played before: "
                "it is a new computer, or someone else."
            )
            self.feed.add({"event": "notice", "text": text})
