"""The computer players that any game gets."""

import random

import pytest

from p2p_fish.bots import make_bot, playouts
from p2p_fish.bots.deals import Tracker
from p2p_fish.bots.hint import hint
from p2p_fish.bots.length import usual_minutes
from p2p_fish.engine.model.decks import suit_of
from p2p_fish.engine.run.recall import card_set
from p2p_fish.plugins.catalog import find_game, make_rules
from tests.bots.test_fair_play import can_be_matched
from tests.games.files import EIGHTS, FACE_DOWN_PATHS, RUMMY, TRICKS
from tests.games.helpers import ANN, BEN, NAMES, Dealer, Stacked

pytestmark = pytest.mark.usefixtures("file_games")


@pytest.fixture(scope="module", autouse=True)
def face_down_games():
    for path in FACE_DOWN_PATHS:
        find_game(str(path))


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [EIGHTS, TRICKS, RUMMY, "old-maid", "go-fish", "go-ticking", "cheat", "golf", "euchre"]
)
def test_what_is_tracked_never_rules_out_the_truth_and_every_guess_is_a_whole_deal(game):
    for seed in range(4):
        dealer, tracker = Dealer(make_rules(game, {}), 4 if game == "euchre" else 3, seed, leaving=0.01), None
        deck = dealer.game.deck
        for _, seat in zip(range(60), dealer.speakers(), strict=False):
            view = dealer.round.view(seat)
            if seat == 0:
                tracker = tracker or Tracker(view)
                tracker.catch_up(view)
                for other, slots in enumerate(tracker.hands):
                    assert can_be_matched(
                        [card_set(deck, [card]) for card in dealer.round.hand(other)], slots
                    )
                hands, face_down, pile = tracker.deal(view, dealer.rng)
                assert tuple(map(len, hands)) == dealer.game.counts
                cards = [
                    *pile,
                    *face_down.values(),
                    *view.layout.placed,
                    *(card for hand in hands for card in hand),
                ]
                assert sorted(cards) == sorted(deck.cards)
                for mark in view.layout.hidden.keys() & dealer.round.secrets.keys():
                    assert tracker.face_down[mark] & card_set(deck, [dealer.round.secrets[mark]])
            dealer.round.play(dealer.rng.choice(view.moves))


def test_a_player_who_could_not_follow_suit_is_never_guessed_to_hold_it():
    table = Stacked(TRICKS, "AH KH 9C 9S 10S JS 9D")
    table.say("Ann: play AH")
    table.say("Ben: play 9S")
    view = table.round.view(ANN)
    tracker = Tracker(view)
    tracker.catch_up(view)
    guessed = {
        suit_of(card) for seed in range(40) for card in tracker.deal(view, random.Random(seed))[0][BEN]
    }
    assert guessed == set("CDS")


@pytest.mark.slow
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_takes_a_trick_that_it_can_win(level):
    table = Stacked(TRICKS, "10S 10C JS 9S 9D", first=BEN, hand=2)
    table.say("Ben: play 10S")
    for seed in range(3):
        assert make_bot(level, random.Random(seed)).move(table.round.view(ANN)).cards == ("JS",)


@pytest.mark.slow
def test_a_hint_is_a_legal_move_and_the_same_when_asked_twice():
    view = Stacked(TRICKS).round.view(ANN)
    assert hint(view, NAMES) == hint(view, NAMES)
    assert hint(view, NAMES).move in view.moves


def test_out_of_time_it_still_makes_a_legal_move(monkeypatch):
    monkeypatch.setattr(playouts, "MAX_SECONDS", -1)
    view = Stacked(TRICKS).round.view(ANN)
    assert make_bot("hard", random.Random(0)).move(view) in view.moves


def test_a_games_usual_length_follows_its_house_rules():
    assert (
        usual_minutes(make_rules("war", {"battles": "100"}), 2)
        > 3 * usual_minutes(make_rules("war", {}), 2)
        > 0
    )
