"""The page's own files, and what every request must pass and every response carries."""

import functools
import html
import json
from collections.abc import Mapping
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from p2p_fish.client import cards
from p2p_fish.client.languages import best_language, page_catalog
from p2p_fish.client.network import Allowance
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.door import Allowances
from p2p_fish.locale.messages import Message, worded

PAGE = Path(__file__).parents[1] / "page"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self' ws://{}; manifest-src 'self'; media-src 'self' data: blob:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "p2p-fish",
}
TOO_FAST = Message("web.too-fast", "That was too much at once: wait a moment, and try again.")
_ELSEWHERE = Message("web.elsewhere", "The game answers only at the address on the computer's screen.")
_CROWDED = Message("web.crowded", "Many are coming in at once. This page tries again in a moment.")
_NO_SUCH_PAGE = Message("web.no-page", "There is no such page here.")
_LINK = Message("web.to-the-game", "Go to the game")
_SIGNPOST = (
    '<!doctype html><html lang="{language}"><meta charset="utf-8">'
    '<meta name="color-scheme" content="light dark">'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><title>p2p-fish</title>'
    '<main><h1>p2p-fish</h1><p>{sentence}</p><h2><a href="http://{address}/">{link}</a></h2></main></html>'
)


def page_files(for_host: bool = False) -> dict[str, Path]:
    """Return each file by the path at which it is served. A request never becomes a path."""
    files = {f"/{each.relative_to(PAGE).as_posix()}": each for each in PAGE.rglob("*.*")}
    index = PAGE / ("host/index.html" if for_host else "index.html")
    shown = (
        path
        for path in files
        if not path.endswith((".html", "/types.js")) and (for_host or not path.startswith("/host/"))
    )
    return {"/": index} | {path: files[path] for path in shown}


def application(files: Mapping[str, Path], socket: Handler) -> web.Application:
    async def send(request: web.Request) -> web.FileResponse:
        response = web.FileResponse(files[request.path])
        # aiohttp would send a compressed nothing after "not modified", which spoils the next response.
        if request.method == "GET" and not (request.if_none_match or request.if_modified_since):
            response.enable_compression()
        return response

    app = web.Application(middlewares=[_guard()])
    app.add_routes([web.get("/words/{language}.json", _send_words)])
    app.add_routes([web.get("/socket", socket), *(web.get(path, send) for path in files)])
    app.on_response_prepare.append(_add_headers)
    return app


async def _send_words(request: web.Request) -> web.Response:
    response = web.Response(
        body=_words(best_language([request.match_info["language"]])), content_type="application/json"
    )
    response.enable_compression()
    return response


@functools.cache
def _words(language: str) -> bytes:
    """Return the page's catalog, with the names of the cards."""
    names = {f"card:{name}": worded(cards.card_name(name), language) for name in cards.NAMES}
    return json.dumps({**page_catalog(PAGE, language), **names}).encode()


def own_host(request: web.Request) -> str:
    """Return the address of this computer to which the request came."""
    return _own_address(request).partition(":")[0]


def _own_address(request: web.Request) -> str:
    return ":".join(map(str, request.get_extra_info("sockname") or ()))


def _guard() -> Middleware:
    allowances, first_visits = Allowances(limits.FILES), Allowance(limits.FIRST_VISITS)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site must not reach us through a visitor's browser, by a name of its own or by ours."""
        host, ours = request.headers.get("Host", ""), own_host(request)
        is_ours = host.partition(":")[0] in (ours, *["localhost"] * ours.startswith("127."))
        if not is_ours or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return _signpost(request, 403, _ELSEWHERE)
        if not allowances.take(request.remote or ""):
            return _signpost(request, 429, TOO_FAST)
        if request.path == "/" and not request.if_none_match and not first_visits.take():
            response = _signpost(request, 503, _CROWDED)
            response.headers["Refresh"] = "10"  # the browser tries again by itself, with its invitation
            return response
        try:
            return await handler(request)
        except web.HTTPException as error:
            return _signpost(request, error.status, _NO_SUCH_PAGE)

    return guard


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = request.headers.get("Host", "")
    address = host if host.removeprefix("localhost:").isdecimal() else _own_address(request)
    response.headers.update(_HEADERS | {"Content-Security-Policy": _POLICY.format(address)})


def _signpost(request: web.Request, status: int, sentence: str) -> web.Response:
    tags = request.headers.get("Accept-Language", "").split(",")
    language = best_language([each.partition(";")[0].strip() for each in tags])
    said, link = (html.escape(worded(each, language)) for each in (sentence, _LINK))
    page = _SIGNPOST.format(
        language=language.replace("_", "-"), sentence=said, address=_own_address(request), link=link
    )
    return web.Response(text=page, status=status, content_type="text/html")
