"""The hard player of Go Ticking.

Its belief weighs each way that a move can turn out, and each outcome is worth the chance of winning from it.
So it ends a game that it leads, and keeps alive one that it trails. The weights were tuned by simulation.
"""

from functools import lru_cache
from math import exp, expm1, sqrt

from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.decks import TIC_DECK
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.run.recall import CardSet, card_set, places
from p2p_fish.games.asking.belief import Belief, Hunches, total
from p2p_fish.games.asking.remembering import Rememberer
from p2p_fish.games.go_ticking.normal_ticker import PARTNERS, WANTED, TicRecall, partners
from p2p_fish.games.go_ticking.ticking_rules import HAND_SIZE, TickingRules

# Hunches about a player's hand.
_ASKED_FOR = 1.6  # people ask for what they have plenty of
_WOULD_HAVE_TICKED = 0.05  # they kept a gift, so it had no partner there
_BESIDE_A_PARTNER = 0.4  # a pair seldom stays in a hand

# What things are worth, in pairs.
_TURN = 0.7
_REACH = 2.3  # for a hand that every card would Tic with
_ASKING_BACK = 0.9  # a gift that Tics with a card that we keep
_NEW_HAND = 1.5
# A lead of this many pairs makes the odds e to 1. More is needed while the end is far off.
_SAFE_LEAD, _SAFE_LEAD_FAR = 1.1, 0.55

# What things are worth, in wins.
_IMPATIENCE = 0.005  # for each idle ask so far: passing cards to and fro guards a lead, but is no fun
_MARGIN = 1e-3
_CARD_HINTED_AT = 1e-7  # one needn't hold what one asks for, so this only settles ties


class TicWatcher(TicRecall):
    """Also forms hunches, and notes which of our cards each player has seen."""

    def __init__(self, game: Game, me: SeatNo) -> None:
        super().__init__(game)
        self.me = me
        self.hunches = Hunches(game)
        self.got_from: list[CardSet] = [0] * len(game.counts)
        self._gift: CardSet = 0

    def hear(self, event: Event) -> None:
        super().hear(event)
        self.hunches.fade(event, self)
        seat = event.player
        if seat is None:
            return
        match event.kind:
            case "ask":
                self._gift = 0
                self.hunches.scale(seat, self.wanted, _ASKED_FOR)
            case "give":
                self._gift = card_set(TIC_DECK, event.cards)
                if event.target == self.me:
                    self.got_from[seat] |= self._gift
                    self.hunches.scale(seat, partners(self._gift), _BESIDE_A_PARTNER)
            case "keep":
                self.hunches.scale(seat, partners(self._gift), _WOULD_HAVE_TICKED)
            case "lay" if event.what:
                old = card_set(TIC_DECK, (card for card in event.cards if card != event.what))
                self.hunches.scale(seat, partners(old), _BESIDE_A_PARTNER)


class HardTicker(Rememberer[TicWatcher]):
    def new_memory(self, view: View) -> TicWatcher:
        return TicWatcher(view.game, view.seat)

    def weigh(self, view: View, memory: TicWatcher) -> list[float]:
        return list(map(_Weighing(view, memory).score, view.moves))


@lru_cache(maxsize=256)
def leftovers(hand: CardSet) -> frozenset[CardSet]:
    """Return each hand that can be left once starting pairs have been laid until there are none."""
    pairs = [1 << one | 1 << other for one in places(hand) for other in places(PARTNERS[one] & hand)]
    return frozenset(rest for pair in pairs for rest in leftovers(hand & ~pair)) or frozenset([hand])


def _usual_reach(cards: int) -> float:
    """Return the chance that a card Tics with a hand of this size: each card has a tenth of the deck."""
    return 1 - 0.9**cards


class _Weighing:
    def __init__(self, view: View, memory: TicWatcher) -> None:
        assert isinstance(view.game, TickingRules)
        self.game, self.me, self.memory = view.game, view.seat, memory
        self.others = [seat for seat in view.game.around(0) if seat != view.seat]
        self.mine = card_set(TIC_DECK, view.hand.cards)
        self.useful = partners(self.mine)
        self.belief = Belief(memory, memory.hunches, view.seat)

    def score(self, move: Move) -> float:
        if move.target is not None:
            return self._ask(move.target, WANTED[move.what])
        if move.hidden:
            return self._give(card_set(TIC_DECK, [move.hidden]))
        rest = self.mine & ~card_set(TIC_DECK, move.cards)
        if self.game.step == "dealt":
            return max(self._lay_down_to(hand, again=False) for hand in leftovers(rest))
        return self._lay_down_to(rest, again=bool(card_set(TIC_DECK, [move.shown]) & self.memory.wanted))

    def _lay_down_to(self, hand: CardSet, again: bool) -> float:
        pairs = (self.mine & ~hand).bit_count() // 2
        return self._outlook(pairs, hand.bit_count(), self._reach(hand), again)

    def _ask(self, target: SeatNo, wanted: CardSet) -> float:
        def outcome(pairs: int, again: bool, drew: bool) -> float:
            size = self.mine.bit_count() + 1 - 2 * pairs
            other = None if drew else (target, -1, 0)
            return self._outlook(pairs, size, _usual_reach(size), again, other, drew)

        lucky = total(self.belief.pile, self.useful & wanted)
        unlucky = total(self.belief.pile, self.useful & ~wanted)
        kept = outcome(0, again=False, drew=True)
        drawing = (
            lucky * outcome(1, again=True, drew=True)
            + unlucky * max(kept, outcome(1, again=False, drew=True))
            + (1 - lucky - unlucky) * kept
        )
        miss = self.belief.holds_none(target, wanted)
        tic = self._gift_tics(target, wanted, miss)
        idle = outcome(0, again=False, drew=False) - _IMPATIENCE * self.game.idle_asks
        hinted_at = (self.mine & wanted & ~self.memory.got_from[target]).bit_count()
        return (
            miss * drawing
            + tic * outcome(1, again=True, drew=False)
            + (1 - miss - tic) * idle
            - hinted_at * _CARD_HINTED_AT
        )

    def _gift_tics(self, target: SeatNo, wanted: CardSet, miss: float) -> float:
        """The giver avoids the partners of cards that they have seen, and else picks at random."""
        safe = wanted & ~partners(self.memory.got_from[target] & self.mine)
        none_safe = self.belief.holds_none(target, safe)
        held = {place: self.belief.hands[target].get(place, 0) for place in places(safe)}
        count = sum(held.values()) + 1e-6
        # Among a Poisson number of rivals, of mean m, a card is picked (1 - e^-m) / m of the time.
        given = {place: chance * expm1(chance - count) / (chance - count) for place, chance in held.items()}
        tics = total(given, safe & self.useful) / (sum(given.values()) or 1)
        return (1 - none_safe) * tics + max(0, none_safe - miss)

    def _give(self, card: CardSet) -> float:
        asker, rest = self.game.asker, self.mine & ~card
        size, reach = rest.bit_count(), self._reach(rest)
        kept = self.belief.holds_none(asker, partners(card))
        back = _ASKING_BACK if partners(card) & rest else 0
        if_kept = self._outlook(back, size, reach, True, (asker, 1, 0))
        if_laid = self._outlook(0, size, reach, False, (asker, -1, 1))
        return kept * if_kept + (1 - kept) * if_laid

    def _reach(self, hand: CardSet) -> float:
        """Return the chance that a card drawn would Tic with this hand."""
        return total(self.belief.pile, partners(hand))

    def _outlook(
        self,
        pairs: float,
        size: int,
        reach: float,
        our_turn: bool,
        other: tuple[SeatNo, int, int] | None = None,
        drew: bool = False,
    ) -> float:
        """Return the chance of winning with so many more pairs and a hand of this size and reach.

        `other` is a seat, and how many cards and pairs it gains.
        """
        game = self.game
        whose, their_cards, their_pairs = other or (None, 0, 0)
        sizes = [game.counts[seat] + their_cards * (seat == whose) for seat in self.others]
        best = max(game.score(seat) + their_pairs * (seat == whose) for seat in self.others)
        lead = game.score(self.me) + pairs - best
        to_go = min(game.pile - drew, size, *sizes) if game.quick else game.pile - drew
        if game.closing or not to_go:
            return (lead > 0) + (lead == 0) / 2 + lead * _MARGIN
        if not size:
            lead, reach = lead + _NEW_HAND, _usual_reach(HAND_SIZE - round(2 * _NEW_HAND))
        their_reach = sum(_usual_reach(cards or HAND_SIZE) for cards in sizes) / len(sizes)
        edge = lead + _TURN * (our_turn - 0.5) + _REACH * (reach - their_reach)
        return 1 / (1 + exp(-edge / (_SAFE_LEAD + _SAFE_LEAD_FAR * sqrt(to_go))))
