"""What every screen stands on: the look of this terminal, quitting, and work that must not block."""

import contextlib
import contextvars
import os
import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textual import events
from textual._styles_cache import StylesCache
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.message_pump import MessagePump
from textual.signal import Signal

from p2p_fish.client.crashes import explain
from p2p_fish.errors import FishError
from p2p_fish.faces.screen.art.look import Narrow, terminal_encoding, terminal_palette
from p2p_fish.faces.screen.frame.terminal import latin_key, prepare_terminal
from p2p_fish.view.model import Notice

T = TypeVar("T")


class FishApp(App[None]):
    TITLE = "p2p-fish"
    CSS_PATH = Path(__file__).with_name("screen.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, encoding: str | None = None) -> None:
        # Textual takes an empty NO_COLOR for a set one, which the convention does not.
        if not os.environ.get("NO_COLOR"):
            os.environ.pop("NO_COLOR", None)
        # With the terminal's own colours, NO_COLOR means no colour at all, and not shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.animation_level = "none"
        self.palette = terminal_palette(self.console.color_system)
        self.register_theme(self.palette.theme())
        self.theme = "pond"
        encoding = encoding or terminal_encoding()
        self._narrow = [] if encoding.lower().startswith("utf") else [Narrow(encoding)]
        self.blocks = not self._narrow
        self.solid = self.blocks and not self.no_color
        self._encoding = encoding
        self.notices: list[Notice] = []  # every page shows them
        self.notices_changed = Signal[bool](self, "notices")  # True if a new one rings

    def show_notices(self, notices: list[Notice]) -> None:
        if notices != self.notices:
            known, self.notices = [each["text"] for each in self.notices], notices
            if rings := any(each["rings"] and each["text"] not in known for each in notices):
                self.bell()
            self.notices_changed.publish(rings)

    def get_line_filters(self) -> list[LineFilter]:
        return [*super().get_line_filters(), *self._narrow]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            event.key = latin_key(event.key)  # its character stays, for typing
        await super().on_event(event)

    def pop_screen(self) -> AwaitComplete:
        # Textual caches a method by its `self`, which keeps the lines of a thousand closed widgets alive.
        with contextlib.suppress(AttributeError):
            StylesCache.get_inner_outer.cache_clear()
        return super().pop_screen()

    def _fatal_error(self) -> None:
        # Textual's own report prints local variables, and those hold the hand. `run_to_the_end` makes ours.
        self._close_messages_no_wait()

    def panic(self, *renderables: object) -> None:
        # Textual's other way to a report, which errors that draw themselves and its input thread take.
        self._exception = self._exception or RuntimeError()
        self._fatal_error()

    def crash_folder(self) -> Path | None:
        return None

    def run_to_the_end(self) -> None:
        prepare_terminal(self._encoding, self._quit_soon)
        # `kill` does what Ctrl+C does, and so leaves the terminal as it was found.
        before = signal.signal(signal.SIGTERM, lambda *_: self._quit_soon())
        try:
            self.run()
        finally:
            signal.signal(signal.SIGTERM, before)
        if self._exception:
            raise explain(self._exception, self.crash_folder()) from None

    def _quit_soon(self) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self.exit)


def in_background(
    owner: MessagePump,
    work: Callable[[], T],
    done: Callable[[T], Any],
    failed: Callable[[str], Any] = lambda _: None,
) -> None:
    """Run `work` on a thread, then `done` or `failed` on the screen's own loop.

    Textual's workers won't do: it waits for them on exit, and a move lasts for as long as bots keep playing.
    """

    def run() -> None:
        try:
            result = work()
        except FishError as error:
            owner.call_later(failed, error.message)
        except Exception as error:
            owner.call_later(_raise, error)
        else:
            owner.call_later(done, result)

    # Once `owner` is closed, Textual finds its app only through the context.
    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()


def _raise(error: Exception) -> None:
    raise error
