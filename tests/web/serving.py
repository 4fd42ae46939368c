"""A real web server on a thread, and a client that does what the page does."""

import contextlib
import http.client
import json
import socket
import threading
import time
from concurrent.futures import Future
from urllib.parse import parse_qs, urlsplit

from p2p_fish.faces.web import remote, server
from p2p_fish.store.home import Home

PATIENCE = 90
SHORT = {"book": "2", "hand": "21", "end": "all-books"}  # Go Fish, over in a handful of asks


@contextlib.contextmanager
def serve(home, *game_files):
    """Yield the `remote.Web` of a server on loopback. `web.invitation().url` is what its QR code holds."""
    started = Future()
    port = 0 if (home / "web").exists() else free_port()

    def run():
        try:
            wish = remote.ServerOptions(str(home), "127.0.0.1", port, [str(each) for each in game_files])
            server.serve(wish, lambda: started.set_result(None))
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


class Refusal(Exception):
    def __init__(self, status, sentence):
        super().__init__(f"{status}: {sentence}")
        self.status, self.sentence = status, sentence


class Page:
    """One browser's tab. `answers` keeps all the JSON that the server has sent to it."""

    def __init__(self, url, cookie=""):
        self.url = url
        self.address = urlsplit(url).netloc
        self.query = {key: values[0] for key, values in parse_qs(urlsplit(url).query).items()}
        self.cookie = cookie
        self.state = {"cursor": "", "seat": None}
        self.news = []
        self.answers = []

    @classmethod
    def entered(cls, url, name=None):
        page = cls(url)
        page.post("enter", invitation=page.query["i"])
        if name:
            page.post("name", name=name)
        page.look()
        return page

    def another_tab(self):
        return Page(self.url, self.cookie)

    def request(self, method, path, body=None, headers=None):
        """Return the response, with its `body`."""
        with contextlib.closing(http.client.HTTPConnection(self.address, timeout=PATIENCE)) as connection:
            usual = {"Cookie": self.cookie, "Content-Type": "application/json"}
            connection.request(method, path, body, usual | (headers or {}))
            response = connection.getresponse()
            response.body = response.read()
        self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return response

    def get(self, path):
        return self._read(self.request("GET", f"/api/{path}"))

    def post(self, path, /, **body):
        return self._read(self.request("POST", f"/api/{path}", json.dumps(body)))

    def do(self, command, *args, **more):
        return self.post("command", command=command, args=args, **more)

    def sit(self, kind, **wishes):
        self.post("sit", kind=kind, **wishes)
        return self.look()

    def move(self, words=None):
        self.do("move", *(words or self.status["moves"][0]), head=self.status["head"])

    @property
    def status(self):
        return self.state["seat"] and self.state["seat"]["status"]

    def look(self):
        """Catch up, without waiting for a change."""
        return self.follow(self.state["cursor"] + "0")

    def follow(self, cursor=None):
        self.state = self.get(f"state?cursor={self.state['cursor'] if cursor is None else cursor}")
        self.news = self.state["news"] if self.state["reset"] else self.news + self.state["news"]
        return self.state

    def until(self, holds):
        """Follow the feed until the page has a seat whose status `holds`."""
        deadline = time.monotonic() + PATIENCE
        self.look()
        while not (self.status and holds(self.status)):
            assert time.monotonic() < deadline, self.state
            assert not self.state["ended"], self.state["ended"]
            self.follow()
        return self.status

    def _read(self, response):
        answer = json.loads(response.body)
        self.answers.append(answer)
        if response.status != 200:
            raise Refusal(response.status, answer["error"])
        return answer


def refusal(request, *args, **more):
    """Return the Refusal with which the server answers."""
    try:
        answer = request(*args, **more)
    except Refusal as refused:
        return refused
    raise AssertionError(f"not refused: {answer}")


def seat_together(host, *guests, game="go-fish", **wishes):
    """Return once the cards are dealt, and someone is to move."""
    table = host.sit("host", game=game, players=1 + len(guests), **wishes)["seat"]["table"]
    for guest in guests:
        guest.sit("join", table=table)
    return next_to_move(host, *guests)


def next_to_move(*pages):
    """Return the page whose move it is, once all show the same table. None if the game is over."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        statuses = [page.until(bool) for page in pages]
        if all(status["result"] for status in statuses):
            return None
        if len({status["head"] for status in statuses}) == 1:
            for page in pages:
                if page.status["moves"]:
                    return page
        time.sleep(0.03)
    raise AssertionError(statuses)


def play(*pages, moves=1000):
    """Make so many moves, or play to the end."""
    for number in range(moves):
        if not (page := next_to_move(*pages)):
            return
        head = page.status["head"]
        page.move(page.status["moves"][(number + page.status["step"]) % len(page.status["moves"])])
        page.until(lambda status, head=head: status["head"] != head)


def eventually(ask):
    """Return the first answer that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := ask()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return answer
