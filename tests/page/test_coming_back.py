"""The page returns to the same seat and hand by itself."""

import pytest
from playwright.sync_api import expect

from tests.page.phone import own_hand
from tests.web.serving import serve

pytestmark = pytest.mark.slow

OUT_OF_TOUCH = "Out of touch"


def dealt(phone):
    phone.sit("solo", "go-fish").await_move()
    assert phone.hand() == own_hand(phone.view) != []
    return phone.hand()


def plays_on(phone, hand):
    assert phone.await_move()
    assert phone.hand() == hand
    moment = phone.view["moment"]
    phone.move()
    phone.until(lambda view: view["moment"] != moment)


def test_after_a_reload(ann):
    hand = dealt(ann)
    ann.page.reload()
    plays_on(ann, hand)


def test_in_a_second_tab_whose_moves_the_first_then_follows(ann):
    hand, first = dealt(ann), ann.page
    ann.page = ann.new_tab()
    ann.page.goto(first.url)
    plays_on(ann, hand)
    while ann.await_move() and ann.hand() == hand:
        ann.move()
    later, moment, ann.page = ann.hand(), ann.view["moment"], first
    ann.until(lambda view: view["moment"] == moment)
    plays_on(ann, later)


def test_a_move_and_talk_made_without_wifi_are_marked_and_then_sent_once(ann):
    dealt(ann)
    moment = ann.view["moment"]
    ann.context.set_offline(True)
    ann.sees(OUT_OF_TOUCH)
    ann.open_the_talk()
    ann.page.get_by_label("Say something").fill("Is anyone there?")
    ann.tap("Send")
    expect(ann.page.locator(".said")).to_contain_text("Not sent yet")
    ann.tap("Close")
    ann.spy()
    ann.move()
    ann.sees("Still trying")
    assert ann.view["moment"] == moment

    ann.context.set_offline(False)
    ann.until(lambda view: view["moment"] != moment)
    expect(ann.page.locator(".message")).to_have_count(0)
    ann.await_move()
    ann.tap("Talk and story")
    expect(ann.page.locator(".said")).to_have_text("AnnIs anyone there?")
    assert len(ann.sent) == ann.page.locator(".log").inner_text().count("You ask") == 1


def test_after_a_restart_of_the_server_which_says_that_it_stopped(phones, home):
    with serve(home) as web:
        phone = phones().arrive(web.invitation().url, "Ann")
        hand = dealt(phone)
    phone.sees("The host has stopped")
    with serve(home):
        plays_on(phone, hand)


def test_after_stopping_for_now(ann):
    hand = dealt(ann)
    ann.tap("Menu", "Stop for now", "Stop for now")
    ann.page.get_by_role("button", name="Carry on").tap()
    plays_on(ann, hand)
