"""Hearts, against a referee that is written from docs/rules.md and shares no code with the game."""

import pytest

from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.typed.parser import LegalMove, Parser, Part, Situation
from p2p_fish.kit import STANDARD_DECK
from p2p_fish.plugins.catalog import make_rules
from tests.games.helpers import ANN, BEN, CY, DI, Dealer
from tests.games.trick_helpers import ORDER, dealt, each_a_suit, hints_in, play_on, taker


class Referee:
    def __init__(self, to, deals):
        self.to, self.deals, self.totals, self.number = to, deals, [0] * 4, 0

    def judge_a_deal(self, dealer, choose):
        round_ = dealer.round
        assert dealer.speaker() is not None
        hands = [set(round_.hand(seat)) for seat in range(4)]
        assert [len(hand) for hand in hands] == [13] * 4
        if way := [1, -1, 2, 0][self.number % 4]:
            passed = {}
            while len(passed) < 4:
                seat = dealer.speaker()
                assert set(round_.hand(seat)) == hands[seat]
                passed[seat] = dealer.rng.sample(sorted(hands[seat]), 3)
                assert Move("pass", cards=passed[seat][:2]) not in round_.moves(seat)
                round_.play(round_.choose(seat, ["pass", *passed[seat]], "abcd"))
            hands = [
                hands[seat].difference(passed[seat]).union(passed[(seat - way) % 4]) for seat in range(4)
            ]
        leader, costs, broken = next(seat for seat in range(4) if "2C" in hands[seat]), [0] * 4, False
        for number in range(13):
            trick = []
            for seat in [(leader + each) % 4 for each in range(4)]:
                card = play_on(dealer, seat, self.legal(hands[seat], trick, number, broken), choose)
                hands[seat].remove(card)
                trick.append(card)
                broken |= card[-1] == "H" or card == "QS"
            leader = (leader + taker(trick, trumps=None)) % 4
            costs[leader] += sum(card[-1] == "H" for card in trick) + 13 * ("QS" in trick)
        points = [26 - cost for cost in costs] if 26 in costs else costs
        self.totals = [total + each for total, each in zip(self.totals, points, strict=True)]
        self.number += 1
        return points

    def legal(self, hand, trick, number, broken):
        if not trick:
            if number == 0:
                return {"2C"}
            return hand if broken else {card for card in hand if card[-1] != "H"} or hand
        if following := {card for card in hand if card[-1] == trick[0][-1]}:
            return following
        return hand if number else {card for card in hand if card[-1] != "H" and card != "QS"} or hand

    @property
    def is_over(self):
        return max(self.totals) >= self.to or self.number == self.deals


@pytest.mark.slow
def test_a_referee_agrees_on_a_thousand_games():
    for seed in range(1000):
        to, deals = (100, 30) if seed % 50 == 0 else [(100, 1), (20, 30), (100, 1), (100, 2)][seed % 4]
        dealer = Dealer(make_rules("hearts", {"to": str(to), "deals": str(deals)}), 4, seed)
        referee, round_ = Referee(to, deals), dealer.round
        choose = (
            dealer.rng.choice
            if seed % 3
            else lambda cards: max(cards, key=lambda card: ORDER.index(card[:-1]))
        )
        while not referee.is_over:
            points = referee.judge_a_deal(dealer, choose)
            dealer.speaker()
            assert [int(event.what) for event in round_.events if event.kind == "score"][-4:] == points
            for _ in range(0 if referee.is_over else 4):
                round_.play(round_.choose(dealer.speaker(), ["ready"], "abcd"))
        assert (dealer.speaker(), round_.engine.scores()) == (None, referee.totals)
        assert set(round_.engine.winners()) == {
            s for s in range(4) if referee.totals[s] == min(referee.totals)
        }


def after_passing_twos_to_fours(*hands):
    table = dealt("hearts", *hands, deals=1)
    for name, hand in zip(table.names, hands, strict=True):
        table.say(f"{name}: pass {' '.join(hand.split()[:3])}")
    return table


def test_whoever_takes_all_26_shoots_the_moon():
    clubs, diamonds, hearts, spades = (suit.split() for suit in each_a_suit("CDHS"))
    # Ann passes three diamonds, and gets the clubs that she lacks.
    hands = (
        diamonds[:3] + clubs[3:],
        hearts[:3] + diamonds[3:],
        spades[:3] + hearts[3:],
        clubs[:3] + spades[3:],
    )
    table = after_passing_twos_to_fours(*map(" ".join, hands))
    while table.engine.due():
        table.round.play(table.round.moves(table.game.speaker)[0])
        table.settle()
    assert (table.engine.scores(), table.engine.winners()) == ([0, 26, 26, 26], (ANN,))
    assert table.game.sheet[0].remark == ANN


def test_an_illegal_card_is_told_its_rule():
    table = after_passing_twos_to_fours(*each_a_suit("CDHS"))
    assert table.refusal("Ben: play 3C") == "You must lead the two of clubs."
    table.say("Ben: play 2C")
    assert table.refusal("Cy: play AH") == "No heart or queen of spades goes on the first trick."
    table.say("Cy: play 2D")
    assert table.refusal("Di: play QS") == "No heart or queen of spades goes on the first trick."
    table.say("Di: play AS")
    assert table.refusal("Ann: play 2S") == "You have clubs, so you must follow suit."


def test_a_heart_cannot_be_led_until_one_has_been_played():
    table = after_passing_twos_to_fours(*each_a_suit("CDSH"))
    for line in ("Ben: play 2C", "Cy: play 2D", "Di: play 2S", "Ann: play AC"):
        table.say(line)
    assert "can't be led until" in table.refusal("Ann: play 2H")


def test_a_typed_card_that_is_held_is_not_taken_for_another_of_its_rank():
    legal = LegalMove(["play", "QC"], (Part("", ("QC",), (frozenset("QC"),)),))
    situation = Situation(STANDARD_DECK, {}, ["play"], "Ann", ["Ann"], [], [legal], hand=["QC", "QS"])
    assert Parser(situation).read("play qs") == ["play", "QS"]


def test_nobody_sees_what_they_get_before_all_have_passed():
    table = dealt("hearts", *each_a_suit("CDHS"))
    table.say("Ann: pass 2C 3C 4C")
    assert "You don't have" in table.refusal("Ben: pass 2C 2D 3D")
    assert table.refusal("Ben: pass 2D 3D") == "Choose 3 cards."
    for line in ("Ben: pass 2D 3D 4D", "Cy: pass 2H 3H 4H", "Di: pass 2S 3S 4S"):
        table.say(line)
    assert "Ann pass Ben 2C 3C 4C" in table.story(seen_by=ANN)
    assert {"Ann pass Ben ? ? ?", "Ben pick-up 2C 3C 4C"} <= set(table.story(seen_by=BEN))
    assert {"Ann pass Ben ? ? ?", "Ben pick-up ? ? ?"} <= set(table.story(seen_by=CY))


def test_the_match_ends_when_someone_goes():
    table = after_passing_twos_to_fours(*each_a_suit("CDHS"))
    table.leave(DI)
    assert (table.game.ending, table.engine.winners()) == ("left", (ANN, BEN, CY))


@pytest.mark.slow
def test_every_hint_is_legal_and_gives_a_reason():
    reasons = hints_in("hearts", range(6))
    assert any(reason.startswith("You have no ") and ", so throw the " in reason for reason in reasons)
