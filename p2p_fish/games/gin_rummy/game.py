"""Gin Rummy: its rules, with its words, lesson and hints."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar

from p2p_fish import kit
from p2p_fish.games import shared_words
from p2p_fish.games.gin_rummy import players as bots
from p2p_fish.games.gin_rummy.melds import BIT, best, bits, named
from p2p_fish.games.gin_rummy.rules import BONUS, DRAW, KNOCK_AT, TAKE, GinRules, Outcome
from p2p_fish.games.shared_words import (
    CLASSIC,
    DISCARD,
    NO,
    READY,
    SHORT,
    YES,
    numbered,
    say_discard,
    say_knock,
    say_pass,
)
from p2p_fish.kit import Message, Page, Told, Words

_DEAD_PILE = Message("gin.dead", "Only two cards are left in the pile, so nobody scores.")
_MELDS = Message(
    "gin.melds", "A meld is three or four of a rank, or a run of three or more in a suit. Aces are low."
)
_DEADWOOD = Message(
    "gin.deadwood", "Your other cards are deadwood: aces count 1, pictures 10, and the others their number."
)


class GinRummy(GinRules):
    name, title = "gin-rummy", Message("gin.title", "Gin Rummy")
    about = Message("gin.about", "Make sets and runs, and knock before the other does.")
    ages = "10+"
    cover = "5H 6H 7H"
    verbs: Mapping[str, str] = {
        "draw": Message("gin.verb.draw", "take the top card of the pile"),
        "take": Message("gin.verb.take", "take the top discard"),
        "pass": Message("gin.verb.pass", "refuse the first card that is turned up"),
        "discard CARD": Message("gin.verb.discard", 'end your turn, as in "discard KS"'),
        "knock CARD": Message("gin.verb.knock", "discard it, and end the deal"),
        **READY,
    }
    presets = (
        kit.Preset(SHORT, Message("gin.preset.short", "Three deals."), {"deals": "3"}),
        kit.Preset(CLASSIC, Message("gin.preset.classic", "The first to 100 points.")),
    )
    bots: ClassVar[Mapping[str, Callable[..., kit.Bot]]] = {
        "easy": bots.Easy,
        "normal": bots.Normal,
        "hard": bots.Hard,
    }

    def prompt(self, hand: kit.Hand, say: Words) -> str:
        top = say.cards([self.top(DISCARD) or None])
        match self.step:
            case "offer":
                return Message("gin.prompt.offer", "Take {card}, or pass.", card=top)
            case "refused":
                return Message("gin.prompt.refused", "You have both passed: draw from the pile.")
            case "draw":
                return Message("gin.prompt.draw", "Your turn: draw from the pile, or take {card}.", card=top)
        if any(move.verb == "knock" for move in self.moves(hand)):
            return Message("gin.prompt.knock", "Discard a card. You may knock with it.")
        return Message("gin.prompt.discard", "Discard a card.")

    def hand_groups(self, hand: kit.Hand, say: Words) -> Iterator[tuple[str, Sequence[kit.Card]]]:
        deadwood, melds, loose = best(bits(hand))
        for cards in map(named, melds):
            is_run = kit.rank_of(cards[0]) != kit.rank_of(cards[1])
            yield Message("gin.run", "Run") if is_run else Message("gin.set", "Set"), cards
        yield Message("gin.loose", "Deadwood {points}", points=deadwood), named(loose)

    def say_goal(self, say: Words) -> str:
        return Message(
            "gin.goal",
            "The match ends when someone has {points}. The higher score wins.",
            points=self.rules["to"],
        )

    def say_remark(self, remark: Outcome, say: Words) -> str:
        match remark.kind:
            case "gin":
                return say.sentence(remark.scorer, "gin.gin", "You have gin!", "{name} has gin!")
            case "undercut":
                return say.sentence(
                    remark.scorer, "gin.undercut", "You undercut the knock!", "{name} undercuts the knock!"
                )
            case "knock":
                return say_knock(remark.scorer, say).text
        return _DEAD_PILE

    def label(self, move: kit.Move, say: Words) -> str:
        match move.verb:
            case "discard":
                return Message("label.discard", "Discard {card}", card=say.cards(move.cards))
            case "knock":
                return Message("gin.label.knock", "Knock with {card}", card=say.cards(move.cards))
            case "take":
                return Message("gin.label.take", "Take {card}", card=say.cards([self.top(DISCARD)]))
        return shared_words.DRAW if move == DRAW else shared_words.PASS

    def picks(self, move: kit.Move, hand: kit.Hand, say: Words) -> Sequence[kit.Pick]:
        """A card with which one may knock is followed by a choice."""
        picks = super().picks(move, hand, say)
        if not move.cards or _deadwood_without(hand, move.cards[0]) > KNOCK_AT:
            return picks
        label = (
            Message("gin.pick.knock", "Knock")
            if move.verb == "knock"
            else Message("gin.pick.discard", "Only discard")
        )
        return [*picks, kit.Pick("option", move.verb, label, prompt=Message("gin.pick", "Do you knock?"))]

    def why_not(self, words: Sequence[str], hand: kit.Hand, say: Words) -> str:
        verb, cards = words[0] if words else "", [card for card in hand if card in words]
        if self.step == "discard" and self.just_taken in cards:
            return Message(
                "gin.not.taken", "You can't discard the card that you have just taken from the discards."
            )
        if self.step == "discard" and verb == "knock" and len(cards) == 1:
            return Message(
                "gin.not.knock",
                "That leaves {points} in deadwood, and you may knock with {most} at most.",
                points=_deadwood_without(hand, cards[0]),
                most=KNOCK_AT,
            )
        if self.step != "discard" and verb in ("discard", "knock"):
            return kit.joined(
                [Message("gin.not.yet", "A turn begins with taking a card."), self.prompt(hand, say)]
            )
        return super().why_not(words, hand, say)

    def tell(self, event: kit.Event, say: Words) -> Told | str | None:
        player = event.player
        match event.kind:
            case "discard":
                return say_discard(event, say)
            case "pass":
                return say_pass(player, say)
            case "knock":
                return say_knock(player, say)
            case "deadwood":
                return say.sentence(
                    player,
                    "gin.count",
                    "You have {points} in deadwood.",
                    "{name} has {points} in deadwood.",
                    points=event.what,
                )
            case "lay-off":
                text = say.sentence(
                    player,
                    "gin.lay-off",
                    "You lay off {cards}.",
                    "{name} lays off {cards}.",
                    cards=say.cards(event.cards),
                )
                return Told(text, signs=[card for card in event.cards if card])
            case "gin" | "undercut":
                return Told(self.say_remark(Outcome(event.kind, player), say), mood="good")
            case "dead-pile":
                return _DEAD_PILE
            case "score" if event.what == "0":
                return None
        return super().tell(event, say)

    @classmethod
    def hint(cls, view: kit.View, say: Words) -> tuple[kit.Move, str] | None:
        if len(view.moves) == 1:
            return None
        move, hand = bots.Hard(random.Random(0)).move(view), bits(view.hand)
        card = move.cards[0] if move.cards else view.game.top(DISCARD)
        words = say.cards([card])
        if move == TAKE and bots.makes_a_meld(hand, BIT[card]):
            return move, Message("gin.hint.meld", "You can use {card} in a meld.", card=words)
        if move == TAKE:
            return move, Message(
                "gin.hint.low", "Your hand is better with {card} than with your worst card.", card=words
            )
        if not move.cards:
            return move, Message(
                "gin.hint.draw", "You gain little from {card}, and a hidden card might do more.", card=words
            )
        if move.verb == "knock":
            return move, Message(
                "gin.hint.knock",
                "That leaves {points} in deadwood, so knock before the other gets lower.",
                points=_deadwood_without(view.hand, card),
            )
        if BIT[card] & best(hand).loose:
            return move, Message(
                "gin.hint.throw",
                "You have no meld for {card}, and without it your deadwood is {points}.",
                card=words,
                points=_deadwood_without(view.hand, card),
            )
        return move, Message("gin.hint.spare", "You can spare {card} best.", card=words)

    @classmethod
    def how_to_play(cls, rules: kit.Rules) -> list[str]:
        return [
            Message("gin.rules.goal", "Put your cards into melds, and knock when few points are left over."),
            *numbered(
                Message(
                    "gin.rules.deal",
                    "Each gets 10 cards, and one is turned up. The starter may take it, and then the other "
                    "may. If neither does, the starter draws from the pile.",
                ),
                Message(
                    "gin.rules.turn",
                    "On your turn, take the top of the pile or of the discards. Then discard, but not a "
                    "card that you have just taken from the discards: discard KS",
                ),
                kit.joined([_MELDS, _DEADWOOD]),
                Message(
                    "gin.rules.knock",
                    "With at most {most} in deadwood after the discard, you may knock. Both hands are "
                    "shown. The other lays off on your melds, unless you have no deadwood, which is gin.",
                    most=KNOCK_AT,
                ),
                Message(
                    "gin.rules.score",
                    "The knocker scores the difference, and {bonus} more for gin. If the other has no more "
                    "deadwood, and it isn't gin, the other scores the difference and {bonus}.",
                    bonus=BONUS,
                ),
                Message(
                    "gin.rules.end",
                    "If a turn ends with two cards in the pile, nobody scores. The match ends when someone "
                    "reaches {to}, or after deal {deals}.",
                    to=rules["to"],
                    deals=rules["deals"],
                ),
            ),
        ]

    @classmethod
    def lesson(cls, rules: kit.Rules) -> list[Page]:
        in_a_meld = Message("gin.lesson.in-meld", "That one is in a meld, so it costs you nothing.")
        return [
            Page(_MELDS, ["7C 7D 7S", "AH 2H 3H 4H"]),
            Page(
                Message("gin.lesson.which", "Which card makes a run with the top two?"),
                ["9S 10S", "JH 8S 10D"],
                right="8S",
                why=Message("gin.lesson.run", "Eight, nine and ten, and all are spades."),
                wrong=dict.fromkeys(["JH", "10D"], Message("gin.lesson.suit", "A run is all in one suit.")),
            ),
            Page(_DEADWOOD, ["AC 6D KS"]),
            Page(
                Message(
                    "gin.lesson.discard",
                    "Each turn you take a card, and discard one. Which of these do you discard?",
                ),
                ["QC QD QH 2S KS"],
                right="KS",
                why=Message("gin.lesson.king", "It is in no meld, and counts 10."),
                wrong={
                    "2S": Message("gin.lesson.two", "It is deadwood, but it counts only 2."),
                    **dict.fromkeys(["QC", "QD", "QH"], in_a_meld),
                },
            ),
            Page(
                Message(
                    "gin.lesson.knock", "With 10 or less in deadwood, you may knock. May you with this hand?"
                ),
                ["7C 7D 7S", "AH 2H 3H 4H", "AC 3D 5S"],
                [YES, NO],
                YES,
                Message("gin.lesson.nine", "The last three cards count 9. You score if the other has more."),
            ),
        ]


def _deadwood_without(hand: kit.Hand, card: kit.Card) -> int:
    return best(bits(hand) ^ BIT[card]).deadwood
