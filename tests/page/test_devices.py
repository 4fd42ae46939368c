"""Browsers that are old, and networks that lose a file."""

import pytest
from playwright.sync_api import expect

from tests.page.phone import TV, host

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("file", ["**/widgets.js", "**/style/cards.css"])
def test_the_page_loads_though_a_file_fails_once(phones, web, file):
    phone, failed = phones(), []
    phone.page.route(file, lambda route: (failed.append(file), route.abort()), times=1)
    phone.page.goto(web.invitation().url)
    phone.page.wait_for_function("() => performance.getEntriesByType('navigation')[0].type === 'reload'")
    phone.sees("What is your name?")
    assert failed


def test_a_game_begins_though_one_of_the_tables_files_fails_once(phones, web):
    phone, failed = phones().arrive(web.invitation().url, "Ann"), []
    phone.page.route("**/table/fit.js", lambda route: (failed.append(route), route.abort()), times=1)
    phone.inside("""call("sit", { player: app.player, kind: "solo", game: "war" })""")
    expect(phone.page.locator(".hand .card")).to_be_visible()
    assert failed


def test_a_file_that_never_comes_is_owned_up_to(phones, web):
    phone = phones()
    phone.page.route("**/dom.js", lambda route: route.abort())
    phone.page.goto(web.invitation().url)
    reload = phone.page.get_by_role("link", name="tap here to reload")
    expect(reload).to_be_visible()
    phone.page.unroute("**/dom.js")
    reload.tap()
    phone.sees("What is your name?")


def test_a_browser_older_than_chromium_76_is_told_so(phones, web):
    phone = phones()
    phone.context.add_init_script("delete Promise.allSettled")
    phone.page.goto(web.invitation().url)
    expect(phone.page.get_by_text("This browser is too old")).to_be_visible()


def test_a_browser_that_is_too_old_to_play_on_is_the_tv_and_uses_none_of_the_phones_styles(phones, ann):
    tv = phones(TV)
    tv.context.add_init_script("CSS.supports = () => false")
    tv.page.goto(host(ann, "memory", bots=1))
    ann.tap("Start the game")
    expect(tv.page.locator('[data-zone="grid"] .card').first).to_be_visible()
    in_use = tv.page.evaluate(
        "[...document.styleSheets].filter(({ media }) => media[0] !== 'not all').map(({ href }) => href)"
    )
    assert any(each.endswith("/tv.css") for each in in_use)
    assert not any("/play/" in each for each in in_use)


def test_a_double_tap_on_a_card_does_not_zoom(ann):
    ann.sit("solo", "go-fish").await_move()
    expect(ann.page.locator(".card").last).to_have_css("touch-action", "manipulation")
