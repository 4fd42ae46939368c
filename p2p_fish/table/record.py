"""A game as one file, and the offline audit of it. The audit is a log like any seat's, with nobody at it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple

from msgspec import Meta, Raw

from p2p_fish.crypto.hashing import digest
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.run.round import Round
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.table.charter import MAX_SEATS, Charter, GameFinder
from p2p_fish.table.log.drop_votes import bound_to
from p2p_fish.table.log.entry import Reason
from p2p_fish.table.log.log import Log
from p2p_fish.table.message import SignedMessage
from p2p_fish.table.result import Result, conclude
from p2p_fish.table.wire import VERSION, Malformed, Unsupported, pack, unpack

MAGIC = b"p2p-fish record\n"
_AS_TEXT = (
    MAGIC[:-1] + b"\r",
    b"\xef\xbb\xbf" + MAGIC[:-1],
    b"\xff\xfep\x002\x00p\x00",
)  # CR, or a byte order mark
MAX_RECORD = 64 * 2**20
MAX_CITED_IN_STEP = 2 * MAX_SEATS**2
MAX_POSTSCRIPTS = 72
MAX_STEPS = 200_000
MAX_AFTER_GAP = 2_000  # messages after a step that never became final; they prove nothing, and cost time

_FromEach = Annotated[tuple[bytes, ...], Meta(max_length=MAX_SEATS)]
_Cited = Annotated[tuple[bytes, ...], Meta(max_length=MAX_CITED_IN_STEP)]
_Steps = Annotated[tuple[Raw, ...], Meta(max_length=MAX_STEPS)]
_Evidence = Annotated[tuple[_FromEach, ...], Meta(max_length=MAX_SEATS)]


class _Record(NamedTuple):
    charter: bytes
    steps: _Steps
    evidence: _Evidence
    postscripts: Annotated[tuple[bytes, ...], Meta(max_length=MAX_POSTSCRIPTS)] | None = (
        None  # since version 3
    )


class DamagedRecord(FishError):
    pass


@dataclass(frozen=True)
class Audit:
    charter: Charter
    finished: bool
    result: Result
    faults: dict[SeatNo, str]
    round: Round | None = field(repr=False)
    head: bytes
    steps: int
    scores: list[int]
    messages: tuple[SignedMessage, ...] = field(repr=False)  # those of the final steps, and their acks

    @property
    def events(self) -> list[Event]:
        if self.round is None:
            return []
        return self.round.in_hindsight() if self.finished else self.round.events

    def replay_json(self) -> dict[str, object]:
        names = self.charter.names
        return {
            "game": self.charter.rules.game,
            "rules": dict(self.charter.rules.values),
            "players": list(names),
            "runners": [self.charter.runner_name(seat) for seat in self.charter.seats],
            "events": [event.as_json(names) for event in self.events],
            "result": self.result.as_json(names) if self.finished else None,
        }


def record_of(log: Log) -> bytes:
    """The final steps; then any evidence that no drop step has taken in yet, and the postscripts."""
    steps = [_blobs(*entry.parts) for entry in log.chain[1:]]
    reasons = log.unanswered() if log.final.state.next else []
    evidence = _blobs(*(reason.messages for reason in reasons))
    postscripts = _blobs(list(log.postscripts.values())[:MAX_POSTSCRIPTS]) if log.charter.version > 2 else ()
    return MAGIC + bytes([log.charter.version]) + pack((log.charter.encode(), steps, evidence, *postscripts))


def export(charter: Charter, me: SeatNo, saved: Sequence[bytes]) -> bytes:
    log = Log(charter, me)
    log.restore(saved)
    return record_of(log)


def audit(data: bytes, games: GameFinder) -> Audit:
    """Check every signature, proof and rule of a record. Raises DamagedRecord rather than accept a part."""
    if data.startswith(_AS_TEXT):
        raise DamagedRecord(
            Message(
                "record.copied-as-text",
                "This record was copied as text, which changed its line ends: send it again in a zip file.",
            )
        )
    if not data.startswith(MAGIC) or len(data) == len(MAGIC):
        raise DamagedRecord(
            Message("record.not-one", "This is not a p2p-fish record: export one from a game.")
        )
    if data[len(MAGIC)] > VERSION:
        raise Unsupported(
            Message("record.too-new", "This record is from a newer p2p-fish: upgrade it on this computer.")
        )
    try:
        log, evidence, postscripts = _read(data[len(MAGIC)], memoryview(data)[len(MAGIC) + 1 :], games)
    except Malformed as error:
        raise DamagedRecord(
            Message("record.damaged", "This record is damaged ({cause}); export it again.", cause=str(error))
        ) from error
    outcome = conclude(log.chain, postscripts)
    faults = {reason.seat: reason.offence for reason in evidence if reason.offence} | outcome.faults
    barred = bound_to(log.charter, faults) - faults.keys()
    result = replace(outcome.result, cheaters=tuple(sorted(faults)), barred=tuple(sorted(barred)))
    last = log.final
    engine = last.state.started
    return Audit(
        charter=log.charter,
        finished=last.state.next is None or result.divided,
        result=result,
        faults=faults,
        round=outcome.round if last.state.dealt else None,
        head=last.head,
        steps=last.place.step,
        scores=engine.scores() if engine and last.state.dealt else [0] * len(log.charter.seats),
        messages=tuple(message for entry in log.chain for message in (*entry.messages, *entry.acks.values())),
    )


def take_step(
    log: Log, said: Sequence[SignedMessage], cited: Sequence[SignedMessage], acks: Sequence[SignedMessage]
) -> bool:
    """Give a log with no seat its next step, and return whether that is now final. Raises Malformed.

    What is cited is weighed and never acted on: it is a cheat's, and could lead off down another chain.
    """
    before = log.final
    log.exhibits = {message.id: message for message in cited}
    for message in (*said, *acks):
        if not log.find(message.id):
            log.add(message)
    if log.final is before:
        return False
    if log.final.parent is not before or _blobs(*log.final.parts) != _blobs(said, cited, acks):
        raise Malformed("a message is out of place")
    return True


def _read(version: int, data: memoryview, games: GameFinder) -> tuple[Log, list[Reason], list[SignedMessage]]:
    charter, steps, evidence, postscripts = unpack(data, _Record, MAX_RECORD)
    log = Log(_read_charter(charter, steps, games), None)
    if log.charter.version != version or (postscripts is None) != (version < 3):
        raise Malformed("its version is not its game's")
    whole, after_gap = True, 0
    for packed in steps:
        step = unpack(packed, tuple[_FromEach, _Cited, _FromEach], MAX_RECORD)
        after_gap += 0 if whole else max(1, sum(map(len, step)))
        if after_gap > MAX_AFTER_GAP:
            raise Malformed("a step is missing or repeated")
        said, cited, acks = ([log.authentic(blob) for blob in part] for part in step)
        if log.final.state.next is None:
            raise Malformed("a step follows the game's end")
        whole = whole and take_step(log, said, cited, acks)
    if log.read_differently:
        raise Unsupported(
            Message(
                "record.read-differently",
                "This game's file runs differently on this computer than it did for its players, "
                "so the record can't be checked here: try it on one of theirs.",
            )
        )
    if evidence and log.final.state.next is None:
        raise Malformed("evidence follows the game's end")
    weighed = (log.weigh(tuple(map(log.authentic, blobs)), log.final) for blobs in evidence)
    reasons = [reason for reason in weighed if reason and reason.seat in log.final.roster]
    return log, reasons, list(map(log.authentic, postscripts or ()))


def _read_charter(encoded: bytes, steps: Sequence[Raw], games: GameFinder) -> Charter:
    try:
        return Charter.decode(encoded, games)
    except Unsupported:
        # One changed letter also makes an unknown game, but then the messages name another game id.
        if steps and digest("charter", encoded) not in bytes(steps[0]):
            raise Malformed("its charter was changed") from None
        raise


def _blobs(*parts: Sequence[SignedMessage]) -> tuple[tuple[bytes, ...], ...]:
    return tuple(tuple(message.blob for message in part) for part in parts)
