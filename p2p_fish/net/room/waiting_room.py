"""A table as newcomers meet it. Its host lists it, and keeps their places in the coming round.

Before the first round, everyone but the host is such a newcomer. From then on, the links of those who have
a seat belong to the mesh.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from p2p_fish import clock
from p2p_fish.net import limits
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link.frames import Contact, Frame, Join, Parting, Ping, Place, Redirect, Start, TableListing
from p2p_fish.net.link.link import Link
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.mesh.mesh import Mesh
from p2p_fish.net.role import Reason, Refusal, Role
from p2p_fish.net.room.coming_round import ComingRound, as_listed
from p2p_fish.net.room.door import distinct, hang_up
from p2p_fish.table.charter import Charter
from p2p_fish.table.next_round.terms import Terms
from p2p_fish.table.next_round.votes import Entrant
from p2p_fish.table.wire import Malformed, Unsupported
from p2p_fish.text import MAX_NAME, clean


@dataclass
class _Guest:
    entrant: Entrant
    link: Link
    told: Place | None = None


class WaitingRoom(Role):
    chat: Chat

    def __init__(self, endpoint: Endpoint, chat: Chat, coming: ComingRound) -> None:
        self.chat = chat
        self.coming = coming
        self.mesh: Mesh | None = None  # until the first round begins
        self._endpoint = endpoint
        self._guests: dict[bytes, _Guest] = {}
        self._unheard: dict[bytes, float] = {}  # places from an earlier host or run, and since when

    # What the node calls.

    @property
    def unheard(self) -> set[bytes]:
        """The people who have a place, and have yet to call here."""
        return set(self._unheard)

    def review(self) -> None:
        """Keep the places in step with those who wait for them."""
        if self._guests or self._endpoint.door.knocking or self.coming.newcomers():
            if self.coming.hosting:
                self._keep_places()
            else:
                self.send_on()

    def begun(self, charter: Charter) -> None:
        """Hand a round's charter to the guests who are in it. It must be in the store by now."""
        for key in self._guests.keys() & charter.keys:
            self._start(self._guests.pop(key).link, charter, told=charter.round == 1)

    def turn_away(self, key: bytes, reason: Reason) -> None:
        if guest := self._guests.pop(key, None):
            hang_up(guest.link, reason)
            if self.coming.hosting:
                self.coming.remove(key)
            self.chat.keep_only(self.speakers())
            self.coming.wake()

    def send_on(self) -> None:
        """Send those who wait or knock here to whoever hosts now."""
        door = self._endpoint.door
        links = [each.link for each in self._guests.values()]
        self._guests, self._unheard = {}, {}
        for link in links + [each.link for each in door.knocking if not each.watcher]:
            door.lost(link)
            self._redirect(link)

    # What the endpoint calls.

    def offer(self) -> TableListing | None:
        return self.coming.listing()

    def listed(self) -> bool:
        return self.coming.hosting

    def speakers(self) -> dict[bytes, str]:
        """Someone who was caught or voted out is no longer heard."""
        waiting = self.coming.newcomers() if self.mesh else self.coming.players()
        seated = self.mesh.names() if self.mesh else {}
        return {each.key: each.name for each in waiting if not each.level} | seated

    def out_of_reach(self) -> set[bytes]:
        return self.mesh.names().keys() - self.mesh.hops.keys() - {self.coming.key} if self.mesh else set()

    def seeking(self) -> set[bytes]:
        return self.mesh.seeking() if self.mesh else set()

    def found(self, record: Announcement) -> None:
        if self.mesh:
            self.mesh.found(record)

    def greet(self, link: Link, frame: Frame) -> None:
        coming = self.coming
        if not isinstance(frame, Join):
            if not self.mesh:
                raise Refusal("elsewhere")
            self.mesh.greet(link, frame)
        elif not (listing := coming.listing()):
            raise Refusal("closed")
        elif link.key in self._seated():
            try:
                if not (charter := coming.charter_for(link.key, frame.nonce)):
                    raise Refusal("seated")
                self._start(link, charter, told=False)  # the guest missed the start, or is a backup
            except Unsupported:
                link.close()  # another at the table may have that round's game
        elif coming.hosting:
            self._let_in(link, frame, listing.private)
        else:
            self._redirect(link)

    async def heard(self, link: Link, frame: Frame) -> None:
        if self.mesh and not self._waits(link):
            await self.mesh.heard(link, frame)
        elif isinstance(frame, Parting) and self._waits(link):
            self.turn_away(link.key, "closed")
        elif not isinstance(frame, Ping):
            raise Malformed("not a guest's frame")

    def lost(self, link: Link) -> None:
        if self._waits(link):
            self.turn_away(link.key, "closed")
        elif self.mesh:
            self.mesh.lost(link)

    def tick(self) -> None:
        if self.mesh:
            self.mesh.tick()
        for each in self._guests.values():
            each.link.send(Ping())
        if self._unheard:
            self.coming.wake()

    # The work.

    def _waits(self, link: Link) -> bool:
        return link.key in self._guests and self._guests[link.key].link is link

    def _seated(self) -> list[bytes]:
        newcomers = self.coming.newcomers()
        return [each.key for each in self.coming.players() if not each.level and each not in newcomers]

    def _let_in(self, link: Link, request: Join, private: bool) -> None:
        coming, door, key = self.coming, self._endpoint.door, link.key
        if key in door.barred:
            raise Refusal("kicked")
        had_a_place = any(each.key == key for each in coming.newcomers())
        if not had_a_place and not coming.has_room:
            raise Refusal("full")

        def enter(name: str) -> None:
            coming = self.coming  # a round may have begun while they knocked
            if not had_a_place:
                coming.need_room()
            if earlier := self._guests.get(key):
                hang_up(earlier.link, "seated")  # the same player, before the old link has timed out
            name = distinct(name, [*coming.names_taken(but=key), *(each.name for each in door.knocking)])
            entrant = Entrant(name, key, request.nonce, None, "", clean(request.computer, MAX_NAME))
            self._guests[key] = _Guest(entrant, link)
            coming.add(entrant)
            coming.wake()

        name = coming.name_of(key) or request.name
        if not private or had_a_place or key in door.admitted:
            enter(name)
        else:
            door.knock(link, name, request.salt, coming.names_taken(but=key), enter)

    def _keep_places(self) -> None:
        coming, now = self.coming, clock.now()
        places = {each.key for each in coming.newcomers() if not each.level}
        self._unheard = {key: self._unheard.get(key, now) for key in places - self._guests.keys()}
        for key, since in self._unheard.items():
            if now > since + limits.PLACE_PATIENCE:
                coming.remove(key)
        for key, guest in list(self._guests.items()):
            # A round may have begun just before their place was known.
            if key not in places and coming.has_room:
                coming.add(guest.entrant)
            if guest.entrant not in coming.newcomers():
                self.turn_away(key, "full")
        if self._guests:
            others = (self._contact(key) for key in self._seated() if key != coming.key)
            place = replace(coming.place(self.chat.room), others=tuple(others))
            for guest in self._guests.values():
                if place != guest.told:
                    guest.link.send(place)
                    guest.told = place

    def _redirect(self, link: Link) -> None:
        host = self.coming.host
        if host and host != self.coming.key:
            link.send(Redirect(self._contact(host)))
            link.close()
        elif not self.coming.listing():
            hang_up(link, "closed")
        else:
            link.close()  # we keep our seat, so they may yet find us or the next host

    def _start(self, link: Link, charter: Charter, told: bool) -> None:
        """Hand a guest the charter. One who hasn't been `told` of that very round is shown it first."""
        assert self.mesh
        if not told and (listing := self.coming.listing()):
            link.send(_place_in(charter, self.chat.room, listing))
        link.send(Start(charter.encode()))
        self.mesh.adopt(link)

    def _contact(self, key: bytes) -> Contact:
        addresses = self.mesh.book.of(key)[: limits.CONTACTS] if self.mesh else ()
        return Contact(key, tuple((each.host, each.port) for each in addresses))


def _place_in(charter: Charter, room: bytes, listing: TableListing) -> Place:
    rules, players = charter.rules, as_listed(Terms.unchanged(charter, frozenset(charter.seats)).players())
    offer = replace(
        listing,
        game=rules.game,
        rules=tuple(rules.values.items()),
        revision=charter.revision,
        players=len(players),
        table=charter.table if charter.round > 1 else None,
        seated=players,
    )
    tally = tuple(charter.tally.items())
    return Place(room, offer, players, charter.keys, charter.played + 1, tally)
