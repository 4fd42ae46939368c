"""The log: what has been told so far, and which of it touched the player since their last move."""

from collections import deque
from dataclasses import dataclass

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import Canvas, shorten, wrap
from p2p_fish.view.status import News

MAX_LINES = 1000
_INKS = {"say": "talk", "notice": "accent", "away": "bad", "leave": "bad"}


@dataclass
class Line:
    text: str
    ink: str = ""
    touched: bool = False


class Story:
    def __init__(self) -> None:
        self.lines: deque[Line] = deque(maxlen=MAX_LINES)
        self.note = ""  # a hint or a refusal, shown until the next move

    def add(self, news: News, you: str) -> None:
        """Others touch you when cards pass between you and them."""
        touched = bool(you and news.get("cards") and news.get("target")) and you in (
            news.get("player"),
            news["target"],
        )
        ink = _INKS.get(news["event"], "good" if news.get("mood") == "good" else "")
        self.lines.append(Line(news["text"], ink, touched))

    def you_moved(self) -> None:
        self.note = ""
        for line in self.lines:
            line.touched = False


def draw_story(canvas: Canvas, area: Region, story: Story, on_stage: str = "") -> None:
    """Draw the last lines, but not the one on the stage. What touched the player is the last to go."""
    canvas.fill(area, "panel")
    width = area.width - 4
    note = wrap(story.note, width)[: area.height]
    lines = list(story.lines)[-60:]
    if lines and lines[-1].text == on_stage:
        lines.pop()
    fresh_talk = [index for index in range(len(lines))[-6:] if lines[index].ink == "talk"][-1:]
    order = sorted(range(len(lines)), key=lambda index: (index in fresh_talk, lines[index].touched, index))
    room = area.height - len(note)
    shown: dict[int, list[str]] = {}
    while order and room > 0:
        index = order.pop()
        rows = wrap(lines[index].text, width, joined=True)
        if shown and len(rows) > room:
            break
        shown[index] = (
            rows if len(rows) <= room else [*rows[: room - 1], shorten(" ".join(rows[room - 1 :]), width)]
        )
        room -= len(rows)
    y = area.y
    for index, rows in sorted(shown.items()):
        line = lines[index]
        bullet, ink = (
            ("!", "accent bold")
            if line.touched
            else ("“" if line.ink == "talk" else "·", line.ink or "quiet")
        )
        canvas.put(area.x + 1, y, bullet, "flag" if line.touched else f"panel {ink}")
        for row in rows:
            canvas.put_last(area.x + 3, y, row, f"panel {ink}")
            y += 1
    for y, row in enumerate(note, area.bottom - len(note)):
        canvas.put(area.x + 3, y, row, "panel accent bold")
