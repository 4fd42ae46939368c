"""A round's life at one computer, as a table of states.

    DEALING ──> PLAYING ──> OVER <──> AGREED ──> the next round's DEALING
       │   ╲    ╱             │        ↑  ↓
       │   PAUSED ──────────> OUT <── HELD_UP
       ↓
    CALLED_OFF ──> the next round's DEALING

`state_of` reads the state off the log and the notes, so that a crash loses none. Session.advance acts on it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from p2p_fish.actions import AGAIN, LEAVE, SIT_DOWN, Action
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.node.seated.local_round import LocalRound
from p2p_fish.node.seated.next_round import LEFT_OUT, NextRound
from p2p_fish.view.status import Phase

_DEALING_STAGES = ("commit", "reveal", "shuffle", "deal")


def _refusal(text: Message, *actions: Action) -> Callable[[], FishError]:
    return lambda: FishError(text, *actions)


_NOT_DEALT = _refusal(Message("round.not-dealt", "The cards haven't been dealt yet: wait a moment."))
_NOT_AGREED = _refusal(
    Message("round.not-agreed", "The next round hasn't been dealt yet: wait for the others.")
)
_PAUSED = _refusal(
    Message(
        "round.paused", "The game is paused: wait for everyone to be back, or vote to carry on without them."
    )
)
_OVER = _refusal(Message("round.over", "The game is over: play again, or leave."), AGAIN, LEAVE)
_OUT = _refusal(LEFT_OUT, SIT_DOWN, LEAVE)


@dataclass(frozen=True, eq=False)
class _Row:
    phase: Phase  # as the status calls it
    no_move: Callable[[], FishError] | None  # why no move can be made


class RoundState(Enum):
    DEALING = _Row("dealing", _NOT_DEALT)
    PLAYING = _Row("playing", None)
    PAUSED = _Row("paused", _PAUSED)  # someone is away, or a vote is open
    CALLED_OFF = _Row("dealing", _NOT_DEALT)  # someone went before the deal, and the rest deal again
    OVER = _Row("over", _OVER)
    AGREED = _Row("dealing", _NOT_AGREED)  # we have agreed to the next round, and wait for the others
    HELD_UP = _Row("paused", _PAUSED)  # the same, but someone is away, or a vote is open
    OUT = _Row("over", _OUT)  # we have left, or were left out

    @property
    def phase(self) -> Phase:
        return self.value.phase


AWAITING_THE_DEAL = (RoundState.AGREED, RoundState.HELD_UP)
BETWEEN_ROUNDS = (RoundState.OVER, *AWAITING_THE_DEAL)


def state_of(seats: LocalRound, next_round: NextRound, away: set[bytes]) -> RoundState:
    mine, negotiation = seats.mine, next_round.negotiation
    if not mine.result:
        if mine.votes or seats.machines(seats.staying) & away:
            return RoundState.PAUSED
        return RoundState.DEALING if mine.stage in _DEALING_STAGES else RoundState.PLAYING
    if next_round.left_out:
        return RoundState.OUT
    if next_round.redeal:
        return RoundState.CALLED_OFF
    if not negotiation.has_agreed(negotiation.key):
        return RoundState.OVER
    people = negotiation.terms.people()
    held_up = any(key in away or negotiation.note_of(key).without for key in people)
    return RoundState.HELD_UP if held_up else RoundState.AGREED
