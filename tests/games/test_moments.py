"""What a face shows after each event."""

import pytest

from p2p_fish.plugins.catalog import make_rules
from tests.games.helpers import Dealer


@pytest.mark.parametrize("game", ["go-fish", "go-ticking", "memory", "tic-memory"])
def test_a_score_never_runs_ahead_of_the_sets_that_are_shown(game):
    dealer = Dealer(make_rules(game, {}), 3, seed=1, careful=True)
    round_ = dealer.round
    for seat in dealer.speakers():
        round_.play(dealer.rng.choice(round_.moves(seat)))
    (won,) = (zone for zone in round_.game.zones if zone.shape == "sets")
    for event, moment in zip(round_.events, round_.moments, strict=True):
        shown = [len(event.layout.sets(won.of(seat).id)) for seat in range(3)]
        assert all(score <= sets for score, sets in zip(moment.scores, shown, strict=True)), event
    assert round_.moments[-1].scores == round_.engine.scores() == shown
    assert any(shown)
