"""What real seats are shown, from the waiting room to the next round."""

import pytest

from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.discovery.table_finder import look_at
from p2p_fish.net.tasks import run_quietly
from tests.node.players import agreed, finish, mover, offered, settled

TINY = {"game": "war", "rules": {"battles": "1"}}


def test_a_host_who_is_alone_is_offered_bots_and_then_the_start(room):
    ann = room.host()
    now = ann.view
    assert (now["stage"], now["headline"]) == ("waiting", "Waiting for players to join.")
    assert offered(now) == ["addbot easy", "addbot normal", "addbot hard", "terms", "leave"]
    ann("addbot", "easy")
    assert "start" in offered(ann.view)
    assert ann.status["actions"] == ann.view["actions"]


@pytest.mark.slow
def test_a_result_ranks_the_winner_first_and_stays_until_the_next_deal(room):
    ann, ben = players = room.table("Ann", "Ben", **TINY)
    winners = finish(players)["winners"]
    now = ben.view
    assert now["stage"] == "result"
    assert [row["seat"]["name"] for row in now["outcome"]["rows"] if row["place"] == 1] == winners
    assert offered(now) == ["again", "leave"]
    waiting = ben("if-at", now["moment"], "again")["view"]
    assert (waiting["stage"], waiting["headline"]) == ("waiting", "Waiting for Ann to play again.")
    assert waiting["outcome"]["headline"] == now["outcome"]["headline"]
    ann.shown(lambda now: now["headline"] == "Ben wants to play again.")


@pytest.mark.slow
def test_a_choice_counts_only_at_the_moment_at_which_it_was_made(room):
    player, moves = mover(room.game("Ann", "Ben"))
    moment = player.view["moment"]
    player("if-at", moment, "move", *moves[0])
    with pytest.raises(FishError, match="has moved on"):
        player("if-at", moment, "move", *moves[0])


@pytest.mark.slow
def test_those_who_wait_for_someone_who_is_away_are_offered_the_vote(room):
    ann, ben, cy = room.game("Ann", "Ben", "Cy")
    cy.kill()
    now = ann.shown(lambda now: "drop Cy" in offered(now))
    assert (now["stage"], now["headline"]) == ("paused", "The game is paused: Cy is away.")
    ann("drop", "Cy")
    notice = ben.shown(lambda now: any(each["code"] == "notice.vote" for each in now["notices"]))["notices"][
        0
    ]
    assert offered(notice) == ["drop Cy"]


def test_a_latecomer_sees_the_round_in_play_and_has_no_say_in_it(room):
    ann, _ = room.game("Ann", "Ben")
    now = room.join(ann, "Cy").shown(lambda now: now["stage"] == "playing")
    assert [seat["name"] for seat in now["seats"]] == ["Ann", "Ben"]
    assert (offered(now), now["offers"]) == (["leave"], [])
    assert [each["code"] for each in now["notices"]] == ["notice.late"]


@pytest.mark.slow
def test_a_latecomer_sees_how_the_round_ends_and_the_table_is_listed_as_between_rounds(room):
    ann, ben = players = room.table("Ann", "Ben", **TINY)
    cy = room.join(ann, "Cy")
    assert listed_as(ann) == "in play"
    winners = finish(players)["winners"]
    now = cy.shown(lambda now: now["outcome"] and now["headline"] == "Waiting for Ann and Ben to play again.")
    assert [row["seat"]["name"] for row in now["outcome"]["rows"] if row["won"]] == winners
    assert [seat["name"] for seat in now["room"]["seats"]] == ["Ann", "Ben", "Cy"]
    assert listed_as(ann) == listed_as(ben) == "between rounds"


def listed_as(player):
    record = Announcement((player.address.host,), player.address.port, None)
    return run_quietly(look_at(record, [player.address])).state


@pytest.mark.slow
def test_a_watcher_plays_in_the_next_round_with_one_action(room):
    ann, ben = players = room.table("Ann", "Ben", **TINY)
    finish(players)
    cy = room.sit("watch", "Cy", target=str(ben.address))
    [offered] = [each for each in cy.view["actions"] if each["label"] == "Play in the next round"]
    assert not cy(*offered["words"])["view"]["watching"]
    ann.shown(lambda now: len(now["room"]["seats"]) == 3)
    for player in players:
        player("again")
    assert finish([ann, ben, cy])["verified"]


def test_a_watcher_of_a_full_table_is_offered_no_seat(room):
    cy = room.sit("watch", "Cy", target=str(room.host(bots=5).address))
    assert offered(cy.view) == ["leave"]
    with pytest.raises(FishError, match="no place for you"):
        cy("sit-down")


@pytest.mark.slow
def test_someone_who_was_left_out_plays_in_the_next_round_with_one_action(room, turn_clock):
    ann, ben, cy = players = room.table("Ann", "Ben", "Cy", **TINY)
    finish(players)
    for player in (ann, ben):
        player("again")
    ann.shown(lambda now: now["awaited"] == ["Cy"])
    turn_clock(limits.STALL)
    for player in (ann, ben):
        player.shown(lambda now: "drop Cy" in offered(now))
        player("drop", "Cy")
    cy.shown(lambda now: "sit-down" in offered(now))
    assert cy("sit-down")["status"]["late"]
    finish([ann, ben])
    for player in (ann, ben):
        player("again")
    assert finish(players)["verified"]


@pytest.mark.slow
def test_the_others_hands_are_shown_once_they_are_opened_and_no_sooner(room):
    ann, ben = players = room.table("Ann", "Ben", game="old-maid", rules={})
    settled(players)
    assert not any(card for zone in ann.view["zones"] if zone["id"] == "hand:1" for card in zone["cards"])
    for player in players:
        player("autoplay")
    agreed(players)
    hands = {player.name: player.status["hand"] for player in players}
    for player in (ann, ben):
        assert {
            zone["owner"]: zone["cards"] for zone in player.view["zones"] if zone["name"] == "hand"
        } == hands


def test_a_warning_can_be_put_away_and_one_about_the_rules_is_shown_only_before_the_deal(room):
    ann = room.host(game="go-ticking", rules={"length": "quick"}, bots=5)
    [warning] = ann.view["notices"]
    assert not ann("start")["view"]["notices"] and ann.status["warnings"] == [warning["text"]]
    ann.inside(lambda node: node.warn(FishError("Mind the gap.")))
    [action] = ann.view["notices"][0]["actions"]
    assert not ann(*action["words"])["view"]["notices"]
