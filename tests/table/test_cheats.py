"""Every honest seat names the cheat, and so does the audit of its record."""

import pytest

from p2p_fish.table.log.evidence import TWO_FACED
from p2p_fish.table.result import OMISSION
from p2p_fish.table.wire import Malformed
from tests.table import cheats
from tests.table.helpers import SHORT_FISH, SHORT_TICKING, Table, asks, audit

CHEAT = 1
FISH = 3, "go-fish", {}
BIG_HANDS = 2, "go-fish", {"hand": "20"}
TICKING = 3, "go-ticking", {}
DENIED = "denied a card"


def cheated(kind, players, game, rules, prepare=lambda table: None, choose=None):
    """Deal until the cards give the cheat its chance."""
    for seed in range(100):
        table = Table(players, game, rules, {CHEAT: kind}, seed)
        if choose:
            table.choose = choose
        prepare(table)
        if table.run(until=lambda table=table: table.seats[CHEAT].struck):
            return table
    pytest.fail("the cheat never had its chance")


def assert_thrown_out(table, offence):
    assert table.run(until=lambda: all(CHEAT not in seat.roster for seat in table.honest))
    for seat in table.honest:
        for faults in (seat.faults, audit(seat.record()).faults):
            assert list(faults) == [CHEAT]
            assert offence in faults[CHEAT]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "setting", "offence"),
    [
        (cheats.FalseReveal, FISH, "committed to"),
        (cheats.OtherKey, FISH, "committed to"),
        (cheats.CopiesACard, FISH, "while shuffling"),
        (cheats.SwapsInACard, FISH, "while shuffling"),
        (cheats.SwapsWhileMixing, FISH, "while mixing"),
        (cheats.FalseShare, FISH, "false share"),
        (cheats.FalseShareAtTheDeal, FISH, "false share"),
        (cheats.AsksForARankNotHeld, FISH, "claimed a card"),
        (cheats.AsksForACardItHolds, (3, "quartet", {}), DENIED),
        (cheats.Denies, FISH, DENIED),
        (cheats.DeniesItsOnlyCard, (2, "go-fish", {"hand": "all", "end": "all-books", "book": "2"}), DENIED),
        (cheats.KeepsBackOneOfThree, BIG_HANDS, DENIED),
        (cheats.HidesALuckyDraw, (2, "go-fish", {}), "new card"),
        (cheats.FakesALuckyDraw, FISH, "new card"),
        (cheats.ShowsACardNotHeld, FISH, "showed a card"),
        (cheats.MovesOutOfTurn, FISH, "out of turn"),
        (cheats.SaysNonsense, FISH, "no sense"),
        (cheats.TwoFaced, FISH, TWO_FACED),
        (cheats.TwoShuffles, FISH, TWO_FACED),
        (cheats.TwoAcks, FISH, TWO_FACED),
        (cheats.ReplaysAnotherGame, FISH, "key that is not their own"),
        (cheats.ReplaysAnotherSeat, FISH, "false share"),
        (cheats.FalseOpening, (3, "go-ticking", {"deck": "25"}), "false key"),
        (cheats.Denies, TICKING, DENIED),
        (cheats.PassesTheWrongCard, TICKING, "passed a card"),
        (cheats.PassesACardNotHeld, TICKING, "passed a card"),
        (cheats.LaysCardsThatDontTic, TICKING, "rules don't allow"),
        (cheats.LaysAKeptPairLate, (2, "go-ticking", {}), "new card"),
    ],
    ids=lambda value: getattr(value, "__name__", None) or (value[1] if isinstance(value, tuple) else ""),
)
def test_a_lie_is_refused_as_it_is_told(kind, setting, offence):
    table = cheated(kind, *setting)
    assert_thrown_out(table, offence)
    log = table.seats[0].log
    played = {message.id for entry in log.chain for message in entry.messages}
    assert not played & {message.id for message in log.evidence[CHEAT].messages}


@pytest.mark.slow
def test_a_proof_from_another_step_is_refused_though_what_it_says_is_true():
    def ask_the_cheat_the_same_thing(seat):
        return next((move for move in seat.choices if move.target == CHEAT), seat.choices[0])

    table = cheated(cheats.ReplaysAnotherStep, *TICKING, choose=ask_the_cheat_the_same_thing)
    assert_thrown_out(table, DENIED)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "offence"), [(cheats.FalseBlinding, "rebuilt"), (cheats.FalseTags, "false share")]
)
def test_a_cheat_in_the_rebuilding_is_thrown_out_and_it_starts_again(kind, offence):
    def someone_leaves(table):
        table.run(until=lambda: table.seats[0].stage == "play")
        table.leave(3)

    table = cheated(kind, 4, "go-fish", {"book": "2"}, someone_leaves)
    assert_thrown_out(table, offence)
    result = table.finish().result
    assert (result.cheaters, result.left, result.dropped) == ((CHEAT,), (3,), ())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "setting"),
    [
        (cheats.KeepsABook, (2, "go-fish", {"hand": "23"})),
        (cheats.KeepsAStartingPair, (3, "go-ticking", {"deck": "26"})),
        (cheats.KeepsADuePair, (2, "go-ticking", {"deck": "24"})),
    ],
)
def test_an_omission_forfeits_the_game(kind, setting):
    table = cheated(kind, *setting)
    checked = table.finish()
    assert checked.faults == {CHEAT: OMISSION}
    assert checked.result.cheaters == (CHEAT,)
    assert checked.result.winners
    assert CHEAT not in checked.result.winners
    assert not checked.result.verified


@pytest.mark.slow
def test_the_others_play_on_to_a_winner_after_a_cheat():
    table = cheated(cheats.Denies, 3, "go-ticking", SHORT_TICKING)
    result = table.finish().result
    assert result.cheaters == (CHEAT,)
    assert result.winners
    assert set(result.winners) <= {0, 2}


def test_a_cheat_before_the_deal_cancels_the_game_and_is_named():
    result = cheated(cheats.CopiesACard, *FISH).finish().result
    assert (result.cancelled, result.cheaters, result.winners) == (True, (CHEAT,), ())


def test_a_record_names_the_cheat_before_the_others_have_agreed_to_go_on():
    table = cheated(cheats.ShowsACardNotHeld, *FISH)
    table.away.add(2)
    table.run()
    checked = audit(table.seats[0].record())
    assert not checked.finished
    assert checked.result.cheaters == (CHEAT,)


@pytest.mark.slow
def test_passing_on_old_messages_blames_nobody():
    table = Table(3, rules=SHORT_FISH)
    other = Table(
        among=(
            table.charter.following(
                table.charter.rules, table.charter.players, None, (), table.charter.standing
            ),
            table.identities,
        )
    )
    other.run(until=lambda: other.seats[0].step > 3)
    table.run(until=lambda: asks(table.seats[0]) > 1)
    for blob in other.saved[0]:
        with pytest.raises(Malformed):
            table.seats[0].receive(blob)
    assert not any(table.seats[0].receive(blob) for blob in table.saved[0])
    assert table.finish().result.verified
