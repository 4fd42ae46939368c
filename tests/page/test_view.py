"""The page draws whatever a view offers, and decides nothing."""

import pytest
from playwright.sync_api import expect

from tests.page.phone import SIDEWAYS, SMALL, TV, host, play_together, playing, seated

pytestmark = pytest.mark.slow

# None of these means anything to the page.
ANSWERS = [{"words": ["answer", str(n)], "label": f"Answer number {n} to the question"} for n in range(3)]
NOTICE = {
    "code": "new",
    "text": "Ben votes to carry on without Cy, who is keeping the whole table waiting.",
    "actions": ANSWERS,
    "tone": "warning",
    "rings": False,
}
NEW = [
    {"words": ["juggle"], "label": "Juggle the cards"},
    {"words": ["dance"], "label": "Dance on the table", "weight": "main"},
    {"words": ["sing"], "label": "Sing a song for everyone", "weight": "main"},
    {"words": ["hum"], "label": "Hum the tune quietly", "weight": "main"},
    {"words": ["wave"], "label": "Wave", "weight": "button"},
    {"words": ["poke", "Minnow"], "label": "Poke Minnow", "player": "Minnow"},
    {"words": ["burn"], "label": "Burn the deck", "confirm": "It can't be unburnt."},
    {"words": ["paint", "red"], "label": "Paint it red", "group": "Paint it", "choice": "Red"},
    {"words": ["paint", "blue"], "label": "Paint it blue", "group": "Paint it", "choice": "Blue"},
]


@pytest.fixture(scope="module")
def views(kept_phone):
    """A real view of each kind of screen."""
    ann = kept_phone("Ann")
    ann.start_afresh()
    host(ann, bots=1, rules={"battles": "1"})
    waiting = ann.until(lambda view: len(view["seats"]) == 2)
    ann.tap("Start the game")
    ann.play_to_the_end()
    result = ann.view
    ann.leave()
    ann.sit("solo", "go-fish", bots=2).await_move()
    playing = ann.view
    ann.leave()
    return {"waiting": waiting, "playing": playing, "result": result}


@pytest.mark.parametrize("stage", ["waiting", "playing", "result"])
def test_every_action_of_a_view_is_offered_and_sends_its_words(views, ann, stage):
    ann.resize(SMALL)
    ann.stage(views[stage], actions=ANSWERS + NEW, notices=[NOTICE])
    for action in ANSWERS + NEW:
        taps = [action["group"]] if "group" in action else []
        taps += [action["label"]] * (2 if "confirm" in action else 1)
        if not ann.button(taps[0]).count():
            assert "weight" not in action
            ann.tap("Menu")
        ann.tap(*taps)
    assert ann.sent == [action["words"] for action in ANSWERS + NEW]


@pytest.mark.parametrize("size", [SMALL, SIDEWAYS])
@pytest.mark.parametrize("stage", ["waiting", "playing", "result"])
def test_a_notice_is_never_out_of_sight(views, ann, stage, size):
    def is_in_sight():
        within = ann.page.locator("dialog[open]" if ann.page.get_by_role("dialog").count() else "#app")
        parts = ann.in_sight(within.locator(".notice p, .notice button"))
        return len(parts) == 4 and all(parts[: 4 if size == SMALL else 2])

    ann.resize(size)
    ann.stage(views[stage], actions=ANSWERS + views[stage]["actions"], notices=[NOTICE])
    assert is_in_sight()
    ann.page.evaluate("scrollTo(0, 9999)")
    assert is_in_sight()
    ann.tap("Menu")
    assert is_in_sight()


@pytest.mark.parametrize("width", [320, 390])
def test_any_number_of_actions_fit_and_leave_the_scores_to_be_read(views, ann, width):
    ann.resize((width, 568))
    ann.stage(views["result"], actions=NEW)
    for button in ann.page.locator(".foot .button").all():
        box = button.bounding_box()
        assert ann.in_sight(button) == [True]
        assert box["width"] > 2 * box["height"]
    for score in ann.page.locator(".points").all():
        score.evaluate("(score) => score.scrollIntoView({ block: 'center' })")
        assert ann.in_sight(score) == [True]


def test_a_result_is_drawn_in_the_order_that_the_view_gives(views, ann):
    outcome = views["result"]["outcome"]
    for rows in (outcome["rows"], outcome["rows"][::-1]):
        ann.stage(views["result"], outcome=outcome | {"rows": rows})
        shown = ann.page.locator(".result .entry strong").all_inner_texts()
        assert [name.removesuffix(" (you)") for name in shown] == [row["seat"]["name"] for row in rows]


def test_a_notice_that_rings_does_so_once_and_buzzes_and_flashes(views, ann):
    ann.remember(sound=True)
    ann.wake_the_speaker()
    for _ in range(2):
        ann.stage(views["waiting"], notices=[NOTICE | {"rings": True}])
    heard = ann.page.evaluate("heard")
    assert (heard["buzzes"], heard["flown"], heard["notes"]) == (1, ["flash"], 4)


def test_two_names_that_are_written_from_the_right_keep_their_places(views, ann):
    ann.stage(views["waiting"], headline="דן, רון")
    places = ann.page.locator(".waiting").evaluate(
        """(line) => ["דן", "רון"].map((name) => {
          const [text, range] = [line.firstChild, new Range()];
          range.setStart(text, text.data.indexOf(name));
          range.setEnd(text, text.data.indexOf(name) + name.length);
          return range.getBoundingClientRect().x;
        })"""
    )
    assert places[0] < places[1]


def test_a_view_that_cannot_be_drawn_is_owned_up_to_and_the_next_one_is_drawn(views, ann):
    ann.stage(views["result"], outcome=views["result"]["outcome"] | {"rows": None})
    expect(ann.button("Reload")).to_be_visible()
    assert ann.faults
    ann.stage(views["result"])
    expect(ann.page.locator(".verdict")).to_be_visible()
    ann.faults.clear()


def test_a_host_who_is_alone_has_buttons_and_a_watcher_can_play_in_the_next_round(ann, ben):
    host(ann, rules={"battles": "1"})
    expect(ann.button("Start the game")).to_have_count(0)
    ann.tap("Add a computer player", "Start the game")
    ben.tap(f"Watch: {ann.until(playing)['table']}")
    ben.until(playing)
    ann.play_to_the_end()
    ben.tap("Play in the next round")
    ann.until(seated("Ben"))
    ann.tap("Play again")
    expect(ann.page.locator(".table")).to_be_visible()
    play_together(ann, ben)
    assert "Ben" in [row["seat"]["name"] for row in ben.view["outcome"]["rows"]]


def test_the_tv_follows_the_host_to_a_new_table(phones, ann):
    tv = phones(TV)
    tv.page.goto(host(ann, bots=1, rules={"battles": "1"}) + "#/tv")
    ann.tap("Start the game")
    ann.play_to_the_end()
    expect(tv.page.locator(".verdict")).to_be_visible()
    ann.tap("Leave")
    ann.sees("Tables nearby")
    host(ann, title="The second table")
    tv.sees("The second table")
    expect(tv.page.locator(".verdict")).to_have_count(0)
    expect(tv.page.locator(".qr")).to_be_visible()
