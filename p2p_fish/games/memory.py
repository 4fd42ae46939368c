"""Memory, and TIC Memory, which is this project's own. The numbers are those of docs/rules.md."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import ClassVar

from p2p_fish.games.shared_words import (
    CLASSIC,
    LONG,
    NO,
    NOT_ALIKE,
    SMALL_CHILDREN,
    YES,
    counted_pairs,
    matching_page,
    numbered,
    say_pair,
)
from p2p_fish.kit import (
    OUT,
    PILE,
    RANKS,
    STANDARD_DECK,
    TIC_DECK,
    TIC_LESSON,
    Announce,
    Bot,
    Card,
    Deck,
    Effect,
    End,
    Event,
    Flip,
    Game,
    Hand,
    HouseRule,
    Message,
    Move,
    Page,
    Preset,
    Rules,
    SeatNo,
    Shift,
    Told,
    Turn,
    TurnDown,
    View,
    Words,
    Zone,
    joined,
    tics,
)

GRID = Zone("grid", Message("zone.grid", "The cards"), "grid", seen_by="nobody")
PAIRS = Zone("laid", Message("zone.pairs", "Pairs"), "sets", each=True)
STALE_AFTER = 300


def counted(cards: int) -> str:
    return Message("memory.preset.cards", "{cards} cards.", cards=cards)


class Recaller(Bot):
    """Forgets as people do: it is sure of the last few flips, and each older card slips away in time."""

    def __init__(self, rng: random.Random, sure_of: int, keeps: float) -> None:
        super().__init__(rng)
        self.sure_of, self.keeps = sure_of, keeps  # `keeps` is the chance of holding on through one flip
        self.recalled: dict[int, Card] = {}  # by place, the latest last
        self.heard = 0

    def scores(self, view: View) -> list[float]:
        game = view.game
        assert isinstance(game, Memory)
        for event in view.events[self.heard :]:
            if event.kind == "flip" and event.cards[0]:
                self.see(event.place, event.cards[0])
        self.heard = len(view.events)
        places = game.places(GRID)
        known = {place: card for place, card in self.recalled.items() if place in places} | game.face_up(GRID)
        paired = game.paired(known, game.first_flip)
        return [2 if int(move.what) in paired else int(move.what) not in known for move in view.moves]

    def see(self, place: int, card: Card) -> None:
        self.recalled.pop(place, None)
        self.recalled[place] = card
        for older in list(self.recalled)[: -self.sure_of]:
            if self.rng.random() >= self.keeps:
                del self.recalled[older]


class Memory(Game):
    name, title = "memory", Message("memory.title", "Memory")
    about = Message("memory.about", "Turn over two cards, and remember where the pairs lie.")
    ages = "3+"
    cover = "AH ? AS"
    zones = (GRID, PAIRS)
    scored_in = "pair"
    takes_sets = True
    verbs: Mapping[str, str] = {
        "flip PLACE": Message("memory.verb", 'turn over a card, as in "flip B2" or "flip 7"')
    }
    house_rules: ClassVar[Sequence[HouseRule]] = (
        HouseRule(
            "cards",
            "20",
            ("20", "12", "26", "52"),
            Message("memory.rule.cards", "Cards on the table"),
            label=Message("rule-label.cards", "Cards"),
        ),
    )
    presets: ClassVar[Sequence[Preset]] = (
        Preset(CLASSIC, counted(20)),
        Preset(SMALL_CHILDREN, counted(12), {"cards": "12"}, level="easy"),
        Preset(LONG, Message("memory.preset.long", "The whole deck."), {"cards": "52"}),
    )
    bots: ClassVar[Mapping[str, Callable[..., Bot]]] = {
        "easy": partial(Recaller, sure_of=3, keeps=0),
        "normal": partial(Recaller, sure_of=3, keeps=0.87),
        "hard": partial(Recaller, sure_of=3, keeps=1),
    }

    first_flip = 0  # its place, while the second is due
    again = False  # the player who has the turn keeps it
    idle_turns = 0

    @classmethod
    def deck_for(cls, rules: Rules) -> Deck:
        """1. The spade and the heart of each rank, from the ace up. Of sets, as many whole pairs as fit."""
        if deck := rules.sets:
            pairs = [cards[at : at + 2] for at in range(0, deck.size, 2) for cards in deck.sets.values()]
            return deck.part(card for pair in pairs[: int(rules["cards"]) // 2] for card in pair)
        if rules["cards"] == "52":
            return STANDARD_DECK
        ranks = ("A", *RANKS)[: int(rules["cards"]) // 2]
        return STANDARD_DECK.part(rank + suit for rank in ranks for suit in "HS")

    def is_pair(self, one: Card, other: Card) -> bool:
        return self.deck.properties(one)[0] == self.deck.properties(other)[0]

    def paired(self, cards: Mapping[int, Card], with_place: int = 0) -> set[int]:
        """Return the places that make a pair with another of these, or with that one."""
        pairs = [pair for pair in combinations(cards, 2) if not with_place or with_place in pair]
        return {place for pair in pairs if self.is_pair(*map(cards.__getitem__, pair)) for place in pair}

    def begin(self) -> None:
        self.do(Shift(PILE, GRID, int(self.rules["cards"])), Shift(PILE, OUT))

    def go_on(self) -> None:
        places = self.places(GRID)
        seen = [card for card in places.values() if card]
        if self.first_flip and self.turn is not None:
            self.do(Turn(self.turn, "second"))
        elif len(places) < 2:  # 4.
            self.do(End("all-laid"))
        elif len(seen) == len(places) and not any(self.is_pair(*pair) for pair in combinations(seen, 2)):
            self.do(End("no-pairs"))
        elif self.idle_turns >= STALE_AFTER:
            self.do(End("stale"))
        else:
            start = self.first if self.turn is None else self.turn + (not self.again)
            self.again = True
            self.do(Turn(self.around(start)[0], "first"))

    def moves(self, hand: Hand) -> list[Move]:
        return [Move("flip", what=str(place)) for place in self.places(GRID) if place != self.first_flip]

    def allows(self, move: Move) -> bool:
        place = int(move.what)
        return (
            move == Move("flip", what=str(place)) and place != self.first_flip and place in self.places(GRID)
        )

    def effects(self, move: Move) -> list[Effect]:
        """3. The last player's miss stays face up until now."""
        return [*([] if self.first_flip else [TurnDown(GRID)]), Flip(GRID, place=int(move.what))]

    def after(self, move: Move) -> None:
        if not self.first_flip:
            self.first_flip = int(move.what)
            return
        turned, self.first_flip = self.face_up(GRID), 0
        self.again = self.is_pair(*turned.values())
        self.idle_turns = 0 if self.again else self.idle_turns + 1
        self.do(
            Shift(GRID, PAIRS.of(self.speaker), places=list(turned))
            if self.again
            else Announce("no-pair", self.speaker)
        )

    def on_leave(self, seats: Sequence[SeatNo]) -> None:
        """5. A flip that is broken off is void. The player flips again, unless they are the one who went."""
        self.cancel()
        if self.turn in seats:
            self.first_flip = 0

    def prompt(self, hand: Hand, say: Words) -> str:
        if not self.first_flip:
            return Message("memory.prompt.first", "Your turn: turn over a card.")
        return Message(
            "memory.prompt.second",
            "Now turn over another, to go with {card}.",
            card=say.cards(self.cards(GRID)),
        )

    def waiting(self, say: Words) -> str:
        name = say.name(self.speaker)
        if self.first_flip:
            return Message("memory.wait.second", "Waiting for {name} to turn over another card.", name=name)
        return Message("memory.wait.first", "Waiting for {name} to turn over a card.", name=name)

    def say_score(self, points: int, say: Words) -> str:
        return counted_pairs(points)

    def label(self, move: Move, say: Words) -> str:
        return Message("memory.label", "Turn over {place}", place=self.picks(move, Hand(()), say)[0].label)

    def why_not(self, words: Sequence[str], hand: Hand, say: Words) -> str:
        if list(words) == ["flip", str(self.first_flip)]:
            return Message("memory.not.again", "You have just turned that card over: choose another.")
        return Message(
            "memory.not.place",
            "Choose a place that has a card, as in: flip {place}.",
            place=self.moves(hand)[0].what,
        )

    def tell(self, event: Event, say: Words) -> Told | str | None:
        """No sentence names a place, since it could be read again once the card is face down."""
        if event.kind == "no-pair":
            return Told(Message("memory.no-pair", "No pair. Remember where they are!"), linger=True)
        if event.kind == "lay":
            pair = [card for card in event.cards if card]
            text = say.sentence(
                event.player,
                "memory.pair",
                "A pair! You lay down {cards}.",
                "A pair! {name} lays down {cards}.",
                cards=say.cards(pair),
            )
            return Told(text, signs=pair, mood="good")
        if event.kind == "end" and event.what in _ENDINGS:
            return _ENDINGS[event.what]
        return super().tell(event, say)

    @classmethod
    def hint(cls, view: View, say: Words) -> tuple[Move, str]:
        """A hint uses only what is face up. Even "try a new card" would tell which ones have been seen."""
        game = view.game
        assert isinstance(game, Memory)
        paired = game.paired(game.face_up(GRID), game.first_flip)
        for move in view.moves:
            if int(move.what) in paired:
                return move, Message(
                    "memory.hint.face-up", "It makes a pair with another card that is face up."
                )
        turned_down = [move for move in view.moves if int(move.what) not in game.face_up(GRID)] or view.moves
        return turned_down[len(view.events) % len(turned_down)], Message(
            "memory.hint.guess",
            "This is only a guess, since a hint may not tell where a card lies. If you can't remember a "
            "pair, turn over a card that you haven't seen yet.",
        )

    @classmethod
    def how_to_play(cls, rules: Rules) -> list[str]:
        return [
            Message("memory.rules.goal", "Find the most pairs to win. Equal top scores share the win."),
            *numbered(
                joined(
                    [
                        Message(
                            "memory.rules.deal",
                            "{cards} cards lie face down.",
                            cards=min(int(rules["cards"]), len(rules.deck.cards)),
                        ),
                        cls.say_pair(rules),
                    ]
                ),
                Message(
                    "memory.rules.turn",
                    "On your turn, turn over one card, and then another: flip 7, or flip B2",
                ),
                Message(
                    "memory.rules.again",
                    "If they are a pair, you lay it down and go again. If not, the turn passes, and they "
                    "stay face up until the next card is turned over.",
                ),
                Message("memory.rules.end", "The game ends when no pair is left to find."),
            ),
            Message(
                "memory.rules.last",
                "It also ends after {turns} turns in a row with no pair. If a player leaves, the cards stay "
                "where they are, and the rest play on.",
                turns=STALE_AFTER,
            ),
        ]

    @classmethod
    def say_pair(cls, rules: Rules) -> str:
        return say_pair(rules)

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        if deck := rules.sets:
            one, other, *_ = deck.sets.values()
            return [
                Page(say_pair(rules), [one[:2]]),
                matching_page(deck),
                Page(_TURN_TWO, [["?", one[0], "?", "?"], ["?", "?", "?", other[0]]]),
                Page(_GO_AGAIN, [other[:2]]),
            ]
        return [
            Page(
                say_pair(rules),
                ["5H 5S"],
            ),
            Page(
                _TURN_TWO,
                ["? 7H ? ?", "? ? ? 3S"],
            ),
            Page(
                Message("memory.lesson.question", "Are these a pair?"),
                ["7H 3S"],
                [YES, NO],
                NO,
                Message("memory.lesson.back", "They are turned back, so remember them!"),
            ),
            Page(
                Message("lesson.which-pair", "Which card makes a pair with the top one?"),
                ["7S", "3S AH 7H"],
                right="7H",
                wrong=dict.fromkeys(["3S", "AH"], NOT_ALIKE),
                why=Message("memory.lesson.sevens", "Both are sevens."),
            ),
            Page(
                _GO_AGAIN,
                ["7S 7H"],
            ),
        ]


_TURN_TWO = Message("memory.lesson.turn", "The cards lie face down. On your turn, turn over two.")
_GO_AGAIN = Message(
    "memory.lesson.again",
    "If you find a pair, you keep it and go again. The most pairs wins.",
)
_ENDINGS = {
    "all-laid": Message("memory.end.all", "Every pair has been found, so the game is over."),
    "no-pairs": Message(
        "memory.end.none", "None of the cards that are left make a pair, so the game is over."
    ),
    "stale": Message(
        "memory.end.stale", "Nobody has found a pair for a very long time, so the game is over."
    ),
}


class TicMemory(Memory):
    name, title = "tic-memory", Message("tic-memory.title", "TIC Memory")
    about = Message("tic-memory.about", "Memory with pairs that Tic, so one card can have several partners.")
    ages = "6+"
    cover = "2-circle-red ? 2-star-red"
    house_rules = (
        HouseRule(
            "cards",
            "20",
            ("20", "12", "30"),
            Message("memory.rule.cards", "Cards on the table"),
            label=Message("rule-label.cards", "Cards"),
        ),
    )
    presets = (*Memory.presets[:2], Preset(LONG, counted(30), {"cards": "30"}))

    takes_sets = False

    @classmethod
    def say_pair(cls, rules: Rules) -> str:
        return Message(
            "tic-memory.rules.pair",
            "A pair is two cards that Tic: exactly two of number, shape and colour are the same.",
        )

    @classmethod
    def deck_for(cls, rules: Rules) -> Deck:
        return TIC_DECK

    def is_pair(self, one: Card, other: Card) -> bool:
        return tics(one, other)

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        return [
            *TIC_LESSON,
            Page(
                _TURN_TWO,
                ["? 2-circle-red ? ?", "? ? ? 2-star-red"],
            ),
            Page(
                Message(
                    "tic-memory.lesson.again",
                    "If they Tic, you keep them and go again. If not, remember where they are!",
                ),
                ["2-circle-red 2-star-red"],
            ),
            Page(
                Message(
                    "tic-memory.lesson.end", "When no pair is left to find, whoever has the most pairs wins."
                ),
                ["? ? ?"],
            ),
        ]
