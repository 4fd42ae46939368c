"""The folder that holds a profile for each player name. Every command loads this, so it stays light."""

import contextlib
import errno
import hashlib
import os
import time
import unicodedata
from pathlib import Path

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.text import JOINERS, MAX_NAME, clean

_MARK_FILE = "computer"
_MARK_SIZE = 16
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)  # seconds


class Home:
    def __init__(self, path: Path | str | None = None) -> None:
        chosen = path or os.environ.get("P2P_FISH_HOME")
        if not chosen:
            from p2p_fish.store.default_home import default_home

            chosen = default_home()
        self.path = Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's raises on "~nobody")

    def folder(self, name: str) -> Path:
        """Return the profile folder of a name. Names that differ only in letter case share one."""
        # The first release kept no joiner in a name, and its folders must still be found.
        plain = clean(name.translate(dict.fromkeys(map(ord, JOINERS))), MAX_NAME)
        folded = unicodedata.normalize("NFD", unicodedata.normalize("NFD", plain).casefold())
        readable = "".join(char for char in folded if char.isascii() and char.isalnum())[:12]
        # The hash tells apart what the filter made equal, and keeps clear of Windows' CON and NUL.
        return (
            self.path
            / "players"
            / f"{readable or 'player'}-{hashlib.sha256(folded.encode()).hexdigest()[:12]}"
        )

    def names(self) -> list[str]:
        """Return the name of every profile, the last used first."""
        found = []
        try:
            folders = list((self.path / "players").iterdir())
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise cannot_use(error) from None
        for file in (folder / "name" for folder in folders):
            try:
                name = clean(file.read_text("utf-8", "replace"), MAX_NAME)
                if self.folder(name) == file.parent:
                    found.append((file.stat().st_mtime_ns, name))
            except OSError:
                continue
        return [name for _, name in sorted(found, reverse=True)]

    def make_folder(self, name: str) -> Path:
        """Create the profile folder of a name, for its owner alone."""
        folder = self.folder(name)
        try:
            for level in (self.path, folder.parent, folder):
                level.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A folder that was copied back from a backup may have lost its mode.
            folder.chmod(0o700)
        except OSError as error:
            raise cannot_write(self.path, error) from None
        return folder

    def mark_used(self, name: str) -> None:
        file = self.folder(name) / "name"
        with contextlib.suppress(OSError):
            if file.read_bytes() == name.encode():
                os.utime(file, ns=(time.time_ns(),) * 2)
                return
        write_private(file, name.encode())
        for folder in (file.parent.parent, self.path, self.path.parent):  # they may be new too
            sync_folder(folder)

    def computer_mark(self) -> bytes:
        """Return what tells this computer's players from all others, so that they have one vote."""
        file = self.path / _MARK_FILE
        with contextlib.suppress(OSError):
            if len(mark := file.read_bytes()) == _MARK_SIZE:
                return mark
        mark = os.urandom(_MARK_SIZE)
        with contextlib.suppress(FishError):
            write_private(file, mark)
        return mark

    def share_computer_mark(self, served: "Home") -> None:
        """Count the players of another home, such as a browser's, as this computer's."""
        if served.computer_mark() != (mark := self.computer_mark()):
            write_private(served.path / _MARK_FILE, mark)


def write_private(path: Path, data: bytes, synced: bool = True) -> None:
    """Replace a file in one step, with one that only its owner can read. `synced` outlasts a power cut."""
    draft = path.with_name(path.name + ".new")
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda file, flags: os.open(file, flags, 0o600)) as stream:
            stream.write(data)
            if synced:
                stream.flush()
                os.fsync(stream.fileno())
        replace_file(draft, path)
    except OSError as error:
        raise cannot_write(path.parent, error) from None
    if synced:
        sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make the names in a folder outlast a power cut. Windows and some drives can't, and need not."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_file(draft: Path, path: Path) -> None:
    """Windows refuses while anyone has either file open, as a command or a virus scanner may for a moment."""
    for pause in _PAUSES:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(path)


def cannot_write(folder: Path, error: OSError) -> FishError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        sentence = Message(
            "home.full",
            "Can't write in {folder} ({reason}): make room there, or choose another folder with --home.",
            folder=str(folder),
            reason=_reason(error),
        )
    else:
        sentence = Message(
            "home.cannot-write",
            "Can't write in {folder} ({reason}): choose another folder with --home.",
            folder=str(folder),
            reason=_reason(error),
        )
    return FishError(sentence, private=True)


def cannot_use(error: OSError) -> FishError:
    sentence = Message(
        "home.cannot-use",
        "Can't use {file} ({reason}): check its permissions, or choose another folder with --home.",
        file=str(error.filename),
        reason=_reason(error),
    )
    return FishError(sentence, private=True)


def _reason(error: OSError) -> str:
    """Return the system's own words."""
    return (error.strerror or type(error).__name__).lower()
