"""The messages of one round that a log has, and the limits on those that it has no place for.

A message is either *held*, which means stored and passed on, or *set aside* in case it makes sense later.
Only a few can be held for each step, and a few set aside for each author, so no seat can fill the others'
memory or disk. Whatever is pushed out is fetched again when it is wanted.
"""

from collections import defaultdict
from collections.abc import Container

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.log.drop_votes import DropVote
from p2p_fish.table.log.entry import Entry
from p2p_fish.table.log.goodbyes import key_in
from p2p_fish.table.message import Kind, MessageKey, SignedMessage

MAX_ASIDE = 8
# Messages that one seat's stops can make others store. An honest seat cites three at most about each other.
MAX_CITED = 20


class Holdings:
    def __init__(self) -> None:
        self.held: dict[bytes, SignedMessage] = {}  # in the order in which they were taken
        self.unsaved: list[SignedMessage] = []
        self.loose: dict[bytes, SignedMessage] = {}  # held, not on the chain, and still of use to a peer
        self.aside: dict[bytes, SignedMessage] = {}
        self.exhibits: dict[bytes, SignedMessage] = {}  # cited in a record: weighed, and never acted on
        self.postscripts: dict[bytes, SignedMessage] = {}  # held, off the chain, and bearing on the result
        self._slots: dict[MessageKey, SignedMessage] = {}
        self._held_for: dict[SeatNo, set[bytes]] = defaultdict(set)  # only because that seat cited them

    def find(self, wanted: bytes) -> SignedMessage | None:
        return self.held.get(wanted) or self.aside.get(wanted) or self.exhibits.get(wanted)

    def in_slot(self, slot: MessageKey) -> SignedMessage | None:
        return self._slots.get(slot) or next(
            (other for other in self.aside.values() if other.slot == slot), None
        )

    def has_signed(self, seat: SeatNo, kind: Kind) -> bool:
        """Whether a seat has made a postscript of this kind."""
        return any((each.seat, each.kind) == (seat, kind) for each in self.postscripts.values())

    def _add_postscript(self, message: SignedMessage) -> bool:
        if self.has_signed(message.seat, message.kind):
            return False
        self._hold(message)
        self.postscripts[message.id] = message
        return True

    def _keep_keys(self, final: Entry) -> None:
        """Make a postscript of whatever opens the hand of a seat that went when play was over."""
        state = final.state
        if state.charter.version < 3 or not (went := final.finishers - final.roster):
            return
        for message in [each for each in (*self.held.values(), *self.aside.values()) if each.seat in went]:
            if message.id not in self.postscripts and key_in(message, state):
                if message.id in self.held:
                    self.postscripts[message.id] = message
                else:
                    self._add_postscript(message)

    def _hold(self, message: SignedMessage) -> None:
        self.aside.pop(message.id, None)
        if message.id not in self.held:
            self.held[message.id] = self.loose[message.id] = message
            self._slots.setdefault(message.slot, message)
            self.unsaved.append(message)

    def _set_aside(self, message: SignedMessage, spared: Container[bytes]) -> None:
        self.aside[message.id] = message
        by_author = [key for key, other in self.aside.items() if other.seat == message.seat]
        for key in [key for key in by_author if key not in spared][:-MAX_ASIDE]:
            del self.aside[key]

    def _cited_by(self, stop: DropVote) -> list[SignedMessage] | None:
        """What a stop cites, if all of it is at hand, and its author may make us hold that much."""
        found = [message for message in map(self.find, stop.cites) if message]
        affordable = len(self._held_for[stop.seat] | self._not_yet_held(stop)) <= MAX_CITED
        return found if affordable and len(found) == len(stop.cites) else None

    def _hold_cited(self, stop: DropVote) -> None:
        self._held_for[stop.seat] |= self._not_yet_held(stop)
        for message in filter(None, map(self.find, stop.cites)):
            self._hold(message)

    def _not_yet_held(self, stop: DropVote) -> set[bytes]:
        return {cited for cited in stop.cites if cited not in self.held and cited not in self.exhibits}
