"""Moves made at once: each seat seals its move, and once all the seals are final, each opens its own.

A seal is a hash of the move as all will hear it, and of the very ciphertexts that it will lay face down.
Those come from the mix that goes with the move, so the mix is drawn from a secret seed and can be made
again. With the hash goes the move itself, encrypted for its own seat, so a seat that restarts can still
open it. Every seal of a round has the same size.
"""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from p2p_fish.crypto.elgamal import pack_ciphers
from p2p_fish.crypto.group import pack_scalar
from p2p_fish.crypto.hashing import digest
from p2p_fish.engine.model.decks import Deck
from p2p_fish.engine.model.moves import IllegalMove, Move, SeatNo
from p2p_fish.engine.run.due import Choosing
from p2p_fish.engine.run.trying import MAX_SEALED_TEXT
from p2p_fish.table.message import MAX_MESSAGE, Hash, Kind
from p2p_fish.table.steps.playing import Body, Heard, hear_move, say_move
from p2p_fish.table.steps.proving import Prover
from p2p_fish.table.steps.state import Cards, PlayedAtOnce, Seal, State
from p2p_fish.table.steps.step import Hearing, Invalid, Speaker, Step
from p2p_fish.table.wire import Malformed, pack, unpack

_NONCE_SIZE = 16  # a seat that is put back from a backup can seal twice at one head
_FRAMING = 32  # enough for a note's length, and for all of msgpack's own bytes


class _Note(NamedTuple):
    """A move, with each card as its place in the deck."""

    verb: str
    target: SeatNo | None
    what: str
    cards: bytes
    seats: bytes
    shown: bytes


def _choosers(state: State) -> tuple[SeatNo, ...]:
    due = state.engine.due()
    assert isinstance(due, Choosing)
    return tuple(sorted(due.seats))


class _Secrets(NamedTuple):
    salt: bytes
    mix_seed: bytes
    note_key: bytes

    @classmethod
    def of(cls, speaker: Speaker, head: bytes, nonce: bytes) -> "_Secrets":
        return cls(*(digest(f"seal-{use}", pack_scalar(speaker.secret), head, nonce) for use in cls._fields))


def _commitment(head: bytes, seat: SeatNo, salt: bytes, move: Move, laid: Cards) -> bytes:
    said = pack((move.verb, move.target, move.what, move.cards, move.shown, move.seats))
    return digest("seal", head, bytes([seat]), salt, said, pack_ciphers(laid))


class SealMove(Step[Seal]):
    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        return _choosers(state)

    def say(self, speaker: Speaker) -> object:
        move, head = speaker.move, speaker.head
        assert move is not None
        nonce = secrets.token_bytes(_NONCE_SIZE)
        salt, mix_seed, note_key = _Secrets.of(speaker, head, nonce)
        prover = Prover(speaker, move, mix_seed)
        note = nonce + _masked(_as_note(move, speaker.state.game.deck), note_key)
        return _commitment(head, speaker.seat, salt, prover.heard, prover.foresee_laid()), note

    def hear(self, hearing: Hearing) -> Seal:
        commitment, note = hearing.read(tuple[Hash, bytes])
        if len(note) != _NONCE_SIZE + _note_size(hearing.state.game.deck):
            raise Malformed("a note of the wrong size")
        return Seal(hearing.head, commitment, note)

    def apply(self, state: State, heard: Mapping[SeatNo, Seal]) -> State:
        return replace(state, seals=dict(heard), next=Kind.UNSEAL)


class UnsealMove(Step[Heard]):
    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        return _choosers(state)

    def statement(self, state: State, body: bytes) -> object:
        try:
            move = unpack(body, tuple[Hash, Body], MAX_MESSAGE)[1].move
        except Malformed:
            return None
        return [_claims(state, seat, move) for seat in _choosers(state)]

    def say(self, speaker: Speaker) -> object:
        head, _, note = speaker.state.seals[speaker.seat]
        salt, mix_seed, note_key = _Secrets.of(speaker, head, note[:_NONCE_SIZE])
        move = speaker.move or _from_note(_masked(note[_NONCE_SIZE:], note_key), speaker.state.game.deck)
        return salt, say_move(Prover(speaker, move, mix_seed))

    def hear(self, hearing: Hearing) -> Heard:
        salt, body = hearing.read(tuple[Hash, Body])
        heard, seal = hear_move(hearing, body), hearing.state.seals[hearing.seat]
        if _commitment(seal.head, hearing.seat, salt, body.move, heard.played.laid) != seal.commitment:
            raise Invalid("changed a choice that they had sealed")
        return heard

    def apply(self, state: State, heard: Mapping[SeatNo, Heard]) -> State:
        plays = {seat: each.played for seat, each in heard.items()}
        moves = {seat: played.move for seat, played in plays.items()}
        counting = state.engine.carried_out(moves)
        hands = tuple(
            heard[seat].hands[seat] if seat in counting else hand for seat, hand in enumerate(state.hands)
        )
        laid = [cipher for seat in counting for cipher in plays[seat].laid]
        state = replace(state, hands=hands, seals={}, happened=PlayedAtOnce(tuple(plays.values())))
        return state.changed_by(lambda engine: engine.play_at_once(moves), laid).as_the_rules_say()


def _claims(state: State, seat: SeatNo, move: Move) -> object:
    try:
        return state.engine.as_speaker(seat).claims(move)
    except IllegalMove:
        return None


def _note_size(deck: Deck) -> int:
    return _FRAMING + MAX_SEALED_TEXT + 2 * len(deck.cards)


def _as_note(move: Move, deck: Deck) -> bytes:
    cards, shown = (bytes(deck.place[card] for card in each if card) for each in (move.cards, [move.shown]))
    packed = pack(_Note(move.verb, move.target, move.what, cards, bytes(move.seats), shown))
    return (len(packed).to_bytes(2) + packed).ljust(_note_size(deck), b"\0")


def _from_note(note: bytes, deck: Deck) -> Move:
    verb, target, what, cards, seats, shown = unpack(note[2 : 2 + int.from_bytes(note[:2])], _Note, len(note))
    named = tuple(deck.cards[place] for place in cards)
    return Move(verb, target, what, named, deck.cards[shown[0]] if shown else None, seats=tuple(seats))


def _masked(note: bytes, key: bytes) -> bytes:
    """Encrypt a note, or decrypt it."""
    stream = hashlib.shake_256(key).digest(len(note))
    return bytes(one ^ other for one, other in zip(note, stream, strict=True))
