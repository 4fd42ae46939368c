"""Each test is named for a rule of docs/rules.md, by its number where it has one."""

import pytest

from p2p_fish.bots.simulate import simulate
from p2p_fish.engine.model.decks import COLOURS, PROPERTIES, SHAPES, TIC_DECK, tics
from p2p_fish.engine.model.rules import BadRules
from p2p_fish.engine.run.engine import Engine
from p2p_fish.plugins.catalog import make_rules, named
from tests.games.helpers import ANN, BEN, CY, Dealer, Table

# No two cards Tic among those whose number, shape and colour, counted from 0, add up to a multiple of five.
# Ann's have the numbers 1 and 2, and Ben's 3 and 4: nobody has a 5 but Cy.
_APART = [f"{n + 1}-{SHAPES[s]}-{COLOURS[-(n + s) % 5]}" for n in range(5) for s in range(5)]
ANNS, BENS = " ".join(_APART[:8]), " ".join(_APART[10:18])
CYS = " ".join(_APART[8:10] + _APART[18:24])
# Ann holds 1-circle-violet, 1-crescent-red, 1-triangle-orange, 1-square-yellow, 1-star-cyan, 2-circle-red,
# 2-crescent-orange and 2-triangle-yellow.
TICS_ONCE, ITS_PARTNER = "5-star-cyan", "1-star-cyan"
TICS_WITH_NONE = "5-star-red"
# Three pairs that don't overlap, and Tic with nothing else that these tests deal.
SIX = "1-circle-violet 1-circle-cyan 2-crescent-yellow 2-crescent-orange 3-triangle-red 4-triangle-red"
OTHER_SIX = "3-circle-yellow 3-circle-orange 4-crescent-violet 4-crescent-cyan 1-square-red 2-square-red"


def ticking(*hands, **more):
    return Table("go-ticking", *(hands or (ANNS, BENS)), **more)


def bens_with(card):
    return " ".join([*_APART[10:17], card])


def test_the_deck_has_one_card_for_each_number_shape_and_colour():
    assert len(set(TIC_DECK.cards)) == 125
    assert "3-star-orange" in TIC_DECK.cards


def test_two_cards_tic_when_exactly_two_properties_are_the_same():
    for one in TIC_DECK.cards:
        for other in TIC_DECK.cards:
            same = sum(a == b for a, b in zip(one.split("-"), other.split("-"), strict=True))
            assert tics(one, other) == (same == 2)


@pytest.mark.parametrize("players", range(2, 7))
def test_1_everyone_gets_eight_cards(players):
    engine = Engine(make_rules("go-ticking", {}), players, 0)
    engine.done()
    game = engine.game
    assert (game.counts, game.pile) == ((8,) * players, 125 - 8 * players)


def test_a_person_is_asked_before_every_lay_so_that_no_instant_one_tells_of_the_hand():
    dealer, asked = Dealer(make_rules("go-ticking", {"length": "full-deck"}), 3, 0), set()
    for seat in dealer.speakers():
        moves = dealer.round.moves(seat)
        if moves[0].verb == "lay":
            assert dealer.round.is_choice(seat)
            asked.add((dealer.game.step, len(moves)))
        dealer.round.play(dealer.rng.choice(moves))
    assert {("dealt", 1), ("caught", 1), ("caught", 2)} <= asked


def test_1_the_player_to_the_dealers_left_starts():
    assert ticking(first=BEN).story()[-1] == "Ben turn"


def test_2_starting_pairs_that_do_not_overlap_are_laid_face_up_unasked():
    table = ticking(ANNS, OTHER_SIX + " 5-star-red 5-triangle-cyan")
    assert table.story(2, seen_by=ANN) == [
        "Ben lay 1-square-red 2-square-red",
        "Ben lay 3-circle-yellow 3-circle-orange",
        "Ben lay 4-crescent-violet 4-crescent-cyan",
        "Ann turn",
    ]


def test_2_where_starting_pairs_overlap_the_player_chooses_and_may_not_keep_them():
    table = ticking(" ".join([*_APART[:7], TICS_ONCE]).replace("1-circle-violet", "5-star-red"), BENS)
    assert table.moves == ["lay 1-star-cyan 5-star-cyan", "lay 5-star-cyan 5-star-red"]
    assert "First lay down your pairs" in table.refusal("Ann: keep")
    assert "Those don't Tic" in table.refusal("Ann: lay 1-star-cyan 5-star-red")
    assert "You don't have" in table.refusal("Ann: lay 5-star-cyan 5-star-violet")
    assert table.say("Ann: lay 5-star-red 5-star-cyan") == ["Ann lay 5-star-cyan 5-star-red", "Ann turn"]


def test_3_you_ask_anyone_for_any_property_held_or_not():
    table = ticking(ANNS, BENS, CYS)
    assert table.moves == [f"ask {name} {wish}" for name in ("Ben", "Cy") for wish in PROPERTIES]
    assert "ask for a number, a shape or a colour" in table.refusal("Ann: ask Ben 3-star-red")
    assert "It is your turn to ask" in table.refusal("Ann: keep")


def test_4_the_giver_chooses_one_card_with_the_property():
    table = ticking()
    table.say("Ann: ask Ben 4")
    assert table.moves == [f"give {card}" for card in _APART[15:18]]
    assert "that card doesn't fit" in table.refusal(f"Ben: give {_APART[10]}")
    assert "You don't have" in table.refusal(f"Ben: give {_APART[18]}")
    assert "give one card like that" in table.refusal("Ben: keep")


def test_4_only_the_two_of_them_see_the_card():
    table = ticking(ANNS, BENS, CYS)
    table.say("Ann: ask Ben 4")
    table.say(f"Ben: give {_APART[15]}")
    assert [table.story(seen_by=seat)[-3] for seat in (ANN, BEN, CY)] == [
        f"Ben give Ann {card}" for card in (_APART[15], _APART[15], "?")
    ]


def test_4_a_gift_that_does_not_tic_is_kept_and_the_turn_passes_left():
    table = ticking(ANNS, BENS, CYS)
    table.say("Ann: ask Cy 5")
    assert table.say(f"Cy: give {_APART[20]}")[1:] == ["Ann keep", "Ben turn"]
    assert table.game.counts == (9, 8, 7)


def test_4_a_gift_that_tics_is_laid_and_you_go_again():
    table = ticking(ANNS, bens_with(TICS_ONCE))
    table.say("Ann: ask Ben 5")
    assert table.say(f"Ben: give {TICS_ONCE}")[1:] == [f"Ann lay {ITS_PARTNER} {TICS_ONCE}"]
    assert table.game.turn == ANN


def test_5_a_drawn_card_that_has_the_property_and_tics_is_laid_and_you_go_again():
    table = ticking(pile=TICS_ONCE)
    assert table.say("Ann: ask Ben 5")[1:] == [
        "Ben miss Ann 5",
        f"Ann draw {TICS_ONCE}",
        f"Ann show {TICS_ONCE}",
        f"Ann lay {ITS_PARTNER} {TICS_ONCE}",
    ]
    assert table.game.turn == ANN


@pytest.mark.parametrize("move", ["lay 1-star-cyan 3-star-cyan", "keep"])
def test_5_one_that_tics_without_the_property_is_laid_or_kept_and_the_turn_passes(move):
    table = ticking(pile="3-star-cyan")
    table.say("Ann: ask Ben 5")
    assert table.moves == ["lay 1-star-cyan 3-star-cyan", "keep"]
    assert table.say(f"Ann: {move}") == [f"Ann {move}", "Ben turn"]


def test_5_one_that_does_not_tic_is_kept_even_if_it_has_the_property():
    table = ticking(pile=TICS_WITH_NONE)
    table.say("Ann: ask Ben 5")
    assert table.say("Ann: keep") == ["Ann keep", "Ben turn"]


def test_6_a_pair_that_you_kept_cannot_be_laid_later():
    table = ticking(pile="3-star-cyan 5-square-red 4-star-red")
    for line in ("Ann: ask Ben 5", "Ann: keep", "Ben: ask Ann 5", "Ben: keep", "Ann: ask Ben 1"):
        table.say(line)
    assert table.moves == ["keep"]
    assert "must have your new card in it" in table.refusal("Ann: lay 1-star-cyan 3-star-cyan")


def test_6_with_several_partners_you_choose_but_must_lay_a_pair_that_is_due():
    table = ticking(pile="1-circle-red")
    table.say("Ann: ask Ben 1")
    partners = ["1-circle-violet 1-circle-red", "1-circle-red 1-crescent-red", "1-circle-red 2-circle-red"]
    assert table.moves == [f"lay {pair}" for pair in partners]
    assert "you must lay it down" in table.refusal("Ann: keep")


def test_the_giver_is_asked_even_when_only_one_card_fits():
    table = ticking(ANNS, bens_with(TICS_ONCE))
    table.say("Ann: ask Ben 5")
    assert (table.game.speaker, table.moves) == (BEN, [f"give {TICS_ONCE}"])


def test_the_drawer_is_asked_even_when_keep_is_the_only_move():
    table = ticking(pile=TICS_WITH_NONE)
    table.say("Ann: ask Ben 1")
    assert (table.game.speaker, table.moves) == (ANN, ["keep"])


def down_to_one_card_each(**more):
    """Ann holds 5-star-red and Ben 5-star-cyan, with four pairs to her and three to him. It is her turn."""
    table = ticking(SIX + " 5-star-red 4-square-yellow", OTHER_SIX + " 5-star-cyan 4-square-orange", **more)
    table.say("Ann: ask Ben square")
    table.say("Ben: give 4-square-orange")
    assert (table.hand(ANN), table.hand(BEN)) == ("5-star-red", "5-star-cyan")
    return table


def test_7_quick_ends_when_a_hand_is_emptied_by_laying_and_most_pairs_wins():
    table = down_to_one_card_each(pile="2-star-red")
    assert table.say("Ann: ask Ben 2")[-2:] == ["Ann lay 2-star-red 5-star-red", "end hand-empty"]
    assert table.engine.winners() == (ANN,)


def test_quick_ends_when_a_hand_is_emptied_by_giving_and_that_card_may_still_be_laid():
    table = ticking(ANNS, OTHER_SIX + f" {TICS_ONCE} 5-triangle-orange")
    table.say("Ann: ask Ben 5")
    table.say("Ben: give 5-triangle-orange")
    table.say("Ann: ask Ben 5")
    assert table.say(f"Ben: give {TICS_ONCE}")[1:] == [f"Ann lay {ITS_PARTNER} {TICS_ONCE}", "end hand-empty"]
    assert table.engine.winners() == (BEN,)


def test_a_lucky_deal_ends_a_quick_game_once_all_starting_pairs_are_laid():
    table = ticking(SIX + " 5-star-red 5-star-cyan", OTHER_SIX + " 5-star-violet 5-square-violet")
    assert table.story()[-1] == "end hand-empty"
    assert table.engine.winners() == (ANN, BEN)


def test_full_deck_deals_an_empty_hand_eight_cards_the_asker_first_as_starting_hands():
    anns, bens = " ".join(_APART[17:]), " ".join([*_APART[1:6], *_APART[7:9], "1-star-red"])
    table = down_to_one_card_each(length="full-deck", pile=f"{anns} {bens}")
    table.say("Ann: ask Ben 5")
    assert table.say("Ben: give 5-star-cyan")[2:] == [f"Ann draw {anns}", f"Ben draw {bens}"]
    assert (table.game.speaker, table.game.step) == (BEN, "dealt")
    table.say(f"Ben: {table.moves[0]}")
    assert (table.game.speaker, table.game.step) == (ANN, "ask")


def test_full_deck_deals_what_is_left_and_then_ends():
    table = down_to_one_card_each(length="full-deck", deck=19, pile="1-star-red 2-star-red 4-circle-cyan")
    table.say("Ann: ask Ben 5")
    assert table.say("Ben: give 5-star-cyan")[2:] == [
        "Ann draw 1-star-red 2-star-red 4-circle-cyan",
        "Ann lay 1-star-red 2-star-red",
        "end pile-empty",
    ]


@pytest.mark.parametrize("length", ["quick", "full-deck"])
def test_an_empty_pile_ends_either_length_and_the_last_card_may_still_be_laid(length):
    table = ticking(pile=TICS_ONCE, deck=17, length=length)
    assert table.say("Ann: ask Ben 5")[-2:] == [f"Ann lay {ITS_PARTNER} {TICS_ONCE}", "end pile-empty"]


@pytest.mark.parametrize("players", range(2, 7))
def test_a_part_deck_must_be_more_than_the_deal_takes(players):
    make_rules("go-ticking", {"deck": str(8 * players + 1)}).check(players)
    with pytest.raises(BadRules, match=str(8 * players + 1)):
        make_rules("go-ticking", {"deck": str(8 * players)}).check(players)


def pass_to_and_fro(table, times):
    for _ in range(times):
        asker, giver = ("Ann", "Ben") if table.game.turn == ANN else ("Ben", "Ann")
        table.say(f"{asker}: ask {giver} {'4' if table.game.turn == ANN else 'circle'}")
        table.say(f"{giver}: give {_APART[15]}")


def test_30_asks_that_come_to_nothing_end_the_game_after_warnings():
    table = ticking()
    pass_to_and_fro(table, 30)
    assert table.story()[-1] == "end stale"
    assert [line.split()[-1] for line in table.story()[:-1] if "stale" in line] == [
        "10",
        "5",
        "4",
        "3",
        "2",
        "1",
    ]


def test_a_draw_starts_that_count_again():
    table = ticking(pile=TICS_WITH_NONE)
    table.game.idle_asks = 29
    table.say("Ann: ask Ben 5")
    table.say("Ann: keep")
    assert (table.game.step, table.game.idle_asks) == ("ask", 0)


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
def test_with_the_first_preset_everyone_gets_to_ask_and_no_game_drags_on(players):
    rules = make_rules("go-ticking", named("go-ticking").presets[0].values(players))
    for round_ in simulate(rules, ["normal"] * players, 20, seed=1, keep_events=True).rounds:
        assert {event.player for event in round_.events if event.kind == "ask"} == set(range(players))
        assert round_.engine.turns < 100
