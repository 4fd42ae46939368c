"""The hard player of Go Fish and Quartet.

A book goes to whoever brings its last card in, so a catch that makes no book is worth little, and a rank that
nobody knows we hold is worth keeping quiet about. The weights are in books, and were tuned by simulation.
"""

from math import comb, prod

from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.run.recall import CardSet, card_set, places
from p2p_fish.games.asking.belief import Belief, Hunches
from p2p_fish.games.asking.remembering import Rememberer
from p2p_fish.games.go_fish.fish_rules import FishRules
from p2p_fish.games.go_fish.normal_fisher import FishRecall, asked

_CATCH = 0.04
"""A catch that makes no book."""
# What it costs to ask for a rank that was our secret, by how the ask turns out.
_TOLD_BY_BOOK = 0.3  # the book could have waited, unlike one that others know of
_TOLD_BY_CATCH = 0.1
_TOLD_BY_MISS = 0.02
_PATIENCE = 30
"""Secrets count for nothing after so many idle asks, or hard players would wait each other out."""
_PASSED_OVER = 0.05
"""The hunch that a player holds a rank that they could have had for the asking, and didn't ask for."""
_NO_RISK = 0.03
"""Keeps sure catches in the order of what they gain."""


class FishWatcher(FishRecall):
    """Also notes what the whole table knows of each hand, and which sure catches a player passed over."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.hunches = Hunches(game)
        self.told: list[dict[str, Event]] = [{} for _ in game.counts]
        """For each seat, the ranks that everyone knows it to hold, each with the event that told them."""

    def hear(self, event: Event) -> None:
        super().hear(event)
        self.hunches.fade(event, self)
        if event.player is None:
            return
        told = self.told[event.player]
        match event:
            case Event("ask", what=wish):
                told[self.wishable.set_asked[wish]] = event
            case Event("show", cards=(card,)) if card:
                told[self.wishable.set_of[card]] = event
            case Event("give" | "lay", target=asker, cards=(card, *_)) if card:
                told.pop(self.wishable.set_of[card], None)
                if asker is not None:
                    self.told[asker][self.wishable.set_of[card]] = event
            case Event("miss", target=asker) if asker is not None and not self.by_card:
                on_offer = sum(self.wishable.set_bits[rank] for rank in told if rank not in self.told[asker])
                self.hunches.scale(asker, on_offer, _PASSED_OVER)
            case Event("leave"):
                told.clear()


class HardFisher(Rememberer[FishWatcher]):
    def new_memory(self, view: View) -> FishWatcher:
        return FishWatcher(view.game)

    def weigh(self, view: View, memory: FishWatcher) -> list[float]:
        return list(map(_Weighing(view, memory).score, view.moves))


class _Weighing:
    def __init__(self, view: View, memory: FishWatcher) -> None:
        assert isinstance(view.game, FishRules)
        self.game, self.me, self.memory = view.game, view.seat, memory
        self.others = [seat for seat in view.game.around(0) if seat != view.seat]
        self.mine = card_set(memory.deck, view.hand.cards)
        self.hidden = ~(self.mine | card_set(memory.deck, view.game.down))
        self.belief = Belief(memory, memory.hunches, view.seat)

    def score(self, move: Move) -> float:
        """A turn lasts until its first miss, so the best order of asks is by gain for each unit of risk."""
        target, rank, wanted = (
            asked(move),
            self.game.rank_asked(move.what),
            self.memory.wanted[move.what] & self.hidden,
        )
        short = self.game.book - (self.mine & self.memory.wishable.set_bits[rank]).bit_count()
        miss, *catches = self._how_many(target, wanted)
        book = sum(
            chance * self._can_finish(target, rank, wanted, short - caught)
            for caught, chance in enumerate(catches, start=1)
        )
        catch = 1 - miss - book
        gain = book + catch * _CATCH
        if rank not in self.memory.told[self.me]:
            given_away = book * _TOLD_BY_BOOK + catch * _TOLD_BY_CATCH + miss * _TOLD_BY_MISS
            gain -= given_away * max(0, 1 - self.game.idle_asks / _PATIENCE)
        return gain / (miss + _NO_RISK)

    def _how_many(self, target: SeatNo, wanted: CardSet) -> list[float]:
        """Return the chances that the hand holds none of these cards, one of them, two, and so on."""
        memory = self.memory
        sure = memory.at_least(target, wanted) or int(memory.surely_holds(target, wanted, self.game))
        elsewhere = sum(memory.at_least(seat, wanted) for seat in self.others if seat != target)
        most = min((wanted & memory.may_hold(target)).bit_count(), wanted.bit_count() - elsewhere)
        maybe = max(0, most - sure)
        each = min(max((self.belief.expected(target, wanted) - sure) / (maybe or 1), 0.001), 0.999)
        return [0.0] * sure + [comb(maybe, n) * each**n * (1 - each) ** (maybe - n) for n in range(maybe + 1)]

    def _can_finish(self, target: SeatNo, rank: str, wanted: CardSet, short: int) -> float:
        """Return the chance that the same turn brings the cards that the book is still short of."""
        if short <= 0:
            return 1
        seats = self.others if self.game.rules.values["follow-up"] == "any" else [target]
        if not self.game.by_card:
            return sum(self.memory.at_least(seat, wanted) for seat in seats if seat != target) >= short
        rest = places(self.memory.wishable.set_bits[rank] & self.hidden & ~wanted)
        return prod(max(self.belief.hands[seat].get(place, 0) for seat in seats) for place in rest)
