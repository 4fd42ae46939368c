"""Draws one card at a given size. A property, such as a rank or a colour, is drawn as a card too."""

from functools import lru_cache
from typing import Literal, NamedTuple

from textual.geometry import Region

from p2p_fish.client.cards import COLOURS, NUMBERS, RANKS, SHAPES, SUITS
from p2p_fish.faces.screen.art.canvas import DOUBLE, HEAVY, Canvas, shorten, width_of, wrap
from p2p_fish.faces.screen.art.pixels import large
from p2p_fish.locale.messages import Message

Glow = Literal["plain", "lit", "cursor", "picked", "picked-cursor"]


class Size(NamedTuple):
    width: int
    height: int
    peep: int  # the least that must show of a card that lies under the next one


_SIZES = (Size(15, 11, 5), Size(13, 9, 5), Size(9, 7, 4), Size(7, 5, 4), Size(5, 4, 3), Size(5, 3, 4))
# These cards have a word on them, so they are wider, and never cover each other.
_WORDY_SIZES = tuple(Size(w, h, w) for w, h in ((15, 11), (13, 9), (10, 7), (8, 5), (8, 4), (5, 4), (5, 3)))
CHIP = Size(4, 1, 4)

# Each glow has a frame or a sign of its own, so that it shows without colour too.
_FRAMES = {
    "lit": (DOUBLE, "good"),
    "cursor": (HEAVY, "cursor"),
    "picked": (HEAVY, "picked"),
    "picked-cursor": (HEAVY, "picked"),
}
_SIGNS = {"cursor": "▼", "picked": "✓", "picked-cursor": "✓▼"}
_CHIP_SIGNS = {"cursor": "◀", "picked": "✓", "picked-cursor": "✔", "lit": "═"}

_SIGN_OF = dict(zip((*SUITS, *SHAPES), "♣♦♥♠●☾▲■★", strict=True))
_SHAPE_OF = {_SIGN_OF[shape]: shape for shape in SHAPES}
# How many pips stand in each row of a card.
_PIPS = {"A": "010", "2": "101", "3": "111", "4": "202", "5": "212"}
_PIPS |= {"6": "222", "7": "232", "8": "323", "9": "333", "10": "343"}
_SHAPE_PIPS = dict(zip(NUMBERS, ("10", "20", "30", "22", "32"), strict=True))
_NEW = Message("screen.new-card", "new")
_COURT = {"J": ("♞", "jack"), "Q": ("♛", "queen"), "K": ("♚", "king")}


def sizes_of(deck: str) -> tuple[Size, ...]:
    return (*(_SIZES if deck == "standard" else _WORDY_SIZES), CHIP)


class Face(NamedTuple):
    """What is printed on a card. A property has only one of the three, and an unknown card only a name."""

    number: str = ""
    sign: str = ""
    colour: str = ""
    name: str = ""

    @property
    def ink(self) -> str:
        return self.colour or ("paper red-suit" if self.sign in ("♦", "♥") else "paper")

    @property
    def corner(self) -> str:
        return self.number + self.sign

    @property
    def chip(self) -> str:
        """Return the card in three cells or fewer: "10♥", or "3★o" for 3 orange stars."""
        return self.corner + self.colour[:1] if self.corner else shorten(self.colour[:3] or self.name, 3)

    def shared_with(self, other: "Face") -> int:
        return sum(bool(mine) and mine == theirs for mine, theirs in zip(self, other, strict=True))


@lru_cache(1024)
def face_of(card: str, deck: str) -> Face:
    if deck == "standard":
        rank, suit = (card[:-1], card[-1]) if card[-1:] in SUITS else (card, "")
        if card and rank in ("", *RANKS):
            return Face(rank, _SIGN_OF.get(suit, ""))
    elif deck == "tic" and set(parts := card.split("-")) <= {*NUMBERS, *SHAPES, *COLOURS}:
        number, shape, colour = (
            "".join(p for p in parts if p in kind) for kind in (NUMBERS, SHAPES, COLOURS)
        )
        return Face(number, _SIGN_OF.get(shape, ""), colour)
    return Face(name=card)


def _rows(face: Face, size: Size, pixels: bool) -> list[str]:
    """Return the rows of a whole card's face."""
    width, height = size.width - 2, size.height - 2
    if face.name:
        return _middle(wrap(face.name.replace("-", " "), width)[:height], width, height)
    if height == 1:
        whole = f"{face.corner} {face.colour}".strip()
        return [face.chip] if len(whole) > width or width == 3 else [whole.center(width)]
    colour = face.colour if len(face.colour) <= width else face.colour[:3]
    if not (face.number and face.sign):
        art = (
            large(face.corner)
            if pixels and height >= 3 and len(large(face.corner or " ")[0]) <= width
            else []
        )
        return _middle(
            art or [face.corner or colour, *_SHAPE_OF.get(face.sign, "")[:width].split()], width, height
        )
    if height == 2:
        return [f"{face.number} {face.sign}", colour] if colour else [face.number, face.sign]
    if colour:
        count = int(face.number)
        pips = [" ".join(face.sign * int(n)) for n in _SHAPE_PIPS[face.number]]
        if height == 3:
            pips = [face.sign * count]
        elif pixels and height >= 7:
            pips = [
                *large(face.corner if width > 11 else face.sign),
                *[""] * (height > 7),
                " ".join(face.sign * count),
            ]
        return [face.number, *_middle(pips, width, height - 2), colour.center(width)]
    if pixels and height >= 7:
        gap = [""] * (height > 7)
        art = [*large(face.number), *gap, *large(face.sign)]
        return [face.corner, *(row.center(width) for row in art), face.corner.rjust(width)][:height]
    if height == 3:
        middle = [face.sign]
    elif face.number in _COURT:
        middle = ["", *_COURT[face.number]]
    else:
        middle = [("   " if n == "2" else " ").join(face.sign * int(n)) for n in _PIPS[face.number]]
    return [face.corner, *_middle(middle, width, height - 2), face.corner.rjust(width)]


def _middle(rows: list[str], width: int, height: int) -> list[str]:
    rows = [""] * ((height - len(rows)) // 2) + [row.center(width) for row in rows]
    return rows + [""] * (height - len(rows))


class CardPlace(NamedTuple):
    """Where one card lies."""

    card: str | None  # None lies face down
    place: int  # in its zone, from 1
    shows: Region  # the part that the next card doesn't cover
    size: Size
    overlaps: bool = False

    @classmethod
    def at(cls, card: str | None, x: int, y: int, size: Size, place: int = 0) -> "CardPlace":
        return cls(card, place, Region(x, y, size.width, size.height), size)


def draw_card(
    canvas: Canvas, slot: CardPlace, deck: str, glow: Glow = "plain", new: bool = False, label: str = ""
) -> None:
    """Draw a card. `label` is written on a back."""
    size, (x, y) = slot.size, slot.shows.offset
    face = face_of(slot.card, deck) if slot.card else None
    paper = face.ink if face else "back"
    if size.height == 1:
        canvas.put(x, y, face.chip.rjust(3) if face else label.center(3, "░"), paper)
        canvas.put(x + 3, y, _CHIP_SIGNS.get(glow, "+" * new), "accent bold")
        return
    whole, covered = Region(x, y, size.width, size.height), slot.shows.width < size.width
    if glow in _FRAMES:
        lines, edge = _FRAMES[glow]
        if edge == "cursor" and face and face.colour:
            edge = "paper"  # yellow would melt into a yellow card
        inner = canvas.box(whole, lines, edge, paper)
        sign = _SIGNS.get(glow, "")
        canvas.put(x + (slot.shows.width - len(sign) + 1) // 2, y, sign, edge)
    else:
        inner = canvas.card(whole, paper, slot.overlaps)
    if face is None:
        canvas.fill(inner, "back", "░")
        room = inner.intersection(slot.shows)
        label = f" {label} " if label and len(label) + 2 <= room.width else label
        canvas.centre(room, inner.y + (inner.height - 1) // 2, label, "back bold")
        return
    rows = _rows(face, size, canvas.blocks)
    if covered and size.height > 4:
        rows = [face.corner or face.chip, face.colour[:3]]
    for row_y, row in enumerate(rows, inner.y):
        canvas.put(inner.x, row_y, row, f"{paper} bold")
    if new:
        canvas.put(inner.x, inner.bottom, _NEW if slot.shows.width > width_of(_NEW) else "+", "flag")
