"""The table just after each event, for faces that show one thing at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.zones import HAND

Hands = tuple[frozenset[Card] | None, ...]
"""Each seat's cards, where they are known."""


class Moment(NamedTuple):
    """What an event's own layout doesn't hold of the table just after it."""

    hands: Hands
    scores: list[int]
    turn: SeatNo | None


def turn_after(event: Event, past: Sequence[Moment]) -> SeatNo | None:
    if event.kind == "turn":
        return event.player
    return past[-1].turn if past and event.kind not in ("end", "score") else None


def scores_after_each(events: Sequence[Event], past: Sequence[Moment], now: list[int]) -> list[list[int]]:
    """A game gives scores only between steps. Each changes with the event that seems to have earned it."""
    before = past[-1].scores if past else [0] * len(now)
    changes_at = [_earned_at(events, seat) for seat in range(len(now))]
    return [
        [new if number >= at else old for old, new, at in zip(before, now, changes_at, strict=True)]
        for number in range(len(events))
    ]


def _earned_at(events: Sequence[Event], seat: int) -> int:
    """Return the seat's `score`, else the last event that puts cards before it, else moves any of its."""
    won, moved = [], []
    for number, event in enumerate(events):
        if (event.kind, event.player) == ("score", seat):
            return number
        for hop in event.hops[:1]:
            (zone, receiver), (_, giver) = hop.to, hop.source
            if receiver == seat and zone != HAND.name:
                won.append(number)
            elif seat in (giver, receiver):
                moved.append(number)
    return (won or moved or [0])[-1]
