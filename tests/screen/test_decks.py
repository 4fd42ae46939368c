"""Decks of sets: a cell is text in any script, and never moves what stands beside it."""

import pytest
from rich.cells import cell_len

from p2p_fish.client.games import SETS, read_deck
from tests.screen.driver import driving, on_a_loop
from tests.screen.staged import drawn, text_of
from tests.screen.test_games import by_keys, play_a_round
from tests.screen.test_layout import has_a_place_for_every_pick, played

PAIRS = """Odd words
dog,perro
🐱,gato
魚,さかな
[b]bold[/b],[@click=quit]
كلب,כלב
Donaudampfschifffahrtskapitän,a phrase of thirty characters!
👨‍👩‍👧,família
नमस्ते,=1+1
"""
FAMILIES = "\n".join(
    f"Family {name}," + ",".join(f"{name} number {n}" for n in range(4)) for name in "甲乙丙ABC"
)


@pytest.mark.parametrize(
    ("game", "cards"),
    [
        *((game, cards) for game in ("go-fish", "old-maid", "memory") for cards in ("animals", PAIRS)),
        ("quartet", FAMILIES),
    ],
    ids=lambda value: value[:8],
)
def test_every_pick_has_its_place_and_every_row_its_width(game, cards):
    value = cards if cards == "animals" else read_deck(cards)["value"]
    turns = (showing for showing in played(game, 3, {SETS: value}) if showing.table.choice.has_moves)
    for _, showing in zip(range(4), turns, strict=False):
        for width, height in ((80, 23), (140, 44)):
            canvas = drawn(showing, width, height)
            has_a_place_for_every_pick(showing, canvas)
            assert {cell_len(line) for line in text_of(canvas).splitlines()} == {width}


def test_an_animal_is_its_picture_over_its_name():
    showing = next(each for each in played("go-fish", 2, {SETS: "animals"}) if each.table.choice.has_moves)
    canvas, choice = drawn(showing), showing.table.choice
    face = showing.view["game"]["faces"][choice.picks[choice.cursor]["cards"][0]]
    card = text_of(canvas, canvas.spots[choice.cursor])
    assert face["sign"] in card and face["words"].split()[-1] in card


@pytest.mark.slow
@on_a_loop
async def test_a_file_of_cards_is_chosen_in_the_set_up_and_played(lobby, tmp_path):
    file = tmp_path / "words.csv"
    file.write_text("dog,perro,cat\n", "utf-8")
    async with driving(app := lobby(name="Ann")) as screen:
        await screen.choose("Play the computer")
        await screen.choose("Go Fish")
        await screen.choose("Cards")
        await screen.choose("From a file")
        await screen.sees("CSV")
        await screen.type(str(file))
        await screen.press("enter")
        await screen.sees("Row 1 has 3 cells")
        file.write_text(PAIRS, "utf-16")
        await screen.press("enter")
        await screen.sees("Odd words")
        await screen.choose("Start the game!")
        await screen.until(lambda: screen.showing)
        await play_a_round(screen, app.running.control, by_keys)
        assert screen.view["outcome"]["verified"]
        assert screen.view["terms"]["deck"]["title"] == "Odd words"
