"""A player for any game: it plays each move out at random, on deals that fit what it has seen."""

import random
import time

from p2p_fish.bots.deals import Tracker
from p2p_fish.engine.model.bot import Bot, View
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.run.open_dealer import OpenDealer
from p2p_fish.engine.run.round import Round

EFFORT = {"normal": 250, "hard": 1500}
"""How many moves a level plays out for one of its own. A count keeps a seeded simulation repeatable."""
MAX_SECONDS = 0.45  # of CPU, for a game whose moves are slow
# A long random playout is mostly noise. So it is judged as it stands once a score has changed, and it has
# gone the shorter of these ways, in moves.
_NEAR, _FAR = 14, 100
# What a playout is worth, in points of lead.
_MOST_POINTS, _WINNING, _HAVING_WON = 10, 0.75, 3


class PlayoutBot(Bot):
    def __init__(self, rng: random.Random, effort: int) -> None:
        super().__init__(rng)
        self._effort = effort
        self._tracker: Tracker | None = None

    def scores(self, view: View) -> list[float]:
        """All moves get the same deals and luck. The worse half is dropped at each stage."""
        self._deadline, self._spent = time.thread_time() + MAX_SECONDS, 0
        self._tracker = self._tracker or Tracker(view)
        self._tracker.catch_up(view)
        totals = dict.fromkeys(self.rng.sample(range(len(view.moves)), len(view.moves)), 0.0)
        stages = max(1, (len(totals) - 1).bit_length())
        for stage in range(1, stages + 1):
            while self._spent < self._effort * stage / stages and not self._is_late():
                deal, luck = self._tracker.deal(view, self.rng), self.rng.getrandbits(64)
                worth = {index: self._play_out(view, view.moves[index], *deal, luck) for index in totals}
                if not self._is_late() or not any(totals.values()):
                    totals = {index: total + worth[index] for index, total in totals.items()}
            if stage < stages:
                better = sorted(totals, key=totals.__getitem__, reverse=True)[: (len(totals) + 1) // 2]
                totals = {index: totals[index] for index in better}
        return [totals.get(index, float("-inf")) for index in range(len(view.moves))]

    def _is_late(self) -> bool:
        return time.thread_time() > self._deadline

    def _play_out(
        self, view: View, move: Move, hands: list[list[Card]], pile: list[Card], luck: int
    ) -> float:
        self._spent += 1
        if self._is_late():
            return -1 - _MOST_POINTS - _HAVING_WON  # worse than any move that was tried
        rng = random.Random(luck)
        round_ = Round.supposing(view, hands)
        dealer = OpenDealer(round_, pile.copy(), rng)
        before = round_.engine.scores()
        try:
            for played in range(1, _FAR):
                round_.play(move)
                self._spent += 1
                if (seat := dealer.speaker()) is None or self._is_late():
                    break
                if not played % _NEAR and round_.engine.scores() != before:
                    break
                moves = round_.moves(seat)
                move = moves[int(rng.random() * len(moves))]
        except Exception:  # a guessed hand can be one that the rules never let arise
            return 0
        return _worth(round_, view.seat)


def _worth(round_: Round, me: int) -> float:
    """The lead over the nearest rival, whether the game's winners score high or low."""
    winners, scores = round_.engine.winners(), round_.engine.scores()
    rivals = [seat for seat in round_.game.seats if (seat in winners) != (me in winners)]
    if not (rivals and winners):
        return 0
    margin = min(_MOST_POINTS, *(abs(scores[me] - scores[seat]) for seat in rivals))
    worth = margin + (_HAVING_WON if round_.game.ending else _WINNING)
    return worth / len(winners) if me in winners else -worth
