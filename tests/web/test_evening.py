"""Browsers at a table that lasts for more than one round."""

from p2p_fish.net.discovery.table_finder import TableFinder
from tests.web.serving import Page, next_to_move, play, refusal, seat_together, serve


def test_an_evening_goes_on_through_a_latecomer_a_restart_and_another_game(home, monkeypatch):
    monkeypatch.setattr(TableFinder, "_found", lambda *_: None)
    with serve(home) as web:
        ann, ben, cy = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben", "Cy"))
        seat_together(ann, ben, rules={"book": "2", "hand": "5"})
        [table] = cy.get("tables")["tables"]
        assert (table["playing"], table["seated"], table["host"]) == (True, ["Ann", "Ben"], "Ann")
        assert Page(ben.state["invitation"]["url"]).query["t"] == table["id"]
        cy.sit("join", table=table["id"])
        assert cy.status["late"]
        play(ann, ben)
        tally = ann.status["tally"]
    with serve(home):
        assert ben.until(lambda status: status["result"])["tally"] == tally
        ann.until(lambda status: status["next"] and len(status["next"]["players"]) == 3 and status["host"])
        assert "host" in refusal(ben.do, "terms", game="quartet").sentence
        ann.do("again", game="quartet")
        terms = ben.until(lambda status: status["next"]["game"] == "quartet")["next"]
        ben.do("agree", terms["id"])
        for page in (ann, ben, cy):
            page.until(lambda status: status["round"] == 2 and status["hand"])
        assert next_to_move(ann, ben, cy).status["game"] == "quartet"


def test_the_others_see_which_computer_runs_a_browsers_seat_and_when_it_plays_for_them(enter):
    ann, ben = enter("Ann"), enter("Ben")
    seat_together(ann, ben, talk=False)
    assert all(player["runner"] for player in ann.status["players"])
    refusal(ben.do, "say", "hello")
    ben.do("autoplay", "easy")
    ann.until(lambda status: status["players"][1]["autoplay"] == "easy")
    ben.do("autoplay", "off")
    ann.until(lambda status: status["players"][1]["autoplay"] is None)
