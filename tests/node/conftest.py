import secrets

import pytest

from p2p_fish.net.discovery import mdns
from tests.node.players import Killed, Room


@pytest.fixture(autouse=True)
def own_service(monkeypatch):
    """Each test has an mDNS service type of its own, so it neither sees nor dials anyone else's tables."""
    service = f"_f{secrets.token_hex(6)}._tcp.local."
    monkeypatch.setattr(mdns, "SERVICE", service)
    return service


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path)
    yield room
    room.close()
    faults = [each.failure for each in room.players if not isinstance(each.failure, Killed | None)]
    reports = [file.read_text() for file in tmp_path.rglob("crash.txt")]
    assert not reports, (faults, reports)
