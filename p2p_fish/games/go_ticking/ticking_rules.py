"""The rules of Go Ticking. The numbers are those of docs/rules.md."""

from abc import ABC
from functools import cache
from itertools import chain, combinations

from p2p_fish.engine.model.decks import PROPERTIES, PROPERTIES_OF, WITH_PROPERTY
from p2p_fish.games.asking.asking import KEEP, LAID, MISS, Asking, said
from p2p_fish.kit import (
    OUT,
    PILE,
    TIC_DECK,
    Announce,
    BadRules,
    Card,
    Deal,
    Draw,
    Duty,
    Effect,
    Event,
    Hand,
    HoldsNone,
    HouseRule,
    Lay,
    Message,
    Move,
    NewCardIs,
    Pass,
    Rules,
    SeatNo,
    Shift,
    tics,
)

HAND_SIZE = 8

_GIVE = {card: Move("give", hidden=card) for card in TIC_DECK.cards}
_KEEPING = Announce("keep")


class TickingRules(Asking, ABC):
    """Steps: "dealt" (lay a starting pair), "caught" (lay after a gift), "fished" (lay after a draw)."""

    STALE_AFTER = 30
    REFILL = HAND_SIZE
    deck = TIC_DECK
    scored_in = "pair"
    house_rules = (
        HouseRule(
            "length",
            "quick",
            ("quick", "full-deck"),
            Message("ticking.rule.length", "End at the first empty hand, or play on"),
            label=Message("rule-label.length", "Length"),
            choice_labels={
                "quick": Message("rule-value.quick", "quick"),
                "full-deck": Message("rule-value.full-deck", "full deck"),
            },
        ),
        HouseRule(
            "deck",
            "125",
            ("125",),
            Message("ticking.rule.deck", "Cards in play; fewer make a shorter game"),
            range(17, 126),
            label=Message("rule-label.deck", "Deck"),
        ),
    )

    def __init__(self, rules: Rules, players: int, first: SeatNo) -> None:
        super().__init__(rules, players, first)
        self.quick = rules["length"] == "quick"

    @classmethod
    def check(cls, rules: Rules, players: int) -> None:
        if int(rules.values["deck"]) <= HAND_SIZE * players:
            raise BadRules(
                Message(
                    "ticking.no-pile",
                    "deck={deck} leaves no pile once {players} players have {hand} cards each: choose a "
                    "deck of {least} or more.",
                    deck=rules["deck"],
                    players=players,
                    hand=HAND_SIZE,
                    least=HAND_SIZE * players + 1,
                )
            )

    def begin(self) -> None:
        self.do(Shift(PILE, OUT, self.pile - int(self.rules["deck"])), Deal(HAND_SIZE))

    # What the rules allow a hand.

    def moves(self, hand: Hand) -> list[Move]:
        match self.step:
            case "dealt":
                return [Move("lay", cards=pair) for pair in _pairs(hand)] or [KEEP]
            case "ask":
                return [*chain.from_iterable(map(_asks, self.askable()))]
            case "answer":
                return [_GIVE[card] for card in filter(_fitting(self.wish).__contains__, hand.cards)] or [
                    MISS
                ]
            case "caught" | "fished":
                # 6. A pair includes the new card. 5. It is due only if that card has the property.
                assert hand.new is not None
                partners = filter(_partners(hand.new).__contains__, hand.cards)
                lays = [
                    Move("lay", cards=TIC_DECK.sort((hand.new, card)), shown=hand.new) for card in partners
                ]
                return lays if lays and self.fits(hand.new) else [*lays, KEEP]
        return []

    def is_choice(self, hand: Hand) -> bool:
        """An instant move shows that there was no other, so only one that shows this anyway is instant."""
        return self.step == "fished" or self.moves(hand) not in ([KEEP], [MISS])

    def fits(self, card: Card) -> bool:
        return self.wish in PROPERTIES_OF[card]

    # What a move must prove, and does.

    def effects_if_allowed(self, move: Move) -> list[Effect] | None:
        match self.step, move:
            case "ask", Move("ask", target, wish, (), None) if (
                target in self.askable() and wish in PROPERTIES
            ):
                return [said("ask", target, wish)]
            case "answer", Move("miss", None, "", (), None):
                return [
                    HoldsNone(WITH_PROPERTY[self.wish]),
                    said("miss", self.asker, self.wish),
                ]
            case "answer", Move("give", None, "", (), None):
                return [Pass(WITH_PROPERTY[self.wish], self.asker)]
            case "dealt", Move("keep", None, "", (), None):
                return []
            case "caught" | "fished", Move("keep", None, "", (), None):
                return [_KEEPING]
            case "dealt", Move("lay", None, "", pair, None) if self._is_pair(pair):
                return [Lay(pair, LAID)]
            case "caught" | "fished", Move("lay", None, "", pair, str(new)) if (
                self._is_pair(pair) and new in pair
            ):
                if self.step == "fished" or self.fits(new):
                    lucky = (
                        [Announce("show", cards=(new,))] if self.step == "fished" and self.fits(new) else []
                    )
                    return [NewCardIs(new), *lucky, Lay(pair, LAID, what=new)]
        return None

    def _is_pair(self, cards: tuple[Card, ...]) -> bool:
        return len(cards) == 2 and self.could_hold(cards) and tics(*cards)

    # What follows from a move.

    def drew(self, event: Event) -> None:
        assert event.player is not None
        self.do(*([Duty(self.asker, "fished")] if self.asking else self._starting_pairs(event.player)))
        if not self.pile:
            self.close("pile-empty")

    def _starting_pairs(self, seat: SeatNo) -> list[Duty]:
        """2. Pairs are laid one at a time, until the player says "keep" or can't have another."""
        return [Duty(seat, "dealt")] if self.counts[seat] >= 2 else []

    def follow(self, move: Move) -> None:
        seat = self.speaker
        match move.verb:
            case "give":
                self.pass_left()
                self.do(Duty(self.asker, "caught"))
            case "miss":
                self.pass_left()
                self.do(Draw(player=self.asker))
            case "lay" if move.shown:
                if self.fits(move.shown):
                    self.next_up = seat
            case "lay":
                self.do_first(*self._starting_pairs(seat))
        if self.quick and not self.counts[seat]:
            self.close("hand-empty", seat)


def _pairs(hand: Hand) -> list[tuple[Card, Card]]:
    return [pair for pair in combinations(hand.cards, 2) if pair[1] in _partners(pair[0])]


@cache
def _partners(card: Card) -> frozenset[Card]:
    return frozenset(TIC_DECK.where(lambda other: tics(card, other)))


@cache
def _fitting(wish: str) -> frozenset[Card]:
    return frozenset(WITH_PROPERTY[wish])


@cache
def _asks(target: SeatNo) -> tuple[Move, ...]:
    """3. Any property may be asked for, held or not."""
    return tuple(Move("ask", target, wish) for wish in PROPERTIES)
