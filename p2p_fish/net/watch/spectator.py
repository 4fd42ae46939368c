"""A watcher's side of the network: one link, to whichever machine of the table will feed it."""

import asyncio
import contextlib
import secrets
from typing import Protocol

from p2p_fish.actions import TABLES
from p2p_fish.crypto.identity import Identity
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net import limits
from p2p_fish.net.addresses import Address, local_hosts
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.discovery.beacon import Beacon
from p2p_fish.net.link.frames import (
    Board,
    CaughtUp,
    Final,
    Frame,
    Knock,
    Mail,
    Picture,
    Ping,
    Refuse,
    Say,
    Watch,
)
from p2p_fish.net.link.link import Link, LinkError, dial, nonce_of
from p2p_fish.net.mesh.address_book import AddressBook
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.refusals import refused
from p2p_fish.net.role import NetEvents
from p2p_fish.net.room.safety_words import words_for
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_NAME, clean

_REFUSALS = {
    "unwatched": Message("watch.unwatched", "That table's host allows no watchers: find another."),
    "private": Message("watch.private", "That table is private: ask at its host's computer to be let in."),
    "full": Message("watch.full", "That table has all the watchers that it can take: try again later."),
    "seated": Message(
        "watch.twice", "You are at that table already, on another screen: use that one, or another name."
    ),
}


class Viewer(Protocol):
    """Checks what comes. Each of these raises Malformed for what it finds false."""

    lacks: str  # the revision of the game on show, if this computer doesn't have it

    @property
    def head(self) -> bytes: ...

    @property
    def people(self) -> dict[bytes, str]:
        """The name of each person at the table, by key."""

    def read_board(self, board: Board, feeder: bytes) -> None: ...
    def read_picture(self, data: bytes) -> None: ...
    def take(self, message: bytes) -> None: ...
    def reached(self, head: bytes) -> None: ...
    def tell(self) -> None:
        """All that was taken may now be shown."""


class Spectator:
    def __init__(
        self, identity: Identity, name: str, interface: str | None, viewer: Viewer, events: NetEvents
    ) -> None:
        self.words: str | None = None  # while we knock
        self.feeder: Link | None = None  # once it has sent a board
        self.answered = False
        self.caught_up = False  # the feeder has sent all that was past, and steps come as they happen
        self.address: Address | None = None  # of the last feeder, at which a newcomer could call too
        self._identity = identity
        self._name = name
        self._interface = interface
        self._viewer = viewer
        self._events = events
        self._book = AddressBook(b"", interface)
        self._table = b""
        self._chat: Chat | None = None
        self._salt = b""
        self._beacon = Beacon(self._found, events.warn)

    async def run(self, link: Link) -> None:
        """Watch, starting on this link, until cancelled. Raises FishError if we are turned away for good."""
        helper = asyncio.create_task(self._beacon.run())
        try:
            self._book.worked[link.key] = link.address
            await self._follow(link)
            if not self.answered:
                raise FishError(
                    Message("watch.no-answer", "That table doesn't answer: try again, or find another."),
                    TABLES,
                )
            await self._keep_returning(link.key)
        finally:
            helper.cancel()
            await asyncio.wait([helper])

    async def _keep_returning(self, last: bytes) -> None:
        missed = 0
        while self._table or missed * limits.HEARTBEAT <= limits.LOBBY_PATIENCE:
            keys = [*(self._viewer.people or self._book.worked)]
            after = keys.index(last) + 1 if last in keys else 0
            missed += 1
            for last in keys[after:] + keys[:after]:  # whoever failed us is tried last
                with contextlib.suppress(LinkError):
                    if await self._follow(await dial(self._book.of(last), last, limits.REDIAL)):
                        missed = 0
                        await asyncio.sleep(limits.GRACE)
                        break
            else:
                self._beacon.set(local_hosts(self._interface), None, seeking=True)
                await asyncio.sleep(limits.HEARTBEAT)
        raise FishError(
            Message("watch.host-silent", "The table's host has gone silent: find another table."), TABLES
        )

    async def _follow(self, link: Link) -> bool:
        """Take what a link brings until it ends, and return whether it fed us."""
        self._salt = secrets.token_bytes(16)
        link.promote()
        link.say_hello(self._identity)
        room, lacks = self._chat.room if self._chat else None, self._viewer.lacks
        link.send(Watch(self._name, self._salt, room, self._viewer.head, lacks))
        pinging = asyncio.create_task(_ping(link))
        try:
            with contextlib.suppress(LinkError, Malformed):
                while self._viewer.lacks in ("", lacks):  # or we call again, to ask for pictures
                    await self._heard(link, await link.receive())
        finally:
            pinging.cancel()
            link.close()
        # Not when cancelled: to a watcher who leaves, the players would all seem to have gone away.
        fed, self.feeder, self.words, self.caught_up = self.feeder is link, None, None, False
        self._events.changed()
        return fed

    async def _heard(self, link: Link, frame: Frame) -> None:
        match frame:
            case Refuse(reason) if self._table and reason in ("elsewhere", "private", "closed", "full"):
                raise LinkError(reason)  # another machine of the table may have us
            case Refuse(reason):
                if reason in _REFUSALS:
                    raise FishError(_REFUSALS[reason], TABLES)
                raise refused(reason, clean(link.offer.host, MAX_NAME) if link.offer else "")
            case Knock(secret) if nonce_of(secret) == link.nonce:
                self.words = words_for(link.key, self._identity.public, secret, self._salt)
                self.answered = True
                self._events.changed()
            case Board():
                self._read_board(link, frame)
            case Picture(data) if self.feeder:
                self._viewer.read_picture(data)
            case Mail(messages) if self.feeder:
                link.charge(len(messages))
                for message in messages:
                    self._viewer.take(message)
                    await asyncio.sleep(0)  # checking a proof takes a while, and pings must go on
            case Final(head) if self.feeder:
                self._viewer.reached(head)
                if self.caught_up:
                    self._viewer.tell()
            case CaughtUp() if self.feeder:
                self.caught_up = True
                self._viewer.tell()
            case Say(key=key) if self._chat:
                if (name := self._viewer.people.get(key)) and (text := self._chat.read(frame)):
                    self._events.said(name, text)
            case Ping():
                pass
            case _:
                raise Malformed("not a frame for a watcher")

    def _read_board(self, link: Link, board: Board) -> None:
        if self._chat and self._chat.room != board.room:
            raise Malformed("the board of another table")
        self._viewer.read_board(board, link.key)
        self._chat = self._chat or Chat(self._identity, board.room, [])
        if board.table and board.table != self._table:
            self._table, self._book = board.table, AddressBook(board.table, self._interface)
        self._book.worked[link.key] = link.address
        for whereabouts in board.whereabouts:
            if whereabouts.key in self._viewer.people:
                self._book.learn(whereabouts)
        self.feeder, self.words, self.answered, self.address = link, None, True, link.address
        self._beacon.set([], None, seeking=False)
        self._events.changed()

    def _found(self, record: Announcement) -> None:
        if record.key in self._viewer.people:
            self._book.note(record)


async def _ping(link: Link) -> None:
    while True:
        await asyncio.sleep(limits.HEARTBEAT)
        link.send(Ping())
