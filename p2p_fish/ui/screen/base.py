"""What every screen stands on: the look of this terminal, quitting, and work that must not block."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.message_pump import MessagePump

from p2p_fish.errors import FishError
from p2p_fish.node import crash
from p2p_fish.ui.screen.look import Narrow, terminal_encoding, terminal_palette

T = TypeVar("T")


class FishApp(App[None]):
    TITLE = "p2p-fish"
    CSS_PATH = "screen.tcss"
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
        self.palette = terminal_palette()
        self.register_theme(self.palette.theme())
        self.theme = "pond"
        encoding = encoding or terminal_encoding()
        self._narrow = [] if encoding.lower().startswith("utf") else [Narrow(encoding)]
        self.solid = not self.no_color and not self._narrow

    def get_line_filters(self) -> list[LineFilter]:
        return [*super().get_line_filters(), *self._narrow]

    def _fatal_error(self) -> None:
        # Textual's own report prints local variables, and those hold the hand. `run_to_the_end` makes ours.
        self._close_messages_no_wait()

    def crash_folder(self) -> Path | None:
        return None

    def run_to_the_end(self) -> None:
        self.run()
        if self._exception:
            raise crash.explain(self._exception, self.crash_folder()) from None


def in_background(
    owner: MessagePump, work: Callable[[], T], done: Callable[[T], Any], failed: Callable[[str], Any]
) -> None:
    """Run `work` on a thread, then `done` or `failed` on the screen's own loop.

    Textual's workers won't do: it waits for them on exit, and a move lasts for as long as bots keep playing.
    """

    def run() -> None:
        try:
            result = work()
        except FishError as error:
            owner.call_later(failed, str(error))
        except Exception as error:
            owner.call_later(_raise, error)
        else:
            owner.call_later(done, result)

    threading.Thread(target=run, daemon=True).start()


def _raise(error: Exception) -> None:
    raise error
