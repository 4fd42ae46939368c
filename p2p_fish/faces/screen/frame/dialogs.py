"""The dialogs and pages that open over a screen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widget import Widget
from textual.widgets import Static

from p2p_fish.errors import FishError
from p2p_fish.faces.screen.art.parts import draw_heading
from p2p_fish.faces.screen.frame.notices import NoticeBar
from p2p_fish.faces.screen.frame.widgets import BACK, Item, KeyBar, Menu, Picture, TextBox, words
from p2p_fish.locale.messages import Message

NEVER_MIND = Message("screen.never-mind", "Never mind")
_OK = Message("screen.ok", "OK")


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", BACK)]

    def __init__(self, heading: str, text: str = "") -> None:
        super().__init__()
        self._heading = heading
        self._text = text

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = words(self._heading)
            if self._text:
                yield Static(words(self._text))
            yield from self.contents()
        yield NoticeBar()
        yield KeyBar()

    def contents(self) -> Iterable[Widget]:
        return ()

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


class Question(Dialog):
    """Asks for one of some answers. An answer without an action only closes the question."""

    def __init__(self, heading: str, text: str, answers: Mapping[str, Callable[[], object] | None]) -> None:
        super().__init__(heading, text)
        self._answers = answers

    def contents(self) -> Iterable[Widget]:
        yield Menu()

    def on_mount(self) -> None:
        self.query_one(Menu).offer([self._item(label) for label in self._answers])

    def _item(self, label: str) -> Item:
        def choose() -> None:
            if self.is_active:
                self.dismiss()
                if action := self._answers[label]:
                    action()

        return Item(label, label, choose)


class Choices(Dialog):
    """A menu that follows changes: `refill` asks for its items again."""

    def __init__(self, heading: str, items: Callable[[], Sequence[Item | None]]) -> None:
        super().__init__(heading)
        self._items = items

    def contents(self) -> Iterable[Widget]:
        yield Menu()

    def on_mount(self) -> None:
        self.refill()

    def refill(self) -> None:
        for menu in self.query(Menu):
            menu.offer(self._items())


def message(heading: str, text: str) -> Question:
    return Question(heading, text, {_OK: None})


class LineDialog(Dialog):
    """Asks for a line until `check` stops raising FishError, and then hands what it returned to `then`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", _OK, key_display="enter", priority=True)
    ]

    def __init__(
        self, heading: str, text: str, value: str, check: Callable[[str], str], then: Callable[[str], object]
    ) -> None:
        super().__init__(heading, text)
        self._value, self._check, self._then = value, check, then

    def contents(self) -> Iterable[Widget]:
        yield TextBox(self._value, limit=300)
        yield Static(classes="problem")

    def action_submit(self) -> None:
        try:
            answer = self._check(self.query_one(TextBox).value)
        except FishError as error:
            self.query_one(".problem", Static).update(words(error.message))
            return
        self.action_close()
        self._then(answer)


class TitledScreen(Screen[None]):
    """A whole screen with a heading, which Esc closes."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "close", BACK)]

    def __init__(self, heading: str, aside: str = "") -> None:
        super().__init__()
        self._heading = heading, aside

    def compose(self) -> ComposeResult:
        yield Picture(lambda canvas: draw_heading(canvas, *self._heading), classes="heading")
        yield from self.contents()
        yield NoticeBar()
        yield KeyBar()

    def contents(self) -> Iterable[Widget]:
        with Vertical(classes="middle"):
            yield Menu()
            yield Static(classes="problem")

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


class TextDialog(Dialog):
    """A long text to scroll through."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,enter,question_mark,f1,s", "close", show=False),
        Binding("space", "page(1)", Message("screen.read-on", "Read on")),
        Binding("b", "page(-1)", Message("screen.further-back", "Further back")),
    ]

    def __init__(self, heading: str, content: Content, from_end: bool = False) -> None:
        super().__init__(heading)
        self._content, self._from_end = content, from_end

    def compose(self) -> ComposeResult:
        with Vertical(), VerticalScroll() as box:
            box.border_title = words(self._heading)
            yield Static(self._content)
        yield NoticeBar()
        yield KeyBar()

    def on_mount(self) -> None:
        if self._from_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def action_page(self, pages: int) -> None:
        box = self.query_one(VerticalScroll)
        box.scroll_relative(y=pages * (box.size.height - 2), animate=False)
