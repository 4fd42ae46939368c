"""What trick-taking games share: following suit with its proof, trumps, taking a trick, and passing."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from p2p_fish.engine.bases.match import Match
from p2p_fish.engine.model.decks import Card, Deck, suit_of
from p2p_fish.engine.model.moves import Hand, Move, SeatNo
from p2p_fish.engine.model.operations import (
    Duty,
    Effect,
    HoldsAny,
    HoldsNone,
    Lay,
    PickUp,
    Shift,
    Together,
    Turn,
)
from p2p_fish.engine.model.parts import Choose, Parts
from p2p_fish.engine.model.wording import Words, counted_cards
from p2p_fish.engine.model.zones import HAND, Zone
from p2p_fish.locale.messages import Message

TRICK = Zone("trick", Message("zone.trick", "Trick"), "trick")
WON = Zone("won", Message("zone.won", "Won"), seen_by="nobody", each=True)
PASSED = Zone("passed", Message("zone.passed", "Passed"), seen_by="nobody", each=True)


@lru_cache(maxsize=64)
def _in_usual_suit(deck: Deck, suit: str) -> tuple[Card, ...]:
    return deck.where(lambda card: suit_of(card) == suit)


@lru_cache(maxsize=64)
def _why_follow(deck: Deck, suit: str) -> str:
    return Message("tricks.follow", "You have {suit}, so you must follow suit.", suit=deck.say(suit))


class Limit(NamedTuple):
    """A player must play one of these cards if they can. `why` tells them so."""

    cards: Iterable[Card]
    why: str


class TrickGame(Match):
    zones: ClassVar[Sequence[Zone]] = (HAND, TRICK, WON)
    hand_by_suit = True

    trumps = ""  # a suit, if there are any
    leader: SeatNo = 0
    sitting_out: tuple[SeatNo, ...] = ()
    played: tuple[Card, ...] = ()  # in this deal
    tricks: tuple[int, ...] = ()  # how many each seat has taken in this deal
    _passing = (0, 0)  # how many cards, and how far to the left
    _opening_card = ""

    # What a game may change.

    def suit(self, card: Card) -> str:
        return suit_of(card)

    def strength(self, card: Card) -> int:
        """Within a suit, the stronger card takes the trick."""
        return self.deck.place[card]

    def limits(self) -> Iterable[Limit]:
        """Give the game's own limits on the speaker's card. They apply in order, after following suit."""
        return ()

    # What a game uses.

    def pass_cards(self, count: int, places: int) -> None:
        """All pass so many cards at once, so many places to the left. PASSED must be among the zones."""
        self._passing = count, places
        if places % len(self.seats):
            self.do(Together(self.seats, "pass"), *(PickUp(PASSED, count, seat) for seat in self.seats))

    def lead_with(self, card: Card) -> None:
        """Whoever holds this card leads it. Each player in turn proves whether they do."""
        self._opening_card = card
        self.do(*(Duty(seat, "find") for seat in self.seats))

    @property
    def led(self) -> str:
        """The suit that was led, or "" if the speaker leads."""
        trick = self.cards(TRICK)
        return self.suit(trick[0]) if trick else ""

    def in_suit(self, suit: str) -> tuple[Card, ...]:
        if type(self).suit is TrickGame.suit:
            return _in_usual_suit(self.deck, suit)
        return self.deck.where(lambda card: self.suit(card) == suit)

    def taken(self, seat: SeatNo) -> list[Card]:
        """Return the cards of this player's tricks."""
        return [card for card in self.places(WON.of(seat)).values() if card]

    def best(self, trick: Sequence[Card]) -> Card:
        """Return the card that takes a trick of these."""
        led = self.suit(trick[0])
        return max(
            trick,
            key=lambda card: (self.suit(card) == self.trumps, self.suit(card) == led, self.strength(card)),
        )

    # The play.

    def _start_deal(self) -> None:
        self.leader, self.sitting_out = self.around(self.first)[0], ()
        self.played, self.tricks, self._opening_card = (), (0,) * len(self.counts), ""
        super()._start_deal()

    def go_on(self) -> None:
        trick = self.cards(TRICK)
        players = [seat for seat in self.around(self.leader) if seat not in self.sitting_out]
        if len(trick) == len(players):
            self.leader = players[trick.index(self.best(trick))]
            self.tricks = tuple(count + (seat == self.leader) for seat, count in enumerate(self.tricks))
            self.do(Shift(TRICK, WON.of(self.leader)))
        elif self.counts[players[len(trick)]]:
            self.do(Turn(players[len(trick)], "play"))
        else:
            self.end_deal()

    def moves(self, hand: Hand) -> Iterable[Move | Parts]:
        if self.step == "pass":
            return [Choose("pass", hand, self._passing[0])]
        if self.step == "find":
            return [Move("have" if self._opening_card in hand else "lack")]
        cards = list(hand)
        for allowed, _ in self._limits():
            cards = [card for card in cards if card in allowed] or cards
        return [Move("play", cards=(card,)) for card in cards]

    def effects(self, move: Move) -> Iterable[Effect]:
        if self.step == "pass":
            yield Lay(move.cards, PASSED.of(self._receiver()), event="pass")
        elif self.step == "find":
            yield (HoldsAny if move.verb == "have" else HoldsNone)(self._opening_card)
        elif self.step == "play":
            # A card outside a limit is legal only if the hand has none inside it, among those still allowed.
            kept_to: list[frozenset[Card]] = []
            for allowed, _ in self._limits():
                if move.cards[0] in allowed:
                    kept_to.append(allowed)
                else:
                    lacking = allowed.intersection(self.deck.cards, *kept_to).difference(self.played)
                    yield HoldsNone(self.deck.sort(lacking))
            yield Lay(move.cards, TRICK)

    def after(self, move: Move) -> None:
        if self.step == "play":
            self.played += move.cards
        elif self.step == "find" and move.verb == "have":
            self.leader = self.speaker
            self.cancel("find")

    def _receiver(self) -> SeatNo:
        return self.around(self.speaker)[self._passing[1] % len(self.seats)]

    def _limits(self) -> Iterator[tuple[frozenset[Card], str]]:
        if self._opening_card and not self.played:
            card = self.deck.say_all([self._opening_card])
            yield (
                frozenset([self._opening_card]),
                Message("tricks.opening", "You must lead {card}.", card=card),
            )
        if led := self.led:
            yield frozenset(self.in_suit(led)), _why_follow(self.deck, led)
        for cards, own_why in self.limits():
            yield frozenset(cards), own_why

    # The words.

    def prompt(self, hand: Hand, say: Words) -> str:
        if self.step == "pass":
            cards, name = counted_cards(self._passing[0]), say.name(self._receiver())
            return Message("tricks.prompt.pass", "Choose {cards} to pass to {name}.", cards=cards, name=name)
        if self._opening_card and not self.played:
            card = say.cards([self._opening_card])
            return Message("tricks.prompt.opening", "Your turn: lead {card}.", card=card)
        if not self.led:
            return Message("tricks.prompt.lead", "Your turn: lead a card.")
        suit = self.deck.say(self.led)
        if any(self.suit(card) == self.led for card in hand):
            return Message("tricks.prompt.follow", "Your turn: follow with {suit}.", suit=suit)
        return Message(
            "tricks.prompt.void", "Your turn: you have no {suit}, so play another suit.", suit=suit
        )

    def note(self, say: Words) -> str:
        suit = self.deck.say(self.trumps)
        return Message("tricks.trumps", "Trumps are {suit}.", suit=suit) if suit else ""

    def label(self, move: Move, say: Words) -> str:
        if self.step == "pass":
            return Message("tricks.label.pass", "Pass to {name}", name=say.name(self._receiver()))
        if self.step == "play":
            return Message("tricks.label.play", "Play {card}", card=say.cards(move.cards))
        return super().label(move, say)

    def why_not(self, words: Sequence[str], hand: Hand, say: Words) -> str:
        if self.step == "play" and len(words) == 2 and words[0] == "play" and words[1] in hand:
            cards = set(hand)
            for allowed, why in self._limits():
                cards = cards & allowed or cards
                if words[1] not in cards:
                    return why
        return super().why_not(words, hand, say)
