"""The means of putting play into words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from p2p_fish.engine.model.decks import Card, Deck
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.locale.messages import END_ISOLATE, ISOLATE, Message, Plural, listed
from p2p_fish.text import clean

_IRREGULAR = {"are": "is", "have": "has", "can": "can", "can't": "can't", "must": "must", "may": "may"}


@dataclass(frozen=True)
class Told:
    """A sentence, with what a face needs to act it out."""

    text: str
    speech: str = ""  # what the event's player says aloud
    signs: Sequence[str] = ()  # cards or properties to show in large
    mood: Literal["", "good", "bad", "big"] = ""
    linger: bool = False  # the table must stay as it is for long enough to be learnt


@dataclass(frozen=True)
class Words:
    """Speaks to one listener, the seat `you`. For a watcher or a replay that is None."""

    names: Sequence[str]
    you: SeatNo | None
    deck: Deck

    def sentence(
        self, seat: SeatNo | None, code: str, yours: str, theirs: str, /, **arguments: object
    ) -> str:
        """Return a message about a player: `yours` for that player, and for others `theirs`, with {name}."""
        if seat is not None and seat == self.you:
            return Message(f"{code}.you", yours, **arguments)
        name = Message("words.dealer", "The dealer") if seat is None else self.names[seat]
        return Message(code, theirs, name=name, **arguments)

    def name(self, seat: SeatNo | None) -> str:
        """Return "you" or "Ben"."""
        if seat is None:
            return Message("words.nobody", "nobody")
        return Message("words.you", "you") if seat == self.you else self.names[seat]

    def whose(self, seat: SeatNo | None) -> str:
        """Return "your" or "Ben's", in English only."""
        return "your" if seat is not None and seat == self.you else f"{self.name(seat)}'s"

    def does(self, seat: SeatNo | None, verb: str) -> str:
        """Return "You play" or "Ben plays", to begin a sentence in English only."""
        if seat is not None and seat == self.you:
            return f"You {verb}"
        return f"{'The dealer' if seat is None else self.names[seat]} {_third_person(verb)}"

    def cards(self, cards: Sequence[Card | None]) -> str:
        """Return "the seven of hearts", or "a card" or "3 cards" for ones that the listener didn't see."""
        seen = [card for card in cards if card]
        if seen and len(seen) == len(cards):
            return self.deck.say_all(seen)
        return Plural("words.unseen-cards", "a card", "{count} cards", count=len(cards))

    def either(self, seats: Sequence[SeatNo]) -> str:
        """Return "Ben or Cy"."""
        return listed([self.name(seat) for seat in seats], "or")


def _third_person(verb: str) -> str:
    """Return "plays", "passes", "tries" or "picks up"."""
    verb, space, rest = verb.partition(" ")
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies{space}{rest}"
    regular = verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")
    return _IRREGULAR.get(verb, regular) + space + rest


def counted_cards(count: int) -> str:
    """Return "no cards", "1 card" or "7 cards"."""
    if not count:
        return Message("words.no-cards", "no cards")
    return Plural("words.cards", "{count} card", "{count} cards", count=count)


def tidied(text: str, limit: int) -> str:
    """Return a game's text as one printable line. A message that is one already stays a message."""
    line = clean(text, limit)
    return text if line == text.replace(ISOLATE, "").replace(END_ISOLATE, "") else line
