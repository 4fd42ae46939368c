"""Whose vote to drop others is enough for a result to stand. Of two sides that drop each other, one at most.

A computer has one vote, however many people play at it. Which people share one is only their own word.
"""

from collections.abc import Collection

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.table.charter import Charter, Player, computer_of


def is_quorum(charter: Charter, stayers: Collection[SeatNo], voted_out: Collection[SeatNo]) -> bool:
    ours = charter.people(stayers)
    theirs = charter.people(voted_out) - ours
    if not theirs or len(ours) == 1:
        return not theirs
    if charter.version < 3:  # any two were enough, unless one computer served them all
        serving = {charter.players[person].computer for person in ours}
        outside = {charter.players[person].computer for person in theirs} - serving
        return len(serving) > 1 or "" in serving or not outside
    # A computer votes as most of its people do.
    margins = [len(each & ours) - len(each & theirs) for each in _computers(charter)]
    ayes, noes = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
    if ayes != noes:
        return ayes > noes
    return ayes != 1 and min(ours) < min(theirs)


def _computers(charter: Charter) -> list[set[SeatNo]]:
    """The people at each computer."""
    players, computers = charter.players, list[set[SeatNo]]()
    for person in charter.people(charter.seats):
        shared = [each for each in computers if any(_share(players[person], players[seat]) for seat in each)]
        computers = [each for each in computers if each not in shared] + [{person}.union(*shared)]
    return computers


def _share(one: Player, other: Player) -> bool:
    return computer_of(one.nonce) == computer_of(other.nonce) or one.computer == other.computer != ""
