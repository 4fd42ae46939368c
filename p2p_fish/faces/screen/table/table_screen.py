"""One player's stay at a table, from the waiting room to the last round, through a Control."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from p2p_fish.actions import Action, action
from p2p_fish.client.control import Control, ReplyStream
from p2p_fish.client.games import (
    Lesson,
    ListedGame,
    Wanted,
    checked_rules,
    game_names,
    game_title,
    lesson,
    rules_at,
)
from p2p_fish.client.home import PACES, Home, Preferences
from p2p_fish.client.typed import Unclear, parse
from p2p_fish.errors import FishError
from p2p_fish.faces.screen.frame.base import FishApp, in_background
from p2p_fish.faces.screen.frame.dialogs import NEVER_MIND, Choices, Question
from p2p_fish.faces.screen.frame.notices import MOST_NUMBERED, NoticeBar
from p2p_fish.faces.screen.frame.typing_line import TypingLine
from p2p_fish.faces.screen.frame.widgets import QUIT, Item, KeyBar, Menu
from p2p_fish.faces.screen.lobby.game_list import GameList
from p2p_fish.faces.screen.lobby.setup import NEXT_ROUND, PACE, SetupScreen, pace_dial
from p2p_fish.faces.screen.pages.help import help_page, sheet_page, story_page
from p2p_fish.faces.screen.pages.lesson_screen import LessonScreen
from p2p_fish.faces.screen.pages.phones import Phones
from p2p_fish.faces.screen.pages.replay_screen import watch_replay
from p2p_fish.faces.screen.show.shown import Showing
from p2p_fish.faces.screen.table.felt import COMING_BACK, Felt
from p2p_fish.faces.screen.table.menu import (
    LAST_TRICK,
    LEARN,
    SCORES,
    SORT,
    is_a_way_out,
    items_of,
    menu_items,
    own_actions,
)
from p2p_fish.faces.screen.table.room import WaitingRoom
from p2p_fish.locale.messages import Message, joined, listed
from p2p_fish.view.model import Notice, Terms
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import Reply


class TableScreen(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", Message("screen.key-help", "Help")),
        Binding("h,H", "hint", Message("screen.key-hint", "Hint")),
        Binding("l,L", "last_trick", LAST_TRICK["label"]),
        Binding("c,C", "sheet", SCORES["label"]),
        Binding("o,O", "sort", SORT["label"]),
        Binding("t,T", "talk", Message("screen.key-talk", "Talk")),
        Binding("s,S", "story", Message("screen.key-story", "Story")),
        Binding("slash,colon", "type", Message("screen.key-type", "Type a move")),
        Binding("p,P", "pace", PACE),
        Binding("m,M,f2", "menu", Message("screen.key-menu", "Menu")),
        Binding("d,D", "notices", show=False),
        Binding("q,Q", "stop", QUIT),
        *(Binding(str(number + 1), f"answer({number})", show=False) for number in range(MOST_NUMBERED)),
    ]
    showing: Showing  # from the first reply on

    def __init__(
        self, control: Control, watch: ReplyStream, plan: Plan, ended: Callable[[FishError | None], None]
    ) -> None:
        """`ended` is called once the seat is gone, with the reason if it failed."""
        super().__init__()
        self.has_heard = False
        self._control, self._watch, self._plan, self._ended = control, watch, plan, ended
        self._preferences = Preferences(Home(plan.home))
        self._game = ""
        self._lesson_offer: list[Notice] = []
        self._menu: Choices | None = None

    def compose(self) -> ComposeResult:
        yield NoticeBar(self.obey)
        yield TypingLine(self._arrange)
        yield KeyBar()

    def on_mount(self) -> None:
        in_background(self, self._follow, self._ended)

    def on_unmount(self) -> None:
        self._watch.close()

    def _follow(self) -> FishError | None:
        try:
            for reply in self._watch:
                self.call_later(self._hear, reply)
        except FishError as error:
            return error
        return None

    async def _hear(self, reply: Reply) -> None:
        view = reply["view"]
        if not self.has_heard:
            self.showing = Showing(view, self._preferences.pace)
            await self.mount(
                WaitingRoom(self.showing, self.obey), Felt(self.showing, self.obey, self._arrange)
            )
            self.showing.table.order = self._preferences.get("order", "")
            self.has_heard = True
        self.showing.hear(view, reply["news"])
        if view["terms"]["game"] != self._game and any(seat["you"] for seat in view["seats"]):
            self._game = view["terms"]["game"]
            self._offer_lesson(view["terms"])
        self._show_notices()
        self._tick()

    def _offer_lesson(self, terms: Terms) -> None:
        """Offer the lesson once, on the first game of its kind, until the player's first move."""
        self._lesson_offer = []
        if self._preferences.is_new_to(terms["game"]):
            self._preferences.offered_lesson(terms["game"])
            text = Message("screen.first-game", "New to {title}?", title=terms["title"])
            self._lesson_offer = [
                Notice(code=text.code, text=text, actions=[LEARN], tone="good", rings=False)
            ]

    def _show_notices(self) -> None:
        cast(FishApp, self.app).show_notices([*self.showing.latest["notices"], *self._lesson_offer])

    def _tick(self) -> None:
        self.query_one(Felt).tick()
        if self._menu:
            self._menu.refill()
        if self.showing.view["stage"] == "waiting":
            self.query_one(WaitingRoom).redraw()

    def _arrange(self) -> None:
        """Show the room or the table, whichever the view that has been reached calls for."""
        room, felt = self.query_one(WaitingRoom), self.query_one(Felt)
        in_room = self.showing.view["stage"] == "waiting"
        room.display, felt.display = in_room, not in_room
        if in_room:
            room.redraw()
        if not self.query_one(TypingLine).display:
            self.set_focus(room.query_one(Menu) if in_room else felt)
        self.query_one(KeyBar).redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("hint", "type"):
            return self.game_is_on()
        if not self.has_heard or action not in ("talk", "last_trick", "sheet", "sort"):
            return self.has_heard
        return any(each["words"] == [action] for each in own_actions(self.showing))

    def game_is_on(self) -> bool:
        """Tell whether the player has a game here that they could come back to."""
        return self.has_heard and any(each["words"] == ["quit"] for each in self.showing.latest["actions"])

    def obey(self, chosen: Action) -> None:
        """Do what a button, a menu or a typed line asks, after any question that goes with it."""
        if self._menu:
            self._menu.action_close()
        if "group" in chosen and "choice" not in chosen:
            among = (each for each in self.showing.latest["actions"] if each.get("group") == chosen["group"])
            choices = {each["choice"]: partial(self.obey, each) for each in among}
            self.app.push_screen(Question(chosen["label"], "", {**choices, NEVER_MIND: None}))
        elif "confirm" in chosen:
            self._ask(
                chosen["label"], chosen["confirm"], {chosen["label"]: partial(self._run, chosen["words"])}
            )
        elif "form" in chosen:
            self._ask_for_a_game(chosen["words"])
        elif chosen.get("weight") == "main" and not is_a_way_out(chosen):
            self._call("if-at", self.showing.view["moment"], *chosen["words"])  # only to what was on show
        else:
            self._run(chosen["words"])

    def _ask(self, heading: str, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        self.app.push_screen(Question(heading, text, {NEVER_MIND: None, **answers}))

    def _run(self, words: list[str]) -> None:
        """What isn't the screen's own goes to the seat."""
        if self._lesson_offer and words[0] in ("move", "learn"):
            self._lesson_offer = []
            self._show_notices()
        match words:
            case ["help" | "rules"]:
                self.action_help()
            case ["learn"]:
                self._teach(LessonScreen)
            case ["talk" | "menu" | "last_trick" | "sheet" | "sort" as page]:
                self.call_next(self.run_action, page)
            case ["web"]:
                self.app.push_screen(Phones(self._plan, self.showing.latest["address"]))
            case ["replay", record]:
                watch_replay(self.app, Home(self._plan.home), self._control.name, record)
            case ["pace", pace]:
                self._set_pace(pace)
            case ["hands-on", "on" | "off" as answer]:
                self._preferences.hands_on = answer == "on"
                self._call(*words)
            case _ if words in COMING_BACK:
                self.showing.catch_up()
                self._call(*words)
            case ["hand", order]:
                self._sort(order)
            case ["status", "trick" | "sheet" as part]:
                self.call_next(self.run_action, "sheet" if part == "sheet" else "last_trick")
            case ["hand" | "status" | "wait"]:
                pass  # it is all on the screen already
            case ["games"]:
                titles = listed(map(game_title, game_names()))
                self._refused(Message("screen.the-games", "The games are {titles}.", titles=titles))
            case ["events"]:
                self.action_story()
            case ["quit"]:
                self.app.exit()
            case _:
                self._call(*words)

    def _call(self, *command: str) -> None:
        in_background(self, partial(self._control.call, *command), self._answered, self._refused)

    def _answered(self, reply: Reply) -> None:
        # The view in a reply may be older than the last one watched, so only a hint is taken from it.
        if "hint" in reply and reply["view"]["offers"] == self.showing.latest["offers"]:
            self.showing.catch_up()
            self.showing.show_hint(reply["hint"])
            self._tick()

    def _refused(self, why: str) -> None:
        self.showing.refused(why)
        self._tick()

    def _teach(self, page: Callable[[Lesson], Screen[None]]) -> None:
        try:
            self.app.push_screen(page(lesson(*rules_at(self.showing.latest))))
        except FishError as error:
            self._refused(error.message)

    def _ask_for_a_game(self, words: list[str]) -> None:
        def propose(plan: Plan) -> None:
            self.app.pop_screen()
            self._call(
                *words,
                plan.game,
                *(f"{key}={value}" for key, value in checked_rules(plan.game, plan.rules).items()),
            )

        def set_up(chosen: ListedGame, wanted: Wanted) -> None:
            earlier = {**(view["room"]["earlier_rules"] if view["room"] else {}), game: rules}.get(
                chosen["game"], {}
            )
            plan = replace(
                self._plan, game=chosen["game"], rules=chosen["rules"] if wanted.minutes else earlier
            )
            self.app.switch_screen(SetupScreen(plan, propose, seated=len((view["room"] or view)["seats"])))

        view = self.showing.latest
        game, rules = rules_at(view)
        self.app.push_screen(GameList(NEXT_ROUND, replace(self._plan, game=game), set_up))

    def action_answer(self, number: int) -> None:
        self.query_one(NoticeBar).answer(number)

    def action_help(self) -> None:
        self._teach(help_page)

    def action_story(self) -> None:
        self.app.push_screen(story_page(self.showing))

    def action_sheet(self) -> None:
        self.app.push_screen(sheet_page(self.showing.table))

    def action_last_trick(self) -> None:
        self.showing.table.looking_back ^= True
        self._tick()

    def action_sort(self) -> None:
        table = self.showing.table
        if codes := [each["code"] for each in table.orders]:
            self._sort(codes[((codes.index(table.order) if table.order in codes else 0) + 1) % len(codes)])

    def _sort(self, order: str) -> None:
        self.showing.table.order = order
        self._preferences.set("order", order)
        self._tick()

    def action_hint(self) -> None:
        self._call("hint")

    def action_pace(self) -> None:
        self._set_pace(PACES[(PACES.index(self.showing.playback.pace) + 1) % len(PACES)])

    def _set_pace(self, pace: str) -> None:
        if pace in PACES:
            self._preferences.pace = self.showing.playback.pace = pace
            self._tick()

    def _open_menu(self, heading: str, items: Callable[[], list[Item | None]]) -> None:
        self._menu = Choices(heading, items)
        self.app.push_screen(self._menu)

    def action_menu(self) -> None:
        self._open_menu(
            Message("screen.menu", "At this table"),
            lambda: [
                pace_dial(self._preferences, self._set_pace),
                None,
                *menu_items(self.showing, self.obey),
            ],
        )

    def action_notices(self) -> None:
        def items() -> list[Item | None]:
            rows: dict[str, Item] = {}
            for notice in self.showing.latest["notices"]:
                for item in (
                    Item(notice["text"], notice["text"], None),
                    *items_of(notice["actions"], self.obey),
                ):
                    rows[item.key] = item
            return [*rows.values()]

        if items():
            self._open_menu(Message("screen.notices", "Notices"), items)
        else:
            self._refused(Message("screen.no-notices", "Nobody is holding up the game."))

    def action_stop(self) -> None:
        ways = [each for each in self.showing.latest["actions"] if is_a_way_out(each)]
        costs = (joined([each["label"], each["confirm"]], ": ") for each in ways if "confirm" in each)
        answers = {each["label"]: partial(self._run, each["words"]) for each in ways}
        self._ask(Message("screen.going", "Going?"), joined(costs, "\n"), answers)

    def action_talk(self) -> None:
        def say(line: str) -> bool:
            self._call("say", line)
            return True

        self.query_one(TypingLine).open(
            Message("screen.say", "Say:"), Message("screen.good-luck", "Good luck!"), say
        )

    def action_type(self) -> None:
        showing, asked = self.showing, None

        def read(line: str) -> bool:
            nonlocal asked
            try:
                words = parse(line, showing.latest, asked, control=self._control)
            except FishError as question:
                asked = question if isinstance(question, Unclear) else None
                self._refused(question.message)
                return False
            showing.catch_up()
            showing.story.you_moved()
            self.obey(
                next(
                    (each for each in showing.latest["actions"] if each["words"] == words),
                    action(line, *words),
                )
            )
            self._tick()
            return True

        example = " ".join(next((each["words"] for each in showing.latest["offers"]), ["hint"]))
        self.query_one(TypingLine).open(Message("screen.your-move", "Your move:"), example, read)
