"""A seat's part in a vote to drop others: whom it wants to keep, what it signs next, whom it waits for."""

from dataclasses import dataclass

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.log.drop_votes import MAX_CALLS, DropVote, bound_to, newest, stop_body
from p2p_fish.table.log.entry import Entry
from p2p_fish.table.log.log import Log
from p2p_fish.table.message import Kind


@dataclass(frozen=True)
class NextStop:
    epoch: int
    body: bytes


class CarryingOn:
    def __init__(self, log: Log, me: SeatNo) -> None:
        self._log = log
        self._me = me
        self.own = log.charter.together({me})  # the seats of this computer
        self.voted_out: frozenset[SeatNo] = frozenset()

    @property
    def calls(self) -> int:
        return self._log.stops.calls.get(self._me, 0)

    @property
    def gone(self) -> frozenset[SeatNo]:
        """Seats that need no vote."""
        log = self._log
        accepted = (each.seat for each in log.postscripts.values() if each.kind is Kind.ACCEPT)
        if log.is_calm:
            return frozenset()
        seats = {*log.departures, *log.evidence, *log.parted, *accepted}
        if log.conflicts_with_itself:  # we may be unable to follow them as far as their parting
            seats.update(stop.seat for stop in log.newest_stops() if self._me not in stop.stayers)
        return log.final.roster & bound_to(log.charter, seats) - self.own

    def stayers(self) -> frozenset[SeatNo]:
        log = self._log
        if log.final.state.next is None:
            return log.final.roster  # the game has ended, so a stop only tells a slower seat at which head
        stayers = log.final.roster - self.gone - self.voted_out
        # A drop step that we acked may be final for someone whom we keep. Then it binds us too.
        for stop in self._open_stops(stayers):
            entry = log.named_by(stop)
            if entry and self._me in entry.roster and entry.follows(log.final):
                stayers &= entry.roster
        return stayers

    @property
    def stopped(self) -> bool:
        if self._log.is_calm and not self.voted_out:
            return False
        stayers = self.stayers()
        return stayers != self._log.final.roster or bool(self._open_stops(stayers))

    def next_stop(self) -> NextStop | None:
        """The stop to sign now, if ours doesn't yet say what we want in the newest epoch."""
        log, stayers = self._log, self.stayers()
        if log.rejoined:
            return None  # a stop would name an older head than our lone ending showed
        mine = self._my_stop()
        signed = mine.epoch if mine else log.final.place.epoch
        epoch = max((stop.epoch for stop in self._open_stops(stayers)), default=signed)
        calls = self.calls
        if epoch == signed:
            if (mine and mine.stayers == stayers) or calls == MAX_CALLS or log.final.state.next is None:
                return None
            epoch, calls = epoch + 1, calls + 1
        reasons = {**log.departures, **{reason.seat: reason for reason in log.unanswered()}}
        cites = [
            m
            for seat in sorted((log.final.roster - stayers) & reasons.keys())
            for m in reasons[seat].messages
        ]
        return NextStop(epoch, stop_body(stayers, log.final.place, calls, cites))

    def drop(self) -> Entry | None:
        """The drop step that our stop has led to."""
        mine = self._my_stop()
        drop = self._log.drops.get((mine.epoch, mine.stayers)) if mine else None
        return drop if drop and drop.follows(self._log.final) else None

    def has_acked_a_drop(self) -> bool:
        """Whether a drop step that isn't final for us may be so for others, with our ack."""
        drops = [each for each in self._log.drops.values() if not self._log.is_final(each)]
        return any(each.leavers and self._me in each.acks for each in drops)

    def waiting_for(self) -> frozenset[SeatNo]:
        log, mine = self._log, self._my_stop()
        if mine is None:
            return frozenset({self._me})
        if drop := self.drop():
            return drop.roster - drop.acks.keys()
        stops = log.stops.agreeing(mine)
        if len(stops) < len(mine.stayers):
            return mine.stayers - {stop.seat for stop in stops}
        base = log.named_by(newest(stops))
        if base is None or not base.follows(log.final) or not mine.stayers <= base.roster:
            return frozenset({newest(stops).seat})
        return frozenset(stop.seat for stop in stops if log.reasons(stop, base) is None)

    def votes(self) -> dict[SeatNo, frozenset[SeatNo]]:
        """Whom each seat wants to carry on without, apart from those who need no vote."""
        if self._log.is_calm and not self.voted_out:
            return {}
        present = self._log.final.roster - self.gone
        votes = {stop.seat: present - stop.stayers for stop in self._open_stops(present)}
        votes[self._me] = present & self.voted_out
        return {seat: out for seat, out in votes.items() if out}

    def _my_stop(self) -> DropVote | None:
        mine = self._log.stops.latest.get(self._me)
        return mine if mine and mine.epoch > self._log.final.place.epoch else None

    def _open_stops(self, seats: frozenset[SeatNo]) -> list[DropVote]:
        """These seats' unsettled stops. An epoch above the sum of all seats' calls is ignored."""
        log = self._log
        stops = [stop for stop in log.stops.after(log.final.place.epoch) if stop.seat in seats]
        if not stops:
            return []
        # Nobody passes on the stops of a cheat or a leaver, who may have shown others more calls than us.
        untrusted = (set(log.charter.seats) - log.final.roster) | log.evidence.keys() | log.goodbyes.keys()
        paid = sum((log.stops.calls | dict.fromkeys(untrusted, MAX_CALLS)).values())
        return [stop for stop in stops if stop.epoch <= paid or stop.seat == self._me]
