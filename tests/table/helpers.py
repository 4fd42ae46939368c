"""Whole games in memory: real seats, with a list for a network."""

import contextlib
import random
import secrets
from collections import Counter, deque

import msgpack

from p2p_fish.crypto.group import ORDER, pack_scalar, random_scalar
from p2p_fish.crypto.identity import Identity
from p2p_fish.errors import FishError
from p2p_fish.plugins.catalog import make_rules
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table import record
from p2p_fish.table.charter import Charter, Player
from p2p_fish.table.next_round.terms import Ending, Terms
from p2p_fish.table.result_json import tallied
from p2p_fish.table.seat import Seat

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo")
# Short games: pairs from small hands, and a part deck.
SHORT_FISH = {"book": "2", "hand": "3"}
SHORT_TICKING = {"deck": "34"}


def audit(data):
    return record.audit(data, pinned_game)


def new_secret():
    return pack_scalar(random_scalar()) + secrets.token_bytes(32)


def make_charter(players, game="go-fish", rules=None, runners=None):
    """`runners` makes bots of some seats: it gives the seat that runs each."""
    identities = [Identity(secrets.token_bytes(32)) for _ in range(players)]
    seated = [
        Player(NAMES[seat], me.public, secrets.token_bytes(16), (runners or {}).get(seat))
        for seat, me in enumerate(identities)
    ]
    return Charter.new("Kitchen", make_rules(game, rules or {}), seated), identities


def in_version(version, among):
    """The same table, as the release with that version would have chartered it."""
    charter, identities = among
    _, title, game, rules, players, *rest = msgpack.unpackb(charter.encode())
    of_each, in_all = {1: (5, 3), 2: (6, 8), 3: (6, None)}[version]
    terms = [version, title, game, rules, [player[:of_each] for player in players], *rest[:in_all]]
    return Charter.decode(msgpack.packb(terms), pinned_game), identities


class Table:
    """`kinds` puts a modified seat in place of an honest one. Seats in `away` hear and say nothing."""

    def __init__(self, players=3, game="go-fish", rules=None, kinds=None, seed=0, among=None):
        self.charter, self.identities = among or make_charter(players, game, rules)
        self.secrets = [new_secret() for _ in self.identities]
        self.kinds = kinds or {}
        self.saved = [[] for _ in self.identities]
        self.seats = [self._seat(me) for me in self.charter.seats]
        self.away = set()
        self.rng = random.Random(seed)
        self.queue = deque()

    def _seat(self, me):
        kind = self.kinds.get(me, Seat)
        return kind(self.charter, me, self.identities[me], self.secrets[me], self.saved[me])

    def fork(self, me, step):
        """An unmodified seat whose copy of the log was cut after that step."""
        kept = [
            message.blob
            for entry in self.seats[me].log.chain[1 : step + 1]
            for message in entry.all_messages()
        ]
        return Seat(self.charter, me, self.identities[me], self.secrets[me], kept)

    def restart(self, me):
        self.seats[me] = self._seat(me)

    @property
    def here(self):
        return [seat for seat in self.seats if seat.me not in self.away]

    @property
    def honest(self):
        return [seat for seat in self.here if seat.me not in self.kinds]

    def flush(self, seat):
        output = seat.drain()
        self.saved[seat.me] += output.keep
        for blob in output.send:
            for other in self.here:
                if other is not seat:
                    self.queue.append((other.me, self.route(seat, other, blob)))

    def route(self, sender, receiver, blob):
        return sender.version_for(receiver.me, blob) if hasattr(sender, "version_for") else blob

    def leave(self, *leavers):
        for me in leavers:
            self.seats[me].leave()
            self.seats[me].act()
            self.flush(self.seats[me])
        self.away.update(leavers)

    def drop(self, *silent):
        self.away.update(silent)
        for seat in self.here:
            seat.vote(self.away)

    def tick(self):
        """Do one small thing; False if nothing is left to do."""
        if self.queue:
            me, blob = self.queue.popleft()
            if me not in self.away:
                self.seats[me].receive(blob)
                self.seats[me].act()
                self.seats[me].accept_ending()
                self.flush(self.seats[me])
            return True
        for seat in self.here:
            if seat.choices:
                seat.play(self.choose(seat))
            if seat.act() or seat.accept_ending():
                self.flush(seat)
                return True
        return self.gossip()

    def choose(self, seat):
        return self.rng.choice(seat.choices)

    def gossip(self):
        news = False
        for sender in self.honest:
            for receiver in self.here:
                for blob in sender.missing(receiver.reach()):
                    news |= receiver.receive(blob)
                self.flush(receiver)
        return news

    def run(self, until=lambda: False):
        """Play on until that holds, which is then the answer, or until nothing more happens."""
        while not until():
            if not self.tick():
                return False
        return True

    def finish(self):
        """Play to the end, see that the honest seats and the audit all agree, and return the audit."""
        self.run()
        first = self.honest[0]
        checked = audit(first.record())
        assert checked.finished
        for seat in self.honest:
            assert (seat.stage, seat.head, seat.result) == ("over", checked.head, checked.result)
        return checked


def next_charter(seat):
    """The same again, as this seat would derive it; None if it is out, or too few are left."""
    ending = Ending.of(seat, seat.charter.standing)
    with contextlib.suppress(FishError):
        return ending and Terms.unchanged(seat.charter, ending.stayers).charter(ending)
    return None


def asks(seat):
    return sum(event.kind == "ask" for event in seat.round.events) if seat.round else 0


def assert_cards_conserved(table, checked):
    """With every key opened: pile, hands and laid cards make up the deck, as the events tell."""
    state = table.honest[0].log.final.state
    opened, rules = dict(state.opened), state.charter.rules
    hands = {
        seat: [state.faces.read(x, cipher) for cipher in state.hands[seat]] for seat, x in opened.items()
    }
    pile = [
        state.faces.read(sum(opened.values()) % ORDER, cipher) for cipher in state.pile[: state.game.pile]
    ]
    laid = [card for event in checked.events if event.kind == "lay" for card in event.cards]
    cards = [*pile, *laid, *(card for hand in hands.values() for card in hand)]
    assert len(cards) == len(set(cards)) == int(rules.values.get("deck", len(rules.deck.cards)))
    for seat, hand in hands.items():
        told = Counter()
        for event in checked.events:
            if (event.kind, seat) in (("deal", event.player), ("draw", event.player), ("give", event.target)):
                told.update(event.cards)
            elif event.kind in ("give", "lay") and event.player == seat:
                told.subtract(event.cards)
        assert told == Counter(hand)


def counts(result):
    """Whether a tally takes all of its winners."""
    return not result.one_sided and tallied(result.as_json(NAMES)) == [NAMES[seat] for seat in result.winners]
