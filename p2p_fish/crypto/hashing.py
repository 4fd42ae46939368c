"""The one way in which the protocol hashes."""

import hashlib


def digest(label: str, *parts: bytes) -> bytes:
    """Return SHA-256 of the label and the parts, each after its length, so that none run together."""
    state = hashlib.sha256()
    for part in (f"p2p-fish/{label}".encode(), *parts):
        state.update(len(part).to_bytes(4, "big"))
        state.update(part)
    return state.digest()
