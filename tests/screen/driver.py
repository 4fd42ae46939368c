"""Drives a real screen as a terminal would: key and mouse events in, cells out."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from p2p_fish.faces.screen.frame.widgets import Menu
from p2p_fish.faces.screen.table.felt import Felt

PATIENCE = 100  # less than a test's time limit, so that a failure shows the screen


def on_a_loop(test):
    """Let a test be a coroutine, with no plugin."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Driver:
    def __init__(self, app, pilot):
        self.app = app
        self._pilot = pilot

    @property
    def showing(self):
        return self.app.table and self.app.table.has_heard and self.app.table.showing

    @property
    def view(self):
        return self.showing.view

    @property
    def status(self):
        return self.app.running.control.call("status")["status"]

    @property
    def choice(self):
        return self.showing.table.choice

    def has_told(self, start):
        return any(line.text.startswith(start) for line in self.showing.story.lines)

    @property
    def spots(self):
        return self.app.table.query_one(Felt).canvas.spots

    def strips(self):
        return self.app.screen._compositor.render_strips()

    def lines(self):
        return [strip.text for strip in self.strips()]

    def text(self):
        return "\n".join(self.lines())

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.app.is_running, f"the screen has closed: {vars(self.app).get('_failure')}"
            assert time.monotonic() < deadline, f"still waiting at:\n{self.text()}"
            await asyncio.sleep(0.01)
        return result

    def prose(self):
        """Return the text without the breaks between its rows."""
        return " ".join(self.text().split())

    async def sees(self, text):
        await self.until(lambda: text in self.text())

    async def sees_no(self, text):
        await self.until(lambda: text not in self.text())

    async def settle(self):
        """Let every queued event be handled. Pilot's own wait is for an idle process, which a seat isn't."""
        if self.app.is_running:
            await self._pilot.pause(0)

    async def closes(self):
        await self.until(lambda: not self.app.is_running or self.app._exit)

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, {"slash": "/", "question_mark": "?"}.get(key)))
            await self.settle()

    async def type(self, text):
        for char in text:
            self.app.post_message(events.Key(char if char.isalnum() else "unknown", char))
        await self.settle()

    async def click(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.settle()

    async def click_on(self, text):
        """Click the lowest place where `text` shows, once queued events leave it there."""

        def place():
            rows = [(line, y) for y, line in enumerate(self.lines()) if text in line]
            return rows and (cell_len(rows[-1][0].partition(text)[0]), rows[-1][1])

        before = None
        while (now := await self.until(place)) != before:
            before = now
            await self.settle()
        await self.click(*now)

    async def reaches(self, condition):
        """Skip the showing of play, as the End key does, until the condition holds."""
        while not (
            result := await self.until(lambda: self.showing and (condition() or self.showing.playback.behind))
            and condition()
        ):
            await self.press("end")
        return result

    async def my_move(self):
        await self.reaches(lambda: self.choice.has_moves)

    async def choose(self, label):
        """Go down a menu to this label, and press Enter."""

        def offered():
            menu = self.app.focused
            return isinstance(menu, Menu) and any(label in str(each.prompt) for each in menu.options) and menu

        menu = await self.until(offered)
        while label not in str(menu.highlighted_option.prompt):
            before = menu.current
            await self.press("down")
            await self.until(lambda before=before: menu.current != before)
        await self.press("enter")


@asynccontextmanager
async def driving(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        yield Driver(app, pilot)
