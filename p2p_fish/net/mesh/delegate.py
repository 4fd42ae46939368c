"""What a mesh asks of the table whose messages and notes it carries."""

from typing import Protocol

from p2p_fish.net.link.frames import LogCursor


class Logs(Protocol):
    """The rounds that the mesh carries."""

    def reach(self) -> LogCursor:
        """Return the reach of the round on show."""

    def missing(self, reach: LogCursor) -> list[bytes] | None:
        """Return None if we can't tell now: a false "nothing" could make a backup sign twice."""

    def receive(self, message: bytes) -> bytes | None:
        """Take a message. If it is new, return the key of the machine that made it."""

    def fetched(self, peer: bytes, game: bytes) -> bool:
        """This peer has nothing of that round which we lack. Return whether we were waiting to know."""

    def agreement_after(self, game: bytes, peer: bytes) -> bytes:
        """Return the agreement on the round that followed this one, or nothing.

        For a round that we never began, it is the one by which we went on without this peer.
        """


class MeshDelegate(Protocol):
    """The people at the table, and what they say about its next round."""

    @property
    def people(self) -> dict[bytes, str]:
        """The name of everyone who was ever in a round with us, by key."""

    def notes(self) -> dict[bytes, bytes]:
        """Return the newest note of each person in the round on show."""

    def hear_note(self, blob: bytes) -> bool:
        """Take a note, and return whether it is news."""

    def hear_agreement(self, data: bytes, sender: bytes) -> None: ...

    def needed(self) -> set[bytes]:
        """Return the keys of the machines that are still in the game."""

    def keep_addresses(self, packed: bytes, at_once: bool) -> None:
        """Store the address book now, or with whatever is stored next."""

    def wake(self, by_messages: bool = False) -> None:
        """Messages have come, or something else has happened, as when someone comes or goes."""
