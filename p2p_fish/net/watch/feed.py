"""A seat's side of its watchers. They get what is final, as fast as they read it, and can ask for nothing.

All is sent from one loop that runs a few times a second, so no move ever waits for a watcher.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from p2p_fish import clock
from p2p_fish.crypto.identity import Identity
from p2p_fish.net import limits
from p2p_fish.net.link import frames
from p2p_fish.net.link.frames import (
    Board,
    CaughtUp,
    Final,
    Frame,
    ListedPlayer,
    Mail,
    PersonState,
    Picture,
    Ping,
    TableListing,
    Watch,
    Watcher,
    Whereabouts,
)
from p2p_fish.net.link.link import Link
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.role import NetEvents, Reason, Refusal
from p2p_fish.net.room.door import Door, crowded_out, distinct, hang_up
from p2p_fish.net.tasks import Tasks
from p2p_fish.net.watch.watch_lists import WatchLists
from p2p_fish.table.log.entry import Entry
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_NAME, clean, fold

_GAP_SECONDS = 0.1


@dataclass(frozen=True)
class Show:
    """What a machine has to show of its table."""

    offer: TableListing | None  # None for a guest, who has nothing to feed a watcher with
    players: tuple[ListedPlayer, ...]
    host: bytes
    chat: Chat
    chain: Sequence[Entry] = ()  # of the round on show, all of it stored; empty before the first
    away: tuple[bytes, ...] = ()
    paused: bool = False
    whereabouts: tuple[Whereabouts, ...] = ()
    people: Mapping[bytes, PersonState] = field(default_factory=dict)
    picture: Callable[[], bytes] = bytes  # of that round; empty if it isn't ready


@dataclass
class _Feed:
    """One round's steps, each encoded once for all watchers."""

    chain: Sequence[Entry]
    encoded: dict[bytes, bytes] = field(default_factory=dict)

    def step(self, number: int) -> bytes:
        entry = self.chain[number]
        if entry.head not in self.encoded:
            mail: list[Frame] = [*map(Mail, frames.batches([each.blob for each in entry.all_messages()]))]
            self.encoded[entry.head] = b"".join(map(frames.write_frame, [*mail, Final(entry.head)]))
        return self.encoded[entry.head]


@dataclass
class _Watcher:
    name: str
    head: bytes  # the last that it has, or was sent
    lacks: str
    picture: bytes = b""
    game: bytes = b""  # the round that it is being sent
    step: int = 0  # of that head
    board: bytes = b""
    caught_up: bool = False
    last_read: float = field(default_factory=lambda: clock.now())


class WatcherFeed:
    def __init__(
        self,
        identity: Identity,
        door: Door,
        events: NetEvents,
        tasks: Tasks,
        tell_seats: Callable[[Frame], None],
    ) -> None:
        self.show: Callable[[], Show | None] = lambda: None  # None if this machine has no part in a table
        self._key = identity.public
        self._door = door
        self._events = events
        self._tasks = tasks
        self._tell_seats = tell_seats
        self._lists = WatchLists(identity)
        self._places: dict[Link, _Watcher] = {}
        self._feeds: dict[bytes, _Feed] = {}  # the round on show, and the one before it
        self._bytes = limits.Allowance(limits.WATCH_BYTES)
        self._talk: deque[Frame] = deque(maxlen=int(limits.CHAT_HEARD.burst))
        self._feeding: asyncio.Task[None] | None = None
        self._shown: list[Watcher] = []

    @property
    def everyone(self) -> list[Watcher]:
        """Who is watching the table, at any of its machines."""
        everyone = {each.key: each for each in (*self._lists.elsewhere(), *self._here)}
        return [each for each in everyone.values() if not self._is_barred(each.key)]

    def holds(self, link: Link) -> bool:
        return link in self._places

    def greet(self, link: Link, wish: Watch) -> None:
        show = self.show()
        if not show or not show.offer or wish.room not in (None, show.chat.room):
            raise Refusal("elsewhere")
        if not show.offer.watchers:
            raise Refusal("unwatched")
        if self._is_barred(link.key):
            raise Refusal("kicked")
        everyone: list[ListedPlayer | Watcher] = [*show.players, *self.everyone]
        taken = [each.name for each in everyone if each.key != link.key]
        seated = link.key in (each.key for each in show.players)

        def enter(name: str) -> None:
            self._seat(link, _Watcher(distinct(name, taken), wish.head, wish.lacks))

        if not show.offer.private or seated or link.key in (*self._door.may_watch, *self._lists.admitted):
            self._make_room(link)
            enter(wish.name)
        elif show.host == self._key:
            self._make_room(link)
            self._door.knock(link, wish.name, wish.salt, taken, enter, watcher=True)
        else:
            raise Refusal("private")

    def kick(self, name: str) -> bool:
        """Send away the watcher of this name, wherever it is linked. Return whether there is one."""
        keys = [each.key for each in self.everyone if fold(each.name) == fold(clean(name, MAX_NAME))]
        for key in keys:
            self._door.bar(key)
        self._review()
        return bool(keys)

    def heard(self, frame: Frame) -> None:
        if not isinstance(frame, Ping):
            raise Malformed("not a watcher's frame")

    def heard_of(self, news: frames.Watchers) -> None:
        """Take another machine's list of watchers."""
        show = self.show()
        author = show and any(each.key == news.key and not each.level for each in show.players)
        if show and author and self._lists.learn(news, show.chat.room, from_host=news.key == show.host):
            self._tell_seats(news)
            self._review()

    def lost(self, link: Link) -> None:
        self._places.pop(link, None)

    def tick(self) -> None:
        for link in self._places:
            if link.backlog < limits.WATCH_BACKLOG:
                link.send(Ping())
        decided = self._door.may_watch, self._door.barred
        if self._lists.is_due(self._here, *decided) and (show := self.show()):
            self._tell_seats(self._lists.sign(show.chat.room, self._here, *decided))
        self._review()

    def part(self) -> None:
        """Send the last steps, since this machine may be the last at the table."""
        if self._places and (show := self.show()):
            self._feed(show)
            if not show.chain and show.host == self._key:
                self._send_away(list(self._places), "closed")

    @property
    def _here(self) -> list[Watcher]:
        return [Watcher(place.name, link.key) for link, place in self._places.items()]

    def _is_barred(self, key: bytes) -> bool:
        return key in self._door.barred or key in self._lists.barred

    def _make_room(self, link: Link) -> None:
        self._send_away([each for each in self._places if each.key == link.key], "seated")
        if len(self._places) >= limits.WATCHERS:
            self._send_away([crowded_out(list(self._places), link)], "full")

    def _seat(self, link: Link, place: _Watcher) -> None:
        if len(self._places) >= limits.WATCHERS:  # the places filled while it knocked
            hang_up(link, "full")
            return
        self._places[link] = place
        if not self._feeding or self._feeding.done():
            self._feeding = self._tasks.spawn(self._keep_feeding())

    def _send_away(self, links: list[Link], reason: Reason) -> None:
        for link in links:
            hang_up(link, reason)
            del self._places[link]

    def _review(self) -> None:
        self._send_away([link for link in self._places if self._is_barred(link.key)], "kicked")
        if (watchers := self.everyone) != self._shown:
            self._shown = watchers
            self._events.changed()

    async def _keep_feeding(self) -> None:
        while self._places:
            self._review()
            if show := self.show():
                show.chat.overhear = self._talk.append
                self._feed(show)
            else:
                self._send_away(list(self._places), "elsewhere")
            await asyncio.sleep(_GAP_SECONDS)
        self._feeds.clear()
        self._talk.clear()

    def _feed(self, show: Show) -> None:
        game = show.chain[0].head if show.chain else b""
        self._feeds.setdefault(game, _Feed(show.chain)).chain = show.chain
        if len(self._feeds) > 2:
            del self._feeds[next(iter(self._feeds))]
        board = frames.write_frame(self._board(show))
        talk = b"".join(map(frames.write_frame, self._talk))
        self._talk.clear()
        now = clock.now()
        revision = show.chain[0].state.charter.revision if show.chain else None
        drawn = show.picture() if any(each.lacks == revision for each in self._places.values()) else b""
        # The furthest on go first, so that callers who catch up again and again delay only each other.
        for link, place in sorted(
            self._places.items(), key=lambda each: (each[1].game != game, -each[1].step)
        ):
            if link.backlog < limits.WATCH_BACKLOG:
                place.last_read = now
                if data := self._due(place, game, board, talk):
                    link.write(data)
                if drawn and (place.lacks, place.board) == (revision, board) and place.picture != drawn:
                    place.picture = drawn
                    link.send(Picture(drawn))
            elif now > place.last_read + limits.WATCH_STALL:
                link.abort()
                del self._places[link]

    def _due(self, place: _Watcher, game: bytes, board: bytes, talk: bytes) -> bytes:
        """Return the rest of the watcher's round, then the board, then the steps of the round on show."""
        data = self._steps(place)
        if place.game != game:
            if (feed := self._feeds.get(place.game)) and place.step + 1 < len(feed.chain):
                return data
            heads = [entry.head for entry in self._feeds[game].chain]
            place.game, place.step = game, heads.index(place.head) if place.head in heads else 0
        if place.board != board:
            place.board = board
            data += board
        if not place.caught_up and place.step + 1 >= len(self._feeds[game].chain):
            place.caught_up = True
            data += frames.write_frame(CaughtUp())
        return data + talk

    def _steps(self, place: _Watcher) -> bytes:
        feed, data = self._feeds.get(place.game), b""
        if (
            feed
            and place.step
            and [each.head for each in feed.chain[place.step : place.step + 1]] != [place.head]
        ):
            place.step = 0  # our own chain gave way to the ending that everyone signed
        while feed and place.step + 1 < len(feed.chain) and len(data) < limits.WATCH_BACKLOG:
            step = feed.step(place.step + 1)
            if not self._bytes.take(min(len(step), limits.WATCH_BYTES.burst)):
                break
            data += step
            place.step += 1
            place.head = feed.chain[place.step].head
        return data

    def _board(self, show: Show) -> Board:
        assert show.offer
        charter = show.chain[0].state.charter.encode() if show.chain else b""
        watchers = tuple(self.everyone[-frames.MOST_WATCHERS :])
        return Board(
            show.chat.room,
            show.offer.table,
            show.offer,
            show.players,
            charter,
            show.away,
            show.paused,
            watchers,
            show.whereabouts,
            tuple((each.key, show.people[each.key]) for each in show.players if each.key in show.people)[
                : limits.MACHINES
            ],
        )
