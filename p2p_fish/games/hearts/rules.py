"""The rules of Hearts. The numbers are those of docs/rules.md."""

from collections.abc import Iterable, Iterator, Sequence

from p2p_fish import kit
from p2p_fish.games.trick_words import target_rule
from p2p_fish.kit import Message

QUEEN, OPENING_CARD = "QS", "2C"
HEARTS = frozenset(kit.STANDARD_DECK.having("H"))
COSTLY = HEARTS | {QUEEN}
ALL_POINTS = 26
LEFT, RIGHT, ACROSS, NO_PASS = 1, 3, 2, 0  # places to the left
PASSES = (LEFT, RIGHT, ACROSS, NO_PASS)

_CLEAN_FIRST_TRICK = kit.Limit(
    frozenset(kit.STANDARD_DECK.cards) - COSTLY,
    Message("hearts.not.first-trick", "No heart or queen of spades goes on the first trick."),
)
_HEARTS_UNBROKEN = kit.Limit(
    frozenset(kit.STANDARD_DECK.cards) - HEARTS,
    Message(
        "hearts.not.unbroken", "A heart can't be led until a heart or the queen of spades has been played."
    ),
)


def cost(cards: Iterable[kit.Card]) -> int:
    """5. Each heart costs 1, and the queen of spades 13."""
    return sum([13 if card == QUEEN else card in HEARTS for card in cards])


def scored(costs: Sequence[int]) -> list[int]:
    """5. Take all 26, and everyone else gets 26 instead."""
    return [ALL_POINTS - each for each in costs] if ALL_POINTS in costs else list(costs)


class HeartsRules(kit.TrickGame):
    players = range(4, 5)
    zones = (kit.HAND, kit.TRICK, kit.WON, kit.PASSED)
    house_rules = (target_rule(100), kit.deals_rule())
    lowest_wins = True

    def begin_deal(self) -> None:
        """1. Everyone passes three cards. 2. The two of clubs leads."""
        self.do(kit.Deal(13))
        self.pass_cards(3, self.passing)
        self.lead_with(OPENING_CARD)

    @property
    def passing(self) -> int:
        """1. Left in the first deal, then right, then across, then not at all, and so round."""
        return PASSES[(self.deal_number - 1) % len(PASSES)]

    @property
    def is_broken(self) -> bool:
        return not COSTLY.isdisjoint(self.played)

    def limits(self) -> Iterator[kit.Limit]:
        if not any(self.tricks):  # 3.
            yield _CLEAN_FIRST_TRICK
        if not self.led and not self.is_broken:  # 4.
            yield _HEARTS_UNBROKEN

    @property
    def costs(self) -> list[int]:
        """What each seat's tricks have cost so far in this deal."""
        return [cost(self.taken(seat)) for seat in range(len(self.counts))]

    def points(self, seat: kit.SeatNo) -> int:
        return scored(self.costs)[seat]

    def remark(self) -> kit.SeatNo | None:
        """Who shot the moon."""
        return self.costs.index(ALL_POINTS) if ALL_POINTS in self.costs else None

    def is_won(self) -> bool:
        """6. The match ends when someone reaches `to`."""
        return max(self.totals) >= int(self.rules["to"])
