"""Follows a running seat on threads of its own, and tells the game line by line at the reader's pace."""

import math
import queue
import threading
import time
from collections.abc import Callable, Sequence

from p2p_fish.client.control import Control
from p2p_fish.faces.text import views, zone_lines
from p2p_fish.faces.text.pacing import Pacer
from p2p_fish.faces.text.sentences import is_between_rounds, is_dealing, tell, waiting
from p2p_fish.faces.text.welcome import what_next
from p2p_fish.store.preferences import Pace
from p2p_fish.view.picture import ZoneView
from p2p_fish.view.status import News, Reply, Status

# Most waits are over in a blink. One that lasts this long is worth a line.
_NOTICEABLE_SECONDS = 3.0
_STORY_ON_RETURN = 12
# A lobby that changes twice in a moment may never be told as it was in between.
_CATCH_UP_SECONDS = 5.0
_NEVER_HELD_BACK = ("deal", "turn")


class Narrator:
    def __init__(
        self, control: Control, show: Callable[..., None], choosing: bool, pace: Pace | None = None
    ) -> None:
        """`choosing` says that a person has this seat, and so is told their choices."""
        self.on_end: Callable[[], None] = lambda: None
        self.show_live: Callable[[Sequence[str]], None] | None = None
        """Shows lines that the next ones replace, if the terminal can."""
        self.on_new_game: Callable[[Status], None] = lambda status: None
        self.pacer = Pacer(pace)
        self.ended = False
        self.failure: Exception | None = None
        self._show = show
        self._choosing = choosing
        self._changed = threading.Condition()
        self._told: tuple[object, list[str]] = (None, [])  # the last occasion, and what was said of it
        self._ending: object = None
        self._warnings: set[str] = set()
        self._game = ""
        self._grids: list[str] = []
        self._remark: Sequence[str] = ()
        self._needs_a_key = False
        self._timer: threading.Timer | None = None
        self._watch = control.watch()
        self._first = next(self._watch)
        self.status = self._newest = self._first["status"]
        self._replies: queue.SimpleQueue[Reply | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._tell_all, name="narrator", daemon=True)

    @property
    def reader(self) -> views.Reader:
        return views.Reader(at_prompt=True, sees_grids=self.show_live is not None)

    def start(self) -> None:
        status, news = self.status, self._first["news"]
        if len(news) > 2 * _STORY_ON_RETURN and status["step"] and self._choosing:
            self._show("The last things that happened:")
            news = news[-_STORY_ON_RETURN:]
        self._tell(self._first | {"news": news})
        self._thread.start()
        threading.Thread(target=self._listen, name="listener", daemon=True).start()

    def wait_until(self, holds: Callable[[Status], object], timeout: float = math.inf) -> bool:
        """Wait until a status that `holds` has been told, or the seat has ended. False if time runs out."""
        deadline = time.monotonic() + timeout
        with self._changed:
            while not (self.ended or holds(self.status)):
                if (left := deadline - time.monotonic()) <= 0:
                    return False
                self._changed.wait(min(left, 0.5))  # Windows delivers no Ctrl+C during a wait.
        return True

    def catch_up(self, status: Status) -> None:
        """Wait for the story to reach this status, so that what is printed next comes after it."""

        def reached(told: Status) -> bool:
            if told["phase"] == status["phase"] == "lobby":
                return told == status
            if is_between_rounds(told) and is_between_rounds(status):
                return told.get("next") == status.get("next") and told["again"] == status["again"]
            return _place(told) >= _place(status)

        self.wait_until(reached, _CATCH_UP_SECONDS)

    def remark(self, *lines: str) -> None:
        """Show an answer that may name a place. Where places must be remembered, the next replaces it."""
        self._remark = lines if self.show_live and zone_lines.hides_places(self.status) else ()
        self._show_live(self._needs_a_key)
        if not self._remark:
            self._show(*lines)

    def hurry(self) -> None:
        """Tell at once all that has been held back."""
        self.pacer.rush(True)
        self.wait_until(lambda told: told is self._newest, _CATCH_UP_SECONDS)
        self.pacer.rush(False)

    def close(self) -> None:
        """Tell the rest of the story of a seat that has been stopped."""
        self.pacer.rush(True)
        if self._thread.is_alive():
            self._thread.join(timeout=2)
        self._watch.close()

    def _listen(self) -> None:
        try:
            for reply in self._watch:
                self._newest = reply["status"]
                self._replies.put(reply)
        except Exception as error:  # The main thread reports it.
            self.failure = error
        self._replies.put(None)
        self.pacer.rush(True)

    def _tell_all(self) -> None:
        try:
            while reply := self._replies.get():
                self._tell(reply)
        except Exception as error:
            self.failure = error
        with self._changed:
            self.ended = True
            self._changed.notify_all()
        self.on_end()

    def _tell(self, reply: Reply) -> None:
        status, news = reply["status"], reply["news"]
        if self._timer:
            self._timer.cancel()
        if status["game"] != self._game:
            self._game = status["game"]
            self.on_new_game(status)
        for_a_person = self._waits_for_a_person(status)
        for item in views.without_last_turn(news) if for_a_person else news:
            self._tell_news(item, status)
        self._draw(zone_lines.on_show(status).get("zones", []))
        with self._changed:
            self._tell_warnings(status.get("warnings", []))
            if (meanwhile := status.get("meanwhile")) and self._is_new_ending(meanwhile):
                self._show(*views.ending(meanwhile))
            if for_a_person:
                self._tell_next_step(status)
            else:
                if status["phase"] == "dealing" and self._told[0] != "dealing":
                    self._show("Everyone shuffles the cards...")
                self._told = (status["phase"], [])
                self._timer = threading.Timer(_NOTICEABLE_SECONDS, self._tell_delay, [status])
                self._timer.daemon = True
                self._timer.start()
            self.status = status
            self._changed.notify_all()

    def _tell_news(self, news: News, status: Status) -> None:
        sentence = tell(news, status)
        if sentence and sentence in status.get("warnings", []):
            self._tell_warnings([sentence])
            return
        is_play = "scene" in news and news["event"] not in _NEVER_HELD_BACK
        moves_a_grid = "scene" in news and zone_lines.grids(news["scene"]["zones"]) != self._grids
        if is_play and (sentence or moves_a_grid):
            self.pacer.hold(self._show_live)
        if "scene" in news:
            self._draw(news["scene"]["zones"])
        if sentence:
            self._show(sentence)
        if is_play and sentence:
            self.pacer.told(news.get("linger", False))

    def _draw(self, table: Sequence[ZoneView]) -> None:
        self._grids = zone_lines.grids(table)
        self._show_live(False)

    def _show_live(self, needs_a_key: bool) -> None:
        self._needs_a_key = needs_a_key
        if self.show_live:
            step = ["Press Enter to see what happens next."] * needs_a_key
            self.show_live([*self._grids, *self._remark, *step])

    def _waits_for_a_person(self, status: Status) -> bool:
        if status["phase"] != "playing":
            return not is_dealing(status)
        if status["moves"] or not self._choosing:
            return self._choosing
        return not status["asking"] and status["waiting_for"] == [status["turn"]] and is_anothers_turn(status)

    def _tell_next_step(self, status: Status) -> None:
        between_rounds = is_between_rounds(status)
        lines = views.next_round(status) if between_rounds else views.next_step(status, self.reader)
        told = ("between" if between_rounds else status["step"] if status["moves"] else 0, lines)
        if self._is_new_ending(status):
            self._show(*views.ending(status), *lines, *(what_next(status) if self._choosing else []))
        elif between_rounds:
            self._show(*(line for line in lines if line not in self._told[1]))
        elif told != self._told:
            self._show(*lines)
        self._told = told

    def _is_new_ending(self, status: Status) -> bool:
        """The scores are told once, however many players come and go after them."""
        ending = status["result"] and (status["round"], status["result"])
        is_new = bool(ending) and ending != self._ending
        self._ending = ending or self._ending
        return is_new

    def _tell_warnings(self, warnings: Sequence[str]) -> None:
        self._show(*(warning for warning in warnings if warning not in self._warnings))
        self._warnings.update(warnings)

    def _tell_delay(self, status: Status) -> None:
        with self._changed:
            if status is self._newest and not self.ended and not status["moves"]:
                try:
                    self._show(waiting(status))
                except OSError as error:
                    self.failure = error


def is_anothers_turn(status: Status) -> bool:
    """Tell whether the turn is another person's: not the player's own, nor the computer's."""
    return any(
        p["name"] == status["turn"] != status["you"] and not p["bot"] and not p.get("autoplay")
        for p in status["players"]
    )


def _place(status: Status) -> tuple[int, ...]:
    return status["round"], status["phase"] != "lobby", status["step"], status["phase"] == "over"
