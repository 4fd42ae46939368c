"""Nobody is essential: stops, drop steps and the rebuilt pile."""

import pytest

from p2p_fish.errors import FishError
from p2p_fish.table.message import Kind
from p2p_fish.table.result import Result
from tests.table.helpers import Table, asks, assert_cards_conserved, audit, next_charter
from tests.table.test_games import coalition_keys, readable

pytestmark = pytest.mark.slow

# Five cards can't all pair up, so neither game is over at the deal.
FISH = "go-fish", {"book": "2", "hand": "5"}
TICKING = "go-ticking", {"deck": "38", "length": "full-deck"}


def playing(players=3, game=FISH, until=lambda seat: asks(seat) == 1):
    """A table at which that has just come true for seat 0, with the game still on."""
    while True:
        table = Table(players, *game)
        if table.run(until=lambda table=table: until(table.seats[0])):
            return table


def at_a_choice(players=3, game=FISH):
    table = playing(players, game, lambda seat: seat.choices)
    while table.queue:
        table.tick()
    return table


def settle(table):
    """Let messages flow, with nobody making a move."""
    while table.queue or any(seat.act() for seat in table.here) or table.gossip():
        for seat in table.here:
            table.flush(seat)
        while table.queue:
            table.tick()


@pytest.mark.parametrize("game", [FISH, TICKING, ("quartet", {"book": "2"})], ids=lambda game: game[0])
@pytest.mark.parametrize(("going", "goodbye"), [((1,), True), ((2,), False), ((1, 3), True), ((2, 3), False)])
def test_those_who_stay_keep_their_hands_and_finish(game, going, goodbye):
    table = at_a_choice(4, game)
    stayers = [seat for seat in table.seats if seat.me not in going]
    hands = [seat.round.hand(seat.me).cards for seat in stayers]
    before = stayers[0].round.engine.copy().game
    (table.leave if goodbye else table.drop)(*going)
    table.run(until=lambda: all(seat.roster.isdisjoint(going) for seat in stayers))
    assert [seat.round.hand(seat.me).cards for seat in stayers] == hands
    assert stayers[0].round.game.pile == before.pile + sum(before.counts[seat] for seat in going)

    checked = table.finish()
    assert (checked.result.left, checked.result.dropped) == ((going, ()) if goodbye else ((), going))
    assert checked.result.verified
    assert checked.result.winners
    assert set(checked.result.winners).isdisjoint(going)
    assert_cards_conserved(table, checked)


@pytest.mark.parametrize("kind", [Kind.COMMIT, Kind.REVEAL, Kind.SHUFFLE, Kind.SHARE])
def test_going_before_the_deal_cancels_the_game_and_the_rest_can_start_another(kind):
    table = playing(until=lambda seat: seat.log.final.state.next is kind)
    table.away.add(2)
    table.queue.clear()
    table.drop(2)
    checked = table.finish()
    if checked.result.cancelled:
        assert (checked.result.winners, checked.result.verified) == ((), False)
    else:  # the other stayer already had the whole deal, with every ack
        assert kind is Kind.SHARE
    assert {next_charter(seat).names for seat in table.here} == {("Ann", "Ben")}


@pytest.mark.parametrize("kind", [Kind.SHARE, Kind.MOVE])
@pytest.mark.parametrize("offset", range(3))
def test_any_seat_may_go_in_the_middle_of_a_turn(kind, offset):
    def midway(seat):
        return seat.round and seat.round.game.asking and seat.log.final.state.next is kind

    table = playing(until=midway)
    table.leave((table.seats[0].round.game.turn + offset) % 3)
    assert_cards_conserved(table, table.finish())


@pytest.mark.parametrize("kind", [Kind.SHUFFLE, Kind.BLIND, Kind.TAG])
def test_the_rebuilding_starts_again_if_another_goes_midway(kind):
    table = at_a_choice(4)
    table.leave(3)
    assert table.run(until=lambda: table.seats[0].log.final.state.next is kind)
    assert table.seats[0].stage == "rebuild"
    table.drop(2)
    checked = table.finish()
    assert (checked.result.left, checked.result.dropped) == ((3,), (2,))
    assert_cards_conserved(table, checked)


def test_a_seat_that_does_not_open_cannot_win_and_nothing_is_rebuilt():
    table = Table(3, *FISH)
    table.run(until=lambda: any(seat.stage == "open" for seat in table.seats))
    first = next(seat for seat in table.seats if seat.stage == "open")
    late = next(seat for seat in table.seats if seat.stage != "open")
    table.drop(late.me)
    checked = table.finish()
    assert checked.result.dropped == (late.me,)
    assert late.me not in checked.result.winners
    assert checked.result.verified
    assert not any(entry.state.next is Kind.BLIND for entry in first.log.chain)


def test_the_rebuilding_exposes_nothing_to_the_leaver_and_a_stayer_together():
    table = at_a_choice()
    table.leave(2)
    table.run(until=lambda: table.seats[0].stage == "rebuild")
    start = table.seats[0].step
    table.run(until=lambda: table.seats[0].stage != "rebuild")
    # The first state holds the fresh deck in its known order, and the second has had only the honest shuffle.
    states = [entry.state for entry in table.seats[0].log.chain[start + 1 :]]
    own_start = len(states[1].pile)
    blinded = [cipher for state in states if state.next is Kind.TAG for cipher in state.blinded]
    hidden = {*blinded, *(cipher for state in states for cipher in (*state.pile, *state.hands[0]))}
    assert len(blinded) > own_start
    assert not any(readable(states[0], coalition_keys(table, outsider=0), cipher) for cipher in hidden)
    # Not even all the keys together make cards of the tags.
    assert not any(readable(states[0], coalition_keys(table, outsider=None), cipher) for cipher in blinded)


def test_the_last_player_left_wins():
    table = playing(2)
    table.leave(1)
    assert table.finish().result.winners == (0,)


def test_a_vote_waits_for_the_others_and_can_be_withdrawn():
    table = at_a_choice()
    choices = table.seats[0].choices
    table.seats[1].vote({2})
    settle(table)
    assert all(seat.stopped and seat.votes == {1: {2}} for seat in table.seats)
    assert table.seats[1].waiting_for == {0}
    assert table.seats[0].choices == []

    table.seats[1].vote(())
    settle(table)
    assert not any(seat.stopped or seat.votes for seat in table.seats)
    assert table.seats[0].choices == choices
    assert table.finish().result.dropped == ()


def test_a_move_that_a_stop_cut_short_is_said_again():
    table = at_a_choice()
    move, before = table.seats[0].choices[-1], asks(table.seats[0])
    table.seats[1].vote({2})
    table.seats[1].act()
    table.seats[0].play(move)
    table.seats[0].act()
    settle(table)
    table.seats[1].vote(())
    settle(table)
    ask = [event for event in table.seats[1].round.events if event.kind == "ask"][before]
    assert (ask.player, ask.target, ask.what) == (0, move.target, move.what)


def test_a_seat_that_was_dropped_learns_it_when_it_comes_back():
    table = playing()
    table.drop(2)
    table.finish()
    table.away.clear()
    table.restart(2)
    table.run()
    assert table.seats[2].stage == "over"
    assert (table.seats[2].result.dropped, table.seats[2].result.winners) == ((2,), ())
    assert next_charter(table.seats[2]) is None


@pytest.mark.parametrize(("going", "how"), [(Table.drop, "dropped"), (Table.leave, "left")])
def test_a_seat_that_went_on_its_turn_knows_how_it_went_and_has_no_moves(going, how):
    table = at_a_choice()
    (goer,) = (seat for seat in table.seats if seat.choices)
    going(table, goer.me)
    table.finish()
    for blob in table.honest[0].missing(goer.reach()):
        goer.receive(blob)
    assert goer.result == Result(**{how: (goer.me,)}, signed_by=tuple(seat.me for seat in table.here))
    assert goer.choices == []


def test_a_dropped_seat_learns_it_though_it_was_a_step_ahead_of_the_others():
    table = at_a_choice()
    step = table.seats[0].step
    table.route = lambda sender, receiver, blob: table.saved[0][0] if sender.me == 2 else blob
    table.run(until=lambda: table.seats[2].step > step)
    assert table.seats[0].step == table.seats[1].step == step
    table.drop(2)
    table.finish()
    table.away.clear()
    table.run()
    assert table.seats[2].result.dropped == (2,)


def test_two_cannot_end_the_game_of_the_other_two_by_going_on_without_them():
    table = at_a_choice(4)
    table.drop(2, 3)
    table.finish()
    table.away.clear()
    table.run()
    assert audit(table.seats[2].record()).result == table.seats[3].result
    assert table.seats[3].result.dropped == (0, 1)
    assert table.seats[0].result.verified and table.seats[3].result.one_sided  # of two sides, one counts


def test_a_finished_seat_helps_one_that_stopped_at_the_last_step():
    table = Table(3, *FISH)
    table.run(until=lambda: any(seat.result for seat in table.seats))
    slow = next(seat for seat in table.seats if not seat.result)
    done = next(seat for seat in table.seats if seat.result)
    slow.vote({0, 1, 2} - {slow.me, done.me})
    slow.act()
    table.flush(slow)
    table.run()
    assert slow.result == done.result == audit(slow.record()).result
    assert slow.result.dropped == ()


def test_nobody_votes_themselves_out():
    with pytest.raises(FishError, match="leave"):
        Table(2).seats[0].vote({0})
