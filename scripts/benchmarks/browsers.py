"""A classroom on one web server. The browsers are WebSocket clients that do what the page does.

It needs Linux, where each browser has an address of its own on loopback, and /proc tells the server's costs.
"""

import contextlib
import functools
import multiprocessing
import random
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urljoin

from benchmarks.measure import show
from p2p_fish.client import web as remote
from p2p_fish.faces.web.wire.files import page_files
from tests.web.serving import LONG, Page, Refusal, eventually, fetch, free_port, next_to_move

MOVE_SECONDS = 2.0
MOVES = 20  # at each table
CROWD = 300
CROWD_SECONDS = 30.0  # within which they all come
_LINK = re.compile(r'(?:href=|src=|^import |^(?:import|}).* from )"([./][^"]*)"', re.MULTILINE)


def classroom() -> None:
    with _server() as web:
        url = web.invitation().url
        for what, paths in ("The page's first load", _first_load()), ("All that it has", page_files()):
            bodies = [fetch(url, path, {"Accept-Encoding": "gzip"}).body for path in paths]
            show(f"{what}, {len(bodies)} files as they are sent", sum(map(len, bodies)) / 1000, "KB", 300)
        _measure_play(web, _seat_a_class(web, 24, size=6), most_seconds=0.5, most_memory=600)
    with _server() as web:
        tables = _seat_a_class(web, 30, size=3)
        _measure_play(web, tables, most_seconds=0.3, most_memory=400)
        _measure_a_crowd(web, tables)


def _first_load() -> list[str]:
    """Return the page, with all that it links to and that its scripts import from the start."""
    files, paths = page_files(), ["/"]
    for path in paths:
        named = (urljoin(path, each) for each in _LINK.findall(files[path].read_text("utf-8")))
        paths += [each for each in dict.fromkeys(named) if each in files and each not in paths]
    return paths


@contextlib.contextmanager
def _server() -> Iterator[remote.Web]:
    with tempfile.TemporaryDirectory() as home:
        web = remote.detach(remote.ServerOptions(home, "127.0.0.1", free_port()))
        try:
            yield web
        finally:
            web.stop()


def _source(number: int) -> str:
    return f"127.0.{1 + number // 250}.{1 + number % 250}"


def _seat_a_class(web: remote.Web, count: int, size: int) -> list[list[Page]]:
    """The host's three clicks are the game, "Seat everyone at random" and "Start all the tables"."""
    host, url = Page(web.host_url()), web.invitation().url
    pupils = [Page.entered(url, f"Pupil {number}", source=_source(number)) for number in range(count)]
    host.call("setup", game="go-fish", players=size)
    host.call("arrange", game="go-fish", rules=LONG, size=size)
    clicked, cpu = time.perf_counter(), _cpu(web.pid)
    host.call("run", words=["start"])
    tables: dict[str, list[Page]] = {}
    for page in pupils:
        tables.setdefault(page.until(lambda view: view["stage"] == "playing")["table"], []).append(page)
    for table in tables.values():
        next_to_move(*table)
    what = f"{count} browsers: from the host's last click to {len(tables)} dealt tables"
    show(what, time.perf_counter() - clicked, "s", 15)
    show("  the server's CPU time for that", _cpu(web.pid) - cpu, "s")
    return list(tables.values())


def _play(table: list[Page]) -> list[float]:
    """Return the seconds from each tap until the page that tapped had all that followed from it."""
    waits, due = [], time.perf_counter() + random.uniform(0, MOVE_SECONDS)
    while len(waits) < MOVES and (tapper := next_to_move(*table)):
        time.sleep(max(due - time.perf_counter(), 0))
        view, tapped = tapper.view, time.perf_counter()
        tapper.do(*random.choice(view["offers"])["words"])
        eventually(lambda: tapper.view["moment"] != view["moment"])  # noqa: B023 (it is called at once)
        if next_to_move(*table):
            waits.append(tapper.arrivals[tapper.view["moment"]] - tapped)
        for page in table:
            page.pushes.clear()
        # People don't keep time, so the tables meet in every way.
        due = tapped + MOVE_SECONDS * random.uniform(0.5, 1.5)
    return waits


def _play_all(tables: list[list[Page]]) -> list[float]:
    with ThreadPoolExecutor(len(tables)) as pool:
        return [wait for each in pool.map(_play, tables) for wait in each]


def _measure_play(web: remote.Web, tables: list[list[Page]], most_seconds: float, most_memory: int) -> None:
    cpu, began = _cpu(web.pid), time.perf_counter()
    waits = _play_all(tables)
    cpu, elapsed = _cpu(web.pid) - cpu, time.perf_counter() - began
    show(f"  {len(waits)} moves: from a tap to its result, median", statistics.median(waits), "s")
    show("  95% of moves within", statistics.quantiles(waits, n=20)[-1], "s", most_seconds)
    show("  the server's CPU time for a move", 1000 * cpu / len(waits), "ms")
    show("  the server's load", 100 * cpu / elapsed, "% of a core")
    show("  the server's most memory", _peak_memory(web.pid) / 1e6, "MB", most_memory)


def _come(url: str, number: int) -> bool:
    """Load the page and take a name. Return False if a sentence turned this browser away."""
    time.sleep(random.uniform(0, CROWD_SECONDS))
    for path in page_files():
        response = fetch(url, path, {"Accept-Encoding": "gzip"}, source=_source(number))
        if response.status != 200:
            assert b"tries again" in response.body
            return False
    try:
        Page.entered(url, f"Guest {number}", source=_source(number))
    except Refusal as refused:
        assert "no room" in refused.sentence
        return False
    return True


def _crowd_in(url: str, numbers: range) -> int:
    """Return how many were turned away. The others stay for as long as this process does."""
    with ThreadPoolExecutor(len(numbers)) as pool:
        return list(pool.map(functools.partial(_come, url), numbers)).count(False)


def _measure_a_crowd(web: remote.Web, tables: list[list[Page]]) -> None:
    """The class plays on. The crowd has a process of its own, or its threads would delay the class."""
    numbers = range(sum(map(len, tables)), CROWD)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        coming = process.submit(_crowd_in, web.invitation().url, numbers)
        waits = _play_all(tables)
        turned_away = coming.result()
    show(f"{CROWD} browsers: turned away with a sentence", turned_away, "browsers")
    show(
        f"  meanwhile 95% of the class's {len(waits)} moves within",
        statistics.quantiles(waits, n=20)[-1],
        "s",
        0.5,
    )
    show("  the server's most memory", _peak_memory(web.pid) / 1e6, "MB")


def _family(pid: int) -> list[int]:
    """The server, and the processes that run its seats."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for each in lists for child in each.read_text().split())]


def _cpu(pid: int) -> float:
    return sum(time.clock_gettime(~each << 3 | 2) for each in _family(pid))


def _peak_memory(pid: int) -> int:
    reports = [Path(f"/proc/{each}/status").read_text() for each in _family(pid)]
    return sum(1024 * int(report.partition("VmHWM:")[2].split()[0]) for report in reports)
