"""All that the serving computer's user can tell the server, in words, from a terminal or the host's page."""

import asyncio
import os
import secrets
import time

from msgspec.structs import replace

from p2p_fish import clock
from p2p_fish.client.web import STOP, WHO, Visitor, web_folder
from p2p_fish.errors import FishError
from p2p_fish.faces.web.host import results
from p2p_fish.faces.web.host.classroom import EVENING_SECONDS, Classroom
from p2p_fish.faces.web.people import admission
from p2p_fish.faces.web.people.browser import Browser
from p2p_fish.faces.web.people.decks import Decks
from p2p_fish.faces.web.people.notes import no_such_player
from p2p_fish.faces.web.people.player import Player, checked_name
from p2p_fish.faces.web.shapes import Seating
from p2p_fish.faces.web.site import Site
from p2p_fish.faces.web.wire.conversation import decode
from p2p_fish.locale.messages import Message, listed
from p2p_fish.text import MAX_CHAT, MAX_NAME, clean


class Commands:
    def __init__(self, site: Site, stop: asyncio.Event, host_port: int) -> None:
        self.heard = clock.now()
        self.site = site
        self.classroom = Classroom(site)
        self.decks = Decks(web_folder(site.home))
        self._keys = [secrets.token_urlsafe(32)]  # they open the host's page, for this run only
        self._tickets: list[str] = []  # each makes one more key
        self._host_page = f"http://127.0.0.1:{host_port}/"
        self._stop = stop

    @property
    def since(self) -> float:
        """When this lesson or evening began."""
        return max(self.site.door.kept.since, time.time() - EVENING_SECONDS)

    def opens(self, key: str, ticket: str) -> bool:
        if _is_among(ticket, self._tickets):
            self._tickets.remove(ticket)
            self._keys.append(key)
        return _is_among(key, self._keys)

    async def run(self, words: list[str]) -> object:
        site, self.heard = self.site, clock.now()
        match words:
            case ["pid"]:
                return os.getpid()
            case ["host-url"]:
                return f"{self._host_page}#k={self._keys[0]}"
            case ["host-ticket"]:  # other users can read the command line by which a browser is opened
                self._tickets.append(ticket := secrets.token_urlsafe(32))
                return f"{self._host_page}#i={ticket}"
            case ["invitation", *address]:
                return site.invitation(site.table_id(site.current(address[0])) if address else None)
            case ["visitors"]:
                return [visitor for browser, visitor in self._visitors() if browser.note.welcome]
            case ["requests"]:
                return [
                    [each["actions"][0]["words"][1], each["text"]] for each in admission.for_the_host(site)
                ]
            case ["tables"]:
                groups = site.door.kept.groups
                return [
                    {
                        "table": each.title,
                        "players": [player.note.name for player in self.classroom.members(each)],
                    }
                    for each in groups
                ]
            case ["send-away", who]:
                browser, visitor = self._browser(who)
                for player in site.people.held_by(browser):
                    self.classroom.excuse(player)
                await admission.send_away(site, browser)
                return visitor
            case ["allow", "all"]:
                return admission.allow_all(site)
            case ["allow" | "refuse" as verb, who]:
                return admission.decide(site, self._asking(who), verb == "allow")
            case ["stop"]:
                self._stop.set()
            case _:
                await self._change(words)
                site.door.save()
        return None

    async def _change(self, words: list[str]) -> None:
        site, kept = self.site, self.site.door.kept
        match words:
            case ["new-invitation"]:
                site.door.renew()
            case ["game", file]:
                site.offer_game(file)
            case ["talk", "free" | "phrases" | "off" as talk]:
                kept.talk = talk
                kept.seating = kept.seating and replace(kept.seating, talk=kept.talk)
            case ["names", "free" | "given" as names]:
                kept.names = names
                kept.seating = kept.seating and replace(kept.seating, names=kept.names)
            case ["pause", text]:
                kept.pause = clean(text, MAX_CHAT)
            case ["go-on"]:
                kept.pause = None
                if kept.standing is not None:
                    kept.standing, kept.since = None, time.time()
            case ["seat", seating]:
                await self.classroom.start(decode(seating.encode(), Seating))
            case ["start"]:
                await self.classroom.start()
            case ["mix"]:
                await self.classroom.start(kept.seating)
            case ["end"]:
                await self.classroom.end()
                kept.standing = await asyncio.to_thread(results.standing, web_folder(site.home), self.since)
            case ["move", who, table] if table.isdecimal() and len(table) < 4:
                self.classroom.move(self._player(who), int(table))
            case ["cover", who]:
                await self._player(who).seat.call(["person", "covered"])
            case ["rename", who, name]:
                player = self._player(who)
                player.note.name = player.note.given = checked_name(name)
                player.save()
            case ["forget", who]:
                player = self._player(who)
                self.classroom.excuse(player)
                for browser in site.people.holders(player):
                    site.people.take_back(player, browser)
                await player.seat.give_up()
                site.people.forget(player)
            case _:
                other = Message(
                    "web.other-version", "The running web server is of another version: start it again."
                )
                raise FishError(other, STOP)

    def _visitors(self) -> list[tuple[Browser, Visitor]]:
        found = []
        for browser in sorted(self.site.people.browsers, key=lambda each: each.note.number):
            note, players = browser.note, self.site.people.held_by(browser)
            for player in players or [browser.tv]:
                view, name = player.seat.view, player.note.name if players else None
                if browser.is_here or player.seat.is_taken:
                    table, connected = view["table"] if view else None, bool(browser.listeners)
                    found.append(
                        (browser, Visitor(note.number, name, note.address, note.device, connected, table))
                    )
        return found

    def _browser(self, who: str) -> tuple[Browser, Visitor]:
        visitors, who = self._visitors(), clean(who, MAX_NAME)
        found = {browser: visitor for browser, visitor in visitors if str(visitor.number) == who}
        found = found or {
            browser: visitor
            for browser, visitor in visitors
            if any(
                each.note.is_called(who) and each.note.name == visitor.name
                for each in self.site.people.held_by(browser)
            )
        }
        if not found:
            raise FishError(Message("web.nobody-called", 'No browser is called "{name}".', name=who), WHO)
        if len(found) > 1:
            raise _namesakes(list(found))
        return found.popitem()

    def _asking(self, who: str) -> Browser:
        """A browser that asks for a player may be called by that player's name."""
        asking = [each.browser for each in admission.claims(self.site) if each.player.note.is_called(who)]
        if len(asking) > 1:
            raise _namesakes(asking)
        return asking[0] if asking else self._browser(who)[0]

    def _player(self, who: str) -> Player:
        """`who` is an id or a name, or the number of a browser that has one player."""
        people = self.site.people
        found = [each for each in people.players.values() if each.id == who or each.note.is_called(who)]
        found = [each for each in found if each.is_here or each.seat.is_taken] or found
        found = found or [
            player
            for each in people.browsers
            if str(each.note.number) == who
            for player in people.held_by(each)
        ]
        if not found:
            raise no_such_player(who)
        if len(found) > 1:
            raise _namesakes([browser for each in found for browser in people.holders(each)])
        return found[0]


def _is_among(secret: str, known: list[str]) -> bool:
    return any(secrets.compare_digest(secret.encode(), each.encode()) for each in known)


def _namesakes(browsers: list[Browser]) -> FishError:
    numbers = listed([str(each.note.number) for each in browsers], "or")
    return FishError(
        Message(
            "web.namesakes",
            "More than one browser has that name: give its number, {numbers}.",
            numbers=numbers,
        )
    )
