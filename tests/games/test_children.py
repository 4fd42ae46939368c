"""Presets and lessons do what their words say."""

import pytest

from p2p_fish.bots.length import usual_minutes
from p2p_fish.bots.simulate import simulate
from p2p_fish.engine.model.lesson import lesson_pages
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.run.telling import Teller
from p2p_fish.games.shared_words import CLASSIC, LONG, SHORT, SMALL_CHILDREN
from p2p_fish.plugins.catalog import BUILT_IN, make_rules, named, sizes
from tests.games.helpers import Dealer


@pytest.mark.parametrize("game", [game for game in BUILT_IN if game.presets], ids=lambda game: game.name)
def test_a_long_preset_is_the_longest_and_one_for_small_children_is_short_and_gentle(game):
    for players in sizes(game):
        minutes = {
            each.title: usual_minutes(Rules.of(game, each.values(players)), players) for each in game.presets
        }
        assert minutes.get(LONG, max(minutes.values())) == max(minutes.values())
        for title in {SHORT, SMALL_CHILDREN} & minutes.keys():
            assert minutes[title] <= minutes[CLASSIC]
    assert {each.level for each in game.presets if each.title == SMALL_CHILDREN} <= {"easy"}


@pytest.mark.slow
def test_everyone_gets_to_ask_in_go_tickings_first_preset():
    rules = make_rules("go-ticking", named("go-ticking").presets[0].values(4))
    for round_ in simulate(rules, ["normal"] * 4, 150, seed=1, keep_events=True).rounds:
        assert {event.player for event in round_.events if event.kind == "ask"} == {0, 1, 2, 3}


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.name)
def test_a_lesson_has_practice_and_says_why_each_wrong_card_is_wrong(game):
    practice = [page for page in lesson_pages(Rules.of(game, {})) if page["answers"]]
    assert practice
    for page in practice:
        if page["answers"][0] in page["rows"][-1]:
            assert {*page["wrong"], *page["right"]} == set(page["answers"])


def test_any_two_of_three_of_a_rank_can_be_tapped_in_old_maid():
    dealer = Dealer(make_rules("old-maid", {}), 2, 0)
    seat = dealer.speaker()
    hand, moves = dealer.round.hand(seat), dealer.round.moves(seat)
    three = next(same for card in hand if len(same := [c for c in hand if c[:-1] == card[:-1]]) == 3)
    teller = Teller(dealer.engine, ["Ann", "Ben"], seat)
    taps = [{pick.value for pick in teller.offer(move, hand).picks} & set(three) for move in moves]
    assert set(map(frozenset, taps)) == {frozenset(three) - {card} for card in three}
