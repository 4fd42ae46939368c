"""Puts what a watcher sees into the status JSON."""

from collections.abc import Collection

from p2p_fish.engine.model.rules import BadRules, Rules
from p2p_fish.node.reports.blank import undealt_status
from p2p_fish.table.onlooker import Onlooker
from p2p_fish.table.result import Outcome
from p2p_fish.table.steps import order
from p2p_fish.table.steps.progress import progress_of, stage_of
from p2p_fish.view.round import show_opened_hands, show_round
from p2p_fish.view.status import Status


def watched_round(onlooker: Onlooker, you: str, away: Collection[bytes], paused: bool) -> Status:
    charter, final, outcome = onlooker.charter, onlooker.log.final, onlooker.outcome
    status, names = undealt_status(charter, you, away), charter.names
    status["step"], status["head"] = final.place.step, final.head.hex()
    for seat, shown in zip(charter.seats, status["players"], strict=True):
        shown["left"] = seat not in final.roster
    if outcome and not _is_dealt_again(outcome, charter.rules, len(final.roster)):
        status["phase"], status["result"] = "over", outcome.result.as_json(names)
        status["faults"] = {names[seat]: fault for seat, fault in outcome.faults.items()}
    else:
        status["phase"] = "paused" if paused else "playing" if final.state.dealt else "dealing"
        absent = [each["name"] for each in status["players"] if not each["online"] and not each["left"]]
        speakers = order.speakers(final.state) if final.state.next else ()
        status["waiting_for"] = absent or [names[seat] for seat in sorted(speakers)]
    standing = charter.standing.after(status["result"])
    status["tally"] = dict.fromkeys(names, 0) | dict(standing.tally)
    status["tally_autoplayed"] = dict(standing.autoplayed)
    if (stage := stage_of(final.state)) not in ("play", "over"):
        done, of = progress_of(final.state)
        status["progress"] = {"stage": stage, "done": done, "of": of}
    if onlooker.round:
        show_round(status, onlooker.round, None)
        if outcome and outcome.round:
            show_opened_hands(status, outcome.round)
    return status


def _is_dealt_again(outcome: Outcome, rules: Rules, stayers: int) -> bool:
    try:
        rules.check(stayers)
    except BadRules:
        return False
    return outcome.result.cancelled and not outcome.faults
