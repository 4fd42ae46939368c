"""Making moves, and how play is shown."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.page.phone import NEXT, PHONE, SIDEWAYS, SMALL, TABLET, host, playing, seated, winners
from tests.web.serving import Page

pytestmark = pytest.mark.slow

FINGER = 24  # pixels: the least target that WCAG allows


def sent_move(phone, tap):
    phone.spy()
    tap()
    return phone.sent[-1]


def moves_of(view):
    return [offer["words"] for offer in view["offers"]]


def test_a_move_is_a_card_and_a_player_in_either_order_and_a_tap_can_be_taken_back(ann):
    ann.sit("solo", "go-fish", bots=2).await_move()
    cards, seats = ann.page.locator(".hand .item"), ann.page.locator(".seats [data-pick]")
    _, target, _ = moves_of(ann.view)[-1]
    rank = cards.last.get_attribute("data-cards")[:-1]
    cards.last.tap()
    expect(cards.last).to_have_attribute("aria-pressed", "true")
    cards.last.tap()
    expect(ann.page.locator('[data-pick="chosen"]')).to_have_count(0)
    seats.filter(has_text=target).tap()
    assert sent_move(ann, cards.last.tap) == ["ask", target, rank]


def test_a_hint_points_at_each_tap_of_its_move(ann):
    ann.sit("solo", "go-fish", bots=2).await_move()
    ann.tap("Hint")
    ann.sees("Hint: ")
    label = ann.page.locator(".caption").inner_text().removeprefix("Hint: ")
    assert ann.page.locator(".prompt").inner_text() not in ("", ann.view["headline"])
    hinted = next(offer["words"] for offer in ann.view["offers"] if offer["label"] == label)
    pointed = ann.page.locator("[data-hinted]").last
    pointed.press("Enter")
    assert sent_move(ann, pointed.tap) == hinted


def test_a_move_is_made_by_keys_alone_and_told_to_screen_readers(ann):
    ann.page.keyboard.press("Tab")
    ann.sit("solo", "memory").await_move()
    expect(ann.page.locator(NEXT).first).to_be_focused()
    expect(ann.page.get_by_role("log")).to_contain_text(ann.view["headline"])
    ann.page.keyboard.press("ArrowDown")
    place = ann.page.locator(":focus").get_attribute("data-place")
    assert place != ann.page.locator(NEXT).first.get_attribute("data-place")
    assert sent_move(ann, lambda: ann.page.keyboard.press("Enter")) == ["flip", place]
    expect(ann.page.locator(f'[data-zone="grid"] [data-place="{place}"]')).to_have_accessible_name(
        re.compile(" of (hearts|spades)")
    )


def test_at_step_pace_each_event_waits_for_next_and_the_game_does_not(ann):
    ann.sit("solo", "war", bots=2).await_move()
    ann.tap("Menu", "Step", "Close")
    ann.page.locator(".hand .item").tap()
    expect(ann.button("Next")).to_be_visible()
    caption = ann.page.locator(".caption").inner_text()
    assert caption.startswith("You ")
    ann.until(moves_of)
    ann.page.wait_for_timeout(1200)
    assert ann.page.locator(".caption").inner_text() == caption
    ann.tap("Next")
    expect(ann.page.locator(".caption")).not_to_have_text(caption)


def test_hands_on_play_is_switched_on_in_the_menu_and_has_you_draw_for_yourself(ann):
    ann.sit("solo", "go-fish").await_move()
    ann.tap("Menu", "Do every step myself")
    ann.until(lambda view: view["hands_on"])
    verbs = set()
    while not verbs - {"ask"}:
        verbs.add(sent_move(ann, ann.move)[0])


def test_a_card_is_taken_from_the_neighbours_fan_in_the_middle(ann):
    ann.sit("solo", "old-maid", bots=2).await_a_turn()
    fan = ann.page.locator('.middle [data-zone^="hand"] .item')
    moves = moves_of(ann.view)
    assert fan.count() == len(moves)
    assert sent_move(ann, fan.last.tap) == moves[-1]


def test_a_miss_stays_up_to_be_learnt_and_the_story_never_says_where(ann):
    ann.sit("solo", "memory", rules={"cards": "52"}, level="easy")
    up = ann.page.locator('[data-zone="grid"] [data-cards]')
    while True:
        ann.move()
        ann.await_move()
        first = up.get_attribute("data-place")
        score = ann.view["seats"][0]["points"]
        # From the second flip until the first card is face down again, by the page's own clock.
        shown = ann.page.evaluate(
            """async (first) => {
              const place = document.querySelector(`[data-zone=grid] [data-place="${first}"]`);
              [...document.querySelectorAll("[data-pick=next]")].at(-1).click();
              const began = performance.now();
              while (place.isConnected && place.dataset.cards) await new Promise((go) => setTimeout(go, 20));
              return performance.now() - began;
            }""",
            first,
        )
        if ann.view["seats"][0]["points"] == score:
            break
    assert shown >= 1500
    ann.tap("Talk and story")
    story = ann.page.locator(".log").inner_text()
    assert "No pair" in story
    assert not re.search(r"\b[A-D]\d+\b", story)
    expect(ann.page.locator(".log .card")).to_have_count(0)


@pytest.mark.parametrize(("game", "rules"), [("memory", {"cards": "52"}), ("go-ticking", {})])
def test_a_crowded_table_fits_every_screen(ann, game, rules):
    ann.sit("solo", game, rules=rules, bots=5).await_move()
    for size in (SMALL, SIDEWAYS, PHONE, TABLET):
        ann.resize(size)
        assert ann.page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == list(size)
        boxes = ann.page.locator(NEXT).evaluate_all("all => all.map((each) => each.getBoundingClientRect())")
        assert min(box["width"] for box in boxes) >= FINGER, size
        for one, other in combinations(boxes, 2):
            assert abs(one["x"] - other["x"]) >= FINGER or abs(one["y"] - other["y"]) >= FINGER
        for box in boxes:
            assert 0 <= box["left"] < box["right"] <= size[0]
            assert 0 <= box["top"] < box["bottom"] <= size[1]


@pytest.mark.parametrize("on", [True, False])
def test_sounds_voice_and_celebration_follow_their_switches(ann, on):
    ann.page.emulate_media(reduced_motion="no-preference")
    ann.remember(sound=True)
    ann.wake_the_speaker()
    if not on:
        ann.tap("Settings")
        for name in ("Sounds", "Read aloud", "Celebrations"):
            ann.page.get_by_role("switch", name=name).tap()
        ann.remember()
        ann.page.reload()
    ann.sit("solo", "war", rules={"battles": "1"}).play_to_the_end()
    while "Ann" not in winners(ann.view):
        ann.play_again()
        ann.play_to_the_end()
    heard = ann.page.evaluate("heard")
    assert "card" in heard["flown"]
    assert (heard["notes"] > 0, "confetti" in heard["flown"], bool(heard["spoken"])) == (on, on, on)
    if on:
        assert heard["spoken"][-1] == ["near", ann.page.locator(".verdict").inner_text()]


def test_no_card_flies_when_motion_is_reduced(ann):
    ann.sit("solo", "war", rules={"battles": "1"}).play_to_the_end()
    assert ann.page.evaluate("heard.flown") == []


def test_a_war_is_announced_across_the_table(ann):
    ann.remember(pace="step")
    ann.sit("solo", "tic-war", rules={"battles": "200"})
    # The banner soon fades, so it is read in the step that finds it.
    step_on = """return when(() =>
      document.querySelector(".banner")?.textContent ?? document.querySelector(arg)?.click())"""
    assert "War!" in ann.inside(step_on, NEXT)


def test_the_voice_keeps_your_cards_from_other_people_in_the_room(ann):
    ben = Page.entered(host(ann, "old-maid", bots=1), "Ben")
    ben.sit("join", table=ben.brought["t"])
    ann.until(seated("Ben"))
    ann.tap("Start the game")
    ben.until(playing)
    ben.do("autoplay")
    ann.await_a_turn().move()
    ann.has_seen("You take the")
    spoken = ann.spoken
    ben.do("leave")
    ben.close()
    assert any(text.startswith("Your turn") for text in spoken)
    assert not any(text.startswith("You take") for text in spoken)


def test_after_an_eight_the_prompt_asks_for_a_suit(ann):
    ann.sit("solo", "crazy-eights")
    eight = ann.page.locator(f'.hand {NEXT}[data-cards^="8"]')
    while ann.await_a_turn() and not eight.count():
        ann.move()
    eight.first.press("Enter")
    expect(ann.page.locator(".prompt")).to_contain_text("suit")
    expect(ann.page.locator(".option")).to_have_count(4)


def test_a_second_card_that_is_tapped_while_the_first_is_turning_turns_too(ann):
    ann.sit("solo", "memory", level="easy").await_move()
    ann.spy()
    ann.page.locator(NEXT).evaluate_all("([first, second]) => { first.click(); second.click() }")
    ann.page.wait_for_function("() => sent.length === 2")
    assert ann.sent[0] != ann.sent[1]
