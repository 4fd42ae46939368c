"""What a table is busy with, for a progress bar."""

from typing import Literal

from p2p_fish.table.message import Kind
from p2p_fish.table.steps.state import State

Stage = Literal["commit", "reveal", "shuffle", "deal", "play", "rebuild", "open", "over"]

_DEALING: dict[Kind | None, Stage] = {
    Kind.COMMIT: "commit",
    Kind.REVEAL: "reveal",
    Kind.SHUFFLE: "shuffle",
    Kind.SHARE: "deal",
}


def stage_of(state: State) -> Stage:
    if state.next is None:
        return "over"
    if not state.dealt:
        return _DEALING[state.next]
    return "open" if state.play_is_over else "rebuild" if state.rebuilding else "play"


def progress_of(state: State) -> tuple[int, int]:
    """How many steps of the deal, or of rebuilding the pile, are done, and how many there are."""
    seats, turns = len(state.roster), len(state.roster) - len(state.queue)
    if state.dealt:
        done = {Kind.SHUFFLE: turns, Kind.BLIND: seats + turns, Kind.TAG: 2 * seats}
        total = 2 * seats + 1
    else:
        done = {Kind.COMMIT: 0, Kind.REVEAL: 1, Kind.SHUFFLE: 2 + turns, Kind.SHARE: 2 + seats}
        total = seats + 3
    return (done.get(state.next, total) if state.next else total), total
