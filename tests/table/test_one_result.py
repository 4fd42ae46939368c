"""However people go, and whatever they sign, one round has one set of winners."""

import itertools
import random

import pytest
from msgspec.structs import replace

from p2p_fish.plugins.catalog import find_game
from p2p_fish.table.charter import Charter, person_nonce
from p2p_fish.table.log.evidence import equivocators
from p2p_fish.table.log.quorum import is_quorum
from p2p_fish.table.message import Kind
from p2p_fish.table.result import winners_of_play
from p2p_fish.table.seat import Seat
from tests.games.files import EUCHRE, FACE_DOWN_PATHS
from tests.table import cheats
from tests.table.helpers import Table, audit, counts, make_charter, next_charter
from tests.table.test_carrying_on import at_a_choice, settle
from tests.table.test_endings import BRIEF, dealt_at, play_over, scores, until, votes_out_the_rest

pytestmark = pytest.mark.slow

ANN, BEN, CY, DEE = range(4)


def led_by_ann(moment):
    """Play is over, Ann has won it, and her link drops as soon as that step is next for her."""

    def make():
        table = Table(3, *BRIEF)
        table.seats[ANN]._speak = lambda: (
            table.seats[ANN].log.final.state.next is not moment and Seat._speak(table.seats[ANN])
        )
        table.run()
        del table.seats[ANN]._speak
        table.away.add(ANN)
        return table

    return until(make, lambda table: winners_of_play(table.seats[ANN].log.final) == (ANN,))


def reunite(table):
    table.away.clear()
    table.run()


@pytest.mark.parametrize("moment", [Kind.CLOSE, Kind.OPEN])
def test_a_winner_who_is_dropped_after_play_still_wins_and_is_verified_once_she_is_back(moment):
    table = led_by_ann(moment)
    table.drop(ANN)
    theirs = table.finish().result
    assert (theirs.winners, theirs.unopened, theirs.verified, counts(theirs)) == (
        (ANN,),
        (ANN,),
        False,
        False,
    )
    reunite(table)
    assert table.seats[ANN].result.winners == (ANN,) and counts(table.seats[ANN].result)
    for seat in table.seats[1:]:
        assert seat.result == audit(seat.record()).result
        assert (seat.result.winners, seat.result.verified) == ((ANN,), True)
        assert next_charter(seat).tally == {"Ann": 1}


def test_a_seat_that_alone_knows_that_play_is_over_cannot_make_a_second_winner():
    table = until(lambda: Table(3, *BRIEF), lambda each: each.finish().result.winners == (ANN,))
    last_move = next(entry for entry in table.seats[ANN].log.chain if entry.state.play_is_over).place.step
    hers = audit(votes_out_the_rest(table.fork(ANN, last_move)).record()).result
    assert (hers.winners, hers.verified) == ((), False)


@pytest.mark.parametrize("moment", [Kind.CLOSE, Kind.OPEN])
def test_a_winner_who_leaves_after_play_has_won_in_every_record(moment):
    table = led_by_ann(moment)
    table.away.clear()
    table.leave(ANN)
    for result in (table.finish().result, table.seats[ANN].result):
        assert (result.winners, counts(result)) == ((ANN,), True)
    assert table.seats[BEN].result.verified


def test_a_loser_who_withholds_his_opening_gains_nothing_when_the_winner_leaves():
    table = play_over(ANN)
    table.leave(ANN)
    del table.kinds[BEN]
    table.restart(BEN)
    for result in (table.finish().result, audit(table.seats[ANN].record()).result):
        assert (result.winners, result.verified) == ((ANN,), True)


def test_one_who_has_acked_the_last_move_and_leaves_is_not_beaten_by_going_back_a_step():
    table = until(lambda: Table(2, *BRIEF), lambda each: each.finish().result.winners == (ANN,))
    last = next(entry for entry in table.seats[ANN].log.chain if entry.state.play_is_over)
    ann, ben = (table.fork(seat, last.place.step - 1) for seat in (ANN, BEN))
    for message in (*last.messages, last.acks[ANN]):
        ann.receive(message.blob)
    ann.leave()
    ben.receive(ann.drain().send[0])
    assert not ben.gone and not votes_out_the_rest(ben).result.winners


def test_a_key_that_comes_late_still_shows_an_omission():
    def leaves_in_the_lead(table):
        table.run(until=lambda: table.seats[BEN].play_is_over)
        return table.seats[BEN].struck and winners_of_play(table.seats[BEN].log.final) == (BEN,)

    table = until(lambda: Table(2, "quartet", kinds={BEN: cheats.KeepsABook}), leaves_in_the_lead)
    table.leave(BEN)
    result = table.finish().result
    assert (result.cheaters, result.winners) == ((BEN,), (ANN,))


def test_a_goodbye_from_one_who_could_read_their_hand_leaves_a_dealt_game():
    for players in (2, 3):
        table = Table(players, "go-fish", {"book": "2", "hand": "13"})
        ben = table.seats[BEN]
        ben._speak = lambda ben=ben: ben.log.final.state.next is not Kind.SHARE and Seat._speak(ben)
        table.run()
        assert len(ben.log.final.heard) == players - 1
        table.leave(BEN)
        result = table.finish().result
        assert (result.cancelled, result.left, result.verified) == (False, (BEN,), True)
        assert result.winners and BEN not in result.winners


@pytest.mark.parametrize("people", range(2, 7))
def test_of_two_sides_that_drop_each_other_at_most_one_is_a_quorum(people):
    charter, _ = make_charter(people)
    rng = random.Random(people)
    for marks in (charter.seats, *(rng.choices(range(4), k=people) for _ in range(30))):
        table = at_computers(charter, marks)
        for size in range(1, people):
            for side in map(set, itertools.combinations(charter.seats, size)):
                rest = set(charter.seats) - side
                assert not (is_quorum(table, side, rest) and is_quorum(table, rest, side))


def at_computers(charter, marks):
    players = [
        replace(player, nonce=person_nonce(bytes([mark]) * 16))
        for player, mark in zip(charter.players, marks, strict=True)
    ]
    return Charter.new("Kitchen", charter.rules, players)


@pytest.mark.parametrize(("marks", "verified"), [((1, 1, 2), False), ((1, 2, 3), True), ((1, 1, 1), True)])
def test_a_terminal_and_a_browser_of_one_computer_have_one_vote(marks, verified):
    charter, identities = make_charter(3, "war", {"battles": "1"})
    table = Table(among=(at_computers(charter, marks), identities))
    table.run(until=lambda: all(seat.dealt for seat in table.seats))
    table.drop(CY)
    assert table.finish().result.verified == verified
    nonces = [each.nonce[:6] for each in next_charter(table.seats[ANN]).players]
    assert nonces == [each.nonce[:6] for each in table.charter.players[:2]]


def test_those_voted_out_earlier_count_against_a_later_vote():
    table = Table(5, "war", {"battles": "3"})
    table.run(until=lambda: all(seat.dealt for seat in table.seats))
    table.drop(3, 4)
    table.run(until=lambda: all(len(seat.roster) == 3 for seat in table.here))
    table.drop(CY)
    assert table.finish().result.one_sided


def ben_goes_quiet(leader):
    """Ann has dropped him in mid-game, and nobody has won."""

    def led(table):
        table.run(until=lambda: len(set(scores(table.seats[ANN]))) > 1 and table.seats[ANN].choices)
        settle(table)
        best = scores(table.seats[ANN])
        return not table.seats[ANN].play_is_over and best[leader] > best[1 - leader]

    table = until(lambda: Table(2, "war", {"battles": "4"}), led)
    table.drop(BEN)
    assert table.finish().result.one_sided
    return table


@pytest.mark.parametrize(
    ("leader", "knows", "settled"),
    [
        (ANN, "was_absent", True),
        (BEN, "was_absent", False),
        (BEN, "walked_off", True),
        (ANN, "resumed", False),
    ],
)
def test_a_dropped_seat_accepts_the_ending_only_if_it_knows_that_it_is_fair(leader, knows, settled):
    table = ben_goes_quiet(leader)
    setattr(table.seats[BEN], knows, True)
    reunite(table)
    table.restart(ANN)
    for result in (table.seats[ANN].result, audit(table.seats[ANN].record()).result):
        assert (result.winners, result.verified, result.dropped) == ((ANN,) * settled, settled, (BEN,))
    assert table.seats[BEN].result.one_sided != settled


def test_a_seat_that_was_absent_accepts_no_ending_from_an_earlier_head():
    table = ben_goes_quiet(ANN)
    forger = table.fork(ANN, dealt_at(table))
    forger.resumed = table.seats[BEN].was_absent = True
    for blob in votes_out_the_rest(forger).drain().send:
        table.seats[BEN].receive(blob)
    assert table.seats[BEN].is_out and not table.seats[BEN].accept_ending()


def put_back(table, me, step):
    table.saved[me] = [each.blob for each in table.fork(me, step).log.held.values()]
    table.restart(me)
    table.seats[me].resumed = True
    return table.seats[me]


def test_a_backup_that_drops_the_others_is_named_by_nobody():
    table = until(lambda: Table(3, *BRIEF), lambda each: each.run(until=lambda: each.seats[ANN].step > 12))
    backup = votes_out_the_rest(put_back(table, CY, dealt_at(table)))
    table.flush(backup)
    table.away.add(CY)
    checked, its_own = table.finish(), audit(backup.record())
    assert (checked.faults, checked.result.dropped) == ({}, (CY,))
    assert not equivocators((*checked.messages, *its_own.messages))


def test_a_backup_that_is_kept_from_its_own_move_and_makes_another_is_out_but_no_cheat():
    table = at_a_choice()
    ann, step = table.seats[ANN], table.seats[ANN].step
    ann.play(ann.choices[0])
    ann.act()
    table.seats[BEN].receive(ann.drain().send[0])
    backup = put_back(table, ANN, step)
    backup.play(backup.choices[-1])
    backup.act()
    table.flush(backup)
    table.run(until=lambda: table.seats[BEN].gone)
    table.away.add(ANN)
    result = table.finish().result
    assert (result.cheaters, result.dropped, result.verified) == ((), (ANN,), True)


def test_the_result_and_the_tally_say_for_whom_the_computer_played():
    def won_on_autoplay(table):
        table.seats[ANN].on_autoplay = True
        return table.finish().result.winners == (ANN,)

    table = until(lambda: Table(2, *BRIEF), won_on_autoplay)
    assert table.seats[BEN].result.autoplayed == (ANN,)
    assert next_charter(table.seats[BEN]).standing.autoplayed == {"Ann": 1}


def test_a_match_in_sides_is_one_round_that_each_partner_has_won():
    find_game(str(FACE_DOWN_PATHS[1]))
    table = until(
        lambda: Table(4, EUCHRE, {"deals": "2"}), lambda each: len(each.finish().result.winners) == 2
    )
    checked = audit(table.seats[ANN].record())
    result = checked.replay_json()["result"]
    assert result["sides"] == [["Ann", "Cy"], ["Ben", "Dee"]] and result["winners"] in result["sides"]
    assert len(result["deals"]) == 2 and list(map(sum, zip(*result["deals"], strict=True))) == checked.scores
    following = next_charter(table.seats[ANN])
    assert (following.played, following.tally) == (1, dict.fromkeys(result["winners"], 1))


def test_a_backup_that_stops_far_behind_the_others_still_catches_up():
    table = until(lambda: Table(3, *BRIEF), lambda each: each.run(until=lambda: each.seats[ANN].step > 12))
    table.queue.clear()
    put_back(table, BEN, dealt_at(table))
    table.drop(CY)
    table.seats[BEN].act()
    table.flush(table.seats[BEN])
    result = table.finish().result
    assert (result.dropped, result.cheaters, result.verified) == ((CY,), (), True)
