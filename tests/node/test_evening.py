"""A table between its rounds: new terms, bots, absent people, a new host, and the tally."""

import contextlib
from threading import current_thread

import pytest

from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.net.link.link import Link
from p2p_fish.node.history import archive
from p2p_fish.node.last_setup import last_setup
from tests.node.players import LONG, agreed, finish, settled

TINY = {"game": "war", "rules": {"battles": "1"}}
SMALL = ("tic-war", "battles=2")


def names(now):
    return [each["name"] for each in now["players"]]


def coming(player, holds):
    """Return the next round, once that holds of it."""
    return player.until(lambda now: now["next"] and holds(now["next"]))["next"]


def after_a_round(room, *people, **wishes):
    players = room.table(*people, **TINY, **wishes)
    finish(players)
    return players


@pytest.mark.slow
def test_new_terms_are_shown_and_need_everyones_agreement_afresh(room):
    ann, ben, cy = players = after_a_round(room, "Ann", "Ben", "Cy")
    tally, stale = ann.status["tally"], cy("status")["view"]["moment"]
    assert ben("again")["status"]["phase"] == "dealing"
    with pytest.raises(FishError, match="Only the host can do that: ask Ann"):
        ben("again", "quartet")
    with pytest.raises(FishError, match="no rule called"):
        ann("again", "nonsense=1")

    ann("again", "battles=3")
    now = ben("wait", timeout=60)["status"]
    assert (now["phase"], now["rules"]["battles"], now["next"]["rules"]["battles"]) == ("over", "1", "3")
    assert (now["next"]["agreed"], now["next"]["waiting_for"], now["again"]) == (
        False,
        ["Ben", "Cy"],
        ["Ann"],
    )
    assert "The next round is War (battles=3)" in ben.notices()
    coming(cy, lambda terms: terms["changed"])
    with pytest.raises(FishError, match="has just changed"):
        cy("if-at", stale, "again")

    cy("if-at", cy("status")["view"]["moment"], "again")
    assert ann.until(lambda now: now["waiting_for"] == ["Ben"])["hand"] == []
    ben("again")
    assert {(now["round"], now["rules"]["battles"]) for now in settled(players)} == {(2, "3")}
    assert [player.status["tally"] for player in players] == [tally] * 3


@pytest.mark.slow
def test_a_solo_table_changes_its_game_and_bots_and_keeps_one_tally(room):
    ann = room.sit("solo", "Ann", **TINY)
    with pytest.raises(FishError, match="once this round is over"):
        ann("addbot")
    first = finish([ann])
    ann("terms", *SMALL)
    ann("addbot", "easy")
    ann("addbot", "hard")
    ann("kick", "minnow")
    now = ann("again")["status"]
    assert [(each["name"], each["bot"], each["runner"]) for each in now["players"]] == [
        ("Ann", None, None),
        ("Guppy", "easy", "Ann"),
        ("Trout", "hard", "Ann"),
    ]
    ann("quit")
    ann = room.resume(ann)
    wins = first["winners"] + finish([ann])["winners"]
    now = ann.status
    assert (now["game"], now["round"], now["result"]["verified"]) == ("tic-war", 2, True)
    assert now["tally"] == {name: wins.count(name) for name in {*names(now), *wins}}
    assert last_setup(ann.home, "solo").rules["battles"] == "2" and last_setup(ann.home, "host") is None


@pytest.mark.slow
def test_the_next_person_hosts_and_the_bots_go_with_the_host_who_left(room):
    ann, ben, cy = after_a_round(room, "Ann", "Ben", "Cy", bots=1)
    ann("terms", *SMALL)
    coming(cy, lambda terms: terms["game"] == "tic-war")
    ann("leave")
    terms = coming(cy, lambda terms: terms["host"] == "Ben")
    assert (names(terms), terms["game"]) == (["Ben", "Cy"], "tic-war")
    assert ben.until(lambda now: now["host"])["join_command"].endswith(str(ben.address))
    ben("addbot")
    coming(cy, lambda terms: len(terms["players"]) == 3)
    ben("again")
    cy("again")
    assert finish([ben, cy])["verified"]
    assert [each["runner"] for each in cy.status["players"]] == [None, None, "Ben"]


@pytest.mark.slow
def test_terms_and_agreements_outlast_a_crash_of_everyone(room):
    ann, ben, cy = after_a_round(room, "Ann", "Ben", "Cy")
    tally = ann.status["tally"]
    cy("leave")
    ann("terms", *SMALL)
    ann("addbot")
    coming(ben, lambda terms: names(terms) == ["Ann", "Ben", "Minnow"])
    ben("again")
    ben.kill()
    ann.kill()
    ben, ann = room.resume(ben), room.resume(ann)
    assert coming(ann, lambda terms: terms["waiting_for"] == ["Ann"])["game"] == "tic-war"
    ann("again")
    for now in settled([ann, ben]):
        assert (now["game"], names(now)) == ("tic-war", ["Ann", "Ben", "Minnow"])
        assert {name: wins for name, wins in now["tally"].items() if wins} == {
            n: w for n, w in tally.items() if w
        }


@pytest.mark.slow
def test_a_bare_again_and_a_vote_go_on_without_a_host_who_crashed(room):
    ann, ben, cy = after_a_round(room, "Ann", "Ben", "Cy")
    ann.kill()
    for player in (ben, cy):
        player("again")
        now = player("wait", timeout=60)["status"]
        assert (now["phase"], now["round"], now["waiting_for"], now["result"]) == ("paused", 2, ["Ann"], None)
    ben("drop", "Ann")
    cy.until(lambda now: now["votes"] == {"Ben": ["Ann"]})
    cy("drop", "Ann")
    assert names(settled([ben, cy])[0]) == ["Ben", "Cy"]

    ann = room.resume(ann)
    assert ann.until(lambda now: now["next"] is None)["phase"] == "over"
    with pytest.raises(FishError, match="gone on without you"):
        ann("again")
    ann("quit")
    assert archive.unfinished(ann.home, None) is None


@pytest.fixture
def only_ann_to_agree(room):
    """Ben is ready for a round with Ann and the latecomer Cy, and Ann knows it."""
    ann, ben = after_a_round(room, "Ann", "Ben")
    cy = room.join(ann, "Cy")
    coming(ben, lambda terms: "Cy" in names(terms))
    ben("again")
    coming(ann, lambda terms: terms["waiting_for"] == ["Ann"])
    return ann, ben, cy


@pytest.mark.slow
def test_one_who_agreed_and_was_dropped_meanwhile_begins_no_round(room, only_ann_to_agree):
    ann, ben, cy = only_ann_to_agree
    ben.kill()
    ann.sees(away=["Ben"])
    ann("again")
    ann("drop", "Ben")
    settled([ann, cy])
    ben = room.resume(ben)
    assert ben.until(lambda now: now["next"] is None)["round"] == 1


@pytest.mark.slow
def test_one_who_began_a_round_that_the_others_turned_from_is_told_so_and_can_join(
    room, only_ann_to_agree, monkeypatch
):
    ann, ben, cy = only_ann_to_agree
    with monkeypatch.context() as patch:
        write = Link.write
        patch.setattr(Link, "write", lambda link, data: current_thread().name == "Ben" or write(link, data))
        ann("again")
        ben.until(lambda now: now["round"] == 2 and not now["next"]["agreed"])
        ben.kill()
    ann.sees(away=["Ben"])
    ann("drop", "Ben")
    settled([ann, cy])
    with contextlib.suppress(FishError):  # he may hear it before or after he is seated
        room.resume(ben)
    assert "gone on without you" in str(room.players[-1].ended())
    ben = room.join(ann)
    finish([ann, cy])
    for player in (ann, cy):
        player("again")
    assert finish([ann, ben, cy])["verified"] and ben.status["tally"] == ann.status["tally"]


@pytest.mark.slow
def test_a_stand_ins_changes_hold_when_the_host_comes_back(room):
    ann, ben = after_a_round(room, "Ann", "Ben")
    ann.kill()
    ben.until(lambda now: now["host"])
    ben("again", *SMALL)
    ann = room.resume(ann)
    assert coming(ann, lambda terms: terms["game"] == "tic-war")["host"] == "Ben"
    ann("again")
    assert [now["host"] for now in settled([ann, ben])] == [True, False]


@pytest.mark.slow
def test_someone_who_does_not_answer_is_left_out_after_a_while(room, monkeypatch):
    monkeypatch.setattr(limits, "STALL", 2.0)
    ann, ben, cy = after_a_round(room, "Ann", "Ben", "Cy")
    with pytest.raises(FishError, match="give them time"):
        ben("drop", "Cy")
    ben("autoplay")
    ann("again")
    coming(ann, lambda terms: terms["may_drop"] == ["Cy"])
    ann("drop", "Cy")
    assert names(settled([ann, ben])[0]) == ["Ann", "Ben"]
    cy.until(lambda now: now["next"] is None)
    assert "gone on without you" in cy.notices()


@pytest.mark.slow
def test_a_person_whom_the_host_sends_away_is_told_and_stays_out(room):
    ann, ben = after_a_round(room, "Ann", "Ben")
    with pytest.raises(FishError, match="Only the host"):
        ben("kick", "Ann")
    ann("kick", "Ben")
    assert "sent you away" in ben.until(lambda now: now["next"] is None)["warnings"][0]
    assert "Ann sent you away" in ben.notices()
    assert [each["words"] for each in ben.status["actions"]] == [["leave"]]
    with pytest.raises(FishError, match="sent you away"):
        ben("again")
    ben("leave")
    with pytest.raises(FishError, match="sent you away"):
        room.join(ann)
    with pytest.raises(FishError, match="Nobody is left"):
        ann("again")


@pytest.mark.slow
def test_one_who_agrees_and_leaves_as_the_round_begins_holds_nobody_up(room):
    ann, ben, cy = after_a_round(room, "Ann", "Ben", "Cy")
    cy("again")
    ben("again")
    coming(ann, lambda terms: terms["waiting_for"] == ["Ann"])
    # The last to agree hasn't heard that Cy has left.
    ann.inside(
        lambda node: (
            cy.inside(lambda other: other.end(for_good=True)),
            node.stage.session.next_round.agree(),
        )
    )
    ann("status")
    ann.inside(lambda node: node.stage.session.wake())
    assert names(settled([ann, ben])[0]) == ["Ann", "Ben"]


@pytest.mark.slow
def test_autoplay_is_seen_by_the_others_and_plays_until_it_is_switched_off(room):
    ann, ben = room.game("Ann", "Ben", game="war", rules={"battles": "4"})
    with pytest.raises(FishError, match="genius"):
        ben("autoplay", "genius")
    ben("autoplay", "easy")
    ann.until(lambda now: [each["autoplay"] for each in now["players"]] == [None, "easy"])
    assert "The computer is playing for Ben." in ann.notices()
    with pytest.raises(FishError, match="computer is playing this seat"):
        ben("move", "flip")
    ben("autoplay", "off")
    ann.until(lambda now: not any(each["autoplay"] for each in now["players"]))
    settled([ann, ben])
    ben("autoplay")
    ann("autoplay")
    assert agreed([ann, ben])["verified"]


@pytest.mark.slow
def test_nobody_talks_at_a_table_without_talk(room):
    ann = room.host(talk=False, rules=LONG)
    ben = room.join(ann)
    for _ in range(2):
        for player in (ann, ben):
            assert player.status["talk"] is False
            with pytest.raises(FishError, match="no talk"):
                player("say", "psst")
        if ann.status["phase"] == "lobby":
            ann("start")
            settled([ann, ben])


@pytest.mark.slow
def test_a_seat_that_a_computer_runs_for_a_browser_says_so_to_everyone(room):
    ann = room.host(runner="Laptop", bots=1, rules=LONG)
    ben, cy = room.join(ann), room.join(ann, "Cy", runner="Desk")
    runners = ["Laptop", "Laptop", None, "Desk"]
    ben.until(lambda now: [each["runner"] for each in now["players"]] == runners)
    ann("start")
    assert [each["runner"] for each in settled([ann, ben, cy])[1]["players"]] == runners
    assert last_setup(ann.home, "host") is None


@pytest.mark.slow
def test_asking_a_seat_writes_nothing_and_starts_nothing(room):
    ann = room.sit("solo", "Ann", **TINY)
    finish([ann])

    def ask(node):
        session = node.stage.session
        session.next_round.agree()
        stored = node.store.rounds(), node.store.tables()
        answers = session.state, session.choices, session.rounds.reach(), node.report().status
        return (
            answers[-1]["phase"],
            session.current.saved.number,
            stored == (node.store.rounds(), node.store.tables()),
        )

    assert ann.inside(ask) == ("dealing", 1, True)
