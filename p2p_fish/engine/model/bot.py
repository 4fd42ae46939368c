"""What every computer player is: a seat's view in, a move out."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Hand, Move, SeatNo
from p2p_fish.engine.model.operations import Claim
from p2p_fish.engine.model.parts import Moves
from p2p_fish.engine.model.zones import Layout, Zone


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
    moves: Moves
    claims: Sequence[Claimed] = ()
    is_choice: bool = True  # False in a Duty or a pause, whose move is made at random
    known: Mapping[int, Card] = field(default_factory=dict)  # the hidden cards that it has seen, by mark
    deal_began: int = 0  # after so many events

    @property
    def layout(self) -> Layout:
        return self.game._round_state.layout

    @property
    def this_deal(self) -> Sequence[Event]:
        return self.events[self.deal_began :]

    def places(self, zone: Zone) -> dict[int, Card | None]:
        """Return the card at each place of a zone that has one, from 1. None is one that it hasn't seen."""
        spots = enumerate(self.game._spots(zone), 1)
        return {place: spot.card or self.known.get(spot.mark) for place, spot in spots if spot}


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
        if view.moves.parts:
            candidates = Moves(self.candidates(view))
            candidates.parts = view.moves.parts
            view = replace(view, moves=candidates)
        scores = self.scores(view)
        best = max(scores)
        return self.rng.choice(
            [move for move, score in zip(view.moves, scores, strict=True) if score == best]
        )

    def candidates(self, view: View) -> Sequence[Move]:
        """Return the moves to weigh, where `view.moves` lists only some of those with parts."""
        return view.moves

    def scores(self, view: View) -> list[float]:
        """Return how good each of the view's moves is."""
        return [0.0] * len(view.moves)
