"""The commands that carry a table through an evening."""

from __future__ import annotations

import click

from p2p_fish.cli.at_table import tell
from p2p_fish.cli.options import (
    LEVEL,
    Command,
    Settings,
    chosen_values,
    complete_game,
    pass_settings,
    rule_options,
)
from p2p_fish.client.control import Control
from p2p_fish.faces.text import views


@click.command(cls=Command)
@click.option("--game", metavar="GAME", shell_complete=complete_game, help="Play another game, or FILE.py.")
@rule_options
@pass_settings
def again(
    settings: Settings, game: str | None, rule_settings: tuple[str, ...], rules_file: str | None
) -> None:
    """Agree to another round at the same table.

    It is dealt once everyone has agreed. The host's options set it: --rule alone changes the present rules,
    while --game and --rules start from the usual ones.
    """
    control = settings.control()
    tell(settings, control.call("again", *_terms(control, game, rule_settings, rules_file)))


@click.command(cls=Command)
@click.argument("words", nargs=-1, metavar="[GAME] [KEY=VALUE]...", shell_complete=complete_game)
@click.option("--game", metavar="GAME", shell_complete=complete_game, help="Play another game, or FILE.py.")
@rule_options
@pass_settings
def terms(
    settings: Settings,
    words: tuple[str, ...],
    game: str | None,
    rule_settings: tuple[str, ...],
    rules_file: str | None,
) -> None:
    """Set the next round's game and rules, without agreeing to it."""
    control = settings.control()
    game = game or " ".join(word for word in words if "=" not in word)
    changes = (*(word for word in words if "=" in word), *rule_settings)
    if wanted := _terms(control, game, changes, rules_file):
        tell(settings, control.call("terms", *wanted))
    else:
        reply = control.call("status")
        settings.report(reply["status"], views.how_to_change_terms(reply["view"]))


def _terms(
    control: Control, game: str | None, settings: tuple[str, ...], rules_file: str | None
) -> list[str]:
    """Return the words for the seat, which alone knows the present rules and the games it has loaded."""
    if not (game or settings or rules_file):
        return []
    from p2p_fish.plugins.catalog import FILES, find_game, is_file

    if game and is_file(game):
        game = find_game(game).name
        control.call("load-game", FILES[game])
    file_game, values = chosen_values(settings, rules_file)
    if rules_file and not (game := game or file_game):
        view = control.call("status")["view"]
        game = (view["room"] or view)["terms"]["game"]
    return [*filter(None, [game]), *(f"{key}={value}" for key, value in values.items())]


def _level_or_off(context: click.Context, argument: click.Parameter, typed: str) -> str:
    return "off" if typed.lower() == "off" else LEVEL.convert(typed, argument, context)


@click.command(cls=Command)
@click.argument("level", callback=_level_or_off, default="normal", metavar="[LEVEL or off]")
@pass_settings
def autoplay(settings: Settings, level: str) -> None:
    """Let the computer play your seat until you are back.

    The others see that it does. It also agrees to another round when they do.
    """
    tell(settings, settings.control().call("autoplay", level))
