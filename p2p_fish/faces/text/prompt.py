"""The line prompt: a seat's face for screen readers, plain terminals and pipes."""

import contextlib
import math
import re
import threading
from collections.abc import Callable
from typing import Protocol

from p2p_fish.client.control import Control
from p2p_fish.engine.model.lesson import lesson_pages, teach
from p2p_fish.errors import FishError
from p2p_fish.faces.text import game_lines, offer_lines, views
from p2p_fish.faces.text.lesson_lines import give_lesson
from p2p_fish.faces.text.narrator import Narrator, is_anothers_turn
from p2p_fish.faces.text.parse import COMMANDS, may_be_move, parse
from p2p_fish.faces.text.sentences import is_between_rounds, is_dealing, out_of_time
from p2p_fish.faces.text.welcome import help_lines
from p2p_fish.plugins.catalog import FILES, find_game, is_file, make_rules
from p2p_fish.store.preferences import PACES, Preferences
from p2p_fish.view.status import Status
from p2p_fish.words import Unclear, split

# These, like moves, return only once the bots have had their turns.
_SLOW = ("move", "start", "again", "agree", "drop", "hands-on")
# These needn't see the table as it is now, so the story goes on at its pace.
_UNHURRIED = re.compile(r"\s*(say|pace)\b", re.IGNORECASE)
_TIMED_WAIT = re.compile(r"\s*wait\s+--timeout[\s=]+(\d+\.?\d*|\.\d+)\s*", re.IGNORECASE)


class Lines(Protocol):
    def read(self) -> str:
        """Return the next line, or raise EOFError."""

    def interrupt(self) -> None:
        """Make `read` raise EOFError, from any thread."""


class Prompt:
    def __init__(
        self,
        control: Control,
        narrator: Narrator,
        lines: Lines,
        show: Callable[..., None],
        preferences: Preferences | None,
        invite_browsers: Callable[[Status], list[str]],
    ) -> None:
        """There are `preferences` if a person is at the keyboard. Otherwise the lines were prepared."""
        self.has_left = False
        self._control = control
        self._narrator = narrator
        self._lines = lines
        self._show = show
        self._preferences = preferences
        self._typed = preferences is not None
        self._invite_browsers = invite_browsers
        self._asked: Unclear | None = None
        self._done = False
        narrator.on_end = lines.interrupt

    def run(self) -> None:
        """Carry out commands until the player quits or leaves, the lines run out, or the seat ends."""
        while not self._done and not self._narrator.ended:
            try:
                line = self._lines.read()
            except EOFError:
                line = "quit"
            if not line.strip() and not (line := self._meaning_of_enter()):
                continue
            self._narrator.remark()
            seen = self._narrator.status
            if not self._typed:
                self._hold_until_due(line)
            elif not _UNHURRIED.match(line):
                self._narrator.hurry()
            if self._narrator.ended:
                return
            asked, self._asked = self._asked, None
            try:
                self._obey(self._understand(line, asked, seen if self._typed else self._narrator.status))
            except Unclear as question:
                self._asked = question
                self._narrator.remark(str(question))
            except FishError as refusal:
                self._narrator.remark(str(refusal))

    def _meaning_of_enter(self) -> str:
        """Enter alone shows what has been held back, or else makes a move that is no choice."""
        if not self._typed or self._narrator.pacer.go_on():
            return ""
        return " ".join(offer_lines.only_move(self._narrator.status) or [])

    def _hold_until_due(self, line: str) -> None:
        """A line that was written in advance waits for the deal, and a move for the bots' turns."""
        self._narrator.wait_until(lambda status: not is_dealing(status))
        if may_be_move(line, self._narrator.status):
            self._narrator.wait_until(_is_up_to_people)

    def _understand(self, line: str, asked: Unclear | None, seen: Status) -> list[str]:
        """`seen` is the table as it had been told when the line was typed: a letter or `again` means that."""
        if timed := _TIMED_WAIT.fullmatch(line):
            return ["wait", timed[1]]
        if move := offer_lines.lettered_moves(seen).get(" ".join(split(line))):
            # After "Which suit?", "d" is diamonds.
            with contextlib.suppress(Unclear):
                if asked and (answer := parse(line, seen, asked, control=self._control)) in asked.options:
                    return answer
            return move
        words = parse(line, self._narrator.status, asked, control=self._control)
        if words == ["again"] and is_between_rounds(seen) and (coming := seen.get("next")):
            return ["agree", coming["id"]]
        if words[0] in ("again", "terms") and words[1:] and is_file(words[1]):
            words[1] = self._load_game(words[1])
        return words

    def _load_game(self, file: str) -> str:
        name = find_game(file).name
        self._control.call("load-game", FILES[name])
        return name

    def _obey(self, words: list[str]) -> None:
        status = self._narrator.status
        match words[0]:
            case "help":
                self._show(*help_lines(status, self._control.call("usage")["usage"]))
            case "rules":
                self._show(teach(make_rules(status["game"], status["rules"])))
            case "learn":
                pages = lesson_pages(make_rules(status["game"], status["rules"]))
                give_lesson(pages, self._show, self._lines.read if self._typed else None)
                self._show(*views.next_step(self._narrator.status, self._narrator.reader))
            case "games":
                self._show(*game_lines.game_lines())
            case "events":
                self._show(*views.story(self._control.call("events")["news"], status) or ["Nothing yet."])
            case "web":
                self._show(*self._invite_browsers(status))
            case "pace":
                self._change_pace(words[1])
            case "status":
                self._show(*views.table(status, self._narrator.reader))
            case "hand":
                self._show(*views.hand(status))
            case "hint":
                self._narrator.remark(*views.hint(self._control.call("hint")))
            case "wait" if self._typed:
                self._show(*views.next_step(status, self._narrator.reader))
            case "wait":
                if not self._narrator.wait_until(_wait_is_over, float(words[1]) if words[1:] else math.inf):
                    self._show(out_of_time(self._narrator.status))
            case "quit":
                self._quit(status)
            case "leave":
                self._control.call("leave")
                self._done = self.has_left = True
            case verb if self._typed and (verb in _SLOW or verb not in COMMANDS):
                # Meanwhile the player can still type: to chat, to look at their cards, or to quit.
                threading.Thread(target=self._call_aside, args=[words], daemon=True).start()
            case _ if self._typed:
                self._control.call(*words)
            case _:
                self._narrator.catch_up(self._control.call(*words)["status"])
        if words[0] == "hands-on":
            self._show(f"Hands-on play is {words[1]}.")
            if self._preferences:
                self._preferences.hands_on = words[1] == "on"

    def _change_pace(self, typed: str) -> None:
        if not self._preferences:
            raise FishError("Play is paced only at a terminal: here it is told as it happens.")
        self._preferences.pace = pace = next(pace for pace in PACES if pace == typed)
        self._narrator.pacer.change(pace)
        self._show(f"The pace is {pace}." + " Press Enter for each step." * (pace == "step"))

    def _call_aside(self, words: list[str]) -> None:
        try:
            self._control.call(*words)
        except FishError as refusal:
            if not self._done and not self._narrator.ended:
                with contextlib.suppress(OSError):
                    self._narrator.remark(str(refusal))

    def _quit(self, status: Status) -> None:
        if (
            not self._typed
            or status["phase"] == "lobby"
            or is_between_rounds(status)
            or status.get("watching")
        ):
            self._done = True
            return
        self._show(
            "Do you want to come back later, or leave for good?",
            '  Type "later", "leave", or just press Enter to keep playing.',
        )
        try:
            answer = set(split(self._lines.read()))
        except EOFError:
            answer = {"later"}
        if answer & {"later", "back", "quit"} and "leave" not in answer:
            self._done = True
        elif "leave" in answer and answer <= {"leave", "for", "good"}:
            self._obey(["leave"])
        else:
            self._show("You keep playing.")


def _wait_is_over(status: Status) -> bool:
    yours_to_start = status["phase"] == "lobby" and status["host"] and not status["seats"]
    finished = status["phase"] == "over" and status["you"] not in status["again"]
    return bool(status["moves"]) or status["phase"] == "paused" or finished or yours_to_start


def _is_up_to_people(status: Status) -> bool:
    if status["phase"] != "playing":
        return not is_dealing(status)
    return bool(status["moves"]) or is_anothers_turn(status)
