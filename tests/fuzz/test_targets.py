"""Keeps the fuzzer's targets in working order, and replays every input that has ever broken one."""

import random
import typing

import pytest

from p2p_fish.net.link.frames import Frame
from tests.fuzz.targets import FINDINGS, TARGETS, Frames


def damaged(sample, rng):
    at = rng.randrange(min(len(sample), rng.choice((150, len(sample)))))
    return sample[:at] + rng.randbytes(rng.randrange(3)) + sample[at + rng.randrange(3) :]


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_read_or_cleanly_refused(name, request):
    target, rng = TARGETS[name](), random.Random(0)
    if hasattr(target, "close"):
        request.addfinalizer(target.close)
    inputs = [*target.samples, *(path.read_bytes() for path in FINDINGS.glob(f"{name}-*"))]
    inputs += [damaged(rng.choice(target.samples), rng) for _ in range(200)]
    broken = []
    for data in inputs:
        try:
            target.read(data)
        except Exception as error:
            broken.append((error, data[:200]))
    assert not broken


def test_the_fuzzer_starts_from_a_frame_of_every_kind():
    assert set(map(type, Frames().examples)) == set(typing.get_args(Frame))
