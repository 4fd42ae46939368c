"""Puts the state of a table at which rounds are played into the status JSON."""

from collections.abc import Collection, Iterable

from p2p_fish.engine.model.rules import Rules
from p2p_fish.node.reports.blank import undealt_status
from p2p_fish.node.reports.next_round_report import next_round, votes_between_rounds
from p2p_fish.node.seated.life import AWAITING_THE_DEAL, BETWEEN_ROUNDS, RoundState
from p2p_fish.node.seated.session import Session
from p2p_fish.table.charter import Charter
from p2p_fish.view.build.facts import Facts, RoundFacts
from p2p_fish.view.round import show_opened_hands, show_round
from p2p_fish.view.status import Status


def session_facts(session: Session, new_keys: Collection[bytes]) -> Facts:
    seats, state, negotiation = session.current, session.state, session.next_round.negotiation
    status = _undealt(session, seats.charter, new_keys)
    status["phase"] = "over" if state in AWAITING_THE_DEAL else state.phase
    _add_round(status, session)
    facts = Facts(RoundFacts(status, seats.charter.rules, record=seats.saved.id.hex()))
    if seats.mine.round and seats.mine.dealt:
        facts.own.rank(seats.mine.round, seats.mine.me)
    facts.play_is_over = seats.mine.play_is_over
    facts.is_moving = session.is_moving
    facts.table_id = session.table.id[:4].hex()
    if state is RoundState.OUT:
        facts.out = session.why_out
        return facts
    coming = facts.coming = next_round(negotiation, new_keys)
    coming["problem"] = session.next_round.trouble
    if isinstance(rules := negotiation.terms.rules, Rules):
        facts.next_rules = rules
    if state in AWAITING_THE_DEAL and negotiation.charter:
        # To a script, the next round has begun. A person still sees how the last one ended.
        status = _undealt(session, negotiation.charter, new_keys)
        status["phase"] = state.phase
        status["progress"] = {"stage": "commit", "done": 0, "of": len(status["players"]) + 3}
        away = [each["name"] for each in status["players"] if not each["online"]]
        status["waiting_for"] = away or coming["waiting_for"]
        facts.own, facts.other = RoundFacts(status, negotiation.charter.rules), facts.own
    status["next"], status["host"] = coming, session.next_round.hosting
    if state in BETWEEN_ROUNDS:
        status["again"] = [each["name"] for each in coming["players"] if each["agreed"] and not each["late"]]
        status["votes"] = votes_between_rounds(negotiation)
        facts.may_drop = [session.rounds.people[key] for key in session.next_round.may_drop]
    elif not seats.mine.result:
        facts.may_drop = [
            session.rounds.people[key] for key in seats.charter.keys if key in session.votes.may_drop
        ]
    return facts


def _undealt(session: Session, charter: Charter, new_keys: Collection[bytes]) -> Status:
    negotiation = session.next_round.negotiation
    you = charter.names[charter.keys.index(negotiation.key)]
    status = undealt_status(charter, you, session.presence.away, new_keys)
    status["private"], status["talk"] = session.table.private, charter.talk
    status["tally"] = dict.fromkeys(charter.names, 0) | dict(session.next_round.standing.tally)
    status["tally_autoplayed"] = dict(session.next_round.standing.autoplayed)
    for key, shown in zip(charter.keys, status["players"], strict=True):
        shown["autoplay"] = (negotiation.note_of(key).autoplay or None) if shown["online"] else None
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
        if mine.outcome and mine.outcome.round:
            show_opened_hands(status, mine.outcome.round, mine.me)


def _awaited(session: Session) -> set[int]:
    seats, mine = session.current, session.current.mine
    if mine.result:
        return set()
    kept = {seat for seat in seats.staying if seats.machine(seat) not in session.votes.against}
    if away := {seat for seat in kept if seats.machine(seat) in session.presence.away}:
        return set(away)
    if (asked := session.interruption.asked) and not (mine.stopped or seats.fetching):
        # Who has answered would give away who is interrupting.
        return set(asked if session.choices else asked - {mine.me})
    return set(kept - seats.local) if seats.fetching else set(mine.waiting_for)


def _is_out(session: Session) -> bool:
    mine = session.current.mine
    return mine.result is not None and mine.me in mine.result.dropped
