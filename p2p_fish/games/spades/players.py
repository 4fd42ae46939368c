"""The computer players of Spades."""

from p2p_fish import kit
from p2p_fish.games import trick_search as search
from p2p_fish.games.spades import rules
from p2p_fish.games.spades.rules import NIL, TRICKS
from p2p_fish.games.trick_search import RANK, SEATS, SPADES, SUITS, highest, lowest

_SIDE_SUITS = SUITS[:-1]
_USUAL_BID = 3
_COST_OF_A_BAG = 7  # in a match that goes on: each is a tenth of a penalty that may never come
_WINNING = 60  # what winning the match is worth, in points


def rules_in(view: kit.View) -> rules.SpadesRules:
    assert isinstance(view.game, rules.SpadesRules)
    return view.game


def likely_tricks(hand: int) -> float:
    """Count high cards that are guarded, long spades, and spare spades for the short suits."""
    spades = (hand & SPADES).bit_count()
    honours = sum(RANK[card] > 11 and spades > 14 - RANK[card] for card in search.each_of(hand & SPADES))
    tricks, ruffs = honours + max(0, spades - 3) * 0.9, 0.0
    for suit in _SIDE_SUITS:
        length, ranks = (hand & suit).bit_count(), {RANK[card] for card in search.each_of(hand & suit)}
        tricks += (
            0.95 * (14 in ranks)
            + 0.7 * (13 in ranks and 1 < length < 6)
            + 0.3 * (12 in ranks and 2 < length < 5)
        )
        ruffs += (1.5, 0.9, 0.3)[length] if length < 3 else 0
    return tricks + min(ruffs, max(0, min(spades, 3) - honours))


def suits_a_nil(hand: int) -> bool:
    """Each suit has low cards to play under the others', and the spades are few and low."""
    spades = [RANK[card] for card in search.each_of(hand & SPADES)]
    return (len(spades) < 4 and max(spades, default=0) < 11) and all(
        RANK[card] <= limit
        for suit in _SIDE_SUITS
        for card, limit in zip(search.each_of(hand & suit), (6, 9, 12), strict=False)
    )


def sensible_bid(hand: int, partners_bid: int | None) -> int:
    if partners_bid != NIL and suits_a_nil(hand):
        return NIL
    return min(max(1, round(likely_tricks(hand))), TRICKS - (partners_bid or 0))


def bidding(bid: int) -> kit.Move:
    return kit.Move("bid", what=str(bid))


class Position(search.Position):
    trumps = SPADES

    def __init__(self, view: kit.View, game: rules.SpadesRules) -> None:
        super().__init__(view, game)
        self.bids = [_USUAL_BID if bid is None else bid for bid in game.bids]

    def is_on_nil(self, seat: int) -> bool:
        return not (self.bids[seat] or self.tricks[seat])

    def needs(self, seat: int) -> int:
        """Return how many more tricks this seat's side has to take."""
        return self.bids[seat] + self.bids[seat ^ 2] - self.tricks[seat] - self.tricks[seat ^ 2]

    @property
    def wants_tricks(self) -> bool:
        """To make our own bid, or because the others are close to failing theirs."""
        theirs = self.needs(self.seat ^ 1)
        return self.needs(self.seat) > 0 or (theirs > 0 and 0 <= TRICKS - sum(self.tricks) - theirs <= 2)

    @property
    def covers_a_nil(self) -> bool:
        """Our partner bid nil, and has yet to play to this trick or is winning it."""
        partner = self.seat ^ 2
        return self.is_on_nil(partner) and (self.trick.bit_count() < 2 or self.winner == partner)

    def sensible(self) -> int:
        seat, hand = self.seat, self.hands[self.seat]
        if not self.trick:
            return self._lead(hand if self.gone & SPADES else hand & ~SPADES or hand)
        legal = hand & self.led or hand
        winning = legal & (self.led | SPADES) & -(self.best << 1)
        losing = legal & ~winning
        if self.covers_a_nil and winning and not self.is_on_nil(seat):
            return highest(winning) if winning & self.led and not self.is_last else lowest(winning)
        if self.is_on_nil(seat) or self.is_on_nil(self.winner) or not self.wants_tricks:
            return search.highest_rank(losing) if losing else (highest if self.is_last else lowest)(winning)
        return self._try_to_win(winning) or search.lowest_rank(legal & ~SPADES or legal)

    def _lead(self, legal: int) -> int:
        seat, unseen = self.seat, self.unseen
        if self.is_on_nil(seat) or not (self.wants_tricks or self.covers_a_nil):
            return search.lowest_rank(legal)
        if self.covers_a_nil:
            return search.highest_rank(legal)
        ruffed = self.lacks[seat ^ 1] | self.lacks[seat ^ 3]
        for suit in SUITS:
            if legal & suit > unseen & suit and (suit == SPADES or (unseen & suit and not suit & ruffed)):
                return highest(legal & suit)
        suits = [legal & suit for suit in _SIDE_SUITS if legal & suit] or [legal]
        return lowest(min(suits, key=int.bit_count))

    def _try_to_win(self, winning: int) -> int:
        """Return the card with which to take the trick, or 0 to leave it."""
        above = self.unseen & search.SUIT[self.best] > self.best * 2 - 1
        if not winning or (
            self.winner == self.seat ^ 2 and (self.is_last or not above or self.best & ~self.led)
        ):
            return 0
        if self.is_last or not winning & self.led:
            return lowest(winning)
        if masters := winning & -highest(self.unseen & self.led or 1):
            return lowest(masters)
        return highest(winning) if self.trick.bit_count() == 2 else lowest(winning)


class Easy(kit.Bot):
    """Bids on its high cards, and then plays any legal card."""

    def move(self, view: kit.View) -> kit.Move:
        game = rules_in(view)
        if len(view.moves) == 1:
            return view.moves[0]
        return bidding(self.bid(view, game)) if game.step == "bid" else self.card(view, game)

    def bid(self, view: kit.View, game: rules.SpadesRules) -> int:
        high = sum(kit.rank_of(card) in "QKA" for card in view.hand)
        return min(max(1, high), game.highest_bid)

    def card(self, view: kit.View, game: rules.SpadesRules) -> kit.Move:
        return self.rng.choice(view.moves)


class Normal(Easy):
    """Takes the tricks that its side needs as cheaply as it can, avoids bags, and covers a partner's nil."""

    def bid(self, view: kit.View, game: rules.SpadesRules) -> int:
        return sensible_bid(search.bits(view.hand), game.bids[view.seat ^ 2])

    def card(self, view: kit.View, game: rules.SpadesRules) -> kit.Move:
        return search.playing(Position(view, game).sensible())


class Hard(Normal):
    """Counts the cards and who is out of a suit, and tries each move for its side on deals that fit."""

    def bid(self, view: kit.View, game: rules.SpadesRules) -> int:
        me, position, usual = view.seat, Position(view, game), super().bid(view, game)
        near = [usual, usual - 1, usual + 1, *([NIL] if usual < _USUAL_BID else [])]
        totals = {bid: 0.0 for bid in near if 0 <= bid <= game.highest_bid}
        for hands in search.guesses(position, view, self.rng):
            bids = [
                sensible_bid(hands[seat], None) if bid is None else bid for seat, bid in enumerate(game.bids)
            ]
            for bid in totals:
                trial = position.with_hands(hands)
                trial.bids = [bid if seat == me else bids[seat] for seat in SEATS]
                totals[bid] += _worth(trial.played_out(), me, game)
        return max(totals, key=totals.__getitem__)

    def card(self, view: kit.View, game: rules.SpadesRules) -> kit.Move:
        return search.best_card(
            Position(view, game), view, self.rng, lambda end: _worth(end, view.seat, game)
        )


def _worth(end: Position, me: int, game: rules.SpadesRules) -> float:
    """Return by how much our side gains on the other."""
    sides = [(end.bids[seat % 2 :: 2], end.tricks[seat % 2 :: 2], game.bags(seat)) for seat in (me, me ^ 1)]
    ours, theirs = (rules.scored(*side) for side in sides)
    totals = game.totals[me] + ours, game.totals[me ^ 1] + theirs
    if search.is_last_deal(game) or max(totals) >= int(game.rules["to"]) or min(totals) <= rules.LOSING_SCORE:
        return ours - theirs + _WINNING * ((totals[0] > totals[1]) - (totals[0] < totals[1]))
    carried = [(old + rules.new_bags(bids, tricks)) % rules.BAGS_FOR_A_PENALTY for bids, tricks, old in sides]
    return ours - theirs - _COST_OF_A_BAG * (carried[0] - carried[1])
