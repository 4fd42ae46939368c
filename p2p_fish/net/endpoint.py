"""This machine on the network: its listening socket, its links, its addresses and its heartbeat."""

import asyncio
import contextlib
import errno
import gc
import itertools
import socket
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from p2p_fish.crypto.identity import Identity
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net import limits
from p2p_fish.net.addresses import DOCTOR, EVERYWHERE, Address, local_hosts, not_here
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.discovery.beacon import Beacon
from p2p_fish.net.link import tls
from p2p_fish.net.link.frames import Frame, Person, PersonState, Refuse, Return, Say, Watch, Watchers
from p2p_fish.net.link.link import Link, LinkError, OtherVersion, secure, welcome
from p2p_fish.net.link.packets import keep_packets_small
from p2p_fish.net.mesh.chat import Line
from p2p_fish.net.mesh.ending_server import Parcel, hand_over
from p2p_fish.net.mesh.people import HERE, People
from p2p_fish.net.role import NetEvents, Refusal, Role
from p2p_fish.net.room.door import Door
from p2p_fish.net.tasks import Tasks
from p2p_fish.net.watch.feed import WatcherFeed
from p2p_fish.table.wire import VERSION, Malformed

_BEATS_BETWEEN_ADDRESS_CHECKS = 2
_CALLERS_REMEMBERED = 1024


class Endpoint:
    role: Role

    def __init__(
        self, identity: Identity, folder: Path, interface: str | None, port: int, events: NetEvents
    ) -> None:
        self.identity = identity
        self.interface = interface
        self.events = events
        self.hosts = local_hosts(interface)
        self.tasks = Tasks(events.fail)
        self.people = People(identity)
        self.door = Door(identity.public, events)
        self.watchers = WatcherFeed(identity, self.door, events, self.tasks, self._tell_players)
        # By a table's id and a caller's key: what we have of a table that our role isn't at.
        self.parcel: Callable[[bytes, bytes], Parcel | None] = lambda *_: None
        self._context = tls.listening_context(identity, folder)
        self._listener = listen(interface, port)
        self.port: int = self._listener.getsockname()[1]
        self._links: set[Link] = set()
        self._handshakes: dict[asyncio.Task[None], str] = {}  # with each caller's address, the oldest first
        self._callers: dict[str, limits.Allowance] = {}
        self._calls = 0
        self._is_open = False
        self._our_person = HERE
        self._beacon = Beacon(self._found, events.warn)

    @property
    def address(self) -> Address | None:
        """The address to show to a person."""
        return Address(self.hosts[0], self.port) if self.hosts else None

    def take_role(self, role: Role) -> None:
        """The first role opens the endpoint."""
        self.role = role
        self.advertise()
        if not self._is_open:
            self._is_open = True
            for work in (self._accept(), self._beacon.run(), self._keep_time()):
                self.tasks.spawn(work)

    def advertise(self) -> None:
        """Bring the mDNS record up to date."""
        offer, key = self.role.offer() if self.role.listed() else None, self.identity.public
        record = Announcement((), self.port, key) if self.role.advertised() else None
        if offer:
            record = Announcement(
                (), self.port, key, True, offer.title, offer.host, offer.game, offer.players
            )
        self._beacon.set(self.hosts, record, bool(self.role.seeking()))

    def serve(self, link: Link) -> None:
        """Hand each of the link's frames to whichever role we have by then."""
        self._links.add(link)
        self.tasks.spawn(self._serve(link))

    def say(self, text: str) -> None:
        chat, speakers = self.role.chat, self.role.speakers()
        name = speakers.get(self.identity.public)
        if not (chat and name):
            raise FishError(
                Message(
                    "talk.not-seated", "You aren't seated yet, so nobody would hear you: wait for the host."
                )
            )
        said = chat.write(text)
        chat.remember(Line(said, name, list(speakers)))
        # It is stored before it is sent, like all else.
        self.events.said(name, said.text, [speakers[key] for key in self.role.out_of_reach()])
        self._tell_players(said)

    def repeat_talk(self, link: Link) -> None:
        """Send on a new link what its other end may have missed."""
        for said in self.role.chat.said_to(link.key) if self.role.chat else ():
            link.send(said)

    def tell_of_our_person(self, state: PersonState) -> None:
        if state != self._our_person:
            self._our_person = state
            self._send_our_person()

    def met_version(self, version: int) -> None:
        newer = Message(
            "net.newer",
            "A player nearby has a newer p2p-fish: to play together, upgrade it on this computer.",
        )
        older = Message(
            "net.older", "A player nearby has an older p2p-fish: to play together, they must upgrade theirs."
        )
        self.events.warn(FishError(newer if version > VERSION else older))

    def cut(self) -> None:
        """Stop sending and listening, at once."""
        self.tasks.cancel()
        for link in self._links:
            link.close()

    async def close(self) -> None:
        self.cut()
        await self.tasks.close()
        self._listener.close()

    async def _serve(self, link: Link) -> None:
        with contextlib.suppress(LinkError, Malformed):
            while True:
                frame = await link.receive()
                if self.watchers.holds(link):
                    self.watchers.heard(frame)
                elif isinstance(frame, Say | Person):
                    self._hear_from_a_person(frame, link)
                elif self.door.holds(link):
                    self.door.heard(link, frame)
                elif isinstance(frame, Watchers):
                    self.watchers.heard_of(frame)
                else:
                    await self.role.heard(link, frame)
        link.close()
        self._links.discard(link)
        self.door.lost(link)
        self.watchers.lost(link)
        self.role.lost(link)

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, (caller, _) = await loop.sock_accept(self._listener)
            except OSError:
                await asyncio.sleep(0.1)  # out of file descriptors, or the caller has already hung up
                continue
            if self._may_call(caller):
                self._make_room()
                task = self.tasks.spawn(self._answer(connection))
                self._handshakes[task] = caller
                task.add_done_callback(lambda done: self._handshakes.pop(done, None))
            else:
                connection.close()
            await asyncio.sleep(0)

    def _may_call(self, caller: str) -> bool:
        allowance = self._callers.pop(caller, None) or limits.Allowance(limits.CONNECTIONS)
        self._callers[caller] = allowance
        if len(self._callers) > _CALLERS_REMEMBERED:
            del self._callers[next(iter(self._callers))]
        return allowance.take()

    def _make_room(self) -> None:
        """Hang up on the oldest call of whoever has most, so that idle connections can't lock anyone out."""
        self._calls += 1
        if self._calls % limits.HANDSHAKES == 0:
            # A failed call leaves asyncio's 256 KiB buffer in a cycle, and the collector doesn't count bytes.
            gc.collect()
        if len(self._handshakes) >= limits.HANDSHAKES:
            [(worst, _)] = Counter(self._handshakes.values()).most_common(1)
            oldest = next(task for task, caller in self._handshakes.items() if caller == worst)
            del self._handshakes[oldest]
            oldest.cancel()

    async def _answer(self, connection: socket.socket) -> None:
        """A call counts as a handshake until it is served or its buffers are freed."""
        link = None
        try:
            async with asyncio.timeout(limits.HANDSHAKE):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                keep_packets_small(connection)
                link = await secure(connection, self._context)
                await self._let_in(link)
        except (OSError, LinkError, Malformed):
            pass
        finally:
            if link and link not in self._links:
                link.abort()

    async def _let_in(self, link: Link) -> None:
        try:
            await welcome(link, self.identity.public, self.role.offer())
            request = await link.receive()
            if link.key == self.identity.public:
                raise Refusal("seated")
            await self._greet(link, request)
        except Refusal as refusal:
            link.send(Refuse(refusal.reason))
            await link.linger()
        except OtherVersion as other:
            self.met_version(other.version)
            await link.linger()

    async def _greet(self, link: Link, request: Frame) -> None:
        try:
            if isinstance(request, Watch):
                self.watchers.greet(link, request)
            else:
                self.role.greet(link, request)
        except Refusal:
            if not isinstance(request, Return) or not (parcel := self.parcel(request.table, link.key)):
                raise
            await hand_over(link, parcel)
        else:
            self.serve(link)

    def _hear_from_a_person(self, frame: Say | Person, link: Link) -> None:
        chat, speakers = self.role.chat, self.role.speakers()
        if not chat or frame.key not in speakers:
            return
        if isinstance(frame, Person):
            before = self.people.states.get(frame.key, HERE)
            if not self.people.learn(chat.room, frame):
                return
            if frame.state != before:
                self.events.changed()
        elif text := chat.read(frame):
            chat.remember(Line(frame, speakers[frame.key], list(speakers)))
            self.events.said(speakers[frame.key], text)
        else:
            return
        self._tell_players(frame, but=(link.key, frame.key))

    def _send_our_person(self) -> None:
        if chat := self.role.chat:
            self._tell_players(self.people.write(chat.room, self._our_person))

    def _tell_players(self, frame: Frame, but: tuple[bytes, ...] = ()) -> None:
        for link in self._links:
            if not (link.key in but or self.door.holds(link) or self.watchers.holds(link)):
                link.send(frame)

    async def _keep_time(self) -> None:
        for beat in itertools.count(1):
            await asyncio.sleep(limits.HEARTBEAT)
            if (
                beat % _BEATS_BETWEEN_ADDRESS_CHECKS == 0
                and (hosts := local_hosts(self.interface)) != self.hosts
            ):
                self.hosts = hosts
                self.events.changed()
            self.door.tick()
            self.watchers.tick()
            self.role.tick()
            self.people.tick()
            if self._our_person != HERE:
                self._send_our_person()
            self.advertise()

    def _found(self, record: Announcement) -> None:
        if record.key in self.role.seeking():
            self.role.found(record)


class PortTaken(FishError):
    """We may not listen on this port, though another may do."""


def listen(interface: str | None, port: int) -> socket.socket:
    if not 0 <= port < 65536:
        text = Message(
            "net.no-port",
            "There is no port {port}: choose one from 1024 to 65535, or leave out --port.",
            port=port,
        )
        raise FishError(text, private=True)
    try:
        listener = socket.create_server((interface or EVERYWHERE, port), backlog=limits.HANDSHAKES)
    except OSError as error:
        if error.errno in (errno.EADDRNOTAVAIL, 10049):  # the number is Windows'
            raise not_here(interface) from None
        if port:
            text = Message(
                "net.port-taken",
                "Port {port} is in use or not allowed: choose another, or leave out --port.",
                port=port,
            )
            raise PortTaken(text, private=True) from None
        text = Message(
            "net.no-listening", "This computer doesn't let p2p-fish listen for players: check its network."
        )
        raise FishError(text, DOCTOR) from None
    keep_packets_small(listener)
    listener.setblocking(False)
    return listener
