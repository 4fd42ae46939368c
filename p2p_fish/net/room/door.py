"""Who is knocking at a private table, to play or to watch, and whom the host has let in or sent away."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, listed
from p2p_fish.net import limits
from p2p_fish.net.link.frames import Frame, Knock, Parting, Ping, Refuse
from p2p_fish.net.link.link import Link
from p2p_fish.net.role import NetEvents, Reason, Refusal
from p2p_fish.net.room.safety_words import words_for
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_NAME, alike, clean, fold, is_blank
from p2p_fish.words import begun, split


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_Someone = TypeVar("_Someone", bound=_Named)


@dataclass(frozen=True)
class Knocker:
    name: str
    link: Link
    words: str
    watcher: bool
    enter: Callable[[str], None]  # takes the name; raises FishError if there is no room

    @property
    def key(self) -> bytes:
        return self.link.key


class Door:
    def __init__(self, key: bytes, events: NetEvents) -> None:
        self.knocking: list[Knocker] = []
        self.admitted: deque[bytes] = deque(maxlen=limits.DECISIONS)  # to play
        self.may_watch: deque[bytes] = deque(
            maxlen=limits.DECISIONS
        )  # all who were admitted, to play or to watch
        self.barred: deque[bytes] = deque(maxlen=limits.DECISIONS)
        self._key = key
        self._events = events
        self._notices = limits.Allowance(limits.KNOCK_NOTICES)
        # The host compares words, and then admits a name. So a name stays with the first key that used it.
        self._owners: dict[str, bytes] = {}  # by folded name

    def knock(
        self,
        link: Link,
        name: str,
        salt: bytes,
        taken: Collection[str],
        enter: Callable[[str], None],
        watcher: bool = False,
    ) -> None:
        """Keep a caller waiting until the host decides. `taken` are the names of those inside."""
        for earlier in [each for each in self.knocking if each.key == link.key]:
            self.turn_away(earlier, "seated")  # the same caller, before its old link has timed out
        if len(self.knocking) >= limits.KNOCKS:
            links = [each.link for each in self.knocking]
            self.turn_away(self.knocking[links.index(crowded_out(links, link))], "full")
        name = self._name_for(link.key, name, taken)
        words = words_for(self._key, link.key, link.secret, salt)
        self.knocking.append(Knocker(name, link, words, watcher, enter))
        link.send(Knock(link.secret))
        if self._notices.take():
            self._events.notice(knocking(name, words, watcher))
        self._events.changed()

    def admit(self, name: str) -> None:
        if not self.knocking:
            raise FishError(Message("door.nobody", "Nobody is waiting to be let in."))
        knocker = named(self._in_full(name), self.knocking)
        place = self.knocking.index(knocker)
        del self.knocking[place]  # first, since the game may start as they sit down
        try:
            knocker.enter(knocker.name)
        except FishError:
            self.knocking.insert(place, knocker)
            raise
        self.may_watch.append(knocker.key)
        if not knocker.watcher:
            self.admitted.append(knocker.key)

    def bar(self, key: bytes) -> None:
        self.barred.append(key)
        for knocker in [each for each in self.knocking if each.key == key]:
            self.turn_away(knocker, "kicked")

    def turn_away(self, knocker: Knocker, reason: Reason) -> None:
        hang_up(knocker.link, reason)
        self.lost(knocker.link)

    def holds(self, link: Link) -> bool:
        return any(each.link is link for each in self.knocking)

    def heard(self, link: Link, frame: Frame) -> None:
        if isinstance(frame, Parting):
            hang_up(link, "closed")
        elif not isinstance(frame, Ping):
            raise Malformed("not a frame for the door")

    def lost(self, link: Link) -> None:
        if self.holds(link):
            self.knocking = [each for each in self.knocking if each.link is not link]
            self._events.changed()

    def tick(self) -> None:
        for knocker in self.knocking:
            knocker.link.send(Ping())

    def _in_full(self, typed: str) -> str:
        """Return the name that starts so, if no other caller's did. "Ben" must not let in a later Benny."""
        if fold(typed) in self._owners or len(self._owners) >= limits.DOOR_NAMES:
            return typed
        undecided = [name for name, key in self._owners.items() if key not in (*self.admitted, *self.barred)]
        meant = begun(split(typed), undecided) if split(typed) else []
        return meant[0] if len(meant) == 1 else typed

    def _name_for(self, key: bytes, wanted: str, taken: Collection[str]) -> str:
        taken = [*taken, *(each.name for each in self.knocking)]
        for name in _variants(wanted):
            if _is_like(name, taken):
                continue
            if len(self._owners) < limits.DOOR_NAMES:
                self._owners.setdefault(fold(name), key)
            if self._owners.get(fold(name)) == key:
                return name
        # No name is ever forgotten, so after a flood of callers each is called after its key.
        name = f"Guest{key.hex()}"[:MAX_NAME]
        if _is_like(name, taken) or fold(name) in self._owners:
            raise Refusal("full")
        return name


def distinct(name: str, taken: Collection[str]) -> str:
    """Return the name, or "Ann2" if there is an Ann. With a space, "ask Ann 2" could be read two ways."""
    return next(each for each in _variants(name, 2 * len(taken) + 2) if not _is_like(each, taken))


def knocking(name: str, words: str, watcher: bool) -> Message:
    if watcher:
        return Message(
            "notice.knock-watch",
            "{name} wants to watch. Their screen should show: {words}",
            name=name,
            words=words,
        )
    return Message(
        "notice.knock", "{name} wants to play. Their screen should show: {words}", name=name, words=words
    )


def named(name: str, people: Sequence[_Someone]) -> _Someone:
    wanted = clean(name, MAX_NAME)
    for each in people:
        if fold(each.name) == fold(wanted):
            return each
    names = listed([each.name for each in people], "or")
    raise FishError(
        Message(
            "door.no-such-name", 'Nobody here is called "{name}": choose {names}.', name=wanted, names=names
        )
    )


def crowded_out(links: Sequence[Link], caller: Link) -> Link:
    """Return who gives way to a caller, so that one machine with many keys can't keep others out."""
    hosts = [link.address.host for link in links]
    worst = max(hosts, key=hosts.count)
    if hosts.count(worst) <= hosts.count(caller.address.host) + 1:
        raise Refusal("full")
    return links[hosts.index(worst)]


def hang_up(link: Link, reason: Reason) -> None:
    link.send(Refuse(reason))
    link.close()


def _is_like(name: str, others: Collection[str]) -> bool:
    return any(alike(name, other) for other in others)


def _variants(name: str, numbers: int = 98) -> Iterator[str]:
    stem = clean(name, MAX_NAME)
    stem = "Guest" if is_blank(stem) else stem
    yield stem
    for number in range(2, 2 + numbers):
        yield clean(f"{stem[: MAX_NAME - max(2, len(str(number)))]}{number}", MAX_NAME)
