"""Choices are remembered, and a spoilt file costs only the choices."""

import pytest

from p2p_fish.store.home import Home
from p2p_fish.store.preferences import Preferences


def test_choices_outlast_the_program_and_each_other(tmp_path):
    first = Preferences(Home(tmp_path / "new"))
    assert (first.pace, first.hands_on, first.is_new_to("war")) == ("normal", False, True)
    assert not (tmp_path / "new").exists()
    first.pace, first.hands_on = "slow", True
    first.offered_lesson("war")
    later = Preferences(Home(tmp_path / "new"))
    assert (later.pace, later.hands_on) == ("slow", True)
    assert (later.is_new_to("war"), later.is_new_to("memory")) == (False, True)


@pytest.mark.parametrize("spoilt", [b"\xff", b"[]", b'{"pace": "warp", "hands_on": 1, "lessons": 7}'])
def test_a_spoilt_file_gives_the_defaults_and_is_written_over(tmp_path, spoilt):
    (tmp_path / "preferences.json").write_bytes(spoilt)
    preferences = Preferences(Home(tmp_path))
    assert (preferences.pace, preferences.hands_on, preferences.is_new_to("war")) == ("normal", False, True)
    preferences.pace = "step"
    assert preferences.pace == "step"
