"""Input past a limit is refused at its first wrong item, before it can cost much."""

import sys
import tracemalloc

import pytest

from p2p_fish.net.link.frames import read_frame
from p2p_fish.table.wire import Malformed
from tests.fuzz.oversize import SECONDS, is_refusal, verify_capped


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
@pytest.mark.parametrize("name", ["small nested arrays", "one step, repeated", "too many steps"])
def test_a_huge_record_is_refused_under_a_cap_on_time_and_memory(name, tmp_path):
    said, status, _ = verify_capped(name, tmp_path, 5 * SECONDS)  # room for a slow computer
    assert is_refusal(said, status), said


@pytest.mark.parametrize("start", [b"", b"\x92\xa4mail", b"\x93\xa4beat\x90"])
def test_a_frame_of_array_headers_gets_no_room_for_their_items(start):
    with pytest.raises(Malformed):
        read_frame(b"\x90")  # the decoder is built at its first use
    tracemalloc.start()
    try:
        with pytest.raises(Malformed):
            read_frame(start + b"\xdc\x1f\xff" * 2700)
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()
