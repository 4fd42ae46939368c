"""What each level does at the table."""

import pytest

from p2p_fish.bots import make_bot
from p2p_fish.bots.simulate import simulate
from p2p_fish.errors import FishError
from p2p_fish.games.asking.asking import KEEP
from p2p_fish.plugins.catalog import make_rules
from tests.bots.helpers import TABLES, choice, dealer_for, views
from tests.games.helpers import BEN, Dealer, every_mix
from tests.games.test_go_fish import fish
from tests.games.test_go_ticking import ANNS, BENS, OTHER_SIX, SIX, ticking


def choices(table, level):
    return {choice(table, level, seed) for seed in range(30)}


def test_an_unknown_level_suggests_the_nearest():
    with pytest.raises(FishError, match="did you mean hard"):
        make_bot("hardd", None)


def test_easy_makes_any_legal_move():
    table = fish("7H 9S", "2C 3C", "4C 5C")
    assert choices(table, "easy") == set(table.moves)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_which_two_of_three_make_a_pair_is_left_to_chance(level):
    dealer = dealer_for("pairs", 0)
    dealer.round.done(["2C", "2D", "2H", *(rank + suit for suit in "CD" for rank in "345678")])
    dealer.names = "ABC"
    assert choices(dealer, level) == {"lay 2C 2D", "lay 2C 2H", "lay 2D 2H"}


def test_normal_asks_for_what_it_heard_asked_for():
    table = fish("7H 9S", "2C 3C", "4C 5C", pile="KC 7C KD")
    for line in ("Ann: ask Cy 7", "Ben: ask Cy 2", "Cy: ask Ben 4", "Ann: ask Cy 9"):
        table.say(line)
    assert choices(table, "normal") == {"ask Ann 7"}


def test_normal_does_not_ask_for_what_cannot_be_there():
    table = fish("7H 9S", "2C 7C")
    table.say("Ann: ask Ben 7")
    assert choices(table, "normal") == {"ask Ben 9"}


def test_hard_takes_a_sure_book():
    table = fish("7C 9S JC", "2C 3C 4C", pile="KC 7D KD 7H KH 7S QC")
    for line in ("Ann: ask Ben 7", *("Ben: ask Ann 2", "Ann: ask Ben 9") * 3):
        table.say(line)
    assert choices(table, "hard") == {"ask Ann 7"}


def test_hard_asks_for_a_rank_that_it_has_already_given_away_before_a_secret_one():
    table = fish("7H 9S", "2C 3C", pile="KC QC JC")
    table.say("Ann: ask Ben 7")
    table.say("Ben: ask Ann 2")
    assert choices(table, "hard") == {"ask Ben 7"}
    assert len(choices(table, "normal")) == 3


def test_hard_lies_in_wait_rather_than_show_its_card_for_a_catch_that_makes_no_book():
    table = fish("7H 9S", "2C 3C", pile="KC 7C KD")
    for line in ("Ann: ask Ben 7", "Ben: ask Ann 2", "Ann: ask Ben 9"):
        table.say(line)
    assert choices(table, "normal") == {"ask Ann 7"}
    assert choices(table, "hard") == {"ask Ann 2"}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_giver_keeps_back_a_card_that_would_tic_with_one_that_it_passed(level):
    table = ticking(ANNS, BENS, pile="5-circle-yellow")
    for line in ("Ann: ask Ben 4", "Ben: give 4-circle-yellow", "Ben: ask Ann 5", "Ben: keep"):
        table.say(line)
    table.say("Ann: ask Ben yellow")
    assert len(table.moves) > 1
    assert "give 5-circle-yellow" in table.moves
    assert "give 5-circle-yellow" not in choices(table, level)


def test_hard_lays_the_starting_pairs_that_come_to_most():
    chain = "1-circle-violet 1-circle-cyan 1-star-cyan 2-star-cyan"
    table = ticking(f"{chain} 5-square-red 5-triangle-yellow 2-crescent-orange 4-square-yellow", BENS)
    assert "lay 1-circle-cyan 1-star-cyan" in choices(table, "normal")
    assert "lay 1-circle-cyan 1-star-cyan" not in choices(table, "hard")


@pytest.mark.parametrize(("bens_extra_pairs", "verb"), [(0, "lay"), (3, "keep")])
def test_hard_goes_out_only_when_that_wins(bens_extra_pairs, verb):
    hands = SIX + " 5-star-red 4-square-yellow", OTHER_SIX + " 5-circle-cyan 4-square-orange"
    table = ticking(*hands, pile="2-star-red")
    for line in ("Ann: ask Ben square", "Ben: give 4-square-orange", "Ann: ask Ben 1"):
        table.say(line)
    table.add_to_score(BEN, bens_extra_pairs)
    assert choice(table, "hard").split()[0] == verb


@pytest.mark.slow
def test_hard_plays_every_mix_of_house_rules_and_carries_on_when_players_go():
    mixes = [*every_mix("go-fish"), *every_mix("go-ticking", deck=["50"])]
    gone = 0
    for number, (rules, players) in enumerate(mixes[::9] + mixes[-4:]):
        dealer = Dealer(rules, players, number, leaving=0.008)
        for _ in views(dealer, ["hard", "normal", "normal"]):
            pass
        gone += len(dealer.game.left)
        assert dealer.game.ending != "stale"
    assert gone > 10


@pytest.mark.slow
@pytest.mark.parametrize("table", ["no pile", "quartet", "go-ticking"])
def test_hard_players_do_not_wait_each_other_out(table):
    game, values, players = TABLES[table]
    assert "stale" not in simulate(make_rules(game, values), ["hard"] * players, 3, seed=1).endings


@pytest.mark.parametrize("table", ["go-fish", "pairs", "go-ticking", "full-deck"])
def test_hard_is_not_thrown_by_a_cheat_who_keeps_what_is_due(table):
    dealer, kept = dealer_for(table, 2, leaving=0), 0
    bots = [make_bot("hard", dealer.rng) for _ in dealer.game.counts]
    for count, seat in enumerate(dealer.speakers()):
        move = (
            bots[seat].move(dealer.round.view(seat))
            if seat
            else dealer.rng.choice(dealer.round.view(0).moves)
        )
        if not seat and move.verb == "lay":
            move, kept = KEEP, kept + 1
        dealer.round.play(move)
        if count > 300:
            break
    assert kept


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "levels", "games"),
    [
        ("go-fish", "normal,easy", 40),
        ("go-fish", "hard,normal,normal,normal", 60),
        ("quartet", "normal,easy,easy", 10),
        ("quartet", "hard,normal,normal", 20),
        ("go-ticking", "normal,easy", 20),
        ("go-ticking", "hard,easy", 10),
    ],
)
def test_each_level_outscores_the_one_below(game, levels, games):
    """Scores vary less than wins do, so a few games show it. scripts/bot_strength.py measures the wins."""
    rounds = simulate(make_rules(game, {}), levels.split(","), games, seed=1, keep_events=True).rounds
    first, *others = map(sum, zip(*(round_.engine.scores() for round_ in rounds), strict=True))
    assert first > 1.1 * sum(others) / len(others)
