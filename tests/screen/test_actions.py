"""The screen offers whatever the view does, though it has never heard of it, and hides no notice."""

import pytest

from p2p_fish.actions import action
from tests.screen.driver import on_a_loop
from tests.screen.staged import ended, my_turn, noticing, staged, view_of, waiting

JUGGLE = action("Juggle", "juggle", "3")
STAGES = {
    "waiting": waiting(view_of()),
    "dealing": view_of(stage="dealing"),
    "playing": my_turn("go-fish", 13),
    "paused": view_of(stage="paused"),
    "result": ended(view_of()),
}


async def sent(screen):
    await screen.until(lambda: screen.commands)
    return screen.commands.pop()


@pytest.mark.parametrize("stage", STAGES)
@on_a_loop
async def test_an_action_is_offered_in_the_menu_as_a_button_and_by_its_notice_at_every_stage(stage):
    dance, sing = action("Dance", "dance") | {"weight": "button"}, action("Sing", "sing")
    view = noticing(STAGES[stage] | {"actions": [JUGGLE, dance]}, "The band is here.", sing)
    async with staged(view) as screen:
        await screen.sees("The band is here. [1 Sing]")
        await screen.press("1")
        assert await sent(screen) == ["sing"]
        await screen.click_on("Dance")
        assert await sent(screen) == ["dance"]
        await screen.press("m")
        await screen.sees("At this table")
        await screen.choose("Juggle")
        assert await sent(screen) == ["juggle", "3"]


@on_a_loop
async def test_a_cost_is_read_first_a_group_asks_which_and_the_main_action_counts_only_for_what_was_seen():
    group = [
        action(tune, "hum", tune) | {"group": "Hum", "choice": tune.title(), "weight": "main"}
        for tune in ("jig", "reel")
    ]
    actions = [
        JUGGLE | {"weight": "main"},
        *group,
        action("Eat", "eat") | {"confirm": "No more cake.", "weight": "button"},
    ]
    async with staged(ended(view_of()) | {"actions": actions, "moment": "now"}) as screen:
        await screen.sees("Juggle")
        await screen.press("enter")
        assert await sent(screen) == ["if-at", "now", "juggle", "3"]
        await screen.click_on("Hum")
        await screen.choose("Reel")
        assert await sent(screen) == ["if-at", "now", "hum", "reel"]
        await screen.click_on("Eat")
        await screen.sees("No more cake.")
        assert not screen.commands
        await screen.choose("Eat")
        assert await sent(screen) == ["eat"]


@on_a_loop
async def test_enter_alone_never_presses_a_lesser_button():
    async with staged(ended(view_of())) as screen:
        await screen.sees("Leave")
        await screen.press("enter", "t")
        await screen.sees("Say:")
        assert not screen.commands


@pytest.mark.parametrize("key", ["m", "s", "question_mark", "q", "t"])
@on_a_loop
async def test_a_notice_stays_in_sight_whichever_page_is_open_and_rings_once(key):
    view, rings = my_turn("go-fish", 5), []
    async with staged(view) as screen:
        await screen.my_move()
        screen.app.bell = lambda: rings.append(True)
        await screen.press(key)
        for moment in "23":
            await screen.show(noticing(view, "Ben is knocking.", JUGGLE, rings=True) | {"moment": moment})
        await screen.sees("Ben is knocking.")
        assert len(rings) == 1
        await screen.show(view)
        await screen.sees_no("Ben is knocking.")


@on_a_loop
async def test_a_nudge_flashes_and_a_long_notice_keeps_its_button_in_sight(monkeypatch):
    monkeypatch.setattr("p2p_fish.faces.screen.frame.notices._FLASHES", 1000)
    async with staged(view_of()) as screen:
        await screen.show(noticing(view_of(), "Wake up! " + "You missed a turn. " * 50, JUGGLE, rings=True))
        await screen.sees("[1 Juggle]")
        colours = set()
        await screen.until(
            lambda: colours.add(next(iter(screen.strips()[0])).style.bgcolor) or len(colours) > 1
        )


@on_a_loop
async def test_many_notices_leave_the_hand_in_sight_and_those_that_find_no_room_are_counted():
    view = my_turn("go-fish", 13)
    for number in range(14):
        view = noticing(view, f"Guest {number} is here.", action(f"Greet {number}", "greet", str(number)))
    async with staged(view) as screen:
        await screen.sees("Press d to read 4 more notices.")
        assert {spot for spot in screen.choice.picks if spot.kind == "card"} <= screen.spots.keys()
        await screen.press("d")
        await screen.choose("Greet 13")
        assert await sent(screen) == ["greet", "13"]


@on_a_loop
async def test_the_lessons_of_four_new_games_neither_hide_the_table_nor_pile_up(preferences):
    preferences.set("lessons", [])
    async with staged(view_of()) as screen:
        for number, game in enumerate(("war", "memory", "quartet", "old-maid"), 2):
            await screen.show(view_of(game, round=number))
            await screen.sees(f"New to {game}?")
            assert screen.app.screen is screen.app.table
            assert screen.view["round"] == number
            assert screen.text().count("New to") == 1
