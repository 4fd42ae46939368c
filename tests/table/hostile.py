"""The fault simulator's cheats. They sign correctly, and play honestly between their tricks."""

import contextlib

from p2p_fish.errors import FishError
from p2p_fish.table.log.drop_votes import MAX_CALLS, MAX_EPOCH, DropVote, stop_body
from p2p_fish.table.message import Flags, Kind, LogPosition, MessageKey, peek, sign
from p2p_fish.table.seat import Seat
from p2p_fish.table.wire import Malformed
from tests.table.machines import Machine


class Dishonest(Machine):
    def inspect(self, output):
        """No promise is made to a cheat."""

    def vote(self):
        with contextlib.suppress(FishError):  # its own tricks may have used up its calls
            super().vote()

    def sign_and_store(self):
        try:
            return super().sign_and_store()
        except Malformed:  # its own tricks have used up its epochs
            self.vanish()
            return []

    def some_computers(self):
        """Our own seats, and those of some others."""
        others = [me for me in self.world.people if self.world.rng.random() < 0.7]
        return self.world.charter.together([self.me, *others])

    def signed(self, seat, kind, place, head, body=b"", reading=b""):
        charter = self.world.charter
        slot = MessageKey(seat, kind, LogPosition(*place))
        flags = self.world.rng.choice((Flags.NONE, Flags.NONE, Flags.RESUMED))
        return sign(
            self.world.identities[seat], charter.id, slot, head, body, charter.version, flags, reading
        )


class TwoFaced(Dishonest):
    """Now and then signs a second message for the same slot, and shows it to some of the others."""

    def __init__(self, world, me):
        super().__init__(world, me)
        self.twins = {}
        self.fooled = {me for me in world.people if world.rng.random() < 0.5}

    def inspect(self, output):
        for message in map(peek, output.send):
            if self.world.rng.random() < (0.5 if message.kind is Kind.STOP else 0.04):
                self.twins[message.blob] = self.twin(message).blob

    def twin(self, message):
        head, body = message.head, message.body
        if message.kind is Kind.STOP:
            stop = DropVote.read(message)
            body = stop_body(self.some_computers(), stop.final, stop.calls + 1, ())
        elif body:
            body = b"\xdc\x00" + bytes([body[0] & 0x0F]) + body[1:]  # the same list, spelled the long way
        elif message.kind is not Kind.GOODBYE:
            head = self.world.rng.randbytes(32)
        return self.signed(*message.slot, head, body, message.reading)

    def version_for(self, peer, blob):
        return self.twins.get(blob, blob) if peer.me in self.fooled else blob


class Liar(Dishonest):
    """From some step on, sends a message with a changed bit in its last proof, in place of the true one."""

    PROVED = Kind.SHARE, Kind.FLIP, Kind.MIX, Kind.HAND, Kind.DELIVER, Kind.UNSEAL, Kind.MOVE, Kind.SHUFFLE

    def __init__(self, world, me):
        super().__init__(world, me)
        self.from_step = world.rng.randrange(world.usual_steps)
        self.lies, self.twins = set(), {}

    def inspect(self, output):
        for message in map(peek, output.send):
            body = message.body
            if message.kind in self.PROVED and message.place.step >= self.from_step and len(body) > 100:
                body = body[:-9] + bytes([body[-9] ^ 1]) + body[-8:]
                lie = self.signed(*message.slot, message.head, body, message.reading)
                self.twins[message.blob] = lie.blob
                self.lies.add(lie.id)
                self.world.counts[f"lies in a step of the kind {message.kind}"] += 1

    def version_for(self, peer, blob):
        return self.twins.get(blob, blob)


class Hostile(Dishonest):
    """Sends some of the others random stops, acks, partings, goodbyes and floods, and forks old heads."""

    def __init__(self, world, me):
        super().__init__(world, me)
        rng = world.rng
        tricks = self.stop, self.ack, self.parting, self.goodbye, self.accept, self.flood, self.fork
        self.tricks = rng.sample(tricks, rng.randint(1, 4))
        self.from_step, self.left = rng.randrange(world.usual_steps), rng.choice((1, 3, 12))
        self.last_log = None
        self.forged = []  # records

    def work(self):
        rng = self.world.rng
        if self.seat:
            self.last_log = log = self.seat.log
            due = self.seat.step >= self.from_step or log.final.state.play_is_over
            if due and self.left and rng.random() < 0.1:
                self.left -= 1
                self.play_trick(rng.choice(self.tricks))
        super().work()

    def play_trick(self, trick):
        world = self.world
        world.counts[f"hostile {trick.__name__}s"] += 1
        blobs = trick(world.rng.choice(sorted(self.own)))
        for peer in self.peers:
            if world.rng.random() < 0.7:
                world.send(self, peer, "on_messages", blobs)
            if world.rng.random() < 0.1:
                blobs = trick(self.me)

    def entry(self):
        """Mostly a head that is being agreed on or has just been, and sometimes any."""
        log, rng = self.last_log, self.world.rng
        recent = [*log.chain[-2:], log.final, log.final.child or log.final, *list(log.drops.values())[-2:]]
        return rng.choice(recent if rng.random() < 0.8 else list(log.entries.values()))

    def head_of(self, entry):
        return entry.head if self.world.rng.random() < 0.9 else self.world.rng.randbytes(32)

    def stop(self, seat, epoch=None, base=None):
        log, rng, base = self.last_log, self.world.rng, base or self.entry()
        newest = max((stop.epoch for stop in log.stops.latest.values()), default=0)
        epoch = epoch or newest + rng.choice((0, 1, 1, 1, 2, rng.randrange(MAX_EPOCH)))
        reasons = [message for reason in log.goodbyes.values() for message in reason.messages]
        cites = rng.choice(((), (), reasons, rng.sample(list(log.held.values()), min(len(log.held), 2))))
        body = stop_body(self.some_computers(), base.place, rng.choice((0, 1, 5, MAX_CALLS)), cites)
        return [self.signed(seat, Kind.STOP, (epoch, 0), self.head_of(base), body).blob]

    def ack(self, seat, kind=Kind.ACK):
        entry = self.entry()
        return [
            self.signed(seat, kind, entry.place, self.head_of(entry), b"", self.last_log.reading(entry)).blob
        ]

    def parting(self, seat):
        return self.ack(seat, Kind.PARTED)

    def goodbye(self, seat):
        return self.ack(seat, Kind.GOODBYE)

    def accept(self, seat):
        return self.ack(seat, Kind.ACCEPT)

    def flood(self, seat):
        rng = self.world.rng
        if rng.random() < 0.5:
            epochs = rng.sample(range(1, MAX_EPOCH + 1), 40)
            return [blob for epoch in epochs for blob in self.stop(seat, epoch, self.last_log.final)]
        kinds = rng.choices([Kind.MOVE, Kind.ACK, Kind.SHARE], k=30)
        body = bytes(rng.choice((0, 60_000)))
        return [
            self.signed(seat, kind, (0, 900 + n), rng.randbytes(32), body).blob
            for n, kind in enumerate(kinds)
        ]

    def fork(self, _, step=None):
        """Cut the log, take up any goodbyes, vote the rest out, and keep the record of what comes of it."""
        world, log = self.world, self.last_log
        if step is None:
            step = min(self.entry().place.step, log.final.place.step)
        kept = [message.blob for entry in log.chain[1 : step + 1] for message in entry.all_messages()]
        kept += [message.blob for reason in log.goodbyes.values() for message in reason.messages]
        kept = [
            blob for blob in kept if peek(blob).kind is not Kind.GOODBYE or peek(blob).seat not in self.own
        ]
        seats = [Seat(world.charter, me, world.identities[me], key, kept) for me, key in self.secrets.items()]
        sent = []
        for seat in seats:
            with contextlib.suppress(FishError):  # its own tricks may have used up its calls
                seat.vote(set(world.charter.seats) - self.own)
        # With a bot, the game could go on for long. The first steps are enough to show to the others.
        while len(sent) < 20 and any([seat.act() for seat in seats]):  # noqa: C419 (every seat must act)
            for blob in [blob for seat in seats for blob in seat.drain().send]:
                sent.append(blob)
                for seat in seats:
                    seat.receive(blob)
        self.forged.append(seats[0].record())
        return sent
