"""A modified seat may say any move that it can prove, whatever its hand calls for."""

import random
from dataclasses import replace

import pytest

from p2p_fish.engine.model.game import ENGINES_OWN
from p2p_fish.engine.model.moves import Hand, IllegalMove, Move
from p2p_fish.engine.run.claiming import first_untrue
from p2p_fish.plugins.catalog import BUILT_IN, make_rules, named, sizes
from tests.games.helpers import Dealer

WORDS = [
    "",
    "0",
    "1",
    "01",
    " 1",
    "-1",
    "99",
    "١",
    "9" * 5000,
    "7",
    "7H",
    "star",
    "keep",
    "lay",
    "take",
    "flip",
]


def tampered(dealer, seat, rng):
    """Yield the moves of parts of the hand, which hold cards back, and then those with one field changed."""
    hand, deck = dealer.round.hand(seat), dealer.game.deck
    part = [card for card in hand if card in (hand.new, hand[0]) or rng.random() < 0.5]
    moves = [*dealer.engine.as_speaker(seat).moves(Hand(tuple(part), hand.new)), Move("keep"), Move("miss")]
    for move in rng.choices(moves, k=4):
        yield move
        cards = tuple(rng.choices([*hand, *deck.cards[:2], "junk"], k=rng.randrange(5)))
        changes = [{"verb": rng.choice(WORDS)}, {"what": rng.choice(WORDS)}, {"target": rng.randrange(8)}]
        yield replace(move, **rng.choice([*changes, {"cards": cards}, {"shown": rng.choice([*cards, ""])}]))


@pytest.mark.slow
@pytest.mark.parametrize("game", [game.name for game in BUILT_IN])
def test_no_move_that_is_allowed_breaks_a_built_in_game_whoever_leaves(game):
    refused, players = 0, sizes(named(game))
    for seed in range(5):
        rng, dealer = (
            random.Random(seed),
            Dealer(make_rules(game, {}), players[seed % len(players)], seed, leaving=0.01),
        )
        for _, seat in zip(range(150), dealer.speakers(), strict=False):
            provable = [rng.choice(dealer.round.moves(seat))]
            for move in tampered(dealer, seat, rng):
                try:
                    claims = dealer.engine.as_speaker(seat).claims(move)
                except IllegalMove:
                    refused += 1
                    continue
                provable += [move] * (not first_untrue(claims, move, dealer.round.hand(seat)))
            dealer.round.play(rng.choice(provable))
            assert not dealer.engine.fault
            assert dealer.game.counts == tuple(map(len, dealer.round.hands))
        # The engine's copies of a built-in game share its variables, so none may be changed in place.
        hash(tuple(value for name, value in vars(dealer.game).items() if name not in {*ENGINES_OWN, "verbs"}))
    assert refused
