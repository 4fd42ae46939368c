"""Remembers the files of games and bots that a player named for a table, so that it can be resumed."""

from collections.abc import Iterable

from p2p_fish.bots.levels import BOT_FILES
from p2p_fish.errors import FishError
from p2p_fish.plugins.catalog import FILES, find_game
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.store import Store
from p2p_fish.table.charter import Charter
from p2p_fish.table.wire import Malformed, Unsupported

_BOT = "bot "  # before a level; no game's name has a space


def load(paths: Iterable[str]) -> None:
    """Load the files that were named to another process, as for a detached seat."""
    for path in paths:
        if path not in FILES.values():
            find_game(path)


def remember(store: Store, secret: bytes) -> None:
    """Note every file that has been loaded, for the table with this secret."""
    known = store.game_files(secret)
    loaded = FILES | {_BOT + level: path for level, path in BOT_FILES.items()}
    if known | loaded != known:
        store.keep_game_files(secret, known | loaded)


def load_again(store: Store, secret: bytes, needed: str, charter: bytes = b"") -> None:
    """Load the files of the table with this secret, but for games that the player has just named another for.

    A file that is gone or changed matters only if it held the game that is `needed`, by this charter.
    """
    files, cause = store.game_files(secret), ""
    for game, path in files.items():
        if game.startswith(_BOT):
            BOT_FILES.setdefault(game.removeprefix(_BOT), path)  # it is run when its seat plays
        elif game not in FILES:
            try:
                find_game(path)
            except FishError:
                cause = "is gone or no longer loads" if game == needed else cause
    if needed in files and (_lacks_its_game(charter) if charter else cause and not FILES):
        raise FishError(
            f'That game was played from "{files[needed]}", which {cause or "has changed since"}: '
            "put it back as it was, or give `p2p-fish resume` a copy with --game FILE.py."
        )


def _lacks_its_game(charter: bytes) -> bool:
    try:
        Charter.decode(charter, pinned_game)
    except (Unsupported, Malformed) as error:  # the caller reports a damaged store
        return isinstance(error, Unsupported)
    return False
