"""A record claims no more than its signers can vouch for, and nobody can take a result away."""

import pytest
from msgspec.structs import replace

from p2p_fish.table.charter import Charter
from p2p_fish.table.log.drop_votes import stop_body
from p2p_fish.table.log.evidence import TWO_HISTORIES, equivocators
from p2p_fish.table.message import Kind, LogPosition
from p2p_fish.table.seat import Seat
from p2p_fish.table.wire import Malformed
from tests.table import cheats
from tests.table.helpers import Table, audit, counts, in_version, make_charter, next_charter
from tests.table.test_carrying_on import at_a_choice, settle
from tests.table.test_tricks import signed, tell

pytestmark = pytest.mark.slow

ANN, BEN, CY, DEE = range(4)
BRIEF = "war", {"battles": "3"}


def dealt_at(table):
    return next(entry.place.step for entry in table.seats[ANN].log.chain if entry.state.dealt)


def votes_out_the_rest(seat):
    seat.vote(set(seat.charter.seats) - seat.charter.together({seat.me}))
    seat.act()
    return seat


def scores(seat):
    return audit(seat.record()).scores


def until(make, wanted):
    """Deal again until the cards fall that way."""
    return next(table for table in iter(make, None) if wanted(table))


class NeverOpens(Seat):
    def _speak(self):
        return self.log.final.state.next is not Kind.OPEN and super()._speak()


def play_over(leader):
    """Both have acked the last move, and Ben hasn't opened."""

    def led(table):
        table.run()
        return scores(table.seats[ANN])[leader] > scores(table.seats[ANN])[1 - leader]

    return until(lambda: Table(2, *BRIEF, kinds={BEN: NeverOpens}), led)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_cutting_the_log_and_voting_everyone_out_wins_nothing(version):
    among = make_charter(2, "go-ticking", {"deck": "20"})
    table = Table(among=in_version(version, among))
    true = table.finish()
    forged = audit(votes_out_the_rest(table.fork(BEN, dealt_at(table))).record())
    assert forged.finished and forged.result.one_sided and not counts(forged.result)
    assert (forged.result.winners, forged.result.verified, forged.result.signed_by) == ((), False, (BEN,))
    assert true.result.signed_by == (ANN, BEN)
    assert equivocators((*true.messages, *forged.messages)) == {BEN}


def test_a_game_played_out_against_ones_own_bot_after_a_vote_is_not_verified():
    table = Table(among=make_charter(3, *BRIEF, {CY: BEN}))
    table.run(until=lambda: table.seats[BEN].stage == "play")
    table.drop(ANN)
    result = table.finish().result
    assert result.winners and result.signed_by == (BEN,)
    assert (result.verified, result.one_sided, counts(result)) == (False, True, False)


@pytest.mark.parametrize(
    ("computers", "one_sided"),
    [(("Den", "Den", ""), True), (("Den", "Den", "Den"), False), (("Den", "Attic", ""), False)],
)
def test_browsers_that_one_computer_serves_are_one_word_against_an_outsider(computers, one_sided):
    charter, identities = make_charter(3, "war", {"battles": "1"})
    players = [
        replace(player, computer=name) for player, name in zip(charter.players, computers, strict=True)
    ]
    table = Table(among=(Charter.new("Kitchen", charter.rules, players), identities))
    table.run(until=lambda: all(seat.dealt for seat in table.seats))
    table.drop(CY)
    result = table.finish().result
    assert (result.one_sided, result.verified) == (one_sided, not one_sided)


def test_a_solo_game_is_verified_and_counts():
    result = Table(among=make_charter(2, *BRIEF, {BEN: ANN})).finish().result
    assert (result.verified, counts(result), result.signed_by) == (True, True, (ANN,))


@pytest.mark.parametrize("leader", [ANN, BEN])
def test_after_play_a_lone_vote_changes_no_winner_and_an_unopened_hand_earns_nothing(leader):
    table = play_over(leader)
    table.drop(BEN)
    result = table.finish().result
    assert (result.winners, result.verified, counts(result)) == ((leader,), leader == ANN, leader == ANN)


def test_a_losers_parting_after_the_last_move_leaves_the_winner_her_result():
    table = play_over(ANN)
    loser = votes_out_the_rest(table.fork(BEN, table.seats[BEN].step))
    table.away.add(BEN)
    for blob in loser.drain().send:
        table.seats[ANN].receive(blob)
    result = table.finish().result
    assert (result.winners, result.verified, result.cheaters) == ((ANN,), True, ())
    assert (loser.result.winners, loser.result.verified) == ((ANN,), False)


def test_a_parting_from_an_early_fork_proves_two_histories():
    table = until(lambda: Table(2, *BRIEF), lambda each: each.run(until=lambda: each.seats[ANN].step > 9))
    table.away.add(BEN)
    for blob in votes_out_the_rest(table.fork(BEN, dealt_at(table))).drain().send:
        table.seats[ANN].receive(blob)
    checked = table.finish()
    assert checked.faults == {BEN: TWO_HISTORIES}
    assert (checked.result.winners, counts(checked.result)) == ((ANN,), True)
    table.restart(ANN)
    assert table.seats[ANN].result == checked.result


def test_a_fork_from_before_a_drop_step_proves_two_histories_too():
    table = at_a_choice()
    step = table.seats[ANN].step
    table.leave(CY)
    table.run(until=lambda: table.seats[ANN].step > step + 3)
    base = table.seats[ANN].log.chain[step]
    tell(table, ANN, signed(table, BEN, Kind.STOP, (7, 0), base.head, stop_body({BEN}, base.place, 7, ())))
    assert table.seats[ANN].faults == {BEN: TWO_HISTORIES}


def test_a_stop_one_ack_behind_blames_nobody():
    table = at_a_choice(2)
    behind = votes_out_the_rest(table.fork(BEN, table.seats[ANN].step - 1))
    for blob in behind.drain().send:
        table.seats[ANN].receive(blob)
    result = table.seats[ANN].result
    assert (result.dropped, result.signed_by, result.one_sided) == ((ANN,), (BEN,), True)
    assert not table.seats[ANN].faults
    assert (behind.result.winners, behind.result.verified) == ((), False)


def test_a_seat_that_missed_the_last_ack_and_went_on_alone_is_still_given_the_ending():
    table = Table(2, *BRIEF)
    true = table.finish()
    loser = BEN if ANN in true.result.winners else ANN
    last_ack = table.seats[ANN].log.final.acks[1 - loser].blob
    table.saved[loser] = [blob for blob in table.saved[loser] if blob != last_ack]
    table.restart(loser)
    table.flush(votes_out_the_rest(table.seats[loser]))
    assert table.seats[loser].result.dropped == (1 - loser,)
    assert table.finish().result == true.result
    table.restart(loser)
    assert audit(table.seats[loser].record()).result == true.result
    assert not any(seat.log.evidence for seat in table.seats)


def test_a_goodbye_that_names_a_later_head_is_silence():
    table = until(lambda: Table(2, *BRIEF), lambda each: each.run(until=lambda: each.seats[ANN].step > 9))
    table.leave(ANN)
    forger = table.fork(BEN, dealt_at(table))
    forger.receive(table.seats[ANN].log.goodbyes[ANN].messages[0].blob)
    forger.act()
    assert not (forger.gone or forger.stopped or forger.result)
    votes_out_the_rest(forger)
    assert (forger.result.winners, forger.result.dropped, forger.result.verified) == ((), (ANN,), False)
    result = table.finish().result
    assert (result.winners, result.left, result.verified) == ((BEN,), (ANN,), True)


def test_a_goodbye_after_the_last_ack_does_not_hand_over_the_win():
    table = until(lambda: Table(2, *BRIEF), lambda each: each.finish().result.winners == (ANN,))
    end = table.seats[ANN].log.final
    table.saved[ANN].remove(end.acks[BEN].blob)
    table.restart(ANN)
    table.seats[ANN].leave()
    forger = table.fork(BEN, end.place.step - 1)
    forger.receive(table.seats[ANN].drain().send[0])
    forger.act()
    assert (forger.result.winners, forger.result.verified) == ((ANN,), True)


@pytest.mark.parametrize(
    ("version", "place", "body"),
    [(1, (0, 1), b""), (1, (0, 0), b"\x90"), (2, (0, 0), b"\x90"), (3, (0, 0), bytes(65))],
)
def test_a_goodbye_in_the_wrong_form_is_no_reason(version, place, body):
    table = Table(among=in_version(version, make_charter(2)))
    log = table.seats[ANN].log
    assert log.weigh((signed(table, BEN, Kind.GOODBYE, (0, 0), table.charter.id),), log.final)
    assert not log.weigh((signed(table, BEN, Kind.GOODBYE, place, table.charter.id, body),), log.final)


def with_a_bot(kind=Seat, game=("go-fish", {"book": "2", "hand": "15"})):
    """Ben's computer runs Cy."""
    return Table(among=make_charter(3, *game, {CY: BEN}), kinds={CY: kind, BEN: Seat})


def test_a_bots_goodbye_takes_its_runner_along_so_there_is_no_free_redeal():
    table = with_a_bot()
    table.run(until=lambda: table.seats[CY].stage == "deal")
    table.leave(CY)
    result = table.finish().result
    assert (result.left, result.signed_by) == ((BEN, CY), (ANN,))
    assert next_charter(table.seats[ANN]) is None


def test_no_stop_keeps_a_part_of_a_computer():
    table = with_a_bot()
    for stayers in ({ANN, BEN}, {BEN}, {ANN, BEN, CY, DEE}):
        stop = signed(
            table, BEN, Kind.STOP, (1, 0), table.charter.id, stop_body(stayers, LogPosition(0, 0), 1, ())
        )
        with pytest.raises(Malformed):
            table.seats[ANN].receive(stop.blob)


@pytest.mark.parametrize("kind", [cheats.Denies, cheats.KeepsABook])
def test_a_bots_fault_bars_its_runner(kind):
    def struck(table):
        return table.run(until=lambda: table.seats[CY].struck)

    result = until(lambda: with_a_bot(kind), struck).finish().result
    assert (result.cheaters, result.barred, result.dropped) == ((CY,), (BEN,), ())
    assert (result.winners, counts(result)) == ((ANN,), True)


def test_a_person_and_their_bot_who_were_dropped_do_not_play_on_alone():
    table = Table(among=make_charter(4, "go-fish", {"book": "2", "hand": "5"}, {DEE: CY}))
    table.run(until=lambda: table.seats[ANN].stage == "play")
    table.away |= {CY, DEE}
    for seat in table.here:
        seat.vote({DEE})
    table.run(until=lambda: all(CY not in seat.roster for seat in table.here))
    table.away.clear()
    settle(table)
    result = table.seats[CY].result
    assert (result.dropped, result.signed_by, result.one_sided) == ((CY,), (ANN, BEN), False)


def test_a_cheat_with_the_best_score_does_not_win():
    def led_by_the_cheat(table):
        table.run(until=lambda: table.seats[ANN].round)
        if table.seats[ANN].log.final.state.first != BEN:  # between two, whoever starts takes everything
            return False
        checked = table.finish()
        return checked.faults and checked.scores[BEN] > checked.scores[ANN]

    table = until(lambda: Table(2, "quartet", kinds={BEN: cheats.KeepsABook}), led_by_the_cheat)
    assert table.seats[ANN].result.winners == (ANN,)
