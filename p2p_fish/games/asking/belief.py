"""How likely each hidden card is to be in each hand.

Recall says what a card could be. Hunches say what is merely likely, because of how people play. A hunch only
ever scales a chance, so a bluff or a cheat can mislead the belief but never break it.
"""

from collections import Counter
from functools import reduce
from math import prod
from operator import mul, or_

from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.run.recall import CardSet, Recall, places

_SWEEPS = 6
_TINY = 1e-12
# However often a hunch is borne out, it stays short of certainty.
_LEAST_LEAN, _MOST_LEAN = 0.02, 8
_AS_GOOD_AS_KNOWN = 4
"""No hunch matters to a card that can only be one of so few."""

Chances = dict[int, float]
"""A chance for each place in the deck. A card with no chance is left out."""


class Hunches:
    """For each seat and card, how much likelier that card is in that hand than memory alone would say."""

    def __init__(self, game: Game) -> None:
        self.leans = [[1.0] * len(game.rules.deck.cards) for _ in game.counts]

    def scale(self, seat: SeatNo, cards: CardSet, factor: float) -> None:
        lean = self.leans[seat]
        for place in places(cards):
            lean[place] = min(max(lean[place] * factor, _LEAST_LEAN), _MOST_LEAN)

    def fade(self, event: Event, memory: Recall) -> None:
        """No hunch covers a card that has just come in unseen, so the hand's hunches count for less."""
        seat = event.target if event.kind == "give" else event.player
        if seat is not None and None in event.cards:
            unknown = sum(could_be.bit_count() > _AS_GOOD_AS_KNOWN for could_be in memory.hands[seat])
            fresh = len(event.cards) / max(unknown, len(event.cards))
            self.leans[seat] = [lean + (1 - lean) * fresh for lean in self.leans[seat]]


class Belief:
    """Chances such that every card in a hand is something, and every hidden card is somewhere.

    They are found by scaling for each of those two demands in turn (Sinkhorn's method).
    """

    def __init__(self, memory: Recall, hunches: Hunches, me: SeatNo) -> None:
        alike = Counter(
            (seat, could_be) for seat, hand in enumerate(memory.hands) if seat != me for could_be in hand
        )
        hidden = list(places(reduce(or_, (could_be for _, could_be in alike), memory.pile)))
        rows = [
            [hunches.leans[seat][place] if could_be >> place & 1 else 0.0 for place in hidden]
            for seat, could_be in alike
        ]
        rows.append([float(memory.pile >> place & 1) for place in hidden])
        *in_hands, in_pile = _balance(rows, [*alike.values(), max(0, len(hidden) - alike.total())])

        self.pile: Chances = dict(zip(hidden, in_pile, strict=True))
        """What the top card of the pile is."""
        self._cards: list[list[tuple[int, Chances]]] = [[] for _ in memory.hands]
        for ((seat, _), count), row in zip(alike.items(), in_hands, strict=True):
            self._cards[seat].append((count, dict(zip(hidden, row, strict=True))))
        self.hands: list[Chances] = [
            {place: min(1, sum(count * card[place] for count, card in hand)) for place in hidden}
            for hand in self._cards
        ]
        """Whether each card is in each hand."""

    def expected(self, seat: SeatNo, among: CardSet) -> float:
        """Return how many of these cards the hand holds, on average."""
        return total(self.hands[seat], among)

    def holds_none(self, seat: SeatNo, among: CardSet) -> float:
        return prod(max(0, 1 - total(card, among)) ** count for count, card in self._cards[seat])


def total(chances: Chances, among: CardSet) -> float:
    return sum([chances.get(place, 0) for place in places(among)])


def _balance(rows: list[list[float]], counts: list[int]) -> list[list[float]]:
    """Scale rows to sum to one, and columns too, where row i stands `counts[i]` times."""
    columns = list(zip(*rows, strict=True))
    scales = [1.0] * len(columns)
    for _ in range(_SWEEPS):
        shares = [n / (sum(map(mul, row, scales)) + _TINY) for n, row in zip(counts, rows, strict=True)]
        scales = [1 / (sum(map(mul, column, shares)) + _TINY) for column in columns]
    scaled = [list(map(mul, row, scales)) for row in rows]
    wholes = [sum(row) or 1 for row in scaled]
    return [[weight / whole for weight in row] for row, whole in zip(scaled, wholes, strict=True)]
