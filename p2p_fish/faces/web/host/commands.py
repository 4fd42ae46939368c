"""All that the serving computer's user can tell the server, in words, from a terminal or the host's page."""

import asyncio
import os

from p2p_fish import clock
from p2p_fish.actions import action
from p2p_fish.client.web import STOP, Visitor
from p2p_fish.errors import FishError
from p2p_fish.faces.web.people import admission
from p2p_fish.faces.web.people.browser import Browser
from p2p_fish.faces.web.site import Site
from p2p_fish.locale.messages import Message, listed
from p2p_fish.text import MAX_NAME, clean, fold

_WHO = action(Message("action.web-who", "List the browsers"), "web", "--who")


class Commands:
    def __init__(self, site: Site, stop: asyncio.Event) -> None:
        self.heard = clock.now()
        self._site = site
        self._stop = stop

    async def run(self, words: list[str]) -> object:
        site, self.heard = self._site, clock.now()
        match words:
            case ["pid"]:
                return os.getpid()
            case ["invitation", *address]:
                return site.invitation(site.table_id(site.current(address[0])) if address else None)
            case ["new-invitation"]:
                site.door.renew()
            case ["game", file]:
                site.offer_game(file)
            case ["visitors"]:
                return [visitor for browser, visitor in self._visitors() if browser.note.welcome]
            case ["send-away", who]:
                browser, visitor = self._called(who)
                await admission.send_away(site, browser)
                return visitor
            case ["stop"]:
                self._stop.set()
            case _:
                raise FishError(
                    Message(
                        "web.other-version", "The running web server is of another version: start it again."
                    ),
                    STOP,
                )
        site.changed()
        return None

    def _visitors(self) -> list[tuple[Browser, Visitor]]:
        found = []
        for browser in sorted(self._site.people.browsers, key=lambda each: each.note.number):
            note, players = browser.note, self._site.people.held_by(browser)
            for player in players or [browser.tv]:
                view, name = player.seat.view, player.note.name if players else None
                if browser.is_here or player.seat.is_taken:
                    table = view["table"] if view else None
                    found.append(
                        (
                            browser,
                            Visitor(
                                note.number, name, note.address, note.device, bool(browser.listeners), table
                            ),
                        )
                    )
        return found

    def _called(self, who: str) -> tuple[Browser, Visitor]:
        visitors, who = self._visitors(), clean(who, MAX_NAME)
        found = {browser: visitor for browser, visitor in visitors if str(visitor.number) == who}
        found = found or {
            browser: visitor for browser, visitor in visitors if fold(visitor.name or "") == fold(who) != ""
        }
        if not found:
            raise FishError(Message("web.nobody-called", 'No browser is called "{name}".', name=who), _WHO)
        if len(found) > 1:
            numbers = listed([str(each.number) for each in found.values()], "or")
            raise FishError(
                Message(
                    "web.namesakes",
                    "More than one browser has that name: give its number, {numbers}.",
                    numbers=numbers,
                )
            )
        return found.popitem()
