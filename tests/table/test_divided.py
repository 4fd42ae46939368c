"""A game's file that runs differently on two computers ends the round, and no player is blamed."""

import contextlib
from dataclasses import replace

import pytest

from p2p_fish import kit
from p2p_fish.plugins.catalog import find_game
from p2p_fish.table.seat import Seat
from p2p_fish.table.wire import Unsupported
from tests.table.helpers import Table, audit, next_charter
from tests.table.simulator import TURNOVER

ANN, BEN, CY = range(3)
# For each hook: what the odd computer makes of its usual answer.
QUIRKS = {
    "who moves": ("next_seat", lambda game, seat: (seat + 1) % 3),
    "the moves": ("moves", lambda game, moves: [replace(move, what="odd") for move in moves]),
    "what a move proves": (
        "effects",
        lambda game, effects: (
            [kit.HoldsNone(game.top(game.zones[2])), *effects]
            if game.step == "put" and game.count(game.zones[2])
            else effects
        ),
    ),
    "the scores": ("score", lambda game, score: score + 1),
}


@pytest.fixture
def odd_computer(monkeypatch):
    """Return what makes a seat whose computer has a quirk, and a context in which this one has it."""
    game, here = find_game(TURNOVER), []

    @contextlib.contextmanager
    def there():
        here.append(True)
        yield
        here.pop()

    def with_quirk(hook, change):
        usual = getattr(game, hook)

        def odd(self, *args):
            return change(self, usual(self, *args)) if here else usual(self, *args)

        monkeypatch.setattr(game, hook, odd, raising=False)
        members = {name: there()(getattr(Seat, name)) for name in ("receive", "act", "play")}
        return type("Odd", (Seat,), members | {"choices": property(there()(Seat.choices.fget))})

    return with_quirk, there


@pytest.mark.slow
@pytest.mark.parametrize("quirk", QUIRKS)
def test_the_file_is_blamed_and_the_table_can_go_on(odd_computer, quirk):
    with_quirk, _ = odd_computer
    table = Table(3, "turnover", kinds={BEN: with_quirk(*QUIRKS[quirk])})
    table.run()
    for result in (*(seat.result for seat in table.seats), audit(table.seats[ANN].record()).result):
        assert (result.divided, result.cheaters, result.winners, result.verified) == (True, (), (), False)
    assert len({next_charter(seat) for seat in table.seats}) == 1
    assert next_charter(table.seats[ANN]).names == table.charter.names


@pytest.mark.slow
def test_an_auditor_whose_computer_differs_blames_nobody(odd_computer):
    with_quirk, there = odd_computer
    with_quirk(*QUIRKS["the moves"])
    table = Table(3, "turnover")
    assert table.finish().result.verified
    with there(), pytest.raises(Unsupported, match="runs differently"):
        audit(table.seats[ANN].record())


@pytest.mark.slow
def test_a_false_proof_is_still_cheating_where_the_rules_agree():
    class Forges(Seat):
        def _say(self, speaker):
            body = super()._say(speaker)
            return body[:-1] + bytes([body[-1] ^ 1]) if speaker.move and speaker.move.cards else body

    find_game(TURNOVER)
    result = Table(3, "turnover", kinds={BEN: Forges}).finish().result
    assert (result.cheaters, result.divided) == ((BEN,), False)
