"""The bottom row while the player types: talk, or a move or a command."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label

from p2p_fish.faces.screen.art.canvas import harmless
from p2p_fish.faces.screen.frame.widgets import TextBox, words
from p2p_fish.locale.messages import Message
from p2p_fish.text import MAX_CHAT


class TypingLine(Horizontal):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", show=False)]

    def __init__(self, closed: Callable[[], object]) -> None:
        super().__init__()
        self._after = closed
        self._read: Callable[[str], bool] = bool

    def compose(self) -> ComposeResult:
        yield Label()
        yield TextBox(limit=MAX_CHAT, compact=True)

    def open(self, label: str, example: str, read: Callable[[str], bool]) -> None:
        """Take lines until `read` returns True for one."""
        self._read, self.display = read, True
        box = self.query_one(TextBox)
        box.placeholder = harmless(
            Message("screen.example", "{example}   (Enter sends, Esc goes back)", example=example)
        )
        self.query_one(Label).update(words(label))
        self.screen.set_focus(box)

    def action_close(self) -> None:
        self.query_one(TextBox).clear()
        self.display = False
        self._after()

    def on_descendant_blur(self) -> None:
        if self.display and self.screen.focused not in (None, self.query_one(TextBox)):
            self.action_close()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        line = event.value.strip()
        event.input.clear()
        if not line or self._read(line):
            self.action_close()
