"""Spades: its rules, with its words, lesson and hints."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from p2p_fish import kit
from p2p_fish.games import trick_search as search
from p2p_fish.games import trick_words as shared
from p2p_fish.games.shared_words import CLASSIC, numbered
from p2p_fish.games.spades import players as bots
from p2p_fish.games.spades.rules import NIL, SpadesRules
from p2p_fish.kit import Message, Page, Plural, Told, Words

_NIL = Message("spades.nil", "Nil")
_SCORING = Message(
    "spades.rules.score",
    "A side that takes its two bids together scores 10 for each trick bid, and 1 for each over, which is a "
    "bag. Otherwise it loses 10 for each trick bid.",
)
_NILS = Message(
    "spades.rules.nil",
    "A nil scores 100 if its bidder takes no trick, and otherwise loses 100; their tricks count for the "
    "side. Every tenth bag loses 100.",
)


class _Parser(kit.Parser):
    sayings: ClassVar[Mapping[str, str]] = {"nil": "bid 0", "bid nil": "bid 0"}


class Spades(SpadesRules):
    name, title = "spades", Message("spades.title", "Spades")
    about = Message("spades.about", "Say how many tricks you will take, and take them with your partner.")
    ages = "10+"
    cover = "AS KS QS"
    parser = _Parser
    verbs: Mapping[str, str] = {
        "bid NUMBER": Message(
            "spades.verb.bid", 'say how many tricks you will take, as in "bid 3"; 0 is nil'
        ),
        "play CARD": shared.PLAY_HELP,
    }
    presets = (
        shared.SHORT_MATCH,
        shared.ONE_DEAL,
        kit.Preset(CLASSIC, Message("spades.preset.classic", "Until a side has 500 points.")),
    )
    bots: ClassVar[Mapping[str, Callable[..., kit.Bot]]] = {
        "easy": bots.Easy,
        "normal": bots.Normal,
        "hard": bots.Hard,
    }

    def prompt(self, hand: kit.Hand, say: Words) -> str:
        if self.step == "bid":
            return Message(
                "spades.prompt.bid",
                "Your bid: how many tricks will you take, from 0 (nil) to {most}?",
                most=self.highest_bid,
            )
        return super().prompt(hand, say)

    def waiting(self, say: Words) -> str:
        if self.step == "bid":
            return Message("spades.wait.bid", "Waiting for {name} to bid.", name=say.name(self.speaker))
        return super().waiting(say)

    def label(self, move: kit.Move, say: Words) -> str:
        if move.verb != "bid":
            return super().label(move, say)
        if int(move.what) == NIL:
            return Message("spades.label.nil", "Bid nil")
        return Message("spades.label.bid", "Bid {bid}", bid=move.what)

    def picks(self, move: kit.Move, hand: kit.Hand, say: Words) -> Sequence[kit.Pick]:
        if move.verb != "bid":
            return super().picks(move, hand, say)
        label, prompt = (
            _NIL if int(move.what) == NIL else move.what,
            Message("spades.pick", "Choose your bid."),
        )
        return [kit.Pick("option", move.what, label, group=Message("spades.group", "Bid"), prompt=prompt)]

    def why_not(self, words: Sequence[str], hand: kit.Hand, say: Words) -> str:
        if self.step != "bid":
            return super().why_not(words, hand, say)
        if words[0] == "bid" and words[-1].isdecimal():
            return Message(
                "spades.not.too-high",
                "Partners' bids add up to at most 13, so you may bid 0 to {most}.",
                most=self.highest_bid,
            )
        return self.prompt(hand, say)

    def say_seat(self, seat: kit.SeatNo, say: Words) -> str:
        if (bid := self.bids[seat]) is None:
            return ""
        if bid == NIL:
            return Message("spades.seat.nil", "bid nil, took {tricks}", tricks=self.tricks[seat])
        return Message("spades.seat", "bid {bid}, took {tricks}", bid=bid, tricks=self.tricks[seat])

    def say_goal(self, say: Words) -> str:
        return Message(
            "spades.goal",
            "The match ends after deal {deals}, or when a side has {to} or −200. The higher score wins.",
            deals=self.rules["deals"],
            to=self.rules["to"],
        )

    def say_remark(self, remark: tuple[int, int], say: Words) -> str:
        return Message("spades.bags", "Bags: {one} and {other}.", one=remark[0], other=remark[1])

    def tell(self, event: kit.Event, say: Words) -> Told | str | None:
        if event.kind == "bid" and int(event.what) == NIL:
            return Told(
                say.sentence(event.player, "spades.bids-nil", "You bid nil.", "{name} bids nil."), _NIL
            )
        if event.kind == "score":  # partners score alike, so it is told once for each side
            return _say_score(event, say) if event.player is not None and event.player < self.sides else None
        return super().tell(event, say)

    @classmethod
    def hint(cls, view: kit.View, say: Words) -> tuple[kit.Move, str]:
        game = bots.rules_in(view)
        if game.step == "bid":
            bid = bots.sensible_bid(search.bits(view.hand), game.bids[view.seat ^ 2])
            return bots.bidding(bid), _why_bid(bid, game)
        position = bots.Position(view, game)
        move = search.playing(position.sensible())
        return move, _why_play(move.cards[0], position, game, say) if view.moves[1:] else shared.ONLY_CARD

    @classmethod
    def how_to_play(cls, rules: kit.Rules) -> list[str]:
        return [
            Message(
                "spades.rules.goal",
                "With the partner who sits opposite, take as many tricks as you both bid.",
            ),
            *numbered(
                Message(
                    "spades.rules.bid",
                    "Each gets 13 cards, and bids from 0 (nil) to 13. Partners' bids add up to at most 13: "
                    "bid 3",
                ),
                Message(
                    "spades.rules.trick",
                    "The starter leads. Follow suit if you can. The highest spade takes the trick, or else "
                    "the highest card of the suit led. Aces are high: play 2C",
                ),
                Message(
                    "spades.rules.break",
                    "A spade can't be led until one has been played, unless you have only spades.",
                ),
                _SCORING,
                _NILS,
                Message(
                    "spades.rules.end",
                    "The match ends when a side reaches {to} or falls to −200, or after deal {deals}. The "
                    "higher score wins.",
                    to=rules["to"],
                    deals=rules["deals"],
                ),
            ),
            Message("spades.rules.leaver", "If a player leaves, the match ends, and the other side wins."),
        ]

    @classmethod
    def lesson(cls, rules: kit.Rules) -> list[Page]:
        no_trump = Message(
            "spades.lesson.no-trump", "That is neither a heart nor a spade, so it can't take the trick."
        )
        return [
            Page(
                Message(
                    "spades.lesson.trick",
                    "Each plays one card to a trick. The highest spade takes it, or else the highest of the "
                    "suit led.",
                ),
                ["KD AD 2S 5D"],
            ),
            shared.FOLLOW_SUIT_PAGE,
            Page(
                Message(
                    "spades.lesson.trump",
                    "These three have been played, and you have no hearts. Which card takes the trick?",
                ),
                ["AH 4H 9H", "KC AD 3S"],
                right="3S",
                why=Message(
                    "spades.lesson.trumped", "Spades are trumps, so even the three beats the ace of hearts."
                ),
                wrong={"KC": no_trump, "AD": no_trump},
            ),
            Page(
                Message(
                    "spades.lesson.bid",
                    "First you bid how many tricks you will take. How many is this hand likely to take?",
                ),
                ["AC 6C 4C 2C AD 7D 3D", "8H 5H 2H AS 4S 2S"],
                ["0", "3", "7"],
                "3",
                Message("spades.lesson.aces", "Each ace should take one, and the other cards are low."),
            ),
            Page(_SCORING),
            Page(_NILS),
        ]


def _say_score(event: kit.Event, say: Words) -> str:
    assert event.player is not None
    side = [event.player, event.player + SpadesRules.sides]
    if say.you in side:
        return Message("spades.score.yours", "Your side scores {points}.", points=event.what)
    return Message(
        "spades.score", "{names} score {points}.", names=kit.listed(map(say.name, side)), points=event.what
    )


def _why_bid(bid: int, game: SpadesRules) -> str:
    if not game.highest_bid:
        return Message("spades.hint.forced-nil", "Your partner has bid all 13, so you have to bid nil.")
    if bid == NIL:
        return Message(
            "spades.hint.nil",
            "You have low cards in every suit and no high spade, so you might take no trick.",
        )
    return Plural(
        "spades.hint.bid",
        "Your high cards and spades might take {count} trick.",
        "Your high cards and spades might take {count} tricks.",
        count=bid,
    )


def _why_play(card: kit.Card, position: bots.Position, game: SpadesRules, say: Words) -> str:
    trick, me = game.cards(kit.TRICK), position.seat
    beats = game.best([*trick, card]) == card
    parts = {"card": say.cards([card]), "suit": game.deck.say(game.led), "name": say.name(position.winner)}
    if position.is_on_nil(me):
        return Message(
            "spades.hint.own-nil",
            "You bid nil, and {card} is your best way to stay clear of tricks.",
            **parts,
        )
    if position.covers_a_nil and beats:
        return Message(
            "spades.hint.cover", "Your partner bid nil, so play {card} to keep the trick from them.", **parts
        )
    if trick and position.is_on_nil(position.winner) and position.winner != me ^ 2 and not beats:
        return Message(
            "spades.hint.break-nil",
            "{name} bid nil and is winning the trick, so stay under with {card}.",
            **parts,
        )
    if not position.wants_tricks:
        return Message(
            "spades.hint.bags",
            "Your side has made its bid, and more tricks are bags, so play {card}.",
            **parts,
        )
    if not trick:
        bit = search.BIT[card]
        if bit > position.unseen & search.SUIT[bit]:
            return Message("spades.hint.master", "Nobody has a higher card of its suit than {card}.", **parts)
        return Message(
            "spades.hint.lead", "Lead {card}: once a short suit is gone, you can trump it.", **parts
        )
    if beats and game.suit(card) != game.led:
        return Message("spades.hint.trump", "You have no {suit}, so trump with {card}.", **parts)
    if beats:
        return Message(
            "spades.hint.beat", "Play {card}, which beats every card in the trick so far.", **parts
        )
    if position.winner == me ^ 2:
        return Message(
            "spades.hint.partner",
            "Your partner is winning the trick, so save your high cards: play {card}.",
            **parts,
        )
    return Message("spades.hint.low", "You can't win this trick, so play low: {card}.", **parts)
