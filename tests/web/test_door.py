"""Who gets in, and what is refused before any seat is reached."""

import gzip
import json
import re
import socket
from pathlib import Path
from urllib.parse import unquote

import aiohttp
import pytest

from p2p_fish.client import web as remote
from p2p_fish.client.invitation import qr_rows
from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.calls import Calls
from p2p_fish.faces.web.wire import files
from p2p_fish.faces.web.wire.conversation import signatures
from p2p_fish.net.limits import Rate
from tests.web.serving import PATIENCE, Page, fetch, refusal, serve


@pytest.fixture
def url(web):
    return web.invitation().url


@pytest.fixture
def stranger(web):
    return Page(f"http://{web.invitation().address}/")


@pytest.fixture
def ann(url):
    return Page.entered(url, "Ann")


def wrong(code):
    return f"{(int(code) + 1) % 10**6:06}"


@pytest.mark.slow
def test_nothing_is_told_or_done_without_the_invitation(web, ann, stranger):
    assert stranger.state["locked"]["asks_code"]
    for name in set(signatures(Calls)) - {"enter", "wish"}:
        assert refusal(stranger.call, name, player=ann.player, name="Ben").code == "web.uninvited"
    stranger.call("wish", tables=True, tv=True)
    told = json.dumps(stranger.pushes)
    assert not [each for each in ("Ann", ann.brought["i"], web.invitation().code) if each in told]
    assert "no longer good" in refusal(Page.entered, f"{stranger.url}#i=made-up").sentence
    assert [each.name for each in web.visitors()] == ["Ann"]


@pytest.mark.parametrize("digits", ["0123456789", "٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹", "０１２３４５６７８９"])
def test_the_short_code_lets_a_browser_in_however_it_is_spaced_and_in_any_script(web, stranger, digits):
    code = web.invitation().code.translate(str.maketrans("0123456789", digits))
    assert "6 digits" in refusal(stranger.call, "enter", code=code[1:]).sentence
    stranger.call("enter", code=f" {code[:3]} {code[3:]}")
    assert stranger.state["invitation"]["url"] == web.invitation().url


def test_an_address_that_has_used_up_its_guesses_is_refused_even_the_right_code(web, stranger):
    code = web.invitation().code
    assert {refusal(stranger.call, "enter", code=wrong(code)).code for _ in range(5)} == {"web.code-wrong"}
    assert refusal(stranger.call, "enter", code=code).code == "web.code-tries"


def test_many_wrong_codes_make_a_new_code_and_leave_the_qr_code_as_it_is(web, ann, stranger, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES", 2)
    before = web.invitation()
    for _ in range(2):
        refusal(stranger.call, "enter", code=wrong(before.code))
    after = web.invitation()
    assert (after.url, after.code == before.code) == (before.url, False)
    ann.wait(lambda: ann.state["invitation"]["code"] == after.code)
    stranger.call("enter", code=after.code)
    assert not stranger.state["locked"]


def test_a_new_invitation_ends_the_old_one_and_keeps_those_who_are_in(web, ann):
    web.new_invitation()
    refusal(Page.entered, ann.url)
    assert ann.another_tab().state["invitation"]["url"] == web.invitation().url != ann.url


def test_the_invitation_outlives_a_restart_and_a_page_is_told_of_the_stop(home):
    with serve(home) as web:
        ann = Page.entered(web.invitation().url, "Ann")
    ann.wait(lambda: ann.closed)
    assert ann.stopped
    with serve(home) as web:
        assert web.invitation().url == ann.url
        assert ann.connect().me["name"] == "Ann"


def test_nothing_follows_the_answer_that_a_file_is_not_modified(web):
    invitation = web.invitation()
    host, _, port = invitation.address.partition(":")
    tag = fetch(invitation.url, "/app.js").headers["ETag"]
    headers = f"Host: {host}\r\nAccept-Encoding: deflate\r\nIf-None-Match: {tag}\r\nConnection: close"
    with socket.create_connection((host, int(port)), PATIENCE) as connection:
        connection.sendall(f"GET /app.js HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        head, _, rest = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert (head.split()[1], rest) == (b"304", b"")


def test_the_qr_code_has_a_margin_of_four_modules(ann):
    rows = qr_rows(ann.url)
    assert [any(row) for row in rows[:5]] == [any(row) for row in rows[:-6:-1]] == [False] * 4 + [True]
    assert f"viewBox='0 0 {len(rows)} {len(rows)}'" in unquote(ann.state["invitation"]["qr"])


def test_namesakes_are_sent_away_by_number(web, ann):
    other = Page.entered(ann.url, "Ann")
    with pytest.raises(FishError, match="1 or 2"):
        web.send_away("Ann")
    web.send_away(2)
    assert "sent you away" in other.wait(lambda: other.state["locked"])["text"]
    assert [each.line for each in web.visitors()] == ["1. Ann (browser, 127.0.0.1)"]


def test_the_owners_channel_obeys_only_its_token(web, home):
    way_in = json.loads((home / "web" / "owner.json").read_text())
    with pytest.raises(FishError):
        remote.Web(way_in["pid"], way_in["port"], "guess").invitation()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_site_cannot_open_the_socket_through_a_players_browser(url, headers):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        Page(url, headers=headers)


@pytest.mark.parametrize(("path", "headers"), [("/index.html", {}), ("/", {"Host": "laptop.local:3474"})])
def test_a_wrong_address_gets_a_page_with_a_sentence_and_a_link(web, url, path, headers):
    response = fetch(url, path, headers)
    assert response.getheader("Content-Type").startswith("text/html")
    assert re.search(
        rf'<p>[^<]+\.</p>.*<a href="http://{web.invitation().address}/">', response.body.decode()
    )


def test_other_programs_cookies_are_no_obstacle(url):
    headers = {"Cookie": "; ".join(f"other{number}={'x' * 3000}" for number in range(5))}
    assert fetch(url, "/", headers).status == 200
    Page.entered(url, "Ann", headers=headers)


@pytest.mark.parametrize("path", ["/", "/words/en.json", "/nothing"])
def test_every_response_carries_a_strict_content_policy_and_no_cookie(url, path):
    response = fetch(url, path)
    policy = response.getheader("Content-Security-Policy")
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
    assert (response.getheader("X-Content-Type-Options"), response.getheader("Set-Cookie")) == (
        "nosniff",
        None,
    )


def test_a_malformed_call_gets_a_sentence(ann):
    names = ('{"name": 7}', '{"name": "\\ud800"}', "[" * 2000, "[]")
    bodies = [b"", b"{", b'"\xff"', b'["_pay", {}]', *(f'["add_player", {each}]'.encode() for each in names)]
    for body in bodies:
        ann.send(b"0 " + body)
        assert "reload the page" in refusal(ann.reply, 0).sentence


def test_a_call_past_the_size_limit_is_refused(ann, monkeypatch):
    monkeypatch.setattr(limits, "CALL", 3000)
    tab = ann.another_tab()
    assert refusal(tab.call, "add_player", name="a" * 9000).code == "web.too-long"
    assert tab.call("add_player", name="ANN")["id"] == ann.player


def test_a_name_is_one_short_line_that_can_be_seen(ann):
    assert ann.call("add_player", name="\x1b[2J<b>Ann</b>\n" + "a" * 50)["label"] == "[2J<b>Ann</b> aaaaa…"
    assert "--" not in refusal(ann.call, "add_player", name=" \u200b ").sentence


def test_a_browser_cannot_hold_pages_open_without_limit(ann, monkeypatch):
    monkeypatch.setattr(limits, "TABS", 1)
    assert "close some of its tabs" in ann.another_tab().state["locked"]["text"]


def test_past_the_limit_on_pages_a_newcomer_is_told_so_and_comes_in_when_there_is_room(ann, monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 1)
    late = Page(ann.url)
    assert "no room" in late.state["locked"]["text"]
    ann.close()
    late.send(b"")
    late.wait(lambda: not late.state["locked"])


def test_a_crowd_of_first_visits_is_told_to_wait_and_a_reload_is_not(home, monkeypatch):
    monkeypatch.setattr(limits, "FIRST_VISITS", Rate(0.001, 1))
    with serve(home) as web:
        first, second = (fetch(web.invitation().url, "/") for _ in range(2))
        assert (second.status, second.getheader("Refresh"), b"tries again" in second.body) == (
            503,
            "10",
            True,
        )
        assert fetch(web.invitation().url, "/", {"If-None-Match": first.getheader("ETag")}).status == 304


def test_idle_connections_lock_nobody_out_and_end_no_page(web, ann, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 3)
    host, port = web.invitation().address.split(":")
    idle = [socket.create_connection((host, int(port)), PATIENCE) for _ in range(5)]
    Page.entered(ann.url, "Ben")
    assert idle[0].recv(1) == b""
    assert ann.call("others")
    for each in idle:
        each.close()


@pytest.mark.parametrize("path", ["/../calls.py", "/%2e%2e/calls.py", "/..%5ccalls.py", f"/{files.__file__}"])
def test_no_file_outside_the_page_is_served(url, path):
    assert fetch(url, path).status == 404


def test_the_whole_page_is_sent_compressed_in_under_300_kb_and_only_once(url):
    served = files.page_files()
    sent = {path: fetch(url, path, {"Accept-Encoding": "gzip"}) for path in served}
    assert gzip.decompress(sent["/"].body) == served["/"].read_bytes() == fetch(url, "/").body
    assert sent["/main.js"].getheader("Content-Type").endswith("/javascript")
    assert sum(len(each.body) for each in sent.values()) < 300_000
    assert fetch(url, "/", {"If-None-Match": sent["/"].getheader("ETag")}).status == 304


def test_the_manual_states_the_limits():
    manual = (Path(__file__).parents[2] / "docs" / "browsers.md").read_text(encoding="utf-8")
    rows = manual.partition("## Limits")[2].partition("\n## ")[0].replace(",000", "000").splitlines()
    stated = [[int(each) for each in re.findall(r"\d+", row)] for row in rows if re.match(r"\|.*\d", row)]
    assert stated == [
        [limits.REMEMBERED, limits.FORGOTTEN / 86400],
        [limits.PAGES, limits.SEATS, limits.TABS],
        [limits.SEATS],
        [limits.PLAYERS],
        [limits.DECKS, limits.SETTINGS],
        [limits.GUESSES.burst, 1 / limits.GUESSES.each_second, limits.WRONG_CODES],
        [limits.FIRST_VISITS.burst, 1 / limits.FIRST_VISITS.each_second],
        [limits.LATECOMERS.burst, 1 / limits.LATECOMERS.each_second],
        [limits.ARRIVALS.burst, 1 / limits.ARRIVALS.each_second],
        [limits.REQUESTS.burst, limits.REQUESTS.each_second, limits.OPEN_CALLS],
        [limits.COSTLY.burst, 1 / limits.COSTLY.each_second],
        [limits.CALL],
        [limits.CONNECTIONS],
    ]
