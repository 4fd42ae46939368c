"""Lists the open tables nearby, for callers that have no event loop."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future

from p2p_fish.net.addresses import chosen_interface, parse_address
from p2p_fish.net.discovery.table_finder import Nearby, TableFinder
from p2p_fish.net.tasks import run_quietly

__all__ = ["Nearby", "TableFinder", "TableWatcher", "find_tables", "parse_address"]


def find_tables(interface: str | None, wait: float) -> list[Nearby]:
    """Look for so many seconds, and return the tables that answer."""

    async def look() -> list[Nearby]:
        browser = TableFinder(chosen_interface(interface))
        browser.open()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(browser.run(), max(wait, 0.01))
        return browser.tables

    return run_quietly(look())


class TableWatcher:
    """Calls `on_change`, from a thread of its own, whenever the list of tables or `problem` changes."""

    def __init__(self, interface: str | None, on_change: Callable[[list[Nearby]], None]) -> None:
        self._interface = interface
        self._on_change = on_change
        self._cancel: Callable[[], object] | None = None
        self._finder: TableFinder | None = None

    @property
    def problem(self) -> str | None:
        """Why no table can be seen just now. The watcher goes on trying, as the Wi-Fi may yet come up."""
        problem = self._finder and self._finder.problem
        return problem.message if problem else None

    def start(self) -> None:
        """Raises FishError if the interface is no address."""
        self._finder = finder = TableFinder(chosen_interface(self._interface), self._report)
        started: Future[Callable[[], object]] = Future()

        async def watch() -> None:
            loop, task = asyncio.get_running_loop(), asyncio.create_task(finder.run())
            started.set_result(lambda: loop.call_soon_threadsafe(task.cancel))
            await asyncio.wait([task])

        threading.Thread(target=lambda: run_quietly(watch()), name="tables", daemon=True).start()
        self._cancel = started.result()

    def stop(self) -> None:
        """Doesn't wait for the thread, which may be calling into the very thread that stops it."""
        cancel, self._cancel = self._cancel, None
        self._on_change = lambda _: None
        if cancel:
            with contextlib.suppress(RuntimeError):  # its loop has ended
                cancel()

    def _report(self, tables: list[Nearby]) -> None:
        self._on_change(tables)
