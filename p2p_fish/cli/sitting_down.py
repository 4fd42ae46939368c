"""The commands that find a table and take a seat."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from p2p_fish.cli.options import (
    LEVEL,
    Command,
    Seconds,
    Settings,
    chosen_rules,
    game_file_option,
    game_options,
    pass_settings,
)
from p2p_fish.client.home import PACES, Pace, Preferences
from p2p_fish.client.printing import at_a_terminal, is_terminal, show_aside
from p2p_fish.client.spawn import SEAT_MODULE, spawning_ahead
from p2p_fish.faces.text.phrases import noted
from p2p_fish.locale.messages import Message, Plural, joined, listed, own_language
from p2p_fish.view.spelling import program

if TYPE_CHECKING:
    from p2p_fish.client.nearby import Nearby

_Function = TypeVar("_Function", bound=Callable[..., Any])

_LOOK_SECONDS = 2.0
_NO_TABLES = Message(
    "tables.none",
    "No tables found: if one is open, run `p2p-fish join HOST:PORT` with the address on the host's screen, "
    "or `p2p-fish doctor` to see why.",
)


def _start_ahead(context: click.Context, option: click.Parameter, detach: bool) -> bool:
    if detach and not context.resilient_parsing:
        # On the root, which is closed even if this command's other options are refused.
        context.find_root().with_resource(spawning_ahead(SEAT_MODULE))
    return detach


def _face_options(function: _Function) -> _Function:
    for option in (
        click.option(
            "--pace",
            type=click.Choice(PACES, case_sensitive=False),
            help="How play is shown; step waits for a key. It is remembered.",
        ),
        click.option(
            "--detach",
            is_flag=True,
            is_eager=True,
            callback=_start_ahead,
            help="Keep running in the background.",
        ),
        click.option("--plain", is_flag=True, help="A line prompt, not the full screen."),
    ):
        function = option(function)
    return function


def _seat_options(function: _Function) -> _Function:
    for option in (
        click.option(
            "--hands-on/--no-hands-on",
            default=None,
            help="Do each small step of play yourself. It is remembered.",
        ),
        click.option("--auto", type=LEVEL, help="Let the computer play this seat."),
    ):
        function = option(function)
    return _face_options(function)


_level_option = click.option("--level", type=LEVEL, default="normal", help="How well the bots play.")


def _sit(
    settings: Settings, plain: bool, detach: bool, pace: Pace | None, hands_on: bool | None, **wishes: Any
) -> None:
    from p2p_fish.cli.frontends import take_seat
    from p2p_fish.plugins.catalog import FILES
    from p2p_fish.view.plan import Plan

    preferences = Preferences(settings.folder())
    if pace:
        preferences.pace = pace
    if hands_on is None:
        # What a person chose at this computer must not change the moves that a script meets.
        hands_on = at_a_terminal() and not (detach or settings.json) and preferences.hands_on
    else:
        preferences.hands_on = hands_on
    plan = Plan(
        home=str(settings.folder().path),
        name=settings.name,
        interface=settings.interface,
        game_files=list(FILES.values()),
        hands_on=hands_on,
        language=own_language(),
        **wishes,
    )
    take_seat(settings, plan, plain, detach, preferences.pace)


@click.command(cls=Command)
@click.option("--bots", type=click.IntRange(1, 5), metavar="N", help="How many computer players.")
@_level_option
@game_options
@_seat_options
@pass_settings
def solo(
    settings: Settings,
    /,
    bots: int | None,
    game: str | None,
    rule_settings: tuple[str, ...],
    rules_file: str | None,
    **options: Any,
) -> None:
    """Play the computer, with no network."""
    rules = chosen_rules(game, rule_settings, rules_file)
    bots = bots or rules.info.players[0] - 1
    rules.check(bots + 1)
    _sit(settings, kind="solo", bots=bots, game=rules.game, rules=dict(rules.values), **options)


@click.command(cls=Command)
@click.option("--table", "title", metavar="TITLE", help="The name by which others find the table.")
@click.option(
    "--players", type=click.IntRange(2, 6), metavar="N", help="Start when so many are seated, bots too."
)
@click.option("--bots", type=click.IntRange(0, 5), default=0, metavar="N", help="How many computer players.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="The TCP port to listen on."
)
@click.option("--private", is_flag=True, help="Seat only those whom you admit.")
@click.option(
    "--no-talk", "talk", is_flag=True, flag_value=False, default=True, help="Nobody can `say` anything."
)
@click.option(
    "--no-watchers", "watchers", is_flag=True, flag_value=False, default=True, help="Nobody can `watch`."
)
@_level_option
@game_options
@_seat_options
@pass_settings
def host(
    settings: Settings,
    /,
    players: int | None,
    bots: int,
    game: str | None,
    rule_settings: tuple[str, ...],
    rules_file: str | None,
    **options: Any,
) -> None:
    """Open a table for players nearby."""
    if players and bots >= players:
        raise click.UsageError(
            Message("host.too-many-bots", "--players counts you too, so it must be more than --bots.")
        )
    rules = chosen_rules(game, rule_settings, rules_file)
    rules.check(players or max(rules.info.players[0], bots + 1))
    _sit(
        settings,
        kind="host",
        players=players,
        bots=bots,
        game=rules.game,
        rules=dict(rules.values),
        **options,
    )


@click.command(cls=Command)
@click.option("--wait", type=Seconds(), default=_LOOK_SECONDS, help="How long to look.")
@click.option("--all", "in_play_too", is_flag=True, help="With --json: list tables in play too.")
@pass_settings
def tables(settings: Settings, wait: float, in_play_too: bool) -> None:
    """List the tables nearby: those that are open, and those in play."""
    from p2p_fish.client.nearby import find_tables

    found = find_tables(settings.interface, wait)
    for_json = [table.as_json() for table in found if in_play_too or not table.playing]
    lines = [line for table in found for line in (_describe(table), f"  {program()} join {table.address}")]
    settings.report(for_json, lines or [_NO_TABLES])
    if settings.json and not found:
        show_aside(_NO_TABLES)


@click.command(cls=Command)
@click.argument("table", nargs=-1, metavar="[TITLE or HOST:PORT]")
@click.option("--any", "any_table", is_flag=True, help="Take a free seat at any table, without asking which.")
@game_file_option
@_seat_options
@pass_settings
def join(settings: Settings, /, table: tuple[str, ...], **options: Any) -> None:
    """Sit down at a table nearby.

    With no argument: the only open table, or a choice. At a table in play, you get a place in the next round.
    """
    target = " ".join(table).strip() or (None if options["any_table"] else _choose_table(settings))
    _sit(settings, kind="join", target=target, **options)


@click.command(cls=Command)
@click.argument("table", nargs=-1, metavar="[TITLE]")
@game_file_option
@_seat_options
@pass_settings
def resume(settings: Settings, /, table: tuple[str, ...], **options: Any) -> None:
    """Return to an unfinished game.

    With no title: the newest that has other people in it, else the newest.
    """
    _sit(settings, kind="resume", target=" ".join(table).strip() or None, **options)


@click.command(cls=Command)
@click.argument("table", nargs=-1, metavar="[TITLE or HOST:PORT]")
@game_file_option
@_face_options
@pass_settings
def watch(settings: Settings, /, table: tuple[str, ...], **options: Any) -> None:
    """Follow a table nearby, with no seat at it.

    With no argument: the only table in play, or a choice. You see no hand until the game is over.
    """
    target = " ".join(table).strip() or _choose_table(settings, playing=True)
    _sit(settings, kind="watch", target=target, hands_on=None, **options)


def _describe(table: Nearby) -> str:
    from p2p_fish.client.games import game_title

    players = Plural("game.players", "{count} player", "{count} players", table.players)
    notes = [
        game_title(table.game),
        Message("tables.host", "hosted by {name}", name=table.host),
        table.state if table.playing else None,
        noted(players, [listed(table.seated)]),
        Message("tables.private", "private") if table.private else None,
        Message("tables.full", "full") if not (table.free or table.problem) else None,
    ]
    line = Message("tables.line", '"{title}": {notes}.', title=table.table, notes=joined(notes, ", "))
    return joined([line, table.problem])


def _choose_table(settings: Settings, playing: bool = False) -> str | None:
    """Return an address. With None, the seat looks for longer, and takes the only table or lists them."""
    if not is_terminal(sys.stdin):
        return None
    from p2p_fish.client.nearby import find_tables
    from p2p_fish.faces.text.menu import choose

    show_aside(Message("tables.looking", "Looking for tables..."))
    nearby = find_tables(settings.interface, _LOOK_SECONDS)
    found = [table for table in nearby if table.playing == playing] or nearby
    if len(found) < 2:
        return found[0].address if found else None
    choices = [noted(_describe(table), [table.address]) for table in found]
    titles = [table.table for table in found]
    return found[choose(Message("tables.which", "Which table?"), choices, names=titles)].address


TAKING_A_SEAT = [solo, host, tables, join, watch, resume]
