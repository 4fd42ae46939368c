"""Go Fish: its rules, with its words and computer players. Quartet is Go Fish under other house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from p2p_fish.games.asking.asking import MISS
from p2p_fish.games.go_fish import fish_lesson
from p2p_fish.games.go_fish.fish_hints import fish_hint
from p2p_fish.games.go_fish.fish_rules import FishRules
from p2p_fish.games.go_fish.hard_fisher import HardFisher
from p2p_fish.games.go_fish.normal_fisher import NormalFisher
from p2p_fish.games.shared_words import CLASSIC, LONG, SMALL_CHILDREN
from p2p_fish.kit import (
    HAND,
    Bot,
    Event,
    Hand,
    Message,
    Move,
    Page,
    Pick,
    Preset,
    Rules,
    SeatNo,
    Told,
    View,
    Words,
    joined,
)
from p2p_fish.words import quoted


class GoFish(FishRules):
    name, title = "go-fish", Message("fish.title", "Go Fish")
    about = Message("fish.about", "Ask the others for cards, and collect all four of a kind.")
    ages = "4+"
    cover = "7H 7S 7D"
    scored_in = "book"
    MISS_CRY = Message("fish.cry", "Go Fish!")
    presets: ClassVar[Sequence[Preset]] = (
        Preset(CLASSIC, Message("fish.preset.classic", "Books of four, until a hand or pile ends.")),
        Preset(
            SMALL_CHILDREN,
            Message("fish.preset.small", "Pairs, and you may always ask anyone."),
            {"book": "2", "follow-up": "any"},
            level="easy",
        ),
        Preset(LONG, Message("fish.preset.long", "Play on until every book is made."), {"end": "all-books"}),
    )
    bots: ClassVar[Mapping[str, type[Bot]]] = {"normal": NormalFisher, "hard": HardFisher}

    def __init__(self, rules: Rules, players: int, first: SeatNo) -> None:
        super().__init__(rules, players, first)
        self.verbs = _BY_SET if rules.sets else _BY_CARD if self.by_card else _BY_RANK

    @classmethod
    def warning(cls, rules: Rules, players: int) -> str:
        if (
            players == 2
            and rules["ask"] == "card"
            and sum(cls.hands(rules, players)) == len(rules.deck.cards)
        ):
            return Message(
                "fish.warning",
                "With two players and no pile, whoever starts never misses and takes every card: "
                "add a player, or a pile with the house rule hand=7.",
            )
        return ""

    def prompt(self, hand: Hand, say: Words) -> str:
        if self.step == "ask":
            others = say.either(self.askable())
            if self.by_card:
                return Message("fish.prompt.card", "Your turn: ask {others} for a card.", others=others)
            if self.wishable.by_held_card:
                return Message(
                    "fish.prompt.partner",
                    "Your turn: ask {others} for a card that goes with one of yours.",
                    others=others,
                )
            return Message(
                "fish.prompt.rank", "Your turn: ask {others} for cards like one of yours.", others=others
            )
        move = self.moves(hand)[0]
        if self.step == "answer":
            return self.say_answer(move == MISS, say)
        if move.verb == "show":
            return Message("fish.prompt.show", "Lucky draw! Show the others your new card.")
        if self.book == 2:
            return Message("fish.prompt.pair", "You have a pair: lay it down.")
        return Message("fish.prompt.book", "You have a book: lay it down.")

    def tell(self, event: Event, say: Words) -> Told | str | None:
        if event.kind != "lay":
            return super().tell(event, say)
        cards = list(filter(None, event.cards))
        ranks = self.deck.say(self.rank_of(cards[0]))
        if self.rules.sets:
            text = say.sentence(
                event.player,
                "fish.set",
                "You lay down {cards}!",
                "{name} lays down {cards}!",
                cards=say.cards(cards),
            )
        elif self.book == 2:
            text = say.sentence(
                event.player,
                "fish.pair",
                "You lay down a pair of {ranks}!",
                "{name} lays down a pair of {ranks}!",
                ranks=ranks,
            )
        else:
            text = say.sentence(
                event.player,
                "fish.book",
                "You lay down a book of {ranks}!",
                "{name} lays down a book of {ranks}!",
                ranks=ranks,
            )
        return Told(text, signs=cards, mood="good")

    def picks(self, move: Move, hand: Hand, say: Words) -> Sequence[Pick]:
        mine = HAND.of(self.speaker)
        if move.verb != "ask":
            cards = move.cards or [card for card in (move.shown,) if card]
            if len(self.moves(hand)) > 1:  # any two of three make a pair
                return super().picks(move, hand, say)
            return [Pick("card", " ".join(cards), say.cards(cards), mine, cards)] if cards else []
        rank, player = self.rank_asked(move.what), super().picks(move, hand, say)[0]
        if self.by_card:
            return [
                Pick(
                    "option", move.what, self.deck.say(move.what), group=self.deck.say(rank), sign=move.what
                ),
                player,
            ]
        held = [card for card in hand if self.rank_of(card) == rank]
        return [Pick("card", move.what, self.deck.say(move.what), mine, held), player]

    def why_not_move(self, move: Move, hand: Hand, say: Words) -> str:
        if self.step != "ask":
            words = " ".join(self.moves(hand)[0].words(say.names))
            return joined([self.prompt(hand, say), Message("fish.type", 'Type "{move}".', move=words)])
        if move.verb != "ask":
            return Message(
                "fish.not.ask", "It is your turn to ask: there is nothing to hand over or to lay down now."
            )
        if move.target not in self.askable():
            return Message(
                "fish.not.same",
                "You just got cards from {name}, so you must ask them again.",
                name=say.name(self.askable()[0]),
            )
        parts = {"typed": quoted(move.what), "example": self.wishes(hand)[0]}
        if self.rules.sets and not (self.by_card and move.what in hand.cards):
            return Message(
                "fish.not.set",
                "You can only ask for cards that go with one of yours, as with: {example}",
                example=parts["example"],
            )
        if self.by_card and not self.is_wish(move.what):
            return Message(
                "fish.not.card",
                "You can't ask for {typed} in this game: ask for one card, such as {example}.",
                **parts,
            )
        if not self.is_wish(move.what):
            return Message(
                "fish.not.rank",
                "You can't ask for {typed} in this game: ask for a rank, such as {example}.",
                **parts,
            )
        if move.what in hand.cards:
            return Message("fish.not.held", "You have that card already: ask for one that you don't have.")
        return Message(
            "fish.not.none",
            "You have no {ranks}: ask for cards like one that is in your hand.",
            ranks=self.deck.say(self.rank_asked(move.what)),
        )

    @classmethod
    def how_to_play(cls, rules: Rules) -> list[str]:
        return [*fish_lesson.paragraphs(rules), cls.last_paragraph()]

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        return fish_lesson.pages(rules)

    @classmethod
    def hint(cls, view: View, say: Words) -> tuple[Move, str]:
        return fish_hint(view, say.names)


_BY_RANK = {
    "ask PLAYER RANK": Message("fish.verb.rank", 'as in "ask Ben 7", or "Ben, do you have any kings?"')
}
_BY_CARD = {
    "ask PLAYER CARD": Message("fish.verb.card", 'as in "ask Ben QH", or "the queen of hearts, Ben?"')
}
_BY_SET = {"ask PLAYER CARD": Message("fish.verb.set", "name a player, and a card as it is written")}
_QUARTET = {"ask": "card", "hand": "all", "end": "all-books", "after-miss": "asked", "follow-up": "any"}


class Quartet(GoFish):
    name, title = "quartet", Message("quartet.title", "Quartet")
    about = Message("quartet.about", "Ask for the very card that you need, and remember who has what.")
    ages = "6+"
    cover = "QC QD QH"
    house_rules = tuple(
        replace(rule, default=_QUARTET.get(rule.key, rule.default)) for rule in GoFish.house_rules
    )
    presets = (
        Preset(
            CLASSIC,
            Message("quartet.preset.classic", "Every card is dealt, or two players get a pile."),
            lambda n: {"hand": "7"} if n == 2 else {},
        ),
        Preset(
            Message("quartet.preset.small-hands", "Small hands"),
            Message("quartet.preset.five", "Five cards each, and a pile to draw from."),
            {"hand": "5"},
        ),
    )
