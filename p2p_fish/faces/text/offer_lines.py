"""The player's own move in words: what they need to know for it, and what they can type."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING

from p2p_fish.faces.text import zone_lines
from p2p_fish.faces.text.card_text import codes, grouped, rank_of, some_of
from p2p_fish.faces.text.sentences import waiting
from p2p_fish.locale.messages import listed
from p2p_fish.text import counted

if TYPE_CHECKING:
    from p2p_fish.view.picture import OfferView, PickView
    from p2p_fish.view.status import Status

_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def picks(status: Status) -> list[PickView]:
    return [pick for offer in status.get("offers", []) for pick in offer["picks"]]


def before_a_move(status: Status) -> list[str]:
    """Return what bears on the player's move: the others' hands, the table, and their own cards."""
    hand = status["hand"]
    if hand and any(
        pick["kind"] == "card" and pick["value"] == rank_of(pick["cards"][0]) for pick in picks(status)
    ):
        cards = listed([some_of(group) for group in grouped(hand)]) + "."  # the suits don't matter
    else:
        cards = codes(hand)
    return [
        *_counts(status),
        *zone_lines.middle(status, with_pile=False),
        *zone_lines.face_up_before_players(status),
        *([f"Your cards: {cards}"] if hand else []),
    ]


def _counts(status: Status) -> list[str]:
    """Return how many cards the others have, at the start of a turn."""
    if status["turn"] != status["you"] or status["asking"]:
        return []
    others = [p for p in status["players"] if p["name"] != status["you"] and not p["left"]]
    if not any(player["cards"] for player in others):
        return []
    holds = [f"{player['name']} has {counted(player['cards'], 'card')}" for player in others]
    return [listed(holds + [f"the pile has {status['pile']}"] * bool(status["pile"])) + "."]


def how_to_move(status: Status, at_prompt: bool, sees_grids: bool) -> list[str]:
    """Return the game's prompt, with an example where there are many moves, and otherwise with them all."""
    prompt = waiting(status)
    moves = [" ".join(move) for move in status["moves"]]
    if (
        sees_grids
        and zone_lines.hides_places(status)
        and any(pick["kind"] == "place" for pick in picks(status))
    ):
        # A place that goes missing from the examples would be that of the card just told.
        return [f"{prompt.rstrip('.!')}: type its place."]
    if _too_many_to_list(status):
        example = " ".join(as_shown(status["offers"][0], status))
        return [f'{prompt.rstrip(".!")}{_places_in_a_fan(status)}, as in "{example}".']
    if at_prompt and only_move(status):
        return [f'{prompt} Type "{moves[0]}", or just press Enter.']
    if at_prompt:
        letters = [f"{letter}: " for letter in lettered_moves(status)]
        choices = [f"  {letter}{move}" for letter, move in zip_longest(letters, moves, fillvalue="")]
        return [f"{prompt} Type the letter of your choice:", *choices]
    return [prompt, *(f"  {move}" for move in moves)]


def lettered_moves(status: Status) -> dict[str, list[str]]:
    """Return the moves that are listed, by letter. Numbers would be mistaken for cards."""
    return {} if _too_many_to_list(status) else dict(zip(_LETTERS, status["moves"], strict=False))


def only_move(status: Status) -> list[str] | None:
    """Return the move that Enter makes: the only one, if it needs no more than a verb or a tap on a stack."""
    moves = status["moves"]
    on_a_stack = [pick for pick in picks(status) if pick["kind"] == "place" and not pick["value"]]
    return moves[0] if len(moves) == 1 and (on_a_stack or len(moves[0]) == 1) else None


def _too_many_to_list(status: Status) -> bool:
    return any(
        pick["kind"] == "player" or (pick["kind"] == "place" and pick["value"]) for pick in picks(status)
    )


def _places_in_a_fan(status: Status) -> str:
    fans = {zone["id"] for zone in status["zones"] if zone["shape"] == "fan"}
    places = [pick["value"] for pick in picks(status) if pick["kind"] == "place" and pick["zone"] in fans]
    return f" ({places[0]} to {places[-1]})" if len(places) > 1 else ""


def as_shown(offer: OfferView, status: Status) -> list[str]:
    """Return a move's words, with a grid's place as the grid shows it."""
    lettered = {
        pick["value"]: zone["places"][int(pick["value"]) - 1]
        for pick in offer["picks"]
        for zone in status["zones"]
        if pick["kind"] == "place" and pick["zone"] == zone["id"] and "places" in zone
    }
    return [lettered.get(word, word) for word in offer["words"]]
