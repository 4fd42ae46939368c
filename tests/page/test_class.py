"""What pupils and the TV see of a lesson."""

import pytest
from playwright.sync_api import expect

from tests.page.phone import SMALL, TV, play_together, playing
from tests.web.serving import Page, serve

pytestmark = pytest.mark.slow

LARGE_TV = (1920, 1080)


def test_a_pupil_has_a_given_name_and_phrases_is_paused_and_sees_the_standing(phones, home):
    with serve(home) as web:
        teacher = Page(web.host_url())
        ann, ben = (phones(SMALL).arrive(web.invitation().url, name) for name in ("Ann", "Ben"))
        teacher.call("arrange", game="go-fish", rules={"book": "2", "hand": "21"}, size=2)
        teacher.call("run", words=["start"])
        given = ann.until(playing)["you"]
        expect(ben.page.locator(".seats .name")).to_have_text(given)
        assert "Ann" not in ben.page.content()

        ann.open_the_talk()
        expect(ann.page.get_by_role("textbox")).to_have_count(0)
        ann.tap("Good luck!")
        ben.has_seen("Good luck!")

        teacher.call("run", words=["pause", "Eyes to the front"])
        ann.sees("Eyes to the front")
        expect(ann.page.locator("#app :is(.card, button)")).to_have_count(0)
        teacher.call("run", words=["go-on"])
        play_together(ann, ben)

        teacher.call("run", words=["end"])
        for pupil in (ann, ben):
            expect(pupil.page.locator(".standing .entry")).to_have_count(2)
            pupil.sees(given)
        ann.tap("Done")
        expect(ann.page.locator(".standing")).to_have_count(0)


def seat(number):
    facts = {"bot": False, "here": True, "points": number, "wins": 1, "awaited": not number % 3, "won": False}
    return {"name": f"Purple Penguin {number}"} | facts


def test_the_tv_has_room_for_ten_tables_and_for_the_standing_of_thirty(phones, web):
    def fits(selector, count, **state):
        tv.inside("Object.assign(staged, arg); redraw()", state)
        expect(tv.page.locator(selector)).to_have_count(count)
        for size in (LARGE_TV, TV):
            tv.resize(size)
            assert tv.in_sight(tv.page.locator(selector)) == [True] * count

    tv = phones(TV)
    tv.page.goto(web.invitation().url + "#/tv")
    expect(tv.page.locator(".qr")).to_be_visible()
    tv.inside("sittings.set = () => {}; sittings.clear()")
    tv.inside("""let { state } = app; window.staged = {};
      const [get, set] = [() => ({ ...state, ...staged }), (now) => (state = now)];
      Object.defineProperty(app, "state", { get, set })""")
    table = {"game": "go-fish", "title": "Go Fish", "stage": "playing"}
    tables = [
        table | {"id": str(n), "table": f"Table {n}", "seats": [seat(4 * n + k) for k in range(4)]}
        for n in range(10)
    ]
    fits(".place b, .qr", 41, tables=tables)
    rows = [seat(n) | {"place": n + 1, "games": 3} for n in range(30)]
    fits(".standing .entry", 30, standing=rows)
