"""`verify`: what a record proves, and whose word the rest stands on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from p2p_fish.cli.options import FILE, Command, Settings, game_file_option, pass_settings
from p2p_fish.cli.records import audit_file, faults_in, fingerprints_in
from p2p_fish.errors import FishError
from p2p_fish.faces.text.phrases import figures
from p2p_fish.faces.text.replays import with_runners
from p2p_fish.faces.text.views import rules_line
from p2p_fish.locale.messages import listed
from p2p_fish.view.build.outcome import blame, verdict

if TYPE_CHECKING:
    from p2p_fish.table.record import Audit

_UNFINISHED = "This record is unfinished, so it has no result: export it from a seat that played to the end."


@dataclass(frozen=True)
class _Finding:
    json: dict[str, Any]
    lines: list[str]
    problem: str | None
    audit: Audit | None = None


@click.command(cls=Command)
@click.argument("files", type=FILE, nargs=-1, required=True, metavar="FILE...")
@game_file_option
@pass_settings
def verify(settings: Settings, files: tuple[str, ...]) -> None:
    """Check every signature, proof and rule in a record.

    It needs no network. Given several records of one game, it also names whoever signed two histories of it.
    The exit status is 1 if a record is damaged, unfinished or one computer's word alone, or shows a cheat.
    """
    findings = [_check(file) for file in files]
    whole = findings[0] if len(files) == 1 else _compare(files, findings)
    settings.report(whole.json, whole.lines)
    if whole.problem:
        raise FishError(whole.problem)


def _check(file: str) -> _Finding:
    from p2p_fish.table.record import DamagedRecord
    from p2p_fish.table.result import Result
    from p2p_fish.table.wire import Unsupported

    try:
        audit = audit_file(file)
    except (DamagedRecord, Unsupported) as error:
        return _Finding({**Result().as_json([]), "error": str(error)}, [], str(error))
    charter, faults = audit.charter, faults_in(audit)
    result = audit.result.as_json(charter.names)
    runners = [charter.runner_name(seat) for seat in charter.seats]
    scores = figures(zip(with_runners(charter.names, runners), audit.scores, strict=True))
    lines = [
        f'{charter.rules.info.title} at "{charter.title}", round {charter.round}.',
        rules_line(charter.rules.values),
        "Anyone can take a name, so compare these keys with the ones that you know:",
        *(f"  {name}: {key}" for name, key in fingerprints_in(audit).items()),
        f"Scores{'' if audit.finished else ' so far'}: {scores}.",
    ]
    if not audit.finished:
        lines += blame(result["cheaters"], faults)
        return _Finding({**result, "error": _UNFINISHED}, lines, _problem(audit), audit)
    lines += [f"The ending is signed by {listed(result['signed_by'])}.", *verdict(result, faults)]
    return _Finding(dict(result), lines, _problem(audit), audit)


def _problem(audit: Audit) -> str | None:
    if audit.faults:
        return f"This record proves that {listed(list(faults_in(audit)))} cheated."
    if not audit.finished:
        return _UNFINISHED
    if audit.result.one_sided:
        signers = listed([audit.charter.names[seat] for seat in audit.result.signed_by])
        return f"This ending rests on {signers}'s word alone: verify it beside another player's record."
    if audit.round and audit.round.engine.fault:
        return f"The game couldn't go on, which is no player's fault. {audit.round.engine.fault}"
    if not audit.result.verified:
        return "This game was not played to its end, so there are no hands to check."
    return None


def _compare(files: Sequence[str], findings: Sequence[_Finding]) -> _Finding:
    from p2p_fish.table.log.evidence import TWO_HISTORIES

    lines = []
    for file, finding in zip(files, findings, strict=True):
        lines += [f'"{file}":', *(f"  {line}" for line in finding.lines or [str(finding.problem)]), ""]
    audits = [finding.audit for finding in findings if finding.audit]
    games = [[audit for audit in audits if audit.charter == game] for game in {a.charter: 0 for a in audits}]
    named = list(dict.fromkeys(name for records in games for name in _two_timers(records)))
    if named:
        lines.append(f"{listed(named)} {TWO_HISTORIES}.")
    elif any(len({audit.head for audit in records if audit.finished}) > 1 for records in games):
        lines.append("The players went separate ways, and each ending rests on the word of its own signers.")
    elif len(games) < len(audits):
        lines.append("Nobody signed two histories.")
    else:
        lines.append("No two of these are records of one game, so there is nothing to compare.")

    problems = [f"These records prove that {listed(named)} signed two histories."] * bool(named)
    problems += [
        f'"{file}": {each.problem}' for file, each in zip(files, findings, strict=True) if each.problem
    ]
    cheaters = [name for finding in findings for name in finding.json["cheaters"]]
    json = {
        "verified": not problems,
        "cheaters": list(dict.fromkeys(cheaters + named)),
        "two_histories": named,
        "records": [{"file": file, **each.json} for file, each in zip(files, findings, strict=True)],
    }
    return _Finding(json, lines, next(iter(problems), None))


def _two_timers(records: Sequence[Audit]) -> list[str]:
    from p2p_fish.table.log.evidence import equivocators

    charter = records[0].charter
    seats = equivocators(message for audit in records for message in audit.messages)
    return [charter.names[seat] for seat in sorted(seats)]
