"""The proof of each claim that a move makes about its speaker's hand, and the check of it."""

import secrets
from collections.abc import Sequence

import msgspec

from p2p_fish.crypto.claims import (
    prove_any,
    prove_none,
    prove_pass,
    prove_show,
    verify_any,
    verify_none,
    verify_pass,
    verify_show,
)
from p2p_fish.crypto.elgamal import Cipher, pack_ciphers, parse_ciphers
from p2p_fish.crypto.shuffle import prove_shuffle, seeded_mix, verify_shuffle
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import BACK, Move
from p2p_fish.engine.model.operations import (
    Claim,
    Give,
    HoldsAny,
    HoldsNone,
    Lay,
    NewCardIs,
    NewCardIsNot,
    Pass,
)
from p2p_fish.table.message import Count
from p2p_fish.table.steps.state import Cards, Held
from p2p_fish.table.steps.step import Hearing, Speaker
from p2p_fish.table.wire import Malformed


class Mix:
    """The same hand in a new order. It comes before cards leave, or a slot's age would tell which did."""


class Proof(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    slots: tuple[Count, ...]  # which cards leave the hand
    ciphers: bytes  # the mixed hand, or the passed card
    proof: bytes


def with_mix(claims: Sequence[Claim]) -> list[Claim | Mix]:
    for index, claim in enumerate(claims):
        if isinstance(claim, Give | Lay | Pass):
            return [*claims[:index], Mix(), *claims[index:]]
    return list(claims)


def _without(hand: Cards, slots: Sequence[int]) -> Cards:
    return tuple(cipher for slot, cipher in enumerate(hand) if slot not in slots)


class Prover:
    """Proves one claim after another, keeping track of the hand as cards leave it."""

    def __init__(self, speaker: Speaker, move: Move, mix_seed: bytes | None = None) -> None:
        """With `mix_seed`, the hand is mixed in the same way each time."""
        self._speaker, self._move, self._mix_seed = speaker, move, mix_seed
        self._hand = speaker.state.hands[speaker.seat]
        self._engine = speaker.state.engine.as_speaker(speaker.seat)
        hides = speaker.state.charter.version > 2
        self.heard, self._down = self._engine.heard(move) if hides else (move.as_heard(), [])

    def proofs(self) -> tuple[Proof, ...]:
        claims = with_mix(self._engine.claims(self.heard))
        return tuple(self.prove(self._speaker.context(index), claim) for index, claim in enumerate(claims))

    def foresee_laid(self) -> Cards:
        """Return the ciphertexts that `proofs` would lay face down, in place of calling it."""
        if not self._down:
            return ()
        assert self._mix_seed
        self._hand = tuple(
            seeded_mix(self._mix_seed, self._speaker.state.keys[self._speaker.seat], self._hand)[0]
        )
        laid: list[Cipher] = []
        for claim in self._engine.claims(self.heard):
            if isinstance(claim, Lay) and BACK in claim.cards:
                hand = self._hand
                laid += [hand[slot] for slot in self._take_face_down(claim)]
        return tuple(laid)

    def prove(self, context: bytes, claim: Claim | Mix) -> Proof:
        speaker, hand = self._speaker, self._hand
        x, keys, points = speaker.secret, speaker.state.keys, speaker.state.faces.points
        match claim:
            case Mix():
                mixed, order, rho = seeded_mix(
                    self._mix_seed or secrets.token_bytes(32), keys[speaker.seat], hand
                )
                proof = prove_shuffle(context, keys[speaker.seat], hand, mixed, order, rho)
                self._hand = tuple(mixed)
                return Proof((), pack_ciphers(mixed), proof)
            case HoldsAny(cards):
                slot, card = next((slot, card) for slot, card in enumerate(self._read()) if card in cards)
                return Proof((), b"", prove_any(context, x, hand, points(cards), slot, cards.index(card)))
            case HoldsNone(cards):
                return Proof((), b"", prove_none(context, x, hand, points(cards)))
            case NewCardIsNot(cards):
                return Proof((), b"", prove_none(context, x, hand[-1:], points(cards)))
            case NewCardIs(card):
                return Proof((), b"", prove_show(context, x, hand[-1:], points([card])))
            case Lay(cards) if BACK in cards:
                return Proof(self._take_face_down(claim), b"", b"")
            case Give(cards) | Lay(cards):
                slots = self._take(cards)
                return Proof(slots, b"", prove_show(context, x, [hand[s] for s in slots], points(cards)))
            case Pass(among, to):
                assert self._move.hidden is not None
                slots = self._take([self._move.hidden])
                index = among.index(self._move.hidden)
                passed, proof = prove_pass(context, x, hand[slots[0]], points(among), index, keys[to])
                return Proof(slots, pack_ciphers([passed]), proof)

    def _read(self) -> list[Card]:
        # Always the whole hand, so that the time taken doesn't tell where a card is.
        return [self._speaker.read(cipher) for cipher in self._hand]

    def _take_face_down(self, claim: Lay) -> tuple[int, ...]:
        """The slots are named in the hand's order, so that theirs tells nothing of the cards."""
        count = len(claim.cards)
        cards, self._down = self._down[:count], self._down[count:]
        return tuple(sorted(self._take(cards)))

    def _take(self, cards: Sequence[Card]) -> tuple[int, ...]:
        slots = tuple(map(self._read().index, cards))
        self._hand = _without(self._hand, slots)
        return slots


class Checker:
    """Checks one claim after another, and moves the cards that they move."""

    def __init__(self, hearing: Hearing) -> None:
        self._hearing = hearing
        self.hands = list(hearing.state.hands)
        self.passed: tuple[Held, ...] = ()
        self.laid: Cards = ()  # face down

    def check(self, context: bytes, claim: Claim | Mix, given: Proof) -> None:
        seat, state, check = self._hearing.seat, self._hearing.state, self._hearing.check
        key, hand, points, proof = state.keys[seat], self.hands[seat], state.faces.points, given.proof
        leaving = len(claim.cards) if isinstance(claim, Give | Lay) else int(isinstance(claim, Pass))
        taken = self._take(given.slots, leaving)
        ciphers = parse_ciphers(
            given.ciphers, len(hand) if isinstance(claim, Mix) else isinstance(claim, Pass)
        )
        match claim:
            case Mix():
                check(
                    "changed their hand while mixing it", verify_shuffle, context, key, hand, ciphers, proof
                )
                self.hands[seat] = tuple(ciphers)
            case HoldsAny(cards):
                check(
                    "claimed a card that they don't hold",
                    verify_any,
                    context,
                    key,
                    hand,
                    points(cards),
                    proof,
                )
            case HoldsNone(cards):
                check("denied a card that they hold", verify_none, context, key, hand, points(cards), proof)
            case NewCardIsNot(cards):
                check("lied about their new card", verify_none, context, key, hand[-1:], points(cards), proof)
            case NewCardIs(card):
                check(
                    "lied about their new card", verify_show, context, key, hand[-1:], points([card]), proof
                )
            case Lay(cards) if BACK in cards:  # the mix has proved that they are the hand's own
                if proof or list(given.slots) != sorted(given.slots):
                    raise Malformed("face-down cards in the wrong form")
                self.laid += taken
            case Give(cards) | Lay(cards):
                check(
                    "showed a card that they don't hold",
                    verify_show,
                    context,
                    key,
                    taken,
                    points(cards),
                    proof,
                )
                if isinstance(claim, Give):
                    self.hands[claim.to] += state.faces.face_up(cards, state.keys[claim.to])
            case Pass(among, to):
                (old,), (new,) = taken, ciphers
                offence = "passed a card that was not asked for, or that they don't hold"
                check(offence, verify_pass, context, key, old, points(among), state.keys[to], new, proof)
                self.hands[to] += (new,)
                self.passed = (Held(seat, old), Held(to, new))

    def _take(self, slots: Sequence[int], count: int) -> Cards:
        seat = self._hearing.seat
        hand = self.hands[seat]
        if not len(slots) == len(set(slots)) == count or any(slot >= len(hand) for slot in slots):
            raise Malformed("the wrong slots")
        self.hands[seat] = _without(hand, slots)
        return tuple(hand[slot] for slot in slots)
