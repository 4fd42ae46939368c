"""A signed message: msgpack bytes, followed by an Ed25519 signature over exactly those bytes."""

from dataclasses import dataclass
from enum import IntFlag, StrEnum
from typing import Annotated, NamedTuple

import msgspec

from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.wire import ROUND_VERSIONS, VERSION, Malformed, pack, unpack

MAX_MESSAGE = 65_536
SIGNATURE_SIZE = 64
READING_SIZE = 16

Hash = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**32)]


class Kind(StrEnum):
    # The steps of a game.
    COMMIT = "commit"
    REVEAL = "reveal"
    SHUFFLE = "shuffle"
    SHARE = "share"
    MOVE = "move"
    FLIP = "flip"
    MIX = "mix"
    HAND = "hand"
    DELIVER = "deliver"
    SEAL = "seal"
    UNSEAL = "unseal"
    BLIND = "blind"
    TAG = "tag"
    CLOSE = "close"
    OPEN = "open"
    # The keeping of the log.
    ACK = "ack"
    STOP = "stop"
    GOODBYE = "goodbye"
    PARTED = "parted"
    ACCEPT = "accept"
    DIFFER = "differ"


_SINCE_VERSION = {
    **dict.fromkeys((Kind.FLIP, Kind.MIX, Kind.HAND), 2),
    **dict.fromkeys((Kind.CLOSE, Kind.ACCEPT, Kind.DIFFER), 3),
    **dict.fromkeys((Kind.DELIVER, Kind.SEAL, Kind.UNSEAL), 3),
}


class Flags(IntFlag):
    """What its author says of a message, since version 3."""

    NONE = 0
    RESUMED = 1  # the seat was started from its store, which may be a backup that lacks earlier messages
    AUTOPLAYED = 2  # this move was made while the computer played for a person


class LogPosition(NamedTuple):
    """Where in a game something stands. Later positions compare greater."""

    epoch: int
    step: int


class MessageKey(NamedTuple):
    """What an honest seat signs at most one message for."""

    seat: SeatNo
    kind: Kind
    place: LogPosition


@dataclass(frozen=True, slots=True, eq=False)
class SignedMessage:
    version: int
    game: bytes
    kind: Kind
    place: LogPosition
    head: bytes
    seat: SeatNo
    body: bytes
    blob: bytes
    id: bytes  # of the signed bytes alone: a second signature on them makes no second message
    flags: Flags
    reading: bytes  # in a game from a file: a hash of what its author's computer makes of the rules here

    @property
    def signed(self) -> bytes:
        return self.blob[:-SIGNATURE_SIZE]

    @property
    def signature(self) -> bytes:
        return self.blob[-SIGNATURE_SIZE:]

    @property
    def slot(self) -> MessageKey:
        return MessageKey(self.seat, self.kind, self.place)


class _Signed(NamedTuple):
    version: int
    game: Hash
    kind: Kind
    epoch: Count
    step: Count
    head: Hash
    seat: Count
    body: bytes
    # Version 2 ends here.
    flags: Annotated[int, msgspec.Meta(ge=0, le=3)] = -1
    reading: Annotated[bytes, msgspec.Meta(max_length=READING_SIZE)] = b""


def message_id(blob: bytes) -> bytes:
    return digest("message", blob[:-SIGNATURE_SIZE])


def sign(
    identity: Identity,
    game: bytes,
    slot: MessageKey,
    head: bytes,
    body: bytes = b"",
    version: int = VERSION,
    flags: Flags = Flags.NONE,
    reading: bytes = b"",
) -> SignedMessage:
    newer = (int(flags), reading) if version > 2 else ()
    signed = pack((version, game, slot.kind, *slot.place, head, slot.seat, body, *newer))
    blob = signed + identity.sign(signed)
    return _message(_Signed(version, game, slot.kind, *slot.place, head, slot.seat, body, *newer), blob)


def peek(blob: bytes) -> SignedMessage:
    """Read a message without checking its signature."""
    read = unpack(blob[:-SIGNATURE_SIZE], _Signed, MAX_MESSAGE - SIGNATURE_SIZE)
    in_its_form = (read.version > 2) == (read.flags >= 0) and read.version >= _SINCE_VERSION.get(read.kind, 1)
    if read.version not in ROUND_VERSIONS or not in_its_form:
        raise Malformed("of another protocol version")
    return _message(read, blob)


def _message(read: _Signed, blob: bytes) -> SignedMessage:
    version, game, kind, epoch, step, head, seat, body, flags, reading = read
    place, known = LogPosition(epoch, step), Flags(max(flags, 0))
    return SignedMessage(
        version, game, kind, place, head, SeatNo(seat), body, blob, message_id(blob), known, reading
    )
