"""Play is shown one thing at a time, at the player's pace."""

import pytest

from p2p_fish.actions import TAKE_OVER, action
from p2p_fish.faces.screen.art.choice import Hotspot
from p2p_fish.faces.screen.show.shown import Showing
from tests.screen.driver import on_a_loop
from tests.screen.staged import drawn, ended, event, my_turn, noticing, staged, talk, text_of, view_of

BEFORE = view_of(hand=["7H", "KS"], turn="Ben")
AFTER = my_turn("go-fish", 1, moment="2")
ASK = event(
    BEFORE, "ask", "Ben", "Ben asks Cleo for sevens.", target="Cleo", speech="Any sevens?", signs=["7"]
)
GIVE = event(
    BEFORE,
    "give",
    "Cleo",
    "Cleo gives Ben a seven.",
    [("7D", "hand:2", "hand:1")],
    target="Ben",
    cards=["7D"],
)
MISS = event(BEFORE, "no-pair", "Ben", "No.", linger=True)


def playing_back(pace, news, view=AFTER):
    showing = Showing(BEFORE, pace)
    showing.hear(BEFORE)
    showing.advance(0)
    showing.hear(view, news)
    return showing


def timeline(showing, seconds=30):
    """Return when each sentence reached the stage, and when the moves were offered."""
    seen = {}
    for tick in range(seconds * 20):
        showing.advance(tick / 20)
        seen.setdefault("moves" if showing.table.choice.has_moves else showing.table.stage.text, tick / 20)
    return seen


def test_each_pace_shows_the_same_things_in_order_and_a_slower_one_takes_longer():
    slow, normal, fast = (timeline(playing_back(pace, [ASK, GIVE])) for pace in ("slow", "normal", "fast"))
    assert list(slow) == list(normal) == list(fast) == [ASK["text"], GIVE["text"], "moves"]
    assert slow["moves"] > normal["moves"] > fast["moves"] > 0


def test_step_waits_for_a_key_however_long():
    assert list(timeline(playing_back("step", [ASK, GIVE]))) == [ASK["text"]]


def test_what_must_be_learnt_stays_up_even_at_the_fast_pace():
    assert timeline(playing_back("fast", [MISS, ASK]))[ASK["text"]] >= 1.5


def test_your_own_miss_is_not_turned_down_before_its_time():
    down = event(BEFORE, "turn-down", "", "", [("7H", "pile", "pile")])
    showing = playing_back("fast", [MISS | {"player": "Ann"}, down], BEFORE)
    showing.advance(0)
    assert showing.playback.wakes_at() >= 1.5


def test_after_your_own_deed_your_next_choice_comes_at_once():
    assert timeline(playing_back("slow", [event(BEFORE, "flip", "Ann", "You turn over a card.")])) == {
        "moves": 0
    }


def test_the_end_is_not_given_away_before_the_play_that_leads_to_it():
    showing = playing_back("normal", [ASK, GIVE], ended(view_of(), "Ben", "Ben wins!"))
    showing.advance(0)
    assert "Ben wins" not in text_of(drawn(showing))
    timeline(showing)
    assert "Ben wins" in text_of(drawn(showing))


def test_a_card_travels_from_the_giver_to_the_taker_and_the_question_stays_up():
    showing = playing_back("normal", [ASK, GIVE])
    columns = []
    for tick in range(200):
        showing.advance(tick / 50)
        if showing.table.flight:
            rows = text_of(drawn(showing)).splitlines()
            columns += [row.index("7♦") for row in rows if "7♦" in row][:1]
    giver, taker = (drawn(showing).spots[Hotspot("player", name)] for name in ("Cleo", "Ben"))
    assert columns == sorted(columns, reverse=True)
    assert columns[0] in giver.column_range
    assert columns[-1] in taker.column_range
    assert len(set(columns)) > 5
    assert all(words in text_of(drawn(showing)) for words in ("Any sevens?", "7♦", GIVE["text"]))


def test_talk_is_not_kept_waiting_behind_play():
    showing = playing_back("step", [ASK, GIVE])
    showing.advance(0)
    showing.hear(AFTER, [talk("Dev", "hurry up")])
    assert "Dev says: hurry up" in text_of(drawn(showing))


@pytest.mark.slow
def test_a_screen_that_is_never_stepped_keeps_only_so_much():
    showing = playing_back("step", [ASK] * 5000)
    showing.advance(0)
    assert sum(1 for _ in showing.playback.everything()) <= 600


@pytest.mark.slow
@pytest.mark.parametrize(("pace", "by"), [("step", "keys"), ("step", "mouse"), ("fast", "keys")])
@on_a_loop
async def test_a_turn_is_watched_and_answered_at_each_pace(preferences, monkeypatch, pace, by):
    monkeypatch.setattr("p2p_fish.faces.screen.table.felt._TOO_SOON_SECONDS", 0)
    preferences.pace = pace
    async with staged(BEFORE) as screen:
        await screen.sees(f"Pace: {pace.capitalize()}")
        staged_texts = []
        show = screen.showing.table.show
        screen.showing.table.show = lambda news: (staged_texts.append(news["text"]), show(news))
        await screen.show(AFTER, [ASK, GIVE])
        for texts in ([ASK["text"]], [ASK["text"], GIVE["text"]]):
            if pace == "step":
                await screen.until(lambda texts=texts: staged_texts == texts)
                await screen.sees("Press Space")
                assert staged_texts == texts
                await (screen.press("space") if by == "keys" else screen.click(40, 10))
        await screen.sees("Your turn!")
        assert staged_texts == [ASK["text"], GIVE["text"]]
        wish = screen.choice.cursor
        if by == "keys":
            await screen.press("enter", "right", "enter")
        else:
            for spot in (wish, Hotspot("player", "Cleo")):
                await screen.click(*screen.spots[spot].offset)
        assert await screen.until(lambda: screen.commands) == [["move", "ask", "Cleo", wish.value]]


@on_a_loop
async def test_one_space_too_many_makes_no_move_at_the_step_pace(preferences):
    preferences.pace = "step"
    async with staged(my_turn("go-fish", 1, ("Ann", "Ben"))) as screen:
        await screen.sees("Your turn!")
        await screen.press("space", "t")
        await screen.sees("Say:")
        assert screen.choice.has_moves


@on_a_loop
async def test_while_the_computer_plays_for_you_space_steps_and_enter_takes_the_seat_back(preferences):
    preferences.pace = "step"
    view = noticing(view_of(turn="Ben"), "The computer is playing for you.", TAKE_OVER)
    async with staged(view) as screen:
        await screen.show(view | {"moment": "2"}, [ASK, GIVE])
        await screen.press("space")
        await screen.sees(GIVE["text"])
        assert not screen.commands
        await screen.press("enter")
        assert await screen.until(lambda: screen.commands) == [["autoplay", "off"]]


@on_a_loop
async def test_pace_and_hands_on_are_changed_in_play_and_remembered(preferences):
    async with staged(BEFORE) as screen:
        await screen.press("p")
        await screen.sees("Pace: Step")
        await screen.show(BEFORE | {"actions": [action("Do every step myself", "hands-on", "on")]})
        await screen.click_on("m Menu")
        await screen.click_on("step ›")
        await screen.sees("Slow")
        await screen.press("down", "enter")
        assert await screen.until(lambda: screen.commands) == [["hands-on", "on"]]
    assert (preferences.pace, preferences.hands_on) == ("slow", True)


@pytest.mark.slow
@on_a_loop
async def test_play_goes_on_while_a_page_covers_it():
    async with staged(BEFORE) as screen:
        await screen.press("s")
        await screen.sees("The story so far")
        await screen.show(AFTER, [ASK])
        await screen.until(lambda: screen.choice.has_moves)
