"""Computer players of Go Fish and Quartet."""

from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.run.recall import CardSet
from p2p_fish.games.asking.remembering import AskingRecall, Rememberer
from p2p_fish.games.go_fish.wishes import wishes_of


class FishRecall(AskingRecall):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.lucky_draw = game.rules.values["lucky-draw"] == "yes"
        self.by_card = game.rules.values["ask"] == "card"
        self.wishable = wishes_of(self.deck, self.by_card)
        self.wanted = self.wishable.wanted_bits
        self.wish = ""

    def whole_rank(self, wish: str) -> CardSet:
        return self.wishable.set_bits[self.wishable.set_asked[wish]]

    def hear(self, event: Event) -> None:
        super().hear(event)
        seat = event.player
        if seat is None:
            return
        match event.kind:
            case "ask":
                self.wish = event.what
                rank, wanted = self.whole_rank(self.wish), self.wanted[self.wish]
                if wanted != rank:
                    self.holds_none(seat, wanted)
                self.holds_any(seat, rank)
            case "give" | "miss":
                self.holds_none(seat, self.wanted[self.wish])
            case "draw" if self.lucky_draw and event.cards == (None,) and len(self.hands[seat]) > 1:
                # Not a refill, so this card was fished for. If it is lucky, a "show" follows at once.
                self.hands[seat][-1] &= ~self.wanted[self.wish]


class NormalFisher(Rememberer[FishRecall]):
    """Asks for what it knows is there, and never for what it knows is not."""

    def new_memory(self, view: View) -> FishRecall:
        return FishRecall(view.game)

    def weigh(self, view: View, memory: FishRecall) -> list[float]:
        def score(target: SeatNo, wanted: CardSet) -> float:
            if not memory.may_hold(target) & wanted:
                return -1
            return memory.surely_holds(target, wanted, view.game)

        return [score(asked(move), memory.wanted[move.what]) for move in view.moves]


def asked(move: Move) -> SeatNo:
    assert move.target is not None
    return move.target
