"""A game as one file, and the offline audit of it. The audit is a log like any seat's, with nobody at it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from p2p_fish.errors import FishError
from p2p_fish.games import Event, SeatNo
from p2p_fish.table.charter import Charter
from p2p_fish.table.log import Log
from p2p_fish.table.result import Result, conclude
from p2p_fish.table.wire import Malformed, pack, unpack

MAGIC = b"p2p-fish record\n"
RECORD_VERSION = 1
MAX_RECORD = 64 * 2**20


class DamagedRecord(FishError):
    pass


@dataclass(frozen=True)
class Audit:
    charter: Charter
    finished: bool
    result: Result
    faults: dict[SeatNo, str]
    events: list[Event]
    head: bytes
    steps: int

    def replay_json(self) -> dict[str, object]:
        names = self.charter.names
        return {
            "game": self.charter.rules.game,
            "rules": dict(self.charter.rules.values),
            "players": list(names),
            "events": [event.as_json(names) for event in self.events],
            "result": self.result.as_json(names) if self.finished else None,
        }


def record_of(log: Log) -> bytes:
    """The final steps, and then any evidence that no drop step has taken in yet."""
    messages = [message for entry in log.chain for message in entry.all_messages()]
    if log.final.state.next is not None:
        messages += [message for reason in log.unanswered() for message in reason.messages]
    blobs = {message.id: message.blob for message in messages}
    return MAGIC + bytes([RECORD_VERSION]) + pack((log.charter.encode(), tuple(blobs.values())))


def export(charter: Charter, me: SeatNo, saved: Sequence[bytes]) -> bytes:
    log = Log(charter, me)
    log.restore(saved)
    return record_of(log)


def audit(data: bytes) -> Audit:
    """Check every signature, proof and rule of a record. Raises DamagedRecord rather than accept a part."""
    log, count = _read(data)
    outcome = conclude(log.chain)
    faults, result = outcome.faults, outcome.result
    if not outcome.finished:
        faults = {seat: reason.offence or "" for seat, reason in log.evidence.items()} | faults
        result = replace(result, cheaters=tuple(sorted(faults)))
    elif count != len({message.id for entry in log.chain for message in entry.all_messages()}):
        raise DamagedRecord("This record holds messages that are not the game's; export it again.")
    head, steps = log.final.head, log.final.place.step
    return Audit(log.charter, outcome.finished, result, faults, outcome.events, head, steps)


def _read(data: bytes) -> tuple[Log, int]:
    if not data.startswith(MAGIC) or len(data) == len(MAGIC):
        raise DamagedRecord("This is not a p2p-fish record; make one with `p2p-fish export FILE`.")
    if data[len(MAGIC)] != RECORD_VERSION:
        raise DamagedRecord("This record is damaged, or from a newer p2p-fish; upgrade, or export it again.")
    try:
        charter, blobs = unpack(data[len(MAGIC) + 1 :], tuple[bytes, tuple[bytes, ...]], MAX_RECORD)
        log = Log(Charter.decode(charter), None)
        for blob in blobs:
            if not log.receive(blob):
                raise Malformed("repeated")
    except Malformed as error:
        raise DamagedRecord(f"This record is damaged (a part is {error}); export it again.") from error
    return log, len(blobs)
