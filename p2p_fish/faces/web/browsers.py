"""All the browsers that have been let in, and the room that there is for them and their seats."""

import asyncio
import contextlib
import hashlib
import itertools
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec

from p2p_fish.errors import FishError
from p2p_fish.faces.web import web_limits
from p2p_fish.faces.web.browser import NOTE_FILE, Browser, BrowserNote, Computer
from p2p_fish.faces.web.refusals import Refused
from p2p_fish.faces.web.remote import Visitor
from p2p_fish.locale.messages import listed
from p2p_fish.store.home import cannot_write
from p2p_fish.text import MAX_NAME, clean, fold

_STILL_PLAYING_SECONDS = 12 * 3600
_DEVICES = {
    "TV|AFT[A-Z]|Tizen|Web0S": "TV",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac or iPad",
    "Windows": "Windows",
    "Linux": "Linux",
}


class Browsers:
    def __init__(self, folder: Path, computer: Computer) -> None:
        self._folder = folder
        self._computer = computer
        self._all: dict[str, Browser] = {}  # by a hash of the cookie, which is also the folder's name
        for file in folder.glob(f"*/{NOTE_FILE}"):
            with contextlib.suppress(OSError, msgspec.DecodeError):
                note = msgspec.json.decode(file.read_bytes(), type=BrowserNote)
                self._all[file.parent.name] = Browser(file.parent, note, computer)

    def __iter__(self) -> Iterator[Browser]:
        return iter(list(self._all.values()))

    def with_cookie(self, cookie: str) -> Browser | None:
        return self._all.get(_key(cookie))

    def add(self, address: str, user_agent: str) -> str:
        """Let a new browser in, and return its cookie."""
        if len(self._all) >= web_limits.BROWSERS:
            self._forget_one()
        cookie, taken = secrets.token_urlsafe(24), {each.note.number for each in self}
        number = next(each for each in itertools.count(1) if each not in taken)
        device = next((name for sign, name in _DEVICES.items() if re.search(sign, user_agent)), "browser")
        folder = self._folder / _key(cookie)
        try:
            folder.mkdir(mode=0o700, parents=True)
        except OSError as error:
            raise cannot_write(self._folder, error) from None
        browser = Browser(folder, BrowserNote(number, address, device, time.time()), self._computer)
        browser.save()
        self._all[folder.name] = browser
        return cookie

    def visitors(self) -> dict[Browser, Visitor]:
        here = [each for each in self if each.note.welcome and (_is_connected(each) or each.has_seat)]
        return {each: _visitor(each) for each in sorted(here, key=lambda each: each.note.number)}

    def called(self, who: str) -> tuple[Browser, Visitor]:
        visitors, wanted = self.visitors().items(), fold(clean(who, MAX_NAME))
        found = [each for each in visitors if str(each[1].number) == wanted]
        found = found or [each for each in visitors if fold(each[1].name or "") == wanted != ""]
        if not found:
            raise FishError(
                f'No browser is called "{clean(who, MAX_NAME)}": `p2p-fish web --who` lists them.'
            )
        if len(found) > 1:
            numbers = listed([str(visitor.number) for _, visitor in found], "or")
            raise FishError(f"More than one browser has that name: give its number, {numbers}.")
        return found[0]

    async def send_away(self, browser: Browser) -> None:
        """It keeps its names and history, in case it is invited again."""
        browser.note.welcome = False
        browser.feed.changed()
        with contextlib.suppress(FishError):
            await browser.call("leave", ())
        await browser.put_away()
        browser.note.way_back = None
        browser.save()

    async def make_room_for_a_seat(self) -> None:
        while len(seated := [each for each in self if each.has_seat]) >= web_limits.SEATS:
            spare = [each for each in seated if each.note.solo and not _is_connected(each)]
            if not spare:
                raise Refused(
                    503, f"All {web_limits.SEATS} of this computer's seats are taken: try again later."
                )
            await max(spare, key=lambda each: each.quiet_for).put_away()

    def return_to_tables(self) -> None:
        """After a restart. Other people may be waiting, so this doesn't wait for a phone to be unlocked."""
        awaited = [each for each in self if each.note.way_back and not each.note.solo]
        for browser in [each for each in awaited if each.quiet_for < _STILL_PLAYING_SECONDS][
            : web_limits.SEATS
        ]:
            browser.note.seen = time.time() - web_limits.CONNECTED
            browser.come_back()

    async def put_away_unattended(self) -> None:
        await asyncio.gather(*(each.put_away() for each in self if each.quiet_for > web_limits.UNATTENDED))

    def close(self) -> None:
        for browser in self:
            browser.let_go()

    def _forget_one(self) -> None:
        def is_stale(browser: Browser) -> bool:
            matters = browser.note.welcome and browser.note.name
            return not browser.has_seat and browser.quiet_for > (
                web_limits.FORGOTTEN if matters else web_limits.CONNECTED
            )

        oldest = max(filter(is_stale, self), key=lambda each: each.quiet_for, default=None)
        if oldest is None:
            raise Refused(
                503,
                f"This computer has room for {web_limits.BROWSERS} browsers: ask the person at it for help.",
            )
        del self._all[oldest.home.path.name]
        shutil.rmtree(oldest.home.path, ignore_errors=True)


def _key(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()[:32]


def _is_connected(browser: Browser) -> bool:
    return browser.quiet_for < web_limits.CONNECTED


def _visitor(browser: Browser) -> Visitor:
    note, status = browser.note, browser.status
    table = status["table"] if status else None
    return Visitor(note.number, note.name, note.address, note.device, _is_connected(browser), table)
