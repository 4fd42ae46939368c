"""The next obvious command returns a player to their game, or says truly what became of it."""

import re
import shutil
import time

import pytest

from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.net.discovery import finding
from p2p_fish.node.history import archive
from p2p_fish.table.message import Kind, peek
from p2p_fish.table.seat import Seat
from tests.net.relay import Relay
from tests.node.players import LONG, agreed, eventually, play, settled, short, ways_out


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(finding, "_LOOK_AT_LEAST_SECONDS", 0.1)
    monkeypatch.setattr(finding, "_LOOK_AT_MOST_SECONDS", 0.5)


def quit_(player):
    last = player("quit")["status"]
    player.ended()
    return last


def advised(actions):
    """Return what follows `resume` in each action."""
    return [action["words"][1] for action in actions if action["words"][0] == "resume"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way_out", "way_back"), [("outage", "resume"), ("quit", "join"), ("quit, then solo", "resume")]
)
def test_a_guest_who_missed_the_start_gets_their_seat(room, monkeypatch, way_out, way_back):
    ann = room.host(rules=LONG)
    with Relay(ann.address) as relay, monkeypatch.context() as patch:
        ben = room.join(relay)
        relay.losing = True
        ann("start")
        if way_out == "outage":
            patch.setattr(limits, "LOBBY_PATIENCE", 0)
            relay.cut()
            assert "resume" in ways_out(ben.ended())
        else:
            patch.setattr(limits, "PARTING", 0.1)
            assert not quit_(ben)["players"][0]["online"]
        patch.undo()
        if way_out.endswith("solo"):
            quit_(room.sit("solo", "Ben", rules=LONG))
        relay.losing = False
        ben = room.resume(ben) if way_back == "resume" else room.join(ann)
        assert all(now["hand"] for now in settled([ann, ben]))


@pytest.mark.slow
def test_a_guest_who_missed_the_start_gets_their_seat_from_another_once_the_host_is_gone(room):
    ann = room.host(rules=LONG)
    ben = room.join(ann)
    with Relay(ann.address) as relay:
        cy = room.join(relay, "Cy")
        relay.losing = True
        ann("start")
        ben.until(lambda now: now["phase"] != "lobby")
        cy.kill()
    ann.kill()
    ben.until(lambda now: now["host"])
    players = [ben, room.join(ben, "Cy")]
    for player in players:
        player.sees(away=["Ann"])
        player("drop", "Ann")
    assert all(now["hand"] for now in settled(players))


def test_a_guest_who_quits_a_lobby_in_good_order_has_nothing_to_resume(room):
    ann = room.host()
    ben = room.join(ann)
    assert quit_(ben)["players"][0]["online"]
    assert [each["name"] for each in ann.status["players"]] == ["Ann"]
    with pytest.raises(FishError, match="no unfinished game"):
        room.resume(ben)


def test_a_lobby_that_is_gone_stands_in_the_way_of_one_resume_only(room, monkeypatch):
    quit_(room.sit("solo", "Ben", rules=LONG, title="Alone"))
    ann = room.host()
    ben = room.join(ann)
    ben.kill()
    ann.kill()
    monkeypatch.setattr(limits, "LOBBY_PATIENCE", 0)
    with pytest.raises(FishError, match="gone silent") as told:
        room.resume(ben)
    assert "join" in ways_out(told.value)
    assert room.resume(ben).status["table"] == "Alone"


@pytest.mark.slow
def test_a_guest_who_sleeps_past_its_patience_rejoins(room, monkeypatch):
    ann = room.host()
    with Relay(ann.address) as relay:
        ben = room.join(relay)
        monkeypatch.setattr(limits, "LOBBY_PATIENCE", 3)
        ben.inside(lambda _: (relay.cut(), time.sleep(3.5)))
        eventually(lambda: len(ann.story("join")) == 2 or ben.failure)
        assert not ben.failure


@pytest.mark.slow
def test_every_unfinished_game_is_named_and_can_be_reached(room):
    ann, ben = room.game("Ann", "Ben", title="Ann's table")
    hands = {"together": ann.status["hand"]}
    quit_(ann)
    for game in ("older", "newer"):
        solo = room.sit("solo", "Ann", rules=LONG)
        [now] = settled([solo])
        hands[game] = now["hand"]
        [warning] = now["warnings"]
        assert re.search('waiting.*"Ann\'s table" with Ben', warning)
        quit_(solo)
    assert [each.others for each in archive.unfinished_games(ann.home, None)] == [["Ben"], [], []]

    ann = room.resume(ann)
    now, _ = settled([ann, ben])
    assert now["hand"] == hands["together"]
    quit_(ann)
    for game, target in zip(("newer", "older"), advised(now["notices"][0]["afterwards"]), strict=True):
        ann = room.resume(ann, target=target)
        assert settled([ann])[0]["hand"] == hands[game]
        quit_(ann)
    with pytest.raises(FishError, match='No unfinished game is called "Den"') as told:
        room.resume(ann, target="Den")
    assert "with Ben" in told.value.actions[0]["label"]
    with pytest.raises(FishError, match="Anne has no unfinished game") as told:
        room.sit("resume", "Anne", home="Ann")
    assert ways_out(told.value)[0].endswith("--name Ann")


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["nothing", "title", "address"])
def test_join_after_a_closed_terminal_leads_back_to_the_seat(room, typed):
    ann, ben = room.game("Ann", "Ben")
    hand = ben.status["hand"]
    ben.kill()
    target = {"nothing": None, "title": room.title.upper(), "address": str(ann.address)}[typed]
    assert settled([ann, room.sit("join", "Ben", target=target)])[1]["hand"] == hand


@pytest.mark.slow
def test_join_where_nobody_is_running_says_how_to_wait_for_them(room):
    ann, ben = room.game("Ann", "Ben")
    ben.kill()
    ann.kill()
    with pytest.raises(FishError, match="can be seen") as told:
        room.sit("join", "Ben")
    assert room.resume(ben, target=advised(told.value.actions)[0]).status["hand"]


@pytest.mark.slow
def test_a_seat_that_the_store_knows_nothing_of_is_not_sent_to_resume(room, tmp_path):
    ben = room.host("Ben")
    quit_(ben)
    shutil.copytree(ben.home.path, tmp_path / "old")
    ann, ben = room.game("Ann", "Ben")
    ben.kill()
    with pytest.raises(FishError, match=r"already have a seat.*without you") as told:
        room.join(ann, home="old")
    assert not advised(told.value.actions)


@pytest.mark.slow
def test_a_goodbye_that_nobody_heard_is_said_again_by_the_next_join(room):
    ann, ben = room.game("Ann", "Ben", bots=1)
    ann.kill()
    ben("leave")
    ben.ended()
    ann = room.resume(ann)
    with pytest.raises(FishError, match=r"had left.*join again"):
        room.join(ann)
    ann.until(lambda now: now["players"][2]["left"])
    assert room.join(ann).status["late"]


@pytest.mark.slow
@pytest.mark.parametrize(("agrees", "way_back"), [(True, "resume"), (False, "join")])
def test_a_solo_game_costs_no_seat_at_a_table_between_rounds(room, agrees, way_back):
    players = ann, ben = room.table("Ann", "Ben", auto="easy")
    agreed(players)
    ann("autoplay", "off")
    if agrees:
        ben("again")
    ben.kill()
    quit_(room.sit("solo", "Ben", rules=LONG))
    ben = room.resume(ben, auto=None) if way_back == "resume" else room.join(ann)
    for player in (ben, ann):
        player("again")
    ben.until(lambda now: now["round"] == 2 and now["zones"])


@pytest.mark.slow
def test_a_vote_stands_through_quit_and_resume(room):
    ann, ben, cy = room.game("Ann", "Ben", "Cy")
    cy.kill()
    ann.sees(away=["Cy"])
    ann("drop", "Cy")
    ben.until(lambda now: now["votes"])
    quit_(ann)
    ann = room.resume(ann)
    ann.until(lambda now: now["votes"] == {"Ann": ["Cy"]})
    ben("drop", "Cy")
    assert all(now["players"][2]["left"] for now in settled([ann, ben]))
    play([ann, ben])


@pytest.mark.slow
def test_one_who_was_dropped_many_rounds_ago_is_told(room, monkeypatch):
    monkeypatch.setattr(limits, "PAST_ROUNDS", 1)
    ann, ben, cy = room.game("Ann", "Ben", "Cy", rules=short(3))
    cy.kill()
    for player in (ann, ben):
        player.sees(away=["Cy"])
        player("drop", "Cy")
    ann("autoplay", "easy")
    ben("autoplay", "easy")
    for number in (2, 3):
        ann.reaches("over")
        ann("again", "go-fish", "hand=25")
        ann.until(lambda now, number=number: now["round"] == number and now["step"])
    assert "Cy" in room.resume(cy).reaches("over")["result"]["dropped"]


@pytest.fixture
def missed_the_end(room, monkeypatch):
    """Ben dies with his last ack sent, and Ann's not yet taken. Ann has the result, and quits."""
    receive = Seat.receive

    def but_for_the_last_ack(seat, blob):
        said = peek(blob)
        entry = seat.log.entries.get(said.head)
        opening = (
            said.kind is Kind.ACK and seat.log.final.state.next is Kind.OPEN and entry is not seat.log.final
        )
        return False if seat.me == 1 and opening else receive(seat, blob)

    with monkeypatch.context() as patch:
        patch.setattr(Seat, "receive", but_for_the_last_ack)
        ann, ben = room.table("Ann", "Ben", auto="easy")
        result = ann.reaches("over")["result"]
        assert not ben.status["result"]
        ben.kill()
    port = ann.address.port
    quit_(ann)
    assert not archive.unfinished_games(ann.home, None)
    return ann, ben, port, result


@pytest.mark.slow
@pytest.mark.parametrize(("then", "impatient"), [("resume", False), ("host", True)])
def test_those_who_have_quit_can_still_give_a_seat_the_ending(room, missed_the_end, then, impatient):
    ann, ben, port, result = missed_the_end
    ben = room.resume(ben, auto=None)
    ben.sees(away=["Ann"])
    if impatient:
        ben("drop", "Ann")
        assert ben.reaches("over")["result"] != result
    ann = room.resume(ann) if then == "resume" else room.host(port=port)
    ben.until(lambda now: now["result"] == result)
    assert ben.audit().result.verified
    if then == "resume":
        assert "may not have reached everyone" in ann.notices()
        quit_(ann)
        with pytest.raises(FishError, match="no unfinished game"):
            room.resume(ann)


@pytest.mark.slow
def test_a_game_that_all_saw_end_is_not_resumed(room):
    players = room.table("Ann", "Ben", auto="easy")
    agreed(players)
    for player in players:
        quit_(player)
    for player in players:
        with pytest.raises(FishError, match="no unfinished game"):
            room.resume(player)
