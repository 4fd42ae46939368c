"""A legal move as a face offers it: a label, and the picks that make it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from p2p_fish.engine.model.decks import Card, Deck
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.model.operations import Draw, Effect, Flip, PickUp
from p2p_fish.engine.model.wording import Words
from p2p_fish.engine.model.zones import HAND, PILE, Layout, Zone, place_name


@dataclass(frozen=True)
class Pick:
    """One tap or key. view/picture.py says what each kind means to a face."""

    kind: Literal["card", "place", "player", "option"]
    value: str
    label: str
    zone: Zone | None = None
    cards: Sequence[Card] = ()
    group: str = ""
    sign: str = ""


def usual_label(move: Move, say: Words) -> str:
    cards = move.cards or [card for card in (move.shown or move.hidden,) if card]
    parts = [
        move.verb.replace("-", " ").capitalize(),
        "" if move.target is None else say.name(move.target),
        say.cards(cards) if cards else "",
        (f"({say.deck.say(move.what)})" if cards else say.deck.say(move.what)) if move.what else "",
    ]
    return " ".join(filter(None, parts))


def usual_picks(
    move: Move, effects: Sequence[Effect], seat: SeatNo, layout: Layout, say: Words
) -> list[Pick]:
    """The move's cards, its player and its option. A move with none of these is a tap where its card lies."""
    deck = say.deck
    cards = move.cards or [card for card in (move.shown or move.hidden,) if card]
    picks = [Pick("card", card, deck.say(card), HAND.of(seat), (card,)) for card in cards]
    if move.target is not None:
        picks.append(Pick("player", say.names[move.target], say.names[move.target]))
    source = next(filter(None, (_source(effect, seat, layout) for effect in effects)), None)
    if source and (source.value or not (picks or move.what)):
        picks.append(source)
    if move.what and not (source and source.value == move.what):
        picks.append(Pick("option", move.what, deck.say(move.what), sign=_sign(move.what, deck)))
    return picks


def _source(effect: Effect, seat: SeatNo, layout: Layout) -> Pick | None:
    if not isinstance(effect, Draw | Flip | PickUp):
        return None
    zone = PILE if isinstance(effect, Draw) else effect.source
    if zone.each and zone.owner is None:
        zone = zone.of(seat)
    if isinstance(effect, Flip) and effect.place:
        return Pick("place", str(effect.place), place_name(effect.place, len(layout.zones[zone.id])), zone)
    return Pick("place", "", zone.title or zone.name, zone)


def _sign(what: str, deck: Deck) -> str:
    return what if what in deck.place or deck.having(what) else ""
