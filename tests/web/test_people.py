"""A player belongs to the serving computer, and a browser holds the keys to some."""

import base64
import hashlib
import json
import secrets
import sys

import pytest

from p2p_fish.client import launch
from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.door import Door
from p2p_fish.faces.web.people import player
from p2p_fish.view.plan import Plan
from tests.cli.shell import fish
from tests.web.serving import (
    LONG,
    SHORT,
    Page,
    a_move,
    eventually,
    next_to_move,
    play,
    refusal,
    seat_together,
    serve,
)

slow = pytest.mark.slow
other_addresses = pytest.mark.skipif(sys.platform != "linux", reason="needs more addresses on loopback")


def pass_time(turn_clock, seconds, *pages):
    """These pages stay in touch meanwhile."""
    for _ in range(seconds // 3):
        turn_clock(3)
        for page in pages:
            page.call("others")


@slow
def test_two_players_of_one_browser_sit_at_one_table_that_starts_at_once(enter):
    tablet = enter("Ann")
    ben = tablet.call("add_player", name="Ben")["id"]
    tablet.sit("solo", game="go-fish", rules=SHORT, along=[ben])
    bens = tablet.another_tab()
    bens.player = ben
    next_to_move(tablet, bens)
    assert [seat["name"] for seat in tablet.view["seats"]] == ["Ann", "Ben"]
    assert not set(tablet.hand) & set(bens.hand)
    play(tablet, bens)
    assert bens.view["outcome"]["verified"]


def test_a_browser_holds_a_limited_number_of_players(enter, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS", 1)
    ann = enter("Ann")
    assert refusal(ann.call, "add_player", name="Ben").code == "web.many-players"
    ann.call("drop_player")
    ann.call("add_player", name="Ben")


@slow
def test_a_player_moves_to_another_device_only_with_a_yes_and_takes_their_hand_and_settings(web):
    old, bystander = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben"))
    old.call("remember", settings={"pace": "slow"})
    old.sit("solo", game="go-fish")
    hand, new = next_to_move(old).hand, Page.entered(old.url)
    new.player = old.player

    def ask():
        new.call("claim")
        return [each["words"] for each in old.wait(lambda: old.state["notices"])[0]["actions"]]

    yes, no = ask()
    for page in (new, bystander):
        assert refusal(page.call, "answer", words=yes).code == "web.not-asked"
    old.call("answer", words=no)
    new.wait(lambda: new.state["notices"][0]["code"] == "web.claim-refused")
    assert (new.state["players"], new.view) == ([], None)

    old.call("answer", words=ask()[0])
    assert (next_to_move(new).hand, new.me["settings"]) == (hand, {"pace": "slow"})
    assert old.state["players"] == []
    assert refusal(old.do, *a_move(new.view)).code == "web.not-yours"


def test_a_yes_to_all_passes_over_a_player_who_is_here_or_asked_for_twice(web):
    ann, ben, cy = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben", "Cy"))
    ben.close(), cy.close()
    askers = [Page.entered(ann.url) for _ in range(4)]
    for page, wanted in zip(askers, (ann, ben, ben, cy), strict=True):
        page.call("claim", player=wanted.player)
    assert web.call("allow", "all") == 1
    assert askers[3].wait(lambda: askers[3].state["players"])[0]["name"] == "Cy"
    with pytest.raises(FishError, match="5 or 6"):
        web.call("allow", "Ben")


def test_settings_outlive_a_restart_and_have_a_limit(home):
    with serve(home) as web:
        ann = Page.entered(web.invitation().url, "Ann")
        ann.call("remember", settings={"pace": "slow"})
        ann.call("remember", settings={"sound": False})
        for value in ("x" * limits.SETTINGS, json.loads("[" * 50 + "]" * 50)):
            assert refusal(ann.call, "remember", settings={"more": value}).code == "web.too-long"
    with serve(home):
        assert ann.connect().me["settings"] == {"pace": "slow", "sound": False}


@slow
def test_two_players_of_one_browser_each_have_their_own_language(enter):
    tablet = enter("Ann", languages=["en-XA", "en"])
    ben = tablet.call("add_player", name="Ben")["id"]
    tablet.sit("host", game="go-fish", along=[ben])
    assert "⟦" in tablet.state["privacy"]
    assert "⟦" in refusal(tablet.call, "setup", game="nothing").sentence
    tablet.call("remember", player=ben, settings={"language": "en"})
    tablet.wait(
        lambda: ["⟦" in tablet.views[each]["headline"] for each in (tablet.player, ben)] == [True, False]
    )


@other_addresses
def test_someone_who_is_sent_away_stays_out_with_any_spare_key_until_the_host_lets_them_in(web):
    url = web.invitation().url
    ann, spare = Page.entered(url, "Ann", source="127.0.0.3"), Page.entered(url, source="127.0.0.3")
    ben = Page.entered(url, "Ben", source="127.0.0.4")
    web.send_away("Ann")
    new = web.invitation()
    fresh = Page(new.url, source="127.0.0.3")
    for page in (ann, spare, fresh):
        assert not page.wait(lambda page=page: page.state["locked"])["asks_code"]
        page.call("enter", code=new.code)
        assert refusal(page.call, "add_player", name="Back").code in ("web.held", "web.sent-away")
        assert new.url not in json.dumps(page.pushes)
    assert ben.call("others") == []
    Page.entered(new.url, "Cy", source="127.0.0.5")
    fish("web", "--allow", "Ann")
    assert ann.wait(lambda: ann.state["players"])[0]["name"] == "Ann"


@slow
def test_idle_browsers_and_players_with_no_games_make_room(web, monkeypatch, turn_clock):
    monkeypatch.setattr(limits, "REMEMBERED", 2)
    ann, ben = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben"))
    ann.sit("solo", game="go-fish")
    next_to_move(ann).do("quit")
    assert "no room" in refusal(Page.entered, ann.url).sentence
    ann.close(), ben.close(), web.visitors()
    turn_clock(limits.SILENCE + 1)
    cy = Page.entered(ann.url, "Cy")
    assert [each["label"] for each in cy.call("others")] == ["Ann"]
    assert ann.connect().me["name"] == "Ann"


def test_a_player_is_forgotten_with_or_without_a_server(web, home):
    ann, _ = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben"))
    fish("web", "--forget", "ann")
    ann.wait(lambda: ann.state["players"] == [])
    web.stop()
    fish("web", "--forget", "Ben")
    fish("web", "--forget", "Ben", status=1)
    assert list((home / "web" / "players").iterdir()) == []


@slow
def test_a_person_is_away_once_their_last_page_has_been_gone_for_20_seconds(web, turn_clock):
    ann, ben = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben"))
    mover = seat_together(ann, ben, rules=LONG)
    other, tab = ben if mover is ann else ann, mover.another_tab()

    def is_here():
        return next(seat["here"] for seat in other.view["seats"] if not seat["you"])

    mover.close()
    pass_time(turn_clock, 24, other, tab)
    tab.beats = False
    pass_time(turn_clock, 12, other)
    assert is_here()
    pass_time(turn_clock, 9, other)
    other.wait(lambda: not is_here())
    mover.connect()
    other.wait(is_here)


@slow
def test_the_winner_loses_nothing_when_the_losers_browser_goes_quiet(web, turn_clock):
    ann, ben = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben"))
    mover = seat_together(ann, ben, rules=LONG)
    other, name = ben if mover is ann else ann, mover.view["you"]
    mover.close()
    pass_time(turn_clock, 24, other)
    other.until(lambda view: ["drop", name] in [each["words"] for each in view["actions"]])
    other.do("drop", name)
    other.until(lambda view: view["outcome"])
    assert eventually(lambda: other.call("history")["tally"].get(other.view["you"])) == 1


@slow
def test_after_a_restart_a_phone_is_in_the_same_of_two_like_games_with_its_talk(home):
    with serve(home) as web:
        ann = Page.entered(web.invitation().url, "Ann")
        for _ in range(2):
            ann.sit("solo", game="go-fish")
            next_to_move(ann).do("quit")
        newer, older = ann.wait(lambda: len(ann.me["unfinished"]) == 2 and ann.me["unfinished"])
        assert newer["when"] >= older["when"] != ""
        ann.sit("resume", table=older["id"])
        ann.call("say", text="my move")
        hand = next_to_move(ann).hand
    with serve(home):
        assert next_to_move(ann.connect()).hand == hand
        assert "my move" in [each.get("speech") for each in ann.news]


def test_a_slow_store_holds_up_no_first_view(web, monkeypatch):
    read = []
    monkeypatch.setattr(player, "unfinished_games", lambda *_: eventually(lambda: read))
    ann = Page.entered(web.invitation().url, "Ann")
    assert (ann.me["unfinished"], ann.call("others")) == ([], [])
    read.append({"id": "ab"})
    ann.wait(lambda: ann.me["unfinished"] == read)


@slow
def test_a_browser_of_release_2_trades_its_cookie_once_and_keeps_its_players_and_games(home):
    cookie, web_folder = secrets.token_urlsafe(24), home / "web"
    folder = web_folder / "browsers" / hashlib.sha256(cookie.encode()).hexdigest()[:32]
    hands = {}
    for name in ("Ben", "Ann"):
        seat = launch.start(Plan("solo", str(folder), name, bots=1))
        hands[name] = seat.control.call("wait")["status"]["hand"]
        seat.stop()
    way_back = {"kind": "resume", "name": "Ann", "target": "Ann's table", "home": str(folder)}
    note = {"number": 7, "address": "", "device": "iPad", "seen": 1.0, "welcome": True, "name": "Ann"}
    (folder / "browser.json").write_text(json.dumps(note | {"way_back": way_back, "solo": True}))
    door = {"port": 0, "invitation": "overheard", "code": "123456", "wrong_codes": 100, "key": "a2V5"}
    (web_folder / "door.json").write_text(json.dumps(door))
    headers = {"Cookie": f"{Door(web_folder).cookie}={cookie}"}

    with serve(home) as web:
        address = f"http://{web.invitation().address}/"
        page = Page.entered(address, headers=headers)
        ann, ben = page.state["players"]
        page.player = ann["id"]
        assert (ann["name"], sorted(next_to_move(page).hand)) == ("Ann", sorted(hands["Ann"]))
        page.player = ben["id"]
        page.sit("resume", table=page.wait(lambda: page.me["unfinished"])[0]["id"])
        assert sorted(next_to_move(page).hand) == sorted(hands["Ben"])
        refusal(Page.entered, address, headers=headers)
        refusal(Page.entered, f"{address}#i=overheard")
        assert len(Page.entered(address, key=page.key).state["players"]) == 2


@slow
def test_a_deck_is_kept_for_next_time_and_a_guest_plays_it_unless_talk_is_limited(home):
    pairs = "Sums\n" + "\n".join(f"{number}+{number};{2 * number}" for number in range(1, 7))
    with serve(home) as web:
        ann, ben = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben"))
        assert "2" in refusal(ann.call, "add_deck", text="a,b\nc,d,e").sentence
        deck = ann.call("add_deck", text=pairs)
        assert ann.call("add_deck", file=base64.b64encode(pairs.encode("utf-16")).decode()) == deck
    with serve(home) as web:
        assert ann.connect().me["decks"] == [{"id": deck["id"], "label": "Sums"}]
        assert refusal(ben.connect().sit, "solo", game="memory", cards=deck["id"]).code == "web.no-deck"
        seat_together(ann, ben, game="memory", cards=deck["id"])
        assert ben.view["terms"]["deck"]["title"] == "Sums"
        ann.do("leave")
        web.call("talk", "phrases")
        assert refusal(ann.sit, "host", game="memory", cards=deck["id"]).code == "web.no-own-decks"
        ann.sit("host", game="memory", cards="animals")
        ann.call("drop_deck", id=deck["id"])
        assert ann.me["decks"] == []
