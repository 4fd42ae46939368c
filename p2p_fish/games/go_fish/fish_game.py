"""Go Fish: its rules, with its words and computer players. Quartet is Go Fish under other house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from p2p_fish.engine.model.decks import rank_name
from p2p_fish.games.asking.asking import MISS
from p2p_fish.games.go_fish import fish_lesson
from p2p_fish.games.go_fish.fish_hints import fish_hint
from p2p_fish.games.go_fish.fish_rules import FishRules
from p2p_fish.games.go_fish.hard_fisher import HardFisher
from p2p_fish.games.go_fish.normal_fisher import NormalFisher
from p2p_fish.kit import (
    HAND,
    Bot,
    Event,
    Hand,
    Move,
    Page,
    Pick,
    Preset,
    Rules,
    SeatNo,
    Told,
    View,
    Words,
    rank_of,
)
from p2p_fish.words import quoted


class GoFish(FishRules):
    name, title = "go-fish", "Go Fish"
    about = "Ask the others for cards, and collect all four of a kind."
    ages = "4+"
    cover = "7H 7S 7D"
    scored_in = "book"
    MISS_CRY = "Go Fish!"
    presets: ClassVar[Sequence[Preset]] = (
        Preset("Classic", "Books of four, until a hand or pile ends."),
        Preset("Small children", "Pairs, and you may always ask anyone.", {"book": "2", "follow-up": "any"}),
        Preset("Long", "Play on until every book is made.", {"end": "all-books"}),
    )
    bots: ClassVar[Mapping[str, type[Bot]]] = {"normal": NormalFisher, "hard": HardFisher}

    def __init__(self, rules: Rules, players: int, first: SeatNo) -> None:
        super().__init__(rules, players, first)
        self.verbs = _BY_CARD if self.by_card else _BY_RANK

    @classmethod
    def warning(cls, rules: Rules, players: int) -> str:
        if players == 2 and rules["ask"] == "card" and sum(cls.hands(rules, players)) == len(cls.deck.cards):
            return (
                "With two players and no pile, whoever starts never misses and takes every card: "
                "add a player, or a pile with the house rule hand=7."
            )
        return ""

    def prompt(self, hand: Hand, say: Words) -> str:
        if self.step == "ask":
            return (
                f"Your turn: ask {say.either(self.askable())} for {'a card' if self.by_card else 'a rank'}."
            )
        move = self.moves(hand)[0]
        if self.step == "answer":
            deed = f'you have none, so say "{self.MISS_CRY}"' if move == MISS else "hand over what you have."
            return f"{say.name(self.asker)} wants {self.say_wish(self.wish)}: {deed}"
        if move.verb == "show":
            return "Lucky draw! Show the others your new card."
        return f"You have a {self.scored_in}: lay it down."

    def tell(self, event: Event, say: Words) -> Told | str | None:
        if event.kind == "lay":
            cards = list(filter(None, event.cards))
            book = f"a {self.scored_in} of {rank_name(rank_of(cards[0]))}"
            return Told(f"{say.does(event.player, 'lay')} down {book}!", signs=cards, mood="good")
        return super().tell(event, say)

    def picks(self, move: Move, hand: Hand, say: Words) -> Sequence[Pick]:
        mine = HAND.of(self.speaker)
        if move.verb != "ask":
            cards = move.cards or [card for card in (move.shown,) if card]
            return [Pick("card", " ".join(cards), say.cards(cards), mine, cards)] if cards else []
        rank, player = self.rank_asked(move.what), super().picks(move, hand, say)[0]
        if self.by_card:
            return [
                Pick("option", move.what, self.deck.say(move.what), group=rank_name(rank), sign=move.what),
                player,
            ]
        return [
            Pick("card", rank, rank_name(rank), mine, [card for card in hand if rank_of(card) == rank]),
            player,
        ]

    def why_not_move(self, move: Move, hand: Hand, say: Words) -> str:
        if self.step != "ask":
            return f'{self.prompt(hand, say)} Type "{" ".join(self.moves(hand)[0].words(say.names))}".'
        if move.verb != "ask":
            return "It is your turn to ask: there is nothing to hand over or to lay down now."
        if move.target not in self.askable():
            return f"You just got cards from {say.name(self.askable()[0])}, so you must ask them again."
        if not self.is_wish(move.what):
            kind = "one card" if self.by_card else "a rank"
            example = self.wishes(hand)[0]
            return f"You can't ask for {quoted(move.what)} in this game: ask for {kind}, such as {example}."
        if move.what in hand.cards:
            return "You have that card already: ask for one that you don't have."
        return f"You have no {rank_name(self.rank_asked(move.what))}: ask for a rank that is in your hand."

    @classmethod
    def how_to_play(cls, rules: Rules) -> list[str]:
        return [*fish_lesson.paragraphs(rules), cls.last_paragraph()]

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        return fish_lesson.pages(rules)

    @classmethod
    def hint(cls, view: View, say: Words) -> tuple[Move, str]:
        return fish_hint(view, say.names)


_BY_RANK = {"ask PLAYER RANK": 'as in "ask Ben 7", or "Ben, do you have any kings?"'}
_BY_CARD = {"ask PLAYER CARD": 'as in "ask Ben QH", or "the queen of hearts, Ben?"'}
_QUARTET = {"ask": "card", "hand": "all", "end": "all-books", "after-miss": "asked", "follow-up": "any"}


class Quartet(GoFish):
    name, title = "quartet", "Quartet"
    about = "Ask for the very card that you need, and remember who has what."
    ages = "6+"
    cover = "QC QD QH"
    house_rules = tuple(
        replace(rule, default=_QUARTET.get(rule.key, rule.default)) for rule in GoFish.house_rules
    )
    presets = (
        Preset(
            "Classic",
            "Every card is dealt, or two players get a pile.",
            lambda n: {"hand": "7"} if n == 2 else {},
        ),
        Preset("Small hands", "Five cards each, and a pile to draw from.", {"hand": "5"}),
    )
