"""The words for a wish, which is what an ask is for: a rank, one card, or a property of a TIC card."""

from collections.abc import Sequence

from p2p_fish import words as plain
from p2p_fish.engine.model.decks import RANKS, STANDARD_DECK, SUITS, TIC_DECK, Deck
from p2p_fish.engine.model.sets import SetDeck
from p2p_fish.engine.typed.card_words import card_words
from p2p_fish.engine.typed.parser import Situation
from p2p_fish.locale.messages import Message

_STANDARD = card_words(STANDARD_DECK)
_TIC = card_words(TIC_DECK)
_RANK_WORDS = {word: meant for word, meant in _STANDARD.properties.items() if meant in RANKS}
_SUIT_WORDS = {word: meant for word, meant in _STANDARD.properties.items() if meant in SUITS}
_TIC_WISHES = {
    "circle": Message("wish.circle", "a circle card"),
    "crescent": Message("wish.crescent", "a crescent card"),
    "triangle": Message("wish.triangle", "a triangle card"),
    "square": Message("wish.square", "a square card"),
    "star": Message("wish.star", "a star card"),
    "violet": Message("wish.violet", "a violet card"),
    "cyan": Message("wish.cyan", "a cyan card"),
    "yellow": Message("wish.yellow", "a yellow card"),
    "orange": Message("wish.orange", "an orange card"),
    "red": Message("wish.red", "a red card"),
}


def is_tic(now: Situation) -> bool:
    return now.deck.kind == "tic"


def features(card_or_wish: str) -> tuple[str, ...]:
    """Return ("10", "H") for "10H", ("3", "star", "orange") for "3-star-orange", and ("K",) for "K"."""
    return _STANDARD.codes.get(card_or_wish.lower()) or tuple(card_or_wish.split("-"))


def wish_name(what: str, deck: Deck, by_card: bool = False) -> str:
    """Return "sevens", "the queen of hearts" or "an orange card"."""
    if isinstance(deck, SetDeck) and not by_card:
        return deck.say_wanted(what)
    if what in deck.place:
        return deck.say_all([what])
    if deck.kind != "tic":
        return deck.say(what)
    if what.isdigit():
        return Message("wish.number", "a number {number} card", number=what)
    return _TIC_WISHES[what]


def wish_question(what: str, deck: Deck, by_card: bool) -> str:
    """Return what the asker says aloud."""
    if deck.kind == "standard" and what in RANKS:
        return Message("wish.ask-any", "Do you have any {ranks}?", ranks=deck.say(what))
    return Message("wish.ask", "Do you have {wish}?", wish=wish_name(what, deck, by_card))


def is_card_word(word: str, tic: bool) -> bool:
    return word in (_TIC.properties if tic else _STANDARD)


def is_known(word: str, tic: bool) -> bool:
    return plain.is_filler(word) or is_card_word(word, tic)


def begun(words: Sequence[str], names: Sequence[str]) -> list[str]:
    return plain.begun(words, names, lambda word: is_known(word, tic=False) or is_known(word, tic=True))


def tic_features(words: Sequence[str]) -> list[str] | None:
    """Return the numbers, shapes and colours that `words` name, or None if one of them is unknown."""
    if not all(is_known(word, tic=True) for word in words):
        return None
    meant = [word for word in words if word in _TIC.properties]
    if len(meant) == 2 and meant[1] in ("one", "ones"):  # "an orange one"
        meant.pop()
    return [_TIC.properties[word] for word in meant]


def card_features(words: Sequence[str], by_card: bool) -> list[str] | None:
    """Return the ranks and suits that `words` name, or None if one of them is unknown.

    "7s" and "AS" are spades where one asks `by_card`, and sevens and aces where one asks for a rank.
    """
    if not all(is_known(word, tic=False) for word in words):
        return None
    meant = [word for word in words if is_card_word(word, tic=False)]
    found: list[str] = []
    for word, after in zip(meant, [*meant[1:], ""], strict=False):
        # "a" is an ace in "a" and "a of hearts", and an article in "a king" and "a heart".
        if word == "a" and after and (after not in _SUIT_WORDS or f"{after}s" in _SUIT_WORDS):
            continue
        if word in _STANDARD.codes and (word not in _RANK_WORDS or (by_card and after not in _SUIT_WORDS)):
            found += _STANDARD.codes[word]
        else:
            found.append(_STANDARD.properties[word])
    return found
