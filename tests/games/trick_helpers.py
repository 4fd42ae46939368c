"""What the tests of Hearts and Spades share."""

import random

from p2p_fish.bots.hint import hint
from p2p_fish.engine.model.moves import Move
from p2p_fish.plugins.catalog import make_rules
from tests.games.helpers import NAMES, Dealer, Stacked

ORDER = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def each_a_suit(suits):
    return [" ".join(rank + suit for rank in ORDER) for suit in suits]


def dealt(game, *hands, **rules):
    return Stacked(game, " ".join(hands), players=4, **rules)


def taker(trick, trumps):
    """Return which card of the trick takes it, counted from the lead."""
    suit = trumps if any(card[-1] == trumps for card in trick) else trick[0][-1]
    return trick.index(
        max((card for card in trick if card[-1] == suit), key=lambda card: ORDER.index(card[:-1]))
    )


def play_on(dealer, seat, legal, choose):
    """See that it is this seat's turn, with just these cards to choose from, and play one."""
    round_ = dealer.round
    while not round_.is_choice(speaker := dealer.speaker()):
        round_.play(*round_.moves(speaker))
    assert (speaker, {move.cards[0] for move in round_.moves(speaker)}) == (seat, legal)
    card = choose(sorted(legal))
    round_.play(Move("play", cards=card))
    return card


def hints_in(game, seeds):
    """Return the reason of every hint in these deals. `hint` refuses one that isn't legal."""
    reasons = []
    for seed in seeds:
        dealer = Dealer(make_rules(game, {"deals": "2"}), 4, seed, careful=True)
        while (seat := dealer.speaker()) is not None:
            view = dealer.round.view(seat)
            advice = hint(view, NAMES)
            reasons.append(advice.reason)
            dealer.round.play(advice.move if seed % 2 else random.Random(len(reasons)).choice(view.moves))
    assert all(reasons)
    return reasons
