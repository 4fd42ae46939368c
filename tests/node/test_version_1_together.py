"""Two stores that the first release wrote, in the middle of one game on a network. Never remake them.

Ann hosts Go Fish with a bot and Ben. Both have said `quit`.
"""

import gzip
import json
from pathlib import Path

import pytest

from p2p_fish.store.home import Home
from p2p_fish.store.store import STORE_FILE
from tests.net.peer import Peer
from tests.node.players import finish, settled

FIXTURES = Path(__file__).parents[1] / "store" / "version-1-lan"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text())


def resumed(room, name):
    home = Home(room.folder / name)
    stored = gzip.decompress((FIXTURES / f"{name}.sqlite3.gz").read_bytes())
    (home.make_folder(name) / STORE_FILE).write_bytes(stored)
    home.mark_used(name)
    return room.sit("resume", name)


@pytest.mark.slow
def test_upgraded_programs_finish_the_game_and_deal_the_next_round_in_the_new_version(room):
    ann = resumed(room, "Ann")
    with Peer(ann.address, version=1) as not_upgraded:
        assert not_upgraded.is_hung_up_on()
    assert "they must upgrade" in " ".join(ann.status["warnings"])

    players = [ann, resumed(room, "Ben")]
    for now, expected in zip(settled(players), EXPECTED.values(), strict=True):
        assert {key: now[key] for key in expected} == expected
    assert finish(players)["verified"]
    assert ann.audit().charter.version == 1

    for player in players:
        player("again")
    ann.until(lambda now: now["round"] == 2 and now["phase"] in ("playing", "over"))
    assert ann.audit().charter.version == 3
