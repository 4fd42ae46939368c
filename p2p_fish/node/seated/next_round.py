"""This computer's part in what follows the round on show: it keeps the notes, and says what is due."""

import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from p2p_fish.actions import ADD_BOT, LEAVE, SIT_DOWN
from p2p_fish.crypto.identity import Identity
from p2p_fish.engine.model.rules import Rules
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, listed
from p2p_fish.net import limits
from p2p_fish.net.link.frames import Place, TableListing
from p2p_fish.net.refusals import refused
from p2p_fish.net.room.coming_round import ComingRound, as_listed
from p2p_fish.net.room.door import named
from p2p_fish.node.attendance import Attendance
from p2p_fish.node.keys import bot_identity
from p2p_fish.node.seated.presence import Presence
from p2p_fish.node.seated.rounds import Rounds
from p2p_fish.node.seated.votes import NO_VOTE, NOT_YOURSELF, not_yet
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.store import SavedTable, Store
from p2p_fish.table.charter import Charter, players_in
from p2p_fish.table.next_round.negotiation import Negotiation
from p2p_fish.table.next_round.terms import Ending, Terms
from p2p_fish.table.next_round.votes import Agreement, Entrant, NextRoundVotes, read_agreement
from p2p_fish.table.standing import Standing
from p2p_fish.table.wire import pack
from p2p_fish.text import MAX_NAME, clean, fold
from p2p_fish.view.build.facts import is_playable

LEFT_OUT = Message(
    "round.left-out", "The others have gone on without you: you can join them in the next round."
)


@dataclass(frozen=True)
class DueRound:
    """A round that begins now."""

    charter: Charter
    agreement: bytes = b""  # none is needed to deal again


class NextRound(ComingRound):
    negotiation: Negotiation

    def __init__(
        self,
        store: Store,
        identity: Identity,
        table: SavedTable,
        rounds: Rounds,
        presence: Presence,
        attendance: Attendance,
        wake: Callable[..., None],
    ) -> None:
        self.book = NextRoundVotes(table.id, table.notes)
        self.key = identity.public
        self._wake = wake
        self._store = store
        self._identity = identity
        self._table = table
        self._rounds = rounds
        self._presence = presence
        self._attendance = attendance
        self._stayed_on: tuple[bytes, set[bytes]] = (b"", set())  # the round before, and who came from it
        self._elsewhere: set[bytes] = set()  # they are in the round on show, but began another without us
        self._gone_saved: set[bytes] = set()
        self._open()

    # Questions.

    @property
    def standing(self) -> Standing:
        mine = self._rounds.current.mine
        return self._rounds.before.after(mine.result.as_json(mine.charter.names) if mine.result else None)

    @property
    def left_out(self) -> bool:
        mine = self._rounds.current.mine
        return mine.is_out or mine.has_left or self.negotiation.left_out

    @property
    def redeal(self) -> Charter | None:
        """The round that takes the place of one that was called off, if enough are left to play it."""
        mine = self._rounds.current.mine
        result = mine.result
        if not result or not result.cancelled or result.cheaters or not (ending := self._ending()):
            return None
        try:
            return Terms.unchanged(mine.charter, ending.stayers).charter(ending)
        except FishError:
            return None

    @property
    def due(self) -> DueRound | None:
        if not self.negotiation.ending or self.negotiation.mine.gone:
            return None
        if redeal := self.redeal:
            return None if self.left_out else DueRound(redeal)
        agreement = self.negotiation.agreement()
        return (
            DueRound(Charter.decode(agreement.charter, pinned_game), pack(agreement)) if agreement else None
        )

    @property
    def departed(self) -> set[bytes]:
        """Who signed for this round, and then left or began another before they knew that it had begun."""
        last, people = self._stayed_on
        return self._elsewhere | {
            key for key in people if (note := self.book.notes.get(key)) and note.gone and note.round == last
        }

    @property
    def began_alone(self) -> bool:
        """Has everyone else who signed for this round begun another, without us?"""
        if not self._elsewhere:
            return False
        others = read_agreement(self._rounds.current.saved.agreement).signers() - {self._identity.public}
        return bool(others) and others <= self._elsewhere

    @property
    def trouble(self) -> str | None:
        """Why the round can't be dealt as it stands."""
        negotiation = self.negotiation
        notes = map(negotiation.note_of, negotiation.terms.people(negotiation.mine.without))
        lacking = [
            each.key for each in notes if each.lacks_game and each.proposal == negotiation.mine.proposal
        ]
        if negotiation.problem or not lacking:
            return negotiation.problem
        return Message(
            "next.lacks-game",
            "{names} can't play this version of the game: "
            "they need a copy of its file, or the host can choose another.",
            names=listed(self.people[key] for key in lacking),
        )

    @property
    def awaits_our_terms(self) -> bool:
        return self.hosting and bool(self.trouble)

    @property
    def awaits_our_answer(self) -> bool:
        """Does someone wait for us to agree to play again, or to join their vote?"""
        negotiation = self.negotiation
        if not negotiation.has_agreed(self.key):
            return bool(negotiation.charter) and self._someone_is_keen(latecomers_too=True)
        return bool(self._voted_by_others().intersection(self.may_drop).difference(negotiation.mine.without))

    @property
    def may_drop(self) -> list[bytes]:
        """Those whom we may vote to leave out, and without whom the round could be played."""
        negotiation, rules = self.negotiation, self.rules

        def left(out: Collection[bytes]) -> int:
            return len(negotiation.terms.players([*negotiation.mine.without, *out]))

        def will_do(out: Collection[bytes]) -> bool:
            return isinstance(rules, FishError) or is_playable(rules, left(out))

        everyone = negotiation.may_drop
        return [key for key in everyone if left([key]) > 1 and (will_do([key]) or will_do(everyone))]

    def why_left_out(self) -> FishError:
        if self.negotiation.sent_away:
            return refused("kicked", self.people.get(self.negotiation.terms.proposal.author, ""))
        return FishError(LEFT_OUT, SIT_DOWN, LEAVE)

    # As the coming round.

    @property
    def host(self) -> bytes | None:
        """Once we are left out, anyone who plays on can take a guest further."""
        moved_on = self.negotiation.moved_on
        return min(moved_on) if moved_on and self.left_out else self.negotiation.host

    @property
    def hosting(self) -> bool:
        return self.host == self.key and not self.left_out

    @property
    def rules(self) -> Rules | FishError:
        return self.negotiation.terms.rules

    def players(self) -> list[Entrant]:
        return self.negotiation.terms.players()

    def newcomers(self) -> list[Entrant]:
        return self.negotiation.terms.added()

    def listing(self) -> TableListing | None:
        if self.left_out:
            return None
        terms, players = self.negotiation.terms, as_listed(self.players())
        last, proposal = terms.last, terms.proposal
        newcomers = {each.key for each in self.newcomers()}
        return TableListing(
            last.title,
            self.people[self.host or self.key],
            proposal.game,
            proposal.rules,
            len(players),
            0,
            self._table.private,
            proposal.revision,
            last.talk,
            last.watchers,
            last.table,
            tuple(each for each in players if each.key not in newcomers),
            between_rounds=bool(self.negotiation.ending),
        )

    def place(self, room: bytes) -> Place:
        negotiation, standing, listing = self.negotiation, self.standing, self.listing()
        assert listing
        players = as_listed(self.players())
        return Place(
            room,
            listing,
            players,
            tuple(filter(negotiation.has_agreed, negotiation.terms.people())),
            standing.played + (1 if negotiation.ending else 2),
            tuple(standing.shortened([each.name for each in players]).tally.items()),
        )

    def name_of(self, key: bytes) -> str | None:
        return self.people.get(key)

    def names_taken(self, but: bytes) -> list[str]:
        """A name that has wins stays with its key, so that nobody takes over another's tally."""
        tally = self.standing.tally
        return [
            name for key, name in self.people.items() if key != but and name in tally
        ] + super().names_taken(but)

    def charter_for(self, key: bytes, nonce: bytes) -> Charter | None:
        charter = self._rounds.charter_for(key, nonce)
        return Charter.decode(charter, pinned_game) if charter else None

    def add(self, entrant: Entrant) -> None:
        self.negotiation.add(entrant)

    def remove(self, key: bytes) -> None:
        self.negotiation.remove(key)

    def seat(self, keys: Sequence[bytes]) -> None:
        self.negotiation.propose(replace(self.negotiation.terms.proposal, order=tuple(keys)))

    def set_rules(self, rules: Rules) -> None:
        proposal, values = self.negotiation.terms.proposal, tuple(rules.values.items())
        self.negotiation.propose(replace(proposal, game=rules.game, revision=rules.revision, rules=values))

    def wake(self, by_messages: bool = False) -> None:
        self._wake(by_messages)

    # What the person decides.

    def agree(self) -> None:
        if problem := self.negotiation.problem:
            raise FishError(problem)
        self.negotiation.agree()

    def go_along(self) -> None:
        """Agree when someone else has, and join their votes, as a seat does that the computer plays."""
        negotiation = self.negotiation
        if negotiation.charter and self._someone_is_keen(latecomers_too=self._attendance.kept.covered):
            negotiation.agree()
        negotiation.vote(self._voted_by_others().intersection(self.may_drop).union(negotiation.mine.without))

    def drop(self, names: list[str]) -> None:
        """Vote to leave people out of the next round. With no names, it is all who can be."""
        negotiation = self.negotiation
        if not names and not negotiation.may_drop:
            raise FishError(
                Message(
                    "vote.nobody-slow",
                    "Nobody is away, or has kept the table waiting, so there is nobody to drop.",
                )
            )
        keys = [self._droppable(name) for name in names] or negotiation.may_drop
        without = {*negotiation.mine.without, *filter(None, keys)}
        if len(negotiation.terms.players(without)) < 2:
            raise FishError(
                Message(
                    "vote.nobody-left",
                    "Nobody would be left to play with: add a computer player first, or leave.",
                ),
                ADD_BOT,
                LEAVE,
            )
        negotiation.vote(without)

    def stay(self) -> None:
        if not self.negotiation.mine.without:
            raise FishError(NO_VOTE)
        self.negotiation.vote(())

    # What the mesh calls.

    @property
    def people(self) -> dict[bytes, str]:
        return self._rounds.people

    def needed(self) -> set[bytes]:
        seats = self._rounds.current
        if not seats.mine.result:
            return seats.machines(seats.staying)
        if forsaken := seats.mine.log.forsaken_ending:
            return seats.machines(forsaken.roster)  # they may hold the ending that everyone signed
        return set() if self.left_out else set(self.negotiation.terms.people()) - {self._identity.public}

    def notes(self) -> dict[bytes, bytes]:
        return {
            key: blob for key, blob in self.book.blobs.items() if key in self._rounds.current.charter.keys
        }

    def hear_note(self, blob: bytes) -> bool:
        return self.book.learn(blob, self.people) is not None

    def hear_agreement(self, data: bytes, sender: bytes) -> None:
        agreement, seats = read_agreement(data), self._rounds.current
        self.negotiation.hear(agreement, sender)
        if seats.saved.agreement and not seats.mine.dealt and self._is_rival(agreement, sender):
            self._elsewhere.add(sender)

    def keep_addresses(self, packed: bytes, at_once: bool) -> None:
        self._table.addresses = packed
        (self._store.save if at_once else self._store.save_with_next)(self._table)

    # The work.

    def review(self) -> None:
        ending = self._ending()
        attendance, negotiation = self._attendance, self.negotiation
        negotiation.absent, negotiation.overdue = attendance.absent, attendance.overdue
        negotiation.review(self._rounds.current.staying, ending, self._presence.away, attendance.awake.now())

    def save(self) -> bool:
        """Sign our note if it has changed, and store it with who has gone. Return whether to send it."""
        if self._table.solo:
            return False
        if unsent := self.negotiation.unsent:
            self.book.write(self._identity, self.negotiation.mine, time.time_ns() // 1000)
        gone = {key for key in self.negotiation.last.keys if self.negotiation.note_of(key).gone}
        if unsent or gone != self._gone_saved:
            self._table.notes, self._gone_saved = list(self.notes().values()), gone
            self._store.save(self._table)
        return unsent

    def turn_to_next_round(self) -> None:
        """Call once the round that was due is on show."""
        before, self._elsewhere = self.negotiation, set()
        self._stayed_on = before.last.id, {*before.staying_on(self._rounds.current.charter.players)}
        self._open()

    def _open(self) -> None:
        charter = self._rounds.current.charter
        self.negotiation = Negotiation(
            charter, self._identity, self.book, limits.STALL, self._is_our_bot, pinned_game
        )
        self.review()

    def _someone_is_keen(self, latecomers_too: bool) -> bool:
        others = (key for key in self.negotiation.terms.people() if key != self.key)
        latecomer = latecomers_too and any(not each.level for each in self.newcomers())
        return latecomer or any(map(self.negotiation.has_agreed, others))

    def _voted_by_others(self) -> set[bytes]:
        others = (key for key in self.negotiation.terms.people() if key != self.key)
        return {out for key in others for out in self.negotiation.note_of(key).without}

    def _ending(self) -> Ending | None:
        mine = self._rounds.current.mine
        return Ending.of(mine, self._rounds.before) if mine.result else None

    def _is_rival(self, agreement: Agreement, sender: bytes) -> bool:
        """Does it leave us out, and follow the same round as ours, as the sender's nonce shows?"""
        theirs = {each.key: each.nonce for each in players_in(agreement.charter)}
        ours = {(each.key, each.nonce) for each in self._rounds.current.charter.players}
        return self._identity.public not in theirs and (sender, theirs.get(sender)) in ours

    def _is_our_bot(self, bot: Entrant) -> bool:
        return bot_identity(self._table.secret, bot.nonce).public == bot.key

    def _droppable(self, typed: str) -> bytes | None:
        """Return the person whom a name means, or None if they have gone already."""
        negotiation, players, wanted = self.negotiation, self.players(), fold(clean(typed, MAX_NAME))
        if wanted in map(fold, negotiation.last.names) and all(fold(each.name) != wanted for each in players):
            return None
        player = named(typed, players)
        key = player.runner or player.key
        if key == self.key:
            raise FishError(NOT_YOURSELF, LEAVE)
        if key not in negotiation.may_drop:
            raise not_yet(player.name)
        return key
