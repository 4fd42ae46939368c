"""The commands that explain: how a variant plays, and why the network doesn't."""

from collections.abc import Callable
from typing import Any

import click

from p2p_fish import clock
from p2p_fish.cli.options import LEVEL, Command, Settings, chosen_rules, game_options, pass_settings
from p2p_fish.client.games import game_title
from p2p_fish.client.printing import indented, show_aside
from p2p_fish.faces.text.phrases import labelled
from p2p_fish.faces.text.views import rules_line
from p2p_fish.locale.messages import Message, worded
from p2p_fish.text import counted

_SECONDS_BETWEEN_REPORTS = 3


def _levels(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    parts = [part.strip() for part in typed.split(",")]
    words = [word for part in parts for word in ([part] if part.lower().endswith(".py") else part.split())]
    levels = [LEVEL.convert(level, option, context) for level in words]
    if not 2 <= len(levels) <= 6:
        raise click.BadParameter("give a level for each of 2 to 6 players, as in hard,normal.")
    return levels


@click.command(cls=Command)
@click.option(
    "--levels",
    default="normal,normal",
    callback=_levels,
    metavar="LEVEL,LEVEL...",
    help="A bot for each seat.",
)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=1000,
    metavar="N",
    help="How many games; 1000 if not given.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same games.")
@click.option("--events", is_flag=True, help="Print every game, not the totals.")
@game_options
@pass_settings
def simulate(
    settings: Settings,
    levels: list[str],
    games: int,
    seed: int | None,
    events: bool,
    game: str | None,
    rule_settings: tuple[str, ...],
    rules_file: str | None,
) -> None:
    """Let bots play the bare rules, to see how a variant runs."""
    from p2p_fish.bots import simulate as bots
    from p2p_fish.bots.levels import read_level
    from p2p_fish.client.history import replay_of_round
    from p2p_fish.faces.text.replays import replay_lines
    from p2p_fish.table.result import Result
    from p2p_fish.view.build.outcome import who_won

    levels = [read_level(level) for level in levels]
    rules = chosen_rules(game, rule_settings, rules_file)
    simulation = bots.simulate(rules, levels, games, seed, events, progress=_progress(games))
    if events:
        replays = simulation.replays_json()
        told = (
            [
                *replay_lines(replay_of_round(simulation.rules, round_, each["players"], True)),
                who_won(Result().as_json([]) | each["result"]),
                "",
            ]
            for round_, each in zip(simulation.rounds, replays, strict=True)
        )
        settings.report(replays, (line for game in told for line in game))
    else:
        totals = simulation.as_json()
        settings.report(totals, _summary(totals))


def _progress(games: int) -> Callable[[int], None]:
    """A simulation that takes a while says how far it is, on standard error."""
    start = told = clock.now()

    def tell(played: int) -> None:
        nonlocal told
        if (now := clock.now()) - told >= _SECONDS_BETWEEN_REPORTS and played < games:
            told, seconds = now, round((now - start) * (games - played) / played)
            show_aside(f"{played} of {games} games played, about {seconds} s to go. --games N plays fewer.")

    return tell


def _summary(totals: dict[str, Any]) -> list[str]:
    def share(mean: float, margin: float) -> str:
        return f"{mean:.1%}, give or take {margin:.1%}"

    seats = zip(totals["levels"], totals["wins"], totals["margins"], strict=True)
    return [
        f"{counted(totals['games'], 'game')} of {game_title(totals['game'])}, with seed {totals['seed']}.",
        rules_line(totals["rules"]),
        "Share of the wins, with ties split and 95% margins:",
        *(f"  seat {seat}, {level}: {share(*wins)}" for seat, (level, *wins) in enumerate(seats, start=1)),
        f"  whoever starts: {share(totals['starter_wins'], totals['starter_margin'])}",
        f"Turns in a game: {totals['asks']:.1f}, from {totals['fewest_asks']} to {totals['most_asks']}.",
        f"Endings: {', '.join(f'{reason} {count}' for reason, count in totals['endings'].items())}.",
    ]


@click.command(cls=Command)
@pass_settings
def doctor(settings: Settings) -> None:
    """Find out why tables can't be seen or joined."""
    from p2p_fish.net.doctor.doctor import examine

    findings = examine(settings.interface)
    lines = []
    for finding in findings:
        verdict = Message("doctor.ok", "OK") if finding.ok else Message("doctor.problem", "PROBLEM")
        lines += [labelled(verdict, finding.what), *indented(*worded(finding.advice or "").splitlines())]
    settings.report([{"ok": each.ok, "what": each.what, "advice": each.advice} for each in findings], lines)
