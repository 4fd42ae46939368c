"""The line prompt: a seat's face for screen readers, plain terminals and pipes."""

import contextlib
import math
import re
import threading
from collections.abc import Callable
from typing import Protocol

from p2p_fish.client import games
from p2p_fish.client.control import Control
from p2p_fish.client.home import PACE_LABELS, PACES, Preferences
from p2p_fish.client.typed import TOO_LONG, Unclear, is_yes, may_be_move, parse
from p2p_fish.errors import FishError
from p2p_fish.faces.text import action_lines, game_lines, offer_lines, views
from p2p_fish.faces.text.lesson_lines import give_lesson
from p2p_fish.faces.text.lines import MAX_LINE
from p2p_fish.faces.text.narrator import Narrator, is_up_to_people
from p2p_fish.locale.messages import Message, joined, listed
from p2p_fish.view.model import TableView
from p2p_fish.words import split

# These needn't see the table as it is now, so the story goes on at its pace.
_UNHURRIED = re.compile(r"\s*(say|pace)\b", re.IGNORECASE)
_TIMED_WAIT = re.compile(r"\s*wait\s+--timeout[\s=]+(\d+\.?\d*|\.\d+)\s*", re.IGNORECASE)
_AT_ONCE_SECONDS = 0.5
_STEP_BY_STEP = Message("prompt.step", 'Press Enter for each step of play, or type "pace normal".')
_KEEP_PLAYING = Message("prompt.keep-playing", "You keep playing.")


class Lines(Protocol):
    def read(self) -> str:
        """Return the next line, or raise EOFError."""

    def interrupt(self) -> None:
        """Make `read` raise EOFError, from any thread."""


def welcome(view: TableView, choosing: bool) -> list[str]:
    lines = [views.heading(view)]
    if not view["room"]:  # the narrator tells of a waiting room
        lines += views.unusual_rules(view["terms"])
        if view["address"]:
            lines.append(
                Message(
                    "prompt.seats", "At the table: {players}.", players=listed(map(views.who, view["seats"]))
                )
            )
    if choosing:
        lines.append(Message("prompt.welcome", '"rules" tells how to play, and "help" lists the commands.'))
    return lines


class Prompt:
    def __init__(
        self,
        control: Control,
        narrator: Narrator,
        lines: Lines,
        show: Callable[..., None],
        preferences: Preferences | None,
        invite_browsers: Callable[[], list[str]],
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
        narrator.on_new_game = self._offer_lesson

    def run(self) -> None:
        """Carry out commands until the player quits or leaves, the lines run out, or the seat ends."""
        if self._narrator.pacer.pace == "step":
            self._show(_STEP_BY_STEP)
        self._narrator.start()
        while not self._done and not self._narrator.ended:
            try:
                line = self._lines.read()
            except EOFError:
                line = "quit"
            if len(line) > MAX_LINE:
                self._narrator.remark(TOO_LONG)
            elif line := line.strip() or self._meaning_of_enter():
                self._take(line)

    def _take(self, line: str) -> None:
        narrator = self._narrator
        narrator.remark()
        seen = narrator.view
        if not self._typed:
            # A line that was written in advance waits for the deal, and a move for the bots' turns.
            narrator.wait_until(lambda view: view["stage"] != "dealing")
            if may_be_move(line, narrator.view):
                narrator.wait_until(is_up_to_people)
            seen = narrator.view
        elif not _UNHURRIED.match(line):
            narrator.hurry()
        if narrator.ended:
            return
        asked, self._asked = self._asked, None
        try:
            self._obey(self._understand(line, asked, seen))
        except FishError as refusal:
            self._asked = refusal if isinstance(refusal, Unclear) else None
            narrator.remark(action_lines.refusal(refusal))

    def _offer_lesson(self, view: TableView) -> None:
        game, title = view["terms"]["game"], view["terms"]["title"]
        if self._preferences and self._preferences.is_new_to(game):
            self._preferences.offered_lesson(game)
            self._show(
                Message(
                    "prompt.lesson",
                    'New to {title}? Type "learn" for a minute of pictures and practice.',
                    title=title,
                )
            )

    def _meaning_of_enter(self) -> str:
        """Enter alone shows what has been held back, or else makes a move that is no choice."""
        if not self._typed or self._narrator.pacer.go_on():
            return ""
        return " ".join(offer_lines.only_move(self._narrator.view) or [])

    def _understand(self, line: str, asked: Unclear | None, seen: TableView) -> list[str]:
        """`seen` is the table as it had been told when the line was typed: a letter or `again` means that."""
        if timed := _TIMED_WAIT.fullmatch(line):
            return ["wait", timed[1]]
        if move := offer_lines.lettered_moves(seen).get(" ".join(split(line))):
            # After "Which suit?", "d" is diamonds.
            with contextlib.suppress(Unclear):
                if asked and (answer := parse(line, seen, asked, control=self._control)) in asked.options:
                    return answer
            return move
        words = parse(line, self._narrator.view, asked, control=self._control)
        if words == ["again"] and seen["room"]:
            return ["if-at", seen["moment"], *words]
        if words[0] in ("again", "terms"):
            words = [_with_deck(word) for word in words]
        if words[0] in ("again", "terms") and words[1:] and words[1].lower().endswith(".py"):
            words[1] = games.load_game(words[1])
            self._control.call("load-game", games.game_files()[words[1]])
        return words

    def _obey(self, words: list[str]) -> None:
        view, reader = self._narrator.view, self._narrator.reader
        match words:
            case ["help"]:
                self._show(*action_lines.help_lines(view, self._control.call("usage")["usage"]))
            case ["rules"]:
                self._show(game_lines.rules_text(*games.rules_at(view)))
            case ["learn"]:
                pages = games.lesson(*games.rules_at(view))["pages"]
                give_lesson(pages, self._show, self._lines.read if self._typed else None)
                self._show(*views.next_step(self._narrator.view, reader))
            case ["games"]:
                self._show(*game_lines.game_lines(games.listed_games()))
            case ["terms"]:
                self._show(*views.how_to_change_terms(view))
            case ["events"]:
                self._show(*views.story(self._control.call("events")["news"]) or [views.NOTHING_YET])
            case ["web"]:
                self._show(*self._invite_browsers())
            case ["pace", pace]:
                self._change_pace(pace)
            case ["status"]:
                self._show(*views.table(view, reader))
            case ["status", part]:
                self._show(*views.on_request(view, part))
            case ["hand", *order]:
                self._narrator.order = order[0] if order else reader.order
                self._show(*views.hand(view, self._narrator.order))
            case ["hint"]:
                self._narrator.remark(*views.hint(self._control.call("hint")))
            case ["wait", *_] if self._typed:
                self._show(*views.next_step(view, reader))
            case ["wait", *seconds]:
                self._wait(float(seconds[0]) if seconds else math.inf)
            case ["quit"]:
                self._quit(view)
            case ["leave"]:
                self._leave(view, ask=self._typed)
            case ["hands-on", switch]:
                self._send(words)
                self._show(views.hands_on(switch == "on"))
                if self._preferences:
                    self._preferences.hands_on = switch == "on"
            case _:
                self._send(words)

    def _wait(self, seconds: float) -> None:
        def is_over(view: TableView) -> bool:
            start = action_lines.offered(view, "start")
            is_yours_to_start = start and start.get("weight") == "main"
            return bool(view["offers"] or view["stage"] in ("paused", "result") or is_yours_to_start)

        if not self._narrator.wait_until(is_over, seconds):
            self._show(views.out_of_time(self._narrator.view))

    def _change_pace(self, typed: str) -> None:
        if not self._preferences:
            raise FishError(
                Message("prompt.no-pace", "Play is paced only at a terminal: here it is told as it happens.")
            )
        self._preferences.pace = pace = next(pace for pace in PACES if pace == typed)
        self._narrator.pacer.change(pace)
        now = Message("prompt.pace", "The pace is now: {pace}.", pace=PACE_LABELS[pace])
        self._show(joined([now, _STEP_BY_STEP if pace == "step" else None]))

    def _send(self, words: list[str]) -> None:
        if not self._typed:
            self._narrator.catch_up(self._control.call(*words))
            return
        # A move returns only after the bots' turns. Meanwhile the player can still talk, look or quit.
        call = threading.Thread(target=self._call_aside, args=[words], daemon=True)
        call.start()
        call.join(_AT_ONCE_SECONDS)

    def _call_aside(self, words: list[str]) -> None:
        try:
            self._control.call(*words)
        except FishError as refusal:
            if not self._done and not self._narrator.ended:
                with contextlib.suppress(OSError):
                    self._narrator.remark(action_lines.refusal(refusal))

    def _leave(self, view: TableView, ask: bool) -> None:
        """With other people at the table, a person is first told what it costs. The seat says so after."""
        leave = action_lines.offered(view, "leave")
        if (
            ask
            and leave
            and "confirm" in leave
            and any(not (seat["you"] or seat["bot"]) for seat in view["seats"])
        ):
            self._show(
                leave["confirm"],
                Message("prompt.leave", 'Type "yes" to leave, or just press Enter to keep playing.'),
            )
            if not is_yes(answer := self._answer("")) and split(answer) != ["leave"]:
                self._show(_KEEP_PLAYING)
                return
        self._control.call("leave")
        self._done = self.has_left = True

    def _quit(self, view: TableView) -> None:
        if not (self._typed and action_lines.offered(view, "quit")):
            self._done = True
            return
        self._show(
            Message("prompt.quit", "Do you want to come back later, or leave for good?"),
            Message("prompt.quit-how", 'Type "later", "leave", or just press Enter to keep playing.'),
        )
        answer = set(split(self._answer("later")))
        if answer & {"later", "back", "quit"} and "leave" not in answer:
            self._done = True
        elif "leave" in answer and answer <= {"leave", "for", "good"}:
            self._leave(view, ask=False)
        else:
            self._show(_KEEP_PLAYING)

    def _answer(self, at_the_end: str) -> str:
        try:
            return self._lines.read()
        except EOFError:
            return at_the_end


def _with_deck(word: str) -> str:
    """Turn "--cards=animals" into the rule that holds the deck."""
    option, _, deck = word.partition("=")
    return f"{games.SETS}={games.deck_value(deck)}" if option == "--cards" else word
