"""The installed program in a real pseudo-terminal of 80 by 24."""

import os
import re
import select
import signal
import sys
import time
from pathlib import Path

import pyte
import pytest

from p2p_fish.client.control import connect
from p2p_fish.node.history.archive import history
from p2p_fish.store.home import Home
from tests.screen.driver import PATIENCE

pytest.importorskip("pty", reason="this system has no pseudo-terminals")
pexpect = pytest.importorskip("pexpect")

pytestmark = pytest.mark.slow

FISH = ("-m", "p2p_fish")
ENTER, END, CTRL_C = "\r", "\x1b[F", "\x03"
LEAVE_THE_FULL_SCREEN = b"\x1b[?1049l"


class Terminal:
    def __init__(self, *args, **env):
        self.output = b""
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        env = {**os.environ, "PYTHONIOENCODING": "utf-8", **env}
        self.child = pexpect.spawn(sys.executable, list(args), env=env, dimensions=(24, 80))

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def shows(self, pattern):
        while not (found := re.search(pattern, self.text)):
            assert self._read(), self.text
        return found

    def has_written(self, text):
        """For what is on show only for a moment, which one read may skip over."""
        while text.encode() not in self.output:
            assert self._read(), self.text

    def skips_to(self, pattern):
        """Press End, which skips the showing of play, until the pattern shows."""
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, self.text)):
            assert time.monotonic() < deadline, self.text
            self.child.send(END)
            if select.select([self.child], [], [], 0.1)[0]:
                assert self._read(), self.text
        return found

    def click_on(self, pattern):
        y, x = divmod(self.shows(pattern).start(), 81)
        self.child.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def ends(self):
        """Return the exit status, and what was printed once the terminal had been given back."""
        while self._read():
            pass
        self.child.close()
        assert LEAVE_THE_FULL_SCREEN in self.output
        return self.child.exitstatus, self.output.rpartition(LEAVE_THE_FULL_SCREEN)[2].decode()

    def _read(self):
        try:
            data = self.child.read_nonblocking(1 << 16, PATIENCE)
        except pexpect.EOF:
            return False
        except pexpect.TIMEOUT:
            raise AssertionError(self.text) from None
        self.output += data
        self._stream.feed(data)
        return True


@pytest.fixture
def terminal():
    opened = []

    def open_terminal(*args, **env):
        opened.append(Terminal(*args, **env))
        return opened[-1]

    yield open_terminal
    for each in opened:
        each.child.close(force=True)


def test_a_newcomer_asks_and_ctrl_c_keeps_the_game(terminal):
    ann = terminal(*FISH)
    for cue in ("▶ Play the computer", "▶ Go Fish", "▶ Start the game!"):
        ann.shows(cue)
        ann.child.send(ENTER)
    ann.shows("Click, or ← →")
    ann.click_on("▼")
    ann.has_written("You ask Minnow for")
    assert b"\x07" in re.sub(rb"\x1b\].*?\x07", b"", ann.output)  # a bell, not the end of a sequence
    if sys.platform == "linux":
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{ann.child.pid}/status").read_text())
        assert int(peak[1]) * 1024 <= 120_000_000
    ann.child.send(CTRL_C)
    status, farewell = ann.ends()
    assert status == 0
    assert "p2p-fish resume" in farewell

    back = terminal(*FISH, "resume")
    back.shows("Pile: ")
    back.child.kill(signal.SIGTERM)
    assert back.ends() == (0, farewell)


def test_a_whole_game_in_ascii_with_no_colour(terminal, home):
    rules = ["--rule", "book=2", "--rule", "hand=25", "--rule", "end=first-out"]
    ann = terminal(*FISH, "solo", "--name", "Ann", *rules, NO_COLOR="1", PYTHONIOENCODING="ascii")
    ann.shows("Ann")
    ann.child.send(b"\xe9\xff")  # keys that are neither ASCII nor UTF-8
    if ann.skips_to("Click, or <|Games won")[0] != "Games won":
        ann.child.send(ENTER)
        ann.has_written("You ask Minnow for")
        connect(Home(home), "Ann").call("autoplay")
    ann.skips_to("Checked and true")
    ann.click_on("Leave")
    assert ann.ends()[0] == 0
    assert history(Home(home), "Ann").games[0].result["verified"]
    assert ann.output.isascii()
    codes = {code for codes in re.findall(rb"\x1b\[([\d;]*)m", ann.output) for code in codes.split(b";")}
    assert codes <= {b"", b"0", b"1", b"2", b"4", b"7", b"39", b"49"}


def test_a_closed_window_ends_the_program_though_hangups_are_ignored_and_the_game_is_kept(terminal):
    deaf = "import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    ann = terminal("-c", f"{deaf}; from p2p_fish.cli import main; main(['solo'])")
    ann.shows("Click, or ← →")
    ann.child.ptyproc.fileobj.close()
    deadline = time.monotonic() + PATIENCE
    while ann.child.isalive():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    terminal(*FISH, "resume").shows("Click, or ← →")


def test_the_kitty_protocol_is_not_asked_for_so_that_ctrl_c_is_the_same_in_every_layout(terminal):
    ann = terminal(*FISH, "learn", "war")
    ann.shows("How to play War")
    assert not re.search(rb"\x1b\[>\d+u", ann.output)
    ann.child.send("й")
    assert ann.ends()[0] == 0


CRASH = """
from p2p_fish.cli import main
from p2p_fish.faces.screen.table import felt

class Bug(Exception):
    {body}

def draw_table(canvas, scene):
    hand = "seven of " + "hearts"
    raise Bug(hand)

felt.draw_table = draw_table
main(["solo", "--name", "Ann"])
"""


@pytest.mark.parametrize("body", ["pass", "def __rich__(self): return str(self)"])
def test_a_crash_is_one_sentence_and_its_report_holds_no_variable(terminal, home, body):
    ann = terminal("-c", CRASH.format(body=body))
    status, last_words = ann.ends()
    report = (Home(home).folder("Ann") / "crash.txt").read_text()
    assert status == 1
    assert len(last_words.strip().splitlines()) == 1
    assert "Bug" in last_words
    assert "in draw_table" in report
    assert "hearts" not in report
    assert b"seven of hearts" not in ann.output
