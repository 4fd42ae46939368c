"""The rounds of one table at this computer: the one on show, and earlier ones that a slow peer asks about."""

import gc
from collections.abc import Callable
from itertools import pairwise

from p2p_fish.crypto.identity import Identity
from p2p_fish.net import limits
from p2p_fish.net.link.frames import LogCursor
from p2p_fish.node import game_files
from p2p_fish.node.history.old_results import corrected
from p2p_fish.node.keys import bot_identity
from p2p_fish.node.seated.local_round import LocalRound, new_round
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.store import SavedRound, SavedTable, Store
from p2p_fish.table.charter import Charter, players_in
from p2p_fish.table.message import peek
from p2p_fish.table.result_json import tallied
from p2p_fish.table.standing import Standing
from p2p_fish.table.wire import Unsupported


class Rounds:
    def __init__(
        self, store: Store, identity: Identity, table: SavedTable, publish: Callable[[list[bytes]], None]
    ) -> None:
        self.people: dict[bytes, str] = {}  # the name of everyone who was ever in a round with us
        self._store = store
        self._identity = identity
        self._table = table
        self._publish = publish
        self._bots: dict[bytes, Identity] = {}
        self._loads = limits.Allowance(limits.PAST_LOADS)
        self._past: dict[bytes, LocalRound] = {}  # the last that were asked about
        self._earlier, latest = store.rounds(table.id)[:-1], store.latest_round(table)
        for saved in (*self._earlier, latest):
            self._meet(saved.charter)
        # Talk is signed for the host's nonce in the first charter, which a latecomer is told instead.
        self.room = table.room or players_in((self._earlier or [latest])[0].charter)[0].nonce
        self.current = self._load(latest)
        self.before = self._standing_before()  # how the evening stood before the round on show

    def _standing_before(self) -> Standing:
        charter = self.current.charter
        if charter.version > 1:
            return charter.standing
        results = [corrected(self._store, saved).result for saved in self._earlier]
        wins = [name for result in results if result for name in tallied(result)]
        return Standing(self.current.saved.number - 1, {name: wins.count(name) for name in wins})

    def begin(self, charter: Charter, agreement: bytes) -> None:
        """Store the next round, and put it on show."""
        last = self.current
        last.commit()
        saved = new_round(charter, self._identity.public, agreement)
        self._table.open = True
        game_files.remember(self._store, self._table.secret, charter.rules.info)
        self._store.save(self._table, saved)
        self._earlier.append(last.saved)
        self._past = {} if self._table.solo else {last.charter.id: last}
        self._meet(saved.charter)
        self.current = self._load(saved)
        self.before = self._standing_before()
        gc.collect()  # a log's entries refer to each other, and take megabytes

    async def work(self) -> bool:
        """Sign, store and send all that is due. Return whether there was anything."""
        return any([await seats.work() for seats in (*self._past.values(), self.current)])

    # What the mesh calls.

    def reach(self) -> LogCursor:
        seats = self.current
        return LogCursor(seats.charter.id, seats.mine.reach(), seats.fetching)

    def missing(self, reach: LogCursor) -> list[bytes] | None:
        if seats := self._find(reach.game):
            return seats.missing(reach.reach)
        return None if any(saved.id == reach.game for saved in self._earlier) else []

    def receive(self, message: bytes) -> bytes | None:
        said = peek(message)
        # A message of a round that we haven't come to is dropped here, and fetched when we do.
        seats = self._find(said.game)
        return seats.machine(said.seat) if seats and seats.receive(message) else None

    def fetched(self, peer: bytes, game: bytes) -> bool:
        seats = self.current
        if counts := seats.fetching and seats.charter.id == game:
            seats.fetched.add(peer)
        return counts

    def agreement_after(self, game: bytes, peer: bytes) -> bytes:
        rounds = [*self._earlier, self.current.saved]
        if peer not in self.current.charter.keys and all(saved.id != game for saved in rounds):
            game = next((saved.id for saved in reversed(rounds) if _seats(saved, peer)), game)
        return next((after.agreement for before, after in pairwise(rounds) if before.id == game), b"")

    def charter_for(self, key: bytes, nonce: bytes) -> bytes:
        charters = (saved.charter for saved in (self.current.saved, *reversed(self._earlier)))
        seats = (each for each in charters if any((p.key, p.nonce) == (key, nonce) for p in players_in(each)))
        return next(seats, b"")

    def _find(self, game: bytes) -> LocalRound | None:
        if game == self.current.charter.id:
            return self.current
        if game not in self._past and (saved := next((s for s in self._earlier if s.id == game), None)):
            if not self._loads.take():
                return None
            if len(self._past) >= limits.PAST_ROUNDS:
                del self._past[next(iter(self._past))]
            try:
                self._past[game] = self._load(saved)
            except Unsupported:
                return None  # its game came from a file, which this run wasn't given
        return self._past.get(game)

    def _meet(self, charter: bytes) -> None:
        players = players_in(charter)
        for player in players:
            if player.runner is None:
                self.people[player.key] = player.name
            elif player.key not in self._bots:
                # A bot's key comes from its nonce in the first round that it plays.
                bot = bot_identity(self._table.secret, player.nonce)
                if bot.public == player.key:
                    self._bots[player.key] = bot

    def _load(self, saved: SavedRound) -> LocalRound:
        charter = Charter.decode(saved.charter, pinned_game)
        ours = [each.key for each in charter.players if each.runner == saved.me]
        identities = {key: self._bots[key] for key in ours if key in self._bots}
        identities[self._identity.public] = self._identity
        return LocalRound(self._store, self._table, charter, identities, saved, self._publish)


def _seats(saved: SavedRound, key: bytes) -> bool:
    return any(player.key == key for player in players_in(saved.charter))
