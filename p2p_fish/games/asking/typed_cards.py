"""Reads the TIC cards that a player gives or lays down."""

import re

from p2p_fish.engine.model.decks import COLOURS, NUMBERS, SHAPES
from p2p_fish.engine.typed.parser import Situation, TooSoon
from p2p_fish.games.asking.wish_words import features, is_card_word, is_known, tic_features
from p2p_fish.locale.messages import Message, listed
from p2p_fish.words import Unclear, quoted, split


def parse_cards(verb: str, text: str, now: Situation, offered: list[list[str]]) -> list[str]:
    """Read `give CARD` or `lay CARD CARD`. Part of a card is enough if it fits only one legal move."""
    asker = split(now.turn or "") if verb == "give" else []
    parts = []
    for part in re.split(r"(?i)\b(?:and|with)\b|[&+]", text):
        words = [w for w in split(part) if w not in asker or is_card_word(w, tic=True)]
        described = tic_features(words)
        if described is None:
            unknown = next(word for word in words if not is_known(word, tic=True))
            raise Unclear(
                Message(
                    "typed.tic.unknown",
                    'I don\'t know {word}: name a card as in "3 star orange".',
                    word=quoted(unknown),
                )
            )
        if described:
            parts.append(described)

    flat = [feature for part in parts for feature in part]
    if verb == "give":
        ways = [[flat]]
    else:
        ways = [parts] if len(parts) == 2 else [[flat[:cut], flat[cut:]] for cut in range(len(flat) + 1)]
        # "orange star" is one card, not an orange card and a star.
        if len(parts) < 2 and _is_one_card(flat):
            ways = ways[:1]
    ways = [way for way in ways if all(map(_is_one_card, way))]
    if not ways:
        raise Unclear(
            Message("typed.tic.one-card", "You give one card: which one?")
            if verb == "give"
            else Message("typed.tic.two-cards", "A pair is two cards: which two?")
        )

    legal = [move for move in now.moves if move[0] == verb]
    for moves in (offered, legal):
        fitting = [move for move in moves if any(_fits(way, move[1:]) for way in ways)]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise Unclear(
                Message(
                    "typed.tic.which-card", "Which card do you mean: {choices}?", choices=_choice(fitting)
                )
                if verb == "give"
                else Message(
                    "typed.tic.which-pair", "Which pair do you mean: {choices}?", choices=_choice(fitting)
                ),
                fitting,
            )
    if all(len(described) == 3 for described in ways[0]):
        # The seat knows best why this is not allowed.
        return [verb, *("-".join(sorted(described, key=_kind)) for described in ways[0])]
    if not legal:
        raise TooSoon(
            Message("typed.tic.no-gift", "You have nothing to give now")
            if verb == "give"
            else Message("typed.tic.no-pair", "You have nothing to lay now")
        )
    raise Unclear(
        Message(
            "typed.tic.cannot-give",
            "That is not one that you can give now: do you mean {choices}?",
            choices=_choice(legal),
        )
        if verb == "give"
        else Message(
            "typed.tic.cannot-lay",
            "That is not one that you can lay now: do you mean {choices}?",
            choices=_choice(legal),
        ),
        legal,
    )


def _kind(feature: str) -> int:
    return next(kind for kind, group in enumerate((NUMBERS, SHAPES, COLOURS)) if feature in group)


def _is_one_card(described: list[str]) -> bool:
    return len({_kind(feature) for feature in described}) == len(described)


def describes(described: list[str], card: str) -> bool:
    return set(described) <= set(features(card))


def _fits(way: list[list[str]], cards: list[str]) -> bool:
    return any(all(map(describes, way, order)) for order in (cards, cards[::-1]))


def _choice(moves: list[list[str]]) -> str:
    choices = [
        Message("typed.tic.pair", "{one} with {other}", one=one, other=others[0]) if others else one
        for _, one, *others in moves
    ]
    return listed(choices, "or")
