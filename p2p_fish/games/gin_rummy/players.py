"""The computer players of Gin Rummy."""

from p2p_fish import kit
from p2p_fish.games.gin_rummy import melds
from p2p_fish.games.gin_rummy.melds import ALL, BIT, POINTS, Cards, best, bits, each, of_its_rank
from p2p_fish.games.gin_rummy.rules import DEAD_PILE, DRAW, KNOCK_AT, PASS, TAKE, GinRules
from p2p_fish.games.shared_words import DISCARD

_EASY_SLIPS = 0.3
# Hard's weights, in points of deadwood. They were tuned by simulation.
_DRAWS_AHEAD = 4.0  # how many chances a hand will have to make a meld, early in a deal
_FEWER_EACH_CARD = 0.15  # of those, for each card that has left the pile
_LEAST_AHEAD = 1.0
_FEEDING = 8.0  # a discard that is sure to make the other a meld
_GIN = 10.0  # a draw that would make gin, beyond its deadwood
_EARLY = 26  # cards in the pile, with which it knocks as soon as it may
_A_KNOCK = 6  # the points that one can count on from a knock
_OVER_A_DRAW = 2.0  # what a discard must gain, to be taken in place of a draw


def rules_in(view: kit.View) -> GinRules:
    assert isinstance(view.game, GinRules)
    return view.game


def makes_a_meld(hand: Cards, card: Cards) -> bool:
    return not best(hand | card).loose & card


class Normal(kit.Bot):
    """Takes a discard that makes a meld, throws what lowers its deadwood most, and knocks at once."""

    def move(self, view: kit.View) -> kit.Move:
        if len(view.moves) == 1:
            return view.moves[0]
        game, hand = rules_in(view), bits(view.hand)
        if game.step != "discard":
            return (
                TAKE
                if self.takes(view, hand, BIT[game.top(DISCARD)])
                else PASS
                if PASS in view.moves
                else DRAW
            )
        allowed = list(each(hand & ~bits([game.just_taken])))
        self.rng.shuffle(allowed)
        card = self.throws(view, hand, allowed)
        return kit.Move("knock" if self.knocks(game, hand ^ card) else "discard", cards=melds.named(card))

    def knocks(self, game: GinRules, hand: Cards) -> bool:
        return best(hand).deadwood <= KNOCK_AT

    def takes(self, view: kit.View, hand: Cards, card: Cards) -> bool:
        return makes_a_meld(hand, card)

    def throws(self, view: kit.View, hand: Cards, allowed: list[Cards]) -> Cards:
        return min(allowed, key=lambda card: best(hand ^ card).deadwood)


class Easy(Normal):
    """Keeps its melds, but often misses a good discard, or throws any loose card."""

    def takes(self, view: kit.View, hand: Cards, card: Cards) -> bool:
        return super().takes(view, hand, card) and self.rng.random() > _EASY_SLIPS

    def throws(self, view: kit.View, hand: Cards, allowed: list[Cards]) -> Cards:
        loose = [card for card in allowed if card & best(hand).loose]
        return (
            loose[0] if loose and self.rng.random() < 2 * _EASY_SLIPS else super().throws(view, hand, allowed)
        )


class Hard(Normal):
    """Counts the cards that could still complete its melds, and holds back what the other is collecting."""

    def knocks(self, game: GinRules, hand: Cards) -> bool:
        """Once the other's deadwood is low too, a knock wins little: gin or an undercut wins the bonus."""
        deadwood = best(hand).deadwood
        ours, theirs = (
            game.totals[seat] + _A_KNOCK * (seat == game.speaker) for seat in game.around(game.speaker)
        )
        settles_it = ours >= int(game.rules["to"]) or (
            game.deal_number == int(game.rules["deals"]) and ours > theirs
        )
        return not deadwood or (
            deadwood <= KNOCK_AT and (settles_it or not DEAD_PILE + 1 < game.pile < _EARLY)
        )

    def takes(self, view: kit.View, hand: Cards, card: Cards) -> bool:
        table = Table(view)
        with_it = [(hand | card) ^ thrown for thrown in each(best(hand | card).loose & ~card or hand)]
        if any(self.knocks(rules_in(view), kept) for kept in with_it):
            return True
        gain = table.outlook(hand) - min(map(table.outlook, with_it))
        return gain > (0 if makes_a_meld(hand, card) else table.usual_gain(hand) + _OVER_A_DRAW)

    def throws(self, view: kit.View, hand: Cards, allowed: list[Cards]) -> Cards:
        table, lowest = Table(view), super().throws(view, hand, allowed)
        if self.knocks(rules_in(view), hand ^ lowest):
            return lowest
        loose = [card for card in allowed if card & best(hand).loose] or allowed
        return min(loose, key=lambda card: table.outlook(hand ^ card) + _FEEDING * table.danger(card))


class Table:
    """Where the cards are, as far as one seat knows."""

    def __init__(self, view: kit.View) -> None:
        game = rules_in(view)
        self.theirs = self.spurned = 0  # cards that the other took and still has; ones that they threw
        for event in view.this_deal:
            if event.player != view.seat and event.kind == "pick-up":
                self.theirs |= bits(event.cards)
            elif event.player != view.seat and event.kind == "discard":
                self.theirs, self.spurned = self.theirs & ~bits(event.cards), self.spurned | bits(event.cards)
        self.unseen = ALL & ~(bits(view.hand) | bits(game.cards(DISCARD)) | self.theirs)
        self._ahead = max(_LEAST_AHEAD, _DRAWS_AHEAD - _FEWER_EACH_CARD * (31 - game.pile))

    def outs(self, hand: Cards) -> Cards:
        """Return the unseen cards that would make a meld with this hand's, or lengthen one."""
        runs = hand << 1 & (hand << 2 | hand >> 1) | hand >> 1 & hand >> 2
        sets = sum({rank for card in each(hand) if (hand & (rank := of_its_rank(card))).bit_count() > 1})
        return (runs | sets) & self.unseen

    def outlook(self, hand: Cards) -> float:
        """Return the deadwood, less what the draws to come should take off it."""
        now = best(hand).deadwood
        gains = (now - (_after_a_discard(hand | card) or -_GIN) for card in each(self.outs(hand)))
        return now - self._ahead * sum(max(0, gain) for gain in gains) / self.unseen.bit_count()

    def usual_gain(self, hand: Cards) -> float:
        """Return what one draw should take off the deadwood."""
        now = best(hand).deadwood
        return (
            sum(max(0, now - _after_a_discard(hand | card)) for card in each(self.unseen))
            / self.unseen.bit_count()
        )

    def danger(self, card: Cards) -> float:
        """Return roughly the chance that this card makes the other a meld."""
        usual = (10 - self.theirs.bit_count()) / self.unseen.bit_count()

        def holds(other: Cards) -> float:
            if other & self.theirs or not other & self.unseen:
                return bool(other & self.theirs)
            near = of_its_rank(other) | other << 1 | other >> 1
            return min(1, usual * (2 if near & self.theirs else 0.5 if near & self.spurned else 1))

        one, two, three = each(of_its_rank(card) ^ card)
        pairs = [(one, two), (one, three), (two, three)]
        pairs += [(card >> 2, card >> 1), (card >> 1, card << 1), (card << 1, card << 2)]
        return min(1, sum(holds(first) * holds(second) for first, second in pairs))


def _after_a_discard(hand: Cards) -> int:
    """Return the least deadwood of eleven cards, once one has gone."""
    ways = melds.arrangements(hand, melds.melds_in(hand))
    return min(way.deadwood - max(map(POINTS.__getitem__, each(way.loose)), default=0) for way in ways)
