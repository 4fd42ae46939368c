"""This computer's part in what follows the round on show: it keeps the notes, and says what is due."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from p2p_fish import clock
from p2p_fish.crypto.identity import Identity
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import listed
from p2p_fish.net import limits
from p2p_fish.node.keys import bot_identity
from p2p_fish.node.seated.presence import Presence
from p2p_fish.node.seated.rounds import Rounds
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.store import SavedTable, Store
from p2p_fish.table.charter import Charter, players_in
from p2p_fish.table.next_round.negotiation import Negotiation
from p2p_fish.table.next_round.terms import Ending, Standing, Terms
from p2p_fish.table.next_round.votes import Agreement, Entrant, NextRoundVotes, read_agreement
from p2p_fish.table.wire import pack
from p2p_fish.text import MAX_NAME, clean, fold


@dataclass(frozen=True)
class DueRound:
    """A round that begins now."""

    charter: Charter
    agreement: bytes = b""  # none is needed to deal again


class NextRound:
    negotiation: Negotiation

    def __init__(
        self,
        store: Store,
        identity: Identity,
        table: SavedTable,
        rounds: Rounds,
        presence: Presence,
        wake: Callable[..., None],
    ) -> None:
        self.book = NextRoundVotes(table.id, table.notes)
        self.wake = wake
        self._store = store
        self._identity = identity
        self._table = table
        self._rounds = rounds
        self._presence = presence
        self._stayed_on: tuple[bytes, set[bytes]] = (b"", set())  # the round before, and who came from it
        self._elsewhere: set[bytes] = set()  # they are in the round on show, but began another without us
        self._gone_saved: set[bytes] = set()
        self._open()

    # Questions.

    @property
    def standing(self) -> Standing:
        return self._rounds.before.after(self._rounds.current.mine)

    @property
    def left_out(self) -> bool:
        mine = self._rounds.current.mine
        dropped = bool(mine.result) and mine.log.final.state.next is not None
        return dropped or mine.has_left or self.negotiation.left_out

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
        seats = self._rounds.current
        people = [each.key for each in seats.charter.players if each.runner is None]
        signers = set(people[: len(read_agreement(seats.saved.agreement).signatures)])
        others = signers - {self._identity.public}
        return bool(others) and others <= self._elsewhere

    # What the person decides.

    def agree(self, terms: str | None = None) -> None:
        """`terms` is the id of those that the person saw."""
        negotiation = self.negotiation
        if terms not in (None, negotiation.terms.id.hex()):
            raise FishError("The host has just changed the next round: look at it, and agree again.")
        if negotiation.problem:
            raise FishError(negotiation.problem)
        negotiation.agree()

    def go_along(self) -> None:
        """Agree when someone else has, and join their votes, as a seat does that the computer plays."""
        negotiation = self.negotiation
        others = [key for key in negotiation.terms.people() if key != negotiation.key]
        if negotiation.charter and any(map(negotiation.has_agreed, others)):
            negotiation.agree()
        named = {out for key in others for out in negotiation.note_of(key).without}
        negotiation.vote(named.intersection(negotiation.may_drop).union(negotiation.mine.without))

    def drop(self, names: list[str]) -> None:
        """Vote to leave people out of the next round. With no names, it is all who can be."""
        negotiation = self.negotiation
        if not names and not negotiation.may_drop:
            raise FishError("Nobody is away, or has kept the table waiting, so there is nobody to drop.")
        named = [self._droppable(name) for name in names] or negotiation.may_drop
        without = {*negotiation.mine.without, *filter(None, named)}
        if len(negotiation.terms.players(without)) < 2:
            raise FishError("Nobody would be left to play with: `addbot` first, or `leave`.")
        negotiation.vote(without)

    def stay(self) -> None:
        if not self.negotiation.mine.without:
            raise FishError("You haven't voted to drop anyone, so there is no vote to take back.")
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
        self.negotiation.review(self._rounds.current.staying, ending, self._presence.away, clock.now())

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
        negotiation, wanted = self.negotiation, clean(typed, MAX_NAME)
        players = negotiation.terms.players()
        player = next((each for each in players if fold(each.name) == fold(wanted)), None)
        if not player:
            if fold(wanted) in map(fold, negotiation.last.names):
                return None
            names = listed([each.name for each in players])
            raise FishError(f'Nobody here is called "{wanted}": the players are {names}.')
        key = player.runner or player.key
        if key == negotiation.key:
            way = "use `leave` to go" if player.runner is None else f"the host can `kick {player.name}`"
            raise FishError(f"You can't drop yourself or your own bots: {way}.")
        if key not in negotiation.may_drop:
            raise FishError(
                f"{player.name} is here, so give them time: the host can `kick` them, and anyone can "
                f"drop them once they have kept the table waiting for {limits.STALL:.0f} seconds."
            )
        return key
