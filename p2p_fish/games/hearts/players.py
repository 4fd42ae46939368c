"""The computer players of Hearts. The easy one plays any legal card."""

from p2p_fish import kit
from p2p_fish.games import trick_search as search
from p2p_fish.games.hearts import rules
from p2p_fish.games.trick_search import BIT, CLUBS, DIAMONDS, HEARTS, RANK, SPADES, SUITS, highest, lowest

QUEEN, OPENING_CARD = BIT[rules.QUEEN], BIT[rules.OPENING_CARD]
COSTLY = HEARTS | QUEEN
ABOVE_THE_QUEEN = BIT["KS"] | BIT["AS"]
BELOW_THE_QUEEN = SPADES & (QUEEN - 1)
_ENOUGH_GUARDS = 4  # low spades, with which the high ones are safe to keep
_WINNING = 10  # what winning the match is worth, in points


def rules_in(view: kit.View) -> rules.HeartsRules:
    assert isinstance(view.game, rules.HeartsRules)
    return view.game


def cards_to_pass(hand: kit.Hand) -> kit.Move:
    """Pass unguarded high spades, then high cards: above all hearts, and those of a short suit."""
    held = search.bits(hand)

    def danger(card: kit.Card) -> float:
        bit = BIT[card]
        suit = held & search.SUIT[bit]
        if bit & SPADES:
            is_guarded = (held & BELOW_THE_QUEEN).bit_count() >= _ENOUGH_GUARDS
            return 0 if is_guarded or bit < QUEEN else 30 + (bit == QUEEN)
        lower = (suit & (bit - 1)).bit_count()
        return (
            RANK[bit] + RANK[lowest(suit)] / 3 - lower + (1 if bit & HEARTS else 3 * (suit.bit_count() < 3))
        )

    worst = sorted(hand, key=danger)[-3:]
    return kit.Move("pass", cards=tuple(card for card in hand if card in worst))


class Position(search.Position):
    def sensible(self) -> int:
        hand = self.hands[self.seat]
        if not self.trick:
            return self._lead(hand) if self.gone else OPENING_CARD
        if following := hand & self.led:
            return self._follow(following)
        return self._throw(hand if any(self.tricks) else hand & ~COSTLY or hand)

    def kind_of(self, card: int) -> object:
        return card if card == QUEEN else super().kind_of(card)

    def _lead(self, hand: int) -> int:
        """Draw out the queen if we can't be hurt by it. Otherwise lead what is least likely to win."""
        unseen = self.unseen
        if unseen & QUEEN and hand & BELOW_THE_QUEEN and not hand & ABOVE_THE_QUEEN:
            return highest(hand & SPADES)
        legal = hand if self.gone & COSTLY else hand & ~HEARTS or hand
        best, least = 0, 99.0
        for suit in SUITS:
            if card := lowest(legal & suit):
                others = unseen & suit
                risk = ((others & (card - 1)).bit_count() + 0.5) / others.bit_count() if others else 5
                if suit == SPADES and not self.gone & QUEEN:
                    risk += 2 if card >= QUEEN else 0.5
                if risk < least:
                    best, least = card, risk
        return best

    def _follow(self, cards: int) -> int:
        if cards & QUEEN and self.best > QUEEN:
            return QUEEN
        harmless = cards & ~QUEEN or cards
        is_fresh = self.led & (CLUBS | DIAMONDS) and not self.gone & self.led & ~self.trick
        if (self.is_last or is_fresh) and not self.trick & COSTLY:
            return highest(harmless)
        if under := cards & (self.best - 1):
            return highest(under)
        if self.led == SPADES and not self.is_last and not self.gone & QUEEN and cards & BELOW_THE_QUEEN:
            return highest(cards & BELOW_THE_QUEEN)
        return highest(harmless) if self.is_last else lowest(harmless)

    def _throw(self, cards: int) -> int:
        if cards & QUEEN:
            return QUEEN
        if cards & ABOVE_THE_QUEEN and not self.gone & QUEEN:
            return highest(cards & ABOVE_THE_QUEEN)
        high, heart = search.highest_rank(cards), highest(cards & HEARTS)
        return heart if heart and RANK[heart] + 3 >= RANK[high] else high


class Normal(kit.Bot):
    """Ducks, draws out the queen, and throws its worst card when it can't follow."""

    def move(self, view: kit.View) -> kit.Move:
        if len(view.moves) == 1:
            return view.moves[0]
        return cards_to_pass(view.hand) if view.game.step == "pass" else self.card(view, rules_in(view))

    def card(self, view: kit.View, game: rules.HeartsRules) -> kit.Move:
        return search.playing(Position(view, game).sensible())


class Hard(Normal):
    """Counts the cards and who is out of a suit, and tries each of its own on deals that fit."""

    def card(self, view: kit.View, game: rules.HeartsRules) -> kit.Move:
        me, is_last, target = view.seat, search.is_last_deal(game), int(game.rules["to"])

        def worth(end: Position) -> float:
            points = rules.scored([(won & HEARTS).bit_count() + 13 * bool(won & QUEEN) for won in end.taken])
            totals = [old + new for old, new in zip(game.totals, points, strict=True)]
            wins = (is_last or max(totals) >= target) and totals[me] == min(totals)
            return sum(points) / len(points) - points[me] + _WINNING * wins / totals.count(totals[me])

        return search.best_card(Position(view, game), view, self.rng, worth)
