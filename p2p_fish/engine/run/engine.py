"""Runs a game: says what it waits for, answers questions about it, and takes what the table supplies.

An engine knows no hidden card, so every seat holds the same one. A mistake in the game's code is therefore
the same at every seat too, and ends the game there with no winner and no blame.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Self

from p2p_fish.engine.bases.match import Match
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import FileFault, Mistake, fault_in_game
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import BACK, Hand, IllegalMove, Move, SeatNo
from p2p_fish.engine.model.operations import Claim, Duty, Effect, Give, Interrupt, Pass, Together, Turn
from p2p_fish.engine.model.parts import Moves
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.model.state import NamingPlace, Pause, RoundState
from p2p_fish.engine.model.zones import HAND, PILE, Layout, Spot, ZoneId
from p2p_fish.engine.run.claiming import allows, checked_effects, checked_moves, laid_face_down
from p2p_fish.engine.run.copying import adopt_class_variables, copy_of, keep_apart
from p2p_fish.engine.run.due import Choosing, Due, Handing, Speak
from p2p_fish.engine.run.scoring import places_of, scores_of, winners_of
from p2p_fish.engine.run.vetting import check_operation
from p2p_fish.engine.run.worker import DONE, TAKE, Worker
from p2p_fish.locale.messages import Message


class Engine:
    def __init__(self, rules: Rules, players: int, first: SeatNo) -> None:
        rules.check(players)
        assert issubclass(rules.info, Game)
        game = rules.info(rules, players, first)
        game._round_state = _before_the_deal(game, players, first)
        self._take_up(game, self._begin)
        self.state.shuffled = True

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
        self.claimed: list[tuple[SeatNo, Claim]] = []  # by the latest moves
        self.is_turn = False  # the move that is due is a turn, rather than a duty
        self.asks_a_copy = not self.state.trusted
        self._hides_cards = any(zone.seen_by != "all" for zone in game.zones if zone not in (PILE, HAND))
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

    def as_speaker(self, seat: SeatNo) -> Self:
        """Return the engine to ask about this seat's move: another one while several choose at once."""
        if not isinstance(self._due, Choosing) or seat not in self._due.seats:
            return self
        twin = self.copy()
        twin.state.speaker = seat
        return twin

    @property
    def at_once(self) -> Together | Interrupt | Pause | None:
        """What several players are answering, if they are."""
        return self._work if isinstance(self._work, (Together, Interrupt, Pause)) else None

    @property
    def is_looking(self) -> bool:
        return isinstance(self._work, Pause) and self._work.verb == DONE

    @property
    def turns(self) -> int:
        return self.state.turns

    @property
    def taken_from(self) -> SeatNo | None:
        """The seat from whose hand a card is being taken."""
        work = self._work
        return work.holder if isinstance(work, NamingPlace) else getattr(work, "seat", None)

    def moves(self, hand: Hand) -> Moves:
        """Return what the rules allow the speaker, whose hand this is."""
        own = self._own_moves()
        if isinstance(self._work, (NamingPlace, Pause)):
            return Moves(own)
        moves = Moves.of(self.game.moves(hand)) if self.state.trusted else checked_moves(self.asked, hand)
        if own and own[0] not in moves:
            moves += own
        return moves

    def _own_moves(self) -> list[Move]:
        """Return the moves that the engine offers by itself. The game isn't asked about them."""
        match self._work:
            case Turn() | Duty():
                return []
            case NamingPlace(_, holder):
                return [Move(TAKE, what=str(place + 1)) for place in range(self.game.counts[holder])]
            case Pause(verb=verb) | Interrupt(otherwise=verb):
                return [Move(verb)]
        return []

    def is_choice(self, hand: Hand) -> bool:
        return self.is_turn or isinstance(self._due, Choosing) or self.asked.is_choice(hand)

    def effects(self, move: Move) -> list[Effect]:
        if move in self._own_moves():
            return []
        effects = checked_effects(self.asked, move.as_heard())
        if isinstance(self._due, Choosing) and any(isinstance(each, Give | Pass) for each in effects):
            raise Mistake(
                "a move made at once with others can't Give or Pass: Lay the cards, and PickUp", "effects"
            )
        return effects

    def heard(self, move: Move) -> tuple[Move, list[Card]]:
        """Return the speaker's move as all hear it, and the cards that it lays face down, in their order."""
        move = move.as_heard()
        if not (self._hides_cards and move.cards):
            return move, []
        effects = self.game.effects(move) if self.state.trusted else self.effects(move)
        down = [card for card in laid_face_down(effects) if card in move.cards]
        if not down or (self.lays_openly and not isinstance(self._due, Choosing)):
            return move, []
        return replace(move, cards=tuple(BACK if card in down else card for card in move.cards)), down

    @cached_property
    def lays_openly(self) -> bool:
        """Must every computer know the cards that are laid face down, because the game's file reads them?"""
        game = self.game
        return self._hides_cards and game._reads_face_down(game.rules, len(game.counts))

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
        if (is_own := move in self._own_moves()) or isinstance(self._work, (NamingPlace, Pause)):
            return is_own
        return isinstance(self._due, (Speak, Choosing)) and allows(self.asked, move.as_heard())

    def carried_out(self, moves: Mapping[SeatNo, Move]) -> list[SeatNo]:
        """Return whose moves count, in order, of those that were made at once."""
        assert isinstance(self._due, Choosing)
        own = self._own_moves()
        seats = [seat for seat in self._due.seats if moves[seat] not in own]
        return seats[:1] if isinstance(self._work, Interrupt) else seats

    def sides(self) -> tuple[tuple[SeatNo, ...], ...]:
        return self.game.rules.sides(len(self.game.counts))

    def score_sheet(self) -> list[list[int]]:
        """Return each seat's points for each deal of a match that has ended."""
        return [list(row.points) for row in self.game.sheet] if isinstance(self.game, Match) else []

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

    def play_at_once(self, moves: Mapping[SeatNo, Move]) -> list[Event]:
        """Each who was choosing has said a move, and claims() has accepted it."""
        return self._change(self._play_at_once, moves)

    def done(self, cards: Iterable[Card] = ()) -> list[Event]:
        """What was due, other than a move, has happened. `cards` are those that were shown to all."""
        return self._change(Worker.finish_first, iter(cards))

    def leave(self, seats: Iterable[SeatNo]) -> list[Event]:
        """These players go, and their cards join the pile or leave the game."""
        return self._change(Worker.leave, sorted(set(seats) - self.game.left))

    # The work.

    def _begin(self, worker: Worker) -> None:
        adopt_class_variables(self.game)
        worker.call("begin")

    def _play(self, worker: Worker, move: Move) -> None:
        game, work = self.game, self._work
        self._count_a_move(self.is_turn)
        effects: Iterable[Effect | Handing]
        if isinstance(work, NamingPlace):
            effects = [Handing(work.holder, game.speaker, int(move.what))]
        else:
            effects = game.effects(move) if self.state.trusted else self.effects(move)
        self.claimed = worker.play([(game.speaker, move, effects)])

    def _play_at_once(self, worker: Worker, moves: Mapping[SeatNo, Move]) -> None:
        self._count_a_move(isinstance(self._work, Together))
        seats = self.carried_out(moves)
        self.claimed = worker.play(
            [(each, moves[each], self.as_speaker(each).effects(moves[each])) for each in seats]
        )

    def _count_a_move(self, is_turn: bool) -> None:
        self.state.turns += is_turn
        self.state.moves += 1
        if self.state.moves > self.game.most_moves:
            raise Mistake(f"the game still hasn't ended after {self.game.most_moves:,} moves", "go_on")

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
        trusted=_is_built_in(game),
        check_operation=partial(check_operation, zones=game.zones, deck=game.deck, players=players),
    )


def _is_built_in(game: Game) -> bool:
    return type(game).__module__.startswith("p2p_fish.games.")
