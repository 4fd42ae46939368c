"""How long a game usually takes people, from a few quick games between computer players.

scripts/make_lengths.py plays those of the built-in games and their presets ahead of time, into lengths.json.
"""

import json
import random
from collections import Counter
from functools import cache
from importlib.resources import files
from statistics import median

from p2p_fish.bots.simulate import play_out
from p2p_fish.engine.model.bot import Bot
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.run.round import Round
from p2p_fish.errors import FishError

_GAMES = 7
_ENOUGH_TURNS = 500  # so that a form can ask without a long wait
# An estimate of how long people take over a turn and what follows from it: one tap, or something to weigh.
_SECONDS_TO_TAP, _SECONDS_TO_WEIGH = 3, 8
_SECONDS_TO_READ = 20  # the scores of a deal


def usual_minutes(rules: Rules, players: int) -> int:
    """Return at least 1, or 0 for a game that can't be played like this."""
    known = _known().setdefault(label(rules), {})
    if str(players) not in known:
        known[str(players)] = played_minutes(rules, players)
    return known[str(players)]


def label(rules: Rules) -> str:
    return " ".join([rules.game, rules.revision, *(f"{key}={value}" for key, value in rules.values.items())])


def played_minutes(rules: Rules, players: int) -> int:
    try:
        return max(1, round(_usual_seconds(rules, players) / 60))
    except FishError:
        return 0


@cache
def _known() -> dict[str, dict[str, int]]:
    """Return minutes by label, then by the number of players."""
    stored: dict[str, dict[str, int]] = json.loads((files("p2p_fish.bots") / "lengths.json").read_bytes())
    return stored


def _usual_seconds(rules: Rules, players: int) -> float:
    rng = random.Random(0)
    is_quick = rules.info.luck or any(zone.shape in ("grid", "trick") for zone in rules.info.zones)
    seconds: list[float] = []
    turns = 0
    while len(seconds) < _GAMES and (len(seconds) < 3 or turns < _ENOUGH_TURNS):
        round_ = Round(rules, players, 0)
        play_out(round_, [rules.info.bots.get("normal", Bot)(rng) for _ in range(players)], rng)
        turns += round_.engine.turns
        kinds = Counter(event.kind for event in round_.events)
        pauses = kinds["score"] / players * _SECONDS_TO_READ + kinds["put"] * _SECONDS_TO_TAP  # for a call
        seconds.append(round_.engine.turns * (_SECONDS_TO_TAP if is_quick else _SECONDS_TO_WEIGH) + pauses)
    return median(seconds)
