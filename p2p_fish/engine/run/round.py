"""An engine together with the hands that are known: one for a live seat, all of them in a simulation."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from p2p_fish.engine.model.bot import Claimed, View
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import FileFault, Mistake, fault_in_game
from p2p_fish.engine.model.moves import Hand, IllegalMove, Move, SeatNo
from p2p_fish.engine.model.operations import Announce, Claim, Give, Lay, Pass
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.model.zones import HAND
from p2p_fish.engine.run.claiming import first_untrue
from p2p_fish.engine.run.copying import copy_of
from p2p_fish.engine.run.due import Mixing, Speak
from p2p_fish.engine.run.engine import Engine
from p2p_fish.engine.run.moments import Hands, Moment, scores_after_each
from p2p_fish.engine.run.telling import why_not
from p2p_fish.locale.messages import Message, joined


class Round:
    def __init__(self, rules: Rules, players: int, first: SeatNo, careful: bool = False) -> None:
        """People see a `careful` round: it keeps moments, and tries even a built-in game's moves."""
        self._begin(Engine(rules, players, first), careful)
        self._seen.update({seat: [] for seat in (*range(players), None)})
        self._take_in(self.engine.happened, ())

    @classmethod
    def supposing(cls, view: View, hands: Sequence[Iterable[Card]]) -> "Round":
        """Return a round that goes on from a view, with a guess at each hand. It tells no seat anything."""
        round_ = object.__new__(cls)
        round_._begin(Engine.resuming(view.game), careful=False)
        round_._hands = list(map(frozenset, hands))
        round_._new = [next(iter(hand), None) for hand in hands]
        round_._new[view.seat] = view.hand.new
        return round_

    def _begin(self, engine: Engine, careful: bool) -> None:
        players = len(engine.game.counts)
        self.engine, self.game = engine, engine.game
        self.events: list[Event] = []  # with every card that is known here
        self.moments: list[Moment] = []
        self.fault: FileFault | None = None  # a mistake of the game's that only this hand meets
        self._careful = careful
        self._hands: list[frozenset[Card] | None] = [frozenset()] * players
        self._new: list[Card | None] = [None] * players
        self._sorted: dict[SeatNo, Hand] = {}  # kept until the seat's cards change
        self._just_got: dict[SeatNo, Card | None] = {}
        self._seen: dict[SeatNo | None, list[Event]] = {}
        self._claims: list[Claimed] = []
        self._moves: list[Move] | None = None

    # What the table or a dealer supplies.

    def play(self, move: Move) -> None:
        """Carry out the speaker's move, whose claims are taken to be true."""
        if self.engine.is_turn:
            self._just_got = {}
        seat, before = self.game.speaker, len(self.events)
        self._take_in(self.engine.play(move), (move.hidden,))
        for claim in self.engine.claimed:
            self._claims.append(Claimed(before, seat, claim))

    def done(self, cards: Sequence[Card | None] = ()) -> None:
        """Carry out whatever else is due, with the cards that it moves. None is one that isn't known here."""
        if isinstance(due := self.engine.due(), Mixing):
            self._new[due.seat] = None
        self._take_in(self.engine.done(filter(None, cards)), cards)

    def leave(self, seats: Iterable[SeatNo]) -> None:
        self._take_in(self.engine.leave(seats), ())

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

    def moves(self, seat: SeatNo) -> list[Move]:
        if not isinstance(due := self.engine.due(), Speak) or due.seat != seat:
            return []
        if self._moves is None:
            tries = self._careful or not self.engine.state.trusted
            self._moves = self._tried_moves(seat) if tries else self.engine.moves(self.hand(seat))
        return self._moves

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

    def permits(self, move: Move) -> bool:
        """Is this move right for the speaker's hand? A game's own mistake convicts nobody."""
        try:
            return move in self.engine.moves(self.hand(self.game.speaker))
        except Exception:
            return True

    def view(self, seat: SeatNo) -> View:
        events, moves = tuple(self._seen[seat]), self.moves(seat).copy()
        is_choice = not moves or self.is_choice(seat)
        return View(seat, copy_of(self.game), self.hand(seat), events, moves, tuple(self._claims), is_choice)

    def choose(self, seat: SeatNo, words: Sequence[str], names: Sequence[str]) -> Move:
        """Return the move that these words name, or raise IllegalMove to say why there is none."""
        due = self.engine.due()
        if due is None:
            raise IllegalMove(Message("move.game-over", "The game is over, so there are no more moves."))
        if not isinstance(due, Speak):
            raise IllegalMove(Message("move.cards-moving", "The cards are moving: wait a moment."))
        if due.seat != seat:
            raise IllegalMove(
                Message("move.not-yours", "It isn't your move yet: wait for {name}.", name=names[due.seat])
            )
        said = [(move, move.words(names)) for move in self.moves(seat)]
        for move, its_words in said:
            if its_words == list(words):
                return move
        for move, its_words in said:  # cards may be named in any order
            if its_words[:1] == list(words[:1]) and sorted(move.cards) == sorted(words[1:]) == sorted(
                its_words[1:]
            ):
                return move
        if self.fault and not said:
            raise IllegalMove(self.fault.message)
        raise IllegalMove(why_not(self.engine, words, self.hand(seat), names))

    def in_hindsight(self) -> list[Event]:
        """Return a finished game's events, with face-down cards as they turned out, and flips' places."""
        became = {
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

    def _tried_moves(self, seat: SeatNo) -> list[Move]:
        """A move that the others would refuse would make a cheat of its player, so it is never offered."""
        hand, tried = self.hand(seat), []
        try:
            if not (moves := self.engine.moves(hand)):
                raise Mistake("a player has to move, and `moves` gives them none")
        except Exception as error:
            self.fault, moves = fault_in_game(type(self.game), error, "moves"), []
        for move in dict.fromkeys(moves):
            try:
                self._try(move, hand)
                tried.append(move)
            except Exception as error:
                self.fault = fault_in_game(type(self.game), error, "moves")
        if self.fault and not tried:
            stuck = Message("fault.stuck", "That player can't move: leave this round, and mend the file.")
            self.fault = FileFault(joined([self.fault.message, stuck]))
        return tried

    def _try(self, move: Move, hand: Hand) -> None:
        claims = [effect for effect in self.engine.effects(move) if isinstance(effect, Claim)]
        try:
            allowed = self.engine.allows(move)
        except Exception:  # `moves` was given only the cards that the move shows
            allowed = False
        if not allowed and self.engine.asked.allows(move.as_heard()) is not None:
            raise Mistake(f'`allows` refuses the move "{move.verb}", which `moves` gives', "allows")
        if not allowed:
            raise Mistake(
                f'the move "{move.verb}" depends on cards that it neither shows nor proves, so the other '
                "players can't check it: claim them with HoldsAny, or define `allows`"
            )
        if untrue := first_untrue(claims, move, hand):
            raise Mistake(
                f'the move "{move.verb}" is offered to a hand that can\'t prove its {type(untrue).__name__}'
            )

    def _take_in(self, events: Sequence[Event], hidden: Sequence[Card | None]) -> None:
        """`hidden` are the cards that go to hands face down, in order."""
        self._moves = None
        if not events:
            return
        secrets = iter(hidden)
        scores = scores_after_each(events, self.moments, self.engine.scores()) if self._careful else []
        turn = self.moments[-1].turn if self.moments else None
        for number, public in enumerate(events):
            event = public
            if public.kind == "leave" and public.player is not None:
                self._hold(public.player, frozenset())
            elif public.hops:
                if public.hops[0].to[0] == HAND.name and None in public.cards:
                    event = public.with_cards(tuple(next(secrets, None) for _ in public.cards))
                self._move_cards(event)
            self.events.append(event)
            for seen in self._seen.values():
                seen.append(public)
            if event is not public:
                for seat in (event.player, event.target):
                    if seat is not None and seat in self._seen:
                        self._seen[seat][-1] = event
            if self._careful:
                turn = event.player if event.kind == "turn" else None if event.kind == "end" else turn
                self.moments.append(Moment(self.hands, scores[number], turn))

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
