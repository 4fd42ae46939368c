"""What is kept on disk about browsers and players. docs/storage.md lists the files."""

import contextlib
import hashlib
import shutil
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import FileLock, Timeout

from p2p_fish.client.history import unfinished_games
from p2p_fish.client.home import Home, cannot_write, write_private
from p2p_fish.client.web import RUNNING_ALREADY, START, STOP, WHO, web_folder
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.text import MAX_NAME, clean, fold
from p2p_fish.view.plan import Plan

NOTE_FILE = "note.json"
TV = "TV"  # the name under which a screen watches
_Note = TypeVar("_Note")
_WRITER = ThreadPoolExecutor(1)
_unwritten: dict[Path, bytes] = {}


class PlayerNote(msgspec.Struct):
    """It lies in the player's own home, which has one profile: that of `playing_as`."""

    name: str  # as the player chose it
    playing_as: str
    given: str = ""  # the name for as long as names are given
    seen: float = 0.0
    has_played: bool = False
    way_back: Plan | None = None  # to the seat that the player has not chosen to give up
    solo: bool = False  # nobody else waits for that seat
    settings: dict[str, Any] = {}
    language: str = "en"  # of the last page

    def is_called(self, name: str) -> bool:
        return fold(clean(name, MAX_NAME)) in {
            fold(each) for each in (self.name, self.playing_as, self.given) if each
        }


class BrowserNote(msgspec.Struct):
    number: int
    address: str = ""
    device: str = ""
    seen: float = 0.0
    welcome: bool = True  # False while only the host's yes lets it in
    key: str = ""  # a hash of the browser's; empty until a cookie of release 2 has been traded
    players: list[str] = []
    sent_away: float = 0.0  # when


class _ReleasedNote(BrowserNote):
    """Release 2 kept a browser as a home, named by a hash of its cookie, with a profile for each name."""

    name: str | None = None
    way_back: Plan | None = None
    solo: bool = False


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]


def save_note(folder: Path, note: PlayerNote | BrowserNote) -> Future[None]:
    """The disk is waited for on a thread, so that no game is held up."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
    _unwritten[folder] = msgspec.json.encode(note)
    return _WRITER.submit(_write, folder)


def _write(folder: Path) -> None:
    if latest := _unwritten.pop(folder, None):
        write_private(folder / NOTE_FILE, latest)


def finish_saving() -> None:
    _WRITER.submit(lambda: None).result()


def read_notes(parent: Path, form: type[_Note], name: str = NOTE_FILE) -> Iterator[tuple[Path, _Note]]:
    for file in sorted(parent.glob(f"*/{name}")):
        try:
            note = msgspec.json.decode(file.read_bytes(), type=form)
        except (OSError, msgspec.DecodeError):
            continue
        yield file.parent, note


@contextlib.contextmanager
def only_server(home: Home) -> Iterator[None]:
    folder = web_folder(home)
    lock = FileLock(folder / "lock", mode=0o600, thread_local=False)
    try:
        for level in (home.path, folder):
            level.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise FishError(RUNNING_ALREADY, STOP) from None
    except OSError as error:
        raise cannot_write(home.path, error) from None
    try:
        yield
    finally:
        lock.release()


def no_such_player(who: str) -> FishError:
    return FishError(
        Message("web.no-player-called", 'No player is called "{name}".', name=clean(who, MAX_NAME)), WHO
    )


def forget_stored(home: Home, who: str) -> None:
    """Remove a player while no server runs."""
    with only_server(home):
        migrate(web_folder(home))
        notes = read_notes(web_folder(home) / "players", PlayerNote)
        found = [folder for folder, note in notes if note.is_called(who)]
        if len(found) > 1:
            several = Message(
                "web.namesakes-stored", "More than one player has that name: choose one on the host's page."
            )
            raise FishError(several, START)
        if not found:
            raise no_such_player(who)
        shutil.rmtree(found[0], ignore_errors=True)


def migrate(web: Path) -> None:
    """Make each name of a browser of release 2 a player. If this is cut short, the next run finishes it."""
    for folder, old in read_notes(web / "browsers", _ReleasedNote, "browser.json"):
        home, prefix = Home(folder), folder.name[:12]
        for name in filter(None, [old.name, *(each for each in home.names() if each != TV)]):
            own, profile = (
                Home(web / "players" / f"{prefix}-{hashed(home.folder(name).name)[:8]}"),
                home.folder(name),
            )
            if not (own.path / NOTE_FILE).exists():
                note = PlayerNote(name, name, seen=old.seen, has_played=profile.exists())
                if name == old.name:
                    note.way_back, note.solo = _by_id(old, home), old.solo
                save_note(own.path, note).result()
            move_profile(profile, own, name)
        notes = sorted(read_notes(web / "players", PlayerNote), key=lambda each: each[1].name != old.name)
        players = [each.name for each, _ in notes if each.name.startswith(prefix)]
        migrated = BrowserNote(old.number, old.address, old.device, old.seen, old.welcome, "", players)
        save_note(folder, migrated).result()
        (folder / "browser.json").unlink()


def move_profile(profile: Path, home: Home, name: str) -> None:
    """Make a profile, with its key and its games, that of this name in this home."""
    try:
        if profile.exists():
            home.folder(name).parent.mkdir(mode=0o700, exist_ok=True)
            profile.rename(home.folder(name))
            home.mark_used(name)
    except OSError as error:
        raise cannot_write(home.path, error) from None


def _by_id(old: _ReleasedNote, home: Home) -> Plan | None:
    """Release 2 named a game by its title. It meant the newest of its kind."""
    plan = old.way_back
    with contextlib.suppress(FishError):
        for game in unfinished_games(home, old.name) if plan and plan.kind == "resume" else ():
            if plan and game["table"] == plan.target and bool(game["others"]) != old.solo:
                return replace(plan, target=game["id"])
    return plan
