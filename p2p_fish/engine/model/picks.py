"""A legal move as a face offers it: a label, and the picks that make it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from p2p_fish.engine.model.decks import SUITS, Card, Deck
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.model.operations import Draw, Effect, Flip, PickUp
from p2p_fish.engine.model.wording import Words
from p2p_fish.engine.model.zones import HAND, PILE, Layout, Zone, place_name
from p2p_fish.locale.messages import Message, joined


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
    prompt: str = ""  # asks for a pick like this one


def usual_label(move: Move, say: Words) -> str:
    """Return the move as it is typed, with its cards in words. A verb is never translated."""
    cards = move.cards or [card for card in (move.shown or move.hidden,) if card]
    what = move.what if _is_a_number(move) else say.deck.say(move.what)
    parts = [
        move.verb.replace("-", " ").capitalize(),
        "" if move.target is None else say.name(move.target),
        say.cards(cards) if cards else "",
        Message("label.aside", "({what})", what=what) if what and cards else what,
    ]
    return joined(parts)


def usual_picks(
    move: Move, effects: Sequence[Effect], seat: SeatNo, layout: Layout, say: Words
) -> list[Pick]:
    """The move's cards, its player and its option. A move with none of these is a tap where its card lies."""
    deck = say.deck
    cards = move.cards or [card for card in (move.shown or move.hidden,) if card]
    cards = () if move.seats else cards
    picks = [Pick("card", card, deck.say(card), HAND.of(seat), (card,)) for card in cards]
    if move.target is not None:
        picks.append(Pick("player", say.names[move.target], say.names[move.target]))
    source = next(filter(None, (_source(effect, seat, layout) for effect in effects)), None)
    if source and (source.value or not (picks or move.what)):
        picks.append(source)
    if move.what and not (source and source.value == move.what):
        picks.append(_option(move, deck))
    return picks


def usual_prompt(pick: Pick, deck: Deck) -> str:
    if pick.kind == "player":
        return Message("pick.player", "Choose a player.")
    if pick.kind != "option" or pick.value in deck.place:
        return Message("pick.card", "Choose a card.")
    if deck.kind == "standard" and pick.value in SUITS:
        return Message("pick.suit", "Choose a suit.")
    if pick.value.isdecimal():
        return Message("pick.number", "Choose a number.")
    return Message("pick.option", "Choose one of these.")


def _source(effect: Effect, seat: SeatNo, layout: Layout) -> Pick | None:
    if not isinstance(effect, Draw | Flip | PickUp):
        return None
    zone = PILE if isinstance(effect, Draw) else effect.source
    if zone.each and zone.owner is None:
        zone = zone.of(seat)
    if isinstance(effect, Flip) and effect.place:
        return Pick("place", str(effect.place), place_name(effect.place, len(layout.zones[zone.id])), zone)
    return Pick("place", "", zone.heading, zone)


def _option(move: Move, deck: Deck) -> Pick:
    what = move.what
    if _is_a_number(move):
        return Pick("option", what, what)
    return Pick("option", what, deck.say(what), sign=what if what in deck.place or deck.having(what) else "")


def _is_a_number(move: Move) -> bool:
    """A bid of 3 is a number, where an ask for "3" is for threes."""
    return move.what.isdecimal() and move.target is None and not move.cards
