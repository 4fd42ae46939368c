"""The commands for people who write a game or a computer player."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import click

from p2p_fish.cli.options import FILE, Command, Settings, complete_game, pass_settings, path_of, unwritable
from p2p_fish.errors import FishError
from p2p_fish.locale.languages import language_codes
from p2p_fish.locale.messages import Message
from p2p_fish.view.spelling import for_a_shell, program

if TYPE_CHECKING:
    from p2p_fish.bots.secrets import Secrets
    from p2p_fish.bots.trial import Problem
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
        raise unwritable(file, error) from None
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

    It tries every house rule at every size of table, one leaver at each stage, some games with real proofs,
    and a file in a second process. It says what each seat can learn. The exit status is 1 if anything is
    wrong.
    """
    from p2p_fish.bots.checking import tables
    from p2p_fish.bots.secrets import Secrets
    from p2p_fish.plugins.catalog import find_game

    found, secrets = find_game(game), Secrets()
    games = max(games, len(tables(found)))
    problems = _problems(found, games, secrets)
    fine = [
        f"{found.title} is fine: {games} games with its house rules, more with one leaver at each stage, "
        "and 2 with real proofs.",
        "What each seat can learn:",
        *(f"  {line}" for line in secrets.lines()),
    ]
    answer = {"game": found.name, "ok": not problems, "games": games, "problems": problems}
    settings.report(answer | {"learns": secrets.lines()}, problems[1:] if problems else fine)
    if problems:
        raise FishError(problems[0])


def _problems(game: type[Game], games: int, secrets: Secrets) -> list[str]:
    """Each later check is made only if the earlier ones found nothing, since it would find the same."""
    from p2p_fish.bots.checking import check_descriptions, check_leavers, check_rounds
    from p2p_fish.bots.second_process import check_second_process
    from p2p_fish.bots.trial import Problem

    described = [Problem(fault) for fault in check_descriptions(game)]
    for check in (
        check_rounds(game, games, secrets),
        check_leavers(game),
        check_second_process(game),
        _check_with_proofs(game),
    ):
        if found := list(islice(filter(None, check), _PROBLEMS_SHOWN)):
            break
    first_of_each = {problem.fault: problem for problem in reversed([*described, *found])}
    return [" ".join(filter(None, problem)) for problem in reversed(first_of_each.values())][:_PROBLEMS_SHOWN]


def _check_with_proofs(game: type[Game]) -> Iterator[Problem]:
    from p2p_fish.bots.checking import tables
    from p2p_fish.bots.trial import Problem
    from p2p_fish.node.rehearsal import rehearse

    few, *others = tables(game)
    more = next((mix for mix in others if mix[1] > few[1]), few)
    for mix, leave_at, stop_at in ((few, 0, 80), (more, 4, 20)):
        if fault := rehearse(*mix, leave_at=leave_at, stop_at=stop_at):
            yield Problem(str(fault))


@click.command("add-game", cls=Command)
@click.argument("file", type=FILE, metavar="FILE.py")
@pass_settings
def add_game(settings: Settings, file: str) -> None:
    """Keep a copy of a game's file, so that every list has it by name.

    Add it again after a change. A game's file is code, and runs with all your rights.
    """
    from p2p_fish.plugins import catalog, copies
    from p2p_fish.plugins.loading import GameFile

    game = catalog.load(GameFile.read(str(path_of(file))))
    copy = copies.add(settings.added_games(), game)
    added = Message(
        "added.done",
        "{title} is in every list of games now. To play it: {command}",
        title=game.title,
        command=f"{program()} solo --game {game.name}",
    )
    settings.report({"game": game.name, "title": game.title, "file": str(copy)}, [added])


@click.command("remove-game", cls=Command)
@click.argument("game", metavar="NAME", shell_complete=complete_game)
@pass_settings
def remove_game(settings: Settings, game: str) -> None:
    """Take an added game off the lists. Its past and unfinished rounds still open."""
    from p2p_fish.plugins import copies

    name = copies.remove(settings.added_games(), game)
    settings.report(
        {"game": name}, [Message("added.removed", "{name} is off the lists of games.", name=name)]
    )


@click.command("translate-game", cls=Command)
@click.argument("file", type=FILE, metavar="FILE.py")
@click.argument("code", metavar="LANGUAGE", type=click.Choice(language_codes()[1:]))
@pass_settings
def translate_game(settings: Settings, file: str, code: str) -> None:
    """Write or update a catalog of a game's messages, beside its file."""
    from p2p_fish.locale.catalogs import beside
    from p2p_fish.locale.extracting import messages_in, template, update
    from p2p_fish.plugins.catalog import find_game

    path = path_of(file).absolute().with_suffix(".py")
    find_game(str(path))  # for a sentence if it is no game
    left = update(po := beside(path, code), template(messages_in([path]), path.parent), code)
    settings.report({"file": str(po), "untranslated": left}, [f'Messages to translate in "{po}": {left}.'])


FOR_MAKERS = [new_game, check_game, translate_game, add_game, remove_game, new_bot]
