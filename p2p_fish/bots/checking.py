"""Plays a game many times with an open deck, and looks for every mistake that could meet a player later."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress

from p2p_fish.bots.hint import hint
from p2p_fish.engine.model.bot import Bot
from p2p_fish.engine.model.faults import FileFault, Mistake, fault_in_game
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.lesson import lesson_pages, teach
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.model.rules import BadRules, Rules
from p2p_fish.engine.run.due import Speak
from p2p_fish.engine.run.engine import Engine
from p2p_fish.engine.run.open_dealer import OpenDealer
from p2p_fish.engine.run.round import Round
from p2p_fish.engine.run.telling import Teller
from p2p_fish.errors import FishError

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo")
_LOOK_AT_EVERY_MOVE_UNTIL = 25  # and from then on at one in ten


def tables(game: type[Game]) -> list[tuple[Rules, int]]:
    """Return the rules and sizes to try: the presets, and each value of each house rule, at every size."""
    found = []
    for players in game.players:
        changes = [{}, *(preset.values(players) for preset in game.presets)]
        for rule in game.house_rules:
            ends = [str(number) for number in (*rule.numbers[:1], *rule.numbers[-1:])]
            changes += [{rule.key: value} for value in (*rule.choices, *ends)]
        for change in changes:
            with suppress(BadRules):
                rules = Rules.of(game, change)
                rules.check(players)
                if (rules, players) not in found:
                    found.append((rules, players))
    return found


def check_descriptions(game: type[Game]) -> Iterator[str]:
    """Yield what is wrong with all that is shown of a game before it is played."""
    for players in game.players:
        for preset in game.presets:
            try:
                Rules.of(game, preset.values(players)).check(players)
            except BadRules as error:
                cause = Mistake(
                    f'the preset "{preset.title}" fails with {players} players ({error})', "presets"
                )
                yield str(fault_in_game(game, cause))
    for rules in {tuple(rules.values.items()): rules for rules, _ in tables(game)}.values():
        try:
            teach(rules)
            rules.warning(game.players[0])
            for page in lesson_pages(rules):
                if not set(page["right"]) <= set(page["answers"]):
                    raise Mistake(f'the right answer to "{page["text"]}" is not among its answers', "lesson")
        except Exception as error:
            yield str(error if isinstance(error, FishError) else fault_in_game(game, error))


def check_round(rules: Rules, players: int, seed: int) -> FileFault | None:
    """Play one round, in which players go now and then if the seed is odd. Return the first mistake."""
    try:
        _Trial(rules, players, seed).run()
    except FileFault as fault:
        return fault
    except Exception as error:
        return fault_in_game(rules.info, error)
    return None


class _Trial:
    """A twin engine hears only what is public, as another computer would, and must always agree."""

    def __init__(self, rules: Rules, players: int, seed: int) -> None:
        self._rng = rng = random.Random(seed)
        first, cards = rng.randrange(players), rules.deck.cards
        self._round = Round(rules, players, first, careful=True)
        self._round.engine.asks_a_copy = False  # so that a question which changes the game shows
        self._twin = Engine(rules, players, first)
        self._dealer = OpenDealer(self._round, rng.sample(cards, len(cards)), rng)
        self._bots = [rules.info.bots.get(rng.choice(["normal", "easy"]), Bot)(rng) for _ in range(players)]
        self._names = NAMES[:players]
        self._leaving = 0.03 * (seed % 2)
        self._moves = 0

    def run(self) -> None:
        round_, rng = self._round, self._rng
        dealt = False
        while due := round_.engine.due():
            told = len(round_.events)
            self._twin = self._twin.copy()
            if dealt and rng.random() < self._leaving:
                leavers = rng.sample(round_.game.seats, rng.choice([1, 1, 1, 2]))
                self._dealer.leave(leavers)
                self._twin.leave(leavers)
            elif isinstance(due, Speak):
                move = self._choose(due.seat)
                round_.play(move)
                self._twin.play(Move(move.verb, move.target, move.what, move.cards, move.shown))
            else:
                pile = self._dealer.pile[::-1]
                self._dealer.supply()
                self._twin.done(pile)
            dealt = True
            self._compare()
            self._hear_words(told)
        self._raise_any([])

    def _choose(self, seat: int) -> Move:
        round_ = self._round
        self._moves += 1
        moves = round_.moves(seat)
        round_.is_choice(seat)
        self._raise_any([])
        if self._moves < _LOOK_AT_EVERY_MOVE_UNTIL or not self._moves % 10:
            self._read_offers(seat, moves)
        view = round_.view(seat)
        if self._moves == 3 and type(view.game).hint.__qualname__ != Game.hint.__qualname__:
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
        ours, theirs = vars(self._round.game), vars(self._twin.game)
        for name in ours.keys() | theirs.keys():
            if ours.get(name) != theirs.get(name) and _contents(ours.get(name)) != _contents(
                theirs.get(name)
            ):
                what = "where the cards are" if name.startswith("_") else f"`self.{name}`"
                raise Mistake(
                    f"{what} changes where it must not: change `self` only in `begin`, `go_on`, `after`, "
                    "`notice` and `on_leave`, and keep nothing that changes outside `self`",
                    name,
                )

    def _raise_any(self, told: Sequence[str]) -> None:
        if fault := self._round.engine.fault or self._round.fault or next(map(FileFault, told), None):
            raise fault


def _contents(value: object, depth: int = 8) -> object:
    """Return something to compare, even for an object of a game's own class."""
    if isinstance(value, dict):
        value = list(value.items())
    if not depth or isinstance(value, Game):
        return None
    if isinstance(value, list | tuple):
        return [_contents(item, depth - 1) for item in value]
    if type(value).__eq__ is object.__eq__ and value is not None:
        return _contents(getattr(value, "__dict__", None), depth - 1)
    return value
