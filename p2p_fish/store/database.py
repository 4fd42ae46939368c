"""One SQLite file of checksummed rows. A write that returns has reached the disk."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from p2p_fish.crypto.hashing import digest
from p2p_fish.errors import FishError
from p2p_fish.store.home import cannot_write

VERSION = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS notes (
    kind TEXT NOT NULL, key BLOB NOT NULL, value BLOB NOT NULL, checksum BLOB NOT NULL,
    UNIQUE (kind, key)
);
CREATE TABLE IF NOT EXISTS messages (
    game BLOB NOT NULL, seat INTEGER NOT NULL, number INTEGER NOT NULL,
    value BLOB NOT NULL, checksum BLOB NOT NULL,
    UNIQUE (game, seat, number)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class StoreError(FishError):
    """The store can't be read or written. A seat that meets this ends, and sends nothing more."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            # SQLite gives its journal files the mode of this one.
            if not path.exists():
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
            path.chmod(0o600)
        except OSError as error:
            raise cannot_write(path.parent, error) from None
        with self._explained():
            self._sql = sqlite3.connect(path, timeout=10)
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    def close(self) -> None:
        self._sql.close()

    def note(self, kind: str, key: bytes = b"") -> bytes | None:
        with self._explained():
            query = "SELECT value, checksum FROM notes WHERE kind = ? AND key = ?"
            row = self._sql.execute(query, (kind, key)).fetchone()
        return self._checked(row, kind.encode(), key) if row else None

    def notes(self, kind: str) -> list[bytes]:
        """Return the notes of one kind, in the order in which they were first made."""
        with self._explained():
            query = "SELECT CAST(key AS BLOB), value, checksum FROM notes WHERE kind = ? ORDER BY rowid"
            rows = self._sql.execute(query, (kind,)).fetchall()
        return [self._checked(row[1:], kind.encode(), row[0] or b"") for row in rows]

    def put(self, *notes: tuple[str, bytes, bytes]) -> None:
        """Write notes, each a kind, a key and a value: all of them, or none."""
        with self._explained(), self._sql:
            self._sql.executemany(
                "INSERT INTO notes VALUES (?, ?, ?, ?) ON CONFLICT (kind, key)"
                " DO UPDATE SET value = excluded.value, checksum = excluded.checksum",
                [(kind, key, value, _checksum(kind.encode(), key, value)) for kind, key, value in notes],
            )

    def forget(self, kind: str, key: bytes = b"") -> None:
        with self._explained(), self._sql:
            self._sql.execute("DELETE FROM notes WHERE kind = ? AND key = ?", (kind, key))

    def messages(self, game: bytes, seat: int) -> list[bytes]:
        with self._explained():
            query = "SELECT value, checksum FROM messages WHERE game = ? AND seat = ? ORDER BY number"
            rows = self._sql.execute(query, (game, seat)).fetchall()
        # The checksum covers a row's place, so a row that is missing or has moved shows as damage.
        return [self._checked(row, game, _place(seat, number)) for number, row in enumerate(rows)]

    def append(self, game: bytes, batches: Mapping[int, Sequence[bytes]]) -> None:
        """Add to the messages that several seats keep, in one write."""
        with self._explained(), self._sql:
            for seat, blobs in batches.items():
                query = "SELECT COALESCE(MAX(number) + 1, 0) FROM messages WHERE game = ? AND seat = ?"
                (first,) = self._sql.execute(query, (game, seat)).fetchone()
                self._sql.executemany(
                    "INSERT INTO messages VALUES (?, ?, ?, ?, ?)",
                    [
                        (game, seat, number, blob, _checksum(game, _place(seat, number), blob))
                        for number, blob in enumerate(blobs, first)
                    ],
                )

    def keep_only(self, game: bytes, seat: int) -> None:
        """Delete what other seats kept of this game."""
        with self._explained(), self._sql:
            self._sql.execute("DELETE FROM messages WHERE game = ? AND seat != ?", (game, seat))

    def damaged(self) -> StoreError:
        return StoreError(
            f"The saved games in {self.path} are damaged: put back a copy of that file, "
            "or move it away to start afresh."
        )

    def _prepare(self) -> None:
        with self._explained():
            (version,) = self._sql.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise StoreError(f"A newer p2p-fish wrote {self.path}: upgrade, or use another --home.")
            self._sql.execute("PRAGMA journal_mode = WAL")
            self._sql.execute("PRAGMA synchronous = FULL")
            self._sql.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
            if version < VERSION:
                self._sql.executescript(_SCHEMA)

    def _checked(self, row: Sequence[object], *place: bytes) -> bytes:
        value, checksum = row
        if not isinstance(value, bytes) or checksum != _checksum(*place, value):
            raise self.damaged()
        return value

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.Error, UnicodeDecodeError) as error:
            cause = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if cause in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise StoreError(
                    f"Can't save to {self.path}, as the disk is full or failing: "
                    "make room, then return to a game with `p2p-fish resume`."
                ) from None
            if cause in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL):
                raise StoreError(f"Another program is using {self.path}: close it, and try again.") from None
            if cause in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
                raise StoreError(
                    f"Can't write to {self.path}: check its permissions, or use --home."
                ) from None
            raise self.damaged() from None


def _place(seat: int, number: int) -> bytes:
    return bytes([seat]) + number.to_bytes(4, "big")


def _checksum(*parts: bytes) -> bytes:
    return digest("store", *parts)[:16]
