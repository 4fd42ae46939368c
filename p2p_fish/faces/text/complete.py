"""What may come next on a half-typed line, for the prompt and the shell."""

from collections.abc import Sequence

from p2p_fish.client.typed import COMMANDS, DETAILS, SETTINGS
from p2p_fish.client.typed_players import offered_for
from p2p_fish.faces.text.offer_lines import as_shown
from p2p_fish.text import fold
from p2p_fish.view.model import TableView
from p2p_fish.view.picture import OfferView, PartsView
from p2p_fish.view.verbs import without_move
from p2p_fish.words import begun, split


def completions(words: Sequence[str], start: str, view: TableView) -> list[str]:
    """Return the words that can follow `words` and begin with `start`."""
    candidates = _candidates(words[0].lower(), words[1:], view) if words else _first_words(view)
    return [word for word in dict.fromkeys(candidates) if fold(word).startswith(fold(start))]


def _first_words(view: TableView) -> list[str]:
    return [
        *(offer["words"][0] for offer in view["offers"]),
        *COMMANDS,
        *(each["words"][0] for each in view["actions"]),
    ]


def _candidates(verb: str, typed: Sequence[str], view: TableView) -> list[str]:
    match verb, len(typed):
        case "move", 0:
            return [without_move(offer["words"])[0] for offer in view["offers"]]
        case "move", _:
            return _rest_of_a_move(typed[0], typed[1:], view)
        case _, 0 if verb in SETTINGS:
            return list(SETTINGS[verb])
        case _, 0 if verb in DETAILS:
            return list(DETAILS[verb])
    return [name for name in offered_for(verb, view) if name not in typed] + _rest_of_a_move(
        verb, typed, view
    )


def _rest_of_a_move(verb: str, typed: Sequence[str], view: TableView) -> list[str]:
    return [
        word
        for offer in view["offers"]
        if without_move(offer["words"])[0] == verb
        for word in _next_words(offer, split(" ".join(typed)), view)
    ]


def _next_parts(parts: PartsView, typed: list[str]) -> list[str]:
    first = without_move(parts["words"])[1:]
    if first and not typed:
        return first[:1]
    own = split(" ".join(first))
    if typed[: len(own)] != own:
        return []
    chosen = [card for card in parts["cards"] if f" {' '.join(split(card))} " in f" {' '.join(typed)} "]
    if parts["players"] and typed[len(own) :] and not chosen:
        return []  # the cards of another offer
    if parts["players"] and any(split(card)[-1:] == typed[-1:] for card in chosen):
        return parts["players"]
    return [card for card in parts["cards"] if card not in chosen and len(chosen) < parts["most"]]


def _next_words(offer: OfferView, typed: list[str], view: TableView) -> list[str]:
    """Return what may follow in this move. Its cards may come in any order, and a name may be cut short."""
    if parts := offer.get("parts"):
        return _next_parts(parts, typed)
    rest = without_move(as_shown(offer, view))[1:]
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
