"""A computer in the fault simulator: a person's seat and their bots, one store, and a network that fails."""

import itertools

from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter
from p2p_fish.table.message import peek
from p2p_fish.table.seat import Seat
from p2p_fish.table.wire import Malformed
from tests.table.helpers import new_secret

PATIENCE = 4  # seconds of silence before a computer counts as away
STALL = 12  # seconds for which one that is present may hold up the game


class Machine:
    def __init__(self, world, me):
        self.world, self.me = world, me
        self.own = world.charter.together({me})
        self.secrets = {seat: new_secret() for seat in sorted(self.own)}
        self.charter = None  # as stored; until then it is in the lobby
        self.saved, self.signed_ids = {seat: [] for seat in self.own}, {}
        self.chain = []
        self.gone = False
        self.cut_off_until = self.asleep_until = self.silent_until = 0.0
        self.is_backup = False
        self.mishap = None  # what happens to it once it has acked the last move, and at which step from there
        self.goes_at = None  # a step, and the way in which it goes there
        self.boot()
        world.after(world.rng.random(), self.beat)

    def boot(self):
        self.up, self.seats = not self.gone, []
        self.heard = dict.fromkeys(self.world.people, self.world.now)
        self.voted_out, self.awaited = set(), {}
        if self.up and self.charter:
            charter, identities = Charter.decode(self.charter, pinned_game), self.world.identities
            for me, secret in self.secrets.items():
                self.seats.append(Seat(charter, me, identities[me], secret, self.saved[me]))
            for seat in self.seats:
                seat.resumed = seat.was_absent = self.is_backup or bool(self.saved[seat.me])
            self.swap_notes()

    @property
    def seat(self):
        return next((seat for seat in self.seats if seat.me == self.me), None)

    @property
    def done(self):
        return self.gone or (self.seat is not None and self.seat.result is not None)

    @property
    def peers(self):
        return [machine for machine in self.world.machines if machine is not self]

    def vanish(self):
        self.gone, self.up, self.seats = True, False, []

    def leave(self):
        self.goes_at = self.mishap = None
        for seat in self.seats:
            seat.leave()
        self.work()
        if self.seat:
            self.world.records.append(self.seat.record())
        self.vanish()

    def lose_the_link(self):
        self.cut_off_until = self.world.now + self.world.rng.uniform(1, 25)

    def be_suspended(self):
        self.asleep_until = self.world.now + self.world.rng.uniform(1, 25)
        for seat in self.seats:
            seat.was_absent = True

    def be_restored(self):
        """Its store is put back as it was at some earlier time. It may not wait to hear what it has lost."""
        rng = self.world.rng
        self.world.records.append(self.seat.record())
        share = rng.choice((rng.random(), 0.97))
        self.saved = {me: blobs[: int(share * len(blobs))] for me, blobs in self.saved.items()}
        self.is_backup, self.chain, self.signed_ids = True, [], {}
        self.silent_until = self.world.now + rng.choice((0, 6))
        if rng.random() < 0.5:
            self.lose_the_link()
        self.boot()

    def meet_with_mishap(self):
        """Return whether it did, just now."""
        log, (steps, mishap) = self.seat.log, self.mishap
        ending = [each for each in (*log.chain[-4:], log.final.child) if each and each.state.play_is_over]
        if len(ending) <= steps or self.seat.result:
            return False
        self.mishap = None
        self.world.counts[f"at the end, seats that {mishap.__name__.replace('_', ' ')}"] += 1
        mishap()
        return True

    @property
    def awake(self):
        return self.up and self.world.now >= self.asleep_until

    def beat(self):
        if self.gone:
            return
        self.world.after(1, self.beat)
        if not self.awake:
            return
        if self.seat:
            self.vote()
        reach = self.seat and self.seat.reach()
        for peer in self.peers:
            self.world.send(self, peer, "on_reach", reach)
        self.work()

    def vote(self):
        world = self.world
        silent = {me for me, when in self.heard.items() if me != self.me and world.now - when > PATIENCE}
        self.voted_out &= silent | world.hostile
        if world.rng.random() < (world.impatience if world.stormy else 1):
            self.voted_out |= silent | self.stalling()
        for seat in self.seats:
            seat.vote(self.voted_out)

    def stalling(self):
        """The hostile computers that our table has long waited for, or that a fellow player has voted out.

        People never vote against an honest computer that is present, so a deadlock among those shows.
        """
        now, seat, people = self.world.now, self.seat, self.world.charter.people
        self.awaited = {me: self.awaited.get(me, now) for me in people(seat.waiting_for)}
        named = {me for voter, out in seat.votes.items() if voter in self.world.honest_seats for me in out}
        late = {me for me, since in self.awaited.items() if now - since > STALL}
        return (late | named) & self.world.hostile - {self.me}

    def deliver(self, sender, method, args):
        if self.awake:
            self.heard[sender.me] = self.world.now
            getattr(self, method)(sender, *args)

    def on_reach(self, sender, reach):
        if self.seat and reach is None:
            self.world.send(self, sender, "on_start", self.charter)
        elif self.seat and (blobs := self.seat.missing(reach)):
            self.world.send(self, sender, "on_messages", blobs)

    def on_start(self, sender, charter):
        if not self.charter and not self.crashed("in the lobby", self.world.lobby_crashes):
            self.charter = charter
            if not self.crashed("in the lobby", self.world.lobby_crashes):
                self.boot()

    def on_messages(self, sender, blobs):
        for blob, seat in itertools.product(blobs, self.seats):
            try:
                seat.receive(blob)
            except Malformed:
                assert sender.me in self.world.hostile, "an honest seat sent what no seat may"
        self.work()

    def swap_notes(self):
        pairs = list(itertools.permutations(self.seats, 2))
        while sum(taker.receive(blob) for giver, taker in pairs for blob in giver.missing(taker.reach())):
            pass

    def work(self):
        if self.seat and self.goes_at and self.seat.step >= self.goes_at[0]:
            self.goes_at[1]()
        while self.awake and self.seats and (sent := self.sign_and_store()):
            if self.mishap and self.world.rng.random() < 0.5 and self.meet_with_mishap():
                self.swap_notes()  # what it has just signed is stored, and not yet sent
                return
            for blob, peer in itertools.product(sent, self.peers):
                self.world.send(self, peer, "on_messages", [self.version_for(peer, blob)])
            for blob, seat in itertools.product(sent, self.seats):
                seat.receive(blob)
            if self.mishap and self.meet_with_mishap():
                return

    def sign_and_store(self):
        """Return what may be sent, which is nothing after a crash."""
        world = self.world
        for seat in self.seats if world.now >= self.silent_until else ():
            seat.accept_ending()
            if choices := seat.choices:
                seat.play(world.choose(seat, choices))
            seat.act()
        outputs = {seat.me: seat.drain() for seat in self.seats}
        last = self.seat.play_is_over
        when, chance = ("at the last step", world.last_crashes) if last else ("in play", world.crashes)
        if not any(output.keep for output in outputs.values()) or self.crashed(when, chance):
            return []
        for me, output in outputs.items():
            self.saved[me] += output.keep
            self.inspect(output)
        return [] if self.crashed(when, chance) else [blob for out in outputs.values() for blob in out.send]

    def version_for(self, peer, blob):
        return blob

    def inspect(self, output):
        assert set(output.send) <= set(output.keep), "something unsaved was to be sent"
        for message in map(peek, output.send):
            first = self.signed_ids.setdefault(message.slot, message.id)
            assert first == message.id, "an honest seat signed twice"
        self.world.check(self)

    def crashed(self, when, chance):
        world = self.world
        if (when == "in play" and not world.stormy) or world.rng.random() >= chance:
            return False
        world.counts[f"crashes {when}"] += 1
        if when == "at the last step":
            world.last_crashes *= 0.7  # so that the game does end
        self.up, self.seats = False, []
        world.after(world.rng.uniform(0.1, 8), self.boot)
        return True
