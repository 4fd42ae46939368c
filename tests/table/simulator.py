"""Real seats on a bad network, with failing machines and impatient people. One seed gives one run, exactly.

Until the storm ends, messages are delayed, reordered, duplicated and lost, the network splits, machines crash
on either side of a write to their store, and people vote out whomever they can't hear. Machines also crash
as the charter arrives, and at the last step. Someone may leave or vanish at any step, and one or two may be
hostile. Between the last move and the last opening, machines also lose their links, are suspended, are put
back from a backup, leave and vanish. The promises are checked after every write.
"""

import contextlib
import functools
import heapq
import itertools
import random
from collections import Counter
from importlib.resources import files
from pathlib import Path
from unittest import mock

from p2p_fish.bots.levels import make_bot
from p2p_fish.plugins.catalog import find_game
from p2p_fish.table.log import log
from p2p_fish.table.log.evidence import equivocators
from p2p_fish.table.message import Kind
from p2p_fish.table.steps import order
from tests.games.files import FACE_DOWN_PATHS
from tests.table.helpers import audit, counts, in_version, make_charter
from tests.table.hostile import Hostile, Liar, TwoFaced
from tests.table.machines import Machine

EXAMPLE = str(files("p2p_fish.plugins.examples") / "crazy_eights.py")
TURNOVER = str(Path(__file__).parents[2] / "protocol" / "vectors" / "turnover.py")
GOOFSPIEL, EUCHRE, CUCKOO, MEDLEY = map(str, FACE_DOWN_PATHS)
# A game, house rules that keep it short for so many players, and about how many steps it then takes.
GAMES = (
    ("go-fish", lambda players: {"book": "2", "hand": str(42 // players)}, 50),
    ("go-fish", lambda players: {"hand": str(48 // players)}, 35),
    ("quartet", lambda players: {"book": "2"}, 70),
    ("go-ticking", lambda players: {"deck": str(8 * players + 2)}, 35),
    ("old-maid", lambda _: {}, 110),
    ("tic-maid", lambda _: {}, 90),
    ("memory", lambda _: {"cards": "12"}, 50),
    ("tic-memory", lambda _: {"cards": "12"}, 50),
    ("war", lambda _: {"battles": "4"}, 30),
    ("tic-war", lambda _: {"battles": "3"}, 30),
    (EXAMPLE, lambda _: {}, 80),
    (TURNOVER, lambda _: {}, 45),
    (MEDLEY, lambda _: {"deals": "1"}, 35),
    (MEDLEY, lambda _: {"deals": "2"}, 70),
    (GOOFSPIEL, lambda _: {"cards": "3"}, 25),
    (CUCKOO, lambda _: {"deals": "2"}, 30),
    (EUCHRE, lambda _: {"deals": "1"}, 45),
)
FIRST_RELEASE = "go-fish", "quartet", "go-ticking"
TIME_LIMIT = 3000


def simulate(seed):
    """Play one game, raise AssertionError if a promise breaks, and return a count of what happened."""
    # Only here are cards and keys seeded: by replacing the operating system's randomness.
    with mock.patch("random._urandom", random.Random(f"cards {seed}").randbytes), each_check_made_once():
        return World(seed).run()


@contextlib.contextmanager
def each_check_made_once():
    """All the seats and audits share this process, and would check the very same signatures and proofs."""
    hear, checked = order.hear, {}

    def hear_once(state, place, message, vouched):
        key = message.id, vouched and (message.id, False) not in checked  # an id covers the head
        if key not in checked:
            checked[key] = hear(state, place, message, vouched)
        return checked[key]

    signed_by = functools.cache(log.signed_by)
    with mock.patch.object(order, "hear", hear_once), mock.patch.object(log, "signed_by", signed_by):
        yield


class World:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        game, rules, self.usual_steps = GAMES[seed % len(GAMES)]
        kind = find_game(game)
        players = rng.choices(range(2, 7), weights=(14, 26, 8, 1, 1))[0]
        game, players = kind.name, max(min(players, kind.players[-1]), kind.players[0])
        runners = {players - 1: rng.randrange(players - 1)} if players > 2 and rng.random() < 0.3 else {}
        among = make_charter(players, game, rules(players), runners)
        cheats = rng.choice(
            ((), (), (TwoFaced,), (Hostile,), (Hostile,), (Hostile,), (Liar,), (Hostile, Hostile))
        )
        is_old = game in FIRST_RELEASE and Hostile not in cheats and rng.random() < 0.5
        version = rng.choice((1, 2)) if is_old else 3
        self.charter, self.identities = in_version(version, among)
        self.people = sorted(self.charter.people(self.charter.seats))
        self.now, self.calm_at = 0.0, rng.uniform(20, 90)
        self.loss, self.crashes = rng.choice((0, 0.05, 0.2)), rng.choice((0, 0.005, 0.02))
        self.lobby_crashes, self.last_crashes = rng.choice((0, 0, 0.2)), rng.choice((0, 0.3))
        self.impatience = rng.choice((0, 0.05, 0.3))
        self.sides = [0] * players
        self.counts = Counter({"games": 1, f"games of {game}": 1, f"games in version {version}": 1})
        self.audits = []
        self.records = []  # of seats that have since left, or lost their store
        self._agenda, self._order = [], itertools.count()
        self._seat_everyone(cheats)
        for _ in range(rng.randrange(4)):
            self.after(rng.uniform(0, self.calm_at), self.split)

    def _seat_everyone(self, cheats):
        rng = self.rng
        kinds = dict(zip(rng.sample(self.people, len(self.people) - 1), cheats, strict=False))
        self.hostile = set(kinds)
        self.machines = [kinds.get(me, Machine)(self, me) for me in self.people]
        self.honest = [machine for machine in self.machines if machine.me not in kinds]
        self.honest_seats = self.charter.together([machine.me for machine in self.honest])
        host, *guests = self.machines
        host.charter = self.charter.encode()
        host.boot()
        for guest in guests:
            self.send(host, guest, "on_start", host.charter)
        for machine in rng.sample(self.honest, min(rng.choice((0, 0, 1, 1, 2)), len(self.honest) - 1)):
            machine.goes_at = rng.randrange(self.usual_steps), rng.choice((machine.leave, machine.vanish))
        if self.charter.version > 2:
            for count, machine in enumerate(rng.sample(self.honest, min(rng.randrange(3), len(self.honest)))):
                mishaps = [machine.lose_the_link, machine.be_suspended]
                if not count:
                    mishaps += [machine.be_restored, rng.choice((machine.leave, machine.vanish))]
                machine.mishap = rng.randrange(3), rng.choice(mishaps)

    @property
    def stormy(self):
        return self.now < self.calm_at

    def after(self, delay, action, *args):
        heapq.heappush(self._agenda, (self.now + delay, next(self._order), action, args))

    def choose(self, seat, choices):
        if "memory" in self.charter.rules.game:  # at random it takes three times as long
            return make_bot("normal", self.rng).move(seat.round.view(seat.me))
        return self.rng.choice(choices)

    def split(self):
        self.counts["partitions"] += 1
        self.sides = [self.rng.randrange(2) for _ in self.sides]
        self.after(self.rng.uniform(2, 15), self.heal)

    def heal(self):
        self.sides = [0] * len(self.sides)

    def send(self, sender, receiver, method, *args):
        rng = self.rng
        if self.now < max(sender.cut_off_until, receiver.cut_off_until):
            return
        if self.stormy and (self.sides[sender.me] != self.sides[receiver.me] or rng.random() < self.loss):
            self.counts["messages lost"] += 1
            return
        for _ in range(2 if self.stormy and rng.random() < 0.1 else 1):
            delay = rng.expovariate(10) + (rng.uniform(0, 3) if self.stormy and rng.random() < 0.03 else 0)
            self.after(delay, receiver.deliver, sender, method, args)

    def run(self):
        while not self.is_settled() and not self.never_began():
            self.now, _, action, args = heapq.heappop(self._agenda)
            assert self.now < TIME_LIMIT, "the game did not end"
            action(*args)
        self.check_records()
        self.check_forgeries()
        self.check_that_verified_records_agree()
        return self.counts

    def is_settled(self):
        """Every honest seat has a result, and those that keep each other have heard the same last words."""
        if not all(machine.done for machine in self.honest):
            return False
        ended = [m.seat for m in self.honest if m.seat and m.seat.log.final.state.next is None]
        return all(
            one.result == other.result
            for one, other in itertools.combinations(ended, 2)
            if one.me in other.roster and other.me in one.roster
        )

    def never_began(self):
        """All who had the charter have gone, so the others never left the lobby."""
        return not any(machine.charter and not machine.gone for machine in self.machines)

    def check(self, machine):
        """The promises that hold at every moment."""
        chain, before = list(machine.seat.log.chain), machine.chain
        if before and (len(chain) < len(before) or not same_so_far(chain, before)):
            alone = before[-1].roster <= machine.own
            assert machine.seat.log.rejoined and alone, "a final head was undone"
            self.counts["lone endings given up"] += 1
        machine.chain = chain
        assert self.honest_seats.isdisjoint(machine.seat.faults), "an honest seat was blamed"
        for other in self.honest:
            if other.chain and other.me in chain[-1].roster and machine.me in other.chain[-1].roster:
                assert same_so_far(chain, other.chain), "seats that keep each other forked"

    def check_records(self):
        """The audit finds what each honest seat did."""
        ended = [m for m in self.honest if m.seat and m.seat.log.final.state.next is None]
        for record in self.records:
            self.audited(record)
        for seat in {machine.seat.head: machine.seat for machine in ended}.values():
            checked = self.audited(seat.record())
            assert checked.finished and checked.result == seat.result
            kinds = [entry.messages[0].kind for entry in seat.log.chain[1:]]
            self.counts["cheats named"] += len(checked.faults)
            self.counts["seats voted out"] += len(checked.result.dropped)
            self.counts["goodbyes"] += len(checked.result.left)
            self.counts["deals cancelled"] += checked.result.cancelled
            self.counts["endings verified"] += checked.result.verified
            self.counts["endings one-sided"] += checked.result.one_sided
            self.counts["endings accepted by a dropped seat"] += any(
                each.kind is Kind.ACCEPT for each in seat.log.postscripts.values()
            )
            for kind in (Kind.SEAL, Kind.DELIVER):
                self.counts[f"steps of the kind {kind}"] += kinds.count(kind)
            self.counts["piles rebuilt"] += kinds.count(Kind.TAG)

    def check_forgeries(self):
        for forger in self.machines:
            if isinstance(forger, Hostile) and forger.last_log:
                last = forger.last_log.final.place.step
                for step in (self.rng.randint(0, last), max(0, last - 1)):
                    forger.fork(forger.me, step)
                for record in forger.forged:
                    result = self.audited(record).result
                    self.counts["forged records"] += 1
                    self.counts["forged records that verify"] += result.verified

    def check_that_verified_records_agree(self):
        verified = [each for each in self.audits if each.result.verified and self.charter.version > 2]
        for one, other in itertools.combinations(verified, 2):
            self.counts["pairs of verified records with different heads"] += one.head != other.head
            assert one.result.winners == other.result.winners, "two verified records name different winners"
        both = equivocators(message for each in self.audits for message in each.messages)
        assert self.honest_seats.isdisjoint(both), "an honest seat signed two histories"

    def audited(self, record):
        """No record blames an honest seat, or contradicts one's result without saying on whose word."""
        checked = audit(record)
        result = checked.result
        assert self.honest_seats.isdisjoint((*checked.faults, *result.barred)), "an honest seat was blamed"
        self.audits.append(checked)
        lies = {lie for machine in self.machines if isinstance(machine, Liar) for lie in machine.lies}
        assert lies.isdisjoint(each.id for each in checked.messages), "a false proof was taken"
        if not result.winners or not (result.verified or counts(result)) or self.charter.version > 2:
            return checked
        for machine in self.honest:
            ended = machine.seat and machine.seat.log.final.state.next is None
            if ended and machine.seat.result.winners != result.winners and not machine.seat.result.one_sided:
                assert result.signed_by and machine.me in result.dropped, "a record contradicts a result"
        return checked


def same_so_far(one, other):
    """Whether two chains agree as far as the shorter goes. A head hashes all that came before it."""
    both = min(len(one), len(other))
    return one[both - 1].head == other[both - 1].head
