"""Cards of one's own."""

import pytest
from playwright.sync_api import expect

from tests.page.phone import SMALL, play_together, seated

pytestmark = pytest.mark.slow

PAIRS = [
    ("dog", "perro"),
    ("🐱", "gato"),
    ("<b>bold</b>", "2H"),
    ("year", "año"),
    ("马", "a horse of course"),
]
LIST = "This week\n" + "\n".join(map(";".join, PAIRS))
SPILLS = """(cards) => cards.filter((card) => card.firstChild.offsetHeight > card.offsetHeight
  || card.scrollWidth > card.offsetWidth + 1).map((card) => card.textContent)"""


def make_cards(phone, way, game):
    phone.tap(way)
    phone.pick_game(game)
    phone.tap("Make your own cards")


def test_a_pasted_list_is_seen_kept_and_played_with_a_guest_and_its_cells_stay_text(phones, web, ben):
    ann = phones(SMALL).arrive(web.invitation().url, "Ann")
    make_cards(ann, "Start a table", "Go Fish")
    paste = ann.page.get_by_label("Type or paste your list")
    paste.fill(f"{LIST}\none;two;three")
    ann.tap("See the cards")
    expect(ann.page.get_by_role("dialog").get_by_role("status")).to_contain_text("7")
    paste.fill(LIST)
    ann.tap("See the cards")
    cards = ann.page.locator(".deck .lettered")
    expect(cards).to_have_text([cell for pair in PAIRS for cell in pair])
    assert cards.evaluate_all(SPILLS) == []
    ann.tap("Keep and use these cards")

    ann.page.reload()
    ann.tap("This week", "Open the table")
    expect(ann.page.locator(".qr")).to_be_visible()
    ben.scan(ann.me["invitation"]["url"])
    ann.until(seated("Ben"))
    ann.tap("Start the game")
    play_together(ann, ben)
    assert ben.view["outcome"]["verified"]
    shown = ben.page.locator(".result .lettered").all_inner_texts()
    assert shown
    assert set(shown) <= {cell for pair in PAIRS for cell in pair}
    expect(ben.page.locator(".card b, .result .card:not(.lettered)")).to_have_count(0)


def test_a_file_is_picked_as_a_spreadsheet_saved_it_and_can_be_thrown_away(ann):
    make_cards(ann, "Play the computer", "Memory")
    file = {"name": "week.csv", "mimeType": "text/csv", "buffer": LIST.replace("\n", "\r\n").encode("utf-16")}
    ann.page.get_by_label("Pick a file").set_input_files(file)
    expect(ann.page.locator(".deck .lettered")).to_have_text([cell for pair in PAIRS for cell in pair])
    ann.tap("Throw them away")
    expect(ann.button("The usual cards")).to_have_attribute("aria-pressed", "true")
    expect(ann.button("This week")).to_have_count(0)
