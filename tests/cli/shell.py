"""Runs p2p-fish as people and scripts do."""

import io
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from unittest import mock

import pyte
import pytest

from p2p_fish.cli import main
from p2p_fish.locale.messages import speak
from p2p_fish.plugins import catalog

COMMAND = [sys.executable, "-m", "p2p_fish"]
PATIENCE = 90

# Both are over in a handful of asks.
SHORT_FISH = ["--rule", "book=2", "--rule", "hand=21", "--rule", "end=all-books"]
SHORT_TICKING = ["--game", "go-ticking", "--rule", "deck=30", "--rule", "length=full-deck"]


def fish(*args, status=0, **options):
    """Run a command, and hold it to what every command promises.

    It runs in this process, unless it needs its own input, environment or folder, or loads a file's code.
    """
    args = list(map(str, args))
    apart = options or any(word.endswith(".py") for word in args)
    done = in_a_process(args, **options) if apart else in_this_process(args)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    assert "has a bug" not in done.stderr
    if status == 1:
        assert len(done.stderr.splitlines()) == 1
    return done


def in_a_process(args, stdin="", env=None, **options):
    return subprocess.run(
        [*COMMAND, *args],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        timeout=PATIENCE,
        **options,
    )


def in_this_process(args):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _ in range(2))
    with (
        tempfile.TemporaryFile("r") as nothing,
        mock.patch.multiple(sys, stdin=nothing, stdout=out, stderr=err),
        mock.patch.object(threading, "excepthook"),
        mock.patch.dict(os.environ),
        mock.patch.dict(catalog.FILES, clear=True),
        pytest.raises(SystemExit) as ended,
    ):
        main(args)
    speak("en")
    printed = (stream.detach().getvalue().decode(errors="surrogateescape") for stream in (out, err))
    return subprocess.CompletedProcess(args, ended.value.code, *printed)


def answer(*args, **options):
    return json.loads(fish(*args, "--json", **options).stdout)


def refusal(*args, **options):
    return fish(*args, status=1, **options).stderr


def eventually(holds, *who):
    deadline = time.monotonic() + PATIENCE
    while not holds(status := answer("status", *who)):
        assert time.monotonic() < deadline, status
        time.sleep(0.2)
    return status


def look_until(holds, *options):
    """Look for tables, and for longer each time, until the output of `tables` holds."""
    for seconds in (0.5, 1, 2, 6, 16, 40):
        if holds(listing := fish("tables", "--wait", seconds, *options).stdout):
            return listing
    raise AssertionError(listing)


def play_to_the_end(*who):
    """Play a detached seat to the end, and return its final status and the verbs that it used."""
    status, verbs = answer("wait", *who), []
    while status["phase"] != "over":
        move = status["moves"][len(verbs) % len(status["moves"])] if status["moves"] else ["wait"]
        verbs.append(move[0])
        status = answer(*move, *who)
    return status, verbs


class Terminal:
    """A program in a real pseudo-terminal, and the screen that its output draws."""

    def __init__(self, *args, env=None, lines=200):
        import pexpect

        self._pexpect = pexpect
        self.screen = pyte.Screen(120, lines)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *args],
            env={**os.environ, "TERM": "xterm", "PYTHONIOENCODING": "utf-8", **(env or {})},
            dimensions=(lines, 120),
        )

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def line(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    def until(self, holds):
        while not holds():
            assert self._read(), self.text

    def shows(self, text, times=1):
        self.until(lambda: self.text.count(text) >= times)

    def types(self, keys):
        self.child.send(keys)

    def enters(self, line):
        self.until(lambda: self.line == ">")
        self.types(line + "\r")

    def ends(self):
        while self._read():
            pass
        self.child.close()
        assert "Traceback" not in self.text
        return self.child.exitstatus

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, PATIENCE)
        except self._pexpect.EOF:
            return False
        except self._pexpect.TIMEOUT:
            raise AssertionError(self.text) from None
        self.output += data
        self._stream.feed(data)
        return True
