"""Reads the words that describe cards, in any deck: "8h", "the eight of hearts", "orange star 3"."""

from collections.abc import Sequence
from functools import lru_cache

from p2p_fish.engine.model.decks import Card, Deck
from p2p_fish.words import split


class CardWords:
    def __init__(self, deck: Deck) -> None:
        self._cards = {frozenset(deck.properties(card)): card for card in deck.cards}
        self.kind = {each: kind for card in deck.cards for kind, each in enumerate(deck.properties(card))}
        """Which of a card's properties each one is: 0 for a rank, and 1 for a suit."""
        self.properties = {"".join(split(each)): each for each in self.kind}
        """The property that each word stands for."""
        self.codes = {"".join(split(card)): deck.properties(card) for card in deck.cards}
        """The properties of each card, by its written name as one word."""
        for word, meant in deck.aliases.items():
            if meant in self.kind:
                self.properties[word] = meant
            elif meant in deck.place:
                self.codes[word] = deck.properties(meant)

    def __contains__(self, word: str) -> bool:
        return word in self.properties or word in self.codes

    def describe(self, words: Sequence[str], plurals: bool = False) -> frozenset[str] | None:
        """Return the properties that `words` name, or None unless they could all be those of one card.

        "7s" is the seven of spades, or with `plurals` any seven.
        """
        found: list[str] = []
        for word in words:
            if word in self.codes and not (plurals and word in self.properties):
                found += self.codes[word]
            elif word in self.properties:
                found.append(self.properties[word])
            else:
                return None
        return frozenset(found) if found and len({self.kind[each] for each in found}) == len(found) else None

    def joined(self, words: Sequence[str]) -> list[str]:
        """Return the words with each "8", "♥" made one again, since a sign is split off as a word."""
        joined: list[str] = []
        for word in words:
            if joined and not word.isalnum() and (card := self.card([joined[-1], word])):
                joined[-1] = "".join(split(card))
            else:
                joined.append(word)
        return joined

    def card(self, words: Sequence[str]) -> Card | None:
        """Return the card that `words` describe in full."""
        return self._cards.get(self.describe(words) or frozenset())


card_words = lru_cache(maxsize=16)(CardWords)
