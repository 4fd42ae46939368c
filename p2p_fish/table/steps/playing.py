"""A move, with a proof for each claim that the rules say it makes about the speaker's hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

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
from p2p_fish.crypto.elgamal import pack_ciphers, parse_ciphers
from p2p_fish.crypto.shuffle import shuffle, verify_shuffle
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import IllegalMove, Move, SeatNo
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
from p2p_fish.engine.run.due import Speak
from p2p_fish.table.message import MAX_MESSAGE, Count
from p2p_fish.table.steps.state import Cards, Held, Played, State
from p2p_fish.table.steps.step import Hearing, Invalid, Speaker, Step
from p2p_fish.table.wire import Malformed, unpack


class Mix:
    """The same hand in a new order. It comes before cards leave, or a slot's age would tell which did."""


class Proof(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    slots: tuple[Count, ...]  # which cards leave the hand
    ciphers: bytes  # the mixed hand, or the passed card
    proof: bytes


class Body(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    verb: str
    target: Count | None
    what: str
    cards: tuple[str, ...]
    shown: str | None
    proofs: tuple[Proof, ...]

    @property
    def move(self) -> Move:
        return Move(
            verb=self.verb,
            target=None if self.target is None else SeatNo(self.target),
            what=self.what,
            cards=tuple(map(Card, self.cards)),
            shown=None if self.shown is None else Card(self.shown),
        )


@dataclass(frozen=True)
class Heard:
    played: Played
    hands: tuple[Cards, ...]


def _with_mix(claims: Sequence[Claim]) -> list[Claim | Mix]:
    for index, claim in enumerate(claims):
        if isinstance(claim, Give | Lay | Pass):
            return [*claims[:index], Mix(), *claims[index:]]
    return list(claims)


def _without(hand: Cards, slots: Sequence[int]) -> Cards:
    return tuple(cipher for slot, cipher in enumerate(hand) if slot not in slots)


class Play(Step[Heard]):
    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        due = state.engine.due()
        assert isinstance(due, Speak)
        return (due.seat,)

    def statement(self, state: State, body: bytes) -> object:
        try:
            return state.engine.claims(unpack(body, Body, MAX_MESSAGE).move)
        except (Malformed, IllegalMove):
            return None

    def say(self, speaker: Speaker) -> object:
        move = speaker.move
        assert move is not None
        prover = _Prover(speaker, move.hidden)
        claims = _with_mix(speaker.state.engine.claims(move))
        proofs = tuple(prover.prove(speaker.context(index), claim) for index, claim in enumerate(claims))
        return Body(move.verb, move.target, move.what, move.cards, move.shown, proofs)

    def hear(self, hearing: Hearing) -> Heard:
        body = hearing.read(Body)
        move = body.move
        try:
            claims = _with_mix(hearing.state.engine.claims(move))
        except IllegalMove as error:
            raise Invalid("made a move that the rules don't allow") from error
        if len(claims) != len(body.proofs):
            raise Invalid("made a move without its proofs")
        checker = _Checker(hearing)
        for index, (claim, proof) in enumerate(zip(claims, body.proofs, strict=True)):
            checker.check(hearing.context(index), claim, proof)
        return Heard(Played(hearing.seat, move, checker.passed), tuple(checker.hands))

    def apply(self, state: State, heard: Mapping[SeatNo, Heard]) -> State:
        (said,) = heard.values()
        state = replace(state, hands=said.hands, happened=said.played)
        return state.changed_by(lambda engine: engine.play(said.played.move)).as_the_rules_say()


class _Prover:
    """Proves one claim after another, keeping track of the hand as cards leave it."""

    def __init__(self, speaker: Speaker, hidden: Card | None) -> None:
        self._speaker = speaker
        self._hidden = hidden
        self._hand = speaker.state.hands[speaker.seat]

    def prove(self, context: bytes, claim: Claim | Mix) -> Proof:
        speaker, hand = self._speaker, self._hand
        x, keys, points = speaker.secret, speaker.state.keys, speaker.state.faces.points
        match claim:
            case Mix():
                mixed, proof = shuffle(context, keys[speaker.seat], hand)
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
            case Give(cards) | Lay(cards):
                slots = self._take(cards)
                return Proof(slots, b"", prove_show(context, x, [hand[s] for s in slots], points(cards)))
            case Pass(among, to):
                assert self._hidden is not None
                slots = self._take([self._hidden])
                index = among.index(self._hidden)
                passed, proof = prove_pass(context, x, hand[slots[0]], points(among), index, keys[to])
                return Proof(slots, pack_ciphers([passed]), proof)

    def _read(self) -> list[Card]:
        # Always the whole hand, so that the time taken doesn't tell where a card is.
        return [self._speaker.read(cipher) for cipher in self._hand]

    def _take(self, cards: Sequence[Card]) -> tuple[int, ...]:
        slots = tuple(map(self._read().index, cards))
        self._hand = _without(self._hand, slots)
        return slots


class _Checker:
    """Checks one claim after another, and moves the cards that they move."""

    def __init__(self, hearing: Hearing) -> None:
        self._hearing = hearing
        self.hands = list(hearing.state.hands)
        self.passed: tuple[Held, ...] = ()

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
