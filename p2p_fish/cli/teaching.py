"""The commands that say what can be played, and how."""

import contextlib
import sys

import click

from p2p_fish.cli.options import Command, Settings, chosen_rules, complete_game, pass_settings, rule_options
from p2p_fish.client import games as catalog
from p2p_fish.client.home import Preferences
from p2p_fish.client.printing import is_terminal, show, show_aside
from p2p_fish.engine.model.rules import Rules
from p2p_fish.errors import FishError
from p2p_fish.faces.screen import run_lesson
from p2p_fish.faces.text import game_lines
from p2p_fish.faces.text.lesson_lines import give_lesson
from p2p_fish.faces.text.menu import read_line
from p2p_fish.locale.messages import Message, listed

_game_argument = click.argument("game", nargs=-1, metavar="[GAME]", shell_complete=complete_game)
_game_option = click.option("--game", "game_option", hidden=True)


@click.command(cls=Command)
@click.option("--players", type=click.IntRange(1), metavar="N", help="Only games for so many players.")
@click.option("--age", type=click.IntRange(1), metavar="YEARS", help="The youngest player's age.")
@click.option("--minutes", type=click.IntRange(1), metavar="N", help="The time that there is.")
@pass_settings
def games(settings: Settings, players: int | None, age: int | None, minutes: int | None) -> None:
    """List what can be played, the last played first."""
    from p2p_fish.client.history import last_played

    wanted = catalog.Wanted(players or 0, age or 0, minutes or 0)
    listing = catalog.listed_games(wanted, last_played(settings.folder(), settings.name))
    keys = ("game", "title", "players", "about", "ages", "luck", "minutes", "rules")
    how = Message("games.how", "`p2p-fish learn GAME` teaches one, and `p2p-fish solo --game GAME` plays it.")
    answer = [{key: value for key, value in game.items() if key in keys} for game in listing]
    settings.report(
        answer,
        [*game_lines.game_lines(listing, with_rules=bool(minutes)), "", how]
        if listing
        else [game_lines.NONE_SUITS],
    )
    show_aside(*catalog.game_problems())


@click.command(cls=Command)
@_game_argument
@_game_option
@click.option("--players", type=click.IntRange(2), metavar="N", help="The table that the presets are for.")
@rule_options
@pass_settings
def rules(
    settings: Settings,
    game: tuple[str, ...],
    game_option: str | None,
    players: int | None,
    rule_settings: tuple[str, ...],
    rules_file: str | None,
) -> None:
    """Print a game's rules, its house rules and its presets.

    With no GAME: the one at your table, under its house rules, or else the default game.
    """
    chosen, seated = _meant(settings, " ".join(game) or game_option, rule_settings, rules_file)
    name, values = chosen.game, dict(chosen.values)
    if players:
        chosen.check(players)
    players = players or (seated if seated in chosen.info.players else catalog.suitable_players(name, values))
    text = game_lines.rules_text(name, values)
    presets = [
        {"title": each["title"], "about": each["about"], "rules": each["changes"], "minutes": each["minutes"]}
        for each in catalog.presets(name, players, values.get(catalog.SETS, ""))
    ]
    others = listed([f"`p2p-fish rules {other}`" for other in catalog.game_names() if other != name])
    settings.report(
        {"game": name, "rules": values, "text": text, "games": catalog.game_names(), "presets": presets},
        [
            text,
            *game_lines.preset_lines(name, players),
            "",
            Message("rules.others", "Other games: {commands}.", commands=others),
        ],
    )


@click.command(cls=Command)
@_game_argument
@_game_option
@click.option("--plain", is_flag=True, help="In lines, not on the full screen.")
@rule_options
@pass_settings
def learn(
    settings: Settings,
    game: tuple[str, ...],
    game_option: str | None,
    plain: bool,
    rule_settings: tuple[str, ...],
    rules_file: str | None,
) -> None:
    """Take a short lesson in pictures, with practice.

    With no GAME: the one at your table, or else the default game.
    """
    chosen, _ = _meant(settings, " ".join(game) or game_option, rule_settings, rules_file)
    lesson = catalog.lesson(chosen.game, chosen.values)
    if settings.json:
        settings.report({"game": chosen.game, "pages": lesson["pages"]}, [])
        return
    Preferences(settings.folder()).offered_lesson(chosen.game)
    if not plain and settings.allows_screen():
        run_lesson(lesson)
        return
    show(lesson["title"])
    give_lesson(lesson["pages"], show, read_line if is_terminal(sys.stdin) else None)


def _meant(
    settings: Settings, named: str | None, changes: tuple[str, ...], rules_file: str | None
) -> tuple[Rules, int]:
    """Return the rules that a command means, and how many sit at the running table if they are its own."""
    reply = None
    with contextlib.suppress(FishError):
        reply = None if rules_file else settings.control().call("usage")
    if reply is None or (named and catalog.load_game(named) != reply["status"]["game"]):
        return chosen_rules(named, changes, rules_file), 0
    status = reply["status"]
    in_force = [f"{key}={value}" for key, value in status["rules"].items()]
    return chosen_rules(reply["game_file"] or status["game"], [*in_force, *changes], None), len(
        status["players"]
    )
