"""How a game came out, and on whose word, a sentence a line.

A seat that the first release started may still be running, and its result lacks the newer keys.
"""

from collections.abc import Mapping, Sequence

from p2p_fish.faces.text.sentences import subject
from p2p_fish.locale.messages import listed
from p2p_fish.table.result_json import ResultJson
from p2p_fish.view.status import Status


def verdict(status: Status) -> list[str]:
    """Return who won and what was verified. Empty until the game is over."""
    return verdict_on(status["result"], status["faults"], status["you"]) if status["result"] else []


def verdict_on(result: ResultJson, faults: Mapping[str, str], you: str = "") -> list[str]:
    """Return the outcome, and what was checked."""
    lines = outcome(result, faults, you)
    if result["verified"]:
        some_went = result["dropped"] or result["left"] or result["cheaters"]
        whose = "the hands of all who stayed" if some_went else "every hand"
        lines.append(f"Checked and true: every signature, every proof, and {whose}.")
    elif not (result["cancelled"] or result["cheaters"] or result.get("one_sided")):
        if result.get("signed_by") and you not in (*result["left"], *result["dropped"]):
            # All who stayed have opened their hands, so only the rules can have failed.
            lines.append("A mistake in the game's own code ended this round, which is no player's fault.")
        else:
            lines.append("Not every hand could be checked.")
    return lines


def outcome(result: ResultJson, faults: Mapping[str, str], you: str = "") -> list[str]:
    lines = [_headline(result, you), *blame(result["cheaters"], faults)]
    if barred := result.get("barred"):
        lines.append(
            f"{_named(barred, you)} can't win either: a computer answers for every seat that it runs."
        )
    if dropped := result["dropped"]:
        were = "was" if len(dropped) == 1 and dropped != [you] else "were"
        says = subject(result["signed_by"], "say", you) if result.get("signed_by") else "The others say"
        lines.append(f"{says} that {_named(dropped, you, 'you')} {were} away, which is not cheating.")
    if left := [name for name in result["left"] if name not in result["cheaters"]]:
        lines.append(f"{subject(left, 'left', you)} before the end.")
    if result.get("one_sided"):
        lines.append("Only one computer signed this ending, so it is not verified, and counts in no tally.")
    return lines


def blame(cheaters: Sequence[str], faults: Mapping[str, str]) -> list[str]:
    return [
        f"{cheat} cheated, and can't win" + (f": {cheat} {faults[cheat]}." if cheat in faults else ".")
        for cheat in cheaters
    ]


def score_line(names: Sequence[str], runners: Sequence[str | None], scores: Sequence[int]) -> str:
    """Return "Ann 3, Bo (run by Ann) 2."."""
    seats = zip(names, runners, scores, strict=True)
    return ", ".join(f"{name}{f' (run by {by})' if by else ''} {score}" for name, by, score in seats) + "."


def _headline(result: ResultJson, you: str) -> str:
    winners, dropped = result["winners"], result["dropped"]
    if result["cancelled"]:
        return "The game was called off before the deal."
    if len(winners) > 1:
        return f"{subject(winners, 'share', you)} the win{', among those who stayed.' if dropped else '!'}"
    if winners:
        return f"{subject(winners, 'win', you)}{', among those who stayed.' if dropped else '!'}"
    if you in dropped:
        return "The others carried on without you."
    # A seat that goes never learns how the game came out.
    unseen = (dropped or result["left"]) and not result["verified"] and not result["cheaters"]
    return "No winner is known." if unseen else "Nobody wins."


def _named(names: Sequence[str], you: str, as_you: str = "You") -> str:
    return listed([as_you] * (you in names) + [name for name in names if name != you])
