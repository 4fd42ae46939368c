"""Lays cards out in the largest size that fits: as a fan, or as a grid."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from textual.geometry import Region

from p2p_fish.faces.screen.art.card_art import CardPlace
from p2p_fish.faces.screen.art.deck import Deck, Size

Cards = Sequence[str | None]
_PEEP_OF_A_BACK = 4
_SMALL = 5  # rows


def flow(widths: Sequence[int], room: int, gap: int) -> list[list[int]]:
    """Share out things of these widths over the fewest rows, as evenly as they go. Return their indexes."""

    def rows_within(limit: int) -> list[list[int]]:
        rows: list[list[int]] = []
        used = 0
        for index, width in enumerate(widths):
            if not rows or used + width > limit:
                rows.append([])
                used = 0
            rows[-1].append(index)
            used += width + gap
        return rows

    fewest = rows_within(room)
    narrowest = sum(widths) // max(len(fewest), 1)
    tries = (rows_within(limit) for limit in range(narrowest, room))
    return next((rows for rows in tries if len(rows) == len(fewest)), fewest)


def largest(deck: Deck, width: int, height: int) -> Size:
    return next(
        (size for size in deck.sizes if size.width <= width and size.height <= height), deck.sizes[-1]
    )


class Fan:
    """Cards in rows. They overlap when room is short, those of one rank first, as in a real hand.

    Cards that are on show, and not `grouped`, shrink before they overlap.
    """

    def __init__(
        self,
        cards: Cards,
        deck: Deck,
        width: int,
        height: int,
        grouped: bool = True,
        runs: Sequence[int] = (),
    ) -> None:
        """`runs` are the lengths of the groups that stay together, if those are not the ranks."""
        self._runs = runs
        self._cards = cards
        self._grouped = grouped
        for size in deck.sizes:
            self.size = size
            fits = size.height <= height and size.width <= width
            if fits and (rows := self._arrange(deck, width, height // size.height)):
                break
        else:
            rows = [[size.width] * len(row) for row in flow([size.width] * len(cards), width, 0)]
        self._rows = rows  # of the steps from each card to the next
        self.height = len(rows) * self.size.height
        self.width = max((self._width_of(row) for row in rows), default=0)

    def _width_of(self, steps: list[int]) -> int:
        return sum(steps[:-1]) + self.size.width

    def _arrange(self, deck: Deck, width: int, most_rows: int) -> list[list[int]]:
        size, cards = self.size, self._cards
        ranks = groupby(
            cards,
            lambda card: (
                deck.face(card).number if card and self._grouped and deck.kind == "standard" else object()
            ),
        )
        groups = [
            [size.peep] * (run - 1) + [size.width + 1]
            for run in self._runs or [len(list(run)) for _, run in ranks]
        ]
        peep = size.peep if any(cards) else _PEEP_OF_A_BACK
        if not self._grouped and size.height > _SMALL:
            peep = size.width
        for count in range(1, most_rows + 1):
            rows = flow([sum(group) - 1 for group in groups], width, 1)
            steps = [[step for index in row for step in groups[index]] for row in rows]
            if len(rows) <= count and all(self._width_of(row) <= width for row in steps):
                return steps
            longest = ceil(len(cards) / count)
            step = min(size.width, (width - size.width) // max(longest - 1, 1))
            if step >= peep:
                return [[step] * len(cards[at : at + longest]) for at in range(0, len(cards), longest)]
        return []

    def slots(self, area: Region) -> Iterator[CardPlace]:
        """Yield the cards, in the middle of `area`."""
        size, place, y = self.size, 0, area.y + max(0, area.height - self.height) // 2
        for row in self._rows:
            x, overlaps = area.x + max(0, area.width - self._width_of(row)) // 2, False
            for step in (*row[:-1], size.width):
                shows = Region(x, y, min(step, size.width), size.height)
                yield CardPlace(self._cards[place], place + 1, shows, size, overlaps)
                x, place, overlaps = x + step, place + 1, step < size.width
            y += size.height


def heap(cards: Cards, size: Size, area: Region) -> Iterator[CardPlace]:
    """Yield the last cards of one row, as many as fit in this size, however closely."""
    room = max(0, area.width - size.width)
    shown = min(len(cards), room // 2 + 1)
    step = min(size.width + 1, room // max(shown - 1, 1))
    x = area.x + (room - step * (shown - 1)) // 2
    for number, index in enumerate(range(len(cards) - shown, len(cards))):
        width = size.width if number == shown - 1 else min(step, size.width)
        shows = Region(x + number * step, area.y, width, size.height)
        yield CardPlace(cards[index], index + 1, shows, size, number > 0 and step < size.width)


def grid(cards: Cards, columns: int, deck: Deck, area: Region) -> Iterator[CardPlace]:
    rows = max(1, ceil(len(cards) / columns))
    size = largest(deck, area.width // columns, area.height // rows)
    if size.height == 3:  # a low card can at least be wide
        size = size._replace(
            width=max(size.width, min(area.width // columns - 1, 7 if deck.kind == "standard" else 11))
        )
    pitch = min(size.width + 2, area.width // columns)
    left = area.x + (area.width - pitch * (columns - 1) - size.width) // 2
    top = area.y + max(0, area.height - rows * size.height) // 2
    for index, card in enumerate(cards):
        row, column = divmod(index, columns)
        yield CardPlace.at(card, left + column * pitch, top + row * size.height, size, index + 1)
