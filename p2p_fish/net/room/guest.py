"""A guest's side of a table, until a round with them begins."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable

from msgspec.structs import replace

from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.net.addresses import Address, worth_dialling
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link.frames import (
    Contact,
    Frame,
    Join,
    Knock,
    ListedPlayer,
    NextRoundPlace,
    Parting,
    Ping,
    Redirect,
    Refuse,
    Roster,
    Say,
    Start,
)
from p2p_fish.net.link.link import Link, LinkError, dial, nonce_of
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.mesh.mesh import Mesh
from p2p_fish.net.role import Role
from p2p_fish.net.room.safety_words import words_for
from p2p_fish.net.room.tickets import admits, leads_to, terms_of, ticket_for
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.store import Ticket
from p2p_fish.table.charter import Charter
from p2p_fish.table.wire import VERSION, Malformed
from p2p_fish.text import MAX_NAME, clean

_REFUSALS = {
    "full": "That table is full: ask its host to make room, or open your own with `p2p-fish host`.",
    "seated": (
        "You already have a seat at that table, but not one that this computer has kept: "
        "play on where you sat down, or ask the others to `drop` you, and then join again."
    ),
    "kicked": "The host sent you away from the table: find another with `p2p-fish tables`.",
    "closed": "The host closed the table: find another with `p2p-fish tables`.",
}
_NO_TABLE = "No table is open at that address: find one with `p2p-fish tables`."


class Guest(Role):
    def __init__(
        self,
        endpoint: Endpoint,
        name: str,
        computer: str,
        ticket: Ticket,
        keep: Callable[[Ticket], None],
        begin: Callable[[Charter, Chat], Mesh],
    ) -> None:
        self.ticket = ticket
        self.terms = terms_of(ticket)
        self.place: NextRoundPlace | None = (
            None  # at a table in play: the next round, as the host last told it
        )
        self.players: tuple[ListedPlayer, ...] = (ListedPlayer(ticket.host_name, ticket.host, ""),)
        self.words: str | None = None
        self.chat: Chat | None = None
        self.answered = asyncio.Event()  # we are seated, or knocking
        self.link: Link | None = None
        self.unseated = False  # the host has answered that the ticket leads to no seat
        self.has_other_tables = False  # to try: so "full" as the first answer is no failure
        self.gave_up = False  # on a table that seems to be gone
        self._endpoint = endpoint
        self._audience = endpoint.audience
        self._name = name
        self._computer = computer
        self._keep = keep
        self._begin = begin
        self._salt = b""
        self._nearby: list[Address] = []  # where mDNS has seen the host
        self._sent_to: Contact | None = None  # who hosts now, as another at the table says
        self._heard_on: Link | None = None
        self._missed_beats = 0  # counted, not timed, so that a sleep doesn't use up our patience
        self._parting = False
        self._redialling: asyncio.Task[None] | None = None

    @property
    def me(self) -> ListedPlayer | None:
        return next((each for each in self.players if each.key == self._endpoint.identity.public), None)

    @property
    def people(self) -> list[tuple[str, bytes]]:
        return [(each.name, each.key) for each in self.players if not each.level]

    def ask_in(self, link: Link) -> None:
        self.link = link
        self._salt = secrets.token_bytes(16)
        link.say_hello(self._endpoint.identity)
        link.send(Join(self._name, self.ticket.nonce, self._salt, self._computer))
        self._endpoint.serve(link)

    def advertised(self) -> bool:
        return False

    def seeking(self) -> set[bytes]:
        return set() if self.link else {self.ticket.host}

    def found(self, record: Announcement) -> None:
        self._nearby = worth_dialling(record.hosts, record.port, self._endpoint.interface)

    async def heard(self, link: Link, frame: Frame) -> None:
        match frame:
            case Refuse(reason):
                # On a new link the host may be at another table, and may yet return to ours.
                self.unseated = link is self._heard_on
                self.gave_up = True
                if reason == "full" and self.has_other_tables and not self.answered.is_set():
                    self.answered.set()
                elif not self._parting:
                    raise refused(reason)
            case Knock(secret) if nonce_of(secret) == link.nonce:
                self.words = words_for(link.key, self._endpoint.identity.public, secret, self._salt)
                self.answered.set()
                self._audience.changed()
            case Roster(room, players):
                self._read_roster(room, players, self.ticket.host)
            case NextRoundPlace():
                self._read_place(link, frame)
            case Redirect(host):
                self._sent_to = host
                link.close()
            case Say(key=key) if self.chat:
                author = next((each for each in self.players if each.key == key), None)
                if author and (text := self.chat.read(frame)):
                    self._audience.said(author.name, text)
            case Start(encoded):
                charter = self._checked(Charter.decode(encoded, pinned_game))
                self._begin(
                    charter, self._chat_in(self.place.room if self.place else charter.players[0].nonce)
                ).adopt(link)
                self.answered.set()
            case Ping():
                pass
            case _:
                raise Malformed("not a host's frame")
        self._heard_on, self._missed_beats = link, 0

    def lost(self, link: Link) -> None:
        if link is self.link:
            self.link = None
            self._audience.changed()

    def tick(self) -> None:
        if self.link:
            self.link.send(Ping())
            return
        self._missed_beats += 1
        if self._missed_beats * limits.HEARTBEAT > limits.LOBBY_PATIENCE:
            self.gave_up = self._heard_on is None
            way_back = "`p2p-fish join`" if self.gave_up else "`p2p-fish resume`"
            raise FishError(
                f"The table's host has gone silent, or the network is down: {way_back} returns to your seat "
                "if the table is still there."
            )
        if not self._redialling or self._redialling.done():
            self._redialling = self._endpoint.tasks.spawn(self._redial())

    async def part(self) -> None:
        """Tell the host that we go, and wait until it has freed our seat, or started the game with it."""
        if link := self.link:
            self._parting = True
            link.send(Parting())
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(limits.PARTING):
                    while not link.closed and self._endpoint.role is self:
                        await asyncio.sleep(0.02)
            # The last status shows the host as away exactly if we may still have a seat.
            self.link = link if self.unseated else None

    def say(self, text: str) -> None:
        if not (self.link and self.chat and self.me) or self.words:
            raise FishError("You aren't seated yet, so nobody would hear you: wait for the host.")
        said = self.chat.write(text)
        self.link.send(said)
        self._audience.said(self.me.name, said.text)

    async def _redial(self) -> None:
        """Ask the host. At a table in play anyone will do, as they send us on to whoever hosts now."""
        ticket, interface = self.ticket, self._endpoint.interface
        sent_to = [(self._sent_to.key, self._sent_to.addresses)] if self._sent_to else []
        self._sent_to = None
        for key, told in (*sent_to, (ticket.host, ()), *ticket.others):
            addresses = [each for host, port in told for each in worth_dialling([host], port, interface)]
            if key == ticket.host:
                addresses += [Address(*ticket.address), *self._nearby]
            try:
                link = await dial(addresses, key, limits.PROBE if ticket.others else limits.HANDSHAKE)
            except LinkError:
                continue
            if leads_to(ticket, link.offer):
                self.ask_in(link)
                return
            link.close()
            if not ticket.others:  # the same host has opened another table
                self.gave_up = True
                raise refused("closed")

    def _read_place(self, link: Link, place: NextRoundPlace) -> None:
        offer, first = place.offer, self.place is None
        try:
            ticket = ticket_for(link, offer, self.ticket.secret)
        except FishError:
            self.gave_up = True  # the round may begin with us all the same, so a `join` needs the ticket
            raise
        others = [(each.key, list(each.addresses)) for each in place.others]
        ticket = replace(ticket, nonce=self.ticket.nonce, when=self.ticket.when, others=others)
        if ticket != self.ticket:
            self._keep(ticket)
        before, self.ticket, self.terms = self.terms.rules, ticket, terms_of(ticket)
        self._read_roster(place.room, place.players, link.key)
        self.place = place
        if first or before != self.terms.rules:
            self._audience.notice(
                f"You have a place in the next round, which is {self.terms.rules.info.title}."
            )

    def _read_roster(self, room: bytes, players: tuple[ListedPlayer, ...], host: bytes) -> None:
        players = tuple(made_harmless(each) for each in players)
        keys = [each.key for each in players]
        if (
            host not in (keys if self.ticket.table else keys[:1])
            or self._endpoint.identity.public not in keys
            or len({each.name for each in players}) != len(players)
        ):
            raise Malformed("an impossible roster")
        chat = self._chat_in(room)
        before, self.players, self.words = self.players, players, None
        for each in before:
            if each not in players:
                chat.forget(each.key)
                self._audience.tell("part", each.name)
        for each in players:
            if each not in before:
                self._audience.tell("join", each.name)
        self.answered.set()
        self._audience.changed()

    def _chat_in(self, room: bytes) -> Chat:
        if not self.chat or self.chat.room != room:
            self.chat = Chat(self._endpoint.identity, room, self.terms.talk)
        return self.chat

    def _checked(self, charter: Charter) -> Charter:
        """Our signature will bind us to this charter, so it must be the table that we joined."""
        if not admits(self.ticket, self.place, charter, self._endpoint.identity.public, self._computer):
            self.unseated = True
            raise FishError(
                "The host started a game other than the one you joined, so you left: try another table."
            )
        return charter


def made_harmless(seated: ListedPlayer) -> ListedPlayer:
    return replace(
        seated,
        name=clean(seated.name, MAX_NAME) or "Guest",
        level=clean(seated.level, MAX_NAME),
        runner=clean(seated.runner, MAX_NAME),
    )


def refused(reason: str) -> FishError:
    return FishError(_REFUSALS.get(reason, _NO_TABLE))


def version_advice(version: int) -> str:
    if version > VERSION:
        return "That table runs a newer p2p-fish: upgrade it on this computer."
    return "That table runs an older p2p-fish: ask its host to upgrade."
