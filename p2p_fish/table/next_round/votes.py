"""What each person signs about a table's next round. protocol/evening.md describes it.

A note says all that its author wants, so only the newest counts, in whatever order they arrive.
"""

from collections.abc import Collection, Container
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity, signed_by
from p2p_fish.table.charter import MAX_CHARTER, MAX_SEATS, Level, Nonce, is_name, players_in
from p2p_fish.table.message import Hash
from p2p_fish.table.wire import Malformed, pack, unpack

MAX_NOTE = MAX_CHARTER + 2048
SIGNATURE_SIZE = 64

_Word = Annotated[str, Meta(max_length=64)]
_Serial = Annotated[int, Meta(ge=0, lt=2**62)]
_Keys = Annotated[tuple[Hash, ...], Meta(max_length=MAX_SEATS)]
_Turns = Annotated[tuple[_Serial, ...], Meta(max_length=MAX_SEATS)]
_Signature = Annotated[bytes, Meta(min_length=SIGNATURE_SIZE, max_length=SIGNATURE_SIZE)]


class _Part(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class Entrant(_Part, frozen=True):
    """A player of the coming round. Its seats have no numbers yet, so a bot's runner is named by key."""

    name: str
    key: Hash
    nonce: Nonce
    runner: Hash | None
    level: Level
    computer: str


class Proposal(_Part, frozen=True):
    """A host's terms for the next round."""

    author: Hash
    changes: _Serial  # how many proposals there have been since the last round
    game: _Word
    revision: _Word
    rules: Annotated[tuple[tuple[_Word, str], ...], Meta(max_length=32)]
    added: Annotated[tuple[Entrant, ...], Meta(max_length=MAX_SEATS)]
    removed: _Keys
    order: _Keys = ()  # these sit first, in this order


class Signed(_Part, frozen=True):
    """A person's signature on a charter, made once everyone was ready for it."""

    charter: Hash
    turns: _Turns  # of each person who stays on, in seat order
    signature: _Signature

    @classmethod
    def by(cls, identity: Identity, charter: bytes, turns: tuple[int, ...]) -> Self:
        return cls(charter, turns, identity.sign(digest("again", charter, pack(turns))))

    def is_by(self, key: bytes) -> bool:
        return signed_by(key, digest("again", self.charter, pack(self.turns)), self.signature)


class NextRoundVote(_Part, frozen=True):
    key: Hash
    serial: _Serial
    round: Hash  # the id of the round that is in play, or was last
    proposal: Proposal | None = None  # None: the same again
    agrees: Hash | None = None  # the id of the terms that the author has agreed to
    without: _Keys = ()  # whom the author votes to leave out
    ready: Hash | None = None  # the id of the charter that the author would play
    turn: _Serial = 0  # how often the author has become ready since the last round
    signed: Signed | None = None  # the last that the author made
    lacks_game: bool = False
    gone: bool = False
    autoplay: Level = ""


class Agreement(_Part, frozen=True):
    """A charter, with the turn and the signature of each person who stays on, in seat order."""

    charter: Annotated[bytes, Meta(max_length=MAX_CHARTER)]
    turns: _Turns
    signatures: Annotated[tuple[_Signature, ...], Meta(max_length=MAX_SEATS)]

    def signers(self) -> set[bytes]:
        """Return the keys of the people who signed it."""
        signed = [Signed(digest("charter", self.charter), self.turns, each) for each in self.signatures]
        keys = (player.key for player in players_in(self.charter))
        return {key for key in keys if any(each.is_by(key) for each in signed)}


def read_agreement(data: bytes) -> Agreement:
    return unpack(data, Agreement, MAX_NOTE)


def read_note(blob: bytes) -> NextRoundVote:
    """Return what a note says, without checking its signature. Raises Malformed and nothing else."""
    note = unpack(blob[:-SIGNATURE_SIZE], NextRoundVote, MAX_NOTE)
    for each in note.proposal.added if note.proposal else ():
        is_bot = each.runner is not None
        if not is_name(each.name) or is_bot != bool(each.level):
            raise Malformed("an impossible player")
        if each.computer and (is_bot or not is_name(each.computer)):
            raise Malformed("an impossible computer")
    return note


class NextRoundVotes:
    """The newest note of each person at one table."""

    def __init__(self, table: bytes, saved: Collection[bytes] = ()) -> None:
        self.notes: dict[bytes, NextRoundVote] = {}
        self.blobs: dict[bytes, bytes] = {}
        self._table = table
        for blob in saved:
            self._keep(read_note(blob), blob)

    def write(self, identity: Identity, note: NextRoundVote, microseconds: int) -> None:
        """Sign our own. The clock keeps serials rising even if the store came from a backup."""
        last = self.notes.get(note.key)
        note = replace(note, serial=max(last.serial + 1 if last else 0, microseconds))
        body = pack(note)
        self._keep(note, body + identity.sign(digest("note", self._table, body)))

    def learn(self, blob: bytes, people: Container[bytes]) -> NextRoundVote | None:
        """Take a note from a peer, and return it if it is news. Raises Malformed."""
        note = read_note(blob)
        last = self.notes.get(note.key)
        # Of two with one serial the greater counts, so that all end up with the same one.
        if note.key not in people or (last and (note.serial, blob) <= (last.serial, self.blobs[note.key])):
            return None
        body, signature = blob[:-SIGNATURE_SIZE], blob[-SIGNATURE_SIZE:]
        if not signed_by(note.key, digest("note", self._table, body), signature):
            raise Malformed("a note with a bad signature")
        if note.signed and not note.signed.is_by(note.key):
            raise Malformed("a note with a bad signature")
        self._keep(note, blob)
        return note

    def _keep(self, note: NextRoundVote, blob: bytes) -> None:
        self.notes[note.key], self.blobs[note.key] = note, blob
