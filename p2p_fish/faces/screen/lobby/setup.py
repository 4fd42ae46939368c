"""Setting a game up from its presets: to play the computer, to open a table, or as a table's next round."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Static

from p2p_fish.bots import LEVELS
from p2p_fish.engine.model.rules import BadRules, HouseRule, Preset, Rules
from p2p_fish.errors import FishError
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import LineDialog, TitledScreen, message
from p2p_fish.faces.screen.frame.widgets import Item, Menu, dial, switch, words
from p2p_fish.faces.screen.lobby.game_list import fitting_number, length_of
from p2p_fish.faces.screen.lobby.terms_text import rule_label, unusual
from p2p_fish.faces.screen.pages.help import help_page
from p2p_fish.faces.screen.pages.lesson_screen import Lesson
from p2p_fish.faces.screen.table.menu import preference_items
from p2p_fish.plugins.catalog import GAMES, all_games, make_rules
from p2p_fish.store.home import Home
from p2p_fish.store.preferences import Preferences
from p2p_fish.text import MAX_TITLE, clean
from p2p_fish.view.plan import Plan


class SetupScreen(TitledScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "Rules"),
        Binding("l,L", "learn", "Learn in pictures"),
    ]

    def __init__(self, plan: Plan, begin: Callable[[Plan], None], seated: int = 0) -> None:
        """With `seated`, it is the next round of a table that has so many."""
        heading = (
            "The next round" if seated else "Play the computer" if plan.kind == "solo" else "Open a table"
        )
        super().__init__(heading, plan.name or "")
        self._plan, self._begin, self._seated = plan, begin, seated
        self._preferences = Preferences(Home(plan.home))
        self._players = seated or max(plan.bots + 1, 2)
        self._preset: Preset | None = None
        self._every_rule = False
        self._lengths: dict[object, str] = {}
        self._take_game(plan.game, plan.rules)

    def on_mount(self) -> None:
        self._change()

    def _take_game(self, name: str, rules: Mapping[str, str]) -> None:
        """Start from the preset that has these rules. With none given, start from the first."""
        game = GAMES[name]
        try:
            wanted = make_rules(name, rules)
        except BadRules:
            wanted, rules = make_rules(name, {}), {}
        self._players = self._seated or fitting_number(wanted, self._players)
        self._plan = replace(self._plan, game=name, rules=dict(rules))
        same = (
            each for each in game.presets if unusual(name, each.values(self._players)) == unusual(name, rules)
        )
        self._preset = next(same if rules else iter(game.presets), None)

    def _rules(self) -> Rules:
        rules = make_rules(self._plan.game, self._plan.rules)
        rules.check(self._players)
        return rules

    def _change(self, **changes: Any) -> None:
        self._plan = replace(self._plan, **changes)
        if self._preset:
            self._plan = replace(self._plan, rules=self._preset.values(self._players))
        try:
            problem = self._rules().warning(self._players)
        except BadRules as error:
            problem = str(error)
        self.query_one(Menu).offer(self._items())
        self.query_one(".problem", Static).update(words(problem))

    def _items(self) -> list[Item | None]:
        plan, game = self._plan, GAMES[self._plan.game]
        go = (
            "Offer it to the table"
            if self._seated
            else "Start the game!"
            if plan.kind == "solo"
            else "Open the table!"
        )
        if self._every_rule:
            back = Item("rules", "Back to the short list", self._fold, f"  {self._length(plan.rules)}")
            return [Item("begin", go, self._go), back, None, *map(self._rule_item, game.house_rules)]
        names = {each.title: name for name, each in all_games().items()}

        def change_game(title: str) -> None:
            self._take_game(names[title], {})
            self._change()

        about = (
            f"Ages {game.ages}" * bool(game.ages) if game.presets else self._length(plan.rules).capitalize()
        )
        ways: list[Item | None] = [*map(self._preset_item, game.presets)]
        if game.house_rules:
            own = "" if self._preset else f"  your own, {self._length(plan.rules)}"
            ways = [None, *ways, Item("rules", "All the rules…", self._fold, own)]
        items = [Item("begin", go, self._go), None, dial("Game", game.title, list(names), change_game, about)]
        if self._seated:
            return [*items, *ways]
        table = self._host_items() if plan.kind == "host" else []
        dials = preference_items(
            self._preferences, partial(self._prefer, "pace"), partial(self._prefer, "hands_on")
        )
        return [*items, *self._company(), *ways, None, *table, *dials]

    def _length(self, values: Mapping[str, str]) -> str:
        """A length comes from trial games, so it is empty until they have been played."""
        key = (self._plan.game, self._players, *values.items())
        if key not in self._lengths:
            self._lengths[key] = ""
            game, players = self._plan.game, self._players

            def note(length: str) -> None:
                self._lengths[key] = length
                self._change()

            in_background(self, lambda: length_of(make_rules(game, values), players), note, lambda _: None)
        return self._lengths[key]

    def _company(self) -> list[Item]:
        plan, game = self._plan, GAMES[self._plan.game]
        besides = plan.kind == "solo"  # a solo player counts the others

        def change(count: str) -> None:
            self._players = int(count) + besides
            self._change()

        counts = [str(count - besides) for count in game.players]
        label, about = (
            ("Opponents", "How many computer players") if besides else ("Players", "How many you expect")
        )
        items = [dial(label, str(self._players - besides), counts, change, about)]
        if besides and not game.luck:
            items.append(
                dial(
                    "Level", plan.level, LEVELS, lambda level: self._change(level=level), "How well they play"
                )
            )
        return items

    def _preset_item(self, preset: Preset) -> Item:
        def choose() -> None:
            self._preset = preset
            self._change()

        width = max(len(each.title) for each in GAMES[self._plan.game].presets)
        label = f"({'•' if preset is self._preset else ' '}) {preset.title:{width}}  "
        return Item(
            f"preset {preset.title}",
            label,
            choose,
            f"{self._length(preset.values(self._players)):13}{preset.about}",
        )

    def _host_items(self) -> list[Item]:
        plan = self._plan
        return [
            Item("title", f"{'Table name':14}{plan.title or ''}", self._ask_title),
            switch(
                "Private",
                plan.private,
                lambda on: self._change(private=on),
                "Players knock, and you let them in",
            ),
            switch("Talk", plan.talk, lambda on: self._change(talk=on), "Players may write to each other"),
            switch("Watchers", plan.watchers, lambda on: self._change(watchers=on), "Others may watch"),
        ]

    def _prefer(self, key: str, value: object) -> None:
        setattr(self._preferences, key, value)
        self._change()

    def _fold(self) -> None:
        self._every_rule = not self._every_rule
        self._change()

    def _rule_item(self, rule: HouseRule) -> Item:
        value = self._plan.rules.get(rule.key, rule.default)
        numbers = [str(number) for number in rule.numbers]
        values = [choice for choice in rule.choices if choice not in numbers] + numbers

        def change(value: str) -> None:
            self._preset = None
            self._change(rules={**self._plan.rules, rule.key: value})

        def ask() -> None:
            text = f"{rule.help}. Type {rule.allowed}."
            self.app.push_screen(LineDialog(rule_label(rule.key), text, value, rule.read, change))

        item = dial(rule_label(rule.key), value, values, change, rule.help)._replace(key=f"rule {rule.key}")
        return item._replace(choose=ask) if rule.number else item

    def _ask_title(self) -> None:
        def check(typed: str) -> str:
            if title := clean(typed, MAX_TITLE):
                return title
            raise FishError("The table needs a name, so that others can find it.")

        text = "Others see this name in their list."
        self.app.push_screen(
            LineDialog(
                "Table name", text, self._plan.title or "", check, lambda title: self._change(title=title)
            )
        )

    def _with_rules(self, use: Callable[[Rules], object]) -> None:
        try:
            rules = self._rules()
        except BadRules as error:
            self.app.push_screen(message("These rules don't work together", str(error)))
        else:
            use(rules)

    def action_help(self) -> None:
        self._with_rules(lambda rules: self.app.push_screen(help_page(rules)))

    def action_learn(self) -> None:
        self._preferences.offered_lesson(self._plan.game)
        self._with_rules(lambda rules: self.app.push_screen(Lesson(rules)))

    def _go(self) -> None:
        bots = self._players - 1 if self._plan.kind == "solo" else 0
        self._with_rules(lambda _: self._begin(replace(self._plan, bots=bots)))
