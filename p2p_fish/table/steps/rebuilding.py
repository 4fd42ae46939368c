"""A new pile for those who stay, with no card exposed.

They have shuffled a fresh deck of every card whose place isn't public. Each now multiplies that deck and all
hands by a secret of their own (blind). Decrypting the result gives tags, which match for equal cards and mean
nothing else (tag). The new pile is the fresh deck without the cards whose tags are in a hand.
"""

from collections.abc import Mapping
from dataclasses import replace

from p2p_fish.crypto.claims import prove_blind, verify_blind
from p2p_fish.crypto.elgamal import pack_ciphers, parse_ciphers
from p2p_fish.crypto.group import Point, point_sum
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.message import Kind
from p2p_fish.table.steps.dealing import hear_shares, say_shares
from p2p_fish.table.steps.state import Cards, State
from p2p_fish.table.steps.step import Hearing, Speaker, Step


class Blind(Step[Cards]):
    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        return state.queue[:1]

    def say(self, speaker: Speaker) -> object:
        blinded, proof = prove_blind(speaker.context(), speaker.state.blinded)
        return pack_ciphers(blinded), proof

    def hear(self, hearing: Hearing) -> Cards:
        before = hearing.state.blinded
        packed, proof = hearing.read(tuple[bytes, bytes])
        after = tuple(parse_ciphers(packed, len(before)))
        offence = "changed the cards while the pile was rebuilt"
        hearing.check(offence, verify_blind, hearing.context(), before, after, proof)
        return after

    def apply(self, state: State, heard: Mapping[SeatNo, Cards]) -> State:
        (blinded,) = heard.values()
        queue = state.queue[1:]
        return replace(state, blinded=blinded, queue=queue, next=Kind.BLIND if queue else Kind.TAG)


class Tag(Step[list[Point]]):
    def say(self, speaker: Speaker) -> object:
        return say_shares(speaker, _deck(speaker.state) + _hand(speaker.state, speaker.seat))

    def hear(self, hearing: Hearing) -> list[Point]:
        return hear_shares(hearing, _deck(hearing.state) + _hand(hearing.state, hearing.seat))

    def apply(self, state: State, heard: Mapping[SeatNo, list[Point]]) -> State:
        deck = _deck(state)
        tags = [card.b - point_sum([shares[i] for shares in heard.values()]) for i, card in enumerate(deck)]
        in_hands = {
            card.b - share
            for seat, shares in heard.items()
            for card, share in zip(_hand(state, seat), shares[len(deck) :], strict=True)
        }
        pile = tuple(card for card, tag in zip(state.pile, tags, strict=True) if tag not in in_hands)
        return replace(state, pile=pile[: state.engine.layout.unseen], blinded=()).as_the_rules_say()


def _deck(state: State) -> Cards:
    return state.blinded[: len(state.pile)]


def _hand(state: State, seat: SeatNo) -> Cards:
    start = len(state.pile) + sum(len(hand) for hand in state.hands[:seat])
    return state.blinded[start : start + len(state.hands[seat])]
