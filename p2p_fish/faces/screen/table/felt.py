"""The table as a widget: turns clicks and arrow keys into picks, and runs the show while there is one."""

import math
import time
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.timer import Timer

from p2p_fish.actions import Action
from p2p_fish.faces.screen.art.canvas import Canvas
from p2p_fish.faces.screen.art.choice import Hotspot, Picker
from p2p_fish.faces.screen.drawing.banners import draw_table
from p2p_fish.faces.screen.frame.widgets import WholePicture
from p2p_fish.faces.screen.show.shown import Showing

FRAME_SECONDS = 1 / 20
COMING_BACK = (["autoplay", "off"], ["here"])
_TOO_SOON_SECONDS = 0.4  # after a key that skipped, the next is meant to skip too
_TWINKLE_SECONDS = 0.35
_CHEER_SECONDS = 2.1


class Pointing(WholePicture, can_focus=True):
    """A picture with a choice in it. The arrow keys and the mouse move its cursor."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "step(-1)", show=False),
        Binding("right,tab", "step(1)", show=False),
        Binding("up", "climb(-1)", show=False),
        Binding("down", "climb(1)", show=False),
        Binding("enter,space", "choose", show=False),
    ]

    def __init__(
        self,
        paint: Callable[[Canvas], None],
        choice: Callable[[], Picker],
        take: Callable[[Hotspot | None], None],
    ) -> None:
        """`take` gets None for a click on nothing."""
        super().__init__(paint)
        self._choice, self._take = choice, take

    def pointable(self) -> list[Hotspot]:
        return list(dict.fromkeys(self._choice().offered))

    def _in_reading_order(self) -> list[Hotspot]:
        """What the window is too small to show comes last, so that keys still reach it."""
        spots, offered = self.canvas.spots, self.pointable()
        shown = sorted(
            (spot for spot in offered if spot in spots), key=lambda spot: (spots[spot].y, spots[spot].x)
        )
        return shown + [spot for spot in offered if spot not in spots]

    def action_step(self, by: int) -> None:
        if spots := self._in_reading_order():
            cursor = self._choice().cursor
            self._point_at(spots[(spots.index(cursor) + by) % len(spots) if cursor in spots else 0])

    def action_climb(self, by: int) -> None:
        places = self.canvas.spots
        if (here := places.get(self._choice().cursor)) is None:
            return

        def distance(spot: Hotspot) -> tuple[float, float]:
            return abs(places[spot].y - here.y), abs(places[spot].center[0] - here.center[0])

        beyond = [spot for spot in self.pointable() if spot in places and (places[spot].y - here.y) * by > 0]
        if beyond:
            self._point_at(min(beyond, key=distance))

    def _point_at(self, spot: Hotspot) -> None:
        self._choice().cursor = spot
        self.redraw()

    def action_choose(self) -> None:
        self._take(self._choice().cursor)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        spot, choice = self.canvas.spot_at(event.x, event.y), self._choice()
        if isinstance(spot, Hotspot) and spot != choice.cursor and spot in choice.offered:
            self._point_at(spot)

    def on_click(self, event: events.Click) -> None:
        spot = self.canvas.spot_at(event.x, event.y)
        self._take(spot if isinstance(spot, Hotspot) else None)


class Felt(Pointing):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "space", show=False),
        Binding("exclamation_mark", "interrupt", show=False),
        Binding("end", "catch_up", show=False),
        Binding("escape,backspace", "put_back", show=False),
    ]

    def __init__(self, showing: Showing, obey: Callable[[Action], None], shown: Callable[[], None]) -> None:
        """`shown` is called when a later view has been reached."""
        super().__init__(
            lambda canvas: draw_table(canvas, showing), lambda: showing.table.choice, self._act_on
        )
        self._showing, self._obey, self._shown = showing, obey, shown
        self._timer: Timer | None = None
        self._cheer_ends = 0.0
        self._view: object = None
        self._skipped_at = -math.inf

    def pointable(self) -> list[Hotspot]:
        """A card that can't be played can be pointed at too, to learn why."""
        return [*super().pointable(), *(Hotspot("look", card) for card in self._showing.table.refusals)]

    def action_interrupt(self) -> None:
        if spot := self._showing.interruption:
            self._act_on(spot)

    def tick(self) -> None:
        """Show what is due. No timer runs once all is shown, so an idle table costs nothing."""
        showing, now = self._showing, time.monotonic()
        showing.advance(now)
        if showing.wants_bell:
            self.app.bell()
        if showing.wants_cheer:
            self._cheer_ends = now + _CHEER_SECONDS
        showing.wants_bell = showing.wants_cheer = False
        waits = [FRAME_SECONDS] * bool(showing.table.flight)
        if now < self._cheer_ends:
            showing.table.frame = int(now / _TWINKLE_SECONDS)
            waits.append(_TWINKLE_SECONDS)
        if (wakes := showing.playback.wakes_at()) is not None:
            waits.append(max(wakes - now, 0.01))
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(min(waits), self.tick) if waits else None
        if showing.view is not self._view:
            self._view = showing.view
            self._shown()
        self.redraw()

    def action_choose(self) -> None:
        """While the computer plays for someone, Enter takes their seat back."""
        back = [each for each in self._showing.latest["actions"] if each["words"] in COMING_BACK]
        if back and not self._choice().cursor:
            self._obey(back[0])
        elif not self._skips():
            super().action_choose()

    def action_space(self) -> None:
        """Where Space is tapped to step through play, one tap too many must not make a move."""
        if not self._skips() and self._showing.playback.pace != "step":
            super().action_choose()

    def _skips(self) -> bool:
        """Take a key as a wish to see what happens next, if it is one."""
        playback, now = self._showing.playback, time.monotonic()
        if not playback.behind and now >= self._skipped_at + _TOO_SOON_SECONDS:
            return False
        self._skipped_at = now
        playback.move_on()
        self.tick()
        return True

    def action_catch_up(self) -> None:
        self._showing.catch_up()
        self.tick()

    def action_put_back(self) -> None:
        self._showing.put_back()
        self.redraw()

    def _act_on(self, spot: Hotspot | None) -> None:
        showing = self._showing
        if showing.playback.behind and not (spot and spot.kind == "button"):
            showing.playback.move_on()
        elif spot is None:
            showing.put_back()
        elif taken := showing.take(spot):
            self._obey(taken)
        self.tick()
