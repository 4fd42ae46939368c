"""The player's own move in words: what they need to know for it, and what they can type."""

from itertools import zip_longest
from string import ascii_lowercase

from p2p_fish.client.cards import rank_of, some_of
from p2p_fish.faces.text import zone_lines
from p2p_fish.faces.text.card_text import codes, grouped
from p2p_fish.locale.messages import Message, Plural, joined, listed
from p2p_fish.view.model import TableView
from p2p_fish.view.picture import OfferView, PickView


def picks(view: TableView) -> list[PickView]:
    return [pick for offer in view["offers"] for pick in offer["picks"]]


def before_a_move(view: TableView) -> list[str]:
    """Return what bears on the player's move: the others' hands, the table, and their own cards."""
    return [
        *_counts(view),
        *zone_lines.middle(view, with_pile=False),
        *zone_lines.face_up_before_players(view),
        *own_cards(view, in_words=True),
    ]


def own_cards(view: TableView, in_words: bool = False) -> list[str]:
    """`in_words` says "an ace and two sevens" where the move is a choice of rank."""
    hand = zone_lines.own_hand(view)
    by_rank = any(
        pick["kind"] == "card" and pick["value"] == rank_of(pick["cards"][0]) for pick in picks(view)
    )
    cards = listed(map(some_of, grouped(hand))) if in_words and by_rank else codes(hand)
    return [Message("line.your-cards", "Your cards: {cards}", cards=cards)] if hand else []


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
    """Return the game's question, with an example where there are many moves, and otherwise with them all."""
    moves = [" ".join(offer["words"]) for offer in view["offers"]]
    choices = []
    how: str | None
    if sees_grids and zone_lines.hides_places(view) and any(pick["kind"] == "place" for pick in picks(view)):
        # A place that goes missing from the examples would be that of the card just told.
        how = Message("move.place", "Type its place.")
    elif _too_many_to_list(view):
        how = _example(view)
    elif at_prompt and only_move(view):
        how = Message("move.enter", 'Type "{move}", or just press Enter.', move=moves[0])
    else:
        how = Message("move.letter", "Type the letter of your choice:") if at_prompt else None
        letters = [f"{letter}: " for letter in lettered_moves(view) if at_prompt]
        choices = [f"  {letter}{move}" for letter, move in zip_longest(letters, moves, fillvalue="")]
    return [joined([view["headline"], how]), *choices]


def _example(view: TableView) -> Message:
    move = " ".join(as_shown(view["offers"][0], view))
    fans = {zone["id"] for zone in view["zones"] if zone["shape"] == "fan"}
    places = [pick["value"] for pick in picks(view) if pick["kind"] == "place" and pick["zone"] in fans]
    if len(places) > 1:
        return Message(
            "move.range",
            'Choose from {first} to {last}, as in "{move}".',
            first=places[0],
            last=places[-1],
            move=move,
        )
    return Message("move.example", 'For example, type "{move}".', move=move)


def lettered_moves(view: TableView) -> dict[str, list[str]]:
    """Return the moves that are listed, by letter. Numbers would be mistaken for cards."""
    moves = [] if _too_many_to_list(view) else [offer["words"] for offer in view["offers"]]
    return dict(zip(ascii_lowercase, moves, strict=False))


def only_move(view: TableView) -> list[str] | None:
    """Return the move that Enter makes: the only one, if it needs no more than a verb or a tap on a stack."""
    moves = [offer["words"] for offer in view["offers"]]
    on_a_stack = [pick for pick in picks(view) if pick["kind"] == "place" and not pick["value"]]
    return moves[0] if len(moves) == 1 and (on_a_stack or len(moves[0]) == 1) else None


def _too_many_to_list(view: TableView) -> bool:
    return any(
        pick["kind"] == "player" or (pick["kind"] == "place" and pick["value"]) for pick in picks(view)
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
