"""The next round's terms and charter, which every computer works out alike from the last and a proposal."""

import contextlib
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from p2p_fish.crypto.hashing import digest
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.rules import BadRules, Rules
from p2p_fish.errors import FishError
from p2p_fish.table.charter import MAX_SEATS, MAX_TALLY, Charter, GameFinder, Player, next_nonce, pinned_rules
from p2p_fish.table.next_round.votes import Entrant, Proposal
from p2p_fish.table.seat import Seat
from p2p_fish.table.wire import Malformed, pack


@dataclass(frozen=True)
class Standing:
    """How the evening stands."""

    played: int
    tally: Mapping[str, int]

    def after(self, seat: Seat) -> "Standing":
        """Add this seat's round, if it is over."""
        result = seat.result
        if not result or (result.cancelled and not result.cheaters):
            return self
        won = Counter(seat.charter.names[each] for each in result.winners if result.counts)
        return Standing(self.played + 1, Counter(self.tally) + won)


@dataclass(frozen=True)
class Ending:
    """All that the next round takes from one that is over."""

    head: bytes
    stayers: frozenset[SeatNo]
    start_from: int | None
    standing: Standing

    @classmethod
    def of(cls, seat: Seat, before: Standing) -> Self | None:
        """Return None unless this seat has seen its round to the end."""
        last = seat.log.final
        if last.state.next is not None or not seat.result:
            return None
        first = seat.charter.first if last.state.first is None else last.state.first
        start_from = None if first is None else first + last.state.dealt
        return cls(last.head, last.roster, start_from, before.after(seat))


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
        """What a person agrees to: the game, its rules and the bots. People may come and go."""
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
            return FishError("The host has chosen rules that can't be played: ask them to choose others.")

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
        keys = self.last.keys
        old = [self.last.players[seat] for seat in self.kept(without)]
        return [
            Entrant(p.name, p.key, p.nonce, None if p.runner is None else keys[p.runner], p.level, p.computer)
            for p in old
        ] + self.added(without)

    def charter(self, ending: Ending, without: Collection[bytes] = ()) -> Charter:
        """Raises FishError if the round can't be dealt as it stands."""
        if isinstance(self.rules, FishError):
            raise FishError(str(self.rules))
        kept, entrants = self.kept(without), self.players(without)
        if len(entrants) < 2:
            raise FishError(
                "Nobody is left to play another round with: `addbot`, wait for someone, or `leave`."
            )
        self.rules.check(len(entrants))
        keys = [each.key for each in entrants]
        players = [
            Player(
                each.name,
                each.key,
                next_nonce(ending.head, each.nonce) if seat < len(kept) else each.nonce,
                None if each.runner is None else keys.index(each.runner),
                each.level,
                each.computer,
            )
            for seat, each in enumerate(entrants)
        ]
        start = ending.start_from
        first = None if start is None else sum(seat < start for seat in kept) % len(players)
        tally = shortened(ending.standing.tally, [each.name for each in players])
        try:
            return self.last.following(self.rules, players, first, ending.standing.played, tally)
        except Malformed as error:
            raise FishError(f"These terms can't be dealt ({error}): the host must change them.") from None

    def _id_of(self, proposal: Proposal) -> bytes:
        bots = [each.key for each in self.last.players if each.runner is not None]
        added = [each for each in proposal.added if each.runner is not None]
        removed = [key for key in bots if key in proposal.removed]
        terms = (proposal.game, proposal.revision, proposal.rules, added, removed)
        return digest("terms", self.last.id, pack(terms))


def shortened(tally: Mapping[str, int], seated: Collection[str]) -> dict[str, int]:
    """Keep as many names as a charter holds: those at the table, and then those with most wins."""
    names = sorted(tally, key=lambda name: (name not in seated, -tally[name], name))
    return {name: tally[name] for name in names[:MAX_TALLY]}
