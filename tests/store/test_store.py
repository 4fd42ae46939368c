"""The store keeps what it is given, and says so when it can't."""

import contextlib
import errno
import os
import sqlite3
import stat
import subprocess
import sys

import pytest

from p2p_fish.errors import FishError
from p2p_fish.store.database import VERSION, StoreError
from p2p_fish.store.home import Home
from p2p_fish.store.profile import InUse, Profile
from p2p_fish.store.store import STORE_FILE, SavedRound, SavedTable, Store

GAME = bytes(range(32))
MESSAGES = [bytes([number]) * 300 for number in range(1, 30)]


def fill(store):
    store.identity()
    saved = SavedRound(GAME, GAME, b"charter", 0, "today", "Den", "go-fish", 1, ["Ann", "Minnow"])
    store.save(SavedTable(GAME, b"secret"), saved)
    store.append(GAME, {0: MESSAGES[:9], 1: [b"the bot's"]})
    store.append(GAME, {0: MESSAGES[9:]})


def contents(store):
    [table] = store.tables()
    return store.identity().public, table, table and store.latest_round(table), store.messages(GAME, 0)


@pytest.fixture
def filled(tmp_path):
    with Store(tmp_path) as store:
        fill(store)
        return contents(store)


def change(folder, statement):
    with contextlib.closing(sqlite3.connect(folder / STORE_FILE)) as sql, sql:
        sql.execute(statement)


def test_everything_comes_back_in_order(tmp_path, filled):
    with Store(tmp_path) as store:
        assert contents(store) == filled and filled[3] == MESSAGES
        assert store._database._sql.execute("PRAGMA synchronous").fetchone() == (3,)
    assert "secret" not in repr(filled[1])


def test_a_closed_table_keeps_only_the_players_own_record(tmp_path, filled):
    with Store(tmp_path) as store:
        store.close_table(filled[1])
        assert (store.tables()[0].open, store.messages(GAME, 0), store.messages(GAME, 1)) == (
            False,
            MESSAGES,
            [],
        )


def test_a_name_is_new_only_with_a_key_never_seen_with_it(tmp_path):
    with Store(tmp_path) as store:
        assert not store.is_new_key("Zoë", b"laptop")
        store.remember([("Zoë", b"laptop")])
        assert store.is_new_key("ZOE", b"desk") and not store.is_new_key("zoe", b"laptop")
        store.remember([("Zoe", b"desk")])
        assert not store.is_new_key("Zoë", b"desk") and not store.is_new_key("Zoë", b"laptop")


def test_a_write_that_does_not_fit_leaves_nothing_of_itself(tmp_path, filled):
    with Store(tmp_path) as store:
        store._database._sql.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match="disk is full"):
            store.append(GAME, {0: [b"small"], 1: [bytes(100_000)]})
        assert contents(store) == filled


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE messages SET value = x'00' WHERE number = 3",
        "UPDATE messages SET value = 'text' WHERE number = 3",
        "DELETE FROM messages WHERE number = 3",
        "UPDATE messages SET number = 99 WHERE number = 3",
        "UPDATE notes SET value = x'00' WHERE kind = 'identity'",
        "DELETE FROM notes WHERE kind = 'identity'",
        "DELETE FROM notes WHERE kind = 'round'",
        "DROP TABLE messages",
    ],
)
def test_a_changed_or_missing_row_is_damage(tmp_path, filled, damage):
    change(tmp_path, damage)
    with pytest.raises(StoreError, match=r"are damaged: put back a copy"), Store(tmp_path) as store:
        contents(store)


@pytest.mark.slow
def test_a_spoilt_file_gives_a_sentence_or_only_what_was_saved(tmp_path, filled):
    whole = (tmp_path / STORE_FILE).read_bytes()
    spoilt = [b"not a database" * 100, whole[:100], whole[: len(whole) // 2]]
    for start in (*range(16, 120, 4), *range(3500, len(whole), 397)):
        spoilt.append(whole[:start] + b"\xff" * 8 + whole[start + 8 :])
    refused = 0
    for number, data in enumerate(spoilt):
        folder = tmp_path / str(number)
        folder.mkdir()
        (folder / STORE_FILE).write_bytes(data)
        try:
            with Store(folder) as store:
                messages = store.messages(GAME, 0)
                assert messages == MESSAGES[: len(messages)]
                assert store.tables() in ([], [filled[1]]) and store.rounds() in ([], [filled[2]])
        except StoreError:
            refused += 1
    assert refused > 10


def test_a_newer_store_is_left_alone(tmp_path, filled):
    change(tmp_path, f"PRAGMA user_version = {VERSION + 1}")
    before = (tmp_path / STORE_FILE).read_bytes()
    with pytest.raises(StoreError, match="A newer p2p-fish"):
        Store(tmp_path)
    assert (tmp_path / STORE_FILE).read_bytes() == before


def test_any_name_has_a_folder_of_its_own_inside_the_home(home):
    names = ["Ann", "../../x", "CON", "🐟", "🐠", "a/b", "a\\b", ".", "Zoe", "Zoë", "ゆか", "ゆが"]
    folders = [Home(home).make_folder(name) for name in names]
    assert len(set(folders)) == len(names) and {each.parent for each in folders} == {home / "players"}
    assert Home(home).folder("ANN") == folders[0]
    assert Home(home).folder("ZOE\u0308") == Home(home).folder("Zoë")


def test_a_profile_is_locked_until_its_process_dies(home):
    hold = "from p2p_fish.store.profile import *; p = Profile(Home(), 'Ann'); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        assert holder.stdout.readline()
        with pytest.raises(InUse, match="another name"):
            Profile(Home(home), "ann")
        Profile(Home(home), "Ben").close()
        holder.kill()
    Profile(Home(home), "Ann").close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_a_profile_from_a_careless_copy_is_made_private_again(home):
    Profile(Home(home), "Ann").close()
    paths = [Home(home).folder("Ann"), Home(home).folder("Ann") / STORE_FILE]
    for path in paths:
        path.chmod(0o777)
    Profile(Home(home), "Ann").close()
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, 0o600]


def test_a_home_that_cannot_be_written_is_named(home, monkeypatch):
    home.write_text("a file")
    with pytest.raises(FishError, match=r"Can't write in .*--home"):
        Profile(Home(home), "Ann")
    home.unlink()
    opened = os.open

    def full(file, *args):
        if str(file).endswith(".new"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return opened(file, *args)

    with monkeypatch.context() as patch, pytest.raises(FishError, match="no space left on device"):
        patch.setattr(os, "open", full)
        Profile(Home(home), "Ann")
    Profile(Home(home), "Ann").close()  # the failure left no lock behind


def test_a_home_that_cannot_be_read_is_named_and_not_taken_for_empty(home, monkeypatch):
    def denied(path):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(type(home), "iterdir", denied)
    with pytest.raises(FishError, match=r"players \(permission denied\).*--home"):
        Home(home).names()


def test_the_open_tables_and_their_rounds_are_found_without_reading_any_other(tmp_path, filled):
    other = bytes(32)
    with Store(tmp_path) as store:
        saved = SavedRound(other, other, b"charter", 0, "today", "Attic", "war", 1, ["Ann", "Ben"])
        store.save(table := SavedTable(other, b"another"), saved)
        store.close_table(table)
        assert store.newest_table() == store.table(other) == table
    change(tmp_path, f"UPDATE notes SET value = x'00' WHERE key = x'{other.hex()}'")
    with Store(tmp_path) as store:
        assert (store.open_tables(), store.rounds(GAME)) == ([filled[1]], [filled[2]])


def test_a_seats_state_is_kept_for_its_own_table(tmp_path):
    with Store(tmp_path) as store:
        store.keep_seat_state(b"one", b"autoplay")
    with Store(tmp_path) as store:
        assert (store.seat_state(b"one"), store.seat_state(b"other")) == (b"autoplay", b"")


def test_a_computers_mark_is_its_own_and_that_of_the_homes_that_it_serves(tmp_path):
    homes = [Home(tmp_path / name) for name in ("laptop", "browser", "desk")]
    for home in homes:
        home.make_folder("Ann")
    laptop, browser, desk = homes
    laptop.share_computer_mark(browser)
    assert laptop.computer_mark() == browser.computer_mark() != desk.computer_mark()
