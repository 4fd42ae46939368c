"""A classroom on one web server. The browsers are HTTP clients that do what the page does."""

import contextlib
import random
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from p2p_fish.faces.web.static import page_files

from benchmarks.measure import show
from p2p_fish.faces.web import remote
from tests.web.serving import PATIENCE, Page, free_port

TABLES = 4
NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo")
MOVE_SECONDS = 2.0


class Follower:
    """Keeps a page's feed open, and notes when each head first reached it."""

    def __init__(self, page: Page, changed: threading.Condition) -> None:
        self.page = page
        self.arrivals: dict[str, float] = {}
        threading.Thread(target=self._follow, args=(changed,), daemon=True).start()

    def _follow(self, changed: threading.Condition) -> None:
        with contextlib.suppress(OSError):  # the server has stopped
            while self.page.follow()["seat"]:
                self.page.answers.clear()
                with changed:
                    self.arrivals.setdefault(self.page.status["head"], time.perf_counter())
                    changed.notify_all()


class Table:
    def __init__(self, url: str) -> None:
        host = Page.entered(url, NAMES[0])
        host.sit("host", game="go-fish", rules={"end": "all-books"}, players=len(NAMES))
        guests = [Page.entered(url, name) for name in NAMES[1:]]
        for guest in guests:
            guest.sit("join", table=host.state["seat"]["table"])
        self._changed = threading.Condition()
        self._followers = [Follower(page, self._changed) for page in (host, *guests)]
        self._chooser = self._next_chooser("")

    def play(self, moves: int) -> list[float]:
        """Return the seconds from each tap until the page that tapped had all that followed from it."""
        waits, due = [], time.perf_counter() + random.uniform(0, MOVE_SECONDS)
        while len(waits) < moves and (tapper := self._chooser):
            time.sleep(max(due - time.perf_counter(), 0))
            status, tapped = tapper.page.status, time.perf_counter()
            tapper.page.move(random.choice(status["moves"]))
            self._chooser = self._next_chooser(status["head"])
            if self._chooser:
                waits.append(self._arrival(tapper, self._chooser.page.status["head"]) - tapped)
            # People don't keep time, so the tables meet in every way.
            due = tapped + MOVE_SECONDS * random.uniform(0.5, 1.5)
        return waits

    def _next_chooser(self, past: str) -> Follower | None:
        def ready(each: Follower) -> bool:
            status = each.page.status
            return bool(status["result"] or (status["moves"] and status["head"] != past))

        with self._changed:
            found = self._changed.wait_for(lambda: next(filter(ready, self._followers), None), PATIENCE)
        assert found
        return None if found.page.status["result"] else found

    def _arrival(self, follower: Follower, head: str) -> float:
        with self._changed:
            assert self._changed.wait_for(lambda: head in follower.arrivals, PATIENCE)
        return follower.arrivals[head]


def classroom(moves: int = 30) -> None:
    """Needs Linux, where it reads the server's CPU time and memory from /proc."""
    with tempfile.TemporaryDirectory() as home:
        web = remote.detach(remote.ServerOptions(home, "127.0.0.1", free_port()))
        try:
            url = web.invitation().url
            _first_load(Page(url))
            tables = [Table(url) for _ in range(TABLES)]
            cpu, began = _cpu(web.pid), time.perf_counter()
            with ThreadPoolExecutor(TABLES) as pool:
                waits = [wait for each in pool.map(lambda table: table.play(moves), tables) for wait in each]
            cpu, elapsed, memory = _cpu(web.pid) - cpu, time.perf_counter() - began, _peak_memory(web.pid)
        finally:
            web.stop()
    what = f"{TABLES * len(NAMES)} browsers at {TABLES} tables, {len(waits)} moves"
    show(f"{what}: from a tap to its result, median", statistics.median(waits), "s")
    show("  95% of moves within", statistics.quantiles(waits, n=20)[-1], "s", 0.5)
    show("  the server's CPU time for a move", 1000 * cpu / len(waits), "ms")
    show("  the server's load", 100 * cpu / elapsed, "% of a core")
    show("  the server's most memory", memory / 1e6, "MB", 600)


def _first_load(page: Page) -> None:
    bodies = [page.request("GET", path, headers={"Accept-Encoding": "gzip"}).body for path in page_files()]
    show(f"The page's {len(bodies)} files, as they are sent", sum(map(len, bodies)) / 1000, "KB", 300)


def _family(pid: int) -> list[int]:
    """The server, and the processes that run its seats."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for each in lists for child in each.read_text().split())]


def _cpu(pid: int) -> float:
    return sum(time.clock_gettime(~each << 3 | 2) for each in _family(pid))


def _peak_memory(pid: int) -> int:
    reports = [Path(f"/proc/{each}/status").read_text() for each in _family(pid)]
    return sum(1024 * int(report.partition("VmHWM:")[2].split()[0]) for report in reports)
