"""A table in play, as newcomers meet it. Its host lists it, and keeps their places in the next round."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from p2p_fish import clock
from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.net.addresses import Address
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link.frames import (
    Contact,
    Frame,
    Join,
    ListedPlayer,
    NextRoundPlace,
    Parting,
    Ping,
    Redirect,
    Say,
    Start,
    TableListing,
)
from p2p_fish.net.link.link import Link
from p2p_fish.net.mesh.address_book import AddressBook
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.mesh.delegate import Logs, MeshDelegate
from p2p_fish.net.mesh.mesh import Mesh
from p2p_fish.net.role import Reason, Refusal
from p2p_fish.net.room.door import distinct, hang_up
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter
from p2p_fish.table.next_round.negotiation import Negotiation
from p2p_fish.table.next_round.terms import Standing, Terms, shortened
from p2p_fish.table.next_round.votes import Entrant
from p2p_fish.table.wire import Malformed, Unsupported
from p2p_fish.text import MAX_NAME, clean


class Hosts(MeshDelegate, Protocol):
    @property
    def negotiation(self) -> Negotiation: ...

    @property
    def standing(self) -> Standing: ...

    @property
    def left_out(self) -> bool: ...


@dataclass
class _Latecomer:
    entrant: Entrant
    link: Link
    told: NextRoundPlace | None = None


class WaitingRoom(Mesh):
    def __init__(
        self, endpoint: Endpoint, book: AddressBook, chat: Chat, logs: Logs, evening: Hosts, private: bool
    ) -> None:
        super().__init__(endpoint, evening.negotiation.last.table, book, chat, logs, evening)
        self._evening = evening
        self._private = private
        self._waiting: dict[bytes, _Latecomer] = {}
        self._unheard: dict[
            bytes, float
        ] = {}  # places that an earlier host gave, and since when we kept them

    @property
    def host_address(self) -> Address | None:
        if self._hosting:
            return self._endpoint.address
        return next(iter(self.book.of(self._negotiation.host or b"")), None)

    # What the seats call.

    def review_places(self) -> bool:
        """Keep the places in step with those who wait for them. Return whether the terms have changed."""
        negotiation = self._negotiation
        before = negotiation.terms
        if self._waiting or before.proposal.added or self._endpoint.door.knocking:
            if self._hosting:
                self._keep_places()
            else:
                self._send_on()
        return negotiation.terms is not before

    def begun(self, agreement: bytes) -> None:
        super().begun(agreement)
        charter = self._negotiation.last
        for key in self._waiting.keys() & charter.keys:
            self._start(self._waiting.pop(key).link, charter)

    def send_away(self, key: bytes) -> None:
        self._turn_away(key, "kicked")

    async def part(self) -> None:
        self._send_on()
        await super().part()

    # What the endpoint calls.

    def offer(self) -> TableListing | None:
        return None if self._evening.left_out else self._offer(self._negotiation.terms)

    def listed(self) -> bool:
        return self._hosting

    def greet(self, link: Link, frame: Frame) -> None:
        if not isinstance(frame, Join):
            super().greet(link, frame)
        elif self._evening.left_out:
            raise Refusal("closed")
        elif link.key in self._negotiation.terms.people():
            if not (charter := self._logs.charter_for(link.key, frame.nonce)):
                raise Refusal("seated")
            try:
                self._start(
                    link, Charter.decode(charter, pinned_game)
                )  # the guest missed the start, or is a backup
            except Unsupported:
                link.close()  # another at the table may have that round's game
        elif not self._hosting:
            self._redirect(link)
        else:
            self._let_in(link, frame)

    async def heard(self, link: Link, frame: Frame) -> None:
        waiting = self._waiting.get(link.key)
        if not waiting or waiting.link is not link:
            await super().heard(link, frame)
        elif isinstance(frame, Parting):
            self._turn_away(link.key, "closed")
        elif isinstance(frame, Say) and frame.key == link.key:
            self._hear_talk(frame, link)
        elif not isinstance(frame, Ping):
            raise Malformed("not a guest's frame")

    def lost(self, link: Link) -> None:
        super().lost(link)
        if (waiting := self._waiting.get(link.key)) and waiting.link is link:
            self._turn_away(link.key, "closed")

    def tick(self) -> None:
        super().tick()
        for each in self._waiting.values():
            each.link.send(Ping())
        if self._unheard:
            self._evening.wake()

    # Talk reaches those who wait, too.

    def _speaker(self, key: bytes) -> str | None:
        added = self._negotiation.terms.added()
        return super()._speaker(key) or next((each.name for each in added if each.key == key), None)

    def _pass_on_talk(self, said: Say, but: tuple[bytes, ...]) -> None:
        super()._pass_on_talk(said, but)
        for key, each in self._waiting.items():
            if key not in but:
                each.link.send(said)

    # The work.

    @property
    def _negotiation(self) -> Negotiation:
        return self._evening.negotiation

    @property
    def _hosting(self) -> bool:
        return self._negotiation.host == self._key and not self._evening.left_out

    def _let_in(self, link: Link, request: Join) -> None:
        door, key = self._endpoint.door, link.key
        if key in door.barred:
            raise Refusal("kicked")
        had_a_place = any(each.key == key for each in self._negotiation.terms.added())
        if not had_a_place and not self._negotiation.terms.has_room:
            raise Refusal("full")

        def others() -> list[str]:
            """A name that has wins stays with its key, so that nobody takes over another's tally."""
            tally, people = self._evening.standing.tally, self._evening.people
            winners = [name for other, name in people.items() if other != key and name in tally]
            return winners + [each.name for each in self._negotiation.terms.players() if each.key != key]

        def enter(name: str) -> None:
            if not had_a_place and not self._negotiation.terms.has_room:
                raise FishError("The table is full: `kick` someone first.")
            if earlier := self._waiting.get(key):
                hang_up(earlier.link, "seated")  # the same player, before the old link has timed out
            name = distinct(name, others())
            entrant = Entrant(name, key, request.nonce, None, "", clean(request.computer, MAX_NAME))
            self._waiting[key] = _Latecomer(entrant, link)
            self._negotiation.add(entrant)
            self._evening.wake()

        name = self._evening.people.get(key, request.name)
        if not self._private or had_a_place or key in door.admitted:
            enter(name)
        else:
            door.knock(link, name, request.salt, others(), enter)

    def _keep_places(self) -> None:
        negotiation, now = self._negotiation, clock.now()
        places = {each.key for each in negotiation.terms.added() if each.runner is None}
        self._unheard = {key: self._unheard.get(key, now) for key in places - self._waiting.keys()}
        for key, since in self._unheard.items():
            if now > since + limits.PLACE_PATIENCE:
                negotiation.remove(key)
        for key, each in list(self._waiting.items()):
            # A round may have begun just before their place was known.
            if key not in places and negotiation.terms.has_room:
                negotiation.add(each.entrant)
            if each.entrant not in negotiation.terms.added():
                self._turn_away(key, "full")
        if self._waiting:
            self._tell_places()

    def _tell_places(self) -> None:
        standing, in_play = self._evening.standing, not self._negotiation.ending
        place = self._place(self._negotiation.terms, standing.played + in_play + 1, standing.tally)
        for each in self._waiting.values():
            if place != each.told:
                each.link.send(place)
                each.told = place

    def _send_on(self) -> None:
        """Send those who wait or knock here to whoever hosts now."""
        door = self._endpoint.door
        links = [each.link for each in self._waiting.values()]
        self._waiting, self._unheard = {}, {}
        for link in links + [each.link for each in door.knocking if not each.watcher]:
            door.lost(link)
            self._redirect(link)

    def _redirect(self, link: Link) -> None:
        host = self._negotiation.host
        if host and host != self._key:
            link.send(Redirect(self._contact(host)))
            link.close()
        elif self._evening.left_out:
            hang_up(link, "closed")
        else:
            link.close()  # we keep our seat, so they may yet find us or the next host

    def _turn_away(self, key: bytes, reason: Reason) -> None:
        if waiting := self._waiting.pop(key, None):
            hang_up(waiting.link, reason)
            if self._hosting:
                self._negotiation.remove(key)
            self._evening.wake()

    def _start(self, link: Link, charter: Charter) -> None:
        """Show a guest the round in which it has a seat, and hand it the charter."""
        if charter.round > 1:
            terms = Terms.unchanged(charter, frozenset(charter.seats))
            link.send(self._place(terms, charter.played + 1, charter.tally))
        link.send(Start(charter.encode()))
        self.adopt(link)

    def _offer(self, terms: Terms) -> TableListing:
        last, proposal, players = terms.last, terms.proposal, terms.players()
        host = self._negotiation.host or self._key
        return TableListing(
            last.title,
            self._evening.people[host],
            proposal.game,
            proposal.rules,
            min(len(players), limits.MACHINES),
            0,
            self._private,
            proposal.revision,
            last.talk,
            last.watchers,
            last.table,
            _seated(players)[: len(terms.kept())],
        )

    def _place(self, terms: Terms, number: int, tally: Mapping[str, int]) -> NextRoundPlace:
        negotiation = self._negotiation
        people = terms.people()
        return NextRoundPlace(
            self.chat.room,
            self._offer(terms),
            _seated(terms.players()),
            tuple(key for key in people if negotiation.has_agreed(key)),
            number,
            tuple(shortened(tally, [each.name for each in terms.players()]).items()),
            tuple(self._contact(key) for key in people if key != self._key),
        )

    def _contact(self, key: bytes) -> Contact:
        return Contact(key, tuple((each.host, each.port) for each in self.book.of(key)[: limits.CONTACTS]))


def _seated(players: list[Entrant]) -> tuple[ListedPlayer, ...]:
    runners = {each.key: each.computer or each.name for each in players}
    return tuple(
        ListedPlayer(each.name, each.key, each.level, runners[each.runner] if each.runner else each.computer)
        for each in players[: limits.MACHINES]
    )
