"""A guest's side of a table, until a round with them begins."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable

from msgspec.structs import replace

from p2p_fish.actions import JOIN, RESUME, TABLES
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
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
    Parting,
    Ping,
    Place,
    Redirect,
    Refuse,
    Start,
)
from p2p_fish.net.link.link import Link, LinkError, dial, nonce_of
from p2p_fish.net.mesh.chat import Chat, Line
from p2p_fish.net.refusals import refused
from p2p_fish.net.role import Role
from p2p_fish.net.room.safety_words import words_for
from p2p_fish.net.room.tickets import admits, leads_to, place_on, rules_of, ticket_for
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.store import Ticket
from p2p_fish.table.charter import Charter
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_NAME, clean


class Guest(Role):
    def __init__(
        self,
        endpoint: Endpoint,
        name: str,
        computer: str,
        ticket: Ticket,
        talk: list[Line],
        keep: Callable[[Ticket], None],
        placed: Callable[[], None],
        begin: Callable[[Charter, Chat, Link], None],
    ) -> None:
        self.ticket = ticket
        self.rules = rules_of(ticket)
        self.place = place_on(ticket)  # the coming round, as the host last told it
        self.words: str | None = None
        self.answered = asyncio.Event()  # we have a place, or are knocking
        self.link: Link | None = None
        self.unseated = False  # the host has answered that the ticket leads to no seat
        self.has_other_tables = False  # there are others to try, so "full" is no failure
        self.gave_up = False  # on a table that seems to be gone
        self._endpoint = endpoint
        self._events = endpoint.events
        self._name = name
        self._computer = computer
        self._talk = talk
        self._keep = keep
        self._placed = placed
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
        return next((each for each in self.place.players if each.key == self._endpoint.identity.public), None)

    def speakers(self) -> dict[bytes, str]:
        return {} if self.words else {each.key: each.name for each in self.place.players if not each.level}

    def ask_in(self, link: Link) -> None:
        self.link = link
        self._salt = secrets.token_bytes(16)
        link.say_hello(self._endpoint.identity)
        link.send(Join(self._name, self.ticket.nonce, self._salt, self._computer))
        self._endpoint.serve(link)

    def advertised(self) -> bool:
        return False

    def out_of_reach(self) -> set[bytes]:
        return set() if self.link else self.speakers().keys() - {self._endpoint.identity.public}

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
                    raise refused(reason, self.ticket.host_name)
            case Knock(secret) if nonce_of(secret) == link.nonce:
                self.words = words_for(link.key, self._endpoint.identity.public, secret, self._salt)
                self.answered.set()
                self._events.changed()
            case Place():
                self._read_place(link, frame)
            case Redirect(host):
                self._sent_to = host
                link.close()
            case Start(encoded):
                charter = self._checked(Charter.decode(encoded, pinned_game))
                assert self.chat
                self._begin(charter, self.chat, link)
                self.answered.set()
            case Ping():
                pass
            case _:
                raise Malformed("not a host's frame")
        self._heard_on, self._missed_beats = link, 0

    def lost(self, link: Link) -> None:
        if link is self.link:
            self.link = None
            self._events.changed()

    def tick(self) -> None:
        if self.link:
            self.link.send(Ping())
            return
        self._missed_beats += 1
        if self._missed_beats * limits.HEARTBEAT > limits.LOBBY_PATIENCE:
            self.gave_up = self._heard_on is None
            text = Message(
                "room.host-silent",
                "The table's host has gone silent, or the network is down: "
                "you can return to your seat if the table is still there.",
            )
            raise FishError(text, JOIN if self.gave_up else RESUME, TABLES)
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
                raise refused("closed", ticket.host_name)

    def _read_place(self, link: Link, place: Place) -> None:
        players = tuple(map(made_harmless, place.players))
        keys = {each.key for each in players}
        if not keys >= {link.key, self._endpoint.identity.public} or len(
            {each.name for each in players}
        ) < len(players):
            raise Malformed("an impossible list of players")
        try:
            ticket = ticket_for(link, place.offer, self.ticket.secret, self.ticket.nonce)
        except FishError:
            self.gave_up = True  # the round may begin with us all the same, so a `join` needs the ticket
            raise
        others = [(each.key, list(each.addresses)) for each in place.others]
        ticket = replace(ticket, nonce=self.ticket.nonce, when=self.ticket.when, others=others)
        if ticket != self.ticket:
            self._keep(ticket)
        if not self.chat or self.chat.room != place.room:
            self.chat = Chat(self._endpoint.identity, place.room, self._talk, ticket.talk)
        self.chat.keep_only(keys)
        self.ticket, self.rules, self.place, self.words = (
            ticket,
            rules_of(ticket),
            replace(place, players=players),
            None,
        )
        if link is not self._heard_on:
            self._endpoint.repeat_talk(link)
        self._placed()
        self.answered.set()
        self._events.changed()

    def _checked(self, charter: Charter) -> Charter:
        """Our signature will bind us to this charter, so it must be the table that we joined."""
        if not admits(self.ticket, self.place, charter, self._endpoint.identity.public, self._computer):
            self.unseated = True
            raise FishError(
                Message(
                    "room.other-game",
                    "The host started a game other than the one you joined, so you left: try another table.",
                ),
                TABLES,
            )
        return charter


def made_harmless(seated: ListedPlayer) -> ListedPlayer:
    return replace(
        seated,
        name=clean(seated.name, MAX_NAME) or "Guest",
        level=clean(seated.level, MAX_NAME),
        runner=clean(seated.runner, MAX_NAME),
    )
