"""This machine's seats in one round: a person's and those of their bots. Nothing leaves here unsaved."""

import asyncio
import datetime
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from itertools import permutations

from msgspec.structs import replace

from p2p_fish import clock
from p2p_fish.crypto.identity import Identity
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.locale.stored import as_data
from p2p_fish.node.keys import seat_secret
from p2p_fish.store.database import StoreError
from p2p_fish.store.store import SavedRound, SavedTable, Store
from p2p_fish.table.charter import Charter
from p2p_fish.table.seat import Seat
from p2p_fish.view.round import result_line

_UNSHOWN_SECONDS = 0.25  # of work among our own seats, before it is stored and its progress shown


class LocalRound:
    def __init__(
        self,
        store: Store,
        table: SavedTable,
        charter: Charter,
        identities: Mapping[bytes, Identity],
        saved: SavedRound,
        publish: Callable[[list[bytes]], None],
    ) -> None:
        self.charter = charter
        self.saved = saved
        self._fetching = False
        self.fetched: set[bytes] = set()
        self.all = [
            Seat(
                charter,
                seat,
                identities[key],
                seat_secret(table.secret, charter, key),
                store.messages(charter.id, seat),
            )
            for seat, key in zip(charter.seats, charter.keys, strict=True)
            if key in identities
        ]
        self.mine = next(seat for seat in self.all if seat.me == saved.me)
        self.local = frozenset(seat.me for seat in self.all)
        self._store = store
        self._publish = publish
        self._unsaved: dict[int, list[bytes]] = defaultdict(list)
        self._unsent: list[bytes] = []
        self._undelivered: deque[tuple[Seat, bytes]] = deque()
        self._broken: StoreError | None = None
        if self.mine.log.held:
            self.mark_resumed()
        self._swap_notes()

    @property
    def fetching(self) -> bool:
        """After a resume, no step is signed until the peers have been heard."""
        return self._fetching

    @fetching.setter
    def fetching(self, fetching: bool) -> None:
        if fetching and not self._fetching:
            self.mark_resumed()
            self.mark_absent()
        self._fetching = fetching

    def mark_resumed(self) -> None:
        for seat in self.all:
            seat.resumed = True

    def mark_absent(self) -> None:
        """This program wasn't running for a while, so the others may be right to have dropped it."""
        for seat in self.all:
            seat.was_absent = True

    def mark_walked_off(self, walked_off: bool) -> None:
        """Say whether the table has long been waiting for our own person."""
        for seat in self.all:
            seat.walked_off = walked_off

    @property
    def staying(self) -> frozenset[SeatNo]:
        return self.mine.roster - self.mine.gone

    @property
    def dealt(self) -> bool:
        return self.mine.dealt

    @property
    def milestones(self) -> list[tuple[bytes, bool]]:
        """Each seat's final head, and whether the step after it is whole."""
        return [(seat.head, seat.log.final.child is not None) for seat in self.all]

    def machine(self, seat: int) -> bytes:
        """Return the key of the person whose machine runs this seat."""
        runner = self.charter.players[seat].runner
        return self.charter.players[seat if runner is None else runner].key

    def machines(self, seats: frozenset[SeatNo]) -> set[bytes]:
        """Return the other machines that run any of these seats."""
        return {self.machine(seat) for seat in seats - self.local}

    def receive(self, message: bytes) -> bool:
        new = {seat.me: seat.receive(message) for seat in self.all}
        return new[self.mine.me]

    def missing(self, reach: bytes) -> list[bytes]:
        messages = self.mine.missing(reach)
        self._collect()
        if messages and (self._unsent or self._broken):
            self.commit()
        return messages

    async def work(self) -> bool:
        """Sign, store and send all that is due. Return whether there was anything.

        When every seat is here, nobody waits for a message, so one write serves for all that follows a move.
        """
        alone, deadline = self.mine.roster <= self.local, clock.now() + _UNSHOWN_SECONDS
        busy = False
        while self._sign() or self._undelivered:
            busy = True
            if self._unsent and not alone:
                self.commit()
            while self._undelivered:
                seat, message = self._undelivered.popleft()
                seat.receive(message)
                await asyncio.sleep(0)  # checking a proof takes a while, and heartbeats must go on
            if not alone or clock.now() > deadline:
                break
        # A dropped seat's last words can change a result that was stored long ago.
        if self._unsent or (self.saved.result and self._summary() != self.saved):
            self.commit()
        return busy

    def leave(self) -> None:
        for seat in self.all:
            seat.accept_ending()
            seat.leave()
        self._collect()
        while self._undelivered:  # once play is over, the seats finish their own record of it
            seat, message = self._undelivered.popleft()
            seat.receive(message)
            for seat in self.all:
                seat.act()
            self._collect()
        self.mine.act()
        self.commit()

    def commit(self) -> None:
        """Store all that the seats have taken or signed, and only then send it."""
        if self._broken:
            raise self._broken
        self._collect()
        unsaved, unsent, summary = self._unsaved, self._unsent, self._summary()
        self._unsaved, self._unsent = defaultdict(list), []
        try:
            if summary != self.saved:
                self._store.save_with_next(summary)
            if unsaved or summary != self.saved:
                # What we only heard is safe with its authors, so it can wait for the next sync.
                synced = bool(unsent) or summary.result != self.saved.result
                self._store.append(self.charter.id, unsaved, synced)
        except StoreError as error:
            # What was signed is still in memory, where a peer's next heartbeat would find it.
            self._broken = error
            raise
        self.saved = summary
        self._publish(unsent)

    def _sign(self) -> bool:
        signed = not self.fetching and sum(seat.act() for seat in self.all) > 0
        signed |= sum(seat.accept_ending() for seat in self.all) > 0
        if signed:
            self._collect()
        return signed

    def _collect(self) -> None:
        """The seats here may hear each other unsaved, since one write stores them all or none."""
        for author in self.all:
            output = author.drain()
            if output.keep:
                self._unsaved[author.me] += output.keep
            self._unsent += output.send
            self._undelivered += [
                (seat, each) for each in output.send for seat in self.all if seat is not author
            ]

    def _summary(self) -> SavedRound:
        played, result = self.mine.round, self.mine.result
        return replace(
            self.saved,
            scores=played.engine.scores() if played and self.dealt else [],
            result=dict(result.as_json(self.charter.names)) if result else None,
            autoplayed=[self.charter.names[seat] for seat in self.mine.autoplayed],
            result_line=as_data(result_line(played, self.charter.names, self.mine.me))
            if played and result and self.mine.play_is_over
            else "",
            counts=self.dealt or bool(self.mine.faults),
        )

    def _swap_notes(self) -> None:
        """A crash can fall between storing a seat's message and handing it to the other seats here."""
        news = True
        while news:
            news = False
            for giver, taker in permutations(self.all, 2):
                for message in giver.missing(taker.reach()):
                    news |= taker.receive(message)


def new_round(charter: Charter, key: bytes, agreement: bytes = b"") -> SavedRound:
    me, names = charter.keys.index(key), list(charter.names)
    return SavedRound(
        charter.id,
        charter.table,
        charter.encode(),
        me,
        now(),
        charter.title,
        charter.rules.game,
        charter.played + 1,
        names,
        agreement=agreement,
        game_title=str(charter.rules.info.title),
    )


def now() -> str:
    return datetime.datetime.now().astimezone().isoformat(timespec="seconds")
