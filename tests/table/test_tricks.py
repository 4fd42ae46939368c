"""Seats that sign stops, acks and partings as they please, to turn the carrying on against honest seats."""

from dataclasses import replace
from unittest import mock

import pytest

from p2p_fish.crypto.hashing import digest
from p2p_fish.table.log.drop_votes import stop_body
from p2p_fish.table.message import Kind, LogPosition, MessageKey, peek, sign
from p2p_fish.table.onlooker import Onlooker
from p2p_fish.table.seat import Seat
from p2p_fish.table.steps import order
from p2p_fish.table.steps.step import Speaker
from p2p_fish.table.wire import Malformed, pack
from tests.table import cheats
from tests.table.helpers import Table
from tests.table.test_carrying_on import FISH, TICKING, at_a_choice, playing, settle

ANN, BEN, CY, DEE = range(4)
BRIEF = "go-fish", {"book": "2", "hand": "15"}


def signed(table, seat, kind, place, head, body=b""):
    slot, charter = MessageKey(seat, kind, LogPosition(*place)), table.charter
    return sign(table.identities[seat], charter.id, slot, head, body, charter.version)


def stop(table, seat, epoch, stayers, base, calls=1):
    return signed(table, seat, Kind.STOP, (epoch, 0), base.head, stop_body(stayers, base.place, calls, ()))


def going_alone(table, seat, epoch, base):
    """The stop, ack and parting of a drop step that keeps nobody else."""
    alone = stop(table, seat, epoch, {seat}, base)
    place, head = (epoch, base.place.step + 1), digest("head", base.head, alone.signed)
    return alone, signed(table, seat, Kind.ACK, place, head), signed(table, seat, Kind.PARTED, place, head)


def nonsense(table, seat, base):
    return signed(table, seat, Kind.MOVE, base.next_place, base.head, b"nonsense")


def tell(table, seat, *messages):
    for message in messages:
        table.seats[seat].receive(message.blob)
    table.seats[seat].act()
    table.flush(table.seats[seat])


def with_a_trickster(players, game=BRIEF):
    """A table whose last seat says only what the test makes it say, and the head at which it stands."""
    table = at_a_choice(players, game)
    table.away.add(players - 1)
    return table, table.seats[ANN].log.final


@pytest.mark.slow
def test_evidence_cannot_lead_the_audit_or_a_watcher_down_the_cheats_own_chain():
    table, base = with_a_trickster(3)
    alone, ack, _ = going_alone(table, CY, 1, base)
    tell(table, ANN, alone, stop(table, CY, 1, {CY}, base, calls=2))
    tell(table, BEN, ack, signed(table, CY, Kind.ACK, ack.place, bytes(32)))
    result = table.finish().result
    assert (result.cheaters, result.dropped) == ((CY,), ())
    watcher = Onlooker(table.charter)
    for entry in table.seats[ANN].log.chain[1:]:
        for message in entry.all_messages():
            watcher.receive(message.blob)
        assert watcher.reach(entry.head)
    assert watcher.outcome.result == result


@pytest.mark.slow
def test_a_cheat_who_was_thrown_out_cannot_tell_the_last_seat_that_it_was_dropped():
    table, base = with_a_trickster(3)
    tell(table, ANN, nonsense(table, CY, base))
    settle(table)
    tell(table, ANN, *going_alone(table, CY, 50, base))
    table.leave(BEN)
    assert table.finish().result.winners == (ANN,)


def test_a_liar_is_named_though_it_says_at_once_that_it_has_dropped_the_other():
    table, base = with_a_trickster(2)
    tell(table, ANN, nonsense(table, BEN, base), *going_alone(table, BEN, 1, base))
    result = table.finish().result
    assert (result.cheaters, result.winners) == ((BEN,), (ANN,))


@pytest.mark.slow
def test_a_seat_that_has_finished_cannot_be_used_against_a_slower_one():
    table, withheld = playing(3, BRIEF), []

    def route(sender, receiver, blob):
        message = peek(blob)
        if sender.me == CY and message.kind is Kind.ACK and not sender.log.entries[message.head].state.next:
            withheld.append(message)
            return table.saved[ANN][0]
        return blob

    table.route = route
    assert table.run(until=lambda: withheld and not table.queue)
    table.away.add(CY)
    tell(table, BEN, stop(table, CY, 1, {ANN, BEN, CY}, table.seats[BEN].log.final))
    tell(table, ANN, withheld[0])
    # Cy gets in first, in this epoch and in the one that Ben will call.
    for epoch in (2, 3):
        tell(table, ANN, stop(table, CY, epoch, {ANN, CY}, table.seats[ANN].log.final, calls=2))
        table.run()
        table.seats[BEN].vote({CY})
    result = table.finish().result
    assert (result.verified, result.dropped) == (True, ())
    table.restart(BEN)
    assert table.seats[BEN].result == result


@pytest.mark.slow
def test_a_dropped_seat_cannot_split_the_honest_by_showing_them_different_calls():
    table = at_a_choice(4)
    table.drop(DEE)
    settle(table)
    table.away.add(CY)
    log = table.seats[ANN].log
    tell(table, ANN, stop(table, DEE, 50, {ANN, DEE}, log.chain[1], calls=100))
    tell(table, BEN, stop(table, DEE, 50, {ANN, DEE}, log.chain[1], calls=0))
    tell(table, ANN, stop(table, CY, 100, {ANN, BEN, CY}, log.final, calls=0))
    settle(table)
    table.drop(CY)
    assert table.finish().result.dropped == (CY, DEE)


@pytest.mark.slow
def test_no_time_is_spent_on_the_proofs_of_a_seat_that_is_out_of_the_game():
    table = at_a_choice(4)
    table.leave(DEE)
    table.seats[CY]._speak = lambda: False
    table.run()
    base = table.seats[ANN].log.final
    table.drop(CY)
    settle(table)
    state = replace(base.state, pile=(base.state.pile[1], *base.state.pile[1:]))
    body = order.say(Speaker(state, base.head, CY, 1, b"", None))
    with mock.patch.object(order, "hear") as hear:
        tell(table, ANN, signed(table, CY, Kind.SHUFFLE, base.next_place, base.head, body))
    hear.assert_not_called()


def test_a_stop_that_drops_nobody_is_no_advance():
    table = at_a_choice(2)
    ann = table.seats[ANN]
    head = ann.head
    table.seats[BEN]._sign(
        Kind.STOP, LogPosition(1, 0), head, stop_body({ANN, BEN}, ann.log.final.place, 1, ())
    )
    table.flush(table.seats[BEN])
    settle(table)
    assert ann.head != head == ann.last_advance


@pytest.mark.slow
@pytest.mark.parametrize("restarted", [False, True])
def test_a_giver_passes_the_same_card_again_if_a_stop_breaks_off_the_step(restarted):
    table = playing(3, TICKING, lambda seat: len(seat.choices) > 1 and seat.choices[0].verb == "give")
    settle(table)
    ann = table.seats[ANN]
    asker, chosen = ann.round.game.turn, ann.choices[-1]
    ann.play(chosen)
    ann.act()
    table.saved[ANN] += ann.drain().keep  # only the asker has seen it, and it sends no ack
    table.away.add(3 - asker)
    for seat in table.here:
        seat.vote(table.away)
    if restarted:
        table.restart(ANN)
        table.seats[ANN].vote(table.away)
    for seat in table.here:
        seat.act()
        table.flush(seat)
    table.choose = lambda seat: seat.choices[0]
    gifts = len([event for event in ann.round.events if event.kind == "give"])
    assert [event for event in table.finish().events if event.kind == "give"][gifts].cards == (chosen.hidden,)


@pytest.mark.slow
def test_a_stop_has_one_spelling_of_who_stays_and_why():
    table, base = with_a_trickster(4, FISH)
    log = table.seats[ANN].log

    def stop_of(epoch, stayers, cites=()):
        body = pack((stayers, tuple(base.place), 1, tuple(message.id for message in cites)))
        return signed(table, DEE, Kind.STOP, (epoch, 0), base.head, body)

    for stayers in ((DEE, ANN), (ANN, ANN, DEE)):
        with pytest.raises(Malformed):
            log.receive(stop_of(1, stayers).blob)
    goodbyes = [signed(table, seat, Kind.GOODBYE, (0, 0), table.charter.id) for seat in (BEN, CY)]
    for message in goodbyes:
        log.receive(message.blob)
    for epoch, cites in enumerate((goodbyes, goodbyes[::-1], goodbyes[:1] * 2), start=1):
        log.receive(stop_of(epoch, (ANN, DEE), cites).blob)
        assert (log.reasons(log.stops.latest[DEE], base) is not None) == (cites is goodbyes)


def test_a_stored_proof_that_we_never_acked_is_checked_again_after_a_restart():
    table = Table(2, *BRIEF, kinds={BEN: cheats.CopiesACard})
    table.run(until=lambda: table.seats[BEN].struck)
    ann = table.seats[ANN]
    while not ann.faults:
        ann.receive(next(blob for blob in table.saved[BEN] if not ann.log.find(peek(blob).id)))
    table.saved[ANN] += ann.drain().keep
    table.restart(ANN)
    assert "while shuffling" in table.seats[ANN].faults[BEN]


def test_a_pick_that_is_made_for_the_player_cannot_be_foreseen_without_the_secret():
    table = Table(2, "go-fish", {"book": "2", "hand": "21"})
    for seat in table.seats:
        seat._speak = lambda seat=seat: not seat._has_the_move and Seat._speak(seat)
    table.run()
    (seat,) = (seat for seat in table.seats if seat._has_the_move)
    assert seat._move() == seat._move() is not None
    picks = set()
    for seat._secret in range(1, 20):
        picks.add(seat._move())
    assert len(picks) > 1
