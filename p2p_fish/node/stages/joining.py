"""A guest who waits to be dealt in, to a table's first round or a later one."""

import contextlib
from collections.abc import Collection

from msgspec.structs import replace

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net.addresses import Address
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link.link import Link, LinkError, dial
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.room.guest import Guest
from p2p_fish.net.watch.feed import Show
from p2p_fish.node import game_files
from p2p_fish.node.node import Node
from p2p_fish.node.reports.room_report import room_facts
from p2p_fish.node.seat_state import keep_state
from p2p_fish.node.stages.seated import begin
from p2p_fish.node.stages.stage import Stage
from p2p_fish.node.stages.watched_table import WatchedTable
from p2p_fish.store.database import StoreError
from p2p_fish.store.store import Ticket
from p2p_fish.table.charter import Charter
from p2p_fish.view.build.facts import Facts
from p2p_fish.view.build.news import described


class Joining(Stage):
    def __init__(self, node: Node, endpoint: Endpoint, ticket: Ticket) -> None:
        super().__init__(node.fail)
        game_files.remember(node.store, ticket.secret)
        self.guest = Guest(
            endpoint,
            node.profile.name,
            node.computer,
            ticket,
            node.kept.talk,
            node.store.keep_ticket,
            self._placed,
            self._begin,
        )
        self._node = node
        self._interface = endpoint.interface
        self._meanwhile: WatchedTable | None = None  # the round in play
        self._has_looked = False
        self._told: dict[bytes, str] = {}
        self._told_of = ""
        node.enter(self)
        self.keep()
        endpoint.take_role(self.guest)

    @property
    def late(self) -> bool:
        return self.guest.place.offer.playing

    def facts(self, new_keys: Collection[bytes]) -> Facts:
        guest, node = self.guest, self._node
        away = () if guest.link else (guest.ticket.host,)
        facts = room_facts(guest.place, guest.rules, node.identity.public, node.profile.name, new_keys, away)
        facts.status["words"] = guest.words
        if self._meanwhile and self._meanwhile.spectator.answered:
            facts.other = self._meanwhile.facts().own
            facts.status["meanwhile"] = facts.other.status
        return facts

    @property
    def host_address(self) -> Address:
        return Address(*self.guest.ticket.address)

    def names(self) -> dict[bytes, str]:
        return {each.key: each.name for each in self.guest.place.players if not each.level}

    def keep(self) -> None:
        keep_state(self._node.store, self.guest.ticket.secret, self._node.kept)

    def show(self) -> Show | None:
        guest = self.guest
        return Show(None, guest.place.players, guest.ticket.host, guest.chat) if guest.chat else None

    async def warn_of_leaving(self) -> None:
        await self.guest.part()

    def close(self, for_good: bool, failure: Exception | None) -> None:
        """Keep the ticket unless the host has said that we have no seat, since the game may have begun."""
        guest, store = self.guest, self._node.store
        if isinstance(failure, StoreError):
            return
        if guest.unseated:
            store.drop_ticket(guest.ticket.secret)
        elif for_good or guest.gave_up:
            store.keep_ticket(replace(guest.ticket, lapsed=True))

    def _placed(self) -> None:
        node, guest = self._node, self.guest
        now = {each.key: each.name for each in guest.place.players}
        were_here = self._told or {key: name for key, name in now.items() if key != node.identity.public}
        node.feed.tell_who_came_and_went(were_here, now)
        game = described(guest.rules)
        if game != self._told_of and (self.late or self._told):
            node.notice(
                Message("news.your-place", "You have a place in the next round, which is {game}.", game=game)
            )
        self._told, self._told_of = now, game
        if self.late and guest.ticket.watchers and not self._has_looked:
            self._has_looked = True
            self.tasks.spawn(self._watch_meanwhile())

    def _begin(self, charter: Charter, chat: Chat, link: Link) -> None:
        begin(self._node, charter, chat, self.guest.ticket.private, link)

    async def _watch_meanwhile(self) -> None:
        """A latecomer keeps their place whatever becomes of this."""
        with contextlib.suppress(LinkError, FishError):
            link = await dial([self.host_address], self.guest.ticket.host)
            with contextlib.closing(link):
                self._meanwhile = WatchedTable(self._node, self._interface, link, overheard=True)
                await self._meanwhile.spectator.run(link)
        self._meanwhile = None
        self._node.changed()
