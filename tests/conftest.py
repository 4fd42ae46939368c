import os
import time

import pytest
from hypothesis import settings

from p2p_fish import clock
from p2p_fish.bots.levels import BOT_FILES
from p2p_fish.client import control
from p2p_fish.locale.messages import speak
from p2p_fish.plugins import catalog
from tests.games.files import PATHS

os.environ["P2P_FISH_INTERFACE"] = "127.0.0.1"
os.environ["P2P_FISH_LANGUAGE"] = "en"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or hundreds of processes would each compile the package
os.environ["P2P_FISH_COMMAND"] = "p2p-fish"  # so that sentences read the same, whatever the PATH

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    speak("en")


@pytest.fixture(autouse=True, scope="session")
def patient_callers():
    """A seat that a busy machine holds up for some seconds must not pass for a suspended one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(control, "ANSWER_SECONDS", 60.0)
        yield


SLOW_FOLDERS = ("lan", "page", "systems")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home of its own, so that none can touch a real one."""
    folder = tmp_path / "home"
    monkeypatch.setenv("P2P_FISH_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="module")
def only_built_in_games():
    """A process keeps the files that it has loaded, and one module's must not show in another's lobby."""
    yield
    for loaded in (
        catalog.GAMES,
        catalog.FILES,
        catalog._revisions,
        catalog._added,
        catalog.LOADED,
        BOT_FILES,
    ):
        loaded.clear()
    catalog.GAMES.update({game.name: game for game in catalog.BUILT_IN})


@pytest.fixture(scope="module")
def file_games():
    for path in PATHS:
        catalog.find_game(str(path))


@pytest.fixture
def turn_clock(monkeypatch):
    """`turn_clock(60)` lets a minute pass at once, for every seat and server in this process."""
    ahead = 0.0

    def turn(seconds):
        nonlocal ahead
        ahead += seconds

    monkeypatch.setattr(clock, "now", lambda: time.monotonic() + ahead)
    return turn
