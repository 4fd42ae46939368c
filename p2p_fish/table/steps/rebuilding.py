"""A new pile for those who stay, with no card exposed.

They have shuffled a fresh deck of every card whose place isn't public. Each now multiplies that deck and all
hands by a secret of their own (blind). Decrypting the result gives tags, which match for equal cards and mean
nothing else (tag). The new pile is the fresh deck without the cards whose tags are in a hand.

A hand here includes its seat's slots. Blanks that can't be just any card are first bound in the same way,
from a fresh deck of the cards that they can be.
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
        return say_shares(speaker, _shared(speaker.state) + _own(speaker.state, speaker.seat))

    def hear(self, hearing: Hearing) -> list[Point]:
        return hear_shares(hearing, _shared(hearing.state) + _own(hearing.state, hearing.seat))

    def apply(self, state: State, heard: Mapping[SeatNo, list[Point]]) -> State:
        shared = _shared(state)
        tags = [card.b - point_sum([shares[i] for shares in heard.values()]) for i, card in enumerate(shared)]
        held = {
            card.b - share
            for seat, shares in heard.items()
            for card, share in zip(_own(state, seat), shares[len(shared) :], strict=True)
        }.union(tags[len(state.pile) :])
        pile = tuple(card for card, tag in zip(state.pile, tags, strict=False) if tag not in held)
        state = replace(state, pile=pile, blinded=())
        if not state.pools:
            return replace(state, pile=pile[: state.pile_size]).as_the_rules_say()
        return replace(state.binding(state.pools[0].marks), pools=state.pools[1:]).rebuilt()


def _shared(state: State) -> Cards:
    """The fresh deck and the bound blanks, which are under everyone's key."""
    return state.blinded[: len(state.pile) + len(state.held_by(None))]


def _own(state: State, seat: SeatNo) -> Cards:
    start = len(_shared(state)) + sum(len(state.held_by(each)) for each in state.seated if each < seat)
    return state.blinded[start : start + len(state.held_by(seat))]
