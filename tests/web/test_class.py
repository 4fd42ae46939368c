"""A host runs a class: seating, pausing, moving, talk, names, and results."""

import asyncio
import base64
import contextlib
import csv
import io
import json
import os
import signal
import sys
import time
from functools import partial
from types import SimpleNamespace

import pytest

from p2p_fish.client import launch
from p2p_fish.client import web as remote
from p2p_fish.client.control import read_seat_file
from p2p_fish.client.pool.channel import SeatChannel
from p2p_fish.client.pool.pool import SeatPool
from p2p_fish.faces.web import site
from p2p_fish.faces.web.host import results
from p2p_fish.faces.web.host.page import HostCalls
from p2p_fish.faces.web.wire.conversation import signatures
from p2p_fish.net import limits as net_limits
from p2p_fish.store.home import Home
from tests.cli.shell import answer, fish
from tests.web.serving import (
    LONG,
    SHORT,
    Page,
    Refusal,
    a_move,
    eventually,
    fetch,
    free_port,
    next_to_move,
    play,
    refusal,
    seat_together,
    serve,
)

slow = pytest.mark.slow
NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit")


def arrive(web, *names):
    return [Page.entered(web.invitation().url, name) for name in names]


@pytest.fixture
def host(web):
    return Page(web.host_url())


def order(host, *words):
    host.call("run", words=words)


def by_table(*pages):
    tables = {}
    for page in pages:
        tables.setdefault(page.until(bool)["table"], []).append(page)
    return [tables[title] for title in sorted(tables)]


def test_only_this_computers_user_reaches_the_hosts_page(web, host):
    [ann] = arrive(web, "Ann")
    assert host.wait(lambda: host.state["players"])[0]["name"] == "Ann"
    assert fetch(ann.url, "/host/main.js").status == fetch(ann.url, "/host/index.html").status == 404
    assert refusal(ann.call, "run", words=["pause", ""]).code == "web.malformed"
    assert "locked" in Page(ann.url.partition("#")[0], host.key).state

    address = host.url.partition("#")[0]
    for outsider in (Page(address), Page(address, ann.key), Page(f"{address}#i={ann.brought['i']}")):
        assert list(outsider.pushes[0]) == ["refused"]
        for name in signatures(HostCalls):
            assert refusal(outsider.call, name, words=["pause", ""]).code == "host.locked"
    for headers in ({"Origin": f"http://{web.invitation().address}"}, {"Host": "elsewhere.example"}):
        with pytest.raises(Exception, match="403"):
            Page(host.url, headers=headers)
    assert ann.state["pause"] is None


def test_the_link_that_a_browser_is_started_with_works_once(web):
    link = web.call("host-ticket")
    first = Page(link)
    assert "host" in first.pushes[0]
    assert "refused" in Page(link).pushes[0]
    assert "host" in first.another_tab().pushes[0]


@pytest.mark.parametrize(
    ("game", "pupils", "size", "expected"),
    [
        ("go-fish", 9, 3, [3, 3, 3]),
        ("go-fish", 11, 4, [4, 4, 3]),
        ("go-fish", 5, 2, [3, 2]),
        ("memory", 1, 3, [1]),
    ],
)
def test_a_class_is_dealt_to_tables_of_about_the_size_that_is_asked(web, host, game, pupils, size, expected):
    arrive(web, *NAMES[:pupils])
    host.call("arrange", game=game, size=size)
    groups = [each["group"] for each in host.state["players"]]
    assert [groups.count(number) for number in range(len(host.state["groups"]))] == expected


@slow
def test_a_lesson_runs_from_the_seating_to_the_standing_and_the_results(web, host, tmp_path):
    pupils = arrive(web, "Ann", "=1+1", "Çy", "Dee")
    host.call("arrange", game="go-fish", rules=SHORT, size=2)
    order(host, "start")
    first, second = by_table(*pupils)
    assert (len(first), len(second)) == (2, 2)
    assert {page.state["talk"] for page in pupils} == {"phrases"}
    shown = json.dumps([page.view for page in pupils])
    assert len({page.view["you"] for page in pupils}) == 4
    assert "Ann" not in shown

    mover = next_to_move(*first)
    host.wait(lambda: mover.player in [each["id"] for each in host.state["players"] if each["awaited"]])
    assert not [card for card in mover.hand if f'"{card}"' in json.dumps(host.pushes)]
    order(host, "pause", "Eyes to the front")
    for page in pupils:
        page.wait(lambda page=page: page.state["pause"] == "Eyes to the front")
    assert refusal(mover.do, *a_move(mover.view)).code == "web.pause"
    order(host, "go-on")
    play(*first)
    host.wait(lambda: sum(each["awaited"] for each in host.state["players"]) == 1)  # at the other table
    winners = {row["seat"]["name"] for row in first[0].view["outcome"]["rows"] if row["won"]}

    order(host, "end")  # the second table hasn't finished, so nobody there wins
    standing = second[0].wait(lambda: second[0].state["standing"])
    assert {(row["name"], row["wins"]) for row in standing} == {
        (page.me["name"], page.me["name"] in winners) for page in first
    }
    assert standing[0]["name"] in winners
    eventually(lambda: not any(page.view for page in pupils))
    saved = base64.b64decode(host.call("spreadsheet")["data"])
    fish("web", "--results", tmp_path / "results.csv")
    assert (tmp_path / "results.csv").read_bytes() == saved
    rows = list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))
    assert {(row["Shown as"], row["Games"], row["Wins"]) for row in rows} == {
        (row["name"], "1", str(row["wins"])) for row in standing
    }
    web.stop()
    assert [each["shown_as"] for each in answer("history")["browsers"]] == [row["Shown as"] for row in rows]
    assert "1 game, 1 win" in fish("history").stdout


@slow
def test_a_latecomer_a_move_and_a_new_name_count_from_the_next_round_and_mixing_deals_anew(
    web, host, turn_clock
):
    ann, ben = arrive(web, "Ann", "Ben")
    host.call("arrange", game="go-fish", rules={"book": "2", "hand": "5"}, size=2, names="free")
    order(host, "start")
    next_to_move(ann, ben)
    [cy] = arrive(web, "Cy")
    assert cy.until(bool)["table"] == "Table 1"
    order(host, "rename", "Ben", "Bo")
    assert [seat["name"] for seat in sorted(ann.view["seats"], key=lambda seat: seat["name"])] == [
        "Ann",
        "Ben",
    ]
    assert not [each for page in (ann, ben) for each in page.view["actions"] if each["words"][0] == "kick"]
    order(host, "move", "Cy", "2")
    assert [
        seat["bot"] for seat in cy.until(lambda view: view["table"] == "Table 2" and view["zones"])["seats"]
    ] == [False, True]
    for page in (ann, ben):
        page.do("autoplay", "easy")
    ben.until(lambda view: view["outcome"])
    turn_clock(6)
    ben.until(lambda view: view["you"] == "Bo")
    assert len([each for each in ben.call("history")["games"] if each["finished"]]) == 1

    order(host, "mix")
    [table] = by_table(ann, ben, cy)
    assert sorted(seat["name"] for seat in next_to_move(*table).view["seats"]) == ["Ann", "Bo", "Cy"]


@slow
def test_a_new_name_counts_though_everyone_plays_again_at_once(web, host):
    pages = ann, ben = arrive(web, "Ann", "Ben")
    host.call("arrange", game="go-fish", rules={"book": "2", "hand": "5"}, size=2, names="free")
    order(host, "start")
    next_to_move(ann, ben)
    order(host, "rename", "Ben", "Bo")
    for page in pages:
        page.do("autoplay", "easy")
    for page in pages:
        page.until(lambda view: view["outcome"])
    for page in pages:
        with contextlib.suppress(Refusal):  # the first tap may have closed the table
            page.do("again")
    seats = ann.until(lambda view: view["offers"] or "Bo" in str(view["seats"]))["seats"]
    assert "Ben" not in [seat["name"] for seat in seats]
    ben.until(lambda view: view["you"] == "Bo")


@slow
def test_the_host_covers_for_a_player_until_their_next_tap(web, host):
    ann, ben = arrive(web, "Ann", "Ben")
    mover = seat_together(ann, ben, rules=LONG)
    other = ben if mover is ann else ann
    order(host, "cover", mover.player)
    other.until(lambda view: view["offers"])
    [notice] = mover.until(lambda view: view["notices"])["notices"][:1]
    mover.do(*notice["actions"][0]["words"])
    while not mover.view["offers"]:
        play(ann, ben, moves=1)
        next_to_move(ann, ben)


@slow
def test_talk_can_be_kept_to_phrases_or_switched_off_for_what_is_said_and_what_was(web):
    ann, ben = arrive(web, "Ann", "Ben")
    ben.sit("join", table=ann.sit("host", game="go-fish"))

    def heard():
        return [each["speech"] for each in ben.another_tab().news if each["event"] == "say"]

    ann.call("say", text="rude")
    eventually(heard)
    fish("web", "--talk", "phrases")
    assert refusal(ann.call, "say", text="ruder").code == "web.only-phrases"
    phrase = ann.state["phrases"][0]
    ann.call("say", phrase=phrase["id"])
    assert eventually(heard) == [phrase["label"]]
    fish("web", "--talk", "off")
    assert refusal(ann.call, "say", phrase=phrase["id"]).code == "web.no-talk"
    assert not ben.until(lambda view: not view["may_talk"]) or heard() == []


def test_with_given_names_only_the_host_sees_what_was_typed(web, host):
    web.call("names", "given")
    rude, ben = arrive(web, "Rude", "Ben")
    assert ben.call("others") == [{"id": rude.player, "label": rude.me["name"]}]
    assert "Rude" not in json.dumps(ben.pushes) + rude.me["name"]
    host.wait(
        lambda: (
            ("Rude", rude.me["name"]) in [(each["name"], each["shown_as"]) for each in host.state["players"]]
        )
    )


@slow
def test_when_the_address_changes_under_a_running_server_its_invitation_and_tables_follow(
    web, monkeypatch, turn_clock
):
    [ann] = arrive(web, "Ann")
    ann.sit("host", game="go-fish")
    monkeypatch.setattr(site, "local_hosts", lambda interface: ["127.0.0.2"])
    turn_clock(4)
    ann.wait(lambda: ann.me["invitation"]["url"].startswith("http://127.0.0.2:"))
    assert web.invitation().address.startswith("127.0.0.2:")
    assert [base64.urlsafe_b64decode(each["id"])[:4] for each in ann.tables()] == [bytes([127, 0, 0, 2])]


@slow
def test_a_pause_counts_as_nobodys_delay(web, host, monkeypatch):
    def seat_here(pool, plan):
        running.append(launch.start(plan))
        return SeatChannel(read_seat_file(Home(plan.home), plan.name))

    def may_nudge():
        return any(each["words"][0] == "nudge" for each in other.view["actions"])

    running = []
    monkeypatch.setattr(
        SeatPool, "next", lambda pool: SimpleNamespace(seat=partial(asyncio.to_thread, seat_here, pool))
    )
    ann, ben = arrive(web, "Ann", "Ben")
    try:
        other = ben if seat_together(ann, ben, rules=LONG) is ann else ann
        order(host, "pause", "")
        eventually(lambda: all(each.node.attendance.paused for each in running))
        monkeypatch.setattr(net_limits, "STALL", 3)
        for each in running:
            each.node.attendance.start_afresh()
        time.sleep(5)
        assert not may_nudge()
        order(host, "go-on")
        other.wait(may_nudge)
    finally:
        for each in running:
            each.stop()


def test_yesterdays_lesson_seats_nobody_and_limits_no_talk(home, monkeypatch):
    with serve(home) as web:
        web.call("pause", "")
    door = home / "web" / "door.json"
    lesson = {"in_class": True, "talk": "phrases", "before_class": ["free", "free"], "since": 1.0}
    door.write_text(json.dumps(json.loads(door.read_text()) | lesson))
    with serve(home) as web:
        [ann] = arrive(web, "Ann")
        assert (ann.state["talk"], ann.state["pause"], Page(web.host_url()).state["in_class"]) == (
            "free",
            None,
            False,
        )


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("de", ";")])
def test_a_spreadsheet_opens_the_results_rightly_and_finds_no_formula(language, delimiter):
    names = ["=1+1", "+x", "-x", "@x", " =x", "a;=x", "a,=x", 'Zoë "李"', "Mary-Ann"]
    game = {"title": "=cards", "when": "2026-01-02T03:04:05", "score": -3, "won": True}
    players = [{"name": name, "shown_as": name, "wins": 1, "points": -3, "games": [game]} for name in names]
    saved = results.as_csv(players, language)
    assert saved.startswith(b"\xef\xbb\xbf")
    _, *rows = csv.reader(io.StringIO(saved.decode("utf-8-sig")), delimiter=delimiter)
    assert [row[0].replace("'", "") for row in rows] == names
    assert [row[0] for row in rows[-2:]] == names[-2:]
    for each in ",;":
        cells = {
            cell.strip(' "')
            for row in csv.reader(io.StringIO(saved.decode()), delimiter=each)
            for cell in row
        }
        assert {cell for cell in cells if cell[:1] in tuple("=+-@")} <= {"-3"}


@slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a second address on loopback")
def test_after_a_crash_and_a_new_address_everyone_scans_again_and_is_back_in_their_seat(home):
    started = answer("web", "--detach", "--port", free_port())
    try:
        pupils = [Page.entered(started["url"], name) for name in NAMES[:4]]
        tables = answer("web", "--seat", 2, "--game", "go-fish", "--rule", "end=all-books")["tables"]
        assert sorted(name for each in tables for name in each["players"]) == list(NAMES[:4])
        for table in by_table(*pupils):
            play(*table, moves=1)
            next_to_move(*table)
        before = {page.me["name"]: page.hand for page in pupils}
        os.kill(started["pid"], signal.SIGKILL)

        url = answer("web", "--detach", "--interface", "127.0.0.2")["url"]
        assert url.startswith("http://127.0.0.2:")
        back = [Page.entered(url) for _ in before]  # at a new address, a browser has no key
        for page, name, old in zip(back, NAMES, pupils, strict=False):
            assert refusal(page.call, "add_player", name=name).code == "web.namesake"
            assert page.state["players"] == []
            page.player = old.player
        assert answer("web", "--allow", "all") == {"allowed": 4}
        for table in by_table(*back):
            next_to_move(*table)
            assert [page.hand for page in table] == [before[page.me["name"]] for page in table]
            play(*table, moves=1)
        listed = [base64.urlsafe_b64decode(each["id"])[:4] for each in back[0].tables()]
        assert listed == [bytes([127, 0, 0, 2])] * 2
    finally:
        if server := remote.find(Home(home)):
            server.stop()
