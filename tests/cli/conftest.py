import contextlib
import threading

import pytest

from p2p_fish.client.control import connect, running
from p2p_fish.errors import FishError
from p2p_fish.store.home import Home
from tests.cli.shell import PATIENCE, Terminal


@pytest.fixture(autouse=True)
def no_seat_outlives_its_test(home):
    yield
    for name in running(Home(home)):
        with contextlib.suppress(FishError):
            connect(Home(home), name).call("quit")


@pytest.fixture(autouse=True)
def thread_failures_stay_visible(monkeypatch):
    """`main` sets its own, and some tests call it in this process."""
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)


@pytest.fixture(autouse=True)
def patient_waits(monkeypatch):
    """A busy machine may hold a seat up for longer than a short `wait` allows it."""
    monkeypatch.setattr("p2p_fish.client.control._OVERTIME_SECONDS", PATIENCE)


@pytest.fixture
def terminal():
    pytest.importorskip("pty", reason="this system has no pseudo-terminals")
    opened = []

    def open_terminal(*args, **options):
        opened.append(Terminal(*args, **options))
        return opened[-1]

    yield open_terminal
    for each in opened:
        each.child.close(force=True)
