"""Bots play the bare rules: the same rules code as a live game, with an open deck and no proofs."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from p2p_fish.bots.bot_file import FileBot
from p2p_fish.bots.levels import make_bot
from p2p_fish.engine.model.bot import Bot
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.faults import fault_in_game
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.run.open_dealer import OpenDealer
from p2p_fish.engine.run.round import Round
from p2p_fish.errors import FishError

_Z_95 = 1.96


def play_out(round_: Round, bots: Sequence[Bot], rng: random.Random, pile: list[Card] | None = None) -> None:
    """Play the round to its end, from a shuffled deck or from this pile, whose top is the end of the list."""
    cards = round_.game.deck.cards
    dealer = OpenDealer(round_, rng.sample(cards, len(cards)) if pile is None else pile, rng)
    while (seat := dealer.speaker()) is not None:
        moves = round_.moves(seat)
        if round_.fault:
            raise round_.fault
        try:
            is_forced = len(moves) == 1 and not isinstance(bots[seat], FileBot)  # a file hears every choice
            move = moves[0] if is_forced else bots[seat].move(round_.view(seat))
        except FishError:
            raise
        except Exception as error:
            raise fault_in_game(type(round_.game), error, "bots") from None
        round_.play(move)
    if fault := round_.engine.fault or round_.fault:
        raise fault


@dataclass
class Tally:
    """One player's share of each game's win."""

    games: int = 0
    total: float = 0
    squares: float = 0

    def add(self, share: float) -> None:
        self.games += 1
        self.total += share
        self.squares += share * share

    @property
    def mean(self) -> float:
        return self.total / self.games

    @property
    def margin(self) -> float:
        """Half the width of the mean's 95% confidence interval, by the normal approximation."""
        if self.games < 2:
            return 1.0
        variance = max(0, self.squares - self.total * self.mean) / (self.games - 1)
        # A few games that all went one way prove little.
        return _Z_95 * sqrt(max(variance, 1 / self.games) / self.games)


@dataclass
class Simulation:
    rules: Rules
    levels: tuple[str, ...]
    seed: int
    wins: list[Tally]
    starter: Tally = field(default_factory=Tally)
    asks: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    rounds: list[Round] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [f"{level}-{seat + 1}" for seat, level in enumerate(self.levels)]

    def add(self, round_: Round, first: SeatNo) -> None:
        winners = round_.engine.winners()
        for seat, tally in [*enumerate(self.wins), (first, self.starter)]:
            tally.add((seat in winners) / max(1, len(winners)))
        self.asks[round_.engine.turns] += 1
        self.endings[round_.game.ending] += 1

    def as_json(self) -> dict[str, Any]:
        games = self.starter.games
        return {
            "wins": [tally.mean for tally in self.wins],
            "asks": sum(self.asks.elements()) / games,
            "margins": [tally.margin for tally in self.wins],
            "starter_wins": self.starter.mean,
            "starter_margin": self.starter.margin,
            "fewest_asks": min(self.asks),
            "most_asks": max(self.asks),
            "endings": dict(self.endings.most_common()),
            "game": self.rules.game,
            "rules": dict(self.rules.values),
            "levels": list(self.levels),
            "games": games,
            "seed": self.seed,
        }

    def replays_json(self) -> list[dict[str, Any]]:
        names = self.names
        return [
            {
                "game": self.rules.game,
                "rules": dict(self.rules.values),
                "players": names,
                "events": [event.as_json(names) for event in round_.in_hindsight()],
                "result": {
                    "winners": [names[seat] for seat in round_.engine.winners()],
                    "verified": False,  # there are no signatures or proofs to check
                    "cheaters": [],
                    "dropped": [],
                    "left": [],
                    "cancelled": False,
                },
            }
            for round_ in self.rounds
        ]


def simulate(
    rules: Rules,
    levels: Sequence[str],
    games: int,
    seed: int | None = None,
    keep_events: bool = False,
    make: Callable[[str, random.Random], Bot] = make_bot,
    progress: Callable[[int], object] = lambda played: None,
) -> Simulation:
    """Play so many games, with a seat for each level. The seats take turns to start.

    `progress` is told how many have been played.
    """
    rules.check(len(levels))
    if games < 1:
        raise FishError("There is nothing to simulate: ask for one game or more.")
    if seed is None:
        seed = random.randrange(10**9)
    simulation = Simulation(rules, tuple(levels), seed, [Tally() for _ in levels])
    for number in range(games):
        rng = random.Random(f"{seed}/{number}")
        pile = rng.sample(rules.deck.cards, len(rules.deck.cards))
        first = number % len(levels)
        round_ = Round(rules, len(levels), first)
        play_out(round_, [make(level, random.Random(rng.getrandbits(64))) for level in levels], rng, pile)
        simulation.add(round_, first)
        progress(number + 1)
        if keep_events:
            simulation.rounds.append(round_)
    return simulation
