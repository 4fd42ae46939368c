"""A whole game in lines, with the cards face up."""

from collections.abc import Mapping, Sequence
from typing import Any

from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.run.round import Round
from p2p_fish.faces.text.rooms import rules_line
from p2p_fish.faces.text.verdicts import blame, outcome
from p2p_fish.locale.messages import listed
from p2p_fish.text import counted
from p2p_fish.view.round import before_the_deal, story_of


def replay_lines(rules: Rules, round_: Round | None, replay: Mapping[str, Any]) -> list[str]:
    """`replay` is the same round's JSON. A round that was never dealt is None."""
    names: Sequence[str] = replay["players"]
    faults = replay.get("faults", {})
    runners = replay.get("runners") or [None] * len(names)
    players = [f"{name} (run by {by})" if by else name for name, by in zip(names, runners, strict=True)]
    lines = [f"{rules.info.title}, with {listed(players)}.", rules_line(rules.values)]
    lines += [news["text"] for news in story_of(round_, names, bool(replay["result"])) if "text" in news]
    if round_:
        word = before_the_deal(rules)[0]["scored_in"]
        scores = zip(names, round_.engine.scores(), strict=True)
        lines += ["Scores:", *(f"  {name}: {counted(score, word)}" for name, score in scores)]
    if not replay["result"]:
        ending = "The record ends before the game does, so the hands were never turned face up."
        return [*lines, *blame(list(faults), faults), ending]
    return lines + outcome(replay["result"], faults)
