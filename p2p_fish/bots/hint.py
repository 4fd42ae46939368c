"""A good move, and why."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from p2p_fish.bots.levels import make_bot
from p2p_fish.errors import FishError
from p2p_fish.games import Move, View


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: str


def hint(view: View, names: Sequence[str]) -> Hint:
    if not view.moves:
        raise FishError("It isn't your move, so there is no hint yet: wait for your turn.")
    # Seeded by the point in the game, so that asking twice gives the same advice.
    move = make_bot("hard", random.Random(len(view.events))).move(view)
    return Hint(move, "It is what the computer would play with your cards.")
