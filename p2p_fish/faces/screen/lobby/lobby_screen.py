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

from p2p_fish.actions import HOST, SOLO
from p2p_fish.client.games import ListedGame, Wanted, game_info, game_names, game_title, lesson, unusual_rules
from p2p_fish.client.history import UnfinishedGame, unfinished_games
from p2p_fish.client.home import Home, Preferences
from p2p_fish.client.languages import language_names
from p2p_fish.client.nearby import Nearby, TableWatcher, parse_address
from p2p_fish.client.players import default_name, last_setup
from p2p_fish.errors import FishError
from p2p_fish.faces.screen.art.canvas import Canvas, shorten
from p2p_fish.faces.screen.art.parts import FISH
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import NEVER_MIND, LineDialog, Question, message
from p2p_fish.faces.screen.frame.widgets import QUIT, Item, KeyBar, Menu, Picture, words
from p2p_fish.faces.screen.lobby.game_list import GameList
from p2p_fish.faces.screen.lobby.past_games import PastGames, when_in_figures
from p2p_fish.faces.screen.lobby.setup import SetupScreen
from p2p_fish.faces.screen.pages.lesson_screen import LessonScreen
from p2p_fish.faces.screen.pages.phones import ON_PHONES, Phones
from p2p_fish.locale.messages import Message, Plural, joined, listed, speak, worded
from p2p_fish.text import MAX_NAME, MAX_TITLE, clean, is_blank
from p2p_fish.view.plan import Plan

_HOW_TO_CHOOSE = Message("screen.how-to-choose", "Click, or use ↑ ↓ and Enter.")
_TITLE = Message("screen.lobby", "What would you like to do?")
_LEARN = Message("screen.learn-a-game", "Learn a game")
_LANGUAGE = Message("screen.language", "Language")
_BY_ADDRESS = Message("screen.by-address", "Join by address")
_AN_ADDRESS = "192.168.1.20:40123"


class LobbyScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", _LEARN),
        Binding("q,Q", "app.quit", QUIT),
    ]

    def __init__(self, plan: Plan, take_seat: Callable[[Plan], None]) -> None:
        super().__init__()
        self._plan = plan
        self._take_seat = take_seat
        self._tables: list[Nearby] = []
        self._home = Home(plan.home)
        self._unfinished: list[UnfinishedGame] = []
        self._trouble = ""
        self._stop_looking = threading.Event()

    def compose(self) -> ComposeResult:
        yield Picture(lambda canvas: _draw_welcome(canvas, self._plan.name), id="welcome")
        with Vertical(classes="middle"):
            yield Menu(_TITLE)
            yield Static(words(_HOW_TO_CHOOSE), classes="aside")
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
        def read_profile() -> tuple[str, list[UnfinishedGame]]:
            chosen = name or default_name(self._home)
            return chosen, unfinished_games(self._home, chosen)

        def greet(profile: tuple[str, list[UnfinishedGame]]) -> None:
            self._plan, self._unfinished = replace(self._plan, name=profile[0]), profile[1]
            self.query_one(Menu).highlighted = None
            self._redraw()

        def failed(why: str) -> None:
            greet((name or worded(Message("screen.player", "Player")), []))
            self.app.push_screen(message(Message("screen.unreadable", "Your saved games can't be read"), why))

        in_background(self, read_profile, greet, failed)

    def _redraw(self) -> None:
        if self._plan.name is None:
            return
        past = partial(PastGames, self._home, self._plan.name, self._resume)
        items = [
            *map(self._resume_item, self._unfinished),
            Item("solo", SOLO["label"], partial(self._choose_game, "solo")),
            Item(
                "host", Message("screen.host", "Open a table for friends"), partial(self._choose_game, "host")
            ),
            Item("phones", ON_PHONES, lambda: self.app.push_screen(Phones(self._plan))),
            None,
            *self._table_items(),
            Item(
                "address",
                _BY_ADDRESS,
                self._ask_address,
                Message("screen.by-address-about", "if your friend's table doesn't show"),
            ),
            None,
            Item("learn", _LEARN, self.action_help),
            Item(
                "past",
                Message("screen.my-games", "My past games and wins"),
                lambda: self.app.push_screen(past()),
            ),
            *[Item("language", _LANGUAGE, self._ask_language, " · ".join(language_names().values()))]
            * (len(language_names()) > 1),
            Item("name", Message("screen.change-name", "Change my name"), self._ask_name),
        ]
        self.query_one(Menu).offer(items)
        self.query_one("#welcome", Picture).redraw()
        self.query_one(".aside", Static).update(words(self._trouble or _HOW_TO_CHOOSE))

    def _resume(self, table: str) -> None:
        self._take_seat(replace(self._plan, kind="resume", target=table))

    def _resume_item(self, game: UnfinishedGame) -> Item:
        others = listed([name for name in game["players"] if name != game["name"]])
        aside: str = Message("screen.with", "with {names}", names=others)
        if game["others"]:
            aside = Plural(
                "screen.may-wait",
                "{names} may be waiting!",
                "{names} may be waiting!",
                len(game["others"]),
                names=listed(game["others"]),
            )
        label = Message("screen.go-back", "Go back to {title}", title=game["title"])
        aside = joined([aside, when_in_figures(game["when"])], "  ")
        return Item(f"resume {game['id']}", label, partial(self._resume, game["id"]), aside)

    def _table_items(self) -> list[Item]:
        if not self._tables:
            looking = Message("screen.looking", "Looking for tables nearby…")
            return [
                Item(
                    "none",
                    Message("screen.no-tables", "No tables can be seen.") if self._trouble else looking,
                    None,
                )
            ]
        titles = [shorten(table.table, 24) for table in self._tables]
        items = {}
        for table, title in zip(self._tables, titles, strict=True):
            about = [
                Message("screen.host-at", "{name} at {address}", name=table.host, address=table.address)
                if titles.count(title) > 1
                else "",
                Message("screen.unjoinable", "can't be joined") if table.problem else _about_table(table),
            ]
            key, label = f"table {table.address}", Message("screen.join-table", "Join {title}", title=title)
            items[key] = Item(key, label, partial(self._consider, table), joined(about, ", "))
        return list(items.values())

    def _choose_game(self, kind: Literal["solo", "host"]) -> None:
        plan = replace(self._plan, kind=kind, bots=1, level="easy")
        if (last := last_setup(self._home, kind)) and last.game in game_names():
            plan = replace(plan, **asdict(last))
        if kind == "host":
            plan = replace(
                plan,
                title=clean(worded(Message("screen.own-table", "{name}'s table", name=plan.name)), MAX_TITLE),
            )

        def set_up(game: ListedGame, wanted: Wanted) -> None:
            rules = game["rules"] if wanted.minutes else plan.rules if game["game"] == plan.game else {}
            chosen = replace(
                plan, game=game["game"], rules=rules, bots=wanted.players - 1 if wanted.players else plan.bots
            )
            self.app.push_screen(SetupScreen(chosen, self._take_seat))

        self.app.push_screen(GameList((SOLO if kind == "solo" else HOST)["label"], plan, set_up))

    def _consider(self, table: Nearby) -> None:
        """Show unusual rules before joining: a table that is nearly full starts as soon as one sits down."""
        if table.problem:
            self.app.push_screen(message(table.table, table.problem))
            return
        known = game_info(table.game)["house_rules"] if table.game in game_names() else []
        named = {rule["key"]: rule for rule in known}
        lines = [_about_table(table)]
        for key, value in unusual_rules(table.game, table.rules).items():
            rule = named.get(key)
            lines.append(
                joined(
                    [rule["label"], rule["choice_labels"].get(value, value)] if rule else [key, value], ": "
                )
            )
        answers: dict[str, Callable[[], object] | None] = {}
        if table.free:
            later = Message("screen.join-later", "Join the next round, and watch until then")
            answers[later if table.playing else Message("screen.join", "Join")] = partial(
                self._join, table.address
            )
        if table.watchers:
            watch = replace(self._plan, kind="watch", target=table.address)
            answers[Message("screen.only-watch", "Only watch")] = partial(self._take_seat, watch)
        self.app.push_screen(Question(table.table, joined(lines, "\n"), {**answers, NEVER_MIND: None}))

    def _join(self, target: str) -> None:
        self._take_seat(replace(self._plan, kind="join", target=target))

    def _ask_address(self) -> None:
        def check(typed: str) -> str:
            if parse_address(typed) is None:
                raise FishError(
                    Message(
                        "screen.bad-address",
                        "An address ends in a colon and a number, like {example}.",
                        example=_AN_ADDRESS,
                    )
                )
            return typed

        text = Message(
            "screen.ask-address",
            "Type the address that your friend's screen shows, such as {example}.",
            example=_AN_ADDRESS,
        )
        self.app.push_screen(LineDialog(_BY_ADDRESS, text, "", check, self._join))

    def _ask_name(self) -> None:
        def check(typed: str) -> str:
            if not is_blank(name := clean(typed, MAX_NAME)):
                return name
            raise FishError(Message("screen.no-name", "Type a name first."))

        text = Message("screen.ask-name", "What should the others call you?")
        self.app.push_screen(
            LineDialog(
                Message("screen.your-name", "Your name"), text, self._plan.name or "", check, self._greet
            )
        )

    def _ask_language(self) -> None:
        def choose(code: str) -> None:
            Preferences(self._home).set("language", code)
            speak(code)
            self.query_one(Menu).border_title = words(_TITLE)
            self.query_one(KeyBar).redraw()
            self._redraw()

        answers = {name: partial(choose, code) for code, name in language_names().items()}
        self.app.push_screen(Question(_LANGUAGE, "", answers))

    def action_help(self) -> None:
        def teach(game: ListedGame, _: Wanted) -> None:
            Preferences(self._home).offered_lesson(game["game"])
            self.app.push_screen(LessonScreen(lesson(game["game"], {})))

        self.app.push_screen(GameList(_LEARN, self._plan, teach))


def _about_table(table: Nearby) -> str:
    who = listed(table.seated) or Plural("screen.players", "{count} player", "{count} players", table.players)
    private = Message("screen.private-table", "private") if table.private else ""
    return joined([game_title(table.game), table.state, private, who], ", ")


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
        canvas.centre(
            whole,
            top + 5 + (whole.height > 9),
            Message("screen.hello", "Hello, {name}!", name=name),
            "accent bold",
        )
