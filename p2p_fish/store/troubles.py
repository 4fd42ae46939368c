"""What a person is told when their store can't be used, or has lost something."""

import sqlite3
from pathlib import Path

from p2p_fish.actions import RESUME
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.store.spare_key import spare_key

# Warnings, as they are stored until someone has read them.
FROM_A_COPY = b"from-a-copy"
EMPTIED = b"emptied"
EMPTIED_WITH_KEY = b"emptied-with-key"


class StoreError(FishError):
    """The store can't be read or written. A seat that meets this ends, and sends nothing more."""

    private = True


def explained(path: Path, cause: int) -> StoreError:
    """`cause` is one of SQLite's result codes."""
    if cause in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        full = Message(
            "store.full",
            "Can't save to {file}, as the disk is full or failing: make room, then return to the game.",
            file=str(path),
        )
        return StoreError(full, RESUME)
    if cause in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL):
        return StoreError(
            Message("store.busy", "Another program is using {file}: close it, and try again.", file=str(path))
        )
    if cause in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
        return StoreError(
            Message(
                "store.read-only",
                "Can't write to {file}: check its permissions, or use --home.",
                file=str(path),
            )
        )
    return damaged(path)


def too_new(path: Path) -> StoreError:
    return StoreError(
        Message(
            "store.too-new", "A newer p2p-fish wrote {file}: upgrade, or use another --home.", file=str(path)
        )
    )


def damaged(path: Path) -> StoreError:
    if spare_key(path.parent):
        sentence = Message(
            "store.damaged",
            "The saved games in {file} are damaged: put back a copy of that file, "
            "or move it away to go on without them, as the same player.",
            file=str(path),
        )
    else:
        sentence = Message(
            "store.damaged-with-key",
            "The saved games in {file} are damaged: put back a copy of that file, "
            "or move it away to go on without them, under a new identity.",
            file=str(path),
        )
    return StoreError(sentence)


def warning(path: Path, stored: bytes) -> str:
    """Put a stored warning into words. Version 2 stored the words themselves."""
    if stored == FROM_A_COPY:
        return Message(
            "store.from-a-copy",
            "{file} was put back from a copy, so what was saved after that copy is not in it.",
            file=str(path),
        )
    if stored == EMPTIED:
        return Message(
            "store.emptied",
            "The saved games in {file} were lost, as the file was empty: "
            "put back a copy of it, or go on without them, as the same player.",
            file=str(path),
        )
    if stored == EMPTIED_WITH_KEY:
        return Message(
            "store.emptied-with-key",
            "The saved games in {file} were lost, as the file was empty: "
            "put back a copy of it, or go on without them, under a new identity.",
            file=str(path),
        )
    return stored.decode()
