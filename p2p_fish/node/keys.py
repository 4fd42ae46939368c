"""The secrets of a stay at one table, which all come from one random secret that is stored at its start.

A secret drawn when a round begins would be missing from a backup made the round before. The restored seat
would find its own commit among its peers' messages and be unable to keep to it.
"""

import secrets

from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity
from p2p_fish.table.charter import Charter


def new_table_secret() -> bytes:
    return secrets.token_bytes(32)


def seat_secret(table_secret: bytes, charter: Charter, key: bytes) -> bytes:
    """Return a seat's card key and seed for one round. Opening them tells nothing about any other."""
    return b"".join(digest(label, table_secret, charter.id, key) for label in ("card key", "starter seed"))


def bot_identity(table_secret: bytes, nonce: bytes) -> Identity:
    """`nonce` is the bot's in the table's first charter."""
    return Identity(digest("bot key", table_secret, nonce))
