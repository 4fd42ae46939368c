"""Small things that several screens draw: the heading, buttons and confetti."""

import random

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import Canvas, shorten, width_of, wrap
from p2p_fish.faces.screen.art.card_art import Glow
from p2p_fish.faces.screen.art.choice import Hotspot, Picker
from p2p_fish.faces.screen.art.spread import flow

FISH = "><(((°>"
SMALLEST = (60, 19)
_BRACKETS = {"cursor": ("▶", "◀"), "picked": ("✓", "✓")}
_CONFETTI = ("accent", "good", "talk", "bad")


def too_small(canvas: Canvas) -> bool:
    """Say so, if the window is too small to play in."""
    width, height = canvas.region.size
    if width >= SMALLEST[0] and height >= SMALLEST[1]:
        return False
    for y, row in enumerate(wrap("Please make this window bigger: 80 by 24 is enough.", width)):
        canvas.put(0, y, row, "accent bold")
    return True


def columns(area: Region, count: int) -> list[Region]:
    width = area.width // max(count, 1)
    return [Region(area.x + number * width, area.y, width, area.height) for number in range(count)]


def draw_heading(canvas: Canvas, left: str, right: str, note: str = "") -> None:
    width = canvas.region.width
    canvas.fill(Region(0, 0, width, 1), "panel")
    right = shorten(right, width // (3 if note else 2))
    end = width - width_of(right) - 1
    x = canvas.put(1, 0, FISH, "panel accent bold") + 1
    x = canvas.put(x, 0, shorten(left, end - x - 2), "panel bold") + 2
    canvas.put(x, 0, shorten(note, end - x - 1), "panel accent bold")
    canvas.put(end, 0, right, "panel quiet")


def draw_bar(canvas: Canvas, y: int, text: str, ink: str) -> None:
    bar = Region(0, y, canvas.region.width, 1)
    canvas.fill(bar, ink)
    canvas.centre(bar, y, text, ink)


def draw_confetti(canvas: Canvas, area: Region, frame: int) -> None:
    scatter = random.Random(frame)
    for _ in range(area.area // 14):
        x, y = scatter.choice(area.column_range), scatter.choice(area.line_range)
        canvas.put(x, y, scatter.choice("✦✧°*"), scatter.choice(_CONFETTI))


def draw_button(canvas: Canvas, x: int, y: int, spot: Hotspot, label: str, ink: str, glow: Glow) -> int:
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
    labels = [f" {shorten(offer.label, area.width - 4)} " for offer in choice.buttons]
    rows = flow([width_of(label) + 2 for label in labels], area.width, 1)
    for y, row in enumerate(rows, area.bottom - len(rows)):
        x = area.x + max(0, area.width - sum(width_of(labels[index]) + 3 for index in row) + 1) // 2
        for index in row:
            spot = choice.buttons[index].button
            x = draw_button(canvas, x, y, spot, labels[index], "panel bold", choice.glow(spot)) + 1
    return area.bottom - len(rows)
