"""Finds the game that a charter pins. The table is handed `pinned_game`, and knows no catalog."""

from pathlib import PurePath

from p2p_fish.engine.model.game import Game
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.plugins import catalog

_HASH_LENGTH = 32


def pinned_game(name: str, revision: str) -> type[Game]:
    """Return this revision of a game, or raise FishError. The name may be a peer's, so it is never a path."""
    if game := catalog.of_revision(name, revision):
        return game
    raise FishError(_why_missing(name, is_from_a_file=len(revision) == _HASH_LENGTH))


def _why_missing(name: str, is_from_a_file: bool) -> str:
    ours = catalog.GAMES.get(name)
    if not is_from_a_file and ours:
        return Message(
            "pinned.other-release",
            "That is another version of {title} than the one on this computer: upgrade p2p-fish.",
            title=ours.title,
        )
    if not is_from_a_file:
        return Message(
            "pinned.later-game", 'This p2p-fish has no game called "{name}": upgrade it.', name=name
        )
    named = [PurePath(path).name for path in catalog.FILES.values()]
    if file := (ours and catalog.file_name(ours.revision)) or "".join(named[-1:]):
        return Message(
            "pinned.other-file",
            "Your {file} differs from the host's file, so it is another version of the game: get a copy of "
            "the host's, and name it with --game FILE.py.",
            file=file,
        )
    return Message(
        "pinned.no-file",
        'This computer has no game called "{name}" like the host\'s, which is from a file: get a copy from '
        "the host, and name it with --game FILE.py.",
        name=name,
    )
