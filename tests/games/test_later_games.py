"""Rare endings, leavers, refusals and secrets in Cheat, Crazy Eights, Golf, Gin Rummy and Literature."""

import random

import pytest

from p2p_fish.bots import LEVELS, make_bot
from p2p_fish.bots.hint import hint
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.run.telling import Teller
from p2p_fish.games.cheat.rules import HEAP
from p2p_fish.games.gin_rummy.melds import bits, named, showdown
from p2p_fish.games.golf.rules import SQUARE
from p2p_fish.games.literature.rules import HALF_SUITS
from p2p_fish.games.shared_words import DISCARD
from p2p_fish.plugins.catalog import make_rules
from tests.games.helpers import ANN, BEN, CY, DI, NAMES, Dealer, Stacked
from tests.table.helpers import Table

PLAYERS = {"cheat": 3, "crazy-eights": 3, "golf": 3, "gin-rummy": 2, "literature": 4}
SHORT = {"cheat": {"plays": "10"}, "golf": {"deals": "2"}, "gin-rummy": {"deals": "1"}}


def everyone(table, word):
    while table.round.speaker is not None and table.round.moves(table.round.speaker)[-1] == Move(word):
        table.round.play(Move(word))
    table.settle()


# Cheat.


def test_the_nearest_on_the_left_is_the_caller_and_only_the_taker_sees_the_rest_of_the_heap():
    table = Stacked("cheat", players=4)  # Ann has the aces, and Ben's lowest card is a four
    table.say("Ann: put AC AD")
    everyone(table, "trust")
    table.say("Ben: put 4D")
    everyone(table, "trust")
    start = len(table.round.events)
    table.say(f"Cy: put {table.hand(CY).split()[0]}")
    for line in ("Di: trust", "Ann: call", "Ben: call"):
        table.say(line)
    assert table.story(start, seen_by=DI)[:5] == [
        "Cy put 3 ?",
        "Ann call Cy",
        "reveal 7H",
        "Cy caught",
        "Cy pick-up ? ? ? 7H",
    ]
    assert "Cy pick-up AC AD 4D 7H" in table.story(start, seen_by=CY)


def test_a_play_goes_with_its_leaver_and_cannot_be_called():
    table = Stacked("cheat", players=3)
    table.say("Ann: put AC 2C")
    table.leave(ANN)
    assert (table.game.count(HEAP), table.game.speaker, table.game.step) == (0, BEN, "put")


def test_a_heap_whose_taker_goes_before_picking_it_up_leaves_the_game():
    table = Stacked("cheat", players=3)
    table.say("Ann: put AC")
    table.say("Ben: call")
    table.say("Cy: trust", settle=False)
    table.dealer.supply()
    table.leave(BEN)
    assert (table.game.count(HEAP), table.game.speaker) == (0, CY)


# Gin Rummy.

RUNS = "AC 2C 3C 4D 5D 6D 7S 8S 9S"


def knocked(anns, bens, drawn):
    """Ann draws a card, and knocks with the king of hearts."""
    table = Stacked("gin-rummy", f"{anns} {bens} QD {drawn}", deals=1)
    for line in ("Ann: pass", "Ben: pass", "Ann: draw"):
        table.say(line)
    return table, table.say("Ann: knock KH")


@pytest.mark.parametrize(
    ("drawn", "bens", "scores", "told"),
    [
        ("10S", "4C 7D JS 2H 2D 2S 9H 9D 9C AH", [22 + 25, 0], "Ann gin"),
        ("5H", "4C 5C 7D 2H 2D 2S 9H 9D 9C 8H", [8 - 5, 0], "Ben lay-off 4C 5C 7D"),
        ("5H", "4C 5C 7D 2H 2D 2S 9H 9D 9C 5S", [0, 25], "Ben undercut"),
        ("5H", "4C 5C 7D 2H 2D 2S 9H 9D 9C AH", [0, 25 + 4], "Ben undercut"),
    ],
    ids=["gin allows no lay-off", "lay-offs follow each other", "equal deadwood undercuts", "an undercut"],
)
def test_a_knock_is_scored(drawn, bens, scores, told):
    table, story = knocked(f"{RUNS} KH", bens, drawn)
    assert table.engine.scores() == scores
    assert told in story


def test_the_other_may_break_a_meld_to_lay_off_more():
    shown = showdown(
        bits(["5H", "6H", "7H", "AC", "AD", "AS", "KC", "KD", "KS", "2D"]),
        bits(["8H", "8C", "8D", "8S", "9H", "2C", "3C", "4C", "QS", "JD"]),
    )
    assert (named(shown.laid_off), shown.other.deadwood) == (("8H", "9H"), 20)


def test_nobody_scores_when_a_turn_ends_with_two_cards_in_the_pile():
    table = Stacked("gin-rummy", deals=1)
    while table.engine.due():
        table.round.play(
            next(move for move in table.round.moves(table.game.speaker) if move.verb not in ("take", "knock"))
        )
        table.settle()
    assert (table.game.pile, table.engine.scores(), table.engine.winners()) == (2, [0, 0], (ANN, BEN))


def test_gin_names_the_rule_that_forbids_a_move_and_marks_the_melds():
    table = Stacked("gin-rummy", f"{RUNS} KH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QD")
    table.say("Ann: take")
    assert "just taken" in table.refusal("Ann: discard QD")
    assert "leaves 25 in deadwood" in table.refusal("Ann: knock AC")
    groups = Teller(table.engine, table.names, ANN).groups(table.round.hand(ANN))
    assert (len(groups), groups[-1]) == (4, ("Deadwood 20", ["QD", "KH"]))


# Golf.


def test_no_sentence_or_hint_of_golf_names_a_card_with_its_place_or_one_that_was_only_looked_at():
    table = Stacked("golf")
    everyone(table, "done")
    view, teller = table.round.view(ANN), Teller(table.engine, table.names, ANN)
    looked_at = [table.game.deck.say(card) for card in view.places(SQUARE.of(ANN)).values() if card]
    said = [hint(view, NAMES).reason]
    table.say("Ann: take 1")
    said += [told.text for event in table.round.seen_by(ANN) if (told := teller.tell(event))]
    assert len(looked_at) == 2
    assert not [event for event in table.round.seen_by(ANN) if event.what]
    assert not [text for text in said for secret in (*looked_at, "A1") if secret in text]


def test_after_a_knock_everyone_else_has_one_turn_even_if_the_knocker_goes():
    table = Stacked("golf", players=3, deals=1)
    everyone(table, "done")
    table.say("Ann: knock")
    table.leave(ANN)
    assert "nobody else may knock" in table.refusal("Ben: knock")
    table.say("Ben: take 1")
    table.say("Cy: take 2")
    assert table.game.ending and ANN not in table.engine.winners()


def test_a_card_that_a_leaver_has_just_replaced_is_still_turned_up():
    table = Stacked("golf", players=3)
    everyone(table, "done")
    table.say("Ann: take 1", settle=False)
    table.leave(ANN)
    assert table.game.top(DISCARD) and table.game.speaker == BEN


# Literature.

LOW_CLUBS = HALF_SUITS["low-clubs"]


def literature(holders):
    """The low clubs are with these seats."""
    rest = iter(card for card in make_rules("literature", {}).deck.cards if card not in LOW_CLUBS)
    hands = [
        [card for card, holder in zip(LOW_CLUBS, holders, strict=True) if holder == seat] for seat in range(4)
    ]
    cards = [card for hand in hands for card in [*hand, *(next(rest) for _ in range(12 - len(hand)))]]
    return Stacked("literature", " ".join(cards), players=4)


@pytest.mark.parametrize(
    ("holders", "scores"),
    [([ANN] * 5 + [CY], [1, 0, 1, 0]), ([CY] + [ANN] * 5, [0] * 4), ([ANN] * 5 + [DI], [0, 1, 0, 1])],
    ids=["right", "the wrong partner", "an opponent held one"],
)
def test_a_declaration_is_scored_and_the_turn_goes_on(holders, scores):
    table = literature(holders)
    table.say("Ann: declare low-clubs 2C Ann 3C Ann 4C Ann 5C Ann 6C Ann 7C Cy")
    assert (table.engine.scores(), table.game.speaker, sum(table.game.counts)) == (scores, ANN, 42)


def test_literature_names_the_rule_that_forbids_an_ask():
    table = literature([ANN] * 5 + [CY])
    assert "other side" in table.refusal("Ann: ask Cy 7C")
    assert "a card that you hold" in table.refusal("Ann: ask Ben 2C")
    assert "You have no high spades" in table.refusal("Ann: ask Ben AS")


def test_literature_ends_after_300_asks_that_bring_no_card():
    table = literature([ANN, BEN, CY, CY, CY, CY])
    table.round.careful = False
    for _ in range(150):
        table.say("Ann: ask Ben 7C")
        table.say("Ben: ask Ann 7C")
    assert table.game.ending


def test_a_leavers_side_cannot_win_at_literature_though_it_leads():
    table = literature([ANN] * 6)
    table.say("Ann: declare low-clubs " + " ".join(f"{card} Ann" for card in LOW_CLUBS))
    table.leave(CY)
    assert table.game.ending and table.engine.winners() == (BEN, DI)


# Crazy Eights.


def test_crazy_eights_names_the_rule_that_forbids_a_move():
    table = Stacked("crazy-eights", "8S 5H 9C 2D 3D 4D 6D 2C 3C 4C 5C 6C 7C 10C KH")
    assert "only hearts, kings and eights" in table.refusal("Ann: play 9C")
    assert "name the next suit" in table.refusal("Ann: play 8S")
    assert "you must play one" in table.refusal("Ann: draw")


# All of them.


@pytest.mark.slow
@pytest.mark.parametrize("game", PLAYERS)
def test_every_level_and_every_hint_makes_a_legal_move_whoever_goes(game):
    for seed in range(3):
        dealer = Dealer(make_rules(game, SHORT.get(game, {})), PLAYERS[game], seed, leaving=0.01 * seed)
        bots = [make_bot(LEVELS[(seat + seed) % 3], random.Random(seat)) for seat in range(PLAYERS[game])]
        for number, seat in enumerate(dealer.speakers()):
            view = dealer.round.view(seat)
            move = bots[seat].move(view) if number % 5 else hint(view, NAMES).move
            assert move in view.moves
            dealer.round.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("game", PLAYERS)
def test_it_is_played_with_real_proofs_and_verified(game):
    checked = Table(PLAYERS[game], game, SHORT.get(game, {})).finish()
    assert (checked.result.verified, checked.faults) == (True, {})
