import asyncio
import functools
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from p2p_fish.client.network import Rate
from p2p_fish.faces.web import limits, tables
from p2p_fish.plugins.catalog import find_game
from tests.page.phone import PATIENCE, PHONE, NoBrowser, Phone, chromium
from tests.web.serving import serve

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "tests" / "games" / "goofspiel.py"
LEAST_NODE = 20


def lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="package")
def npm():
    """Install the checkers that package.json pins, and return a way to run npm."""
    program, node = shutil.which("npm"), shutil.which("node")
    if not (program and node):
        lacking("the page's type, lint and accessibility checks need Node and npm")
    version = subprocess.check_output([node, "--version"], text=True).strip()
    if int(version[1:].partition(".")[0]) < LEAST_NODE:
        lacking(f"the page's checks need Node {LEAST_NODE} or later, and this is {version}")

    def run(*args, given=None):
        return subprocess.run(
            [program, *args], cwd=ROOT, input=given, capture_output=True, encoding="utf-8", timeout=600
        )

    (ROOT / "node_modules").mkdir(exist_ok=True)
    with FileLock(ROOT / "node_modules" / ".installing"):
        if run("ls").returncode and (install := run("install", "--no-audit", "--no-fund")).returncode:
            lacking(f"npm could not install the page's checkers: {install.stderr}")
    return run


@pytest.fixture(scope="package")
def axe(npm):
    return (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


# Playwright keeps an event loop running in this thread, so it must end before other folders' tests begin.
@pytest.fixture(scope="package")
def browser():
    try:
        with chromium() as launched:
            yield launched
    except NoBrowser as error:
        lacking(str(error))


@pytest.fixture(autouse=True, scope="package")
def on_any_machine():
    """A quick machine would meet the server's rates, and on a slow one news would lose its scenes.

    The tables of tests that run at the same time would show as nearby, so none is looked for.
    """
    with pytest.MonkeyPatch.context() as patch:
        for rate in ("ARRIVALS", "COSTLY", "FIRST_VISITS"):
            patch.setattr(limits, rate, Rate(100, 100))
        patch.setattr(limits, "SCENES", PATIENCE)
        patch.setattr(tables.TableFinder, "run", lambda _: asyncio.sleep(0))
        yield


@pytest.fixture(scope="package")
def web(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("served") / "home", EXAMPLE) as server:
        yield server


@pytest.fixture(autouse=True, scope="module")
def example_game():
    """The server runs in this process, whose catalog is cleared after each module."""
    find_game(str(EXAMPLE))


@pytest.fixture
def phones(browser):
    """Make phones. None may meet an error, or break the content policy."""
    made = []

    def make(size=PHONE, **options):
        made.append(Phone(browser, size, **options))
        return made[-1]

    yield make
    for phone in made:
        phone.close()
    assert [fault for phone in made for fault in phone.faults] == []


@pytest.fixture(scope="package")
def kept_phone(browser, web):
    """Return a person's phone. Tests share it, since a new one is dear, so it has a history."""
    return functools.cache(lambda name: Phone(browser).arrive(web.invitation().url, name))


def lend(phone):
    phone.start_afresh()
    yield phone
    phone.context.set_offline(False)
    phone.leave()
    phone.page.evaluate("location.hash = '/name'")  # where it has nothing to redraw
    assert phone.faults == []


@pytest.fixture
def ann(kept_phone):
    """A phone at the first screen."""
    yield from lend(kept_phone("Ann"))


@pytest.fixture
def ben(kept_phone):
    yield from lend(kept_phone("Ben"))
