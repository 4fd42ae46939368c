"""Play real games on the full screen, and save the docs' pictures: python scripts/screenshot.py [FOLDER].

Textual's own SVG fetches a web font, and its boxes fall apart in any other. This one names no outside host,
draws blocks and frames as shapes, and pins each word to its cells, so it looks the same in every font.
"""

import asyncio
import os
import re
import sys
import tempfile
import time
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from rich.cells import cell_len
from textual import events

from p2p_fish.actions import action
from p2p_fish.client.launch import start
from p2p_fish.faces.screen.app import TableApp
from p2p_fish.faces.screen.art.choice import Pickable, spot_of
from p2p_fish.faces.screen.art.look import NIGHT
from p2p_fish.store.home import Home
from p2p_fish.store.preferences import Preferences
from p2p_fish.view.plan import Plan

FILM_SIZE, STILL_SIZE = (90, 30), (120, 42)
FILM_SECONDS = 16
_SECONDS_A_FRAME = 0.08

WIDE, HIGH = 10, 20
FONTS = "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace"
# Left, top, right and bottom, in halves of a cell.
BLOCKS = {
    "█": (0, 0, 2, 2),
    "▀": (0, 0, 2, 1),
    "▄": (0, 1, 2, 2),
    "▌": (0, 0, 1, 2),
    "▐": (1, 0, 2, 2),
    "▘": (0, 0, 1, 1),
    "▝": (1, 0, 2, 1),
    "▖": (0, 1, 1, 2),
    "▗": (1, 1, 2, 2),
}
# From the middle of one edge of the cell, through its centre, to the middle of another.
_ARMS = ("m5 0h-10", "m0 10v-20", "m0 10v-10h5", "m0 10v-10h-5", "m0 -10v10h-5", "m0 -10v10h5")
_ROUND = ("m0 10v-5q0 -5 5 -5", "m0 10v-5q0 -5 -5 -5", "m0 -10v5q0 5 -5 5", "m0 -10v5q0 5 5 5")
FRAMES = {
    char: (path, weight)
    for chars, paths, weight in (
        ("─│┌┐┘└", _ARMS, 1),
        ("╭╮╯╰", _ROUND, 1),
        ("━┃┏┓┛┗", _ARMS, 3),
        ("═║╔╗╝╚", _ARMS, 5),
    )
    for char, path in zip(chars, paths, strict=True)
}


class Run(NamedTuple):
    text: str
    ink: str
    paper: str
    bold: bool


def runs_of(app):
    """Return what the terminal shows, a list of runs for each row."""

    def run(segment):
        style = segment.style
        ink = style.color.get_truecolor().hex if style and style.color else "#c0c0c0"
        paper = style.bgcolor.get_truecolor(foreground=False).hex if style and style.bgcolor else "#000000"
        colours = (paper, ink) if style and style.reverse else (ink, paper)
        return Run(segment.text, *colours, bool(style and style.bold))

    return [[run(segment) for segment in strip] for strip in app.screen._compositor.render_strips()]


def _layers(rows):
    """Return a picture's elements in three layers: the paper that isn't water, shapes, and letters."""
    papers, shapes, letters = [], [], []
    for y, row in enumerate(rows):
        x = 0
        for paper, runs in groupby(row, lambda run: run.paper):
            cells = sum(cell_len(run.text) for run in runs)
            papers += [_box(x, y, cells, 1, paper)] * (paper != NIGHT.water)
            x += cells
        x = 0
        for run in row:
            for piece in _pieces(run.text):
                if piece[0] in BLOCKS or piece[0] in FRAMES or piece[0] == "░":
                    shapes.append(_shape(x, y, piece, run))
                elif piece != " ":
                    letters.append(_word(x, y, piece, run))
                x += cell_len(piece)
    return papers, shapes, letters


def _timed(layer, times):
    """Write each element of a layer once, in a group that shows in the frames that have it."""
    frames = defaultdict(set)
    for number, elements in enumerate(layer):
        for element in elements:
            frames[element].add(number)
    groups = defaultdict(list)
    for element, numbers in frames.items():
        groups[frozenset(numbers)].append(element)
    for numbers, elements in groups.items():
        if len(numbers) == len(layer):
            yield "".join(elements)
            continue
        changes = [n for n in range(len(layer)) if n == 0 or (n in numbers) != (n - 1 in numbers)]
        values = ";".join("inline" if n in numbers else "none" for n in changes)
        moments = ";".join(f"{times[n] / times[-1]:.4g}" for n in changes)
        timing = f'values="{values}" keyTimes="{moments}" dur="{times[-1]:.1f}s" repeatCount="indefinite"'
        hidden = ' display="none"' * (0 not in numbers)
        switch = f'<animate attributeName="display" calcMode="discrete" {timing}/>'
        yield f"<g{hidden}>{switch}{''.join(elements)}</g>"


def svg(frames, times, title):
    """`times` has the second at which each frame begins, and then the one at which the last ends."""
    papers, shapes, letters = (_timed(layer, times) for layer in zip(*map(_layers, frames), strict=True))
    rows = frames[0]
    width, height = sum(cell_len(run.text) for run in rows[0]) * WIDE, len(rows) * HIGH
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" fill="{NIGHT.water}"/>',
            '<g shape-rendering="crispEdges">',
            *papers,
            *shapes,
            f'</g><g font-family="{FONTS}" font-size="16.6" text-anchor="middle">',
            *letters,
            "</g></svg>\n",
        ]
    )


def _pieces(text):
    """Split into ASCII words, stretches of one block or line, and single signs."""
    return [match[0] for match in re.finditer(r"[!-~]+|([▀▄█░─━═])\1*|.", text)]


def _box(x, y, width, height, colour, more=""):
    outline = f"M{x * WIDE:g} {y * HIGH:g}h{width * WIDE:g}v{height * HIGH:g}H{x * WIDE:g}"
    return f'<path d="{outline}" fill="{colour}"{more}/>'


def _shape(x, y, piece, run):
    if piece[0] == "░":
        return _box(x, y, len(piece), 1, run.ink, ' opacity=".2"')
    if piece[0] in BLOCKS:
        left, top, right, bottom = (half / 2 for half in BLOCKS[piece[0]])
        size = (right - left) * len(piece), bottom - top
        return _box(x + left, y + top, *size, run.ink)
    path, weight = FRAMES[piece[0]]
    path = "".join(f"M{(x + n + 0.5) * WIDE:g} {(y + 0.5) * HIGH:g}{path}" for n in range(len(piece)))
    # A double line is a broad one with a thin one of paper along it.
    strokes = [(run.ink, weight), *[(run.paper, 2)] * (weight == 5)]
    return "".join(f'<path d="{path}" fill="none" stroke="{ink}" stroke-width="{n}"/>' for ink, n in strokes)


def _word(x, y, piece, run):
    cells = cell_len(piece)
    more = ' font-weight="bold"' * run.bold + f' textLength="{cells * WIDE}"' * (len(piece) > 1)
    # Without the selector, telephones draw suits and arrows as emoji.
    text = escape(piece) + "\ufe0e" * (piece in "♣♦♥♠▶◀")
    return f'<text x="{(x + cells / 2) * WIDE:g}" y="{y * HIGH + 15}" fill="{run.ink}"{more}>{text}</text>'


class Player:
    """Follows the hints on a real screen."""

    def __init__(self, app, pilot):
        self.app, self._pilot = app, pilot

    @property
    def showing(self):
        return self.app.table and self.app.table.has_heard and self.app.table.showing

    async def until(self, condition):
        while not condition():
            await asyncio.sleep(0.02)

    async def skip_to_my_turn(self):
        """Return False if the game ends first."""
        await self.until(lambda: self.showing)
        while not (self.showing.table.choice.has_moves or self.showing.view["outcome"]):
            await self._pilot.press("end")
        return not self.showing.view["outcome"]

    async def move(self, seconds=0):
        """Make the hinted move with the arrows and Enter, taking so long over each key."""
        choice = self.showing.table.choice
        words = (await asyncio.to_thread(self.app.running.control.call, "hint"))["hint"]["move"]
        picks = next(offer["picks"] for offer in self.showing.view["offers"] if offer["words"] == words)
        wanted = [*map(spot_of, picks), Pickable(action("", "move", *words)).button]
        while self.showing.table.choice is choice:
            await asyncio.sleep(seconds * (3 if choice.cursor in wanted else 1))
            self.app.post_message(events.Key("enter" if choice.cursor in wanted else "right", None))
            await self._pilot.pause(0)

    async def reach_the_middle(self):
        """Play on until the table is worth a picture. Return False if the game ends first."""
        while await self.skip_to_my_turn():
            me, *others = self.showing.view["seats"]
            asking = self.showing.view["offers"][0]["words"][0] == "ask"
            if asking and 4 <= me["cards"] <= 9 and any(other["points"] for other in others):
                return True
            await self.move()
        return False


async def still(player):
    await asyncio.sleep(0.5)
    return [runs_of(player.app)], [0, 1]


async def film(player):
    """Return the next seconds of play, as they are shown, if the player is given a card and draws one."""

    async def play():
        while True:
            await player.until(lambda: player.showing.table.choice.has_moves)
            await player.move(0.25)

    await asyncio.sleep(0.5)
    frames, times, began, told = [], [], time.monotonic(), len(player.showing.story.lines)
    playing = asyncio.create_task(play())
    while (now := time.monotonic() - began) < FILM_SECONDS or player.showing.table.flight:
        if (rows := runs_of(player.app)) not in frames[-1:]:
            frames.append(rows)
            times.append(now if times else 0)
        await asyncio.sleep(_SECONDS_A_FRAME)
    playing.cancel()
    story = " ".join(line.text for line in list(player.showing.story.lines)[told:])
    return (frames, [*times, now + 1]) if "gives you" in story and "You draw" in story else None


PICTURES = {"play.svg": ("go-fish", FILM_SIZE, film), "ticking.svg": ("go-ticking", STILL_SIZE, still)}


async def _shoot(running, size, camera):
    app = TableApp(running, "utf-8")
    async with app.run_test(size=size) as pilot:
        player = Player(app, pilot)
        return await camera(player) if await player.reach_the_middle() else None


def picture_of(game, size, camera):
    while True:
        with tempfile.TemporaryDirectory() as home:
            Preferences(Home(home)).offered_lesson(game)
            running = start(Plan(home=home, name="Ann", game=game, bots=2))
            try:
                if shot := asyncio.run(_shoot(running, size, camera)):
                    return svg(*shot, "Ann plays against two computer players")
            finally:
                running.stop()


if __name__ == "__main__":
    for name in ("NO_COLOR", "COLORFGBG"):
        os.environ.pop(name, None)
    os.environ["COLORTERM"] = "truecolor"
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs"
    for name, table in PICTURES.items():
        (folder / name).write_text(picture_of(*table), encoding="utf-8", newline="\n")
        print(folder / name)
