"""Memory and TIC Memory, by the numbers of docs/rules.md."""

import json
import random

import pytest

from p2p_fish.bots import make_bot
from p2p_fish.bots.hint import hint
from p2p_fish.bots.simulate import simulate
from p2p_fish.engine.model.decks import TIC_DECK
from p2p_fish.engine.model.rules import BadRules
from p2p_fish.games.memory import GRID, STALE_AFTER
from p2p_fish.plugins.catalog import make_rules
from p2p_fish.view.round import news_of, story_of
from tests.games.helpers import ANN, BEN, CY, NAMES, Stacked

PAIRS = "AH AS 2H 2S 3H 3S 4H 4S 5H 5S 6H 6S"
# The first two Tic, and no others do.
ONE_TIC = (
    "1-circle-red 2-circle-red 1-crescent-violet 1-triangle-cyan 1-square-yellow 1-star-orange "
    "3-circle-violet 3-crescent-cyan 3-triangle-yellow 3-square-orange 3-star-red 4-circle-cyan"
)


def memory(pile, players=2):
    """The cards come up in this order, wherever they are flipped."""
    return Stacked("memory", pile, players, cards=12)


@pytest.mark.parametrize(("cards", "ranks"), [(12, "A 2 3 4 5 6"), (20, "A 2 3 4 5 6 7 8 9 10")])
def test_1_memory_uses_the_spade_and_the_heart_of_each_rank_from_the_ace_up(cards, ranks):
    table = Stacked("memory", cards=cards)
    assert set(table.rules.deck.cards) == {rank + suit for rank in ranks.split() for suit in "HS"}
    assert table.moves == [f"flip {place}" for place in range(1, cards + 1)]


def test_1_the_house_rule_cards_has_its_own_values_in_each_game():
    assert make_rules("memory", {}).values == make_rules("tic-memory", {}).values == {"cards": "20"}
    assert [len(make_rules("memory", {"cards": cards}).deck.cards) for cards in ("26", "52")] == [26, 52]
    table = Stacked("tic-memory", cards=30)
    assert (table.rules.deck, len(table.moves), table.game.pile) == (TIC_DECK, 30, 0)
    for game, cards in [("memory", "30"), ("tic-memory", "52")]:
        with pytest.raises(BadRules):
            make_rules(game, {"cards": cards})


def test_2_you_flip_one_card_for_all_to_see_and_then_another():
    table = memory("AH 2S")
    table.flip(5)
    assert table.story(seen_by=BEN)[-1] == "Ann flip AH"
    assert table.game.face_up(GRID) == {5: "AH"}
    assert "choose another" in table.refusal("Ann: flip 5")
    assert "place that has a card" in table.refusal("Ann: flip 13")


def test_3_a_pair_is_laid_down_and_you_go_again():
    table = memory("AH AS")
    assert table.flip(5, 2) == ["Ann flip AH", "Ann flip AS", "Ann lay AS AH"]
    assert table.game.speaker == ANN
    assert {"flip 2", "flip 5"}.isdisjoint(table.moves)


def test_3_a_miss_passes_the_turn_and_stays_face_up_until_the_next_flip():
    table = memory("AH 2S AS")
    assert table.flip(1, 2)[-2:] == ["Ann no-pair", "Ben turn"]
    assert table.game.face_up(GRID) == {1: "AH", 2: "2S"}
    table.flip(3)
    assert table.game.face_up(GRID) == {3: "AS"}
    assert table.flip(1)[-1] == "Ben lay AH AS"


def test_3_in_tic_memory_a_pair_is_two_that_tic():
    table = Stacked("tic-memory", ONE_TIC, cards=12)
    assert table.flip(1, 2)[-1] == "Ann lay 1-circle-red 2-circle-red"
    assert table.flip(3, 4)[-1] == "Ben turn"


def test_4_it_ends_when_no_cards_remain_and_most_pairs_wins():
    table = memory(PAIRS)
    assert table.flip(*range(1, 13))[-1] == "end all-laid"
    assert (table.engine.scores(), table.engine.winners()) == ([6, 0], (ANN,))


def test_4_it_ends_once_every_card_has_been_seen_and_no_two_are_a_pair():
    table = Stacked("tic-memory", ONE_TIC, cards=12)
    table.flip(*range(1, 11))
    assert table.engine.due()
    assert table.flip(11, 12)[-1] == "end no-pairs"


def test_4_it_ends_after_300_turns_with_no_pair_and_equal_scores_share_the_win():
    table = memory("AH 2S")
    table.flip(*[1, 2] * (STALE_AFTER - 1))
    assert table.engine.due()
    assert table.flip(1, 2)[-1] == "end stale"
    assert table.engine.winners() == (ANN, BEN)


@pytest.mark.parametrize(("leaver", "mover", "first_stands"), [(CY, BEN, True), (BEN, CY, False)])
def test_5_a_flip_that_a_leaver_breaks_off_is_void_and_seen_cards_keep_their_places(
    leaver, mover, first_stands
):
    table = memory("AH 2S 3H", players=3)
    table.flip(1, 2, 3)
    table.say("Ben: flip 4", settle=False)
    assert not any("flip" in line for line in table.leave(leaver))
    assert table.game.speaker == mover
    assert table.game.places(GRID) == {1: "AH", 2: "2S", 3: "3H"} | dict.fromkeys(range(4, 13))
    assert ("flip 3" not in table.moves) == first_stands
    assert "flip 4" in table.moves


def told(table, seat):
    return json.dumps([news for news, _ in news_of(table.round, seat, table.names, 0)])


@pytest.mark.parametrize("seat", [ANN, BEN, None])
def test_the_story_is_the_same_wherever_the_cards_lie_so_it_tells_nothing_of_that(seat):
    here, there = memory("AH 2S 3H 4S"), memory("AH 2S 3H 4S")
    here.flip(1, 2, 3, 4)
    there.flip(9, 4, 12, 7)
    assert told(here, seat) == told(there, seat)
    assert "ace of hearts" in told(here, seat)
    assert story_of(here.round, here.names, finished=False) == story_of(
        there.round, there.names, finished=False
    )


def test_a_hint_is_the_same_whatever_the_face_down_cards_are():
    here, there = memory("AH 2S 3H 4S AS"), memory("2S AH 3H 4S AS")
    for table in (here, there):
        table.flip(1, 2, 3, 4, 5)
    assert hint(here.round.view(ANN), NAMES) == hint(there.round.view(ANN), NAMES)


def test_a_finished_games_replay_has_the_places():
    table = memory(PAIRS)
    table.flip(*range(12, 0, -1))
    flips = [event.as_json(NAMES) for event in table.round.in_hindsight() if event.kind == "flip"]
    assert flips[0] == {"event": "flip", "player": "Ann", "what": "12", "cards": ["AH"]}


@pytest.mark.parametrize(("level", "least", "most"), [("easy", 0, 0.3), ("normal", 0.4, 0.9), ("hard", 1, 1)])
def test_easy_recalls_the_last_few_cards_normal_most_and_hard_all(level, least, most):
    table = Stacked("memory", "AH 2S 3H 4S 5H 6S AS")
    table.flip(*range(1, 8))
    view = table.round.view(BEN)
    found = [make_bot(level, random.Random(seed)).move(view).what == "1" for seed in range(100)]
    assert least <= sum(found) / 100 <= most


@pytest.mark.slow
@pytest.mark.parametrize("game", ["memory", "tic-memory"])
@pytest.mark.parametrize("levels", [["normal", "easy"], ["hard", "normal"]])
def test_each_level_beats_the_one_below(game, levels):
    assert simulate(make_rules(game, {}), levels, 60, seed=1).wins[0].mean > 0.55
