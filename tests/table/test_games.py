"""Whole honest games, and what a seat can and can't see of them."""

from collections import Counter
from itertools import combinations

import pytest

from p2p_fish.crypto.elgamal import decrypt
from p2p_fish.crypto.group import ORDER, parse_scalar
from p2p_fish.engine.model.moves import IllegalMove, Move
from p2p_fish.table.message import Kind, peek
from p2p_fish.table.record import export
from p2p_fish.table.steps.state import Played
from tests.table.helpers import SHORT_FISH, SHORT_TICKING, Table, asks, assert_cards_conserved, next_charter


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
def test_go_fish_ends_with_every_card_accounted_for(players):
    table = Table(players)
    checked = table.finish()
    assert checked.result.verified
    assert checked.result.winners
    assert_cards_conserved(table, checked)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "game", "rules"),
    [
        (2, "go-ticking", {"deck": "30"}),
        (6, "go-ticking", {"deck": "53"}),
        (3, "go-ticking", {"deck": "40", "length": "full-deck"}),
        (3, "quartet", {"book": "2"}),
        (3, "go-fish", {"book": "2", "end": "all-books", "hand": "14", "lucky-draw": "no"}),
    ],
)
def test_other_games_end_with_every_card_accounted_for(players, game, rules):
    table = Table(players, game, rules)
    checked = table.finish()
    assert checked.result.verified
    assert_cards_conserved(table, checked)


def test_an_illegal_move_is_refused_and_costs_no_turn():
    table = Table(2)
    table.run(until=lambda: any(seat.choices for seat in table.seats))
    seat = next(seat for seat in table.seats if seat.choices)
    before = seat.choices
    with pytest.raises(IllegalMove):
        seat.play(Move("ask", seat.me, before[0].what))
    assert not seat.act()
    assert seat.choices == before


@pytest.mark.slow
def test_every_seat_gets_to_start():
    starters = Counter()
    for _ in range(60):
        table = Table(3)
        table.run(until=lambda table=table: table.seats[0].round)
        starters[table.seats[0].log.final.state.first] += 1
    assert len(starters) == 3


def test_a_seat_shows_and_says_nothing_on_a_step_until_all_have_acked_it():
    table = Table(3)
    table.run(until=lambda: any(seat.choices for seat in table.seats))
    asker = next(seat for seat in table.seats if seat.choices)
    move, step = asker.choices[0], asker.step
    table.queue.clear()
    table.gossip()
    table.away = {0, 1, 2} - {asker.me, move.target}
    asker.play(move)
    table.run()
    asked = table.seats[move.target]
    assert (asked.step, asks(asked), asked.waiting_for) == (step, 0, table.away)
    assert not any(m.kind is Kind.MOVE and m.place.step > step + 1 for m in map(peek, table.saved[asked.me]))


def coalition_keys(table, outsider):
    """Every key that the other seats can make by adding their secrets together."""
    secrets = [parse_scalar(secret[:32]) for me, secret in enumerate(table.secrets) if me != outsider]
    return [sum(some) % ORDER for size in range(1, len(secrets) + 1) for some in combinations(secrets, size)]


def readable(state, keys, cipher):
    cards = set(state.faces.points(state.charter.rules.deck.cards))
    return cipher.b in cards or any(decrypt(key, cipher) in cards for key in keys)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rules"), [("go-fish", {"book": "2"}), ("go-ticking", SHORT_TICKING)])
def test_all_the_others_together_can_read_neither_a_hand_nor_the_pile(game, rules):
    table = Table(3, game, rules)
    table.run(until=lambda: table.seats[1].stage == "open")
    keys = coalition_keys(table, outsider=0)
    chain = table.seats[1].log.chain
    states = [entry.state for entry in chain if entry.state.dealt]
    assert not any(m.kind is Kind.OPEN for entry in chain for m in entry.messages)
    hidden = {cipher for state in states for cipher in (*state.hands[0], *state.pile)}
    assert len(hidden) > 20
    assert not any(readable(states[0], keys, cipher) for cipher in hidden)
    # The same attempt does read their own cards.
    assert all(readable(states[0], keys, cipher) for cipher in states[0].hands[1])


@pytest.mark.slow
def test_a_seat_sees_only_its_own_face_down_cards():
    table = Table(3, "go-ticking", SHORT_TICKING)
    table.finish()
    for seat in table.seats:
        for event in seat.round.events:
            if event.kind in ("deal", "draw", "give"):
                assert all(event.cards) == any(event.cards) == (seat.me in (event.player, event.target))


@pytest.mark.slow
def test_a_third_seat_cannot_tell_which_card_was_passed():
    def passed(state):
        return isinstance(state.happened, Played) and state.happened.passed

    table = Table(3, "go-ticking")
    while not table.run(until=lambda: passed(table.seats[0].log.final.state)):  # noqa: B023
        table = Table(3, "go-ticking")
    entry = table.seats[0].log.final
    (giver, old), (receiver, new) = passed(entry.state)
    (third,) = {0, 1, 2} - {giver, receiver}
    card = entry.state.faces.read(parse_scalar(table.secrets[receiver][:32]), new)
    (point,) = entry.state.faces.points([card])
    blob = entry.messages[0].blob

    assert card.encode() not in blob
    assert bytes(point) not in blob
    assert not any(
        readable(entry.state, [parse_scalar(table.secrets[third][:32])], cipher) for cipher in (old, new)
    )
    # The hand was mixed first, so no slot that the third seat has watched can be followed.
    watched = {half for cipher in entry.parent.state.hands[giver] for half in cipher}
    assert not watched & {half for cipher in (old, new, *entry.state.hands[giver]) for half in cipher}


@pytest.mark.slow
def test_a_seat_comes_back_from_its_store_at_every_step_with_the_same_hand():
    table = Table(2, rules=SHORT_FISH)
    for step in range(1, 16):
        table.run(until=lambda step=step: table.seats[0].step >= step)
        before = table.seats[0]
        table.restart(0)
        after = table.seats[0]
        assert (after.head, after.reach()) == (before.head, before.reach())
        assert not before.round or after.round.events == before.round.events
    assert table.finish().result.verified
    assert export(table.charter, 0, table.saved[0]) == table.seats[0].record()


@pytest.mark.slow
def test_a_seat_restored_from_a_backup_fetches_its_own_messages_and_signs_nothing_twice():
    table = Table(4)
    table.run(until=lambda: table.seats[0].step == 3)
    backup = list(table.saved[0])
    table.run(until=lambda: asks(table.seats[0]) == 2)
    table.leave(3)
    table.run(until=lambda: asks(table.seats[0]) == 5 and not table.queue)
    before = table.seats[0]
    table.saved[0] = backup
    table.restart(0)
    while table.gossip():
        pass
    assert table.seats[0].head == before.head
    assert table.seats[0].round.hand(0) == before.round.hand(0)
    table.run(until=lambda: asks(table.seats[0]) == 8)
    assert not any(seat.faults for seat in table.here)


@pytest.mark.slow
def test_the_next_round_has_fresh_keys_and_the_next_starter():
    table = Table(3, rules=SHORT_FISH)
    table.finish()
    (charter,) = {next_charter(seat) for seat in table.seats}
    second = Table(among=(charter, table.identities))
    second.run(until=lambda: second.seats[0].round)
    before, now = table.seats[0].log.final.state, second.seats[0].log.final.state
    assert (charter.round, charter.table) == (2, table.charter.id)
    assert now.first == (before.first + 1) % 3
    assert not set(now.keys) & set(before.keys)
    assert not {p.nonce for p in charter.players} & {p.nonce for p in table.charter.players}
