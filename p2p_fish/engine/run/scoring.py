"""Asks a game for its scores and its winners, and ranks its players."""

from collections.abc import Collection, Iterable, Sequence

from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import SeatNo


def scores_of(game: Game) -> list[int]:
    scores = [game.score(seat) for seat in range(len(game.counts))]
    for score in scores:
        if not (isinstance(score, int) and abs(score) < 10**9):
            raise Mistake(f"`score` must return a whole number, and returned {score!r}")
    return list(map(int, scores))


def winners_of(game: Game, barred: Collection[SeatNo]) -> tuple[SeatNo, ...]:
    """Someone who is barred or has gone can't win, nor can their side."""
    out = {*barred, *game.left}
    out.update(*[side for side in game.rules.sides(len(game.counts)) if not out.isdisjoint(side)])
    seats = [seat for seat in range(len(game.counts)) if seat not in out]
    winners = game.winners(seats.copy()) if seats else ()
    if not isinstance(winners, Iterable):
        raise Mistake(f"`winners` must return a list of seats, and returned {winners!r}")
    return tuple(filter(set(winners).__contains__, seats))


def places_of(game: Game, barred: Collection[SeatNo]) -> list[int]:
    """Return each seat's place from 1: the winners, then the winners among the rest, and the barred last."""
    everyone = range(len(game.counts))
    places: dict[SeatNo, int] = {}
    while len(places) < len(everyone):
        rest = [seat for seat in everyone if seat not in places]
        staying = [seat for seat in rest if seat not in barred and seat not in game.left]
        best = winners_of(game, {*places, *barred}) or _best_scores(game, staying, places) or rest
        places |= dict.fromkeys(best, len(places) + 1)
    return [places[seat] for seat in everyone]


def _best_scores(game: Game, seats: Sequence[SeatNo], ahead: Collection[SeatNo]) -> list[SeatNo]:
    """Rank by score where a game's `winners` names none of these seats. Those ahead show if low is good."""
    scores = scores_of(game)
    low_wins = game.lowest_wins or any(scores[one] < scores[other] for one in ahead for other in seats)
    best = (min if low_wins else max)((scores[seat] for seat in seats), default=0)
    return [seat for seat in seats if scores[seat] == best]
