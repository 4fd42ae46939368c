"""Whole games, rounds and replies, with nothing going wrong."""

import gc
import socket
import threading
import weakref

import pytest

from p2p_fish.bots import Bot
from p2p_fish.errors import FishError
from p2p_fish.node.history import archive
from p2p_fish.store.store import Store
from p2p_fish.table.log.log import Log
from tests.node.players import LONG, PATIENCE, agreed, eventually, finish, mover, play, settled, short


@pytest.mark.slow
def test_people_and_a_bot_play_to_one_verified_end(room):
    players = room.table("Ann", "Ben", bots=1)
    result = finish(players)
    assert result["verified"] and result["winners"]
    assert [each["bot"] for each in players[1].status["players"]] == [None, "normal", None]


@pytest.mark.slow
def test_go_ticking_is_played_across_links(room):
    players = room.table("Ann", "Ben", auto="easy", game="go-ticking", rules={"deck": "20"})
    assert agreed(players)["verified"]


@pytest.mark.slow
def test_solo_opens_no_network_socket(room, monkeypatch):
    families = []
    plain = socket.socket.__init__

    def noting(self, *args, **options):
        plain(self, *args, **options)
        families.append(self.family)

    monkeypatch.setattr(socket.socket, "__init__", noting)
    ann = room.sit("solo", "Ann", rules=short(2), auto="easy", interface="not an address")
    assert agreed([ann])["verified"] and ann.status["address"] is None
    # Windows has only loopback for the control channel, and for waking an event loop.
    assert set(families) == {getattr(socket, "AF_UNIX", socket.AF_INET)}


@pytest.mark.slow
def test_a_move_replies_once_a_person_must_choose_again(room):
    ann, ben = players = room.game("Ann", "Ben", bots=1)
    for _ in range(5):
        player, moves = mover(players)
        reply = player(*moves[0])
        assert reply["news"][0]["event"] == "ask"
        assert reply["status"]["head"] == settled(players)[0]["head"]
        assert reply["status"]["turn"] in ("Ann", "Ben")
    assert ann.status["hand"] != ben.status["hand"]


def test_a_card_is_new_only_until_the_next_ask(room):
    players = room.game("Ann", "Ben")
    assert [now["new_card"] for now in settled(players)] == [None, None]
    for _ in range(3):
        player, moves = mover(players)
        reply = player(*moves[0])
        got = next(each["cards"][-1] for each in reply["news"] if each["event"] in ("draw", "give"))
        assert reply["status"]["new_card"] == (got if got in reply["status"]["hand"] else None)


def test_a_wrong_move_is_explained_and_costs_no_turn(room):
    players = room.game("Ann", "Ben")
    player, moves = mover(players)
    other = next(each for each in players if each is not player)
    head = player.status["head"]
    for who, words in ((player, ["ask", player.name, moves[0][2]]), (player, ["keep"]), (other, moves[0])):
        with pytest.raises(FishError, match=r"^[A-Z].*\.$"):
            who(*words)
    assert (player.status["head"], player.status["moves"]) == (head, moves)
    assert other("wait", timeout=0.01)["timed_out"] and not player("wait")["timed_out"]
    assert player("hint")["hint"]["move"] in moves
    with pytest.raises(FishError, match="isn't your move"):
        other("hint")


def test_a_seat_answers_while_its_bot_thinks(room, monkeypatch):
    thinking, go_on = threading.Event(), threading.Event()
    quick = Bot.move

    def slow(self, view):
        thinking.set()
        assert go_on.wait(PATIENCE)
        return quick(self, view)

    monkeypatch.setattr(Bot, "move", slow)
    ann, ben = room.table("Ann", "Ben", auto="easy", rules=LONG)
    try:
        assert thinking.wait(PATIENCE)
        for speaker, hearer in ((ann, ben), (ben, ann)):
            speaker("say", "still here")
            eventually(lambda: speaker.name in [each["player"] for each in hearer.story("say")])  # noqa: B023
    finally:
        go_on.set()


def stored_state(player):
    charter = player.audit().charter
    log = Log(charter, charter.keys.index(player.key))
    log.restore(player.stored)
    return log.final.state


@pytest.mark.slow
def test_again_deals_with_fresh_keys_moves_the_start_on_and_keeps_a_tally(room):
    ann, ben = players = room.table("Ann", "Ben")
    first = finish(players)
    opened = stored_state(ann)
    assert ann("again")["status"]["phase"] == "dealing"
    assert ben.until(lambda now: now["again"] == ["Ann"])["phase"] == "over"
    ben("again")
    second = finish(players)
    state = stored_state(ann)
    assert not set(state.keys) & set(opened.keys) and state.first == 1 - opened.first

    wins = first["winners"] + second["winners"]
    tally = {name: wins.count(name) for name in ("Ann", "Ben")}
    assert (ben.status["round"], ben.status["tally"]) == (2, tally)
    ben("leave")
    history = archive.history(ben.home, None).as_json()
    assert [(game["round"], game["result"]) for game in history["games"]] == [(1, first), (2, second)]
    assert history["tally"] == tally
    assert archive.unfinished(ben.home, None) is None

    eventually(lambda: ann.story("part") and ann.story("part")[-1]["player"] == "Ben")
    with pytest.raises(FishError, match="Nobody is left"):
        ann("again")


@pytest.mark.slow
def test_old_rounds_do_not_pile_up_in_memory(room):
    ann, _ = players = room.table("Ann", "Ben")
    first = ann.inside(lambda node: weakref.ref(node.stage.session.current))
    for _ in range(2):
        finish(players)
        for player in players:
            player("again")
    settled(players)
    gc.collect()
    assert first() is None


@pytest.mark.slow
def test_another_round_needs_no_host(room):
    ann = room.host(rules=short(3), players=3)
    ben, cy = room.join(ann), room.join(ann, "Cy", auto="easy")
    finish([ann, ben, cy])
    ann("quit")
    ben("again")  # a detached seat that the computer plays goes along
    now = settled([ben, cy])[1]
    assert (now["round"], [each["name"] for each in now["players"]]) == (2, ["Ben", "Cy"])
    assert [game.number for game in archive.history(cy.home, "Cy").games] == [1, 2]


@pytest.mark.slow
def test_solo_has_another_round_which_can_be_resumed(room):
    ann = room.sit("solo", "Ann", rules=short(2))
    finish([ann])
    with Store(ann.folder) as store:
        assert not archive.games_in(store, "Ann")
    ann("again")
    ann("quit")
    ann.ended()
    ann = room.resume(ann, auto="easy")
    assert agreed([ann])["verified"] and ann.status["round"] == 2


def test_again_is_refused_during_a_game(room):
    ann = room.sit("solo", "Ann", rules=LONG)
    play([ann])
    with pytest.raises(FishError, match="once this round is over"):
        ann("again")


def test_a_watch_tells_the_story_so_far_and_ends_with_the_seat(room):
    ann = room.sit("solo", "Ann", rules=LONG)
    play([ann])
    watch = ann.control.watch()
    events = [each["event"] for each in next(watch)["news"]]
    assert events[0] == "deal" and "ask" in events
    ann("say", "bye")
    ann("quit")
    assert [each["speech"] for reply in watch for each in reply["news"]] == ["bye"]
