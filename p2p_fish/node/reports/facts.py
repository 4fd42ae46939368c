"""Gathers what the view is built from: the status, and what it leaves out."""

from collections.abc import Collection

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.run.round import Round
from p2p_fish.errors import FishError
from p2p_fish.node.reports.session_report import session_status
from p2p_fish.node.seated.life import BETWEEN_ROUNDS, SENT_AWAY, RoundState
from p2p_fish.node.seated.session import Session
from p2p_fish.text import counted
from p2p_fish.view.build.facts import Facts, RoundFacts, Standing
from p2p_fish.view.status import Status


def session_facts(session: Session, status: Status, new_keys: Collection[bytes]) -> Facts:
    seats, negotiation, state = session.current, session.evening.negotiation, session.state
    next_rules = None if isinstance(negotiation.terms.rules, FishError) else negotiation.terms.rules
    played = RoundFacts(
        status,
        seats.charter.rules,
        standings(seats.mine.round if seats.mine.dealt else None),
        seats.saved.id.hex(),
    )
    facts = Facts(played, next_rules=next_rules)
    if state in BETWEEN_ROUNDS and status["next"]:
        facts.may_drop = status["next"]["may_drop"]
        if status["phase"] != "over":
            played.status = session_status(session, status["address"], new_keys, last_round=True)
            facts.own, facts.other = RoundFacts(status, next_rules or played.rules), played
    elif state is RoundState.OUT:
        if negotiation.sent_away:
            facts.out = FishError(SENT_AWAY)
        elif not negotiation.mine.gone:
            facts.out = FishError(str(state.value.no_terms))
    elif not seats.mine.result:
        facts.may_drop = [
            session.rounds.people[key] for key in seats.charter.keys if key in session.votes.may_drop
        ]
    return facts


def standings(round_: Round | None) -> list[Standing]:
    """Those whom the game would call the winners come first, then the winners among the rest, and so on."""
    if round_ is None:
        return []
    scores = round_.engine.scores()
    places: dict[SeatNo, int] = {}
    while rest := [seat for seat in range(len(scores)) if seat not in places]:
        places |= dict.fromkeys(round_.engine.winners(barred=places) or rest, len(places) + 1)
    return [
        Standing(places[seat], counted(score, round_.game.scored_in)) for seat, score in enumerate(scores)
    ]
