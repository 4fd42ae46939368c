"""The group secp256k1. This is the only module that knows the curve library.

There are two ways to multiply, and no `*`, so that every caller says which it means: `times` and
`secret_sum` take the same time whatever the scalar; `public_sum` is faster, and is for scalars that
everybody knows.

The library's C functions are called directly, so that a point is parsed once and stays parsed. They can't
represent the identity, which colluding players can bring about, so `Point` does. No buffer is shared
between calls: any thread may use this module.
"""

import functools
import itertools
import secrets
from collections.abc import Callable, Iterable
from typing import Any, NewType

from btclib_secp256k1 import ffi, lib
from btclib_secp256k1.context import ctx

from p2p_fish.crypto.hashing import digest

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
POINT_SIZE = 33
SCALAR_SIZE = 32

Scalar = NewType("Scalar", int)

_COMPRESSED = 0x102  # SECP256K1_EC_COMPRESSED
_POINT = ffi.typeof("secp256k1_pubkey *")
_BYTES = ffi.typeof("unsigned char[]")
_LENGTH = ffi.typeof("size_t *")


class ProofError(Exception):
    """Bytes from another seat are malformed, or don't prove what they claim."""


class Point:
    """An element of the group. Immutable."""

    __slots__ = ("_bytes", "_raw")

    def __init__(self, raw: Any, encoding: bytes | None = None) -> None:
        self._raw = raw  # None is the identity
        self._bytes = encoding

    @staticmethod
    def parse(data: bytes) -> "Point":
        """Return the point that `data` encodes. Each point has exactly one encoding."""
        if data == bytes(IDENTITY):
            return IDENTITY
        raw = ffi.new(_POINT)
        if len(data) != POINT_SIZE or not lib.secp256k1_ec_pubkey_parse(ctx, raw, data, POINT_SIZE):
            raise ProofError("a point is not on the curve")
        return Point(raw, data)

    def __bytes__(self) -> bytes:
        if self._bytes is None:
            out = ffi.new(_BYTES, POINT_SIZE)
            lib.secp256k1_ec_pubkey_serialize(ctx, out, ffi.new(_LENGTH, POINT_SIZE), self._raw, _COMPRESSED)
            self._bytes = ffi.buffer(out)[:]
        return self._bytes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(bytes(self))

    def __add__(self, other: "Point") -> "Point":
        return point_sum((self, other))

    def __sub__(self, other: "Point") -> "Point":
        return point_sum((self, -other))

    def __neg__(self) -> "Point":
        if self._raw is None:
            return self
        raw = ffi.new(_POINT, self._raw[0])
        lib.secp256k1_ec_pubkey_negate(ctx, raw)
        return Point(raw)

    def __reduce__(self) -> tuple[Callable[[bytes], "Point"], tuple[bytes]]:
        return Point.parse, (bytes(self),)

    def __repr__(self) -> str:
        # Not the coordinates: a point may be a card of somebody's hand, and a repr may end up in a log.
        return "<Point>"


IDENTITY = Point(None, bytes(POINT_SIZE))
G = Point.parse(bytes.fromhex("0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"))

Term = tuple[int, Point]


def point_sum(points: Iterable[Point]) -> Point:
    return _add([point._raw for point in points])


def times(secret: int, point: Point) -> Point:
    """Return secret·point, in constant time."""
    return _add([_multiply_secret(secret, point)])


def public_key(x: Scalar) -> Point:
    return times(x, G)


def secret_sum(terms: Iterable[Term]) -> Point:
    """Return Σ secret·point, in a time that doesn't depend on the secrets."""
    return _add([_multiply_secret(secret, point) for secret, point in terms])


def public_sum(terms: Iterable[Term]) -> Point:
    """Return Σ scalar·point. The time that this takes gives the scalars away."""
    # A point that is in several terms is multiplied once. Comparing objects, not values, costs nothing.
    merged: dict[int, Term] = {}
    for scalar, point in terms:
        earlier, _ = merged.get(id(point), (0, point))
        merged[id(point)] = earlier + scalar, point
    return _add([_multiply_public(scalar, point) for scalar, point in merged.values()])


def _multiply_public(scalar: int, point: Point) -> Any:
    """Return the library's form of scalar·point. It refuses a scalar of zero, whose product is None too."""
    if point._raw is None or point is G:  # the constant-time routine has tables for G, and is the faster
        return _multiply_secret(scalar, point)
    raw = ffi.new(_POINT, point._raw[0])
    return raw if lib.secp256k1_ec_pubkey_tweak_mul(ctx, raw, pack_scalar(scalar)) else None


def _multiply_secret(secret: int, point: Point) -> Any:
    if point._raw is None:
        return None
    raw = ffi.new(_POINT)
    if point is G:
        return raw if lib.secp256k1_ec_pubkey_create(ctx, raw, pack_scalar(secret)) else None
    # Key agreement is the library's only constant-time multiplication of any point. With this "hash" it
    # writes out x and y, which after a 4 are an uncompressed point.
    out = ffi.new(_BYTES, 65)
    out[0] = 4
    xy = lib.btclib_secp256k1_ecdh_hash_function_xy
    if not lib.secp256k1_ecdh(ctx, out + 1, point._raw, pack_scalar(secret), xy, ffi.NULL):
        return None
    lib.secp256k1_ec_pubkey_parse(ctx, raw, out, 65)
    return raw


def _add(raws: list[Any]) -> Point:
    raws = [raw for raw in raws if raw is not None]
    if len(raws) <= 1:
        return Point(raws[0]) if raws else IDENTITY
    total = ffi.new(_POINT)
    return Point(total) if lib.secp256k1_ec_pubkey_combine(ctx, total, raws, len(raws)) else IDENTITY


def hash_to_point(label: str, *parts: bytes) -> Point:
    """Return a point whose relation to any other nobody knows. Not constant-time: for public input only."""
    attempts = itertools.count()
    while True:
        try:
            return Point.parse(b"\x02" + digest(label, *parts, next(attempts).to_bytes(4, "big")))
        except ProofError:
            continue  # about half of all x are not on the curve


@functools.lru_cache(maxsize=1024)
def card_point(deck: str, card: str) -> Point:
    return hash_to_point("card", deck.encode(), card.encode())


def random_scalar() -> Scalar:
    """Return a uniform scalar other than zero."""
    return Scalar(1 + secrets.randbelow(ORDER - 1))


def pack_scalar(x: int) -> bytes:
    return (x % ORDER).to_bytes(SCALAR_SIZE, "big")


def parse_scalar(data: bytes, *, allow_zero: bool = False) -> Scalar:
    x = int.from_bytes(data, "big")
    if len(data) != SCALAR_SIZE or x >= ORDER or not (x or allow_zero):
        raise ProofError("a scalar is out of range")
    return Scalar(x)


def pack_points(points: Iterable[Point]) -> bytes:
    return b"".join(map(bytes, points))


def parse_points(data: bytes, count: int) -> list[Point]:
    """Return exactly `count` points."""
    if len(data) != count * POINT_SIZE:
        raise ProofError("a list of points has the wrong length")
    return [Point.parse(data[start : start + POINT_SIZE]) for start in range(0, len(data), POINT_SIZE)]


def split_points(data: bytes, count: int) -> tuple[list[Point], bytes]:
    """Return the `count` points that `data` starts with, and the bytes after them."""
    return parse_points(data[: count * POINT_SIZE], count), data[count * POINT_SIZE :]
