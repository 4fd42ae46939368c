"""Pairs of messages that no honest seat signs both of. They need no chain, so anyone can weigh them."""

from collections import defaultdict
from collections.abc import Iterable

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.locale.messages import Message
from p2p_fish.table.log.drop_votes import DropVote
from p2p_fish.table.log.entry import Reason
from p2p_fish.table.message import Flags, Kind, LogPosition, MessageKey, SignedMessage
from p2p_fish.table.steps.order import STEPS
from p2p_fish.table.wire import Malformed

TWO_FACED = Message("offence.two-faces", "told two players different things")
TWO_HISTORIES = Message("offence.two-histories", "signed two histories of this game")


def contradiction(first: SignedMessage, second: SignedMessage) -> Reason | None:
    """The reason that two messages give to carry on without their author, if any."""
    pair = first, second
    if first.slot == second.slot:
        if first.id == second.id:
            return None
        if not _may_have_forgotten(*pair):
            return Reason(first.seat, pair, TWO_FACED)
        # That is no cheating, but the seat must go if the others can't agree on a head because of it.
        blocks = first.kind in (*STEPS, Kind.STOP) or (first.kind is Kind.ACK and first.head != second.head)
        return Reason(first.seat, pair, None) if blocks else None
    if first.kind is not Kind.STOP or first.seat != second.seat or first.version == 1:
        return None
    try:
        goes_back = _goes_back_on(DropVote.read(first), second)
    except Malformed:
        return None
    return Reason(first.seat, pair, TWO_HISTORIES) if goes_back else None


def _may_have_forgotten(*messages: SignedMessage) -> bool:
    """No program can tell that its store is a backup, so none vouches for its past once it has read it."""
    return any(Flags.RESUMED in message.flags for message in messages)


def _goes_back_on(stop: DropVote, other: SignedMessage) -> bool:
    """Whether a stop names an older head than its author had been seen to take as final.

    A seat signs a step, or acks one, only on a final head, and after a stop does neither in an older epoch.
    The ack of a drop step shows no final head, and only in the named head's own epoch can't an ack be one.
    """
    epoch, step = other.place
    shows_a_head = other.kind in STEPS or (other.kind is Kind.ACK and epoch == stop.final.epoch)
    goes_back = shows_a_head and epoch < stop.epoch and LogPosition(epoch, step - 1) > stop.final
    return goes_back and not _may_have_forgotten(stop.message, other)


class Histories:
    """Notes how far each seat has come, to find a stop that goes back on that."""

    def __init__(self) -> None:
        self._stops: dict[SeatNo, list[DropVote]] = defaultdict(list)
        self._furthest: dict[SeatNo, dict[tuple[int, bool], SignedMessage]] = defaultdict(dict)

    def note(self, message: SignedMessage) -> Reason | None:
        if _may_have_forgotten(message):
            return None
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
        if _may_have_forgotten(message):
            continue
        if message.slot not in slots and histories.note(message):
            seats.add(message.seat)
        if slots.setdefault(message.slot, message.id) != message.id:
            seats.add(message.seat)
    return frozenset(seats)
