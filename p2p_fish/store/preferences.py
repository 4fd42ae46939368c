"""What the people at this computer chose last time. It can be lost, so no failure here is an error."""

import contextlib
import json
from typing import Any, Literal, TypeVar, get_args

from p2p_fish.errors import FishError
from p2p_fish.store.home import Home, write_private

Pace = Literal["step", "slow", "normal", "fast"]
PACES: tuple[Pace, ...] = get_args(Pace)

_FILE = "preferences.json"
_Value = TypeVar("_Value")


class Preferences:
    """Every read goes to the file, so that two terminals agree."""

    def __init__(self, home: Home) -> None:
        self._path = home.path / _FILE

    @property
    def pace(self) -> Pace:
        return next((pace for pace in PACES if pace == self.get("pace", "")), "normal")

    @pace.setter
    def pace(self, pace: Pace) -> None:
        self.set("pace", pace)

    @property
    def hands_on(self) -> bool:
        return self.get("hands_on", False)

    @hands_on.setter
    def hands_on(self, wanted: bool) -> None:
        self.set("hands_on", wanted)

    def is_new_to(self, game: str) -> bool:
        """Tell whether the game's lesson has yet to be offered."""
        return game not in self.get("lessons", list[str]())

    def offered_lesson(self, game: str) -> None:
        if self.is_new_to(game):
            self.set("lessons", [*self.get("lessons", list[str]()), game])

    def get(self, key: str, default: _Value) -> _Value:
        """Return what is kept under `key`, if it is of the same type as `default`."""
        value = self._read().get(key)
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: object) -> None:
        with contextlib.suppress(FishError, OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_private(self._path, json.dumps(self._read() | {key: value}).encode(), synced=False)

    def _read(self) -> dict[str, Any]:
        try:
            kept = json.loads(self._path.read_bytes())
        except (OSError, ValueError, RecursionError):
            return {}
        return kept if isinstance(kept, dict) else {}
