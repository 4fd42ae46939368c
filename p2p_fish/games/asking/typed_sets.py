"""Reads a typed ask in a game with a deck of sets, whose cards may be called anything: "ask Ben 2+2"."""

from p2p_fish.engine.typed.parser import Situation
from p2p_fish.kit import SetDeck
from p2p_fish.text import fold
from p2p_fish.words import first_word


def exact_ask(line: str, now: Situation, deck: SetDeck) -> list[str] | None:
    """Return the ask if the line is a player and a wish, to the letter or but for case and accents.

    Any card of a named set stands for its set. The player may be left out if there is only one.
    """
    rest = first_word(line, ["ask"])[1]
    wishes = {card: card for card in deck.cards}
    if deck.is_named and now.rules["ask"] != "card":
        wishes = {card: deck.set_of(card) for card in deck.cards} | {name: name for name in deck.sets}
    for plain in (str, fold):
        typed = plain(" ".join(rest.split()))
        found = {
            (name, wish)
            for name in now.others
            for lead in (f"{name} ", f"{name} for ", f"{name}, ", *[""] * (len(now.others) == 1))
            if typed.startswith(plain(lead))
            for text, wish in wishes.items()
            if typed[len(plain(lead)) :] == plain(text)
        }
        if len(found) == 1:
            return ["ask", *found.pop()]
    return None
