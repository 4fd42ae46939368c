"""Browsers and a TV at a table that lasts for more than one round."""

import pytest

from p2p_fish.net.discovery.table_finder import TableFinder
from tests.web.serving import SHORT, Page, next_to_move, play, refusal, seat_together, serve

pytestmark = pytest.mark.slow


def badges(view, seat):
    return [each["code"] for each in view["seats"][seat]["badges"]]


def test_an_evening_goes_on_through_a_latecomer_a_restart_and_another_game(home, monkeypatch):
    monkeypatch.setattr(TableFinder, "_found", lambda *_: None)
    with serve(home) as web:
        ann, ben, cy = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben", "Cy"))
        seat_together(ann, ben, rules={"book": "2", "hand": "5"})
        [table] = cy.tables()
        assert (table["stage"], [each["name"] for each in table["seats"]]) == ("playing", ["Ann", "Ben"])
        assert Page(ben.me["invitation"]["url"]).brought["t"] == table["id"]
        cy.sit("join", table=table["id"])
        play(ann, ben)
        cy.wait(lambda: cy.state["tables"][0]["stage"] == "result")
        wins = [seat["wins"] for seat in ann.view["seats"]]
    with serve(home):
        for page in (ann, ben, cy):
            page.connect()
        assert [seat["wins"] for seat in ben.until(lambda view: view["outcome"])["seats"]] == wins
        ann.until(
            lambda view: view["room"] and [seat["here"] for seat in view["room"]["seats"]] == [True] * 3
        )
        refusal(ben.do, "terms", choice={"game": "quartet"})
        ann.do("terms", choice={"game": "quartet"})
        for page in (ann, ben):
            page.until(lambda view: view["room"]["terms"]["game"] == "quartet")
            page.do("again")
        for page in (ann, ben, cy):
            page.until(lambda view: view["round"] == 2 and view["stage"] == "playing")
        assert next_to_move(ann, ben, cy).view["terms"]["game"] == "quartet"


def test_the_others_see_which_computer_runs_a_browsers_seat_and_when_it_plays_for_them(enter):
    ann, ben = enter("Ann"), enter("Ben")
    seat_together(ann, ben, talk=False)
    assert badges(ann.view, 1) == ["badge.computer"]
    refusal(ben.call, "say", text="hello")
    ben.do("autoplay", "easy")
    ann.until(lambda view: "badge.autoplay" in badges(view, 1))
    ben.until(lambda view: view["notices"])
    ben.do("autoplay", "off")
    ann.until(lambda view: "badge.autoplay" not in badges(view, 1))


def test_the_tv_follows_the_only_table_and_shows_them_all_when_there_are_several(web):
    ann, ben, cy = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben", "Cy"))
    tv = Page.entered(ann.url, tv=True)
    tv.player = "tv"
    seat_together(ann, ben, rules=SHORT)
    play(ann, ben)
    tv.until(lambda view: view["outcome"])
    ann.do("leave")
    ben.do("leave")
    ann.sit("host", game="memory")
    tv.until(lambda view: view["terms"]["game"] == "memory")

    seat_together(ben, cy, rules=SHORT)
    tv.wait(lambda: not tv.view and [each["stage"] for each in tv.state["tables"]] == ["waiting", "playing"])
    points = [seat["points"] for seat in next_to_move(ben, cy).view["seats"]]
    tv.wait(lambda: [seat["points"] for seat in tv.state["tables"][1]["seats"]] == points)
    assert tv.state["players"] == []
