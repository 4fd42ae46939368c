"""The screen at a table with other real seats, on loopback."""

import re
import secrets

import pytest

from p2p_fish.faces.screen.app import TableApp
from tests.screen.driver import driving, on_a_loop

pytestmark = pytest.mark.slow


def status(running):
    return running.control.call("status")["status"]


def join(seat, host, name, **plan):
    return seat(kind="join", name=name, target=status(host)["address"], **plan)


@on_a_loop
async def test_both_screens_of_a_private_table_show_the_same_words(seat):
    ann = seat(kind="host", private=True)
    ben = join(seat, ann, "Ben")
    words = status(ben)["words"]
    async with driving(TableApp(ben, "utf-8")) as screen:
        await screen.sees(words)
    async with driving(TableApp(ann, "utf-8")) as screen:
        await screen.until(lambda: words in screen.prose())
        await screen.press("1")
        await screen.sees("Send Ben away")
        await screen.press("t")
        await screen.sees("Say:")
        await screen.type("hello, Ben")
        await screen.press("enter")
        await screen.sees("You say: hello, Ben")
    async with driving(TableApp(ben, "utf-8")) as screen:
        await screen.sees("Ann says: hello, Ben")


@on_a_loop
async def test_a_notice_shows_who_is_away_until_they_return_or_all_vote_to_carry_on(seat):
    ann = seat(kind="host", players=3)
    ben, cleo = join(seat, ann, "Ben"), join(seat, ann, "Cleo")
    async with driving(TableApp(ann, "utf-8")) as screen:
        await screen.sees("Pile: 37")
        await screen.until(lambda: status(ben)["phase"] == "playing")
        pile = 37 + len(status(ben)["hand"])
        ben.stop()
        await screen.sees("The game is paused: Ben is away.")
        await screen.until(lambda: status(cleo)["phase"] == "paused")
        cleo.control.call("say", "he is fetching a drink")
        await screen.sees("Cleo says: he is fetching a drink")
        ben = seat(kind="resume", name="Ben")
        await screen.sees("Ben is back.")
        await screen.sees_no("Carry on without")

        ben.stop()
        await screen.click_on("Carry on without Ben")
        await screen.sees("Never mind")
        await screen.choose("Carry on without Ben")
        await screen.sees("You vote to carry on without Ben.")
        await screen.click_on("Take back my vote")
        await screen.sees_no("You vote")
        await screen.until(lambda: not status(cleo)["players"][1]["online"])
        cleo.control.call("drop", "Ben")
        await screen.sees("Cleo votes to carry on without Ben.")
        await screen.click_on("Carry on without Ben")
        await screen.sees("Never mind")
        await screen.choose("Carry on without Ben")
        await screen.sees(f"Pile: {pile}")
        assert " left " in screen.text()


@on_a_loop
async def test_someone_who_walks_off_is_nudged_and_covered_and_comes_back_with_one_key(seat, turn_clock):
    ann = seat(kind="host", players=2, rules={"end": "all-books"})
    seats = [ann, join(seat, ann, "Ben")]
    first = next(reply["status"]["turn"] for reply in ann.control.watch() if reply["status"]["turn"])
    gone, other = seats if first == "Ann" else reversed(seats)
    async with driving(TableApp(other, "utf-8")) as screen:
        await screen.reaches(lambda: screen.view["awaited"] == [first])
        turn_clock(61)
        await screen.sees(f"[1 Nudge {first}]")
        await screen.press("1")
        await screen.until(lambda: "notice.nudge" in [each["code"] for each in status(gone)["notices"]])
        await screen.press("2")
        await screen.my_move()
    async with driving(TableApp(gone, "utf-8")) as screen:
        await screen.until(lambda: "While you were away: You" in screen.prose())
        await screen.press("enter")
        await screen.sees("Got it")
        assert not any(player["autoplay"] for player in status(gone)["players"])


@on_a_loop
async def test_talk_that_someone_has_yet_to_get_is_marked(seat):
    ann = seat(kind="host", players=2)
    ben = join(seat, ann, "Ben")
    async with driving(TableApp(ann, "utf-8")) as screen:
        await screen.sees("Pile: 38")
        ben.stop()
        await screen.reaches(lambda: screen.view["stage"] == "paused")
        await screen.press("t")
        await screen.sees("Say:")
        await screen.type("where are you")
        await screen.press("enter")
        await screen.sees("not sent to Ben yet")


@on_a_loop
async def test_a_known_name_with_a_new_key_is_pointed_out(seat, tmp_path):
    ann = seat(kind="host", players=2)
    ben = join(seat, ann, "Ben")
    async with driving(TableApp(ann, "utf-8")) as screen:
        await screen.sees("Pile: 38")
        assert "new key" not in screen.text()
    for running in (ann, ben):
        running.stop()

    ann = seat(kind="host")
    join(seat, ann, "Ben", home=str(tmp_path / "another computer"))
    async with driving(TableApp(ann, "utf-8")) as screen:
        await screen.sees("new key!")


@on_a_loop
async def test_the_host_fills_the_empty_seats_and_chooses_a_partner(seat):
    ann = seat(kind="host", game="spades")
    join(seat, ann, "Ben")
    async with driving(TableApp(ann, "utf-8")) as screen:
        await screen.sees("Send Ben away")
        await screen.choose("Fill the empty seats")
        await screen.choose("Choose your partner")
        await screen.sees("Never mind")
        await screen.choose("Ben")
        await screen.until(lambda: re.search("Ben .*with Ann", screen.text()))
        await screen.choose("Start the game")
        await screen.sees("your partner")
        assert [each["name"] for each in screen.view["seats"]][::2] == ["Ann", "Ben"]


@on_a_loop
async def test_play_again_says_who_is_still_deciding(seat):
    ann = seat(kind="host", players=2, auto="easy", rules={"book": "2", "hand": "21"})
    ben = join(seat, ann, "Ben", auto="easy")
    async with driving(TableApp(ann, "utf-8")) as screen:
        await screen.reaches(lambda: screen.view["outcome"])
        await screen.click_on("Play again")
        await screen.sees("In the next round")
        await screen.sees("Waiting for Ben to play again.")
        await screen.until(lambda: status(ben)["result"])
        ben.control.call("again")
        await screen.reaches(lambda: screen.view["round"] == 2 and screen.view["outcome"])
        await screen.sees("round 2")


@on_a_loop
async def test_a_latecomer_finds_a_table_in_play_watches_it_and_has_a_place_in_the_next_round(seat, lobby):
    title = secrets.token_hex(6)
    ann = seat(kind="host", players=2, title=title, game="memory", rules={"cards": "12"})
    ben = join(seat, ann, "Ben")
    async with driving(lobby(looking=True, name="Cleo"), size=(80, 60)) as screen:
        await screen.sees("Memory, in play, Ann and Ben")
        await screen.choose(f"Join {title}")
        await screen.click_on("Join the next round")
        await screen.sees("You have a seat in the next round.")
        await screen.sees("A1")
        for running in (ann, ben):
            running.control.call("autoplay", "hard")
        await screen.until(lambda: status(ann)["result"])
        ann.control.call("again")
        await screen.my_move()
        assert [each["name"] for each in screen.view["seats"]] == ["Ann", "Ben", "Cleo"]
        await screen.sees("autoplay")


@on_a_loop
async def test_a_watcher_sees_backs_and_the_host_sees_the_watcher_and_sends_them_away(seat):
    ann = seat(kind="host", players=2)
    join(seat, ann, "Ben")
    tv = seat(kind="watch", name="Telly", target=status(ann)["address"])
    async with driving(TableApp(tv, "utf-8")) as screen:
        await screen.sees("Pile: 38")
        assert "You are watching" in screen.text()
        assert not re.search("[♣♦♥♠]|Hint|Talk", screen.text())
    async with driving(TableApp(ann, "utf-8")) as screen:
        await screen.sees("Telly is watching")
        await screen.press("m")
        await screen.choose("Send Telly away")
        await screen.sees("Never mind")
        await screen.choose("Send Telly away")
        await screen.sees_no("Telly is watching")


@on_a_loop
async def test_between_rounds_the_host_adds_a_bot_and_leaves_out_one_who_does_not_answer(seat):
    ann = seat(kind="host", players=2, auto="easy", game="war", rules={"battles": "1"})
    join(seat, ann, "Ben", auto="easy")
    async with driving(TableApp(ann, "utf-8")) as screen:
        await screen.reaches(lambda: screen.view["outcome"])
        await screen.click_on("Add a computer player")
        await screen.sees("with Ann (you), Ben")
        await screen.click_on("Play War")
        await screen.choose("Send Ben away")
        await screen.sees("Never mind")
        await screen.choose("Send Ben away")
        await screen.reaches(lambda: screen.view["round"] == 2 and screen.view["outcome"])
        assert [each["name"] for each in screen.view["seats"]] == ["Ann", "Minnow"]


@on_a_loop
async def test_the_lobby_lists_every_unfinished_game_and_says_who_waits(seat, lobby):
    ann = seat(kind="host", players=2)
    ben = join(seat, ann, "Ben")
    next(reply for reply in ben.control.watch() if reply["status"]["turn"])
    ben.stop()
    solo = seat(name="Ben", game="memory")
    solo.control.call("wait")
    solo.stop()
    async with driving(lobby(name="Ben")) as screen:
        await screen.sees("▶ Go back to Go Fish  Ann may be waiting!")
        assert re.search(r"Go back to Memory  with Minnow  \d{4}-\d\d-\d\d \d\d:\d\d", screen.text())
        await screen.choose("My past games")
        await screen.sees("It can be carried on.")
        await screen.choose("Memory")
        await screen.sees("Your turn: turn over a card.")


@on_a_loop
async def test_a_player_who_is_voted_out_while_choosing_is_told_and_can_leave(seat, monkeypatch):
    monkeypatch.setattr("p2p_fish.net.limits.STALL", 0)
    ann = seat(kind="host", players=2)
    seats = [ann, join(seat, ann, "Ben")]
    first = next(reply["status"]["turn"] for reply in ann.control.watch() if reply["status"]["turn"])
    slow, other = seats if first == "Ann" else reversed(seats)
    async with driving(TableApp(slow, "utf-8")) as screen:
        await screen.my_move()
        await screen.until(lambda: status(other)["waiting_for"] == [slow.name])
        other.control.call("drop", slow.name)
        await screen.sees("The others carried on without you.")
        await screen.click_on(" Leave ")
        await screen.closes()
