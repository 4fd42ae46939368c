"""Real seats on a bad network, with failing machines and impatient people. One seed gives one run, exactly.

Until the storm ends, messages are delayed, reordered, duplicated and lost, the network splits, machines crash
on either side of a write to their store, and people vote out whomever they can't hear. Someone may leave,
vanish, or sign two things at once. The promises are checked after every write.
"""

import heapq
import itertools
import random
from collections import Counter
from unittest import mock

from p2p_fish.table.message import Kind, peek, sign
from p2p_fish.table.record import audit
from p2p_fish.table.seat import Seat
from p2p_fish.table.stops import Stop, stop_body
from tests.table.helpers import make_charter, new_secret

GAMES = (
    ("go-fish", lambda players: {"book": "2", "hand": "3"}),
    ("go-fish", lambda players: {"book": "2", "hand": "5"}),
    ("go-fish", lambda players: {"hand": str(46 // players)}),
    ("quartet", lambda players: {"book": "2"}),
    ("go-ticking", lambda players: {"deck": str(8 * players + 4)}),
)
PATIENCE = 4  # seconds of silence before a seat counts as away
TIME_LIMIT = 5000


def simulate(seed):
    """Play one game, raise AssertionError if a promise breaks, and return a count of what happened."""
    # Only here are cards and keys seeded: by replacing the operating system's randomness.
    with mock.patch("random._urandom", random.Random(f"cards {seed}").randbytes):
        return World(seed).run()


class World:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        players = rng.choices(range(2, 7), weights=(3, 10, 6, 2, 1))[0]
        game, rules = rng.choices(GAMES, weights=(6, 4, 4, 1, 2))[0]
        self.charter, identities = make_charter(players, game, rules(players))
        self.now, self.calm_at = 0.0, rng.uniform(20, 90)
        self.loss, self.crashes = rng.choice((0, 0.05, 0.2)), rng.choice((0, 0.005, 0.02))
        self.impatience = rng.choice((0, 0.05, 0.3))
        self.sides = [0] * players
        self.counts = Counter(games=1)
        self._agenda, self._order = [], itertools.count()
        liar = rng.randrange(players) if rng.random() < 0.3 else None
        self.machines = [
            (TwoFacedMachine if me == liar else Machine)(self, me, identity)
            for me, identity in enumerate(identities)
        ]
        self.honest = [machine for machine in self.machines if machine.me != liar]
        for _ in range(rng.randrange(4)):
            self.after(rng.uniform(0, self.calm_at), self.split)
        for machine in rng.sample(self.honest, min(rng.choice((0, 0, 1, 1, 2)), len(self.honest) - 1)):
            self.after(rng.uniform(0, 40), rng.choice((machine.leave, machine.vanish)))

    @property
    def stormy(self):
        return self.now < self.calm_at

    def after(self, delay, action, *args):
        heapq.heappush(self._agenda, (self.now + delay, next(self._order), action, args))

    def split(self):
        self.counts["partitions"] += 1
        self.sides = [self.rng.randrange(2) for _ in self.sides]
        self.after(self.rng.uniform(2, 15), self.heal)

    def heal(self):
        self.sides = [0] * len(self.sides)

    def send(self, sender, receiver, method, *args):
        rng = self.rng
        if self.stormy and (self.sides[sender.me] != self.sides[receiver.me] or rng.random() < self.loss):
            self.counts["messages lost"] += 1
            return
        for _ in range(2 if self.stormy and rng.random() < 0.1 else 1):
            delay = rng.expovariate(10) + (rng.uniform(0, 3) if self.stormy and rng.random() < 0.03 else 0)
            self.after(delay, receiver.deliver, sender, method, args)

    def run(self):
        while not all(machine.done for machine in self.honest):
            self.now, _, action, args = heapq.heappop(self._agenda)
            assert self.now < TIME_LIMIT, "the game did not end"
            action(*args)
        self.check_records()
        return self.counts

    def check(self, machine):
        seat = machine.seat
        heads = [entry.head for entry in seat.log.chain]
        assert heads[: len(machine.heads)] == machine.heads, "a final head was undone"
        machine.heads, machine.roster = heads, seat.roster
        assert not any(other.me in seat.faults for other in self.honest), "an honest seat was blamed"
        for other in self.honest:
            if other.me in machine.roster and machine.me in other.roster:
                both = min(len(heads), len(other.heads))
                assert heads[:both] == other.heads[:both], "seats that keep each other forked"

    def check_records(self):
        finished = {
            m.seat.head: m.seat for m in self.honest if not m.gone and m.seat.log.final.state.next is None
        }
        for seat in finished.values():
            checked = audit(seat.record())
            assert checked.finished
            assert checked.result == seat.result
            assert not any(machine.me in checked.faults for machine in self.honest)
            self.counts["cheats named"] += len(checked.faults)
            self.counts["seats voted out"] += len(checked.result.dropped)
            self.counts["goodbyes"] += len(checked.result.left)
            self.counts["deals cancelled"] += checked.result.cancelled
            self.counts["piles rebuilt"] += sum(
                entry.messages[0].kind is Kind.TAG for entry in seat.log.chain[1:]
            )
            self.counts["votes withdrawn"] += sum(
                entry.messages[0].kind is Kind.STOP and not entry.leavers for entry in seat.log.chain[1:]
            )


class Machine:
    def __init__(self, world, me, identity):
        self.world, self.me, self.identity = world, me, identity
        self.secret, self.saved, self.signed = new_secret(), [], {}
        self.heads, self.roster = [], frozenset(world.charter.seats)
        self.gone = False
        self.boot()
        world.after(world.rng.random(), self.beat)

    def boot(self):
        if not self.gone:
            self.seat = Seat(self.world.charter, self.me, self.identity, self.secret, self.saved)
            self.heard = dict.fromkeys(self.world.charter.seats, self.world.now)
            self.voted_out = set()

    @property
    def done(self):
        return self.gone or (self.seat is not None and self.seat.result is not None)

    @property
    def peers(self):
        return [machine for machine in self.world.machines if machine is not self]

    def vanish(self):
        self.gone, self.seat = True, None

    def leave(self):
        if self.seat:
            self.seat.leave()
            self.work()
        self.vanish()

    def beat(self):
        if self.gone:
            return
        self.world.after(1, self.beat)
        if self.seat:
            self.vote()
            reach = self.seat.reach()
            for peer in self.peers:
                self.world.send(self, peer, Machine.on_reach, reach)
            self.work()

    def vote(self):
        world = self.world
        silent = {me for me, when in self.heard.items() if me != self.me and world.now - when > PATIENCE}
        self.voted_out &= silent
        if world.rng.random() < (world.impatience if world.stormy else 1):
            self.voted_out = silent
        self.seat.vote(self.voted_out)

    def deliver(self, sender, method, args):
        if self.seat:
            self.heard[sender.me] = self.world.now
            method(self, sender, *args)

    def on_reach(self, sender, reach):
        if blobs := self.seat.missing(reach):
            self.world.send(self, sender, Machine.on_messages, blobs)

    def on_messages(self, sender, blobs):
        for blob in blobs:
            self.seat.receive(blob)
        self.work()

    def work(self):
        if choices := self.seat.choices:
            self.seat.play(self.world.rng.choice(choices))
        self.seat.act()
        output = self.seat.drain()
        if not output.keep or self.crashed("before a write"):
            return
        self.saved += output.keep
        self.inspect(output)
        if self.crashed("after a write"):
            return
        for blob, peer in itertools.product(output.send, self.peers):
            self.world.send(self, peer, Machine.on_messages, [self.version_for(peer, blob)])

    def version_for(self, peer, blob):
        return blob

    def inspect(self, output):
        assert set(output.send) <= set(output.keep), "something unsaved was to be sent"
        for message in map(peek, output.send):
            assert self.signed.setdefault(message.slot, message.id) == message.id, (
                "an honest seat signed twice"
            )
        self.world.check(self)

    def crashed(self, when):
        world = self.world
        if not world.stormy or world.rng.random() >= world.crashes:
            return False
        world.counts[f"crashes {when}"] += 1
        self.seat = None
        world.after(world.rng.uniform(0.1, 8), self.boot)
        return True


class TwoFacedMachine(Machine):
    """Now and then signs a second message for the same slot, and shows it to some of the others."""

    def __init__(self, world, me, identity):
        super().__init__(world, me, identity)
        self.twins = {}
        self.fooled = {me for me in world.charter.seats if world.rng.random() < 0.5}

    def inspect(self, output):
        rng = self.world.rng
        for message in map(peek, output.send):
            if rng.random() < (0.5 if message.kind is Kind.STOP else 0.04):
                self.twins[message.blob] = self.twin(message)

    def twin(self, message):
        head, body = message.head, message.body
        if message.kind is Kind.STOP:
            stop = Stop.read(message)
            stayers = {
                me for me in self.world.charter.seats if me == self.me or self.world.rng.random() < 0.7
            }
            body = stop_body(stayers, stop.final, stop.calls + 1, ())
        elif body:
            body = b"\xdc\x00" + bytes([body[0] & 0x0F]) + body[1:]  # the same list, spelled the long way
        elif message.kind is not Kind.GOODBYE:
            head = self.world.rng.randbytes(32)
        return sign(self.identity, message.game, message.slot, head, body).blob

    def version_for(self, peer, blob):
        return self.twins.get(blob, blob) if peer.me in self.fooled else blob
