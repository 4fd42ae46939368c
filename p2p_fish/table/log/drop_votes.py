"""Stops: how seats agree on who carries on, and from which head."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Annotated, Self

import msgspec

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.charter import MAX_SEATS, Charter
from p2p_fish.table.message import Count, Hash, LogPosition, SignedMessage
from p2p_fish.table.wire import Malformed, pack, unpack

# A seat may open this many epochs in a game. Others follow only as far as all seats' calls add up to, so a
# seat that keeps stopping play runs out of epochs, while the others still have theirs to drop it with.
MAX_CALLS = 100
MAX_EPOCH = MAX_SEATS * MAX_CALLS


def bound_to(charter: Charter, seats: Collection[SeatNo]) -> frozenset[SeatNo]:
    """The seats that go when these do: all that their computers run. In version 1 each seat stood alone."""
    return frozenset(seats) if charter.version == 1 or not seats else charter.together(seats)


class _Body(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    stayers: tuple[Annotated[int, msgspec.Meta(ge=0, lt=MAX_SEATS)], ...]
    final: tuple[Count, Count]
    calls: Annotated[int, msgspec.Meta(ge=0, le=MAX_CALLS)]
    cites: Annotated[tuple[Hash, ...], msgspec.Meta(max_length=2 * (MAX_SEATS - 1))]


def stop_body(
    stayers: Collection[SeatNo], final: LogPosition, calls: int, cites: Collection[SignedMessage]
) -> bytes:
    ids = tuple(message.id for message in cites)
    return pack(_Body(tuple(sorted(stayers)), (final.epoch, final.step), calls, ids))


@dataclass(frozen=True)
class DropVote:
    message: SignedMessage
    stayers: frozenset[SeatNo]
    final: LogPosition  # of the head that the message names: its author's newest final one
    calls: int  # how many epochs its author has opened
    cites: tuple[bytes, ...]  # the ids of goodbyes and evidence

    @classmethod
    def read(cls, message: SignedMessage) -> Self:
        body = unpack(message.body, _Body, 512)
        final = LogPosition(*body.final)
        if message.place.step or not final.epoch < message.place.epoch <= MAX_EPOCH:
            raise Malformed("a stop for an impossible epoch")
        if message.seat not in body.stayers:
            raise Malformed("a stop that leaves out its author")
        if list(body.stayers) != sorted(set(body.stayers)):
            raise Malformed("a stop whose stayers are not in order")
        return cls(message, frozenset(map(SeatNo, body.stayers)), final, body.calls, body.cites)

    @property
    def seat(self) -> SeatNo:
        return self.message.seat

    @property
    def epoch(self) -> int:
        return self.message.place.epoch


def newest(stops: Collection[DropVote]) -> DropVote:
    return max(stops, key=lambda stop: (stop.final, stop.message.head))


class DropVotes:
    """The first stop heard from each seat in each epoch."""

    def __init__(self) -> None:
        self._epochs: dict[int, dict[SeatNo, DropVote]] = {}
        self.latest: dict[SeatNo, DropVote] = {}
        self.calls: dict[SeatNo, int] = {}

    def add(self, stop: DropVote) -> bool:
        if self._epochs.setdefault(stop.epoch, {}).setdefault(stop.seat, stop) is not stop:
            return False
        if stop.seat not in self.latest or stop.epoch > self.latest[stop.seat].epoch:
            self.latest[stop.seat] = stop
        self.calls[stop.seat] = max(stop.calls, self.calls.get(stop.seat, 0))
        return True

    def after(self, epoch: int) -> Iterator[DropVote]:
        """The stops of later epochs, oldest first."""
        for later in sorted(number for number in self._epochs if number > epoch):
            yield from self._epochs[later].values()

    def of(self, epoch: int) -> list[DropVote]:
        return list(self._epochs[epoch].values())

    def agreeing(self, stop: DropVote) -> list[DropVote]:
        """The stops of the same epoch that name the same stayers, in seat order."""
        others = (other for other in self.of(stop.epoch) if other.stayers == stop.stayers)
        return sorted(others, key=lambda other: other.seat)
