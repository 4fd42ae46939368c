"""What the host of a first round stores while guests wait, so that `resume` opens the same table again."""

import msgspec

from p2p_fish.net.link.frames import TableListing
from p2p_fish.store.store import Store
from p2p_fish.table.next_round.votes import Entrant


class SavedRoom(msgspec.Struct, frozen=True):
    """The host's own nonce is not kept: with it, a backup and the same guests would deal the same cards."""

    secret: bytes  # the table's
    talk_room: bytes  # what talk is signed for
    port: int
    when: str
    listing: TableListing
    added: list[Entrant]  # the guests and bots, in seat order
    barred: list[bytes]

    def __repr__(self) -> str:
        return f"<SavedRoom {self.listing.title!r}>"


def room_id(talk_room: bytes) -> str:
    return talk_room[-4:].hex()


def stored_room(store: Store) -> SavedRoom | None:
    if not (data := store.waiting_room()):
        return None
    try:
        room = msgspec.msgpack.decode(data, type=SavedRoom)
    except msgspec.DecodeError:
        raise store.damaged() from None
    table = store.newest_table()
    return None if table and table.secret == room.secret else room  # a crash just after the start leaves both


def keep_room(store: Store, room: SavedRoom | None) -> None:
    data = msgspec.msgpack.encode(room) if room else b""
    if data != store.waiting_room():
        store.keep_waiting_room(data)
