"""What one player keeps: an identity, the tables sat at, their rounds, and the keys of people met."""

import contextlib
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity
from p2p_fish.store import troubles
from p2p_fish.store.database import WARNING, Database, StoreError
from p2p_fish.store.spare_key import keep_spare_key, spare_key
from p2p_fish.text import alike, fold

STORE_FILE = "store.sqlite3"
MAX_TICKETS = 16

_OPEN = b"open"  # the shelf of the tables that can be resumed

_T = TypeVar("_T")


class SavedTable(msgspec.Struct):
    id: bytes
    secret: bytes  # every round's secret, and every bot's key, is made from it
    solo: bool = False
    private: bool = False
    port: int = 0
    addresses: bytes = b""  # the packed address book
    open: bool = True  # can be resumed
    room: bytes = b""  # what talk is signed for; empty if that is the first round's host's nonce
    notes: list[bytes] = []  # what each person last signed about the next round
    unsettled: bool = False  # when we left, its last round's ending may not have reached everyone, or us

    def __repr__(self) -> str:
        return f"<SavedTable {self.id.hex()[:8]}>"


class SavedRound(msgspec.Struct):
    id: bytes
    table: bytes
    charter: bytes
    me: int
    when: str
    # The rest serves `history` and the lobby screen, which shouldn't have to replay a game.
    title: str
    game: str
    number: int
    players: list[str]
    scores: list[int] = []
    result: dict[str, Any] | None = None
    counts: bool = False  # it was dealt, or holds a cheat
    agreement: bytes = b""  # everyone's signature to play it, for a peer that missed them
    game_title: str = ""  # empty before version 3
    autoplayed: list[str] = []  # the people for whom the computer made a move
    result_line: Any = ""  # what the game said of its end besides the scores, as locale/stored.py has it


class Ticket(msgspec.Struct, frozen=True):
    """A guest's way back to a table whose game may have begun unheard. Stored before the host is asked."""

    host: bytes
    address: tuple[str, int]
    host_name: str
    title: str
    game: str
    rules: dict[str, str]
    seats: int | None
    private: bool
    nonce: bytes
    secret: bytes  # the table's, so that a backup made in the lobby still leads to the same cards
    when: str = ""
    lapsed: bool = False  # its table seemed gone: `resume` passes it over, and `join` still tries it
    revision: str = "1"
    talk: bool = True
    watchers: bool = True
    table: bytes | None = None  # its id, if it was in play already
    others: list[tuple[bytes, list[tuple[str, int]]]] = []  # whom else to ask there, by key and addresses

    def __repr__(self) -> str:
        return f"<Ticket to {self.title!r}>"


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._database = Database(
            folder / STORE_FILE,
            {
                "table": lambda value: _OPEN if self._decode(value, SavedTable).open else b"",
                "round": lambda value: self._decode(value, SavedRound).table,
            },
        )
        with contextlib.suppress(StoreError):  # before any damage elsewhere is reported
            if secret := self._database.note("identity"):
                keep_spare_key(folder, secret)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def identity(self) -> Identity:
        """Return the player's lasting key, which is made on first use."""
        secret = self._database.note("identity")
        if secret is None:
            if self.tables():
                raise self.damaged()
            secret = spare_key(self.folder) or Identity.generate().secret
            self._database.put(("identity", b"", secret))
            keep_spare_key(self.folder, secret)
        return Identity(secret)

    def warnings(self) -> list[str]:
        """Return what was found wrong with the file, until `forget_warnings`."""
        return [troubles.warning(self._database.path, note) for note in self._database.notes(WARNING)]

    def forget_warnings(self) -> None:
        self._database.forget(WARNING)

    def tables(self) -> list[SavedTable]:
        """Return every table, the oldest first."""
        return [self._decode(value, SavedTable) for value in self._database.notes("table")]

    def open_tables(self) -> list[SavedTable]:
        """Return the tables that can be resumed, the oldest first."""
        return [self._decode(value, SavedTable) for value in self._database.shelf("table", _OPEN)]

    def table(self, table: bytes) -> SavedTable | None:
        value = self._database.note("table", table)
        return self._decode(value, SavedTable) if value else None

    def newest_table(self) -> SavedTable | None:
        value = self._database.newest("table")
        return self._decode(value, SavedTable) if value else None

    def rounds(self, table: bytes | None = None) -> list[SavedRound]:
        """Return the rounds of one table or of all, the oldest first."""
        values = self._database.notes("round") if table is None else self._database.shelf("round", table)
        return [self._decode(value, SavedRound) for value in values]

    def latest_round(self, table: SavedTable) -> SavedRound:
        rounds = self.rounds(table.id)
        if not rounds:  # a table is saved together with its first round
            raise self.damaged()
        return rounds[-1]

    def save(self, *things: SavedTable | SavedRound) -> None:
        """Write all of these, or none."""
        self.save_with_next(*things)
        self._database.put()

    def save_with_next(self, *things: SavedTable | SavedRound) -> None:
        """Have the next write take these too, which spares a sync. Until then they aren't in the store."""
        kinds = {SavedTable: "table", SavedRound: "round"}
        notes = ((kinds[type(each)], each.id, msgspec.msgpack.encode(each)) for each in things)
        self._database.put_with_next(*notes)

    def close_table(self, table: SavedTable) -> None:
        """Mark a table as done with. The player's own record of each round stays, and the bots' copies go."""
        table.open = False
        self.save(table)
        for saved in self.rounds(table.id):
            self._database.keep_only(saved.id, saved.me)

    def messages(self, game: bytes, seat: int) -> list[bytes]:
        return self._database.messages(game, seat)

    def append(self, game: bytes, batches: Mapping[int, Sequence[bytes]], synced: bool = True) -> None:
        """A write that isn't `synced` outlasts a kill, and a power cut once any later write is synced."""
        self._database.append(game, batches, synced)

    def seat_state(self, secret: bytes) -> bytes:
        """Return what a seat keeps besides its rounds, at the table with this secret. Empty if nothing."""
        return self._database.note("seat-state", digest("seat-state", secret)) or b""

    def keep_seat_state(self, secret: bytes, state: bytes) -> None:
        self._database.put(("seat-state", digest("seat-state", secret), state))

    def waiting_room(self) -> bytes:
        """Return what is kept of a table that this player hosts, and that hasn't begun. Empty if nothing."""
        return self._database.note("waiting-room") or b""

    def keep_waiting_room(self, room: bytes) -> None:
        self._database.put(("waiting-room", b"", room))

    def tickets(self) -> list[Ticket]:
        """Return the tickets that haven't led to a table yet, the oldest first."""
        tickets = self._tickets()
        used = {table.secret for table in self.tables()} if tickets else set()
        return [ticket for ticket in tickets if ticket.secret not in used]

    def keep_ticket(self, ticket: Ticket) -> None:
        self._database.put(("ticket", _key_of(ticket), msgspec.msgpack.encode(ticket)))
        for old in self._tickets()[:-MAX_TICKETS]:
            self.drop_ticket(old.secret)

    def drop_ticket(self, secret: bytes) -> None:
        for ticket in self._tickets():
            if ticket.secret == secret:
                self._database.forget("ticket", _key_of(ticket))

    def game_files(self, secret: bytes) -> dict[str, str]:
        """Return the path of each game that was loaded from a file, at the table with this secret."""
        value = self._database.note("game-files", digest("game-files", secret))
        paths = self._decode(value, dict[str, bytes]) if value else {}
        return {game: os.fsdecode(path) for game, path in paths.items()}

    def keep_game_files(self, secret: bytes, paths: Mapping[str, str]) -> None:
        value = msgspec.msgpack.encode({game: os.fsencode(path) for game, path in paths.items()})
        self._database.put(("game-files", digest("game-files", secret), value))

    def is_new_key(self, name: str, key: bytes) -> bool:
        """Has someone of this name, or of one that looks like it, been met, but never with this key?"""
        met = (each.decode(errors="replace") for each in self._database.keys("met"))
        keys = [known for each in met if alike(name, each) for known in self._keys_of(each)]
        return bool(keys) and key not in keys

    def remember(self, people: Iterable[tuple[str, bytes]]) -> None:
        notes = []
        for name, key in people:
            if key not in (keys := self._keys_of(fold(name))):
                notes.append(("met", fold(name).encode(), msgspec.msgpack.encode([*keys, key])))
        self._database.put(*notes)

    def damaged(self) -> StoreError:
        return self._database.damaged()

    def _tickets(self) -> list[Ticket]:
        return [self._decode(value, Ticket) for value in self._database.notes("ticket")]

    def _keys_of(self, folded: str) -> list[bytes]:
        value = self._database.note("met", folded.encode())
        return self._decode(value, list[bytes]) if value else []

    def _decode(self, value: bytes, kind: type[_T]) -> _T:
        try:
            return msgspec.msgpack.decode(value, type=kind)
        except msgspec.DecodeError:
            raise self.damaged() from None


def _key_of(ticket: Ticket) -> bytes:
    # The first release kept one ticket, with no time, under the empty key.
    return ticket.nonce if ticket.when else b""
