"""Stands in for the table where no secrets need keeping: it supplies a round from an open deck."""

import random
from collections.abc import Iterable

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.run.due import Drawing, Flipping, Handing, Shuffling, Speak
from p2p_fish.engine.run.round import Round


class OpenDealer:
    def __init__(self, round_: Round, pile: list[Card], rng: random.Random) -> None:
        """The top of the pile is the end of the list."""
        self.round = round_
        self.pile = pile
        self._rng = rng

    def supply(self) -> bool:
        """Supply the one thing that is due. Return False if that is a move, or the game is over."""
        round_ = self.round
        match due := round_.engine.due():
            case None | Speak():
                return False
            case Drawing(takes):
                round_.done([self.pile.pop() for _, count in takes for _ in range(count)])
            case Flipping(count):
                round_.done([self.pile.pop() for _ in range(count)])
            case Handing(holder):
                round_.done([self._rng.choice(round_.hand(holder).cards)])
            case Shuffling():
                self.pile = [*self.pile[len(self.pile) - round_.engine.layout.unseen :], *due.cards]
                self._rng.shuffle(self.pile)
                round_.done()
            case _:
                round_.done()
        return True

    def speaker(self) -> SeatNo | None:
        """Go on until someone must move, and return who. None means that the game is over."""
        while not isinstance(due := self.round.engine.due(), Speak):
            if not self.supply():
                return None
        return due.seat

    def leave(self, seats: Iterable[SeatNo]) -> None:
        """As at the table, the new pile is every card that is in no hand and whose place isn't public."""
        round_ = self.round
        round_.leave(seats)
        elsewhere = round_.engine.layout.placed.union(*filter(None, round_.hands))
        self.pile = [card for card in round_.game.deck.cards if card not in elsewhere]
        self._rng.shuffle(self.pile)
