"""One round of `check-game`: played with an open deck, and watched for every kind of mistake."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from p2p_fish.bots.hint import hint
from p2p_fish.bots.secrets import Secrets
from p2p_fish.engine.model.bot import Bot
from p2p_fish.engine.model.faults import FileFault, Mistake, fault_in_game
from p2p_fish.engine.model.game import ENGINES_OWN, Game
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.run.due import Speak
from p2p_fish.engine.run.engine import Engine
from p2p_fish.engine.run.open_dealer import OpenDealer
from p2p_fish.engine.run.round import Round
from p2p_fish.engine.run.telling import Teller
from p2p_fish.plugins.determinism import CopyableIterator

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo")
_LOOK_AT_EVERY_MOVE_UNTIL = 25  # and from then on at one in ten
_MOVES_SHOWN = 6
_LONGEST_CIRCLE = 24  # moves


class Problem(NamedTuple):
    fault: str
    game: str = ""  # the one that shows it


class Leaver(NamedTuple):
    step: int  # of the round, counting all that the engine waits for
    place: int  # to the left of the speaker


class Trial:
    """A twin engine hears only what is public, as another computer would, and must always agree."""

    def __init__(
        self,
        rules: Rules,
        players: int,
        seed: int,
        leaving: float = 0,
        leaver: Leaver | None = None,
        secrets: Secrets | None = None,
    ) -> None:
        """`leaving` is the chance at each step that players go."""
        self.stages: dict[tuple[type, str], list[int]] = {}  # the steps at which each was met
        self._rules, self._names = rules, NAMES[:players]
        self._leaving, self._leaver, self._secrets = leaving, leaver, secrets or Secrets()
        self._rng = random.Random(seed)
        self._said: list[str] = []
        self._gone: list[str] = []
        self._standstill: list[Engine] = []  # each state since the last choice, or the last card that moved

    def problem(self) -> Problem | None:
        try:
            self._set_up()
            self._run()
        except Exception as error:
            fault = error if isinstance(error, FileFault) else fault_in_game(self._rules.info, error)
            return Problem(str(fault), self._described())
        self._secrets.hear_events(self._round)
        return None

    def _described(self) -> str:
        rules = "".join(f", {key}={value}" for key, value in self._rules.values.items())
        last = f" The last moves: {'; '.join(self._said[-_MOVES_SHOWN:])}." if self._said else ""
        return " ".join([f"It shows in a game of {len(self._names)} players{rules}.", *self._gone]) + last

    def _set_up(self) -> None:
        rules, players, rng = self._rules, len(self._names), self._rng
        first, cards = rng.randrange(players), rules.deck.cards
        self._round = Round(rules, players, first, careful=True)
        self._round.engine.asks_a_copy = False  # so that a question which changes the game shows
        self._twin = Engine(rules, players, first)
        self._dealer = OpenDealer(self._round, rng.sample(cards, len(cards)), rng)
        self._bots: list[Bot] = [
            rules.info.bots.get(rng.choice(["normal", "easy"]), Bot)(rng) for _ in range(players)
        ]

    def _run(self) -> None:
        round_, step = self._round, 0
        while due := round_.engine.due():
            told = len(round_.events)
            if step:  # a round that hasn't been dealt is cancelled when someone goes
                self.stages.setdefault((type(due), round_.game.step), []).append(step)
            leavers = self._leavers(step)
            # Up to a leaver's step, it is a round that has been checked.
            round_.careful = bool(leavers or self._gone or not self._leaver)
            if round_.careful:
                self._twin = (round_.engine if leavers and self._leaver else self._twin).copy()
                self._twin.asks_a_copy = True
            if leavers:
                self._gone += [
                    f"{self._names[seat]} leaves after move {len(self._said)}." for seat in leavers
                ]
                self._dealer.leave(leavers)
            elif (seat := round_.speaker) is not None:
                move = self._choose(seat)
                self._said.append(f"{self._names[seat]}: {' '.join(move.words(self._names))}")
                round_.play(move)
                if isinstance(due, Speak):
                    self._secrets.hear_claims(move, [claim for _, claim in round_.engine.claimed])
            else:
                self._dealer.supply()
            step += 1
            if any(event.hops for event in round_.events[told:]):
                self._standstill.clear()
            if round_.careful:
                round_.last_change(self._twin)
                self._compare()
                self._hear_words(told)
        self._raise_any([])

    def _leavers(self, step: int) -> list[int]:
        game, rng = self._round.game, self._rng
        if self._leaver and self._leaver.step == step:
            return [game.around(game.speaker)[self._leaver.place]]
        if step and self._leaving and rng.random() < self._leaving:
            return rng.sample(game.seats, rng.choice([1, 1, 1, 2]))
        return []

    def _check_it_goes_on(self, moves: Sequence[Move]) -> None:
        """A game that comes back to where it was, with no choice on the way, will do so for ever."""
        if len(moves) > 1 or self._round.engine.at_once:
            self._standstill.clear()
            return
        state = self._twin.copy()
        if any(_is_same_moment(state, before) for before in self._standstill):
            raise Mistake("the game is stuck: nobody has a choice, no card moves, and it never ends", "go_on")
        self._standstill = [*self._standstill[-_LONGEST_CIRCLE:], state]

    def _choose(self, seat: int) -> Move:
        round_ = self._round
        if not round_.careful:
            return self._bots[seat].move(round_.view(seat))
        moves = round_.moves(seat)
        round_.is_choice(seat)
        self._raise_any([])
        self._check_it_goes_on(moves)
        if len(self._said) < _LOOK_AT_EVERY_MOVE_UNTIL or not len(self._said) % 10:
            self._read_offers(seat, moves)
        view = round_.view(seat)
        if len(self._said) == 2 and type(view.game).hint.__qualname__ != Game.hint.__qualname__:
            hint(view, self._names)
        move = self._bots[seat].move(view)
        if move not in moves:
            raise Mistake("a Bot must play one of `view.moves`", "bots")
        self._compare()
        return move

    def _read_offers(self, seat: int, moves: Sequence[Move]) -> None:
        round_, hand = self._round, self._round.hand(seat)
        teller, other = Teller(round_.engine, self._names, seat), Teller(round_.engine, self._names, None)
        if len({tuple(move.words(self._names)) for move in moves}) < len(moves):
            raise Mistake("two different moves have the same words, so a player can't choose", "moves")
        if round_.is_choice(seat) or any(map(round_.is_chore, moves[:3])):
            teller.prompt(hand)
            teller.why_not(["nonsense"], hand)
            teller.why_not([moves[0].verb, *hand.cards[:1]], hand)
            for move in moves[:8]:
                teller.offer(move, hand)
        other.waiting()
        other.note()
        self._raise_any(teller.faults + other.faults)

    def _hear_words(self, start: int) -> None:
        for seat in (None, self._round.game.speaker):
            teller = Teller(self._round.engine, self._names, seat)
            for event in self._round.seen_by(seat)[start:]:
                teller.tell(event)
            teller.note()
            self._raise_any(teller.faults)

    def _compare(self) -> None:
        self._raise_any([])
        for name in _differences(self._round.game, self._twin.game):
            what = "where the cards are" if name.startswith("_") else f"`self.{name}`"
            raise Mistake(
                f"{what} changes where it must not: change `self` only in `begin`, `go_on`, `after`, "
                "`notice` and `on_leave`, and keep nothing that changes outside `self`",
                name,
            )

    def _raise_any(self, told: Sequence[str]) -> None:
        if fault := self._round.engine.fault or self._round.fault or next(map(FileFault, told), None):
            raise fault


def _is_same_moment(one: Engine, other: Engine) -> bool:
    """Is the same to be done, with the same variables?"""
    ours, theirs = ((each.game.speaker, each.game.turn, each.state.tasks) for each in (one, other))
    return ours == theirs and ENGINES_OWN.issuperset(_differences(one.game, other.game))


def _differences(one: Game, other: Game) -> list[str]:
    """Return the names of the variables that differ."""
    ours, theirs = vars(one), vars(other)
    names = () if ours == theirs else ours | theirs
    return [name for name in names if not _are_alike(ours.get(name), theirs.get(name))]


def _are_alike(one: object, other: object) -> bool:
    return one == other or _contents(one) == _contents(other)


def _contents(value: object, depth: int = 8) -> object:
    """Return something to compare, even for an object of a game's own class."""
    if isinstance(value, dict):
        value = list(value.items())
    if not depth or isinstance(value, Game):
        return None
    if isinstance(value, list | tuple):
        return [_contents(item, depth - 1) for item in value]
    if isinstance(value, CopyableIterator):
        return value.place
    if type(value).__eq__ is object.__eq__ and value is not None:
        return _contents(getattr(value, "__dict__", None), depth - 1)
    return value
