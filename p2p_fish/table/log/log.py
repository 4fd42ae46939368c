"""The log: takes signed messages in any order, and works out which steps are final. It signs nothing.

A step is whole when each of its speakers is heard, and final when every seat has acked its head. The entries
form a tree, since a stop can abandon a whole step, but the final ones form one chain, which only grows.
"""

import contextlib
from collections.abc import Sequence
from itertools import groupby

from p2p_fish.crypto.identity import signed_by
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.charter import Charter
from p2p_fish.table.log import readings
from p2p_fish.table.log.drop_votes import DropVote, DropVotes, bound_to, newest
from p2p_fish.table.log.entry import Entry, Reason
from p2p_fish.table.log.evidence import Histories, contradiction
from p2p_fish.table.log.goodbyes import is_goodbye, is_timely
from p2p_fish.table.log.holdings import Holdings
from p2p_fish.table.message import Flags, Kind, SignedMessage, message_id, peek
from p2p_fish.table.steps import order
from p2p_fish.table.steps.step import Invalid
from p2p_fish.table.wire import Malformed


class Log(Holdings):
    def __init__(self, charter: Charter, me: SeatNo | None) -> None:
        """`me` is None for a reader who has no seat."""
        super().__init__()
        self.charter = charter
        self.me = me
        self.chain = [Entry.opening(charter)]
        self.entries = {self.final.head: self.final}
        self.stops = DropVotes()
        self.drops: dict[tuple[int, frozenset[SeatNo]], Entry] = {}  # by epoch and stayers
        self.goodbyes: dict[SeatNo, Reason] = {}
        self.evidence: dict[SeatNo, Reason] = {}
        self.partings: dict[SeatNo, Entry] = {}  # the drop step at which each went on without `me`
        self.read_differently: set[SeatNo] = set()  # their computers run the game's file unlike ours
        self.conflicts_with_itself = False  # as a backup, it has signed a step twice, and will be dropped
        self._readings: dict[bytes, bytes] = {}
        self._histories = Histories()
        self.rejoined = False  # it gave up an ending of its own for the one that everyone signed
        self._offences: dict[bytes, str | None] = {}

    @property
    def final(self) -> Entry:
        return self.chain[-1]

    @property
    def is_calm(self) -> bool:
        """Nobody has stopped, left or cheated, as in most rounds. Then much needs no working out."""
        return not (self.stops.latest or self.goodbyes or self.evidence or self.partings)

    @property
    def parted(self) -> frozenset[SeatNo]:
        """Those who have carried on without `me`. A cheat's word counts for nothing, nor that of a leaver."""
        return self.final.roster.intersection(self.partings) - bound_to(self.charter, self.evidence)

    @property
    def parted_by(self) -> frozenset[SeatNo]:
        """The people whose computers signed the steps at which they did."""
        return self.charter.people([stayer for seat in self.parted for stayer in self.partings[seat].roster])

    @property
    def departures(self) -> dict[SeatNo, Reason]:
        """The goodbyes that count at the final head."""
        return {seat: each for seat, each in self.goodbyes.items() if is_timely(each.messages[0], self.final)}

    def reading(self, entry: Entry) -> bytes:
        """What an ack of this entry must carry."""
        if self.charter.compares_readings and entry.head not in self._readings:
            self._readings[entry.head] = readings.of_head(entry)
        return self._readings.get(entry.head, b"")

    @property
    def forsaken_ending(self) -> Entry | None:
        """The game's last step, if `me` acked it, missed another's ack, and went on as a lone computer."""
        if self.me is None or len(self.charter.people(self.final.roster)) > 1:
            return None
        entry = self.final
        while entry.parent and entry.parent.state.next is Kind.OPEN:
            ending = entry.parent.child
            if ending and ending is not entry and self.me in ending.acks:
                return ending
            entry = entry.parent
        return None

    def receive(self, blob: bytes) -> SignedMessage | None:
        """Take a message from outside. Returns it if it is new. Raises Malformed if it is not a seat's."""
        if self.find(message_id(blob)):
            return None
        message = self.authentic(blob)
        self.add(message)
        return message

    def authentic(self, blob: bytes) -> SignedMessage:
        message = peek(blob)
        charter, keys = self.charter, self.charter.keys
        if (message.version, message.game) != (charter.version, charter.id) or message.seat >= len(keys):
            raise Malformed("a message is from another game")
        if not signed_by(keys[message.seat], message.signed, message.signature):
            raise Malformed("a signature is bad")
        return message

    def restore(self, saved: Sequence[bytes]) -> None:
        """Take back what this seat stored. The proofs of the steps that it acked were checked at the time."""
        messages = [peek(blob) for blob in saved]
        acked = {m.place for m in messages if m.seat == self.me and m.kind is Kind.ACK}
        for message in messages:
            if not self.find(message.id):
                self.add(message, vouched=message.place in acked)
        self.unsaved.clear()

    def add(self, message: SignedMessage, vouched: bool = False) -> None:
        """Take a new message whose signature is good."""
        rival = self.in_slot(message.slot)
        if not self._attach(message, vouched):
            # What the newest stops cite is spared, or its author could push it out as fast as it comes.
            self._set_aside(message, {cited for stop in self.newest_stops() for cited in stop.cites})
        if rival and (reason := contradiction(rival, message)):
            self._convict(reason)
        while (
            self._settle_stops()
            or self._catch_up()
            or any(self._attach(other) for other in list(self.aside.values()))
        ):
            pass
        self._reach_the_end()
        self._keep_keys(self.final)

    def is_final(self, entry: Entry) -> bool:
        return entry.place.step < len(self.chain) and self.chain[entry.place.step] is entry

    def unanswered(self) -> list[Reason]:
        """The evidence against seats that are still in, as far as it stands up on the final chain."""
        reasons = (self.evidence[seat] for seat in sorted(self.final.roster & self.evidence.keys()))
        return [reason for reason in reasons if self.weigh(reason.messages, self.final)]

    def newest_stops(self) -> list[DropVote]:
        """The newest open stop of each seat that is still in."""
        final = self.final
        stops = self.stops.latest.values()
        return [stop for stop in stops if stop.seat in final.roster and stop.epoch > final.place.epoch]

    def passes_on(self, message: SignedMessage) -> bool:
        """Whether a loose message is worth a peer's while. A cheat's or leaver's is only as a reason."""
        if message.seat in self.evidence or message.seat not in self.final.roster:
            return False
        return message.seat not in self.goodbyes or message.kind is not Kind.STOP

    def named_by(self, stop: DropVote) -> Entry | None:
        """The entry that a stop names, once it is known to have every ack."""
        entry = self.entries.get(stop.message.head)
        return entry if entry and entry.place == stop.final and entry.acked_by_all else None

    def reasons(self, stop: DropVote, base: Entry) -> list[Reason] | None:
        """What a stop cites, if all of it is at hand and stands up on the chain that leads to `base`."""
        found = self._cited_by(stop)
        if found is None:
            return None
        reasons: list[Reason] = []
        for seat, group in groupby(found, key=lambda message: message.seat):
            reason = self.weigh(tuple(group), base)
            if reason is None or seat in stop.stayers or (reasons and seat < reasons[-1].seat):
                return None
            reasons.append(reason)
        return reasons

    def weigh(self, messages: tuple[SignedMessage, ...], base: Entry) -> Reason | None:
        """The reason that these messages make on the chain that leads to `base`, if they make one."""
        match messages:
            case (first, second):
                return contradiction(first, second)
            case (message,) if is_goodbye(message, self.charter):
                return Reason(message.seat, messages, None)
            case (message,) if message.kind in order.STEPS:
                entry = self.entries.get(message.head)
                if entry and message.seat in entry.roster and base.follows(entry):
                    offence = self._offence(message, entry)
                    return Reason(message.seat, messages, offence) if offence else None
        return None

    def _attach(self, message: SignedMessage, vouched: bool = False) -> bool:
        """Hold a message and act on it, if it has a place now."""
        entry = self.entries.get(message.head)
        match message.kind:
            case Kind.STOP:
                return self._attach_stop(DropVote.read(message))
            case Kind.GOODBYE:
                return self._attach_goodbye(message)
            case Kind.DIFFER:
                return self._attach_differ(message)
            case Kind.ACCEPT:
                return entry is not None and self._attach_accept(message, entry)
            case _ if entry is None or message.seat not in entry.roster:
                return False
            case Kind.ACK:
                return self._attach_ack(message, entry)
            case Kind.PARTED:
                return self._attach_parted(message, entry)
            case _:
                return self._attach_step(message, entry, vouched)

    def _attach_step(self, message: SignedMessage, entry: Entry, vouched: bool) -> bool:
        if message.seat in self.evidence or message.seat not in self.final.roster:
            return False
        if message.slot in self._slots or not self.is_final(entry):
            return False
        try:
            value = _hear(entry, message, vouched)
        except readings.ReadDifferently:
            self.read_differently.add(message.seat)
            return False
        except Invalid as invalid:
            self._offences[message.id] = invalid.offence
            return self._convict(Reason(message.seat, (message,), invalid.offence))
        self._take(message)
        entry.heard[message.seat] = message, value
        if len(entry.heard) == len(order.speakers(entry.state)):
            state = order.after(entry.state, {seat: value for seat, (_, value) in entry.heard.items()})
            entry.child = entry.followed_by(
                entry.place.epoch, [said for said, _ in entry.heard.values()], state
            )
            self.entries[entry.child.head] = entry.child
        return True

    def _attach_ack(self, message: SignedMessage, entry: Entry) -> bool:
        if message.body or message.place != entry.place or message.seat in entry.acks or not entry.parent:
            return False
        if self.charter.compares_readings and message.reading != self.reading(entry):
            self.read_differently.add(message.seat)
            return False
        self._take(message)
        entry.acks[message.seat] = message
        self._finalise(entry)
        return True

    def _attach_stop(self, stop: DropVote) -> bool:
        known = stop.stayers <= set(self.charter.seats)
        if self.charter.version > 1 and not (known and self.charter.together(stop.stayers) == stop.stayers):
            raise Malformed("a stop that keeps a part of a computer's seats")
        if not (stop.seat in self.final.roster or self._is_kept_in_our_place(stop)):
            return False
        if not self.stops.add(stop):
            return False
        self._take(stop.message)
        return True

    def _is_kept_in_our_place(self, stop: DropVote) -> bool:
        """A seat that we kept may never have seen our drop step, and gone on with one that we left out."""
        if self.me is None or self.me in stop.stayers or stop.seat in self.evidence:
            return False
        return any((each.epoch, each.stayers) == (stop.epoch, stop.stayers) for each in self.newest_stops())

    def _attach_goodbye(self, message: SignedMessage) -> bool:
        if not is_goodbye(message, self.charter):
            raise Malformed("a goodbye in the wrong form")
        if message.seat in self.goodbyes or message.seat not in self.final.roster:
            return False
        self._hold(message)
        self.goodbyes[message.seat] = Reason(message.seat, (message,), None)
        return True

    def _attach_parted(self, message: SignedMessage, entry: Entry) -> bool:
        if message.body or message.place != entry.place or message.slot in self._slots:
            return False
        if not (entry.leavers and entry.acked_by_all):
            return False
        self._hold(message)
        if self.me in entry.leavers:
            self.partings[message.seat] = entry
        return True

    def _attach_accept(self, message: SignedMessage, drop: Entry) -> bool:
        if message.seat not in drop.leavers or message.place != drop.place:
            return False
        return (self.is_final(drop) or self.me in drop.leavers) and self._add_postscript(message)

    def _attach_differ(self, message: SignedMessage) -> bool:
        if message.body or not self.charter.compares_readings:
            raise Malformed("a seat says that the rules differ, where they can't")
        return self._add_postscript(message)

    def _take(self, message: SignedMessage) -> None:
        self._hold(message)
        if self.charter.version > 1 and (reason := self._histories.note(message)):
            self._convict(reason)

    def _convict(self, reason: Reason) -> bool:
        """Keep evidence, unless there is some already or its author is out of the game."""
        if reason.seat in self.evidence or reason.seat not in self.final.roster:
            return False
        if not reason.offence and self.me in self.charter.together({reason.seat}):
            self.conflicts_with_itself = True
            return False
        self.evidence[reason.seat] = reason
        for message in reason.messages:
            self._hold(message)
            self.loose[message.id] = message
        return True

    def _offence(self, message: SignedMessage, entry: Entry) -> str | None:
        if message.id not in self._offences:
            try:
                with contextlib.suppress(readings.ReadDifferently):
                    _hear(entry, message, vouched=False)
                self._offences[message.id] = None
            except Invalid as invalid:
                self._offences[message.id] = invalid.offence
        return self._offences[message.id]

    def _settle_stops(self) -> bool:
        """Take up the evidence that stops cite, and make a drop of stops that agree. True if either was."""
        for stop in self.stops.after(self.final.place.epoch):
            base = self.named_by(stop)
            if base is None or stop.seat not in self.final.roster:
                continue  # if it is part of a drop, the stop that names the base will make that
            for reason in (stop.cites and self.reasons(stop, base)) or ():
                if not reason.is_goodbye and self._convict(reason):
                    return True
            if (stop.epoch, stop.stayers) not in self.drops and self._make_drop(self.stops.agreeing(stop)):
                return True
        return False

    def _make_drop(self, stops: list[DropVote]) -> bool:
        epoch, stayers = stops[0].epoch, stops[0].stayers
        base = self.named_by(newest(stops))
        if len(stops) < len(stayers) or base is None or not stayers <= base.roster:
            return False
        if base.state.next is None:  # nothing follows the end of a game
            return False
        reasons: list[Reason] = []
        for stop in stops:
            cited = self.reasons(stop, base)
            if cited is None:
                return False
            reasons += cited
        for stop in stops:
            self._hold_cited(stop)
        drop = base.followed_by(
            epoch, [stop.message for stop in stops], base.state.with_only(stayers), reasons
        )
        self.entries[drop.head] = self.drops[epoch, stayers] = drop
        return True

    def _finalise(self, entry: Entry) -> None:
        if entry.acked_by_all and entry is self.forsaken_ending:
            # An ending that everyone signed outranks one that this computer signed alone.
            self.chain[entry.place.step :] = [entry]
            self.rejoined = True
            return
        if not entry.acked_by_all or not entry.follows(self.final):
            return
        if self.me is not None:
            stop = self.stops.latest.get(self.me)
            # After its stop a seat finalises nothing new in older epochs, or it could fork.
            if self.me not in entry.roster or (
                stop and entry.place.epoch < stop.epoch and entry.place > stop.final
            ):
                return
        self._extend(entry)

    def _catch_up(self) -> bool:
        """Take one more step towards the head that a stayer names. A backup may have stopped far back."""
        mine, following = None if self.me is None else self.stops.latest.get(self.me), self.final.child
        if not (mine and Flags.RESUMED in mine.message.flags and following and following.acked_by_all):
            return False
        stops = (stop for stop in self.stops.of(mine.epoch) if stop.seat in mine.stayers)
        if is_behind := any(following.place < stop.final for stop in stops):
            self._extend(following)
        return is_behind

    def _reach_the_end(self) -> None:
        """Take the game's last step though we have stopped, once no stayer can have anything newer."""
        mine = None if self.me is None else self.stops.latest.get(self.me)
        if mine is None or mine.epoch <= self.final.place.epoch or self.final.state.next is None:
            return
        stops = [stop for stop in self.stops.of(mine.epoch) if stop.seat in mine.stayers]
        end = self.named_by(newest(stops)) if len(stops) == len(mine.stayers) else None
        if end and end.state.next is None and self.me in end.roster and end.follows(self.final):
            self._extend(end)

    def _extend(self, entry: Entry) -> None:
        path = []
        while entry is not self.final and entry.parent:
            path.append(entry)
            entry = entry.parent
        for entry in reversed(path):
            self.chain.append(entry)
            for message in entry.all_messages():
                self.loose.pop(message.id, None)
        self.loose = {key: message for key, message in self.loose.items() if self._of_use(message)}

    def _of_use(self, message: SignedMessage) -> bool:
        if message.seat not in self.final.roster:
            # A seat that was dropped needs the parting of everyone who stayed then, whoever has left since.
            drop = self.entries.get(message.head)
            return message.kind is Kind.PARTED and drop is not None and self.is_final(drop)
        lasting = message.kind in (Kind.STOP, Kind.PARTED, Kind.GOODBYE)
        return lasting or message.seat in self.evidence or message.place > self.final.place


def _hear(entry: Entry, message: SignedMessage, vouched: bool) -> object:
    state = entry.state
    if state.charter.compares_readings and message.reading != readings.of_step(
        state, message.kind, message.body
    ):
        raise readings.ReadDifferently
    return order.hear(state, entry.next_place, message, vouched)
