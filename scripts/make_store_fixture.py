"""Make the store that later releases must open whole: tests/store/version-N.sqlite3, and what it holds.

Run it once for each version of the store, just before the release that first writes that version.
"""

import contextlib
import json
import os
import sqlite3
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
os.environ["P2P_FISH_INTERFACE"] = "127.0.0.1"

from p2p_fish.crypto.identity import fingerprint
from p2p_fish.node.history import archive
from p2p_fish.store.database import VERSION
from p2p_fish.store.store import STORE_FILE, Store
from tests.node.players import Player, Room, finish, play, settled, short

FIXTURE = Path(__file__).resolve().parent.parent / "tests" / "store" / f"version-{VERSION}.sqlite3"
SHOWN = ("game", "head", "step", "round", "tally", "hand", "moves", "pile")


def evening_with_ben(room: Room) -> tuple[Player, Player, dict[str, object]]:
    """A round of Go Fish to its end, and a few moves of Old Maid at the same table."""
    ann, ben = room.table("Ann", "Ben", title="Kitchen", rules=short(2))
    finish([ann, ben])
    ann("again", "old-maid")
    ben.until(lambda now: now["next"]["game"] == "old-maid")
    ben("again")
    ann.until(lambda now: now["round"] == 2 and now["phase"] == "playing")
    play([ann, ben], 2)
    ann("say", "Good luck")
    return ann, ben, shown_on_quitting(ann, ben)


def golf_with_a_bot(room: Room) -> dict[str, object]:
    ann = room.sit("solo", "Ann", game="golf", bots=1)
    play([ann], 2)
    return shown_on_quitting(ann)


def shown_on_quitting(*players: Player) -> dict[str, object]:
    status = settled(players)[0]
    for player in players:
        player("quit")
        player.ended()
    return {key: status[key] for key in SHOWN}


def ticket_to_a_lobby(room: Room) -> None:
    guest = room.join(room.host("Cy", title="Den"), "Ann")
    guest.kill()


def copy(player: Player, target: Path) -> None:
    target.unlink(missing_ok=True)
    with contextlib.closing(sqlite3.connect(player.folder / STORE_FILE)) as sql:
        sql.execute("VACUUM INTO ?", (str(target),))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Room(Path(folder))) as room:
        ann, ben, evening = evening_with_ben(room)
        solo = golf_with_a_bot(room)
        ticket_to_a_lobby(room)
        with Store(ann.folder) as store:
            tickets = [each.title for each in store.tickets()]
        expected = {
            "Ann": fingerprint(ann.key),
            "Ben": ben.key.hex(),
            "history": archive.history(ann.home, "Ann").as_json(),
            "tickets": tickets,
            "talk": ["Good luck"],
            "evening": evening,
            "solo": solo,
        }
        copy(ann, FIXTURE)
        copy(ben, FIXTURE.with_stem(f"{FIXTURE.stem}-guest"))
    FIXTURE.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")
