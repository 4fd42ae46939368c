"""What everyone at the table knows at one head. A state never changes: each step makes a new one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Self

from p2p_fish.crypto.elgamal import Cipher, decrypt, face_up
from p2p_fish.crypto.group import Point, Scalar, card_point, point_sum
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.run.due import Drawing, Flipping, Handing, Mixing, Shuffling, Speak
from p2p_fish.engine.run.engine import Engine, cards_joining_hands
from p2p_fish.table.charter import Charter
from p2p_fish.table.message import Kind

Cards = tuple[Cipher, ...]

_STEP_FOR: dict[type, Kind] = {
    Speak: Kind.MOVE,
    Drawing: Kind.SHARE,
    Flipping: Kind.FLIP,
    Mixing: Kind.MIX,
    Handing: Kind.HAND,
    type(None): Kind.OPEN,
}


class Faces:
    """The point that stands for each card of a deck."""

    def __init__(self, deck: str, cards: Sequence[Card]) -> None:
        self._points = {card: card_point(deck, card) for card in cards}
        self._cards = {point: card for card, point in self._points.items()}

    def points(self, cards: Iterable[Card]) -> list[Point]:
        return [self._points[card] for card in cards]

    def face_up(self, cards: Iterable[Card], key: Point) -> Cards:
        return tuple(face_up(point, key) for point in self.points(cards))

    def read(self, secret: Scalar, cipher: Cipher) -> Card:
        return self.card(decrypt(secret, cipher))

    def card(self, point: Point) -> Card:
        return self._cards[point]


_faces = cache(Faces)


class Held(NamedTuple):
    """A face-down card in a hand."""

    seat: SeatNo
    cipher: Cipher


@dataclass(frozen=True)
class Supplied:
    """What the engine waited for, other than a move: a draw, a flip, a mix, a card handed over, a shuffle."""

    cards: tuple[Card | tuple[Held, ...], ...] = ()  # each as shown, or in each hand that it left or joined


@dataclass(frozen=True)
class Played:
    seat: SeatNo
    move: Move
    passed: tuple[Held, ...]  # a card passed face down, as the giver and the receiver hold it


@dataclass(frozen=True)
class Left:
    seats: frozenset[SeatNo]


@dataclass(frozen=True)
class State:
    charter: Charter
    roster: frozenset[SeatNo]
    next: Kind | None = Kind.COMMIT  # None once nothing more is to be said
    queue: tuple[SeatNo, ...] = ()  # who has yet to shuffle, or to blind
    commits: tuple[bytes, ...] = ()
    keys: tuple[Point, ...] = ()
    first: SeatNo | None = None
    started: Engine | None = None
    dealt: bool = False
    rebuilding: bool = False  # the shuffles under way are of a fresh deck, after someone has gone
    pile: Cards = ()
    hands: tuple[Cards, ...] = ()
    blinded: Cards = ()  # while the pile is rebuilt: the new deck, then each hand
    opened: tuple[tuple[SeatNo, Scalar], ...] = ()
    happened: Supplied | Played | Left | None = None  # what the step that led here did to the cards

    @classmethod
    def opening(cls, charter: Charter) -> Self:
        return cls(charter, frozenset(charter.seats), hands=((),) * len(charter.seats))

    @property
    def engine(self) -> Engine:
        assert self.started is not None
        return self.started

    @property
    def game(self) -> Game:
        return self.engine.game

    @property
    def faces(self) -> Faces:
        deck = self.charter.rules.deck
        return _faces(deck.name, deck.cards)

    @property
    def seated(self) -> tuple[SeatNo, ...]:
        return tuple(sorted(self.roster))

    @property
    def play_is_over(self) -> bool:
        """No card will move any more, so the scores are settled."""
        return self.dealt and self.next in (Kind.CLOSE, Kind.OPEN, None)

    @property
    def pile_key(self) -> Point:
        return point_sum([self.keys[seat] for seat in self.seated])

    def with_fresh_deck(self) -> Self:
        """Every card whose place isn't public, under the key of those still here, for each to shuffle."""
        placed = self.engine.layout.placed
        cards = [card for card in self.charter.rules.deck.cards if card not in placed]
        pile = self.faces.face_up(cards, self.pile_key)
        return replace(
            self, next=Kind.SHUFFLE, queue=self.seated, pile=pile, blinded=(), rebuilding=self.dealt
        )

    def changed_by(self, change: Callable[[Engine], Sequence[Event]]) -> Self:
        """The state with a copy of the engine so changed. What is picked up joins its hand face up."""
        engine, hands = self.engine.copy(), list(self.hands)
        for seat, card in cards_joining_hands(change(engine)):
            hands[seat] += self.faces.face_up([card], self.keys[seat])
        return replace(self, started=engine, hands=tuple(hands))

    def supplied(self, what: Supplied) -> Self:
        shown = [card for card in what.cards if isinstance(card, str)]
        state = self.changed_by(lambda engine: engine.done(shown))
        return replace(state, happened=what).as_the_rules_say()

    def as_the_rules_say(self) -> Self:
        due = self.engine.due()
        if isinstance(due, Shuffling):
            pile = self.pile[: self.engine.layout.unseen] + self.faces.face_up(due.cards, self.pile_key)
            return replace(self, next=Kind.SHUFFLE, queue=self.seated, pile=pile, rebuilding=False)
        if due is None and self.charter.version > 2:
            return replace(self, next=Kind.CLOSE, rebuilding=False)
        return replace(self, next=_STEP_FOR[type(due)], rebuilding=False)

    def with_only(self, stayers: frozenset[SeatNo]) -> Self:
        """The state after a drop step."""
        leavers = self.roster - stayers
        state = replace(self, roster=stayers, happened=None)
        if not leavers or self.play_is_over:
            return state
        # A seat can read its hand from the others' shares before it gives its own.
        if not self.dealt and (self.next is not Kind.SHARE or self.charter.version < 3):
            return replace(state, next=None)
        hands = tuple(() if seat in leavers else hand for seat, hand in enumerate(self.hands))
        state = replace(state, dealt=True, hands=hands, pile=(), happened=Left(leavers))
        state = state.changed_by(lambda engine: engine.leave(leavers))
        needs_a_pile = state.engine.layout.unseen and state.engine.due() is not None
        return state.with_fresh_deck() if needs_a_pile else state.as_the_rules_say()
