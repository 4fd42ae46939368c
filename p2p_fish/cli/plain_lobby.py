"""The lobby as a menu of lines. Each choice ends in a command, as a person could have typed it."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import click

from p2p_fish.actions import SOLO
from p2p_fish.cli.options import Settings
from p2p_fish.cli.records import show_replay
from p2p_fish.client import games, history
from p2p_fish.client.home import LEVEL_LABELS, LEVELS
from p2p_fish.client.players import Setup, chosen_name, default_name, last_setup
from p2p_fish.client.printing import show_aside
from p2p_fish.errors import FishError
from p2p_fish.faces.text import game_lines, replays
from p2p_fish.faces.text.menu import answer, any_number, choose, choose_number
from p2p_fish.faces.text.phrases import noted
from p2p_fish.faces.text.views import rules_line
from p2p_fish.locale.messages import Message, listed
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.plugins.rules_file import parse_rule_option
from p2p_fish.table.record import audit
from p2p_fish.view.plan import Plan

_LATEST_GAMES = 9
_WHICH_GAME = Message("lobby.which-game", "Which game?")


class _Entry(NamedTuple):
    command: str  # may be typed in place of its number
    label: str
    run: Callable[[], object]


class PlainLobby:
    def __init__(self, context: click.Context, settings: Settings) -> None:
        self._context = context
        self._settings = settings
        self._home = settings.folder()
        self._wanted = games.ANY_GAME

    def run(self) -> None:
        """Offer the menu until the player has played. After a lesson or a look back, it comes again."""
        if not self._settings.name and not self._home.names():
            self._settings.name = self._ask_name()
        while True:
            kept = history.unfinished_games(self._home, self._settings.name)
            show_aside(*(_waiting_for_you(each) for each in kept if each["others"]))
            playing = [
                _Entry("solo", SOLO["label"], partial(self._open_table, "solo")),
                _Entry("host", Message("lobby.host", "Host a table"), partial(self._open_table, "host")),
                self._entry(Message("lobby.join", "Join a table nearby"), "join", "--plain"),
                *(
                    _Entry("resume", _way_back(each), partial(self._resume, each))
                    for each in kept[:_LATEST_GAMES]
                ),
                self._entry(Message("lobby.watch", "Watch a table nearby"), "watch", "--plain"),
                self._entry(Message("lobby.web", "Let phones and tablets play"), "web"),
            ]
            menu = [
                *playing,
                _Entry("learn", Message("lobby.learn", "Learn a game"), self._learn),
                self._entry(Message("lobby.history", "See your history and wins"), "history"),
                _Entry("replay", Message("lobby.replay", "Replay a past game"), self._replay),
            ]
            question = Message("typed.empty", "What do you want to do?")
            chosen = choose(question, [each.label for each in menu], names=[each.command for each in menu])
            menu[chosen].run()
            if chosen < len(playing):
                return
            show_aside("")

    def _entry(self, label: str, command: str, *arguments: str) -> _Entry:
        return _Entry(command, label, partial(self._command, command, *arguments))

    def _ask_name(self) -> str:
        suggested = default_name(self._home)
        while True:
            typed = answer(
                Message(
                    "lobby.name",
                    "What is your name? Type it, or just press Enter to be {name}.",
                    name=suggested,
                )
            )
            try:
                return chosen_name(typed or suggested)
            except FishError as refusal:
                show_aside(refusal.message)

    def _command(self, name: str, *arguments: str) -> None:
        group = self._context.command
        assert isinstance(group, click.Group)
        command = group.get_command(self._context, name)
        assert command
        with command.make_context(name, list(arguments), parent=self._context) as context:
            command.invoke(context)

    def _resume(self, game: history.UnfinishedGame) -> None:
        self._command("resume", "--plain", f"--name={game['name']}", game["id"])

    def _learn(self) -> None:
        self._command("learn", "--plain", self._choose_game(Plan.game)["game"])

    def _choose_game(self, default: str) -> games.ListedGame:
        """The last choice narrows the list."""
        played = history.last_played(self._home, self._settings.name)
        while True:
            if not (listing := games.listed_games(self._wanted, played)):
                show_aside(game_lines.NONE_SUITS)
                self._wanted = games.ANY_GAME
                continue
            before = next((index for index, game in enumerate(listing) if game["game"] == default), 0)
            narrow = Message("lobby.narrow", "Narrow this list, by players, age and time")
            choices = [*(game_lines.game_line(game, indent=5) for game in listing), narrow]
            names = [game["game"] for game in listing]
            if (index := choose(_WHICH_GAME, choices, before, names)) < len(listing):
                return listing[index]
            self._wanted = games.Wanted(
                any_number(Message("lobby.how-many", "How many will play, with any computer players?")),
                any_number(Message("lobby.age", "How old is the youngest?")),
                any_number(Message("lobby.minutes", "How many minutes do you have?")),
            )

    def _open_table(self, kind: str) -> None:
        last = last_setup(self._home, kind) or Setup()
        listed_game = self._choose_game(last.game)
        game, sizes = listed_game["game"], listed_game["sizes"]
        usual = games.suitable_players(game, {})
        if self._wanted.players:
            players = self._wanted.players
        elif kind == "solo":
            bots = [players - 1 for players in sizes]
            before = last.bots if last.game == game and last.bots in bots else usual - 1
            players = 1 + choose_number(Message("lobby.bots", "How many computer players?"), bots, before)
        else:
            players = choose_number(Message("lobby.players", "How many do you expect to play?"), sizes, usual)
        is_new = self._wanted.minutes or last.game != game or not games.can_play(game, last.rules, players)
        rules = _choose_rules(game, players, self._first_preset(game, players) if is_new else last.rules)
        arguments = ["--plain", "--game", game, *(f"--rule={key}={value}" for key, value in rules.items())]
        if kind == "solo":
            arguments += ["--bots", str(players - 1)]
        if kind == "solo" and not listed_game["luck"]:
            suits = [each["level"] for each in games.presets(game, players) if each["rules"] == rules]
            before = LEVELS.index(next(each for each in (*suits, last.level, Plan.level) if each in LEVELS))
            question = Message("lobby.level", "How well should the computer play?")
            arguments += ["--level", LEVELS[choose(question, list(LEVEL_LABELS.values()), before, LEVELS)]]
        self._command(kind, *arguments)

    def _first_preset(self, game: str, players: int) -> dict[str, str]:
        in_time = (
            each
            for each in games.presets(game, players)
            if each["minutes"] <= (self._wanted.minutes or math.inf)
        )
        return next((preset["rules"] for preset in in_time), {})

    def _replay(self) -> None:
        past = history.past_games(self._home, self._settings.name)["games"]
        if not (finished := [game for game in past if game["finished"]][:_LATEST_GAMES]):
            show_aside(Message("lobby.no-replay", "You have finished no game yet."))
            return
        choices = [noted(replays.dated(game), [listed(game["players"])]) for game in finished]
        record = history.record(
            self._home, self._settings.name, finished[choose(_WHICH_GAME, choices, 0)]["id"]
        )
        show_replay(self._settings, audit(record, pinned_game), plain=True)


def _waiting_for_you(game: history.UnfinishedGame) -> Message:
    return Message(
        "lobby.waiting",
        '{names} may be waiting for you at "{table}".',
        names=listed(game["others"]),
        table=game["table"],
    )


def _way_back(game: history.UnfinishedGame) -> Message:
    title, table, names = game["title"], game["table"], listed(game["others"])
    if names:
        return Message(
            "lobby.resume",
            'Return to {title} at "{table}", with {names}',
            title=title,
            table=table,
            names=names,
        )
    return Message(
        "lobby.resume-solo", 'Return to {title} at "{table}", against the computer', title=title, table=table
    )


def _choose_rules(game: str, players: int, suggested: dict[str, str]) -> dict[str, str]:
    """Offer the presets, last time's rules if they are none of those, and the house rules themselves."""
    if not (usual := games.checked_rules(game, {})):
        return usual
    ways = {game_lines.preset_line(preset): preset["rules"] for preset in games.presets(game, players)}
    ways = ways or {Message("lobby.usual-rules", "The usual rules"): usual}
    before = games.checked_rules(game, suggested)
    if before not in (usual, *ways.values()):
        ways[Message("lobby.last-rules", "As last time. {rules}", rules=rules_line(before))] = before
    default = next((index for index, rules in enumerate(ways.values()) if rules == before), 0)
    own = Message("lobby.own-rules", "Set the house rules yourself")
    index = choose(Message("lobby.how", "How do you want to play?"), [*ways, own], default)
    return list(ways.values())[index] if index < len(ways) else _ask_rules(game, before, players)


def _ask_rules(game: str, before: dict[str, str], players: int) -> dict[str, str]:
    show_aside(*game_lines.house_rule_lines(game, before))
    while True:
        line = answer(
            Message(
                "lobby.type-rules",
                "Type your changes as RULE=VALUE, with spaces between them, or just press Enter.",
            )
        )
        try:
            return games.checked_rules(game, before | dict(map(parse_rule_option, line.split())), players)
        except FishError as refusal:
            show_aside(refusal.message)
