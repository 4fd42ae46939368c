from pathlib import Path
from xml.etree import ElementTree

import pytest

from scripts.screenshot import PICTURES, runs_of, svg
from tests.screen.driver import on_a_loop
from tests.screen.staged import my_turn, staged


def words_of(picture):
    """Return a picture's text, once it is known to fetch nothing."""
    elements = list(ElementTree.fromstring(picture).iter())
    assert {each.tag.partition("}")[2] for each in elements} <= {
        "svg",
        "title",
        "clipPath",
        "rect",
        "g",
        "path",
        "text",
    }
    assert not [value for each in elements for value in each.attrib.values() if "//" in value]
    return " ".join(each.text for each in elements if each.tag.endswith("}text"))


@on_a_loop
async def test_a_screenshot_holds_what_the_screen_shows():
    async with staged(my_turn("go-fish", 7, ("Ann", "<Ben&>"))) as screen:
        await screen.sees("Your turn!")
        words = words_of(svg(runs_of(screen.app), "A table"))
    assert "<Ben&>" in words
    assert "Your turn! Pick a card to ask for." in words


@pytest.mark.parametrize("name", PICTURES)
def test_the_pictures_in_the_docs_name_no_outside_host(name):
    assert "Ann (you)" in words_of((Path(__file__).parents[2] / "docs" / name).read_bytes())
