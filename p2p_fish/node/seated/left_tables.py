"""The stored rounds of tables that we aren't at, for a player who comes back to one and lacks its end."""

import contextlib
from itertools import pairwise

from msgspec.structs import replace

from p2p_fish.net import limits
from p2p_fish.net.link.frames import LogCursor
from p2p_fish.net.mesh.ending_server import Parcel
from p2p_fish.node.seated.session import Session
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.store import SavedRound, Store
from p2p_fish.table.charter import Charter, players_in
from p2p_fish.table.log import gossip
from p2p_fish.table.log.log import Log
from p2p_fish.table.message import Kind, peek
from p2p_fish.table.result import conclude
from p2p_fish.table.wire import Unsupported


class LeftTables:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._log: Log | None = None  # the last that was asked about
        self._loads = limits.Allowance(limits.OLD_ROUNDS)

    def parcel(self, table: bytes, caller: bytes) -> Parcel | None:
        """Return what we have for someone who played at this table with us."""
        kept = self._store.table(table)
        rounds = self._store.rounds(table) if kept else []
        theirs = [saved for saved in rounds if any(each.key == caller for each in players_in(saved.charter))]
        if not kept or not theirs:
            return None
        following = {before.id: after.agreement for before, after in pairwise(rounds)}

        def missing(reach: LogCursor) -> list[bytes]:
            log = next((self._load(saved) for saved in theirs if saved.id == reach.game), None)
            return gossip.missing(log, reach.reach) if log else []

        def take(message: bytes) -> None:
            said = peek(message)
            if said.kind in (Kind.ACCEPT, Kind.OPEN):
                for saved in (each for each in theirs if each.id == said.game and each.result):
                    self._add_postscript(saved, message)

        return Parcel(missing, take, following, kept.notes)

    def _add_postscript(self, saved: SavedRound, message: bytes) -> None:
        if (log := self._load(saved)) and log.final.state.next is None:
            known = len(log.postscripts)
            log.receive(message)
            if len(log.postscripts) > known:
                result = conclude(log.chain, log.postscripts.values()).result.as_json(log.charter.names)
                self._store.save_with_next(replace(saved, result=dict(result)))
                self._store.append(saved.id, {saved.me: [each.blob for each in log.unsaved]})
                log.unsaved.clear()

    def _load(self, saved: SavedRound) -> Log | None:
        if self._log and self._log.charter.id == saved.id:
            return self._log
        if self._loads.take():
            with contextlib.suppress(Unsupported):  # its game came from a file, which this run wasn't given
                charter = Charter.decode(saved.charter, pinned_game)
                log = Log(charter, charter.seats[saved.me])
                log.restore(self._store.messages(saved.id, saved.me))
                self._log = log
                return log
        return None


def is_unsettled(session: Session) -> bool:
    """After parting from a table: may someone who played its last round to the end lack that end, or we?"""
    seats, log = session.current, session.current.mine.log
    if log.final.state.next is not None or not session.mesh:
        return False
    gone = {key for key, note in session.next_round.book.notes.items() if note.gone}
    return bool(log.forsaken_ending or seats.machines(log.final.roster) - session.mesh.up_to_date - gone)
