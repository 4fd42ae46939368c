"""`verify`: what a record proves, and whose word the rest stands on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import click

from p2p_fish.cli.options import FILE, Command, Settings, game_file_option, pass_settings
from p2p_fish.cli.records import audit_file, audit_past_game, back_option, faults_in, fingerprints_in
from p2p_fish.errors import FishError
from p2p_fish.faces.text.phrases import figures
from p2p_fish.faces.text.replays import with_runners
from p2p_fish.faces.text.views import rules_line
from p2p_fish.locale.messages import Message, joined, listed
from p2p_fish.table.log.evidence import equivocators
from p2p_fish.table.record import Audit, DamagedRecord
from p2p_fish.table.result import Result
from p2p_fish.table.wire import Unsupported
from p2p_fish.view.build.outcome import blame, verdict

_UNFINISHED = Message(
    "verify.unfinished",
    "This record is unfinished, so it has no result: export it from a seat that played to the end.",
)
_DISAGREE = Message(
    "verify.disagree", "These records of one game name different winners, so none of them is verified."
)


@dataclass(frozen=True)
class _Finding:
    json: dict[str, Any]
    lines: list[str]
    problem: str | None
    audit: Audit | None = None


@click.command(cls=Command)
@click.argument("files", type=FILE, nargs=-1, metavar="[FILE...]")
@back_option
@game_file_option
@pass_settings
def verify(settings: Settings, files: tuple[str, ...], back: int) -> None:
    """Check every signature, proof and rule in a record.

    With no FILE: your last game. It needs no network. Records of one game fail together if they name
    different winners, and show who signed two histories of it. The exit status is 1 if a record is damaged
    or unfinished, rests on the word of too few, or shows a cheat.
    """
    findings = [_check(partial(audit_file, file)) for file in files]
    findings = findings or [_check(partial(audit_past_game, settings, back))]
    whole = findings[0] if len(findings) == 1 else _compare(files, findings)
    settings.report(whole.json, whole.lines)
    if whole.problem:
        raise FishError(whole.problem)


def _check(read: Callable[[], Audit]) -> _Finding:
    try:
        audit = read()
    except (DamagedRecord, Unsupported) as error:
        return _Finding({**Result().as_json([]), "error": error.message}, [], error.message)
    charter, faults = audit.charter, faults_in(audit)
    result = audit.result.as_json(charter.names)
    runners = [charter.runner_name(seat) for seat in charter.seats]
    scores = figures(zip(with_runners(charter.names, runners), audit.scores, strict=True))
    lines = [
        Message(
            "verify.game",
            '{game} at "{table}", round {round}.',
            game=charter.rules.info.title,
            table=charter.title,
            round=charter.round,
        ),
        rules_line(charter.rules.values),
        *(
            [Message("verify.deck", "Cards: {deck}.", deck=deck.title)]
            if (deck := charter.rules.sets)
            else []
        ),
        Message("verify.keys", "Anyone can take a name, so compare these keys with the ones that you know:"),
        *(f"  {name}: {key}" for name, key in fingerprints_in(audit).items()),
    ]
    if not audit.finished:
        lines.append(Message("verify.scores-so-far", "Scores so far: {scores}.", scores=scores))
        lines += blame(result["cheaters"], faults)
        return _Finding({**result, "error": _UNFINISHED}, lines, _problem(audit), audit)
    lines.append(Message("verify.scores", "Scores: {scores}.", scores=scores))
    if signers := result["signed_by"]:
        lines.append(Message("verify.signers", "The ending is signed by {names}.", names=listed(signers)))
    return _Finding(dict(result), [*lines, *verdict(result, faults)], _problem(audit), audit)


def _problem(audit: Audit) -> str | None:
    result = audit.result.as_json(audit.charter.names)
    if audit.faults:
        names = listed(faults_in(audit))
        return Message("verify.cheated", "This record proves that {names} cheated.", names=names)
    if not audit.finished:
        return _UNFINISHED
    if result["divided"]:
        return Message("verify.divided", "The game's file ran differently for its players, so nobody won.")
    if result["one_sided"]:
        return Message(
            "verify.one-sided",
            "This ending rests on {names}'s word alone: verify it beside another player's record.",
            names=listed(result["signed_by"]),
        )
    if result["unopened"]:
        return Message(
            "verify.unopened",
            "This record lacks the hand of {names}, so the win can't be checked: verify a winner's record.",
            names=listed(result["unopened"]),
        )
    if audit.round and audit.round.engine.fault:
        return Message(
            "verify.mistake",
            "The game couldn't go on, which is no player's fault. {mistake}",
            mistake=audit.round.engine.fault.message,
        )
    if not result["verified"]:
        return Message(
            "verify.no-hands", "This game was not played to its end, so there are no hands to check."
        )
    return None


def _compare(files: Sequence[str], findings: Sequence[_Finding]) -> _Finding:
    audits = [finding.audit for finding in findings if finding.audit]
    charters = dict.fromkeys(audit.charter for audit in audits)
    games = [[audit for audit in audits if audit.charter == charter] for charter in charters]
    named = list(dict.fromkeys(name for records in games for name in _equivocators(records)))
    disputed = [
        records[0].charter for records in games if len({each.result.winners for each in records} - {()}) > 1
    ]

    lines: list[str] = []
    problems: list[str] = []
    if named:
        problems.append(
            Message(
                "verify.two-histories",
                "These records prove that {names} signed two histories.",
                names=listed(named),
            )
        )
    if disputed:
        problems.append(_DISAGREE)
    records = []
    for file, finding in zip(files, findings, strict=True):
        lines += [
            f'"{file}":',
            *(joined(["  ", line], "") for line in finding.lines or [finding.problem or ""]),
            "",
        ]
        if finding.problem:
            problems.append(joined([f'"{file}":', finding.problem]))
        stands = finding.audit is None or finding.audit.charter not in disputed
        records.append({"file": file, **finding.json, "verified": stands and finding.json["verified"]})
    lines += [_together(games, named), *[_DISAGREE] * bool(disputed)]
    cheaters = [name for finding in findings for name in finding.json["cheaters"]]
    json = {
        "verified": not problems,
        "cheaters": list(dict.fromkeys(cheaters + named)),
        "two_histories": named,
        "disagree": bool(disputed),
        "records": records,
    }
    return _Finding(json, lines, next(iter(problems), None))


def _together(games: Sequence[Sequence[Audit]], named: Sequence[str]) -> str:
    if named and all(records[0].charter.version < 3 for records in games):
        return Message(
            "verify.two-old-histories",
            "{names} signed two histories of this game. "
            "In a game of an earlier release, a restored backup can also do that.",
            names=listed(named),
        )
    if named:
        return Message("verify.signed-two", "{names} signed two histories of this game.", names=listed(named))
    if any(len({audit.head for audit in records if audit.finished}) > 1 for records in games):
        return Message(
            "verify.separate-ways",
            "The players went separate ways, and each ending rests on the word of its own signers.",
        )
    if any(len(records) > 1 for records in games):
        return Message("verify.one-history", "Nobody signed two histories.")
    return Message(
        "verify.unrelated", "No two of these are records of one game, so there is nothing to compare."
    )


def _equivocators(records: Sequence[Audit]) -> list[str]:
    seats = equivocators(message for audit in records for message in audit.messages)
    return [records[0].charter.names[seat] for seat in sorted(seats)]
