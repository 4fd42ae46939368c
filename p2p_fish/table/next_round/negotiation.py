"""One person's part in agreeing on the round after this one: who hosts, whom it waits for, when it begins.

A round begins on an agreement: its charter, signed by everyone who stays on. The host only proposes.
A person is first ready for a charter, and signs it once all are. That puts the agreements which could be
made in one order, and each begins only the last that they signed, so no two begin different rounds.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.table.charter import Charter, GameFinder, Player, is_next_nonce, players_in
from p2p_fish.table.next_round.terms import Ending, Terms, same_again
from p2p_fish.table.next_round.votes import (
    Agreement,
    Entrant,
    NextRoundVote,
    NextRoundVotes,
    Proposal,
    Signed,
)
from p2p_fish.table.wire import Malformed, Unsupported

_LEVEL = re.compile("[a-z]{1,16}")  # any other level is a file's name, which is shown as "custom"


class Negotiation:
    terms: Terms

    def __init__(
        self,
        last: Charter,
        identity: Identity,
        book: NextRoundVotes,
        patience: float,
        holds_key: Callable[[Entrant], bool],
        games: GameFinder,
    ) -> None:
        """`patience` is how long someone may keep the others waiting before they can be left out."""
        self.last = last
        self.key = identity.public
        self.ending: Ending | None = None
        self.away: Collection[bytes] = ()
        self.absent: Collection[bytes] = ()  # online, with nobody at the screen: they host only if all are
        self.overdue: Collection[bytes] = ()  # by their own word, they have kept the table waiting
        self.moved_on: set[bytes] = set()  # they have agreed on a round without us
        self.charter: Charter | None = None  # as the terms and our vote have it
        self.problem: str | None = None  # why there is none, though the round is over
        self.may_drop: list[bytes] = []
        self._identity = identity
        self._book = book
        self._patience = patience
        self._holds_key = holds_key
        self._staying = frozenset(last.seats)
        self._same_again = same_again(last)
        self._waiting_since: tuple[bytes, float] | None = None
        self._overdue = False
        self.mine = self._on_record(self.key)  # our note as it should be; the caller signs and sends it
        self._heard: Agreement | None = None  # one that we may begin
        self._begun_by: dict[bytes, Agreement] = {}  # what each peer began, if we have signed another since
        self._voted_though_ready: set[bytes] = set()
        self.terms = Terms(last, self._staying, self._same_again, games)
        self._work_out_terms()

    # Questions, answered as of the last review.

    def note_of(self, key: bytes) -> NextRoundVote:
        return self.mine if key == self.key else self._on_record(key)

    @property
    def unsent(self) -> bool:
        on_record = self._on_record(self.key)
        return replace(self.mine, serial=on_record.serial) != on_record

    @property
    def left_out(self) -> bool:
        people = self.terms.people()
        return self.key not in people or (bool(self.moved_on) and len(people) == 1)

    @property
    def sent_away(self) -> bool:
        return self.key in self.terms.proposal.removed

    @property
    def host(self) -> bytes | None:
        """The author of the terms that most people here hold. For one who isn't here, the first who is."""
        here = self._here
        held = {key: self.note_of(key).proposal or self._same_again for key in here}
        backers = Counter(each.author if each.author in here else here[0] for each in held.values())
        return max(backers, key=lambda key: (backers[key], held[key].changes, -here.index(key)), default=None)

    def has_agreed(self, key: bytes) -> bool:
        return self.note_of(key).agrees == self.terms.id

    @property
    def waiting_for(self) -> list[bytes]:
        """Those who haven't agreed; or else aren't ready for our charter; or else haven't signed it."""
        people = self.terms.people(self.mine.without)
        return (
            [key for key in people if not self.has_agreed(key)]
            or [key for key in people if not self._is_ready(key, self.charter)]
            or [key for key in people if not self._has_signed_as_we_have(key)]
        )

    @property
    def is_counting_down(self) -> bool:
        """Will `may_drop` change with time alone?"""
        return self._waiting_since is not None and not self._overdue

    def agreement(self) -> Agreement | None:
        """Return the agreement on which we begin now, if there is one."""
        if self._heard:
            return self._heard
        people, signed = self.terms.signers(self.mine.without), self.mine.signed
        if self.charter and signed and signed.charter == self.charter.id and not self.waiting_for:
            signatures = (each.signature for key in people if (each := self.note_of(key).signed))
            return Agreement(self.charter.encode(), signed.turns, tuple(signatures))
        # If everyone else began an earlier agreement, ours can't complete, so join them.
        begun = {self._begun_by.get(key) for key in people if key != self.key}
        return begun.pop() if len(begun) == 1 else None

    def staying_on(self, players: Sequence[Player]) -> list[bytes]:
        """Return the people of a charter who come straight from our round, as their nonces show."""
        if not self.ending:
            return []
        stayers = [self.last.players[seat] for seat in self.ending.stayers]
        head, nonces = self.ending.head, {each.key: each.nonce for each in stayers if each.runner is None}
        known = (each for each in players if each.key in nonces)
        return [each.key for each in known if is_next_nonce(each.nonce, head, nonces[each.key])]

    def signers(self, agreement: Agreement) -> list[bytes]:
        """Return who stays on by an agreement; nobody, if it doesn't follow our round. Raises Malformed."""
        try:
            signers = self.staying_on(players_in(agreement.charter))
        except Unsupported:
            raise Malformed("an agreement of another version") from None
        charter, turns = digest("charter", agreement.charter), agreement.turns
        pairs = zip(signers, agreement.signatures, strict=False)
        signed = sum(Signed(charter, turns, signature).is_by(key) for key, signature in pairs)
        if signers and not signed == len(signers) == len(turns) == len(agreement.signatures):
            raise Malformed("an agreement that not everyone has signed")
        return signers

    # What peers send, besides notes.

    def hear(self, agreement: Agreement, sender: bytes) -> None:
        """The sender has begun the round of this agreement. Raises Malformed."""
        signers, last = self.signers(agreement), self.mine.signed
        if self.key not in signers:
            self.moved_on.update(signers)
        elif not last or last.charter == digest("charter", agreement.charter):
            self._heard = agreement
        elif agreement.turns[signers.index(self.key)] > self.mine.turn:
            self._heard = agreement  # our store is a backup, from before we signed this
        else:
            self._begun_by[sender] = agreement

    # What the person decides. Review afterwards.

    def propose(self, proposal: Proposal) -> None:
        """Set the terms, as the host. A host who had agreed agrees to their own change too."""
        agreed, changes = self.has_agreed(self.key), min(self.terms.proposal.changes + 1, 2**62 - 1)
        self.mine = replace(self.mine, proposal=replace(proposal, author=self.key, changes=changes))
        self._work_out_terms()
        if agreed:
            self.agree()

    def add(self, entrant: Entrant) -> None:
        added = [each for each in self.terms.added() if each.key != entrant.key]
        self.propose(replace(self.terms.proposal, added=(*added, entrant)))

    def remove(self, key: bytes) -> None:
        proposal = self.terms.proposal
        added = tuple(each for each in self.terms.added() if each.key != key)
        removed = tuple(each for each in self.last.keys if each == key or each in proposal.removed)
        self.propose(replace(proposal, added=added, removed=removed))

    def agree(self) -> None:
        self.mine = replace(self.mine, agrees=self.terms.id)

    def vote(self, without: Collection[bytes]) -> None:
        new = set(without).difference(self.mine.without)
        ready = {key for key in new if key not in self.away and self._is_ready(key, self.charter)}
        self._voted_though_ready = self._voted_though_ready.intersection(without) | ready
        self.mine = replace(self.mine, without=tuple(sorted(without)))

    def leave(self) -> None:
        self.mine = replace(self.mine, gone=True)

    def show_autoplay(self, level: str | None) -> None:
        shown = level if level and _LEVEL.fullmatch(level) else "custom" if level else ""
        if shown != self.mine.autoplay:
            self.mine = replace(self.mine, autoplay=shown)

    def look_for_game_again(self) -> None:
        self.terms = Terms(self.last, self.terms.staying, self.terms.proposal, self.terms.games)

    # The work.

    def review(
        self, staying: frozenset[SeatNo], ending: Ending | None, away: Collection[bytes], now: float
    ) -> None:
        """Take in how things stand: follow the host, take back what no longer holds, and sign what does."""
        self._staying, self.ending, self.away = ending.stayers if ending else staying, ending, away
        self._work_out_terms()
        self._follow_host()
        if ending:
            self._review_votes(ending, now)
            self._review_signature(ending)

    def _follow_host(self) -> None:
        host, held = self.host, self.mine.proposal
        if not host or host == self.key:
            return
        note = self._book.notes.get(host)
        has_spoken = note is not None and note.round == self.last.id
        # If the host has sent no note, drop a present rival's proposal, and keep an absent author's.
        is_a_rivals = held and held.author != host and held.author in self._here
        if has_spoken or is_a_rivals:
            self.mine = replace(self.mine, proposal=self.note_of(host).proposal)
            self._work_out_terms()

    @property
    def _here(self) -> list[bytes]:
        online = [key for key in self.terms.people() if key not in self.away]
        return [key for key in online if key not in self.absent] or online

    def _review_votes(self, ending: Ending, now: float) -> None:
        people = self.terms.people()
        if not any(map(self.has_agreed, people)):
            self._waiting_since = None
        elif not self._waiting_since or self._waiting_since[0] != self.terms.id:
            self._waiting_since = (self.terms.id, now)
        self._overdue = self._waiting_since is not None and now >= self._waiting_since[1] + self._patience
        stalling = {*self._voted_though_ready, *self.overdue}
        if self._overdue:
            with_all, _ = self._draft(ending, ())
            slow = [key for key in people if not self._is_ready(key, with_all)]
            stalling.update(slow or self.waiting_for)
        self.may_drop = [key for key in people if key != self.key and (key in self.away or key in stalling)]
        self.vote([key for key in self.mine.without if key in self.may_drop])

    def _review_signature(self, ending: Ending) -> None:
        self.charter, self.problem = (None, None) if self.left_out else self._draft(ending, self.mine.without)
        mine = replace(self.mine, lacks_game=isinstance(self.terms.rules, FishError))
        if not self.charter or not self.has_agreed(self.key):
            mine = replace(mine, agrees=None, ready=None)
        elif not self._is_ready(self.key, self.charter):
            mine = replace(mine, ready=self.charter.id, turn=mine.turn + 1)
        self.mine = mine
        people = self.terms.signers(mine.without)
        if self.charter and all(self._is_ready(key, self.charter) for key in people):
            turns = tuple(self.note_of(key).turn for key in people)
            if not mine.signed or (mine.signed.charter, mine.signed.turns) != (self.charter.id, turns):
                self.mine = replace(mine, signed=Signed.by(self._identity, self.charter.id, turns))

    def _draft(self, ending: Ending, without: Collection[bytes]) -> tuple[Charter | None, str | None]:
        # A bot's fault bars its runner, so whoever held the key of one in our name could frame us.
        if any(each.runner == self.key and not self._holds_key(each) for each in self.terms.added()):
            return None, Message(
                "terms.not-our-bot",
                "The host has put a computer player in your name that isn't yours: ask them to remove it.",
            )
        try:
            return self.terms.charter(ending, without), None
        except FishError as problem:
            return None, problem.message

    def _work_out_terms(self) -> None:
        keys = self.last.keys
        staying = frozenset(
            seat
            for seat in self._staying
            if keys[seat] not in self.moved_on and not self.note_of(keys[seat]).gone
        )
        proposal = self.mine.proposal or self._same_again
        if (staying, proposal) != (self.terms.staying, self.terms.proposal):
            self.terms = Terms(self.last, staying, proposal, self.terms.games)

    def _is_ready(self, key: bytes, charter: Charter | None) -> bool:
        return charter is not None and self.note_of(key).ready == charter.id

    def _has_signed_as_we_have(self, key: bytes) -> bool:
        ours, theirs = self.mine.signed, self.note_of(key).signed
        return bool(ours and theirs and (ours.charter, ours.turns) == (theirs.charter, theirs.turns))

    def _on_record(self, key: bytes) -> NextRoundVote:
        """Return someone's note. One about another round says nothing, but for who plays their seat."""
        note = self._book.notes.get(key)
        if note and note.round == self.last.id:
            return note
        return NextRoundVote(key, 0, self.last.id, autoplay=note.autoplay if note else "")
