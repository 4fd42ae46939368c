"""One player's stay at a table, from the waiting room to the last round, through a Control."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from p2p_fish.client.control import Control, ReplyStream
from p2p_fish.client.typed import Unclear, parse
from p2p_fish.engine.model.rules import Rules
from p2p_fish.errors import FishError
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import Choices, Question
from p2p_fish.faces.screen.frame.typing_line import TypingLine
from p2p_fish.faces.screen.frame.widgets import Item, KeyBar, Menu
from p2p_fish.faces.screen.lobby.setup import SetupScreen
from p2p_fish.faces.screen.pages.help import help_page, story_page
from p2p_fish.faces.screen.pages.lesson_screen import Lesson, offer_lesson
from p2p_fish.faces.screen.pages.phones import Phones
from p2p_fish.faces.screen.pages.replay_screen import watch_replay
from p2p_fish.faces.screen.show.shown import TableView, to_drop
from p2p_fish.faces.screen.table.felt import Felt
from p2p_fish.faces.screen.table.menu import TableMenu, may_talk, preference_items
from p2p_fish.faces.screen.table.room import Room
from p2p_fish.locale.messages import listed
from p2p_fish.plugins.catalog import all_games, make_rules
from p2p_fish.store.home import Home
from p2p_fish.store.preferences import PACES, Preferences
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import Reply


class TableScreen(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "Help"),
        Binding("h,H", "hint", "Hint"),
        Binding("t,T", "talk", "Talk"),
        Binding("s,S", "story", "Story"),
        Binding("slash,colon", "type", "Type a move"),
        Binding("p,P", "pace", "Pace"),
        Binding("m,M,f2", "menu", "Menu"),
        Binding("d,D", "vote", show=False),
        Binding("q,Q", "stop", "Quit"),
    ]

    def __init__(
        self, control: Control, watch: ReplyStream, plan: Plan, ended: Callable[[str], None]
    ) -> None:
        """`ended` is called once the seat is gone, with the reason if it failed."""
        super().__init__()
        self.view: TableView | None = None
        self._control, self._watch, self._plan, self._ended = control, watch, plan, ended
        self._preferences = Preferences(Home(plan.home))
        self._game = ""
        self._menu: Choices | None = None

    def compose(self) -> ComposeResult:
        yield TypingLine(self._arrange)
        yield KeyBar()

    def on_mount(self) -> None:
        in_background(self, self._follow, lambda _: self._ended(""), self._ended)

    def on_unmount(self) -> None:
        self._watch.close()

    def on_screen_resume(self) -> None:
        self._tick()

    def _follow(self) -> None:
        for reply in self._watch:
            self.call_later(self._hear, reply)

    async def _hear(self, reply: Reply) -> None:
        if self.view is None:
            self.view = TableView(reply["status"], self._preferences.pace)
            await self.mount(Room(self.view, self.obey), Felt(self.view, self.obey, self._arrange))
        status = reply["status"]
        self.view.hear(reply)
        if status["game"] != self._game and not status.get("watching"):
            self._game = status["game"]
            self._with_rules(partial(offer_lesson, self.app, self._preferences))
        if self._menu and self._menu.is_attached:
            self._menu.refill()
        self._tick()

    def _tick(self) -> None:
        for felt in self.query(Felt):
            felt.tick()
            if self.view and self.view.in_room:
                self.query_one(Room).redraw()

    def _arrange(self) -> None:
        """Show the room or the table, whichever the status that has been reached calls for."""
        assert self.view
        room, felt, in_room = self.query_one(Room), self.query_one(Felt), self.view.in_room
        room.display, felt.display = in_room, not in_room
        if in_room:
            room.redraw()
        if not self.query_one(TypingLine).display:
            self.set_focus(room.query_one(Menu) if in_room else felt)
        self.query_one(KeyBar).redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("hint", "vote", "type"):
            return self.game_is_on()
        return action != "talk" or bool(self.view and may_talk(self.view.latest))

    def game_is_on(self) -> bool:
        """Tell whether the player has a game here that they could come back to."""
        status = self.view and self.view.latest
        return bool(status and status["phase"] not in ("lobby", "over") and not status.get("watching"))

    def obey(self, command: list[str]) -> None:
        """Do what a button, a menu or a typed line asks. What isn't the screen's own goes to the seat."""
        assert self.view
        if self._menu:
            self._menu.action_close()
        status = self.view.latest
        match command:
            case ["help" | "rules"]:
                self.action_help()
            case ["learn"]:
                self._with_rules(lambda rules: self.app.push_screen(Lesson(rules)))
            case ["talk" | "menu" | "vote" | "stop" as action]:
                self.call_next(self.run_action, action)
            case ["setup"]:
                self._change_the_game()
            case ["web"]:
                self.app.push_screen(Phones(self._plan, status))
            case ["replay"]:
                watch_replay(self.app, Home(self._plan.home), self._control.name)
            case ["pace", pace]:
                self._set_pace(pace)
            case ["hands-on", "on" | "off" as answer]:
                self._set_hands_on(answer == "on")
            case ["autoplay", "off"]:
                self.view.catch_up()
                self._call(*command)
            case ["hand" | "status" | "wait"]:
                pass  # it is all on the screen already
            case ["games"] if status["host"] and status["phase"] == "over":
                self._change_the_game()
            case ["games"]:
                self._refused(f"The games are {listed([game.title for game in all_games().values()])}.")
            case ["events"]:
                self.action_story()
            case ["quit"]:
                self.app.exit()
            case ["leave"] if status["phase"] != "over":
                self.action_stop()
            case _:
                self._call(*command)

    def _call(self, *command: str) -> None:
        in_background(self, partial(self._control.call, *command), self._answered, self._refused)

    def _answered(self, reply: Reply) -> None:
        # The status in a reply may be older than the last one watched, so only a hint is taken from it.
        if self.view and "hint" in reply and reply["status"]["moves"] == self.view.latest["moves"]:
            self.view.catch_up()
            self.view.show_hint(reply["hint"])
            self._tick()

    def _refused(self, why: str) -> None:
        if self.view:
            self.view.refused(why)
            self._tick()

    def _with_rules(self, use: Callable[[Rules], object]) -> None:
        """Between rounds, the rules that matter are the coming ones."""
        if not self.view:
            return
        status = self.view.latest
        terms = (status.get("next") if status["phase"] == "over" or self.view.in_room else None) or status
        try:
            rules = make_rules(terms["game"], terms["rules"])
        except FishError as error:
            self._refused(str(error))
        else:
            use(rules)

    def _change_the_game(self) -> None:
        def propose(plan: Plan) -> None:
            self.app.pop_screen()
            self._call("terms", plan.game, *(f"{key}={value}" for key, value in plan.rules.items()))

        if coming := self.view and self.view.latest.get("next"):
            plan = Plan(home=self._plan.home, game=coming["game"], rules=coming["rules"])
            self.app.push_screen(SetupScreen(plan, propose, seated=len(coming["players"])))

    def action_help(self) -> None:
        self._with_rules(lambda rules: self.app.push_screen(help_page(rules)))

    def action_story(self) -> None:
        if self.view:
            self.app.push_screen(story_page(self.view))

    def action_hint(self) -> None:
        self._call("hint")

    def action_pace(self) -> None:
        if self.view:
            self._set_pace(PACES[(PACES.index(self.view.playback.pace) + 1) % len(PACES)])

    def _set_pace(self, pace: str) -> None:
        if self.view and pace in PACES:
            self._preferences.pace = self.view.playback.pace = pace
            self._tick()

    def _set_hands_on(self, wanted: bool) -> None:
        self._preferences.hands_on = wanted
        self._call("hands-on", "on" if wanted else "off")

    def action_menu(self) -> None:
        def items() -> list[Item | None]:
            assert self.view
            menu = TableMenu(self.app, self.view.latest, self.obey)
            dials = preference_items(self._preferences, self._set_pace, self._set_hands_on)
            return [*dials, None, *(menu.in_the_room() if self.view.in_room else menu.in_play())]

        if self.view:
            self._menu = Choices("At this table", items)
            self.app.push_screen(self._menu)

    def action_vote(self) -> None:
        names = to_drop(self.view.latest) if self.view else []
        if not names:
            self._refused("Nobody is holding up the game.")
            return
        text = "If all the others vote for it too, the game goes on, and they are out of this round."
        answers = {
            "Keep waiting": None,
            f"Carry on without {listed(names)}": partial(self._call, "drop", *names),
        }
        self.app.push_screen(Question("Tired of waiting?", text, answers))

    def action_stop(self) -> None:
        leave = partial(self._call, "leave")
        if self.game_is_on():
            text = "If you come back later, your cards are kept and the game waits for you."
            answers = {"Keep playing": None, "Come back later": self.app.exit, "Leave for good": leave}
            self.app.push_screen(Question("Stop playing?", text, answers))
        else:
            self.app.push_screen(
                Question("Going?", "Do you want to leave this table?", {"Stay": None, "Leave": leave})
            )

    def action_talk(self) -> None:
        def say(line: str) -> bool:
            self._call("say", line)
            return True

        self.query_one(TypingLine).open("Say:", "Good luck!", say)

    def action_type(self) -> None:
        view, asked = self.view, None
        assert view

        def read(line: str) -> bool:
            nonlocal asked
            try:
                command = parse(line, self._control.call("status")["view"], asked, control=self._control)
            except FishError as question:
                asked = question if isinstance(question, Unclear) else None
                self._refused(str(question))
                return False
            view.catch_up()
            view.story.you_moved()
            self.obey(command)
            self._tick()
            return True

        example = " ".join(next(iter(view.latest["moves"]), ["hint"]))
        self.query_one(TypingLine).open("Your move:", example, read)
