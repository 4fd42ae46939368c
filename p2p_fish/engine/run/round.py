"""An engine together with the hands that are known: one for a live seat, all of them in a simulation."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import methodcaller
from typing import NamedTuple

from p2p_fish.engine.model.bot import Claimed, View
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import FileFault, fault_in_game
from p2p_fish.engine.model.moves import Hand, IllegalMove, Move, SeatNo
from p2p_fish.engine.model.operations import Announce, Give, Lay, Pass
from p2p_fish.engine.model.parts import Moves
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.model.state import Pause
from p2p_fish.engine.model.zones import HAND, PILE
from p2p_fish.engine.run.claiming import with_backs_as
from p2p_fish.engine.run.copying import copy_of
from p2p_fish.engine.run.due import Choosing, Delivering, Flipping, Mixing, Opening, Speak
from p2p_fish.engine.run.engine import Engine
from p2p_fish.engine.run.moments import Hands, Moment, scores_after_each, turn_after
from p2p_fish.engine.run.telling import why_no_move, why_not
from p2p_fish.engine.run.trying import fault_in_move, tried_moves


class Said(NamedTuple):
    """A move as all hear it, and its secrets. A card that isn't known here is None."""

    move: Move
    passed: Card | None = None
    laid: Sequence[Card | None] = ()  # face down

    @property
    def in_full(self) -> Move:
        """The move as its player made it. Its cards must be known."""
        return replace(with_backs_as(self.move, filter(None, self.laid)), hidden=self.passed)


class Round:
    def __init__(self, rules: Rules, players: int, first: SeatNo, careful: bool = False) -> None:
        """People see a `careful` round: it keeps moments, and tries even a built-in game's moves."""
        self._begin(Engine(rules, players, first), careful)
        self._seen.update({seat: [] for seat in (*range(players), None)})
        self._take_in(self.engine.happened, iter(()), iter(()))

    @classmethod
    def supposing(
        cls, view: View, hands: Sequence[Iterable[Card]], hidden: Mapping[int, Card] | None = None
    ) -> "Round":
        """Return a round that goes on from a view, with a guess at each hand and at hidden cards by mark."""
        round_ = object.__new__(cls)
        round_._begin(Engine.resuming(view.game), careful=False)
        round_._hands = list(map(frozenset, hands))
        round_._new = [next(iter(hand), None) for hand in hands]
        round_._new[view.seat] = view.hand.new
        round_.secrets = {**(hidden or {}), **view.known}
        round_._asked_first = view.seat
        return round_

    def _begin(self, engine: Engine, careful: bool) -> None:
        players = len(engine.game.counts)
        self.engine, self.game = engine, engine.game
        self.events: list[Event] = []  # with every card that is known here
        self.moments: list[Moment] = []
        self.fault: FileFault | None = None  # a mistake of the game's that only this hand meets
        self.secrets: dict[int, Card] = {}  # the hidden cards that are known here, by mark
        self.last_change: Callable[[Engine], list[Event]] = _no_change  # as every engine hears of it
        self.careful = careful
        self._knowers: dict[int, frozenset[SeatNo]] = {}  # of each slot of this deal
        self._sealed: dict[SeatNo, Said] = {}  # moves made at once, until all are
        self._asked_first: SeatNo | None = None
        self._decks, self._deal_began = engine.layout.decks, 0
        self._unseen_zones = {zone.name for zone in engine.game.zones if zone.seen_by != "all"} - {HAND.name}
        self._hands: list[frozenset[Card] | None] = [frozenset()] * players
        self._new: list[Card | None] = [None] * players
        self._sorted: dict[SeatNo, Hand] = {}  # kept until the seat's cards change
        self._just_got: dict[SeatNo, Card | None] = {}
        self._seen: dict[SeatNo | None, list[Event]] = {}
        self._claims: list[Claimed] = []
        self._moves: dict[SeatNo, Moves] = {}

    # What the table or a dealer supplies.

    @property
    def speaker(self) -> SeatNo | None:
        """Whose move `play` takes next. Those who choose at once take turns here, unheard."""
        due = self.engine.due()
        if not isinstance(due, Choosing):
            return due.seat if isinstance(due, Speak) else None
        waiting = [seat for seat in due.seats if seat not in self._sealed]
        return self._asked_first if self._asked_first in waiting else waiting[0]

    def play(self, move: Move) -> None:
        """Take the speaker's move as they made it. Its claims are taken to be true."""
        engine = self.engine
        if not isinstance(due := engine.due(), Choosing):
            heard, laid = engine.heard(move)
            self._play(heard, move.hidden, laid)
            return
        seat = self.speaker
        assert seat is not None
        heard, laid = engine.as_speaker(seat).heard(move)
        self._sealed[seat], self.last_change = Said(heard, None, laid), _no_change
        if len(self._sealed) == len(due.seats):
            self.carry_out(self._sealed)

    def carry_out(self, said: Mapping[SeatNo, Said]) -> None:
        """Carry out the speaker's move, or all that were made at once."""
        if not isinstance(self.engine.due(), Choosing):
            (only,) = said.values()
            self._play(*only)
            return
        before, moves = len(self.events), {seat: each.move for seat, each in said.items()}
        laid = [card for seat in self.engine.carried_out(moves) for card in said[seat].laid]
        self._change(methodcaller("play_at_once", moves), (), laid)
        self._claims += [Claimed(before, *claimed) for claimed in self.engine.claimed]

    def _play(self, heard: Move, passed: Card | None, laid: Sequence[Card | None]) -> None:
        before = len(self.events)
        if self.engine.is_turn:
            self._just_got = {}
        self._change(methodcaller("play", heard), (passed,), laid)
        for seat, claim in self.engine.claimed:
            self._claims.append(Claimed(before, seat, claim))

    def done(self, cards: Sequence[Card | None] = ()) -> None:
        """Carry out whatever else is due, with the cards that it is about. None isn't known here."""
        due = self.engine.due()
        if isinstance(due, Mixing):
            self._new[due.seat] = None
        elif isinstance(due, Delivering):
            for (spot, seat), card in zip(due.cards, cards, strict=True):
                self._learn(spot.mark, seat, card)
        self._change(methodcaller("done", cards if isinstance(due, (Flipping, Opening)) else ()), cards)

    def leave(self, seats: Iterable[SeatNo]) -> None:
        """Any who were choosing at once begin again."""
        self._change(methodcaller("leave", list(seats)), ())

    # What a seat knows.

    def hand(self, seat: SeatNo) -> Hand:
        cards = self._hands[seat]
        if cards is None:
            raise ValueError(f"the hand of seat {seat} is not known")
        hand = self._sorted.get(seat)
        if hand is None or hand.new != self._new[seat]:
            hand = self._sorted[seat] = Hand(self.game.deck.sort(cards), self._new[seat])
        return hand

    @property
    def hands(self) -> Hands:
        return tuple(self._hands)

    def just_got(self, seat: SeatNo) -> Card | None:
        """Return the card that came to this hand since the latest turn's move, if it is still there."""
        card = self._just_got.get(seat)
        return card if card in (self._hands[seat] or ()) else None

    def seen_by(self, seat: SeatNo | None) -> Sequence[Event]:
        """Return the events as this seat saw them, or as an onlooker did."""
        return self._seen[seat]

    def is_asked(self, seat: SeatNo) -> bool:
        due = self.engine.due()
        return due.seat == seat if isinstance(due, Speak) else isinstance(due, Choosing) and seat in due.seats

    def moves(self, seat: SeatNo) -> Moves:
        if not self.is_asked(seat):
            return Moves()
        if seat not in self._moves:
            engine, hand = self.engine.as_speaker(seat), self.hand(seat)
            tries = self.careful or not engine.state.trusted
            self._moves[seat] = self._tried_moves(engine, hand) if tries else engine.moves(hand)
        return self._moves[seat]

    def is_choice(self, seat: SeatNo) -> bool:
        """Must a person be asked for this seat's move?"""
        try:
            return self.engine.is_choice(self.hand(seat))
        except Exception as error:
            self.fault = fault_in_game(type(self.game), error, "is_choice")
            return True

    def is_chore(self, move: Move) -> bool:
        """At a real table, would this move be something to do or to say?"""
        return any(isinstance(effect, Lay | Give | Pass | Announce) for effect in self.engine.effects(move))

    def permits(self, seat: SeatNo, said: Said) -> bool:
        """Is this move right for the seat's hand? A game's own mistake convicts nobody."""
        try:
            moves = self.engine.as_speaker(seat).moves(self.hand(seat))
        except Exception:
            return True
        return moves.has_in_any_order(said.in_full) if said.laid else said.in_full in moves

    def view(self, seat: SeatNo) -> View:
        moves, game = self.moves(seat).copy(), copy_of(self.engine.as_speaker(seat).game)
        known = {
            mark: self.secrets[mark]
            for mark in (self.engine.layout.hidden if self._knowers else ())
            if seat in self._knowers.get(mark, ())
        }
        events, claims = tuple(self._seen[seat]), tuple(self._claims)
        is_choice = not moves or (self.is_choice(seat) and not isinstance(self.engine.at_once, Pause))
        return View(seat, game, self.hand(seat), events, moves, claims, is_choice, known, self._deal_began)

    def choose(self, seat: SeatNo, words: Sequence[str], names: Sequence[str]) -> Move:
        """Return the move that these words name, or raise IllegalMove to say why there is none."""
        if not self.is_asked(seat):
            raise IllegalMove(why_no_move(self.engine.due(), names))
        engine, hand, moves = self.engine.as_speaker(seat), self.hand(seat), self.moves(seat)
        if not (move := moves.named(words, names)):
            raise IllegalMove(
                self.fault.message if self.fault and not moves else why_not(engine, words, hand, names)
            )
        if moves.parts and (fault := fault_in_move(engine, move, hand)):  # only examples have been tried
            raise IllegalMove(fault.message)
        return move

    def in_hindsight(self) -> list[Event]:
        """Return a finished game's events, with face-down cards as they turned out, and flips' places."""
        became = self.secrets | {
            hop.spot.mark: hop.spot.card for event in self.events for hop in event.hops if hop.spot.card
        }
        became.pop(0, None)
        events = []
        for event in self.events:
            if None in event.cards and event.hops:
                spots = zip(event.cards, (hop.spot for hop in event.hops), strict=True)
                event = event.with_cards(
                    tuple(card or spot.card or became.get(spot.mark) for card, spot in spots)
                )
            events.append(replace(event, what=str(event.place)) if event.place else event)
        return events

    # The work.

    def _tried_moves(self, engine: Engine, hand: Hand) -> Moves:
        moves, fault = tried_moves(engine, hand)
        self.fault = fault or self.fault
        return moves

    def _change(
        self,
        change: Callable[[Engine], list[Event]],
        to_hands: Sequence[Card | None],
        laid: Sequence[Card | None] = (),
    ) -> None:
        """`to_hands` are the cards that go face down from the pile or a hand to a hand, in order."""
        self.last_change, self._sealed, self._moves = change, {}, {}
        if events := change(self.engine):
            self._take_in(events, iter(to_hands), iter(laid))
        if self.engine.state.layout.decks != self._decks:
            self._begin_a_deal()

    def _take_in(
        self, events: Sequence[Event], to_hands: Iterator[Card | None], laid: Iterator[Card | None]
    ) -> None:
        careful = self.careful and events
        scores = scores_after_each(events, self.moments, self.engine.scores()) if careful else []
        for number, public in enumerate(events):
            if public.layout and public.layout.decks != self._decks:
                self._begin_a_deal()
            event, insiders = public, (public.player, public.target)
            if public.kind == "leave" and public.player is not None:
                self._hold(public.player, frozenset())
            elif public.hops:
                source, to = public.hops[0].source[0], public.hops[0].to[0]
                if to == HAND.name and None in public.cards:
                    event = self._as_received(public, to_hands)
                elif source == HAND.name and to in self._unseen_zones:
                    event, insiders = self._as_laid(public, laid), (public.player, None)
                    public = public.with_cards((None,) * len(public.cards))
                self._move_cards(event)
            self.events.append(event)
            for seen in self._seen.values():
                seen.append(public)
            if event is not public:
                for seat in insiders:
                    if seat is not None and seat in self._seen:
                        self._seen[seat][-1] = event
            if careful:
                self.moments.append(Moment(self.hands, scores[number], turn_after(event, self.moments)))

    def _as_received(self, event: Event, to_hands: Iterator[Card | None]) -> Event:
        if event.hops[0].source[0] in (PILE.name, HAND.name):
            return event.with_cards(tuple(next(to_hands, None) for _ in event.cards))
        return event.with_cards(tuple(hop.spot.card or self.secrets.get(hop.spot.mark) for hop in event.hops))

    def _as_laid(self, event: Event, laid: Iterator[Card | None]) -> Event:
        if None not in event.cards:
            return event
        event = event.with_cards(tuple(next(laid, None) for _ in event.cards))
        for hop, card in zip(event.hops, event.cards, strict=True):
            self._learn(hop.spot.mark, event.player or 0, card)
        return event

    def _learn(self, mark: int, seat: SeatNo, card: Card | None) -> None:
        if card:
            self.secrets[mark] = card
            self._knowers[mark] = self._knowers.get(mark, frozenset()) | {seat}

    def _begin_a_deal(self) -> None:
        """The table has been cleared, so every hand is empty."""
        self._decks, self._deal_began = self._decks + 1, len(self.events)
        self._hands, self._new = [frozenset()] * len(self._hands), [None] * len(self._hands)
        self._sorted, self._just_got, self._knowers = {}, {}, {}

    def _hold(self, seat: SeatNo, cards: frozenset[Card] | None) -> None:
        self._hands[seat] = cards
        self._sorted.pop(seat, None)

    def _move_cards(self, event: Event) -> None:
        hop, known = event.hops[0], None not in event.cards
        (source, giver), (to, receiver) = hop.source, hop.to
        if source == HAND.name and giver is not None:
            hand = self._hands[giver]
            self._hold(giver, hand.difference(event.cards) if hand is not None and known else None)
            self._new[giver] = None
        if to == HAND.name and receiver is not None:
            hand = self._hands[receiver]
            self._hold(
                receiver, hand.union(filter(None, event.cards)) if hand is not None and known else None
            )
            self._new[receiver] = event.cards[-1]
            if event.kind != "deal":
                self._just_got[receiver] = event.cards[-1]


def _no_change(engine: Engine) -> list[Event]:
    return []
