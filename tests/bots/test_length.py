"""The stored lengths of the built-in games. If one of these fails, run scripts/make_lengths.py."""

import pytest

from p2p_fish.bots import length
from p2p_fish.faces.text.game_lines import game_lines, presets
from p2p_fish.plugins.catalog import BUILT_IN, make_rules


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.name)
def test_a_stored_length_is_what_playing_gives(game):
    rules = make_rules(game.name, {})
    assert length.usual_minutes(rules, 3) == length.played_minutes(rules, 3)


def test_the_built_in_games_and_presets_are_listed_without_playing_any(monkeypatch):
    played, play_out = [], length.play_out

    def counted(round_, *rest):
        played.append(round_.rules.info)
        return play_out(round_, *rest)

    monkeypatch.setattr(length, "play_out", counted)
    assert "minutes" in game_lines()[0]
    for game in BUILT_IN:
        for players in game.players:
            assert all(minutes for _, _, minutes in presets(game, players))
    assert not set(played) & set(BUILT_IN)
