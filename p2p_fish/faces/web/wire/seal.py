"""Seals messages against listeners. docs/browsers.md has the format, and link/seal.js the other end."""

import itertools
import struct

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

# Every frame that goes one way has the same size, so a size tells nothing of what is in it.
TO_SERVER, TO_PAGE = 1024, 8192
TAG = 16
_HEAD = struct.Struct("<?H")  # whether the message goes on in the next frame, and the length of this piece


class BrokenSeal(Exception):
    """A frame was changed, repeated, left out or put out of order."""


class Seal:
    """One end of one connection. An empty message is a heartbeat, and is not padded."""

    def __init__(self, own: X25519PrivateKey, theirs: bytes, at_server: bool, longest: int) -> None:
        try:
            shared = own.exchange(X25519PublicKey.from_public_bytes(theirs))
        except ValueError:
            raise BrokenSeal from None
        keys = ChaCha20Poly1305(shared).encrypt(b"p2p-fish key", bytes(64), None)
        up, down = ChaCha20Poly1305(keys[:32]), ChaCha20Poly1305(keys[32:64])
        self._out, self._in, self._size = (down, up, TO_PAGE) if at_server else (up, down, TO_SERVER)
        self._sent, self._received = itertools.count(), itertools.count()
        self.longest = longest
        self._pieces = bytearray()

    def wrap(self, message: bytes) -> list[bytes]:
        room, frames = self._size - _HEAD.size, []
        for start in range(0, len(message), room):
            piece = message[start : start + room]
            frames.append(_HEAD.pack(start + room < len(message), len(piece)) + piece.ljust(room, b"\0"))
        return [self._out.encrypt(_nonce(next(self._sent)), each, None) for each in frames or [b""]]

    def unwrap(self, frame: bytes) -> bytes:
        """Return the message that this frame completes, or b"". One that is too long is cut short."""
        try:
            plain = self._in.decrypt(_nonce(next(self._received)), frame, None)
            more, length = _HEAD.unpack_from(plain) if plain else (True, 0)
        except (InvalidTag, struct.error):
            raise BrokenSeal from None
        if len(self._pieces) <= self.longest:
            self._pieces += plain[_HEAD.size : _HEAD.size + length]
        if more:
            return b""
        message, self._pieces = bytes(self._pieces), bytearray()
        return message


def _nonce(count: int) -> bytes:
    return bytes(4) + count.to_bytes(8, "little")
