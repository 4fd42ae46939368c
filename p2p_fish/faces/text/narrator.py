"""Follows a running seat on threads of its own, and tells the game line by line at the reader's pace."""

import math
import queue
import threading
from collections.abc import Callable, Iterator, Sequence

from p2p_fish import clock
from p2p_fish.actions import TAKE_OVER
from p2p_fish.client.control import Control
from p2p_fish.client.home import Pace
from p2p_fish.faces.text import action_lines, match_lines, offer_lines, views, zone_lines
from p2p_fish.faces.text.pacing import Pacer
from p2p_fish.locale.messages import Message
from p2p_fish.view.model import Notice, TableView
from p2p_fish.view.status import News, Reply

# Most waits are over in a blink. One that lasts this long is worth a line.
_NOTICEABLE_SECONDS = 3.0
_CATCH_UP_SECONDS = 5.0
# So many lines are told on returning to a game, and held back from one that doesn't wait for the reader.
_RECENT_LINES = 12
_NEVER_HELD_BACK = ("deal", "turn")


class Narrator:
    def __init__(
        self, control: Control, show: Callable[..., None], choosing: bool, pace: Pace | None = None
    ) -> None:
        """`choosing` says that a person has this seat, and so is told their choices."""
        self.on_end: Callable[[], None] = lambda: None
        self.on_new_game: Callable[[TableView], None] = lambda view: None
        self.ring: Callable[[], None] = lambda: None
        self.show_live: Callable[[Sequence[str]], None] | None = None
        """Shows lines that the next ones replace, if the terminal can."""
        self.pacer = Pacer(pace, self._is_far_behind)
        self.order = ""  # the way to sort the hand
        self.ended = False
        self.failure: Exception | None = None
        self._control = control
        self._show = show
        self._choosing = choosing
        self._changed = threading.Condition()
        self._standing: list[object] = []  # what has been told, and still holds
        self._on_notice: set[str] = set()  # the lines of the notices that stand
        self._game = ""
        self._rang_for_turn = False
        self._grids: list[str] = []
        self._remark: Sequence[str] = ()
        self._needs_a_key = False
        self._timer: threading.Timer | None = None
        self._watch = control.watch()
        self.told = self._telling = self._newest = next(self._watch)
        self._lines_told, self._lines_heard = 0, _last_number(self.told)
        self._replies: queue.SimpleQueue[Reply | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._tell_all, name="narrator", daemon=True)

    @property
    def view(self) -> TableView:
        """The table, as far as it has been told."""
        return self.told["view"]

    @property
    def reader(self) -> views.Reader:
        return views.Reader(at_prompt=True, sees_grids=self.show_live is not None, order=self.order)

    def start(self) -> None:
        news = self.told["news"]
        if len(news) > 2 * _RECENT_LINES and self._choosing:
            self._show(Message("story.recent", "The last things that happened:"))
            news = news[-_RECENT_LINES:]
        self._tell(self.told | {"news": news})
        self._thread.start()
        threading.Thread(target=self._listen, name="listener", daemon=True).start()

    def wait_until(self, holds: Callable[[TableView], object], timeout: float = math.inf) -> bool:
        """Wait until a view that `holds` has been told, or the seat has ended. False if time runs out."""
        deadline = clock.now() + timeout
        with self._changed:
            while not (self.ended or holds(self.view)):
                if (left := deadline - clock.now()) <= 0:
                    return False
                self._changed.wait(min(left, 0.5))  # Windows delivers no Ctrl+C during a wait.
        return True

    def catch_up(self, reply: Reply) -> None:
        """Wait for the story to reach a command's reply, so that what is printed next comes after it."""
        number, deadline = _last_number(reply), clock.now() + _CATCH_UP_SECONDS

        def reached(told: TableView) -> bool:
            return self._lines_told >= number and told == reply["view"]

        # The table may have moved on, and a view that lasted only a moment is never told.
        while not self.wait_until(reached, 0.1) and clock.now() < deadline:
            reply = self._control.call("status")

    def remark(self, *lines: str) -> None:
        """Show an answer that may name a place. Where places must be remembered, the next replaces it."""
        self._remark = lines if self.show_live and zone_lines.hides_places(self.view) else ()
        self._show_live(self._needs_a_key)
        if not self._remark:
            self._show(*lines)

    def hurry(self) -> None:
        """Tell at once all that has been held back."""
        self.pacer.rush(True)
        self.wait_until(lambda told: told is self._newest["view"], _CATCH_UP_SECONDS)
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
                self._newest, self._lines_heard = reply, max(self._lines_heard, _last_number(reply))
                self._replies.put(reply)
                self.pacer.look_again()
        except Exception as error:  # The main thread reports it.
            self.failure = error
        self._replies.put(None)
        self.pacer.rush(True)

    def _is_far_behind(self) -> bool:
        """A game that doesn't wait for this reader must not leave them ever further in its past."""
        now = self._newest["view"]
        plays = not now["watching"] and not action_lines.offered(now, *TAKE_OVER["words"])
        held_back = self._lines_heard - self._lines_told
        return (
            _is_fleeting(now)
            or now["round"] > self._telling["view"]["round"]
            or (not plays and held_back > _RECENT_LINES)
        )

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
        view, self._telling = reply["view"], reply
        if self._timer:
            self._timer.cancel()
        if view["terms"]["game"] != self._game:
            self._game = view["terms"]["game"]
            self.on_new_game(view)
        at_rest = is_up_to_people(view) and (self._choosing or view["stage"] != "playing")
        notices = [notice["text"] for notice in view["notices"]]
        for item in views.without_last_turn(reply["news"]) if at_rest else reply["news"]:
            if item.get("text") not in notices:
                self._tell_news(item, view)
        self._grids = [] if view["outcome"] else zone_lines.grids(view)
        self._show_live(False)
        with self._changed:
            self._ring(reply)
            if any("scene" in item for item in reply["news"]):  # the same offers are then a new question
                self._standing = [key for key in self._standing if key != view["offers"]]
            self._tell_what_stands(view, at_rest)
            if not at_rest:
                self._timer = threading.Timer(_NOTICEABLE_SECONDS, self._tell_delay, [reply])
                self._timer.daemon = True
                self._timer.start()
            self.told, self._lines_told = reply, max(self._lines_told, _last_number(reply))
            self._changed.notify_all()

    def _tell_news(self, news: News, view: TableView) -> None:
        grids = zone_lines.grids(view, news["scene"]["zones"]) if "scene" in news else self._grids
        is_play = "scene" in news and news["event"] not in _NEVER_HELD_BACK
        if is_play and ("text" in news or grids != self._grids):
            self.pacer.hold(self._show_live)
        self._grids = grids
        self._show_live(False)
        if "text" in news:
            self._show(news["text"])
            self._lines_told = news.get("n", self._lines_told)
            if is_play:
                self.pacer.told(news.get("linger", False))

    def _show_live(self, needs_a_key: bool) -> None:
        self._needs_a_key = needs_a_key
        if self.show_live:
            step = [Message("story.step", "Press Enter to see what happens next.")] * needs_a_key
            self.show_live([*self._grids, *self._remark, *step])

    def _tell_what_stands(self, view: TableView, at_rest: bool) -> None:
        """Tell each part of the view once, when it appears. A part is known by its key."""
        parts: list[tuple[object, list[str]]] = []
        if outcome := view["outcome"]:  # the scores are told once, however many come and go after them
            parts.append(((view["round"], outcome["headline"]), views.ending(view)))
        parts += [(line, [line]) for line in views.room(view)]
        parts += [(line, [line]) for line in match_lines.sides(view)]
        if not (view["outcome"] or (at_rest and view["offers"])) and (
            sheet := match_lines.sheet(view, unasked=True)
        ):
            parts.append((sheet, sheet * (not self._choosing or view["watching"])))
        parts.append((invitation := views.invitation(view), invitation))
        parts += self._notice_parts(view)
        if at_rest and view["offers"]:
            lines = [
                "",
                *offer_lines.before_a_move(view, self.order),
                *([] if self.show_live else self._grids),
            ]
            lines += views.question(view, self.reader)
            parts.append((view["offers"], lines))
        elif at_rest:
            parts.append((view["headline"], [view["headline"]]))
        elif view["stage"] == "dealing":
            parts.append(("dealing", [Message("story.shuffling", "Everyone shuffles the cards...")]))
        if self._choosing:
            parts += [(line, [line]) for line in action_lines.on_show(view)]
        self._show(*(line for key, lines in parts if key not in self._standing for line in lines))
        self._standing = [key for key, _ in parts]

    def _notice_parts(self, view: TableView) -> Iterator[tuple[object, list[str]]]:
        """Of a quiet notice that has changed, only the new lines are told."""
        before, self._on_notice = self._on_notice, set()
        for notice in view["notices"]:
            lines = action_lines.notice_lines(notice)[: None if self._choosing else 1]
            self._on_notice.update(lines)
            new = [line for line in lines if line not in before and line not in self._standing]
            yield _key(notice), lines if notice["rings"] else new

    def _ring(self, reply: Reply) -> None:
        """Ring when the turn comes to this person, and for a new notice that calls for them."""
        view = reply["view"]
        is_asked = bool(view["offers"]) and not _is_fleeting(view)
        if any(item["event"] == "turn" for item in reply["news"]) or not (
            is_asked or view["turn"] == view["you"]
        ):
            self._rang_for_turn = False
        calls = [_key(notice) for notice in view["notices"] if notice["rings"]]
        if (is_asked and not self._rang_for_turn) or any(call not in self._standing for call in calls):
            self.ring()
        self._rang_for_turn |= is_asked

    def _tell_delay(self, reply: Reply) -> None:
        with self._changed:
            if reply is self._newest and not self.ended and not reply["view"]["offers"]:
                try:
                    self._show(reply["view"]["headline"])
                except OSError as error:
                    self.failure = error


def is_up_to_people(view: TableView) -> bool:
    """Tell whether the table stands still until a person does something."""
    if view["stage"] != "playing":
        return view["stage"] != "dealing"
    return bool(view["offers"]) or any(name != view["you"] for name in view["awaited"])


def _key(notice: Notice) -> object:
    """A quiet notice whose answers stay the same isn't told again for each change of its words."""
    return (
        notice["code"],
        notice["actions"],
        notice["text"] if notice["rings"] or not notice["actions"] else "",
    )


def _is_fleeting(view: TableView) -> bool:
    """A chance to interrupt goes by in a few seconds."""
    return any("unasked_after" in offer for offer in view["offers"])


def _last_number(reply: Reply) -> int:
    return max((item.get("n", 0) for item in reply["news"]), default=0)
