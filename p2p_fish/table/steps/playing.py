"""A move, with a proof for each claim that the rules say it makes about the speaker's hand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import msgspec

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import BACK, IllegalMove, Move, SeatNo
from p2p_fish.engine.run.due import Speak
from p2p_fish.table.message import MAX_MESSAGE, Count
from p2p_fish.table.steps.proving import Checker, Proof, Prover, with_mix
from p2p_fish.table.steps.state import Cards, Played, State
from p2p_fish.table.steps.step import Hearing, Invalid, Speaker, Step
from p2p_fish.table.wire import Malformed, unpack


class Body(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    verb: str
    target: Count | None
    what: str
    cards: tuple[str, ...]
    shown: str | None
    proofs: tuple[Proof, ...]
    seats: tuple[Count, ...] = ()  # left out unless the move has any

    @property
    def move(self) -> Move:
        return Move(
            verb=self.verb,
            target=None if self.target is None else SeatNo(self.target),
            what=self.what,
            cards=tuple(map(Card, self.cards)),
            shown=None if self.shown is None else Card(self.shown),
            seats=self.seats,
        )


@dataclass(frozen=True)
class Heard:
    played: Played
    hands: tuple[Cards, ...]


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
        assert speaker.move is not None
        return say_move(Prover(speaker, speaker.move))

    def hear(self, hearing: Hearing) -> Heard:
        return hear_move(hearing, hearing.read(Body))

    def apply(self, state: State, heard: Mapping[SeatNo, Heard]) -> State:
        (said,) = heard.values()
        state = replace(state, hands=said.hands, happened=said.played)
        state = state.changed_by(lambda engine: engine.play(said.played.move), said.played.laid)
        return state.as_the_rules_say()


def say_move(prover: Prover) -> tuple[object, ...]:
    move = prover.heard
    body = move.verb, move.target, move.what, move.cards, move.shown, prover.proofs()
    return (*body, move.seats) if move.seats else body


def hear_move(hearing: Hearing, body: Body) -> Heard:
    move, state = body.move, hearing.state
    try:
        if state.charter.version < 3 and (move.seats or BACK in move.cards):
            raise Malformed("a move of a later version")
        claims = with_mix(state.engine.as_speaker(hearing.seat).claims(move))
    except IllegalMove as error:
        raise Invalid("made a move that the rules don't allow") from error
    if len(claims) != len(body.proofs):
        raise Invalid("made a move without its proofs")
    checker = Checker(hearing)
    for index, (claim, proof) in enumerate(zip(claims, body.proofs, strict=True)):
        checker.check(hearing.context(index), claim, proof)
    return Heard(Played(hearing.seat, move, checker.passed, checker.laid), tuple(checker.hands))
