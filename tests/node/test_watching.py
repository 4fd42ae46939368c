"""A watcher sees and checks what is public, and costs the players nothing."""

import contextlib
import secrets
import threading

import pytest

from p2p_fish.client import launch
from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.net.link.link import Link
from p2p_fish.net.watch import feed
from p2p_fish.view.plan import Plan
from tests.games.files import EIGHTS
from tests.net.peer import HungUp, Peer
from tests.node.players import LONG, agreed, eventually, finish, play, settled, short


def watch(room, fed_by, name="Wes", **wishes):
    return room.sit("watch", name, target=str(fed_by.address), **wishes)


def level_with(watcher, players):
    """Return the watcher's status, once it has come as far as the players."""
    head = settled(players)[0]["head"]
    return watcher.until(lambda now: now["head"] == head and now["phase"] != "paused")


def raw_watcher(address, name="Raw", **how):
    peer = Peer(address, **how).hello()
    peer.send("watch", name, secrets.token_bytes(16), None, bytes(32))
    return peer


def faces_in_hands(now):
    return [card for zone in now["zones"] if zone["id"].startswith("hand:") for card in zone["cards"] if card]


@pytest.mark.slow
def test_a_watcher_follows_from_the_lobby_through_two_games_and_sees_hands_only_once_opened(room):
    ann = room.host(rules=short(2))
    wes = watch(room, ann)
    ben = room.join(ann)
    now = wes.until(lambda now: len(now["players"]) == 2)
    assert (now["phase"], now["watching"], now["you"]) == ("lobby", True, "Wes")
    ben.until(lambda now: now["watchers"] == ["Wes"])
    ann("start")
    players = [ann, ben]
    now, theirs = level_with(wes, players), ann.status
    assert (now["hand"], now["moves"], now["offers"]) == ([], [], [])
    assert now["result"] or not faces_in_hands(now)
    assert [each["cards"] for each in now["players"]] == [each["cards"] for each in theirs["players"]]
    assert theirs["watchers"] == ["Wes"] and not theirs["watching"]
    ben("say", "hello, Wes")
    assert eventually(lambda: wes.story("say"))[0]["speech"] == "hello, Wes"

    result = finish(players)
    now = wes("wait")["status"]
    assert (now["result"], now["tally"]) == (result, ann.status["tally"])
    assert sorted(faces_in_hands(now)) == sorted(ann.status["hand"] + ben.status["hand"])
    assert len(wes.story("ask")) == len(ann.story("ask"))

    ann("again", "go-ticking")
    ben.until(lambda now: now["next"]["game"] == "go-ticking")
    ben("again")
    ann.reaches("playing")
    now = level_with(wes, players)
    assert (now["game"], now["round"], now["result"], faces_in_hands(now)) == ("go-ticking", 2, None, [])
    wes("leave")
    for player in players:
        player.until(lambda now: not now["watchers"])


def test_a_watcher_can_only_look(room):
    ann = room.host(rules=LONG, players=2, bots=1)
    wes = watch(room, ann, "ann", home="wes")
    assert level_with(wes, [ann])["you"] == "ann2"
    for words in (
        ["say", "he has sevens"],
        ["again"],
        ["drop", "Ann"],
        ["move", "ask", "Ann", "7"],
        ["hint"],
    ):
        with pytest.raises(FishError, match="You are watching"):
            wes(*words)
    ann("kick", "ann2")
    assert "sent you away" in str(wes.ended())


@pytest.mark.slow
def test_an_admitted_watcher_outlives_the_host_of_a_private_table(room):
    ann = room.host(rules=LONG, private=True)
    ben, cy = room.join(ann), room.join(ann, "Cy")
    for name in ("Ben", "Cy"):
        ann("admit", name)
    ann("start")
    settled([ann, ben, cy])
    with pytest.raises(FishError, match="ask at its host"):
        watch(room, ben)
    wes = watch(room, ann)
    [knocking] = ann.status["knocking"]
    assert (knocking["words"], knocking["watcher"]) == (wes.status["words"], True)
    assert wes.status["phase"] == "lobby" and not ann.status["watchers"]
    ann("admit", "Wes")
    level_with(wes, [ann, ben, cy])
    for player in (ben, cy):
        player.until(lambda now: now["watchers"] == ["Wes"])

    ann.kill()
    assert wes.sees(away=["Ann"])["phase"] == "paused"
    for player in (ben, cy):
        player.sees(away=["Ann"])
        player("drop", "Ann")
    play([ben, cy])
    assert level_with(wes, [ben, cy])["players"][0]["left"]


@pytest.mark.slow
def test_a_latecomer_watches_until_their_round(room):
    players = ann, ben = room.game("Ann", "Ben", rules=short(3))
    cy = room.join(ann, "Cy")
    head = settled(players)[0]["head"]
    now = cy.until(lambda now: now["meanwhile"] and now["meanwhile"]["head"] == head)
    assert (now["phase"], now["late"], now["meanwhile"]["hand"]) == ("lobby", True, [])
    ben("say", "soon")
    result = finish(players)
    cy.until(lambda now: now["meanwhile"]["result"] == result)
    assert len(cy.story("say")) == 1 and cy.story("ask")
    for player in players:
        player("again")
    assert not cy.until(lambda now: now["round"] == 2 and now["zones"])["meanwhile"]
    ann.until(lambda now: not now["watchers"])


def test_coming_late_to_watch_shows_no_card_that_was_turned_back(room):
    ann = room.host(game="memory", rules={}, players=2, bots=1)
    play([ann], 4)
    wes = watch(room, ann)
    assert wes.status["head"] == ann.status["head"]
    stream = wes.control.watch()
    with contextlib.closing(stream):
        past = next(stream)["news"]
        assert "flip" in [each["event"] for each in past] and not any("scene" in each for each in past)
        play([ann])
        assert next(each for reply in stream for each in reply["news"] if each["event"] == "flip")["scene"]


def test_being_let_in_to_watch_gives_no_seat(room):
    ann = room.host(private=True)
    wes = watch(room, ann)
    ann("admit", "Wes")
    wes.until(lambda now: not now["words"])
    wes("leave")
    wes.ended()
    assert room.join(ann, "Wes").status["words"]
    assert len(ann.status["players"]) == 1


def test_no_machine_of_a_table_without_watchers_feeds_one(room):
    for player in room.game("Ann", "Ben", watchers=False):
        with pytest.raises(FishError, match="allows no watchers"):
            watch(room, player)


def test_a_watcher_is_told_when_the_lobby_closes(room):
    ann = room.host()
    wes = watch(room, ann)
    ann("leave")
    assert "closed the table" in str(wes.ended())


@pytest.mark.slow
def test_a_watcher_has_the_end_though_the_players_go_at_once(room):
    ann = room.host(rules=short(2), bots=1, auto="easy")
    wes = watch(room, ann)
    ann("start")
    result = ann("wait")["status"]["result"]
    ann("leave")
    assert wes.reaches("over")["result"] == result


@pytest.mark.slow
@pytest.mark.parametrize("lie", ["changes a message", "skips a step"])
def test_a_watcher_takes_nothing_false_and_turns_to_another_machine(room, monkeypatch, lie):
    players = ann, _ = room.game("Ann", "Ben")
    honest, told = feed._Feed.step, []

    def step(feed, number):
        data = honest(feed, number)
        if number != 3 or threading.current_thread().name != "Ann":
            return data
        told.append(lie)
        return b"" if lie == "skips a step" else data[:500] + bytes([data[500] ^ 1]) + data[501:]

    monkeypatch.setattr(feed._Feed, "step", step)
    now = level_with(watch(room, ann), players)
    assert told and not now["faults"]


@pytest.mark.slow
def test_watchers_who_stall_flood_or_vanish_hold_up_nobody(room, monkeypatch):
    ann = room.host(rules=short(2), auto="easy")
    ben = room.join(ann, auto="easy")
    with contextlib.ExitStack() as stack:
        monkeypatch.setattr(limits, "SILENCE", 1000)  # for those who don't even ping
        stalled = [stack.enter_context(raw_watcher(ann.address)) for _ in range(limits.WATCHERS)]
        names = ben.until(lambda now: len(now["watchers"]) == limits.WATCHERS)["watchers"]
        assert len(set(names)) == limits.WATCHERS >= 30
        with raw_watcher(ann.address) as one_too_many:
            assert one_too_many.expect("refuse") == ["full"]
        with pytest.raises(HungUp):
            while True:
                stalled[0].send("ping")
        stalled[1].send("beat", [], [])
        assert stalled[1].is_hung_up_on()
        stalled[2].connection.close()
        wes = watch(room, ann)
        ann("start")
        result = agreed([ann, ben])
        assert wes.reaches("over")["result"] == result
    assert not ann.story("away") and not ben.story("away")


@pytest.mark.slow
def test_a_watcher_that_reads_nothing_is_sent_no_more_and_loses_its_place(room, monkeypatch):
    ann = room.host(rules=LONG, players=2, bots=1)
    monkeypatch.setattr(limits, "WATCH_STALL", 0.3)
    with Peer(ann.address).hello() as stalled:
        # The system's buffers would take a whole game before anything was left unsent.
        monkeypatch.setattr(
            Link, "backlog", property(lambda link: limits.WATCH_BACKLOG * (link.key == stalled.key))
        )
        monkeypatch.setattr(limits, "SILENCE", 1000)
        stalled.send("watch", "Raw", secrets.token_bytes(16), None, bytes(32))
        with pytest.raises(HungUp):
            stalled.receive()
    assert level_with(watch(room, ann), [ann])["watchers"] == ["Wes"]


def test_one_address_cannot_keep_all_the_places(room, monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS", 2)
    ann = room.host()
    with raw_watcher(ann.address, source="127.0.0.2") as first, raw_watcher(ann.address, source="127.0.0.2"):
        ann.until(lambda now: len(now["watchers"]) == 2)
        watch(room, ann)
        assert first.expect("refuse") == ["full"]


@pytest.mark.slow
def test_a_watcher_who_lacks_the_games_file_sees_it_unchecked_and_goes_on_to_the_next_game(room, file_games):
    ann = room.host(game=EIGHTS, bots=1)
    # A process of its own has loaded no file.
    plan = Plan("watch", str(room.folder / "Wes"), "Wes", interface="127.0.0.1", target=str(ann.address))
    wes = launch.detach(plan)

    def shown(holds):
        return eventually(lambda: holds(now := wes.call("status")["view"]) and now)

    try:
        assert shown(bool)["notices"][0]["code"] == "notice.hearsay"
        ann("start")
        [hers] = settled([ann])
        now = shown(lambda now: now["moment"] == hers["head"])
        hands = [zone for zone in now["zones"] if zone["name"] == "hand"]
        assert now["heading"] == "Crazy Eights" and hands[0]["cards"] == [None] * len(hers["hand"])
        assert any("Ann" in each["text"] for each in wes.call("events")["news"])
        ann("autoplay")
        winners = ann.reaches("over")["result"]["winners"]
        outcome = shown(lambda now: now["outcome"])["outcome"]
        assert [row["seat"]["name"] for row in outcome["rows"] if row["won"]] == winners
        assert not outcome["verified"] and not any("Checked" in each for each in outcome["remarks"])
        ann("again", "war", "battles=1")
        assert not shown(lambda now: now["round"] == 2 and now["outcome"] and now["outcome"]["verified"])[
            "notices"
        ]
    finally:
        wes.call("quit")
