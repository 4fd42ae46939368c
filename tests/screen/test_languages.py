"""With a language 40% longer, nothing is left in English or cut off at 80 columns."""

import re

import pytest

from p2p_fish.client.games import game_names, suitable_players
from p2p_fish.client.languages import language_names
from p2p_fish.faces.screen.app import TableApp
from p2p_fish.faces.screen.frame.widgets import Menu
from p2p_fish.faces.screen.pages.replay_screen import ReplayScreen
from p2p_fish.locale.languages import PSEUDO
from p2p_fish.locale.messages import Message, own_language, speak, worded
from tests.screen.driver import driving, on_a_loop

pytestmark = pytest.mark.slow

# Names, the words on keys, and what is typed.
SAME_EVERYWHERE = (
    "English|Deutsch|Ann|Minnow|Guppy|Trout|Perch|fish|join|(?i:esc|enter|space|home|end|pgup|pgdn|ctrl)"
)


@pytest.fixture(autouse=True)
def pseudo_language():
    before = own_language()
    speak(PSEUDO)
    yield
    speak(before)


async def check(screen, but=()):
    await screen.settle()
    await screen.until(lambda: "⟦" in screen.text())
    text = screen.text()
    english = {word for word in re.findall(r"\w+", text) if re.fullmatch("[A-Za-z]{3,}", word)}
    assert not {word for word in english if not re.fullmatch(SAME_EVERYWHERE, word)} - set(but), text
    shortened = len(re.findall(r"⟦\w\w? *[▌│║┃▐]", text))  # a small card has three letters of its colour
    assert text.count("⟦") - shortened == text.count("⟧"), text


async def open_item(screen, key):
    def menu():
        found = screen.app.focused
        return isinstance(found, Menu) and key in [option.id for option in found.options] and found

    offering = await screen.until(menu)
    offering.highlighted = offering.get_option_index(key)
    await screen.press("enter")


async def visit(screen, key):
    """Check the page that this key opens."""
    before = screen.app.screen
    await screen.press(key)
    await screen.until(lambda: screen.app.screen is not before)
    await check(screen)
    await screen.press("escape")
    await screen.until(lambda: screen.app.screen is before)


@on_a_loop
async def test_the_lobby_the_set_up_and_the_waiting_room(lobby):
    async with driving(lobby(name="Ann"), size=(80, 90)) as screen:
        await open_item(screen, "past")
        await screen.until(lambda: screen.app.focused and screen.app.focused.current == "back")
        await check(screen)
        await screen.press("escape")
        await check(screen)
        await open_item(screen, "host")
        await screen.until(lambda: screen.app.focused and screen.app.focused.current == "go-fish")
        await check(screen)
        await open_item(screen, "go-fish")
        await screen.until(lambda: screen.app.focused and screen.app.focused.current == "begin")
        await check(screen)
        await visit(screen, "l")
        await open_item(screen, "rules")
        await check(screen)
        await open_item(screen, "begin")
        await screen.reaches(lambda: screen.view["room"])
        await screen.sees("p2p-fish join")
        await check(screen)


@pytest.mark.parametrize("game", game_names())
@on_a_loop
async def test_a_turn_of_each_game_at_80_by_24(seat, game):
    running = seat(game=game, bots=suitable_players(game, {}, 4) - 1)
    async with driving(TableApp(running, "utf-8")) as screen:
        await screen.reaches(lambda: screen.choice.has_moves or screen.view["outcome"])
        await check(screen)
        running.control.call = lambda *words: {}  # or a move's cards would fly over the words
        await screen.press("enter")
        await check(screen)


@on_a_loop
async def test_the_pages_of_a_table_and_its_end(seat):
    async with driving(
        TableApp(running := seat(game="war", rules={"battles": "1"}), "utf-8"), size=(80, 90)
    ) as screen:
        await screen.my_move()
        for key in ("m", "s", "q", "question_mark"):
            await visit(screen, key)
        running.control.call("autoplay")
        await screen.reaches(lambda: screen.view["outcome"])
        await check(screen)
        await screen.click_on(worded(Message("screen.replay", "Watch it face up")))
        await screen.until(lambda: isinstance(screen.app.screen, ReplayScreen))
        await check(screen)


@on_a_loop
async def test_the_language_is_chosen_in_the_lobby_and_remembered(lobby, preferences, monkeypatch):
    monkeypatch.setattr(
        "p2p_fish.faces.screen.lobby.lobby_screen.language_names",
        lambda: language_names() | {PSEUDO: "Pseudo"},
    )
    speak("en")
    async with driving(lobby(name="Ann")) as screen:
        await screen.choose("Language")
        await screen.choose("Pseudo")
        await screen.sees_no("Hello")
        await check(screen, [*language_names().values(), "Pseudo"])
    assert preferences.get("language", "") == PSEUDO
