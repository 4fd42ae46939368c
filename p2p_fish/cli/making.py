"""The commands for people who write a game or a computer player."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from p2p_fish.cli.options import FILE, Command, Settings, complete_game, pass_settings, path_of
from p2p_fish.errors import FishError
from p2p_fish.view.spelling import for_a_shell, program

if TYPE_CHECKING:
    from p2p_fish.engine.model.game import Game

_GAMES_TO_CHECK = 100
_PROBLEMS_SHOWN = 5


@click.command("new-game", cls=Command)
@click.argument("file", type=FILE, metavar="FILE.py")
@pass_settings
def new_game(settings: Settings, file: str) -> None:
    """Write a working game to start your own from: Crazy Eights."""
    file = _copy_example("crazy_eights.py", file)
    steps = [
        f"  play it:   {program()} solo --game {for_a_shell(file)}",
        f"  check it:  {program()} check-game {for_a_shell(file)}",
    ]
    settings.report(
        {"file": str(path_of(file).absolute())}, [f'Crazy Eights is in "{file}", for you to change.', *steps]
    )


@click.command("new-bot", cls=Command)
@click.argument("file", type=FILE, metavar="FILE.py")
@pass_settings
def new_bot(settings: Settings, file: str) -> None:
    """Write a working computer player to start your own from."""
    file = _copy_example("fish_bot.py", file)
    steps = [
        f"  play it:     {program()} solo --level {for_a_shell(file)}",
        f"  measure it:  {program()} simulate --levels {for_a_shell(file)},normal",
    ]
    settings.report(
        {"file": str(path_of(file).absolute())},
        [f'A player with a memory is in "{file}", for you to change.', *steps],
    )


def _copy_example(example: str, file: str) -> str:
    from importlib.resources import files

    file += "" if file.lower().endswith(".py") else ".py"
    text = files("p2p_fish.plugins.examples").joinpath(example).read_bytes()
    try:
        with path_of(file).open("xb") as stream:
            stream.write(text)
    except FileExistsError:
        raise FishError(f'"{file}" is there already, and was left as it is: choose another name.') from None
    except OSError as error:
        raise FishError(
            f'Can\'t write "{file}" ({str(error.strerror).lower()}): choose another place.'
        ) from None
    return file


@click.command("check-game", cls=Command)
@click.argument("game", metavar="FILE.py or GAME", shell_complete=complete_game)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=_GAMES_TO_CHECK,
    metavar="N",
    help=f"At least so many games; {_GAMES_TO_CHECK} if not given.",
)
@pass_settings
def check_game(settings: Settings, game: str, games: int) -> None:
    """Play a game many times, and say what is wrong with it.

    It tries every house rule at every size of table, with players who leave, and some games with real
    proofs. The exit status is 1 if anything is wrong.
    """
    from p2p_fish.bots.checking import tables
    from p2p_fish.plugins.catalog import find_game

    found = find_game(game)
    games = max(games, len(tables(found)))
    problems: list[str] = []
    for problem in _problems(found, games):
        problems += [problem] * (problem not in problems)
        if len(problems) == _PROBLEMS_SHOWN:
            break
    fine = (
        f"{found.title} is fine: {games} games with its house rules and with leavers, and 2 with real proofs."
    )
    answer = {"game": found.name, "ok": not problems, "games": games, "problems": problems}
    settings.report(answer, problems[1:] if problems else [fine])
    if problems:
        raise FishError(problems[0])


def _problems(game: type[Game], games: int) -> Iterator[str]:
    from p2p_fish.bots.checking import check_descriptions, check_round, tables
    from p2p_fish.node.rehearsal import rehearse

    yield from check_descriptions(game)
    mixes, faults = tables(game), 0
    for number in range(games):
        # Each mix gets odd and even seeds in turn, and so both kinds of round.
        if fault := check_round(
            *mixes[number % len(mixes)], seed=2 * number + (number + number // len(mixes)) % 2
        ):
            yield str(fault)
            if (faults := faults + 1) == _PROBLEMS_SHOWN:
                return
    if not faults:
        few, more = mixes[0], next((mix for mix in mixes if mix[1] > mixes[0][1]), mixes[0])
        yield from map(
            str,
            filter(None, [rehearse(*few, leave_at=0, stop_at=80), rehearse(*more, leave_at=4, stop_at=20)]),
        )


FOR_MAKERS = [new_game, check_game, new_bot]
