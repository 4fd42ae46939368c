"""Small things that several screens draw: the heading, buttons and confetti."""

import random
from collections.abc import Iterable

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import Canvas, harmless, shorten, width_of, wrap
from p2p_fish.faces.screen.art.card_art import Glow
from p2p_fish.faces.screen.art.choice import Hotspot, Picker
from p2p_fish.faces.screen.art.spread import flow
from p2p_fish.locale.messages import Plural

FISH = "><(((°>"
TONES = {"plain": "quiet", "good": "good bold", "warning": "bad bold"}
_BRACKETS = {"cursor": ("▶", "◀"), "picked": ("✓", "✓")}
_CONFETTI = ("accent", "good", "talk", "bad")


def columns(area: Region, count: int) -> list[Region]:
    width = area.width // max(count, 1)
    return [Region(area.x + number * width, area.y, width, area.height) for number in range(count)]


def cards_in_words(count: int) -> str:
    return Plural("screen.cards", "{count} card", "{count} cards", count)


def draw_heading(canvas: Canvas, left: str, *asides: str, note: str = "") -> None:
    """The last of the `asides` are left out when there is no room for them."""
    width = canvas.region.width
    canvas.fill(Region(0, 0, width, 1), "panel")
    x = canvas.put(1, 0, FISH, "panel accent bold") + 1
    x = canvas.put(x, 0, shorten(left, width - x - 1), "panel bold") + 2
    x = canvas.put(x, 0, shorten(note, width - x - 1), "panel accent bold") + 1
    right = as_many_as_fit((each for each in asides if width_of(each) < width - x), width - x - 1, " · ")
    canvas.put(width - width_of(right) - 1, 0, right, "panel quiet")


def as_many_as_fit(texts: Iterable[str], width: int, between: str) -> str:
    """Return the first texts, each whole. Only one that can't stand alone is cut."""
    parts = [harmless(text) for text in texts if text]
    while len(parts) > 1 and width_of(between.join(parts)) > width:
        parts.pop()
    return shorten(between.join(parts), width)


def draw_bar(canvas: Canvas, bottom: int, text: str, ink: str) -> int:
    """Draw a bar across the window, above row `bottom`, and return its first row."""
    width = canvas.region.width
    height = len(wrap(text, width)[:3]) or 1
    bar = Region(0, bottom - height, width, height)
    canvas.fill(bar, ink)
    canvas.paragraphs(bar, [(text, ink)])
    return bar.y


def draw_confetti(canvas: Canvas, area: Region, frame: int) -> None:
    scatter = random.Random(frame)
    for _ in range(area.area // 14):
        x, y = scatter.choice(area.column_range), scatter.choice(area.line_range)
        canvas.put(x, y, scatter.choice("✦✧°*"), scatter.choice(_CONFETTI))


def draw_button(canvas: Canvas, x: int, y: int, spot: Hotspot, label: str, ink: str, glow: Glow) -> int:
    glow = "picked" if glow == "picked-cursor" else glow
    left, right = _BRACKETS.get(glow, ("[", "]"))
    chosen = {"cursor": "flag", "picked": "picked"}.get(glow)
    rim = chosen or ("quiet" if "paper" in ink else ink)
    # A colour's button keeps its colour, for those who can't read its name yet.
    face = chosen if chosen and ink.startswith(("panel", "paper")) else ink
    end = canvas.put(canvas.put(canvas.put(x, y, left, rim), y, label, face), y, right, rim)
    canvas.mark(spot, Region(x, y, end - x, 1))
    return end


def draw_buttons(canvas: Canvas, area: Region, choice: Picker) -> int:
    """Draw the choice's buttons in the last rows of `area`, and return the first of those rows."""
    labels = [f" {shorten(offer.action['label'], area.width - 4)} " for offer in choice.buttons]
    rows = flow([width_of(label) + 2 for label in labels], area.width, 1)
    for y, row in enumerate(rows, area.bottom - len(rows)):
        x = area.x + max(0, area.width - sum(width_of(labels[index]) + 3 for index in row) + 1) // 2
        for index in row:
            spot = choice.buttons[index].button
            x = draw_button(canvas, x, y, spot, labels[index], "panel bold", choice.glow(spot)) + 1
    return area.bottom - len(rows)
