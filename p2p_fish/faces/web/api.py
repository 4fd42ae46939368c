"""The requests that the page makes. docs/browsers.md lists them."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from aiohttp import web

from p2p_fish.faces.text.sentences import game_title, waiting
from p2p_fish.faces.text.verdicts import verdict
from p2p_fish.faces.web import game_choice, past, web_limits
from p2p_fish.faces.web.allowed_commands import BrowserCommand, Sit, control_words, plan_for
from p2p_fish.faces.web.browser import NAMELESS_WATCHER, Browser
from p2p_fish.faces.web.entrance import Allowances
from p2p_fish.faces.web.guards import Guards, as_json, own_host, pay_for_work, read
from p2p_fish.faces.web.invitation import PRIVACY, joining_address, qr_svg
from p2p_fish.faces.web.refusals import Refused, for_a_browser
from p2p_fish.faces.web.site import Site
from p2p_fish.faces.web.static import Static
from p2p_fish.faces.web.tables import Tables
from p2p_fish.node.history.archive import Unfinished
from p2p_fish.view.status import Status

_COOKIE_SECONDS = 400 * 86400  # the longest that browsers allow
_FOR_THIS_COMPUTER = ("pid", "address", "join_command")


class _Enter(msgspec.Struct):
    invitation: str | None = None
    code: str = ""


class _Name(msgspec.Struct):
    name: str


class Api:
    def __init__(self, site: Site, tables: Tables) -> None:
        self._site = site
        self._tables = tables
        self._guards = Guards(site)
        self._arrivals = Allowances(web_limits.ARRIVALS)
        # A thread each, so that however much of this is asked for, the loop goes on serving the games.
        self._estimating, self._auditing = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guards.around], client_max_size=web_limits.REQUEST)
        app.router.add_post("/api/enter", self._enter)
        for method, name, handler in (
            ("GET", "state", self._state),
            ("POST", "name", self._name),
            ("GET", "games", self._games),
            ("POST", "setup", self._setup),
            ("POST", "lesson", self._lesson),
            ("GET", "tables", lambda request, browser: self._tables.listed()),
            ("POST", "sit", self._sit),
            ("POST", "command", self._command),
            ("GET", "qr.svg", self._qr),
            ("GET", "history", self._history),
            ("GET", "replay", self._replay),
            ("GET", "record", self._record),
        ):
            app.router.add_route(method, f"/api/{name}", self._guards.invited(handler))
        app.router.add_get("/{file:.*}", Static().serve)
        return app

    async def _enter(self, request: web.Request) -> web.Response:
        door, address = self._site.door, request.remote or ""
        wish, browser = await read(request, _Enter), self._guards.browser(request)
        if not (browser and browser.note.welcome):
            if wish.invitation is None:
                door.check_code(wish.code, address)
            else:
                door.check_invitation(wish.invitation)
        if browser:
            cookie, browser.note.welcome = request.cookies[door.cookie], True
            browser.save()
        elif self._arrivals.take(address):
            cookie = self._site.browsers.add(address, request.headers.get("User-Agent", ""))
        else:
            raise Refused(429, "This device has come in many times: let it keep cookies, and try again.")
        response = as_json({})
        response.set_cookie(door.cookie, cookie, max_age=_COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    async def _state(self, request: web.Request, browser: Browser) -> object:
        if browser.note.way_back and not browser.has_seat:
            await self._site.browsers.make_room_for_a_seat()
            browser.come_back()
        cursor = request.query.get("cursor", "")
        await browser.feed.wait(cursor)
        status = browser.status
        table = self._site.table_id(joining_address(status)) if status else None
        invitation = self._site.invitation(table, own_host(request))
        return {
            **browser.feed.since(cursor),
            "name": browser.note.name,
            "names": [] if status else [each for each in browser.home.names() if each != NAMELESS_WATCHER],
            "suggested_name": browser.suggested_name,
            "privacy": PRIVACY,
            # The whole query, so that the picture is fetched again when the invitation changes.
            "invitation": invitation._asdict() | {"qr": f"/api/qr.svg?{invitation.url.partition('?')[2]}"},
            "seat": status and _seat(status) | {"table": table},
            "returning": not status and (browser.has_seat or bool(browser.note.way_back)),
            "ended": browser.ended,
            "unfinished": [_unfinished(game) for game in browser.unfinished()],
        }

    async def _name(self, request: web.Request, browser: Browser) -> None:
        browser.rename((await read(request, _Name)).name)

    async def _games(self, request: web.Request, browser: Browser) -> object:
        return await _on(self._estimating, game_choice.games)

    async def _setup(self, request: web.Request, browser: Browser) -> object:
        return await _on(self._estimating, game_choice.setup, await read(request, game_choice.GameChoice))

    async def _lesson(self, request: web.Request, browser: Browser) -> object:
        return await _on(self._estimating, game_choice.lesson, await read(request, game_choice.GameChoice))

    async def _sit(self, request: web.Request, browser: Browser) -> None:
        plan = plan_for(await read(request, Sit), browser, self._site.door)
        pay_for_work(browser)
        await self._site.browsers.make_room_for_a_seat()
        await browser.sit(plan)

    async def _command(self, request: web.Request, browser: Browser) -> object:
        command, *args = control_words(await read(request, BrowserCommand), browser.status)
        reply = await browser.call(command, args)
        return {"hint": reply["hint"]} if "hint" in reply else {}

    async def _qr(self, request: web.Request, browser: Browser) -> object:
        if table := request.query.get("t"):
            self._site.door.table_address(table)
        url = self._site.invitation(table, own_host(request)).url
        return web.Response(body=qr_svg(url), content_type="image/svg+xml")

    async def _history(self, request: web.Request, browser: Browser) -> object:
        return await asyncio.to_thread(past.history, browser.home, browser.name)

    async def _replay(self, request: web.Request, browser: Browser) -> object:
        pay_for_work(browser)
        return await _on(self._auditing, past.replay, browser.home, browser.name, _back(request))

    async def _record(self, request: web.Request, browser: Browser) -> object:
        pay_for_work(browser)
        record = await asyncio.to_thread(past.record, browser.home, browser.name, _back(request))
        return web.Response(body=record, headers={"Content-Disposition": 'attachment; filename="game.fish"'})


async def _on(thread: ThreadPoolExecutor, work: Callable[..., object], *args: object) -> object:
    return await asyncio.wrap_future(thread.submit(work, *args))


def _back(request: web.Request) -> str:
    return request.query.get("back", "0")


def _seat(status: Status) -> dict[str, Any]:
    return {"status": _shown(status), "waiting": waiting(status), "verdict": verdict(status)}


def _shown(status: Mapping[str, Any]) -> dict[str, Any]:
    shown = {key: value for key, value in status.items() if key not in _FOR_THIS_COMPUTER}
    shown["warnings"] = [for_a_browser(each) for each in status.get("warnings", [])]
    if meanwhile := status.get("meanwhile"):
        shown["meanwhile"] = _shown(meanwhile)
    return shown


def _unfinished(game: Unfinished) -> dict[str, Any]:
    return {
        "id": game.id,
        "table": game.table,
        "title": game_title(game.game),
        "players": game.players,
        "others": game.others,
    }
