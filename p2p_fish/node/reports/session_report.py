"""Puts the state of a table at which rounds are played into the status JSON."""

from collections.abc import Collection, Iterable

from p2p_fish.node.reports.lobby_report import blank_player, blank_status
from p2p_fish.node.reports.next_round_report import next_round, votes_between_rounds
from p2p_fish.node.seated.life import AWAITING_THE_DEAL, BETWEEN_ROUNDS, SENT_AWAY, RoundState
from p2p_fish.node.seated.session import Session
from p2p_fish.view.round import show_round
from p2p_fish.view.status import Status


def session_status(
    session: Session, address: str | None, new_keys: Collection[bytes], last_round: bool = False
) -> Status:
    """With `last_round`, tell of the round that has ended, though we have agreed to the next."""
    state, negotiation = RoundState.OVER if last_round else session.state, session.evening.negotiation
    awaiting = state in AWAITING_THE_DEAL and negotiation.charter
    charter = awaiting or session.current.charter
    names, me = charter.names, charter.keys.index(negotiation.key)
    status = blank_status(charter.title, charter.rules, names[me], address)
    status["phase"] = state.phase
    status["private"], status["talk"] = session.table.private, charter.talk
    status["host"] = negotiation.host == negotiation.key and state is not RoundState.OUT
    status["tally"] = dict.fromkeys(names, 0) | dict(session.evening.standing.tally)
    for seat, player in zip(charter.seats, charter.players, strict=True):
        shown = blank_player(player.name, player.key, player.level, charter.runner_name(seat), new_keys)
        shown["online"] = charter.keys[charter.person(seat)] not in session.presence.away
        shown["autoplay"] = (negotiation.note_of(player.key).autoplay or None) if shown["online"] else None
        status["players"].append(shown)
    if awaiting:
        status["round"], status["head"] = charter.played + 1, charter.id.hex()
        status["progress"] = {"stage": "commit", "done": 0, "of": len(names) + 3}
    else:
        _add_round(status, session)
    if state is not RoundState.OUT:
        status["next"] = next_round(negotiation)
    elif negotiation.sent_away:
        status["warnings"] = [*status["warnings"], SENT_AWAY]
    if state in BETWEEN_ROUNDS and (coming := status["next"]):
        status["again"] = [each["name"] for each in coming["players"] if each["agreed"] and not each["late"]]
        status["votes"] = votes_between_rounds(negotiation)
        if awaiting:
            away = [each["name"] for each in status["players"] if not each["online"]]
            status["waiting_for"] = away or coming["waiting_for"]
    return status


def _add_round(status: Status, session: Session) -> None:
    seats = session.current
    charter, mine = seats.charter, seats.mine
    names = charter.names

    def named(numbers: Iterable[int]) -> list[str]:
        return [names[seat] for seat in sorted(numbers)]

    status["step"], status["head"] = mine.step, mine.head.hex()
    status["round"] = seats.saved.number
    status["waiting_for"] = named(_awaited(session))
    status["result"] = mine.result.as_json(names) if mine.result and status["phase"] == "over" else None
    status["faults"] = {names[seat]: fault for seat, fault in mine.faults.items()}
    status["votes"] = {
        names[voter]: named(out) for voter, out in mine.votes.items() if charter.players[voter].runner is None
    }
    for seat, shown in zip(charter.seats, status["players"], strict=True):
        shown["left"] = seat not in mine.roster or (seat == mine.me and (mine.has_left or _is_out(session)))
    if mine.stage not in ("play", "over"):
        done, of = mine.progress
        status["progress"] = {"stage": mine.stage, "done": done, "of": of}
    if mine.round and mine.dealt:
        show_round(status, mine.round, mine.me, session.choices)


def _awaited(session: Session) -> set[int]:
    seats, mine = session.current, session.current.mine
    if mine.result:
        return set()
    kept = {seat for seat in seats.staying if seats.machine(seat) not in session.votes.against}
    if away := {seat for seat in kept if seats.machine(seat) in session.presence.away}:
        return set(away)
    return set(kept - seats.local) if seats.fetching else set(mine.waiting_for)


def _is_out(session: Session) -> bool:
    mine = session.current.mine
    return mine.result is not None and mine.me in mine.result.dropped
