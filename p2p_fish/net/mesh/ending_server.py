"""Gives a machine that comes back to a table the end of its game, when we are no longer at that table."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from p2p_fish.net import limits
from p2p_fish.net.link.frames import Agreed, Answer, Beat, LogCursor, Mail, Noted, Ping
from p2p_fish.net.link.link import Link


@dataclass(frozen=True)
class Parcel:
    missing: Callable[[LogCursor], list[bytes]]
    take: Callable[[bytes], None]  # is given each message that the caller sends
    agreements: Mapping[bytes, bytes]  # by the id of the round that each follows
    notes: Sequence[bytes]


async def hand_over(link: Link, parcel: Parcel) -> None:
    """Answer the caller's heartbeats until it lacks nothing. We send none, so we never count as present."""
    link.promote()
    link.send(Ping())
    while True:
        beat = await _next_beat(link, parcel)
        reach = beat.logs[0]
        messages = parcel.missing(reach)[: limits.MAIL]
        link.charge(limits.BEAT_COST, sum(map(len, messages)))
        if not messages:
            break
        link.send(Answer(reach.game, tuple(messages), True))
    for note in parcel.notes:
        link.send(Noted(note))
    if agreement := parcel.agreements.get(reach.game):
        link.send(Agreed(agreement))
    # A caller who has just learnt that they were dropped may now accept our ending.
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(limits.PARTING):
            while True:
                await _next_beat(link, parcel)
    await link.linger()


async def _next_beat(link: Link, parcel: Parcel) -> Beat:
    while not isinstance(frame := await link.receive(), Beat) or not frame.logs:
        if isinstance(frame, Mail):
            link.charge(len(frame.messages))
            for message in frame.messages:
                parcel.take(message)
    return frame
