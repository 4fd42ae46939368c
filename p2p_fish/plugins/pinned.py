"""Finds the game that a charter pins. The table is handed `pinned_game`, and knows no catalog."""

from p2p_fish.engine.model.game import Game
from p2p_fish.errors import FishError
from p2p_fish.plugins.catalog import BUILT_IN, make_rules


def pinned_game(name: str, revision: str) -> type[Game]:
    """Return this revision of a game, or raise FishError. The name may be a peer's, so it is never a path."""
    try:
        ours = make_rules(name, {}, revision).info
    except FishError:
        raise FishError(
            f'This p2p-fish has no game called "{name}": '
            "name its file with --game FILE.py, install its package, or upgrade p2p-fish."
        ) from None
    if ours.revision != revision:
        way_out = "name its file with --game FILE.py, or install the version that its players have"
        raise FishError(
            f"That is another version of {ours.title} than the one on this computer: "
            f"{'upgrade p2p-fish' if ours in BUILT_IN else way_out}."
        )
    return ours
