"""A player's lasting Ed25519 key, which signs messages and links. It never touches a card."""

import secrets
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from p2p_fish.crypto.hashing import digest


class Identity:
    """A signing key, made from a 32-byte secret."""

    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self.private_key = Ed25519PrivateKey.from_private_bytes(secret)
        self.public = self.private_key.public_key().public_bytes_raw()

    @classmethod
    def generate(cls) -> Self:
        return cls(secrets.token_bytes(32))

    def sign(self, data: bytes) -> bytes:
        return self.private_key.sign(data)

    def __repr__(self) -> str:
        return f"<Identity {fingerprint(self.public)}>"


def signed_by(public: bytes, data: bytes, signature: bytes) -> bool:
    """Return whether the key `public` signed `data`. A malformed key or signature signs nothing."""
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, data)
    except (InvalidSignature, ValueError):
        return False
    return True


def fingerprint(public: bytes) -> str:
    """Return 80 bits of a key's hash for people to compare, as in "3f09-a1c4-77be-02d5-9e60"."""
    return digest("fingerprint", public)[:10].hex("-", 2)
