"""Browsers at their tables."""

import base64
import json

import pytest

from p2p_fish.client import launch
from p2p_fish.client.control import running
from p2p_fish.faces.web import web_limits
from p2p_fish.net.discovery.table_finder import TableFinder
from p2p_fish.plugins.catalog import BUILT_IN
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.home import Home
from p2p_fish.table.record import audit
from p2p_fish.view.plan import Plan
from tests.web.serving import SHORT, Page, eventually, next_to_move, play, refusal, seat_together


def test_a_solo_game_ends_in_a_verdict_a_history_a_replay_and_a_record(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish", rules=SHORT)
    play(ann)
    result = ann.status["result"]
    assert result["verified"]
    assert ann.state["seat"]["verdict"]
    [game] = ann.get("history")["games"]
    assert (game["title"], game["result"]) == ("Go Fish", result)
    replay = ann.get("replay?back=0")
    assert (replay["result"], replay["scores"]) == (result, game["scores"])
    hands = [zone for zone in replay["news"][1]["scene"]["zones"] if zone["name"] == "hand"]
    assert [len([card for card in zone["cards"] if card]) for zone in hands] == [21, 21]
    saved = ann.request("GET", "/api/record?back=0")
    assert "attachment" in saved.getheader("Content-Disposition")
    assert audit(saved.body, pinned_game).head.hex() == ann.status["head"]
    for back in ("1", "-1", "x"):
        assert "no such game" in refusal(ann.get, f"replay?back={back}").sentence


def test_every_game_comes_with_its_presets_lengths_and_lesson(enter):
    ann = enter()
    games = ann.get("games")["games"]
    assert {game.name for game in BUILT_IN} <= {game["game"] for game in games}
    for game in games[: len(BUILT_IN)]:
        assert game["about"] and game["minutes"] and game["cover"]
        lesson = ann.post("lesson", game=game["game"])
        assert lesson["pages"] and lesson["text"]
    *_, preset = ann.post("setup", game="go-fish", players=3)["presets"]
    chosen = ann.post("setup", game="go-fish", players=3, preset=preset["title"], rules={"lucky-draw": "no"})
    assert chosen["rules"] == preset["rules"] | {"lucky-draw": "no"}
    assert "players" in refusal(ann.post, "setup", game="go-fish", players=9).sentence


def test_in_hands_on_play_the_person_answers_even_when_there_is_no_choice(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish", rules={"end": "all-books"}, hands_on=True)
    while next_to_move(ann).status["turn"] == "Ann":
        play(ann, moves=1)
    assert len(ann.status["moves"]) == 1
    ann.do("hands-on", "off")
    assert not ann.until(lambda status: status["turn"] == "Ann" or status["result"])["hands_on"]


def test_a_game_in_play_has_no_replay_or_record(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish")
    play(ann, moves=1)
    assert "isn't over" in refusal(ann.get, "replay").sentence
    assert "isn't over" in refusal(ann.get, "record").sentence


def test_a_second_tab_has_the_same_hand_and_cannot_play_into_a_later_turn(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish", rules={"end": "all-books"})
    next_to_move(ann)
    stale = ann.another_tab()
    assert stale.until(bool)["hand"] == ann.status["hand"]
    play(ann, moves=1)
    head = next_to_move(ann).status["head"]
    assert refusal(stale.move, ann.status["moves"][0]).status == 409
    assert ann.until(bool)["head"] == head


def test_a_page_that_wakes_is_told_what_it_missed_once(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish", rules={"end": "all-books"})
    next_to_move(ann)
    asleep = ann.another_tab()
    told = len(asleep.look()["news"])
    play(ann, moves=2)
    next_to_move(ann)
    missed = asleep.follow()
    assert missed["news"]
    assert not missed["reset"]
    assert [each.get("text") for each in missed["news"]] == [each.get("text") for each in ann.news[told:]]
    assert asleep.look()["news"] == []


def test_browsers_of_one_name_have_their_own_keys_seats_and_history(enter):
    ann, namesake, outsider = enter("Ann"), enter("Ann"), enter("Ann")
    mover = seat_together(ann, namesake)
    other = namesake if mover is ann else ann
    assert len({player["fingerprint"] for player in ann.status["players"]}) == 2
    assert not set(ann.status["hand"]) & set(namesake.status["hand"])
    for page in (other, outsider):
        refusal(page.do, "move", *mover.status["moves"][0], head=mover.status["head"])
    assert outsider.look()["seat"] is None
    assert outsider.get("history")["games"] == []


def test_talk_arrives_as_text_with_a_sentence(enter):
    ann, ben = enter("Ann"), enter("<i>Ben")
    ben.sit("join", table=ann.sit("host", game="go-fish")["seat"]["table"])
    ben.do("say", "<script>\x1b[2Jhi")
    ann.until(lambda _: ann.news and ann.news[-1]["event"] == "say")
    assert (ann.news[-1]["speech"], ann.news[-1]["text"]) == ("<script>[2Jhi", "<i>Ben says: <script>[2Jhi")


def test_the_host_of_a_private_table_admits_adds_bots_and_starts(enter):
    ann, ben = enter("Ann"), enter("Ben")
    invitation = ann.sit("host", game="go-fish", private=True)["invitation"]
    ben.sit("join", table=Page(invitation["url"]).query["t"])
    [knocking] = ann.until(lambda status: status["knocking"])["knocking"]
    assert knocking["words"] in ben.state["seat"]["waiting"]
    assert "host" in refusal(ben.do, "admit", "Ben").sentence
    ann.do("admit", "Ben")
    ann.do("addbot", "easy")
    ann.do("start")
    assert [each["bot"] for each in ben.until(lambda status: status["hand"])["players"]] == [
        None,
        None,
        "easy",
    ]
    assert ann.request("GET", invitation["qr"]).body.startswith(b"<svg")


def test_a_hint_is_one_of_the_moves(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish")
    moves = next_to_move(ann).status["moves"]
    assert ann.do("hint")["hint"]["move"] in moves


def test_a_game_that_was_quit_is_offered_and_resumed(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish")
    hand = next_to_move(ann).status["hand"]
    assert "leave it first" in refusal(ann.sit, "solo", game="go-fish").sentence
    assert "leave it first" in refusal(ann.post, "name", name="Ben").sentence
    ann.do("quit")
    [game] = ann.look()["unfinished"]
    ann.sit("resume", table=game["id"])
    assert next_to_move(ann).status["hand"] == hand


def test_a_browser_can_name_no_file_and_no_address(enter, tmp_path):
    ran = tmp_path / "ran"
    (file := tmp_path / "game.py").write_text(f"open({str(ran)!r}, 'w')")
    ann, file = enter("Ann"), str(file)
    for path in ("setup", "lesson"):
        refusal(ann.post, path, game=file)
    refusal(ann.sit, "solo", game=file)
    refusal(ann.sit, "solo", game="go-fish", level=file)

    host = enter("Ben").sit("host", game="go-fish")["seat"]["table"]
    sealed = base64.urlsafe_b64decode(host)
    unsealed = base64.urlsafe_b64encode(sealed[:6] + bytes(6)).decode()
    for table in (f"127.0.0.1:{int.from_bytes(sealed[4:6])}", "Ben's table", unsealed, "", "é"):
        assert refusal(ann.sit, "join", table=table).status == 404
        assert refusal(ann.sit, "watch", table=table).status == 404

    ann.sit("host", game="go-fish")
    for command in ("addbot", "autoplay", "load-game", "again", "terms", "watch"):
        refusal(ann.do, command, file)
    for command in ("again", "terms"):
        refusal(ann.do, command, game=file)
    assert not ran.exists()
    assert len(ann.until(bool)["players"]) == 1


def test_a_terminals_table_is_found_without_multicast_and_its_game_verifies(web, home, monkeypatch):
    monkeypatch.setattr(TableFinder, "_found", lambda *_: None)
    terminal = launch.start(Plan("host", str(home), "Cy", rules=SHORT, players=2, title="Den", auto="easy"))
    try:
        invitation = web.invitation(terminal.control.call("status")["status"])
        cy = Page.entered(invitation.url, "Cy")
        tables = eventually(lambda: cy.get("tables")["tables"])
        assert [(each["table"], each["id"]) for each in tables] == [("Den", cy.query["t"])]
        cy.sit("join", table=cy.query["t"])
        assert running(Home(home)) == Home(home).names() == ["Cy"]
        play(cy)
        status = terminal.control.call("wait")["status"]
    finally:
        terminal.stop()
    assert cy.status["result"]["verified"]
    assert (status["you"], status["head"]) == ("Cy", cy.status["head"])
    assert str(home) not in json.dumps(cy.answers)


def test_past_the_limit_on_seats_only_an_abandoned_solo_game_gives_way(enter, monkeypatch):
    monkeypatch.setattr(web_limits, "SEATS", 1)
    ann, ben = enter("Ann"), enter("Ben")
    ann.sit("solo", game="go-fish")
    hand = next_to_move(ann).status["hand"]
    assert refusal(ben.sit, "host", game="go-fish").status == 503
    monkeypatch.setattr(web_limits, "CONNECTED", 0)
    ben.sit("host", game="go-fish")
    assert refusal(ann.look).status == 503
    ben.do("leave")
    assert next_to_move(ann).status["hand"] == hand


def test_a_browser_plays_under_a_limited_number_of_names(enter, monkeypatch):
    monkeypatch.setattr(web_limits, "NAMES", 1)
    ann = enter("Ann")
    ann.sit("host", game="go-fish")
    ann.do("leave")
    assert "names" in refusal(ann.post, "name", name="Ben").sentence
    ann.post("name", name="ANN")


def test_sending_a_browser_away_gives_up_its_seat(enter, shared_web):
    ann, dee = enter("Ann"), enter("Dee")
    seat_together(ann, dee)
    assert shared_web.send_away("Dee").table == "Ann's table"
    assert ann.until(lambda status: status["result"])["result"]["left"] == ["Dee"]


@pytest.mark.parametrize("wishes", [{"bots": 9}, {"bots": -1}, {"players": 1}, {"players": 2, "bots": 2}])
def test_a_table_that_cannot_be_is_refused_without_a_word_of_the_command_line(enter, wishes):
    ann = enter("Ann")
    refused = refusal(ann.sit, "host", game="go-fish", **wishes)
    assert (refused.status, "--" in refused.sentence) == (400, False)
    assert ann.look()["seat"] is None


def test_trouble_with_a_file_is_told_without_its_path(web, home):
    ann = Page.entered(web.invitation().url, "Ann")
    [folder] = (home / "web" / "browsers").iterdir()
    (folder / "players").write_text("in the way")
    assert "ask the person" in refusal(ann.sit, "solo", game="go-fish").sentence
    assert home.name not in json.dumps(ann.answers)
