"""Which moves a game has: those in its `verbs`, or else those that come up when it is played at random."""

import contextlib
import random
from collections.abc import Iterator, Sequence
from functools import lru_cache

from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.run.open_dealer import OpenDealer
from p2p_fish.engine.run.round import Round
from p2p_fish.engine.run.telling import Teller, WordedMove
from p2p_fish.locale.messages import Message

_GAMES = 4
_MOVES_A_GAME = 60
_KINDS = {"card": "CARD", "place": "PLACE", "player": "PLAYER", "option": "CHOICE"}


@lru_cache(maxsize=16)
def usage(rules: Rules, names: tuple[str, ...]) -> dict[str, str]:
    """Return a line of help for each verb. A game's mistakes are reported where it is played, not here."""
    names = (*names, "Ben", "Cy", "Di", "Ed", "Flo")[: max(len(names), rules.info.players[0])]
    with contextlib.suppress(Exception):
        if verbs := Round(rules, len(names), 0).game.verbs:
            return {shape.split()[0]: _help(shape, about) for shape, about in verbs.items()}
    fullest: dict[str, WordedMove] = {}
    fewest: dict[str, int] = {}
    with contextlib.suppress(Exception):
        for offer in _offers(rules, names):
            verb, size = offer.move.verb, len(offer.picks)
            fewest[verb] = min(size, fewest.get(verb, size))
            if verb not in fullest or size > len(fullest[verb].picks):
                fullest[verb] = offer
    return {verb: _line(offer, fewest[verb], names) for verb, offer in fullest.items()}


def _offers(rules: Rules, names: Sequence[str]) -> Iterator[WordedMove]:
    """Yield the first seat's offers. These games are made up, and tell nothing about a real one."""
    rng = random.Random(0)
    for _ in range(_GAMES):
        round_ = Round(rules, len(names), 0)
        dealer = OpenDealer(round_, rng.sample(rules.deck.cards, len(rules.deck.cards)), rng)
        for _ in range(_MOVES_A_GAME):
            if (seat := dealer.speaker()) is None:
                break
            moves = round_.moves(seat)
            if seat == 0 and round_.is_choice(seat):
                teller = Teller(round_.engine, names, seat)
                yield from (teller.offer(move, round_.hand(seat)) for move in moves)
            round_.play(rng.choice(moves))


def _line(offer: WordedMove, needed: int, names: Sequence[str]) -> str:
    """`needed` is how many of its picks every move with this verb has."""
    verb, *rest = offer.move.words(names)
    if not rest:
        return _help(verb, offer.label)
    parts = [_KINDS[pick.kind] for pick in offer.picks]
    shape = [verb, *parts[:needed], *(f"[{part}]" for part in parts[needed:])]
    example = " ".join([verb, *rest])
    return _help(" ".join(shape), Message("usage.example", 'as in "{example}"', example=example))


def _help(shape: str, about: str) -> str:
    return Message("usage.line", "{shape}: {about}", shape=shape, about=about)
