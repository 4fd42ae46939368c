"""Browsers at their tables."""

import base64
import json
import re

import pytest

from p2p_fish.client import launch
from p2p_fish.client.control import running
from p2p_fish.faces.web import limits
from p2p_fish.net.discovery.table_finder import TableFinder
from p2p_fish.plugins.catalog import BUILT_IN
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.home import Home
from p2p_fish.table.record import audit
from p2p_fish.view.plan import Plan
from tests.web.serving import LONG, SHORT, Page, a_move, next_to_move, play, refusal, seat_together

pytestmark = pytest.mark.slow


def words_of(view):
    return [each["words"] for each in view["actions"]]


def test_a_solo_game_ends_in_a_result_a_history_a_replay_and_a_record(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish", rules=SHORT)
    play(ann)
    outcome = ann.view["outcome"]
    assert outcome["verified"]
    [game] = ann.call("history")["games"]
    assert (game["title"], game["id"]) == ("Go Fish", outcome["record"])
    replay = ann.call("replay", id=game["id"])
    assert replay["scores"] == game["scores"] == [seat["points"] for seat in ann.view["seats"]]
    hands = [zone for zone in replay["news"][1]["scene"]["zones"] if zone["name"] == "hand"]
    assert [len([card for card in zone["cards"] if card]) for zone in hands] == [21, 21]
    saved = ann.call("record", id=game["id"])
    assert re.fullmatch(rf"go-fish-\d{{4}}-\d\d-\d\d-{game['id'][:6]}\.fish", saved["name"])
    assert audit(base64.b64decode(saved["data"]), pinned_game).scores == game["scores"]
    for wrong in ("0", "", "x"):
        refusal(ann.call, "replay", id=wrong)


def test_a_record_is_that_of_the_game_that_just_ended_though_another_began_later(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish", rules=SHORT)
    next_to_move(ann)
    ann.do("quit")
    ann.sit("solo", game="go-fish", rules=SHORT | {"lucky-draw": "no"})
    play(ann)
    ann.do("leave")
    [first] = ann.wait(lambda: ann.me["unfinished"])
    ann.sit("resume", table=first["id"])
    play(ann)
    saved = ann.call("record", id=ann.view["outcome"]["record"])
    assert audit(base64.b64decode(saved["data"]), pinned_game).charter.rules["lucky-draw"] == "yes"


def test_every_game_comes_with_its_presets_lengths_and_lesson(enter):
    ann = enter()
    games = {game["game"]: game for game in ann.call("games")["games"]}
    for name in (game.name for game in BUILT_IN):
        assert games[name]["about"] and games[name]["minutes"] and games[name]["cover"]
        lesson = ann.call("lesson", game=name)
        assert lesson["pages"] and lesson["text"]
    assert 0 < len(ann.call("games", age=4)["games"]) < len(games)
    *_, preset = ann.call("setup", game="go-fish", players=3)["presets"]
    chosen = ann.call("setup", game="go-fish", players=3, preset=preset["id"], rules={"lucky-draw": "no"})
    assert chosen["rules"] == preset["rules"] | {"lucky-draw": "no"}
    assert "players" in refusal(ann.call, "setup", game="go-fish", players=9).sentence


def test_a_game_in_play_has_no_replay_or_record(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish")
    play(ann, moves=1)
    [game] = ann.call("history")["games"]
    assert "isn't over" in refusal(ann.call, "replay", id=game["id"]).sentence
    assert "isn't over" in refusal(ann.call, "record", id=game["id"]).sentence


def test_a_second_tab_has_the_same_hand_and_cannot_play_into_a_later_turn(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish", rules=LONG)
    stale = next_to_move(ann).view["moment"]
    other = ann.another_tab()
    assert next_to_move(other).hand == ann.hand != []
    play(ann, moves=1)
    moment = next_to_move(ann).view["moment"]
    assert refusal(other.do, *a_move(ann.view), moment=stale).code == "moved-on"
    assert ann.view["moment"] == moment


def test_a_call_that_is_sent_again_after_a_lost_connection_is_made_once(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish", rules=LONG)
    view = next_to_move(ann).view
    calls = [("say", {"text": "hello"}), ("do", {"words": a_move(view), "moment": view["moment"]})]
    numbers = [ann.begin(name, player=ann.player, **args) for name, args in calls]
    ann.until(lambda now: now["moment"] != view["moment"])
    ann.close()
    ann.replies.clear()
    ann.connect()
    for number, (name, args) in zip(numbers, calls, strict=True):
        ann.reply(ann.begin(name, number, player=ann.player, **args))
    ann.call("say", text="bye")
    ann.wait(lambda: any(each.get("speech") == "bye" for each in ann.news))
    assert [each["speech"] for each in ann.news if each["event"] == "say"] == ["hello", "bye"]


def test_a_page_that_wakes_is_told_what_it_missed_once(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish", rules=LONG)
    next_to_move(ann)
    asleep = next_to_move(ann.another_tab())
    asleep.close()
    play(ann, moves=2)
    next_to_move(ann)
    [missed] = asleep.connect().pushes[-1]["seats"]
    assert missed["news"]
    assert not missed["reset"]
    assert [each.get("text") for each in asleep.news] == [each.get("text") for each in ann.news]


def test_browsers_of_one_name_have_their_own_keys_seats_and_history(enter):
    ann, namesake, outsider = enter("Ann"), enter("Ann"), enter("Ann")
    mover = seat_together(ann, namesake)
    assert len({seat["fingerprint"] for seat in ann.view["seats"]}) == 2
    assert not set(ann.hand) & set(namesake.hand)
    move = {"words": a_move(mover.view), "moment": mover.view["moment"]}
    for page in (namesake if mover is ann else ann, outsider):
        refusal(page.call, "do", **move)
        assert refusal(page.call, "do", **move, player=mover.player).code == "web.not-yours"
    assert outsider.view is None
    assert outsider.call("history")["games"] == []


def test_talk_arrives_as_text_with_a_sentence(enter):
    ann, ben = enter("Ann"), enter("<i>Ben")
    ben.sit("join", table=ann.sit("host", game="go-fish"))
    ben.call("say", text="<script>\x1b[2Jhi")
    [said] = ann.wait(lambda: [each for each in ann.news if each["event"] == "say"])
    assert (said["speech"], said["text"]) == ("<script>[2Jhi", "<i>Ben says: <script>[2Jhi")


def test_a_browser_runs_the_actions_of_its_view_and_no_other_command(enter):
    ann, ben = enter("Ann"), enter("Ben")
    ann.sit("host", game="go-fish", private=True)
    ben.sit("join", table=Page(ann.me["invitation"]["url"]).brought["t"])
    ann.until(lambda view: ["admit", "Ben"] in words_of(view))
    for words in (["admit", "Ben"], ["status"], ["person", "away"], ["events"], []):
        refusal(ben.do, *words)
    for words in (["admit", "Ben"], ["addbot", "easy"], ["start"]):
        ann.until(lambda view, words=words: words in words_of(view))
        ann.do(*words)
    mover = next_to_move(ann, ben)
    assert [seat["bot"] for seat in ben.view["seats"]] == [False, False, True]
    assert mover.do("hint")["hint"]["move"] in [each["words"] for each in mover.view["offers"]]


def test_a_game_that_was_quit_is_offered_and_resumed(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish")
    hand = next_to_move(ann).hand
    assert "leave it first" in refusal(ann.sit, "solo", game="go-fish").sentence
    ann.do("quit")
    [game] = ann.wait(lambda: ann.me["unfinished"])
    ann.sit("resume", table=game["id"])
    assert next_to_move(ann).hand == hand


def test_a_browser_can_name_no_file_and_no_address(enter, tmp_path):
    ran = tmp_path / "ran"
    (file := tmp_path / "game.py").write_text(f"open({str(ran)!r}, 'w')")
    ann, file = enter("Ann"), str(file)
    for name in ("setup", "lesson"):
        refusal(ann.call, name, game=file)
    refusal(ann.sit, "solo", game=file)
    refusal(ann.sit, "solo", game="go-fish", level=file)

    signed = base64.urlsafe_b64decode(enter("Ben").sit("host", game="go-fish"))
    unsigned = base64.urlsafe_b64encode(signed[:6] + bytes(6)).decode()
    for table in (f"127.0.0.1:{int.from_bytes(signed[4:6])}", "Ben's table", unsigned, "", "é"):
        assert {refusal(ann.sit, kind, table=table).code for kind in ("join", "watch")} == {"web.no-table"}

    ann.sit("solo", game="go-fish", rules=SHORT)
    play(ann)
    for command in ("addbot", "autoplay", "load-game", "again", "terms", "watch"):
        refusal(ann.do, command, file)
    refusal(ann.do, "terms", choice={"game": file})
    assert not ran.exists()


def test_a_terminals_table_is_found_without_multicast_and_its_game_verifies(web, home, monkeypatch):
    monkeypatch.setattr(TableFinder, "_found", lambda *_: None)
    terminal = launch.start(Plan("host", str(home), "Cy", rules=SHORT, players=2, title="Den", auto="easy"))
    try:
        cy = Page.entered(web.invitation(terminal.control.call("status")["view"]["address"]).url, "Cy")
        assert [(each["table"], each["id"]) for each in cy.tables()] == [("Den", cy.brought["t"])]
        cy.sit("join", table=cy.brought["t"])
        assert running(Home(home)) == Home(home).names() == ["Cy"]
        play(cy)
        view = terminal.control.call("wait")["view"]
    finally:
        terminal.stop()
    assert cy.view["outcome"]["verified"]
    assert (view["you"], view["outcome"]["record"]) == ("Cy", cy.view["outcome"]["record"])
    assert str(home) not in json.dumps(cy.pushes)


def test_past_the_limit_on_seats_only_an_abandoned_solo_game_gives_way(web, monkeypatch, turn_clock):
    monkeypatch.setattr(limits, "SEATS", 1)
    ann, ben = (Page.entered(web.invitation().url, name) for name in ("Ann", "Ben"))
    ann.sit("solo", game="go-fish")
    hand = next_to_move(ann).hand
    assert refusal(ben.sit, "host", game="go-fish").code == "web.no-seats"
    ann.close()
    web.visitors()
    turn_clock(limits.SILENCE + 1)
    ben.sit("host", game="go-fish")
    ben.do("leave")
    assert next_to_move(ann.connect()).hand == hand


def test_sending_a_browser_away_gives_up_its_seat(web):
    ann, dee = (Page.entered(web.invitation().url, name) for name in ("Ann", "Dee"))
    seat_together(ann, dee)
    assert web.send_away("Dee").table == "Ann's table"
    assert "Dee left before the end." in ann.until(lambda view: view["outcome"])["outcome"]["remarks"]


@pytest.mark.parametrize("wishes", [{"bots": 9}, {"bots": -1}, {"players": 1}, {"players": 2, "bots": 2}])
def test_a_table_that_cannot_be_is_refused_without_a_word_of_the_command_line(enter, wishes):
    ann = enter("Ann")
    refused = refusal(ann.sit, "host", game="go-fish", **wishes)
    assert "--" not in refused.sentence
    assert refused.code != "web.trouble"
    assert ann.view is None


def test_trouble_with_a_file_is_told_without_its_path(web, home):
    ann = Page.entered(web.invitation().url, "Ann")
    (home / "web" / "players" / ann.player / "players").write_text("in the way")
    assert "ask the person" in refusal(ann.sit, "solo", game="go-fish").sentence
    assert home.name not in json.dumps(ann.pushes)
