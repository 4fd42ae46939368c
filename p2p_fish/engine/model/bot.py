"""What every computer player is: a seat's view in, a move out."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Hand, Move, SeatNo
from p2p_fish.engine.model.operations import Claim
from p2p_fish.engine.model.zones import Layout


class Claimed(NamedTuple):
    """What a seat proved about its hand, when so many events had happened."""

    after: int
    seat: SeatNo
    claim: Claim


@dataclass(frozen=True)
class View:
    """All that one seat may know. It doesn't change as the round goes on."""

    seat: SeatNo
    game: Game  # a copy
    hand: Hand
    events: Sequence[Event]
    moves: Sequence[Move]
    claims: Sequence[Claimed] = ()
    is_choice: bool = True  # False in a Duty, whose move is made at random

    @property
    def layout(self) -> Layout:
        return self.game._round_state.layout


class Bot:
    """Plays any legal move, which is the easy level. One Bot plays one seat for one round."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def move(self, view: View) -> Move:
        if len(view.moves) == 1:
            return view.moves[0]
        if not view.is_choice:
            # A taste for one of two equal pairs would tell the table which card stayed.
            return self.rng.choice(view.moves)
        scores = self.scores(view)
        best = max(scores)
        return self.rng.choice(
            [move for move, score in zip(view.moves, scores, strict=True) if score == best]
        )

    def scores(self, view: View) -> list[float]:
        """Return how good each of the view's moves is."""
        return [0.0] * len(view.moves)
