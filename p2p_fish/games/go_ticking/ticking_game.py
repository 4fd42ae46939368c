"""Go Ticking, played with Brain Floss Co.'s TIC deck: its rules, with its words and computer players."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from p2p_fish.games.asking.asking import KEEP, MISS
from p2p_fish.games.go_ticking import ticking_lesson
from p2p_fish.games.go_ticking.hard_ticker import HardTicker
from p2p_fish.games.go_ticking.normal_ticker import NormalTicker
from p2p_fish.games.go_ticking.ticking_hints import ticking_hint
from p2p_fish.games.go_ticking.ticking_rules import HAND_SIZE, TickingRules
from p2p_fish.games.shared_words import CLASSIC, LONG
from p2p_fish.kit import (
    COLOURS,
    NUMBERS,
    SHAPES,
    Bot,
    Event,
    Hand,
    Message,
    Move,
    Page,
    Pick,
    Preset,
    Rules,
    Told,
    View,
    Words,
    tics,
)
from p2p_fish.words import quoted

_ROWS = {
    wish: row
    for row, wishes in (
        (Message("ticking.number", "Number"), NUMBERS),
        (Message("ticking.shape", "Shape"), SHAPES),
        (Message("ticking.colour", "Colour"), COLOURS),
    )
    for wish in wishes
}


def _small_pile(players: int) -> dict[str, str]:
    """Playing out a pile of six cards each gives everyone their turns, however many play."""
    return {"length": "full-deck", "deck": str((HAND_SIZE + 6) * players)}


class GoTicking(TickingRules):
    name, title = "go-ticking", Message("ticking.title", "Go Ticking")
    about = Message("ticking.about", "Ask for a number, a shape or a colour, and lay down pairs that Tic.")
    ages = "7+"
    cover = "3-star-orange 3-star-red"
    MISS_CRY = Message("ticking.cry", "Go Ticking!")
    presets = (
        Preset(
            Message("ticking.preset.family", "Family"),
            Message("ticking.preset.short", "A small pile, and everyone gets their turns."),
            _small_pile,
        ),
        Preset(CLASSIC, Message("ticking.preset.classic", "The first empty hand ends the game.")),
        Preset(
            LONG,
            Message("ticking.preset.long", "The whole deck, played to its last card."),
            {"length": "full-deck"},
        ),
    )
    bots: ClassVar[Mapping[str, type[Bot]]] = {"normal": NormalTicker, "hard": HardTicker}
    verbs: Mapping[str, str] = {
        "ask PLAYER WHAT": Message(
            "ticking.verb.ask", 'a number, a shape or a colour, as in "ask Ben orange"'
        ),
        "give CARD": Message("ticking.verb.give", 'choose the card to give, as in "give orange star 3"'),
        "lay CARD CARD": Message("ticking.verb.lay", "lay down two cards that Tic"),
        "keep": Message("ticking.verb.keep", "keep your new card"),
    }

    @classmethod
    def warning(cls, rules: Rules, players: int) -> str:
        if rules["length"] == "quick" and players >= 5:
            return Message(
                "ticking.warning",
                "With {players} players, a quick game often ends before everyone has had a turn: "
                "length=full-deck gives everyone theirs.",
                players=players,
            )
        return ""

    def prompt(self, hand: Hand, say: Words) -> str:
        moves = self.moves(hand)
        match self.step:
            case "ask":
                return Message(
                    "ticking.prompt.ask",
                    "Your turn: ask {others} for a number, a shape or a colour.",
                    others=say.either(self.askable()),
                )
            case "answer":
                return self.say_answer(moves == [MISS], say)
            case "dealt":
                return Message("ticking.prompt.dealt", "Some of your cards Tic: choose a pair to lay down.")
        new = self.deck.say(hand.new or "")
        if moves == [KEEP]:
            return Message("ticking.prompt.keep", "Your new card ({card}) doesn't Tic: keep it.", card=new)
        if KEEP in moves:
            return Message(
                "ticking.prompt.may-lay",
                "Your new card ({card}) Tics: lay down a pair, or keep it.",
                card=new,
            )
        return Message(
            "ticking.prompt.lay", "Your new card ({card}) Tics: choose a pair to lay down.", card=new
        )

    def tell(self, event: Event, say: Words) -> Told | str | None:
        if event.kind != "lay":
            return super().tell(event, say)
        pair = list(filter(None, event.cards))
        text = say.sentence(
            event.player,
            "ticking.pair",
            "Tic! You lay down a pair: {cards}.",
            "Tic! {name} lays down a pair: {cards}.",
            cards=say.cards(pair),
        )
        return Told(text, Message("ticking.tic", "Tic!"), pair, "good")

    def picks(self, move: Move, hand: Hand, say: Words) -> Sequence[Pick]:
        picks = super().picks(move, hand, say)
        if move.verb == "ask":
            return [
                Pick("option", move.what, self.deck.say(move.what), group=_ROWS[move.what], sign=move.what),
                picks[0],
            ]
        return picks

    def why_not_move(self, move: Move, hand: Hand, say: Words) -> str:
        match self.step, move.verb:
            case "ask", "ask":
                return Message(
                    "ticking.not.wish",
                    "You can't ask for {typed}: ask for a number, a shape or a colour.",
                    typed=quoted(move.what),
                )
            case "ask", _:
                return Message(
                    "ticking.not.ask",
                    "It is your turn to ask: name a player, and a number, a shape or a colour.",
                )
            case "answer", _ if self.moves(hand) == [MISS]:
                return Message(
                    "ticking.not.held",
                    'You have no card like that: say "{cry}", with "miss".',
                    cry=self.MISS_CRY,
                )
            case "answer", _ if move.verb != "give" or len(move.cards) != 1:
                return Message(
                    "ticking.not.one",
                    "{name} asked you for {wish}: give one card like that.",
                    name=say.name(self.asker),
                    wish=self.deck.say(self.wish),
                )
            case "answer", _ if move.cards[0] in hand.cards:
                return Message(
                    "ticking.not.fit",
                    "{name} asked for {wish}, and that card doesn't fit: give another.",
                    name=say.name(self.asker),
                    wish=self.deck.say(self.wish),
                )
            case "answer" | "dealt" | "caught" | "fished", "give" | "lay" if set(move.cards) - set(
                hand.cards
            ):
                missing = next(card for card in move.cards if card not in hand.cards)
                return Message(
                    "ticking.not.yours",
                    "You don't have {typed}: choose from the cards in your hand.",
                    typed=quoted(missing),
                )
            case _, "lay" if len(move.cards) != 2 or not tics(*move.cards):
                return Message(
                    "ticking.not.tic", "Those don't Tic: lay two cards that are the same in exactly two ways."
                )
            case _, "lay":
                return Message(
                    "ticking.not.with-new",
                    "A pair must have your new card in it, which is {card}.",
                    card=self.deck.say(hand.new or ""),
                )
            case "dealt", _:
                return Message("ticking.not.pairs", "First lay down your pairs: choose two cards that Tic.")
        if KEEP in self.moves(hand):
            return Message(
                "ticking.not.new",
                "First deal with your new card: keep it, or lay it with a card that it Tics with.",
            )
        return Message(
            "ticking.not.keep",
            "Your new card is what you asked for and it Tics, so you must lay it down in a pair.",
        )

    @classmethod
    def how_to_play(cls, rules: Rules) -> list[str]:
        return [*ticking_lesson.paragraphs(rules), cls.last_paragraph()]

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        return ticking_lesson.PAGES

    @classmethod
    def hint(cls, view: View, say: Words) -> tuple[Move, str]:
        return ticking_hint(view, say.names)
