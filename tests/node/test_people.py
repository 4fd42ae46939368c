"""People who walk off while their seats stay online: nudges, covers and votes."""

import time

import pytest

from p2p_fish.errors import FishError
from p2p_fish.net import limits
from tests.net.relay import Relay
from tests.node.players import LONG, agreed, eventually, finish, mover, offered, settled
from tests.node.test_evening import TINY, after_a_round, names

pytestmark = pytest.mark.slow


def notice(player, code):
    now = player.shown(lambda now: any(each["code"] == code for each in now["notices"]))
    return next(each for each in now["notices"] if each["code"] == code)


def flagged(now, key):
    return [each["name"] for each in now["players"] if each[key]]


def test_someone_who_is_away_can_be_nudged_and_covered_and_takes_over_with_one_tap(room, turn_clock):
    players = room.game("Ann", "Ben", "Cy")
    mia, _ = mover(players)
    first, second = (each for each in players if each is not mia)
    watcher = room.sit("watch", "Di", target=str(first.address))
    mia("person", "away")
    for other in (first, watcher):
        now = other.until(lambda now: flagged(now, "away") == [mia.name])
        assert now["phase"] == "playing" and len(flagged(now, "online")) == 3
    with pytest.raises(FishError, match="time"):
        first("cover", mia.name)

    turn_clock(limits.AWAY_STALL)
    assert offered(notice(first, "notice.walked-off")) == [
        f"{word} {mia.name}" for word in ("nudge", "cover", "drop")
    ]
    first("nudge", mia.name)
    rung = notice(mia, "notice.nudge")
    first("nudge", mia.name)
    assert rung["rings"] and eventually(lambda: notice(mia, "notice.nudge")["text"] != rung["text"])

    step = mia.status["step"]
    first("cover", mia.name)
    second.shown(lambda now: any("wants to let the computer" in each["text"] for each in now["notices"]))
    assert not flagged(mia.status, "autoplay")
    second("cover", mia.name)
    first.until(lambda now: flagged(now, "autoplay") == [mia.name] and now["step"] > step)
    eventually(lambda: "You ask" in notice(mia, "notice.covered")["text"])

    mia("person", "here")
    mia(*notice(mia, "notice.covered")["actions"][0]["words"])
    first.until(lambda now: not flagged(now, "autoplay") and not flagged(now, "away"))
    assert "You ask" in notice(mia, "notice.meanwhile")["text"]
    assert not mia("seen")["view"]["notices"]


def test_a_tap_ends_the_wait_and_with_it_the_votes_against_that_player(room, turn_clock):
    players = room.game("Ann", "Ben", "Cy")
    slow, _ = mover(players)
    other = next(each for each in players if each is not slow)
    slow("person", "away")
    turn_clock(limits.AWAY_STALL)
    other.is_offered(f"drop {slow.name}")
    other("drop", slow.name)
    slow.reaches("paused")
    slow("here")
    assert mover(players)[0] is slow and f"cover {slow.name}" not in offered(other.view)


def test_a_cover_does_not_wait_for_ever_for_a_third_who_has_walked_off_too(room, turn_clock):
    players = room.game("Ann", "Ben", "Cy")
    slow, _ = mover(players)
    here = next(each for each in players if each is not slow)
    turn_clock(limits.STALL)
    here.is_offered(f"cover {slow.name}")
    here("cover", slow.name)
    slow.shown(lambda now: any(each["rings"] for each in now["notices"]))
    turn_clock(limits.AWAY_STALL)
    notice(slow, "notice.covered")


@pytest.mark.parametrize("how", ["cover Ann", "start", "drop Ann"])
def test_guests_start_although_their_host_has_gone(room, turn_clock, how):
    ann = room.host(**TINY)
    guests = room.join(ann), room.join(ann, "Cy")
    with pytest.raises(FishError, match="Only the host"):
        guests[0]("start")
    ann("person", "away")
    turn_clock(limits.AWAY_STALL)
    for guest in guests:
        guest.is_offered("drop Ann")
        guest(*how.split())
    assert finish(guests)["verified"]
    assert ("Ann" in names(guests[0].status)) == (how != "drop Ann")
    if how == "drop Ann":
        ann.is_offered("sit-down")
        assert ann("sit-down")["status"]["late"]
    else:
        guests[0].until(lambda now: now["host"])


def test_a_latecomer_is_dealt_in_when_the_host_is_voted_out(room, turn_clock, monkeypatch):
    ann, ben = after_a_round(room, "Ann", "Ben")
    # Ann's seat never admits that she is gone, so the latecomer waits with her to the last.
    monkeypatch.setattr(ann.node.attendance, "review", lambda wait: None)
    cy = room.join(ann, "Cy")
    ben.until(lambda now: "Cy" in names(now["next"]))
    ben("again")
    turn_clock(limits.STALL)
    ben.is_offered("drop Ann")
    ben("drop", "Ann")
    assert names(settled([ben, cy])[1]) == ["Ben", "Cy"]


@pytest.mark.parametrize("seated", [["Ann"], ["Ann", "Ben"]])
def test_latecomers_vote_out_those_who_have_walked_off(room, turn_clock, seated):
    players = after_a_round(room, *seated, bots=2 - len(seated))
    for player in players:
        player("person", "away")
    players[0].until(lambda now: flagged(now, "away") == seated and now["host"])
    late = [room.join(players[0], name) for name in ("Cy", "Di")]
    for player in players:
        player.until(lambda now: "Di" in names(now["next"]))
    turn_clock(limits.AWAY_STALL)
    for name in seated:
        for guest in late:
            guest.is_offered(f"drop {name}")
        for guest in late:
            guest("drop", name)
    for guest in late:
        guest.until(lambda now: sorted(names(now)) == ["Cy", "Di"] and not now["late"])
    assert finish(late)["verified"]


def test_a_next_game_that_only_the_host_can_play_passes_to_the_next_person(room, turn_clock, monkeypatch):
    ann, ben = after_a_round(room, "Ann", "Ben")
    negotiation = ben.node.stage.session.next_round.negotiation
    games = negotiation.terms.games

    def without_memory(name, revision):
        if name == "memory":
            raise FishError("No such file.")
        return games(name, revision)

    ben.inside(lambda _: object.__setattr__(negotiation.terms, "games", without_memory))
    ann("again", "memory")
    ann.until(lambda now: now["next"]["problem"])
    assert "again" not in offered(ben.view)
    turn_clock(limits.STALL)
    ben.is_offered("terms")
    ben("again", "war", "battles=1")
    ben.is_offered("cover Ann")
    ben("cover", "Ann")
    ben.until(lambda now: now["round"] == 2 and now["moves"])


def test_a_pause_for_someone_else_does_not_count_against_the_player_whose_turn_it_is(room, turn_clock):
    players = room.game("Ann", "Ben", "Cy")
    slow, _ = mover(players)
    gone, other = (each for each in players if each is not slow)
    gone.kill()
    for player in (slow, other):
        player.reaches("paused")
    turn_clock(2 * limits.STALL)
    back = room.resume(gone)
    settled([slow, other, back])
    for player in (other, back):
        with pytest.raises(FishError, match="give them time"):
            player("drop", slow.name)
    assert not slow.view["notices"]


def test_the_time_for_which_we_were_suspended_counts_against_nobody(room, monkeypatch):
    players = room.game("Ann", "Ben")
    slow, _ = mover(players)
    sleeper = next(each for each in players if each is not slow)

    def sleep(node):
        waited = node.stage.session.votes._holding_up[slow.key]
        before = waited.seconds
        time.sleep(limits.SILENCE + 0.1)
        return before, waited.seconds - before

    monkeypatch.setattr(limits, "SILENCE", 1.5)
    before, during = sleeper.inside(sleep)
    assert before > 0 and during < 0.5


def test_autoplay_talk_and_house_rules_outlast_a_crash(room):
    ann, ben = after_a_round(room, "Ann", "Ben")
    ann("terms", "memory")
    ann("autoplay", "easy")
    ben("say", "one")
    eventually(lambda: ann.story("say"))
    ann.kill()
    ben.sees(away=["Ann"])
    [unsent] = ben("say", "two")["news"]
    assert unsent["later"] == ["Ann"] and "not sent to Ann yet" in unsent["text"]
    ann = room.resume(ann)
    eventually(lambda: [each["speech"] for each in ann.story("say")] == ["one", "two"])
    assert ann.status["players"][0]["autoplay"] == "easy" and len(ben.story("say")) == 2
    assert ann("terms", "war")["status"]["next"]["rules"]["battles"] == "1"


def test_a_guests_talk_waits_for_their_link(room):
    ann = room.host(rules=LONG)
    with Relay(ann.address) as relay:
        ben = room.join(relay)
        relay.losing = True
        ben("say", "hello")
        relay.losing = False
        relay.cut()
        assert eventually(lambda: ann.story("say"))[0]["speech"] == "hello"


def test_terms_that_are_refused_change_nothing(room):
    ann = room.sit("solo", "Ann", **TINY)
    finish([ann])
    before = ann("kick", "Minnow")["status"]["next"]
    with pytest.raises(FishError, match="players, not 1"):
        ann("again", "memory")
    assert ann.status["next"] == before


def test_leaving_says_what_it_costs(room):
    ann, _ = room.game("Ann", "Ben", bots=1)
    [leave] = [each for each in ann.view["actions"] if each["words"] == ["leave"]]
    assert "can't win" in leave["confirm"] and "computer players go with you" in leave["confirm"]
    assert any("can't win this round" in each.get("text", "") for each in ann("leave")["news"])


def test_the_empty_seats_are_filled_in_one_action(room):
    ann = room.host(players=4, **TINY)
    assert "fill" in offered(ann.view)
    assert [each["bot"] for each in ann("fill", "easy")["status"]["players"]] == [
        None,
        "easy",
        "easy",
        "easy",
    ]
    assert finish([ann])["verified"]


def test_the_tally_says_which_wins_came_with_the_computers_help(room):
    players = room.table("Ann", "Ben", auto="easy", **TINY)
    winners = agreed(players)["winners"]
    assert players[0].status["tally_autoplayed"] == dict.fromkeys(winners, 1)
    helped = [row["seat"] for row in players[1].view["outcome"]["rows"] if row["won"]]
    assert all(
        "1 win with the computer's help" in [each["text"] for each in seat["badges"]] for seat in helped
    )


def test_a_seat_whose_person_has_walked_off_owns_up_to_it_so_that_the_other_wins(room, turn_clock):
    players = room.game("Ann", "Ben")
    gone, _ = mover(players)
    other = next(each for each in players if each is not gone)
    gone("person", "away")
    turn_clock(limits.AWAY_STALL)
    other.is_offered(f"drop {gone.name}")
    other("drop", gone.name)
    now = other.until(lambda now: now["result"] and now["result"]["verified"])
    assert now["result"]["winners"] == [other.name] and now["tally"][other.name] == 1
