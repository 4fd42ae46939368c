"""Keys, the bell and the celebration, on tables that are set by hand."""

import gc

import pytest
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from p2p_fish.faces.screen.art.choice import Hotspot
from tests.screen.driver import on_a_loop
from tests.screen.staged import card_pick, ended, event, my_turn, offer, option_pick, staged, view_of

BOOK = event(view_of(), "lay", "Ann", "You lay down a book!", [("7C", "hand:0", "laid:0")], mood="good")


def ticking_timers(app):
    pumps = [app, *(node for screen in app.screen_stack for node in screen.walk_children(with_self=True))]
    timers = [timer for pump in pumps for timer in pump._timers]
    return [timer for timer in timers if timer._task and not timer._task.done() and timer._active.is_set()]


@pytest.mark.slow
@on_a_loop
async def test_the_bell_rings_once_a_turn():
    rings = []
    async with staged(view_of(turn="Ben")) as screen:
        screen.app.bell = lambda: rings.append(screen.view["moment"])
        turn = {"event": "turn", "player": "Ann"}
        for step, news in ((2, [turn]), (3, []), (4, [turn])):
            await screen.show(my_turn("go-fish", 5 + step) | {"moment": step}, news)
    assert rings == [2, 4]


@pytest.mark.slow
@on_a_loop
async def test_a_book_and_a_win_are_cheered_and_then_no_timer_ticks():
    async with staged(my_turn("go-fish", 5)) as screen:
        await screen.show(my_turn("go-fish", 4), [BOOK])
        await screen.sees("✦")
        await screen.show(ended(view_of(), "Ann", "You win!"))
        await screen.sees("★ You win! ★")
        await screen.press("t")
        await screen.sees("Say:")
        await screen.until(lambda: not ticking_timers(screen.app))


@pytest.mark.slow
@on_a_loop
async def test_rounds_and_closed_pages_leave_no_widget_and_no_lines_behind():
    def alive():
        gc.collect()
        kinds = [type(each) for each in gc.get_objects()]
        return sum(issubclass(kind, Widget) for kind in kinds), kinds.count(Strip)

    story = [{"event": "notice", "text": f"line {number}"} for number in range(200)]
    async with staged(view_of(), story) as screen:
        counts = []
        for number in range(2, 8):
            for view in (my_turn("go-fish", 5), ended(view_of())):
                await screen.show(view | {"round": number})
                await screen.until(lambda view=view: ("h Hint" in screen.text()) != bool(view["outcome"]))
            await screen.press("s")
            await screen.sees("The story so far")
            await screen.press("s")
            await screen.sees("Games won")
            counts += [alive()] if number in (3, 7) else []
    (widgets, lines), (widgets_later, lines_later) = counts
    assert widgets_later < widgets + 15  # the last page may not have gone yet
    assert lines_later < lines + 2 * len(story)


@on_a_loop
async def test_arrows_go_up_and_down_and_escape_puts_a_pick_back():
    async with staged(my_turn("go-ticking", 8)) as screen:
        await screen.sees("Your turn!")
        await screen.press("down", "down", "right", "enter")
        await screen.sees("You have picked cyan. Now pick a player.")
        await screen.press("escape")
        await screen.sees("Your turn!")
        await screen.press("up", "enter", "left", "enter")
        assert await screen.until(lambda: screen.commands) == [["move", "ask", "Flo", "crescent"]]


@on_a_loop
async def test_a_card_that_needs_an_option_shows_the_options_once_it_is_picked():
    eights = [offer(f"play 8H {suit}", card_pick("8H"), option_pick(suit, "Suit")) for suit in "CDHS"]
    async with staged(
        view_of(hand=["3C", "8H"], offers=[offer("play 3C", card_pick("3C")), *eights])
    ) as screen:
        await screen.sees("Your turn!")
        assert "Suit:" not in screen.text()
        await screen.click_on("8♥")
        await screen.sees("You have picked 8H. Now choose: Suit.")
        await screen.click_on("♠ S")
        assert await screen.until(lambda: screen.commands) == [["move", "play", "8H", "S"]]


@on_a_loop
async def test_clicks_after_a_move_do_not_make_another():
    async with staged(my_turn("go-fish", 5)) as screen:
        await screen.sees("Your turn!")
        rank, spots = screen.choice.cursor, screen.spots
        for spot in (Hotspot("player", "Dev"), rank, Hotspot("player", "Ben"), rank):
            await screen.click(*spots[spot].offset)
        await screen.press("t")
        await screen.sees("Say:")
        assert await screen.until(lambda: screen.commands) == [["move", "ask", "Dev", rank.value]]


@on_a_loop
async def test_news_does_not_disturb_a_half_typed_line():
    async with staged(view_of(turn="Ben")) as screen:
        await screen.press("t")
        await screen.sees("Say:")
        await screen.type("quite s")
        await screen.show(my_turn("go-fish", 5), [BOOK])
        await screen.type("hort")
        await screen.press("enter")
        assert await screen.until(lambda: screen.commands) == [["say", "quite short"]]


@on_a_loop
async def test_a_paste_is_joined_into_one_line_with_its_joiners_and_cut_to_fit():
    pasted = "👨\u200d👩\u200d👧 می\u200cروم\r\nsecond line\n"
    async with staged(view_of(turn="Ben")) as screen:
        for count, text in enumerate((pasted, "x" * 500), 1):
            await screen.press("t")
            await screen.sees("Say:")
            screen.app.post_message(events.Paste(text))
            await screen.until(lambda: screen.app.focused.value)
            await screen.press("enter")
            await screen.until(lambda count=count: len(screen.commands) == count)
    assert screen.commands == [["say", "👨\u200d👩\u200d👧 می\u200cروم second line"], ["say", "x" * 200]]


@on_a_loop
async def test_the_keys_work_in_a_russian_layout_and_still_type_russian():
    async with staged(my_turn("go-fish", 5)) as screen:
        await screen.press("р")
        await screen.until(lambda: screen.commands)
        await screen.press("е")
        await screen.sees("Say:")
        await screen.type("ерй")
        await screen.press("enter")
        await screen.until(lambda: screen.commands == [["hint"], ["say", "ерй"]])
        await screen.press("й")
        await screen.sees("Going?")
        await screen.press("ctrl+с")
        await screen.closes()


@on_a_loop
async def test_a_table_without_talk_offers_none():
    async with staged(view_of(may_talk=False)) as screen:
        await screen.press("t", "m")
        await screen.sees("Read the rules")
        assert "Say" not in screen.text()


@pytest.mark.slow
@on_a_loop
async def test_one_key_opens_help_with_the_rules_in_force():
    async with staged(view_of(rules={"hand": "19"}, names=("Ann", "Ben")), size=(80, 50)) as screen:
        await screen.press("question_mark")
        await screen.sees("talk to the table")
        assert " 19" in screen.text()
