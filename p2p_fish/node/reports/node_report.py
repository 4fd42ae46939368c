"""Adds to a stage's facts what holds in every stage, and builds the view from them."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from p2p_fish.engine.model.rules import BadRules, Rules
from p2p_fish.errors import FishError
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.node.attendance import Attendance
from p2p_fish.node.news_feed import NewsFeed
from p2p_fish.node.reports.people_report import add_people, missed
from p2p_fish.node.stages.stage import Stage
from p2p_fish.plugins.catalog import file_name
from p2p_fish.view.build.facts import Facts
from p2p_fish.view.build.table import build_view
from p2p_fish.view.model import TableView
from p2p_fish.view.spelling import for_a_shell, program_elsewhere
from p2p_fish.view.status import NextPlayer, PlayerStatus, Status


class Report(NamedTuple):
    view: TableView
    status: Status
    facts: Facts


def report(
    stage: Stage,
    endpoint: Endpoint | None,
    attendance: Attendance,
    feed: NewsFeed,
    new_keys: Collection[bytes],
    warnings: Iterable[FishError],
) -> Report:
    facts = stage.facts(new_keys)
    status, host = facts.status, stage.host_address
    if endpoint:
        status["address"] = str(endpoint.address) if endpoint.address else None
        status["watchers"] = [each.name for each in endpoint.watchers.everyone]
        status["knocking"] = [
            {"name": each.name, "words": each.words, "new_key": each.key in new_keys, "watcher": each.watcher}
            for each in endpoint.door.knocking
        ]
    facts.game_file = file_name((facts.next_rules or facts.own.rules).revision)
    if host:
        with_file = f" --game {for_a_shell(facts.game_file)}" if facts.game_file else ""
        status["join_command"] = f"{program_elsewhere()} join {host}{with_file}"
    status["hands_on"] = attendance.kept.hands_on
    add_people(facts, {name: key for key, name in stage.names().items()}, attendance)
    facts.missed = missed(attendance, feed, facts.you)
    for round_ in (facts.own, facts.shown):
        _add_sides(round_.status["players"], round_.rules)
    if facts.next_rules:
        _add_sides(facts.next_players, facts.next_rules)
    facts.earlier_rules = dict(attendance.kept.rules)
    facts.may_sit_down = bool(stage.ways_in())
    poor_fit = _rules_warning(facts)
    facts.troubles = [*warnings, *map(FishError, status["warnings"])]
    status["warnings"] = [
        *(each.message for each in (facts.out, *facts.troubles) if each),
        *filter(None, [poor_fit]),
    ]
    if poor_fit and (
        facts.stage == "waiting" or (facts.stage == "result" and facts.coming and facts.coming["changed"])
    ):
        facts.troubles.append(FishError(poor_fit))  # only while something can be done about it
    facts.troubles = [each for each in facts.troubles if each.code not in attendance.seen]
    view = build_view(facts, host and str(host))
    status["headline"], status["actions"], status["notices"] = (
        view["headline"],
        view["actions"],
        view["notices"],
    )
    return Report(view, status, facts)


def _add_sides(players: Sequence[PlayerStatus | NextPlayer], rules: Rules) -> None:
    for side, seats in enumerate(rules.sides(len(players))):
        for seat in seats:
            players[seat]["team"] = side


def _rules_warning(facts: Facts) -> str:
    """Return why so many players won't enjoy these rules; between rounds, the coming one's."""
    rules, players = facts.own.rules, len(facts.status["players"])
    if facts.between_rounds and facts.next_rules:
        rules, players = facts.next_rules, facts.status["seats"] or len(facts.next_players)
    return _warning(rules, rules.revision, players)


@lru_cache(maxsize=16)  # every status asks
def _warning(rules: Rules, revision: str, players: int) -> str:
    try:
        return rules.warning(players)
    except BadRules:
        return ""
