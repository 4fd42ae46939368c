"""A table's tally of wins, which each round's charter carries on."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from p2p_fish.table.result_json import ResultJson, tallied

MAX_TALLY = 24


@dataclass(frozen=True)
class Standing:
    """How a table stands, over all its rounds so far."""

    played: int
    tally: Mapping[str, int]
    autoplayed: Mapping[str, int] = field(default_factory=dict)  # the wins that came with the computer's help

    def after(self, result: ResultJson | None) -> "Standing":
        """Add a round, if it is over."""
        if not result or (result["cancelled"] and not result["cheaters"]):
            return self
        won = tallied(result)
        helped = [name for name in won if name in result["autoplayed"]]
        return Standing(
            self.played + 1, Counter(self.tally) + Counter(won), Counter(self.autoplayed) + Counter(helped)
        )

    def shortened(self, seated: Collection[str]) -> "Standing":
        """Keep as many names as a charter holds: those at the table, and then those with most wins."""
        names = sorted(self.tally, key=lambda name: (name not in seated, -self.tally[name], name))[:MAX_TALLY]
        helped = {name: wins for name, wins in self.autoplayed.items() if name in names}
        return Standing(self.played, {name: self.tally[name] for name in names}, helped)
