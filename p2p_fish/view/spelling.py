"""How to type this program's name. Sentences say `p2p-fish`, which works only if it is on the PATH."""

import functools
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

from p2p_fish.actions import Action
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, joined

NAME = "p2p-fish"
_QUOTED_COMMAND = re.compile(f"(?<=`){NAME}(?=[ `])")


def spelled(text: str) -> str:
    """Return text for people, with each `p2p-fish ...` in it as it can be typed on this computer."""
    return _QUOTED_COMMAND.sub(lambda _: program(), text)


def in_a_shell(action: Action, *options: str) -> str:
    return f"`{' '.join([NAME, *map(for_a_shell, [*action['words'], *options])])}`"


def explained(error: FishError, spell: Callable[[Action], str] = in_a_shell) -> str:
    """Return an error's sentence and its ways out, on one line."""
    ways = [
        Message("line.way-out", "{label}: {command}.", label=way["label"], command=spell(way))
        for way in error.actions
    ]
    return joined([error.message, *ways])


def program() -> str:
    """Return what to type on this computer."""
    return os.environ.get("P2P_FISH_COMMAND") or _installed_as(sys.executable, os.environ.get("PATH"))


def program_elsewhere() -> str:
    """Return what to type on another computer that was set up like this one, where no path of ours holds."""
    return os.environ.get("P2P_FISH_COMMAND") or NAME


def for_a_shell(word: str) -> str:
    if all(char.isalnum() or char in f"{os.sep}/:._-" for char in word):
        return word
    import shlex

    return f'"{word}"' if os.name == "nt" else shlex.quote(word)


@functools.cache
def _installed_as(python: str, path: str | None) -> str:
    import shutil

    if shutil.which(NAME, path=path):
        return NAME
    if beside := shutil.which(NAME, path=Path(python).parent):
        return for_a_shell(beside)
    return f"{for_a_shell(python)} -m p2p_fish"
