"""A player with a seat, from their first round at a table to their last."""

import contextlib
from collections.abc import Collection

from p2p_fish.net.addresses import Address
from p2p_fish.net.link.frames import ListedPlayer
from p2p_fish.net.link.link import Link
from p2p_fish.net.mesh.address_book import AddressBook
from p2p_fish.net.mesh.chat import Chat, Line
from p2p_fish.net.mesh.mesh import Mesh
from p2p_fish.net.room.waiting_room import WaitingRoom
from p2p_fish.net.watch.feed import Show
from p2p_fish.node import game_files
from p2p_fish.node.acquaintances import Person
from p2p_fish.node.attendance import Wait
from p2p_fish.node.node import Node
from p2p_fish.node.reports.hearsay import Painter
from p2p_fish.node.reports.session_report import session_facts
from p2p_fish.node.seat_state import keep_state
from p2p_fish.node.seated.left_tables import is_unsettled
from p2p_fish.node.seated.life import BETWEEN_ROUNDS, RoundState
from p2p_fish.node.seated.local_round import new_round
from p2p_fish.node.seated.session import Session
from p2p_fish.node.stages.stage import Stage
from p2p_fish.store.database import StoreError
from p2p_fish.store.store import SavedTable
from p2p_fish.table.charter import Charter
from p2p_fish.view.build.facts import Facts


class Seated(Stage):
    def __init__(self, node: Node, table: SavedTable) -> None:
        """Take up a table that is in the store."""
        super().__init__(node.fail)
        self.session = Session(
            node.store, node.identity, table, node.plan, node.attendance, node.feed, self.tasks, node.changed
        )
        self._node = node
        self._painter: tuple[Charter, Painter] | None = None
        node.secret = table.secret
        game_files.remember(node.store, table.secret, self.session.current.charter.rules.info)
        node.enter(self)
        self.keep()
        self.tasks.spawn(self.session.run())

    def connect(self, chat: Chat, room: WaitingRoom | None = None) -> Mesh:
        """Go on the network. A host keeps the `room` in which the first round was waited for."""
        endpoint, session = self._node.endpoint, self.session
        assert endpoint
        book = AddressBook(session.table.id, endpoint.interface, session.table.addresses)
        mesh = Mesh(endpoint, session.table.id, book, session.rounds, session.next_round)
        room = session.room = room or WaitingRoom(endpoint, chat, session.next_round)
        room.coming, room.mesh = session.next_round, mesh
        mesh.tick()
        endpoint.take_role(room)
        return mesh

    def facts(self, new_keys: Collection[bytes]) -> Facts:
        return session_facts(self.session, new_keys)

    @property
    def host_address(self) -> Address | None:
        session, endpoint = self.session, self._node.endpoint
        if not (session.mesh and endpoint):
            return None
        if session.next_round.hosting:
            return endpoint.address
        return session.mesh.address_of(session.next_round.host or b"")

    def names(self) -> dict[bytes, str]:
        room, key = self.session.room, self._node.identity.public
        return room.speakers() if room else {key: self.session.rounds.people[key]}

    def playing(self) -> list[Person]:
        return [(each.name, each.key) for each in self.session.current.charter.players if not each.level]

    def wait_for_us(self) -> Wait:
        return self.session.wait_for_us()

    def company(self) -> set[bytes]:
        session = self.session
        here = session.next_round.needed() - session.presence.away
        if self._hosts_a_waiting_room:
            here |= {each.key for each in session.next_round.newcomers() if not each.level}
        return {key for key in here if not session.next_round.negotiation.note_of(key).autoplay}

    def go_on(self, with_us: bool) -> None:
        """An overdue host has no other seated person left to vote, so it heeds its latecomers."""
        session, coming = self.session, self.session.next_round
        if with_us or not self._hosts_a_waiting_room:
            return
        if coming.negotiation.charter and not coming.needed():
            coming.agree()  # only we can begin the round, which is then dealt again without us
        session.bow_out()
        session.wake()

    @property
    def _hosts_a_waiting_room(self) -> bool:
        return self.session.state in BETWEEN_ROUNDS and self.session.next_round.hosting

    def stalling(self) -> set[bytes]:
        return self.session.votes.stalling

    def keep(self) -> None:
        keep_state(self._node.store, self.session.table.secret, self._node.kept)

    def say_alone(self, text: str) -> None:
        """Talk in a solo game, which is kept like any other."""
        node = self._node
        chat = Chat(node.identity, self.session.rounds.room, node.kept.talk)
        chat.remember(Line(said := chat.write(text), node.profile.name, []))
        node.said(node.profile.name, said.text)

    def show(self) -> Show | None:
        session, coming = self.session, self.session.next_round
        if not (session.room and session.mesh and (offer := coming.listing())):
            return None
        session.save()
        players = tuple(ListedPlayer(each.name, each.key, each.level) for each in coming.players())
        book = session.mesh.book.signed
        return Show(
            offer,
            players,
            coming.host or b"",
            session.room.chat,
            session.current.mine.log.chain,
            tuple(key for key in session.current.charter.keys if key in session.presence.away),
            session.state is RoundState.PAUSED,
            tuple(book[each.key] for each in players if each.key in book),
            self._node.attendance.everyone,
            self._picture,
        )

    def _picture(self) -> bytes:
        session, seats = self.session, self.session.current
        if not self._painter or self._painter[0] != seats.charter:
            self._painter = seats.charter, Painter(seats.charter)
        return self._painter[1].picture(
            seats.mine.log.chain, session.presence.away, session.state is RoundState.PAUSED
        )

    def ways_in(self) -> dict[bytes, list[Address]]:
        session, negotiation = self.session, self.session.next_round.negotiation
        if not (session.mesh and session.why_out) or negotiation.sent_away:
            return {}
        staying = (key for key in session.mesh.hops if not negotiation.note_of(key).gone)
        return {key: session.mesh.book.of(key) for key in staying}

    def tell(self) -> None:
        self.session.save()

    def review(self) -> None:
        self.session.advance()
        self.session.wake()

    def stop(self, for_good: bool) -> None:
        self.session.end(for_good)

    async def say_goodbye(self) -> None:
        session = self.session
        if session.room and session.mesh:
            session.room.send_on()
            await session.mesh.part()
            session.table.unsettled = is_unsettled(session)

    def close(self, for_good: bool, failure: Exception | None) -> None:
        if not self.session.table.open and not failure:
            with contextlib.suppress(StoreError):  # this only frees room
                self._node.store.close_table(self.session.table)


def sit_down(node: Node, table: SavedTable, charter: Charter) -> Seated:
    """Store a table with our first round at it, and take it up."""
    node.store.save(table, new_round(charter, node.identity.public))
    node.store.drop_ticket(node.secret)
    if charter.round > 1:
        node.feed.begin_round(charter.played + 1)
    return Seated(node, table)


def begin(node: Node, charter: Charter, chat: Chat, private: bool, by: WaitingRoom | Link) -> Seated:
    """Our first round at a table begins: in the room that we keep, or on our link to its host."""
    assert node.endpoint
    book = AddressBook(charter.table, node.endpoint.interface)
    if isinstance(by, Link):
        book.worked[by.key] = by.address
    # Whoever comes back to a table keeps its secret, without which their earlier rounds couldn't be read.
    before = node.store.table(charter.table)
    secret = before.secret if before else node.secret
    table = SavedTable(
        charter.table, secret, private=private, port=node.endpoint.port, addresses=book.pack(), room=chat.room
    )
    seated = sit_down(node, table, charter)
    if isinstance(by, Link):
        seated.connect(chat).adopt(by)
    else:
        seated.connect(chat, by)
    return seated
