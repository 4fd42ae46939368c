"""The memory and the idle CPU of the full screen, over a long evening in a pseudo-terminal."""

import contextlib
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import pexpect

from benchmarks.measure import show
from p2p_fish.client.control import connect
from p2p_fish.store.home import Home
from p2p_fish.store.preferences import Preferences

ROUNDS = int(os.environ.get("ROUNDS", "200"))
_IDLE_SECONDS = 20
_SPACE, _END = " ", "\x1b[F"
_STEPS_SHOWN = 8


def evening() -> None:
    """The computer plays the seat. Of each round the screen shows a few events, the end, and a page."""
    with tempfile.TemporaryDirectory() as folder:
        home = Home(folder)
        Preferences(home).offered_lesson("go-fish")
        command = ["-m", "p2p_fish", "solo", "--home", folder, "--name", "Ann", "--pace", "step"]
        command += ["--rule", "book=2", "--rule", "hand=15"]
        environment = {**os.environ, "TERM": "xterm-256color"}
        screen = pexpect.spawn(sys.executable, command, env=environment, dimensions=(45, 140))
        try:
            screen.expect("Ann")
            control = connect(home, "Ann")
            control.call("autoplay", "easy")
            for number in range(1, ROUNDS + 1):
                while not control.call("status")["status"]["result"]:
                    _draw(screen, 0.1)
                for key in (*_SPACE * _STEPS_SHOWN, _END, "s", "s"):
                    screen.send(key)
                    _draw(screen, 0.1)
                if number in (ROUNDS // 10, ROUNDS // 2):
                    show(f"A seat with the screen at 140×45, after {number} rounds", _memory(screen), "MB")
                if number < ROUNDS:
                    control.call("again")
            show(f"  the most in {ROUNDS} rounds", _memory(screen, "VmHWM"), "MB", 120)
            _draw(screen, 4)
            before = _cpu(screen)
            _draw(screen, _IDLE_SECONDS)
            show("  idle after them", 100 * (_cpu(screen) - before) / _IDLE_SECONDS, "% of a core", 1)
        finally:
            screen.close(force=True)


def _draw(screen: pexpect.spawn, seconds: float) -> None:
    """Read and drop what the screen writes, as a terminal would."""
    ends = time.monotonic() + seconds
    while (left := ends - time.monotonic()) > 0:
        with contextlib.suppress(pexpect.TIMEOUT):
            screen.read_nonblocking(1 << 16, left)


def _cpu(screen: pexpect.spawn) -> float:
    return time.clock_gettime(~screen.pid << 3 | 2)


def _memory(screen: pexpect.spawn, line: str = "VmRSS") -> float:
    found = re.search(rf"{line}:\s*(\d+)", Path(f"/proc/{screen.pid}/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6
