"""A round's life at one computer, as a table of states.

    DEALING ──> PLAYING ──> OVER <──> AGREED ──> the next round's DEALING
       │   ╲    ╱             │        ↑  ↓
       │   PAUSED ──────────> OUT <── HELD_UP
       ↓
    CALLED_OFF ──> the next round's DEALING

`state_of` reads the state off the log and the notes, so that a crash loses none. Session.advance acts on it.
"""

from dataclasses import dataclass
from enum import Enum

from p2p_fish.node.seated.local_round import LocalRound
from p2p_fish.node.seated.next_round import NextRound
from p2p_fish.view.status import Phase

_DEALING_STAGES = ("commit", "reveal", "shuffle", "deal")

_NOT_DEALT = "The cards haven't been dealt yet: wait a moment."
_NOT_AGREED = "The next round hasn't been dealt yet: `status` shows whom it waits for."
_PAUSED = "The game is paused: wait for everyone to be back, or `drop` those who are away."
_OVER = "The game is over: say `again` for another round, or `leave`."
_NOT_OVER = "This game isn't over yet: `again` starts another round once it is."
_OUT = "The others have gone on without you: `leave`, and `join` their table for a place in the next round."
SENT_AWAY = "The host sent you away from the table: `leave`, and find another with `p2p-fish tables`."


@dataclass(frozen=True)
class _Row:
    about: str
    phase: Phase  # as the status calls it
    no_move: str | None  # why no move can be made
    no_terms: str | None  # why the next round can't be agreed to


class RoundState(Enum):
    DEALING = _Row("The cards are being shuffled and dealt", "dealing", _NOT_DEALT, _NOT_OVER)
    PLAYING = _Row("The game goes on", "playing", None, _NOT_OVER)
    PAUSED = _Row("Someone is away, or a vote is open", "paused", _PAUSED, _NOT_OVER)
    CALLED_OFF = _Row(
        "Someone went before the deal, and the rest deal again", "dealing", _NOT_DEALT, _NOT_OVER
    )
    OVER = _Row("There is a result, and the table is a lobby again", "over", _OVER, None)
    AGREED = _Row("We have agreed to the next round, and wait for the others", "dealing", _NOT_AGREED, None)
    HELD_UP = _Row("The same, but someone is away, or a vote is open", "paused", _PAUSED, None)
    OUT = _Row("We have left, or were left out", "over", _OUT, _OUT)

    @property
    def phase(self) -> Phase:
        return self.value.phase


IN_A_ROUND = (RoundState.DEALING, RoundState.PLAYING, RoundState.PAUSED)
AWAITING_THE_DEAL = (RoundState.AGREED, RoundState.HELD_UP)
BETWEEN_ROUNDS = (RoundState.OVER, *AWAITING_THE_DEAL)


def state_of(seats: LocalRound, evening: NextRound, away: set[bytes]) -> RoundState:
    mine, negotiation = seats.mine, evening.negotiation
    if not mine.result:
        if mine.votes or seats.machines(seats.staying) & away:
            return RoundState.PAUSED
        return RoundState.DEALING if mine.stage in _DEALING_STAGES else RoundState.PLAYING
    if evening.left_out:
        return RoundState.OUT
    if evening.redeal:
        return RoundState.CALLED_OFF
    if not negotiation.has_agreed(negotiation.key):
        return RoundState.OVER
    people = negotiation.terms.people()
    held_up = any(key in away or negotiation.note_of(key).without for key in people)
    return RoundState.HELD_UP if held_up else RoundState.AGREED
