"""People who walk off, and come back."""

import time

import pytest
from playwright.sync_api import expect

from tests.page.phone import PATIENCE, host, play_together, seated

pytestmark = pytest.mark.slow


def play_until_the_turn_of(one, others):
    deadline = time.monotonic() + PATIENCE
    while not one.view["offers"]:
        assert time.monotonic() < deadline
        for other in others:
            other.try_touch()
        time.sleep(0.1)


@pytest.mark.parametrize("who", ["a guest", "the host"])
def test_the_others_cover_for_one_who_closes_the_page_and_she_takes_over_in_another_game(
    phones, web, ann, ben, who
):
    gone, others = phones().arrive(web.invitation().url, "Cy"), [ann, ben]
    first, *guests = [gone, *others] if who == "the host" else [*others, gone]
    url = host(first, rules={"battles": "2"})
    for guest in guests:
        guest.scan(url)
    first.until(seated("Ann", "Ben", "Cy"))
    first.tap("Start the game")
    play_until_the_turn_of(gone, others)
    address = gone.page.url
    gone.page.close()

    for phone in others:
        phone.sees("Cy is away")
        expect(phone.page.locator(".seat", has_text="Cy").locator(".badge")).to_have_text("away")
        expect(phone.button("Nudge Cy")).to_be_visible()
        expect(phone.button("Carry on without Cy")).to_be_visible()
    ann.tap("Let the computer play for Cy")
    play_together(*others)
    for phone in others:
        assert phone.view["outcome"]["verified"]
        phone.tap("Play again")
    ann.until(lambda view: view["round"] == 2 and view["stage"] == "playing")

    gone.page = gone.new_tab()
    gone.page.goto(address)
    gone.sees("While you were away")
    gone.tap("I'm back: let me play")
    expect(gone.button("I'm back: let me play")).to_have_count(0)
    gone.spy()
    play_together(gone, *others)
    assert gone.sent
    assert gone.view["outcome"]["verified"]


def test_unfinished_games_are_told_apart_and_one_left_for_good_cannot_be_carried_on(phones, web):
    ann, hands = phones().arrive(web.invitation().url, "Ann"), []
    for way_out in ("Leave for good", "Stop for now", "Stop for now"):
        ann.sit("solo", "go-fish").await_move()
        hands.append(ann.hand())
        ann.tap("Menu", way_out, way_out)
        ann.sees("Tables nearby")
    ann.tap("My games")
    rows = ann.page.get_by_role("listitem").filter(has_text="Go Fish")
    expect(rows).to_have_count(3)
    assert [row.get_by_role("button", name="Carry on").count() for row in rows.all()] == [1, 1, 0]
    assert rows.first.locator(".grow > span").inner_text() != rows.last.locator(".grow > span").inner_text()
    ann.tap("Back")
    ann.page.get_by_role("button", name="Carry on").last.tap()
    ann.await_move()
    assert ann.hand() == hands[1]
