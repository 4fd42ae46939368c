"""A seat: one player's secrets, and all that it signs. Bytes in, bytes out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from p2p_fish.actions import LEAVE
from p2p_fish.crypto.group import pack_scalar, parse_scalar
from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity
from p2p_fish.engine.model.moves import IllegalMove, Move, SeatNo
from p2p_fish.engine.run.round import Round
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.table.charter import Charter
from p2p_fish.table.decrypting import HandDecryptor
from p2p_fish.table.going import Going
from p2p_fish.table.log import gossip, readings
from p2p_fish.table.log.carrying_on import CarryingOn
from p2p_fish.table.log.drop_votes import MAX_CALLS
from p2p_fish.table.log.entry import Entry
from p2p_fish.table.log.goodbyes import key_body
from p2p_fish.table.log.log import Log
from p2p_fish.table.message import Flags, Kind, LogPosition, MessageKey, sign
from p2p_fish.table.record import record_of
from p2p_fish.table.result import Outcome, Result, autoplayed, conclude, is_divided
from p2p_fish.table.steps import order
from p2p_fish.table.steps.playing import Heard
from p2p_fish.table.steps.progress import Stage, progress_of, stage_of
from p2p_fish.table.steps.state import Left
from p2p_fish.table.steps.step import Speaker

# Calls kept back from voting, for withdrawing a vote and for seats that leave or cheat.
_SPARE_CALLS = 20


@dataclass(frozen=True)
class Output:
    keep: list[bytes]  # to be stored durably, in this order, first
    send: list[bytes]


class Seat:
    def __init__(
        self, charter: Charter, me: SeatNo, identity: Identity, secret: bytes, saved: Sequence[bytes] = ()
    ) -> None:
        """`secret` is a key and a seed for this game alone. `saved` is all that was given to be kept."""
        self.charter = charter
        self.me = me
        self.hands_on = False  # the player makes even the moves that need no choice
        self.on_autoplay = False  # the computer chooses for its person
        self.resumed = False  # its program was started from a store, which may be a backup
        self.is_backup = False  # a peer has sent it a message of its own that its store lacked
        self.was_absent = False  # its program was ended or suspended, and has taken no step since
        self.walked_off = False  # its program knows that its person has kept the table waiting
        self.log = Log(charter, me)
        self._identity = identity
        self._secret, self._seed = parse_scalar(secret[:32]), secret[32:]
        self._carrying_on = CarryingOn(self.log, me)
        self._going = Going(self.log, me, self._carrying_on)
        self._decryptor = HandDecryptor({me: self._secret})
        self._followed: Entry | None = None
        self._drops: list[Entry] = []  # final ones that the dropped have yet to be told of
        self._chosen: Move | None = None
        self._outcome: Outcome | None = None
        self._concluded_at: tuple[Entry, int] | None = None  # the final head, and how many postscripts
        self._autoplayed: set[SeatNo] = set()
        self._send: list[bytes] = []
        self._passed_on: set[MessageKey] = set()
        self.log.restore(saved)
        self._follow()

    # What comes in and goes out.

    def receive(self, blob: bytes) -> bool:
        """Take a peer's message; True if it is news to pass on. Raises Malformed. Signs nothing."""
        message = self.log.receive(blob)
        self.is_backup |= message is not None and message.seat == self.me
        self._follow()
        if message is None or message.id in self.log.held:
            return message is not None
        # It may only have overtaken the messages that it follows. Pass on a few like that, but no flood.
        epoch, step = self.log.final.place
        near = message.place in (LogPosition(epoch, step + 1), LogPosition(epoch, step + 2))
        if not near or message.slot in self._passed_on:
            return False
        self._passed_on.add(message.slot)
        return True

    def act(self) -> bool:
        """Sign all that is due; True if anything was."""
        before = len(self._send)
        while self._takes_part and self._act_once():
            self._follow()
        return len(self._send) > before

    def accept_ending(self) -> bool:
        """Sign that the others were right to drop us, if we know that they were; True if we did.

        Their result then no longer rests on their word. It is safe to sign before anything is fetched.
        """
        drop = None if self._outcome else self._going.fair_drop(self.walked_off, self.was_absent)
        if drop is None:
            return False
        body = key_body(self._secret) if self.play_is_over else b""
        return self._sign(Kind.ACCEPT, drop.place, drop.head, body)

    def drain(self) -> Output:
        output = Output([message.blob for message in self.log.unsaved], self._send)
        self.log.unsaved, self._send = [], []
        return output

    def reach(self) -> bytes:
        return gossip.reach(self.log)

    def missing(self, reach: bytes) -> list[bytes]:
        """What a peer with that reach lacks. Store all that was drained before sending it."""
        return gossip.missing(self.log, reach)

    def record(self) -> bytes:
        return record_of(self.log)

    # What the player decides.

    @property
    def choices(self) -> list[Move]:
        """The legal moves, if the player must choose one now."""
        if self._chosen or not self._has_the_move or self.stopped or self.has_left or self.result:
            return []
        assert self.round
        if self.round.is_choice(self.me):
            return self.round.moves(self.me)
        chore = self._automatic_move() if self.hands_on else None
        return self.round.moves(self.me) if chore and self.round.is_chore(chore) else []

    def play(self, move: Move) -> None:
        if move not in self.choices:
            raise IllegalMove(Message("move.not-now", "That move can't be made now."))
        self._chosen = move

    def vote(self, seats: Collection[SeatNo]) -> None:
        """Vote to carry on without the computers that run these seats, in place of any earlier vote."""
        out = self.charter.together(seats) & self.roster
        if self.me in out:
            raise FishError(Message("vote.self", "You can't vote yourself out, but you can leave."), LEAVE)
        if out - self._carrying_on.voted_out and self._carrying_on.calls >= MAX_CALLS - _SPARE_CALLS:
            too_many = Message(
                "vote.too-many", "You have called too many votes in this game: wait for the others, or leave."
            )
            raise FishError(too_many, LEAVE)
        self._carrying_on.voted_out = out

    def leave(self) -> None:
        """Say goodbye. It names how far we had come, so that nobody can pass it off as said earlier.

        Once we have acked the end of play it also opens our hand, so a win of ours stands.
        """
        if self.result or self.has_left:
            return
        reached = self._going.head_for_goodbye()
        body = key_body(self._secret) if self.charter.version > 2 and reached.state.play_is_over else b""
        self._sign(Kind.GOODBYE, reached.place, reached.head, body)
        if self._going.can_finish_alone:
            self._carrying_on.voted_out = self.roster - self._carrying_on.own

    # What the player sees: only what is final.

    @property
    def round(self) -> Round | None:
        return self._decryptor.round

    @property
    def dealt(self) -> bool:
        return self.log.final.state.dealt

    @property
    def play_is_over(self) -> bool:
        """From now on, going costs no win."""
        return self.log.final.state.play_is_over

    @property
    def autoplayed(self) -> tuple[SeatNo, ...]:
        return tuple(sorted(self._autoplayed))

    @property
    def step(self) -> int:
        return self.log.final.place.step

    @property
    def head(self) -> bytes:
        return self.log.final.head

    @property
    def last_advance(self) -> bytes:
        """The newest head at which the game moved on, which a stop that drops nobody does not do."""
        entry = self.log.final
        while entry.parent and entry.messages[0].kind is Kind.STOP and not entry.leavers:
            entry = entry.parent
        return entry.head

    @property
    def roster(self) -> frozenset[SeatNo]:
        return self.log.final.roster

    @property
    def stage(self) -> Stage:
        return "over" if self.result else stage_of(self.log.final.state)

    @property
    def progress(self) -> tuple[int, int]:
        return progress_of(self.log.final.state)

    @property
    def waiting_for(self) -> frozenset[SeatNo]:
        final = self.log.final
        if self.result:
            return frozenset()
        if self.stopped:
            return self._carrying_on.waiting_for()
        if final.child:
            return final.roster - final.child.acks.keys()
        return frozenset(order.speakers(final.state)) - final.heard.keys()

    @property
    def stopped(self) -> bool:
        return self.result is None and self._carrying_on.stopped

    @property
    def votes(self) -> dict[SeatNo, frozenset[SeatNo]]:
        return {} if self.result else self._carrying_on.votes()

    @property
    def gone(self) -> frozenset[SeatNo]:
        return self._carrying_on.gone

    @property
    def ready(self) -> frozenset[SeatNo]:
        """The seats that have committed to this game."""
        return frozenset(self.log.chain[0].heard)

    @property
    def has_left(self) -> bool:
        return self._going.has_left

    @property
    def faults(self) -> dict[SeatNo, str]:
        if self._outcome:
            return self._outcome.faults
        return {seat: reason.offence for seat, reason in self.log.evidence.items() if reason.offence}

    @property
    def outcome(self) -> Outcome | None:
        """With the opened hands, once this seat has seen the round to its end."""
        return self._outcome

    @property
    def result(self) -> Result | None:
        if self._outcome:
            return self._outcome.result
        result = self._going.result()
        return result and replace(result, autoplayed=self.autoplayed)

    @property
    def is_out(self) -> bool:
        """Our part in the round ended before the round did."""
        return not self._outcome and self.result is not None

    # The work.

    @property
    def _takes_part(self) -> bool:
        if self._outcome and self._outcome.result.divided:
            return False
        return self._going.can_finish_alone if self.has_left else not self._going.was_dropped

    @property
    def _must_speak(self) -> bool:
        final = self.log.final
        return self.me in order.speakers(final.state) and self.me not in final.heard

    @property
    def _has_the_move(self) -> bool:
        return self.log.final.state.next in (Kind.MOVE, Kind.SEAL) and self._must_speak

    def _act_once(self) -> bool:
        final = self.log.final
        if self._drops:
            drop = self._drops.pop()
            self._sign(Kind.PARTED, drop.place, drop.head)
            return True
        if self.log.read_differently & (final.roster - self.gone):
            return self._sign(Kind.DIFFER, LogPosition(0, 0), self.charter.id)
        if self._carrying_on.stopped:
            if stop := self._carrying_on.next_stop():
                return self._sign(Kind.STOP, LogPosition(stop.epoch, 0), final.head, stop.body)
            return self._ack(self._carrying_on.drop())
        if final.child:
            return self._ack(final.child)
        return self._must_speak and self._speak()

    def _ack(self, entry: Entry | None) -> bool:
        if entry is None:
            return False
        return self._sign(Kind.ACK, entry.place, entry.head, reading=self.log.reading(entry))

    def _speak(self) -> bool:
        final = self.log.final
        move = self._move() if self._has_the_move else None
        if self._has_the_move and move is None:
            return False
        assert final.state.next
        body = self._say(Speaker(final.state, final.head, self.me, self._secret, self._seed, move))
        # Every move is marked alike, or the mark would tell which ones left a choice.
        flags = Flags.AUTOPLAYED if self.on_autoplay and move else Flags.NONE
        reading = readings.of_step(final.state, final.state.next, body)
        return self._sign(final.state.next, final.next_place, final.head, body, flags, reading)

    def _say(self, speaker: Speaker) -> bytes:
        return order.say(speaker)

    def _move(self) -> Move | None:
        assert self.round
        if self._chosen or self.round.is_choice(self.me):
            return self._chosen
        move = self._automatic_move()
        return None if move and self.hands_on and self.round.is_chore(move) else move

    def _automatic_move(self) -> Move | None:
        """Pick by our secret: nobody can foresee it, and a step that is said again shows no second card."""
        assert self.round
        moves, secret = self.round.moves(self.me), pack_scalar(self._secret)
        return min(moves, key=lambda move: digest("pick", secret, repr(move).encode()), default=None)

    def _sign(
        self,
        kind: Kind,
        place: LogPosition,
        head: bytes,
        body: bytes = b"",
        flags: Flags = Flags.NONE,
        reading: bytes = b"",
    ) -> bool:
        """The only place where a seat signs, and it never signs twice for one slot."""
        slot = MessageKey(self.me, kind, place)
        if self.log.in_slot(slot):
            return False
        if self.resumed:
            flags |= Flags.RESUMED
        if kind is Kind.ACK:
            self.was_absent = False
        message = sign(
            self._identity, self.charter.id, slot, head, body, self.charter.version, flags, reading
        )
        self.log.add(message, vouched=True)
        self._send.append(message.blob)
        return True

    def _follow(self) -> None:
        while self._followed and not self.log.is_final(self._followed):
            self._followed = self._followed.parent  # the log has rejoined the ending that everyone signed
        new = self.log.chain[self._followed.place.step + 1 if self._followed else 0 :]
        for entry in new:
            self._decryptor.follow(entry.state)
            self._passed_on.clear()
            self._autoplayed.update(autoplayed([entry]))
            if entry.state.happened:
                self._chosen = None
            if entry.leavers:
                self._drops.append(entry)
        if new and self._has_the_move:
            self._chosen = self._abandoned_move() or self._chosen
        self._followed = self.log.final
        self._conclude()

    def _conclude(self) -> None:
        final, postscripts = self.log.final, self.log.postscripts.values()
        if self._concluded_at != (now := (final, len(postscripts))):
            self._concluded_at = now
            is_over = final.state.next is None or is_divided(final, postscripts)
            self._outcome = conclude(self.log.chain, postscripts) if is_over else None

    def _abandoned_move(self) -> Move | None:
        """A move that a stop broke off, if it is still legal. It was seen, so another would show more."""
        entry = self.log.final
        while entry.parent and isinstance(entry.state.happened, Left | None):
            entry = entry.parent
            _, heard = entry.heard.get(self.me, (None, None))
            if entry.state.next is Kind.MOVE and isinstance(heard, Heard) and self.round:
                move = self._decryptor.said(entry.state, heard.played).in_full
                return move if move in self.round.moves(self.me) else None
        return None
