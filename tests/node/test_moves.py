"""Moves and typed lines, as the control channel takes them."""

import pytest

from p2p_fish.errors import FishError
from tests.node.players import mover, settled


@pytest.mark.slow
def test_a_move_counts_only_at_the_head_where_it_was_chosen(room):
    players = room.game("Ann", "Ben")
    player, moves = mover(players)
    first = player.status["head"]
    assert player("if-at", first, "move", *moves[0])["status"]["head"] != first
    assert settled(players)
    player, moves = mover(players)
    second = player.status["head"]
    for command in (["if-at", first, "move"], ["move-at", first]):
        with pytest.raises(FishError, match="has moved on"):
            player(*command, *moves[0])
    assert player.status["head"] == second
    assert player("move", *moves[0])["status"]["head"] != second
