"""The commands that say what can be played, and how."""

from __future__ import annotations

import contextlib
import sys
from typing import TYPE_CHECKING

import click

from p2p_fish.cli.options import Command, Settings, chosen_rules, complete_game, pass_settings, rule_options
from p2p_fish.client.printing import is_terminal, show, show_aside
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import listed

if TYPE_CHECKING:
    from p2p_fish.engine.model.rules import Rules
    from p2p_fish.view.status import Status

_game_argument = click.argument("game", nargs=-1, metavar="[GAME]", shell_complete=complete_game)
_game_option = click.option("--game", "game_option", hidden=True)


@click.command(cls=Command)
@pass_settings
def games(settings: Settings) -> None:
    """List what can be played."""
    from p2p_fish.faces.text.game_lines import game_lines
    from p2p_fish.plugins.catalog import PROBLEMS, all_games

    listing = [
        {
            "game": name,
            "title": game.title,
            "players": [game.players[0], game.players[-1]],
            "about": game.about,
            "ages": game.ages,
            "luck": game.luck,
        }
        for name, game in all_games().items()
    ]
    how = "`p2p-fish learn GAME` teaches one, and `p2p-fish solo --game GAME` plays it."
    settings.report(listing, [] if settings.json else [*game_lines(), "", how])
    show_aside(*PROBLEMS)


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
    from p2p_fish.engine.model.lesson import teach
    from p2p_fish.faces.text import game_lines
    from p2p_fish.plugins.catalog import all_games

    chosen, table = _meant(settings, " ".join(game) or game_option, rule_settings, rules_file)
    if players:
        chosen.check(players)
    players = players or (len(table["players"]) if table else 0)
    players = players if players in chosen.info.players else game_lines.suitable_players(chosen)
    lesson = teach(chosen)
    others = listed([f"`p2p-fish rules {name}`" for name in all_games() if name != chosen.game])
    answer = {
        "game": chosen.game,
        "rules": dict(chosen.values),
        "text": lesson,
        "games": list(all_games()),
        "presets": [
            {
                "title": preset.title,
                "about": preset.about,
                "rules": preset.values(players),
                "minutes": minutes,
            }
            for preset, _, minutes in game_lines.presets(chosen.info, players)
        ],
    }
    settings.report(
        answer, [lesson, *game_lines.preset_lines(chosen.info, players), "", f"Other games: {others}."]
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
    from p2p_fish.engine.model.lesson import lesson_pages
    from p2p_fish.faces.screen import run_lesson
    from p2p_fish.faces.text.lesson_lines import give_lesson
    from p2p_fish.faces.text.menu import read_line
    from p2p_fish.store.preferences import Preferences

    chosen, _ = _meant(settings, " ".join(game) or game_option, rule_settings, rules_file)
    if settings.json:
        settings.report({"game": chosen.game, "pages": lesson_pages(chosen)}, [])
        return
    Preferences(settings.folder()).offered_lesson(chosen.game)
    if not plain and settings.allows_screen():
        run_lesson(chosen, str(settings.folder().path))
        return
    show(chosen.info.title)
    give_lesson(lesson_pages(chosen), show, read_line if is_terminal(sys.stdin) else None)


def _meant(
    settings: Settings, named: str | None, changes: tuple[str, ...], rules_file: str | None
) -> tuple[Rules, Status | None]:
    """Return the rules that a command means, and the running table if they are its own."""
    from p2p_fish.plugins.catalog import GAMES, find_game

    status = None
    with contextlib.suppress(FishError):
        status = None if rules_file else settings.control().call("status")["status"]
    if status is None or (named and find_game(named).name != status["game"]):
        return chosen_rules(named, changes, rules_file), None
    in_force = [f"{key}={value}" for key, value in status["rules"].items()]
    if status["game"] not in GAMES and (file := settings.control().call("usage")["game_file"]):
        find_game(file)
    return chosen_rules(status["game"], [*in_force, *changes], None), status
