"""Old Maid, and TIC Maid, which is this project's own. The numbers are those of docs/rules.md."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, product

from p2p_fish.games.shared_words import (
    NOT_ALIKE,
    counted_pairs,
    matching_page,
    numbered,
    say_pair,
    too_few_cards,
)
from p2p_fish.kit import (
    HAND,
    STANDARD_DECK,
    TIC_DECK,
    TIC_LESSON,
    BadRules,
    Card,
    Deal,
    Deck,
    Duty,
    Effect,
    End,
    Event,
    Game,
    Hand,
    Lay,
    Message,
    Move,
    Page,
    Pick,
    Plural,
    Rules,
    SeatNo,
    Take,
    Told,
    Words,
    Zone,
    joined,
)

PAIRS = Zone("laid", Message("zone.pairs", "Pairs"), "sets", each=True)
STALE_AFTER = 200

_TAKE = Message(
    "maid.lesson.take",
    "On your turn, take one card from your neighbour. You can't see which it is!",
)
_ODD_ONE = Message("maid.odd-one", "One card has no partner. Whoever has it at the end loses.")


class OldMaid(Game):
    name, title = "old-maid", Message("maid.title", "Old Maid")
    about = Message("maid.about", "Take cards from your neighbour, and don't be left with the odd queen.")
    ages = "4+"
    cover = "? QS ?"
    deck = STANDARD_DECK.part(card for card in STANDARD_DECK.cards if card != "QC")
    zones = (HAND, PAIRS)
    scored_in = "pair"
    luck = True
    takes_sets = True
    verbs: Mapping[str, str] = {
        "take PLACE": Message("maid.verb", 'take a card from your neighbour, as in "take 3"')
    }

    aside = 0  # cards that stay in the pile, unseen
    idle_takes = 0
    has_taken = False  # the player who has the turn

    @classmethod
    def deck_for(cls, rules: Rules) -> Deck:
        """1. A deck of sets leaves out its last card."""
        return rules.sets.part(rules.sets.cards[:-1]) if rules.sets else cls.deck

    @classmethod
    def check(cls, rules: Rules, players: int) -> None:
        if len(rules.deck.cards) < players:
            raise BadRules(too_few_cards(len(rules.deck.cards), players))

    def kind(self, card: Card) -> str:
        """1. Two cards of one kind are a pair."""
        return self.deck.properties(card)[0]

    def deal_to(self, seats: Sequence[SeatNo]) -> None:
        """2. The cards go round, one at a time, until there are no more. Then pairs are laid down."""
        cards = self.pile - self.aside
        shares = {seat: len(range(place, cards, len(seats))) for place, seat in enumerate(seats)}
        may_pair = [seat for seat in seats if shares[seat] and self.counts[seat] + shares[seat] > 1]
        self.do(Deal(shares), *(Duty(seat, "pairs") for seat in may_pair))

    def go_on(self) -> None:
        start = self.first if self.turn is None else self.turn + self.has_taken
        holders = [seat for seat in self.around(start) if self.counts[seat]]
        if self.pile > self.aside:  # at the start, and 6. when someone has gone
            self.deal_to([seat for seat in self.seats if seat in holders or len(holders) < 2])
        elif len(holders) < 2:  # 4.
            self.do(End("odd-card", *holders))
        elif self.idle_takes >= STALE_AFTER:  # 5.
            self.do(End("stale"))
        else:  # 3. The nearest player on the right is the last one round to the left.
            self.has_taken = False
            self.do(Take(holders[0], holders[-1]))

    def moves(self, hand: Hand) -> Iterator[Move]:
        """Every pair goes down. There is more than one way only where two of three make a pair."""
        kinds: dict[str, list[Card]] = {}
        for card in hand:
            kinds.setdefault(self.kind(card), []).append(card)
        for way in product(*(combinations(same, len(same) // 2 * 2) for same in kinds.values())):
            yield Move("lay", cards=tuple(chain(*way))) if any(way) else Move("keep")

    def effects(self, move: Move) -> list[Effect]:
        return [Lay(move.cards, PAIRS, size=2)]

    def after(self, move: Move) -> None:
        if move.verb == "take":
            self.has_taken = True
            self.idle_takes += 1
            if self.counts[self.speaker] > 1:
                self.do_first(Duty(self.speaker, "pairs"))
        elif move.verb == "lay":
            self.idle_takes = 0

    def on_leave(self, seats: Sequence[SeatNo]) -> None:
        """6. Their cards are dealt out before the next take. A card that has been picked still goes."""
        self.cancel("deal", "take")

    def winners(self, seats: Sequence[SeatNo]) -> list[SeatNo]:
        fewest = min(self.counts[seat] for seat in seats)
        return [seat for seat in seats if self.counts[seat] == fewest]

    def prompt(self, hand: Hand, say: Words) -> str:
        return Message("maid.prompt", "Some of your cards make pairs: lay them down.")

    def waiting(self, say: Words) -> str:
        return Message("maid.wait", "Waiting for {name} to look for pairs.", name=say.name(self.speaker))

    def say_score(self, points: int, say: Words) -> str:
        return counted_pairs(points)

    def say_result(self, say: Words) -> str:
        holders = [seat for seat in self.seats if self.counts[seat]]
        return self.say_loser(holders[0], say) if self.ending == "odd-card" and holders else ""

    def say_loser(self, seat: SeatNo | None, say: Words) -> str:
        return say.sentence(
            seat, "maid.loser", "You are left with the Old Maid!", "{name} is left with the Old Maid!"
        )

    def label(self, move: Move, say: Words) -> str:
        return Plural("maid.label", "Lay down your pair", "Lay down your pairs", count=len(move.cards) // 2)

    def picks(self, move: Move, hand: Hand, say: Words) -> list[Pick]:
        """One tap lays all the pairs, but of three of a kind the player taps any two."""
        kinds, mine = [self.kind(card) for card in hand], HAND.of(self.speaker)
        chosen = [card for card in move.cards if kinds.count(self.kind(card)) % 2]
        picks = [Pick("card", card, self.deck.say(card), mine, [card]) for card in chosen]
        if rest := [card for card in move.cards if card not in chosen]:
            picks.append(Pick("card", " ".join(rest), Message("maid.pick", "your pairs"), mine, rest))
        return picks

    def tell(self, event: Event, say: Words) -> Told | str | None:
        if event.kind == "lay":
            pair = [card for card in event.cards if card]
            text = say.sentence(
                event.player,
                "maid.pair",
                "You lay down a pair: {cards}.",
                "{name} lays down a pair: {cards}.",
                cards=say.cards(pair),
            )
            return Told(text, signs=pair, mood="good")
        if event.what == "odd-card":
            return Told(self.say_loser(event.player, say), mood="bad")
        if event.what == "stale":
            return Message(
                "maid.end.stale", "The cards keep going round and round, so those with the fewest win."
            )
        return super().tell(event, say)

    @classmethod
    def how_to_play(cls, rules: Rules) -> list[str]:
        return [
            Message(
                "maid.rules.goal",
                "Get rid of all your cards. Whoever is left with the odd one loses, and everyone else wins.",
            ),
            *numbered(
                cls.about_the_deck(rules),
                Message("maid.rules.deal", "The cards are all dealt, and everyone lays down their pairs."),
                Message(
                    "maid.rules.take",
                    "On your turn, take one card, unseen, from the player on your right: take 3. If it "
                    "makes a pair, that is laid down for you.",
                ),
                Message("maid.rules.safe", "Once you have no cards, you are safe."),
            ),
            Message(
                "maid.rules.last",
                "The game also ends after {takes} takes in a row with no pair, and then those with the "
                "fewest cards win. If a player leaves, their cards are shuffled and dealt to the others.",
                takes=STALE_AFTER,
            ),
        ]

    @classmethod
    def about_the_deck(cls, rules: Rules) -> str:
        if rules.sets:
            return joined([say_pair(rules), _ODD_ONE])
        return Message(
            "maid.rules.deck",
            "Two cards with the same number or letter are a pair. The queen of clubs is left out, so one "
            "queen has no partner.",
        )

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        if deck := rules.sets:
            return [
                Page(say_pair(rules), [deck.cards[:2]]),
                matching_page(deck),
                Page(_TAKE, ["? ? ? ?"]),
                Page(_ODD_ONE, [deck.cards[-2:-1]]),
            ]
        return [
            Page(
                Message(
                    "maid.lesson.pair",
                    "Two cards with the same number or letter are a pair. Pairs are laid down.",
                ),
                ["7H 7S"],
            ),
            Page(
                Message("lesson.which-pair", "Which card makes a pair with the top one?"),
                ["4D", "9C 4S KH"],
                right="4S",
                wrong=dict.fromkeys(["9C", "KH"], NOT_ALIKE),
                why=Message("maid.lesson.fours", "Both are fours."),
            ),
            Page(
                _TAKE,
                ["? ? ? ?"],
            ),
            Page(
                Message(
                    "maid.lesson.queen",
                    "One queen has no partner: she is the Old Maid. Whoever has her at the end loses.",
                ),
                ["QS"],
            ),
        ]


_TIC_PAIRS = """
    1-circle-yellow 1-circle-orange      1-crescent-red 3-crescent-red       1-triangle-violet 1-star-violet
    2-star-cyan 2-star-red               1-square-cyan 5-square-cyan         2-crescent-orange 2-square-orange
    3-square-violet 3-square-yellow      2-circle-violet 5-circle-violet     3-circle-cyan 3-triangle-cyan
    4-crescent-violet 4-crescent-cyan    2-triangle-yellow 4-triangle-yellow 4-circle-red 4-square-red
    5-triangle-orange 5-triangle-red     3-star-orange 4-star-orange         5-crescent-yellow 5-star-yellow
"""
# Each of these Tics with its partner and with no other.
_PAIR_OF = {card: str(index // 2) for index, card in enumerate(_TIC_PAIRS.split())}


class TicMaid(OldMaid):
    name, title = "tic-maid", Message("tic-maid.title", "TIC Maid")
    about = Message(
        "tic-maid.about", "Old Maid with pairs that Tic, where nobody knows which card is the odd one."
    )
    ages = "6+"
    cover = "? 3-star-orange ?"
    deck = TIC_DECK.part(_PAIR_OF)

    takes_sets = False
    aside = 1

    def kind(self, card: Card) -> str:
        return _PAIR_OF[card]

    def say_loser(self, seat: SeatNo | None, say: Words) -> str:
        return say.sentence(
            seat, "tic-maid.loser", "You are left with the odd card!", "{name} is left with the odd card!"
        )

    @classmethod
    def about_the_deck(cls, rules: Rules) -> str:
        return Message(
            "tic-maid.rules.deck",
            "Two cards are a pair if they Tic: exactly two of number, shape and colour are the same. Each of "
            "the 30 cards has one partner. One card is put aside unseen, so its partner is the odd card.",
        )

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        return [
            *TIC_LESSON,
            Page(
                Message("tic-maid.lesson.pair", "Pairs that Tic are laid down."),
                ["3-star-orange 4-star-orange"],
            ),
            Page(
                _TAKE,
                ["? ? ? ?"],
            ),
            Page(
                Message(
                    "tic-maid.lesson.odd",
                    "One card is hidden away. Whoever has its partner at the end loses.",
                ),
                ["?"],
            ),
        ]
