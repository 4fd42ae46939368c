"""Copies of games' files: those that rounds were played with, and those that the user has added to a home.

A round's copy lies in a folder that is named by its hash. The hash is checked before the copy is run.
"""

import os
import re
from pathlib import Path, PurePath

from p2p_fish.engine.model.faults import FileFault
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.rules import spelt
from p2p_fish.errors import FishError
from p2p_fish.locale.catalogs import copy_catalogs, remove_catalogs
from p2p_fish.locale.messages import Message, listed
from p2p_fish.plugins import catalog
from p2p_fish.plugins.loading import LOADED, GameFile
from p2p_fish.words import quoted


def keep(folder: Path, revision: str) -> str | None:
    """Copy the text that this revision was loaded from, and return the copy's path. A built-in has none."""
    if revision not in LOADED:
        return None
    if copy := kept(folder, revision):
        return copy.path
    file = LOADED[revision]
    return str(_write(folder / revision / PurePath(file.path).name, file))


def kept(folder: Path, revision: str) -> GameFile | None:
    """Return this revision's copy, if it is there and unchanged."""
    paths = (folder / revision).glob("*") if re.fullmatch("[0-9a-f]{32}", revision) else ()
    return next(filter(None, (unchanged(str(path), revision) for path in paths)), None)


def is_intact(copy: str) -> bool:
    """Is this a path that `keep` returned, with the text that it had then?"""
    return bool(unchanged(copy, Path(copy).parent.name))


def unchanged(path: str, revision: str) -> GameFile | None:
    """Read a file, and return it only if it has this hash."""
    try:
        file = GameFile.read(path)
    except FileFault:
        return None
    return file if revision in file.revisions else None


def add(folder: Path, game: type[Game]) -> Path:
    """Keep a game that has been loaded from a file, in place of any that was added under its name."""
    if catalog.is_built_in(game.name):
        raise FishError(catalog.name_is_taken(game))
    return _write(folder / f"{game.name}.py", LOADED[game.revision])


def remove(folder: Path, typed: str) -> str:
    """Return the name of the game that was removed. Its file isn't run, so a broken one can go too."""
    files = {path.stem: path for path in sorted(folder.glob("*.py"))}
    if name := spelt(typed.removesuffix(".py"), files):
        files[name].unlink()
        remove_catalogs(files[name])
        return name
    if catalog.is_built_in(typed):
        raise FishError(Message("added.built-in", "{name} is built in, so it stays.", name=quoted(typed)))
    if not files:
        raise FishError(Message("added.none", "No game has been added, so there is none to remove."))
    raise FishError(
        Message(
            "added.unknown",
            "No game called {name} has been added: choose {names}.",
            name=quoted(typed),
            names=listed(files, "or"),
        )
    )


def _write(path: Path, file: GameFile) -> Path:
    """The file is whole or absent, also after a power cut."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.draft")
    with draft.open("wb") as stream:
        stream.write(file.source.encode())
        stream.flush()
        os.fsync(stream.fileno())
    copy_catalogs(Path(file.path), path)
    return draft.replace(path)
