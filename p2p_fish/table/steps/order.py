"""Who speaks next, and what they may say. Anything else is refused."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from p2p_fish.crypto.group import ProofError
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.message import Kind, LogPosition, SignedMessage
from p2p_fish.table.steps.dealing import Close, Commit, Open, RevealKey, Share, Shuffle
from p2p_fish.table.steps.playing import Play
from p2p_fish.table.steps.rebuilding import Blind, Tag
from p2p_fish.table.steps.sealing import SealMove, UnsealMove
from p2p_fish.table.steps.showing import Deliver, ShowCards
from p2p_fish.table.steps.state import State
from p2p_fish.table.steps.step import Hearing, Invalid, Speaker, Step
from p2p_fish.table.steps.taking import HandOver, MixHand
from p2p_fish.table.wire import Malformed, pack

STEPS: Mapping[Kind, Step[Any]] = {
    Kind.COMMIT: Commit(),
    Kind.REVEAL: RevealKey(),
    Kind.SHUFFLE: Shuffle(),
    Kind.SHARE: Share(),
    Kind.MOVE: Play(),
    Kind.FLIP: ShowCards(),
    Kind.DELIVER: Deliver(),
    Kind.SEAL: SealMove(),
    Kind.UNSEAL: UnsealMove(),
    Kind.MIX: MixHand(),
    Kind.HAND: HandOver(),
    Kind.BLIND: Blind(),
    Kind.TAG: Tag(),
    Kind.CLOSE: Close(),
    Kind.OPEN: Open(),
}


def speakers(state: State) -> tuple[SeatNo, ...]:
    return () if state.next is None else STEPS[state.next].speakers(state)


def say(speaker: Speaker) -> bytes:
    assert speaker.state.next is not None
    return pack(STEPS[speaker.state.next].say(speaker))


def hear(state: State, place: LogPosition, message: SignedMessage, vouched: bool) -> object:
    """What `message` amounts to as the step at `place`, which follows `state`. Raises Invalid."""
    if message.place != place or message.kind != state.next or message.seat not in speakers(state):
        raise Invalid("spoke out of turn")
    try:
        return STEPS[message.kind].hear(Hearing(state, message.head, message.seat, message.body, vouched))
    except (Malformed, ProofError) as error:
        raise Invalid("signed a message that makes no sense") from error


def after(state: State, heard: Mapping[SeatNo, object]) -> State:
    assert state.next is not None
    return STEPS[state.next].apply(replace(state, happened=None), dict(sorted(heard.items())))
