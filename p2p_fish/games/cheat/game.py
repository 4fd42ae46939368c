"""Cheat: its rules, with its words, lesson and hints."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from p2p_fish import kit
from p2p_fish.games.cheat import players as bots
from p2p_fish.games.cheat.rules import CALL, CheatRules
from p2p_fish.games.shared_words import CLASSIC, NO, SHORT, YES, numbered
from p2p_fish.kit import Message, Page, Plural, Told, Words

_CRY = Message("cheat.cry", "Cheat!")


class _Parser(kit.Parser):
    sayings: ClassVar[Mapping[str, str]] = {"cheat": "call", "let it stand": "trust"}


class Cheat(CheatRules):
    name, title = "cheat", Message("cheat.title", "Cheat")
    about = Message("cheat.about", "Put cards face down, say what they are, and catch the others lying.")
    ages = "8+"
    cover = "? ? AS"
    parser = _Parser
    verbs: Mapping[str, str] = {
        "put CARD...": Message("cheat.verb.put", 'put one to four cards face down, as in "put 7H 7S"'),
        "call": Message("cheat.verb.call", "say that the last play was a lie"),
        "trust": Message("cheat.verb.trust", "let it stand, as you do by waiting"),
    }
    presets = (
        kit.Preset(CLASSIC, Message("cheat.preset.classic", "Until someone has no cards left.")),
        kit.Preset(
            SHORT, Message("cheat.preset.short", "The fewest cards win after 26 plays."), {"plays": "26"}
        ),
    )
    bots: ClassVar[Mapping[str, Callable[..., kit.Bot]]] = {
        "easy": bots.Easy,
        "normal": bots.Normal,
        "hard": bots.Hard,
    }

    def prompt(self, hand: kit.Hand, say: Words) -> str:
        if self.step == "put":
            return Message(
                "cheat.prompt.put",
                "Your turn: put down one to four cards, and say that they are {ranks}.",
                ranks=kit.rank_name(self.rank(self.plays)),
            )
        return Message(
            "cheat.prompt.call",
            "{name} says {claim}. Call it if you think that is a lie.",
            name=say.name(self.turn),
            claim=_claim(self.last_count, self.rank(self.plays - 1)),
        )

    def waiting(self, say: Words) -> str:
        return Message(
            "cheat.wait",
            "Waiting for {name} to put down {ranks}.",
            name=say.name(self.speaker),
            ranks=kit.rank_name(self.rank(self.plays)),
        )

    def note(self, say: Words) -> str:
        number = self.plays + (self.step == "put")
        note = Message(
            "cheat.note",
            "Play {number} of {plays}: {ranks}.",
            number=number,
            plays=self.rules["plays"],
            ranks=kit.rank_name(self.rank(number - 1)),
        )
        return note if number and not self.ending else ""

    def say_score(self, points: int, say: Words) -> str:
        return kit.counted_cards(points)

    def label(self, move: kit.Move, say: Words) -> str:
        if move.verb == "put":
            return Message(
                "cheat.label.put", "Put down as {ranks}", ranks=kit.rank_name(self.rank(self.plays))
            )
        return _CRY if move == CALL else Message("cheat.label.trust", "Let it stand")

    def picks(self, move: kit.Move, hand: kit.Hand, say: Words) -> Sequence[kit.Pick]:
        return []

    def why_not(self, words: Sequence[str], hand: kit.Hand, say: Words) -> str:
        if self.step == "put" and set(words[1:]) <= set(hand) and "put" in words:
            return Message("cheat.not.count", "A play is one to four cards. They may be any cards.")
        return (
            super().why_not(words, hand, say)
            if "put" in words and self.step == "put"
            else self.prompt(hand, say)
        )

    def tell(self, event: kit.Event, say: Words) -> Told | str | None:
        player = event.player
        match event.kind:
            case "put":
                claim = _claim(len(event.cards), event.what)
                text = say.sentence(
                    player,
                    "cheat.put",
                    "You put down {cards}, and say {claim}.",
                    "{name} puts down {cards}, and says {claim}.",
                    cards=say.cards(event.cards),
                    claim=claim,
                )
                return Told(text, claim, [event.what])
            case "call" if event.target == say.you:
                return Told(
                    Message("cheat.calls-you", "{name} calls you a cheat!", name=say.name(player)),
                    _CRY,
                    mood="big",
                )
            case "call":
                text = say.sentence(
                    player,
                    "cheat.call",
                    "You call {other} a cheat!",
                    "{name} calls {other} a cheat!",
                    other=say.name(event.target),
                )
                return Told(text, _CRY, mood="big")
            case "caught":
                return Told(
                    say.sentence(player, "cheat.caught", "You are caught!", "{name} is caught!"), linger=True
                )
            case "honest":
                return Told(
                    say.sentence(player, "cheat.honest", "You told the truth!", "{name} told the truth!"),
                    linger=True,
                )
            case "score":
                return None
            case "end" if event.what == "out":
                return say.sentence(
                    player,
                    "cheat.out",
                    "Your last cards stand, so the game is over.",
                    "{name}'s last cards stand, so the game is over.",
                )
            case "end" if event.what == "last-play":
                return Message("cheat.last-play", "That was the last play, so the cards are counted.")
        return super().tell(event, say)

    @classmethod
    def hint(cls, view: kit.View, say: Words) -> tuple[kit.Move, str]:
        game = bots.rules_in(view)
        if game.step == "put":
            ranks = kit.rank_name(rank := game.rank(game.plays))
            if true := bots.of_rank(view.hand.cards, rank):
                return bots.put(view, true), Message(
                    "cheat.hint.truth",
                    "You have {ranks}, so tell the truth: whoever calls takes the heap.",
                    ranks=ranks,
                )
            return bots.put(view, bots.least_needed(view)[:1]), Message(
                "cheat.hint.lie",
                "You have no {ranks}, so lie with one card: the one whose rank comes to you last.",
                ranks=ranks,
            )
        parts = {"name": say.name(game.turn), "ranks": kit.rank_name(game.rank(game.plays - 1))}
        if bots.chance_of_a_lie(view) == 1:
            return CALL, Message(
                "cheat.hint.sure",
                "You know where too many of the {ranks} are, so {name} must be lying.",
                **parts,
            )
        if bots.is_going_out(game):
            return CALL, Message(
                "cheat.hint.last",
                "These are {name}'s last cards: if they stand, you lose.",
                name=parts["name"],
            )
        if bots.Hard(random.Random(0)).calls(view, game):
            return CALL, Message(
                "cheat.hint.likely",
                "{name} might well be lying, and the heap is small if you are wrong.",
                name=parts["name"],
            )
        return bots.TRUST, Message(
            "cheat.hint.trust", "It might be true, and a wrong call costs you the whole heap."
        )

    @classmethod
    def how_to_play(cls, rules: kit.Rules) -> list[str]:
        return [
            Message("cheat.rules.goal", "Be the first to get rid of all your cards. You may lie."),
            *numbered(
                Message(
                    "cheat.rules.deal",
                    "All the cards are dealt. The first play is of aces, the next of twos, and so round.",
                ),
                Message(
                    "cheat.rules.put",
                    "On your turn, put one to four cards face down on the heap, and say that they are of "
                    "that rank. They may be any cards: put 7H 7S",
                ),
                Message(
                    "cheat.rules.call",
                    'Anyone else may call "Cheat!". If several do, the nearest on the left is the caller. '
                    "To let it stand, just wait.",
                ),
                Message(
                    "cheat.rules.judge",
                    "On a call, those cards alone are turned up. If any is of another rank, their player "
                    "takes the heap. Otherwise the caller does.",
                ),
                Message(
                    "cheat.rules.end",
                    "The first whose last cards stand wins. After {plays} plays, the fewest cards win.",
                    plays=rules["plays"],
                ),
            ),
            Message(
                "rules.leaver-out", "If a player leaves, their cards leave the game, and the rest play on."
            ),
        ]

    @classmethod
    def lesson(cls, rules: kit.Rules) -> list[Page]:
        return [
            Page(
                Message(
                    "cheat.lesson.order",
                    "Get rid of all your cards. The first play is of aces, the next of twos, and so on.",
                ),
                ["AS 2H 3C 4D"],
            ),
            Page(
                Message(
                    "cheat.lesson.put",
                    "Put one to four cards face down, and say that they are the ones that are due. You may "
                    "lie!",
                ),
                ["? ?"],
            ),
            Page(
                Message(
                    "cheat.lesson.which",
                    "Fives are due, and this is your hand. Which card can you put down with no lie?",
                ),
                ["2C 5H 9S KD"],
                right="5H",
                why=Message("cheat.lesson.five", "It is a five. If someone calls, they take the whole heap."),
                wrong=dict.fromkeys(
                    ["2C", "9S", "KD"],
                    Message(
                        "cheat.lesson.lie", "That would be a lie. If someone called, you would take the heap."
                    ),
                ),
            ),
            Page(
                Message(
                    "cheat.lesson.call",
                    'This is your hand, and someone says "two nines". Do you call "Cheat!"?',
                ),
                ["4D 9C 9H 9S"],
                [YES, NO],
                YES,
                Message("cheat.lesson.nines", "You have three nines, so nobody else can have two."),
            ),
            Page(
                Message(
                    "cheat.lesson.judge",
                    "On a call, the cards are turned up. Whoever was wrong takes the whole heap.",
                ),
                ["9D 6C"],
            ),
        ]


def _claim(count: int, rank: str) -> str:
    """Return what the player says aloud."""
    return Plural(
        "cheat.claim", "“{count} of the {ranks}”", "“{count} {ranks}”", count=count, ranks=kit.rank_name(rank)
    )
