"""The host's side of a table before its game: who is seated, who is knocking, and when it starts."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from p2p_fish.engine.model.rules import Rules
from p2p_fish.errors import FishError
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link.frames import (
    Frame,
    Join,
    ListedPlayer,
    Parting,
    Ping,
    Roster,
    Say,
    Start,
    TableListing,
)
from p2p_fish.net.link.link import Link
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.mesh.mesh import Mesh
from p2p_fish.net.role import Reason, Refusal, Role
from p2p_fish.net.room.door import Knocker, distinct, hang_up, named
from p2p_fish.table.charter import Charter, Player
from p2p_fish.table.next_round.terms import can_seat
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_NAME, clean


@dataclass(frozen=True)
class OpeningTerms:
    """What a table is opened with. It holds for the first round, so a guest knows what it joins."""

    title: str
    rules: Rules
    seats: int | None
    private: bool
    talk: bool = True
    watchers: bool = True


@dataclass(frozen=True)
class Attendee:
    """Someone who is seated. The host and its bots have no link."""

    name: str
    key: bytes
    nonce: bytes
    level: str = ""
    link: Link | None = None
    computer: str = ""  # the name of the computer that runs this seat for a browser


class Lobby(Role):
    def __init__(
        self,
        endpoint: Endpoint,
        name: str,
        computer: str,
        terms: OpeningTerms,
        begin: Callable[[Charter, Chat], Mesh],
    ) -> None:
        """`begin` must store the charter before it returns: only then are the guests told."""
        self.terms = terms
        self.entries = [Attendee(name, endpoint.identity.public, secrets.token_bytes(16), computer=computer)]
        self.chat = Chat(endpoint.identity, self.entries[0].nonce, terms.talk)
        self._endpoint = endpoint
        self._audience = endpoint.audience
        self._begin = begin
        self._door = endpoint.door

    @property
    def knocking(self) -> list[Knocker]:
        return self._door.knocking

    @property
    def players(self) -> tuple[ListedPlayer, ...]:
        runner = self.entries[0].computer or self.entries[0].name
        return tuple(
            ListedPlayer(each.name, each.key, each.level, runner if each.level else each.computer)
            for each in self.entries
        )

    @property
    def people(self) -> list[tuple[str, bytes]]:
        """The name and key of each person who is seated."""
        return [(entry.name, entry.key) for entry in self.entries if not entry.level]

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries] + [each.name for each in self.knocking]

    def add_bot(self, name: str, key: bytes, nonce: bytes, level: str) -> None:
        self._need_room()
        self._seat(Attendee(distinct(name, self.names), key, nonce, level))

    def admit(self, name: str) -> None:
        self._door.admit(name)

    def kick(self, name: str) -> None:
        everyone: list[Attendee | Knocker] = [*self.entries, *self.knocking]
        entry = named(name, everyone, "at this table")
        if entry is self.entries[0]:
            raise FishError("You can't send yourself away: `leave` closes the table.")
        self._door.bar(entry.key)
        if isinstance(entry, Attendee):
            self._remove(entry, "kicked")

    def start(self) -> None:
        if len(self.entries) < 2:
            raise FishError("A game needs two players: wait for someone to join, or add a bot.")
        players = [
            Player(
                entry.name, entry.key, entry.nonce, 0 if entry.level else None, entry.level, entry.computer
            )
            for entry in self.entries
        ]
        terms = self.terms
        charter = Charter.new(terms.title, terms.rules, players, talk=terms.talk, watchers=terms.watchers)
        for knocker in [each for each in self.knocking if not each.watcher]:
            self._door.lost(knocker.link)
            knocker.link.close()  # they knock again, for a place in the next round
        mesh = self._begin(charter, self.chat)
        self._send(Start(charter.encode()))
        for link in self._links():
            mesh.adopt(link)

    def close(self) -> None:
        for link in self._links() + [each.link for each in self.knocking]:
            hang_up(link, "closed")

    def offer(self) -> TableListing:
        terms = self.terms
        rules = tuple(terms.rules.values.items())
        host = self.entries[0].name
        return TableListing(
            terms.title,
            host,
            terms.rules.game,
            rules,
            len(self.entries),
            terms.seats or 0,
            terms.private,
            terms.rules.revision,
            terms.talk,
            terms.watchers,
            seated=self.players,
        )

    def greet(self, link: Link, frame: Frame) -> None:
        if not isinstance(frame, Join):
            raise Refusal("elsewhere")
        if link.key in self._door.barred:
            raise Refusal("kicked")
        if earlier := next((each for each in self.entries if each.key == link.key), None):
            self._remove(earlier, "seated")  # the same player on a new link, before the old one has timed out
        if not self._has_room():
            raise Refusal("full")

        def enter(name: str) -> None:
            self._need_room()
            computer = clean(frame.computer, MAX_NAME)
            self._seat(Attendee(distinct(name, self.names), link.key, frame.nonce, "", link, computer))

        if not self.terms.private or link.key in self._door.admitted:
            enter(frame.name)
        else:
            self._door.knock(link, frame.name, frame.salt, [each.name for each in self.entries], enter)

    async def heard(self, link: Link, frame: Frame) -> None:
        entry = next((each for each in self.entries if each.link is link), None)
        if isinstance(frame, Say) and entry and frame.key == entry.key:
            if text := self.chat.read(frame):
                self._audience.said(entry.name, text)
                self._send(frame, but=link)
        elif isinstance(frame, Parting) and entry:
            self._remove(entry, "closed")
        elif not isinstance(frame, Ping):
            raise Malformed("not a guest's frame")

    def lost(self, link: Link) -> None:
        if entry := next((each for each in self.entries if each.link is link), None):
            self._remove(entry, "closed")

    def tick(self) -> None:
        for link in self._links():
            link.send(Ping())

    def say(self, text: str) -> None:
        said = self.chat.write(text)
        self._send(said)
        self._audience.said(self.entries[0].name, said.text)

    def _seat(self, entry: Attendee) -> None:
        self.entries.append(entry)
        self._audience.tell("join", entry.name)
        self._announce()
        if len(self.entries) == self.terms.seats:
            self.start()

    def _remove(self, entry: Attendee, reason: Reason) -> None:
        if entry.link:
            hang_up(entry.link, reason)
        self.entries.remove(entry)
        self.chat.forget(entry.key)
        self._audience.tell("part", entry.name)
        self._announce()

    def _announce(self) -> None:
        self._send(Roster(self.chat.room, self.players))
        self._endpoint.advertise()

    def _send(self, frame: Roster | Say | Start, but: Link | None = None) -> None:
        for link in self._links():
            if link is not but:
                link.send(frame)

    def _links(self) -> list[Link]:
        return [entry.link for entry in self.entries if entry.link]

    def _has_room(self) -> bool:
        return can_seat(self.terms.rules, len(self.entries) + 1)

    def _need_room(self) -> None:
        if not self._has_room():
            raise FishError("The table is full: start the game, or kick someone first.")
