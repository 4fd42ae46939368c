"""The stored lengths of the built-in games. If one of these fails, run scripts/make_lengths.py."""

import pytest

from p2p_fish.bots import length
from p2p_fish.engine.model.rules import Rules
from p2p_fish.plugins.catalog import BUILT_IN, sizes


@pytest.mark.slow
@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.name)
def test_a_stored_length_is_what_playing_gives(game):
    players = sizes(game)[0]
    rules = Rules.of(game, game.presets[0].values(players) if game.presets else {})
    assert length.usual_minutes(rules, players) == length.played_minutes(rules, players)


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.name)
def test_the_built_in_games_and_presets_are_listed_without_playing_any(game, monkeypatch):
    monkeypatch.setattr(length, "played_minutes", lambda *_: 0)
    for players in sizes(game):
        for values in ({}, *(preset.values(players) for preset in game.presets)):
            assert length.usual_minutes(Rules.of(game, values), players)
