"""The view's notices, at the top of whichever page is open. A number key or a click answers one."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, cast

from textual import events
from textual.geometry import Region

from p2p_fish.actions import Action
from p2p_fish.faces.screen.art.canvas import Canvas, shorten, width_of, wrap
from p2p_fish.faces.screen.frame.base import FishApp
from p2p_fish.faces.screen.frame.widgets import Picture
from p2p_fish.locale.messages import Message, Plural, worded
from p2p_fish.view.model import Notice

MOST_NUMBERED = 9
_MOST_ROWS = 4  # of one notice
_FLASHES, _FLASH_SECONDS = 3, 0.3
_INKS = {"plain": "flag", "good": "picked", "warning": "loud"}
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
        self._flashing = 0  # how often its colours have yet to change

    @property
    def _notices(self) -> list[Notice]:
        return cast(FishApp, self.app).notices

    def on_mount(self) -> None:
        cast(FishApp, self.app).notices_changed.subscribe(self, self._changed)
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self._refit())
        self._refit()

    def _changed(self, rings: bool) -> None:
        if rings and not self._flashing:
            self._flash(2 * _FLASHES - 1)
        self._refit()

    def _flash(self, left: int) -> None:
        self._flashing = left
        self.redraw()
        if left:
            self.set_timer(_FLASH_SECONDS, lambda: self._flash(left - 1))

    def _refit(self) -> None:
        width, height = self.app.size
        self.styles.height = min(len(list(self._rows(width))), max(height - _LEFT_FOR_THE_PAGE, 2))
        self.redraw()

    def _rows(self, width: int) -> Iterator[_Row]:
        answer = 0
        for number, notice in enumerate(self._notices):
            texts = wrap(notice["text"], width - 2) or [""]
            if len(texts) > _MOST_ROWS:
                texts[_MOST_ROWS - 1 :] = [
                    worded(Message("screen.rest-of-notice", "… Press d to read the rest."))
                ]
            rows = [_Row(number, text, []) for text in texts]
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
            notice = self._notices[row.notice]
            ink = "bold" if notice["rings"] and self._flashing % 2 else _INKS[notice["tone"]]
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
