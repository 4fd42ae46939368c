"""What the seats of a game get to see and are told, so that its author can spot a secret that isn't kept."""

from collections.abc import Iterable

from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.model.operations import HoldsAny, HoldsNone, NewCardIs, NewCardIsNot
from p2p_fish.engine.model.zones import HAND
from p2p_fish.engine.run.round import Round

_PROVES: dict[type, str] = {
    HoldsAny: "that the hand holds one of certain cards",
    HoldsNone: "that the hand holds none of certain cards",
    NewCardIs: "what the hand's new card is",
    NewCardIsNot: "what the hand's new card is not",
}


class Secrets:
    def __init__(self) -> None:
        self._sights: dict[str, None] = {}
        self._proofs: dict[str, None] = {}

    def lines(self) -> list[str]:
        return [*self._sights, *self._proofs]

    def hear_claims(self, move: Move, claims: Iterable[object]) -> None:
        for claim in claims:
            if proves := _PROVES.get(type(claim)):
                self._proofs[f'the move "{move.verb}" tells everyone {proves}'] = None

    def hear_events(self, round_: Round) -> None:
        seats = range(len(round_.game.counts))
        for event, *as_seen in zip(round_.seen_by(None), *map(round_.seen_by, seats), strict=True):
            if event.cards:
                seers = {seat for seat, seen in enumerate(as_seen) if any(seen.cards)}
                self._sights[f'"{event.kind}"{_way(event)}: {_who(event, seers)}'] = None


def _way(event: Event) -> str:
    if not event.hops:
        return ""
    source, to = (name or "out" for name, _ in (event.hops[0].source, event.hops[0].to))
    return f", in {to}" if event.hops[0].source == event.hops[0].to else f", from {source} to {to}"


def _who(event: Event, seers: set[SeatNo]) -> str:
    if any(event.cards):
        return "everyone sees the cards"
    if event.hops and event.hops[0].source[0] == HAND.name and event.hops[0].spot.card:
        return "every computer knows the cards, because the game reads them before they are turned up"
    if not seers:
        return "nobody sees the cards"
    if seers == {event.player}:
        return "only that player sees the cards"
    return (
        "only the two players see the cards" if len(seers) == 2 else "only whoever gets the cards sees them"
    )
