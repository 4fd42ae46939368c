"""Whole games on the real screen and a real seat."""

from itertools import cycle
from pathlib import Path

import pytest

from p2p_fish.actions import action
from p2p_fish.faces.screen.app import TableApp
from p2p_fish.faces.screen.art.assembling import Assembler, is_made_of
from p2p_fish.faces.screen.art.choice import Hotspot, Pickable, spot_of
from p2p_fish.plugins.catalog import find_game
from tests.screen.driver import driving, on_a_loop

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SHORT = {"book": "2", "hand": "21"}
TABLES = {
    "go-fish": {"rules": {"book": "2", "hand": "12"}},
    "quartet": {"bots": 2, "rules": {"book": "2", "hand": "9", "end": "first-out"}},
    "go-ticking": {"rules": {"deck": "20", "length": "full-deck"}},
    "old-maid": {},
    "tic-maid": {},
    "memory": {"rules": {"cards": "12"}, "level": "hard"},
    "tic-memory": {"rules": {"cards": "12"}, "level": "hard"},
    "war": {"rules": {"battles": "4"}},
    "tic-war": {"rules": {"battles": "4"}},
}
BY_KEYS = {
    "cheat": {"bots": 2, "rules": {"plays": "10"}},
    "crazy-eights": {},
    "golf": {"rules": {"deals": "2"}},
    "gin-rummy": {"rules": {"deals": "1"}},
    "hearts": {"bots": 3, "rules": {"deals": "1"}},
    "spades": {"bots": 3, "rules": {"deals": "1"}},
    "literature": {"bots": 3},
}
FILES = ["tests/games/tricks.py"]


async def by_keys(screen, spot):
    """Go the shorter way round, as far as the order of the offers tells it."""
    choice = screen.choice
    order = screen.app.focused._in_reading_order()
    key = "left" if choice.cursor in order and order.index(spot) < order.index(choice.cursor) else "right"
    for _ in order:
        if (before := choice.cursor) == spot:
            break
        await screen.press(key)
        await screen.until(lambda before=before: choice.cursor != before)
    assert choice.cursor == spot
    await screen.press("enter")


async def by_mouse(screen, spot):
    place = await screen.until(lambda: screen.spots.get(spot))
    await screen.click(place.x + place.width // 2, place.y + place.height // 2)


async def make(screen, words, take):
    """Make a move, pick by pick, and check that the seat is sent that very move."""
    sent, offers = len(screen.sent), screen.view["offers"]
    offer = next(each for each in offers if words == each["words"] or is_made_of(words, each))
    spots = list(map(spot_of, offer["picks"]))
    if parts := offer.get("parts"):
        if Hotspot("button", f"group {offer.get('group')}") in screen.choice.offered:
            await press(screen, Hotspot("button", f"group {offer['group']}"), take)
        if not isinstance(screen.choice, Assembler):
            await press(screen, button(offer["words"]), take)
        named = [card for card in parts["cards"] if card in words]
        for card in named:
            spot = (
                Hotspot("card", card, parts["zone"])
                if parts["kind"] == "cards"
                else Hotspot("option", words[words.index(card) + 1])
            )
            await press(screen, spot, take)
        advised, words = words, screen.choice.buttons[0].action["words"][1:]
        assert sorted(words) == sorted(advised)
    choice = screen.choice
    while screen.choice is choice:
        wanted = [*(spot for spot in spots if spot not in choice.picked), button(words)]
        await press(screen, next(each for each in wanted if each in choice.offered), take)
    await screen.until(lambda: len(screen.sent) > sent)
    assert screen.sent[sent:] == [words]


def button(words):
    return Pickable(action("", "move", *words)).button


async def press(screen, spot, take):
    choice, picked = screen.choice, screen.choice.picked
    await take(screen, spot)
    await screen.until(lambda: screen.choice is not choice or choice.picked != picked)


async def follow_the_hint(screen):
    """Make a move with two keys, which is far quicker than pointing."""
    sent = len(screen.sent)
    await screen.press("h")
    await screen.until(lambda: screen.showing.story.note)
    await screen.press("enter")
    await screen.until(lambda: len(screen.sent) > sent)


async def play_a_round(screen, control, *ways):
    """Make the moves that the seat itself advises, and return them."""
    if not hasattr(screen, "sent"):
        screen.sent, call = [], control.call

        def noting(command, *words):
            screen.sent += [list(words)] * (command == "move")
            return call(command, *words)

        control.call = noting
    first = len(screen.sent)
    takes = cycle(ways)
    while True:
        await screen.reaches(lambda: screen.choice.has_moves or screen.view["outcome"])
        if screen.view["outcome"]:
            return screen.sent[first:]
        words = control.call("hint")["hint"]["move"]
        if len(screen.sent) - first < 8 or any(is_made_of(words, offer) for offer in screen.view["offers"]):
            await make(screen, words, next(takes))
        else:
            await follow_the_hint(screen)


async def play_again(screen):
    following = screen.view["round"] + 1
    await screen.click_on("Play again")
    await screen.reaches(lambda: screen.view["round"] == following)


async def play_to_a_verified_end(running, *ways):
    async with driving(TableApp(running, "utf-8")) as screen:
        made = await play_a_round(screen, running.control, *ways)
        while len(made) < len(ways):  # a bot can win before we have moved
            await play_again(screen)
            made = await play_a_round(screen, running.control, *ways)
        await screen.sees("Checked and true")
        result = screen.status["result"]
        assert result["verified"]
        assert ("★ Ann (you)" in screen.text()) == ("Ann" in result["winners"])

        await screen.click_on("Watch it face up")
        await screen.sees("Step 1 of")
        await screen.press("right", "right", "left")
        await screen.sees("Step 2 of")
        await screen.press("end")
        await screen.sees("Checked and true")


@pytest.mark.parametrize("game", TABLES)
@on_a_loop
async def test_a_whole_game_by_keys_and_by_mouse_in_turn(seat, game):
    await play_to_a_verified_end(seat(game=game, **TABLES[game]), by_keys, by_mouse)


@pytest.mark.parametrize("game", BY_KEYS)
@on_a_loop
async def test_a_whole_game_for_grown_ups_by_keys(seat, game):
    await play_to_a_verified_end(seat(game=game, level="normal", **BY_KEYS[game]), by_keys)


@pytest.mark.parametrize("file", FILES)
@on_a_loop
async def test_a_game_from_a_file(seat, preferences, file):
    game = find_game(str(ROOT / file)).name
    preferences.offered_lesson(game)
    await play_to_a_verified_end(seat(game=game, level="easy"), by_keys, by_mouse)


@on_a_loop
async def test_hands_on_the_player_answers_and_lays_down_for_themselves(seat):
    running = seat(rules=SHORT, hands_on=True)
    async with driving(TableApp(running, "utf-8")) as screen:
        verbs = {move[0] for move in await play_a_round(screen, running.control, by_keys, by_mouse)}
        while not ("lay" in verbs and verbs & {"give", "miss"}):
            await play_again(screen)
            verbs |= {move[0] for move in await play_a_round(screen, running.control, by_keys, by_mouse)}
        assert screen.view["outcome"]["verified"]


@on_a_loop
async def test_the_host_changes_the_game_between_rounds_and_the_tally_goes_on(seat):
    running = seat(rules=SHORT)
    async with driving(TableApp(running, "utf-8")) as screen:
        await play_a_round(screen, running.control, by_mouse)
        wins = screen.status["result"]["winners"].count("Ann")
        await screen.click_on("Change the game")
        await screen.choose("War")
        await screen.choose("Small children")
        await screen.click_on("Offer it to the table")
        await screen.sees("Next: War (Battles: 8), with Ann (you) and Minnow (bot).")
        await screen.click_on("Play War")
        await screen.reaches(lambda: screen.view["round"] == 2)
        assert len(await play_a_round(screen, running.control, by_mouse)) >= 8
        wins += screen.status["result"]["winners"].count("Ann")
        await screen.sees("War, round 2")
        assert next(line for line in screen.lines() if "Ann (you)" in line).split()[-1] == str(wins)
        await screen.click_on(" Leave ")
        await screen.closes()


@on_a_loop
async def test_a_hint_gives_its_reason_and_enter_takes_it(seat):
    running = seat(bots=2, rules={"end": "all-books"})
    async with driving(TableApp(running, "utf-8")) as screen:
        await screen.my_move()
        hint = running.control.call("hint")["hint"]
        await screen.press("h")
        await screen.sees("Hint: Ask ")
        assert screen.showing.story.note.endswith(hint["reason"])
        await screen.press("enter")
        await screen.until(lambda: screen.has_told("You ask"))
    news = running.control.call("events")["news"]
    asks = [each for each in news if each["event"] == "ask" and each["player"] == "Ann"]
    assert [["ask", each["target"], each["what"]] for each in asks] == [hint["move"]]


@on_a_loop
async def test_a_typed_move_that_is_wrong_costs_no_turn(seat):
    running = seat(rules={"end": "all-books"})
    async with driving(TableApp(running, "utf-8")) as screen:
        await screen.my_move()
        status = screen.status
        await screen.press("slash")
        await screen.sees("Your move:")
        await screen.type("minnow, any bananas?")
        await screen.press("enter")
        await screen.sees('"bananas"')
        assert running.control.call("status")["status"]["step"] == status["step"]
        await screen.type(f"minnow, do you have any {status['moves'][0][2]}?")
        await screen.press("enter")
        await screen.until(lambda: screen.has_told("You ask"))
