"""Stands in for the table where no secrets need keeping: it supplies a round from an open deck."""

import random
from collections.abc import Iterable

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.zones import Spot
from p2p_fish.engine.run.due import (
    Choosing,
    Delivering,
    Drawing,
    Flipping,
    Handing,
    Opening,
    Renewing,
    Shuffling,
    Speak,
)
from p2p_fish.engine.run.round import Round


class OpenDealer:
    def __init__(self, round_: Round, pile: list[Card], rng: random.Random) -> None:
        """The top of the pile is the end of the list."""
        self.round = round_
        self.pile = pile
        self._rng = rng
        self._bound: dict[int, Card] = {}  # what each blank is, by its mark, once that has been settled
        if round_.events and (state := round_.engine.state).moves == 0:  # some cards may have been set out
            self.pile = list(filter(set(state.free_cards(round_.game.deck)).__contains__, pile))
        if round_.engine.state.renewed:  # the round is supposed from a view between two deals
            self._renew()

    def supply(self) -> bool:
        """Supply the one thing that is due. Return False if that is a move, or the game is over."""
        round_ = self.round
        match due := round_.engine.due():
            case None | Speak() | Choosing():
                return False
            case Drawing(takes):
                round_.done([self.pile.pop() for _, count in takes for _ in range(count)])
            case Flipping(spots):
                round_.done([self._card(spot) for spot in spots])
            case Delivering(cards):
                round_.done([self._card(spot) for spot, _ in cards])
            case Opening(seats):
                round_.done([card for seat in seats for card in round_.hand(seat)])
            case Handing(holder):
                round_.done([self._rng.choice(round_.hand(holder).cards)])
            case Shuffling():
                layout = round_.engine.layout
                self._bound = {mark: self._card(spot) for mark, spot in layout.hidden.items()}
                self.pile = [*self.pile[len(self.pile) - layout.pile :], *due.cards]
                self._rng.shuffle(self.pile)
                round_.done()
            case Renewing():
                self._renew()
                round_.done()
            case _:
                round_.done()
        return True

    def speaker(self) -> SeatNo | None:
        """Go on until someone must move, and return who. None means that the game is over."""
        while not isinstance(due := self.round.engine.due(), Speak):
            if not self.supply():
                return self.round.speaker
        return due.seat

    def leave(self, seats: Iterable[SeatNo]) -> None:
        """As at the table, the new pile is every card that nobody keeps and whose place isn't public."""
        round_ = self.round
        round_.leave(seats)
        layout = round_.engine.layout
        kept = [self._card(spot) for spot in layout.hidden.values() if spot.keeper is not None]
        held = set(kept).union(*filter(None, round_.hands))
        self.pile = [card for card in round_.engine.state.free_cards(round_.game.deck) if card not in held]
        self._rng.shuffle(self.pile)
        self._bound = {}
        for marks, cards in round_.engine.state.pools(round_.game.deck):
            self._bound |= zip(marks, (card for card in self.pile if card in cards), strict=False)
            self.pile = [card for card in self.pile if card not in self._bound.values()]
            self._rng.shuffle(self.pile)

    def _card(self, spot: Spot) -> Card:
        return self.round.secrets.get(spot.mark) or self._bound.get(spot.mark) or self.pile.pop()

    def _renew(self) -> None:
        cards = self.round.game.deck.cards
        self.pile = self._rng.sample(cards, len(cards))
