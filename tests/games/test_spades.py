"""Spades, against a referee that is written from docs/rules.md and shares no code with the game."""

from collections import Counter

import pytest

from p2p_fish.engine.bases.match import ScoredDeal
from p2p_fish.plugins.catalog import make_rules
from tests.games.helpers import ANN, BEN, CY, DI, Dealer
from tests.games.trick_helpers import dealt, each_a_suit, hints_in, play_on, taker


class Referee:
    def __init__(self, to, deals, starter):
        self.to, self.deals, self.starter = to, deals, starter
        self.totals, self.bags, self.seen = [0, 0], [0, 0], Counter()

    def judge_a_deal(self, dealer):
        round_, bids, took = dealer.round, {}, [0] * 4
        for seat in [(self.starter + each) % 4 for each in range(4)]:
            assert dealer.speaker() == seat
            most = 13 - bids.get((seat + 2) % 4, 0)
            assert [move.words("abcd") for move in round_.moves(seat)] == [
                ["bid", str(n)] for n in range(most + 1)
            ]
            bids[seat] = min(most, dealer.rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 4, 13]))
            round_.play(round_.moves(seat)[bids[seat]])
        hands, leader, broken = [set(round_.hand(seat)) for seat in range(4)], self.starter, False
        for _ in range(13):
            trick = []
            for seat in [(leader + each) % 4 for each in range(4)]:
                if trick:
                    legal = {card for card in hands[seat] if card[-1] == trick[0][-1]}
                else:
                    legal = {card for card in hands[seat] if broken or card[-1] != "S"}
                trick.append(play_on(dealer, seat, legal or hands[seat], dealer.rng.choice))
                hands[seat].remove(trick[-1])
                broken |= trick[-1][-1] == "S"
            leader = (leader + taker(trick, "S")) % 4
            took[leader] += 1
        self.starter, self.deals = (self.starter + 1) % 4, self.deals - 1
        return [self.score(side, bids, took) for side in (0, 1)]

    def score(self, side, bids, took):
        bid, tricks = bids[side] + bids[side + 2], took[side] + took[side + 2]
        points = 10 * bid if tricks >= bid else -10 * bid
        for _ in range(tricks - bid):
            points += 1
            self.bags[side] += 1
            if self.bags[side] % 10 == 0:
                points -= 100
                self.seen["tenth bag"] += 1
        for seat in (side, side + 2):
            if bids[seat] == 0:
                points += -100 if took[seat] else 100
                self.seen["failed nil" if took[seat] else "nil"] += 1
        self.totals[side] += points
        return points

    @property
    def is_over(self):
        return max(self.totals) >= self.to or min(self.totals) <= -200 or not self.deals


@pytest.mark.slow
def test_a_referee_agrees_on_a_thousand_games():
    seen = Counter()
    for seed in range(1000):
        to, deals = (500, 30) if seed % 10 == 0 else [(500, 1), (50, 3), (500, 1)][seed % 3]
        dealer = Dealer(make_rules("spades", {"to": str(to), "deals": str(deals)}), 4, seed)
        referee, round_ = Referee(to, deals, dealer.game.first), dealer.round
        while not referee.is_over:
            points = referee.judge_a_deal(dealer)
            dealer.speaker()
            assert [int(event.what) for event in round_.events if event.kind == "score"][-4:] == points * 2
            for _ in range(0 if referee.is_over else 4):
                round_.play(round_.choose(dealer.speaker(), ["ready"], "abcd"))
        assert (dealer.speaker(), round_.engine.scores()) == (None, referee.totals * 2)
        assert set(round_.engine.winners()) == {
            s for s in range(4) if referee.totals[s % 2] == max(referee.totals)
        }
        seen += referee.seen
    assert seen["tenth bag"]
    assert seen["failed nil"]


def ann_takes_every_trick(*bids, bags=None, **rules):
    table = dealt("spades", *each_a_suit("SHDC"), **{"deals": 1} | rules)
    if bags:
        table.game.sheet = (ScoredDeal((0,) * 4, bags),)
    for name, bid in zip(table.names, bids, strict=True):
        table.say(f"{name}: bid {bid}")
    while table.game.step == "play":
        table.round.play(table.round.moves(table.game.speaker)[0])
        table.settle()
    return table


def test_a_nil_scores_100_and_a_failed_bid_loses_10_a_trick():
    assert ann_takes_every_trick(13, 2, 0, 1).engine.scores() == [230, -30, 230, -30]


def test_a_failed_nil_loses_100_and_its_tricks_count_for_the_side():
    assert ann_takes_every_trick(0, 1, 12, 1).engine.scores()[ANN] == 120 + 1 - 100


def test_the_tenth_bag_loses_100():
    assert ann_takes_every_trick(3, 1, 1, 1).engine.scores()[ANN] == 40 + 9
    table = ann_takes_every_trick(10, 1, 1, 1, bags=(9, 4))
    assert (table.engine.scores()[ANN], table.game.sheet[-1].remark) == (110 + 2 - 100, (1, 4))


def test_a_side_that_falls_to_minus_200_has_lost():
    table = ann_takes_every_trick(0, 1, 1, 1, deals=5)
    assert (table.engine.scores()[ANN], table.game.ending) == (10 + 12 - 100 - 100, "")
    table = ann_takes_every_trick(0, 1, 1, 1, deals=5, bags=(8, 0))
    assert (table.game.ending, table.engine.winners()) == ("over", (BEN, DI))


def test_an_illegal_move_is_told_its_rule():
    table = dealt(
        "spades", "2S " + each_a_suit("H")[0][3:], "2H " + each_a_suit("S")[0][3:], *each_a_suit("DC")
    )
    for line in ("Ann: bid 9", "Ben: bid 1"):
        table.say(line)
    assert table.refusal("Cy: bid 5") == "Partners' bids add up to at most 13, so you may bid 0 to 4."
    for line in ("Cy: bid 4", "Di: bid 1"):
        table.say(line)
    assert table.refusal("Ann: play 2S") == "A spade can't be led until one has been played."
    table.say("Ann: play AH")
    assert table.refusal("Ben: play AS") == "You have hearts, so you must follow suit."


def test_a_leavers_side_cannot_win():
    table = ann_takes_every_trick(13, 2, 0, 1, deals=3)
    table.leave(CY)
    assert (table.game.ending, table.engine.winners()) == ("left", (BEN, DI))


@pytest.mark.slow
def test_every_hint_is_legal_and_gives_a_reason():
    assert any("so trump with" in reason for reason in hints_in("spades", range(6)))
