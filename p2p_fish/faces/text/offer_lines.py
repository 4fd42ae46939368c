"""The player's own move in words: what they need to know for it, and what they can type."""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2p_fish.client.printing import indented
from p2p_fish.faces.text import match_lines, zone_lines
from p2p_fish.faces.text.card_text import codes
from p2p_fish.faces.text.phrases import labelled
from p2p_fish.locale.messages import Message, Plural, joined
from p2p_fish.view.verbs import without_move

if TYPE_CHECKING:
    from p2p_fish.view.model import TableView
    from p2p_fish.view.picture import OfferView, PickView
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_WIDTH = 78
_MOST_IN_A_COLUMN = 6


def picks(view: TableView) -> list[PickView]:
    return [pick for offer in view["offers"] for pick in offer["picks"]]


def before_a_move(view: TableView, order: str) -> list[str]:
    """Return what bears on the player's move: the others' hands, the table, and their own cards."""
    notes = [labelled(name, note) for name, note in match_lines.seat_notes(view).items()]
    has_tricks = any(zone["shape"] == "trick" for zone in view["zones"])
    return [
        *zone_lines.opened_hands(view),
        *match_lines.sheet(view, unasked=True),
        *([joined(notes, "; ")] if notes else [] if has_tricks else _counts(view)),
        *zone_lines.middle(view, with_pile=False),
        *zone_lines.face_up_before_players(view),
        *own_cards(view, order),
    ]


def own_cards(view: TableView, order: str) -> list[str]:
    hand = codes(zone_lines.own_hand(view, order))
    return (
        [Message("line.your-cards", "Your cards: {cards}", cards=hand), *zone_lines.own_melds(view)]
        if hand
        else []
    )


def _counts(view: TableView) -> list[str]:
    """Return how many cards the others have, at the start of a turn."""
    others = [seat for seat in view["seats"] if seat["cards"] and not seat["you"]]
    if view["turn"] != view["you"] or view["new_card"] or not others:
        return []
    counts = [
        Plural(
            "line.holds",
            "{name} has {count} card.",
            "{name} has {count} cards.",
            seat["cards"],
            name=seat["name"],
        )
        for seat in others
    ]
    counts += [
        Plural("line.pile", "The pile has {count} card.", "The pile has {count} cards.", zone["count"])
        for zone in view["zones"]
        if zone["name"] == "pile" and zone["count"]
    ]
    return [joined(counts)]


def how_to_move(view: TableView, at_prompt: bool, sees_grids: bool) -> list[str]:
    """Return the game's question, with the moves that are few, and an example of each kind that is many."""
    if at_prompt and (move := only_move(view)):
        how = Message("move.enter", 'Type "{move}", or just press Enter.', move=" ".join(move))
        return [joined([view["headline"], how])]
    lettered = lettered_moves(view)
    few = [f"{letter}: " * at_prompt + " ".join(move) for letter, move in lettered.items()]
    kinds = [offers for offers in _kinds(view) if offers[0]["words"] not in lettered.values()]
    examples = [_example(offers, view, sees_grids and zone_lines.hides_places(view)) for offers in kinds]
    if len(examples) == 1 and not few:
        return [joined([view["headline"], *examples])]
    how = Message("move.letter", "Type the letter of your choice:")
    return [
        joined([view["headline"], how if at_prompt and few else None]),
        *indented(*_in_columns(few), *examples),
        *(
            Message(
                "move.unasked",
                'If you type nothing, it is "{move}" in a few seconds.',
                move=" ".join(offer["words"]),
            )
            for offer in view["offers"]
            if "unasked_after" in offer
        ),
    ]


def _in_columns(choices: list[str]) -> list[str]:
    width = max(map(len, choices), default=0) + 3
    across = max(_WIDTH // width, 1) if len(choices) > _MOST_IN_A_COLUMN else 1
    rows = (choices[start : start + across] for start in range(0, len(choices), across))
    return ["".join(choice.ljust(width) for choice in row).rstrip() for row in rows]


def _kinds(view: TableView) -> list[list[OfferView]]:
    """Return the offers by verb."""
    kinds: dict[str, list[OfferView]] = {}
    for offer in view["offers"]:
        kinds.setdefault(without_move(offer["words"])[0], []).append(offer)
    return list(kinds.values())


def _example(offers: list[OfferView], view: TableView, hides_places: bool) -> str:
    move = " ".join(as_shown(offers[0], view))
    taken = [pick for offer in offers for pick in offer["picks"]]
    if hides_places and any(pick["kind"] == "place" and pick["value"] for pick in taken):
        # A place that goes missing from the examples would be that of the card just told.
        return Message("move.place", 'Type "{verb}" and a place.', verb=without_move(offers[0]["words"])[0])
    fans = {zone["id"] for zone in view["zones"] if zone["shape"] == "fan"}
    span = [
        pick["value"]
        for pick in taken
        if "number" in pick or (pick["kind"] == "place" and pick["zone"] in fans)
    ]
    if len(span) > 1:
        return Message(
            "move.range",
            'Choose from {first} to {last}, as in "{move}".',
            first=span[0],
            last=span[-1],
            move=move,
        )
    # Of the only offer, the headline has said it.
    prompt = offers[0]["parts"]["prompt"] if "parts" in offers[0] and view["offers"][1:] else None
    return joined([prompt, Message("move.example", 'For example, type "{move}".', move=move)])


def lettered_moves(view: TableView) -> dict[str, list[str]]:
    """Return the moves that are listed, by letter. Numbers would be mistaken for cards."""
    moves: list[list[str]] = []
    for offers in _kinds(view):
        if len(moves) + len(offers) <= len(_LETTERS) and not any(map(_is_one_of_many, offers)):
            moves += [offer["words"] for offer in offers]
    return dict(zip(_LETTERS, moves, strict=False))


def only_move(view: TableView) -> list[str] | None:
    """Return the move that Enter makes: the only one, if it needs no more than a verb or a tap on a stack."""
    moves = [offer["words"] for offer in view["offers"]]
    on_a_stack = [pick for pick in picks(view) if pick["kind"] == "place" and not pick["value"]]
    return moves[0] if len(moves) == 1 and (on_a_stack or len(moves[0]) == 1) else None


def _is_one_of_many(offer: OfferView) -> bool:
    return "parts" in offer or any(
        pick["kind"] == "player" or "number" in pick or (pick["kind"] == "place" and pick["value"])
        for pick in offer["picks"]
    )


def as_shown(offer: OfferView, view: TableView) -> list[str]:
    """Return a move's words, with a grid's place as the grid shows it."""
    lettered = {
        pick["value"]: zone["places"][int(pick["value"]) - 1]
        for pick in offer["picks"]
        for zone in view["zones"]
        if pick["kind"] == "place" and pick["zone"] == zone["id"] and "places" in zone
    }
    return [lettered.get(word, word) for word in offer["words"]]
