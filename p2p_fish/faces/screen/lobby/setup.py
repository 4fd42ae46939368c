"""Setting a game up from its presets: to play the computer, to open a table, or as a table's next round."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Static

from p2p_fish.actions import HOST, SOLO
from p2p_fish.client import games
from p2p_fish.client.home import LEVEL_LABELS, PACE_LABELS, Home, Preferences
from p2p_fish.errors import FishError
from p2p_fish.faces.screen.art.canvas import padded, shorten, width_of
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import LineDialog, Question, TitledScreen, message
from p2p_fish.faces.screen.frame.widgets import Item, Menu, dial, switch, words
from p2p_fish.faces.screen.lobby.game_list import length_in_words
from p2p_fish.faces.screen.pages.help import help_page
from p2p_fish.faces.screen.pages.lesson_screen import LessonScreen
from p2p_fish.locale.messages import Message, joined
from p2p_fish.text import MAX_TITLE, clean
from p2p_fish.view.plan import Plan

PACE = Message("screen.pace", "Pace")
NEXT_ROUND = Message("screen.next-terms", "The next round")
_CARDS = Message("screen.which-cards", "Cards")
_TABLE_NAME = Message("screen.table-name", "Table name")
# For each kind of set-up: its heading, and its first row.
_WORDS = {
    "solo": (SOLO["label"], Message("screen.start", "Start the game!")),
    "host": (HOST["label"], Message("screen.open", "Open the table!")),
    "next": (NEXT_ROUND, Message("screen.offer", "Offer it to the table")),
}
_SWITCHES = {
    "private": (
        Message("screen.private", "Private"),
        Message("screen.private-about", "Players knock, and you let them in"),
    ),
    "talk": (Message("screen.talk", "Talk"), Message("screen.talk-about", "Players may write to each other")),
    "watchers": (
        Message("screen.allow-watchers", "Watchers"),
        Message("screen.watchers-about", "Others may watch"),
    ),
}


def pace_dial(preferences: Preferences, change: Callable[[str], object]) -> Item:
    about = Message("screen.pace-about", "How fast play is shown")
    return dial(
        PACE, preferences.pace, {str(pace): label for pace, label in PACE_LABELS.items()}, change, about
    )


class SetupScreen(TitledScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", Message("screen.key-rules", "Rules")),
        Binding("l,L", "learn", Message("screen.key-learn", "Learn in pictures")),
    ]

    def __init__(self, plan: Plan, begin: Callable[[Plan], None], seated: int = 0) -> None:
        """With `seated`, it is the next round of a table that has so many."""
        self._kind = "next" if seated else plan.kind
        self._game = games.game_info(plan.game)
        super().__init__(self._game["title"], _WORDS[self._kind][0])
        self._plan, self._begin = plan, begin
        self._preferences = Preferences(Home(plan.home))
        self._every_rule = False
        self._lengths: dict[object, int] = {}
        try:
            wanted = games.checked_rules(plan.game, plan.rules)
        except FishError:
            wanted, self._plan = {}, replace(plan, rules={})
        self._players = games.suitable_players(plan.game, self._plan.rules, seated or plan.bots + 1)
        # Start from the preset that has these rules. With none given, start from the first.
        self._cards = self._plan.rules.get(games.SETS, "")
        presets = games.presets(plan.game, self._players, self._cards)
        self._preset = next(
            (each["id"] for each in presets if not self._plan.rules or each["rules"] == wanted), None
        )

    def on_mount(self) -> None:
        self._change()

    def _change(self, **changes: Any) -> None:
        self._plan = replace(self._plan, **changes)
        presets = games.presets(self._plan.game, self._players, self._cards)
        if chosen := next((each for each in presets if each["id"] == self._preset), None):
            self._plan = replace(self._plan, rules=chosen["changes"])
        rules = {key: value for key, value in self._plan.rules.items() if key != games.SETS}
        self._plan = replace(self._plan, rules=rules | {games.SETS: self._cards} if self._cards else rules)
        problem = self._problem() or games.rules_warning(self._plan.game, self._plan.rules, self._players)
        self.query_one(Menu).offer(self._items(presets))
        self.query_one(".problem", Static).update(words(problem))

    def _problem(self) -> str:
        try:
            games.checked_rules(self._plan.game, self._plan.rules, self._players)
        except FishError as error:
            return error.message
        return ""

    def _items(self, presets: list[games.PresetInfo]) -> list[Item | None]:
        game, go = self._game, Item("begin", _WORDS[self._kind][1], self._go)
        if self._every_rule:
            back = Item(
                "rules", Message("screen.short-list", "Back to the short list"), self._fold, self._length()
            )
            return [go, back, None, *map(self._rule_item, game["house_rules"])]

        width = max((width_of(each["title"]) for each in presets), default=0)
        ways: list[Item | None] = [self._preset_item(each, width) for each in presets]
        if game["house_rules"]:
            own = (
                ""
                if self._preset
                else joined([Message("screen.own-rules", "your own"), self._length()], ", ")
            )
            ways = [
                None,
                *ways,
                Item("rules", Message("screen.all-rules", "All the rules…"), self._fold, own),
            ]
        cards = [self._cards_item()] if game["takes_sets"] else []
        if self._kind == "next":
            return [go, *cards, *ways]
        hands_on = switch(
            Message("screen.hands-on", "Hands-on"),
            self._preferences.hands_on,
            partial(self._prefer, "hands_on"),
            Message("screen.hands-on-about", "Do every part of your turn yourself"),
        )
        table = self._host_items() if self._kind == "host" else []
        return [
            go,
            None,
            *self._company(),
            *cards,
            *ways,
            None,
            *table,
            pace_dial(self._preferences, partial(self._prefer, "pace")),
            hands_on,
        ]

    def _length(self) -> str:
        """A length comes from trial games, so it is empty until they have been played."""
        plan, players = self._plan, self._players
        key = (plan.game, players, *plan.rules.items())

        def note(minutes: int) -> None:
            self._lengths[key] = minutes
            self._change()

        if key not in self._lengths:
            self._lengths[key] = 0
            in_background(self, partial(games.usual_minutes, plan.game, plan.rules, players), note)
        return length_in_words(self._lengths[key])

    def _company(self) -> list[Item]:
        besides = self._kind == "solo"  # a solo player counts the others

        def change(count: str) -> None:
            self._players = int(count)
            self._change()

        counts = {str(count): str(count - besides) for count in self._game["sizes"]}
        if not besides:
            about = Message("screen.players-about", "How many you expect")
            return [dial(Message("screen.how-many", "Players"), str(self._players), counts, change, about)]
        about = Message("screen.opponents-about", "How many computer players")
        opponents = dial(Message("screen.opponents", "Opponents"), str(self._players), counts, change, about)
        about = Message("screen.level-about", "How well they play")
        level = dial(
            Message("screen.level", "Level"),
            self._plan.level,
            LEVEL_LABELS,
            lambda level: self._change(level=level),
            about,
        )
        return [opponents] if self._game["luck"] else [opponents, level]

    def _cards_item(self) -> Item:
        def take(value: str) -> None:
            self._cards = value
            self._change()

        def ask_for_a_file() -> None:
            text = Message(
                "screen.ask-cards", "Type the name of a CSV file. Each row is a pair, such as: dog,perro"
            )
            self.app.push_screen(
                LineDialog(
                    _CARDS, text, "", lambda typed: games.load_deck(typed.strip(" '\""))["value"], take
                )
            )

        def ask() -> None:
            answers = {title: partial(take, value) for value, title in decks.items()}
            from_file = Message("screen.cards-file", "From a file…")
            self.app.push_screen(Question(_CARDS, "", {**answers, from_file: ask_for_a_file}))

        known = [*games.built_in_decks(), *([games.deck_info(self._cards)] if self._cards else [])]
        decks = {
            "": Message("screen.usual-cards", "Ordinary"),
            **{each["value"]: each["title"] for each in known},
        }
        some = (
            [card for each in known[-1:] for cards in each["sets"] for card in cards] if self._cards else []
        )
        about = shorten(", ".join(dict.fromkeys(some)), 36) or Message(
            "screen.cards-about", "Pictures, or words of your own"
        )
        return dial(_CARDS, self._cards, decks, take, about)._replace(choose=ask)

    def _preset_item(self, preset: games.PresetInfo, width: int) -> Item:
        def choose() -> None:
            self._preset = preset["id"]
            self._change(level=preset["level"] or self._plan.level)

        label = f"({'•' if preset['id'] == self._preset else ' '}) {padded(preset['title'], width)}"
        return Item(
            f"preset {preset['id']}",
            label,
            choose,
            joined([length_in_words(preset["minutes"]), preset["about"]], " – "),
        )

    def _host_items(self) -> list[Item]:
        def change(key: str, on: bool) -> None:
            self._change(**{key: on})

        switches = (
            switch(label, getattr(self._plan, key), partial(change, key), about)
            for key, (label, about) in _SWITCHES.items()
        )
        return [Item("title", _TABLE_NAME, self._ask_title, self._plan.title or ""), *switches]

    def _prefer(self, key: str, value: object) -> None:
        setattr(self._preferences, key, value)
        self._change()

    def _fold(self) -> None:
        self._every_rule = not self._every_rule
        self._change()

    def _rule_item(self, rule: games.HouseRuleInfo) -> Item:
        value, limits = self._plan.rules.get(rule["key"], rule["default"]), rule["numbers"]
        numbers = [str(number) for number in range(limits[0], limits[1] + 1)] if limits else []
        values = [choice for choice in rule["choices"] if choice not in numbers] + numbers

        def change(value: str) -> None:
            self._preset = None
            self._change(rules={**self._plan.rules, rule["key"]: value})

        def ask() -> None:
            text = joined(
                [rule["help"], Message("screen.type-rule", "Type {allowed}.", allowed=rule["allowed"])], "\n"
            )
            read = partial(games.read_rule, self._plan.game, rule["key"])
            self.app.push_screen(LineDialog(rule["label"], text, value, read, change))

        item = dial(
            rule["label"],
            value,
            {each: rule["choice_labels"].get(each, each) for each in values},
            change,
            rule["help"],
        )
        return item._replace(key=f"rule {rule['key']}", choose=ask if limits else item.choose)

    def _ask_title(self) -> None:
        def check(typed: str) -> str:
            if title := clean(typed, MAX_TITLE):
                return title
            raise FishError(Message("screen.no-title", "The table needs a name, so that others can find it."))

        text = Message("screen.ask-title", "Others see this name in their list.")
        self.app.push_screen(
            LineDialog(
                _TABLE_NAME, text, self._plan.title or "", check, lambda title: self._change(title=title)
            )
        )

    def _can_be_played(self) -> bool:
        if problem := self._problem():
            self.app.push_screen(
                message(Message("screen.bad-rules", "These rules don't work together"), problem)
            )
        return not problem

    def action_help(self) -> None:
        if self._can_be_played():
            self.app.push_screen(help_page(games.lesson(self._plan.game, self._plan.rules)))

    def action_learn(self) -> None:
        if self._can_be_played():
            self._preferences.offered_lesson(self._plan.game)
            self.app.push_screen(LessonScreen(games.lesson(self._plan.game, self._plan.rules)))

    def _go(self) -> None:
        if self._can_be_played():
            self._begin(replace(self._plan, bots=self._players - 1 if self._kind == "solo" else 0))
