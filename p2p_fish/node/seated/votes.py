"""This machine's vote to carry on without others. A vote is always about whole machines, bots and all."""

import contextlib

from p2p_fish.actions import LEAVE
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net import limits
from p2p_fish.net.room.door import named
from p2p_fish.node.attendance import Attendance
from p2p_fish.node.seated.local_round import LocalRound
from p2p_fish.node.seated.presence import Presence
from p2p_fish.node.stopwatch import Stopwatch
from p2p_fish.table.log.drop_votes import DropVote

NO_VOTE = Message("vote.none", "You haven't voted to drop anyone, so there is no vote to take back.")
NOT_YOURSELF = Message(
    "vote.yourself", "You can't drop yourself or your own computer players, but you can leave."
)


class Votes:
    def __init__(self, seats: LocalRound, presence: Presence, attendance: Attendance) -> None:
        self.against: set[bytes] = set()
        self._seats = seats
        self._presence = presence
        self._attendance = attendance
        self._for_absence: set[bytes] = set()
        self._joined: set[bytes] = set()
        others = seats.machines(frozenset(seats.charter.seats))
        self._in_game: set[bytes] = set()  # the machines for which the game itself waits
        self._awaited = {key: Stopwatch(attendance.awake) for key in others}  # for how long it has
        self._holding_up = {key: Stopwatch(attendance.awake) for key in others}  # or a vote or a resume has
        self._head = b""
        self._signed: DropVote | None = None  # our newest stop, as last seen

    @property
    def may_drop(self) -> set[bytes]:
        """The machines that we are offered a vote on: away, holding up the game, or named by another."""
        others = self._seats.machines(self._seats.staying)
        return others & (self._presence.away | self._named_by_others() | self.stalling)

    @property
    def stalling(self) -> set[bytes]:
        """The machines that have held up the table for too long, by our clock or by their own word."""
        return _stalled(self._holding_up) | (self._attendance.overdue & self._holding_up.keys())

    @property
    def awaits_ours(self) -> bool:
        """Does an open vote wait for us to join it?"""
        return bool(self._named_by_others() - self.against)

    def drop(self, names: list[str]) -> None:
        """Add to our vote. With no names, it is against all who are away."""
        seats = self._seats
        players = seats.charter.players
        meant = [seats.charter.seats[players.index(named(name, players))] for name in names]
        # The others' votes may have been enough, or the player may have said goodbye meanwhile.
        if meant and not seats.staying.intersection(meant):
            return
        if seats.mine.result:
            raise FishError(Message("vote.over", "The game is over, so there is nobody to drop."))
        away = seats.machines(seats.staying) & self._presence.unreached
        if not names and not away:
            raise FishError(
                Message(
                    "vote.nobody-away",
                    "Nobody is away: to drop someone who holds up the game, give their name.",
                )
            )
        self._cast(
            self.against | ({self._droppable(seat) for seat in meant if seat in seats.staying} or away)
        )

    def stay(self) -> None:
        if not self.against:
            raise FishError(NO_VOTE)
        self._cast(set())

    def review(self, auto: bool, departed: set[bytes]) -> None:
        """Change the vote, where that needs no word from a person. The `departed` have left the table."""
        seats = self._seats
        staying = seats.machines(seats.staying)
        self._take_up_signed_vote()
        self._note_who_is_awaited(staying)
        against = (self.against & staying) - (self._for_absence - self._missing)
        against |= departed & staying
        if auto:
            stalled = _stalled(self._awaited) | self._attendance.overdue
            voted = self._named_by_others() & staying
            # A vote that we only joined goes when the others take theirs back.
            against -= self._joined - voted
            self._joined = (self._joined & against) | (voted & (self._presence.away | stalled)) - against
            against |= self._joined
        if against != self.against:
            with contextlib.suppress(FishError):
                self._cast(against)

    def _take_up_signed_vote(self) -> None:
        """A vote that we signed before a resume stands, also one that a backup learns of from peers."""
        seats, log = self._seats, self._seats.mine.log
        stop = log.stops.latest.get(seats.mine.me)
        if stop is not self._signed and seats.fetching and stop and stop.epoch > log.final.place.epoch:
            with contextlib.suppress(FishError):
                self._cast(seats.machines(seats.staying - stop.stayers))
        self._signed = stop

    def _cast(self, against: set[bytes]) -> None:
        out = [seat for seat in self._seats.charter.seats if self._seats.machine(seat) in against]
        for seat in self._seats.all:
            seat.vote(out)
        self.against = against
        self._for_absence = against & self._missing

    @property
    def _missing(self) -> set[bytes]:
        """A vote against one of these lapses when they are back."""
        return self._presence.unreached | self._attendance.overdue

    def _droppable(self, seat: SeatNo) -> bytes:
        seats = self._seats
        name, machine = seats.charter.names[seat], seats.machine(seat)
        if seat in seats.local:
            raise FishError(NOT_YOURSELF, LEAVE)
        if machine in self._presence.unreached | self._named_by_others() | self.stalling:
            return machine
        if machine in self._in_game or self._holding_up[machine].seconds:
            raise not_yet(name)
        text = Message(
            "vote.not-awaited",
            "{name} is here, and the table isn't waiting for them, so they can't be dropped.",
            name=name,
        )
        raise FishError(text)

    def _named_by_others(self) -> set[bytes]:
        votes, local = self._seats.mine.votes, self._seats.local
        return {
            key for voter, out in votes.items() if voter not in local for key in self._seats.machines(out)
        }

    def _note_who_is_awaited(self, staying: set[bytes]) -> None:
        seats, mine = self._seats, self._seats.mine
        if mine.last_advance != self._head:
            self._head = mine.last_advance
            for watch in (*self._awaited.values(), *self._holding_up.values()):
                watch.reset()
        awaited = staying - seats.fetched if seats.fetching else seats.machines(mine.waiting_for)
        if not (stopped := mine.stopped):  # or it waits for votes, which says nothing about whose turn it is
            self._in_game = set() if seats.fetching else awaited
        unreached = staying & self._presence.unreached
        asked = awaited - unreached - self.against if stopped or seats.fetching else set()
        voters = {seats.machine(voter) for voter, out in mine.votes.items() if out}
        for key, watch in self._awaited.items():
            # Only time in which they could act counts. A vote of their own is no excuse.
            could_move = key in self._in_game and not unreached and not voters - {key}
            watch.run_if(could_move)
            self._holding_up[key].run_if(could_move or key in asked)


def not_yet(name: str) -> FishError:
    return FishError(
        Message(
            "vote.not-yet",
            "{name} is here, so give them time: "
            "they can be dropped once the table has waited a minute for them.",
            name=name,
        )
    )


def _stalled(watches: dict[bytes, Stopwatch]) -> set[bytes]:
    return {key for key, watch in watches.items() if (seconds := watch.seconds) and seconds >= limits.STALL}
