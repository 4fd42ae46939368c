"""A machine has one role on the network at a time: it keeps a waiting room, or is a guest in one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Literal, Protocol

from p2p_fish.errors import FishError
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.link.frames import Frame, TableListing
from p2p_fish.net.link.link import Link
from p2p_fish.net.mesh.chat import Chat

Reason = Literal["full", "seated", "kicked", "closed", "elsewhere", "unwatched", "private"]


class Refusal(Exception):
    """We turn a link away. Only a word goes on the wire: the other end makes the sentence."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class NetEvents(Protocol):
    """Whoever wants to know what happens on the network. Every name and text here is clean."""

    def changed(self) -> None: ...
    def tell(self, event: str, player: str) -> None: ...
    def said(self, player: str, text: str, later: Sequence[str] = ()) -> None: ...
    def notice(self, sentence: str) -> None: ...
    def warn(self, trouble: FishError) -> None: ...
    def fail(self, error: BaseException) -> None: ...


class Role(ABC):
    """The endpoint owns the sockets, and calls these. LinkError or Malformed from them closes the link."""

    chat: Chat | None = None  # None until we have a place at a table

    def offer(self) -> TableListing | None:
        """Return the table that anyone may ask to join."""
        return None

    def listed(self) -> bool:
        """Is this the machine of its table that those who look for tables should find?"""
        return True

    def advertised(self) -> bool:
        return True

    def out_of_reach(self) -> Collection[bytes]:
        """Return those of the speakers who can't hear us now."""
        return ()

    def seeking(self) -> set[bytes]:
        """Return the keys of machines to look for by mDNS."""
        return set()

    def found(self, record: Announcement) -> None:  # noqa: B027 (only a side that seeks has to care)
        """A record bears a key that is sought."""

    def greet(self, link: Link, frame: Frame) -> None:
        """Take a link that came in, given its first frame, or raise Refusal."""
        raise Refusal("elsewhere")

    @abstractmethod
    async def heard(self, link: Link, frame: Frame) -> None: ...

    @abstractmethod
    def lost(self, link: Link) -> None: ...

    @abstractmethod
    def tick(self) -> None:
        """Called every heartbeat."""

    @abstractmethod
    def speakers(self) -> dict[bytes, str]:
        """Return the name of each person who may talk, by key. We are among them once we have a place."""
