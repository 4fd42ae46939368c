"""Decks. A card is its written name, and a deck's order is the one order in which cards are listed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import chain
from typing import Any, Literal, Self

from p2p_fish.engine.model.aliases import STANDARD_ALIASES, TIC_ALIASES
from p2p_fish.engine.model.card_names import COLOUR_WORDS, SHAPE_WORDS, several_of, standard_name, tic_name
from p2p_fish.engine.model.card_names import RANK_WORDS as RANK_WORDS
from p2p_fish.engine.model.card_names import SUIT_WORDS as SUIT_WORDS
from p2p_fish.engine.model.card_names import rank_name as rank_name
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.locale.messages import Message, listed

Card = str


class Deck:
    """`cards` gives each card's properties. `names` says how to speak them, and `aliases` how else."""

    kind: Literal["standard", "tic", "other"] = "other"

    def __init__(
        self,
        name: str,
        cards: Mapping[Card, Sequence[str]],
        names: Mapping[str, str] | None = None,
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        if not isinstance(cards, Mapping):
            raise Mistake(
                'a Deck takes a dict of cards, as in {"red-7a": ("red", "7"), "red-7b": ("red", "7")}'
            )
        self.name = name
        self.cards = tuple(cards)
        self.place = {card: index for index, card in enumerate(self.cards)}
        self.names = dict(names or {})
        self.aliases = dict(aliases or {})  # a lower-case word, and the property or card that it means
        self._properties = {
            card: (each,) if isinstance(each, str) else tuple(each) for card, each in cards.items()
        }
        for word in chain(cards, *self._properties.values(), *self.names.items(), *self.aliases.items()):
            if not isinstance(word, str):
                raise Mistake(f'all that is in a Deck must be text: write "{word}", not {word!r}')

    def __deepcopy__(self, copies: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Deck {self.name}, {len(self.cards)} cards>"

    def properties(self, card: Card) -> tuple[str, ...]:
        return self._properties[card]

    def having(self, *properties: str) -> tuple[Card, ...]:
        """Return the cards that have any of these properties."""
        wanted = set(properties)
        return self.where(lambda card: not wanted.isdisjoint(self._properties[card]))

    def where(self, test: Callable[[Card], object]) -> tuple[Card, ...]:
        return tuple(filter(test, self.cards))

    def part(self, cards: Iterable[Card]) -> Self:
        """Return a deck of only these cards."""
        part = copy(self)
        part.cards = self.sort(set(cards))
        part.place = {card: index for index, card in enumerate(part.cards)}
        return part

    def ordered(self, key: Callable[[Card], Any]) -> Self:
        """Return the same deck in another order."""
        deck = copy(self)
        deck.cards = tuple(sorted(self.cards, key=key))
        deck.place = {card: index for index, card in enumerate(deck.cards)}
        return deck

    def sort(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(sorted(cards, key=self.place.__getitem__))

    def say(self, card_or_property: str) -> str:
        """Return "seven of hearts", "3 orange stars" or "hearts"."""
        return self.names.get(card_or_property, card_or_property)

    def say_all(self, cards: Sequence[Card]) -> str:
        """Return, for a sentence: "the seven of hearts", "two sevens", "a card with 1 red star"."""
        return listed([Message("card.the", "the {card}", card=self.say(card)) for card in cards])


RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")


def rank_of(card: Card) -> str:
    return card[:-1]


def suit_of(card: Card) -> str:
    return card[-1]


class _StandardDeck(Deck):
    kind = "standard"

    def say_all(self, cards: Sequence[Card]) -> str:
        if 1 < len(cards) <= len(SUITS) and len(ranks := set(map(rank_of, cards))) == 1:
            return several_of(ranks.pop(), len(cards))
        return listed([standard_name(rank_of(card), suit_of(card), article=True) for card in cards])


STANDARD_DECK: Deck = _StandardDeck(
    "standard-52",
    {rank + suit: (rank, suit) for rank in RANKS for suit in SUITS},
    names={rank + suit: standard_name(rank, suit) for rank in RANKS for suit in SUITS}
    | {rank: rank_name(rank) for rank in RANKS}
    | SUIT_WORDS,
    aliases=STANDARD_ALIASES,
)

ACE_LOW_DECK = STANDARD_DECK.ordered(lambda card: rank_of(card) != "A")

NUMBERS = ("1", "2", "3", "4", "5")
SHAPES = ("circle", "crescent", "triangle", "square", "star")
COLOURS = ("violet", "cyan", "yellow", "orange", "red")
PROPERTIES = NUMBERS + SHAPES + COLOURS

_TIC_CARDS = {
    f"{n}-{shape}-{colour}": (n, shape, colour) for n in NUMBERS for shape in SHAPES for colour in COLOURS
}


class _TicDeck(Deck):
    kind = "tic"

    def say_all(self, cards: Sequence[Card]) -> str:
        if len(cards) == 1:
            return Message("card.with", "a card with {shapes}", shapes=self.say(cards[0]))
        return listed([self.say(card) for card in cards])


TIC_DECK: Deck = _TicDeck(
    "tic-125",
    _TIC_CARDS,
    names={card: tic_name(*properties) for card, properties in _TIC_CARDS.items()}
    | SHAPE_WORDS
    | COLOUR_WORDS,
    aliases=TIC_ALIASES,
)
PROPERTIES_OF = {card: frozenset(properties) for card, properties in _TIC_CARDS.items()}
WITH_PROPERTY = {wanted: TIC_DECK.having(wanted) for wanted in PROPERTIES}


def tics(one: Card, other: Card) -> bool:
    """Two cards Tic when exactly two of their three properties are the same."""
    return len(PROPERTIES_OF[one] & PROPERTIES_OF[other]) == 2
