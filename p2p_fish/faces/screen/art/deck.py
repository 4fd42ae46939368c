"""What is printed on the cards of a deck, and the sizes in which they can be drawn."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.cells import set_cell_size

from p2p_fish.client.cards import COLOUR_WORDS, COLOURS, NUMBERS, RANKS, SHAPES, SUITS
from p2p_fish.faces.screen.art.canvas import harmless, shorten, width_of
from p2p_fish.view.picture import CardFace

SIGN_OF = dict(zip((*SUITS, *SHAPES), "♣♦♥♠●☾▲■★", strict=True))


class Size(NamedTuple):
    width: int
    height: int
    peep: int  # the least that must show of a card that lies under the next one


_CHIP = Size(4, 1, 4)
_SIZES = (Size(15, 11, 5), Size(13, 9, 5), Size(9, 7, 4), Size(7, 5, 4), Size(5, 4, 3), Size(5, 3, 4), _CHIP)
# Cards with a word on them are wider, and never cover each other.
_WORDY = ((15, 11), (13, 9), (10, 7), (8, 5), (8, 4), (5, 4), (5, 3), (4, 1))


class Face(NamedTuple):
    """A card of a built-in deck has up to three parts, and a property only one. Any other has a name."""

    number: str = ""
    sign: str = ""
    colour: str = ""
    name: str = ""
    words: str = ""  # under a name that is a picture
    family: str = ""

    @property
    def ink(self) -> str:
        return self.colour or ("paper red-suit" if self.sign in ("♦", "♥") else "paper")

    @property
    def corner(self) -> str:
        return self.number + self.sign

    def colour_word(self, width: int = 30) -> str:
        """Return the name of its colour, or as much as fits. A colour is never shown by ink alone."""
        word = harmless(COLOUR_WORDS.get(self.colour, ""))
        return word if width_of(word) <= width else set_cell_size(word, min(width, 3)).rstrip()

    @property
    def label(self) -> str:
        return self.name or f"{self.corner} {self.colour_word()}".strip()

    @property
    def chip(self) -> str:
        """Return the card in about three cells: "10♥", or "3★o" for 3 orange stars."""
        return (
            self.corner + self.colour_word()[:1]
            if self.corner
            else self.colour_word(3) or shorten(self.name, 3)
        )

    def shared_with(self, other: "Face") -> int:
        return sum(bool(mine) and mine == theirs for mine, theirs in zip(self[:3], other[:3], strict=True))


class Deck:
    def __init__(self, kind: str, faces: Mapping[str, CardFace] | None = None) -> None:
        self.kind = kind
        self._faces = {
            card: Face(
                name=face["sign"], words=face["words"] * (face["words"] != face["sign"]), family=face["set"]
            )
            for card, face in (faces or {}).items()
        }
        self.sizes: tuple[Size, ...] = _SIZES
        if kind != "standard":
            self.sizes = (
                _wordy_sizes([face.name for face in self._faces.values()]) if faces else _coloured_sizes()
            )

    def face(self, card: str) -> Face:
        return self._faces.get(card) or _face_of(card, self.kind)


def _coloured_sizes() -> tuple[Size, ...]:
    """A card is made wide enough for the name of its colour, where there is room."""
    needs = 2 + max(map(width_of, COLOUR_WORDS.values()))
    widths = ((each, height) for width, height in _WORDY for each in (max(width, needs * (width > 5)), width))
    return tuple(Size(width, height, width) for width, height in dict.fromkeys(widths))


def _wordy_sizes(names: list[str]) -> tuple[Size, ...]:
    """First come the sizes that hold every name with no word broken, and then those that cut some short."""
    word = max((width_of(word) for name in names for word in name.split()), default=0)
    whole = max(map(width_of, names), default=0)
    roomy = []
    for width, height in _WORDY:
        rows = max(1, height - 2)
        needs = min(whole, max(word, whole * 3 // (2 * rows))) if rows > 1 else whole
        roomy.append((max(width, needs + 1 + (height > 1)), height))
    cut = [(width, 1) for width in (13, 10, 7, 4) if width < roomy[-1][0]]
    return tuple(Size(width, height, width) for width, height in (*roomy, *cut))


@lru_cache(1024)
def _face_of(card: str, kind: str) -> Face:
    if kind == "standard":
        rank, suit = (card[:-1], card[-1]) if card[-1:] in SUITS else (card, "")
        if card and rank in ("", *RANKS):
            return Face(rank, SIGN_OF.get(suit, ""))
    elif kind == "tic" and set(parts := card.split("-")) <= {*NUMBERS, *SHAPES, *COLOURS}:
        number, shape, colour = ("".join(p for p in parts if p in of) for of in (NUMBERS, SHAPES, COLOURS))
        return Face(number, SIGN_OF.get(shape, ""), colour)
    return Face(name=card)
