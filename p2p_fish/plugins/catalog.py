"""The games on offer: built in, added to the home, in installed packages, or in files that are named."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath

from p2p_fish.engine.model.faults import FileFault
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.rules import BadRules, Description, Rules, spelt, way_out
from p2p_fish.games.cheat.game import Cheat
from p2p_fish.games.crazy_eights.game import CrazyEights
from p2p_fish.games.gin_rummy.game import GinRummy
from p2p_fish.games.go_fish.fish_game import GoFish, Quartet
from p2p_fish.games.go_ticking.ticking_game import GoTicking
from p2p_fish.games.golf.game import Golf
from p2p_fish.games.hearts.game import Hearts
from p2p_fish.games.literature.game import Literature
from p2p_fish.games.memory import Memory, TicMemory
from p2p_fish.games.old_maid import OldMaid, TicMaid
from p2p_fish.games.spades.game import Spades
from p2p_fish.games.war import TicWar, War
from p2p_fish.locale.messages import Message
from p2p_fish.plugins import ADDED_GAMES, loading
from p2p_fish.plugins.describing import is_name
from p2p_fish.plugins.loading import LOADED, GameFile
from p2p_fish.words import quoted

BUILT_IN: tuple[type[Game], ...] = (
    GoFish,
    Quartet,
    GoTicking,
    OldMaid,
    TicMaid,
    Memory,
    TicMemory,
    War,
    TicWar,
    CrazyEights,
    Golf,
    Cheat,
    Hearts,
    Spades,
    GinRummy,
    Literature,
)
DEFAULT_GAME = GoFish.name

GAMES: dict[str, type[Game]] = {game.name: game for game in BUILT_IN}
"""The game that each name stands for. `all_games` adds those of the home and of installed packages."""
FILES: dict[str, str] = {}
"""The path of each game whose file the user has named, by name. It takes the place of any other so named."""
PROBLEMS: list[str] = []
"""Why each game of the home or of a package that can't be loaded is missing."""

_built_in = dict(GAMES)
_revisions: dict[tuple[str, str], type[Game]] = {}  # every game that is not built in, by name and revision
_added: dict[tuple[Path, int], type[Game] | None] = {}  # by its file, and when that was written
_looked_for_packages = False


def all_games() -> dict[str, type[Game]]:
    """The home is looked at each time, so that a server has a game as soon as it is added."""
    global _looked_for_packages
    files = _added_files()
    for gone in _added.keys() - files:
        if (game := _added.pop(gone)) and GAMES.get(game.name) is game and game.name not in FILES:
            del GAMES[game.name]
    for file in files:
        if file not in _added:
            _added[file] = _offer(lambda: loading.run_game(GameFile.read(str(file[0]))))  # noqa: B023
    if not _looked_for_packages:
        _looked_for_packages = True
        for load in loading.installed():
            _offer(load)
    return GAMES


def is_file(typed: str) -> bool:
    return typed.lower().endswith(".py")


def find_game(typed: str) -> type[Game]:
    """Return the game of this name or file. Only for what this computer's user typed, since a file is run."""
    return use_file(GameFile.read(loading.full_path(typed))) if is_file(typed) else named(typed)


def use_file(file: GameFile) -> type[Game]:
    """Run the file, and let its game have its name."""
    game = load(file)
    GAMES[game.name], FILES[game.name] = game, file.path
    return game


def load(file: GameFile) -> type[Game]:
    """Run the file, for the rounds that pin it. No list shows its game."""
    return _known(loading.run_game(file))


def named(typed: str) -> type[Game]:
    """Return the game of this name. It is never taken for a path, so it may come from a peer or a record."""
    if name := spelt(typed, [*_built_in, *FILES]) or spelt(typed, all_games()):
        return GAMES[name]
    raise BadRules(
        Message(
            "catalog.unknown",
            "There is no game called {typed}: {way_out}",
            typed=quoted(typed),
            way_out=way_out(typed, GAMES),
        )
    )


def make_rules(game: str, values: Mapping[str, str], revision: str | None = None) -> Rules:
    """Return the named game's rules with these changes: of this revision, if this computer has it."""
    return Rules.of((revision and of_revision(game, revision)) or named(game), values)


def of_revision(name: str, revision: str) -> type[Game] | None:
    """A file gives its game its name, so the very same game may be called otherwise on another computer."""
    if name in _built_in and _built_in[name].revision == revision:
        return _built_in[name]
    if revision not in LOADED:
        all_games()
    if (name, revision) not in _revisions and revision in LOADED and is_name(name):
        own = LOADED[revision].revisions[0]
        same = next(game for (_, each), game in _revisions.items() if each == own)
        members = {"name": name, "revision": revision, "__module__": same.__module__, "__doc__": same.__doc__}
        twin = _known(type(same.__name__, (same,), members))
        if same in GAMES.values():
            GAMES.setdefault(name, twin)
    return _revisions.get((name, revision))


def file_name(revision: str) -> str:
    """Return "hearts.py" for a game that was loaded from such a file, and otherwise ""."""
    return PurePath(LOADED[revision].path).name if revision in LOADED else ""


def is_built_in(name: str) -> bool:
    return bool(spelt(name, _built_in))


def sizes(game: type[Description]) -> list[int]:
    """Return each number of players that can play the game by its usual rules."""
    rules, found = Rules.of(game, {}), []
    for players in game.players:
        try:
            rules.check(players)
        except BadRules:
            continue
        found.append(players)
    return found


def _known(game: type[Game]) -> type[Game]:
    return _revisions.setdefault((game.name, game.revision), game)


def _offer(run: Callable[[], type[Game]]) -> type[Game] | None:
    try:
        game = _known(run())
    except FileFault as fault:
        PROBLEMS.append(fault.message)
        return None
    if is_built_in(game.name):
        PROBLEMS.append(name_is_taken(game))
        return None
    GAMES.setdefault(game.name, game)
    return game


def name_is_taken(game: type[Game]) -> str:
    return Message(
        "catalog.name-taken",
        '"{name}" is the name of a built-in game: give {file} or its game another name.',
        name=game.name,
        file=file_name(game.revision),
    )


def _added_files() -> list[tuple[Path, int]]:
    folder = os.environ.get(ADDED_GAMES)
    try:
        return (
            [(path, path.stat().st_mtime_ns) for path in sorted(Path(folder).glob("*.py"))] if folder else []
        )
    except OSError:  # one was removed just now
        return list(_added)
