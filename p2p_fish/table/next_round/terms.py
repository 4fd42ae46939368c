"""The next round's terms and charter, which every computer works out alike from the last and a proposal."""

import contextlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Self

from p2p_fish.actions import ADD_BOT, LEAVE
from p2p_fish.crypto.hashing import digest
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.rules import BadRules, Rules
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.table.charter import MAX_SEATS, Charter, GameFinder, Player, next_nonce, pinned_rules
from p2p_fish.table.next_round.votes import Entrant, Proposal
from p2p_fish.table.seat import Seat
from p2p_fish.table.standing import Standing
from p2p_fish.table.wire import Malformed, pack


@dataclass(frozen=True)
class Ending:
    """All that the next round takes from one that is over."""

    head: bytes
    stayers: frozenset[SeatNo]
    queue: tuple[
        SeatNo, ...
    ]  # its seats, in the order in which they are due to start; empty if none was drawn
    standing: Standing

    @classmethod
    def of(cls, seat: Seat, before: Standing) -> Self | None:
        """Return None unless this seat has seen its round to the end."""
        last, charter, result = seat.log.final, seat.charter, seat.result
        if not result or seat.is_out:
            return None
        first = charter.first if last.state.first is None else last.state.first
        queue = charter.queue if charter.first is not None else ()
        if first is not None and not queue:
            queue = charter.seats[first:] + charter.seats[:first]
        # Seats that a game's file has divided may have stopped at different heads.
        if last.state.dealt or result.divided:
            queue = queue[1:] + queue[:1]
        head = charter.id if result.divided else last.head
        return cls(head, last.roster, queue, before.after(result.as_json(charter.names)))


def same_again(last: Charter) -> Proposal:
    """Return the terms that stand until a host proposes others."""
    rules = last.rules
    return Proposal(last.keys[0], 0, rules.game, last.revision, tuple(rules.values.items()), (), ())


def can_seat(rules: Rules, players: int) -> bool:
    """Can so many play by these rules, now or once more have joined?"""
    for count in range(players, MAX_SEATS + 1):
        with contextlib.suppress(BadRules):
            rules.check(count)
            return True
    return False


@dataclass(frozen=True)
class Terms:
    last: Charter
    staying: frozenset[SeatNo]  # of the last round's seats, those that are still at the table
    proposal: Proposal
    games: GameFinder

    @classmethod
    def unchanged(cls, last: Charter, staying: frozenset[SeatNo]) -> Self:
        return cls(last, staying, same_again(last), lambda *_: last.rules.info)

    @cached_property
    def id(self) -> bytes:
        """What a person agrees to: the game, its rules, the bots and the seating. People may come and go."""
        return self._id_of(self.proposal)

    @property
    def changed(self) -> bool:
        return self.id != self._id_of(same_again(self.last))

    @cached_property
    def rules(self) -> Rules | FishError:
        """The rules, or why this computer can't play by them."""
        try:
            return pinned_rules(self.proposal.game, self.proposal.revision, self.proposal.rules, self.games)
        except FishError as error:
            return error
        except Malformed:
            return FishError(
                Message(
                    "terms.bad-rules",
                    "The host has chosen rules that can't be played: ask them to choose others.",
                )
            )

    @property
    def has_room(self) -> bool:
        return not isinstance(self.rules, FishError) and can_seat(self.rules, len(self.players()) + 1)

    def kept(self, without: Collection[bytes] = ()) -> list[SeatNo]:
        """Return the last round's seats that play on. A bot goes with whoever runs it."""
        keys, out = self.last.keys, {*self.proposal.removed, *without}
        here = {seat for seat in self.staying if keys[seat] not in out}
        return sorted(seat for seat in here if self.last.person(seat) in here)

    def people(self, without: Collection[bytes] = ()) -> list[bytes]:
        """Return the keys of those who must agree, in the order in which they would host."""
        return [self.last.keys[seat] for seat in self.kept(without) if self.last.person(seat) == seat]

    def signers(self, without: Collection[bytes] = ()) -> list[bytes]:
        """Return the same keys in the next round's seat order."""
        people = self.people(without)
        return [each.key for each in self.players(without) if each.key in people]

    def added(self, without: Collection[bytes] = ()) -> list[Entrant]:
        if not self.proposal.added:
            return []
        people, added = self.people(without), list[Entrant]()
        taken = [(self.last.names[seat], self.last.keys[seat]) for seat in self.kept(without)]
        for each in self.proposal.added:
            clashes = any(each.name == name or each.key == key for name, key in taken)
            if not clashes and (each.runner is None or each.runner in people):
                added.append(each)
                taken.append((each.name, each.key))
        return added

    def players(self, without: Collection[bytes] = ()) -> list[Entrant]:
        """Return everyone in the next round, in seat order."""
        keys, order = self.last.keys, self.proposal.order
        old = [self.last.players[seat] for seat in self.kept(without)]
        entrants = [
            Entrant(p.name, p.key, p.nonce, None if p.runner is None else keys[p.runner], p.level, p.computer)
            for p in old
        ] + self.added(without)
        return sorted(entrants, key=lambda each: order.index(each.key) if each.key in order else len(order))

    def charter(self, ending: Ending, without: Collection[bytes] = ()) -> Charter:
        """Raises FishError if the round can't be dealt as it stands."""
        if isinstance(self.rules, FishError):
            raise FishError.from_json(self.rules.as_json())
        kept, entrants = {self.last.keys[seat] for seat in self.kept(without)}, self.players(without)
        if len(entrants) < 2:
            alone = Message(
                "terms.alone",
                "Nobody is left to play another round with: add a computer player, or wait for someone.",
            )
            raise FishError(alone, ADD_BOT, LEAVE)
        self.rules.check(len(entrants))
        keys = [each.key for each in entrants]
        players = [
            Player(
                each.name,
                each.key,
                next_nonce(ending.head, each.nonce) if each.key in kept else each.nonce,
                None if each.runner is None else keys.index(each.runner),
                each.level,
                each.computer,
            )
            for each in entrants
        ]
        first, queue = self._who_starts(ending, keys, kept)
        standing = ending.standing.shortened([each.name for each in players])
        try:
            return self.last.following(self.rules, players, first, queue, standing)
        except Malformed as error:
            malformed = Message(
                "terms.malformed",
                "These terms can't be dealt ({cause}): the host must change them.",
                cause=str(error),
            )
            raise FishError(malformed) from None

    def _who_starts(
        self, ending: Ending, keys: Sequence[bytes], kept: Collection[bytes]
    ) -> tuple[int | None, list[int]]:
        """Return the charter's `first` and `queue`. Whoever joins, or joins again, goes to the back."""
        due = [self.last.keys[seat] for seat in ending.queue]
        if not due:  # or someone who had seen the seeds could leave, and come back for another draw
            return None, [seat for seat, key in enumerate(keys) if key in kept]
        passed_over = list(takewhile(lambda key: key not in kept, due))
        if passed_over == due or any(key in self.proposal.removed for key in passed_over):
            return None, []  # the host has sent away whoever was due, and must not choose who is next
        queue = [keys.index(key) for key in due if key in kept]
        queue += [seat for seat, key in enumerate(keys) if key not in kept]
        return queue[0], queue

    def _id_of(self, proposal: Proposal) -> bytes:
        bots = [each.key for each in self.last.players if each.runner is not None]
        added = [each for each in proposal.added if each.runner is not None]
        removed = [key for key in bots if key in proposal.removed]
        terms = (proposal.game, proposal.revision, proposal.rules, added, removed, proposal.order)
        return digest("terms", self.last.id, pack(terms))
