"""Opens a store's SQLite file as it is found: after a crash, put back from a copy, on a network drive."""

import contextlib
import os
import sqlite3
from pathlib import Path

from p2p_fish.store.home import cannot_write, replace_file, sync_folder

_WAIT_SECONDS = 10
_LOG_PAGES = 4000  # more than most rounds write, since emptying the log takes syncs of its own
_JOURNALS = ("-wal", "-journal")
_NO_SHARED_MEMORY = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)


def cause(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def create(path: Path, script: str) -> None:
    """Make the file in one step, so that an empty one is always a sign of damage."""
    draft = _beside(path, ".new")
    try:
        draft.unlink(missing_ok=True)
        # SQLite gives its journal files the mode of this one.
        os.close(os.open(draft, os.O_CREAT | os.O_WRONLY, 0o600))
        with contextlib.closing(sqlite3.connect(draft)) as sql:
            sql.executescript(f"PRAGMA journal_mode = OFF; {script}")
        set_journals_aside(path)
        replace_file(draft, path)
        sync_folder(path.parent)
    except OSError as error:
        raise cannot_write(path.parent, error) from None


def can_write(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def connect(path: Path) -> sqlite3.Connection:
    """Return a connection that has read the file's header. Where nothing can be written, it only reads."""
    if not can_write(path):
        if not _has_log(path):
            return _connect(path, "immutable=1")
        try:
            return _connect(path, "mode=ro")
        except sqlite3.OperationalError:  # there is a log, and its index can't be made beside it
            return _connect(path, f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none", alone=True)
    try:
        return _connect(path)
    except sqlite3.OperationalError as error:
        if cause(error) not in _NO_SHARED_MEMORY:
            raise
    # The write-ahead log needs shared memory, which a network drive may lack, unless we are its only user.
    with contextlib.closing(_connect(path, alone=True)) as sql:
        sql.execute("PRAGMA journal_mode = DELETE")
    return _connect(path)


def prefer_a_log(sql: sqlite3.Connection, path: Path) -> None:
    """Use a write-ahead log if this drive can. It takes one sync for a write, and the other journal four."""
    if not _uses_a_log(sql) and can_write(path) and _can_share_memory(path):
        with contextlib.suppress(sqlite3.OperationalError):  # someone is reading, so try at the next opening
            sql.execute("PRAGMA journal_mode = WAL")


def set_syncing(sql: sqlite3.Connection, synced: bool) -> None:
    """Say whether writes must outlast a power cut. Those that need not still outlast a kill.

    With no log they always must: an unsynced write could then damage the file.
    """
    sql.execute(f"PRAGMA synchronous = {'EXTRA' if synced or not _uses_a_log(sql) else 'NORMAL'}")


def has_foreign_log(path: Path) -> bool:
    """Is the file sound by itself, but not with the log beside it? Then a copy was put back after a crash.

    SQLite can't tell, and would write that log into the copy. A connection that only reads never does.
    """
    with contextlib.suppress(FileNotFoundError):  # a seat that ends takes its log away
        if not _has_log(path) or _is_older_than_its_log(path):
            return False
    return _is_sound(path, "mode=ro") is False and bool(_is_sound(path, "immutable=1"))


def set_journals_aside(path: Path) -> None:
    for journal in (_beside(path, suffix) for suffix in _JOURNALS):
        with contextlib.suppress(FileNotFoundError):
            replace_file(journal, _beside(journal, ".old"))
    _beside(path, "-shm").unlink(missing_ok=True)


def _connect(path: Path, options: str = "", alone: bool = False) -> sqlite3.Connection:
    # A path to a Windows share is a host in a URI, which SQLite refuses.
    uri = "file:" + path.absolute().as_uri().removeprefix("file:").replace(
        "//", "////", path.drive[:1] == "\\"
    )
    sql = sqlite3.connect(f"{uri}?{options}", _WAIT_SECONDS, uri=True)
    try:
        if alone:
            sql.execute("PRAGMA locking_mode = EXCLUSIVE")
        sql.execute("PRAGMA synchronous = EXTRA")  # FULL doesn't sync the deleting of a rollback journal
        sql.execute("PRAGMA temp_store = MEMORY")
        sql.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        sql.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
        sql.execute("PRAGMA user_version")
    except BaseException:
        sql.close()
        raise
    return sql


def _is_sound(path: Path, options: str) -> bool | None:
    """Return None if that can't be told."""
    try:
        with contextlib.closing(_connect(path, options)) as sql:
            return sql.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return False if cause(error) in (0, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) else None


def _uses_a_log(sql: sqlite3.Connection) -> bool:
    return bool(sql.execute("PRAGMA journal_mode").fetchone() == ("wal",))


def _can_share_memory(path: Path) -> bool:
    """Try it on a scratch file, since a failure would lock out whoever else has the store open."""
    scratch = _beside(path, f".{os.getpid()}.trial")
    try:
        with contextlib.closing(_connect(scratch)) as sql:
            sql.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; CREATE TABLE trial (a)")
            return _uses_a_log(sql)
    except sqlite3.Error:
        return False
    finally:
        for suffix in ("", "-wal", "-shm"):
            with contextlib.suppress(OSError):
                _beside(scratch, suffix).unlink()


def _is_older_than_its_log(path: Path) -> bool:
    """Then it wasn't put back since, and need not be read whole. Windows keeps no such time."""
    return os.name != "nt" and path.stat().st_ctime_ns < _beside(path, "-wal").stat().st_mtime_ns


def _has_log(path: Path) -> bool:
    try:
        return _beside(path, "-wal").stat().st_size > 0
    except OSError:
        return False


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
