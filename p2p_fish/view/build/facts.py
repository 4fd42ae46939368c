"""What a node knows of its table, from which the view is built."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.rules import BadRules, Rules
from p2p_fish.engine.run.round import Round
from p2p_fish.errors import FishError
from p2p_fish.view.model import Stage
from p2p_fish.view.round import Standing, result_line, standings
from p2p_fish.view.status import NextPlayer, NextRoundView, PlayerStatus, Status


@dataclass
class RoundFacts:
    """A round, dealt or not, and the status that tells of it."""

    status: Status
    rules: Rules
    standings: Sequence[Standing] = ()  # by seat; none before the deal
    record: str = ""  # its id in this person's history
    result_line: str = ""  # what the game says of its end besides the scores

    def rank(self, round_: Round, you: SeatNo | None) -> None:
        names = [player["name"] for player in self.status["players"]]
        self.standings, self.result_line = standings(round_, names, you), result_line(round_, names, you)


@dataclass
class Someone:
    """A person at the table, as their own seat tells of them."""

    name: str
    key: bytes
    online: bool
    away: bool
    overdue: bool  # the table has waited long enough for them
    covered: bool
    autoplay: bool
    nudges: dict[str, int]  # who has nudged them, and how often
    covers: list[str]  # who wants the computer to play for them
    drops: list[str]  # who wants to begin the first round without them


@dataclass
class Facts:
    own: RoundFacts  # where this person sits, waits or watches
    other: RoundFacts | None = None  # the round before it, for one who waits to be dealt in
    coming: NextRoundView | None = None  # None for someone who has no place in the coming round
    next_rules: Rules | None = None  # its rules, if this computer can play by them
    first: bool = False  # it is the table's first
    play_is_over: bool = False  # in this person's round, and only its checking is left
    on_hearsay: bool = False  # a watcher lacks the game, and sees the table as another computer draws it
    is_moving: bool = False  # the programs are at work, and need nobody's choice
    in_play: bool = False  # for a latecomer: the round before theirs is still being played
    earlier_rules: dict[str, dict[str, str]] = field(default_factory=dict)
    game_file: str = ""  # the name of the coming game's file, if it is from one
    table_id: str = ""
    may_sit_down: bool = False  # they have no place in the coming round, and could take one
    may_drop: Sequence[str] = ()  # whom this person may vote to carry on without
    out: FishError | None = None  # why they have no place in the next round
    people: list[Someone] = field(default_factory=list)
    missed: Sequence[str] = ()  # what happened while the computer covered for this person
    troubles: list[FishError] = field(default_factory=list)

    @property
    def status(self) -> Status:
        return self.own.status

    @property
    def shown(self) -> RoundFacts:
        return self.other or self.own

    @property
    def you(self) -> str:
        return self.status["you"]

    @property
    def me(self) -> Someone | None:
        return (
            None
            if self.status["watching"]
            else next((each for each in self.people if each.name == self.you), None)
        )

    @property
    def votes(self) -> dict[str, list[str]]:
        return {voter: [each.name] for each in self.people for voter in each.drops} | self.status["votes"]

    @cached_property
    def stage(self) -> Stage:
        phase, coming = self.shown.status["phase"], self.coming
        if phase == "lobby":
            return "waiting"
        if phase != "over":
            return phase
        if not (coming and coming["agreed"]):
            return "result"
        return "waiting" if coming["waiting_for"] or coming["problem"] else "dealing"

    @property
    def between_rounds(self) -> bool:
        """Before the first round too."""
        return self.stage in ("waiting", "result")

    @property
    def in_the_round(self) -> bool:
        """Does this person play in a round that has begun and hasn't ended?"""
        return not (self.between_rounds or self.other or self.status["watching"])

    @property
    def in_the_waiting_room(self) -> bool:
        """Has this person a place and no seat yet, at a table where no round is in play?"""
        return (self.first or (self.status["late"] and not self.in_play)) and not self.status["watching"]

    @property
    def next_players(self) -> Sequence[NextPlayer]:
        return self.coming["players"] if self.coming else ()

    @property
    def free_seats(self) -> int:
        seated, most = len(self.next_players), self.status["seats"]
        sizes = self.next_rules.info.players if self.next_rules else ()
        return max(
            (size - seated for size in sizes if seated < size <= (most or size) and self.suits(size)),
            default=0,
        )

    def suits(self, players: int) -> bool:
        """Can so many play the coming round?"""
        return self.next_rules is not None and is_playable(self.next_rules, players)

    def others(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if name != self.you]

    @property
    def away(self) -> list[str]:
        """The people whose computers are out of reach. Their bots go with them."""
        players: Sequence[PlayerStatus | NextPlayer] = self.shown.status["players"]
        players = self.next_players if self.between_rounds else players
        return [each["name"] for each in players if not (each["online"] or each["bot"] or each.get("left"))]


def is_playable(rules: Rules, players: int) -> bool:
    try:
        rules.check(players)
    except BadRules:
        return False
    return True


def missing_players(rules: Rules, seated: int, seats: int = 0) -> int:
    """Return how many more a round needs: to be played at all, or to fill so many `seats`."""
    sizes = (size for size in rules.info.players if size >= max(seated, seats) and is_playable(rules, size))
    return next(sizes, seated) - seated
