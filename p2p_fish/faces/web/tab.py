"""One open page of a player's browser or a TV, and all that it is shown."""

import asyncio
import functools
from collections.abc import Callable

import segno
from aiohttp import web

from p2p_fish.client.invitation import MARGIN, PRIVACY, Invitation
from p2p_fish.client.languages import best_language, language_names
from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits, talk
from p2p_fish.faces.web.people import admission
from p2p_fish.faces.web.people.browser import Browser, device_of
from p2p_fish.faces.web.people.player import Player
from p2p_fish.faces.web.people.register import FULL
from p2p_fish.faces.web.shapes import (
    Hello,
    InvitationView,
    Locked,
    PlayerState,
    Push,
    SeatUpdate,
    State,
    Wishes,
)
from p2p_fish.faces.web.site import Site
from p2p_fish.faces.web.wire.files import own_host
from p2p_fish.locale.messages import Message
from p2p_fish.view.model import TableView

_SHORTEST_KEY = 32
_LANGUAGES = language_names()
PAUSE = Message("web.pause", "The host has paused all the games.")
_UNINVITED = Message("web.uninvited", "You need an invitation: scan the QR code, or type the code under it.")
_OLD_INVITATION = Message(
    "web.old-invitation", "That invitation is no longer good: scan the QR code again, or type the code."
)


class Tab:
    def __init__(self, site: Site, request: web.Request, hello: Hello) -> None:
        if len(hello.key) < _SHORTEST_KEY:
            raise FishError(_UNINVITED)
        self.site = site
        self.id = hello.tab
        self.address, self._host = request.remote or "", own_host(request)
        self.changed = asyncio.Event()
        self.browser: Browser | None = None  # once it is known, and there is room for this page
        self.players: dict[str, Player] = {}  # those whom it shows, and its TV
        self._key, self._device = hello.key, device_of(request.headers.get("User-Agent", ""))
        self._cookie = request.cookies.get(site.door.cookie, "")
        self._invitation = hello.invitation
        self._has_code = False
        self._refusal: str = _OLD_INVITATION if hello.invitation else _UNINVITED
        self._cursors, self._told = hello.cursors, set[str]()
        self._rules: object = None  # those of the host that change a view
        self._shown: State | None = None
        self._wake: Callable[[], None] = self.changed.set
        self.explain = site.explain
        self.wish(hello.wishes)
        site.listeners.add(self._wake)
        self.hear()

    @property
    def is_in(self) -> bool:
        return bool(self.browser and self.browser.note.welcome)

    def wish(self, wishes: Wishes) -> None:
        self.wishes, self.language = wishes, best_language(wishes.languages)
        self._shown = None
        self.speak()

    def speak(self) -> None:
        for player in self.players.values():
            chosen = player.note.settings.get("language")
            player.speak(best_language([chosen]) if chosen and isinstance(chosen, str) else self.language)

    def enter(self, code: str) -> None:
        if not self.browser:
            self.site.door.check_code(code, self.address)
            self._has_code = True
            self.hear()

    def hear(self) -> None:
        if not self.browser:
            self._come_in()
        if self.browser:
            self.browser.hear()
        for player in self.players.values():
            player.hear()

    def close(self) -> None:
        self.site.listeners.discard(self._wake)
        self.site.tables.onlookers.discard(self._wake)
        for player in self.players.values():
            player.listeners.discard(self._wake)
        if self.browser:
            self.browser.listeners.discard(self._wake)
            self.site.pages -= 1
            self.site.tables.screens.pop(self._wake, None)

    def news(self) -> Push:
        self.gather()
        push: Push = {}
        if (rules := (self.site.door.kept.talk, self.site.door.kept.in_class)) != self._rules:
            self._rules, self._told = rules, set()
        if (state := self._state()) != self._shown:
            self._shown = push["state"] = state
        for id_, player in self.players.items():
            if id_ not in self._told or self._cursors[id_] != player.seat.feed.cursor:
                push.setdefault("seats", []).append(self._update(player))
        return push

    def gather(self) -> None:
        """Follow the players whose keys the browser holds now."""
        tables, browser = self.site.tables, self.browser if self.is_in else None
        held = [*self.site.people.held_by(browser), *[browser.tv] * bool(self.wishes.tv)] if browser else []
        tables.look(self._wake, bool(browser and (self.wishes.tables or self.wishes.tv)))
        if browser and self.wishes.tv:
            tables.screens[self._wake] = (browser.tv, self.wishes.tv)
        else:
            tables.screens.pop(self._wake, None)
        if held == list(self.players.values()):
            return
        for player in self.players.values():
            player.listeners.discard(self._wake)
        self.players, self._told = {each.id: each for each in held}, set()
        self.speak()
        for player in held:
            player.listeners.add(self._wake)
            player.hear()
            player.seat.come_back()

    def _come_in(self) -> None:
        """One who is turned away for want of room is tried again at each heartbeat."""
        site, before = self.site, self._refusal
        try:
            browser = site.people.with_key(self._key, self._cookie)
            if not (browser or self._has_code or site.door.admits(self._invitation)):
                return
            if site.pages >= limits.PAGES + (limits.SEATS if browser else 0):
                raise FishError(FULL)
            browser = browser or admission.let_in(site, self._key, self.address, self._device)
            if len(browser.listeners) >= limits.TABS:
                raise FishError(
                    Message("web.many-tabs", "This page is open too many times: close some of its tabs.")
                )
        except FishError as error:
            self._refusal = site.explain(error).message
        else:
            self.browser, browser.note.address = browser, self.address
            browser.listeners.add(self._wake)
            site.pages += 1
        if self.browser or self._refusal != before:
            self.changed.set()

    def as_allowed(self, view: TableView) -> TableView:
        """The host may switch talk off, and in a class it is the host who sends people away."""
        kept = self.site.door.kept
        actions = [each for each in view["actions"] if not (kept.in_class and each["words"][0] == "kick")]
        return view | {"may_talk": view["may_talk"] and kept.talk != "off", "actions": actions}

    def _update(self, player: Player) -> SeatUpdate:
        feed, view, mode = player.seat.feed, player.seat.view, self.site.door.kept.talk
        news, fresh, reset = feed.since(self._cursors.get(player.id, ""))
        self._cursors[player.id] = feed.cursor
        self._told.add(player.id)
        if view:
            view = self.as_allowed(view)
            news = talk.as_heard(news, mode, view["you"], player.note.language)
        return SeatUpdate(
            player=player.id, view=view, news=news, fresh=fresh, reset=reset, cursor=feed.cursor
        )

    def _state(self) -> State:
        site, kept, browser = self.site, self.site.door.kept, self.browser if self.is_in else None
        looks = self._wake in site.tables.onlookers
        return {
            "locked": None if browser else self.locked(),
            "language": self.language,
            "languages": [{"id": code, "label": name} for code, name in _LANGUAGES.items()],
            "players": [self._player(each) for each in site.people.held_by(browser)] if browser else [],
            "names": kept.names,
            "talk": kept.talk,
            "phrases": talk.PHRASES,
            "privacy": PRIVACY,
            "invitation": self._invite(None) if browser else None,
            "notices": list(admission.notices_for(site, browser, admission.claims(site))) if browser else [],
            "pause": (kept.pause or PAUSE) if browser and kept.pause is not None else None,
            "standing": kept.standing if browser else None,
            "tables": site.tables.rows if looks else None,
            "tables_problem": site.tables.problem if looks else "",
        }

    def locked(self) -> Locked:
        if not self.browser:
            return {"text": self._refusal, "asks_code": self._refusal in (_UNINVITED, _OLD_INVITATION)}
        number = self.browser.note.number
        sent_away = Message(
            "web.sent-away",
            "The person at the computer has sent you away, and only they can let you back in. "
            "This is device {number}.",
            number=number,
        )
        held = Message(
            "web.held",
            "Ask the person at the computer to let you in. This is device {number}.",
            number=number,
        )
        return {"text": sent_away if self.browser.note.sent_away else held, "asks_code": False}

    def _player(self, player: Player) -> PlayerState:
        seat, table = player.seat, self.site.table_of(player)
        return {
            "id": player.id,
            "name": player.name,
            "settings": player.note.settings,
            "decks": player.decks.listed(),
            "seated": bool(seat.view),
            "returning": seat.is_taken and not seat.view,
            "table": table,
            "invitation": self._invite(table) if table else None,
            "ended": seat.ended.as_json() if seat.ended else None,
            "unfinished": player.unfinished(),
        }

    def _invite(self, table: str | None) -> InvitationView:
        return invitation_view(self.site.invitation(table, self._host))


@functools.lru_cache(maxsize=64)
def invitation_view(invitation: Invitation) -> InvitationView:
    picture = segno.make_qr(invitation.url).svg_data_uri(border=MARGIN, light="#fff", omitsize=True)
    return {"url": invitation.url, "address": invitation.address, "code": invitation.code, "qr": picture}
