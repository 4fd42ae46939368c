"""Any game's zones in words: what each player has, and what lies between them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2p_fish.engine.model.decks import rank_name
from p2p_fish.faces.text.card_text import BACK, rank_of
from p2p_fish.faces.text.sentences import playing
from p2p_fish.locale.messages import listed
from p2p_fish.text import counted

if TYPE_CHECKING:
    from collections.abc import Sequence

    from p2p_fish.view.picture import ZoneView
    from p2p_fish.view.status import PlayerStatus, Status


def on_show(status: Status) -> Status:
    """Return the round that can be seen: for one who waits for the next, the round in play."""
    return status.get("meanwhile") or status


def zones_of(status: Status, owner: str | None) -> list[ZoneView]:
    return [zone for zone in status.get("zones", []) if zone["owner"] == owner]


def score(player: PlayerStatus, status: Status) -> str:
    return counted(player["score"], playing(status)["scored_in"])


def holdings(player: PlayerStatus, status: Status) -> str:
    """Return "7 cards, 1 pair (sevens)", and then what else lies before this player."""
    own = zones_of(status, player["name"])
    hand = [counted(zone["count"], "card") for zone in own if zone["name"] == "hand"]
    sets = [cards for zone in own for cards in zone.get("sets", [])]
    ranks = [set(map(rank_of, cards)) for cards in sets]
    of_a_kind = [rank_name(rank) for kinds in ranks for rank in kinds if rank and len(kinds) == 1]
    points = [score(player, status)]
    if sets and len(of_a_kind) == len(sets):
        points[0] += f" ({', '.join(of_a_kind)})"
    elif playing(status)["scored_in"] == "card":
        points = [f"score {player['score']}"] * (player["score"] != player["cards"])
    others = [
        f"{contents(zone)} ({zone['title'].lower()})"
        for zone in own
        if zone["count"] and zone["name"] != "hand" and zone["shape"] not in ("sets", "grid")
    ]
    return "; ".join(filter(None, [", ".join(hand + points), *others])) or "no cards"


def contents(zone: ZoneView) -> str:
    """Return "30 cards", "8H, on top of 4 more" or "7H ## 9C"."""
    cards = zone["cards"]
    if not any(cards) or (zone["shape"] == "stack" and not cards[-1]):
        return counted(zone["count"], "card")
    if zone["shape"] == "stack":
        return f"{cards[-1]}" + (f", on top of {zone['count'] - 1} more" if zone["count"] > 1 else "")
    if "sets" in zone:
        return ", ".join(" ".join(each) for each in zone["sets"])
    return " ".join(card or BACK for card in cards)


def middle(status: Status, with_pile: bool = True) -> list[str]:
    """Return what belongs to nobody, but for the grids, and the game's own note."""
    lines = [
        f"{zone['title']}: {contents(zone)}."
        for zone in zones_of(status, None)
        if zone["shape"] != "grid" and (with_pile or (zone["name"] != "pile" and zone["count"]))
    ]
    return [*lines, *filter(None, [playing(status)["note"]])]


def face_up_before_players(status: Status) -> list[str]:
    """Return the cards that players have put down and may have to be beaten or followed."""
    shown: dict[str, list[str]] = {}
    for zone in status.get("zones", []):
        if zone["owner"] and zone["name"] != "hand" and zone["shape"] == "fan" and any(zone["cards"]):
            whose = "you" if zone["owner"] == status["you"] else zone["owner"]
            shown.setdefault(zone["title"], []).append(f"{contents(zone)} ({whose})")
    return [f"{title}: {listed(each)}." for title, each in shown.items()]


def hides_places(status: Status) -> bool:
    """Tell whether players must remember what lies where, so that nothing lasting may tell it."""
    status = on_show(status)
    return status["phase"] != "over" and any(zone["shape"] == "grid" for zone in status.get("zones", []))


def grids(zones: Sequence[ZoneView]) -> list[str]:
    """Return every grid as it lies at this moment."""
    return [line for zone in zones if zone["shape"] == "grid" and zone["count"] for line in _grid(zone)]


def _grid(zone: ZoneView) -> list[str]:
    spots = list(zip(zone["places"], zone["cards"], strict=True))
    width = max(len(place) for place in zone["places"]) + 2
    cells = [
        (f"[{place}]" if card else " --" if card == "" else f" {place}").ljust(width) for place, card in spots
    ]
    rows = [cells[start : start + zone["columns"]] for start in range(0, len(cells), zone["columns"])]
    whose = f" ({zone['owner']})" if zone["owner"] else ""
    face_up = [f"{card} at {place}" for place, card in spots if card]
    return [
        f"{zone['title']}{whose}, {zone['count']} in all:",
        *(f"  {' '.join(row)}".rstrip() for row in rows),
        f"Face up now: {listed(face_up) or 'none'}.",
    ]
