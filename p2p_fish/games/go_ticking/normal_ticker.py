"""Computer players of Go Ticking."""

from functools import reduce
from operator import or_

from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.decks import TIC_DECK, WITH_PROPERTY, tics
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.run.recall import CardSet, card_set, places
from p2p_fish.games.asking.remembering import AskingRecall, Rememberer

WANTED = {wish: card_set(TIC_DECK, cards) for wish, cards in WITH_PROPERTY.items()}
PARTNERS = [card_set(TIC_DECK, (b for b in TIC_DECK.cards if tics(a, b))) for a in TIC_DECK.cards]
"""For each place in the deck, the twelve cards that Tic with the card there."""
_SURE_MISS = 0.01
"""Drawing a card is the last resort, but better than asking for one that is known not to Tic."""


def partners(cards: CardSet) -> CardSet:
    """Return every card that Tics with one of these."""
    return reduce(or_, (PARTNERS[place] for place in places(cards)), 0)


class TicRecall(AskingRecall):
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
                self.hands[seat][-1] = self.locate(pair[pair[1] == new])
        super().hear(event)


class NormalTicker(Rememberer[TicRecall]):
    """Asks where its memory promises the most Tics, gives what isn't known to Tic, and lays when it can."""

    def new_memory(self, view: View) -> TicRecall:
        return TicRecall(view.game)

    def weigh(self, view: View, memory: TicRecall) -> list[float]:
        asker = view.game.turn or 0
        useful = partners(card_set(TIC_DECK, view.hand.cards))
        sure, possible = (
            [ask(seat) for seat in range(len(memory.hands))] for ask in (memory.known, memory.may_hold)
        )

        def score(move: Move) -> float:
            if move.target is not None:
                wanted = WANTED[move.what]
                on_offer = sure[move.target] & wanted or possible[move.target] & wanted
                return (on_offer & useful).bit_count() / on_offer.bit_count() if on_offer else _SURE_MISS
            if move.hidden:
                return not partners(sure[asker]) & card_set(TIC_DECK, [move.hidden])
            return move.verb == "lay"

        return [score(move) for move in view.moves]
