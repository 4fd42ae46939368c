"""A store that the first release wrote. Never remake it: it shows that players keep their games on upgrading.

Ann has finished Go Fish with Ben, is in the middle of Go Ticking with a bot, and holds a ticket to a lobby.
"""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from p2p_fish.crypto.identity import fingerprint
from p2p_fish.net.mesh.address_book import AddressBook
from p2p_fish.node.history import archive
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.home import Home
from p2p_fish.store.store import STORE_FILE, Store
from p2p_fish.table.charter import Charter
from p2p_fish.table.record import audit, export
from p2p_fish.table.result import Result
from p2p_fish.view.plan import Plan
from tests.node.players import Player, finish, settled

pytestmark = pytest.mark.slow

FIXTURE = Path(__file__).with_name("version-1.sqlite3")
EXPECTED = json.loads(FIXTURE.with_suffix(".json").read_text())


@pytest.fixture
def folder(home):
    # Spelt out, since the folder's name is part of the format too.
    folder = home / "players" / "ann-49915e0d7d4b"
    folder.mkdir(parents=True)
    (folder / "name").write_text("Ann")
    shutil.copyfile(FIXTURE, folder / STORE_FILE)
    return folder


def test_the_keys_the_ticket_and_the_finished_game_are_whole(home, folder):
    ben = bytes.fromhex(EXPECTED["Ben"])
    with Store(folder) as store:
        assert fingerprint(store.identity().public) == EXPECTED["Ann"]
        assert not store.is_new_key("Ben", ben) and store.is_new_key("Ben", bytes(32))
        [ticket] = store.tickets()
        assert (ticket.host, ticket.address) == (ben, ("127.0.0.1", 40123))
        table, saved = store.tables()[0], store.rounds()[0]
        assert AddressBook(table.id, None, table.addresses).of(ben)
        checked = audit(
            export(Charter.decode(saved.charter, pinned_game), saved.me, store.messages(saved.id, saved.me)),
            pinned_game,
        )
    result = EXPECTED["finished"]["result"] | {"signed_by": ["Ann", "Ben"]}
    result = Result().as_json([]) | result
    assert checked.head.hex() == EXPECTED["finished"]["head"]
    assert checked.result.as_json(checked.charter.names) == result
    games = archive.history(Home(home), None).games
    assert [(game.game, game.result) for game in games] == [("go-fish", result), ("go-ticking", None)]


def test_the_unfinished_game_resumes_with_its_hand_and_ends_verified(home, folder):
    with Store(folder) as store:
        store.drop_ticket(store.tickets()[0].secret)
    ann = Player(Plan("resume", str(home), "Ann")).sit()
    try:
        [now] = settled([ann])
        assert {key: now[key] for key in EXPECTED["unfinished"]} == EXPECTED["unfinished"]
        assert finish([ann])["verified"]
    finally:
        ann.kill()


def test_reading_leaves_it_as_it_was_and_the_first_write_upgrades_it_whole(home, folder):
    def read():
        with contextlib.closing(sqlite3.connect(folder / STORE_FILE)) as sql:
            return sql.execute("PRAGMA user_version").fetchone()[0], set(sql.iterdump())

    _, rows = read()
    with Store(folder) as store:
        assert store.identity() and store.tables() and store.rounds()
        assert read() == (1, rows)
        store.remember([("Cy", bytes(32))])
    version, after = read()
    assert version == 3 and rows < after
