"""Golf: its rules, with its words, lesson and hints. None of them shows a face-down card again."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from p2p_fish import kit
from p2p_fish.games import shared_words
from p2p_fish.games.golf import players as bots
from p2p_fish.games.golf.rules import DRAW, KNOCK, MOST_TURNS, NEARER, PLACES, SQUARE, GolfRules, value
from p2p_fish.games.shared_words import (
    CLASSIC,
    DISCARD,
    LONG,
    ONE_DEAL,
    READY,
    numbered,
    say_discard,
    say_knock,
)
from p2p_fish.kit import Message, Page, Told, Words

_PLACE_NAMES = dict(zip(map(str, PLACES), ("A1", "A2", "B1", "B2"), strict=True))
_LOW = 5  # a card that is better than most unseen ones
_VALUES = Message("golf.values", "Kings count 0, aces 1, jacks and queens 10, and the others their number.")


class Golf(GolfRules):
    name, title = "golf", Message("golf.title", "Golf")
    about = Message("golf.about", "Swap your four hidden cards for low ones, and knock when you dare.")
    ages = "7+"
    cover = "? KS ?"
    verbs: Mapping[str, str] = {
        "draw": Message("golf.verb.draw", "take the top card of the pile"),
        "swap PLACE": Message(
            "golf.verb.swap", 'put the card that you drew in place of one of yours, as in "swap B1"'
        ),
        "discard": Message("golf.verb.discard", "discard the card that you drew"),
        "take PLACE": Message(
            "golf.verb.take", 'put the top discard in place of one of yours, as in "take A2"'
        ),
        "knock": Message("golf.verb.knock", "give everyone else one more turn"),
        "done": Message("golf.verb.done", "stop looking at your cards"),
        **READY,
    }
    presets = (
        kit.Preset(CLASSIC, Message("golf.preset.classic", "Three deals.")),
        kit.Preset(ONE_DEAL, Message("golf.preset.one", "A quick try."), {"deals": "1"}),
        kit.Preset(
            LONG, Message("golf.preset.long", "Nine deals, like the holes of a course."), {"deals": "9"}
        ),
    )
    bots: ClassVar[Mapping[str, Callable[..., kit.Bot]]] = {
        "easy": bots.Easy,
        "normal": bots.Normal,
        "hard": bots.Hard,
    }

    def prompt(self, hand: kit.Hand, say: Words) -> str:
        if self.step == "place":
            return Message(
                "golf.prompt.place",
                "Put {card} in place of one of your cards, or discard it.",
                card=say.cards(hand.cards),
            )
        top = say.cards([self.top(DISCARD)])
        if self.knocker is None:
            return Message("golf.prompt.turn", "Your turn: draw a card, take {card}, or knock.", card=top)
        return Message("golf.prompt.last", "Your last turn: draw a card, or take {card}.", card=top)

    def note(self, say: Words) -> str:
        if self.knocker is None or self.step not in ("turn", "place"):
            return ""
        return say.sentence(
            self.knocker, "golf.note", "You have knocked: last turns.", "{name} has knocked: last turns."
        )

    def label(self, move: kit.Move, say: Words) -> str:
        card = say.cards(move.cards or [self.top(DISCARD)])
        if move.what:
            return Message(
                "golf.label.swap", "Put {card} at {place}", card=card, place=_PLACE_NAMES[move.what]
            )
        if move.cards:
            return Message("label.discard", "Discard {card}", card=card)
        return shared_words.DRAW if move == DRAW else Message("golf.label.knock", "Knock")

    def picks(self, move: kit.Move, hand: kit.Hand, say: Words) -> Sequence[kit.Pick]:
        """A card is tapped, and then where it goes."""
        if move in (DRAW, KNOCK):
            return super().picks(move, hand, say)
        discards = kit.Pick("place", "", DISCARD.title, DISCARD)
        source = super().picks(move, hand, say)[0] if move.cards else discards
        if not move.what:
            return [source, discards]
        prompt = Message("golf.pick", "Choose where it goes.")
        return [
            source,
            kit.Pick("place", move.what, _PLACE_NAMES[move.what], SQUARE.of(self.speaker), prompt=prompt),
        ]

    def why_not(self, words: Sequence[str], hand: kit.Hand, say: Words) -> str:
        verb = words[0] if words else ""
        if self.step == "place" and verb in ("draw", "take", "knock"):
            rule = Message("golf.not.drawn", "You have drawn, and that is your whole turn.")
        elif verb == "knock":
            rule = Message("golf.not.knock", "After a knock, nobody else may knock.")
        elif self.step == "turn" and verb in ("swap", "discard"):
            rule = Message(
                "golf.not.yet", "Only a card that you have just drawn can be swapped in or discarded."
            )
        else:
            rule = Message("golf.not.place", "Your cards are at A1, A2, B1 and B2.")
        return kit.joined([rule, self.prompt(hand, say)])

    def tell(self, event: kit.Event, say: Words) -> Told | str | None:
        """No sentence has both a card and its place, since it could be read again later."""
        player, seen = event.player, [card for card in event.cards[:1] if card]
        match event.kind:
            case "look":
                return say.sentence(
                    player, "golf.look", "You look at your nearer two cards.", "{name} looks at two cards."
                )
            case "put":
                return say.sentence(
                    player, "golf.put", "You keep the new card.", "{name} keeps the new card."
                )
            case "swap":
                text = say.sentence(
                    player, "golf.take", "You take {card}.", "{name} takes {card}.", card=say.cards(seen)
                )
                return Told(text, signs=seen)
            case "flip" if player is None:
                return Told(
                    Message("golf.first", "The discard pile starts with {card}.", card=say.cards(seen)),
                    signs=seen,
                )
            case "flip" | "discard":
                return say_discard(event, say)
            case "knock":
                return say_knock(player, say)
            case "reveal":
                return Told(Message("golf.reveal", "The cards are turned up."), linger=True)
            case "shift" | "forfeit":
                return None
        return super().tell(event, say)

    @classmethod
    def hint(cls, view: kit.View, say: Words) -> tuple[kit.Move, str] | None:
        """A hint uses only the cards that are face up: remembering the others is the game."""
        game = bots.rules_in(view)
        if game.step not in ("turn", "place"):
            return None
        seen = {*NEARER, *(bots.place_filled(event) for event in view.this_deal if event.player == view.seat)}
        unseen = [move for move in view.moves if move.what and int(move.what) not in seen]
        card = view.hand[0] if game.step == "place" else game.top(DISCARD)
        parts = {"card": say.cards([card]), "points": value(card)}
        if unseen and value(card) <= _LOW - (game.step == "turn"):
            return unseen[0], Message(
                "golf.hint.low",
                "A low card, such as {card} at {points}, is likely to beat one that you haven't seen.",
                **parts,
            )
        if game.step == "place":
            return view.moves[-1], Message(
                "golf.hint.discard",
                "This counts {points}: discard {card}, unless you remember a higher one of yours.",
                **parts,
            )
        if not unseen and KNOCK in view.moves:
            return DRAW, Message(
                "golf.hint.knock",
                "You have seen all four. If they add up to 10 or less, knock. If not, draw for a lower one.",
            )
        return DRAW, Message(
            "golf.hint.draw",
            "The top discard counts {points}: draw, unless you remember a much higher card of yours.",
            points=value(card),
        )

    @classmethod
    def how_to_play(cls, rules: kit.Rules) -> list[str]:
        return [
            Message("golf.rules.goal", "Have the lowest total when the last deal is over."),
            *numbered(
                Message(
                    "golf.rules.deal",
                    "You get four cards face down in a square, and look once at the nearer two. Remember "
                    "them!",
                ),
                Message(
                    "golf.rules.turn",
                    "On your turn, draw from the pile, and then discard that card or put it in place of one "
                    "of yours. Or put the top discard in place of one of yours. Or knock. A replaced card "
                    "is discarded face up, and you can't look at it first: take A2",
                ),
                Message(
                    "golf.rules.knock",
                    "After a knock, everyone else has one more turn, and may not knock. A deal also ends "
                    "after {turns} turns.",
                    turns=MOST_TURNS,
                ),
                Message("golf.rules.pile", "An empty pile is made anew from the discards."),
                kit.joined([Message("golf.rules.score", "All turn their cards up."), _VALUES]),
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
                    "golf.lesson.square",
                    "You have four cards face down, and see the nearer two just once. The lowest total wins.",
                ),
                ["? ?", "3H QS"],
            ),
            Page(_VALUES, ["KS AH 5D 9C JH"]),
            Page(
                Message("golf.lesson.best", "Which of these is the best to have?"),
                ["2D KC JS"],
                right="KC",
                why=Message("golf.lesson.king", "A king counts nothing."),
                wrong={
                    "2D": Message("golf.lesson.two", "A two is good, but one card here counts less."),
                    "JS": Message("golf.lesson.jack", "A jack counts 10, and you want few points."),
                },
            ),
            Page(
                Message(
                    "golf.lesson.swap",
                    "You draw the top card, and remember these two of yours. Which one do you replace?",
                ),
                ["4C", "3H QS"],
                right="QS",
                why=Message("golf.lesson.queen", "The queen counts 10, so you save 6."),
                wrong={
                    "3H": Message("golf.lesson.three", "The three is lower than your new card, so keep it.")
                },
            ),
            Page(
                Message(
                    "golf.lesson.knock",
                    "When you think that you are lowest, knock. The others get one more turn, and then all "
                    "is shown.",
                ),
                ["AD KH", "3H 4C"],
            ),
        ]
