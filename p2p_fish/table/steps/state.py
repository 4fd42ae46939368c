"""What everyone at the table knows at one head. A state never changes: each step makes a new one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple, Self

from p2p_fish.crypto.elgamal import Cipher, decrypt, face_up
from p2p_fish.crypto.group import Point, Scalar, card_point, point_sum
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.model.state import Pool
from p2p_fish.engine.model.zones import HAND
from p2p_fish.engine.run.due import (
    Choosing,
    Delivering,
    Drawing,
    Flipping,
    Handing,
    Mixing,
    Opening,
    Renewing,
    Shuffling,
    Speak,
)
from p2p_fish.engine.run.engine import Engine
from p2p_fish.table.charter import Charter
from p2p_fish.table.message import Kind

Cards = tuple[Cipher, ...]
Slots = Mapping[tuple[int, SeatNo | None], Cipher]
"""The hidden cards of the zones, by mark and keeper. A blank is here only once it has been bound."""

_STEP_FOR: dict[type, Kind] = {
    Speak: Kind.MOVE,
    Choosing: Kind.SEAL,
    Drawing: Kind.SHARE,
    Flipping: Kind.FLIP,
    Opening: Kind.FLIP,
    Delivering: Kind.DELIVER,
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
    """A face-down card under one seat's key."""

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
    laid: Cards = ()  # face down


@dataclass(frozen=True)
class PlayedAtOnce:
    plays: tuple[Played, ...]


class Seal(NamedTuple):
    head: bytes  # at which it was made
    commitment: bytes
    note: bytes  # the move, for its own seat alone to read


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
    slots: Slots = field(default_factory=dict)
    seals: Mapping[SeatNo, Seal] = field(default_factory=dict)
    pools: tuple[Pool, ...] = ()  # while the pile is rebuilt: the blanks that have yet to be bound
    blinded: Cards = ()  # while the pile is rebuilt: the new deck, then all that is held
    opened: tuple[tuple[SeatNo, Scalar], ...] = ()
    happened: Supplied | Played | PlayedAtOnce | Left | None = None  # what the last step did to the cards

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

    @property
    def pile_size(self) -> int:
        """How many cards the encrypted pile must hold: the pile's own, and one for each unbound blank."""
        return self.engine.layout.unseen - len(self.held_by(None))

    def held_by(self, keeper: SeatNo | None) -> Cards:
        """A seat's hand and then its slots, by mark; for None, the bound blanks."""
        marks = sorted(mark for mark, its_keeper in self.slots if its_keeper == keeper)
        return (
            *(() if keeper is None else self.hands[keeper]),
            *(self.slots[mark, keeper] for mark in marks),
        )

    def binding(self, blanks: Sequence[int]) -> Self:
        """The state with these blanks bound to the top cards of the pile."""
        bound: Slots = {(mark, None): cipher for mark, cipher in zip(blanks, self.pile, strict=False)}
        return replace(self, slots={**self.slots, **bound}, pile=self.pile[len(blanks) :])

    def with_fresh_deck(self) -> Self:
        """Every free card, or those of the next pool, under the key of those still here, to be shuffled."""
        cards = self.pools[0].cards if self.pools else self.engine.state.free_cards(self.game.deck)
        return replace(self._shuffling((), cards), blinded=(), rebuilding=self.dealt)

    def rebuilt(self) -> Self:
        """The state in which what is still lacking of a new pile is made, if anything is."""
        if self.pile_size and self.engine.due() not in (None, Renewing()):
            return self.with_fresh_deck()
        return replace(self, pile=(), pools=()).as_the_rules_say()

    def _shuffling(self, pile: Cards, joining: Iterable[Card]) -> Self:
        pile += self.faces.face_up(joining, self.pile_key)
        return replace(self, next=Kind.SHUFFLE, queue=self.seated, pile=pile, rebuilding=False)

    def changed_by(self, change: Callable[[Engine], Sequence[Event]], laid: Iterable[Cipher] = ()) -> Self:
        """The state with a copy of the engine so changed. `laid` are the cards that it lays face down."""
        engine = self.engine.copy()
        events = change(engine)
        if engine.layout.decks != self.engine.layout.decks:
            return replace(self, started=engine, hands=((),) * len(self.hands), slots={})
        return replace(self, started=engine).following(events, laid)

    def following(self, events: Sequence[Event], laid: Iterable[Cipher] = ()) -> Self:
        """The state with each ciphertext where the events put its card, between the hands and the zones."""
        hands, slots, new = list(self.hands), dict(self.slots), iter(laid)
        for spot, (source, _), (to, seat), *_ in (hop for event in events for hop in event.hops):
            if source == HAND.name != to and spot.keeper is not None:
                slots[spot.mark, spot.keeper] = next(new)
            elif to == HAND.name != source and seat is not None and spot.card:
                hands[seat] += self.faces.face_up([spot.card], self.keys[seat])
            elif to == HAND.name != source and seat is not None and spot.mark:
                hands[seat] += (slots[spot.mark, seat],)
        hidden = self.engine.layout.hidden if slots else {}
        kept = {key: slots[key] for mark, spot in hidden.items() if (key := (mark, spot.keeper)) in slots}
        return replace(self, hands=tuple(hands), slots=kept)

    def supplied(self, what: Supplied) -> Self:
        shown = [card for card in what.cards if isinstance(card, str)]
        state = self.changed_by(lambda engine: engine.done(shown))
        return replace(state, happened=what).as_the_rules_say()

    def as_the_rules_say(self) -> Self:
        due = self.engine.due()
        if isinstance(due, Shuffling):
            # A blank that lies on the table must not turn out to be a card that joins the pile now.
            blanks = [mark for mark in self.engine.layout.blanks if (mark, None) not in self.slots]
            state = self.binding(blanks) if self.charter.version > 2 else self
            return state._shuffling(state.pile[: state.pile_size], due.cards)
        if isinstance(due, Renewing):
            return self._shuffling((), self.game.deck.cards)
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
        slots = {key: cipher for key, cipher in self.slots.items() if key[1] in stayers}
        state = replace(state, dealt=True, hands=hands, slots=slots, seals={}, happened=Left(leavers))
        state = state.changed_by(lambda engine: engine.leave(leavers))
        pools = state.engine.state.pools(self.game.deck) if self.charter.version > 2 else ()
        return replace(state, pools=tuple(pools)).rebuilt()
