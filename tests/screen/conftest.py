from functools import partial

import pytest

from p2p_fish import kit
from p2p_fish.client.launch import start
from p2p_fish.faces.screen.app import LobbyApp
from p2p_fish.faces.screen.lobby.lobby_screen import LobbyScreen
from p2p_fish.plugins.catalog import GAMES
from p2p_fish.store.home import Home
from p2p_fish.store.preferences import Preferences
from p2p_fish.view.plan import Plan

# Only the command line reads P2P_FISH_INTERFACE. A plan without an interface would use the real network.
LOOPBACK = {"interface": "127.0.0.1"}


@pytest.fixture(autouse=True)
def usual_terminal(monkeypatch):
    for name in ("NO_COLOR", "COLORFGBG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")


@pytest.fixture(autouse=True)
def preferences(home):
    """Those of a player who knows every game, and likes it fast."""
    kept = Preferences(Home(home))
    kept.set("lessons", [*GAMES, "crazy-eights"])
    kept.pace = "fast"
    return kept


@pytest.fixture(autouse=True)
def time_to_interrupt(monkeypatch):
    """On a busy machine, the usual few seconds would go by before a test has made its choice."""
    monkeypatch.setattr(kit, "Interrupt", partial(kit.Interrupt, seconds=60))


@pytest.fixture
def seat():
    """Start real seats, which end with the test."""
    seats = []

    def take(**plan):
        seats.append(start(Plan(**LOOPBACK | {"name": "Ann"} | plan)))
        return seats[-1]

    yield take
    for running in seats:
        running.stop()


@pytest.fixture
def lobby(monkeypatch):
    """Make lobbies whose seats end with the test.

    One that is `looking` also lists the tables of other tests, so its rows can move at any time.
    """
    apps = []

    def make(looking=False, **plan):
        if not looking:
            monkeypatch.setattr(LobbyScreen, "_look", lambda self, stop: None)
        apps.append(LobbyApp(Plan(**LOOPBACK | plan), "utf-8"))
        return apps[-1]

    yield make
    for app in apps:
        if app.running:
            app.running.stop()
