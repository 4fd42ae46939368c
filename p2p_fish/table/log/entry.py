"""One step of the chain: its messages, the head that they hash to, and the acks of that head."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Self

from p2p_fish.crypto.hashing import digest
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.charter import Charter
from p2p_fish.table.message import LogPosition, SignedMessage
from p2p_fish.table.steps.state import State


@dataclass(frozen=True)
class Reason:
    """Why a seat is to be dropped without a vote: its goodbye, or messages that can't both stand."""

    seat: SeatNo
    messages: tuple[SignedMessage, ...]
    offence: str | None  # None if they show no cheating

    @property
    def is_goodbye(self) -> bool:
        return len(self.messages) == 1 and not self.offence


@dataclass(eq=False)
class Entry:
    head: bytes
    place: LogPosition
    state: State
    parent: "Entry | None" = field(default=None, repr=False)
    messages: tuple[SignedMessage, ...] = ()  # in seat order; for a drop step, the stops
    reasons: tuple[Reason, ...] = ()
    acks: dict[SeatNo, SignedMessage] = field(default_factory=dict)
    # The next step of the same epoch: what has been heard of it, and its entry once it is whole.
    heard: dict[SeatNo, tuple[SignedMessage, object]] = field(default_factory=dict, repr=False)
    child: "Entry | None" = field(default=None, repr=False)

    @classmethod
    def opening(cls, charter: Charter) -> Self:
        return cls(charter.id, LogPosition(0, 0), State.opening(charter))

    def followed_by(
        self, epoch: int, messages: Sequence[SignedMessage], state: State, reasons: Sequence[Reason] = ()
    ) -> "Entry":
        ordered = tuple(sorted(messages, key=lambda message: message.seat))
        head = digest("head", self.head, *(message.signed for message in ordered))
        return Entry(head, LogPosition(epoch, self.place.step + 1), state, self, ordered, tuple(reasons))

    @property
    def next_place(self) -> LogPosition:
        return LogPosition(self.place.epoch, self.place.step + 1)

    @property
    def roster(self) -> frozenset[SeatNo]:
        return self.state.roster

    @property
    def leavers(self) -> frozenset[SeatNo]:
        return self.parent.roster - self.roster if self.parent else frozenset()

    @property
    def finishers(self) -> frozenset[SeatNo]:
        """The seats that were in the game when play ended, or are now. Going later costs them no win."""
        entry = self
        while entry.parent and entry.parent.state.play_is_over:
            entry = entry.parent
        return entry.roster

    @property
    def acked_by_all(self) -> bool:
        return self.parent is None or len(self.acks) == len(self.roster)

    def follows(self, other: "Entry") -> bool:
        """Whether `other` is this entry or lies before it on the same chain."""
        entry: Entry | None = self
        while entry and entry.place.step > other.place.step:
            entry = entry.parent
        return entry is other

    def history(self) -> list["Entry"]:
        """The chain that leads to this entry, and the entry itself."""
        entries = [self]
        while entries[-1].parent:
            entries.append(entries[-1].parent)
        return entries[::-1]

    @property
    def parts(self) -> tuple[list[SignedMessage], list[SignedMessage], list[SignedMessage]]:
        """Everything that makes this entry final: its messages, what they cite, and its acks."""
        cited = {message.id: message for reason in self.reasons for message in reason.messages}
        return list(self.messages), list(cited.values()), [ack for _, ack in sorted(self.acks.items())]

    def all_messages(self) -> Iterator[SignedMessage]:
        return chain(*self.parts)
