"""Stores of versions 2 and 3, from scripts/make_store_fixture.py. Once they are released, never remake them.

Ann and Ben have finished Go Fish, and are in the middle of Old Maid at the same table. Ann is also playing
War or Golf with a bot, and holds a ticket to Cy's lobby.
"""

import json
import shutil
from pathlib import Path

import pytest

from p2p_fish.crypto.identity import fingerprint
from p2p_fish.node.history import archive
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.home import Home
from p2p_fish.store.store import STORE_FILE, Store
from p2p_fish.table.record import audit
from tests.node.players import Room, play, settled

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent


@pytest.fixture(params=[2, 3])
def version(request):
    return f"version-{request.param}"


@pytest.fixture
def expected(version):
    return json.loads((HERE / f"{version}.json").read_text("utf-8"))


@pytest.fixture
def homes(tmp_path, version):
    room = Room(tmp_path)
    for name, file in (("Ann", f"{version}.sqlite3"), ("Ben", f"{version}-guest.sqlite3")):
        home = Home(room.folder / name)
        shutil.copyfile(HERE / file, home.make_folder(name) / STORE_FILE)
        home.mark_used(name)
    yield room
    room.close()


def holds(found, expected):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        return all(holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def test_the_keys_the_ticket_and_the_history_are_whole(homes, expected):
    home = Home(homes.folder / "Ann")
    with Store(home.folder("Ann")) as store:
        assert fingerprint(store.identity().public) == expected["Ann"]
        assert not store.is_new_key("Ben", bytes.fromhex(expected["Ben"])) and store.is_new_key(
            "Ben", bytes(32)
        )
        assert [ticket.title for ticket in store.tickets()] == expected["tickets"] == ["Den"]
    assert holds(archive.history(home, "Ann").as_json(), expected["history"])
    checked = audit(archive.last_record(home, "Ann", back=2), pinned_game)
    assert holds(checked.result.as_json(checked.charter.names), expected["history"]["games"][0]["result"])


def test_the_evening_resumes_with_its_tally_and_ends_verified(homes, expected):
    players = [homes.sit("resume", name, target="Kitchen") for name in ("Ann", "Ben")]
    assert holds(settled(players)[0], expected["evening"])
    assert [each["speech"] for each in players[0].story("say")] == expected.get("talk", [])
    play(players, 10_000)
    assert all(player.reaches("over")["result"]["verified"] for player in players)


def test_the_solo_game_resumes_and_goes_on(homes, expected):
    [game] = [each for each in archive.unfinished_games(Home(homes.folder / "Ann"), "Ann") if not each.others]
    ann = homes.sit("resume", "Ann", target=game.id)
    assert holds(settled([ann])[0], expected["solo"])
    play([ann], 2)
    assert ann.status["step"] > expected["solo"]["step"]
