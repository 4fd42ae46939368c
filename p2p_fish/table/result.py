"""How a game came out: the opened hands are replayed through the rules, and the cheats and winners named."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from p2p_fish.crypto.group import Scalar
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.run.round import Round
from p2p_fish.locale.messages import Message
from p2p_fish.table.decrypting import HandDecryptor
from p2p_fish.table.log.drop_votes import bound_to
from p2p_fish.table.log.entry import Entry
from p2p_fish.table.log.goodbyes import is_timely, key_in
from p2p_fish.table.log.quorum import is_quorum
from p2p_fish.table.message import Flags, Kind, SignedMessage
from p2p_fish.table.result_json import ResultJson

OMISSION = Message("offence.omission", "held back cards, or laid them out of time, against the rules")

Seats = tuple[SeatNo, ...]


@dataclass(frozen=True)
class Result:
    """The fields are those of ResultJson, by seat."""

    winners: Seats = ()
    verified: bool = False
    cheaters: Seats = ()
    dropped: Seats = ()
    left: Seats = ()
    cancelled: bool = False
    signed_by: Seats = ()
    one_sided: bool = False
    barred: Seats = ()
    unopened: Seats = ()
    divided: bool = False
    autoplayed: Seats = ()
    sides: tuple[Seats, ...] = ()
    deals: tuple[tuple[int, ...], ...] = ()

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
            unopened=named(self.unopened),
            divided=self.divided,
            autoplayed=named(self.autoplayed),
            sides=list(map(named, self.sides)),
            deals=list(map(list, self.deals)),
        )


@dataclass(frozen=True)
class Outcome:
    result: Result
    faults: dict[SeatNo, str]
    round: Round | None  # with the cards of every hand that was opened


def conclude(chain: Sequence[Entry], postscripts: Collection[SignedMessage] = ()) -> Outcome:
    end = chain[-1]
    state, charter = end.state, end.state.charter
    drops = [entry for entry in chain if entry.leavers]
    reasons = [reason for entry in chain for reason in entry.reasons]
    faults = {reason.seat: reason.offence for reason in reversed(reasons) if reason.offence}
    keys = _keys(end, [*postscripts, *(each for reason in reasons for each in reason.messages)])
    round_, omitted = replay(chain, keys)
    if charter.compares_readings:  # only a seat that acked the opening has read the rules as we do
        keys = {seat: key for seat, key in keys.items() if seat not in omitted - state.roster}
    faults |= dict.fromkeys(sorted(omitted & keys.keys()), OMISSION)

    forfeit = bound_to(charter, faults)
    gone = set(charter.seats) - state.roster - forfeit
    dropped = gone & {seat for drop in drops for seat in _voted_out(drop)}
    winners, one_sided = _winners(end, drops, forfeit, postscripts) if state.opened else ((), False)
    unopened = tuple(seat for seat in winners if seat not in keys)
    result = Result(
        winners=winners,
        verified=bool(state.opened) and not (faults or one_sided or unopened or state.engine.fault),
        cheaters=tuple(sorted(faults)),
        dropped=tuple(sorted(dropped)),
        left=tuple(sorted(gone - dropped)),
        cancelled=state.next is None and not state.dealt,
        signed_by=tuple(sorted(charter.people(state.roster))) if state.next is None else (),
        one_sided=one_sided,
        barred=tuple(sorted(forfeit - faults.keys())),
        unopened=unopened,
        divided=is_divided(end, postscripts),
        autoplayed=autoplayed(chain),
        sides=charter.rules.sides(len(charter.seats)),
        deals=tuple(map(tuple, state.engine.score_sheet())) if state.started else (),
    )
    return Outcome(result, faults, round_)


def is_divided(end: Entry, postscripts: Collection[SignedMessage]) -> bool:
    """Whether the round can't go on, since a seat has found that the game's file runs differently."""
    said = (each.seat for each in postscripts if each.kind is Kind.DIFFER)
    return (
        end.state.charter.compares_readings and end.state.next is not None and not end.roster.isdisjoint(said)
    )


def autoplayed(chain: Sequence[Entry]) -> Seats:
    """The people for whom the computer made a move, by their own computers' word."""
    said = (message for entry in chain for message in entry.messages)
    return tuple(sorted({message.seat for message in said if Flags.AUTOPLAYED & message.flags}))


def winners_of_play(end: Entry, forfeit: Collection[SeatNo] = ()) -> Seats:
    """Return who has won by the rules, at a head where play is over."""
    barred = frozenset(end.state.charter.seats) - end.finishers
    return end.state.engine.winners(barred.union(forfeit))


def replay(chain: Sequence[Entry], keys: Mapping[SeatNo, Scalar]) -> tuple[Round | None, set[SeatNo]]:
    """Return the round, and the seats that made a move which their opened hand did not allow."""
    decryptor, omitted = HandDecryptor(keys), set()
    for entry in chain:
        omitted.update(decryptor.broke_the_rules(entry.state))
        decryptor.follow(entry.state)
    return decryptor.round, omitted


def _keys(end: Entry, messages: Collection[SignedMessage]) -> dict[SeatNo, Scalar]:
    """The keys that the last step opened, and those of seats that went when play was over."""
    state = end.state
    went = end.finishers - end.roster if state.opened and state.charter.version > 2 else frozenset()
    late = {each.seat: key for each in messages if each.seat in went and (key := key_in(each, state))}
    return dict(state.opened) | late


def _winners(
    end: Entry, drops: Sequence[Entry], forfeit: frozenset[SeatNo], postscripts: Collection[SignedMessage]
) -> tuple[Seats, bool]:
    """The winners, and whether the ending is one-sided.

    Anyone can cut their log at an early step and vote the others out, so a vote by too few shows nothing.
    """
    charter, engine = end.state.charter, end.state.engine
    barred = (frozenset(charter.seats) - end.roster) | forfeit
    winners = winners_of_play(end, forfeit) if charter.version > 2 else engine.winners(barred)
    short = _first_vote_by_too_few(drops, postscripts)
    if short is None:
        return winners, False
    assert short.parent
    if short.parent.state.next is not Kind.OPEN:
        return (() if drops[-1].state.play_is_over else winners), True
    # Everyone had signed that play was over, so the scores don't rest on the vote.
    if charter.version < 3:
        best = engine.winners(barred - (_voted_out(short) - forfeit))
        winners = tuple(seat for seat in best if seat in end.roster)
        return winners, not winners
    return winners, False


def _first_vote_by_too_few(drops: Sequence[Entry], postscripts: Collection[SignedMessage]) -> Entry | None:
    """Those voted out earlier count against each later vote, or two sides could each wear the other down."""
    unheard: frozenset[SeatNo] = frozenset()
    for drop in drops:
        charter = drop.state.charter
        accepted = [each.seat for each in postscripts if (each.kind, each.head) == (Kind.ACCEPT, drop.head)]
        if voted_out := _voted_out(drop) - bound_to(charter, drop.leavers.intersection(accepted)):
            unheard = voted_out | unheard if charter.version > 2 else voted_out
            if not is_quorum(charter, drop.roster, unheard):
                return drop
    return None


def _voted_out(drop: Entry) -> frozenset[SeatNo]:
    """The seats that a drop step leaves out on nothing but the stayers' word."""
    base = drop.parent
    assert base
    explained = [
        reason.seat
        for reason in drop.reasons
        if reason.offence or (reason.is_goodbye and is_timely(reason.messages[0], base))
    ]
    return drop.leavers - bound_to(drop.state.charter, explained)
