"""People who come to a table in play."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from p2p_fish.client.nearby import find_tables
from p2p_fish.errors import FishError
from p2p_fish.node.history import archive
from tests.node.players import LONG, eventually, finish, settled
from tests.node.test_evening import SMALL, TINY, after_a_round, coming, names


@pytest.mark.slow
def test_a_latecomer_sees_their_place_and_is_dealt_in_with_the_same_tally(room):
    ann, ben = room.table("Ann", "Ben", **TINY)
    settled([ann, ben])
    cy = room.join(ben, "Cy")  # not the host, who is found all the same
    now = cy.until(lambda now: now["late"])
    assert (now["phase"], now["round"], names(now)) == ("lobby", 2, ["Ann", "Ben", "Cy"])
    assert [each["late"] for each in coming(ben, lambda terms: "Cy" in names(terms))["players"]] == [0, 0, 1]
    cy("say", "hello")
    eventually(lambda: ben.story("say"))
    ben("say", "hi")
    eventually(lambda: [each["speech"] for each in cy.story("say")] == ["hello", "hi"])

    finish([ann, ben])
    ann("again", *SMALL)
    cy.until(lambda now: now["game"] == "tic-war" and now["waiting_for"] == ["Ben"])
    coming(ben, lambda terms: terms["changed"])
    ben("again")
    assert finish([ann, ben, cy])["verified"]
    assert cy.status["round"] == 2 and cy.status["tally"] == ann.status["tally"]
    assert sum(cy.status["tally"].values()) >= 2
    assert [each["event"] for each in cy("events")["news"]].count("end") == 1


@pytest.mark.slow
def test_a_place_outlasts_the_host_and_a_crash_of_the_latecomer(room):
    ann, ben = after_a_round(room, "Ann", "Ben")
    cy = room.join(ann, "Cy")
    coming(ben, lambda terms: "Cy" in names(terms))
    cy.kill()
    ann.kill()
    cy = room.resume(cy)
    cy.until(lambda now: now["late"] and now["next"]["host"] == "Ben")
    ben("kick", "Ann")
    ben("again")
    assert names(settled([ben, cy])[1]) == ["Ben", "Cy"]


@pytest.mark.slow
def test_a_latecomer_who_goes_or_is_sent_away_frees_the_place(room):
    ann, ben = room.game("Ann", "Ben", bots=3)
    cy = room.join(ann, "Cy")
    with pytest.raises(FishError, match="is full"):
        room.join(ann, "Di")
    cy("leave")
    assert archive.unfinished(cy.home, None) is None
    di = room.join(ann, "Di")
    coming(ben, lambda terms: names(terms)[-1] == "Di")
    with pytest.raises(FishError, match="once this round is over"):
        ann("kick", "Ben")
    ann("kick", "Di")
    assert "sent you away" in str(di.ended())
    coming(ben, lambda terms: len(terms["players"]) == 5)


@pytest.mark.slow
def test_a_private_table_in_play_admits_a_latecomer_by_the_words(room):
    ann = room.host(private=True, bots=1, **TINY)
    ann("start")
    ben = room.join(ann)
    assert [(each["name"], each["words"]) for each in ann.status["knocking"]] == [
        ("Ben", ben.status["words"])
    ]
    assert names(ann.status["next"]) == ["Ann", "Minnow"]
    ann("admit", "Ben")
    finish([ann])
    ann("again")
    assert [now["private"] for now in settled([ann, ben])] == [True, True]


@pytest.mark.slow
def test_a_player_who_was_dropped_joins_again_for_the_next_round(room):
    ann, ben, cy = players = after_a_round(room, "Ann", "Ben", "Cy")
    for player in players:
        player("again")
    settled(players)
    cy.kill()
    for player in (ann, ben):
        player.sees(away=["Cy"])
        player("drop", "Cy")
    finish([ann, ben])
    cy = room.join(ann, "Cy")
    assert cy.status["late"]
    ann("again")
    ben("again")
    assert finish([ann, ben, cy])["verified"]
    assert cy.status["tally"] == ben.status["tally"]
    assert [game.number for game in archive.history(cy.home, "Cy").games] == [1, 2, 3]


@pytest.mark.slow
def test_a_player_who_left_and_joins_again_does_not_pause_the_round_as_it_begins(room):
    ann, ben = after_a_round(room, "Ann", "Ben")
    ben("leave")
    ben.ended()
    ann.sees(away=["Ben"])
    room.join(ann)
    now = ann("again")["status"]
    assert (now["round"], now["phase"]) == (2, "dealing")


@pytest.mark.slow
def test_a_namesake_does_not_take_over_the_wins_of_one_who_has_gone(room):
    ann, ben = after_a_round(room, "Ann", "Ben")
    winner, host = (ann, ben) if ann.status["tally"]["Ann"] else (ben, ann)
    winner("leave")
    host.until(lambda now: len(now["next"]["players"]) == 1)
    assert room.join(host, winner.name, home="elsewhere").status["you"] == f"{winner.name}2"
    assert room.join(host, winner.name).status["you"] == winner.name


@pytest.mark.slow
def test_a_class_that_takes_any_seat_at_once_fills_the_open_tables_first(room):
    busy = room.host("Ann", bots=1, players=2, rules=LONG)
    hosts = [room.host(name, players=3, rules=LONG) for name in ("Ben", "Cy")]

    def listed():
        ours = [each for each in find_tables("127.0.0.1", 1) if each.table == room.title]
        return len(ours) == 3 and [(each.playing, each.seated) for each in ours]

    assert eventually(listed) == [(False, ("Ben",)), (False, ("Cy",)), (True, ("Ann", "Minnow"))]
    with ThreadPoolExecutor(5) as pool:
        pupils = list(
            pool.map(lambda n: room.sit("join", f"Pupil{n}", target=room.title, any_table=True), range(5))
        )
    assert [len(host.until(lambda now: now["phase"] != "lobby")["players"]) for host in hosts] == [3, 3]
    assert sum(pupil.status["late"] for pupil in pupils) == 1
    assert len(busy.status["players"]) == 2
