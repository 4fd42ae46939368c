"""The rules that Go Fish, Quartet and Go Ticking share: a turn is an ask, and an answer follows it.

Who speaks next depends only on what was said aloud: whoever gets a card speaks, if only to say "keep".
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from p2p_fish.engine.model.game import Request
from p2p_fish.games.asking.parser import AskingParser
from p2p_fish.games.asking.wish_words import wish_name, wish_question
from p2p_fish.games.shared_words import counted_pairs
from p2p_fish.kit import (
    HAND,
    PILE,
    Announce,
    Card,
    Deal,
    Duty,
    Effect,
    End,
    Event,
    Game,
    Hand,
    Message,
    Move,
    Plural,
    Rules,
    SeatNo,
    Told,
    Turn,
    Words,
    Zone,
)
from p2p_fish.words import quoted

LAID = Zone("laid", Message("zone.laid", "Laid down"), "sets", each=True)
KEEP, MISS = Move("keep"), Move("miss")
WARN_AT_ASKS_LEFT = (10, 5, 4, 3, 2, 1)

_ENDINGS = {
    "pile-empty": Message("asking.end.pile", "The pile is empty, so the game is over."),
    "all-laid": Message("asking.end.all-laid", "There is nothing left to lay down, so the game is over."),
    "stale": Message("asking.end.stale", "The cards keep going round and round, so the game is over."),
}


@lru_cache(maxsize=2048)
def said(kind: str, target: SeatNo | None, wish: str) -> Announce:
    """Each is made once, as are the commonest moves, since making them is much of a simulation's work."""
    return Announce(kind, target=target, what=wish)


class Asking(Game, ABC):
    """The steps "ask" and "answer" mean the same in every game that is built on this. Each adds its own."""

    zones = (PILE, HAND, LAID)
    parser = AskingParser
    most_moves = 10**6  # STALE_AFTER ends the game long before
    STALE_AFTER: ClassVar[int]
    """The game ends after so many asks in a row in which nothing is drawn or laid down."""
    REFILL: ClassVar[int]
    """How many cards an empty hand draws, if the game goes on."""
    MISS_CRY: ClassVar[str]
    by_card = False  # an ask is for one very card

    def __init__(self, rules: Rules, players: int, first: SeatNo) -> None:
        super().__init__(rules, players, first)
        self.down: frozenset[Card] = frozenset()  # every card that is laid
        self.scores = (0,) * players
        self.out: frozenset[SeatNo] = frozenset()
        self.asking: Request | None = None
        self.next_up = first  # asks next, unless gone or out by then
        self.idle_asks = 0
        self.closing: End | None = None  # ends the game, once the steps that are due are done

    # What each game defines.

    @abstractmethod
    def effects_if_allowed(self, move: Move) -> list[Effect] | None:
        """The move may come from a cheat."""

    @abstractmethod
    def follow(self, move: Move) -> None:
        """Say what follows from a move that is not an ask."""

    @abstractmethod
    def drew(self, event: Event) -> None:
        """Say what follows from a deal or a draw."""

    @abstractmethod
    def why_not_move(self, move: Move, hand: Hand, say: Words) -> str: ...

    # Play.

    def allows(self, move: Move) -> bool:
        return self.effects_if_allowed(move) is not None

    def effects(self, move: Move) -> list[Effect]:
        return self.effects_if_allowed(move) or []

    def after(self, move: Move) -> None:
        if self.step == "ask":
            assert move.target is not None
            self.asking = Request(self.speaker, move.target, move.what)
            self.do(Duty(move.target, "answer"))
            return
        if self.step == "answer":
            self.idle_asks += 1
        self.follow(move)

    def notice(self, event: Event) -> None:
        match event.kind:
            case "deal" | "draw":
                self.idle_asks = 0
                self.drew(event)
            case "lay":
                self.idle_asks = 0
                self.down = self.down.union(filter(None, event.cards))
                self.scores = tuple(score + (seat == event.player) for seat, score in enumerate(self.scores))
            case "end":
                self.asking = None

    def go_on(self) -> None:
        self.asking = None
        counts, here = self.counts, self.around(self.next_up)
        playing = [seat for seat in here if counts[seat]]
        if self.closing:
            self.do(self.closing)
        elif self.pile and len(playing) < len(here):
            # Empty hands draw while the pile lasts, the asker first.
            order = self.around(self.next_up if self.turn is None else self.turn)
            self.do(Deal({seat: self.REFILL for seat in order if not self.counts[seat]}, refill=True))
        elif len(playing) < 2:
            self.do(End("all-laid"))
        elif self.idle_asks >= self.STALE_AFTER:
            self.do(End("stale"))
        else:
            before, self.out = self.out, frozenset(here).difference(playing)
            for seat in sorted(self.out - before):
                self.do(Announce("out", seat))
            self.call_for_ask(playing[0])

    def call_for_ask(self, seat: SeatNo) -> None:
        if seat != self.turn:
            self.do(Announce("turn", seat))  # here, so that it comes before the warning
        self.turn = self.next_up = seat
        if (asks_left := self.STALE_AFTER - self.idle_asks) in WARN_AT_ASKS_LEFT:
            self.do(Announce("stale", seat, what=str(asks_left)))
        self.do(Turn(seat, "ask"))

    def on_leave(self, seats: Sequence[SeatNo]) -> None:
        if self.asking and self.asking.player in seats:
            self.next_up, self.asking = self.asking.player, None
            self.cancel("answer")
        self.cancel("ask", "refill")  # they are worked out again, for the new table and pile

    def score(self, seat: SeatNo) -> int:
        return self.scores[seat]

    def request(self) -> Request | None:
        return self.asking

    # What the games and their computer players build on.

    @property
    def asker(self) -> SeatNo:
        assert self.turn is not None
        return self.turn

    @property
    def wish(self) -> str:
        """What was asked for."""
        assert self.asking is not None
        return self.asking.what

    def askable(self) -> list[SeatNo]:
        return [seat for seat, count in enumerate(self.counts) if count and seat != self.turn]

    def could_hold(self, cards: tuple[Card, ...]) -> bool:
        """Are these distinct cards of the deck, in its order, that the speaker might have?"""
        return (
            0 < len(cards) <= self.counts[self.speaker]
            and all(card in self.deck.place and card not in self.down for card in cards)
            and cards == self.deck.sort(set(cards))
        )

    def pass_left(self) -> None:
        self.next_up = (self.asker + 1) % len(self.counts)

    def close(self, reason: str, player: SeatNo | None = None) -> None:
        """End the game, though the card that ends it may still be laid."""
        self.closing = self.closing or End(reason, player)

    # Words.

    def say_wish(self, wish: str) -> str:
        return wish_name(wish, self.deck, self.by_card)

    def say_score(self, points: int, say: Words) -> str:
        if self.scored_in == "book":
            return Plural("score.books", "{count} book", "{count} books", count=points)
        return counted_pairs(points)

    def say_answer(self, has_none: bool, say: Words) -> str:
        """Return the prompt for the player who was asked."""
        parts = {"name": say.name(self.asker), "wish": self.say_wish(self.wish)}
        if has_none:
            return Message(
                "asking.say-miss",
                '{name} wants {wish}: you have none, so say "{cry}"',
                cry=self.MISS_CRY,
                **parts,
            )
        if self.deck.kind == "tic":
            return Message("asking.give-one", "{name} wants {wish}: choose one to give.", **parts)
        return Message("asking.give-all", "{name} wants {wish}: hand over what you have.", **parts)

    def waiting(self, say: Words) -> str:
        name = say.name(self.speaker)
        match self.step:
            case "ask":
                return Message("asking.wait.ask", "Waiting for {name} to ask.", name=name)
            case "answer":
                return Message("asking.wait.answer", "Waiting for {name} to answer.", name=name)
            case "dealt" if self.scored_in == "book":
                return Message("asking.wait.books", "Waiting for {name} to lay down books.", name=name)
            case "dealt":
                return Message("asking.wait.pairs", "Waiting for {name} to lay down pairs.", name=name)
        return Message("asking.wait.look", "Waiting for {name} to look at the new card.", name=name)

    def tell(self, event: Event, say: Words) -> Told | str | None:
        player, what = event.player, event.what
        match event.kind:
            case "ask":
                return Told(
                    self._tell_ask(event, say),
                    wish_question(what, self.deck, self.by_card),
                    self.signs_of(what),
                )
            case "miss":
                text = say.sentence(
                    player, "asking.miss", 'You say "{cry}"', '{name} says "{cry}"', cry=self.MISS_CRY
                )
                return Told(text, self.MISS_CRY)
            case "show":
                seen = list(filter(None, event.cards))
                text = say.sentence(
                    player,
                    "asking.lucky",
                    "Lucky draw! You show {card}.",
                    "Lucky draw! {name} shows {card}.",
                    card=say.cards(seen),
                )
                return Told(text, Message("asking.lucky-cry", "Lucky draw!"), seen, "good")
            case "keep":
                return say.sentence(player, "asking.keep", "You keep the card.", "{name} keeps the card.")
            case "out":
                return say.sentence(player, "asking.out", "You are out of cards.", "{name} is out of cards.")
            case "stale":
                return Plural(
                    "asking.stale",
                    "Watch out: the game ends after {count} more ask with no draw or lay.",
                    "Watch out: the game ends after {count} more asks with no draw or lay.",
                    count=int(what),
                )
            case "end" if what == "hand-empty":
                return say.sentence(
                    player,
                    "asking.end.hand",
                    "You have no cards left, so the game is over.",
                    "{name} has no cards left, so the game is over.",
                )
            case "end" if what in _ENDINGS:
                return _ENDINGS[what]
        return super().tell(event, say)

    def signs_of(self, wish: str) -> list[str]:
        """Return what to show in large. An animal is shown by one of its cards, which all look the same."""
        deck = self.rules.sets
        if deck and deck.is_named and not self.by_card:
            return [card for card in deck.sets[wish][:1] if deck.size == 2]
        return [wish]

    def _tell_ask(self, event: Event, say: Words) -> str:
        wish = self.say_wish(event.what)
        if event.target == say.you:
            return Message(
                "asking.asks-you", "{name} asks you for {wish}.", name=say.name(event.player), wish=wish
            )
        return say.sentence(
            event.player,
            "asking.asks",
            "You ask {target} for {wish}.",
            "{name} asks {target} for {wish}.",
            target=say.name(event.target),
            wish=wish,
        )

    def label(self, move: Move, say: Words) -> str:
        match move.verb:
            case "ask":
                name, wish = say.name(move.target), self.say_wish(move.what)
                return Message("asking.label.ask", "Ask {name} for {wish}", name=name, wish=wish)
            case "miss":
                return self.MISS_CRY
            case "keep":
                return Message("asking.label.keep", "Keep it")
            case "lay":
                return Message("asking.label.lay", "Lay down {cards}", cards=say.cards(move.cards))
            case "give":
                return Message(
                    "asking.label.give", "Give {cards}", cards=say.cards(move.cards or [move.hidden])
                )
        return Message("asking.label.show", "Show {cards}", cards=say.cards(move.cards or [move.shown]))

    def why_not(self, words: Sequence[str], hand: Hand, say: Words) -> str:
        verb, *rest = words or [""]
        if verb != "ask" or self.step != "ask":
            return self.why_not_move(Move(verb, cards=tuple(rest)), hand, say)
        others = say.either(self.askable())
        if len(rest) != 2:
            return Message(
                "asking.whom", "Say whom you ask and what for: you can ask {others}.", others=others
            )
        name, wish = rest
        if name not in say.names:
            return Message(
                "asking.nobody",
                "Nobody here is called {name}: ask {others}.",
                name=quoted(name),
                others=others,
            )
        target = say.names.index(name)
        if target == self.speaker:
            return Message("asking.yourself", "You can't ask yourself: ask {others}.", others=others)
        if target in self.left:
            return Message(
                "asking.has-left", "{name} has left the game: ask {others}.", name=name, others=others
            )
        if not self.counts[target]:
            return Message(
                "asking.is-out", "{name} has no cards and is out: ask {others}.", name=name, others=others
            )
        return self.why_not_move(Move("ask", target, wish), hand, say)

    @classmethod
    def last_paragraph(cls) -> str:
        return Message(
            "asking.rules.last",
            "The game also ends after {asks} asks in a row with nothing drawn or laid down. "
            "If a player leaves, their cards are shuffled into the pile and the rest play on.",
            asks=cls.STALE_AFTER,
        )
