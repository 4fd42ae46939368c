"""Draws one card at a given size. A property, such as a rank or a colour, is drawn as a card too."""

from typing import Literal, NamedTuple

from textual.geometry import Region

from p2p_fish.client.cards import NUMBERS, RANK_WORDS, SHAPE_WORDS
from p2p_fish.faces.screen.art.canvas import DOUBLE, HEAVY, Canvas, centred, shorten, width_of, wrap
from p2p_fish.faces.screen.art.deck import SIGN_OF, Deck, Face, Size
from p2p_fish.faces.screen.art.pixels import large
from p2p_fish.locale.messages import Message

Glow = Literal["plain", "lit", "cursor", "picked", "picked-cursor"]

# Each glow has a frame or a sign of its own, so that it shows without colour too.
_FRAMES = {
    "lit": (DOUBLE, "good"),
    "cursor": (HEAVY, "cursor"),
    "picked": (HEAVY, "picked"),
    "picked-cursor": (HEAVY, "picked"),
}
_SIGNS = {"cursor": "▼", "picked": "✓", "picked-cursor": "✓▼"}
_CHIP_SIGNS = {"cursor": "◀", "picked": "✓", "picked-cursor": "✔", "lit": "═"}

_SHAPE_OF = {SIGN_OF[shape]: word for shape, word in SHAPE_WORDS.items()}
# How many pips stand in each row of a card.
_PIPS = {"A": "010", "2": "101", "3": "111", "4": "202", "5": "212"}
_PIPS |= {"6": "222", "7": "232", "8": "323", "9": "333", "10": "343"}
_SHAPE_PIPS = dict(zip(NUMBERS, ("10", "20", "30", "22", "32"), strict=True))
_NEW = Message("screen.new-card", "new")
_COURT = {"J": "♞", "Q": "♛", "K": "♚"}


def _whole(word: str, width: int) -> list[str]:
    """Return a word that only repeats what a picture says, unless it doesn't fit."""
    return [word] if 0 < width_of(word) <= width else []


def _named_rows(face: Face, width: int, height: int) -> list[str]:
    rows = wrap(face.name, width)
    if len(rows) > height:
        rows[height - 1 :] = [shorten(" ".join(rows[height - 1 :]), width)]
    for more in (wrap(face.words, width), _whole(f"({face.family})" * bool(face.family), width)):
        rows += more if len(rows) + len(more) <= height else []
    return _middle(rows, width, height)


def _rows(face: Face, size: Size, pixels: bool) -> list[str]:
    """Return the rows of a whole card's face."""
    width, height = size.width - 2, size.height - 2
    if face.name:
        return _named_rows(face, width, height)
    if height == 1:
        whole = f"{face.corner} {face.colour_word(width - 3)}".strip()
        return [centred(whole, width) if width > 5 or (not face.colour and width > 3) else face.chip]
    colour = face.colour_word(width)
    if not (face.number and face.sign):
        art = (
            large(face.corner)
            if pixels and height >= 3 and len(large(face.corner or " ")[0]) <= width
            else []
        )
        return _middle(
            art or [face.corner or colour, *_whole(_SHAPE_OF.get(face.sign, ""), width)], width, height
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
        return [face.number, *_middle(pips, width, height - 2), centred(colour, width)]
    if pixels and height >= 7:
        gap = [""] * (height > 7)
        art = [*large(face.number), *gap, *large(face.sign)]
        return [face.corner, *(row.center(width) for row in art), face.corner.rjust(width)][:height]
    if height == 3:
        middle = [face.sign]
    elif face.number in _COURT:
        middle = ["", _COURT[face.number], *_whole(RANK_WORDS[face.number], width)]
    else:
        middle = [("   " if n == "2" else " ").join(face.sign * int(n)) for n in _PIPS[face.number]]
    return [face.corner, *_middle(middle, width, height - 2), face.corner.rjust(width)]


def _middle(rows: list[str], width: int, height: int) -> list[str]:
    rows = [""] * ((height - len(rows)) // 2) + [centred(row, width) for row in rows]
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
    canvas: Canvas, slot: CardPlace, deck: Deck, glow: Glow = "plain", new: bool = False, label: str = ""
) -> None:
    """Draw a card. `label` is written on a back."""
    size, (x, y) = slot.size, slot.shows.offset
    face = deck.face(slot.card) if slot.card else None
    paper = face.ink if face else "back"
    if size.height == 1:
        width, text = size.width - 1, label.center(size.width - 1, "░")
        if face:
            text = centred(shorten(face.name, width), width) if face.name else face.chip.rjust(width)
        canvas.put(x, y, text, paper)
        canvas.put(x + width, y, _CHIP_SIGNS.get(glow, "+" * new), "accent bold")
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
    # A card of which enough shows is drawn as a narrower one.
    narrower = covered and slot.shows.width > (5 if size.height == 5 else 7)
    rows = _rows(face, size._replace(width=slot.shows.width + 1) if narrower else size, canvas.blocks)
    if covered and size.height > 4 and not narrower:
        rows = [face.corner or shorten(face.name or face.chip, slot.shows.width - 1), face.colour_word(3)]
    for row_y, row in enumerate(rows, inner.y):
        canvas.put(inner.x, row_y, row, f"{paper} bold")
    if new:
        canvas.put(inner.x, inner.bottom, _NEW if slot.shows.width > width_of(_NEW) else "+", "flag")
