"""Hints for Go Ticking."""

import random
from collections.abc import Sequence

from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.decks import TIC_DECK
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.run.recall import CardSet, card_set, places
from p2p_fish.games.go_ticking.hard_ticker import HardTicker, TicWatcher, leftovers
from p2p_fish.games.go_ticking.normal_ticker import WANTED, partners
from p2p_fish.games.go_ticking.ticking_rules import TickingRules


def ticking_hint(view: View, names: Sequence[str]) -> tuple[Move, str]:
    memory = TicWatcher(view.game, view.seat)
    memory.catch_up(view)
    scores = HardTicker(random.Random()).weigh(view, memory)
    move = view.moves[scores.index(max(scores))]
    why = _Why(view, memory, names)
    if move.target is not None:
        return move, why.ask(move.target, WANTED[move.what])
    if move.hidden:
        return move, why.give(card_set(TIC_DECK, [move.hidden]))
    return move, why.lay(card_set(TIC_DECK, move.cards)) if move.cards else why.keep()


def _spoken(cards: CardSet) -> str:
    """Return the first of these cards as it is said: "3 orange stars"."""
    number, shape, colour = TIC_DECK.cards[places(cards)[0]].split("-")
    return f"{number} {colour} {shape}{'' if number == '1' else 's'}"


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


class _Why:
    def __init__(self, view: View, memory: TicWatcher, names: Sequence[str]) -> None:
        assert isinstance(view.game, TickingRules)
        self.view, self.game, self.memory, self.names = view, view.game, memory, names
        self.mine = card_set(TIC_DECK, view.hand.cards)
        self.hidden = ~(self.mine | card_set(TIC_DECK, view.game.down))

    def ask(self, target: SeatNo, wanted: CardSet) -> str:
        name, useful = self.names[target], partners(self.mine) & wanted & self.hidden
        if known := self.memory.known(target) & useful:
            theirs = known & -known
            ours = partners(theirs) & self.mine
            return f"{name} has the card with {_spoken(theirs)}, and it Tics with your {_spoken(ours)}."
        if self.memory.may_hold(target) & useful:
            count = _counted(useful.bit_count(), "hidden card")
            return f"{count} like that would Tic with your hand, and {name} might have one."
        if not self.memory.may_hold(target) & wanted:
            return f"{name} has nothing like that, so you will draw a new card, and it might Tic."
        return f"{name} has nothing like that to Tic with your hand, but your hand gets a new card."

    def give(self, card: CardSet) -> str:
        asker, rest = self.game.asker, self.mine & ~card
        name = self.names[asker]
        if len(self.view.moves) == 1:
            return "It is your only card that fits."
        if ours := partners(card) & rest:
            return f"It Tics with your {_spoken(ours)}, so if {name} keeps it you can ask for it back."
        risky = partners(self.memory.known(asker)) & self.mine & self.memory.wanted
        if risky and not risky & card:
            return f"Hold on to your {_spoken(risky)}: that would Tic with a card that {name} has."
        return f"The cards that you keep can still Tic with {self._reach(rest)}."

    def lay(self, pair: CardSet) -> str:
        rest = self.mine & ~pair
        if self.game.step == "dealt":
            pairs = (self.mine.bit_count() - min(map(int.bit_count, leftovers(rest)))) // 2
            if pairs > 1:
                return f"If you start with these two, you can lay {pairs} pairs."
        elif any(move.verb == "keep" for move in self.view.moves):
            return "A pair is a point, and if you keep this one you can't lay it later."
        if not rest:
            return "This pair is a point, and it uses up your hand."
        return f"This pair is a point, and the cards that you keep can still Tic with {self._reach(rest)}."

    def keep(self) -> str:
        if len(self.view.moves) == 1:
            return "Your new card doesn't Tic with any of your cards."
        scores = [self.game.score(seat) for seat in self.game.around(self.view.seat)]
        ends = self.game.rules.values["length"] == "quick" and self.mine.bit_count() == 2
        if ends and scores[0] + 1 <= max(scores[1:]):
            return "Laying your last two cards would end the game, and you wouldn't be ahead."
        return f"If you keep both cards, your hand can Tic with {self._reach(self.mine)}."

    def _reach(self, hand: CardSet) -> str:
        return _counted((partners(hand) & self.hidden).bit_count(), "hidden card")
