"""The round that people wait for: a table's first, or the one after the round on show."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from p2p_fish.engine.model.rules import Rules
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net import limits
from p2p_fish.net.link.frames import ListedPlayer, Place, TableListing
from p2p_fish.table.charter import Charter
from p2p_fish.table.next_round.terms import can_seat
from p2p_fish.table.next_round.votes import Entrant


class ComingRound(ABC):
    key: bytes  # ours

    @property
    @abstractmethod
    def host(self) -> bytes | None: ...

    @property
    @abstractmethod
    def rules(self) -> Rules | FishError:
        """The rules, or why this computer can't play by them."""

    @abstractmethod
    def players(self) -> list[Entrant]: ...

    @abstractmethod
    def newcomers(self) -> list[Entrant]:
        """Return the players who have a place, and no seat yet."""

    @abstractmethod
    def listing(self) -> TableListing | None:
        """Return what anyone may know of it, or None if we have no part in it."""

    @abstractmethod
    def place(self, room: bytes) -> Place:
        """Return what those who wait are told."""

    @abstractmethod
    def add(self, entrant: Entrant) -> None: ...

    @abstractmethod
    def remove(self, key: bytes) -> None: ...

    @abstractmethod
    def seat(self, keys: Sequence[bytes]) -> None:
        """Put the players in this order, in which the host keeps their place."""

    @abstractmethod
    def set_rules(self, rules: Rules) -> None: ...

    @abstractmethod
    def wake(self) -> None:
        """Look at the round again, since something has changed."""

    def name_of(self, key: bytes) -> str | None:
        """Return the name under which someone has played here before."""
        return None

    def names_taken(self, but: bytes) -> list[str]:
        return [each.name for each in self.players() if each.key != but]

    def charter_for(self, key: bytes, nonce: bytes) -> Charter | None:
        """Return the round that seated a guest who asked with this nonce. Raises Unsupported."""
        return None

    @property
    def hosting(self) -> bool:
        return self.host == self.key

    @property
    def has_room(self) -> bool:
        return not isinstance(rules := self.rules, FishError) and can_seat(rules, len(self.players()) + 1)

    def need_room(self) -> None:
        if not self.has_room:
            rules, wanted = self.rules, len(self.players()) + 1
            if not isinstance(rules, FishError) and wanted in rules.info.players:
                rules.check(wanted)  # it is a house rule that leaves no room
            raise FishError(Message("room.full", "The table is full: send someone away first."))


def as_listed(players: Sequence[Entrant]) -> tuple[ListedPlayer, ...]:
    runners = {each.key: each.computer or each.name for each in players}
    return tuple(
        ListedPlayer(each.name, each.key, each.level, runners[each.runner] if each.runner else each.computer)
        for each in players[: limits.MACHINES]
    )
