"""A grid of terminal cells to draw the table on, which remembers what can be clicked where.

Text is only ever placed cell by cell and clipped, so no name can be read as markup or push the layout about.
A message is put into the user's language here, as it is measured or placed.
"""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby

from rich.cells import cell_len, chop_cells, get_character_cell_size
from textual.geometry import Region

from p2p_fish.locale.messages import worded
from p2p_fish.text import JOINERS

# Corners clockwise from the top left, then the flat and the upright side.
ROUND = "╭╮╯╰─│"
HEAVY = "┏┓┛┗━┃"
DOUBLE = "╔╗╝╚═║"

# Variation selectors and skin tones: terminals disagree about how wide they make the character before.
_UNSTEADY = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]")
_NON_JOINER = "\u200c"


def harmless(text: str, joined: bool = False) -> str:
    """Return `text` without anything that a terminal would obey, or draw wider than we count it.

    `joined` keeps emoji whole, whatever their width. It is for text with nothing to its right.
    """
    text = worded(text)
    if text.isascii() and text.isprintable():
        return text
    spaced = re.sub(r"\s", " ", text if joined else _UNSTEADY.sub("", text))
    kept = JOINERS if joined else _NON_JOINER
    return "".join(char for char in spaced if char in kept or not unicodedata.category(char).startswith("C"))


def width_of(text: str) -> int:
    return cell_len(harmless(text))


def padded(text: str, width: int) -> str:
    return harmless(text) + " " * (width - width_of(text))


def centred(text: str, width: int) -> str:
    return padded(" " * ((width - width_of(text)) // 2) + harmless(text), width)


def shorten(text: str, width: int, keep_end: int = 0) -> str:
    """Cut `text` to `width` cells. The last `keep_end` characters stay: names often differ only there."""
    text = harmless(text)
    if cell_len(text) <= width:
        return text
    end = "…" + text[len(text) - keep_end :]
    start = text[:width]
    while start and cell_len(start + end) > width:
        start = start[:-1]
    return start.rstrip() + end if cell_len(end) <= width else ""


def wrap(text: str, width: int, joined: bool = False) -> list[str]:
    """Break `text` into lines of at most `width` cells, between words where it can."""
    width = max(width, 2)
    lines: list[str] = []
    for word in harmless(text, joined).split():
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += " " + word
        else:
            lines += chop_cells(word, width)
    return lines


class Canvas:
    """An ink is a list of names from the palette, such as "paper red bold"."""

    def __init__(self, width: int, height: int, solid: bool = True, blocks: bool = True) -> None:
        self.solid = solid  # the terminal can show patches of colour
        self.blocks = blocks  # it has the half blocks
        self.region = Region(0, 0, width, height)
        self.spots: dict[Hashable, Region] = {}
        self.anchors: dict[Hashable, Region] = {}  # where cards fly from and to
        self._marks: list[tuple[Hashable, Region]] = []
        # The second half of a wide character is an empty string.
        self._text = [[" "] * width for _ in range(height)]
        self._inks = [[""] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, ink: str = "") -> int:
        """Write `text` from (x, y), as far as the canvas goes. Return the column after it."""
        if not 0 <= y < self.region.height:
            return x + width_of(text)
        text, row, inks = worded(text), self._text[y], self._inks[y]
        if (
            text.isascii()
            and text.isprintable()
            and 0 <= x < (end := x + len(text)) < len(row)
            and row[x]
            and row[end]
        ):
            row[x:end], inks[x:end] = text, [ink] * len(text)
            return end
        last = None
        for char in harmless(text):
            size = get_character_cell_size(char)
            if size == 0:
                if last is not None:
                    row[last] += char
            elif x >= 0 and x + size <= len(row):
                if not row[x]:
                    row[x - 1] = " "
                if x + size < len(row) and not row[x + size]:
                    row[x + size] = " "
                row[x : x + size] = [char, ""][:size]
                inks[x : x + size] = [ink] * size
                last = x
            else:
                last = None
            x += size
        return x

    def put_last(self, x: int, y: int, text: str, ink: str = "") -> None:
        """Write the last thing in a row. Nothing can be pushed aside there, so its emoji stay whole."""
        text = harmless(text, joined=True)
        size = cell_len(text)
        if text == harmless(text) or not self.region.contains_region(Region(x, y, size, 1)) or not size:
            self.put(x, y, text, ink)
        else:
            self.put(x, y, " " * size, ink)
            self._text[y][x : x + size] = [text, *[""] * (size - 1)]

    def centre(self, area: Region, y: int, text: str, ink: str = "") -> None:
        text = shorten(text, area.width)
        self.put(area.x + (area.width - cell_len(text)) // 2, y, text, ink)

    def paragraphs(self, area: Region, texts: Iterable[tuple[str, str]]) -> int:
        """Centre each text in its ink, on as many rows as it needs. Return the row after the last."""
        rows = [(row, ink) for text, ink in texts for row in wrap(text, area.width)][: max(area.height, 0)]
        for y, (row, ink) in enumerate(rows, area.y):
            self.centre(area, y, row, ink)
        return area.y + len(rows)

    def fill(self, area: Region, ink: str, char: str = " ") -> None:
        for y in area.line_range:
            self.put(area.x, y, char * area.width, ink)

    def box(self, area: Region, lines: str, edge: str, inside: str = "") -> Region:
        """Draw a frame, clear what it holds, and return that."""
        top_left, top_right, bottom_right, bottom_left, flat, upright = tuple(lines)
        across = flat * (area.width - 2)
        self.put(area.x, area.y, top_left + across + top_right, edge)
        self.put(area.x, area.bottom - 1, bottom_left + across + bottom_right, edge)
        inner = area.shrink((1, 1, 1, 1))
        self.fill(inner, inside)
        for y in inner.line_range:
            self.put(area.x, y, upright, edge)
            self.put(area.right - 1, y, upright, edge)
        return inner

    def card(self, area: Region, ink: str, overlaps: bool = False) -> Region:
        """Draw a blank card, and return its face. Half blocks leave a little water between two cards."""
        if not self.solid:
            return self.box(area, ROUND, ink, ink)
        face = area.shrink((1, 1, 1, 1))
        self.fill(face, ink)
        rim = f"{ink} rim"
        self.put(area.x, area.y, ("▄" if overlaps else "▗") + "▄" * face.width + "▖", rim)
        self.put(area.x, face.bottom, ("▀" if overlaps else "▝") + "▀" * face.width + "▘", rim)
        for y in face.line_range:
            self.put(area.x, y, *(("│", ink if ink == "back" else f"{ink} edge") if overlaps else ("▐", rim)))
            self.put(face.right, y, "▌", rim)
        return face

    def mark(self, spot: Hashable, area: Region) -> None:
        """Note that a click in `area` means `spot`. `spots` keeps the first place of each."""
        self.spots.setdefault(spot, area)
        self._marks.append((spot, area))

    def spot_at(self, x: int, y: int) -> Hashable | None:
        return next((spot for spot, area in reversed(self._marks) if area.contains(x, y)), None)

    def rows_unlike(self, other: "Canvas") -> list[int]:
        rows = zip(self._text, self._inks, other._text, other._inks, strict=True)
        return [y for y, (text, inks, *others) in enumerate(rows) if [text, inks] != others]

    def runs(self, y: int) -> Iterator[tuple[str, str]]:
        """Yield the (text, ink) stretches of one row."""
        for ink, cells in groupby(zip(self._text[y], self._inks[y], strict=True), key=lambda cell: cell[1]):
            yield "".join(text for text, _ in cells), ink
