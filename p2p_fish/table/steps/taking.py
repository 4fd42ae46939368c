"""Taking a card unseen: the holder mixes, the taker names a place in a move, and the holder hands it over.

The mix is final before the place is named, and the place before the card goes. So the holder, who knows
the order, can't choose the place; and the taker, who chooses it, doesn't know the order.
"""

from collections.abc import Mapping
from dataclasses import replace

from p2p_fish.crypto.claims import prove_hand, verify_hand
from p2p_fish.crypto.elgamal import Cipher, pack_ciphers, parse_ciphers
from p2p_fish.crypto.shuffle import shuffle, verify_shuffle
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.run.due import Handing, Mixing
from p2p_fish.table.steps.state import Cards, Held, State, Supplied
from p2p_fish.table.steps.step import Hearing, Speaker, Step


class MixHand(Step[Cards]):
    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        due = state.engine.due()
        assert isinstance(due, Mixing)
        return (due.seat,)

    def say(self, speaker: Speaker) -> object:
        state, seat = speaker.state, speaker.seat
        mixed, proof = shuffle(speaker.context(), state.keys[seat], state.hands[seat])
        return pack_ciphers(mixed), proof

    def hear(self, hearing: Hearing) -> Cards:
        key, hand = hearing.state.keys[hearing.seat], hearing.state.hands[hearing.seat]
        packed, proof = hearing.read(tuple[bytes, bytes])
        mixed = tuple(parse_ciphers(packed, len(hand)))
        offence = "changed their hand while mixing it"
        hearing.check(offence, verify_shuffle, hearing.context(), key, hand, mixed, proof)
        return mixed

    def apply(self, state: State, heard: Mapping[SeatNo, Cards]) -> State:
        hands = tuple(heard.get(seat, hand) for seat, hand in enumerate(state.hands))
        return replace(state, hands=hands).supplied(Supplied())


class HandOver(Step[Cipher]):
    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        return (_due(state).seat,)

    def say(self, speaker: Speaker) -> object:
        state = speaker.state
        passed, proof = prove_hand(
            speaker.context(), speaker.secret, _named(state), state.keys[_due(state).to]
        )
        return pack_ciphers([passed]), proof

    def hear(self, hearing: Hearing) -> Cipher:
        state = hearing.state
        packed, proof = hearing.read(tuple[bytes, bytes])
        (passed,) = parse_ciphers(packed, 1)
        key, receiver = state.keys[hearing.seat], state.keys[_due(state).to]
        offence = "handed over another card than the one that was taken"
        hearing.check(offence, verify_hand, hearing.context(), key, _named(state), receiver, passed, proof)
        return passed

    def apply(self, state: State, heard: Mapping[SeatNo, Cipher]) -> State:
        due, hands = _due(state), list(state.hands)
        hands[due.seat] = hands[due.seat][: due.place - 1] + hands[due.seat][due.place :]
        hands[due.to] += (heard[due.seat],)
        both_ends = Held(due.seat, _named(state)), Held(due.to, heard[due.seat])
        return replace(state, hands=tuple(hands)).supplied(Supplied((both_ends,)))


def _due(state: State) -> Handing:
    due = state.engine.due()
    assert isinstance(due, Handing)
    return due


def _named(state: State) -> Cipher:
    due = _due(state)
    return state.hands[due.seat][due.place - 1]
