"""Any game's zones in words: what each player has, and what lies between them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from p2p_fish.client.cards import rank_name, rank_of
from p2p_fish.client.printing import indented
from p2p_fish.faces.text import match_lines
from p2p_fish.faces.text.card_text import BACK, grouped
from p2p_fish.faces.text.phrases import labelled, noted
from p2p_fish.locale.messages import Message, Plural, joined, listed, worded

if TYPE_CHECKING:
    from p2p_fish.view.model import SeatView, TableView
    from p2p_fish.view.picture import CardGroup, ZoneView


def zones(view: TableView, scene: Sequence[ZoneView] = ()) -> Sequence[ZoneView]:
    """Return the view's zones, or a scene's, with each card of a deck of sets as it is spoken."""
    if not (faces := view["game"].get("faces")):
        return scene or view["zones"]

    def spoken(cards: Sequence[str | None]) -> list[Any]:
        return [card and worded(faces[card]["words"]) for card in cards]

    copies = [zone | {"cards": spoken(zone["cards"])} for zone in scene or view["zones"]]
    for zone in copies:
        zone.pop("orders", None)
        if "sets" in zone:
            zone["sets"] = list(map(spoken, zone["sets"]))
    return copies


def zones_of(view: TableView, owner: str | None) -> list[ZoneView]:
    return [zone for zone in zones(view) if zone["owner"] == owner]


def _own_hand(view: TableView) -> ZoneView | None:
    return next((zone for zone in zones_of(view, view["you"]) if zone["name"] == "hand"), None)


def _sorted_by(view: TableView, order: str) -> CardGroup | None:
    orders = zone.get("orders", []) if (zone := _own_hand(view)) else []
    return next(iter([each for each in orders if each["code"] == order] or orders), None)


def is_by_suit(view: TableView, order: str) -> bool:
    way = _sorted_by(view, order)
    return bool(way and way["code"] == "suit")


def own_hand(view: TableView, order: str = "") -> list[list[str]]:
    """Return the player's cards in groups, sorted in the way with this code or else in the game's."""
    cards = source["cards"] if (source := _sorted_by(view, order) or _own_hand(view)) else []
    return grouped([card for card in cards if card], is_by_suit(view, order))


def own_melds(view: TableView) -> list[str]:
    return _melds(zone) if (zone := _own_hand(view)) else []


def _melds(hand: ZoneView) -> list[str]:
    return indented(
        *(
            labelled(group["label"], " ".join(group["cards"]))
            for group in hand.get("groups", [])
            if group["cards"]
        )
    )


def opened_hands(view: TableView) -> list[str]:
    return [
        line
        for zone in zones(view)
        if zone["name"] == "hand" and zone["owner"] != view["you"] and any(zone["cards"])
        for line in (
            Message("line.opened", "{name} holds: {cards}", name=zone["owner"], cards=contents(zone)),
            *_melds(zone),
        )
    ]


def counted_cards(count: int) -> str:
    cards = Plural("words.cards", "{count} card", "{count} cards", count)
    return cards if count else Message("words.no-cards", "no cards")


def holdings(seat: SeatView, view: TableView) -> str:
    """Return "7 cards, 1 pair (sevens)", and then what else lies before this player."""
    own = zones_of(view, seat["name"])
    hand = [counted_cards(zone["count"]) for zone in own if zone["name"] == "hand"]
    ranks = [set(map(rank_of, cards)) for zone in own for cards in zone.get("sets", [])]
    score = seat["score"]
    if ranks and all(len(kinds) == 1 and "" not in kinds for kinds in ranks):
        names = joined([rank_name(kinds.pop()) for kinds in ranks], ", ")
        score = noted(score, [names])
    others = [
        labelled(zone["title"], contents(zone))
        for zone in own
        if zone["count"] and zone["name"] != "hand" and zone["shape"] not in ("sets", "grid")
    ]
    return joined(
        [joined([*hand, score, match_lines.seat_notes(view).get(seat["name"])], ", "), *others], "; "
    )


def contents(zone: ZoneView) -> str:
    """Return "30 cards", "8H, on top of 4 more" or "7H ## 9C"."""
    cards = zone["cards"]
    if not any(cards) or (zone["shape"] == "stack" and not cards[-1]):
        return counted_cards(zone["count"])
    if zone["shape"] == "stack" and zone["count"] > 1:
        return Plural(
            "line.on-top",
            "{card}, on top of {count} more",
            "{card}, on top of {count} more",
            zone["count"] - 1,
            card=cards[-1],
        )
    if "played_by" in zone:
        return match_lines.played(cards, zone["played_by"])
    if "sets" in zone:
        return ", ".join(" ".join(each) for each in zone["sets"])
    return (" " if all(rank_of(card or "AS") for card in cards) else ", ").join(
        card or BACK for card in cards
    )


def _sentence(title: str, text: str) -> str:
    return Message("line.zone", "{title}: {cards}.", title=title, cards=text)


def middle(view: TableView, with_pile: bool = True) -> list[str]:
    """Return what belongs to nobody, but for the grids, and the game's own note."""
    lines = [
        _sentence(zone["title"], contents(zone))
        for zone in zones_of(view, None)
        if zone["shape"] != "grid" and (with_pile or (zone["name"] != "pile" and zone["count"]))
    ]
    return [*lines, *filter(None, [view["game"]["note"]])]


def face_up_before_players(view: TableView) -> list[str]:
    """Return the cards that players have put down and may have to be beaten or followed."""
    shown: dict[str, list[ZoneView]] = {}
    for zone in zones(view):
        if zone["owner"] and zone["name"] != "hand" and zone["shape"] == "fan" and any(zone["cards"]):
            shown.setdefault(zone["name"], []).append(zone)
    return [
        _sentence(same[0]["title"], listed(noted(contents(zone), [zone["owner"]]) for zone in same))
        for same in shown.values()
    ]


def hides_places(view: TableView) -> bool:
    """Tell whether players must remember what lies where, so that nothing lasting may tell it."""
    return not view["outcome"] and any(zone["shape"] == "grid" for zone in zones(view))


def grids(view: TableView, scene: Sequence[ZoneView] = ()) -> list[str]:
    """Return every grid as it lies at this moment."""
    return [
        line
        for zone in zones(view, scene)
        if zone["shape"] == "grid" and zone["count"]
        for line in _grid(zone)
    ]


def _grid(zone: ZoneView) -> list[str]:
    spots = list(zip(zone["places"], zone["cards"], strict=True))
    width = max(len(place) for place in zone["places"]) + 2
    cells = [
        (f"[{place}]" if card else " --" if card == "" else f" {place}").ljust(width) for place, card in spots
    ]
    rows = [cells[start : start + zone["columns"]] for start in range(0, len(cells), zone["columns"])]
    face_up = [
        Message("grid.card", "{card} at {place}", card=card, place=place) for place, card in spots if card
    ]
    lines = [_sentence(noted(zone["title"], [zone["owner"]]), counted_cards(zone["count"]))]
    lines += [f"  {' '.join(row)}".rstrip() for row in rows]
    if face_up:
        lines.append(Message("grid.face-up", "Face up now: {cards}.", cards=listed(face_up)))
    elif not zone["owner"]:
        lines.append(Message("grid.none-up", "Face up now: none."))
    return lines
