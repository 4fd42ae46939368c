"""This machine's vote to carry on without others. A vote is always about whole machines, bots and all."""

import contextlib
import time

from p2p_fish.errors import FishError
from p2p_fish.games import SeatNo
from p2p_fish.node.presence import Presence
from p2p_fish.node.seats import Seats
from p2p_fish.text import MAX_NAME, clean, fold, listed

PATIENCE_SECONDS = 60.0


class Votes:
    def __init__(self, seats: Seats, presence: Presence, auto: bool) -> None:
        self.against: set[bytes] = set()
        self._seats = seats
        self._presence = presence
        self._auto = auto
        self._for_absence: set[bytes] = set()
        self._joined: set[bytes] = set()
        self._awaited: dict[bytes, float] = {}  # since when the game itself has waited for each machine
        self._head = b""

    def drop(self, names: list[str]) -> None:
        """Add to our vote. With no names, it is against all who are away."""
        seats = self._seats
        if seats.mine.result:
            raise FishError("The game is over, so there is nobody to drop.")
        away = seats.machines(seats.staying) & self._presence.unreached
        if not names and not away:
            raise FishError("Nobody is away: to drop someone who holds up the game, give their name.")
        self._cast(self.against | ({self._droppable(name) for name in names} or away))

    def stay(self) -> None:
        if not self.against:
            raise FishError("You haven't voted to drop anyone, so there is no vote to take back.")
        self._cast(set())

    def review(self) -> None:
        """Change the vote, where that needs no word from a person."""
        seats, mine = self._seats, self._seats.mine
        staying = seats.machines(seats.staying)
        if mine.log.parted and not staying:
            # We were voted out. Left alone, a person and their bots would play on in a game of their own.
            for seat in seats.all:
                seat.vote(seats.local - {seat.me})
            return
        self._note_who_is_awaited()
        against = (self.against & staying) - (self._for_absence - self._presence.unreached)
        if self._auto:
            patience_ends = time.monotonic() - PATIENCE_SECONDS
            stalled = {key for key, since in self._awaited.items() if since <= patience_ends}
            named = self._named_by_others() & staying
            # A vote that we only joined goes when the others take theirs back.
            against -= self._joined - named
            self._joined = (self._joined & against) | (named & (self._presence.away | stalled)) - against
            against |= self._joined
        if against != self.against:
            with contextlib.suppress(FishError):
                self._cast(against)

    def _cast(self, against: set[bytes]) -> None:
        out = [seat for seat in self._seats.charter.seats if self._seats.machine(seat) in against]
        for seat in self._seats.all:
            seat.vote(out)
        self.against = against
        self._for_absence = against & self._presence.unreached

    def _droppable(self, name: str) -> bytes:
        seats, names = self._seats, self._seats.charter.names
        folded = [fold(each) for each in names]
        if fold(clean(name, MAX_NAME)) not in folded:
            raise FishError(
                f'Nobody here is called "{clean(name, MAX_NAME)}": the players are {listed(names)}.'
            )
        seat = SeatNo(folded.index(fold(clean(name, MAX_NAME))))
        machine = seats.machine(seat)
        if seat == seats.mine.me:
            raise FishError("You can't drop yourself: use `leave` to go.")
        if seat in seats.local:
            raise FishError(f"{names[seat]} is played by your own computer, and is never away.")
        if seat not in seats.staying:
            raise FishError(f"{names[seat]} has already gone.")
        holds_us_up = seats.machines(seats.mine.waiting_for) | self._awaited.keys() | self._named_by_others()
        if seats.fetching:
            holds_us_up |= seats.machines(seats.staying) - seats.fetched
        if machine not in self._presence.unreached | holds_us_up:
            raise FishError(
                f"{names[seat]} is here, and the table isn't waiting for them, so they can't be dropped."
            )
        return machine

    def _named_by_others(self) -> set[bytes]:
        votes, local = self._seats.mine.votes, self._seats.local
        return {
            key for voter, out in votes.items() if voter not in local for key in self._seats.machines(out)
        }

    def _note_who_is_awaited(self) -> None:
        mine = self._seats.mine
        if mine.head != self._head:
            self._head, self._awaited = mine.head, {}
        # During a stop the seat waits for votes, which says nothing about who stalled.
        if not mine.stopped:
            now = time.monotonic()
            self._awaited = {
                key: self._awaited.get(key, now) for key in self._seats.machines(mine.waiting_for)
            }
