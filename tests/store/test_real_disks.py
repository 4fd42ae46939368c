"""A store on the disks that people have, and after what they do to it."""

import contextlib
import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_fish.store import sqlite_file
from p2p_fish.store.database import StoreError
from p2p_fish.store.default_home import windows_home
from p2p_fish.store.home import Home, write_private
from p2p_fish.store.profile import InUse, Profile
from p2p_fish.store.store import STORE_FILE, Store
from tests.store.test_store import GAME, MESSAGES, change, contents, fill

PLAY_ON_AND_DIE = """
import os, sys, pathlib
from p2p_fish.store.store import Store
store = Store(pathlib.Path(sys.argv[1]))
for _ in range(int(sys.argv[2])):
    store.append(bytes(range(32)), {0: [bytes(800_000)]})
os._exit(0)
"""


@pytest.fixture
def filled(tmp_path):
    with Store(tmp_path) as store:
        fill(store)
        return contents(store)


def play_on_and_die(folder, messages):
    subprocess.run([sys.executable, "-c", PLAY_ON_AND_DIE, folder, str(messages)], check=True)
    assert (folder / f"{STORE_FILE}-wal").stat().st_size


@pytest.mark.slow
@pytest.mark.parametrize("messages", [23, 30, 50])  # enough for the log to have begun again
def test_a_copy_put_back_beside_a_later_log_opens_whole_with_a_warning(tmp_path, filled, messages):
    copy = (tmp_path / STORE_FILE).read_bytes()
    play_on_and_die(tmp_path, messages)
    (tmp_path / STORE_FILE).write_bytes(copy)
    with Store(tmp_path) as store:
        assert contents(store) == filled
        assert "put back from a copy" in store.warnings()[0]


def test_a_stores_own_log_is_kept_after_a_kill(tmp_path, filled):
    play_on_and_die(tmp_path, 30)
    with Store(tmp_path) as store:
        assert len(store.messages(GAME, 0)) == len(MESSAGES) + 30 and not store.warnings()


def test_moving_a_damaged_store_away_keeps_the_identity(tmp_path, filled):
    (tmp_path / "identity.key").unlink()  # as the first release left it
    change(tmp_path, "DELETE FROM messages WHERE number = 3")
    with pytest.raises(StoreError, match=r"move it away.*as the same player"), Store(tmp_path) as store:
        contents(store)
    play_on_and_die(tmp_path, 1)
    (tmp_path / STORE_FILE).rename(tmp_path / "away")
    with Store(tmp_path) as store:
        assert (store.identity().public, store.tables(), store.warnings()) == (filled[0], [], [])


@pytest.mark.parametrize(("spare", "fate"), [(True, "the same player"), (False, "a new identity")])
def test_an_empty_store_warns_until_the_player_has_been_told(tmp_path, filled, spare, fate):
    (tmp_path / STORE_FILE).write_bytes(b"")
    if not spare:
        (tmp_path / "identity.key").write_bytes(bytes(48))
    Store(tmp_path).close()
    with Store(tmp_path) as store:
        [warning] = store.warnings()
        assert "was empty" in warning and fate in warning
        assert (store.identity().public == filled[0]) == spare
        store.forget_warnings()
        assert not store.warnings()


@pytest.mark.parametrize("left", [(), ("-wal",), ("-wal", "-shm")])
def test_a_read_only_store_is_read_and_left_as_it_is(tmp_path, filled, monkeypatch, left):
    if left:
        play_on_and_die(tmp_path, 1)
    if left == ("-wal",):
        (tmp_path / f"{STORE_FILE}-shm").unlink()
    before = (tmp_path / STORE_FILE).read_bytes()
    monkeypatch.setattr(sqlite_file, "can_write", lambda _: False)  # root may write anywhere
    with Store(tmp_path) as store:
        assert len(store.messages(GAME, 0)) == len(MESSAGES) + bool(left)
        with pytest.raises(StoreError, match="Can't write"):
            store.append(GAME, {0: [b"more"]})
    assert (tmp_path / STORE_FILE).read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="only SQLite for Unix has a mode with no shared memory")
@pytest.mark.parametrize("made", ["there", "on a local disk"])
def test_a_drive_with_no_shared_memory_gets_another_journal(tmp_path, monkeypatch, made):
    def make():
        with Store(tmp_path) as store:
            fill(store)

    if made != "there":
        make()
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3,
        "connect",
        lambda file, *args, uri=False: connect(f"{file}&vfs=unix-dotfile" if uri else file, *args, uri=uri),
    )
    if made == "there":
        make()
    with Store(tmp_path) as seat, Store(tmp_path) as reader:
        seat.append(GAME, {0: [b"more"]})
        assert reader.messages(GAME, 0) == [*MESSAGES, b"more"]


def test_a_local_disk_gets_the_journal_that_syncs_once(tmp_path, filled):
    with contextlib.closing(sqlite3.connect(tmp_path / STORE_FILE)) as sql:
        assert sql.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_folder_may_have_any_sign_in_its_name(tmp_path):
    folder = tmp_path / "50% #1 & Zoë"
    folder.mkdir()
    with Store(folder) as store:
        fill(store)
    assert (folder / STORE_FILE).stat().st_size > sum(map(len, MESSAGES))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no flock")
@pytest.mark.filterwarnings("ignore:flock not supported")
def test_a_drive_with_no_flock_still_keeps_a_second_seat_out(home, monkeypatch):
    def missing(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", missing)
    with contextlib.closing(Profile(Home(home), "Ann")), pytest.raises(InUse):
        Profile(Home(home), "Ann")


def test_a_file_that_is_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 3, Path.replace

    def as_on_windows(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_private(tmp_path / "name", b"Ann")
    assert (tmp_path / "name").read_bytes() == b"Ann"


class TestWindowsHome:
    @pytest.fixture(autouse=True)
    def windows(self, tmp_path, monkeypatch):
        self.user = tmp_path
        self.usual = tmp_path / "AppData/Local/p2p-fish"
        monkeypatch.setattr(sys, "base_prefix", r"C:\Python311")

    def hidden(self, version):
        package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
        return self.usual.parent / "Packages" / package / "LocalCache/Local/p2p-fish"

    def key(self, home, name, used=None):
        with contextlib.closing(Profile(Home(home), name)) as profile:
            if used:
                os.utime(profile.folder / "name", (used, used))
            return profile.store.identity().public

    def test_it_stays_where_it_was_with_an_ordinary_python(self):
        self.key(self.usual, "Ann")
        assert windows_home(self.usual, self.user) == self.usual

    def test_a_store_python_keeps_it_where_the_next_python_finds_it(self, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "base_prefix", r"C:\WindowsApps\PythonSoftwareFoundation.Python.3.12_x64")
            ann = self.key(windows_home(self.usual, self.user), "Ann")
        assert not (self.user / "AppData").exists()
        assert self.key(windows_home(self.usual, self.user), "Ann") == ann

    def test_old_homes_are_gathered_and_outlast_their_pythons(self):
        self.key(self.hidden("3.11"), "Ann", used=1000)
        keys = {
            "Ben": self.key(self.hidden("3.11"), "Ben", used=1000),
            "Ann": self.key(self.hidden("3.12"), "Ann"),
            "Cy": self.key(self.usual, "Cy"),
        }
        windows_home(self.usual, self.user)
        assert Home(self.hidden("3.11")).names() == ["Ann"]
        shutil.rmtree(self.user / "AppData")
        assert {name: self.key(windows_home(self.usual, self.user), name) for name in keys} == keys


def test_a_store_that_once_fell_back_is_durable_and_gets_its_log_again(tmp_path, filled, monkeypatch):
    change(tmp_path, "PRAGMA journal_mode = DELETE")

    def settings():
        with Store(tmp_path) as store:
            store.append(GAME, {0: [b"more"]}, synced=False)
            sql = store._database._sql
            return [sql.execute(f"PRAGMA {each}").fetchone()[0] for each in ("journal_mode", "synchronous")]

    with monkeypatch.context() as patch:
        patch.setattr(sqlite_file, "_can_share_memory", lambda _: False)
        assert settings() == ["delete", 3]  # EXTRA
    assert settings()[0] == "wal"
    assert not list(tmp_path.glob("*trial*"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't sync a folder")
def test_a_file_is_synced_before_it_takes_its_name_and_its_folder_after(tmp_path, monkeypatch):
    file, synced = tmp_path / "door.json", []
    monkeypatch.setattr(os, "fsync", lambda each: synced.append((os.fstat(each).st_ino, file.exists())))
    write_private(file, b"{}")
    assert synced == [(file.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
