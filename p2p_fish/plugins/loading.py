"""Loads a game from a file or an installed package. Either is code, so only this computer's user names it."""

import ast
import hashlib
import re
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from p2p_fish.engine.bases.match import Match
from p2p_fish.engine.model.faults import FileFault, fault_at, fault_in_file, fault_in_game
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.rules import BadRules
from p2p_fish.locale.catalogs import add_game_file
from p2p_fish.plugins import determinism, loops, proofreading
from p2p_fish.plugins.describing import check_description
from p2p_fish.plugins.face_down import reads_face_down
from p2p_fish.plugins.running import read_source, run_source
from p2p_fish.text import MAX_NAME

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "p2p_fish.games"


class GameFile(NamedTuple):
    """A file that has been read, and not yet run."""

    path: str
    source: str

    @classmethod
    def read(cls, path: str) -> "GameFile":
        return cls(path, read_source(path))

    @property
    def revisions(self) -> list[str]:
        """Its hashes. The first is its own, and ignores blank space at the end, which editors change.

        Release 2 hashed the text as it stood, so its rounds may pin one of the others.
        """
        bare = self.source.rstrip()
        texts = dict.fromkeys([f"{bare}\n", self.source, bare])
        return [hashlib.sha256(text.encode()).hexdigest()[:32] for text in texts]


LOADED: dict[str, GameFile] = {}
"""The file of each game that has been loaded, by each of its revisions."""


def full_path(typed: str) -> str:
    try:
        return str(Path(typed).expanduser().absolute())
    except RuntimeError:  # "~nobody"
        return typed


def run_game(file: GameFile, name: str = "") -> type[Game]:
    """A game that has no name of its own gets `name`, or else its file's."""
    path, source = file
    guard = loops.LoopGuard(loops.MAX_SECONDS)
    module = run_source(source, path, guard, _make_repeatable, {"__builtins__": determinism.BUILTINS})
    game = _game_in(module, path)
    bases = {base.__name__ for base in game.__mro__}
    classes = [
        node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ClassDef) and node.name in bases
    ]
    proofreading.check_classes(classes, path)
    if "name" not in vars(game):
        game.name = (
            re.sub(r"[^a-z0-9]+", "-", (name or Path(path).stem).lower()).strip("-")[:MAX_NAME] or "my-game"
        )
    lines = proofreading.lines_of(classes)
    try:
        check_description(game)
    except BadRules as error:
        raise FileFault(error.message) from None
    except Exception as error:
        game._lines = lines
        raise fault_in_game(game, error) from None
    game._lines = lines
    if "Lay" in source and not issubclass(game, Match):
        game._reads_face_down = staticmethod(reads_face_down)  # type: ignore[method-assign]
    game.revision = file.revisions[0]
    add_game_file(path)
    LOADED.update(dict.fromkeys(file.revisions, file))
    return game


def installed() -> Iterator[Callable[[], type[Game]]]:
    from importlib.metadata import entry_points

    return (partial(_from_package, entry) for entry in entry_points(group=GROUP))


def _from_package(entry: "EntryPoint") -> type[Game]:
    """Its module is run as any game's file is, so it gets the same checks and the same hash."""
    try:
        spec = find_spec(entry.module)
    except Exception as error:
        raise fault_in_file(entry.module, error) from None
    if not (spec and spec.origin):
        raise fault_at(entry.module, None, f"the entry point {entry.name} names a module that isn't there")
    return run_game(GameFile.read(spec.origin), entry.name)


def _game_in(module: ModuleType, path: str) -> type[Game]:
    defined = {
        each
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Game) and each.__module__ == module.__name__
    }
    games = [game for game in defined if not any(issubclass(other, game) for other in defined - {game})]
    if len(games) != 1:
        found = "more than one game" if games else "no game"
        raise fault_at(path, None, f"it has {found}, and needs one, as in `class MyGame(kit.Game):`")
    return games[0]


def _make_repeatable(tree: ast.Module, path: str) -> None:
    proofreading.check_before_running(tree, path)
    determinism.order_sets(tree)
