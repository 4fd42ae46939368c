"""A table as a watcher follows it, from round to round: what its feeder sends is checked, and told."""

from collections.abc import Sequence

from msgspec.structs import replace

from p2p_fish.engine.model.game import Game
from p2p_fish.errors import FishError
from p2p_fish.net.link.frames import Board, ListedPlayer, Place
from p2p_fish.net.link.link import Link
from p2p_fish.net.room.guest import made_harmless
from p2p_fish.net.room.tickets import offered_rules
from p2p_fish.net.watch.spectator import Spectator
from p2p_fish.net.watch.watch_lists import harmless
from p2p_fish.node.node import Node
from p2p_fish.node.reports.blank import undealt_status
from p2p_fish.node.reports.hearsay import Hearsay, read_hearsay, unknown_rules
from p2p_fish.node.reports.room_report import room_facts
from p2p_fish.node.reports.watch_report import watched_round
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter
from p2p_fish.table.next_round.terms import can_seat
from p2p_fish.table.onlooker import Onlooker
from p2p_fish.table.wire import Malformed, Unsupported
from p2p_fish.text import MAX_TITLE, clean
from p2p_fish.view.build.facts import Facts, RoundFacts
from p2p_fish.view.round import news_of


class WatchedTable:
    def __init__(self, node: Node, interface: str | None, link: Link, overheard: bool = False) -> None:
        """A latecomer has `overheard` the talk, and who comes and goes, on their link to the host."""
        assert link.offer
        self._events = _Overheard(node) if overheard else node
        self.spectator = Spectator(node.identity, node.profile.name, interface, self, self._events)
        self.lacks = ""
        self._offer = link.offer
        self._hearsay: Hearsay | None = None
        self._unchecked = b"", ""  # the charter of the round that we lack the game for, and the game's name
        self._key = node.identity.public
        self._name = node.profile.name
        self._feed = node.feed
        self._attendance = None if overheard else node.attendance
        self._board: Board | None = None
        self._players = [made_harmless(each) for each in link.offer.seated]
        self._onlooker: Onlooker | None = None
        self._told = 0
        # While we catch up, the table isn't shown and events get no scenes: both may have since been hidden.
        self._caught_up = False
        self._old_events = 0

    @property
    def has_room(self) -> bool:
        try:
            return can_seat(offered_rules(self._offer), self._offer.players + 1)
        except FishError:
            return False

    def facts(self) -> Facts:
        board, onlooker, fed = self._board, self._onlooker, self.spectator.feeder is not None
        watchers = [harmless(each) for each in board.watchers] if board else []
        you = next((each.name for each in watchers if each.key == self._key), self._name)
        away = set(board.away if board and fed else self.people if board else ())
        if self._hearsay:
            facts = Facts(self._hearsay.facts(self._unchecked[1], clean(self._offer.title, MAX_TITLE), you))
            facts.on_hearsay = True
        elif not onlooker:
            try:
                rules, lacking = offered_rules(self._offer), False
            except FishError:
                rules, lacking = unknown_rules(self._offer.game), True
            facts = room_facts(
                Place(b"", replace(self._offer, table=None), tuple(self._players)), rules, b"", you, (), away
            )
            facts.on_hearsay = lacking
        elif self._caught_up:
            status = watched_round(onlooker, you, away, paused=bool(board and board.paused) or not fed)
            facts = Facts(RoundFacts(status, onlooker.charter.rules))
            if onlooker.round:
                facts.own.rank(onlooker.round, None)
        else:
            facts = Facts(RoundFacts(undealt_status(onlooker.charter, you, ()), onlooker.charter.rules))
        status = facts.status
        status["private"], status["talk"] = self._offer.private, self._offer.talk
        status["watching"], status["watchers"] = True, [each.name for each in watchers]
        status["words"] = self.spectator.words
        return facts

    # What the spectator calls.

    @property
    def head(self) -> bytes:
        return self._onlooker.log.final.head if self._onlooker else bytes(32)

    @property
    def people(self) -> dict[bytes, str]:
        return {each.key: each.name for each in self._players if not each.level}

    def read_board(self, board: Board, feeder: bytes) -> None:
        players = [made_harmless(each) for each in board.players]
        table = self._board and self._board.table
        if feeder not in (each.key for each in players) or table not in (None, board.table):
            raise Malformed("the board of another table")
        if board.charter or board.table:
            self._read_charter(board.charter, board.table)
        if before := self._board:
            self._tell_who_came_and_went(before, board, players)
        if self._attendance:
            self._attendance.others = dict(board.people)
        self._board, self._offer, self._players = board, board.offer, players

    def read_picture(self, data: bytes) -> None:
        if self.lacks:
            heard = self._hearsay = read_hearsay(data, self._unchecked[0])
            if heard.status["round"] > 1:
                self._feed.begin_round(heard.status["round"])
            for news in heard.news[max(0, len(heard.news) - (heard.events - self._told)) :]:
                self._feed.add(news)
            self._told = heard.events
            self._events.changed()

    def take(self, message: bytes) -> None:
        if self._onlooker:
            self._onlooker.receive(message)
        elif not self.lacks:
            raise Malformed("a message before its charter")

    def reached(self, head: bytes) -> None:
        if self.lacks:
            return
        onlooker = self._onlooker
        if not onlooker or not onlooker.reach(head):
            # The table has forked, or the feeder lies. The next link sends this round from its start.
            self._onlooker, self._caught_up = onlooker and Onlooker(onlooker.charter), False
            raise Malformed("a step that isn't final")
        if onlooker.round and not self.spectator.caught_up:
            self._old_events = len(onlooker.round.events)

    def tell(self) -> None:
        self._caught_up = True
        if (onlooker := self._onlooker) and onlooker.round:
            for news, scene in news_of(onlooker.round, None, onlooker.charter.names, self._told):
                self._feed.add(news, scene if self._told >= self._old_events else None)
                self._told += 1
        self._events.changed()

    def _read_charter(self, data: bytes, table: bytes | None) -> None:
        wanted = []

        def find(name: str, revision: str) -> type[Game]:
            wanted.append((name, revision))
            return pinned_game(name, revision)

        try:
            self._turn_to(Charter.decode(data, find), table)
            self.lacks, self._hearsay = "", None
        except Unsupported:
            if not wanted:
                raise
            if data != self._unchecked[0]:
                self._told = 0
            [(game, self.lacks)] = wanted
            self._unchecked, self._onlooker = (data, game), None

    def _turn_to(self, charter: Charter, table: bytes | None) -> None:
        last = self._onlooker.charter if self._onlooker else None
        if charter.table != table or (last and charter.round < last.round):
            raise Malformed("a round that doesn't follow")
        if charter != last:
            if self.lacks or (last and charter.played != last.played):
                self._feed.begin_round(charter.played + 1)
            self._onlooker, self._caught_up = Onlooker(charter), self.spectator.caught_up
            self._told = self._old_events = 0

    def _tell_who_came_and_went(self, before: Board, board: Board, players: list[ListedPlayer]) -> None:
        names = {each.key: each.name for each in (*self._players, *players)}
        was, now = {each.key for each in self._players}, {each.key for each in players}
        changes = {
            "join": now - was,
            "part": was - now,
            "away": now & {*board.away} - {*before.away},
            "back": now & {*before.away} - {*board.away},
        }
        for event, keys in changes.items():
            for key in (key for key in names if key in keys):
                self._events.tell(event, names[key])


class _Overheard:
    def __init__(self, events: Node) -> None:
        self.changed, self.notice = events.changed, events.notice
        self.warn, self.fail = events.warn, events.fail

    def tell(self, event: str, player: str) -> None:
        pass

    def said(self, player: str, text: str, later: Sequence[str] = ()) -> None:
        pass
