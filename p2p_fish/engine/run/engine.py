"""Runs a game: says what it waits for, answers questions about it, and takes what the table supplies.

An engine knows no hidden card, so every seat holds the same one. A mistake in the game's code is therefore
the same at every seat too, and ends the game there with no winner and no blame.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Self

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import FileFault, Mistake, fault_in_game
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Hand, IllegalMove, Move, SeatNo
from p2p_fish.engine.model.operations import Claim, Effect, Turn
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.model.state import NamingPlace, RoundState
from p2p_fish.engine.model.zones import HAND, PILE, Layout, Spot, ZoneId
from p2p_fish.engine.run.claiming import allows, checked_effects, checked_moves
from p2p_fish.engine.run.copying import adopt_class_variables, copy_of, keep_apart
from p2p_fish.engine.run.due import Due, Handing, Speak
from p2p_fish.engine.run.scoring import places_of, scores_of, winners_of
from p2p_fish.engine.run.vetting import check_operation
from p2p_fish.engine.run.worker import TAKE, Worker
from p2p_fish.locale.messages import Message


class Engine:
    def __init__(self, rules: Rules, players: int, first: SeatNo) -> None:
        rules.check(players)
        assert issubclass(rules.info, Game)
        game = rules.info(rules, players, first)
        game._round_state = _before_the_deal(game, players, first)
        self._take_up(game, self._begin)

    @classmethod
    def resuming(cls, game: Game) -> Self:
        """Return an engine that goes on from a view's game, to be thrown away soon: it checks nothing."""
        engine, game = object.__new__(cls), copy_of(game)
        game._round_state.trusted = True
        engine._take_up(game, lambda _: None)
        return engine

    def _take_up(self, game: Game, start: Callable[[Worker], None]) -> None:
        self.game, self.state = game, game._round_state
        self.fault: FileFault | None = None
        self.happened: list[Event] = []  # in the latest change
        self.claimed: list[Claim] = []  # by the latest move
        self.is_turn = False  # the move that is due is a turn, rather than a duty
        self.asks_a_copy = not self.state.trusted
        self._due: Due | None = None
        self._work: object = None  # the task that waits for what is due
        self._change(start)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.game = copy_of(self.game)
        twin.state = twin.game._round_state
        return twin

    # Questions, which change nothing.

    def due(self) -> Due | None:
        """Return what must happen next, or None when the game is over."""
        return self._due

    @property
    def asked(self) -> Game:
        """The game to put a question to. Each seat asks other ones, so what an answer changes is lost."""
        return copy_of(self.game) if self.asks_a_copy else self.game

    @property
    def layout(self) -> Layout:
        return self.state.layout

    @property
    def turns(self) -> int:
        return self.state.turns

    @property
    def fan(self) -> SeatNo | None:
        """The seat from whose hand a card is being taken."""
        work = self._work
        return work.holder if isinstance(work, NamingPlace) else getattr(work, "seat", None)

    def moves(self, hand: Hand) -> list[Move]:
        """Return what the rules allow the speaker, whose hand this is."""
        if isinstance(work := self._work, NamingPlace):
            return [Move(TAKE, what=str(place + 1)) for place in range(self.game.counts[work.holder])]
        return list(self.game.moves(hand)) if self.state.trusted else checked_moves(self.asked, hand)

    def is_choice(self, hand: Hand) -> bool:
        return self.is_turn or self.asked.is_choice(hand)

    def effects(self, move: Move) -> list[Effect]:
        return [] if isinstance(self._work, NamingPlace) else checked_effects(self.asked, move.as_heard())

    def claims(self, move: Move) -> list[Claim]:
        """Return what the speaker must prove, or raise IllegalMove. The move may come from a cheat."""
        try:
            if self.allows(move):
                return [effect for effect in self.effects(move) if isinstance(effect, Claim)]
        except Exception:  # an honest seat tries its move first, so only a cheat can get here
            pass
        raise IllegalMove(
            Message("move.not-allowed", "The rules don't allow that move at this point of the game.")
        )

    def allows(self, move: Move) -> bool:
        if isinstance(self._work, NamingPlace):
            return move in self.moves(Hand(()))
        return isinstance(self._due, Speak) and allows(self.asked, move.as_heard())

    def scores(self) -> list[int]:
        try:
            return scores_of(self.asked)
        except Exception:  # the end of the game reports it
            return [0] * len(self.game.counts)

    def winners(self, barred: Collection[SeatNo] = ()) -> tuple[SeatNo, ...]:
        try:
            return () if self.fault else winners_of(self.asked, barred)
        except Exception:
            return ()

    def places(self, barred: Collection[SeatNo] = ()) -> list[int]:
        try:
            return places_of(self.asked, barred)
        except Exception:
            return [1] * len(self.game.counts)

    # What the table supplies. Each returns the events that follow.

    def play(self, move: Move) -> list[Event]:
        """The speaker has said this move, and claims() has accepted it."""
        return self._change(self._play, move.as_heard())

    def done(self, cards: Iterable[Card] = ()) -> list[Event]:
        """What was due, other than a move, has happened. `cards` are those that a Flipping showed."""
        return self._change(Worker.finish_first, iter(cards))

    def leave(self, seats: Iterable[SeatNo]) -> list[Event]:
        """These players go, and their hands join the pile."""
        return self._change(Worker.leave, sorted(set(seats) - self.game.left))

    # The work.

    def _begin(self, worker: Worker) -> None:
        adopt_class_variables(self.game)
        worker.call("begin")

    def _play(self, worker: Worker, move: Move) -> None:
        game, work = self.game, self._work
        self.state.turns += self.is_turn
        self.state.moves += 1
        if self.state.moves > game.most_moves:
            raise Mistake(f"the game still hasn't ended after {game.most_moves:,} moves", "go_on")
        effects: Iterable[Effect | Handing]
        if isinstance(work, NamingPlace):
            effects = [Handing(work.holder, game.speaker, int(move.what))]
        else:
            effects = game.effects(move) if self.state.trusted else self.effects(move)
        self.claimed = worker.play(move, effects)

    def _change(self, start: Callable[..., None], *arguments: object) -> list[Event]:
        game = self.game
        worker = Worker(game)
        try:
            start(worker, *arguments)
            self._due = worker.go_on()
            if not self.state.trusted:
                keep_apart(game)
        except Exception as error:
            self.fault = fault_in_game(type(game), error, *worker.source)
            self._due = None
            worker.give_up()
        self._work = self.state.tasks[0].work if self.state.tasks else None
        self.is_turn = type(self._work) in (Turn, NamingPlace)
        self.happened = worker.events
        return worker.events


def _before_the_deal(game: Game, players: int, first: SeatNo) -> RoundState:
    zones: dict[ZoneId, tuple[Spot | None, ...]] = {
        (zone.name, owner): ()
        for zone in game.zones
        if zone not in (PILE, HAND)
        for owner in (range(players) if zone.each else [None])
    }
    return RoundState(
        first=first,
        speaker=first,
        layout=Layout(len(game.deck.cards), (0,) * players, zones),
        trusted=type(game).__module__.startswith("p2p_fish.games."),
        check_operation=partial(check_operation, zones=game.zones, deck=game.deck, players=players),
    )


def cards_joining_hands(events: Sequence[Event]) -> Iterator[tuple[SeatNo, Card]]:
    """Yield each face-up card that was picked up, which the table must add to a hand with no proof."""
    for event in events:
        for hop in event.hops:
            name, seat = hop.to
            if name == HAND.name != hop.source[0] and seat is not None and hop.spot.card:
                yield seat, hop.spot.card
