"""A yardstick for Gin Rummy: it always lowers its deadwood most, and knocks at once."""

from p2p_fish import kit
from p2p_fish.games.gin_rummy.melds import BIT, best, bits, each
from p2p_fish.games.shared_words import DISCARD


def choose(view: kit.View) -> kit.Move:
    hand = bits(view.hand)
    if view.moves[0].cards:
        return min(
            view.moves, key=lambda move: (best(hand ^ BIT[move.cards[0]]).deadwood, move.verb != "knock")
        )
    with_it = hand | BIT[view.game.top(DISCARD)]
    lowers = min(best(with_it ^ card).deadwood for card in each(hand)) < best(hand).deadwood
    return max(view.moves, key=lambda move: (move.verb == "take") == lowers)
