"""Flip, take, pick up and reshuffle, between real seats: cheats, secrets, and a leaver at any step."""

from collections import Counter
from dataclasses import replace

import pytest

from p2p_fish.crypto.claims import prove_hand
from p2p_fish.crypto.elgamal import decrypt, pack_ciphers
from p2p_fish.crypto.group import ORDER, parse_scalar, random_scalar
from p2p_fish.engine.model.decks import suit_of
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.model.zones import PILE
from p2p_fish.engine.run.due import Handing
from p2p_fish.table.message import Kind
from p2p_fish.table.steps import order
from p2p_fish.table.wire import pack
from tests.games.files import EIGHTS, RUMMY, TRICKS
from tests.table.cheats import Cheat, claiming, with_state
from tests.table.helpers import Table
from tests.table.test_cheats import assert_thrown_out, cheated

pytestmark = pytest.mark.usefixtures("file_games")

MAID, MEMORY, WAR = ("tic-maid", {}), ("memory", {"cards": "12"}), ("war", {"battles": "3"})


def is_reshuffling(state):
    return state.next is Kind.SHUFFLE and state.dealt and not state.rebuilding


class FlipCheat(Cheat):
    """Its own program couldn't read the card after that, so it strikes early and hears no more."""

    at = Kind.FLIP

    def _say(self, speaker):
        return order.say(speaker) if len(self.log.final.heard) == 2 else super()._say(speaker)

    def receive(self, blob):
        return not self.struck and super().receive(blob)


class FalseFlip(FlipCheat):
    def forge(self, speaker):
        return order.say(replace(speaker, secret=random_scalar()))


class FlipsAnotherCard(FlipCheat):
    def forge(self, speaker):
        return with_state(speaker, pile=speaker.state.pile[::-1])


class HandsOverAnotherCard(Cheat):
    at = Kind.HAND

    def forge(self, speaker):
        state, due = speaker.state, speaker.state.engine.due()
        if len(hand := state.hands[self.me]) < 2:
            return None
        passed, proof = prove_hand(speaker.context(), speaker.secret, hand[due.place - 2], state.keys[due.to])
        return pack((pack_ciphers([passed]), proof))


class SwapsWhileMixingItsFan(Cheat):
    at = Kind.MIX

    def forge(self, speaker):
        hands = list(speaker.state.hands)
        if len(hands[self.me]) < 2:
            return None
        hands[self.me] = (hands[self.me][1], *hands[self.me][1:])
        return with_state(speaker, hands=tuple(hands))


class TakesFromBeyondTheFan(Cheat):
    def forge(self, speaker):
        return pack(("take", None, "99", (), None, ())) if speaker.move.verb == "take" else None


class SwapsWhileReshuffling(Cheat):
    at = Kind.SHUFFLE

    def forge(self, speaker):
        state = speaker.state
        if not is_reshuffling(state):
            return None
        return with_state(
            speaker, pile=state.faces.face_up(self.hand.cards[:1], state.pile_key) + state.pile[1:]
        )


class Revokes(Cheat):
    """Plays another suit, though it could follow."""

    def forge(self, speaker):
        others = [card for card in self.hand.cards if suit_of(card) != self.game.led]
        could_follow = self.game.led and len(others) < len(self.hand.cards)
        return claiming(speaker, Move("play", cards=others[0])) if others and could_follow else None


class DrawsThoughItCouldPlay(Cheat):
    def forge(self, speaker):
        return claiming(speaker, Move("draw")) if speaker.move.verb == "play" else None


class PlaysACardThatDoesNotFit(Cheat):
    def forge(self, speaker):
        misfits = [card for card in self.hand.cards if not self.game.fits(card)]
        return pack(("play", None, "", misfits[:1], None, ())) if misfits else None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "game", "offence"),
    [
        (FalseFlip, WAR, "false share"),
        (FlipsAnotherCard, MEMORY, "false share"),
        (HandsOverAnotherCard, MAID, "another card than the one"),
        (SwapsWhileMixingItsFan, MAID, "while mixing"),
        (TakesFromBeyondTheFan, MAID, "rules don't allow"),
        (SwapsWhileReshuffling, (RUMMY, {}), "while shuffling"),
        (Revokes, (TRICKS, {}), "denied a card"),
        (DrawsThoughItCouldPlay, (EIGHTS, {}), "denied a card"),
        (PlaysACardThatDoesNotFit, (EIGHTS, {}), "rules don't allow"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_every_honest_seat_names_the_cheat(kind, game, offence):
    table = cheated(kind, 3, *game)
    assert_thrown_out(table, offence)


def state_of(table):
    return table.honest[0].log.final.state


def secret(table, seat):
    return parse_scalar(table.secrets[seat][:32])


def is_a_card(state, point):
    return point in state.faces.points(state.charter.rules.deck.cards)


def test_the_taker_names_a_place_only_once_the_mix_is_final_and_cannot_read_the_fan():
    table = Table(3, *MAID)
    table.run(until=lambda: state_of(table).next is Kind.MIX)
    before = state_of(table).hands
    assert not any(seat.choices for seat in table.seats)
    table.run(until=lambda: any(seat.choices for seat in table.seats))
    taker = next(seat for seat in table.seats if seat.choices)
    entry, holder = taker.log.final, taker.round.engine.taken_from
    assert (entry.messages[0].kind, entry.messages[0].seat, len(entry.acks)) == (Kind.MIX, holder, 3)
    fan = entry.state.hands[holder]
    assert set(fan).isdisjoint(before[holder])
    others = [secret(table, seat) for seat in range(3) if seat != holder]
    assert not any(
        is_a_card(entry.state, decrypt(x, card)) for card in fan for x in (*others, sum(others) % ORDER)
    )


def test_the_card_taken_is_the_one_at_the_place_named_and_a_third_seat_cannot_see_it():
    table = Table(3, *MAID)
    table.run(until=lambda: isinstance(state_of(table).started and state_of(table).engine.due(), Handing))
    state = state_of(table)
    due = state.engine.due()
    named = state.faces.read(secret(table, due.seat), state.hands[due.seat][due.place - 1])
    table.run(
        until=lambda: all(any(event.kind == "take" for event in seat.round.events) for seat in table.seats)
    )
    seen = {
        seat.me: next(event for event in seat.round.events if event.kind == "take").cards
        for seat in table.seats
    }
    (third,) = {0, 1, 2} - {due.seat, due.to}
    assert seen == {due.seat: (named,), due.to: (named,), third: (None,)}
    passed = next(
        entry for entry in table.seats[0].log.chain if entry.messages and entry.messages[0].kind is Kind.HAND
    )
    assert not is_a_card(state, decrypt(secret(table, third), passed.state.hands[due.to][-1]))


@pytest.mark.parametrize("game", [WAR, MEMORY], ids=lambda game: game[0])
def test_with_every_other_key_nobody_can_read_a_card_that_has_not_been_flipped(game):
    table = Table(3, *game)
    table.run(until=lambda: state_of(table).dealt and len(state_of(table).engine.layout.placed) == 2)
    state, keys = state_of(table), [secret(table, seat) for seat in range(3)]
    assert all(is_a_card(state, decrypt(sum(keys) % ORDER, card)) for card in state.pile)
    for honest in keys:
        assert not any(is_a_card(state, decrypt((sum(keys) - honest) % ORDER, card)) for card in state.pile)
    assert {card for seat in table.seats for event in seat.round.events for card in event.cards} == {
        None,
        *state.engine.layout.placed,
    }


def assert_no_card_is_made_or_lost(table):
    state = state_of(table)
    opened, layout = dict(state.opened), state.engine.layout
    hands = [state.faces.read(x, card) for seat, x in opened.items() for card in state.hands[seat]]
    unseen = [state.faces.read(sum(opened.values()) % ORDER, card) for card in state.pile[: layout.unseen]]
    assert len(unseen) == layout.unseen
    assert max(Counter([*hands, *unseen, *layout.placed]).values()) == 1
    assert list(layout.counts) == [len(hand) for hand in state.hands]
    if PILE in state.game.zones:
        assert len([*hands, *unseen, *layout.placed]) == len(state.game.deck.cards)


def has_picked_up(state):
    return state.next is Kind.MOVE and any(event.kind == "pick-up" for event in state.engine.happened)


MOMENTS = {
    "flip": (MEMORY, lambda state: state.next is Kind.FLIP and state.engine.layout.placed),
    "war's flip": (WAR, lambda state: state.next is Kind.FLIP and state.engine.layout.placed),
    "mix": (MAID, lambda state: state.next is Kind.MIX),
    "naming a place": (MAID, lambda state: state.next is Kind.MOVE and state.engine.taken_from is not None),
    "handing over": (MAID, lambda state: state.next is Kind.HAND),
    "pick up": ((RUMMY, {}), has_picked_up),
    "reshuffle": ((RUMMY, {}), lambda state: is_reshuffling(state) and len(state.queue) == 2),
}


@pytest.mark.slow
@pytest.mark.parametrize("leaver", range(3))
@pytest.mark.parametrize("moment", MOMENTS)
def test_the_others_finish_whoever_goes_in_the_middle_of_an_operation(moment, leaver):
    game, has_come = MOMENTS[moment]
    for seed in range(50):
        table = Table(3, *game, seed=seed)
        if table.run(until=lambda table=table: state_of(table).dealt and has_come(state_of(table))):
            break
    table.queue.clear()
    table.drop(leaver)
    if game is MEMORY:  # at random, the last pairs would take long to find
        table.choose = lambda seat: next(iter(pairing(seat)), None) or table.rng.choice(seat.choices)
    checked = table.finish()
    assert (checked.result.verified, checked.result.dropped) == (True, (leaver,))
    assert_no_card_is_made_or_lost(table)


def pairing(seat):
    game = seat.round.game
    known = {place: card for place, card in game.places(game.zones[0]).items() if card}
    paired = game.paired(known, game.first_flip)
    return [move for move in seat.choices if int(move.what) in paired] or [
        move for move in seat.choices if int(move.what) not in known
    ]


@pytest.mark.slow
def test_hands_on_asks_for_what_is_done_or_said_at_a_real_table_and_for_nothing_else():
    table = Table(2, "go-fish", {"book": "2", "hand": "3"})
    asked = []

    def choose(seat):
        asked.extend((seat.me, move.verb) for move in seat.choices)
        return table.rng.choice(seat.choices)

    table.seats[0].hands_on, table.choose = True, choose
    checked = table.finish()
    done = {event.kind for event in checked.events if event.player == 0} & {"ask", "give", "miss", "lay"}
    assert (
        done - {"lay"}
        <= {verb for seat, verb in asked if seat == 0}
        <= {"ask", "give", "miss", "lay", "show"}
    )
    assert {verb for seat, verb in asked if seat == 1} <= {"ask"}
