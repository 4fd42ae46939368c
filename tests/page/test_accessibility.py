"""axe-core finds nothing on any screen, light or dark, and none is wider than the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.page.phone import SMALL, TV, host, play_together, playing

pytestmark = pytest.mark.slow

# The page stands still meanwhile, or axe would judge elements that have gone.
RUN = """const { draw } = app;
  app.draw = () => {};
  const { violations } = await axe.run({ resultTypes: ["violations"], ...arg });
  app.draw = draw;
  redraw();
  return violations.flatMap((rule) =>
    rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));"""


@pytest.fixture
def check(axe):
    found = {}

    def check(phone, screen):
        page = phone.page
        if not page.evaluate("Boolean(window.axe)"):
            page.evaluate(axe)
        page.emulate_media(color_scheme="light")
        faults = phone.inside(RUN)
        page.emulate_media(color_scheme="dark")
        faults += phone.inside(RUN, {"runOnly": "color-contrast"})
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append("wider than the screen")
        if faults:
            found[screen] = faults

    yield check
    assert found == {}


def test_the_screens_before_a_game(phones, web, check):
    phone, url = phones(SMALL), web.invitation().url
    phone.page.goto(url.partition("#")[0])
    phone.sees("Type the code")
    check(phone, "code")
    phone.page.goto(url)
    phone.sees("What is your name?")
    check(phone, "name")
    check(phone.arrive(url, "Ann"), "first screen")
    phone.tap("Settings")
    check(phone, "settings")
    phone.tap("Close", "Start a table")
    phone.sees("Go Ticking")
    check(phone, "games")
    phone.pick_game("Go Ticking")
    phone.sees("min for")
    phone.tap("1")
    for summary in phone.page.locator("summary").all():
        summary.tap()
    check(phone, "house rules")
    phone.tap("Learn")
    phone.sees("How to play Go Ticking")
    while not phone.page.locator(".answer").count():
        phone.tap("Next")
    phone.page.locator(".answer").first.tap()
    check(phone, "lesson")
    phone.tap("Close", "Open the table")
    phone.sees("Point a camera")
    check(phone, "waiting room")
    phone.tap("Start the game")
    phone.await_move()
    check(phone, "a table with a hand and options")


def test_the_screens_of_a_game_and_after_it(ann, ben, check):
    ann.resize(SMALL)
    ben.scan(host(ann, rules={"battles": "1"}, private=True))
    ann.sees("wants to play")
    check(ann, "the door")
    ann.tap("Let Ben in")
    ben.sees("Ben (you)")
    ann.tap("Start the game")
    ben.until(playing)
    ben.tap("Menu")
    check(ben, "menu")
    ben.tap("Stop for now", "Stop for now")
    ann.sees("Carry on without Ben")
    check(ann, "pause")
    ben.page.get_by_role("button", name="Carry on").tap()
    ben.until(playing)
    ben.open_the_talk()
    ben.tap("Good luck!", "Talk and story")
    check(ben, "talk")
    ben.tap("Close")
    play_together(ann, ben)
    check(ann, "result")
    ann.tap("Replay")
    expect(ann.page.get_by_role("slider")).to_be_visible()
    check(ann, "replay")
    ann.tap("Back", "Menu", "My games")
    ann.sees("Wins")
    check(ann, "history")


def test_a_grid_and_the_tv(phones, ann, check):
    url = host(ann, "memory", bots=1)
    ann.tap("Start the game")
    ann.await_move()
    check(ann, "a grid")
    tv = phones(TV)
    tv.page.goto(url)
    tv.tap("This is a TV")
    expect(tv.page.locator('[data-zone="grid"]')).to_be_visible()
    check(tv, "TV")
