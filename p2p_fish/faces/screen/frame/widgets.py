"""The few widgets that the screens are made of. None of them reads its text as markup."""

from collections.abc import Callable, Mapping, Sequence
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

from p2p_fish.faces.screen.art.canvas import Canvas, centred, harmless, padded, width_of
from p2p_fish.faces.screen.art.look import style_of
from p2p_fish.faces.screen.frame.base import FishApp
from p2p_fish.locale.messages import Message, worded

BACK = Message("screen.back", "Back")
QUIT = Message("screen.quit", "Quit")
_SMALLEST = (60, 20)
_INDENT = "   "  # of a menu item's later rows
_LEAST_ROOM = 20  # columns, in which that is worth it
_YES_OR_NO = {"no": Message("screen.no", "no"), "yes": Message("screen.yes", "yes")}


def words(text: str, style: str = "") -> Content:
    return Content.styled("\n".join(map(harmless, worded(text).split("\n"))), style)


class Picture(Widget):
    """Shows what `paint` draws on a canvas of the widget's size."""

    FILLS_THE_WINDOW = False

    def __init__(self, paint: Callable[[Canvas], None], id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self._paint = paint
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.region.size != self.size:
            app = cast(FishApp, self.app)
            self._canvas = Canvas(*self.size, app.solid, app.blocks)
            if self.FILLS_THE_WINDOW and (app.size.width < _SMALLEST[0] or app.size.height < _SMALLEST[1]):
                plea = Message("screen.too-small", "Please make this window bigger: 80 by 24 is enough.")
                self._canvas.paragraphs(self._canvas.region, [(plea, "accent bold")])
            else:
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


class WholePicture(Picture):
    FILLS_THE_WINDOW = True


class KeyBar(Picture):
    """The keys that work now, each a button too. Textual's Footer never frees the keys that it replaces."""

    def __init__(self) -> None:
        super().__init__(self._draw)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def _draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        shown: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                shown.setdefault(active.binding.action, active.binding)
        keys = [(each.key, self.app.get_key_display(each), each.description) for each in shown.values()]
        # In a long language the last two stay, as they lead to all the others.
        while (
            len(keys) > 3 and sum(len(name) + width_of(does) + 3 for _, name, does in keys) > self.size.width
        ):
            del keys[-3]
        x = 1
        for key, name, does in keys:
            end = canvas.put(canvas.put(x, 0, name, "panel accent bold") + 1, 0, does, "panel")
            canvas.mark(key, Region(x, 0, end - x, 1))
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
    value: str = ""


def dial(
    label: str, value: str, values: Mapping[str, str], change: Callable[[str], object], about: str
) -> Item:
    """Return a row whose value the arrow keys turn, as a click or Enter does. `values` has their labels."""
    order = list(values)

    def turn(by: int) -> None:
        change(order[(order.index(value) + by) % len(order) if value in order else 0])

    return Item(label, label, partial(turn, 1), about, turn, values.get(value, value))


def switch(label: str, on: bool, change: Callable[[bool], object], about: str) -> Item:
    return dial(label, "yes" if on else "no", _YES_OR_NO, lambda answer: change(answer == "yes"), about)


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", show=False),
        Binding("right", "turn(1)", show=False),
    ]

    def __init__(self, title: str = "") -> None:
        super().__init__(markup=False)
        self.border_title = words(title) if title else None
        self._items: dict[str, Item] = {}
        self._column = 0  # at which the dials stand

    @property
    def current(self) -> str | None:
        return self.highlighted_option.id if self.highlighted_option else None

    def offer(self, items: Sequence[Item | None], first: str | None = None) -> None:
        """Show these items, with a rule for each None. The finger stays on its item as others come and go."""
        current, self._items = self.current or first, {item.key: item for item in items if item}
        self._column = max([11, *(width_of(item.label) for item in items if item and item.turn)]) + 1
        self.set_options(
            item and Option(self._label(item, False), item.key, not item.choose) for item in items
        )
        if keys := [key for key, item in self._items.items() if item.choose]:
            self.highlighted = self.get_option_index(current if current and current in keys else keys[0])

    def watch_highlighted(self, highlighted: int | None) -> None:
        for index, option in enumerate(self.options):
            label = self._label(self._items[option.id or ""], index == highlighted)
            self.replace_option_prompt_at_index(index, label)
        super().watch_highlighted(highlighted)

    def on_resize(self) -> None:
        self.watch_highlighted(self.highlighted)

    def on_click(self, event: events.Click) -> None:
        under = event.style.meta.get("option")
        item = None if under is None else self._items[self.options[under].id or ""]
        if item and item.turn and abs(event.x - self.gutter.left - self._column - 2) <= 1:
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

    def _label(self, item: Item, pointed_at: bool) -> Content:
        label = item.label
        if item.turn:
            label = f"{padded(label, self._column)}‹ {centred(item.value, 10)} ›"
        aside = words(f"  {worded(item.aside)}" * bool(item.aside), "not bold")
        whole = Content.assemble(words(label, "bold" * bool(item.choose)), aside)
        room = self.content_region.width - len(_INDENT) - 1  # and a scroll bar
        rows = whole.wrap(room) if room > _LEAST_ROOM else whole.split()
        return Content.assemble("▶ " if pointed_at else "  ", Content(f"\n{_INDENT}").join(rows))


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
