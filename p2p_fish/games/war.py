"""War, and TIC War, which is this project's own. The numbers are those of docs/rules.md."""

from collections.abc import Mapping, Sequence

from p2p_fish.games.shared_words import CLASSIC, LONG, SMALL_CHILDREN, numbered
from p2p_fish.kit import (
    OUT,
    PILE,
    RANKS,
    TIC_DECK,
    TIC_LESSON,
    Announce,
    Card,
    Deal,
    Effect,
    End,
    Event,
    Flip,
    Game,
    Hand,
    HouseRule,
    Message,
    Move,
    Page,
    Preset,
    Reveal,
    Rules,
    SeatNo,
    Shift,
    Told,
    Turn,
    Words,
    Zone,
    counted_cards,
    joined,
    rank_of,
    tics,
)

STACK = Zone("stack", Message("zone.stack", "Stack"), seen_by="nobody", each=True)
PLAYED = Zone("played", Message("zone.battle", "In the battle"), "fan", each=True)
_LOWER = Message("war.lesson.lower", "That one is lower.")
_WHO_WINS = Page(
    Message(
        "war.lesson.end", "The winner takes all those cards. Whoever has the most cards at the end wins."
    ),
    ["? ? ?"],
)


def _battles(count: int) -> str:
    return Message("war.preset", "{battles} battles.", battles=count)


class War(Game):
    name, title = "war", Message("war.title", "War")
    about = Message("war.about", "Everyone turns over a card, and the highest takes them all.")
    ages = "4+"
    cover = "KS AH"
    zones = (STACK, PLAYED)
    scored_in = "card"
    luck = True
    verbs: Mapping[str, str] = {"flip": Message("war.verb", "turn over your top card")}
    house_rules = (
        HouseRule(
            "battles",
            "20",
            ("20",),
            Message("war.rule.battles", "Battles before the cards are counted"),
            range(1, 501),
            label=Message("rule-label.battles", "Battles"),
        ),
    )
    presets = (
        Preset(CLASSIC, _battles(20)),
        Preset(SMALL_CHILDREN, _battles(8), {"battles": "8"}, level="easy"),
        Preset(LONG, _battles(60), {"battles": "60"}),
    )

    battles = 0  # that have been won
    fighters: Sequence[SeatNo] = ()  # whose latest flips are to be compared, from the starter on
    at_war = False

    def strength(self, card: Card) -> int:
        return RANKS.index(rank_of(card))

    def means_war(self, card: Card, highest: Card) -> bool:
        return rank_of(card) == rank_of(highest)

    def begin(self) -> None:
        """1. Spare cards stay out of the game."""
        self.do(Deal(self.pile // len(self.seats), STACK), Shift(PILE, OUT))

    def go_on(self) -> None:
        if self.fighters:
            self.compare()
            return
        armed = self.with_cards(self.seats)
        if len(armed) < 2:  # 5.
            self.do(End("all-won", *armed))
        elif self.battles == int(self.rules["battles"]):
            self.do(End("last-battle"))
        else:  # 2.
            self.fight(armed, at_war=False)

    def with_cards(self, seats: Sequence[SeatNo]) -> list[SeatNo]:
        return [seat for seat in seats if self.count(STACK.of(seat))]

    def fight(self, seats: Sequence[SeatNo], at_war: bool) -> None:
        self.fighters, self.at_war = tuple(seats), at_war
        self.do(*(Turn(seat) for seat in seats))

    def compare(self) -> None:
        """3. Those who match the highest card go to war with its player, if they have cards to fight with."""
        flips = {seat: self.top(PLAYED.of(seat)) for seat in self.fighters}
        highest = max(flips.values(), key=self.strength)
        warring = [seat for seat, card in flips.items() if card == highest or self.means_war(card, highest)]
        armed = self.with_cards(warring)
        if len(warring) > 1:
            self.do(
                Announce(
                    "war", cards=[flips[seat] for seat in warring], what="" if len(armed) > 1 else "short"
                )
            )
        if len(armed) > 1:
            self.fight(armed, at_war=True)
        else:  # 4.
            self.do(Reveal(PLAYED), Shift(PLAYED, STACK.of((armed or warring)[0]), under=True))

    def notice(self, event: Event) -> None:
        if event.kind == "collect":
            self.battles, self.fighters = self.battles + 1, ()

    def moves(self, hand: Hand) -> list[Move]:
        return [Move("flip")]

    def effects(self, move: Move) -> list[Effect]:
        stake = [Shift(STACK.of(self.speaker), PLAYED, 1, event="stake")] if self.has_stake() else []
        return [*stake, Flip(STACK, PLAYED)]

    def has_stake(self) -> bool:
        """3. With one card, you just flip it."""
        return self.at_war and self.count(STACK.of(self.speaker)) > 1

    def on_leave(self, seats: Sequence[SeatNo]) -> None:
        """6. A leaver's cards are out of the game, and the others take theirs back."""
        self.cancel()
        self.fighters = ()
        self.do(*(Shift(zone.of(seat), OUT, event="forfeit") for seat in seats for zone in (STACK, PLAYED)))
        self.do(
            *(Shift(PLAYED.of(seat), STACK.of(seat), under=True, event="take-back") for seat in self.seats)
        )

    def score(self, seat: SeatNo) -> int:
        return 0 if seat in self.left else self.count(STACK.of(seat)) + self.count(PLAYED.of(seat))

    def prompt(self, hand: Hand, say: Words) -> str:
        if self.has_stake():
            return Message("war.prompt.war", "War! Put one card face down, and turn over the next.")
        return Message("war.prompt.flip", "Your turn: turn over your top card.")

    def waiting(self, say: Words) -> str:
        return Message("war.wait", "Waiting for {name} to turn over a card.", name=say.name(self.speaker))

    def say_score(self, points: int, say: Words) -> str:
        return counted_cards(points)

    def note(self, say: Words) -> str:
        battle = Message(
            "war.note",
            "Battle {number} of {battles}.",
            number=self.battles + 1,
            battles=self.rules["battles"],
        )
        return "" if self.ending else battle

    def label(self, move: Move, say: Words) -> str:
        return Message("war.label", "Turn over your card")

    def why_not(self, words: Sequence[str], hand: Hand, say: Words) -> str:
        return Message(
            "war.not",
            "There is only one thing to do in this game, which is to turn over your top card: flip.",
        )

    def tell(self, event: Event, say: Words) -> Told | str | None:
        player, seen = event.player, [card for card in event.cards if card]
        match event.kind, event.what:
            case "turn", _:
                return None
            case "war", "":
                return Told(self.say_war(seen, say), Message("war.cry", "War!"), seen, "big", linger=True)
            case "war", _:
                return Told(
                    Message(
                        "war.short", "That would be a war, but there are too few cards left to fight it."
                    ),
                    signs=seen,
                )
            case "stake", _:
                return say.sentence(
                    player,
                    "war.stake",
                    "You put {cards} face down.",
                    "{name} puts {cards} face down.",
                    cards=say.cards(event.cards),
                )
            case "reveal", _:
                return Told(
                    Message("war.reveal", "At stake: {cards}.", cards=say.cards(seen)),
                    signs=seen,
                    linger=True,
                )
            case "collect", _:
                return Told(
                    say.sentence(
                        player,
                        "war.wins",
                        "You win the battle, and {cards}!",
                        "{name} wins the battle, and {cards}!",
                        cards=counted_cards(len(seen)),
                    ),
                    mood="good",
                )
            case "take-back", _:
                return say.sentence(
                    player,
                    "war.take-back",
                    "You take back {cards}.",
                    "{name} takes back {cards}.",
                    cards=say.cards([None] * len(event.cards)),
                )
            case "forfeit", _:
                return None
            case "end", "all-won" if player is None:
                return Message(
                    "war.end.nobody", "Nobody who is still here has any cards, so the game is over."
                )
            case "end", "all-won":
                return say.sentence(
                    player,
                    "war.end.all",
                    "You have all the cards, so the game is over.",
                    "{name} has all the cards, so the game is over.",
                )
            case "end", "last-battle":
                return Message("war.end.last", "That was the last battle, so the cards are counted.")
        return super().tell(event, say)

    def say_war(self, cards: Sequence[Card], say: Words) -> str:
        return Message("war.war", "War! It is between {cards}.", cards=say.cards(cards))

    @classmethod
    def how_to_play(cls, rules: Rules) -> list[str]:
        highest, war = cls.comparing()
        return [
            Message(
                "war.rules.goal",
                "Have the most cards after {battles} battles to win, or take them all before then.",
                battles=rules["battles"],
            ),
            *numbered(
                Message("war.rules.deal", "The cards are dealt evenly, into stacks that nobody may look at."),
                joined(
                    [
                        Message(
                            "war.rules.battle",
                            "In a battle, everyone turns over their top card: flip. The highest wins.",
                        ),
                        highest,
                    ]
                ),
                joined(
                    [
                        war,
                        Message(
                            "war.rules.war",
                            "Those players each put one card face down, and turn over another. With one "
                            "card, you just turn it over. With none, you drop out of the war.",
                        ),
                    ]
                ),
                Message(
                    "war.rules.collect",
                    "The winner collects every card of the battle, and puts them under their stack.",
                ),
            ),
            Message(
                "war.rules.last",
                "If a player leaves, their cards are out of the game, and the battle is fought again.",
            ),
        ]

    @classmethod
    def comparing(cls) -> tuple[str, str]:
        return (
            Message("war.rules.order", "The ace is highest, then the king, the queen and the jack."),
            Message("war.rules.tie", "A card with the same number or letter as the highest means war."),
        )

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        return [
            Page(
                Message("war.lesson.order", "The cards go from low to high like this. The ace is highest."),
                ["2C 5D 10S JH QC KD AS"],
            ),
            Page(
                Message("war.lesson.which", "Everyone turns over a card. Which one wins?"),
                ["9H 4S"],
                right="9H",
                wrong={"4S": _LOWER},
                why=Message("war.lesson.nine", "Nine is more than four."),
            ),
            Page(
                Message("war.lesson.which-now", "And which one wins now?"),
                ["10C AD KH"],
                right="AD",
                wrong=dict.fromkeys(["10C", "KH"], _LOWER),
                why=Message("war.lesson.ace", "The ace beats every other card."),
            ),
            Page(
                Message(
                    "war.lesson.war",
                    "Two the same? War! Each puts one card face down, and turns over another.",
                ),
                ["8H ? KS", "8C ? 3D"],
            ),
            _WHO_WINS,
        ]


class TicWar(War):
    name, title = "tic-war", Message("tic-war.title", "TIC War")
    about = Message("tic-war.about", "War with TIC cards: one that Tics with the highest starts a war.")
    ages = "6+"
    cover = "5-star-red 4-star-red"
    deck = TIC_DECK

    def strength(self, card: Card) -> int:
        """2. The deck's own order is by number, then shape, then colour."""
        return TIC_DECK.place[card]

    def means_war(self, card: Card, highest: Card) -> bool:
        return tics(card, highest)

    def say_war(self, cards: Sequence[Card], say: Words) -> str:
        return Message("tic-war.war", "War! It is between cards that Tic: {cards}.", cards=say.cards(cards))

    @classmethod
    def comparing(cls) -> tuple[str, str]:
        return (
            Message(
                "tic-war.rules.order",
                "The number counts first, then the shape (from low to high: circle, crescent, triangle, "
                "square, star), and then the colour (violet, cyan, yellow, orange, red).",
            ),
            Message(
                "tic-war.rules.tie",
                "A card that Tics with the highest, by having exactly two of those three the same, means "
                "war.",
            ),
        )

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        shapes = "1-circle-red 1-crescent-red 1-triangle-red 1-square-red 1-star-red"
        colours = "1-star-violet 1-star-cyan 1-star-yellow 1-star-orange 1-star-red"
        return [
            *TIC_LESSON,
            Page(
                Message(
                    "tic-war.lesson.which",
                    "Everyone turns over a card, and the highest number wins. Which is it?",
                ),
                ["2-star-red 5-circle-cyan"],
                right="5-circle-cyan",
                wrong={"2-star-red": _LOWER},
                why=Message("tic-war.lesson.five", "Five is more than two."),
            ),
            Page(
                Message(
                    "tic-war.lesson.shapes",
                    "If the numbers are the same, the shapes go from low to high like this.",
                ),
                [shapes],
            ),
            Page(
                Message(
                    "tic-war.lesson.colours",
                    "If the shapes are the same too, the colours go from low to high like this.",
                ),
                [colours],
            ),
            Page(
                Message(
                    "tic-war.lesson.war",
                    "If a card Tics with the highest, it is war! Each puts one face down, and flips another.",
                ),
                ["4-star-red ? 2-circle-cyan", "4-star-cyan ? 5-square-yellow"],
            ),
            _WHO_WINS,
        ]
