"""What a seat signs as it goes: when a goodbye counts, and the key that opens its hand."""

from p2p_fish.crypto.group import ProofError, Scalar, pack_scalar, parse_scalar, public_key
from p2p_fish.table.charter import Charter
from p2p_fish.table.log.entry import Entry
from p2p_fish.table.message import Kind, LogPosition, SignedMessage
from p2p_fish.table.steps.state import State
from p2p_fish.table.wire import Malformed, pack, unpack

_KEY_BODY = 64  # bytes at most


def key_body(secret: Scalar) -> bytes:
    return pack((pack_scalar(secret),))


def key_in(message: SignedMessage, state: State) -> Scalar | None:
    """Return the key with which a message opens its author's hand, if it does."""
    if message.kind not in (Kind.OPEN, Kind.GOODBYE, Kind.ACCEPT) or not message.body or not state.keys:
        return None
    try:
        secret = parse_scalar(unpack(message.body, tuple[bytes], _KEY_BODY)[0])
        return secret if public_key(secret) == state.keys[message.seat] else None
    except (Malformed, ProofError):
        return None


def is_goodbye(message: SignedMessage, charter: Charter) -> bool:
    if message.kind is not Kind.GOODBYE:
        return False
    if charter.version == 1:  # it named no head
        return not message.body and (message.place, message.head) == (LogPosition(0, 0), charter.id)
    return len(message.body) <= (_KEY_BODY if charter.version > 2 else 0)


def is_timely(goodbye: SignedMessage, base: Entry) -> bool:
    """Whether a goodbye was said by the time of this head. Any other is no more than silence there.

    Its author may have been one step ahead, unless that step ended play. A goodbye has a body if it did.
    """
    if goodbye.version < 3:
        return goodbye.place <= (base.place if base.state.play_is_over else base.next_place)
    if goodbye.body:
        return base.state.play_is_over
    if goodbye.place.epoch == base.place.epoch:
        return goodbye.place <= base.next_place
    return any(entry.head == goodbye.head for entry in base.history())
