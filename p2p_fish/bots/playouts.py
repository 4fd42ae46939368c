"""A player for any game: it plays each move out at random, on deals that fit what it has seen."""

import random
import time
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import inf

from p2p_fish.bots.deals import Guess, Tracker
from p2p_fish.engine.bases.match import Match
from p2p_fish.engine.model.bot import Bot, View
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
# A match is judged by the points of the deal, which takes longer playouts, and so more of them.
_MORE_IN_A_MATCH, _LONGEST_DEAL = 4, 250


class PlayoutBot(Bot):
    def __init__(self, rng: random.Random, effort: int) -> None:
        super().__init__(rng)
        self._effort = effort
        self._tracker: Tracker | None = None
        self._deadline, self._spent = 0.0, 0  # for the move that is being chosen

    def scores(self, view: View) -> list[float]:
        """All moves get the same deals and luck. The worse half is dropped at each stage."""
        self._deadline, self._spent = time.thread_time() + MAX_SECONDS, 0
        self._tracker = self._tracker or Tracker(view)
        self._tracker.catch_up(view)
        totals = dict.fromkeys(self.rng.sample(range(len(view.moves)), len(view.moves)), 0.0)
        effort = self._effort * (_MORE_IN_A_MATCH if isinstance(view.game, Match) else 1)
        stages = max(1, (len(totals) - 1).bit_length())
        for stage in range(1, stages + 1):
            while self._spent < effort * stage / stages and not self._is_late():
                deal, luck = self._tracker.deal(view, self.rng), self.rng.getrandbits(64)
                worth = {index: self._play_out(view, view.moves[index], deal, luck) for index in totals}
                if not self._is_late() or not any(totals.values()):
                    totals = {index: total + worth[index] for index, total in totals.items()}
            if stage < stages:
                better = sorted(totals, key=totals.__getitem__, reverse=True)[: (len(totals) + 1) // 2]
                totals = {index: totals[index] for index in better}
        return [totals.get(index, -inf) for index in range(len(view.moves))]

    def _is_late(self) -> bool:
        return time.thread_time() > self._deadline

    def _play_out(self, view: View, move: Move, guess: Guess, luck: int) -> float:
        self._spent += 1
        if self._is_late():
            return -inf
        try:
            return self._worth_of(view, move, guess, luck)
        except Exception:  # a guessed hand can be one that the rules never let arise
            return 0

    def _worth_of(self, view: View, move: Move, guess: Guess, luck: int) -> float:
        round_ = Round.supposing(view, guess.hands, guess.face_down)
        moves = self._play_on(round_, move, guess, luck)
        if isinstance(round_.game, Match):
            return _worth_of_deal(round_.game, moves, view.seat)
        before = round_.engine.scores()
        for played in islice(moves, _FAR):
            if not played % _NEAR and round_.engine.scores() != before:
                break
        return _worth(round_, view.seat)

    def _play_on(self, round_: Round, move: Move, guess: Guess, luck: int) -> Iterator[int]:
        """Make this move, and then random ones. After each, yield how many have been made."""
        rng = random.Random(luck)
        dealer = OpenDealer(round_, guess.pile.copy(), rng)
        for played in count(1):
            round_.play(move)
            self._spent += 1
            seat = dealer.speaker()
            yield played
            if seat is None or self._is_late():
                return
            moves = round_.moves(seat)
            move = moves[int(rng.random() * len(moves))]


def lead_of(match: Match, points: Sequence[int], me: int) -> float:
    """Return how much better these points are for our side than for the others."""
    rivals = [points[seat] for seat in match.seats if match.side(seat) != match.side(me)]
    return (points[me] - sum(rivals) / len(rivals)) * (-1 if match.lowest_wins else 1)


def _worth_of_deal(match: Match, moves: Iterator[int], me: int) -> float:
    deals = len(match.sheet)
    for _ in islice(moves, _LONGEST_DEAL):
        if len(match.sheet) > deals:
            return lead_of(match, match.sheet[deals].points, me)
    return 0


def _worth(round_: Round, me: int) -> float:
    """The lead over the nearest rival, whether the game's winners score high or low."""
    winners, scores = round_.engine.winners(), round_.engine.scores()
    rivals = [seat for seat in round_.game.seats if (seat in winners) != (me in winners)]
    if not (rivals and winners):
        return 0
    margin = min(_MOST_POINTS, *(abs(scores[me] - scores[seat]) for seat in rivals))
    worth = margin + (_HAVING_WON if round_.game.ending else _WINNING)
    return worth / len(winners) if me in winners else -worth
