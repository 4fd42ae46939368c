"""What machines say to each other on a link. protocol/network.md describes each frame.

The readers here are pure functions, and raise Malformed and nothing else.
"""

from typing import Annotated, cast

from msgspec import Meta, Struct

from p2p_fish.net import limits
from p2p_fish.table.charter import MAX_CHARTER
from p2p_fish.table.message import MAX_MESSAGE
from p2p_fish.table.standing import MAX_TALLY
from p2p_fish.table.wire import VERSION, Malformed, pack, unpack

MAGIC = b"p2p-fish"
PREAMBLE_SIZE = len(MAGIC) + 2
LENGTH_SIZE = 4
MOST_WATCHERS = limits.MACHINES * limits.WATCHERS

Bytes16 = Annotated[bytes, Meta(min_length=16, max_length=16)]
Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]
Word = Annotated[str, Meta(max_length=64)]
RuleValue = Annotated[str, Meta(max_length=MAX_CHARTER)]  # a deck of one's own is one
Count = Annotated[int, Meta(ge=0, le=limits.MACHINES)]
Port = Annotated[int, Meta(ge=1, le=65535)]
Serial = Annotated[int, Meta(ge=0, lt=2**62)]


class _Part(Struct, array_like=True, frozen=True, forbid_unknown_fields=True):
    pass


class ListedPlayer(_Part, frozen=True):
    name: Word
    key: Bytes32
    level: Word  # empty for a person
    runner: Word = ""  # the person or computer that runs this seat for its player


Seats = Annotated[tuple[ListedPlayer, ...], Meta(max_length=limits.MACHINES)]


class TableListing(_Part, frozen=True):
    """A table, as anyone who connects may see it. The terms are the coming round's."""

    title: Word
    host: Word
    game: Word
    rules: Annotated[tuple[tuple[Word, RuleValue], ...], Meta(max_length=32)]
    players: Count
    seats: Count  # at which the game starts by itself, or 0
    private: bool
    revision: Word = "1"
    talk: bool = True
    watchers: bool = True
    table: Bytes32 | None = None  # its id, once its first round has begun
    seated: Seats = ()  # without those who wait for the next round
    between_rounds: bool = False

    @property
    def playing(self) -> bool:
        return self.table is not None


class Contact(_Part, frozen=True):
    key: Bytes32
    addresses: Annotated[tuple[tuple[Word, Port], ...], Meta(max_length=limits.CONTACTS)]


class LogCursor(_Part, frozen=True):
    """How far the sender's log of one round reaches."""

    game: Bytes32
    reach: bytes
    fetching: bool  # the sender wants an answer even if it lacks nothing


class Welcome(_Part, frozen=True, tag="welcome"):
    nonce: Bytes32
    offer: TableListing | None


class Hello(_Part, frozen=True, tag="hello"):
    key: Bytes32
    signature: Signature


class Join(_Part, frozen=True, tag="join"):
    name: Word
    nonce: Bytes16  # for the charter
    salt: Bytes16  # for the words of a private table; new on every link
    computer: Word = ""  # the name of the computer that runs this seat for a browser


class Return(_Part, frozen=True, tag="return"):
    table: Bytes32


class Refuse(_Part, frozen=True, tag="refuse"):
    reason: Word


class Knock(_Part, frozen=True, tag="knock"):
    secret: Bytes32  # whose hash was the nonce in Welcome


class Place(_Part, frozen=True, tag="place"):
    """What a guest is told: the coming round, as it stands."""

    room: Bytes16
    offer: TableListing
    players: Seats
    agreed: Annotated[tuple[Bytes32, ...], Meta(max_length=limits.MACHINES)] = ()
    round: Serial = 1
    tally: Annotated[tuple[tuple[Word, Serial], ...], Meta(max_length=MAX_TALLY)] = ()
    others: Annotated[tuple[Contact, ...], Meta(max_length=limits.MACHINES)] = ()  # to ask, if the host goes


class Redirect(_Part, frozen=True, tag="redirect"):
    host: Contact


class Start(_Part, frozen=True, tag="start"):
    charter: bytes


class Ping(_Part, frozen=True, tag="ping"):
    pass


class Beat(_Part, frozen=True, tag="beat"):
    hops: Annotated[tuple[tuple[Bytes32, Annotated[int, Meta(ge=1, le=5)]], ...], Meta(max_length=5)]
    logs: Annotated[tuple[LogCursor, ...], Meta(max_length=1)]


class Mail(_Part, frozen=True, tag="mail"):
    messages: Annotated[tuple[bytes, ...], Meta(max_length=limits.MAIL)]


class Answer(_Part, frozen=True, tag="answer"):
    """What a LogCursor lacked."""

    game: Bytes32
    messages: Annotated[tuple[bytes, ...], Meta(max_length=limits.MAIL)]
    more: bool


class Parting(_Part, frozen=True, tag="parting"):
    """The sender is about to hang up, and waits for the receiver to fetch what it lacks."""


class Farewell(_Part, frozen=True, tag="farewell"):
    """The reply to Parting, once there is nothing more to fetch."""


class Noted(_Part, frozen=True, tag="note"):
    note: bytes


class Agreed(_Part, frozen=True, tag="agreement"):
    agreement: bytes


class Choosing(_Part, frozen=True, tag="choosing"):
    head: Bytes32


class Whereabouts(_Part, frozen=True, tag="whereabouts"):
    key: Bytes32
    serial: Serial
    hosts: Annotated[tuple[Word, ...], Meta(max_length=limits.ADDRESSES)]
    port: Port
    signature: Signature


class Say(_Part, frozen=True, tag="say"):
    key: Bytes32
    serial: Serial
    text: Annotated[str, Meta(max_length=400)]
    signature: Signature


class Ask(_Part, frozen=True):
    what: Word  # "nudge", "cover" or "drop"
    key: Bytes32  # whom it is about
    wait: Serial  # their `overdue`, with which it lapses
    times: Serial


class PersonState(_Part, frozen=True):
    away: bool = False  # they have left their screen
    covered: bool = False
    overdue: Serial = 0  # names this wait, once the table has waited long enough for them
    asks: Annotated[tuple[Ask, ...], Meta(max_length=3 * limits.MACHINES)] = ()


class Person(_Part, frozen=True, tag="person"):
    key: Bytes32
    serial: Serial
    state: PersonState
    signature: Signature


class Watcher(_Part, frozen=True):
    name: Word
    key: Bytes32


class Watch(_Part, frozen=True, tag="watch"):
    name: Word
    salt: Bytes16
    room: Bytes16 | None
    head: Bytes32
    lacks: Word = ""  # the revision of a game that it wants pictures of


class Board(_Part, frozen=True, tag="board"):
    """What a watcher is told of a table, beside its log."""

    room: Bytes16
    table: Bytes32 | None
    offer: TableListing
    players: Annotated[tuple[ListedPlayer, ...], Meta(min_length=1, max_length=2 * limits.MACHINES)]
    charter: bytes
    away: Annotated[tuple[Bytes32, ...], Meta(max_length=2 * limits.MACHINES)]
    paused: bool
    watchers: Annotated[tuple[Watcher, ...], Meta(max_length=MOST_WATCHERS)]
    whereabouts: Annotated[tuple[Whereabouts, ...], Meta(max_length=2 * limits.MACHINES)]
    people: Annotated[tuple[tuple[Bytes32, PersonState], ...], Meta(max_length=limits.MACHINES)] = ()


class Picture(_Part, frozen=True, tag="picture"):
    """The round on show, drawn for a watcher who lacks its game."""

    json: bytes


class Final(_Part, frozen=True, tag="final"):
    head: Bytes32


class CaughtUp(_Part, frozen=True, tag="level"):
    """The watcher has caught up: later steps are sent as they happen."""


class Watchers(_Part, frozen=True, tag="watchers"):
    key: Bytes32
    serial: Serial
    watchers: Annotated[tuple[Watcher, ...], Meta(max_length=limits.WATCHERS)]
    admitted: Annotated[tuple[Bytes32, ...], Meta(max_length=limits.DECISIONS_TOLD)]
    barred: Annotated[tuple[Bytes32, ...], Meta(max_length=limits.DECISIONS_TOLD)]
    signature: Signature


Frame = (
    Welcome | Hello | Join | Return | Refuse | Knock | Place | Start | Ping
    | Beat | Mail | Answer | Choosing | Whereabouts | Say | Person | Parting | Farewell
    | Watch | Board | Picture | Final | CaughtUp | Watchers
    | Redirect | Noted | Agreed
)  # fmt: skip


def preamble() -> bytes:
    """Return the first bytes on a link. No version may change their form, so any two can compare."""
    return MAGIC + VERSION.to_bytes(2, "big")


def read_preamble(data: bytes) -> int:
    """Return the peer's protocol version."""
    if len(data) != PREAMBLE_SIZE or not data.startswith(MAGIC):
        raise Malformed("not a p2p-fish link")
    return int.from_bytes(data[len(MAGIC) :], "big")


def write_frame(frame: Frame) -> bytes:
    body = pack(frame)
    return len(body).to_bytes(LENGTH_SIZE, "big") + body


def batches(messages: list[bytes]) -> list[tuple[bytes, ...]]:
    """Split messages so that each batch fits a frame."""
    split: list[list[bytes]] = []
    size = 0
    for message in messages:
        if not split or size > limits.FRAME - 2 * MAX_MESSAGE or len(split[-1]) == limits.MAIL:
            split.append([])
            size = 0
        split[-1].append(message)
        size += len(message)
    return [tuple(batch) for batch in split]


def read_length(data: bytes, limit: int) -> int:
    """Return the size of the frame that follows. One that is too big is refused before any of it is read."""
    size = int.from_bytes(data, "big")
    if not 0 < size <= limit:
        raise Malformed(f"a frame of {size} bytes")
    return size


def read_frame(body: bytes) -> Frame:
    return unpack(body, cast(type[Frame], Frame), limits.FRAME)
