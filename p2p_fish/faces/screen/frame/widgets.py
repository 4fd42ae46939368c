"""The few widgets that the screens are made of. None of them reads its text as markup."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple, cast

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from p2p_fish.faces.screen.art.canvas import Canvas, harmless
from p2p_fish.faces.screen.art.look import style_of
from p2p_fish.faces.screen.frame.base import FishApp
from p2p_fish.view.spelling import spelled


def words(text: str, style: str = "") -> Content:
    return Content.styled("\n".join(map(harmless, spelled(text).split("\n"))), style)


class Picture(Widget):
    """Shows what `paint` draws on a canvas of the widget's size."""

    def __init__(self, paint: Callable[[Canvas], None], id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self._paint = paint
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.region.size != self.size:
            app = cast(FishApp, self.app)
            self._canvas = Canvas(*self.size, app.solid, app.blocks)
            self._paint(self._canvas)
        return self._canvas

    def redraw(self) -> None:
        """Paint afresh, and send the terminal only the rows that have changed."""
        before, self._canvas = self._canvas, None
        if before is None or before.region.size != self.size:
            self.refresh()
        elif rows := self.canvas.rows_unlike(before):
            self.refresh(*(Region(0, y, self.size.width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        app = cast(FishApp, self.app)
        runs = self.canvas.runs(y) if y < self.size.height else ()
        return Strip([Segment(text, style_of(ink, app.palette, not app.no_color)) for text, ink in runs])


class KeyBar(Picture):
    """The keys that work now, each a button too. Textual's Footer never frees the keys that it replaces."""

    def __init__(self) -> None:
        super().__init__(self._draw)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def _draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        x, actions = 1, set()
        for active in self.screen.active_bindings.values():
            binding = active.binding
            if binding.show and binding.action not in actions:
                actions.add(binding.action)
                end = canvas.put(x, 0, self.app.get_key_display(binding), "panel accent bold")
                end = canvas.put(end + 1, 0, binding.description, "panel")
                canvas.mark(binding.key, Region(x, 0, end - x, 1))
                x = end + 2

    async def on_click(self, event: events.Click) -> None:
        if active := self.screen.active_bindings.get(str(self.canvas.spot_at(event.x, event.y))):
            await self.app.run_action(active.binding.action, active.node)


class Item(NamedTuple):
    key: str
    label: str
    choose: Callable[[], object] | None  # None: it is only there to be read
    aside: str = ""
    turn: Callable[[int], object] | None = None  # for a row with a ‹ value › to turn


def dial(label: str, value: str, values: Sequence[str], change: Callable[[str], object], about: str) -> Item:
    """Return a row whose value the arrow keys turn, as a click or Enter does."""

    def turn(by: int) -> None:
        change(values[(values.index(value) + by) % len(values) if value in values else 0])

    return Item(label, f"{label:12}‹ {value:^10} ›  ", partial(turn, 1), about, turn)


def switch(label: str, on: bool, change: Callable[[bool], object], about: str) -> Item:
    return dial(label, "yes" if on else "no", ("no", "yes"), lambda answer: change(answer == "yes"), about)


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", show=False),
        Binding("right", "turn(1)", show=False),
    ]

    def __init__(self, title: str = "") -> None:
        super().__init__(markup=False)
        self.border_title = words(title) if title else None
        self._items: dict[str, Item] = {}

    @property
    def current(self) -> str | None:
        return self.highlighted_option.id if self.highlighted_option else None

    def offer(self, items: Sequence[Item | None], first: str | None = None) -> None:
        """Show these items, with a rule for each None. The finger stays on its item as others come and go."""
        current, self._items = self.current or first, {item.key: item for item in items if item}
        self.set_options(item and Option(_label(item, False), item.key, not item.choose) for item in items)
        if keys := [key for key, item in self._items.items() if item.choose]:
            self.highlighted = self.get_option_index(current if current and current in keys else keys[0])

    def watch_highlighted(self, highlighted: int | None) -> None:
        for index, option in enumerate(self.options):
            label = _label(self._items[option.id or ""], index == highlighted)
            self.replace_option_prompt_at_index(index, label)
        super().watch_highlighted(highlighted)

    def on_click(self, event: events.Click) -> None:
        under = event.style.meta.get("option")
        item = None if under is None else self._items[self.options[under].id or ""]
        if item and item.turn and abs(event.x - self.gutter.left - _label(item, False).plain.find("‹")) <= 1:
            event.prevent_default()
            self.highlighted = under
            item.turn(-1)

    def action_turn(self, by: int) -> None:
        if (item := self._items.get(self.current or "")) and item.turn:
            item.turn(by)

    # Textual's own paging fails in a window too small to show a row.
    def action_page_up(self) -> None:
        self.action_first()

    def action_page_down(self) -> None:
        self.action_last()

    def action_select(self) -> None:
        if (item := self._items.get(self.current or "")) and item.choose:
            item.choose()


def _label(item: Item, pointed_at: bool) -> Content:
    label = words(item.label, "bold" if item.choose else "")
    return Content.assemble("▶ " if pointed_at else "  ", label, words(item.aside, "not bold"))


class TextBox(Input):
    def __init__(self, value: str = "", limit: int = 0, compact: bool = False) -> None:
        super().__init__(harmless(value, joined=True), max_length=limit, compact=compact)
        self.cursor_blink = False  # blinking would wake an idle seat twice a second

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(harmless(text, joined=True), start, end)

    def on_paste(self, event: events.Paste) -> None:
        """Join the lines of a paste, and take as much as fits. Textual keeps one line, or nothing."""
        event.prevent_default()
        event.stop()
        line = " ".join(filter(None, map(str.strip, event.text.splitlines())))
        start, end = sorted(self.selection)
        room = (self.max_length or 0) - len(self.value) + end - start
        self.replace(line[:room] if self.max_length else line, start, end)
