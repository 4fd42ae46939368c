"""Literature: its rules, with its words, lesson and hints."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar

from p2p_fish import kit
from p2p_fish.games.literature import players as bots
from p2p_fish.games.literature.rules import HALF_OF, HALF_SUITS, STALE_AFTER, LiteratureRules
from p2p_fish.games.shared_words import CLASSIC, NO, YES, numbered
from p2p_fish.kit import Message, Page, Plural, Told, Words

_HALVES = Message(
    "literature.halves", "The eights are left out. The rest make eight half-suits: 2 to 7, and 9 to ace."
)
_NAMES = {
    "low-clubs": Message("literature.low-clubs", "low clubs"),
    "high-clubs": Message("literature.high-clubs", "high clubs"),
    "low-diamonds": Message("literature.low-diamonds", "low diamonds"),
    "high-diamonds": Message("literature.high-diamonds", "high diamonds"),
    "low-hearts": Message("literature.low-hearts", "low hearts"),
    "high-hearts": Message("literature.high-hearts", "high hearts"),
    "low-spades": Message("literature.low-spades", "low spades"),
    "high-spades": Message("literature.high-spades", "high spades"),
}
_MISS = Message("literature.no", "No.")


class Literature(LiteratureRules):
    name, title = "literature", Message("literature.title", "Literature")
    about = Message("literature.about", "Ask for cards in two teams, and work out who holds each half-suit.")
    ages = "12+"
    cover = "2D 3D ?"
    verbs: Mapping[str, str] = {
        "ask PLAYER CARD": Message("literature.verb.ask", 'ask an opponent for one card, as in "ask Ben QH"'),
        "declare HALF-SUIT CARD PLAYER...": Message(
            "literature.verb.declare",
            'say who holds each of its six cards, as in "declare low-clubs 2C Ann 3C Cy" and so on',
        ),
        "pass PLAYER": Message("literature.verb.pass", "with no cards, hand your turn to a partner"),
    }
    presets = (kit.Preset(CLASSIC, Message("literature.preset", "Until all eight half-suits have gone.")),)
    bots: ClassVar[Mapping[str, Callable[..., kit.Bot]]] = {
        "easy": bots.Easy,
        "normal": bots.Normal,
        "hard": bots.Hard,
    }

    def prompt(self, hand: kit.Hand, say: Words) -> str:
        match self.step:
            case "answer":
                return Message(
                    "literature.prompt.answer",
                    "{name} asks you for {card}.",
                    name=say.name(self.turn),
                    card=say.cards([self.wish]),
                )
            case "show":
                return Message("literature.prompt.show", "Show your {half}.", half=_NAMES[self.declared.what])
            case "pass":
                return Message(
                    "literature.prompt.pass",
                    "You have no cards: hand your turn to {names}.",
                    names=say.either(self.with_cards(self.speaker, partners=True)),
                )
        if not any(isinstance(move, kit.Move) for move in self.moves(hand)):
            return Message(
                "literature.prompt.declare", "There is nothing that you can ask for, so declare a half-suit."
            )
        return Message(
            "literature.prompt.turn",
            "Your turn: ask {names} for a card, or declare a half-suit.",
            names=say.either(self.with_cards(self.speaker, partners=False)),
        )

    def say_score(self, points: int, say: Words) -> str:
        return Plural("literature.score", "{count} half-suit", "{count} half-suits", count=points)

    def hand_groups(self, hand: kit.Hand, say: Words) -> Iterator[tuple[str, Sequence[kit.Card]]]:
        return ((_NAMES[half], cards) for half, cards in HALF_SUITS.items())

    def label(self, move: kit.Move, say: Words) -> str:
        match move.verb:
            case "ask":
                return Message(
                    "asking.label.ask",
                    "Ask {name} for {wish}",
                    name=say.name(move.target),
                    wish=say.cards([move.what]),
                )
            case "declare" if not move.what:
                return Message("literature.label.declare-any", "Declare a half-suit")
            case "declare":
                return Message("literature.label.declare", "Declare {half}", half=_NAMES[move.what])
            case "pass":
                return Message("literature.label.pass", "Hand the turn to {name}", name=say.name(move.target))
            case "give":
                return Message("asking.label.give", "Give {cards}", cards=say.cards(move.cards))
            case "show" if move.cards:
                return Message("asking.label.show", "Show {cards}", cards=say.cards(move.cards))
        return Message("literature.label.none", "I don't have that")

    def picks(self, move: kit.Move, hand: kit.Hand, say: Words) -> Sequence[kit.Pick]:
        picks = super().picks(move, hand, say)
        if move.verb == "ask":
            return [
                kit.Pick(
                    "option",
                    move.what,
                    self.deck.say(move.what),
                    group=_NAMES[HALF_OF[move.what]],
                    sign=move.what,
                ),
                picks[0],
            ]
        return picks if move.verb == "pass" else []

    def why_not(self, words: Sequence[str], hand: kit.Hand, say: Words) -> str:
        verb, *rest = words or [""]
        if self.step == "turn" and verb == "declare":
            return Message(
                "literature.not.declare",
                "Name a half-suit that is still in play, and each of its six cards with the player of your "
                "side who holds it.",
            )
        if self.step != "turn" or verb != "ask" or len(rest) != 2 or rest[0] not in say.names:
            return self.prompt(hand, say)
        target, card = say.names.index(rest[0]), rest[1]
        if self.side(target) == self.side(self.speaker):
            return Message("literature.not.partner", "You can only ask a player of the other side.")
        if not self.counts[target]:
            return Message(
                "literature.not.empty",
                "You can only ask a player who has cards, and {name} has none.",
                name=rest[0],
            )
        if card not in HALF_OF:
            return kit.joined([Message("literature.not.card", "Ask for one card of the game."), _HALVES])
        if card in hand:
            return Message("literature.not.held", "You can't ask for a card that you hold.")
        return Message(
            "literature.not.half",
            "You have no {half}: you must hold a card of the half-suit that you ask for.",
            half=_NAMES[HALF_OF[card]],
        )

    def tell(self, event: kit.Event, say: Words) -> Told | str | None:
        player, target, half = event.player, say.name(event.target), _NAMES.get(event.what)
        match event.kind:
            case "ask":
                wish = say.cards([event.what])
                if event.target == say.you:
                    text: str = Message(
                        "asking.asks-you", "{name} asks you for {wish}.", name=say.name(player), wish=wish
                    )
                else:
                    text = say.sentence(
                        player,
                        "asking.asks",
                        "You ask {target} for {wish}.",
                        "{name} asks {target} for {wish}.",
                        target=target,
                        wish=wish,
                    )
                return Told(text, Message("wish.ask", "Do you have {wish}?", wish=wish), [event.what])
            case "miss":
                return Told(
                    say.sentence(player, "literature.miss", "You don't have it.", "{name} doesn't have it."),
                    _MISS,
                )
            case "declare":
                return Told(
                    say.sentence(
                        player,
                        "literature.declare",
                        "You declare {half}.",
                        "{name} declares {half}.",
                        half=half,
                    ),
                    mood="big",
                )
            case "name":
                return say.sentence(
                    event.target,
                    "literature.name",
                    "You are said to hold {cards}.",
                    "{name} is said to hold {cards}.",
                    cards=say.cards(event.cards),
                )
            case "show-declared":
                return say.sentence(
                    player,
                    "told.show",
                    "You show {cards}.",
                    "{name} shows {cards}.",
                    cards=say.cards(event.cards),
                )
            case "right":
                return Told(
                    say.sentence(
                        player,
                        "literature.right",
                        "All right: your side scores {half}!",
                        "All right: {name}'s side scores {half}!",
                        half=half,
                    ),
                    mood="good",
                    linger=True,
                )
            case "lost":
                return Told(
                    Message(
                        "literature.lost", "An opponent held one, so the opponents score {half}.", half=half
                    ),
                    mood="bad",
                    linger=True,
                )
            case "void":
                return Told(
                    Message(
                        "literature.void",
                        "The side held all six, but not as was said, so nobody scores {half}.",
                        half=half,
                    ),
                    mood="bad",
                    linger=True,
                )
            case "pass-turn":
                return say.sentence(
                    player,
                    "literature.pass",
                    "You have no cards, and hand the turn on.",
                    "{name} has no cards, and hands the turn on.",
                )
            case "put-away" | "score":
                return None
        return super().tell(event, say)

    @classmethod
    def hint(cls, view: kit.View, say: Words) -> tuple[kit.Move, str]:
        move, known = bots.Hard(random.Random(0)).move(view), bots.Knowledge(view, view.events)
        known.deduce()
        name = say.name(move.target)
        if move.verb == "pass":
            return move, Message("literature.hint.pass", "{name} might have the most to ask for.", name=name)
        if move.verb == "declare":
            if all(known.holders[card] == {seat} for card, seat in zip(move.cards, move.seats, strict=True)):
                return move, Message(
                    "literature.hint.declare",
                    "From all that has been asked, you know who of your side has each of the {half}.",
                    half=_NAMES[move.what],
                )
            return move, Message(
                "literature.hint.guess",
                "Asking leads nowhere now, and of all declarations this one might be right.",
            )
        parts = {"name": name, "card": say.cards([move.what])}
        if known.holders[move.what] == {move.target}:
            return move, Message(
                "literature.hint.sure", "From all that has been asked, {name} must have {card}.", **parts
            )
        if move.target not in known.holders[move.what]:
            return move, Message(
                "literature.hint.miss",
                "No ask can bring a card, but this one tells your side that you lack {card}.",
                card=parts["card"],
            )
        if (move.target, HALF_OF[move.what]) in known.interest:
            return move, Message(
                "literature.hint.asked",
                "{name} has asked for {half}, and so might have {card}.",
                half=_NAMES[HALF_OF[move.what]],
                **parts,
            )
        return move, Message(
            "literature.hint.might",
            "{name} might have {card}: nothing that has been said rules it out.",
            **parts,
        )

    @classmethod
    def how_to_play(cls, rules: kit.Rules) -> list[str]:
        return [
            kit.joined(
                [
                    Message(
                        "literature.rules.goal",
                        "Two sides sit alternately, and the one with more half-suits wins.",
                    ),
                    _HALVES,
                ]
            ),
            *numbered(
                Message(
                    "literature.rules.ask",
                    "All the cards are dealt. On your turn, ask an opponent who has cards for one card. You "
                    "must hold another of its half-suit, and not that one: ask Ben QH",
                ),
                Message(
                    "literature.rules.answer",
                    "If they have it, they give it, and you go on. If not, it is their turn.",
                ),
                Message(
                    "literature.rules.declare",
                    "On your turn you may declare a half-suit, naming who on your side holds each of its "
                    "cards. The six are shown, and leave play.",
                ),
                Message(
                    "literature.rules.score",
                    "If all is right, your side scores 1. If an opponent held one, their side does. "
                    "Otherwise nobody does. Your turn goes on.",
                ),
                Message(
                    "literature.rules.pass",
                    "With no cards on your turn, hand it to a partner who has some. If none has, it goes to "
                    "the next opponent who has. When the other side has no cards, you must declare.",
                ),
                Message(
                    "literature.rules.end",
                    "The game ends when all eight have gone, or after {asks} asks in a row that "
                    "bring no card.",
                    asks=STALE_AFTER,
                ),
            ),
            Message(
                "literature.rules.leaver", "If a player leaves, the game ends, and their side can't win."
            ),
        ]

    @classmethod
    def lesson(cls, rules: kit.Rules) -> list[Page]:
        return [
            Page(_HALVES, ["2H 3H 4H 5H 6H 7H", "9H 10H JH QH KH AH"]),
            Page(
                Message(
                    "literature.lesson.which",
                    "You may ask for a card of a half-suit that you hold. This is your hand. Which card "
                    "could you ask for?",
                ),
                ["3H 6H KS", "QH 5H 4S"],
                right="5H",
                why=Message("literature.lesson.low", "You hold low hearts, and not that one."),
                wrong={
                    "QH": Message("literature.lesson.queen", "That is a high heart, and yours are low."),
                    "4S": Message("literature.lesson.four", "That is a low spade, and yours is high."),
                },
            ),
            Page(
                Message(
                    "literature.lesson.answer",
                    "If your opponent has it, you get it and go on. If not, it is their turn. Listen to "
                    "every ask!",
                ),
                ["3H 5H 6H"],
            ),
            Page(
                Message(
                    "literature.lesson.deduce",
                    "You hold these five, and your partner has asked for the two of hearts. Do you know who "
                    "has the seven?",
                ),
                ["2H 3H 4H 5H 6H"],
                [YES, NO],
                YES,
                Message(
                    "literature.lesson.seven",
                    "To ask, your partner must hold a low heart, and only the seven is left.",
                ),
            ),
            Page(
                Message(
                    "literature.lesson.declare",
                    "When your side has all six, declare who holds each. Right scores 1, but if an opponent "
                    "has one, they score.",
                ),
                ["2H 3H 4H 5H 6H", "7H"],
            ),
        ]
