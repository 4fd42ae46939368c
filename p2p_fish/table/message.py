"""A signed message: msgpack bytes, followed by an Ed25519 signature over exactly those bytes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple

import msgspec

from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.wire import ROUND_VERSIONS, VERSION, Malformed, pack, unpack

MAX_MESSAGE = 65_536
SIGNATURE_SIZE = 64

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
    BLIND = "blind"
    TAG = "tag"
    OPEN = "open"
    # The keeping of the log.
    ACK = "ack"
    STOP = "stop"
    GOODBYE = "goodbye"
    PARTED = "parted"


class LogPosition(NamedTuple):
    """Where in a game something stands. Later places compare greater."""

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


def message_id(blob: bytes) -> bytes:
    return digest("message", blob[:-SIGNATURE_SIZE])


def sign(
    identity: Identity, game: bytes, slot: MessageKey, head: bytes, body: bytes = b"", version: int = VERSION
) -> SignedMessage:
    signed = pack((version, game, slot.kind, *slot.place, head, slot.seat, body))
    blob = signed + identity.sign(signed)
    return SignedMessage(version, game, slot.kind, slot.place, head, slot.seat, body, blob, message_id(blob))


def peek(blob: bytes) -> SignedMessage:
    """Read a message without checking its signature."""
    version, game, kind, epoch, step, head, seat, body = unpack(
        blob[:-SIGNATURE_SIZE],
        _Signed,
        MAX_MESSAGE - SIGNATURE_SIZE,
    )
    if version not in ROUND_VERSIONS or (version == 1 and kind in (Kind.FLIP, Kind.MIX, Kind.HAND)):
        raise Malformed("of another protocol version")
    return SignedMessage(
        version, game, kind, LogPosition(epoch, step), head, SeatNo(seat), body, blob, message_id(blob)
    )
