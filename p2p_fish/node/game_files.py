"""Keeps the files of the games and bots that a table has used, so that its rounds can be opened again.

A game's text is copied into the player's profile, so that its author may go on to change the file.
"""

from collections.abc import Iterable
from pathlib import Path

from p2p_fish.bots.levels import BOT_FILES
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.rules import Description
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.plugins import catalog, copies
from p2p_fish.plugins.catalog import FILES, GAMES, find_game
from p2p_fish.plugins.loading import GameFile
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.store import Store
from p2p_fish.table.charter import GameFinder

# A table's notes give the path of each game's file by its name, which has no space. Their other keys are:
_BOT = "bot "  # and a level, for the path of its file
_COPY = "copy "  # and a revision, for the name of its game


def load(paths: Iterable[str]) -> None:
    """Load the files that were named to another process, as for a detached seat."""
    for path in paths:
        if path not in FILES.values():
            find_game(path)


def remember(store: Store, secret: bytes, *played: type[Description]) -> None:
    """Keep the files of these games, and every file that has been named, for the table with this secret."""
    notes = FILES | {_BOT + level: path for level, path in BOT_FILES.items()}
    for game in (*(GAMES[name] for name in FILES), *played):
        if copies.keep(_folder(store), game.revision):
            notes[_COPY + game.revision] = game.name
    if notes and (known := store.game_files(secret)) | notes != known:
        store.keep_game_files(secret, known | notes)


def load_again(store: Store, secret: bytes) -> None:
    """Offer the table's games and bots again. A file that the player has just named keeps its game's name."""
    named = set(FILES)
    for key, value in store.game_files(secret).items():
        if key.startswith(_BOT):
            BOT_FILES.setdefault(key.removeprefix(_BOT), value)  # it is run when its seat plays
        elif key.startswith(_COPY) and (copy := copies.kept(_folder(store), key.removeprefix(_COPY))):
            (catalog.load if value in named else catalog.use_file)(copy)


def finder(store: Store, secret: bytes | None = None, offers: bool = False) -> GameFinder:
    """Return what finds the game of a stored round. With `offers`, the game can be played again too.

    Release 2 kept no copy, but noted the file's path for the table with this secret.
    """

    def find(name: str, revision: str) -> type[Game]:
        if game := catalog.of_revision(name, revision):
            return game
        path = store.game_files(secret).get(name) if secret else None
        file: GameFile | None = copies.kept(_folder(store), revision)
        if file := file or (copies.unchanged(path, revision) if path else None):
            (catalog.use_file if offers and name not in FILES else catalog.load)(file)
            copies.keep(_folder(store), revision)
        elif path:
            raise FishError(
                Message(
                    "game-file.changed",
                    'That game was played from "{path}", which is gone or has changed since: put it back '
                    "as it was, or name a copy with --game FILE.py.",
                    path=path,
                ),
                private=True,
            )
        return pinned_game(name, revision)

    return find


def _folder(store: Store) -> Path:
    return store.folder / "games"
