"""A child who can't read plays by pictures and speech."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.page.phone import NEXT, PATIENCE, SMALL, host
from tests.web.serving import Page

pytestmark = pytest.mark.slow

# Only pictures are left: drawings, and the animals on the cards.
HIDE_TEXT = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`* { -webkit-text-fill-color: transparent }
    .lettered * { -webkit-text-fill-color: black }`);
  document.adoptedStyleSheets = [sheet];
}"""
PICTURES = "svg, .lettered"


def hear(child, choice):
    """Tap once, and return what is said."""
    assert choice.locator(PICTURES).count(), choice.inner_html()
    before = len(child.spoken)
    choice.tap()
    return " ".join(child.spoken[before:])


def choose(child, wanted, among="button, a"):
    """Tap the pictures one by one, and tap again the one that says what is wanted."""
    for choice in child.page.locator("#app").locator(among).all():
        if wanted in hear(child, choice):
            return choice.tap()
    raise AssertionError(f"nothing says {wanted}: {child.spoken}")


@pytest.fixture
def child(phones, web):
    """A parent's two taps, from the very first screen."""
    phone = phones(SMALL)
    phone.page.goto(web.invitation().url)
    phone.tap("Play without reading", "Turtle")
    expect(phone.page.locator(".tile")).to_have_count(3)
    phone.remember(**phone.settings)
    phone.page.evaluate(HIDE_TEXT)
    return phone


def test_a_game_of_animals_is_set_up_and_finished_from_pictures_and_speech_alone(child):
    assert any(text.startswith("Hello, Turtle!") for text in child.spoken)
    choose(child, "Go Fish")
    child.await_move()
    assert [badge["text"] for badge in child.view["seats"][1]["badges"]] == ["easy bot"]
    child.spy()
    deadline, moves = time.monotonic() + 3 * PATIENCE, 0
    while child.await_move():
        assert time.monotonic() < deadline
        choice = child.page.locator(NEXT).first
        assert hear(child, choice)
        assert len(child.sent) == moves
        choice.tap()
        moves = len(child.sent)
    outcome, spoken = child.view["outcome"], child.spoken
    assert outcome["verified"]
    assert outcome["headline"] in spoken
    assert any(re.search(r"Do you have an? \w+\?", text) for text in spoken)
    assert not [text for text in spoken if re.search(r"\brank|-[12]\b", text)]
    choose(child, "Play again", among=".foot button")
    child.until(lambda view: view["round"] == 2)


def test_there_is_no_free_talk_either_way(child):
    ben = Page.entered(host(child, "go-fish", cards="animals"), "Ben")
    ben.sit("join", table=ben.brought["t"])
    phrase = ben.state["phrases"][0]
    ben.call("say", text="Something rude")
    ben.call("say", phrase=phrase["id"])
    child.page.wait_for_function("() => heard.spoken.some(([, text]) => text.startsWith('Ben says'))")
    child.tap("Talk and story", "Talk and story")
    expect(child.page.locator(".said")).to_have_text([f"Ben{phrase['label']}"])
    expect(child.page.get_by_role("textbox")).to_have_count(0)
    assert not [text for text in child.spoken if "rude" in text]
    ben.do("leave")
    ben.close()
