"""Peers tell each other how far their logs reach, and send whatever the other lacks."""

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest

from p2p_fish.table.log.log import Log
from p2p_fish.table.message import Count, Hash, Kind, SignedMessage
from p2p_fish.table.wire import pack, unpack

MAX_REACH = 65_536
MAX_BATCH = 262_144
_SHORT = 16  # bytes of a message's id: too many for an author to make two of its own messages share them


def reach(log: Log) -> bytes:
    # A seat that went on alone after it acked the game's last step still asks for that step's other acks.
    ending = log.forsaken_ending
    head = ending.parent.head if ending and ending.parent else log.final.head
    beyond = chain(_needed(log), log.aside.values(), _by_turns(log.loose.values()))
    known = b"".join(dict.fromkeys(message.id[:_SHORT] for message in beyond))
    return pack((log.me, head, known[: MAX_REACH - 64]))


def missing(log: Log, their_reach: bytes) -> list[bytes]:
    seat, head, known = unpack(their_reach, tuple[Count | None, Hash, bytes], MAX_REACH)
    has = {known[start : start + _SHORT] for start in range(0, len(known), _SHORT)}
    batch: list[bytes] = []
    size = 0
    for message in _beyond(log, seat, head):
        if message.id[:_SHORT] not in has:
            has.add(message.id[:_SHORT])
            size += len(message.blob)
            if size > MAX_BATCH:
                break
            batch.append(message.blob)
    return batch


def _beyond(log: Log, seat: int | None, head: bytes) -> Iterator[SignedMessage]:
    # A peer that we dropped may have finalised a step that we abandoned. It needs all since the fork.
    shared = log.entries.get(head)
    while shared and not log.is_final(shared):
        shared = shared.parent
    # One whose head we have never seen needs only the step that dropped it, if any did.
    dropping = [entry for entry in log.chain if seat in entry.leavers] if shared is None else []
    for entry in log.chain[shared.place.step + 1 :] if shared else dropping:
        yield from entry.all_messages()
        if seat is not None and seat not in entry.roster:
            # That it was dropped is the last thing that a seat needs to hear.
            partings = (message for message in log.loose.values() if message.kind is Kind.PARTED)
            yield from (message for message in partings if message.head == entry.head)
            yield from _own_last_words(log)
            return
    yield from _needed(log)
    yield from _by_turns(message for message in log.loose.values() if log.passes_on(message))


def _needed(log: Log) -> Iterator[SignedMessage]:
    """What a stop needs. It goes first, so that no heap of other messages can push it out of an answer."""
    stops = [stop for stop in log.newest_stops() if log.passes_on(stop.message)]
    yield from (stop.message for stop in stops)
    for stop in sorted(stops, key=lambda stop: stop.seat != log.me):
        yield from filter(None, map(log.held.get, stop.cites))
    for reason in (*log.goodbyes.values(), *log.evidence.values()):
        if reason.seat in log.final.roster:
            yield from reason.messages
    yield from log.postscripts.values()


def _own_last_words(log: Log) -> Iterator[SignedMessage]:
    """What can complete the result of those who went another way: our key, and our word on their ending."""
    if log.charter.version > 2:
        opening = log.final.messages if log.final.state.opened else ()
        yield from (each for each in (*opening, *log.postscripts.values()) if each.seat == log.me)


def _by_turns(messages: Iterable[SignedMessage]) -> Iterator[SignedMessage]:
    """One message of each author at a time, so that one author's can't crowd out another's."""
    by_author: dict[int, list[SignedMessage]] = {}
    for message in messages:
        by_author.setdefault(message.seat, []).append(message)
    return filter(None, chain.from_iterable(zip_longest(*by_author.values())))
