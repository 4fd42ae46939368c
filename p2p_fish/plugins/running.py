"""Reads and runs a Python file that this computer's user has named: a game, or a computer player."""

import ast
import hashlib
import re
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from p2p_fish.engine.model.faults import FileFault, Mistake, fault_at, fault_in_file
from p2p_fish.locale.messages import Message
from p2p_fish.plugins.loops import GUARD, LoopGuard, guard_loops
from p2p_fish.plugins.text_files import decoded
from p2p_fish.text import clean

MAX_SOURCE = 1024 * 1024


def read_source(path: str) -> str:
    """Return the file's text, with the same line ends however it was saved."""
    try:
        with Path(path).open("rb") as stream:
            data = stream.read(MAX_SOURCE + 1)
    except FileNotFoundError:
        missing = Message(
            "file.missing",
            'Can\'t read "{path}", since there is no such file: check its name.',
            path=clean(path, 200),
        )
        raise FileFault(missing, private=True) from None
    except (OSError, ValueError):
        unreadable = Message(
            "file.unreadable", 'Can\'t read "{path}": name a file that you may open.', path=clean(path, 200)
        )
        raise FileFault(unreadable, private=True) from None
    if len(data) > MAX_SOURCE:
        raise fault_at(path, None, "it is much too big to be a game or a computer player")
    if (text := decoded(data)) is None:
        raise fault_at(path, None, "it isn't text, so save it again as UTF-8")
    return re.sub(r"\r\n?", "\n", text)


def run_source(
    source: str,
    path: str,
    guard: LoopGuard,
    prepare: Callable[[ast.Module, str], None] | None = None,
    names: Mapping[str, object] = {},
) -> ModuleType:
    """`prepare` may check and change the code before it runs, and `names` are what it starts with."""
    module = ModuleType(
        f"p2p_fish_file_{hashlib.sha256(f'{path} {source}'.encode(errors='replace')).hexdigest()[:16]}"
    )
    module.__file__ = path
    try:
        tree = ast.parse(source, path)
        if prepare:
            prepare(tree, path)
        guard_loops(tree)
        vars(module).update({**_OFF_THE_TERMINAL, GUARD: guard, **names})
        sys.modules[module.__name__] = module  # where dataclasses and inspect look for it
        exec(compile(tree, path, "exec", dont_inherit=True, optimize=0), vars(module))
    except FileFault:
        raise
    except (Exception, SystemExit) as error:
        raise fault_in_file(path, error) from None
    return module


def _refusing(name: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise Mistake(f"`{name}` can't be used here, since the terminal belongs to the players")

    return refuse


_OFF_THE_TERMINAL = {
    "print": lambda *words, **how: partial(print, file=sys.stderr)(*words, **how),  # stdout may be JSON
    **{name: _refusing(name) for name in ("input", "exit", "quit", "breakpoint")},
}
