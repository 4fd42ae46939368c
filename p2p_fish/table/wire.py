"""msgpack, with limits and types, for everything that comes from a peer or a file."""

from typing import Any, NoReturn, TypeVar

import msgpack
import msgspec

VERSION = 1
MAX_DEPTH = 8
MAX_ITEMS = 200_000

T = TypeVar("T")


class Malformed(Exception):
    """Bytes that are not what they should be. By itself, that is evidence against nobody."""


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return packed


def unpack(data: bytes, shape: type[T], limit: int) -> T:
    """Decode at most `limit` bytes as `shape`, or raise Malformed."""
    if len(data) > limit:
        raise Malformed(f"longer than {limit} bytes")
    try:
        value = msgpack.unpackb(
            data,
            use_list=False,
            max_array_len=min(len(data), MAX_ITEMS),
            max_map_len=min(len(data), 64),
            max_ext_len=0,
            ext_hook=_refuse_extension,
        )
        _check_depth(value, MAX_DEPTH)
        return msgspec.convert(value, shape, builtin_types=(bytes,))
    except (ValueError, TypeError, msgpack.UnpackException, msgspec.ValidationError) as error:
        # The library's own words can quote the input, which is not ours to repeat.
        raise Malformed("not in the expected form") from error


def _refuse_extension(code: int, data: bytes) -> NoReturn:
    raise ValueError("extension types are not used")


def _check_depth(value: Any, room: int) -> None:
    if isinstance(value, tuple | dict):
        if not room:
            raise Malformed("nested too deeply")
        for item in value.values() if isinstance(value, dict) else value:
            if isinstance(item, tuple | dict):
                _check_depth(item, room - 1)
