"""Turns a mistake in a game's or a bot's file into one sentence: the file, the line and the cause."""

from pathlib import PurePath

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.text import clean

_MAX_CAUSE = 300


class FileFault(FishError):
    """A mistake in a game's or a bot's code. It is no player's doing."""


class Mistake(Exception):
    """A game asked for something that can't be done. `hook` is the member that is at fault."""

    def __init__(self, cause: str, hook: str = "") -> None:
        super().__init__(cause)
        self.hook = hook


def fault_at(file: str, line: int | None, cause: str) -> FileFault:
    parts = {"file": PurePath(file).name, "cause": clean(cause, _MAX_CAUSE).rstrip(".")}
    if line:
        return FileFault(
            Message(
                "fault.at-line", "There is a mistake in {file}, line {line}: {cause}.", line=line, **parts
            )
        )
    return FileFault(Message("fault.in-file", "There is a mistake in {file}: {cause}.", **parts))


def fault_in_file(file: str, error: BaseException, otherwise: int | None = None) -> FileFault:
    """Name the last line of this file that ran before the error, or the line `otherwise`."""
    import traceback  # not at the top, since every shell command loads this module with the decks

    if isinstance(error, SyntaxError) and error.filename == file:
        return fault_at(file, error.lineno, error.msg)
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file
    ]
    plain = isinstance(error, Mistake | FishError)
    return fault_at(file, lines[-1] if lines else otherwise, str(error) if plain else _described(error))


def fault_in_game(game: type, error: BaseException, hook: str = "", line: int = 0) -> FileFault:
    """Do as `fault_in_file` does. If none of the game's lines was running, name `line` or the hook's."""
    import inspect

    try:
        file = inspect.getfile(game)
    except (TypeError, OSError):
        file = game.__name__
    lines: dict[str, int] = getattr(game, "_lines", {})
    blamed = lines.get(error.hook) if isinstance(error, Mistake) and error.hook else None
    otherwise = blamed or line or lines.get(hook) or lines.get("")
    return fault_in_file(file, error, otherwise)


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
