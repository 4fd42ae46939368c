"""The links between the machines of a table, once its game has begun. Every machine is alike here.

A machine sends what it signs to every link at once. It forwards another's message only to peers that have
no link to the author. Whatever is lost all the same is made good by the heartbeats, which say how far the
sender's log reaches and are answered with what it lacks. So any connected set of links is enough.
"""

import asyncio
import contextlib
from dataclasses import dataclass, field

from p2p_fish import clock
from p2p_fish.net import limits
from p2p_fish.net.addresses import Address, worth_dialling
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link import frames
from p2p_fish.net.link.frames import (
    Agreed,
    Answer,
    Beat,
    Choosing,
    Farewell,
    Frame,
    LogCursor,
    Mail,
    Noted,
    Parting,
    Ping,
    Return,
    Whereabouts,
)
from p2p_fish.net.link.link import Link, LinkError
from p2p_fish.net.mesh.address_book import AddressBook
from p2p_fish.net.mesh.delegate import Logs, MeshDelegate
from p2p_fish.net.mesh.dialler import Dialler
from p2p_fish.net.role import Refusal
from p2p_fish.table.log.gossip import MAX_BATCH
from p2p_fish.table.message import MAX_MESSAGE
from p2p_fish.table.wire import Malformed

_BEAT_GAP_SECONDS = 0.02  # so that a peer whose routes flap can't make us flood the others
_CROSSING_SECONDS = 3.0  # two links this close in time were dialled from both ends at once


@dataclass
class Peer:
    link: Link
    beat: Beat | None = None  # its latest; until the first, it may yet turn us away
    hops: dict[bytes, int] = field(default_factory=dict)
    told_hops: dict[bytes, int] = field(default_factory=dict)  # ours, as it last heard them
    told_notes: dict[bytes, bytes] = field(default_factory=dict)
    to_ask: bool = False  # our next beat asks it for what we lack
    choosing: bytes = b""
    told_choosing: bytes = b""
    parting: bool = False  # it waits for our Farewell
    said_farewell: bool = False


class Mesh:
    def __init__(
        self,
        endpoint: Endpoint,
        table: bytes,
        book: AddressBook,
        logs: Logs,
        delegate: MeshDelegate,
    ) -> None:
        self.peers: dict[bytes, Peer] = {}
        self.hops: dict[bytes, int] = {}  # to each machine that we reach
        self.up_to_date: set[bytes] = set()  # after `part`: who has all that we have, or reaches one who has
        self.book = book
        self._endpoint = endpoint
        self._table = table
        self._logs = logs
        self._delegate = delegate
        self._key = endpoint.identity.public
        self._dialler = Dialler(endpoint, table, book, self.peers, self.adopt)
        self._began = clock.now()
        self._beat_wanted = asyncio.Event()
        self._choosing = b""
        self._parting = False
        self._addresses_unsynced = False
        endpoint.tasks.spawn(self._beat())

    # What the seats call.

    def adopt(self, link: Link) -> None:
        """Make this the link to its machine, unless a better one has just been made."""
        old = self.peers.get(link.key)
        if old:
            crossed = old.link.dialled != link.dialled and link.opened - old.link.opened < _CROSSING_SECONDS
            # Both ends keep the link that the lower key dialled.
            if crossed and not old.link.closed and old.link.dialled == (self._key < link.key):
                link.close()
                return
            old.link.close()
            old.link, old.told_notes, old.told_choosing = link, {}, b""
        else:
            self.peers[link.key] = Peer(link)
        link.promote()
        for whereabouts in self.book.signed.values():
            link.send(whereabouts)
        self._endpoint.repeat_talk(link)
        self._tell_choosing()
        if self._parting:
            link.send(Parting())
        self.ask_soon(self.peers[link.key])

    def publish(self, messages: list[bytes]) -> None:
        """Send messages of our own, which must be in the store by now."""
        for batch in frames.batches(messages):
            self._send_all(Mail(batch))

    def ask_soon(self, only: Peer | None = None) -> None:
        """Ask for what we lack. All who are asked send whatever is on its way, so ask one if that will do."""
        for peer in [only] if only else self.peers.values():
            peer.to_ask = True
        self._beat_wanted.set()

    def gossip_soon(self) -> None:
        """Pass on the notes that have changed. However fast they change, a peer gets one for each beat."""
        self._beat_wanted.set()

    def begun(self, agreement: bytes) -> None:
        """Another round is on show."""
        if agreement:
            self._send_all(Agreed(agreement))
        self.tick()

    def announce_choosing(self, head: bytes) -> None:
        """Tell the peers that a person is choosing at this head, so that the table has settled."""
        if head != self._choosing:
            self._choosing = head
            self._tell_choosing()

    def someone_is_choosing(self, head: bytes) -> bool:
        return head == self._choosing or any(peer.choosing == head for peer in self.peers.values())

    def address_of(self, key: bytes) -> Address | None:
        """Return where a newcomer is likeliest to reach a machine, which may have moved since we did."""
        signed, worked = self.book.signed.get(key), self.book.worked.get(key)
        if (peer := self.peers.get(key)) and peer.link.dialled:
            return peer.link.address
        if not (signed and signed.hosts):
            return worked
        known = worked and worked.host in signed.hosts
        return next(
            iter(worth_dialling([worked.host] if worked and known else signed.hosts, signed.port, None)),
            worked,
        )

    def names(self) -> dict[bytes, str]:
        """Return our own name, and those of the people who are still at the table."""
        return {key: self._delegate.people[key] for key in (self._key, *self._delegate.needed())}

    async def part(self) -> None:
        """Give the peers a moment to fetch all that we have."""
        self._parting = True
        self._sync_addresses()
        self.ask_soon()
        self._send_beats()  # so that what we lack comes before any Farewell
        self._send_all(Parting())
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limits.PARTING):
                while not all(peer.said_farewell for peer in self.peers.values()):
                    await asyncio.sleep(_BEAT_GAP_SECONDS)

    # What the waiting room passes on from the endpoint.

    def seeking(self) -> set[bytes]:
        settled = clock.now() > self._began + limits.HEARTBEAT  # until then, the known addresses may do
        return self._delegate.needed() - self.hops.keys() if settled else set()

    def found(self, record: Announcement) -> None:
        if record.key and self.book.note(record):
            self._dial(record.key, at_once=True)

    def greet(self, link: Link, frame: Frame) -> None:
        if link.key not in self._delegate.people or frame != Return(self._table):
            raise Refusal("elsewhere")
        self.adopt(link)

    async def heard(self, link: Link, frame: Frame) -> None:
        peer = self.peers.get(link.key)
        if not peer or peer.link is not link:
            raise LinkError("replaced")
        match frame:
            case Mail(messages):
                await self._take(link, messages)
            case Answer():
                await self._read_answer(peer, frame)
            case Parting():
                peer.parting = True
                self.ask_soon(peer)
            case Farewell():
                peer.said_farewell = True
                self.up_to_date |= {link.key, *peer.hops}
            case Beat():
                self._read_beat(peer, frame)
            case Choosing(head):
                is_news, peer.choosing = not self.someone_is_choosing(head), head
                if is_news:
                    self._delegate.wake()
            case Noted(note):
                link.charge(limits.BEAT_COST)
                if self._delegate.hear_note(note):
                    self.gossip_soon()
                    self._delegate.wake()
            case Agreed(agreement):
                link.charge(limits.BEAT_COST)
                self._delegate.hear_agreement(agreement, link.key)
                self._delegate.wake()
            case Whereabouts(key=key):
                # A peer may know people of a round that we weren't in, or haven't come to.
                if key != self._key and key in self._delegate.people and self.book.learn(frame):
                    self._keep_addresses()
                    self._send_all(frame, but=(link.key, key))
                    self._dial(key, at_once=True)
            case Ping():
                pass  # from a guest that hasn't yet heard the start
            case _:
                raise Malformed("not a seat's frame")

    def lost(self, link: Link) -> None:
        peer = self.peers.get(link.key)
        if peer and peer.link is link:
            del self.peers[link.key]
            self._find_routes()
            self._delegate.wake()

    def tick(self) -> None:
        if whereabouts := self.book.sign(self._endpoint.identity, self._endpoint.hosts, self._endpoint.port):
            self._keep_addresses()
            self._send_all(whereabouts)
        self._sync_addresses()
        for key in self._delegate.needed():
            self._dial(key)
        self.ask_soon()

    def _keep_addresses(self) -> None:
        """Many are learnt as a game begins. They share the next sync, which comes within a heartbeat."""
        self._delegate.keep_addresses(self.book.pack(), at_once=False)
        self._addresses_unsynced = True

    def _sync_addresses(self) -> None:
        if self._addresses_unsynced:
            self._addresses_unsynced = False
            self._delegate.keep_addresses(self.book.pack(), at_once=True)

    async def _read_answer(self, peer: Peer, answer: Answer) -> None:
        if await self._take(peer.link, answer.messages) or answer.more:
            self.ask_soon(peer)
            return
        if self._logs.fetched(peer.link.key, answer.game):
            self._delegate.wake()
        if peer.parting and answer.game == self._logs.reach().game:
            peer.parting = False
            peer.link.send(Farewell())

    async def _take(self, link: Link, messages: tuple[bytes, ...]) -> bool:
        """Return whether any message was new."""
        link.charge(len(messages))
        new: list[tuple[bytes, bytes]] = []
        try:
            for number, message in enumerate(messages):
                if number:
                    await asyncio.sleep(0)  # checking a proof takes a while, and heartbeats must go on
                if author := self._logs.receive(message):
                    new.append((author, message))
        finally:
            if new:
                self._forward(new, link.key)
            self._delegate.wake(by_messages=True)
        return bool(new)

    def _forward(self, new: list[tuple[bytes, bytes]], source: bytes) -> None:
        for key, peer in self.peers.items():
            if key != source:
                unheard = [message for author, message in new if author != key and peer.hops.get(author) != 1]
                for batch in frames.batches(unheard):
                    peer.link.send(Mail(batch))

    def _tell_choosing(self) -> None:
        """A peer that has a link to someone who told us has been told too."""
        head = self._choosing
        tellers = [key for key, peer in self.peers.items() if peer.choosing == head]
        for key, peer in self.peers.items():
            knows = any(teller == key or peer.hops.get(teller) == 1 for teller in tellers)
            if peer.told_choosing != head and not knows:
                peer.told_choosing = head
                peer.link.send(Choosing(head))

    def _read_beat(self, peer: Peer, beat: Beat) -> None:
        link = peer.link
        link.charge(limits.BEAT_COST)
        if peer.beat is None and link.dialled and self.book.worked.get(link.key) != link.address:
            self.book.worked[link.key] = link.address
            self._keep_addresses()
        before, peer.beat = peer.beat, beat
        hops = {key: far for key, far in beat.hops if key in self._delegate.people}
        if not before or hops != peer.hops:
            peer.hops = hops
            self._find_routes()
            self._tell_choosing()
        # A peer that hasn't read our last answer gets no more until it has.
        if link.backlog < limits.FRAME:
            for reach in beat.logs:
                if (missing := self._logs.missing(reach)) is None:
                    continue
                messages = missing[: limits.MAIL]
                size = sum(map(len, messages))
                link.charge(0, size)
                if messages or reach.fetching:
                    more = size > MAX_BATCH - MAX_MESSAGE or len(messages) == limits.MAIL
                    link.send(Answer(reach.game, tuple(messages), more))
                if not messages and (agreement := self._logs.agreement_after(reach.game, link.key)):
                    link.send(Agreed(agreement))

    def _find_routes(self) -> None:
        hops = {key: 1 for key, peer in self.peers.items() if peer.beat}
        for peer in self.peers.values():
            for key, far in peer.hops.items():
                # A route that has died grows longer each time it is passed back and forth, and so ends here.
                if key != self._key and far + 1 < hops.get(key, limits.MACHINES):
                    hops[key] = far + 1
        if hops != self.hops:
            if any(hops.get(key, limits.MACHINES) > far for key, far in self.hops.items()):
                self.ask_soon()  # messages may have been lost with the route
            self.hops = hops
            self._beat_wanted.set()
            self._delegate.wake()

    async def _beat(self) -> None:
        while True:
            await self._beat_wanted.wait()
            self._beat_wanted.clear()
            self._send_beats()
            await asyncio.sleep(_BEAT_GAP_SECONDS)

    def _send_beats(self) -> None:
        logs = [self._logs.reach()] if any(peer.to_ask for peer in self.peers.values()) else []
        needed, notes = self._delegate.needed(), self._delegate.notes()
        # Those who have left may still be linked, and a beat has room for one table's worth.
        hops = tuple(sorted(self.hops.items(), key=lambda hop: hop[0] not in needed)[: limits.MACHINES - 1])
        for peer in self.peers.values():
            for key, note in notes.items():
                if peer.told_notes.get(key) != note:
                    peer.link.send(Noted(note))
            peer.told_notes = notes
            if peer.to_ask:
                asked = tuple(
                    LogCursor(each.game, each.reach, each.fetching or peer.parting) for each in logs
                )
                peer.link.send(Beat(hops, asked))
            elif peer.told_hops != self.hops:
                peer.link.send(Beat(hops, ()))
            peer.told_hops, peer.to_ask = self.hops, False

    def _dial(self, key: bytes, at_once: bool = False) -> None:
        if key in self._delegate.needed():
            self._dialler.dial(key, at_once)

    def _send_all(self, frame: Frame, but: tuple[bytes, ...] = ()) -> None:
        data = frames.write_frame(frame)
        for key, peer in self.peers.items():
            if key not in but:
                peer.link.write(data)
