"""Several people at one table."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.cli.shell import answer, fish
from tests.page.phone import TV, host, play_together, playing, rules_of, seated

pytestmark = pytest.mark.slow

ONE_BATTLE = {"battles": "1"}


def test_two_browsers_and_a_terminal_play_a_game_that_verifies(web, ann, ben, tmp_path):
    title = f"Kitchen {uuid.uuid4().hex[:8]}"
    terminal = ("--name", "Cy")
    rules = ("--game", "war", "--rule", "battles=2")
    answer("host", *terminal, *rules, "--table", title, "--players", 3, "--auto", "easy", "--detach")
    try:
        url = web.invitation(answer("status", *terminal)["address"]).url
        play_together(ann.scan(url), ben.scan(url))
        status = answer("wait", *terminal)
        assert status["result"]["verified"]
        assert ann.view["outcome"]["record"] == ben.view["outcome"]["record"]
        runners = {player["name"]: player["runner"] for player in status["players"]}
        assert runners["Ann"] == runners["Ben"] != runners["Cy"]
        ben.sees(f"on the computer {runners['Ann']}")
        with ann.page.expect_download() as download:
            ann.tap("Save the record")
        download.value.save_as(tmp_path / "game.fish")
        fish("verify", tmp_path / "game.fish")
    finally:
        fish("leave", *terminal)


def test_hostile_names_titles_and_talk_stay_text(phones, web, ben):
    name, title, line = "<img src=x>", "<script>x</script>", '<b onclick="x()">&amp;</b>'
    eve = phones().arrive(web.invitation().url, name)
    host(eve, rules=ONE_BATTLE, title=title)
    ben.tap(f"Join: {title}")
    eve.until(seated("Ben"))
    eve.tap("Start the game")
    for phone in (eve, ben):
        phone.until(playing)
    eve.open_the_talk()
    field = eve.page.get_by_label("Say something")
    field.fill(line)
    expect(field).to_have_value(line)
    field.press("Enter")
    expect(eve.page.locator(".said:not(.unsent)")).to_contain_text(line)
    eve.tap("Close")
    ben.has_seen(line)
    expect(ben.page.locator(".seats .name")).to_have_text(name)
    play_together(eve, ben)
    ben.tap("Talk and story")
    expect(ben.page.locator(".said")).to_have_text(name + line)
    expect(ben.page.locator("body :is(img:not(.qr), script, [onclick])")).to_have_count(0)


def test_the_host_of_a_private_table_lets_in_a_guest_whose_words_match(ann, ben):
    ben.scan(host(ann, private=True))
    expect(ann.page.locator(".notice")).to_contain_text(ben.page.locator(".safety").inner_text())
    ann.tap("Let Ben in")
    ben.sees("Ben (you)")
    ann.tap("Send Ben away", "Send Ben away")
    expect(ben.page.get_by_role("alert")).to_contain_text("Ann")
    ben.tap("Find another table")
    ben.sees("Tables nearby")


def test_the_table_votes_to_carry_on_without_someone_who_is_away(ann, ben):
    ben.scan(host(ann, bots=1))
    ann.until(seated("Ben"))
    ann.tap("Start the game")
    ben.until(playing)
    ben.tap("Menu", "Stop for now", "Stop for now")
    ann.tap("Carry on without Ben", "Carry on without Ben")
    expect(ann.page.locator(".seat", has_text="Ben")).to_contain_text("left")
    assert ann.await_move()


def test_an_evening_with_a_tv_a_latecomer_autoplay_and_another_game(phones, ann, ben):
    url = host(ann, "old-maid", bots=1)
    table = ann.view["table"]
    ann.tap("Start the game")
    first = ann.await_a_turn().view["round"]

    tv = phones(TV)
    tv.page.goto(url)
    tv.tap("This is a TV")
    expect(tv.page.locator(".corner .qr")).to_be_visible()
    expect(tv.page.locator('[data-zone^="hand"] .card').first).to_be_visible()
    expect(tv.page.locator('[data-zone^="hand"] [data-cards], .hand')).to_have_count(0)
    expect(ann.button("1 is watching")).to_be_visible()

    ben.tap(f"Join next round: {table}")
    ben.until(bool)
    ben.sees("next round")

    ann.tap("Menu", "Let the computer play for me")
    for phone in (ann, ben):
        phone.until(lambda view: view["outcome"])
    ben.page.reload()
    expect(ben.page.locator(".verdict")).to_have_text(ben.until(bool)["outcome"]["headline"])
    ann.page.reload()
    ann.until(seated("Ben"))
    ann.tap("I'm back: let me play", "Change the game")
    ann.pick_game("War")
    ann.page.get_by_text("House rules").tap()
    ann.page.get_by_role("spinbutton").fill("1")
    ann.tap("Play this next", "Play War")
    expect(ann.page.locator(".table")).to_be_visible()
    play_together(ann, ben)
    assert (ben.view["terms"]["game"], rules_of(ben.view)) == ("war", ONE_BATTLE)
    assert ben.view["round"] == first + 1
    expect(tv.page.locator(".result .wins").first).to_be_visible()
