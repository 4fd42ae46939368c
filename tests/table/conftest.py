import functools
import random

import pytest

from p2p_fish.table.log import log


@pytest.fixture(autouse=True)
def same_cards_every_time(request, monkeypatch):
    """Replace the operating system's randomness, so that a failure repeats and a test's length is steady."""
    monkeypatch.setattr("random._urandom", random.Random(request.node.name).randbytes)


@pytest.fixture(autouse=True)
def each_signature_is_checked_once(monkeypatch):
    """All the seats and the audit share this process, and would check the very same key and bytes."""
    monkeypatch.setattr(log, "signed_by", functools.cache(log.signed_by))
