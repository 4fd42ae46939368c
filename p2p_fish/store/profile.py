"""A player's profile while a seat uses it. Two seats with one key could sign twice, so it is locked."""

import contextlib
import warnings

from filelock import FileLock, Timeout

from p2p_fish.actions import LEAVE
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.store.home import Home, cannot_write
from p2p_fish.store.store import STORE_FILE, Store

# Some network drives have no flock. The lock is then a file that names our process, which needs no remark.
warnings.filterwarnings("ignore", "flock not supported")


class InUse(FishError):
    """A running seat has this name."""


class Profile:
    def __init__(self, home: Home, name: str) -> None:
        self.name = name
        self.folder = home.make_folder(name)
        # The system frees this lock when the process dies, however it dies.
        self._lock = FileLock(self.folder / "lock", mode=0o600, thread_local=False)
        try:
            self._lock.acquire(timeout=0.2)  # a command may be trying the lock, to see if it is held
        except Timeout:
            in_use = Message(
                "home.name-in-use",
                "{name} is already at a table on this computer: choose another name, or give up that seat.",
                name=name,
            )
            raise InUse(in_use, LEAVE) from None
        except OSError as error:
            raise cannot_write(self.folder, error) from None
        try:
            home.mark_used(name)
            self.computer_mark = home.computer_mark()
            with contextlib.suppress(OSError):  # a copy from a backup may have lost its mode
                if (file := self.folder / STORE_FILE).stat().st_mode & 0o777 != 0o600:
                    file.chmod(0o600)
            self.store = Store(self.folder)
        except FishError:
            self._lock.release()
            raise

    def close(self) -> None:
        self.store.close()
        self._lock.release()
