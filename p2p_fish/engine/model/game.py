"""What a game is: a description of play, and the part of a round's state that everyone knows.

A game sees no hidden card but the hand that it is asked about, and moves no card itself. It lists what is
to be done, and the engine does it. docs/kit.md is the reference for all that is public here.
"""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from p2p_fish.engine.model.decks import STANDARD_DECK, Card, Deck
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.lesson import Page
from p2p_fish.engine.model.moves import Hand, Move, SeatNo
from p2p_fish.engine.model.operations import Claim, Effect, Operation, Turn
from p2p_fish.engine.model.picks import Pick, usual_label, usual_picks
from p2p_fish.engine.model.rules import MAX_PLAYERS, MIN_PLAYERS, HouseRule, Preset, Rules
from p2p_fish.engine.model.wording import Told, Words, usual_telling
from p2p_fish.engine.model.zones import HAND, PILE, Layout, Spot, Zone, ZoneId
from p2p_fish.engine.run.agenda import Task
from p2p_fish.engine.run.vetting import check_operation
from p2p_fish.engine.typed.parser import Parser

if TYPE_CHECKING:
    from p2p_fish.engine.model.bot import Bot, View

ENGINES_OWN = frozenset(
    ("rules", "deck", "first", "turn", "speaker", "step", "left", "ending", "_layout", "_tasks", "_trusted")
)
"""The variables of a game that the engine keeps."""


class Request(NamedTuple):
    """One player has put a question to another, and the table waits for what comes of it."""

    player: SeatNo
    target: SeatNo
    what: str


class Game:
    name: ClassVar[str] = ""
    title: ClassVar[str] = ""
    about: ClassVar[str] = ""
    ages: ClassVar[str] = ""
    cover: ClassVar[str] = ""  # a few cards by which a child can know the game, written as a lesson's row
    verbs: Mapping[str, str] = {}  # for `help`: how each kind of move is typed, and what it does
    parser: ClassVar[type[Parser]] = Parser
    players: ClassVar[range] = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    deck: Deck = STANDARD_DECK
    zones: ClassVar[Sequence[Zone]] = (PILE, HAND)
    scored_in: str = "point"
    luck: ClassVar[bool] = False
    house_rules: ClassVar[Sequence[HouseRule]] = ()
    presets: ClassVar[Sequence[Preset]] = ()
    bots: ClassVar[Mapping[str, Callable[..., "Bot"]]] = {}
    revision: ClassVar[str] = "1"
    """Charters pin it, so it must change whenever play does. For a game from a file it is the file's hash."""
    most_moves: ClassVar[int] = 20_000
    _lines: ClassVar[Mapping[str, int]] = {}  # where its file defines each member

    def __init__(self, rules: Rules, players: int, first: SeatNo) -> None:
        self.rules = rules
        self.deck = rules.deck
        self.first = first
        self.turn: SeatNo | None = None
        self.speaker: SeatNo = first
        self.step = ""
        self.left: frozenset[SeatNo] = frozenset()
        self.ending = ""
        own: dict[ZoneId, tuple[Spot | None, ...]] = {
            (zone.name, owner): ()
            for zone in self.zones
            if zone not in (PILE, HAND)
            for owner in (range(players) if zone.each else [None])
        }
        self._layout = Layout(len(self.deck.cards), (0,) * players, own)
        self._tasks: tuple[Task, ...] = ()
        # A built-in game is tested, and keeps only values that can't change. So it needs no checks or copies.
        self._trusted = type(self).__module__.startswith("p2p_fish.games.")

    # What a game defines: its play.

    @classmethod
    def deck_for(cls, rules: Rules) -> Deck:
        return cls.deck

    @classmethod
    def check(cls, rules: Rules, players: int) -> None:
        """Raise BadRules if so many can't play by these rules."""

    @classmethod
    def warning(cls, rules: Rules, players: int) -> str:
        """Return a sentence if so many can play by these rules, but won't enjoy it."""
        return ""

    def begin(self) -> None:
        """Set the game up. The pile has been shuffled."""

    def go_on(self) -> None:
        """Nothing is left to do, so say what is next."""
        self.do(Turn(self.first if self.turn is None and self.first not in self.left else self.next_seat()))

    def moves(self, hand: Hand) -> Iterable[Move]:
        """Return exactly what the rules allow the speaker, whose hand this is."""
        raise Mistake("the game has no `moves`, so nobody can play")

    def effects(self, move: Move) -> Iterable[Effect]:
        """Return what the move claims about the speaker's hand, and what it does."""
        return ()

    def allows(self, move: Move) -> bool | None:
        """Could some hand make this move? With None, the engine tries the cards that it shows or proves."""
        return None

    def is_choice(self, hand: Hand) -> bool:
        """In a Duty: must a person be asked? If not, the program picks one of the moves at random."""
        return False

    def after(self, move: Move) -> None:
        """The speaker's move has had all its effects."""

    def notice(self, event: Event) -> None:
        """Something has happened, as an onlooker saw it."""

    def on_leave(self, seats: Sequence[SeatNo]) -> None:
        """These players have gone, their hands are in the pile, and what was to involve them is off."""

    def score(self, seat: SeatNo) -> int:
        return sum(len(self.sets(zone.of(seat))) for zone in self.zones if zone.each and zone.shape == "sets")

    def winners(self, seats: Sequence[SeatNo]) -> Iterable[SeatNo]:
        """Return who of these seats wins."""
        best = max(map(self.score, seats))
        return [seat for seat in seats if self.score(seat) == best]

    # What a game defines: its words.

    def prompt(self, hand: Hand, say: Words) -> str:
        return "Your turn."

    def waiting(self, say: Words) -> str:
        return f"Waiting for {say.name(self.speaker)}."

    def note(self, say: Words) -> str:
        """Return a fact that the zones don't show, such as "Hearts are trumps."."""
        return ""

    def tell(self, event: Event, say: Words) -> Told | str | None:
        """Return a sentence for an event. It may be told long afterwards, so use only the rules."""
        return usual_telling(event, say)

    def why_not(self, words: Sequence[str], hand: Hand, say: Words) -> str:
        """Tell the speaker, in a child's words, why these are not the words of a move."""
        for card in words:
            if card in self.deck.place and card not in hand:
                return f"You don't have {say.cards([card])}: choose from the cards in your hand."
        return f"You can't do that now. {self.prompt(hand, say)}"

    def label(self, move: Move, say: Words) -> str:
        return usual_label(move, say)

    def picks(self, move: Move, hand: Hand, say: Words) -> Sequence[Pick]:
        return usual_picks(move, list(self.effects(move)), self.speaker, self._layout, say)

    def request(self) -> Request | None:
        return None

    @classmethod
    def how_to_play(cls, rules: Rules) -> Sequence[str]:
        """Return the rules in force as paragraphs. Without this, they are the class's own docstring."""
        return [" ".join(paragraph.split()) for paragraph in (cls.__doc__ or cls.about).split("\n\n")]

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        return [Page(paragraph) for paragraph in cls.how_to_play(rules)]

    @classmethod
    def hint(cls, view: "View", say: Words) -> tuple[Move, str] | None:
        """Return a good move and the reason. With None, the best computer player is asked."""
        return None

    # What a game uses.

    def do(self, *operations: Operation) -> None:
        """Add to the end of the list of what is to be done."""
        self._tasks += self._as_tasks(operations)

    def do_first(self, *operations: Operation) -> None:
        """Add to the front of that list."""
        self._tasks = self._as_tasks(operations) + self._tasks

    def cancel(self, *steps: str) -> None:
        """Strike the steps of these names from that list; with no names, everything."""
        self._tasks = tuple(task for task in self._tasks if steps and task.step not in steps)

    @property
    def counts(self) -> tuple[int, ...]:
        """The size of each seat's hand."""
        return self._layout.counts

    @property
    def pile(self) -> int:
        return self._layout.pile

    @property
    def seats(self) -> list[SeatNo]:
        """The players who haven't gone, from the starter on."""
        return self.around(self.first)

    def around(self, first: SeatNo) -> list[SeatNo]:
        """Return the players who haven't gone, from `first` on, to the left."""
        players = len(self._layout.counts)
        seats = [*range(first % players, players), *range(first % players)]
        return [seat for seat in seats if seat not in self.left] if self.left else seats

    def next_seat(self, seat: SeatNo | None = None) -> SeatNo:
        """Return the player to the left of this seat, or of whoever has the turn."""
        seat = self.turn if seat is None else seat
        return self.around((self.first if seat is None else seat) + 1)[0]

    def places(self, zone: Zone) -> dict[int, Card | None]:
        """Return the card at each place of a zone that has one, from 1. None has never been seen."""
        return {place: spot.card for place, spot in enumerate(self._spots(zone), 1) if spot}

    def face_up(self, zone: Zone) -> dict[int, Card]:
        spots = enumerate(self._spots(zone), 1)
        return {place: spot.card for place, spot in spots if spot and spot.up and spot.card}

    def cards(self, zone: Zone) -> list[Card]:
        """Return a zone's face-up cards, from the bottom up."""
        return list(self.face_up(zone).values())

    def top(self, zone: Zone) -> Card:
        """Return the topmost face-up card, or "" if there is none."""
        return next((spot.card for spot in reversed(self._spots(zone)) if spot and spot.up and spot.card), "")

    def count(self, zone: Zone) -> int:
        if isinstance(zone, Zone) and zone.name == PILE.name:
            return self.pile
        if isinstance(zone, Zone) and zone.name == HAND.name and zone.owner is not None:
            return self.counts[zone.owner]
        spots = self._spots(zone)
        return len(spots) - spots.count(None)

    def sets(self, zone: Zone) -> list[tuple[Card, ...]]:
        self._spots(zone)
        return self._layout.sets(zone.id)

    def _as_tasks(self, operations: Sequence[Operation]) -> tuple[Task, ...]:
        line = 0
        if not self._trusted:
            for each in operations:
                if isinstance(each, Claim):
                    name = type(each).__name__
                    raise Mistake(f"{name} is about a hidden hand, so it belongs in a move's `effects`")
                check_operation(each, self.zones, self.deck, len(self.counts))
            caller = sys._getframe(2)
            line = caller.f_lineno if caller.f_globals["__name__"] == type(self).__module__ else 0
        if len(operations) == 1:  # as it nearly always is
            return (Task(operations[0], None, line),)
        return tuple(Task(each, None, line) for each in operations)

    def _spots(self, zone: Zone) -> tuple[Spot | None, ...]:
        try:
            return self._layout.zones[zone.id]
        except AttributeError:
            raise Mistake(f"{zone!r} is not a Zone") from None
        except KeyError:
            if zone.name in (PILE.name, HAND.name):
                raise Mistake(
                    f"no computer knows the cards of the {zone.name}: they must first be shown, by a Flip or "
                    "by a move that Lays them"
                ) from None
            if zone.each and zone.owner is None:
                raise Mistake(f'every player has a "{zone.name}": say whose, with .of(seat)') from None
            raise Mistake(f'the zone "{zone.name}" is not in the game\'s `zones`') from None
