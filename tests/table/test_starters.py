"""The turn to start goes round, and no move between rounds brings anyone's sooner."""

import secrets

import pytest
from msgspec.structs import replace

from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.next_round.terms import Ending, Terms, same_again
from p2p_fish.table.next_round.votes import Entrant
from tests.table.helpers import Table, make_charter

pytestmark = pytest.mark.slow


def first_round(people, runners=None):
    table = Table(among=make_charter(people, "war", {"battles": "1"}, runners))
    table.finish()
    return table


def following(table, rejoining=(), **proposed):
    """Play the next round, after these have left and joined again."""
    last, seat = table.charter, table.here[0]
    back = [each for each in last.players if each.name in rejoining]
    added = tuple(Entrant(each.name, each.key, secrets.token_bytes(16), None, "", "") for each in back)
    staying = frozenset(each for each in seat.roster if last.names[each] not in rejoining)
    terms = Terms(last, staying, replace(same_again(last), added=added, **proposed), pinned_game)
    charter = terms.charter(Ending.of(seat, last.standing))
    by_key = {each.public: each for each in table.identities}
    table = Table(among=(charter, [by_key[key] for key in charter.keys]))
    table.finish()
    return table


def starter(table):
    return table.charter.names[table.seats[0].log.final.state.first]


def test_one_who_leaves_and_joins_after_starting_waits_for_all_the_others():
    table = first_round(3)
    greedy, starters = starter(table), []
    for _ in range(6):
        table = following(table, rejoining=[greedy] if starter(table) == greedy else [])
        starters.append(starter(table))
    assert starters[:3] == starters[3:] and len(set(starters)) == 3 and starters[2] == greedy


def test_one_who_leaves_and_joins_before_every_round_never_starts():
    table = first_round(2)
    for _ in range(3):
        table = following(table, rejoining=["Ben"])
        assert starter(table) == "Ann"


def test_a_host_who_removes_the_one_who_is_due_leaves_it_to_the_seeds():
    table = first_round(3)
    due = table.charter.keys[Ending.of(table.seats[0], table.charter.standing).queue[0]]
    charter = following(table, removed=(due,)).charter
    assert (charter.first, charter.queue) == (None, ())


def test_another_seating_changes_no_turn_to_start():
    table = first_round(4)
    usual, reseated = following(table), following(table, order=table.charter.keys[::-1])
    assert reseated.charter.names == usual.charter.names[::-1] and starter(reseated) == starter(usual)


def test_one_who_leaves_before_the_seeds_are_shown_is_not_in_the_next_draw():
    table = Table(among=make_charter(3, "war", {"battles": "1"}))
    table.leave(2)
    assert table.finish().result.cancelled
    charter = following(table, rejoining=["Cy"]).charter
    assert {charter.starter([bytes([seed])]) for seed in range(30)} == {0, 1}
