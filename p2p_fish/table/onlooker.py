"""A round as someone with no seat follows it. Every message is checked as the audit checks it."""

from p2p_fish.engine.run.round import Round
from p2p_fish.table.charter import MAX_SEATS, Charter
from p2p_fish.table.decrypting import HandDecryptor
from p2p_fish.table.log.drop_votes import DropVote
from p2p_fish.table.log.log import Log
from p2p_fish.table.message import Kind, SignedMessage
from p2p_fish.table.record import MAX_CITED_IN_STEP, take_step
from p2p_fish.table.result import Outcome, conclude
from p2p_fish.table.wire import Malformed


class Onlooker:
    def __init__(self, charter: Charter) -> None:
        self.charter = charter
        self.log = Log(charter, None)
        self.outcome: Outcome | None = None
        self._decryptor = HandDecryptor({})
        self._coming: dict[bytes, SignedMessage] = {}

    @property
    def round(self) -> Round | None:
        """The round with no hand known, once it is dealt."""
        return self._decryptor.round if self.log.final.state.dealt else None

    def receive(self, blob: bytes) -> None:
        """Take a message of the coming step. Raises Malformed."""
        message = self.log.authentic(blob)
        self._coming[message.id] = message
        if len(self._coming) > 2 * MAX_SEATS + MAX_CITED_IN_STEP:
            self._coming.clear()
            raise Malformed("too many messages for one step")

    def reach(self, head: bytes) -> bool:
        """Take the messages since the last call as the step with this head; return whether it is final."""
        messages = list(self._coming.values())
        self._coming.clear()
        if messages and head not in self.log.entries and not self.outcome:
            try:
                self._take(messages, head)
            except Malformed:
                return False
        entry = self.log.entries.get(head)
        return entry is not None and self.log.is_final(entry)

    def _take(self, messages: list[SignedMessage], head: bytes) -> None:
        acks = [each for each in messages if each.kind is Kind.ACK and each.head == head]
        rest = [each for each in messages if each not in acks]
        speakers = len(DropVote.read(messages[0]).stayers) if messages[0].kind is Kind.STOP else len(rest)
        if take_step(self.log, rest[:speakers], rest[speakers:], acks):
            self.log.unsaved.clear()
            self._decryptor.follow(self.log.final.state)
            if self.log.final.state.next is None:
                self.outcome = conclude(self.log.chain)
