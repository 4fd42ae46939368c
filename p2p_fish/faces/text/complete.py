"""What may come next on a half-typed line, for the prompt and the shell."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from p2p_fish.faces.text.offer_lines import as_shown
from p2p_fish.faces.text.parse import COMMANDS, SETTINGS
from p2p_fish.faces.text.parse_players import others_here
from p2p_fish.text import fold
from p2p_fish.view.verbs import without_move
from p2p_fish.words import begun, split

if TYPE_CHECKING:
    from p2p_fish.view.picture import OfferView
    from p2p_fish.view.status import Status


def completions(words: Sequence[str], start: str, status: Status) -> list[str]:
    """Return the words that can follow `words` and begin with `start`."""
    candidates = _candidates(words[0].lower(), words[1:], status) if words else _first_words(status)
    return [word for word in dict.fromkeys(candidates) if fold(word).startswith(fold(start))]


def _first_words(status: Status) -> list[str]:
    return [*(move[0] for move in status["moves"]), *COMMANDS]


def _candidates(verb: str, typed: Sequence[str], status: Status) -> list[str]:
    others = [name for name in others_here(status) if name != status["you"]]
    knocking = [guest["name"] for guest in status["knocking"]]
    match verb, len(typed):
        case "move", 0:
            return [without_move(move)[0] for move in status["moves"]]
        case "move", _:
            return _rest_of_a_move(typed[0], typed[1:], status)
        case "admit", 0:
            return knocking
        case "kick", 0:
            return others + knocking
        case "drop", _:
            return [player["name"] for player in status["players"] if player["name"] in {*others} - {*typed}]
        case _, 0 if verb in SETTINGS:
            return list(SETTINGS[verb][0])
    return _rest_of_a_move(verb, typed, status)


def _rest_of_a_move(verb: str, typed: Sequence[str], status: Status) -> list[str]:
    return [
        word
        for offer in status.get("offers", [])
        if without_move(offer["words"])[0] == verb
        for word in _next_words(offer, split(" ".join(typed)), status)
    ]


def _next_words(offer: OfferView, typed: list[str], status: Status) -> list[str]:
    """Return what may follow in this move. Its cards may come in any order, and a name may be cut short."""
    rest = without_move(as_shown(offer, status))[1:]
    cards = {pick["value"] for pick in offer["picks"] if pick["kind"] == "card"}
    players = [pick["value"] for pick in offer["picks"] if pick["kind"] == "player"]

    def next_up() -> list[str]:
        return [word for word in rest if word in cards] if rest and rest[0] in cards else rest[:1]

    while typed:
        for word in next_up():
            size = len(split(word))
            if word in players:
                size = max(n for n in range(size + 1) if not n or begun(typed[:n], [word]))
            if size and (word in players or typed[:size] == split(word)):
                rest.remove(word)
                typed = typed[size:]
                break
        else:
            return []
    return next_up()
