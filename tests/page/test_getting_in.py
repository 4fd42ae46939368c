"""From the QR code or the short code to a first game."""

import re

import pytest
from playwright.sync_api import expect

from p2p_fish.plugins import ADDED_GAMES
from tests.cli.shell import answer
from tests.page.conftest import ROOT
from tests.page.phone import rules_of, winners

pytestmark = pytest.mark.slow


def test_the_short_code_lets_a_browser_in_and_a_wrong_one_does_not(phones, web):
    phone, invitation = phones(), web.invitation()
    phone.page.goto(invitation.url.partition("#")[0])
    code = phone.page.get_by_label("Type the code")
    code.fill("000000" if invitation.code.replace(" ", "") != "000000" else "111111")
    phone.tap("Come in")
    expect(phone.page.get_by_role("alert")).to_contain_text("code")
    code.fill(invitation.code)
    phone.tap("Come in")
    phone.sees("What is your name?")


def test_the_first_load_is_small_from_this_computer_alone_and_hides_the_invitation(phones, web):
    phone, requests = phones(), []
    phone.page.on("requestfinished", lambda request: requests.append(request))
    url = web.invitation().url
    phone.arrive(url, "Ann").sees("Tables nearby")
    origin = url.partition("#")[0]
    assert phone.page.url.rstrip("#") == origin
    assert all(request.url.startswith(origin) for request in requests)
    assert not [request.url for request in requests if re.search(r"/(seat|table|host)/", request.url)]
    sizes = [request.sizes() for request in list(requests)]
    assert 20_000 < sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes) < 300_000
    phone.sees(phone.inside("return app.state.privacy"))


def test_presets_and_house_rules_reach_the_table_and_are_remembered(ann):
    ann.tap("Play the computer")
    ann.pick_game("War")
    ann.page.locator(".preset", has_text="Long").tap()
    ann.page.get_by_text("House rules").tap()
    battles = ann.page.get_by_role("spinbutton")
    expect(battles).to_have_value("60")
    expect(ann.page.get_by_text("How well they play")).to_have_count(0)

    battles.fill("9999")
    battles.blur()
    expect(ann.page.get_by_role("status")).to_contain_text("500")
    battles.fill("7")
    battles.blur()
    ann.tap("2", "Play")
    ann.await_move()
    assert (rules_of(ann.view), len(ann.view["seats"])) == ({"battles": "7"}, 3)

    ann.tap("Menu", "Leave for good", "Leave for good", "Play the computer")
    ann.pick_game("War")
    ann.page.get_by_text("House rules").tap()
    expect(battles).to_have_value("7")
    expect(ann.button("2")).to_have_attribute("aria-pressed", "true")


def test_the_browsers_back_leads_to_the_games_and_small_children_get_easy_rules_and_an_easy_bot(ann):
    ann.tap("Play the computer")
    ann.pick_game("War")
    expect(ann.button("Play")).to_be_visible()
    ann.page.go_back()
    ann.pick_game("Go Fish")
    preset = ann.page.locator(".preset", has_text="Small children")
    preset.tap()
    expect(preset).to_have_attribute("aria-pressed", "true")
    ann.tap("Play")
    view = ann.until(lambda view: view["zones"])
    assert rules_of(view).items() >= {"book": "2", "follow-up": "any"}.items()
    assert [badge["text"] for badge in view["seats"][1]["badges"]] == ["easy bot"]


def test_a_game_that_is_added_while_the_page_is_open_can_be_picked(ann, home, monkeypatch):
    monkeypatch.setenv(ADDED_GAMES, str(home / "games"))  # as `p2p-fish web` does for its home
    added = answer("add-game", ROOT / "tests" / "games" / "cuckoo.py")
    ann.tap("Play the computer")
    ann.pick_game(added["title"])
    expect(ann.page.get_by_role("heading", name=added["title"])).to_be_visible()
    expect(ann.button("Play")).to_be_visible()


def test_a_first_game_offers_its_lesson_once_and_the_practice_is_marked(ann):
    ann.start_afresh(offered=[])
    ann.sit("solo", "tic-war")
    pages = ann.call("lesson", game="tic-war")["pages"]
    ann.tap("Show me how")
    for page in pages:
        ann.sees(page["text"])
        expect(ann.page.locator(".lesson .card")).to_have_count(sum(map(len, page["rows"])))
        shown = [card for row in page["rows"] for card in row if card in page["answers"]] or page["answers"]
        for number, given in enumerate(shown):
            ann.page.locator(".answer").nth(number).tap()
            ann.sees(f"Yes! {page['why']}" if given in page["right"] else "Not quite.")
            marked = ann.page.locator(".answer").nth(number).locator(".marker.wrong")
            expect(marked).to_have_count(int(given not in page["right"]))
        ann.tap("Done" if page is pages[-1] else "Next")
    assert any(page["answers"] for page in pages)
    ann.remember()
    ann.page.reload()
    assert ann.await_move()
    expect(ann.button("Show me how")).to_have_count(0)


def test_a_finished_game_is_in_the_history_to_replay_and_to_save(ann, tmp_path):
    ann.sit("solo", "war", rules={"battles": "1"}).play_to_the_end()
    won = winners(ann.view)
    ann.tap("Leave", "My games")
    expect(ann.page.get_by_role("listitem").filter(has_text="Replay").first).to_contain_text(
        ann.call("history")["games"][0]["verdict"][0]
    )
    with ann.page.expect_download() as download:
        ann.button("Save the record").first.tap()
    download.value.save_as(tmp_path / "game.fish")
    checked = answer("verify", tmp_path / "game.fish")
    assert checked.get("result", checked)["winners"] == won

    ann.button("Replay").first.tap()
    played = ann.page.locator(".spot [data-cards]")
    while not played.count():
        ann.tap("One on")
    expect(played).to_have_count(1)
    ann.page.get_by_role("slider").press("End")
    expect(played).to_have_count(0)
    expect(ann.page.locator(".prompt")).to_contain_text(won[0])
