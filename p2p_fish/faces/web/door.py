"""Who may come in: the invitation, the short code, and the ids by which a browser may ask for a table."""

import base64
import contextlib
import hmac
import secrets
import unicodedata
from collections.abc import Callable
from ipaddress import IPv4Address
from pathlib import Path

import msgspec

from p2p_fish.actions import TABLES
from p2p_fish.client.home import write_private
from p2p_fish.client.network import Address, Allowance, Rate
from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.shapes import NamesMode, Seating, StandingRow, TalkMode
from p2p_fish.locale.messages import Message

CODE_DIGITS = 6
_SIGNATURE_SIZE = 6
_ADDRESSES_REMEMBERED = 1024


def _new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


def _new_invitation() -> str:
    return secrets.token_urlsafe(16)


class Group(msgspec.Struct):
    """Those whom the host has put at one table."""

    title: str
    players: list[str]


class Kept(msgspec.Struct):
    """What outlives a restart, so that every page finds its way back."""

    port: int = 0
    invitation: str = msgspec.field(default_factory=_new_invitation)
    code: str = msgspec.field(default_factory=_new_code)
    key: bytes = msgspec.field(default_factory=lambda: secrets.token_bytes(32))
    game_files: list[str] = []  # that this computer's user has named
    hosts: list[str] = []  # the addresses that this computer has served at
    talk: TalkMode = "free"
    names: NamesMode = "free"
    pause: str | None = None
    standing: list[StandingRow] | None = None  # while it is on show
    since: float = 0.0  # when this lesson or evening began
    seating: Seating | None = None
    groups: list[Group] = []
    in_class: bool = False  # the groups have been started
    before_class: tuple[TalkMode, NamesMode] | None = None


class Allowances:
    """An allowance for each of the addresses that called last."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._by_address: dict[str, Allowance] = {}

    def take(self, address: str) -> bool:
        allowance = self._by_address.pop(address, None) or Allowance(self._rate)
        self._by_address[address] = allowance
        if len(self._by_address) > _ADDRESSES_REMEMBERED:
            del self._by_address[next(iter(self._by_address))]
        return allowance.take()


class Door:
    def __init__(self, folder: Path, on_change: Callable[[], None] = lambda: None) -> None:
        self._on_change = on_change
        self._file = folder / "door.json"
        self._guesses = Allowances(limits.GUESSES)
        self._wrong_codes = 0
        self.kept = Kept()
        with contextlib.suppress(OSError, msgspec.DecodeError):
            self.kept = msgspec.json.decode(self._file.read_bytes(), type=Kept)
        if not self.kept.hosts:  # release 2 sent these across the network unsealed
            self.kept.invitation, self.kept.code = _new_invitation(), _new_code()

    def save(self) -> None:
        write_private(self._file, msgspec.json.encode(self.kept))
        self._on_change()

    @property
    def cookie(self) -> str:
        """The name of the cookie by which release 2 knew a browser."""
        return f"fish-{self._signature(b'cookie').hex()}"

    def renew(self) -> None:
        self.kept.invitation, self.kept.code = _new_invitation(), _new_code()
        self.save()

    def admits(self, invitation: str) -> bool:
        return hmac.compare_digest(invitation.encode(), self.kept.invitation.encode())

    def check_code(self, typed: str, address: str) -> None:
        """Digits of any script count, and whatever is typed between them doesn't."""
        digits = "".join(str(unicodedata.decimal(each, "")) for each in typed[:100])
        if len(digits) != CODE_DIGITS:
            raise FishError(Message("web.code-length", "The code has 6 digits: it is under the QR code."))
        if not self._guesses.take(address):
            raise FishError(
                Message("web.code-tries", "That was too many tries: wait half a minute, or scan the QR code.")
            )
        if not hmac.compare_digest(digits, self.kept.code):
            self._wrong_codes += 1
            if self._wrong_codes % limits.WRONG_CODES == 0:
                self.kept.code = _new_code()
                self.save()
            raise FishError(
                Message("web.code-wrong", "That is not the code: look under the QR code, and try again.")
            )

    def table_id(self, address: Address) -> str:
        """Return the address, signed. A browser can make this computer dial only what the server signed."""
        packed = IPv4Address(address.host).packed + address.port.to_bytes(2)
        return base64.urlsafe_b64encode(packed + self._signature(packed)).decode()

    def table_address(self, table_id: str) -> Address:
        with contextlib.suppress(ValueError):
            packed = base64.urlsafe_b64decode(table_id)
            address = Address(str(IPv4Address(packed[:4])), int.from_bytes(packed[4:6]))
            if hmac.compare_digest(table_id.encode(), self.table_id(address).encode()):
                return address
        raise FishError(Message("web.no-table", "There is no such table: choose one from the list."), TABLES)

    def _signature(self, data: bytes) -> bytes:
        return hmac.digest(self.kept.key, data, "sha256")[:_SIGNATURE_SIZE]
