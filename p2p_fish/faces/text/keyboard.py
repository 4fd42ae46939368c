"""Where the prompt's lines come from at a terminal: with history and completion, below the news."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from p2p_fish.client.printing import printable, show
from p2p_fish.faces.text.complete import completions
from p2p_fish.faces.text.zone_lines import hides_places
from p2p_fish.locale.messages import worded
from p2p_fish.view.model import TableView


class _TableCompleter(Completer):
    def __init__(self, view: Callable[[], TableView]) -> None:
        self._view = view

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        before, _, start = document.text_before_cursor.rpartition(" ")
        view = self._view()
        if hides_places(view):  # a list of the places that can be chosen would stay on the screen
            view = view | {"offers": []}
        for word in completions(before.split(), start, view):
            yield Completion(word + " ", -len(start), display=word)


class _History(InMemoryHistory):
    def __init__(self, view: Callable[[], TableView]) -> None:
        super().__init__()
        self._view = view

    def append_string(self, string: str) -> None:
        if not hides_places(self._view()):
            super().append_string(string)


class Keyboard:
    """Where cards are to be remembered, a typed place leaves no trace: the story would tell its card."""

    def __init__(self, view: Callable[[], TableView]) -> None:
        self._view = view
        self._above = ""
        # A one-line prompt needn't know where the cursor is, and asking stalls terminals that don't answer.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        keys = KeyBindings()
        keys.add("c-c")(_clear_or_interrupt)
        # No menu and no toolbar: a screen reader would read them again at every key.
        self._session = PromptSession[str](
            lambda: f"{self._above}> ",
            erase_when_done=True,
            history=_History(view),
            completer=_TableCompleter(view),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            reserve_space_for_menu=0,
            enable_suspend=True,
            key_bindings=keys,
        )
        self._interrupted = False

    def read(self) -> str:
        """Return the next line. Ctrl+D and Ctrl+C on an empty line raise EOFError."""
        try:
            line = self._session.prompt(pre_run=self._exit_if_interrupted)
        except KeyboardInterrupt:
            raise EOFError from None
        if line.strip() and not hides_places(self._view()):
            show(f"> {line}")
        return line

    def show_above(self, lines: Sequence[str]) -> None:
        """Show these lines over the prompt, until others replace them. Any thread may call this."""
        above = printable("".join(f"{worded(line)}\n" for line in lines))
        if above != self._above:
            self._above = above
            self._session.app.invalidate()

    def interrupt(self) -> None:
        """End a `read`, from any thread."""
        self._interrupted = True
        if loop := self._session.app.loop:
            with contextlib.suppress(RuntimeError):  # The read has just ended by itself.
                loop.call_soon_threadsafe(self._exit_if_interrupted)

    def _exit_if_interrupted(self) -> None:
        app = self._session.app
        if self._interrupted and app.future and not app.future.done():
            app.exit(exception=EOFError())


def _clear_or_interrupt(event: KeyPressEvent) -> None:
    if event.current_buffer.text:
        event.current_buffer.reset()
    else:
        event.app.exit(exception=KeyboardInterrupt())
