"""Runs a Python file that this computer's user has named: a game, or a computer player."""

import ast
import hashlib
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from p2p_fish.engine.model.faults import FileFault, fault_at, fault_in_file
from p2p_fish.plugins.determinism import guard_loops, starting_names
from p2p_fish.plugins.text_files import decoded
from p2p_fish.text import clean

MAX_SOURCE = 1024 * 1024


def run_file(
    path: str, kind: str, maker: str, check: Callable[[ast.Module, str], None] | None = None
) -> tuple[ModuleType, str]:
    """Return the module and its text. `kind` is "a game", and `maker` the command that writes one."""
    source = _read(path, kind, maker)
    module = ModuleType(
        f"p2p_fish_file_{hashlib.sha256(f'{path} {source}'.encode(errors='replace')).hexdigest()[:16]}"
    )
    module.__file__ = path
    try:
        tree = ast.parse(source, path)
        if check:
            check(tree, path)
        vars(module).update(starting_names())
        sys.modules[module.__name__] = module  # where dataclasses and inspect look for it
        exec(compile(guard_loops(tree), path, "exec", dont_inherit=True, optimize=0), vars(module))
    except FileFault:
        raise
    except (Exception, SystemExit) as error:
        raise fault_in_file(path, error) from None
    return module, source


def _read(path: str, kind: str, maker: str) -> str:
    try:
        with Path(path).open("rb") as stream:
            data = stream.read(MAX_SOURCE + 1)
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", "") or "not a file's name").lower()
        raise FileFault(
            f'Can\'t read "{clean(path, 200)}" ({cause}): name the file of {kind}, or write one with '
            f"`p2p-fish {maker}`."
        ) from None
    if len(data) > MAX_SOURCE:
        raise fault_at(path, None, f"it is much too big to be {kind}")
    if (text := decoded(data)) is None:
        raise fault_at(path, None, "it isn't text, so save it again as UTF-8")
    return re.sub(r"\r\n?", "\n", text)
