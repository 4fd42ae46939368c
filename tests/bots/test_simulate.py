import json

import pytest

from p2p_fish.bots.simulate import Tally, simulate
from p2p_fish.errors import FishError
from p2p_fish.plugins.catalog import GAMES, make_rules, sizes

GO_FISH = make_rules("go-fish", {})


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_same_seed_gives_the_same_games_and_another_seed_others(game):
    is_a_match = "deals" in make_rules(game, {}).values
    rules = make_rules(game, {"deals": "1"} if is_a_match else {})
    players = min(sizes(GAMES[game]), key=lambda size: abs(size - 3))
    levels = ["hard", "normal", "easy", "easy"][:players]

    def games(seed):
        return simulate(rules, levels, 1, seed, True).replays_json()

    assert games(1) == games(1) != games(2)


@pytest.mark.slow
def test_the_totals_are_those_of_the_replays_with_ties_split():
    simulation = simulate(GO_FISH, ["normal", "easy", "easy"], 30, 1, keep_events=True)
    totals, replays = json.loads(json.dumps([simulation.as_json(), simulation.replays_json()]))
    winners = [replay["result"]["winners"] for replay in replays]
    assert any(len(names) > 1 for names in winners)
    shares = [sum((name in names) / len(names) for names in winners) / 30 for name in replays[0]["players"]]
    assert totals["wins"] == pytest.approx(shares)
    assert sum(totals["wins"]) == pytest.approx(1)
    assert totals["asks"] == sum(e["event"] == "ask" for replay in replays for e in replay["events"]) / 30


def test_the_seats_take_turns_to_start():
    rounds = simulate(GO_FISH, ["easy"] * 3, 6, 1, keep_events=True).rounds
    assert [next(e.player for e in round_.events if e.kind == "ask") for round_ in rounds] == [0, 1, 2] * 2


def test_the_margin_is_a_95_percent_confidence_interval():
    tally = Tally()
    for game in range(10_000):
        tally.add(game % 2)
    assert (tally.mean, tally.margin) == pytest.approx((0.5, 0.0098), abs=1e-5)


@pytest.mark.slow
def test_two_player_quartet_is_won_by_whoever_starts_at_any_level():
    """With no pile and one opponent, every legal ask is a catch."""
    simulation = simulate(make_rules("quartet", {}), ["hard", "easy"], 20, 1, keep_events=True)
    assert simulation.starter.mean == 1
    assert not any(event.kind == "miss" for round_ in simulation.rounds for event in round_.events)


@pytest.mark.parametrize(
    ("levels", "games", "reason"),
    [(["easy"], 1, "2 to 6 players"), (["easy"] * 2, 0, "one game or more"), (["easy", "x"], 1, "no level")],
)
def test_what_cannot_be_simulated_is_refused(levels, games, reason):
    with pytest.raises(FishError, match=reason):
        simulate(GO_FISH, levels, games)
