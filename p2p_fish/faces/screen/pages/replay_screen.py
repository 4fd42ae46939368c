"""Steps through a finished game, with every card face up."""

import time
from typing import Any, ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.screen import Screen
from textual.timer import Timer

from p2p_fish.client.history import Replay, ReplaySeat, replay
from p2p_fish.client.home import Home
from p2p_fish.faces.screen.art.canvas import Canvas
from p2p_fish.faces.screen.art.parts import draw_heading
from p2p_fish.faces.screen.drawing.hands import draw_open_hands
from p2p_fish.faces.screen.drawing.layout import draw_play
from p2p_fish.faces.screen.drawing.stage import draw_flight, draw_middle
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import message
from p2p_fish.faces.screen.frame.notices import NoticeBar
from p2p_fish.faces.screen.frame.widgets import BACK, QUIT, KeyBar, WholePicture
from p2p_fish.faces.screen.show.playback import FLIGHT_SECONDS, is_beat, reading_time
from p2p_fish.faces.screen.show.story import Story, draw_story
from p2p_fish.faces.screen.show.tableau import Seat, Spotlight, Tableau
from p2p_fish.faces.screen.table.felt import FRAME_SECONDS
from p2p_fish.locale.messages import Message, joined
from p2p_fish.view.model import Badge
from p2p_fish.view.status import News


def _frames(story: list[News]) -> list[News]:
    """Return one frame after the deal, and one for each thing told."""
    shown = [news for news in story if "scene" in news]
    dealt = next((at for at, news in enumerate(shown) if news["event"] != "deal"), len(shown))
    return shown[max(0, dealt - 1) : dealt] + [news for news in shown[dealt:] if is_beat(news)]


def _seat(seat: ReplaySeat) -> Seat:
    marks = [Message("badge.bot", "bot")] if seat["bot"] else []
    marks += [Message("badge.run-by", "run by {name}", name=seat["runner"])] if seat["runner"] else []
    badges = [Badge(code=mark.code, text=mark, tone="plain") for mark in marks]
    return {"name": seat["name"], "you": False, "badges": badges, "points": 0, "score": ""}


class ReplayScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "go(-1)", BACK),
        Binding("right,down,enter", "go(1)", Message("screen.next", "Next")),
        Binding("space", "play", Message("screen.play-or-stop", "Play or stop")),
        Binding("home", "jump(0)", Message("screen.to-start", "Start")),
        Binding("end", "jump(-1)", Message("screen.to-end", "End")),
        Binding("pageup", "go(-10)", show=False),
        Binding("pagedown", "go(10)", show=False),
        Binding("q,Q,escape", "dismiss", QUIT),
    ]

    def __init__(self, film: Replay) -> None:
        super().__init__()
        self._film, self._frames = film, _frames(film["news"])
        self._at, self._began, self._playing = 0, 0.0, False
        self._timer: Timer | None = None
        self._set_out(False)

    def compose(self) -> ComposeResult:
        yield WholePicture(self._paint)
        yield NoticeBar()
        yield KeyBar()

    def _set_out(self, flying: bool) -> None:
        """Lay the table for this frame, from the few before it."""
        film, at = self._film, self._at
        self._table, self._story = Tableau(film["game"], "", list(map(_seat, film["seats"]))), Story()
        for news in self._frames[max(0, at - 8) : at + 1]:
            self._table.show(news)
            if news["event"] != "deal" and news.get("text"):
                self._story.add(news, "")
        if not flying or at == len(self._frames):
            self._table.land()
        if at == len(self._frames):
            self._table.stage, self._story.note = Spotlight(), joined(film["verdict"])

    def action_go(self, steps: int) -> None:
        self._at = max(0, min(self._at + steps, len(self._frames)))
        self._playing &= self._at < len(self._frames)
        self._began = time.monotonic()
        self._set_out(steps == 1)
        self._tick()

    def action_jump(self, to: int) -> None:
        self.action_go(to % (len(self._frames) + 1) - self._at)

    def action_play(self) -> None:
        self._playing = not self._playing
        self.action_go(int(self._playing))

    def _tick(self) -> None:
        table = self._table
        table.flown = (time.monotonic() - self._began) / FLIGHT_SECONDS
        if table.flown >= 1:
            table.land()
        if self._timer:
            self._timer.stop()
        if table.flight:
            self._timer = self.set_timer(FRAME_SECONDS, self._tick)
        elif self._playing:
            self._timer = self.set_timer(reading_time(self._frames[self._at], 1), lambda: self.action_go(1))
        self.query_one(WholePicture).redraw()

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, WholePicture):
            self.action_go(1)

    def _paint(self, canvas: Canvas) -> None:
        table = self._table
        step = Message(
            "screen.step-of", "Step {step} of {steps}", step=self._at + 1, steps=len(self._frames) + 1
        )
        draw_heading(canvas, Message("screen.face-up", "{title}, face up", title=table.game["title"]), step)
        if any(
            zone["seen_by"] == "owner" or (zone["owner"] and zone["shape"] == "grid") for zone in table.zones
        ):
            _draw_open_hands(canvas, table, self._story)
        else:
            draw_play(canvas, table, self._story, ("", ""))


def _draw_open_hands(canvas: Canvas, table: Tableau, story: Story) -> None:
    """Give each hand a row of its own, and the stage what is left."""
    width, height = canvas.region.size
    pitch = min((height - 6 - (height > 30) * 6) // len(table.seats), height // 4 + 1)
    draw_open_hands(canvas, Region(0, 1, width, pitch * len(table.seats)), table)
    rest = Region.from_corners(0, 1 + pitch * len(table.seats), width, height)
    if story.note:
        draw_story(canvas, rest, story)
    else:
        draw_middle(canvas, rest, table)
    draw_flight(canvas, table)


def watch_replay(app: App[Any], home: Home, name: str, round_id: str) -> None:
    """Check a past game's record in the background, and then show it."""
    wait = message(
        Message("screen.one-moment", "One moment…"),
        Message("screen.checking", "Checking the game, and turning its cards over…"),
    )

    def then(screen: Screen[None]) -> None:
        if wait.is_active:
            app.switch_screen(screen)

    app.push_screen(wait)
    in_background(
        app,
        lambda: replay(home, name, round_id),
        lambda film: then(ReplayScreen(film)),
        lambda why: then(message(Message("screen.no-replay", "No game to watch"), why)),
    )
