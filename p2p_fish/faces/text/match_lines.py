"""What a game of tricks, sides or several deals adds to the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2p_fish.client.printing import indented
from p2p_fish.faces.text.phrases import figures, labelled, noted
from p2p_fish.locale.messages import Message, joined, listed

if TYPE_CHECKING:
    from p2p_fish.view.model import TableView


def played(cards: list[str] | list[str | None], players: list[str]) -> str:
    return joined([noted(card or "##", [name]) for card, name in zip(cards, players, strict=True)], ", ")


def last_trick(view: TableView) -> list[str]:
    return [
        Message(
            "trick.last",
            "Last trick: {cards}. It went to {name}.",
            cards=played(last["cards"], last["played_by"]),
            name=last["taken_by"],
        )
        for zone in view["zones"]
        if (last := zone.get("last"))
    ]


def sides(view: TableView) -> list[str]:
    names = joined([side["name"] for side in view["game"].get("sides", [])], "; ")
    return [Message("line.sides", "Sides: {sides}.", sides=names)] if names else []


def seat_notes(view: TableView) -> dict[str, str]:
    notes = zip(view["seats"], view["game"].get("seat_notes", []), strict=False)
    return {seat["name"]: note for seat, note in notes if note}


def sheet(view: TableView, unasked: bool = False) -> list[str]:
    """Return the score sheet. It comes `unasked` only when a deal has just ended."""
    scores = view["game"].get("sheet")
    if not scores or (unasked and not scores["open"]):
        return []
    rows = [
        joined(
            [
                labelled(row["label"], figures(zip(scores["columns"], row["points"], strict=True))),
                row["remark"],
            ],
            " – ",
        )
        for row in (*scores["rows"], scores["total"])
    ]
    return [joined([Message("sheet.heading", "Score sheet."), scores["caption"]]), *indented(*rows)]


def choosing(view: TableView) -> list[str]:
    names = view["game"].get("choosing")
    return [Message("line.choosing", "Still to choose: {names}.", names=listed(names))] if names else []
