"""A seat that leaves, or that the others drop: what its goodbye names, and what it can vouch for."""

from dataclasses import replace

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.log.carrying_on import CarryingOn
from p2p_fish.table.log.entry import Entry
from p2p_fish.table.log.log import Log
from p2p_fish.table.log.quorum import is_quorum
from p2p_fish.table.message import Kind
from p2p_fish.table.result import Result, winners_of_play


class Going:
    def __init__(self, log: Log, me: SeatNo, carrying_on: CarryingOn) -> None:
        self._log = log
        self._me = me
        self._carrying_on = carrying_on
        self._version = log.charter.version

    @property
    def has_left(self) -> bool:
        return self._me in self._log.goodbyes

    @property
    def has_accepted(self) -> bool:
        return self._log.has_signed(self._me, Kind.ACCEPT)

    @property
    def was_dropped(self) -> bool:
        """The others have carried on without us, and nobody is left for us to carry on with."""
        if self._log.is_calm:
            return False
        if self._log.final.state.next is Kind.OPEN and not self.has_left:
            return False  # play is over, and a parting can't take the result away
        alone = bool(self._log.parted) and self._carrying_on.stayers() <= self._carrying_on.own
        return alone or self.has_accepted

    @property
    def can_finish_alone(self) -> bool:
        """Everyone has signed that play is over, so even a seat that leaves can make a record of it."""
        return self._version > 2 and self._log.final.state.next is Kind.OPEN

    def head_for_goodbye(self) -> Entry:
        """Our final head, or a later one that may be final for the others and decides the result."""
        final = self._log.final
        if self._version == 1:
            return self._log.chain[0]
        for entry in (self._carrying_on.drop(), final.child):
            if entry and self._me in entry.acks:
                decides = entry.leavers or entry.state.play_is_over
                if entry.state.next is None or (decides and self._version > 2):
                    return entry
        return final

    def fair_drop(self, walked_off: bool, was_absent: bool) -> Entry | None:
        """The drop step that left us out, if we can vouch for it. Anyone can make one while we are here."""
        final = self._log.final
        if self._version < 3 or not self.was_dropped or self.has_left or self.has_accepted:
            return None
        if self._carrying_on.has_acked_a_drop():
            return None
        for drop in self._drops():
            base = drop.parent
            assert base
            if base.state.play_is_over:
                return drop if final.state.play_is_over else None
            is_current = base.place.step >= final.place.step - 1 and base.roster == final.roster
            if base.state.dealt and is_current and (walked_off or (was_absent and not self._leads())):
                return drop
        return None

    def result(self) -> Result | None:
        """What we know of a round that we are out of. Its winners are known only if play was over."""
        log, me = self._log, self._me
        if log.is_calm:
            return None
        saw_play_end = self._version > 2 and log.final.state.play_is_over
        if not self.was_dropped and not (self.has_left and saw_play_end):
            return None
        result = Result(signed_by=tuple(sorted(log.parted_by)))
        if saw_play_end and all(drop.state.play_is_over for drop in self._drops()):
            result = replace(result, winners=winners_of_play(log.final))
        if self.has_left:
            return replace(result, left=(me,))
        stands = self.has_accepted or is_quorum(log.charter, result.signed_by, {me})
        return replace(result, dropped=(me,), one_sided=not stands)

    def _drops(self) -> list[Entry]:
        return [self._log.partings[seat] for seat in sorted(self._log.parted)]

    def _leads(self) -> bool:
        engine = self._log.final.state.started
        leaders = engine.winners() if engine else ()
        return bool(leaders) and self._carrying_on.own.issuperset(leaders)
