"""What a machine says about itself by mDNS. Anyone can forge a record, so it only tells us where to dial."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from p2p_fish.net import limits
from p2p_fish.net.addresses import is_unicast
from p2p_fish.table.wire import VERSION, Malformed
from p2p_fish.text import MAX_NAME, MAX_TITLE, clean

SERVICE = "_p2p-fish._tcp.local."


@dataclass(frozen=True)
class Announcement:
    hosts: tuple[str, ...]
    port: int
    key: bytes | None  # None only in another version's record
    open: bool = False  # a table that can be joined; otherwise a seat in a game, for its peers to find
    title: str = ""
    host: str = ""
    game: str = ""
    players: int = 0
    version: int = VERSION

    def text(self) -> dict[str, str]:
        """Return the TXT pairs. A title of 40 four-byte characters is well under DNS's 255 bytes."""
        pairs = {"version": str(self.version), "key": (self.key or b"").hex(), "open": str(int(self.open))}
        if self.open:
            pairs |= {"title": self.title, "host": self.host, "game": self.game, "seats": str(self.players)}
        return pairs


def read_announcement(
    text: Mapping[bytes, bytes | None], hosts: Iterable[str], port: int | None
) -> Announcement:
    """Return the record with these TXT pairs, addresses and port. Raises Malformed and nothing else."""

    def words(name: bytes, limit: int) -> str:
        return clean((text.get(name) or b"").decode("utf-8", "replace"), limit)

    def number(name: bytes) -> int:
        digits = text.get(name) or b""
        return int(digits) if digits.isdigit() and len(digits) <= 5 else 0

    try:
        key = bytes.fromhex(words(b"key", 64))
    except ValueError:
        key = b""
    usable = tuple(host for host in dict.fromkeys(hosts) if is_unicast(host))[: limits.ADDRESSES]
    version = number(b"version")
    if (
        not usable
        or not port
        or not 0 < port < 65536
        or not version
        or (version == VERSION and len(key) != 32)
    ):
        raise Malformed("not a usable record")
    return Announcement(
        hosts=usable,
        port=port,
        key=key if version == VERSION else None,
        open=text.get(b"open") != b"0",
        title=words(b"title", MAX_TITLE),
        host=words(b"host", MAX_NAME),
        game=words(b"game", MAX_NAME),
        players=min(number(b"seats"), limits.MACHINES),
        version=version,
    )
