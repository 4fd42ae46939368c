"""Tricks, bids, melds, declarations, private looks and interruptions, on the smallest phone."""

import time
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.page.phone import NEXT, PATIENCE, SMALL

pytestmark = pytest.mark.slow

FINGER = 24  # pixels
# A chance to interrupt lasts only seconds, so it is seen and taken in one step.
CHANCE = """const buttons = [...document.querySelectorAll(".fleeting .move")];
  if (!buttons.length) return null;
  sent.length = 0;
  const seen = [buttons.map((each) => each.textContent), sittings.get(app.player).now.moment];
  if (arg) buttons[0].click();
  return seen;"""


@pytest.fixture
def ann(ann):
    ann.resize(SMALL)
    return ann


def play_until(phone, holds):
    while phone.await_move() and not holds(phone.view):
        phone.touch()
    assert holds(phone.view)
    return phone.view


def zone_of(view, **facts):
    return next(zone for zone in view["zones"] if facts.items() <= zone.items())


def card(phone, name):
    return phone.page.locator(f'.hand [data-cards="{name}"]')


def test_three_of_thirteen_cards_are_chosen_and_confirmed_and_the_hand_sorts_two_ways(ann):
    ann.sit("solo", "hearts", bots=3, level="easy").await_move()
    ann.spy()
    cards = ann.page.locator(".hand .item")
    boxes = [each.bounding_box() for each in cards.all()]
    assert len(boxes) == 13
    assert all(0 <= box["x"] < box["x"] + box["width"] <= SMALL[0] for box in boxes)
    for one, other in combinations(boxes, 2):
        assert max(abs(one["x"] - other["x"]), abs(one["y"] - other["y"])) >= FINGER

    first, second = zone_of(ann.view, name="hand", owner="Ann")["orders"][:2]
    ann.tap(second["label"])
    assert [each.get_attribute("data-cards") for each in cards.all()] == second["cards"] != first["cards"]

    [offer] = ann.view["offers"]
    for name in first["cards"][:3]:
        expect(ann.button(offer["label"])).to_have_count(0)
        card(ann, name).press("Enter")
    assert ann.sent == []
    ann.tap(offer["label"])
    assert ann.sent == [["pass", *first["cards"][:3]]]


def test_a_trick_shows_who_played_an_illegal_card_says_why_and_one_tap_plays_nothing(ann):
    def must_follow(view):
        trick = zone_of(view, shape="trick")
        return trick["count"] and "last" in trick and zone_of(view, name="hand", owner="Ann").get("refusals")

    ann.sit("solo", "hearts", bots=3, level="easy")
    view = play_until(ann, must_follow)
    ann.spy()
    trick = zone_of(view, shape="trick")
    expect(ann.page.locator(".trick .by .name")).to_have_text(trick["played_by"])
    ann.tap("Last trick")
    expect(ann.page.locator(".taken .taker .name")).to_have_text(trick["last"]["taken_by"])
    ann.tap("Close")

    name, why = next(iter(zone_of(view, name="hand", owner="Ann")["refusals"].items()))
    card(ann, name).dispatch_event("click")
    expect(ann.page.locator(".prompt")).to_have_text(why)
    offer = view["offers"][0]
    card(ann, offer["words"][1]).press("Enter")
    assert ann.sent == []
    ann.tap(offer["label"])
    assert ann.sent == [offer["words"]]


def test_a_bid_is_chosen_from_a_range_and_stands_beside_the_tricks_of_each_side(ann):
    ann.sit("solo", "spades", bots=3, level="easy").await_move()
    ann.spy()
    assert set(ann.in_sight(ann.page.locator(".option"))) == {True}
    offer = next(each for each in ann.view["offers"] if each["words"] == ["bid", "1"])
    ann.tap(offer["picks"][0]["label"])
    assert ann.sent == []
    ann.page.locator(f".confirming {NEXT}").tap()
    assert ann.sent == [["bid", "1"]]

    ann.until(lambda view: view["offers"] and view["offers"][0]["words"][0] == "play")
    ann.await_move()
    game = ann.view["game"]
    assert sorted(ann.page.locator(".seat-note").all_inner_texts()) == sorted(game["seat_notes"])
    partner = next(side["players"] for side in game["sides"] if "Ann" in side["players"])[1]
    expect(ann.page.locator(".seat", has_text="your partner").locator(".name")).to_have_text(partner)
    ann.tap("Score sheet")
    expect(ann.page.locator("dialog .scores thead th")).to_have_text(game["sheet"]["columns"])
    assert len(game["sheet"]["columns"]) == 2


def test_the_score_sheet_is_shown_between_deals_and_then_on_request(ann):
    ann.sit("solo", "golf", level="easy", rules={"deals": "2"})
    sheet = play_until(ann, lambda view: view["game"]["sheet"]["open"])["game"]["sheet"]
    totals = list(map(str, sheet["total"]["points"]))
    expect(ann.page.locator(".scores tfoot td")).to_have_text(totals)
    ann.touch()
    ann.tap("Score sheet")
    expect(ann.page.locator("dialog .scores tfoot td")).to_have_text(totals)


def test_a_long_range_is_a_slider(ann):
    ann.sit("solo", "go-fish").await_move()
    picks = [{"kind": "option", "value": str(n), "label": str(n), "number": n} for n in range(50, 121)]
    offers = [
        {"words": ["bid", pick["value"]], "label": f"Bid {pick['label']}", "picks": [pick]} for pick in picks
    ]
    ann.stage(ann.view, offers=offers)
    ann.page.get_by_role("slider").fill("30")
    ann.tap("More", "Bid 81")
    assert ann.sent == [["bid", "81"]]


def test_melds_are_marked_in_the_hand(ann):
    ann.sit("solo", "gin-rummy", level="easy")

    def melds(view):
        groups = zone_of(view, name="hand", owner="Ann").get("groups", [])
        return sorted(name for each in groups if each["code"] != "gin.loose" for name in each["cards"])

    view = play_until(ann, lambda view: melds(view) and not view["game"]["sheet"]["open"])
    marked = ann.page.locator(".hand .item:has(.meld)").all()
    assert sorted(each.get_attribute("data-cards") for each in marked) == melds(view)
    expect(ann.page.locator(".table")).to_contain_text("eadwood")


def test_a_declaration_is_built_by_taps(ann):
    ann.sit("solo", "literature", bots=3, level="easy").await_a_turn()
    ann.spy()
    offer = next(each for each in ann.view["offers"] if "parts" in each)
    parts = offer["parts"]
    ann.tap(offer["group"], offer["label"])
    for row in ann.page.locator(".holder").all():
        row.get_by_role("button").last.tap()
    ann.tap(offer["label"])
    assert ann.sent == [
        [*parts["words"], *(word for name in parts["cards"] for word in (name, parts["players"][-1]))]
    ]


def test_a_private_look_is_shown_once(ann):
    ann.sit("solo", "golf", level="easy").await_move()
    zone = next(each for each in ann.view["zones"] if each.get("looking"))
    looked_at = [zone["cards"][place - 1] for place in zone["looking"]]
    assert ann.hand() == sorted(looked_at)
    ann.touch()
    ann.until(lambda view: not any(each.get("looking") for each in view["zones"]))
    ann.await_move()
    ann.tap("Talk and story")
    words = ann.inside(
        """const { cardWords } = await import("/art/cards.js"); return arg.map(cardWords)""", looked_at
    )
    assert ann.hand() == []
    assert not [each for each in words if each in ann.page.content()]


def test_cheat_is_called_with_one_tap_and_declined_with_none(ann):
    def next_chance(take):
        deadline = time.monotonic() + PATIENCE
        while ann.await_move() and not (chance := ann.inside(CHANCE, take)):
            assert time.monotonic() < deadline
            ann.try_touch()
        return chance

    ann.sit("solo", "cheat", bots=2, level="easy").spy()
    labels, moment = next_chance(take=False)
    ann.until(lambda view: view["moment"] != moment)
    assert (labels, ann.sent) == (["Cheat!"], [])
    next_chance(take=True)
    assert ann.sent == [["call"]]


def test_empty_seats_are_filled_in_one_tap_and_a_partner_is_chosen(ann):
    ann.sit("host", "spades")
    fill = next(each for each in ann.until(bool)["actions"] if each["words"][0] == "fill")
    ann.tap(fill["label"])
    view = ann.until(lambda view: len(view["seats"]) == 4)
    choice = next(each for each in view["actions"] if each["words"][0] == "partner")
    ann.tap(*filter(None, [choice.get("group"), choice["label"]]))
    ann.until(lambda now: now["room"]["seats"] != view["room"]["seats"])
    ann.tap("Start the game")
    expect(ann.page.locator(".seat", has_text="your partner").locator(".name")).to_have_text(
        choice["words"][1]
    )


def test_the_games_are_narrowed_by_players_age_and_time_and_the_last_played_is_first(ann):
    ann.sit("solo", "tic-war", rules={"battles": "1"}).play_to_the_end()
    ann.tap("Leave", "Play the computer")
    titles = ann.page.locator(".tile strong")
    expect(titles).to_have_count(len(ann.call("games")["games"]))
    expect(titles.first).to_have_text(ann.call("history")["games"][0]["title"])
    for label, value, wanted in (
        ("Players", "3", "players"),
        ("Youngest", "5", "age"),
        ("Time", "5", "minutes"),
    ):
        ann.page.get_by_label(label).select_option(value)
        listed = ann.call("games", **{wanted: int(value)})["games"]
        assert 0 < len(listed) < 16
        expect(titles).to_have_text([game["title"] for game in listed])
        ann.page.get_by_label(label).select_option("0")
