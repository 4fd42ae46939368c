"""What a game is: a description of play, with variables of its own that everyone knows.

A game sees no hidden card but the hand that it is asked about, and moves no card itself. It lists what is
to be done, and the engine does it. docs/kit.md is the reference for all that is public here.
"""

import sys
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.moves import Hand, Move, SeatNo
from p2p_fish.engine.model.operations import Claim, Effect, Operation, Turn
from p2p_fish.engine.model.parts import Assign, Moves, Parts, parts_in
from p2p_fish.engine.model.picks import Pick, usual_label, usual_picks
from p2p_fish.engine.model.rules import Description, Rules
from p2p_fish.engine.model.state import RoundState, Task
from p2p_fish.engine.model.usual_telling import usual_telling, what_would_do
from p2p_fish.engine.model.wording import Told, Words
from p2p_fish.engine.model.zones import HAND, PILE, Spot, Zone
from p2p_fish.locale.messages import Message, Plural, joined
from p2p_fish.text import counted

ENGINES_OWN = frozenset(("rules", "deck", "_round_state"))
"""The only variables that a game is given."""


class Request(NamedTuple):
    """One player has put a question to another, and the table waits for what comes of it."""

    player: SeatNo
    target: SeatNo
    what: str


def _from_state(path: str) -> Any:
    return property(attrgetter(f"_round_state.{path}"))


class Game(Description):
    first: SeatNo = _from_state("first")
    speaker: SeatNo = _from_state("speaker")
    step: str = _from_state("step")
    left: frozenset[SeatNo] = _from_state("left")
    ending: str = _from_state("ending")
    counts: tuple[int, ...] = _from_state("layout.counts")  # the size of each seat's hand
    pile: int = _from_state("layout.pile")
    _round_state: RoundState  # the engine's

    def __init__(self, rules: Rules, players: int, first: SeatNo) -> None:
        self.rules = rules
        self.deck = rules.deck

    # What a game defines: its play.

    def begin(self) -> None:
        """Set the game up. The pile has been shuffled."""

    def go_on(self) -> None:
        """Nothing is left to do, so say what is next."""
        self.do(Turn(self.first if self.turn is None and self.first not in self.left else self.next_seat()))

    def moves(self, hand: Hand) -> Iterable[Move | Parts]:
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
        best = (min if self.lowest_wins else max)(map(self.score, seats))
        return [seat for seat in seats if self.score(seat) == best]

    # What a game defines: its words.

    def prompt(self, hand: Hand, say: Words) -> str:
        return Message("game.your-turn", "Your turn.")

    def waiting(self, say: Words) -> str:
        return Message("game.waiting", "Waiting for {name}.", name=say.name(self.speaker))

    def note(self, say: Words) -> str:
        """Return a fact that the zones don't show, such as "Hearts are trumps."."""
        return ""

    def say_score(self, points: int, say: Words) -> str:
        if self.scored_in == Description.scored_in:
            return Plural("game.points", "{count} point", "{count} points", count=points)
        return counted(points, self.scored_in)

    def say_seat(self, seat: SeatNo, say: Words) -> str:
        """Return a few words to show beside a player, such as "bid 3, took 2"."""
        return ""

    def hand_groups(self, hand: Hand, say: Words) -> Iterable[tuple[str, Sequence[Card]]]:
        """Give the cards of a hand that belong together, such as its melds, each group after its label."""
        return ()

    def say_result(self, say: Words) -> str:
        """Return what the scores don't tell of a game that is over, such as who has the Old Maid."""
        return ""

    def tell(self, event: Event, say: Words) -> Told | str | None:
        """Return a sentence for an event. It may be told long afterwards, so use only the rules."""
        return usual_telling(event, say)

    def why_not(self, words: Sequence[str], hand: Hand, say: Words) -> str:
        """Tell the speaker, in a child's words, why these are not the words of a move."""
        moves = Moves.of(self.moves(hand))
        for parts in moves.parts:
            if (rest := parts_in(words, parts, say.names)) is not None and (
                isinstance(parts, Assign) or set(rest) <= set(parts.cards)
            ):
                return parts.prompt
        for card in words:
            if card in self.deck.place and card not in hand:
                return Message(
                    "game.not-held",
                    "You don't have {card}: choose from the cards in your hand.",
                    card=say.cards([card]),
                )
        return joined(
            [
                Message("game.not-now", "You can't do that now."),
                self.prompt(hand, say),
                what_would_do(moves, words, say),
            ]
        )

    def label(self, move: Move, say: Words) -> str:
        return usual_label(move, say)

    def picks(self, move: Move, hand: Hand, say: Words) -> Sequence[Pick]:
        return usual_picks(move, list(self.effects(move)), self.speaker, self._round_state.layout, say)

    def request(self) -> Request | None:
        return None

    @classmethod
    def hint(cls, view: Any, say: Words) -> tuple[Move, str] | None:
        """Return a good move for a View, and the reason. With None, the best computer player is asked."""
        return None

    # What a game uses.

    def do(self, *operations: Operation) -> None:
        """Add to the end of the list of what is to be done."""
        self._round_state.tasks += self._as_tasks(operations)

    def do_first(self, *operations: Operation) -> None:
        """Add to the front of that list."""
        self._round_state.tasks = self._as_tasks(operations) + self._round_state.tasks

    def cancel(self, *steps: str) -> None:
        """Strike the steps of these names from that list; with no names, everything."""
        self._round_state.tasks = tuple(
            task for task in self._round_state.tasks if steps and task.step not in steps
        )

    @property
    def turn(self) -> SeatNo | None:
        return self._round_state.turn

    @turn.setter
    def turn(self, seat: SeatNo) -> None:
        """Pass the turn with no event, for a built-in game that announces it."""
        self._round_state.turn = seat

    @property
    def seats(self) -> list[SeatNo]:
        """The players who haven't gone, from the starter on."""
        return self.around(self.first)

    def around(self, first: SeatNo) -> list[SeatNo]:
        """Return the players who haven't gone, from `first` on, to the left."""
        players = len(self.counts)
        seats = [*range(first % players, players), *range(first % players)]
        return [seat for seat in seats if seat not in self.left] if self.left else seats

    def next_seat(self, seat: SeatNo | None = None) -> SeatNo:
        """Return the player to the left of this seat, or of whoever has the turn."""
        seat = self.turn if seat is None else seat
        return self.around((self.first if seat is None else seat) + 1)[0]

    def places(self, zone: Zone) -> dict[int, Card | None]:
        """Return the card at each place of a zone that has one, from 1. None is one that not all know."""
        return {place: spot.card for place, spot in enumerate(self._spots(zone), 1) if spot}

    def face_up(self, zone: Zone) -> dict[int, Card]:
        spots = enumerate(self._spots(zone), 1)
        return {place: spot.card for place, spot in spots if spot and spot.up and spot.card}

    def cards(self, zone: Zone) -> list[Card]:
        """Return a zone's face-up cards, from the bottom up."""
        return [spot.card for spot in self._spots(zone) if spot and spot.up and spot.card]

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
        return self._round_state.layout.sets(zone.id)

    def _as_tasks(self, operations: Sequence[Operation]) -> tuple[Task, ...]:
        line = 0
        if not self._round_state.trusted:
            for each in operations:
                if isinstance(each, Claim):
                    name = type(each).__name__
                    raise Mistake(f"{name} is about a hidden hand, so it belongs in a move's `effects`")
                self._round_state.check_operation(each)
            caller = sys._getframe(2)
            line = caller.f_lineno if caller.f_globals["__name__"] == type(self).__module__ else 0
        if len(operations) == 1:  # as it nearly always is
            return (Task(operations[0], None, line),)
        return tuple(Task(each, None, line) for each in operations)

    def _spots(self, zone: Zone) -> tuple[Spot | None, ...]:
        try:
            return self._round_state.layout.zones[zone.id]
        except AttributeError:
            raise Mistake(f"{zone!r} is not a Zone") from None
        except KeyError:
            layout = self._round_state.layout
            if (
                zone.name == HAND.name
                and zone.owner is not None
                and (zone.owner in layout.opened or not layout.counts[zone.owner])
            ):
                return tuple(Spot(card, True) for card in layout.opened.get(zone.owner, ()))
            if zone.name in (PILE.name, HAND.name):
                raise Mistake(
                    f"no computer knows the cards of the {zone.name}: they must first be shown, by a Flip, a "
                    "Reveal or a move that Lays them"
                ) from None
            if zone.each and zone.owner is None:
                raise Mistake(f'every player has a "{zone.name}": say whose, with .of(seat)') from None
            raise Mistake(f'the zone "{zone.name}" is not in the game\'s `zones`') from None
