"""A real disk takes long to sync, so seats in one store share their writes. Nothing unsaved is shown."""

import pytest

from p2p_fish.errors import FishError
from p2p_fish.node.seated import local_round
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.database import Database
from p2p_fish.store.store import STORE_FILE, Store
from p2p_fish.table.charter import Charter
from p2p_fish.table.log.log import Log
from tests.node.players import settled


def stored_heads(player):
    with Store(player.home.folder("Ann")) as store:
        saved = store.rounds()[-1]
        log = Log(Charter.decode(saved.charter, pinned_game), saved.me)
        log.restore(store.messages(saved.id, saved.me))
    return [entry.head.hex() for entry in log.chain]


@pytest.mark.slow
def test_a_solo_ask_takes_one_write_and_what_is_shown_is_stored(room, monkeypatch):
    writes, writing = [], Database._writing
    monkeypatch.setattr(local_round, "_UNSHOWN_SECONDS", 600)
    monkeypatch.setattr(Database, "_writing", lambda self, *how: writes.append(self) or writing(self, *how))
    ann = room.sit("solo", "Ann", bots=3, rules={"end": "all-books"})
    [status] = settled([ann])
    writes.clear()
    asks = 0
    while asks < 6:
        reply = ann.control.call(*status["moves"][0])
        status = reply["status"]
        asks += sum(news["event"] == "ask" for news in reply["news"])
        assert status["head"] == stored_heads(ann)[-1]
    assert len(writes) <= asks


@pytest.mark.slow
def test_a_store_found_empty_is_told_of_once(room):
    first = room.sit("solo", "Ann")
    key = first.key
    first("quit")
    first.ended()
    (first.home.folder("Ann") / STORE_FILE).write_bytes(b"")
    with pytest.raises(FishError, match="was empty"):
        room.sit("resume", "Ann")
    second = room.sit("solo", "Ann")
    assert "was empty" in second.status["warnings"][0] and second.key == key
    second("leave")
    second.ended()
    assert not room.sit("solo", "Ann").status["warnings"]
