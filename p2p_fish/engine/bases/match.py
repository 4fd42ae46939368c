"""A game of several deals, for players on their own or in sides, with a score sheet."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.operations import Announce, End, Redeal, Reveal, Then
from p2p_fish.engine.model.rules import HouseRule
from p2p_fish.engine.model.wording import Words
from p2p_fish.engine.model.zones import HAND
from p2p_fish.locale.messages import Message

MOST_DEALS = 30


def deals_rule(default: int = MOST_DEALS) -> HouseRule:
    help_ = Message("rule.deals", "The match ends after this many deals at the latest")
    return HouseRule(
        "deals", str(default), (), help_, range(1, MOST_DEALS + 1), Message("rule-label.deals", "Deals")
    )


class ScoredDeal(NamedTuple):
    """One deal on the score sheet."""

    points: tuple[int, ...]  # by seat
    remark: object


class Match(Game):
    sides: ClassVar[int] = 0
    """Partners sit alternately. With 0, each plays alone."""
    sheet: tuple[ScoredDeal, ...] = ()
    totals: tuple[int, ...] = ()

    # What a match defines.

    def begin_deal(self) -> None:
        """Deal, and give the variables of a deal their starting values."""

    def points(self, seat: SeatNo) -> int:
        """Return what this player, or their side, scores for the deal that has ended."""
        raise Mistake("a Match needs `points`, to score each deal")

    def is_won(self) -> bool:
        """Do the totals end the match before its last deal?"""
        return False

    def remark(self) -> object:
        """Return something for the score sheet to say of the deal that has ended, such as who knocked."""
        return None

    def say_remark(self, remark: Any, say: Words) -> str:
        """Put a remark into words. Names are known only here."""
        return remark if isinstance(remark, str) else str(remark)

    def say_goal(self, say: Words) -> str:
        if self.lowest_wins:
            return Message("match.lowest", "The lowest score wins.")
        return Message("match.highest", "The highest score wins.")

    # What a match uses.

    @property
    def deal_number(self) -> int:
        """From 1. It rises as soon as a deal is on the sheet."""
        return len(self.sheet) + 1

    def side(self, seat: SeatNo) -> int:
        return seat % self.sides if self.sides else seat

    def partners(self, seat: SeatNo) -> list[SeatNo]:
        """Return this seat and the others of its side, whether or not they have gone."""
        side = self.side(seat)
        return [each for each in range(len(self.counts)) if self.side(each) == side]

    def end_deal(self) -> None:
        """Open the hands and score the deal. Then the match ends, or the next deal begins."""
        self.do(*([Reveal(HAND)] if HAND in self.zones else []), Then(self._score_deal))

    # What it does for a game.

    def begin(self) -> None:
        self.totals = (0,) * len(self.counts)
        self._start_deal()

    def score(self, seat: SeatNo) -> int:
        return self.totals[seat] if self.totals else 0

    def on_leave(self, seats: Sequence[SeatNo]) -> None:
        self.do_first(End("left"))

    @classmethod
    def _side_count(cls) -> int:
        return cls.sides

    def _start_deal(self) -> None:
        self.begin_deal()

    def _score_deal(self) -> None:
        points = tuple(0 if seat in self.left else self.points(seat) for seat in range(len(self.counts)))
        if not all(isinstance(each, int) for each in points):
            raise Mistake("`points` must return a whole number", "points")
        self.sheet += (ScoredDeal(points, self.remark()),)
        self.totals = tuple(map(sum, zip(self.totals, points, strict=True)))
        scores = [Announce("score", seat, what=str(points[seat])) for seat in self.around(0)]
        if self.is_won() or len(self.sheet) >= int(self.rules.values.get("deals", 1)):
            self.do_first(*scores, End())
        else:
            self.do_first(*scores, Redeal(self.next_seat(self.first), pause=True), Then(self._start_deal))
