"""Face-down cards, choices made at once and matches, with real proofs."""

from dataclasses import replace

import msgpack
import pytest

from p2p_fish.crypto.group import ORDER, random_scalar
from p2p_fish.engine.model.moves import BACK, Move
from p2p_fish.engine.run.due import Renewing
from p2p_fish.plugins import catalog
from p2p_fish.table.message import Kind, peek
from p2p_fish.table.steps import order
from p2p_fish.table.steps.step import Hearing, Speaker
from tests.games.files import CUCKOO, EUCHRE, FACE_DOWN_PATHS, GOOFSPIEL, MEDLEY
from tests.table.cheats import Cheat, claiming, with_state
from tests.table.helpers import Table

pytestmark = pytest.mark.slow
ONE_DEAL, FEW_CARDS = {"deals": "1"}, {"cards": "3"}


@pytest.fixture(autouse=True)
def _games():
    for path in FACE_DOWN_PATHS:
        catalog.find_game(str(path))


def state_of(table):
    return table.honest[0].log.final.state


def run_to(table, kind, step=None):
    """Play until every seat stands before a step of this kind."""

    def is_there(seat):
        state = seat.log.final.state
        return state.next is kind and state.dealt and step in (None, state.game.step)

    assert table.run(lambda: all(map(is_there, table.here)))


def all_cards(table):
    """Decrypt every card of the game with every key: the pile, the hands, the hidden cards and the known."""
    state = state_of(table)
    keys = {seat: table.seats[seat]._secret for seat in state.seated}
    keys[None] = sum(keys.values()) % ORDER
    held = [state.faces.read(key, cipher) for keeper, key in keys.items() for cipher in state.held_by(keeper)]
    pile = [state.faces.read(keys[None], cipher) for cipher in state.pile[: state.pile_size]]
    return [*held, *pile, *state.engine.layout.placed]


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [(GOOFSPIEL, 3, FEW_CARDS), (EUCHRE, 4, {"deals": "2"}), (CUCKOO, 3, {"deals": "2"}), (MEDLEY, 3, {})],
)
def test_a_game_is_played_with_real_proofs_and_verified(game, players, rules):
    table = Table(players, game, rules)
    checked = table.finish()
    assert checked.result.verified
    assert checked.result.winners
    shown = [event for event in checked.round.in_hindsight() if event.kind in ("put", "look", "pick-up")]
    assert all(None not in event.cards for event in shown)


@pytest.mark.parametrize("path", FACE_DOWN_PATHS, ids=lambda path: path.stem)
def test_a_game_takes_under_150_lines_and_only_the_kit(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    assert len(lines) < 150
    assert [line for line in lines if line.startswith(("import", "from"))] == ["from p2p_fish import kit"]


def test_no_card_is_lost_or_doubled_at_any_step():
    table = Table(3, MEDLEY, ONE_DEAL)
    checked = set()

    def check():
        state = state_of(table)
        if state.next in (Kind.MOVE, Kind.SEAL, Kind.DELIVER, Kind.FLIP) and id(state) not in checked:
            checked.add(id(state))
            assert sorted(all_cards(table)) == sorted(state.game.deck.cards)

    table.run(check)
    assert len(checked) > 10


STEPS = [
    (Kind.DELIVER, "look"),
    (Kind.SEAL, "look"),
    (Kind.DELIVER, "ownerlooks"),
    (Kind.MOVE, "replace"),
    (Kind.SHUFFLE, "reshuffle"),
    (Kind.SEAL, "hide"),
    (Kind.UNSEAL, "hide"),
    (Kind.UNSEAL, "call"),
    (Kind.DELIVER, "pickup"),
    (Kind.FLIP, "reveal"),
    (Kind.SHUFFLE, "redeal"),
    (Kind.SEAL, "redeal"),
]


@pytest.mark.parametrize(("kind", "step"), STEPS)
def test_play_goes_on_without_a_leaver_at_any_step(kind, step):
    table = Table(3, MEDLEY, {} if step == "redeal" else ONE_DEAL)
    assert table.run(
        lambda: (state := state_of(table)).next is kind and state.dealt and state.game.step == step
    )
    leaver = STEPS.index((kind, step)) % 3
    table.leave(leaver)
    table.run(lambda: leaver not in (state := state_of(table)).roster and state.next is Kind.MOVE)
    if state_of(table).next is Kind.MOVE:
        assert sorted(all_cards(table)) == sorted(state_of(table).game.deck.cards)
    result = table.finish().result
    assert (result.verified, result.left) == (True, (leaver,))


def test_a_match_ends_when_someone_goes_and_their_side_cannot_win():
    table = Table(4, EUCHRE)
    run_to(table, Kind.MOVE)
    table.leave(2)
    assert table.finish().result.winners == (1, 3)


def test_a_leavers_cards_can_leave_the_game():
    table = Table(3, GOOFSPIEL, {"cards": "5"})
    assert table.run(lambda: state_of(table).next is Kind.UNSEAL)
    table.leave(1)
    checked = table.finish()
    assert sorted(event.cards[0] for event in checked.events if event.kind == "flip") == [
        "2D",
        "3D",
        "4D",
        "5D",
        "AD",
    ]


def blanks(table):
    state = state_of(table)
    key = sum(table.seats[seat]._secret for seat in state.seated) % ORDER
    unbound = iter(state.pile)
    ciphers = [state.slots.get((mark, None)) or next(unbound) for mark in state.engine.layout.blanks]
    return [state.faces.read(key, cipher) for cipher in ciphers]


def test_a_card_on_the_table_stays_what_it_was_through_a_reshuffle():
    table = Table(3, MEDLEY, ONE_DEAL)
    assert table.run(lambda: state_of(table).dealt and state_of(table).game.step == "reshuffle")
    before = blanks(table)
    assert table.run(lambda: state_of(table).game.step == "hide")
    assert blanks(table) == before != []


def test_after_someone_goes_a_card_on_the_table_is_none_that_was_seen_elsewhere():
    table = Table(3, MEDLEY, ONE_DEAL)
    assert table.run(lambda: state_of(table).dealt and state_of(table).game.step == "hide")
    discarded = {
        card for event in table.seats[0].round.events if event.kind == "reshuffle" for card in event.cards
    }
    table.leave(2)
    assert table.run(lambda: state_of(table).pools)
    assert len(discarded) == 2
    assert discarded.isdisjoint(state_of(table).pools[0].cards)
    assert table.run(lambda: state_of(table).next is Kind.SEAL)
    assert len(state_of(table).held_by(None)) == len(blanks(table))
    assert discarded.isdisjoint(blanks(table))


def test_a_seat_that_restarts_opens_what_it_sealed():
    table = Table(2, GOOFSPIEL, FEW_CARDS)
    while not table.seats[0].choices:
        table.tick()
    move = table.seats[0].choices[1]
    table.seats[0].play(move)
    table.seats[0].act()
    table.flush(table.seats[0])
    table.restart(0)
    put = next(event for event in table.finish().events if (event.kind, event.player) == ("put", 0))
    assert put.cards == move.cards


def test_the_next_deck_is_shuffled_while_the_score_sheet_is_read():
    table = Table(2, CUCKOO, {"deals": "2"})
    assert table.run(lambda: state_of(table).dealt and state_of(table).engine.due() == Renewing())
    assert table.run(lambda: state_of(table).next is Kind.SEAL)
    ready_at = table.seats[0].step
    assert state_of(table).game.cards(state_of(table).game.zones[1].of(0))  # the old deal is still on show
    table.finish()
    assert Kind.SHUFFLE not in [entry.messages[0].kind for entry in table.seats[0].log.chain[ready_at + 1 :]]


# Secrets.


def test_nobody_else_learns_a_card_that_is_put_down_or_picked_up():
    table = Table(3, MEDLEY, ONE_DEAL)
    table.run(lambda: state_of(table).dealt and state_of(table).game.step == "reveal")
    for seat in table.seats:
        hidden = [event for event in seat.round.events if event.kind == "put" and event.player != seat.me]
        assert hidden
        assert {card for event in hidden for card in event.cards} == {None}
        assert all(not any(event.cards) for event in seat.round.seen_by(seat.me) if event.kind == "look")
    moves = [peek(blob) for blob in table.saved[0] if peek(blob).kind in (Kind.MOVE, Kind.UNSEAL)]
    bodies = [
        msgpack.unpackb(each.body)[1] if each.kind is Kind.UNSEAL else msgpack.unpackb(each.body)
        for each in moves
    ]
    assert {card for body in bodies if body[0] in ("put", "hide", "replace") for card in body[3]} == {BACK}


def test_face_down_cards_show_nothing_by_their_size_or_order():
    table = Table(2, MEDLEY, ONE_DEAL)
    run_to(table, Kind.MOVE, "put")
    seat = next(seat for seat in table.seats if seat.choices)
    final, cards = seat.log.final, seat.round.hand(seat.me).cards
    sizes, lower_first = set(), set()
    for pair in [cards[:2], cards[2:]] * 10:
        speaker = Speaker(final.state, final.head, seat.me, seat._secret, b"", Move("put", cards=pair))
        body = order.say(speaker)
        sizes.add(len(body))
        heard = order.STEPS[Kind.MOVE].hear(Hearing(final.state, final.head, seat.me, body, False))
        lower_first.add(speaker.read(heard.played.laid[0]) == pair[0])
    assert (len(sizes), lower_first) == (1, {True, False})


def test_a_sealed_choice_shows_nothing_until_all_have_chosen():
    table = Table(3, MEDLEY, ONE_DEAL)
    table.finish()
    messages = [peek(blob) for blob in table.saved[0]]
    seals = [message for message in messages if message.kind is Kind.SEAL]
    assert len({len(message.body) for message in seals}) == 1
    assert not any(
        word in message.body for message in seals for word in (b"hide", b"call", b"trust", b"done")
    )
    for number, message in enumerate(messages):
        if message.kind is Kind.UNSEAL and message.seat == 0:
            acks = {m.seat for m in messages[:number] if m.kind is Kind.ACK and m.head == message.head}
            assert acks == {0, 1, 2}


def test_a_seat_that_seals_twice_at_one_head_uses_no_secret_twice():
    table = Table(2, GOOFSPIEL, FEW_CARDS)
    assert table.run(lambda: state_of(table).next is Kind.SEAL)
    seat = table.seats[0]
    speaker = Speaker(seat.log.final.state, seat.head, 0, seat._secret, b"", seat.round.moves(0)[0])
    one, other = (msgpack.unpackb(order.say(speaker)) for _ in range(2))
    assert one[0] != other[0]
    assert one[1][-32:] != other[1][-32:]


def test_players_can_choose_at_once_in_any_order():
    table = Table(3, GOOFSPIEL, FEW_CARDS)
    run_to(table, Kind.SEAL)
    assert all(seat.choices for seat in table.seats)
    for me in (2, 0):
        table.seats[me].play(table.seats[me].choices[0])
        table.seats[me].act()
        table.flush(table.seats[me])
        while table.queue:
            table.tick()
    assert [bool(seat.choices) for seat in table.seats] == [False, True, False]
    assert table.seats[0].waiting_for == {1}


# Cheats.


def unheld(speaker):
    """A ciphertext, under the cheat's own key, of a card that is in none of its hand's slots or the zones."""
    state = speaker.state
    held = set(map(speaker.read, state.held_by(speaker.seat)))
    card = next(card for card in state.game.deck.cards if card not in held)
    return card, state.faces.face_up([card], state.keys[speaker.seat])[0]


def with_slots_swapped(speaker, marks):
    own = [(mark, speaker.seat) for mark in marks if (mark, speaker.seat) in speaker.state.slots]
    return with_state(speaker, slots={**speaker.state.slots, own[0]: unheld(speaker)[1]}) if own else None


class TurnsUpAnotherCard(Cheat):
    at = Kind.FLIP

    def forge(self, speaker):
        return with_slots_swapped(speaker, [spot.mark for spot in speaker.state.engine.due().spots])


class HandsOverAnotherCard(Cheat):
    at = Kind.DELIVER

    def forge(self, speaker):
        return with_slots_swapped(speaker, [spot.mark for spot, _ in speaker.state.engine.due().cards])


class SpoilsALook(Cheat):
    at = Kind.DELIVER

    def forge(self, speaker):
        return order.say(replace(speaker, secret=random_scalar()))


class PutsDownACardNotHeld(Cheat):
    def forge(self, speaker):
        if speaker.move.verb not in ("put", "replace"):
            return None
        card, cipher = unheld(speaker)
        hands = [
            (cipher, *hand[1:]) if seat == self.me else hand for seat, hand in enumerate(speaker.state.hands)
        ]
        return with_state(replace(speaker, move=Move(speaker.move.verb, cards=card)), hands=tuple(hands))


class ChangesItsSealedCard(Cheat):
    at = Kind.UNSEAL

    def forge(self, speaker):
        if self.game.step != "bid":
            return None
        honest = order.say(speaker)
        slots = msgpack.unpackb(honest)[1][5][1][0]
        others = (claiming(speaker, move) for move in self.round.moves(self.me))
        return next(body for body in others if msgpack.unpackb(body)[1][5][1][0] != slots)


class ChangesItsCall(Cheat):
    at = Kind.UNSEAL

    def forge(self, speaker):
        if self.game.step != "call":
            return None
        called = msgpack.unpackb(order.say(speaker))[1][0] == "call"
        return claiming(speaker, Move("trust" if called else "call"))


@pytest.mark.parametrize(
    ("game", "cheat", "offence"),
    [
        (GOOFSPIEL, TurnsUpAnotherCard, "gave a false share of a card"),
        (GOOFSPIEL, ChangesItsSealedCard, "changed a choice that they had sealed"),
        (MEDLEY, ChangesItsCall, "changed a choice that they had sealed"),
        (MEDLEY, PutsDownACardNotHeld, "changed their hand while mixing it"),
        (MEDLEY, HandsOverAnotherCard, "handed over another card than the one that was taken"),
        (MEDLEY, SpoilsALook, "gave a false share of a card"),
    ],
)
def test_a_cheat_is_caught_as_it_is_told(game, cheat, offence):
    table = Table(3, game, FEW_CARDS if game == GOOFSPIEL else ONE_DEAL)
    assert table.run(lambda: state_of(table).first is not None)
    me = (state_of(table).first + 1) % 3  # in the Medley, the second player makes every kind of move
    table.kinds[me] = cheat
    table.restart(me)
    assert table.run(lambda: table.seats[me].struck)
    step = table.seats[me].step
    table.away.add(me)
    assert table.run(lambda: all(seat.faults for seat in table.honest))
    assert all(seat.step <= step + 1 and seat.faults == {me: offence} for seat in table.honest)
    result = table.finish().result
    assert result.cheaters == (me,)
    assert me not in result.winners
