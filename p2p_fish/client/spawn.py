"""Runs one of the package's modules in a process of its own."""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from p2p_fish.locale.languages import VARIABLE
from p2p_fish.locale.messages import own_language
from p2p_fish.text import MAX_CHAT, clean

SEAT_MODULE = "p2p_fish.node.background"

_started_ahead: dict[str, "subprocess.Popen[bytes]"] = {}
_complaints: "weakref.WeakKeyDictionary[subprocess.Popen[bytes], IO[bytes]]" = weakref.WeakKeyDictionary()


@contextlib.contextmanager
def spawning_ahead(module: str) -> Iterator[None]:
    """Start the process that `spawn` is about to be asked for, so that it loads while this one does.

    If it isn't asked for after all, it finds its input closed, and ends.
    """
    with contextlib.suppress(OSError):  # `spawn` tries again, for a caller who can explain it
        _started_ahead[module] = spawn(module)
    try:
        yield
    finally:
        if unused := _started_ahead.pop(module, None):
            for pipe in filter(None, (unused.stdin, unused.stdout)):
                pipe.close()


def spawn(module: str) -> "subprocess.Popen[bytes]":
    """Return the process, with pipes to it and from it. It outlives our terminal, and hears no Ctrl+C."""
    if module in _started_ahead:
        return _started_ahead.pop(module)
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
    complaints = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as `child`)
    child = subprocess.Popen(
        [sys.executable, "-m", module],
        # There it finds this very copy of the package, and none of the caller's files.
        cwd=Path(__file__).parents[2],
        env=os.environ | {VARIABLE: own_language()},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=complaints,
        **apart,
    )
    _complaints[child] = complaints
    weakref.finalize(child, complaints.close)
    # Someone must collect the child when it ends, if this process is still here by then.
    threading.Thread(target=child.wait, daemon=True).start()
    return child


def last_words(child: "subprocess.Popen[bytes]") -> str:
    """Return the last line of standard error of a process that failed to start, such as an ImportError."""
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(2)
    complaints = _complaints[child]
    complaints.seek(0)
    return clean(complaints.read(65536).decode(errors="replace").strip().rpartition("\n")[2], MAX_CHAT)
