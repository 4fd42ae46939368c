"""War and TIC War, by the numbers of docs/rules.md."""

import pytest

from p2p_fish.bots.hint import hint
from p2p_fish.engine.model.rules import BadRules
from p2p_fish.engine.model.zones import Spot
from p2p_fish.games.war import PLAYED, STACK
from p2p_fish.plugins.catalog import make_rules
from tests.games.helpers import ANN, BEN, CY, NAMES, Stacked


def war(pile, players=2, game="war", stacks=None, **more):
    """The cards come up in this order, whoever turns them over. `stacks` cuts the stacks to these sizes."""
    table = Stacked(game, pile, players, **more)
    for seat, size in enumerate(stacks or ()):
        blanks = [Spot(None, False, 1000 + 100 * seat + mark) for mark in range(size)]
        table.engine.state.layout = table.engine.layout.with_zone(STACK.of(seat).id, blanks)
    return table


def flips(table, times):
    return [line for line in table.flip(*[""] * times) if not line.endswith("turn")]


@pytest.mark.parametrize(("game", "players", "each"), [("war", 2, 26), ("war", 5, 10), ("tic-war", 6, 20)])
def test_1_the_deck_is_dealt_evenly_unseen_and_spare_cards_stay_out(game, players, each):
    table = war("", players, game)
    assert (table.engine.scores(), table.game.pile) == ([each] * players, 0)
    assert {card for event in table.round.events for card in event.cards} == {None}


def test_2_everyone_flips_in_turn_from_the_starter_and_the_ace_is_high():
    table = war("KS AC 2H 3C 4C 5C", 3, first=BEN)
    assert flips(table, 3) == ["Ben flip KS", "Cy flip AC", "Ann flip 2H", "Cy collect KS AC 2H"]
    assert flips(table, 1) == ["Ben flip 3C"]


@pytest.mark.parametrize(
    ("lower", "higher"),
    [
        ("1-star-red", "2-circle-violet"),
        ("3-square-red", "3-star-violet"),
        ("3-circle-red", "3-crescent-cyan"),
    ],
)
def test_2_tic_war_goes_by_number_and_then_shape(lower, higher):
    assert flips(war(f"{lower} {higher}", game="tic-war"), 2)[-1].startswith("Ben collect")


def test_2_tic_war_goes_last_by_colour():
    table = war("", game="tic-war")
    colours = ["violet", "cyan", "yellow", "orange", "red"]
    assert sorted(set(colours), key=lambda colour: table.game.strength(f"2-star-{colour}")) == colours


def test_3_a_card_of_the_highest_rank_means_war_among_those_players_only():
    table = war("9C 2D 9H 4S KS 5C 6C", 3)
    assert flips(table, 3)[-1] == "war 9C 9H"
    assert flips(table, 2)[:4] == ["Ann stake ?", "Ann flip 4S", "Cy stake ?", "Cy flip KS"]


def test_3_a_tie_below_the_highest_is_no_war():
    assert flips(war("2C 2D 9H", 3), 3)[-1] == "Cy collect 2C 2D 9H"


def test_3_in_tic_war_a_card_that_tics_with_the_highest_means_war():
    table = war("5-star-red 1-star-red 5-circle-cyan", 3, "tic-war")
    assert flips(table, 3)[-1] == "war 5-star-red 1-star-red"


def test_3_a_war_can_lead_to_another():
    assert flips(war("9C 9H 4S 4D"), 4)[-1] == "war 4S 4D"


def test_3_with_one_card_you_just_flip_it():
    table = war("9C 9H 4S 5S", stacks=[2, 5])
    assert flips(table, 4)[3:6] == ["Ann flip 4S", "Ben stake ?", "Ben flip 5S"]


@pytest.mark.parametrize(("stacks", "winner"), [([3, 1, 2], "Cy"), ([3, 1, 1], "Ben"), ([3, 2, 1], "Ben")])
def test_3_those_with_no_card_drop_out_and_if_all_do_the_first_from_the_starter_wins(stacks, winner):
    assert f"{winner} collect 2C 9C 9H" in flips(war("2C 9C 9H", 3, stacks=stacks), 3)


def test_4_the_winner_collects_all_shown_and_they_come_up_in_the_order_put_down():
    table = war("9C 9H KS 4S 5C 6C 2D 3D 2H 3H 7D 7H 8D 8H 10D", stacks=[3, 26])
    story = flips(table, 4)
    assert story[-2:] == ["reveal 5C 6C", "Ann collect 9C 9H 5C KS 6C 4S"]
    assert list(table.game.places(STACK.of(ANN)).values())[::-1] == ["9C", "9H", "5C", "KS", "6C", "4S"]
    assert not table.game.face_up(STACK.of(ANN))
    assert flips(table, 1) == ["Ann flip 9C"]


def test_5_it_ends_when_only_one_has_cards():
    table = war("2C 9C", stacks=[1, 4])
    assert flips(table, 2)[-1] == "end all-won"
    assert table.engine.winners() == (BEN,)


def test_5_it_ends_after_the_last_battle_and_most_cards_wins():
    table = war("2C 9C KD 3D", battles=2)
    flips(table, 2)
    assert table.engine.due()
    assert flips(table, 2)[-1] == "end last-battle"
    assert (table.engine.scores(), table.engine.winners()) == ([26, 26], (ANN, BEN))


def test_5_battles_is_20_unless_set_from_1_to_500():
    assert make_rules("war", {}).values == {"battles": "20"}
    for battles in ("0", "501"):
        with pytest.raises(BadRules, match="from 1 to 500"):
            make_rules("tic-war", {"battles": battles})


def test_6_a_leavers_cards_are_out_and_the_others_take_theirs_back_under_their_stacks():
    table = war("9C 9H 2D 4S", 3)
    flips(table, 4)
    table.leave(BEN)
    assert table.engine.scores() == [17, 0, 17]
    assert list(table.game.places(STACK.of(ANN)).values())[:3] == ["4S", None, "9C"]
    assert not any(table.game.count(PLAYED.of(seat)) for seat in (ANN, BEN, CY))
    assert "9H" not in table.dealer.pile
    assert (table.game.speaker, table.game.battles) == (ANN, 0)


def test_in_a_replay_a_stake_shows_its_card_and_one_that_nobody_saw_is_null():
    table = war("9C 9H KS 4S 5C 6C", battles=1)
    flips(table, 4)
    events = [event.as_json(NAMES) for event in table.round.in_hindsight()]
    assert events[0]["cards"] == ["9C", "5C", "KS", *[None] * 23]
    assert {"event": "stake", "player": "Ben", "cards": ["6C"]} in events


@pytest.mark.parametrize("game", ["war", "tic-war", "old-maid", "tic-maid"])
def test_a_hint_says_that_the_game_is_pure_luck(game):
    table = Stacked(game, players=5)
    assert "pure luck" in hint(table.round.view(table.game.speaker), NAMES).reason
