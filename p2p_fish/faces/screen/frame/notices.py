"""The view's notices, at the top of whichever page is open. A number key or a click answers one."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, cast

from textual import events
from textual.geometry import Region

from p2p_fish.actions import Action
from p2p_fish.faces.screen.art.canvas import Canvas, shorten, width_of, wrap
from p2p_fish.faces.screen.frame.base import FishApp
from p2p_fish.faces.screen.frame.widgets import Picture
from p2p_fish.locale.messages import Plural, worded
from p2p_fish.view.model import Notice

MOST_NUMBERED = 9
_INKS = {"plain": "cursor", "good": "picked", "warning": "loud"}
_LEFT_FOR_THE_PAGE = 13  # rows


class _Row(NamedTuple):
    notice: int
    text: str
    buttons: list[tuple[int, str]]  # each with its place among the answers


def answers(notices: Sequence[Notice]) -> list[Action]:
    return [each for notice in notices for each in notice["actions"]]


class NoticeBar(Picture):
    def __init__(self, obey: Callable[[Action], None] | None = None) -> None:
        """Without `obey`, as on a page that covers the table, it has no buttons."""
        super().__init__(self._draw)
        self._obey = obey

    @property
    def _notices(self) -> list[Notice]:
        return cast(FishApp, self.app).notices

    def on_mount(self) -> None:
        cast(FishApp, self.app).notices_changed.subscribe(self, lambda _: self._refit())
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self._refit())
        self._refit()

    def _refit(self) -> None:
        width, height = self.app.size
        self.styles.height = min(len(list(self._rows(width))), max(height - _LEFT_FOR_THE_PAGE, 2))
        self.redraw()

    def _rows(self, width: int) -> Iterator[_Row]:
        answer = 0
        for number, notice in enumerate(self._notices):
            rows = [_Row(number, text, []) for text in wrap(notice["text"], width - 2)] or [
                _Row(number, "", [])
            ]
            used = width_of(rows[-1].text) + 2
            for each in notice["actions"] if self._obey else ():
                key = f"{answer + 1} " * (answer < MOST_NUMBERED)
                label = f"[{shorten(key + worded(each['label']), width - 4)}]"
                if used + width_of(label) > width:
                    rows.append(_Row(number, "", []))
                    used = 1
                rows[-1].buttons.append((answer, label))
                used, answer = used + width_of(label) + 1, answer + 1
            yield from rows

    def _draw(self, canvas: Canvas) -> None:
        width, height = canvas.region.size
        rows = list(self._rows(width))
        if len(rows) > height > 0:
            first = rows[height - 1].notice
            more = Plural(
                "screen.more-notices",
                "Press d to read {count} more notice.",
                "Press d to read {count} more notices.",
                len(self._notices) - first,
            )
            rows[height - 1 :] = [_Row(first, more, [])]
        for y, row in enumerate(rows):
            ink = _INKS[self._notices[row.notice]["tone"]]
            canvas.fill(Region(0, y, width, 1), ink)
            x = canvas.put(1, y, row.text, ink) + bool(row.text)
            for answer, label in row.buttons:
                canvas.mark(answer, Region(x, y, width_of(label), 1))
                x = canvas.put(x, y, label, "panel bold") + 1

    def answer(self, number: int) -> None:
        if self._obey and number < len(offered := answers(self._notices)):
            self._obey(offered[number])

    def on_click(self, event: events.Click) -> None:
        if isinstance(number := self.canvas.spot_at(event.x, event.y), int):
            self.answer(number)
