"""A real web server on a thread, and a client that does what the page does."""

import asyncio
import contextlib
import functools
import http.client
import itertools
import json
import secrets
import socket
import threading
import time
import zlib
from concurrent.futures import Future
from urllib.parse import parse_qsl, urlsplit

import aiohttp
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from p2p_fish.client import web as remote
from p2p_fish.faces.web import server
from p2p_fish.faces.web.door import Door
from p2p_fish.faces.web.wire.seal import Seal
from p2p_fish.store.home import Home

PATIENCE = 90
SHORT = {"book": "2", "hand": "21", "end": "all-books"}  # Go Fish, over in a handful of asks
LONG = {"end": "all-books"}


@contextlib.contextmanager
def serve(home, *game_files, interface="127.0.0.1"):
    """Yield the `remote.Web` of a server on loopback. `web.invitation().url` is what its QR code holds."""
    started = Future()
    port = 0 if Door(home / "web").kept.port else free_port()

    def run():
        try:
            options = remote.ServerOptions(str(home), interface, port, [str(each) for each in game_files])
            server.serve(options, lambda: started.set_result(None))
        except BaseException as error:
            started.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    started.result(PATIENCE)
    web = remote.running(Home(home))
    try:
        yield web
    finally:
        if web.answers():
            web.stop()
        thread.join(PATIENCE)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def fetch(url, path, headers=None, source=None):
    """Return the response, with its `body`."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc, None, PATIENCE, source and (source, 0))
    with contextlib.closing(connection):
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        response.body = response.read()
    return response


@functools.cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _run(work):
    return asyncio.run_coroutine_threadsafe(work, _loop()).result(PATIENCE)


class Refusal(Exception):
    def __init__(self, failure):
        super().__init__(failure["error"])
        self.sentence, self.code = failure["error"], failure["code"]


class Page:
    """One browser's tab, which connects again only when it is told to. `pushes` keeps all that came."""

    def __init__(self, url, key=None, *, source=None, headers=None, **wishes):
        self.url, self.source, self.headers, self.wishes = url, source, headers, wishes
        self.brought = dict(parse_qsl(urlsplit(url).fragment))
        self.key = key or self.brought.get("k") or secrets.token_hex(16)
        self.tab, self.numbers = secrets.token_hex(4), itertools.count(1)
        self.player = None  # the id of the one that `view`, `do` and the like are about
        self.views, self.stories, self.cursors, self.replies = {}, {}, {}, {}
        self.pushes, self.sizes, self.arrivals = [], [], {}
        self.beats = True
        self.changed = threading.Condition()
        self.connect()

    @classmethod
    def entered(cls, url, name=None, **more):
        page = cls(url, **more)
        if locked := page.state["locked"]:
            page.close()
            raise Refusal({"error": locked["text"], "code": "locked"})
        if name:
            page.player = page.call("add_player", name=name)["id"]
        return page

    def another_tab(self):
        tab = Page(self.url, self.key, source=self.source)
        tab.player = self.player
        return tab

    def connect(self):
        self.state, self.views, self.stopped, self.closed = None, {}, False, False
        _run(self._connect())
        self.wait(lambda: self.state or self.closed)
        return self

    def close(self):
        _run(self._socket.close())
        self.wait(lambda: self.closed)

    def send(self, message):
        """Return the frames."""
        return _run(self._send(message))

    def send_frame(self, frame):
        _run(self._socket.send_bytes(frame))

    def begin(self, name, /, number=None, **args):
        number = number or next(self.numbers)
        self.send(f"{number} {json.dumps([name, args])}".encode())
        return number

    def reply(self, number):
        self.wait(lambda: number in self.replies or self.closed)
        reply = self.replies.pop(number)
        if "failure" in reply:
            raise Refusal(reply["failure"])
        return reply["answer"]

    def call(self, name, /, **args):
        return self.reply(self.begin(name, **{"player": self.player or ""} | args))

    def do(self, *words, **more):
        return self.call("do", words=words, **{"moment": self.view["moment"] if self.view else ""} | more)

    def sit(self, kind, **wishes):
        """Return the table's id."""
        self.call("sit", kind=kind, **wishes)
        return self.me["table"]

    def tables(self):
        self.call("wish", **self.wishes | {"tables": True})
        return self.wait(lambda: self.state["tables"])

    @property
    def me(self):
        return next(each for each in self.state["players"] if each["id"] == self.player)

    @property
    def view(self):
        return self.views.get(self.player)

    @property
    def news(self):
        return self.stories.get(self.player, [])

    @property
    def hand(self):
        zones = self.view["zones"]
        return next(
            (each["cards"] for each in zones if (each["name"], each["owner"]) == ("hand", self.view["you"])),
            [],
        )

    def wait(self, holds):
        with self.changed:
            found = self.changed.wait_for(holds, PATIENCE)
        assert found, (self.state, self.view)
        return found

    def until(self, holds):
        """Return the view, once there is one that `holds`."""
        return self.wait(lambda: self.view and holds(self.view) and self.view)

    async def _connect(self):
        connector = aiohttp.TCPConnector(local_addr=self.source and (self.source, 0))
        session = aiohttp.ClientSession(connector=connector, headers=self.headers)
        try:
            self._socket = await session.ws_connect(f"http://{urlsplit(self.url).netloc}/socket")
        except BaseException:
            await session.close()
            raise
        own = X25519PrivateKey.generate()
        await self._socket.send_bytes(own.public_key().public_bytes_raw())
        self.seal = Seal(own, await self._socket.receive_bytes(), at_server=False, longest=2**30)
        hello = {"key": self.key, "tab": self.tab, "invitation": self.brought.get("i", ""), "inflates": True}
        await self._send(json.dumps(hello | {"cursors": self.cursors, "wishes": self.wishes}).encode())
        self._reading = asyncio.create_task(self._read(session))

    async def _send(self, message):
        frames = self.seal.wrap(message)
        for frame in frames:
            await self._socket.send_bytes(frame)
        return frames

    async def _read(self, session):
        async with session:
            with contextlib.suppress(OSError):
                async for frame in self._socket:
                    if message := self.seal.unwrap(frame.data):
                        self.sizes.append(len(message))
                        self._take(json.loads(zlib.decompress(message)))
                    elif self.beats:
                        await self._send(b"")
        with self.changed:
            self.closed = True
            self.changed.notify_all()

    def _take(self, push):
        with self.changed:
            self.pushes.append(push)
            self.state = push.get("state") or push.get("host") or push.get("refused") or self.state
            self.stopped = "stopped" in push
            for seat in push.get("seats", ()):
                player = seat["player"]
                # The view comes last, since other threads read it without the lock.
                self.arrivals.setdefault(seat["view"] and seat["view"]["moment"], time.perf_counter())
                self.stories[player] = ([] if seat["reset"] else self.stories[player]) + seat["news"]
                self.cursors[player], self.views[player] = seat["cursor"], seat["view"]
            self.replies |= {each["number"]: each for each in push.get("replies", ())}
            self.changed.notify_all()


def refusal(request, *args, **more):
    """Return the Refusal with which the server answers."""
    try:
        answer = request(*args, **more)
    except Refusal as refused:
        return refused
    raise AssertionError(f"not refused: {answer}")


def seat_together(host, *guests, game="go-fish", **wishes):
    """Return once the cards are dealt, and someone is to move."""
    table = host.sit("host", game=game, players=1 + len(guests), **wishes)
    for guest in guests:
        guest.sit("join", table=table)
    return next_to_move(host, *guests)


def next_to_move(*pages):
    """Return the page whose move it is, once all show the same table. None if the game is over."""

    def settled():
        views = [page.view for page in pages]
        if not all(views) or all(view["outcome"] for view in views):
            return all(views) and [None]
        if len({view["moment"] for view in views}) == 1:
            return [page for page, view in zip(pages, views, strict=True) if view["offers"]]
        return None

    return eventually(settled, lambda: [(page.view or {}).get("headline", page.state) for page in pages])[0]


def a_move(view, number=0):
    """Return the words of one of the moves."""
    offers = view["offers"]
    return offers[(number + int(view["moment"][:4], 16)) % len(offers)]["words"]


def play(*pages, moves=1000):
    """Make so many moves, or play to the end."""
    for number in range(moves):
        if not (page := next_to_move(*pages)):
            return
        view = page.view
        page.do(*a_move(view, number), moment=view["moment"])
        page.until(lambda now, view=view: (now["moment"], now["offers"]) != (view["moment"], view["offers"]))


def eventually(ask, explain=lambda: None):
    """Return the first answer that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := ask()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)
    return answer
