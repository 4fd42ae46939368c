"""From nothing to a seat, and back."""

import re
import secrets

import pytest
from textual import events

from p2p_fish.client import web as remote
from p2p_fish.client.games import Wanted, lesson, listed_games
from p2p_fish.faces.screen.app import PageApp
from p2p_fish.faces.screen.frame.dialogs import LineDialog
from p2p_fish.faces.screen.frame.widgets import Menu
from p2p_fish.faces.screen.pages.lesson_screen import LessonScreen
from p2p_fish.net.discovery.table_finder import Nearby
from p2p_fish.plugins.catalog import GAMES, make_rules
from p2p_fish.store.home import Home
from tests.screen.driver import driving, on_a_loop
from tests.web.serving import Page

pytestmark = pytest.mark.slow


@on_a_loop
async def test_enter_and_one_more_key_take_a_newcomer_through_the_lesson_to_their_first_ask(
    lobby, preferences
):
    preferences.set("lessons", [])
    async with driving(lobby()) as screen:
        for cue in ("▶ Play the computer", "▶ Go Fish", "▶ Start the game!"):
            await screen.sees(cue)
            await screen.press("enter")
        await screen.sees("New to Go Fish?")
        await screen.press("1")
        await screen.sees("How to play Go Fish")
        page = screen.app.screen
        while screen.app.screen is page:
            choice = page.choice
            await screen.press("enter")
            await screen.until(lambda choice=choice: page.choice is not choice or not page.is_active)
        await screen.my_move()
        await screen.press("enter")
        await screen.until(lambda: screen.has_told("You ask"))
    assert not preferences.is_new_to("go-fish")


@on_a_loop
async def test_practice_in_a_lesson_is_answered_by_button_or_by_card_and_says_why():
    async with driving(PageApp(LessonScreen(lesson("go-ticking", {})), "utf-8")) as screen:
        await screen.click_on(" Next ")
        await screen.press("pagedown")
        await screen.sees("Do these Tic?")
        await screen.click_on(" No ")
        await screen.sees("Not quite. The shape and the colour are the same.")
        await screen.press("pagedown", "pagedown")
        await screen.click_on("■ ■ ■")
        await screen.sees("Yes! The number and the colour are the same.")


@on_a_loop
async def test_each_game_is_listed_with_its_line_ages_and_length_and_luck_has_no_levels(lobby):
    async with driving(lobby(), size=(120, 50)) as screen:
        await screen.click_on("Play the computer")
        await screen.sees(" min")
        for game in GAMES.values():
            await screen.sees(game.about[:60])
            assert re.search(rf"{game.title} .*about \d+ min", screen.text())
            assert game.ages in screen.text()
        assert re.search("Literature +4 or 6 players", screen.text())
        await screen.choose("Memory")
        await screen.sees("Level")
        await screen.press("escape")
        await screen.choose("War")
        await screen.sees("Opponents")
        assert "Level" not in screen.text()


@on_a_loop
async def test_the_list_narrows_by_players_age_and_time_and_has_the_last_played_first(lobby, seat):
    def listed():
        return [option.id for option in screen.app.screen.query_one(Menu).options]

    def suiting(**wanted):
        return [game["game"] for game in listed_games(Wanted(**wanted), ["memory"])]

    played = seat(game="memory")
    played.control.call("wait")
    played.stop()
    async with driving(lobby(name="Ann")) as screen:
        await screen.click_on("Play the computer")
        await screen.sees("Youngest [any]")
        await screen.until(lambda: listed()[:1] == ["memory"])
        await screen.press("n", "n", "a", "a")
        await screen.click_on("Minutes")
        await screen.until(lambda: listed() == suiting(players=3, age=4, minutes=5))
        assert 0 < len(listed()) < len(GAMES) / 2
        await screen.press("enter")
        await screen.sees("Opponents   ‹     2")


@on_a_loop
async def test_the_form_offers_what_makes_a_game_warns_otherwise_and_loses_no_key(lobby):
    async with driving(lobby()) as screen:
        await screen.click_on("Play the computer")
        await screen.click_on("Quartet")
        await screen.sees("Opponents   ‹     2")
        for key in ("down", "left", "up"):
            screen.app.post_message(events.Key(key, None))
        await screen.sees("Opponents   ‹     1")
        await screen.sees("▶ Start the game!")
        warning = make_rules("quartet", {}).warning(2)[:40]
        assert warning not in screen.text()
        await screen.choose("All the rules")
        await screen.choose("Hand")
        await screen.sees("Type ")
        await screen.type("all")
        await screen.press("enter")
        await screen.sees(warning)


@on_a_loop
async def test_a_preset_is_played_and_offered_next_time_and_the_game_is_in_the_history(lobby):
    async with driving(app := lobby(name="Ann")) as screen:
        await screen.click_on("Play the computer")
        await screen.choose("War")
        await screen.click_on("Small children")
        await screen.click_on("Start the game!")
        await screen.my_move()
        assert screen.status["rules"] == {"battles": "8"}
        await screen.press("m")
        await screen.click_on("Let the computer play for me")
        await screen.reaches(lambda: screen.view["outcome"])
        await screen.click_on(" Leave ")
        await screen.click_on("My past games")
        await screen.sees("Wins in 1 game:")
        assert "The computer played for Ann." in screen.text()
        await screen.click_on("with Minnow")
        await screen.sees("War, face up")
        assert "bot" in screen.text()
    assert app.running is None

    async with driving(lobby()) as screen:
        await screen.sees("Hello, Ann!")
        await screen.press("enter")
        await screen.sees("▶ War")
        await screen.press("enter")
        await screen.sees("(•) Small children")


@on_a_loop
async def test_phones_are_shown_a_code_and_can_be_sent_away_and_the_hosts_page_opens(
    lobby, home, monkeypatch
):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", lambda link: opened.append(link) or len(opened) == 1)
    try:
        async with driving(lobby()) as screen:
            await screen.click_on("Play on phones")
            await screen.sees("Then type the code")
            invitation = remote.running(Home(home)).invitation()
            assert invitation.code in screen.text()
            dots = remote.qr_rows(invitation.url)
            x, y = next(
                (line.index("█▀▀▀▀▀█") - 4, y - 2)
                for y, line in enumerate(screen.lines())
                if "█▀▀▀▀▀█" in line
            )
            cells = [line[x : x + len(dots)] for line in screen.lines()[y:]]
            assert [[cell in "█" + "▀▄"[n % 2] for cell in cells[n // 2]] for n in range(len(dots))] == dots

            Page.entered(invitation.url, "Cy")
            await screen.click_on("Cy")
            await screen.click_on("  Send them away")
            await screen.sees("Nobody has come yet.")
            await screen.sees_no(invitation.code)

            await screen.click_on("Open the host's page")
            assert (await screen.until(lambda: opened))[0].startswith("http://127.0.0.1:")
            await screen.click_on("Open the host's page")
            await screen.sees(remote.running(Home(home)).host_url()[:60])
    finally:
        if web := remote.find(Home(home)):
            web.stop()


@on_a_loop
async def test_a_game_that_was_put_off_comes_back_with_the_same_hand_until_it_is_left(lobby):
    async with driving(app := lobby()) as screen:
        await screen.choose("Change my name")
        await screen.sees("What should the others call you?")
        await screen.type("Zoë")
        await screen.press("enter")
        await screen.sees("Hello, Zoë!")
        await screen.click_on("Play the computer")
        await screen.choose("Go Fish")
        await screen.click_on("Start the game!")
        await screen.my_move()
        hand = screen.status["hand"]
        await screen.press("q")
        await screen.choose("Stop for now")
        await screen.closes()
    app.running.stop()

    async with driving(lobby()) as screen:
        await screen.sees("Hello, Zoë!")
        await screen.click_on("Go back to Go Fish")
        await screen.my_move()
        assert screen.status["hand"] == hand
        await screen.press("q")
        await screen.choose("Leave for good")
        await screen.sees("▶ Play the computer")
        assert "Go back" not in screen.text()


@on_a_loop
async def test_the_host_sets_house_rules_adds_a_bot_and_sees_the_command_to_join(lobby):
    async with driving(lobby(name="Ann")) as screen:
        await screen.click_on("Open a table for friends")
        await screen.choose("Go Fish")
        await screen.choose("All the rules")
        await screen.choose("Hand")
        await screen.sees("Type ")
        await screen.type("all")
        await screen.press("enter")
        await screen.sees("‹    all")
        await screen.click_on("Open the table!")
        await screen.sees("These rules don't work together")
        await screen.press("escape")
        await screen.sees_no("These rules don't work together")
        await screen.click_on("first out")
        await screen.sees_no("first out")
        await screen.click_on("Open the table!")

        await screen.sees("Waiting for players to join")
        assert screen.status["address"].startswith("127.0.0.1:")
        await screen.sees(f"p2p-fish join {screen.status['address']}")
        assert "Start the game" not in screen.text()
        await screen.click_on("Add a computer player")
        await screen.click_on("Normal")
        await screen.sees("normal bot, run by you")
        await screen.choose("Start the game")
        await screen.until(lambda: screen.showing.latest["zones"])
        assert screen.status["pile"] == 0


@on_a_loop
async def test_tables_appear_and_vanish_and_their_house_rules_show_before_joining(lobby, seat):
    title = secrets.token_hex(6)
    async with driving(lobby(looking=True, name="Ben"), size=(80, 60)) as screen:
        await screen.sees("Hello, Ben!")
        host = seat(kind="host", title=title)
        await screen.sees(f"Join {title}  Go Fish, open, Ann")
        host.stop()
        await screen.sees_no(title)

        host = seat(kind="host", title=title, rules={"book": "2"})
        await screen.choose(f"Join {title}")
        await screen.sees("Book: 2")
        await screen.press("enter")
        await screen.sees("Waiting for Ann to start the game.")
        host.control.call("kick", "Ben")
        await screen.sees("You are no longer at the table")
        await screen.press("enter")
        await screen.sees("Hello, Ben!")


@on_a_loop
async def test_joining_by_address_takes_the_whole_command_and_explains_a_bad_one(lobby, seat):
    command = seat(kind="host").control.call("status")["status"]["join_command"]
    async with driving(lobby(name="Ben")) as screen:
        await screen.choose("Join by address")
        await screen.sees("Type the address")
        await screen.press("enter")
        await screen.sees("An address ends in a colon and a number")
        await screen.type(command)
        await screen.press("enter")
        await screen.sees("Waiting for Ann to start the game.")


@on_a_loop
async def test_a_menu_takes_its_keys_in_a_window_too_small_to_show_it(lobby):
    async with driving(lobby(), size=(20, 5)) as screen:
        await screen.until(lambda: screen.app.focused and screen.app.focused.current == "solo")
        await screen.press("pageup", "pagedown", "enter")
        await screen.until(lambda: isinstance(screen.app.screen, LineDialog))


@on_a_loop
async def test_a_long_list_of_tables_scrolls_and_tells_twins_apart(lobby):
    async with driving(lobby(name="Ben")) as screen:
        await screen.sees("Hello, Ben!")
        twins = [Nearby("Kitchen", "go-fish", "Ann", 1, f"127.0.0.1:{port}") for port in range(1, 21)]
        screen.app.screen.show_tables(twins)
        await screen.sees("Ann at 127.0.0.1:2")
        await screen.press("end")
        await screen.sees("▶ Change my name")
        assert "Ann at 127.0.0.1:20" in screen.text()


@on_a_loop
async def test_a_lobby_opened_before_the_network_says_so_and_then_lists_tables(lobby, seat, monkeypatch):
    title = secrets.token_hex(6)
    seat(kind="host", title=title)
    hosts = []
    monkeypatch.setattr("p2p_fish.net.discovery.table_finder.local_hosts", lambda _: list(hosts))
    async with driving(lobby(looking=True, name="Ben"), size=(80, 60)) as screen:
        await screen.sees("No tables can be seen.")
        hosts.append("127.0.0.1")
        await screen.sees(f"Join {title}")
        await screen.sees("Click, or use")


@on_a_loop
async def test_a_lobby_that_cannot_look_for_tables_says_why_and_the_computer_still_plays(lobby):
    async with driving(lobby(looking=True, interface="wifi")) as screen:
        await screen.sees("No tables can be seen.")
        await screen.sees('"wifi" is not')
        await screen.click_on("Play the computer")
        await screen.choose("Go Fish")
        await screen.click_on("Start the game!")
        await screen.sees("Pile: ")
