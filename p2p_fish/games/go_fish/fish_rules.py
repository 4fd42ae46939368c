"""The rules of Go Fish. The numbers are those of docs/rules.md."""

from abc import ABC
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, combinations, groupby, product
from typing import ClassVar

from p2p_fish.games.asking.asking import KEEP, LAID, MISS, Asking, said
from p2p_fish.games.go_fish.wishes import Wishes, wishes_of
from p2p_fish.games.shared_words import too_few_cards
from p2p_fish.kit import (
    Announce,
    BadRules,
    Card,
    Deal,
    Draw,
    Duty,
    Effect,
    Event,
    Give,
    Hand,
    HoldsAny,
    HoldsNone,
    HouseRule,
    Lay,
    Message,
    Move,
    NewCardIs,
    NewCardIsNot,
    Rules,
    SeatNo,
)


class FishRules(Asking, ABC):
    """Steps: "dealt" (lay dealt books), "caught" (lay after a catch), "fished" (show or lay after a draw)."""

    STALE_AFTER = 500
    REFILL = 1
    takes_sets = True
    house_rules: ClassVar[Sequence[HouseRule]] = (
        HouseRule(
            "end",
            "first-out",
            ("first-out", "all-books"),
            Message("fish.rule.end", "End at the first empty hand, or play on"),
            label=Message("rule-label.end", "End"),
            choice_labels={
                "first-out": Message("rule-value.first-out", "first out"),
                "all-books": Message("rule-value.all-books", "all books"),
            },
        ),
        HouseRule(
            "book",
            "4",
            ("4", "2"),
            Message("fish.rule.book", "Cards in a book; 2 suits small children"),
            label=Message("rule-label.book", "Book"),
        ),
        HouseRule(
            "ask",
            "rank",
            ("rank", "card"),
            Message("fish.rule.ask", "Ask for a rank, or for one card"),
            label=Message("rule-label.ask", "Ask"),
            choice_labels={
                "rank": Message("rule-value.rank", "rank"),
                "card": Message("rule-value.card", "card"),
            },
        ),
        HouseRule(
            "follow-up",
            "same",
            ("same", "any"),
            Message("fish.rule.follow-up", "Whom you ask after a catch"),
            label=Message("rule-label.follow-up", "Follow up"),
            choice_labels={
                "same": Message("rule-value.same", "same player"),
                "any": Message("rule-value.any", "anyone"),
            },
        ),
        HouseRule(
            "after-miss",
            "left",
            ("left", "asked"),
            Message("fish.rule.after-miss", 'Who plays after "Go Fish"'),
            label=Message("rule-label.after-miss", "After miss"),
            choice_labels={
                "left": Message("rule-value.left", "to the left"),
                "asked": Message("rule-value.asked", "who was asked"),
            },
        ),
        HouseRule(
            "lucky-draw",
            "yes",
            ("yes", "no"),
            Message("fish.rule.lucky-draw", "Go again if you draw what you asked for"),
            label=Message("rule-label.lucky-draw", "Lucky draw"),
            choice_labels={"yes": Message("rule-value.yes", "yes"), "no": Message("rule-value.no", "no")},
        ),
        HouseRule(
            "hand",
            "auto",
            ("auto", "all"),
            Message("fish.rule.hand", "Cards dealt to each; auto is 7 or 5"),
            range(1, 27),
            label=Message("rule-label.hand", "Hand"),
            choice_labels={
                "auto": Message("rule-value.auto", "auto"),
                "all": Message("rule-value.all", "all"),
            },
        ),
    )

    def __init__(self, rules: Rules, players: int, first: SeatNo) -> None:
        super().__init__(rules, players, first)
        self.book = rules.sets.size if rules.sets else int(rules["book"])
        self.scored_in = "book" if self.book == 4 else "pair"
        self.by_card = rules["ask"] == "card"
        self.wishable = wishes_of(self.deck, self.by_card)
        self.first_out = rules["end"] == "first-out"
        self.lucky_draw = rules["lucky-draw"] == "yes"
        self.caught_from: SeatNo | None = None  # whom the asker must go on asking

    def begin(self) -> None:
        self.do(Deal(dict(zip(self.seats, self.hands(self.rules, len(self.seats)), strict=True))))

    @classmethod
    def check(cls, rules: Rules, players: int) -> None:
        hands, size = cls.hands(rules, players), len(rules.deck.cards)
        dealt = sum(hands)
        if rules.sets and rules.sets.size == 2 and rules["ask"] == "card":
            raise BadRules(
                Message(
                    "fish.needs-families",
                    "To ask for one card, as in Quartet, the deck needs families of four, and this one has "
                    "pairs: play Go Fish with it.",
                )
            )
        if not all(hands):
            raise BadRules(too_few_cards(size, players))
        if dealt > size:
            raise BadRules(
                Message(
                    "fish.too-many",
                    "{players} hands of {hand} take {dealt} cards, and there are only {size}: choose a "
                    "smaller hand.",
                    players=players,
                    hand=rules["hand"],
                    dealt=dealt,
                    size=size,
                )
            )
        if dealt == size and rules.values["end"] == "first-out":
            raise BadRules(
                Message(
                    "fish.no-pile",
                    "hand={hand} leaves no pile, so the game would be over before it began: choose a "
                    "smaller hand, or end=all-books.",
                    hand=rules["hand"],
                )
            )

    @classmethod
    def hands(cls, rules: Rules, players: int) -> list[int]:
        """Return the size of each hand, from the starter on. Hands shrink to suit a small deck of sets."""
        size = len(rules.deck.cards)
        if rules["hand"] == "all":
            return [len(range(place, size, players)) for place in range(players)]
        hand = (7 if players == 2 else 5) if rules["hand"] == "auto" else int(rules["hand"])
        return [min(hand, size // (players + 1)) if rules.sets else hand] * players

    def wanted(self, wish: str) -> tuple[Card, ...]:
        """Return the cards that answer this wish."""
        return self.wishable.wanted[wish]

    def rank_asked(self, wish: str) -> str:
        return self.wishable.set_asked[wish]

    def rank_of(self, card: Card) -> str:
        """In a deck of sets, a card's set is its rank."""
        return self.wishable.set_of[card]

    def askable(self) -> list[SeatNo]:
        """3. After a catch you go on asking that player, while they are in the game."""
        anyone = super().askable()
        return [self.caught_from] if self.caught_from in anyone else anyone

    # What the rules allow a hand.

    def moves(self, hand: Hand) -> list[Move]:
        match self.step:
            case "dealt":
                return self._lays(hand.cards)
            case "ask":
                wishes = self.wishes(hand)
                return [_ask(target, wish) for target in self.askable() for wish in wishes]
            case "answer":
                held = tuple(card for card in self.wanted(self.wish) if card in hand.cards)
                return [Move("give", cards=held) if held else MISS]
            case "caught":
                return self._lays(
                    card for card in self.wishable.sets[self.rank_asked(self.wish)] if card in hand.cards
                )
            case "fished":
                assert hand.new is not None
                lays = self._lays(card for card in self.wishable.like(hand.new) if card in hand.cards)
                if self.lucky_draw and hand.new in self.wanted(self.wish):
                    return [Move("show", cards=lay.cards, shown=hand.new) for lay in lays]
                return lays
        return []

    def wishes(self, hand: Hand) -> list[str]:
        """2. You must hold a card of the rank. With ask=card, you name one that you lack."""
        ranks = list(dict.fromkeys(map(self.rank_of, hand.cards)))
        if not self.by_card:
            return list(hand.cards if self.wishable.by_held_card else ranks)
        lacking: list[str] = [
            card for rank in ranks for card in self.wishable.sets[rank] if card not in hand.cards
        ]
        # Only a cheat who holds nothing but books lacks no card. It must still speak, and so be caught.
        return lacking or list(hand.cards)

    def _lays(self, cards: Iterable[Card]) -> list[Move]:
        """5. Books go down at once. There are several ways only where two of three make a pair."""
        ranks = [tuple(same) for _, same in groupby(cards, self.rank_of)]
        if all(len(same) < self.book for same in ranks):
            return [KEEP]
        ways = product(*(combinations(same, len(same) - len(same) % self.book) for same in ranks))
        return [Move("lay", cards=laid) if (laid := tuple(chain(*way))) else KEEP for way in ways]

    # What a move must prove, and does.

    def effects_if_allowed(self, move: Move) -> list[Effect] | None:
        match self.step, move:
            case "ask", Move("ask", target, wish, (), None) if target in self.askable() and self.is_wish(
                wish
            ):
                return list(_asking_for(target, wish, self.wishable, self.by_card))
            case "answer", Move("miss", None, "", (), None):
                return [
                    HoldsNone(self.wanted(self.wish)),
                    said("miss", self.asker, self.wish),
                ]
            case "answer", Move("give", None, "", cards, None) if self._is_catch(cards):
                rest = tuple(card for card in self.wanted(self.wish) if card not in cards)
                return [Give(cards, self.asker), HoldsNone(rest)]
            case "dealt" | "caught" | "fished", Move("keep", None, "", (), None):
                return self._not_lucky()
            case "dealt" | "caught" | "fished", Move("lay", None, "", cards, None) if self._may_lay(cards):
                return [*self._not_lucky(), Lay(cards, LAID, self.book)]
            case "fished", Move("show", None, "", cards, shown) if shown and self._is_lucky(shown, cards):
                return [NewCardIs(shown), Announce("show", cards=(shown,)), Lay(cards, LAID, self.book)]
        return None

    def is_wish(self, wish: str) -> bool:
        return wish in self.wishable.wanted

    def _is_catch(self, cards: tuple[Card, ...]) -> bool:
        return (
            self.could_hold(cards)
            and len(cards) < len(self.wishable.like(cards[0]))
            and set(cards) <= set(self.wanted(self.wish))
        )

    def _is_lucky(self, shown: Card, cards: tuple[Card, ...]) -> bool:
        if not self.lucky_draw or shown not in self.wanted(self.wish) or shown in self.down:
            return False
        return not cards or self._ranks_of_books(cards) == {self.rank_of(shown)}

    def _not_lucky(self) -> list[Effect]:
        return [NewCardIsNot(self.wanted(self.wish))] if self.step == "fished" and self.lucky_draw else []

    def _may_lay(self, cards: tuple[Card, ...]) -> bool:
        ranks = self._ranks_of_books(cards)
        if self.step == "caught":
            return ranks == {self.rank_asked(self.wish)}
        return len(ranks) == 1 if self.step == "fished" else bool(ranks)

    def _ranks_of_books(self, cards: tuple[Card, ...]) -> set[str]:
        """Return their ranks if these cards are whole books, and otherwise nothing."""
        if not self.could_hold(cards):
            return set()
        ranks = [self.rank_of(card) for card in cards]
        return set() if any(ranks.count(rank) % self.book for rank in ranks) else set(ranks)

    # What follows from a move.

    def drew(self, event: Event) -> None:
        assert event.player is not None
        if event.kind == "deal" and self.counts[event.player] >= self.book:
            self.do(Duty(event.player, "dealt"))
        elif self.asking:
            self.do(Duty(self.asker, "fished"))
        if self.first_out and not self.pile:
            self.close("pile-empty")

    def follow(self, move: Move) -> None:
        seat = self.speaker
        if move.verb == "give":
            self.caught_from = seat if self.rules["follow-up"] == "same" else None
            self.do(Duty(self.asker, "caught"))
        elif move.verb == "miss":
            self._go_fish(seat)
        else:
            if move.verb == "show":
                self.next_up = seat
            if self.first_out and not self.counts[seat]:  # 6. Making books of all your cards ends the game.
                self.close("hand-empty", seat)

    def _go_fish(self, asked: SeatNo) -> None:
        """4. You draw a card, and unless it is lucky the turn passes."""
        self.caught_from = None
        if self.rules["after-miss"] == "asked":
            self.next_up = asked
        else:
            self.pass_left()
        if self.pile:
            self.do(Draw(player=self.asker))

    def call_for_ask(self, seat: SeatNo) -> None:
        if seat != self.turn or self.caught_from in self.out:
            self.caught_from = None
        super().call_for_ask(seat)


@lru_cache(maxsize=2048)
def _ask(target: SeatNo, wish: str) -> Move:
    return Move("ask", target, wish)


@lru_cache(maxsize=2048)
def _asking_for(target: SeatNo | None, wish: str, wishable: Wishes, by_card: bool) -> tuple[Effect, ...]:
    asked = said("ask", target, wish)
    if by_card:
        return HoldsAny([card for card in wishable.like(wish) if card != wish]), HoldsNone(wish), asked
    return HoldsAny(wish if wishable.by_held_card else wishable.sets[wish]), asked
