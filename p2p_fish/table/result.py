"""How a game came out: the opened hands are replayed through the rules, and the cheats and winners named."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.run.round import Round
from p2p_fish.table.charter import Charter
from p2p_fish.table.decrypting import HandDecryptor
from p2p_fish.table.log.drop_votes import bound_to
from p2p_fish.table.log.entry import Entry, Reason
from p2p_fish.table.message import Kind
from p2p_fish.table.result_json import ResultJson
from p2p_fish.table.steps.state import Played

OMISSION = "held back cards, or laid them out of time, against the rules"


@dataclass(frozen=True)
class Result:
    """The fields are those of ResultJson, by seat."""

    winners: tuple[SeatNo, ...] = ()
    verified: bool = False
    cheaters: tuple[SeatNo, ...] = ()
    dropped: tuple[SeatNo, ...] = ()
    left: tuple[SeatNo, ...] = ()
    cancelled: bool = False
    signed_by: tuple[SeatNo, ...] = ()
    one_sided: bool = False
    barred: tuple[SeatNo, ...] = ()

    @property
    def counts(self) -> bool:
        """Whether its winners go into a tally."""
        return not self.one_sided

    def as_json(self, names: Sequence[str]) -> ResultJson:
        def named(seats: Sequence[SeatNo]) -> list[str]:
            return [names[seat] for seat in seats]

        return ResultJson(
            winners=named(self.winners),
            verified=self.verified,
            cheaters=named(self.cheaters),
            dropped=named(self.dropped),
            left=named(self.left),
            cancelled=self.cancelled,
            signed_by=named(self.signed_by),
            one_sided=self.one_sided,
            barred=named(self.barred),
        )


@dataclass(frozen=True)
class Outcome:
    result: Result
    faults: dict[SeatNo, str]
    round: Round | None  # with the cards of every hand that was opened


def conclude(chain: Sequence[Entry]) -> Outcome:
    state = chain[-1].state
    charter, ended = state.charter, state.next is None
    drops = [entry for entry in chain if entry.leavers]
    reasons = [reason for entry in chain for reason in entry.reasons]
    faults = {reason.seat: reason.offence for reason in reversed(reasons) if reason.offence}
    round_, omitted = _replay(chain, HandDecryptor(dict(state.opened)))
    faults |= dict.fromkeys(omitted, OMISSION)

    forfeit = bound_to(charter, faults)
    gone = set(charter.seats) - state.roster - forfeit
    dropped = gone & {seat for drop in drops for seat in _voted_out(drop)}
    winners, one_sided = _winners(chain[-1], drops, forfeit) if state.opened else ((), False)
    result = Result(
        winners=winners,
        verified=bool(state.opened) and not (faults or one_sided or state.engine.fault),
        cheaters=tuple(sorted(faults)),
        dropped=tuple(sorted(dropped)),
        left=tuple(sorted(gone - dropped)),
        cancelled=ended and not state.dealt,
        signed_by=tuple(sorted(charter.people(state.roster))) if ended else (),
        one_sided=one_sided,
        barred=tuple(sorted(forfeit - faults.keys())),
    )
    return Outcome(result, faults, round_)


def _winners(
    end: Entry, drops: Sequence[Entry], forfeit: frozenset[SeatNo]
) -> tuple[tuple[SeatNo, ...], bool]:
    """The winners, and whether the ending is one-sided.

    Anyone can cut their log at an early step and vote all the others out, so a lone vote shows nothing.
    """
    charter, engine = end.state.charter, end.state.engine
    barred = (frozenset(charter.seats) - end.roster) | forfeit
    lone = next((drop for drop in drops if is_lone_vote(charter, drop.roster, _voted_out(drop))), None)
    if lone is None:
        return engine.winners(barred), False
    if lone.parent and lone.parent.state.next is Kind.OPEN:
        # Everyone had acked the last move, so the scores don't rest on the vote.
        winners = tuple(
            seat for seat in engine.winners(barred - (_voted_out(lone) - forfeit)) if seat in end.roster
        )
        return winners, not winners
    ended_by_a_drop = drops[-1].state.next is Kind.OPEN
    return (() if ended_by_a_drop else engine.winners(barred)), True


def is_lone_vote(charter: Charter, stayers: Collection[SeatNo], voted_out: Collection[SeatNo]) -> bool:
    """Whether one computer signed for all who stay, against a seat that isn't its own."""
    people = charter.people(stayers)
    others = charter.people(voted_out) - people
    if len(people) == 1:
        return bool(others)
    # The name of a browser's computer is only its own word, so it can count against a vote and never for one.
    serving = {charter.players[person].computer for person in people}
    outside = {charter.players[person].computer for person in others} - serving
    return len(serving) == 1 and "" not in serving and bool(outside)


def _voted_out(drop: Entry) -> frozenset[SeatNo]:
    """The seats that a drop step leaves out on nothing but the stayers' word."""
    explained = [reason.seat for reason in drop.reasons if reason.offence or _is_timely(reason, drop)]
    return drop.leavers - bound_to(drop.state.charter, explained)


def _is_timely(goodbye: Reason, drop: Entry) -> bool:
    """Whether a goodbye was said where the drop step cuts the game, and not at some later head.

    The leaver may have been one step ahead of the stayers, unless that step ended the game.
    """
    base = drop.parent
    assert base
    return goodbye.messages[0].place <= (base.place if base.state.next is Kind.OPEN else base.next_place)


def _replay(chain: Sequence[Entry], reading: HandDecryptor) -> tuple[Round | None, set[SeatNo]]:
    """The round, and the seats that made a move which their opened hand did not allow."""
    opened = dict(chain[-1].state.opened)
    omitted = set()
    for entry in chain:
        played, round_ = entry.state.happened, reading.round
        if (
            isinstance(played, Played)
            and played.seat in opened
            and round_
            and not round_.permits(reading.move(entry.state, played))
        ):
            omitted.add(played.seat)
        reading.follow(entry.state)
    return reading.round, omitted
