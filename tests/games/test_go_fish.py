"""Each test is named for a rule of docs/rules.md, by its number where it has one."""

import pytest

from p2p_fish.engine.model.decks import STANDARD_DECK
from p2p_fish.engine.model.rules import BadRules
from p2p_fish.engine.run.due import Drawing
from p2p_fish.engine.run.engine import Engine
from p2p_fish.plugins.catalog import make_rules
from tests.games.helpers import ANN, BEN, CY, Table

DECK = STANDARD_DECK.cards


def fish(*hands, **more):
    return Table("go-fish", *hands, **more)


def with_pile(pile, *hands, **rules):
    """A table whose pile is only these cards, as it would be late in a game."""
    table = fish(*hands, pile=pile, **rules)
    table.cut_pile(len(pile.split()))
    return table


def test_the_deck_is_52_different_cards():
    assert len(set(DECK)) == 52
    assert {"AS", "10H", "QD", "7C"} <= set(DECK)


@pytest.mark.parametrize(("players", "each"), [(2, 7), (3, 5), (4, 5), (5, 5), (6, 5)])
def test_1_two_players_get_seven_cards_and_more_get_five(players, each):
    engine = Engine(make_rules("go-fish", {}), players, 0)
    engine.done()
    game = engine.game
    assert game.counts == (each,) * players
    assert game.pile == 52 - each * players


@pytest.mark.parametrize("players", [0, 1, 7])
def test_a_table_has_two_to_six_players(players):
    with pytest.raises(BadRules, match="for 2 to 6 players"):
        Engine(make_rules("go-fish", {}), players, 0)


def test_1_whoever_was_picked_starts():
    table = fish("2C 3C", "4C 5C", "6C 7C", first=CY)
    assert table.story()[-1] == "Cy turn"
    assert table.refusal("Ann: ask Ben 2") == "It isn't your move yet: wait for Cy."


def test_1_a_player_sees_only_their_own_deal():
    assert fish("2C 3C", "4C 5C").story(seen_by=BEN)[:2] == ["Ann deal ? ?", "Ben deal 4C 5C"]


def test_2_you_ask_another_player_for_a_rank_that_you_hold():
    table = fish("7H 7S 10S", "2C 3C 4C", "5C 6C 8C")
    assert table.moves == ["ask Ben 7", "ask Ben 10", "ask Cy 7", "ask Cy 10"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ask Ben K", "You have no kings"),
        ("ask Ann 7", "You can't ask yourself: ask Ben or Cy."),
        ("ask Zed 7", 'Nobody here is called "Zed"'),
        ("ask Ben 7C", "ask for a rank, such as 7"),
        ("ask Ben", "Say whom you ask and what for"),
        ("lay 7H 7S", "It is your turn to ask"),
        ("", "It is your turn to ask"),
    ],
)
def test_2_a_wrong_ask_is_told_why_and_costs_no_turn(line, reason):
    table = fish("7H 7S 10S", "2C 3C 4C", "5C 6C 8C")
    assert reason in table.refusal(f"Ann: {line}")
    assert table.game.turn == ANN


def test_3_they_hand_over_all_of_the_rank_face_up():
    table = fish("7H 9S 10S", "2C 7C 7D", "5C 6C 8C")
    assert table.say("Ann: ask Ben 7") == ["Ann ask Ben 7", "Ben give Ann 7C 7D"]
    assert table.story(seen_by=CY)[-1] == "Ben give Ann 7C 7D"
    assert (table.hand(ANN), table.hand(BEN)) == ("7C 7D 7H 9S 10S", "2C")


def test_3_after_a_catch_you_go_on_asking_that_player():
    table = fish("7H 9S", "2C 7C", "5C 9C")
    table.say("Ann: ask Ben 7")
    assert table.moves == ["ask Ben 7", "ask Ben 9"]
    assert "you must ask them again" in table.refusal("Ann: ask Cy 9")


def test_3_the_next_turn_may_ask_anyone():
    table = fish("7H 9S", "2C 7C", "5C 9C", pile="KC KD KH")
    for line in ("Ann: ask Ben 7", "Ann: ask Ben 9", "Ben: ask Ann 2", "Cy: ask Ben 5"):
        table.say(line)
    assert {"ask Ben 9", "ask Cy 9"} <= set(table.moves)


def test_3_you_may_ask_anyone_once_that_player_is_out():
    table = with_pile("", "7H", "7C", "5C", end="all-books")
    assert table.say("Ann: ask Ben 7")[-1] == "Ben out"
    assert table.moves == ["ask Cy 7"]
    assert "Ben has no cards and is out" in table.refusal("Ann: ask Ben 7")


def test_4_after_go_fish_you_draw_and_the_turn_passes_left():
    table = fish("7H", "2C", "5C", pile="KD")
    assert table.say("Ann: ask Cy 7") == ["Ann ask Cy 7", "Cy miss Ann 7", "Ann draw KD", "Ben turn"]
    assert table.story(seen_by=BEN)[-2] == "Ann draw ?"


def test_4_the_turn_passes_from_the_last_seat_to_the_first():
    assert fish("7H", "2C", "5C", pile="KD", first=CY).say("Cy: ask Ben 5")[-1] == "Ann turn"


def test_4_a_lucky_draw_is_shown_and_you_go_again_with_anyone():
    table = fish("7H 9S", "2C 9C", "5C 6C", pile="7D")
    table.say("Ann: ask Ben 9")
    assert table.say("Ann: ask Ben 7")[-2:] == ["Ann draw 7D", "Ann show 7D"]
    assert table.story(seen_by=CY)[-1] == "Ann show 7D"
    assert "ask Cy 7" in table.moves


def test_5_a_book_from_a_catch_is_laid_at_once():
    table = fish("7H 7S 9S", "2C 7C 7D")
    assert table.say("Ann: ask Ben 7")[-1] == "Ann lay 7C 7D 7H 7S"
    assert (table.hand(ANN), table.game.turn) == ("9S", ANN)


def test_5_a_book_from_an_unlucky_draw_is_laid_and_the_turn_still_passes():
    table = fish("7D 7H 7S 9S", "2C 3C 4C 5C", pile="7C")
    assert table.say("Ann: ask Ben 9")[-2:] == ["Ann lay 7C 7D 7H 7S", "Ben turn"]


def test_5_a_book_from_a_lucky_draw_is_laid_and_you_go_again():
    table = fish("7D 7H 7S 9S", "2C 3C 4C 5C", pile="7C")
    assert table.say("Ann: ask Ben 7")[-2:] == ["Ann show 7C", "Ann lay 7C 7D 7H 7S"]
    assert table.game.turn == ANN


def test_5_a_dealt_book_is_laid_before_the_first_turn_with_no_new_cards():
    table = fish("2C 3C 4C 5C 6C", "7C 7D 7H 7S 9S")
    assert table.story(2) == ["Ben lay 7C 7D 7H 7S", "Ann turn"]
    assert (table.hand(BEN), table.game.pile) == ("9S", 42)


def test_6_making_books_of_all_your_cards_ends_the_game():
    table = fish("7D 7H 7S", "2C 3C 7C")
    assert table.say("Ann: ask Ben 7")[-1] == "end hand-empty"
    assert table.engine.winners() == (ANN,)
    assert "The game is over" in table.refusal("Ben: ask Ann 2")


def test_6_an_empty_pile_ends_the_game_even_after_a_lucky_draw():
    assert with_pile("7D", "7H", "2C").say("Ann: ask Ben 7")[-2:] == ["Ann show 7D", "end pile-empty"]


def test_6_the_last_card_drawn_may_still_complete_a_book():
    table = with_pile("7C", "7D 7H 7S 9S", "2C 3C 4C 5C")
    assert table.say("Ann: ask Ben 9")[-2:] == ["Ann lay 7C 7D 7H 7S", "end pile-empty"]


def test_6_most_books_wins_whoever_went_out():
    table = fish("7D 7H 7S", "2C 3C 7C")
    table.add_to_score(BEN, 2)
    assert table.say("Ann: ask Ben 7")[-1] == "end hand-empty"
    assert table.engine.winners() == (BEN,)


def test_equal_top_scores_share_the_win():
    table = fish("2C 2D 2H 2S", "3C 4C 5C 6C", "7C 7D 7H 7S")
    assert table.story()[-3:] == ["Ann lay 2C 2D 2H 2S", "Cy lay 7C 7D 7H 7S", "end hand-empty"]
    assert table.engine.winners() == (ANN, CY)
    assert table.engine.winners(barred=[ANN]) == (CY,)


def test_7_a_player_whose_last_card_is_taken_draws_after_the_book_is_laid():
    table = fish("7H 7S 9S", "7C 7D 9C", pile="KD")
    table.say("Ann: ask Ben 9")
    assert table.say("Ann: ask Ben 7")[-2:] == ["Ann lay 7C 7D 7H 7S", "Ben draw KD"]
    assert table.moves == ["ask Ben 9"]


def test_7_there_is_no_such_draw_if_the_book_ended_the_game():
    table = fish("7H 7S", "7C 7D")
    assert table.say("Ann: ask Ben 7")[-2:] == ["Ann lay 7C 7D 7H 7S", "end hand-empty"]


def test_7_that_draw_ends_the_game_if_it_empties_the_pile():
    assert with_pile("KD", "7H", "7C").say("Ann: ask Ben 7")[-2:] == ["Ben draw KD", "end pile-empty"]


def test_500_asks_that_come_to_nothing_end_the_game_after_warnings():
    table = with_pile("", "7H", "2C", end="all-books")
    for _ in range(250):
        table.say("Ann: ask Ben 7")
        table.say("Ben: ask Ann 2")
    assert table.story()[-1] == "end stale"
    assert [line.split()[-1] for line in table.story()[:-1] if "stale" in line] == [
        "10",
        "5",
        "4",
        "3",
        "2",
        "1",
    ]


def test_all_books_goes_on_past_an_empty_hand_which_draws_one_card():
    table = fish("7D 7H 7S", "2C 3C 7C", pile="KD", end="all-books")
    assert table.say("Ann: ask Ben 7")[-2:] == ["Ann lay 7C 7D 7H 7S", "Ann draw KD"]
    assert table.moves == ["ask Ben K"]


def test_all_books_gives_the_last_card_to_the_asker_and_skips_whoever_is_out():
    table = with_pile("KD", "7H 7S", "7C 7D", "2C 3C", end="all-books")
    assert table.say("Ann: ask Ben 7")[-2:] == ["Ann draw KD", "Ben out"]
    assert table.say("Ann: ask Cy K") == ["Ann ask Cy K", "Cy miss Ann K", "Cy turn"]


def test_all_books_passes_the_turn_left_from_an_asker_who_is_out():
    table = with_pile("", "7D 7H 7S", "2C 3C 4C", "2D 3D 7C", end="all-books")
    assert table.say("Ann: ask Cy 7")[-2:] == ["Ann out", "Ben turn"]
    assert "ask Cy 2" in table.moves


def test_all_books_ends_when_every_book_is_made():
    table = fish(" ".join(DECK[::2]), " ".join(DECK[1::2]), end="all-books", hand="all")
    while table.engine.due():
        table.say(f"Ann: {table.moves[0]}")
    assert (table.game.ending, table.game.score(ANN)) == ("all-laid", 13)


def test_book_2_lays_pairs():
    table = fish("7H 9S", "2C 7C", book=2)
    assert table.say("Ann: ask Ben 7")[-1] == "Ann lay 7C 7H"


def test_book_2_lays_four_dealt_as_two_pairs_and_two_of_three_unasked():
    table = fish("7C 7D 7H 7S 9S", "2C 2D 2H 3C 4C", book=2)
    assert table.story(2) == ["Ann lay 7C 7D", "Ann lay 7H 7S", "Ben lay 2C 2D", "Ann turn"]
    assert table.hand(BEN) == "2H 3C 4C"


def test_ask_card_names_a_card_that_you_lack_of_a_rank_that_you_hold():
    table = fish("7H 7S", "7C 7D", ask="card")
    assert table.moves == ["ask Ben 7C", "ask Ben 7D"]
    assert "You have that card already" in table.refusal("Ann: ask Ben 7H")
    assert "You have no kings" in table.refusal("Ann: ask Ben KH")
    assert "ask for one card, such as 7C" in table.refusal("Ann: ask Ben 7")
    assert table.say("Ann: ask Ben 7C")[-1] == "Ben give Ann 7C"


@pytest.mark.parametrize(("drawn", "then"), [("7C", "Ann show 7C"), ("7D", "Ben turn")])
def test_ask_card_counts_only_that_very_card_as_lucky(drawn, then):
    assert fish("7H", "7S", pile=drawn, ask="card").say("Ann: ask Ben 7C")[-1] == then


def test_follow_up_any_lets_you_ask_anyone_after_a_catch():
    table = fish("7H 9S", "2C 7C", "5C 9C", follow_up="any")
    table.say("Ann: ask Ben 7")
    assert table.say("Ann: ask Cy 9")[-1] == "Cy give Ann 9C"


@pytest.mark.parametrize(("drawn", "turn"), [("KD", CY), ("7D", ANN)])
def test_after_miss_asked_passes_the_turn_to_who_said_go_fish_unless_the_draw_is_lucky(drawn, turn):
    table = fish("7H", "2C", "5C", pile=drawn, after_miss="asked")
    table.say("Ann: ask Cy 7")
    assert table.game.turn == turn


def test_lucky_draw_no_shows_nothing_and_passes_the_turn():
    table = fish("7H", "2C", pile="7D", lucky_draw="no")
    assert table.say("Ann: ask Ben 7")[-2:] == ["Ann draw 7D", "Ben turn"]


def test_hand_all_deals_every_card_with_the_spare_ones_to_the_first_players():
    engine = Engine(make_rules("quartet", {}), 5, 3)
    assert engine.due() == Drawing(((3, 11), (4, 11), (0, 10), (1, 10), (2, 10)))


def test_quartet_is_go_fish_under_five_house_rules():
    five = {"ask": "card", "hand": "all", "end": "all-books", "after-miss": "asked", "follow-up": "any"}
    assert make_rules("quartet", {}).values == make_rules("go-fish", five).values


@pytest.mark.parametrize(
    ("values", "players", "reason"),
    [
        ({"hand": "all"}, 2, "leaves no pile.*end=all-books"),
        ({"hand": "13"}, 4, "leaves no pile.*end=all-books"),
        ({"hand": "9", "end": "all-books"}, 6, "take 54 cards.*smaller hand"),
    ],
)
def test_rules_that_cannot_be_dealt_or_played_are_refused_with_the_reason(values, players, reason):
    with pytest.raises(BadRules, match=reason):
        make_rules("go-fish", values).check(players)
