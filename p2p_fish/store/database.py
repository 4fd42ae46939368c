"""One SQLite file of checksummed rows. A write that returns has reached the disk, unless it says not."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from p2p_fish.crypto.hashing import digest
from p2p_fish.store import sqlite_file, troubles
from p2p_fish.store.home import cannot_write
from p2p_fish.store.spare_key import spare_key
from p2p_fish.store.troubles import StoreError as StoreError

# Version 2 has version 1's tables, but holds games that the first release would take for damage.
# Version 3 adds the table `shelves`.
VERSION = 3
WARNING = "warning"  # the kind of note that says what was found wrong with the file

# An index: notes that are wanted together, such as the rounds of one table, are on one shelf.
_SHELVES = "shelves (kind TEXT NOT NULL, key BLOB NOT NULL, shelf BLOB NOT NULL, PRIMARY KEY (kind, key))"
_ADD_SHELVES = (
    f"CREATE TABLE IF NOT EXISTS main.{_SHELVES}",
    "CREATE INDEX IF NOT EXISTS main.by_shelf ON shelves (kind, shelf)",
    f"PRAGMA user_version = {VERSION}",
)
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
{";".join(_ADD_SHELVES)};
COMMIT;
"""

Shelving = Mapping[str, Callable[[bytes], bytes]]
"""For each kind of note that is shelved, what gives the shelf of a note's value."""


class Database:
    def __init__(self, path: Path, shelving: Shelving) -> None:
        self.path = path
        self._shelving = shelving
        self._waiting: dict[tuple[str, bytes], bytes] = {}  # notes for the next write
        self._has_shelves = False
        with self._explained():
            warning = self._mend()
            self._sql = sqlite_file.connect(path)
        try:
            self._prepare()
            if warning:
                self.put((WARNING, b"", warning))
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

    def keys(self, kind: str) -> list[bytes]:
        with self._explained():
            rows = self._sql.execute("SELECT CAST(key AS BLOB) FROM notes WHERE kind = ?", (kind,)).fetchall()
        return [key or b"" for (key,) in rows]

    def notes(self, kind: str) -> list[bytes]:
        """Return the notes of one kind, in the order in which they were first made."""
        with self._explained():
            query = "SELECT CAST(key AS BLOB), value, checksum FROM notes WHERE kind = ? ORDER BY rowid"
            rows = self._sql.execute(query, (kind,)).fetchall()
        return [self._checked(row[1:], kind.encode(), row[0] or b"") for row in rows]

    def shelf(self, kind: str, shelf: bytes) -> list[bytes]:
        """Do as `notes` does, for those on one shelf. It takes no longer however many others there are."""
        with self._explained():
            self._shelve_an_older_store()
            query = (
                "SELECT CAST(key AS BLOB), value, checksum FROM shelves CROSS JOIN notes USING (kind, key)"
                " WHERE kind = ? AND shelf = ? ORDER BY notes.rowid"
            )
            rows = self._sql.execute(query, (kind, shelf)).fetchall()
        return [self._checked(row[1:], kind.encode(), row[0] or b"") for row in rows]

    def newest(self, kind: str) -> bytes | None:
        """Return the note of one kind that was first made last."""
        with self._explained():
            query = "SELECT CAST(key AS BLOB) FROM notes WHERE +kind = ? ORDER BY rowid DESC LIMIT 1"
            row = self._sql.execute(query, (kind,)).fetchone()
        return self.note(kind, row[0] or b"") if row else None

    def put(self, *notes: tuple[str, bytes, bytes]) -> None:
        """Write notes, each a kind, a key and a value: all of them, or none."""
        self.put_with_next(*notes)
        if self._waiting:
            with self._writing():
                pass

    def put_with_next(self, *notes: tuple[str, bytes, bytes]) -> None:
        """Have the next write take these notes too, which spares a sync."""
        self._waiting |= {(kind, key): value for kind, key, value in notes}

    def forget(self, kind: str, key: bytes = b"") -> None:
        with self._writing():
            self._sql.execute("DELETE FROM notes WHERE kind = ? AND key = ?", (kind, key))

    def messages(self, game: bytes, seat: int) -> list[bytes]:
        with self._explained():
            query = "SELECT value, checksum FROM messages WHERE game = ? AND seat = ? ORDER BY number"
            rows = self._sql.execute(query, (game, seat)).fetchall()
        # The checksum covers a row's place, so a row that is missing or has moved shows as damage.
        return [self._checked(row, game, _place(seat, number)) for number, row in enumerate(rows)]

    def append(self, game: bytes, batches: Mapping[int, Sequence[bytes]], synced: bool) -> None:
        """Add to the messages that several seats keep, in one write."""
        with self._writing(synced):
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
        with self._writing():
            self._sql.execute("DELETE FROM messages WHERE game = ? AND seat != ?", (game, seat))

    def damaged(self) -> StoreError:
        return troubles.damaged(self.path)

    def _mend(self) -> bytes | None:
        """Make the file fit to open. Return a warning, if something may have been lost."""
        path, warning = self.path, None
        try:
            if path.exists():
                if not sqlite_file.can_write(path):
                    return None
                if sqlite_file.has_foreign_log(path):
                    sqlite_file.set_journals_aside(path)
                    return troubles.FROM_A_COPY
                if path.stat().st_size:
                    return None
                warning = troubles.EMPTIED if spare_key(path.parent) else troubles.EMPTIED_WITH_KEY
            sqlite_file.create(path, _SCHEMA)
        except OSError as error:
            raise cannot_write(path.parent, error) from None
        return warning

    def _prepare(self) -> None:
        with self._explained():
            (self._version,) = self._sql.execute("PRAGMA user_version").fetchone()
            if self._version > VERSION:
                raise troubles.too_new(self.path)
            sqlite_file.prefer_a_log(self._sql, self.path)
            if self._version < 1:  # the first release was stopped while it made the file
                self._sql.executescript(_SCHEMA)
                self._version = VERSION
            self._has_shelves = self._version == VERSION

    def _shelve_an_older_store(self) -> None:
        """Make the shelves that it lacks, in memory, so that reading leaves the file as it was."""
        if not self._has_shelves:
            notes = [
                (kind, key, self.note(kind, key) or b"") for kind in self._shelving for key in self.keys(kind)
            ]
            with self._sql:
                self._sql.execute(f"CREATE TEMP TABLE IF NOT EXISTS {_SHELVES}")
                self._shelve(notes)
            self._has_shelves = True

    def _shelve(self, notes: Sequence[tuple[str, bytes, bytes]]) -> None:
        shelving = self._shelving
        self._sql.executemany(
            "INSERT OR REPLACE INTO shelves VALUES (?, ?, ?)",
            [(kind, key, shelving[kind](value)) for kind, key, value in notes if kind in shelving],
        )

    @contextlib.contextmanager
    def _writing(self, synced: bool = True) -> Iterator[None]:
        """One transaction. An older store is upgraded by its first write."""
        notes, self._waiting = self._waiting, {}
        with self._explained(), self._sql:
            self._shelve_an_older_store()
            sqlite_file.set_syncing(self._sql, synced)
            self._sql.execute("BEGIN IMMEDIATE")
            if self._version < VERSION:
                for statement in _ADD_SHELVES:
                    self._sql.execute(statement)
                self._sql.execute("INSERT OR REPLACE INTO main.shelves SELECT * FROM temp.shelves")
                self._sql.execute("DROP TABLE temp.shelves")
            self._shelve([(kind, key, value) for (kind, key), value in notes.items()])
            self._sql.executemany(
                "INSERT INTO notes VALUES (?, ?, ?, ?) ON CONFLICT (kind, key)"
                " DO UPDATE SET value = excluded.value, checksum = excluded.checksum",
                [
                    (kind, key, value, _checksum(kind.encode(), key, value))
                    for (kind, key), value in notes.items()
                ],
            )
            yield
        self._version = VERSION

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
            raise troubles.explained(self.path, sqlite_file.cause(error)) from None


def _place(seat: int, number: int) -> bytes:
    return bytes([seat]) + number.to_bytes(4, "big")


def _checksum(*parts: bytes) -> bytes:
    return digest("store", *parts)[:16]
