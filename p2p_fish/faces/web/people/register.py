"""All the browsers and players that this computer remembers, and the room that there is for more."""

import contextlib
import itertools
import secrets
import shutil
import time
from pathlib import Path

from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.people.browser import Browser
from p2p_fish.faces.web.people.notes import (
    BrowserNote,
    PlayerNote,
    finish_saving,
    hashed,
    migrate,
    read_notes,
)
from p2p_fish.faces.web.people.player import Computer, Player
from p2p_fish.locale.messages import Message

FULL = Message("web.full", "This computer has no room for more just now: ask the person at it for help.")


class Register:
    def __init__(self, folder: Path, computer: Computer) -> None:
        migrate(folder)
        self._folder = folder
        self._computer = computer
        players, browsers = (
            read_notes(folder / "players", PlayerNote),
            read_notes(folder / "browsers", BrowserNote),
        )
        self.players = {each.name: Player(each, note, computer) for each, note in players}
        self.browsers = [Browser(each, note, computer) for each, note in browsers]

    def with_key(self, key: str, cookie: str) -> Browser | None:
        """A browser of release 2 has only a cookie, which is traded once for its key."""
        wanted = hashed(key)
        if browser := next((each for each in self.browsers if each.note.key == wanted), None):
            return browser
        wanted = hashed(cookie)
        browser = next(
            (each for each in self.browsers if each.folder.name == wanted and not each.note.key), None
        )
        if browser:
            browser.note.key = hashed(key)
            browser.save()
        return browser

    def held_by(self, browser: Browser) -> list[Player]:
        return [self.players[each] for each in browser.note.players if each in self.players]

    def holders(self, player: Player) -> list[Browser]:
        return [each for each in self.browsers if player.id in each.note.players]

    def seated(self) -> list[Player]:
        everyone = [*self.players.values(), *(each.tv for each in self.browsers)]
        return [each for each in everyone if each.seat.is_taken]

    def add_browser(self, key: str, address: str, device: str, welcome: bool) -> Browser:
        if len(self.browsers) >= limits.REMEMBERED:
            self._forget_a_browser()
        taken = {each.note.number for each in self.browsers}
        number = next(each for each in itertools.count(1) if each not in taken)
        note = BrowserNote(number, address, device, time.time(), welcome, hashed(key))
        browser = Browser(self._folder / "browsers" / secrets.token_hex(8), note, self._computer)
        browser.save()
        self.browsers.append(browser)
        return browser

    def add_player(self, name: str, browser: Browser) -> Player:
        self.check_room_in(browser)
        if len(self.players) >= limits.REMEMBERED:
            if not (spare := list(filter(_is_spare, self.players.values()))):
                raise FishError(FULL)
            self.forget(min(spare, key=lambda each: (each.note.has_played, each.note.seen)))
        note = PlayerNote(name, name, seen=time.time())
        player = Player(self._folder / "players" / secrets.token_hex(8), note, self._computer)
        player.save()
        self.players[player.id] = player
        self.hand_over(player, browser)
        return player

    def check_room_in(self, browser: Browser) -> None:
        if len(self.held_by(browser)) >= limits.PLAYERS:
            raise FishError(
                Message(
                    "web.many-players", "This device has as many players as it can hold: choose one of them."
                )
            )

    def hand_over(self, player: Player, browser: Browser) -> None:
        browser.note.players = [*(each.id for each in self.held_by(browser) if each is not player), player.id]
        browser.save()
        browser.changed()

    def take_back(self, player: Player, browser: Browser) -> None:
        browser.note.players.remove(player.id)
        browser.save()
        browser.changed()

    def forget(self, player: Player) -> None:
        del self.players[player.id]
        finish_saving()
        shutil.rmtree(player.home.path, ignore_errors=True)

    def close(self) -> None:
        for player in self.seated():
            player.seat.let_go()
        with contextlib.suppress(FishError):  # when they were last seen
            for browser in (each for each in self.browsers if each.heard > 0):
                browser.save()
                for player in self.held_by(browser):
                    player.save()
        finish_saving()

    def _forget_a_browser(self) -> None:
        """Its players stay, and can be asked for again."""
        idle = [each for each in self.browsers if not each.is_here and not each.tv.seat.is_taken]
        if not (spare := [each for each in idle if all(map(_is_spare, self.held_by(each)))]):
            raise FishError(FULL)
        oldest = min(spare, key=lambda each: each.note.seen)
        self.browsers.remove(oldest)
        finish_saving()
        shutil.rmtree(oldest.folder, ignore_errors=True)


def _is_spare(player: Player) -> bool:
    idle = not (player.is_here or player.seat.is_taken)
    return idle and (not player.note.has_played or player.quiet_for > limits.FORGOTTEN)
