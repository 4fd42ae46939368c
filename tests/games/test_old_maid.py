"""Old Maid and TIC Maid, by the numbers of docs/rules.md."""

from collections import Counter
from itertools import combinations

import pytest

from p2p_fish.engine.model.decks import STANDARD_DECK, TIC_DECK, rank_of, tics
from p2p_fish.engine.model.moves import IllegalMove, Move
from p2p_fish.engine.run.engine import Engine
from p2p_fish.games.old_maid import PAIRS, STALE_AFTER, OldMaid, TicMaid
from p2p_fish.plugins.catalog import make_rules
from tests.games.helpers import ANN, BEN, CY, DI, Stacked


def left_with(*hands, first=ANN):
    """Old Maid, dealt so that these hands are left once the pairs are down. Hands are from the starter on."""
    kept = [hand.split() for hand in hands]
    rest = [card for card in OldMaid.deck.cards if not any(card in hand for hand in kept)]
    pile = []
    for place, hand in enumerate(kept):
        room = len(range(place, 51, len(hands))) - len(hand)
        assert not room % 2
        pile += hand + rest[:room]
        del rest[:room]
    table = Stacked("old-maid", " ".join(pile), len(hands), first)
    ranks = [sorted(map(rank_of, table.round.hand(seat))) for seat in table.game.around(first)]
    assert ranks == [sorted(map(rank_of, hand)) for hand in kept]
    return table


def three():
    return left_with("QS 7H 9C", "7S", "9D")


def test_1_old_maid_leaves_out_the_queen_of_clubs():
    assert set(STANDARD_DECK.cards) - set(OldMaid.deck.cards) == {"QC"}


def test_1_each_of_tic_maids_30_cards_tics_with_exactly_one_and_five_pairs_differ_in_each_property():
    pairs = [pair for pair in combinations(TicMaid.deck.cards, 2) if tics(*pair)]
    assert sorted(card for pair in pairs for card in pair) == sorted(TicMaid.deck.cards)
    assert len(pairs) == 15
    differing = [
        [a == b for a, b in zip(*map(TIC_DECK.properties, pair), strict=True)].index(False) for pair in pairs
    ]
    assert Counter(differing) == {0: 5, 1: 5, 2: 5}


def test_1_tic_maid_puts_one_card_aside_that_nobody_sees_and_lays_only_pairs_that_tic():
    table = Stacked("tic-maid", players=3)
    (aside,) = table.dealer.pile
    assert table.game.pile == 1
    assert not any(aside in event.cards for event in table.round.events)
    laid = [event.cards for event in table.round.events if event.kind == "lay"]
    assert laid
    assert all(tics(*pair) for pair in laid)


@pytest.mark.parametrize(("game", "sizes"), [("old-maid", [13, 13, 13, 12]), ("tic-maid", [8, 7, 7, 7])])
def test_2_the_cards_are_all_dealt_from_the_starter_on(game, sizes):
    deals = [event for event in Stacked(game, players=4, first=CY).round.events if event.kind == "deal"]
    assert [(event.player, len(event.cards)) for event in deals] == list(
        zip([CY, DI, ANN, BEN], sizes, strict=True)
    )


def test_2_everyone_lays_their_pairs_and_of_three_the_program_picks_two():
    table = Stacked("old-maid", "7C 7D 7H", players=6)
    assert [rank_of(card) for card in table.hand(ANN).split()].count("7") == 1
    for seat in range(6):
        ranks = [rank_of(card) for card in table.hand(seat).split()]
        assert len(ranks) == len(set(ranks))
        assert all(rank_of(one) == rank_of(other) for one, other in table.game.sets(PAIRS.of(seat)))


def test_a_lay_of_more_cards_than_the_hand_has_is_refused_without_trying_its_ways(monkeypatch):
    engine = Engine(make_rules("old-maid", {}), 6, ANN)
    engine.done()
    monkeypatch.setattr(OldMaid, "moves", lambda self, hand: [Move("lay", cards=hand.cards)])
    assert engine.claims(Move("lay", cards=OldMaid.deck.cards[:8]))
    with pytest.raises(IllegalMove):
        engine.claims(Move("lay", cards=OldMaid.deck.cards[:12]))


def test_3_you_take_from_your_right_by_a_place_in_their_fan():
    table = three()
    assert (table.game.speaker, table.engine.taken_from, table.moves) == (ANN, CY, ["take 1"])
    table.take("9D")
    assert (table.game.speaker, table.engine.taken_from, table.moves) == (BEN, ANN, ["take 1", "take 2"])
    assert "from 1 to 2" in table.refusal("Ben: take 3")


def test_3_only_the_two_see_the_card_and_a_pair_is_laid():
    table = three()
    start = len(table.round.events)
    table.take("9D")
    assert table.story(start, ANN)[:2] == table.story(start, CY)[:2] == ["Ann take Cy 9D", "Ann lay 9C 9D"]
    assert table.story(start, BEN)[0] == "Ann take Cy ?"


def test_4_a_player_with_no_cards_is_skipped_and_whoever_keeps_the_odd_card_loses():
    table = three()
    table.take("9D")
    assert table.take("QS") == ["Ben take Ann QS", "Ann turn"]
    assert table.engine.taken_from == BEN
    assert table.take("7S")[-1] == "end odd-card"
    assert table.engine.winners() == (ANN, CY)


def test_5_after_200_takes_with_no_pair_those_with_the_fewest_cards_win():
    table = left_with("7H 9H", "QS 7S 9S")
    for _ in range(STALE_AFTER):
        assert table.engine.due()
        table.take("QS")
    assert (table.game.ending, table.engine.winners()) == ("stale", (ANN,))


def test_6_a_leavers_cards_go_to_those_who_still_have_cards_and_new_pairs_are_laid():
    table = left_with("QS 7H 9C", "7S", "9D", "")
    story = table.leave(ANN)
    assert [line.split()[0] for line in story if " deal " in line] == ["Ben", "Cy"]
    assert table.game.pile == table.game.counts[DI] == 0
    assert sum(table.game.counts) + 2 * sum(" lay " in line for line in story) == 5


def test_6_they_go_to_everyone_if_only_one_has_cards():
    table = left_with("QS 7H 9C", "7S", "9D", "")
    story = table.leave(ANN, BEN)
    assert [line.split()[0] for line in story if " deal " in line] == ["Cy", "Di"]


def test_6_in_tic_maid_they_are_shuffled_with_the_card_put_aside_and_one_is_put_aside_again():
    asides = set()
    for seed in range(12):
        table = Stacked("tic-maid", players=4)
        candidates = {*table.dealer.pile, *table.hand(BEN).split()}
        table.dealer._rng.seed(seed)
        table.leave(BEN)
        assert table.game.pile == 1
        assert set(table.dealer.pile) <= candidates
        asides.update(table.dealer.pile)
    assert len(asides) > 1


def test_someone_who_goes_cannot_win_and_with_one_left_the_game_is_over():
    table = three()
    table.take("9D")
    table.leave(CY)
    assert CY not in table.engine.winners()
    assert table.leave(BEN)[-1] == "end alone"
    assert table.engine.winners() == (ANN,)
