"""Refuses an operation that can never be done, while the game's line that asked for it can be named."""

from collections.abc import Mapping, Sequence
from dataclasses import fields

from p2p_fish.engine.model.decks import Deck
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.moves import BACK, as_cards
from p2p_fish.engine.model.operations import (
    Announce,
    Claim,
    Deal,
    Draw,
    Flip,
    Give,
    Interrupt,
    Lay,
    NewCardIs,
    Operation,
    Pass,
    PickUp,
    Reveal,
    SetOut,
    Shift,
    Take,
)
from p2p_fish.engine.model.zones import HAND, OUT, PILE, Zone

_ENGINES_EVENTS = ("leave", "end")
HOW_TO_LAY_FACE_DOWN = (
    'To put cards face down, name them in `cards=`, and Lay(move.cards, zone) to a zone seen by "nobody"'
)


def check_operation(work: object, zones: Sequence[Zone], deck: Deck, players: int) -> None:
    if not isinstance(work, Claim | Operation):
        if isinstance(work, type):
            raise Mistake(f"{work.__name__} needs its brackets, as in {work.__name__}()")
        raise Mistake(f"{work!r} is not something that the engine can do")
    name = type(work).__name__
    for field in fields(work):
        part, value = field.name, getattr(work, field.name)
        if value is field.default:
            continue
        if part == "to" and isinstance(work, Give | Pass) and isinstance(value, Zone):
            way = HOW_TO_LAY_FACE_DOWN if isinstance(work, Pass) else "For a zone, write Lay(cards, zone)"
            raise Mistake(f"the `to` of {name} is a seat's number. {way}")
        if part == "players":
            for seat in value:
                check_seat(seat, players, f"each of the `players` of {name}")
            if len(set(value)) < len(value):
                raise Mistake(f"{name} names a player twice")
        elif part in ("player", "holder", "target", "first") or (
            part == "to" and isinstance(work, Give | Pass)
        ):
            check_seat(value, players, f"the `{part}` of {name}")
        elif part in ("source", "to", "zone", "one", "other", "replaced"):
            _check_zone(work, part, value, zones, players)
        elif part in ("step", "kind", "event", "reason", "otherwise") or (
            part == "what" and isinstance(work, Lay)
        ):
            if not isinstance(value, str):
                raise Mistake(f"the `{part}` of {name} must be text, and is {value!r}")
            if part in ("kind", "event") and value in _ENGINES_EVENTS:
                raise Mistake(f'only the engine makes "{value}" events: choose another word')
        elif part in ("count", "keep", "size", "place", "other_place", "at", "places", "each") and not (
            value is None and isinstance(work, PickUp)
        ):
            _check_numbers(value, part, name, players)
    if isinstance(work, Claim | Announce | SetOut):
        cards = [work.card] if isinstance(work, NewCardIs) else as_cards(work.cards)
        if isinstance(work, Lay) and None in cards:
            raise Mistake(f"a move's `hidden` card is only for Pass. {HOW_TO_LAY_FACE_DOWN}")
        check_cards([card for card in cards if card != BACK or not isinstance(work, Lay)], deck)
    if isinstance(work, Lay) and work.replaced and not work.at:
        raise Mistake("Lay needs `at`, to say which card is `replaced`")
    if isinstance(work, Interrupt) and not (isinstance(work.seconds, int | float) and 0 < work.seconds <= 60):
        raise Mistake(f"the `seconds` of Interrupt must be a number up to 60, and is {work.seconds!r}")
    if isinstance(work, Take) and work.player == work.holder:
        raise Mistake("a player can't Take from their own hand")
    if isinstance(work, Flip) and work.source == PILE and work.to is None:
        raise Mistake("a card flipped from the pile must go somewhere: give Flip a `to`")
    if isinstance(work, Shift) and len(set(work.places)) < len(work.places):
        raise Mistake("Shift names a place twice")
    if (
        isinstance(work, Draw | PickUp) or (isinstance(work, Deal) and work.to == HAND)
    ) and HAND not in zones:
        raise Mistake(f"{name} gives cards to a hand, so HAND must be in the game's `zones`")


def check_seat(seat: object, players: int, role: str) -> None:
    if type(seat) is not int:
        raise Mistake(f"{role} must be a seat's number, and is {seat!r}")
    if not 0 <= seat < players:
        raise Mistake(f"there is no seat {seat}: the seats are 0 to {players - 1}")


def check_cards(cards: Sequence[object], deck: Deck) -> None:
    for card in cards:
        if card == BACK:
            raise Mistake(
                'a card that is laid face down is "?" to the game: use it once it has been turned up'
            )
        if not (isinstance(card, str) and card in deck.place):
            raise Mistake(f"{card!r} is not a card of the deck, such as {deck.cards[0]!r}")


def _check_numbers(value: object, part: str, name: str, players: int) -> None:
    numbers: Sequence[object] = [value]
    if part == "each" and isinstance(value, Mapping):
        numbers = list(value.values())
        for seat in value:
            check_seat(seat, players, "whoever is dealt to")
    elif part == "places":
        if not isinstance(value, Sequence):
            raise Mistake(f"the `places` of {name} must be a list, and is {value!r}")
        numbers = value
    for number in numbers:
        if not isinstance(number, int) or number < 0:
            raise Mistake(f"the `{part}` of {name} must be a whole number, 0 or more, and is {number!r}")


def _check_zone(work: object, part: str, zone: object, zones: Sequence[Zone], players: int) -> None:
    name = type(work).__name__
    if not isinstance(zone, Zone):
        raise Mistake(f"the `{part}` of {name} must be a Zone, and is {zone!r}")
    if zone.name in (PILE.name, HAND.name, OUT.name):
        fits = {
            PILE.name: part == "source" and isinstance(work, Flip | Shift),
            HAND.name: isinstance(work, Deal | Reveal | SetOut),
            OUT.name: part in ("to", "replaced") and isinstance(work, Shift | Lay | SetOut),
        }
        if not fits[zone.name]:
            raise Mistake(f"{name} can't have {zone.name.upper() or 'OUT'} as its `{part}`")
    elif not any(each.name == zone.name for each in zones):
        raise Mistake(f'the zone "{zone.name}" is not in the game\'s `zones`')
    elif zone.owner is not None and not (zone.each and zone.owner in range(players)):
        raise Mistake(f'seat {zone.owner!r} has no zone "{zone.name}"')
    elif isinstance(work, Deal) and not zone.each:
        raise Mistake(f'only a zone that each player has can be dealt to: Shift cards to "{zone.name}"')
