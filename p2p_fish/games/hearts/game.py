"""Hearts: its rules, with its words, lesson and hints."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from p2p_fish import kit
from p2p_fish.games import trick_search as search
from p2p_fish.games import trick_words as shared
from p2p_fish.games.hearts import players as bots
from p2p_fish.games.hearts.rules import ACROSS, COSTLY, LEFT, NO_PASS, QUEEN, RIGHT, HeartsRules, cost
from p2p_fish.games.shared_words import CLASSIC, numbered
from p2p_fish.kit import Message, Page, Plural, Told, Words

_PASSING = {
    LEFT: Message("hearts.note.left", "Three cards are passed to the left."),
    RIGHT: Message("hearts.note.right", "Three cards are passed to the right."),
    ACROSS: Message("hearts.note.across", "Three cards are passed across."),
    NO_PASS: Message("hearts.note.no-pass", "No cards are passed in this deal."),
}
_COSTS = Message(
    "hearts.rules.cost",
    "Each heart costs 1, and the queen of spades 13. Take all 26, and everyone else gets 26 instead.",
)


class Hearts(HeartsRules):
    name, title = "hearts", Message("hearts.title", "Hearts")
    about = Message("hearts.about", "Follow suit, and keep clear of the hearts and the queen of spades.")
    ages = "10+"
    cover = "AH QS 2H"
    verbs: Mapping[str, str] = {
        "pass CARD CARD CARD": Message("hearts.verb.pass", 'pass three cards, as in "pass QS KS AS"'),
        "play CARD": shared.PLAY_HELP,
    }
    presets = (
        shared.SHORT_MATCH,
        shared.ONE_DEAL,
        kit.Preset(CLASSIC, Message("hearts.preset.classic", "Until someone has 100 points.")),
    )
    bots: ClassVar[Mapping[str, Callable[..., kit.Bot]]] = {"normal": bots.Normal, "hard": bots.Hard}

    def note(self, say: Words) -> str:
        if not any(self.counts):
            return ""
        if self.step == "pass" or (self.passing == NO_PASS and not self.played):
            return _PASSING[self.passing]
        if self.is_broken:
            return Message("hearts.note.broken", "Hearts may be led.")
        return Message("hearts.note.unbroken", "Hearts may not be led yet.")

    def say_seat(self, seat: kit.SeatNo, say: Words) -> str:
        points = self.costs[seat]
        return Message("hearts.seat", "{points} in this deal", points=points) if points else ""

    def say_goal(self, say: Words) -> str:
        return Message(
            "hearts.goal",
            "The match ends after deal {deals}, or when someone has {to}. The lowest score wins.",
            deals=self.rules["deals"],
            to=self.rules["to"],
        )

    def say_remark(self, remark: kit.SeatNo, say: Words) -> str:
        return say.sentence(remark, "hearts.moon", "You shot the moon.", "{name} shot the moon.")

    def tell(self, event: kit.Event, say: Words) -> Told | str | None:
        if event.kind == "trick" and (count := cost(filter(None, event.cards))):
            points = Plural("game.points", "{count} point", "{count} points", count=count)
            text = say.sentence(
                event.player,
                "hearts.trick",
                "You take the trick, with {points}.",
                "{name} takes the trick, with {points}.",
                points=points,
            )
            return Told(text, mood="bad")
        return super().tell(event, say)

    @classmethod
    def hint(cls, view: kit.View, say: Words) -> tuple[kit.Move, str]:
        game = bots.rules_in(view)
        if game.step == "pass":
            move = bots.cards_to_pass(view.hand)
            why = Message(
                "hearts.hint.pass",
                "High cards take tricks, and so do suits with no low card: pass {cards}.",
                cards=say.cards(move.cards),
            )
            return move, why
        move = search.playing(bots.Position(view, game).sensible())
        if len(view.moves) == 1:
            return move, shared.ONLY_CARD
        return move, _why_play(move.cards[0], game, say) if game.led else _why_lead(move.cards[0], view, say)

    @classmethod
    def how_to_play(cls, rules: kit.Rules) -> list[str]:
        return [
            Message("hearts.rules.goal", "Take as few hearts as you can, and not the queen of spades."),
            *numbered(
                Message(
                    "hearts.rules.pass",
                    "Each gets 13 cards, and passes three: left in the first deal, then right, then across, "
                    "then not at all. You see what you get once you have passed: pass QS KS AS",
                ),
                Message(
                    "hearts.rules.trick",
                    "The two of clubs leads. Follow suit if you can. The highest card of the suit led takes "
                    "the trick, and its player leads next. Aces are high: play 2C",
                ),
                Message(
                    "hearts.rules.first",
                    "No heart or queen of spades goes on the first trick, unless you have nothing else.",
                ),
                Message(
                    "hearts.rules.break",
                    "A heart can't be led until a heart or the queen of spades has been played, unless you "
                    "have only hearts.",
                ),
                _COSTS,
                Message(
                    "hearts.rules.end",
                    "The match ends when someone reaches {to}, or after deal {deals}. The lowest score wins.",
                    to=rules["to"],
                    deals=rules["deals"],
                ),
            ),
            Message(
                "hearts.rules.leaver",
                "If a player leaves, the match ends, and the best score among the rest wins.",
            ),
        ]

    @classmethod
    def lesson(cls, rules: kit.Rules) -> list[Page]:
        safe = Message("hearts.lesson.safe", "That one costs nothing, and you would keep the queen.")
        return [
            Page(
                Message(
                    "hearts.lesson.trick",
                    "Each plays one card to a trick. The highest of the suit led takes it.",
                ),
                ["4C KC 9C 7C"],
            ),
            shared.FOLLOW_SUIT_PAGE,
            Page(_COSTS, ["2H 9H AH QS"]),
            Page(
                Message(
                    "hearts.lesson.duck",
                    "These three have been played, and you are last. Which card keeps you safe?",
                ),
                ["10D 5H 3D", "8D KD"],
                right="8D",
                why=Message(
                    "hearts.lesson.ducked", "It is lower than the ten, so someone else takes the heart."
                ),
                wrong={
                    "KD": Message(
                        "hearts.lesson.not-ducked", "The king would take the trick, and the heart in it."
                    )
                },
            ),
            Page(
                Message(
                    "hearts.lesson.throw", "A club was led, and you have none. Which card is best to throw?"
                ),
                ["JC", "3D 4S QS"],
                right="QS",
                why=Message("hearts.lesson.thrown", "Whoever takes the trick gets her 13 points."),
                wrong={"3D": safe, "4S": safe},
            ),
            Page(
                Message(
                    "hearts.lesson.pass",
                    "Before the play, you pass three cards. Which of these is best to get rid of?",
                ),
                ["2C 3H 4D AS"],
                right="AS",
                why=Message(
                    "hearts.lesson.passed",
                    "The ace of spades is likely to take the queen. Low cards are safe.",
                ),
                wrong=dict.fromkeys(
                    ["2C", "3H", "4D"],
                    Message("hearts.lesson.low", "A low card seldom takes a trick, so keep it."),
                ),
            ),
        ]


def _why_lead(card: kit.Card, view: kit.View, say: Words) -> str:
    is_out = QUEEN not in (*bots.rules_in(view).played, *view.hand)
    if is_out and search.BIT[card] & bots.BELOW_THE_QUEEN:
        return Message(
            "hearts.hint.draw",
            "Someone else has the queen of spades, and {card} might draw her out.",
            card=say.cards([card]),
        )
    return Message(
        "hearts.hint.lead",
        "Lead low, with {card}, and someone else might take the trick.",
        card=say.cards([card]),
    )


def _why_play(card: kit.Card, game: HeartsRules, say: Words) -> str:
    trick, parts = game.cards(kit.TRICK), {"card": say.cards([card]), "suit": game.deck.say(game.led)}
    if game.suit(card) != game.led:
        return Message("hearts.hint.throw", "You have no {suit}, so throw {card}.", **parts)
    if game.best([*trick, card]) != card:
        return Message(
            "hearts.hint.duck", "You can't take this trick with {card}, so it is safe to play.", **parts
        )
    if len(trick) == len(game.seats) - 1:
        if COSTLY.isdisjoint([*trick, card]):
            return Message(
                "hearts.hint.free",
                "You are last, and this trick costs nothing, so get rid of {card}.",
                **parts,
            )
        return Message("hearts.hint.stuck", "You have to take this trick, so get rid of {card}.", **parts)
    if (
        COSTLY.isdisjoint(trick)
        and game.led in "CD"
        and not any(game.suit(each) == game.led for each in game.played[: -len(trick)])
    ):
        return Message(
            "hearts.hint.early",
            "These are the first {suit}, so all might follow suit: get rid of {card} now.",
            **parts,
        )
    return Message(
        "hearts.hint.hope", "You can't go under, but someone after you might beat {card}.", **parts
    )
