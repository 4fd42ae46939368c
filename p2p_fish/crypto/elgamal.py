"""Face-down cards: the card M under the key K = xG is the pair (rG, M + rK)."""

from collections.abc import Iterable
from typing import NamedTuple

from p2p_fish.crypto.group import G, Point, Scalar, pack_points, parse_points, times


class Cipher(NamedTuple):
    a: Point
    b: Point


def face_up(card: Point, key: Point) -> Cipher:
    """Return the pair with r = 1, which everybody can work out, and so can read."""
    return Cipher(G, card + key)


def encrypt(card: Point, key: Point, r: Scalar) -> Cipher:
    return Cipher(times(r, G), card + times(r, key))


def reencrypt(cipher: Cipher, key: Point, r: Scalar) -> Cipher:
    """Return the same card in a pair that can't be matched with `cipher` without x or r."""
    return Cipher(cipher.a + times(r, G), cipher.b + times(r, key))


def decrypt(x: Scalar, cipher: Cipher) -> Point:
    return cipher.b - times(x, cipher.a)


def halves(ciphers: Iterable[Cipher]) -> list[Point]:
    """Return A₀, B₀, A₁, B₁ and so on."""
    return [half for cipher in ciphers for half in cipher]


def pack_ciphers(ciphers: Iterable[Cipher]) -> bytes:
    return pack_points(halves(ciphers))


def parse_ciphers(data: bytes, count: int) -> list[Cipher]:
    """Return exactly `count` pairs."""
    points = parse_points(data, 2 * count)
    return list(map(Cipher, points[::2], points[1::2]))
