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
from p2p_fish.locale.messages import Message, Plural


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
    return TIC_DECK.say(TIC_DECK.cards[places(cards)[0]])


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
            return Message(
                "ticking.hint.known",
                "{name} has the card with {theirs}, and it Tics with your {ours}.",
                name=name,
                theirs=_spoken(theirs),
                ours=_spoken(ours),
            )
        if self.memory.may_hold(target) & useful:
            return Plural(
                "ticking.hint.might",
                "{count} hidden card like that would Tic with your hand, and {name} might have one.",
                "{count} hidden cards like that would Tic with your hand, and {name} might have one.",
                count=useful.bit_count(),
                name=name,
            )
        if not self.memory.may_hold(target) & wanted:
            return Message(
                "ticking.hint.draw",
                "{name} has nothing like that, so you will draw a new card, and it might Tic.",
                name=name,
            )
        return Message(
            "ticking.hint.new-card",
            "{name} has nothing like that to Tic with your hand, but your hand gets a new card.",
            name=name,
        )

    def give(self, card: CardSet) -> str:
        asker, rest = self.game.asker, self.mine & ~card
        name = self.names[asker]
        if len(self.view.moves) == 1:
            return Message("ticking.hint.only", "It is your only card that fits.")
        if ours := partners(card) & rest:
            return Message(
                "ticking.hint.ask-back",
                "It Tics with your {ours}, so if {name} keeps it you can ask for it back.",
                ours=_spoken(ours),
                name=name,
            )
        risky = partners(self.memory.known(asker)) & self.mine & self.memory.wanted
        if risky and not risky & card:
            return Message(
                "ticking.hint.hold-on",
                "Hold on to your {ours}: that would Tic with a card that {name} has.",
                ours=_spoken(risky),
                name=name,
            )
        return Plural(
            "ticking.hint.rest",
            "The cards that you keep can still Tic with {count} hidden card.",
            "The cards that you keep can still Tic with {count} hidden cards.",
            count=self._reach(rest),
        )

    def lay(self, pair: CardSet) -> str:
        rest = self.mine & ~pair
        if self.game.step == "dealt":
            pairs = (self.mine.bit_count() - min(map(int.bit_count, leftovers(rest)))) // 2
            if pairs > 1:
                return Plural(
                    "ticking.hint.start",
                    "If you start with these two, you can lay {count} pair.",
                    "If you start with these two, you can lay {count} pairs.",
                    count=pairs,
                )
        elif any(move.verb == "keep" for move in self.view.moves):
            return Message(
                "ticking.hint.now", "A pair is a point, and if you keep this one you can't lay it later."
            )
        if not rest:
            return Message("ticking.hint.last", "This pair is a point, and it uses up your hand.")
        return Plural(
            "ticking.hint.point",
            "This pair is a point, and the cards that you keep can still Tic with {count} hidden card.",
            "This pair is a point, and the cards that you keep can still Tic with {count} hidden cards.",
            count=self._reach(rest),
        )

    def keep(self) -> str:
        if len(self.view.moves) == 1:
            return Message("ticking.hint.no-tic", "Your new card doesn't Tic with any of your cards.")
        scores = [self.game.score(seat) for seat in self.game.around(self.view.seat)]
        ends = self.game.rules.values["length"] == "quick" and self.mine.bit_count() == 2
        if ends and scores[0] + 1 <= max(scores[1:]):
            return Message(
                "ticking.hint.behind",
                "Laying your last two cards would end the game, and you wouldn't be ahead.",
            )
        return Plural(
            "ticking.hint.both",
            "If you keep both cards, your hand can Tic with {count} hidden card.",
            "If you keep both cards, your hand can Tic with {count} hidden cards.",
            count=self._reach(self.mine),
        )

    def _reach(self, hand: CardSet) -> int:
        return (partners(hand) & self.hidden).bit_count()
