"""Pairs of messages that no honest seat signs both of. They need no chain, so anyone can weigh them."""

from collections import defaultdict
from collections.abc import Iterable

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.log.drop_votes import DropVote
from p2p_fish.table.log.entry import Reason
from p2p_fish.table.message import Kind, LogPosition, MessageKey, SignedMessage
from p2p_fish.table.steps.order import STEPS
from p2p_fish.table.wire import Malformed

TWO_FACED = "told two players different things"
TWO_HISTORIES = "signed two histories of this game, which a restored backup can also do"


def contradiction(first: SignedMessage, second: SignedMessage) -> str | None:
    """The offence that two messages prove, if any."""
    if first.slot == second.slot:
        return TWO_FACED if first.id != second.id else None
    if first.kind is not Kind.STOP or first.seat != second.seat or first.version == 1:
        return None
    try:
        return TWO_HISTORIES if _goes_back_on(DropVote.read(first), second) else None
    except Malformed:
        return None


def _goes_back_on(stop: DropVote, other: SignedMessage) -> bool:
    """Whether a stop names an older head than its author had been seen to take as final.

    A seat signs a step, or acks one, only on a final head, and after a stop does neither in an older epoch.
    The ack of a drop step shows no final head, and only in the named head's own epoch can't an ack be one.
    """
    epoch, step = other.place
    shows_a_head = other.kind in STEPS or (other.kind is Kind.ACK and epoch == stop.final.epoch)
    return shows_a_head and epoch < stop.epoch and LogPosition(epoch, step - 1) > stop.final


class Histories:
    """Notes how far each seat has come, to find a stop that goes back on that."""

    def __init__(self) -> None:
        self._stops: dict[SeatNo, list[DropVote]] = defaultdict(list)
        self._furthest: dict[SeatNo, dict[tuple[int, bool], SignedMessage]] = defaultdict(dict)

    def note(self, message: SignedMessage) -> Reason | None:
        stops, furthest = self._stops[message.seat], self._furthest[message.seat]
        if message.kind is Kind.STOP:
            stops.append(DropVote.read(message))
            pairs = [(stops[-1], other) for other in furthest.values()]
        elif message.kind is Kind.ACK or message.kind in STEPS:
            key = message.place.epoch, message.kind is Kind.ACK
            furthest[key] = max(furthest.get(key, message), message, key=lambda each: each.place)
            pairs = [(stop, message) for stop in stops]
        else:
            return None
        found = ((stop.message, other) for stop, other in pairs if _goes_back_on(stop, other))
        return next((Reason(message.seat, pair, TWO_HISTORIES) for pair in found), None)


def equivocators(messages: Iterable[SignedMessage]) -> frozenset[SeatNo]:
    """The seats that contradict themselves anywhere among the final steps of one game's records."""
    histories, seats = Histories(), set()
    slots: dict[MessageKey, bytes] = {}
    for message in messages:
        if message.slot not in slots and histories.note(message):
            seats.add(message.seat)
        if slots.setdefault(message.slot, message.id) != message.id:
            seats.add(message.seat)
    return frozenset(seats)
