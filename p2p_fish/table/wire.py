"""msgpack, with limits and types, for everything that comes from a peer or a file."""

from functools import cache
from typing import Any, TypeVar

import msgpack
import msgspec

from p2p_fish.errors import FishError

VERSION = 3  # of links, and of every new round
ROUND_VERSIONS = (1, 2, 3)  # a round keeps its charter's version; all can be played and audited

T = TypeVar("T")


class Malformed(Exception):
    """Bytes that are not what they should be. By itself, that is evidence against nobody."""


class Unsupported(FishError):
    """A game, a revision of its rules or a protocol version that this program lacks. Nothing is damaged."""


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return packed


def unpack(data: bytes | memoryview | msgspec.Raw, shape: type[T], limit: int) -> T:
    """Decode at most `limit` bytes as `shape`, or raise Malformed at the first item that doesn't fit it."""
    if len(data) > limit:
        raise Malformed(f"longer than {limit} bytes")
    try:
        # The first pass builds nothing, so no array gets room for more items than there are bytes.
        value: T = _decoder(shape).decode(_decoder(msgspec.Raw).decode(data))  # type: ignore[arg-type]
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        # The library's own words can quote the input, which is not ours to repeat.
        raise Malformed("not in the expected form") from error
    return value


@cache
def _decoder(shape: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(shape)
