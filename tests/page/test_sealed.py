"""What someone on the network sees of a real browser's game, and what becomes of frames that go astray."""

import asyncio
import contextlib
import re
import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from p2p_fish.engine.model.decks import STANDARD_DECK
from p2p_fish.faces.web.wire.seal import TAG, TO_PAGE, TO_SERVER
from tests.web.serving import SHORT, eventually

pytestmark = pytest.mark.slow


class Network:
    """Stands between a browser and the test's server, and keeps every byte, by connection and direction."""

    def __init__(self, url):
        self.streams = []
        self.towards_page = lambda data: data
        self._target, self._writers = urlsplit(url), []
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        starting = asyncio.start_server(self._relay, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(starting, self._loop).result()
        self.url = url.replace(self._target.netloc, f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}")

    def cut(self):
        for writer in self._writers:
            self._loop.call_soon_threadsafe(writer.close)

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()

    @property
    def sockets(self):
        return [(up, down) for up, down in self.streams if b"GET /socket" in up]

    async def _relay(self, from_page, to_page):
        from_server, to_server = await asyncio.open_connection(self._target.hostname, self._target.port)
        self._writers += [to_page, to_server]
        self.streams.append((up := bytearray(), down := bytearray()))

        async def pass_on(reader, writer, kept):
            with contextlib.closing(writer), contextlib.suppress(OSError):
                while data := await reader.read(65536):
                    kept += data
                    writer.write(self.towards_page(data) if kept is down and b"GET /socket" in up else data)

        await asyncio.gather(pass_on(from_page, to_server, up), pass_on(from_server, to_page, down))


def frames(stream):
    """Return a WebSocket's payloads, unmasked as any listener can. The last may be on its way still."""
    rest, found = bytes(stream).partition(b"\r\n\r\n")[2], []
    while len(rest) >= 2:
        size, masked, rest = rest[1] & 127, rest[1] & 128, rest[2:]
        if size == 126:
            size, rest = int.from_bytes(rest[:2]), rest[2:]
        mask, rest = (rest[:4], rest[4:]) if masked else (bytes(4), rest)
        if len(rest) >= size:
            found.append((int.from_bytes(rest[:size]) ^ int.from_bytes((mask * size)[:size])).to_bytes(size))
        rest = rest[size:]
    return found


@pytest.fixture
def network(web):
    with contextlib.closing(Network(web.invitation().url)) as between:
        yield between


def test_a_listener_to_a_whole_game_finds_no_card_name_code_invitation_or_key(web, network, phones):
    ann = phones().arrive(network.url, "Annabelle")
    typist = phones()
    typist.page.goto(network.url.partition("#")[0])
    typist.page.get_by_label("Type the code").fill(web.invitation().code)
    typist.tap("Come in")
    typist.sees("What is your name?")
    ann.sit("solo", "go-fish", rules=SHORT | {"hand": "15"})
    ann.play_to_the_end()
    assert ann.view["outcome"]["verified"]

    # All that isn't the socket is a plain request for one of the page's files, which hold no secret.
    requests = b"\r\n".join(
        up.partition(b"\r\n\r\n")[0] if b"GET /socket" in up else up for up, _ in network.streams
    )
    assert all(
        re.fullmatch(rb"GET /[\w./-]* HTTP/1.1", each) for each in re.findall(rb".* HTTP/1.1", requests)
    )
    assert b"cookie" not in requests.lower()
    sent, received = ([frames(pair[way]) for pair in network.sockets] for way in (0, 1))
    heard = b"".join([requests, *(frame for each in (*sent, *received) for frame in each)])
    key = ann.page.evaluate("localStorage['p2p-fish-key']")
    secrets = ["Annabelle", "Minnow", web.invitation().code, network.url.partition("=")[2], key, ann.me["id"]]
    secrets += [form for card in STANDARD_DECK.cards for form in (f'"{card}",', STANDARD_DECK.say(card))]
    assert [each for each in secrets if each.encode() in heard] == []

    # After the two public keys, a frame is a heartbeat or has the one size, whichever card was drawn.
    assert {len(frame) for each in sent for frame in each[1:]} - {TAG} == {TO_SERVER + TAG}
    assert {len(frame) for each in received for frame in each[1:]} - {TAG} == {TO_PAGE + TAG}


def test_the_page_ends_a_connection_on_which_a_frame_was_changed_and_carries_on(network, phones):
    ann = phones().arrive(network.url, "Ann")
    ann.sit("solo", "go-fish").await_move()
    before = len(network.sockets)

    def change_one(data):
        network.towards_page = lambda data: data
        return data[:-1] + bytes([data[-1] ^ 1])

    network.towards_page = change_one
    ann.call("say", text="hello")
    assert len(network.sockets) > before
    ann.move()


def test_a_move_that_is_tapped_while_the_server_hangs_says_still_trying_and_is_made_once(network, phones):
    ann = phones().arrive(network.url, "Ann")
    ann.sit("solo", "memory").await_move()
    before = ann.view["moment"]
    network.towards_page = lambda data: b""
    ann.move()
    ann.sees("Still trying")
    network.towards_page = lambda data: data
    network.cut()
    expect(ann.page.get_by_text("Still trying")).to_have_count(0)
    view = ann.until(lambda view: view["moment"] != before and view["offers"])
    [grid] = [zone for zone in view["zones"] if zone["shape"] == "grid"]
    assert eventually(lambda: len(network.sockets) > 1)
    assert len([card for card in grid["cards"] if card]) % 2 == 1


def test_a_browser_that_blocks_cookies_and_storage_plays_and_outlasts_a_reload(web, phones):
    ann = phones()
    ann.context.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });""")
    ann.arrive(web.invitation().url, "Ann").sit("solo", "go-fish").await_move()
    hand = ann.hand()
    ann.page.reload()
    ann.await_move()
    assert ann.hand() == hand != []
    assert "#i=" not in ann.page.url
