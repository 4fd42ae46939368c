"""Crazy Eights: its rules, with its words, lesson and hints."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from p2p_fish import kit
from p2p_fish.games.crazy_eights import players as bots
from p2p_fish.games.crazy_eights.rules import MOST_TURNS, EightsRules, is_wild
from p2p_fish.games.shared_words import DISCARD, DRAW, ONE_DEAL, PASS, READY, numbered, say_pass
from p2p_fish.kit import Message, Page, Told, Words


class CrazyEights(EightsRules):
    name, title = "crazy-eights", Message("eights.title", "Crazy Eights")
    about = Message("eights.about", "Match the suit or the rank, and be first to play all your cards.")
    ages = "6+"
    cover = "8S 8H"
    verbs: Mapping[str, str] = {
        "play CARD [SUIT]": Message("eights.verb.play", 'as in "play 5H", or with an eight "play 8S hearts"'),
        "draw": Message("eights.verb.draw", "take a card, when you have none to play"),
        "pass": Message("eights.verb.pass", "when you have none to play, and there is no pile"),
        **READY,
    }
    presets = (
        kit.Preset(
            Message("eights.preset.match", "Three deals"),
            Message("eights.preset.three", "The fewest cards left, added up, win."),
            {"deals": "3"},
        ),
        kit.Preset(ONE_DEAL, Message("eights.preset.one", "The first with no cards wins.")),
    )
    bots: ClassVar[Mapping[str, Callable[..., kit.Bot]]] = {"normal": bots.Normal, "hard": bots.Hard}

    def note(self, say: Words) -> str:
        note = Message("eights.note", "The suit is {suit}.", suit=self.deck.say(self.named_suit))
        return note if self.named_suit else ""

    def say_score(self, points: int, say: Words) -> str:
        return kit.counted_cards(points)

    def say_goal(self, say: Words) -> str:
        return Message("eights.goal", "The fewest cards left win.")

    def prompt(self, hand: kit.Hand, say: Words) -> str:
        if any(map(self.fits, hand)):
            play = Message(
                "eights.prompt.play", "Your turn: play a card on {card}.", card=say.cards([self.top(DISCARD)])
            )
            return kit.joined([play, self.note(say)])
        if self.pile:
            return Message("eights.prompt.draw", "You have nothing to play: draw a card.")
        return Message("eights.prompt.pass", "You have nothing to play: pass.")

    def label(self, move: kit.Move, say: Words) -> str:
        if move.what:
            return Message(
                "eights.label.wild",
                "Play {card}, and name {suit}",
                card=say.cards(move.cards),
                suit=self.deck.say(move.what),
            )
        if move.cards:
            return Message("eights.label.play", "Play {card}", card=say.cards(move.cards))
        return DRAW if move.verb == "draw" else PASS

    def why_not(self, words: Sequence[str], hand: kit.Hand, say: Words) -> str:
        named, top = [card for card in hand if card in words], self.top(DISCARD)
        suit = self.deck.say(self.named_suit or kit.suit_of(top))
        if named and is_wild(named[0]):
            return Message(
                "eights.not.suit",
                'With an eight, name the next suit too, as in "play {card} H".',
                card=named[0],
            )
        if named and not self.fits(named[0]) and is_wild(top):
            return Message(
                "eights.not.named",
                "That card doesn't match: only {suit} and eights go on this one.",
                suit=suit,
            )
        if named and not self.fits(named[0]):
            return Message(
                "eights.not.match",
                "That card doesn't match: only {suit}, {ranks} and eights go on this one.",
                suit=suit,
                ranks=kit.rank_name(kit.rank_of(top)),
            )
        if {"draw", "pass"} & set(words) and any(map(self.fits, hand)):
            return Message("eights.not.draw", "You have a card that matches, so you must play one.")
        return super().why_not(words, hand, say)

    def tell(self, event: kit.Event, say: Words) -> Told | str | None:
        match event.kind:
            case "play" if event.what:
                suit = self.deck.say(event.what)
                text = say.sentence(
                    event.player,
                    "eights.wild",
                    "You play {card}, and it is {suit} now.",
                    "{name} plays {card}, and it is {suit} now.",
                    card=say.cards(event.cards),
                    suit=suit,
                )
                return Told(text, Message("eights.cry", "Now it is {suit}!", suit=suit), [event.what])
            case "pass":
                return say_pass(event.player, say)
            case "out":
                return Told(
                    say.sentence(
                        event.player, "eights.out", "You have no cards left!", "{name} has no cards left!"
                    ),
                    mood="good",
                )
            case "score" | "show":
                return None
        return super().tell(event, say)

    @classmethod
    def hint(cls, view: kit.View, say: Words) -> tuple[kit.Move, str]:
        move = bots.Hard(random.Random(0)).move(view)
        if not move.cards:
            return move, Message("eights.hint.none", "None of your cards matches.")
        if len(view.hand) == 1:
            return move, Message("eights.hint.last", "It is your last card.")
        suit, kept = say.deck.say(bots.suit_after(move)), bots.kept_of_suit(view, move)
        if move.what and kept:
            return move, Message(
                "eights.hint.name", "Play your eight, and name {suit}: you have some to play next.", suit=suit
            )
        if move.what:
            return move, Message(
                "eights.hint.block",
                "Play your eight, and name {suit}: the next player might have none.",
                suit=suit,
            )
        if any(map(is_wild, view.hand)):
            return move, Message(
                "eights.hint.save", "This matches, so keep your eight for when nothing else does."
            )
        if len(view.moves) == 1:
            return move, Message("eights.hint.only", "It is your only card that matches.")
        if kept:
            return move, Message(
                "eights.hint.more", "You have more {suit}, so you might play again next time.", suit=suit
            )
        return move, Message(
            "eights.hint.hard", "It leaves {suit}, and the next player might have none.", suit=suit
        )

    @classmethod
    def how_to_play(cls, rules: kit.Rules) -> list[str]:
        return [
            Message("eights.rules.goal", "Be the first to play all your cards."),
            *numbered(
                Message(
                    "eights.rules.deal",
                    "Two players get 7 cards each, and more get 5. One is turned up to start the discard "
                    "pile.",
                ),
                Message(
                    "eights.rules.play",
                    "On your turn, play a card of the same suit or the same rank as the top one. An eight "
                    "is wild: play it on anything, and name the suit that must come next: play 8S H",
                ),
                Message("eights.rules.draw", "If you can't play, draw a card, and the turn passes."),
                Message(
                    "eights.rules.pile",
                    "When the pile runs out, the discards are shuffled to make a new one.",
                ),
                Message(
                    "eights.rules.end",
                    "A deal ends when someone has no cards, or after {turns} turns. Whoever has the fewest "
                    "cards left, over all the deals, wins.",
                    turns=MOST_TURNS,
                ),
            ),
            Message(
                "eights.rules.leaver",
                "If a player leaves, their cards are shuffled into the pile, and the rest play on.",
            ),
        ]

    @classmethod
    def lesson(cls, rules: kit.Rules) -> list[Page]:
        no_match = Message(
            "eights.lesson.no-match", "That one has another suit, and another number or letter."
        )
        return [
            Page(
                Message(
                    "eights.lesson.match", "Play a card with the same suit, or the same number or letter."
                ),
                ["5H", "KH 5C"],
            ),
            Page(
                Message("eights.lesson.which", "Which of your cards can go on the top one?"),
                ["9S", "4D 2S JH"],
                right="2S",
                why=Message("eights.lesson.spades", "Both are spades."),
                wrong=dict.fromkeys(["4D", "JH"], no_match),
            ),
            Page(
                Message("eights.lesson.wild", "An eight goes on anything, and you choose the next suit."),
                ["8C 8D 8H 8S"],
            ),
            Page(
                Message("eights.lesson.which-now", "And which can go on this one?"),
                ["QD", "3C 8S 6H"],
                right="8S",
                why=Message("eights.lesson.eight", "An eight is wild."),
                wrong=dict.fromkeys(["3C", "6H"], no_match),
            ),
            Page(
                Message(
                    "eights.lesson.draw", "If you can't play, draw a card. The first with no cards wins."
                ),
                ["?"],
            ),
        ]
