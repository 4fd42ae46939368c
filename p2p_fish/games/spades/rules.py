"""The rules of Spades. The numbers are those of docs/rules.md."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from p2p_fish import kit
from p2p_fish.games.trick_words import target_rule
from p2p_fish.kit import Message

TRICKS, NIL = 13, 0
NIL_POINTS = BAG_PENALTY = 100
BAGS_FOR_A_PENALTY = 10
LOSING_SCORE = -200
SPADES = frozenset(kit.STANDARD_DECK.having("S"))

_SPADES_UNBROKEN = kit.Limit(
    frozenset(kit.STANDARD_DECK.cards) - SPADES,
    Message("spades.not.unbroken", "A spade can't be led until one has been played."),
)


def new_bags(bids: Sequence[int], tricks: Sequence[int]) -> int:
    """4. Each trick over a side's two bids together is a bag."""
    return max(0, sum(tricks) - sum(bids))


def scored(bids: Sequence[int], tricks: Sequence[int], old_bags: int) -> int:
    """Return a side's points for a deal, from each partner's bid and tricks."""
    bags = new_bags(bids, tricks)
    contract = 10 * sum(bids) + bags if sum(tricks) >= sum(bids) else -10 * sum(bids)  # 4.
    nils = sum(
        -NIL_POINTS if took else NIL_POINTS for bid, took in zip(bids, tricks, strict=True) if bid == NIL
    )
    penalties = (old_bags + bags) // BAGS_FOR_A_PENALTY  # 5.
    return contract + nils - BAG_PENALTY * penalties


class SpadesRules(kit.TrickGame):
    players = range(4, 5)
    sides = 2
    house_rules = (target_rule(500), kit.deals_rule())
    trumps = "S"  # 2.

    bids: tuple[int | None, ...] = ()  # by seat

    def begin_deal(self) -> None:
        """1. From the starter on, each bids. 2. The starter leads."""
        self.bids = (None,) * len(self.counts)
        self.do(kit.Deal(TRICKS), *(kit.Turn(seat, "bid") for seat in self.seats))

    @property
    def highest_bid(self) -> int:
        """1. Partners' bids add up to at most 13."""
        return TRICKS - sum(self.of_side(self.speaker)[0])

    def moves(self, hand: kit.Hand) -> Iterable[kit.Move | kit.Parts]:
        if self.step == "bid":
            return [kit.Move("bid", what=str(bid)) for bid in range(self.highest_bid + 1)]
        return super().moves(hand)

    def effects(self, move: kit.Move) -> Iterable[kit.Effect]:
        return [kit.Announce("bid", what=move.what)] if self.step == "bid" else super().effects(move)

    def after(self, move: kit.Move) -> None:
        if self.step == "bid":
            self.bids = (*self.bids[: self.speaker], int(move.what), *self.bids[self.speaker + 1 :])
        super().after(move)

    def limits(self) -> Iterator[kit.Limit]:
        if not self.led and SPADES.isdisjoint(self.played):  # 3.
            yield _SPADES_UNBROKEN

    def of_side(self, seat: kit.SeatNo) -> tuple[list[int], list[int]]:
        """Return the bids and the tricks of this seat's side."""
        partners = self.partners(seat)
        return [self.bids[each] or 0 for each in partners], [self.tricks[each] for each in partners]

    def bags(self, seat: kit.SeatNo) -> int:
        """Return the bags that this seat's side carries from earlier deals."""
        return cast(tuple[int, ...], self.sheet[-1].remark)[self.side(seat)] if self.sheet else 0

    def points(self, seat: kit.SeatNo) -> int:
        return scored(*self.of_side(seat), self.bags(seat))

    def remark(self) -> tuple[int, ...]:
        """The bags that each side carries on."""
        totals = (self.bags(side) + new_bags(*self.of_side(side)) for side in range(self.sides))
        return tuple(total % BAGS_FOR_A_PENALTY for total in totals)

    def is_won(self) -> bool:
        """6. The match ends when a side reaches `to`, or falls to −200."""
        return max(self.totals) >= int(self.rules["to"]) or min(self.totals) <= LOSING_SCORE
