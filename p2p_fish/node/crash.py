"""Turns a bug into one sentence and a small report, which holds no key and no card."""

import contextlib
import platform
import traceback
from pathlib import Path

from p2p_fish import __version__
from p2p_fish.actions import RESUME
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.store.home import cannot_use, write_private

CRASH_FILE = "crash.txt"


def explain(error: BaseException, folder: Path | None) -> FishError:
    if isinstance(error, FishError):
        return error
    if isinstance(error, OSError) and error.filename:
        return cannot_use(error)
    # Only places in the code. An exception's message can quote a secret as well as a local variable can.
    places = [
        f"{each.filename}:{each.lineno} in {each.name}" for each in traceback.extract_tb(error.__traceback__)
    ]
    heading = f"p2p-fish {__version__}, Python {platform.python_version()}, {platform.system()}"
    kind = type(error).__name__
    text = Message(
        "crash.fault",
        "The seat ended on a fault in p2p-fish ({kind}): an unfinished game is kept.",
        kind=kind,
    )
    if folder:
        with contextlib.suppress(FishError):
            write_private(folder / CRASH_FILE, "\n".join([heading, *places, kind, ""]).encode())
            text = Message(
                "crash.noted",
                "The seat ended on a fault in p2p-fish ({kind}, noted in {path}): "
                "an unfinished game is kept.",
                kind=kind,
                path=str(folder / CRASH_FILE),
            )
    return FishError(text, RESUME, private=True)
