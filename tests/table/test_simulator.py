import pytest

from tests.table.simulator import GAMES, simulate

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_the_promises_hold_through_a_storm(seed):
    assert simulate(seed)["games"] == 1


def test_a_backup_that_cannot_follow_the_others_still_comes_to_an_end():
    assert simulate(31)["at the end, seats that be restored"] == 1


@pytest.mark.parametrize("seed", [706, 917], ids=["the other has accepted", "the other kept a third"])
def test_nobody_waits_for_a_seat_that_has_gone_another_way(seed):
    assert simulate(seed)["games"] == 1


def test_a_seed_gives_the_same_run_again():
    assert simulate(8) == simulate(8)
