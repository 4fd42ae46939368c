"""The means of putting play into words, and the sentences for the engine's own events."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from p2p_fish.engine.model.decks import Card, Deck
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.locale.messages import listed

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

    def name(self, seat: SeatNo | None) -> str:
        """Return "you" or "Ben"."""
        return "nobody" if seat is None else "you" if seat == self.you else self.names[seat]

    def whose(self, seat: SeatNo | None) -> str:
        """Return "your" or "Ben's"."""
        return "your" if seat is not None and seat == self.you else f"{self.name(seat)}'s"

    def does(self, seat: SeatNo | None, verb: str) -> str:
        """Return "You play" or "Ben plays", to begin a sentence."""
        if seat is not None and seat == self.you:
            return f"You {verb}"
        return f"{'The dealer' if seat is None else self.names[seat]} {_third_person(verb)}"

    def cards(self, cards: Sequence[Card | None]) -> str:
        """Return "the seven of hearts", or "a card" or "3 cards" for ones that the listener didn't see."""
        seen = [card for card in cards if card]
        if seen and len(seen) == len(cards):
            return self.deck.say_all(seen)
        return "a card" if len(cards) == 1 else f"{len(cards)} cards"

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


def usual_telling(event: Event, say: Words) -> Told | None:
    player, cards = event.player, event.cards
    seen = [card for card in cards if card]
    few = say.cards(cards) if len(cards) <= 4 else f"{len(cards)} cards"
    in_a_replay = " ".join(seen) if say.you is None and len(seen) == len(cards) else ""
    match event.kind:
        case "deal":
            count = f"{len(cards) or 'no'} card{'s' * (len(cards) != 1)}"
            return Told(f"{say.does(player, 'get')} {in_a_replay or count}.")
        case "spread":
            return Told(f"{len(cards)} cards are laid out, face down.")
        case "turn":
            return Told(f"It is {say.whose(player)} turn.")
        case "draw" if len(cards) > 1:
            return Told(f"{say.does(player, 'draw')} {in_a_replay or f'{len(cards)} new cards'}.")
        case "draw":
            return Told(f"{say.does(player, 'draw')} {few}.", signs=seen)
        case "play":
            return Told(f"{say.does(player, 'play')} {say.cards(cards)}.", signs=seen)
        case "lay":
            return Told(f"{say.does(player, 'lay')} down {say.cards(cards)}.", signs=seen, mood="good")
        case "give":
            what = say.cards(cards) if seen else "a card, face down"
            return Told(f"{say.does(player, 'give')} {say.name(event.target)} {what}.", signs=seen)
        case "take":
            return Told(f"{say.does(player, 'take')} {few} from {say.name(event.target)}.", signs=seen)
        case "flip":
            return Told(f"{say.does(player, 'turn')} over {few}.", signs=seen)
        case "reveal":
            return Told(f"Face up now: {say.cards(cards)}.", signs=seen)
        case "pick-up":
            return Told(f"{say.does(player, 'pick')} up {few}.", signs=seen[-4:])
        case "collect":
            return Told(f"{say.does(player, 'collect')} {len(cards)} cards.", mood="good")
        case "reshuffle":
            return Told(f"{len(cards)} card{'s are' if len(cards) > 1 else ' is'} shuffled into the pile.")
        case "leave":
            return Told(f"{say.does(player, 'have')} left the game.")
        case "end" if event.what == "alone":
            return Told("Only one player is left, so the game is over.")
        case "end":
            return Told("The game is over.")
    return None
