"""The lobby as a menu of lines. Each choice ends in a command, as a person could have typed it."""

from collections.abc import Callable
from functools import partial

import click

from p2p_fish.cli.options import Settings
from p2p_fish.cli.records import show_replay
from p2p_fish.client.printing import show_aside
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.level_names import LEVELS
from p2p_fish.engine.model.rules import BadRules, Rules
from p2p_fish.errors import FishError
from p2p_fish.faces.text import game_lines
from p2p_fish.faces.text.menu import answer, choose, choose_number
from p2p_fish.faces.text.rooms import rules_line
from p2p_fish.faces.text.sentences import game_title
from p2p_fish.locale.messages import listed
from p2p_fish.node.history import archive
from p2p_fish.node.last_setup import Setup, last_setup
from p2p_fish.node.names import chosen_name
from p2p_fish.plugins.catalog import all_games, make_rules
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.plugins.rules_file import parse_rule_option
from p2p_fish.table.record import audit
from p2p_fish.view.plan import Plan

_LATEST_GAMES = 9


class PlainLobby:
    def __init__(self, context: click.Context, settings: Settings) -> None:
        self._context = context
        self._settings = settings
        self._home = settings.folder()

    def run(self) -> None:
        """Offer the menu until the player has played. After a lesson or a look back, it comes again."""
        if not self._settings.name and not self._home.names():
            self._settings.name = self._ask_name()
        while True:
            kept = archive.unfinished_games(self._home, self._settings.name)
            show_aside(
                *(
                    f'{listed(each.others)} may be waiting for you at "{each.table}".'
                    for each in kept
                    if each.others
                )
            )
            playing: dict[str, Callable[[], object]] = {
                "Play the computer": partial(self._open_table, "solo"),
                "Host a table": partial(self._open_table, "host"),
                "Join a table nearby": partial(self._command, "join", "--plain"),
                **{_way_back(each): partial(self._resume, each) for each in kept[:_LATEST_GAMES]},
                "Watch a table nearby": partial(self._command, "watch", "--plain"),
                "Let phones and tablets play": partial(self._command, "web"),
            }
            looking: dict[str, Callable[[], object]] = {
                "Learn a game": lambda: self._command("learn", "--plain", _choose_game(Plan.game).name),
                "See your history and wins": partial(self._command, "history"),
                "Replay a past game": self._replay,
            }
            menu = playing | looking
            chosen = list(menu)[choose("What do you want to do?", list(menu))]
            menu[chosen]()
            if chosen in playing:
                return
            show_aside("")

    def _ask_name(self) -> str:
        suggested = archive.default_name(self._home)
        while True:
            typed = answer(f"What is your name? Type it, or just press Enter to be {suggested}.")
            try:
                return chosen_name(typed or suggested)
            except FishError as refusal:
                show_aside(str(refusal))

    def _command(self, name: str, *arguments: str) -> None:
        group = self._context.command
        assert isinstance(group, click.Group)
        command = group.get_command(self._context, name)
        assert command
        with command.make_context(name, list(arguments), parent=self._context) as context:
            command.invoke(context)

    def _resume(self, game: archive.Unfinished) -> None:
        self._command("resume", "--plain", f"--name={game.name}", game.id)

    def _open_table(self, kind: str) -> None:
        last = last_setup(self._home, kind) or Setup()
        game = _choose_game(last.game)
        usual = game_lines.suitable_players(make_rules(game.name, {}))
        if kind == "solo":
            bots = [players - 1 for players in game.players]
            before = last.bots if last.game == game.name and last.bots in bots else usual - 1
            players = 1 + choose_number("How many computer players?", bots, before)
        else:
            players = choose_number("How many do you expect to play?", game.players, usual)
        rules = _choose_rules(game, players, last)
        arguments = ["--plain", "--game", game.name, *(f"--rule={key}={rules[key]}" for key in rules.values)]
        if kind == "solo":
            arguments += ["--bots", str(players - 1)]
        if kind == "solo" and not game.luck:
            before = LEVELS.index(last.level if last.level in LEVELS else Plan.level)
            arguments += ["--level", LEVELS[choose("How well should the computer play?", LEVELS, before)]]
        self._command(kind, *arguments)

    def _replay(self) -> None:
        games = archive.history(self._home, self._settings.name).games[: -_LATEST_GAMES - 1 : -1]
        if not games:
            show_aside("You have played no game yet.")
            return
        choices = [
            f"{game_title(each.game)}, {each.when[:16].replace('T', ' ')}, with {listed(each.players)}"
            for each in games
        ]
        back = choose("Which game?", choices, 0)
        show_replay(
            self._settings,
            audit(archive.last_record(self._home, self._settings.name, back), pinned_game),
            plain=True,
        )


def _way_back(game: archive.Unfinished) -> str:
    company = f"with {listed(game.others)}" if game.others else "against the computer"
    return f'Return to {game_title(game.game)} at "{game.table}", {company}'


def _choose_game(default: str) -> type[Game]:
    games = list(all_games().values())
    before = next((index for index, game in enumerate(games) if game.name == default), 0)
    return games[choose("Which game?", [game_lines.game_line(game, indent=5) for game in games], before)]


def _choose_rules(game: type[Game], players: int, last: Setup) -> Rules:
    """Offer the presets, last time's rules if they are none of those, and the house rules themselves."""
    usual = make_rules(game.name, {})
    if not game.house_rules:
        return usual
    ways = {
        game_lines.preset_line(preset, minutes): rules
        for preset, rules, minutes in game_lines.presets(game, players)
    }
    ways = ways or {"The usual rules": usual}
    before = (_playable(game, last.rules, players) if last.game == game.name else None) or usual
    if before.values not in [rules.values for rules in (usual, *ways.values())]:
        ways[f"As last time: {rules_line(before.values)}"] = before
    default = next((index for index, rules in enumerate(ways.values()) if rules.values == before.values), 0)
    index = choose("How do you want to play?", [*ways, "Set the house rules yourself"], default)
    return list(ways.values())[index] if index < len(ways) else _ask_rules(before, players)


def _playable(game: type[Game], values: dict[str, str], players: int) -> Rules | None:
    try:
        rules = make_rules(game.name, values)
        rules.check(players)
    except BadRules:
        return None
    return rules


def _ask_rules(before: Rules, players: int) -> Rules:
    show_aside(
        *(
            f"  {rule.key}={before[rule.key]}: {rule.help} ({rule.allowed})."
            for rule in before.info.house_rules
        )
    )
    while True:
        line = answer("Type your changes as RULE=VALUE, with spaces between them, or just press Enter.")
        try:
            rules = make_rules(before.game, {**before.values, **dict(map(parse_rule_option, line.split()))})
            rules.check(players)
        except FishError as refusal:
            show_aside(str(refusal))
        else:
            return rules
