"""The host's page, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.web.serving import Page, serve

pytestmark = pytest.mark.slow
LAPTOP = (1280, 800)
# Adds another computer's table of the same name, and gives how many sit at each table.
ANOTHER_CLASS = """const { tables } = (await import("/host/orders.js")).host.state;
  tables.unshift({ ...tables[0], id: "theirs", seats: [{ ...tables[0].seats[0], name: "Zed" }] });
  await redraw();
  return [...document.querySelectorAll("[data-stage] .people")].map((each) => each.childElementCount);"""


@pytest.fixture
def own_web(home):
    with serve(home) as server:
        yield server


def test_a_teacher_seats_drags_starts_pauses_and_ends_a_lesson_and_stops_the_server(own_web, phones, axe):
    teacher = phones(LAPTOP, has_touch=False)
    page = teacher.page
    page.goto(own_web.host_url())
    expect(page.locator("img.qr")).to_be_visible()
    assert "#k=" not in page.url
    ann = phones().arrive(page.get_by_role("link", name="Play here too").get_attribute("href"), "Ann")
    others = [Page.entered(own_web.invitation().url, name) for name in ("Ben", "Cy", "Dee", "Eve", "<b>Flo")]
    teacher.sees("6 players are here")

    page.get_by_role("combobox").first.select_option(label="Memory")
    teacher.button("Make your own cards").click()
    page.get_by_label("Type or paste your list").fill(
        "\n".join(["Sums", *(f"{n}+{n},{2 * n}" for n in range(1, 7))])
    )
    teacher.button("See the cards").click()
    expect(page.locator(".deck .card")).to_have_count(12)
    teacher.button("Keep and use these cards").click()
    expect(teacher.button("Sums")).to_have_attribute("aria-pressed", "true")
    teacher.button("Seat everyone at random").click()
    first, second = (page.get_by_role("region", name=f"Table {number}") for number in (1, 2))
    expect(second.locator(".person")).to_have_count(3)
    second.locator(".person").first.drag_to(first)
    expect(first.locator(".person")).to_have_count(4)
    teacher.button("Start all the tables").click()
    assert (
        sorted(len(each.until(lambda view: view["zones"])["seats"]) for each in (ann, *others))
        == [2] * 2 + [4] * 4
    )
    expect(page.locator(".person > b")).to_have_count(6)
    expect(page.locator("[data-stage=playing]")).to_have_count(2)
    assert teacher.inside(ANOTHER_CLASS) == [4, 2, 1]
    assert ann.view["terms"]["deck"]["title"] == "Sums"
    page.evaluate(axe)
    assert [each["id"] for each in page.evaluate("axe.run()")["violations"]] == []

    page.get_by_label("A message for all").fill("Eyes to the front")
    teacher.button("Pause all").click()
    ann.sees("Eyes to the front")
    teacher.button("Go on").click()
    expect(ann.page.get_by_text("Eyes to the front")).to_have_count(0)

    page.reload()
    for label in ("End the lesson", "Stop serving"):
        teacher.button(label).click()
        page.get_by_role("dialog").get_by_role("button", name=label).click()
        if label == "End the lesson":
            teacher.button("Hide the standing").click()
    teacher.sees("You can close this page")
    ann.sees("stopped")
