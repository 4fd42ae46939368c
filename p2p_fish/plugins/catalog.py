"""The games on offer: the built-in ones, those of installed packages, and files that the user has named."""

from collections.abc import Mapping

from p2p_fish.engine.model.faults import FileFault
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.rules import BadRules, Rules, spelt, way_out
from p2p_fish.games.go_fish.fish_game import GoFish, Quartet
from p2p_fish.games.go_ticking.ticking_game import GoTicking
from p2p_fish.games.memory import Memory, TicMemory
from p2p_fish.games.old_maid import OldMaid, TicMaid
from p2p_fish.games.war import TicWar, War
from p2p_fish.plugins import loading
from p2p_fish.plugins.describing import is_name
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
)
DEFAULT_GAME = GoFish.name

GAMES: dict[str, type[Game]] = {game.name: game for game in BUILT_IN}
"""Every game that has been loaded, by name. `all_games` adds those of installed packages."""
FILES: dict[str, str] = {}
"""The path of each game that came from a file, by name."""
PROBLEMS: list[str] = []
"""Why each installed package's game that can't be loaded is missing."""

_revisions: dict[tuple[str, str], type[Game]] = {}
_looked_for_packages = False


def all_games() -> dict[str, type[Game]]:
    global _looked_for_packages
    if not _looked_for_packages:
        _looked_for_packages = True
        for load in loading.installed():
            try:
                _add(load(), replacing=False)
            except FileFault as fault:
                PROBLEMS.append(str(fault))
    return GAMES


def is_file(typed: str) -> bool:
    return typed.lower().endswith(".py")


def find_game(typed: str) -> type[Game]:
    """Return the game of this name or file. Only for what this computer's user typed, since a file is run."""
    if not is_file(typed):
        return named(typed)
    path = loading.full_path(typed)
    game = _add(loading.from_file(path), replacing=True)
    FILES[game.name] = path
    return game


def named(typed: str) -> type[Game]:
    """Return the game of this name. It is never taken for a path, so it may come from a peer or a record."""
    if name := spelt(typed, GAMES) or spelt(typed, all_games()):
        return GAMES[name]
    raise BadRules(f"There is no game called {quoted(typed)}: {way_out(typed, GAMES)}")


def make_rules(game: str, values: Mapping[str, str], revision: str | None = None) -> Rules:
    """Return the named game's rules with these changes: of this revision, if that has been loaded."""
    pinned = _revisions.get((game, revision or "")) or _renamed(game, revision)
    return Rules.of(pinned or named(game), values)


def _renamed(name: str, revision: str | None) -> type[Game] | None:
    """A file gives its game its name, so the very same game may be called otherwise on another computer."""
    same = next((game for (_, loaded), game in _revisions.items() if loaded == revision), None)
    if same is None or not is_name(name) or spelt(name, [game.name for game in BUILT_IN]):
        return None
    twin = type(
        same.__name__, (same,), {"name": name, "__module__": same.__module__, "__doc__": same.__doc__}
    )
    return _add(twin, replacing=False)


def _add(game: type[Game], replacing: bool) -> type[Game]:
    if any(spelt(game.name, [each.name]) for each in BUILT_IN):
        raise FileFault(
            f'"{game.name}" is the name of a built-in game: give the file or its game another name.'
        )
    game = _revisions.setdefault((game.name, game.revision), game)
    if replacing or game.name not in GAMES:
        GAMES[game.name] = game
    return game
