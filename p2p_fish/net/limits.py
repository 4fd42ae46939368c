"""Every limit and interval of the network. A test holds the table in protocol/network.md to these."""

from collections import defaultdict
from typing import NamedTuple

from p2p_fish import clock


class Rate(NamedTuple):
    each_second: float
    burst: float


# Sizes, in bytes
SMALL_FRAME = 8 * 1024  # until a link belongs to a seat in a game
OFFER_FRAME = 64 * 1024  # the same, from a machine that we dialled: its offer may hold a deck
FRAME = 512 * 1024
BACKLOG = 4 * 1024 * 1024  # unsent to one peer
WATCH_BACKLOG = 64 * 1024  # unsent to a watcher, before it is sent no more

# Counts
MACHINES = 6
HANDSHAKES = 64  # connections that haven't yet said what they want
KNOCKS = 8  # people waiting at a private table
DOOR_NAMES = 1024  # names that stay with the key that first knocked under them
DECISIONS = 256  # keys remembered as admitted, and as sent away
DECISIONS_TOLD = 48  # the newest of those, which the other machines are told
WATCHERS = 32  # at one machine
ADDRESSES = 12  # for one machine
CONTACTS = 4  # addresses of one machine that a latecomer is given
RECORDS = 64  # discovery records followed at once
MAIL = 4096  # messages in one frame
TALK_KEPT = 48  # lines that a seat stores
PAST_ROUNDS = 4  # finished rounds that a seat keeps in memory

# Rates
CONNECTIONS = Rate(20, 100)  # from one address
MESSAGES = Rate(3000, 20_000)  # on one link in a game; a frame counts as one, a heartbeat as BEAT_COST
LOBBY_FRAMES = Rate(20, 100)  # from one guest
BYTES = Rate(4 * 1024 * 1024, 32 * 1024 * 1024)  # on one link: what the peer sends, and what it asks for
CHAT_SENT = Rate(1, 8)
CHAT_HEARD = Rate(2, 16)  # from one author; above CHAT_SENT, since delay bunches lines up
ADDRESS_CHANGES = Rate(0.5, 8)  # of one machine
OLD_ROUNDS = Rate(0.2, 4)  # read from the store for players of tables that we have left
PERSON_STATES = Rate(5, 20)  # from one person
KNOCK_NOTICES = Rate(0.2, 16)
WATCH_BYTES = Rate(2 * 1024 * 1024, 4 * 1024 * 1024)  # to all of a machine's watchers together
PAST_LOADS = Rate(1, 8)  # finished rounds that are read from the store again
WATCH_LISTS = Rate(2, 8)  # from one machine
BEAT_COST = 10  # a note and an agreement cost as much

# Times, in seconds
HEARTBEAT = 1.0
SILENCE = 6.0  # after which a link is dead
GRACE = 0.5  # from losing every route to a machine until it is called away
FIRST_GRACE = 2.5  # the same, from the start of a game or a resume
HANDSHAKE = 8.0
REDIAL = 4.0  # for one attempt to reach a peer again
PROBE = 3.0  # for a listed table to answer
LOBBY_PATIENCE = 30.0  # for a guest whose host has gone silent
PLACE_PATIENCE = 10.0  # for a guest to find a new or restarted host, before their place is freed
STALL = 60.0  # for which a player who is here may hold up the game, before the others may act
AWAY_STALL = 20.0  # the same, for someone who has left their screen; also for agreeing to a cover
WATCH_STALL = 30.0  # for which a watcher may read nothing
PARTING = 3.0  # for peers to catch up before a seat ends


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = rate.burst
        self._when = clock.now()

    def take(self, amount: float = 1) -> bool:
        now = clock.now()
        self._left = min(self._rate.burst, self._left + (now - self._when) * self._rate.each_second)
        self._when = now
        if amount > self._left:
            return False
        self._left -= amount
        return True


def allowances(rate: Rate) -> dict[bytes, Allowance]:
    """Return an allowance for each key that is looked up."""
    return defaultdict(lambda: Allowance(rate))
