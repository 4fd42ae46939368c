"""The first screen: play the computer, open a table, join or watch one nearby, or go back to a game."""

import threading
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region
from textual.screen import Screen
from textual.widgets import Static

from p2p_fish.client.nearby import Nearby, TableWatcher
from p2p_fish.errors import FishError
from p2p_fish.faces.screen.art.canvas import Canvas, shorten
from p2p_fish.faces.screen.art.parts import FISH
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import LineDialog, Question, message
from p2p_fish.faces.screen.frame.widgets import Item, KeyBar, Menu, Picture, words
from p2p_fish.faces.screen.lobby.game_list import GameList
from p2p_fish.faces.screen.lobby.past_games import PastGames
from p2p_fish.faces.screen.lobby.setup import SetupScreen
from p2p_fish.faces.screen.lobby.terms_text import rule_label, unusual
from p2p_fish.faces.screen.pages.lesson_screen import Lesson
from p2p_fish.faces.screen.pages.phones import Phones
from p2p_fish.faces.text.sentences import game_title
from p2p_fish.locale.messages import listed
from p2p_fish.net.addresses import parse_address
from p2p_fish.node.history.archive import Unfinished, default_name, unfinished_games
from p2p_fish.node.last_setup import last_setup
from p2p_fish.plugins.catalog import GAMES, all_games, make_rules
from p2p_fish.store.home import Home
from p2p_fish.store.preferences import Preferences
from p2p_fish.text import MAX_NAME, MAX_TITLE, clean, counted, is_blank
from p2p_fish.view.plan import Plan

_HOW_TO_CHOOSE = "Click, or use ↑ ↓ and Enter."


class LobbyScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "Learn a game"),
        Binding("q,Q", "app.quit", "Quit"),
    ]

    def __init__(self, plan: Plan, take_seat: Callable[[Plan], None]) -> None:
        super().__init__()
        self._plan = plan
        self._take_seat = take_seat
        self._tables: list[Nearby] = []
        self._home = Home(plan.home)
        self._unfinished: list[Unfinished] = []
        self._trouble = ""
        self._stop_looking = threading.Event()

    def compose(self) -> ComposeResult:
        yield Picture(lambda canvas: _draw_welcome(canvas, self._plan.name), id="welcome")
        with Vertical(classes="middle"):
            yield Menu("What would you like to do?")
            yield Static(_HOW_TO_CHOOSE, classes="aside")
        yield KeyBar()

    def on_mount(self) -> None:
        self.wake()

    def on_unmount(self) -> None:
        self.rest()

    def wake(self) -> None:
        """Find out who is playing, and look out for tables until `rest`."""
        self._stop_looking = threading.Event()
        self._greet(self._plan.name)
        in_background(
            self, partial(self._look, self._stop_looking), lambda _: None, partial(self.show_tables, [])
        )

    def rest(self) -> None:
        self._stop_looking.set()
        self._tables = []

    def _look(self, stop: threading.Event) -> None:
        def changed(tables: list[Nearby]) -> None:
            if not stop.is_set():
                self.call_later(self.show_tables, tables, watcher.problem or "")

        watcher = TableWatcher(self._plan.interface, changed)
        watcher.start()
        stop.wait()
        watcher.stop()

    def show_tables(self, tables: list[Nearby], trouble: str = "") -> None:
        self._tables, self._trouble = tables, trouble
        self._redraw()

    def _greet(self, name: str | None) -> None:
        def read_profile() -> tuple[str, list[Unfinished]]:
            chosen = name or default_name(self._home)
            return chosen, unfinished_games(self._home, chosen)

        def greet(profile: tuple[str, list[Unfinished]]) -> None:
            self._plan, self._unfinished = replace(self._plan, name=profile[0]), profile[1]
            self.query_one(Menu).highlighted = None
            self._redraw()

        def failed(why: str) -> None:
            greet((name or "Player", []))
            self.app.push_screen(message("Your saved games can't be read", why))

        in_background(self, read_profile, greet, failed)

    def _redraw(self) -> None:
        if self._plan.name is None:
            return
        past = partial(PastGames, self._home, self._plan.name)
        items = [
            *map(self._resume_item, self._unfinished),
            Item("solo", "Play the computer", partial(self._choose_game, "solo")),
            Item("host", "Open a table for friends", partial(self._choose_game, "host")),
            Item("phones", "Play on phones and tablets", lambda: self.app.push_screen(Phones(self._plan))),
            None,
            *self._table_items(),
            Item("address", "Join by address", self._ask_address, "  if your friend's table doesn't show"),
            None,
            Item("learn", "Learn a game", self.action_help),
            Item("past", "My past games and wins", lambda: self.app.push_screen(past())),
            Item("name", "Change my name", self._ask_name),
        ]
        self.query_one(Menu).offer(items)
        self.query_one("#welcome", Picture).redraw()
        self.query_one(".aside", Static).update(words(self._trouble or _HOW_TO_CHOOSE))

    def _resume_item(self, game: Unfinished) -> Item:
        others = listed([name for name in game.players if name != game.name])
        aside = f"{listed(game.others)} may be waiting!" if game.others else f"with {others}"
        resume = partial(self._take_seat, replace(self._plan, kind="resume", target=game.id))
        return Item(
            f"resume {game.id}", f"Go back to {game_title(game.game)}", resume, shorten(f"  {aside}", 46)
        )

    def _table_items(self) -> list[Item]:
        if not self._tables:
            return [
                Item(
                    "none", "No tables can be seen." if self._trouble else "Looking for tables nearby…", None
                )
            ]
        titles = [shorten(table.table, 24) for table in self._tables]
        items = {}
        for table, title in zip(self._tables, titles, strict=True):
            who = listed(table.seated) if table.seated else counted(table.players, "player")
            about = [game_title(table.game), *["in play"] * table.playing, *["private"] * table.private, who]
            about = ["can't be joined"] if table.problem else about
            if titles.count(title) > 1:
                about.insert(0, f"{table.host} at {table.address}")
            key = f"table {table.address}"
            items[key] = Item(
                key,
                f"Join {title}",
                partial(self._consider, table),
                shorten(f"  {', '.join(about)}", 65 - len(title)),
            )
        return list(items.values())

    def _choose_game(self, kind: Literal["solo", "host"]) -> None:
        plan = replace(self._plan, kind=kind, bots=1, level="easy")
        if (last := last_setup(self._home, kind)) and last.game in all_games():
            plan = replace(plan, **asdict(last))
        if kind == "host":
            plan = replace(plan, title=clean(f"{plan.name}'s table", MAX_TITLE))

        def set_up(game: str) -> None:
            rules = plan.rules if game == plan.game else {}
            self.app.push_screen(SetupScreen(replace(plan, game=game, rules=rules), self._take_seat))

        heading = "Play the computer" if kind == "solo" else "Open a table"
        self.app.push_screen(GameList(heading, plan.game, plan.bots + 1, set_up))

    def _consider(self, table: Nearby) -> None:
        """Show unusual rules before joining: a table that is nearly full starts as soon as one sits down."""
        if table.problem:
            self.app.push_screen(message(table.table, table.problem))
            return
        helps = (
            {rule.key: f"  ({rule.help})" for rule in GAMES[table.game].house_rules}
            if table.game in GAMES
            else {}
        )
        rules = [
            f"  {rule_label(key)}: {value}{helps.get(key, '')}"
            for key, value in unusual(table.game, table.rules).items()
        ]
        who = listed(table.seated or [table.host])
        doing = "are in the middle of" if table.playing else "will play"
        text = "\n".join(
            [f"{who} {doing} {game_title(table.game)}{' with house rules:' if rules else '.'}", *rules]
        )
        answers: dict[str, Callable[[], object] | None] = {}
        if table.free:
            answers["Join the next round, and watch until then" if table.playing else "Join"] = partial(
                self._join, table.address
            )
        if table.watchers:
            answers["Only watch"] = partial(
                self._take_seat, replace(self._plan, kind="watch", target=table.address)
            )
        self.app.push_screen(Question(table.table, text, {**answers, "Not now": None}))

    def _join(self, target: str) -> None:
        self._take_seat(replace(self._plan, kind="join", target=target))

    def _ask_address(self) -> None:
        def check(typed: str) -> str:
            if parse_address(typed) is None:
                raise FishError("An address ends in a colon and a number, like 192.168.1.20:40123.")
            return typed

        text = "Type the address that your friend's screen shows, such as 192.168.1.20:40123."
        self.app.push_screen(LineDialog("Join by address", text, "", check, self._join))

    def _ask_name(self) -> None:
        def check(typed: str) -> str:
            if not is_blank(name := clean(typed, MAX_NAME)):
                return name
            raise FishError("Type a name first.")

        text = "What should the others call you?"
        self.app.push_screen(LineDialog("Your name", text, self._plan.name or "", check, self._greet))

    def action_help(self) -> None:
        def teach(game: str) -> None:
            Preferences(self._home).offered_lesson(game)
            self.app.push_screen(Lesson(make_rules(game, {})))

        self.app.push_screen(GameList("Learn a game", self._plan.game, 2, teach))


def _draw_welcome(canvas: Canvas, name: str | None) -> None:
    whole = canvas.region
    top = max(0, whole.height - 6 - 2 * (whole.height > 9))
    x = (whole.width - 52) // 2
    canvas.put(x - 12, top + 2, FISH, "accent bold")
    canvas.put(x - 4, top + 1, "°", "talk")
    canvas.put(x - 3, top, "°", "talk")
    for letter, suit in zip("P2P FISH", "♦♠♥ ♣♦♠♥", strict=True):
        if letter == " ":
            x += 3
            continue
        ink = "paper red-suit bold" if suit in "♥♦" else "paper bold"
        face = canvas.card(Region(x, top, 7, 5), "paper")
        for y, row in enumerate((suit, letter.center(5), suit.rjust(5)), face.y):
            canvas.put(face.x, y, row, ink)
        x += 7
    canvas.put(x + 4, top + 3, "<°)))><", "good bold")
    canvas.put(x + 3, top + 2, "°", "talk")
    if name:
        canvas.centre(whole, top + 5 + (whole.height > 9), f"Hello, {name}!", "accent bold")
