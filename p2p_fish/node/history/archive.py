"""What can be learnt from a home with no seat running: names, unfinished games, past games."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypedDict, cast

from p2p_fish.actions import HISTORY, SOLO
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.node import game_files
from p2p_fish.node.control.channel import running
from p2p_fish.node.history.old_results import corrected
from p2p_fish.node.names import chosen_name, friendly_name
from p2p_fish.node.saved_room import SavedRoom, room_id, stored_room
from p2p_fish.store.database import StoreError
from p2p_fish.store.home import Home, cannot_use
from p2p_fish.store.store import STORE_FILE, SavedRound, SavedTable, Store, Ticket
from p2p_fish.table.charter import Charter, players_in, runner_names
from p2p_fish.table.record import export
from p2p_fish.table.result_json import ResultJson, tallied
from p2p_fish.table.wire import Malformed


@dataclass(frozen=True)
class Unfinished:
    name: str  # whose it is
    table: str
    game: str
    players: list[str]
    others: list[str]  # the other people
    when: str
    id: str
    seat: SavedTable | Ticket | SavedRoom = field(compare=False, repr=False)


class PastGame(TypedDict):
    id: str  # names it for `record`, however the list changes
    back: int  # how many games came after it
    when: str
    table: str
    game: str
    title: str  # the game's, as it was then; empty for a game stored before version 3
    round: int
    players: list[str]
    runners: list[str | None]
    scores: list[int]
    result: ResultJson | None
    state: Literal["finished", "unfinished", "left"]  # an unfinished game can be carried on
    resume: str | None  # what to give `resume`, if it is unfinished
    autoplayed: list[str]  # the people for whom the computer made a move


class HistoryJson(TypedDict):
    games: list[PastGame]
    tally: dict[str, int]
    autoplayed: dict[str, int]  # of each one's wins, those in which the computer played for them
    walk_outs: dict[str, int]  # the games that each left, or was dropped from, before their end


@dataclass(frozen=True)
class History:
    games: list[SavedRound]  # the oldest first
    resumable: Collection[bytes] = ()  # the ids of those that can be carried on

    @property
    def tally(self) -> dict[str, int]:
        wins = Counter({name: 0 for game in self.games for name in game.players})
        wins.update(name for game in self.games if game.result for name in tallied(game.result))
        return dict(wins.most_common())

    def as_json(self) -> HistoryJson:
        games = [self._described(game, len(self.games) - count) for count, game in enumerate(self.games, 1)]
        helped = Counter(
            name
            for game in self.games
            if game.result
            for name in tallied(game.result)
            if name in game.autoplayed
        )
        walk_outs = Counter(name for game in self.games for name in self._walked_out(game))
        return {
            "games": games,
            "tally": self.tally,
            "autoplayed": dict(helped.most_common()),
            "walk_outs": dict(walk_outs.most_common()),
        }

    def _described(self, game: SavedRound, back: int) -> PastGame:
        resumable = game.id in self.resumable
        return {
            "id": game_id(game),
            "back": back,
            "when": game.when,
            "table": game.title,
            "game": game.game,
            "title": game.game_title,
            "round": game.number,
            "players": game.players,
            "runners": runner_names(game.charter),
            "scores": game.scores or [0] * len(game.players),
            "result": cast(ResultJson | None, game.result),
            "state": "finished" if game.result else "unfinished" if resumable else "left",
            "resume": _table_id(game.table) if resumable else None,
            "autoplayed": game.autoplayed,
        }

    def _walked_out(self, game: SavedRound) -> list[str]:
        if not game.result:
            return [] if game.id in self.resumable else [game.players[game.me]]
        gone = {*game.result["left"], *game.result["dropped"]}.difference(game.result["winners"])
        return [each.name for each in players_in(game.charter) if each.runner is None and each.name in gone]


def game_id(game: SavedRound) -> str:
    return game.id.hex()


def _table_id(table: bytes) -> str:
    return table[:4].hex()


def default_name(home: Home) -> str:
    """Return the name for a new seat: the last used that isn't in use, or else a friendly new one."""
    return next(iter(free_names(home)), None) or friendly_name(home.names())


def free_names(home: Home) -> list[str]:
    busy = running(home)
    return [name for name in home.names() if name not in busy]


def unfinished(home: Home, name: str | None) -> Unfinished | None:
    """Return the game that a bare `resume` would return to."""
    return next(iter(unfinished_games(home, name)), None)


def unfinished_games(home: Home, name: str | None) -> list[Unfinished]:
    """Return a name's games, or those of all names with no seat running, the last used first."""
    return _gathered(home, name, games_in)


def unsettled_games(home: Home, name: str | None) -> list[Unfinished]:
    return _gathered(home, name, unsettled_in)


def _gathered(
    home: Home, name: str | None, read: Callable[[Store, str], list[Unfinished]]
) -> list[Unfinished]:
    wanted = None if name is None else home.folder(chosen_name(name))
    games: list[Unfinished] = []
    for each in _with_a_store(home, free_names(home)):
        if wanted in (None, home.folder(each)):
            try:
                with Store(home.folder(each)) as store:
                    games += read(store, each)
            except StoreError:
                if not games:  # otherwise it is another player's trouble
                    raise
    return games


def unsettled_in(store: Store, name: str) -> list[Unfinished]:
    """Return the last table that was sat at, if it is left and its ending may not have reached everyone."""
    table = store.newest_table()
    if table and table.unsettled and not table.open:
        return [_at_table(name, table, store.latest_round(table))]
    return []


def games_in(store: Store, name: str, lapsed_too: bool = False) -> list[Unfinished]:
    """Return a store's unfinished games: those with other people in them first, and the newest first."""
    games = [_at_table(name, table, store.latest_round(table)) for table in store.open_tables()]
    games += [_in_lobby(name, ticket) for ticket in store.tickets() if lapsed_too or not ticket.lapsed]
    games += [_in_own_room(name, room)] if (room := stored_room(store)) else []
    games.sort(key=lambda each: (bool(each.others), _moment(each.when)))
    return games[::-1]


def _at_table(name: str, table: SavedTable, latest: SavedRound) -> Unfinished:
    people = [each.runner is None for each in players_in(latest.charter)]
    others = [each for seat, each in enumerate(latest.players) if people[seat] and seat != latest.me]
    return Unfinished(
        name, latest.title, latest.game, latest.players, others, latest.when, _table_id(table.id), table
    )


def _in_lobby(name: str, ticket: Ticket) -> Unfinished:
    host = ticket.host_name
    return Unfinished(
        name, ticket.title, ticket.game, [host, name], [host], ticket.when, ticket.nonce[:4].hex(), ticket
    )


def _in_own_room(name: str, room: SavedRoom) -> Unfinished:
    players, guests = [each.name for each in room.added], [each.name for each in room.added if not each.level]
    title, game, id_ = room.listing.title, room.listing.game, room_id(room.talk_room)
    return Unfinished(name, title, game, [name, *players], guests, room.when, id_, room)


def _moment(when: str) -> float:
    """The first release's one ticket has no time, and is newer than its tables."""
    return datetime.fromisoformat(when).timestamp() if when else math.inf


def history(home: Home, name: str | None) -> History:
    for each in _with_a_store(home, _whose(home, name)):
        with Store(home.folder(each)) as store:
            latest = [store.latest_round(table) for table in store.open_tables()]
            return History(_games(store), {saved.id for saved in latest if not saved.result})
    return History([])


def store_warnings(home: Home, name: str | None) -> list[str]:
    """Return what was found wrong with a store, which may be why a game is missing."""
    for each in _with_a_store(home, _whose(home, name)):
        with Store(home.folder(each)) as store:
            return store.warnings()
    return []


def record(home: Home, name: str | None, game: str) -> bytes:
    """Return the signed record of the game with this id, finished or not."""
    for each in _with_a_store(home, _whose(home, name)):
        with Store(home.folder(each)) as store:
            for saved in store.rounds():
                if saved.counts and game_id(saved) == game:
                    return _record(store, saved)
    raise FishError(Message("history.no-such-game", "There is no such game in your history."), HISTORY)


def past_game(home: Home, name: str | None, back: int = 0) -> PastGame:
    """Return the last game in the history, or the one so far before it."""
    games = history(home, name).as_json()["games"]
    if not games:
        none = Message("history.empty", "There is no game in the history yet: play one first, or say whose.")
        raise FishError(none, SOLO)
    if back >= len(games):
        too_far = Message(
            "history.too-far",
            "The history doesn't go back that far: --back can be {most} at most.",
            most=len(games) - 1,
        )
        raise FishError(too_far, HISTORY)
    return games[-1 - back]


def last_record(home: Home, name: str | None, back: int = 0) -> bytes:
    return record(home, name, past_game(home, name, back)["id"])


def _games(store: Store) -> list[SavedRound]:
    return [corrected(store, saved) for saved in store.rounds() if saved.counts]


def _record(store: Store, saved: SavedRound) -> bytes:
    secret = table.secret if (table := store.table(saved.table)) else None
    try:
        charter = Charter.decode(saved.charter, game_files.finder(store, secret))
        return export(charter, charter.seats[saved.me], store.messages(saved.id, saved.me))
    except Malformed:
        raise store.damaged() from None


def _whose(home: Home, name: str | None) -> list[str]:
    """Return the one name that a command away from the table means, if there is any."""
    return [chosen_name(name)] if name is not None else (running(home) or home.names())[:1]


def _with_a_store(home: Home, names: Iterable[str]) -> list[str]:
    try:
        return [name for name in names if (home.folder(name) / STORE_FILE).is_file()]
    except OSError as error:
        raise cannot_use(error) from None
