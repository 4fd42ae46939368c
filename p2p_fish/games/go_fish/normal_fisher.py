"""Computer players of Go Fish and Quartet."""

from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.decks import OF_RANK, RANKS, STANDARD_DECK, rank_of
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.run.recall import CardSet, card_set
from p2p_fish.games.asking.remembering import AskingRecall, Rememberer

WANTED: dict[str, CardSet] = {
    **{rank: card_set(STANDARD_DECK, OF_RANK[rank]) for rank in RANKS},
    **{card: card_set(STANDARD_DECK, [card]) for card in STANDARD_DECK.cards},
}
"""The cards that answer each wish, be it a rank or a card."""
RANK_ASKED: dict[str, str] = {
    **{rank: rank for rank in RANKS},
    **{card: rank_of(card) for card in STANDARD_DECK.cards},
}


class FishRecall(AskingRecall):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.lucky_draw = game.rules.values["lucky-draw"] == "yes"
        self.wish = ""

    def hear(self, event: Event) -> None:
        super().hear(event)
        seat = event.player
        if seat is None:
            return
        match event.kind:
            case "ask":
                self.wish = event.what
                rank, wanted = WANTED[RANK_ASKED[self.wish]], WANTED[self.wish]
                if wanted != rank:
                    self.holds_none(seat, wanted)
                self.holds_any(seat, rank)
            case "give" | "miss":
                self.holds_none(seat, WANTED[self.wish])
            case "draw" if self.lucky_draw and event.cards == (None,) and len(self.hands[seat]) > 1:
                # Not a refill, so this card was fished for. If it is lucky, a "show" follows at once.
                self.hands[seat][-1] &= ~WANTED[self.wish]


class NormalFisher(Rememberer[FishRecall]):
    """Asks for what it knows is there, and never for what it knows is not."""

    def new_memory(self, view: View) -> FishRecall:
        return FishRecall(view.game)

    def weigh(self, view: View, memory: FishRecall) -> list[float]:
        def score(target: SeatNo, wanted: CardSet) -> float:
            if not memory.may_hold(target) & wanted:
                return -1
            return memory.surely_holds(target, wanted, view.game)

        return [score(asked(move), WANTED[move.what]) for move in view.moves]


def asked(move: Move) -> SeatNo:
    assert move.target is not None
    return move.target
