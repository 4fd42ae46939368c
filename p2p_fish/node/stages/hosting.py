"""The host of a table, until its first round begins."""

from collections.abc import Collection, Sequence

from p2p_fish.actions import ADD_BOT
from p2p_fish.engine.model.rules import Rules
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net.addresses import Address
from p2p_fish.net.link.frames import Place, TableListing
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.room.coming_round import ComingRound, as_listed
from p2p_fish.net.room.waiting_room import WaitingRoom
from p2p_fish.net.watch.feed import Show
from p2p_fish.node import game_files
from p2p_fish.node.attendance import Wait
from p2p_fish.node.computer_players import fill
from p2p_fish.node.node import Node
from p2p_fish.node.reports.room_report import room_facts
from p2p_fish.node.saved_room import SavedRoom, keep_room, room_id
from p2p_fish.node.seat_state import keep_state
from p2p_fish.node.seated.local_round import now
from p2p_fish.node.stages.seated import Seated, begin
from p2p_fish.node.stages.stage import Stage
from p2p_fish.table.charter import Charter, Player, person_nonce
from p2p_fish.table.next_round.votes import Entrant
from p2p_fish.view.build.facts import Facts, is_playable


class Hosting(Stage, ComingRound):
    """The first round needs nobody's agreement: a guest agrees to it by joining."""

    def __init__(self, node: Node, title: str, rules: Rules, saved: SavedRoom | None = None) -> None:
        super().__init__(node.fail)
        self.key = node.identity.public
        self._node = node
        self._title = title
        self._rules = rules
        self._seats = node.plan.players  # at so many, the game starts by itself
        self._me = Entrant(
            node.profile.name, self.key, person_nonce(node.profile.computer_mark), None, "", node.computer
        )
        self._added = {each.key: each for each in saved.added} if saved else {}
        self._opened = saved.when if saved else now()
        self._told: dict[bytes, str] = {}
        self._closed = False
        self._is_kept = saved is not None
        self._endpoint = node.listen_again(saved.port) if saved else node.listen(node.plan.port)
        self._endpoint.door.barred += saved.barred if saved else ()
        chat = Chat(
            node.identity, saved.talk_room if saved else self._me.nonce, node.kept.talk, node.plan.talk
        )
        self.room = WaitingRoom(self._endpoint, chat, self)
        node.enter(self)
        self._endpoint.take_role(self.room)

    def start(self) -> Seated:
        if not self._added:
            text = Message(
                "room.alone", "A game needs two players: wait for someone, or add a computer player."
            )
            raise FishError(text, ADD_BOT)
        plan = self._node.plan
        players = [
            Player(each.name, each.key, each.nonce, 0 if each.level else None, each.level, each.computer)
            for each in self.players()
        ]
        charter = Charter.new(self._title, self._rules, players, talk=plan.talk, watchers=plan.watchers)
        seated = begin(self._node, charter, self.room.chat, plan.private, self.room)
        self.room.begun(charter)
        keep_room(self._node.store, None)
        return seated

    # As a stage.

    def facts(self, new_keys: Collection[bytes]) -> Facts:
        facts = room_facts(self.place(b""), self._rules, self.key, self._me.name, new_keys, self.room.unheard)
        facts.status["host"] = True
        facts.table_id = room_id(self.room.chat.room) if self._is_kept else ""
        return facts

    @property
    def host_address(self) -> Address | None:
        return self._endpoint.address

    def names(self) -> dict[bytes, str]:
        return self.room.speakers()

    def wait_for_us(self) -> Wait:
        """A table that starts by itself waits for more players, unless its host has gone."""
        has_guests, starts_itself = len(self.names()) > 1, self._seats and not self._node.attendance.away
        return Wait.RUNS if has_guests and not starts_itself else Wait.IS_OVER

    def go_on(self, with_us: bool) -> None:
        if with_us:
            fill(self, self._node.secret, self._node.plan.level)
            self.room.review()
        if is_playable(self._rules, len(self.players())):
            seated = self.start()
            if not with_us:
                seated.session.bow_out()

    def keep(self) -> None:
        """A room that has had no guests is as good as a new one, so it isn't kept."""
        node, room = self._node, None
        self._is_kept |= len(self.names()) > 1
        if self._is_kept:
            port, barred = self._endpoint.port, list(self._endpoint.door.barred)
            talk_room, added = self.room.chat.room, self.newcomers()
            room = SavedRoom(node.secret, talk_room, port, self._opened, self._listing(), added, barred)
            game_files.remember(node.store, node.secret, self._rules.info)
            keep_state(node.store, node.secret, node.kept)
        keep_room(node.store, room)

    def show(self) -> Show:
        return Show(
            self._listing(),
            as_listed(self.players()),
            self.key,
            self.room.chat,
            people=self._node.attendance.everyone,
        )

    def review(self) -> None:
        if self.room.coming is not self:
            return
        self.room.review()
        names = {key: each.name for key, each in self._added.items()}
        self._node.feed.tell_who_came_and_went(self._told, names)
        if names != self._told and not self._node.attendance.away:
            self._node.attendance.start_afresh()  # the host may be waiting for more to come
        self._told = names
        self._endpoint.advertise()
        self._node.changed()
        if len(self.players()) == self._seats and not self.room.unheard:
            self.start()
        elif not self._closed:
            self.keep()

    async def say_goodbye(self) -> None:
        self._closed = True
        self.room.send_on()
        keep_room(self._node.store, None)

    # As the coming round.

    @property
    def host(self) -> bytes:
        return self.key

    @property
    def rules(self) -> Rules:
        return self._rules

    def players(self) -> list[Entrant]:
        return [self._me, *self._added.values()]

    def newcomers(self) -> list[Entrant]:
        return list(self._added.values())

    def listing(self) -> TableListing | None:
        return None if self._closed else self._listing()

    def place(self, room: bytes) -> Place:
        listing = self._listing()
        return Place(room, listing, listing.seated)

    def add(self, entrant: Entrant) -> None:
        self._added[entrant.key] = entrant

    def remove(self, key: bytes) -> None:
        self._added.pop(key, None)

    def seat(self, keys: Sequence[bytes]) -> None:
        self._added = {key: self._added[key] for key in keys[1:]}

    def set_rules(self, rules: Rules) -> None:
        self._rules = rules
        if self._seats and not is_playable(rules, self._seats):
            self._seats = None

    def wake(self) -> None:
        self.review()

    def _listing(self) -> TableListing:
        plan, rules = self._node.plan, self._rules
        return TableListing(
            self._title,
            self._me.name,
            rules.game,
            tuple(rules.values.items()),
            len(self.players()),
            self._seats or 0,
            plan.private,
            rules.revision,
            plan.talk,
            plan.watchers,
            seated=as_listed(self.players()),
        )
