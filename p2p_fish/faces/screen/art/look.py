"""Colours for dark, light and colourless terminals, and stand-ins for what a terminal cannot encode."""

import os
import sys
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

from rich.cells import get_character_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme


@dataclass(frozen=True)
class Palette:
    """Every cell gets both its colours from here, so nothing depends on the terminal's own background."""

    dark: bool
    water: str
    panel: str
    text: str
    quiet: str
    accent: str
    good: str
    bad: str
    talk: str

    def theme(self) -> Theme:
        return Theme(
            name="pond",
            dark=self.dark,
            primary=self.accent,
            accent=self.accent,
            success=self.good,
            error=self.bad,
            foreground=self.text,
            background=self.water,
            surface=self.panel,
            panel=self.panel,
            variables={"quiet": self.quiet, "talk": self.talk},
        )


# Chosen so that they stay apart when a terminal rounds them to 256 colours.
NIGHT = Palette(True, "#06304a", "#04202f", "#f0f6fa", "#9cb8c8", "#ffd75f", "#87f0a0", "#ff9d8f", "#87dfff")
DAY = Palette(False, "#9fd4ea", "#dff2fa", "#0c2230", "#38505e", "#6b2f00", "#05521e", "#9c1006", "#08478a")
# Rounded to 16, they would be shades of grey. These are among the 16 already.
BASIC = Palette(True, "#0000aa", "#000000", "#ffffff", "#aaaaaa", "#ffff55", "#55ff55", "#ff5555", "#55ffff")

_INKS = {
    "bold": "bold",
    "paper": "#16161d on #fffef8",
    "red-suit": "#d00018",
    "edge": "#70757d",
    "loud": "bold #ffffff on #b0182c",
    "qr": "#000000 on #ffffff",
    "back": "#ffe4dc on #b0303c",
    "cursor": "bold #16161d on #ffd75f",
    "picked": "bold #0c3a18 on #9ff0b0",
    "violet": "#16161d on #d4aeff",
    "cyan": "#16161d on #8ae6f5",
    "yellow": "#16161d on #fff58a",
    "orange": "#16161d on #ffb054",
    "red": "#16161d on #ff7f7f",
}
_BASIC_INKS = _INKS | {
    "loud": "bold #ffffff on #aa0000",
    "back": "#ffffff on #aa0000",
    "picked": "bold #000000 on #55ff55",
    "violet": "#000000 on #ff55ff",
    "cyan": "#000000 on #55ffff",
    "yellow": "#000000 on #ffff55",
    "orange": "#000000 on #aa5500",
    "red": "#000000 on #ff5555",
}


@cache
def style_of(ink: str, palette: Palette, coloured: bool) -> Style:
    """Turn a canvas ink into a style. With no colour, bars and chosen buttons are shown in reverse."""
    style = Style(color=palette.text, bgcolor=palette.water)
    inks = _BASIC_INKS if palette is BASIC else _INKS
    for name in ink.split():
        if name == "panel":
            style += Style(bgcolor=palette.panel)
        elif name == "rim":
            style = Style(color=style.bgcolor, bgcolor=palette.water)
        elif name in ("flag", "loud"):
            style += Style.parse(inks["cursor" if name == "flag" else name]) + Style(reverse=not coloured)
        elif name in inks:
            style += Style.parse(inks[name])
        else:
            style += Style(color=getattr(palette, name))
    return style


def terminal_palette(color_system: str | None) -> Palette:
    """Follow COLORFGBG, in which many terminals give their text and background colours as "0;15"."""
    if color_system in ("standard", "windows"):
        return BASIC
    background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
    return DAY if background in ("7", "15") else NIGHT


def terminal_encoding() -> str:
    # Textual draws on standard output on Windows, and on standard error elsewhere.
    stream = sys.__stdout__ if sys.platform == "win32" else sys.__stderr__
    return getattr(stream, "encoding", None) or "ascii"


_STAND_INS = {
    char: stand_in
    for stand_in, chars in {
        "+": "╭╮╯╰┌┐└┘",
        "-": "─–—·",
        "|": "│║▌",
        "#": "┏┓┛┗━┃█■",
        "=": "═",
        "*": "╔╗╝╚★✦✓✔•",
        ":": "░▒",
        " ": "▁▂▃▄▅▆▇",
        ">": "▶→›»",
        "<": "◀←‹",
        "v": "▼↓",
        "^": "▲↑",
        ".": "…✧",
        "o": "°",
        "'": "‘’",
        '"': "“”",
        "x": "×",
        "O": "●",
        "(": "☾",
        "C": "♣",
        "D": "♦",
        "H": "♥",
        "S": "♠",
        "K": "♚",
        "Q": "♛",
        "J": "♞",
    }.items()
    for char in chars
}


@lru_cache(4096)
def _narrowed(char: str, encoding: str) -> str:
    if char in _STAND_INS:
        return _STAND_INS[char]
    size = get_character_cell_size(char)
    for candidate in (char, unicodedata.normalize("NFKD", char)[0]):
        printable = candidate.isprintable() and get_character_cell_size(candidate) == size
        if printable and candidate.encode(encoding, "ignore"):
            return candidate
    return "?" * size


class Narrow(LineFilter):
    """Keeps the screen inside an encoding that is not Unicode. A stand-in is as wide as its original."""

    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._encoding = encoding

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment("".join(_narrowed(char, self._encoding) for char in text), style, control)
            for text, style, control in segments
        ]
