"""Finds whether a game's file needs to know the cards that are laid in a zone that nobody sees.

Up to release 2 every computer knew them, so a file could count or compare them, and such a file must still
play. It is the only kind whose face-down cards are no secret. One that merely keeps a move is not of it.
"""

import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.run.open_dealer import OpenDealer
from p2p_fish.engine.run.round import Round
from p2p_fish.engine.run.trying import fault_in_move

_GAMES = 8
_ENOUGH_MOVES, _LONGEST_GAME = 400, 2000


def reads_face_down(rules: Rules, players: int) -> bool:
    """Play some seeded games with those cards known, and again with them hidden. Does one go otherwise?"""
    return _reads_face_down(rules.revision, rules, players)


@lru_cache(maxsize=64)
def _reads_face_down(revision: str, rules: Rules, players: int) -> bool:
    """`revision` is for the cache: two versions of a file can have equal rules."""
    moves = 0
    for seed in range(_GAMES):
        known = list(islice(_story(rules, players, seed, lays_openly=True), _LONGEST_GAME))
        if known != list(islice(_story(rules, players, seed, lays_openly=False), len(known))):
            return True
        if (moves := moves + len(known)) > _ENOUGH_MOVES:
            break
    return False


def _story(rules: Rules, players: int, seed: int, lays_openly: bool) -> Iterator[object]:
    """Yield each choice of a random game, and what came of it. It stops short at a mistake."""
    rng, round_ = random.Random(seed), Round(rules, players, 0)
    engine, cards = round_.engine, rules.deck.cards
    engine.lays_openly = lays_openly
    dealer = OpenDealer(round_, rng.sample(cards, len(cards)), rng)
    seat = dealer.speaker()
    while seat is not None:
        asked, hand, told = engine.as_speaker(seat), round_.hand(seat), len(round_.events)
        try:
            moves = asked.moves(hand)
            move = rng.choice(moves)
        except Exception:
            return
        if fault_in_move(asked, move, hand):
            return
        round_.play(move)
        seat = dealer.speaker()
        if engine.fault:
            return
        said = [event for event in round_.events[told:] if not event.hops]
        yield moves, said, seat, engine.game.counts, engine.scores(), seat is None and engine.winners()
