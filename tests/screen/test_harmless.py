"""Whatever a name, a title or a line of talk holds, it is only text, and all else stays in its place."""

import unicodedata

import pytest
from rich.cells import cell_len

from p2p_fish.actions import action
from p2p_fish.faces.screen.app import PageApp
from p2p_fish.faces.screen.pages.replay_screen import ReplayScreen
from p2p_fish.net.discovery.table_finder import Nearby
from p2p_fish.text import JOINERS
from tests.screen.driver import driving, on_a_loop
from tests.screen.staged import (
    drawn,
    ended,
    event,
    my_turn,
    noticing,
    shown,
    staged,
    talk,
    text_of,
    view_of,
    waiting,
)

MARKUP = "[/x][@click=quit]a"
# A seat cleans these where they enter. The screen is given them raw all the same.
NAMES = (
    MARKUP,
    "\x1b[2J\x1b]0;x\x07\x9b\r\n\tb",
    "\u202ec\u2066d\u200f",
    "🐟👨\u200d👩\u200d👧❤\ufe0f👍🏽🇫🇷",
    "魚" * 20,
    "$accent [b]e\u0301\u0302\\",
)
TALK = " ".join(NAMES)
NEWS = [
    *(event(view_of(names=NAMES), "ask", name, TALK, target=MARKUP, speech=name) for name in NAMES[1:]),
    talk(NAMES[4], TALK),
]


async def shows_harmlessly(screen, cue):
    await screen.sees(cue)
    lines = screen.lines()
    assert [cell_len(line) for line in lines] == [80] * 24
    assert not [
        char for char in "".join(lines) if unicodedata.category(char) in ("Cc", "Cf") and char not in JOINERS
    ]
    styles = [segment.style for strip in screen.strips() for segment in strip if segment.style]
    assert not [style for style in styles if "@click" in style.meta or style.link]


@pytest.mark.parametrize("game", ["go-fish", "go-ticking"])
def test_no_name_moves_a_seat_a_card_or_a_frame(game):
    def frames(names):
        canvas = drawn(shown(my_turn(game, 30, names) | {"subheading": names[4]}, NEWS[-1:]))
        corners = [
            (x, y) for y, row in enumerate(canvas._text) for x, char in enumerate(row) if char in set("╭╮╯╰")
        ]
        return list(canvas.spots.values()), corners

    assert frames(NAMES) == frames(tuple("ABCDEF"))


def test_talk_keeps_its_joiners():
    said = "👨\u200d👩\u200d👧 می\u200cروم"
    canvas = drawn(shown(view_of(), [talk("Ben", said)]))
    assert f"Ben says: {said}" in text_of(canvas)
    assert {cell_len(line) for line in text_of(canvas).splitlines()} == {80}


@on_a_loop
async def test_in_the_waiting_room():
    admit = action(f"Let {MARKUP}\x1b in", "admit", MARKUP) | {"confirm": f"Sure? {TALK}"}
    view = noticing(waiting(view_of(names=NAMES, subheading=TALK)), TALK, admit)
    async with staged(view, NEWS[-1:]) as screen:
        await shows_harmlessly(screen, f"Let {MARKUP} in")
        await screen.press("1")
        await shows_harmlessly(screen, f"Sure? {MARKUP}")


@pytest.mark.slow
@on_a_loop
async def test_at_the_table():
    names = NAMES[::-1]
    view = my_turn("go-fish", 7, names) | {"subheading": TALK}
    async with staged(view, NEWS) as screen:
        await screen.my_move()
        await shows_harmlessly(screen, MARKUP)
        await screen.press("s")
        await shows_harmlessly(screen, "The story so far")
        await screen.press("home")
        await shows_harmlessly(screen, f"{MARKUP}: 0 books")
        await screen.press("escape")
        await screen.sees("Your turn!")
        await screen.press("t")
        await screen.sees("Say:")
        await screen.type(MARKUP + NAMES[2] + NAMES[4])
        await shows_harmlessly(screen, f"Say: {MARKUP}cd魚")
        await screen.press("escape")

        await screen.show(
            noticing(view_of(names=names, stage="paused"), f"{MARKUP} is away", action(TALK, "drop"))
        )
        await shows_harmlessly(screen, f"{MARKUP} is away")
        await screen.press("d")
        await shows_harmlessly(screen, "Notices")
        await screen.press("escape")

        await screen.show(ended(view_of(names=names), MARKUP, f"{MARKUP} wins!", [TALK]))
        await shows_harmlessly(screen, f"{MARKUP} wins")


@on_a_loop
async def test_in_the_lobby(lobby):
    tables = [
        Nearby(name, "go-fish", TALK, 2, f"127.0.0.1:{port}", rules={"book": "2"})
        for port, name in enumerate(NAMES, 1)
    ]
    async with driving(lobby(name=MARKUP)) as screen:
        await screen.sees(f"Hello, {MARKUP}!")
        screen.app.screen.show_tables(tables)
        await shows_harmlessly(screen, f"Join {MARKUP}")
        await screen.click_on(f"Join {MARKUP}")
        await shows_harmlessly(screen, "Never mind")
        await screen.press("escape")
        await screen.sees_no("Never mind")
        await screen.click_on("Open a table")
        await screen.choose("Go Fish")
        await shows_harmlessly(screen, f"{MARKUP}'")


@on_a_loop
async def test_in_a_replay():
    seats = [{"name": name, "bot": None, "runner": name} for name in NAMES]
    film = {"game": view_of()["game"], "seats": seats, "news": NEWS, "verdict": [f"{MARKUP} wins!"]}
    async with driving(PageApp(ReplayScreen(film), "utf-8")) as screen:
        await shows_harmlessly(screen, "Step 1 of")
        await screen.press("end")
        await shows_harmlessly(screen, f"{MARKUP} wins!")
