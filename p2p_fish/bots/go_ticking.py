"""Computer players of Go Ticking."""

import random
from functools import reduce
from operator import or_

from p2p_fish.bots.bot import Bot
from p2p_fish.bots.memory import CardSet, Memory, card_set, places
from p2p_fish.games import Event, Game, Move, View
from p2p_fish.games.cards import TIC_DECK, WITH_PROPERTY, tics

WANTED = {wish: card_set(TIC_DECK, cards) for wish, cards in WITH_PROPERTY.items()}
PARTNERS = [card_set(TIC_DECK, (b for b in TIC_DECK.cards if tics(a, b))) for a in TIC_DECK.cards]
"""For each place in the deck, the twelve cards that Tic with the card there."""


def partners(cards: CardSet) -> CardSet:
    """Return every card that Tics with one of these."""
    return reduce(or_, (PARTNERS[place] for place in places(cards)), 0)


class TicMemory(Memory):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.wanted: CardSet = 0

    def hear(self, event: Event) -> None:
        match event:
            case Event("ask", what=wish):
                self.wanted = WANTED[wish]
            case Event("miss", seat) if seat is not None:
                self.holds_none(seat, self.wanted)
            case Event("give", giver, asker, cards=(None,)) if giver is not None and asker is not None:
                self.hands[asker].append(self.take(giver, self.wanted))
            case Event("lay", seat, what=new, cards=pair) if seat is not None and new:
                # Saying which card it was spares the older cards from being widened.
                self.hands[seat][-1] = self._locate(pair[pair[1] == new])
        super().hear(event)


class NormalTicker(Bot):
    """Asks where its memory promises the most Tics, gives what isn't known to Tic, and lays when it can."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self._memory: TicMemory | None = None

    def remember(self, view: View) -> TicMemory:
        self._memory = self._memory or TicMemory(view.game)
        self._memory.catch_up(view)
        return self._memory

    def scores(self, view: View) -> list[float]:
        memory = self.remember(view)
        useful = partners(card_set(TIC_DECK, view.hand.cards))

        def score(move: Move) -> float:
            if move.target is not None:
                wanted = WANTED[move.what]
                known = memory.known(move.target) & wanted
                on_offer = known or memory.may_hold(move.target) & wanted
                return (on_offer & useful).bit_count() / on_offer.bit_count() if on_offer else -1
            if move.hidden:
                return not partners(memory.known(view.game.asker)) & card_set(TIC_DECK, [move.hidden])
            return move.verb == "lay"

        return [score(move) for move in view.moves]
