"""Those who stay finish the game: after a goodbye, a vote or a cheat."""

import threading

import pytest

from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.node.seated import local_round
from p2p_fish.table.message import Kind
from p2p_fish.table.result_json import tallied
from p2p_fish.table.seat import Seat
from tests.node.players import LONG, agreed, eventually, mover, play, settled
from tests.table import cheats


@pytest.fixture
def modified(monkeypatch):
    """Maps a name to the kind of seat that its program runs."""
    kinds = {}

    def seat(charter, me, *args):
        return kinds.get(charter.names[me], Seat)(charter, me, *args)

    monkeypatch.setattr(local_round, "Seat", seat)
    return kinds


def stalling_at(kind):
    class Stalls(Seat):
        stalled = threading.Event()

        def _speak(self):
            if self.log.final.state.next is kind:
                self.stalled.set()
                return False
            return super()._speak()

    return Stalls


def gone(now):
    return [each["name"] for each in now["players"] if each["left"]]


def carried_on(stayers, without):
    for player in stayers:
        player.until(lambda now: gone(now) == without)
    return settled(stayers)


def end_by_leaving(last, *others):
    for player in others:
        player("leave")
    return agreed([last])


@pytest.mark.slow
def test_the_host_leaves_with_its_bot_and_the_others_keep_their_hands(room):
    ann, ben, cy = players = room.game("Ann", "Ben", "Cy", bots=1)
    before = settled(players)
    assert ann("leave")["status"]["players"][0]["left"]
    after = carried_on([ben, cy], ["Ann", "Minnow"])
    assert [now["hand"] for now in after] == [now["hand"] for now in before[1:]]
    returned = sum(each["cards"] for each in before[0]["players"][:2])
    assert after[0]["pile"] == before[0]["pile"] + returned
    play([ben, cy], 2)
    result = end_by_leaving(ben, cy)
    assert (result["winners"], result["left"], result["verified"]) == (["Ben"], ["Ann", "Minnow", "Cy"], True)


@pytest.mark.slow
def test_a_vanished_host_is_dropped_when_all_have_voted_and_is_told_on_return(room):
    ann, ben, cy = room.game("Ann", "Ben", "Cy", bots=1)
    ann.kill()
    for player in (ben, cy):
        player.sees(away=["Ann", "Minnow"])
    ben("drop", "ann")
    now = cy.until(lambda now: now["votes"])
    assert (now["phase"], now["votes"]) == ("paused", {"Ben": ["Ann", "Minnow"]})
    assert ben.status["waiting_for"] == ["Cy"]
    cy("drop")
    carried_on([ben, cy], ["Ann", "Minnow"])
    assert ben("drop", "Ann")["status"]["phase"] == "playing"  # said twice

    ann = room.resume(ann)
    assert "Ann" in ann.reaches("over")["result"]["dropped"]
    play([ben, cy])
    result = end_by_leaving(cy, ben)
    assert (result["dropped"], result["cheaters"], result["verified"]) == (["Ann", "Minnow"], [], True)


@pytest.mark.slow
def test_one_leaves_while_another_vanishes_and_a_bot_plays_on(room):
    ann, ben, cy = room.game("Ann", "Ben", "Cy", bots=1)
    ben.kill()
    cy("leave")
    ann.until(lambda now: now["waiting_for"] == ["Ben"] and now["phase"] == "paused")
    ann("drop", "Ben", "Cy")
    carried_on([ann], ["Ben", "Cy"])
    step = ann.status["step"]
    play([ann])
    assert ann.status["step"] > step


@pytest.mark.slow
def test_a_vote_lapses_when_the_player_returns_and_can_be_taken_back(room):
    ann, ben, cy = room.game("Ann", "Ben", "Cy")
    cy.kill()
    ann.sees(away=["Cy"])
    ann("drop", "Cy")
    ben.until(lambda now: now["votes"])
    ann("stay")
    ben.until(lambda now: not now["votes"])
    with pytest.raises(FishError, match="no vote to take back"):
        ann("stay")
    ann("drop", "Cy")
    players = [ann, ben, room.resume(cy)]
    assert all(not gone(now) and not now["votes"] for now in settled(players))


@pytest.mark.slow
def test_a_player_who_is_here_is_dropped_only_for_holding_up_the_game(room, monkeypatch):
    players = room.game("Ann", "Ben", "Cy")
    slow, _ = mover(players)
    first, second = stayers = [each for each in players if each is not slow]
    monkeypatch.setattr(limits, "STALL", 3600)
    for name, why in (
        (slow.name, "give them time"),
        (second.name, "isn't waiting for them"),
        (first.name, "can't drop yourself"),
        ("Zed", "Nobody here"),
    ):
        with pytest.raises(FishError, match=why):
            first("drop", name)
    monkeypatch.setattr(limits, "STALL", 0)
    first("drop", slow.name)
    monkeypatch.setattr(limits, "STALL", 3600)
    second.until(lambda now: now["votes"])
    second("drop", slow.name)
    carried_on(stayers, [slow.name])
    assert slow.reaches("over")["result"]["dropped"] == [slow.name]


@pytest.mark.slow
def test_a_seat_that_the_computer_plays_joins_a_vote_against_the_absent(room):
    ann = room.host(rules=LONG, players=3)
    ben, cy = room.join(ann, auto="easy"), room.join(ann, "Cy")
    settled([ann, ben, cy])
    cy.kill()
    ann.sees(away=["Cy"])
    ann("drop", "Cy")
    carried_on([ann, ben], ["Cy"])


@pytest.mark.slow
@pytest.mark.parametrize("how", ["leave", "drop"])
def test_a_deal_that_someone_breaks_off_starts_again_without_them(room, modified, how):
    modified["Cy"] = stalls = stalling_at(Kind.SHUFFLE)
    ann, ben, cy = room.table("Ann", "Ben", "Cy", rules=LONG)
    eventually(stalls.stalled.is_set)
    if how == "leave":
        cy("leave")
    else:
        cy.kill()
        for player in (ann, ben):
            player.sees(away=["Cy"])
        for player in (ann, ben):
            player("drop", "Cy")
    now = settled([ann, ben])[0]
    assert ([each["name"] for each in now["players"]], now["round"]) == (["Ann", "Ben"], 1)
    assert "shuffled again, without Cy" in ben.notices()


@pytest.mark.slow
def test_a_goodbye_that_crosses_the_end_of_a_round_counts_for_the_next(room, modified):
    class LeavesAfterItsAck(Seat):
        def _ack(self, entry):
            signed = super()._ack(entry)
            if signed and entry.leavers:
                acked.set()
            return signed

        def receive(self, blob):
            # Deaf to the others' acks until it has left.
            deaf = not self.has_left and self.gone and cheats.peek(blob).kind is Kind.ACK
            return not deaf and super().receive(blob)

    acked = threading.Event()
    modified["Cy"], modified["Dee"] = LeavesAfterItsAck, stalling_at(Kind.REVEAL)
    ann, ben, cy, dee = room.table("Ann", "Ben", "Cy", "Dee", rules=LONG)
    cy.until(lambda now: now["waiting_for"] == ["Dee"] and now["step"] == 1)
    dee("leave")
    eventually(acked.is_set)
    for player in (ann, ben):
        player.until(lambda now: len(now["players"]) == 3)
    cy("leave")
    assert [each["name"] for each in settled([ann, ben])[0]["players"]] == ["Ann", "Ben"]


@pytest.mark.slow
def test_a_second_player_goes_while_the_pile_is_rebuilt(room, modified):
    modified["Cy"] = stalls = stalling_at(Kind.BLIND)
    ann, ben, cy = room.game("Ann", "Ben", "Cy", bots=1)
    hand = ann.status["hand"]
    ben("leave")
    eventually(stalls.stalled.is_set)
    assert ann.status["progress"]["stage"] == "rebuild"
    cy("leave")
    carried_on([ann], ["Ben", "Cy"])
    events = [each["event"] for each in ann.story()]
    moved = "ask" in events[events.index("leave") :]
    assert moved or ann.status["hand"] == hand


def test_someone_who_goes_without_opening_their_hand_gets_no_win_that_counts(room, modified):
    modified["Ben"] = stalls = stalling_at(Kind.OPEN)
    ann, ben = room.table("Ann", "Ben", auto="easy")
    eventually(stalls.stalled.is_set)
    ben.kill()
    ann.sees(away=["Ben"])
    ann("drop", "Ben")
    result = agreed([ann])
    hers, his = (player["score"] for player in ann.status["players"])
    assert result["dropped"] == ["Ben"] and ("Ann" in result["winners"]) == (hers >= his)
    assert result["unopened"] == [name for name in result["winners"] if name == "Ben"]
    assert ann.status["tally"] == {"Ann": "Ann" in tallied(result), "Ben": 0}


@pytest.mark.slow
def test_a_cheat_is_thrown_out_unasked_and_no_longer_heard(room, modified):
    modified["Cy"] = cheats.SaysNonsense
    ann = room.host(rules=LONG, players=3)
    ben, cy = room.join(ann), room.join(ann, "Cy", auto="easy")

    def caught():
        for player in (ann, ben):
            if moves := player.status["moves"]:
                player(*next((move for move in moves if move[1] == "Cy"), moves[0]))
        return gone(ann.status)

    eventually(caught)
    assert all(list(now["faults"]) == ["Cy"] for now in carried_on([ann, ben], ["Cy"]))
    cy("say", "unfair")
    ben("say", "carry on")
    assert [each["speech"] for each in eventually(lambda: ann.story("say"))] == ["carry on"]
    result = end_by_leaving(ann, ben)
    assert (result["winners"], result["cheaters"]) == (["Ann"], ["Cy"])


@pytest.mark.slow
def test_a_cheat_at_the_deal_is_named_and_the_others_can_play_again(room, modified):
    modified["Ann"] = cheats.CopiesACard
    _, ben, cy = room.table("Ann", "Ben", "Cy")
    result = agreed([ben, cy])
    assert (result["cheaters"], result["cancelled"]) == (["Ann"], True)
    ben("again")
    cy("again")
    assert [each["name"] for each in settled([ben, cy])[0]["players"]] == ["Ben", "Cy"]
