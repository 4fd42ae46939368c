"""What can be asked for in Go Fish and Quartet, with ordinary cards or a deck of sets."""

from functools import lru_cache

from p2p_fish.engine.run.recall import card_set
from p2p_fish.kit import Card, Deck, SetDeck


class Wishes:
    """A wish is one card that is lacking, or else a set: by its name, or by a held card if it has none.

    With ordinary cards, the sets are the ranks.
    """

    def __init__(self, deck: Deck, by_card: bool) -> None:
        self.set_of = {card: deck.properties(card)[0] for card in deck.cards}
        self.sets: dict[str, tuple[Card, ...]] = {}
        for card, name in self.set_of.items():
            self.sets[name] = (*self.sets.get(name, ()), card)
        self.by_held_card = isinstance(deck, SetDeck) and not deck.is_named
        self.set_asked = self.set_of if by_card or self.by_held_card else {name: name for name in self.sets}
        self.wanted = {wish: (wish,) if by_card else self.sets[name] for wish, name in self.set_asked.items()}
        """The cards that answer each wish."""
        self.wanted_bits = {wish: card_set(deck, cards) for wish, cards in self.wanted.items()}
        self.set_bits = {name: card_set(deck, cards) for name, cards in self.sets.items()}

    def like(self, card: Card) -> tuple[Card, ...]:
        """Return the whole of this card's set."""
        return self.sets[self.set_of[card]]


wishes_of = lru_cache(maxsize=16)(Wishes)
