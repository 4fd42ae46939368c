"""Print the usual length of each built-in game and preset, for each number of players.

python scripts/make_lengths.py > p2p_fish/bots/lengths.json
"""

import contextlib
import json
from collections.abc import Iterator

from p2p_fish.bots.length import label, played_minutes
from p2p_fish.engine.model.rules import BadRules, Rules
from p2p_fish.plugins.catalog import BUILT_IN


def offered() -> Iterator[tuple[Rules, int]]:
    for game in BUILT_IN:
        for players in game.players:
            for values in ({}, *(preset.values(players) for preset in game.presets)):
                with contextlib.suppress(BadRules):
                    (rules := Rules.of(game, values)).check(players)
                    yield rules, players


def main() -> None:
    lengths: dict[str, dict[int, int]] = {}
    for rules, players in offered():
        row = lengths.setdefault(label(rules), {})
        if players not in row:
            row[players] = played_minutes(rules, players)
    rows = ",\n".join(f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in lengths.items())
    print(f"{{\n{rows}\n}}")


if __name__ == "__main__":
    main()
