"""The charter: who plays what, by which rules. Its hash is the game id, which every message signs."""

import re
import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from p2p_fish.actions import HOST
from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import is_sound
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.rules import Description, Rules
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.table.message import Count, Hash
from p2p_fish.table.standing import MAX_TALLY, Standing
from p2p_fish.table.wire import ROUND_VERSIONS, VERSION, Malformed, Unsupported, pack, unpack
from p2p_fish.text import MAX_NAME, MAX_TITLE

MAX_CHARTER = 49_152  # most of it is room for a deck of one's own
_MAX_OLD_CHARTER = 4096
MAX_SEATS = 6
NONCE_SIZE = 16
_MARK_SIZE = 6  # so many bytes of a person's nonce stand for their computer
_FILE_REVISION = 32  # characters: a hash of the source

# Controls, odd spaces, invisible and direction marks, and private use. The code points are spelt out, so that
# whether a charter is valid never depends on a computer's version of Unicode.
_NOT_PLAIN = re.compile(
    r"[\x00-\x1f\x7f-\xa0\xad\u061c\u1680\u180e\u2000-\u200b\u200e\u200f\u2028-\u202f\u205f-\u2064"
    r"\u2066-\u206f\u3000\ue000-\uf8ff\ufeff\ufff9-\ufffb\U000f0000-\U000ffffd\U00100000-\U0010fffd]"
    r"|\A | \Z|  "
)

Nonce = Annotated[bytes, Meta(min_length=NONCE_SIZE, max_length=NONCE_SIZE)]
Level = Annotated[str, Meta(pattern=r"\A[a-z]{0,16}\Z")]
GameFinder = Callable[[str, str], type[Description]]
"""Returns the game of a name and a revision, or raises a FishError that says how to get it."""
_Tally = Annotated[tuple[tuple[str, Count], ...], Meta(max_length=MAX_TALLY)]
_Seats = Meta(min_length=2, max_length=MAX_SEATS)


class _Part(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class Player(_Part, frozen=True):
    name: str
    key: Hash
    nonce: Nonce
    runner: Count | None = None  # for a bot, the seat whose computer runs it
    level: Level = ""
    computer: str = ""  # for a person in a browser, the name of the computer that serves their seat


class _Terms(_Part, frozen=True):
    version: int
    title: str
    game: str
    rules: tuple[tuple[str, str], ...]
    players: Annotated[tuple[Player, ...], _Seats]
    round: Count
    table: Hash | None  # the id of the first round
    first: Count | None  # who starts; None leaves it to the seeds
    # Version 1 ends here, and means these values.
    revision: Annotated[str, Meta(pattern=r"\A[0-9a-z]{1,64}\Z")] = "1"
    talk: bool = True
    watchers: bool = True
    played: Count = 0  # how many rounds were dealt before this one
    tally: _Tally = ()  # their wins, by name
    # Version 2 ends here.
    autoplayed: _Tally = ()  # of those wins, how many came with the computer's help
    queue: Annotated[tuple[Count, ...], Meta(max_length=MAX_SEATS)] = ()  # see Charter.queue


# By version: how many items a charter has, and how many each of its players may have.
_ITEMS = {1: (8, (3, 4, 5)), 2: (13, (6,)), 3: (15, (6,))}


@dataclass(frozen=True, eq=False)
class Charter:
    id: bytes
    rules: Rules
    _terms: _Terms
    _encoded: bytes

    @classmethod
    def new(
        cls, title: str, rules: Rules, players: Sequence[Player], *, talk: bool = True, watchers: bool = True
    ) -> Self:
        rules.check(len(players))
        values = tuple(rules.values.items())
        terms = _Terms(VERSION, title, rules.game, values, tuple(players), 1, None, None, rules.revision)
        try:
            return cls.decode(pack(replace(terms, talk=talk, watchers=watchers)), lambda *_: rules.info)
        except Malformed as error:
            sentence = Message(
                "charter.malformed", "This table can't start ({cause}); open a new one.", cause=str(error)
            )
            raise FishError(sentence, HOST) from error

    @classmethod
    def decode(cls, data: bytes, games: GameFinder) -> Self:
        """Raises Malformed, or Unsupported for a version, a game or a revision that this program lacks."""
        terms = _read_terms(data)
        _check_players(terms.players)
        if not _is_plain(terms.title, MAX_TITLE):
            raise Malformed("the title is not plain text")
        if terms.round < 1 or (terms.round == 1) != (terms.table is None) or terms.played >= terms.round:
            raise Malformed("the round is misnumbered")
        if terms.first is not None and (terms.round == 1 or terms.first >= len(terms.players)):
            raise Malformed("the starter may not be chosen")
        _check_queue(terms)
        _check_tally(terms)
        return cls(digest("charter", data), _read_rules(terms, games), terms, data)

    def encode(self) -> bytes:
        return self._encoded

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Charter) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def version(self) -> int:
        return self._terms.version

    @property
    def revision(self) -> str:
        return self._terms.revision

    @property
    def talk(self) -> bool:
        return self._terms.talk

    @property
    def watchers(self) -> bool:
        return self._terms.watchers

    @property
    def played(self) -> int:
        return self._terms.played

    @property
    def tally(self) -> dict[str, int]:
        return dict(self._terms.tally)

    @property
    def standing(self) -> Standing:
        """How the table stood before this round."""
        return Standing(self.played, self.tally, dict(self._terms.autoplayed))

    @property
    def compares_readings(self) -> bool:
        """Whether its game is from a file, which two computers might run differently, and they check that."""
        return self.version > 2 and len(self.revision) == _FILE_REVISION

    @property
    def title(self) -> str:
        return self._terms.title

    @property
    def players(self) -> tuple[Player, ...]:
        return self._terms.players

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def keys(self) -> tuple[bytes, ...]:
        return tuple(player.key for player in self.players)

    @cached_property
    def seats(self) -> tuple[SeatNo, ...]:
        return tuple(SeatNo(seat) for seat in range(len(self.players)))

    @property
    def round(self) -> int:
        return self._terms.round

    @property
    def table(self) -> bytes:
        return self._terms.table or self.id

    @property
    def first(self) -> SeatNo | None:
        return None if self._terms.first is None else SeatNo(self._terms.first)

    @property
    def queue(self) -> tuple[SeatNo, ...]:
        """Who starts this round and the next ones. With no `first`, those from whom the seeds draw one."""
        return tuple(map(SeatNo, self._terms.queue))

    def starter(self, seeds: Sequence[bytes]) -> SeatNo:
        if self.first is not None:
            return self.first
        candidates = self.queue or self.seats
        return candidates[int.from_bytes(digest("first", *seeds)) % len(candidates)]

    def person(self, seat: SeatNo) -> SeatNo:
        """Whose computer signs for this seat: its own player's, or for a bot its runner's."""
        runner = self.players[seat].runner
        return seat if runner is None else SeatNo(runner)

    def people(self, seats: Collection[SeatNo]) -> frozenset[SeatNo]:
        return frozenset(map(self.person, seats))

    def together(self, seats: Collection[SeatNo]) -> frozenset[SeatNo]:
        """These seats, and every other that their computers run."""
        people = self.people(seats)
        return frozenset(seat for seat in self.seats if self.person(seat) in people)

    def runner_name(self, seat: SeatNo) -> str | None:
        """Who else knows this seat's cards: the computer that serves it to a browser, or a bot's runner."""
        return _runner_name(self.players, self.players[seat])

    def following(
        self,
        rules: Rules,
        players: Sequence[Player],
        first: int | None,
        queue: Sequence[int],
        standing: Standing,
    ) -> Self:
        """Return the charter of this table's next round. Raises Malformed."""
        terms = replace(
            self._terms,
            version=VERSION,
            game=rules.game,
            rules=tuple(rules.values.items()),
            revision=rules.revision,
            players=tuple(players),
            round=self.round + 1,
            table=self.table,
            first=first,
            queue=tuple(queue),
            played=standing.played,
            tally=tuple(sorted(standing.tally.items())),
            autoplayed=tuple(sorted(standing.autoplayed.items())),
        )
        return self.decode(pack(terms), lambda *_: rules.info)


def next_nonce(head: bytes, nonce: bytes) -> bytes:
    """Return a seat's nonce in the round that follows the one that ended at `head`."""
    return computer_of(nonce) + digest("nonce", head, nonce)[_MARK_SIZE:NONCE_SIZE]


def is_next_nonce(later: bytes, head: bytes, nonce: bytes) -> bool:
    """Version 2 kept no mark, and took those bytes from the hash too."""
    return later[_MARK_SIZE:] == next_nonce(head, nonce)[_MARK_SIZE:]


def person_nonce(computer_mark: bytes) -> bytes:
    """Return a nonce for a person who sits down. All at one computer begin alike, and have one vote."""
    return computer_of(computer_mark) + secrets.token_bytes(NONCE_SIZE - _MARK_SIZE)


def computer_of(nonce: bytes) -> bytes:
    return nonce[:_MARK_SIZE]


def players_in(charter: bytes) -> tuple[Player, ...]:
    """Read the players alone, which can be done without having the game."""
    return _read_terms(charter).players


def runner_names(encoded: bytes) -> list[str | None]:
    """Each seat's `runner_name`, also for a game that this program lacks."""
    players = players_in(encoded)
    return [_runner_name(players, player) for player in players]


def _runner_name(players: Sequence[Player], player: Player) -> str | None:
    if player.runner is None:
        return player.computer or None
    return players[player.runner].computer or players[player.runner].name


def _read_terms(data: bytes) -> _Terms:
    items = unpack(data, tuple[msgspec.Raw, ...], MAX_CHARTER)
    version = unpack(items[0], int, MAX_CHARTER) if items else 0
    if version > VERSION:
        raise Unsupported(
            Message(
                "charter.too-new", "That game was played with a newer p2p-fish: upgrade it on this computer."
            )
        )
    if version not in ROUND_VERSIONS:
        raise Malformed("of no protocol version")
    terms = unpack(data, _Terms, MAX_CHARTER if version > 2 else _MAX_OLD_CHARTER)
    players = unpack(items[4], tuple[tuple[msgspec.Raw, ...], ...], MAX_CHARTER)
    in_all, each = _ITEMS[version]
    if len(items) != in_all or any(len(player) not in each for player in players):
        raise Malformed("not in the form of its version")
    return terms


def _is_plain(text: str, limit: int) -> bool:
    return len(text) <= limit and not _NOT_PLAIN.search(text)


def is_name(text: str) -> bool:
    return bool(text) and _is_plain(text, MAX_NAME)


def _check_players(players: Sequence[Player]) -> None:
    if not all(is_name(player.name) and _is_plain(player.computer, MAX_NAME) for player in players):
        raise Malformed("a name is not plain text")
    # Only A to Z are folded. Names that merely look alike are for the lobby to refuse.
    if len({player.name.encode().lower() for player in players}) < len(players):
        raise Malformed("two players have one name")
    if not all(is_sound(player.key) for player in players):
        raise Malformed("a player has a key that anyone could sign with")
    if len({player.key for player in players}) < len(players):
        raise Malformed("two players have one key")
    people = {seat for seat, player in enumerate(players) if player.runner is None}
    if any(player.runner is not None and player.runner not in people for player in players):
        raise Malformed("a computer player has no machine to run it")
    if any(players[seat].level for seat in people):
        raise Malformed("a person has a computer's level")
    if any(player.computer and player.runner is not None for player in players):
        raise Malformed("a computer player is in a browser")


def _check_queue(terms: _Terms) -> None:
    queue, seats = terms.queue, range(len(terms.players))
    if len(set(queue).intersection(seats)) < len(queue) or (queue and terms.round == 1):
        raise Malformed("the queue is not of this round's seats")
    if terms.version > 2 and terms.first is not None and (len(queue) < len(seats) or queue[0] != terms.first):
        raise Malformed("the starter doesn't head a queue of all the seats")


def _check_tally(terms: _Terms) -> None:
    for names in ([name for name, _ in each] for each in (terms.tally, terms.autoplayed)):
        if names != sorted(set(names)) or not all(map(is_name, names)):
            raise Malformed("the tally's names are not in order")
    if not all(1 <= wins <= dict(terms.tally).get(name, 0) for name, wins in terms.autoplayed):
        raise Malformed("the computer helped with wins that nobody has")
    if not all(1 <= wins <= terms.played for _, wins in terms.tally):
        raise Malformed("the tally has wins that no round gave")


def pinned_rules(game: str, revision: str, values: Sequence[tuple[str, str]], games: GameFinder) -> Rules:
    """Return the rules that a peer or a record names. Raises Malformed or Unsupported."""
    if not game or not _is_plain(game, MAX_TITLE):
        raise Malformed("the game's name is not plain text")
    try:
        found = games(game, revision)
    except FishError as error:
        raise Unsupported(error.message, *error.actions, private=error.private) from None
    try:
        rules = Rules.of(found, dict(values))
    except FishError as error:
        raise Malformed("the rules can't be played") from error
    if len(dict(values)) < len(values):
        raise Malformed("a rule is given twice")
    if rules.game != game or any(rules.values.get(key) != value for key, value in values):
        raise Malformed("the rules are not spelled exactly")
    return rules


def _read_rules(terms: _Terms, games: GameFinder) -> Rules:
    rules = pinned_rules(terms.game, terms.revision, terms.rules, games)
    try:
        rules.check(len(terms.players))
    except FishError as error:
        raise Malformed("the rules can't be played") from error
    return rules
