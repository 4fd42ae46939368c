"""What a long history costs: the same commands in an empty home, and in one with 1,100 games."""

import contextlib
import secrets
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from benchmarks.measure import seconds, show
from p2p_fish.client import web as remote
from p2p_fish.faces.web.wire.files import page_files
from p2p_fish.node.seated.local_round import new_round
from p2p_fish.store.home import Home
from p2p_fish.store.profile import Profile
from p2p_fish.store.store import SavedTable
from tests.table.helpers import Table, make_charter
from tests.web.serving import Page, fetch, free_port

FINISHED, UNFINISHED = 1000, 100
TRIES = 7
MOST = 1.5
LONG_AGO = "2020-01-01T12:00:00+00:00"


def long_history() -> None:
    with tempfile.TemporaryDirectory() as folder:
        homes = empty, full = Path(folder, "empty"), Path(folder, "full")
        _fill(Home(full))
        _compare("`solo`", lambda home: _sit(home, "solo", then="leave"), homes)
        for home in homes:
            _sit(home, "solo", then="quit")
        _compare("`resume`", lambda home: _sit(home, "resume", then="quit"), homes)

        keys = {home: _enter(home) for home in homes}
        (player,) = (full / "web" / "players").iterdir()
        _fill(Home(player))
        _compare("A page's first view", lambda home: _first_view(home, keys[home], home != empty), homes)


def _compare(what: str, measure: Callable[[Path], float], homes: tuple[Path, Path]) -> None:
    tries = [[measure(home) for home in homes] for _ in range(TRIES)]
    empty, full = map(statistics.median, zip(*tries, strict=True))
    show(f"{what} in an empty home", 1000 * empty, "ms")
    show(f"  with {FINISHED:,} finished and {UNFINISHED} unfinished games", full / empty, "times", MOST)


def _fill(home: Home) -> None:
    """Each is a copy of one game against the computer, under an id of its own and with all its messages."""
    table = Table(among=make_charter(2, runners={1: 0}))
    result = table.finish().result.as_json(table.charter.names)
    played = replace(new_round(table.charter, table.charter.keys[0]), when=LONG_AGO, counts=True)
    with contextlib.closing(Profile(home, "Ann")) as profile:
        profile.store.identity()
        for number in range(FINISHED + UNFINISHED):
            game, is_open = secrets.token_bytes(32), number % (FINISHED // UNFINISHED + 1) == 0
            profile.store.save_with_next(
                SavedTable(game, secrets.token_bytes(32), solo=True, open=is_open),
                replace(played, id=game, table=game, result=None if is_open else dict(result)),
            )
            profile.store.append(game, {0: table.saved[0]}, synced=False)


def _sit(home: Path, command: str, then: str) -> float:
    fish = [str(Path(sys.executable).with_name("p2p-fish")), "--home", str(home), "--name", "Ann"]
    spent = seconds(lambda: subprocess.run([*fish, command, "--detach"], check=True, capture_output=True))
    subprocess.run([*fish, then], check=True, capture_output=True)
    return spent


def _serve(home: Path) -> remote.Web:
    return remote.detach(remote.ServerOptions(str(home), "127.0.0.1", free_port()))


def _enter(home: Path) -> str:
    """Return the key of a browser whose player is Ann."""
    web = _serve(home)
    try:
        return str(Page.entered(web.invitation().url, "Ann").key)
    finally:
        web.stop()


def _first_view(home: Path, key: str, has_games: bool) -> float:
    """From a server that has read nothing yet: the page's files, and its state with the games to carry on."""
    web = _serve(home)
    url = web.invitation().url

    def load() -> None:
        for path in page_files():
            fetch(url, path)
        page = Page(url, key)
        page.wait(lambda: len(page.state["players"][0]["unfinished"]) >= has_games)

    try:
        return seconds(load)
    finally:
        web.stop()
