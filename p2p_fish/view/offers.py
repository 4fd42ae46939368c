"""A player's legal moves, as a face offers them."""

from collections.abc import Sequence
from typing import cast

from p2p_fish.engine.model.moves import Hand, Move, SeatNo
from p2p_fish.engine.model.parts import Choose, Moves, Parts
from p2p_fish.engine.model.picks import Pick
from p2p_fish.engine.model.zones import HAND
from p2p_fish.engine.run.telling import Teller
from p2p_fish.view.picture import OfferView, PartsView, PickView
from p2p_fish.view.verbs import as_command
from p2p_fish.view.zones import zone_id


def offers_of(
    moves: Sequence[Move], hand: Hand, you: SeatNo, teller: Teller, names: Sequence[str]
) -> list[OfferView]:
    with_parts = moves.parts if isinstance(moves, Moves) else ()
    offers: list[OfferView] = [
        {
            "words": as_command(next(parts.examples()).words(names)),
            "label": teller.label(parts.move),
            "picks": [],
            "parts": _parts(parts, you, names),
        }
        for parts in with_parts
    ]
    verbs = [parts.move.verb for parts in with_parts]
    for offer, verb in zip(offers, verbs, strict=True):
        if verbs.count(verb) > 1:
            offer["group"] = teller.group_label(verb)
    whole = [move for move in moves if not any(parts.fits(move) for parts in with_parts)]
    return [*(_offer(move, hand, teller, names) for move in whole), *offers]


def refusals_of(moves: Sequence[Move], hand: Hand, teller: Teller) -> dict[str, str]:
    """Say why each card of the hand can't be played, where a move is one card of it and others can."""
    verbs = {move.verb for move in moves if move.cards}
    if len(verbs) != 1 or any(move.cards[1:] or move.seats for move in moves):
        return {}
    playable = {card for move in moves for card in move.cards}
    return {card: teller.why_not([*verbs, card], hand) for card in hand if card not in playable}


def _offer(move: Move, hand: Hand, teller: Teller, names: Sequence[str]) -> OfferView:
    _, label, picks = teller.offer(move, hand)
    offer: OfferView = {
        "words": as_command(move.words(names)),
        "label": label,
        "picks": list(map(_pick, picks)),
    }
    if seconds := teller.unasked_after(move):
        offer["unasked_after"] = seconds
    return offer


def _parts(parts: Parts, you: SeatNo, names: Sequence[str]) -> PartsView:
    view: PartsView = {
        "kind": "players",
        "prompt": parts.prompt,
        "words": as_command(parts.move.words(names)),
        "cards": list(parts.cards),
        "zone": "",
        "least": len(parts.cards),
        "most": len(parts.cards),
        "players": [],
    }
    if isinstance(parts, Choose):
        least, most = parts.counts[0], parts.counts[-1]
        return view | {"kind": "cards", "zone": zone_id(HAND.of(you).id), "least": least, "most": most}
    return view | {"players": [names[seat] for seat in parts.seats]}


def _pick(pick: Pick) -> PickView:
    extras = {
        "zone": pick.zone and zone_id(pick.zone.id),
        "cards": list(pick.cards),
        "group": pick.group,
        "sign": pick.sign,
        "prompt": pick.prompt,
    }
    shown = {"kind": pick.kind, "value": pick.value, "label": pick.label}
    view = cast(PickView, shown | {key: value for key, value in extras.items() if value})
    if pick.kind == "option" and pick.value.isdecimal() and not pick.sign:
        view["number"] = int(pick.value)
    return view
