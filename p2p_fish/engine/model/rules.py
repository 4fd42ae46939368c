"""House rules: which ones a game has, and which are in force."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from p2p_fish.engine.model.decks import Deck
from p2p_fish.engine.model.faults import fault_in_game
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import listed
from p2p_fish.text import MAX_TITLE, clean, fold
from p2p_fish.words import quoted

if TYPE_CHECKING:
    from p2p_fish.engine.model.game import Game

_T = TypeVar("_T")

MIN_PLAYERS = 2
MAX_PLAYERS = 6

_SAME_AS = {
    **dict.fromkeys(("true", "on", "y", "1"), "yes"),
    **dict.fromkeys(("false", "off", "n", "0"), "no"),
}


class BadRules(FishError):
    """These rules don't exist, or no game can be played by them."""


def _letters(text: str) -> str:
    return "".join(char for char in fold(clean(text, MAX_TITLE)) if char not in " _-–—")


def spelt(typed: str, names: Iterable[str]) -> str | None:
    """Return the name that was typed, whatever its letter case and whatever stands between its words."""
    return next((name for name in names if _letters(name) == _letters(typed)), None)


def way_out(typed: str, names: Iterable[str]) -> str:
    """Return the end of a sentence about an unknown name: the nearest one, or else all of them."""
    by_letters = {_letters(name): name for name in names}
    if nearest := get_close_matches(_letters(typed), by_letters, n=1):
        return f"did you mean {by_letters[nearest[0]]}?"
    return f"choose {listed(list(by_letters.values()), 'or')}."


@dataclass(frozen=True)
class HouseRule:
    key: str
    default: str
    choices: tuple[str, ...]
    help: str
    numbers: range = range(0)
    """Numbers that it takes besides its choices."""

    @property
    def number(self) -> bool:
        return bool(self.numbers)

    @property
    def allowed(self) -> str:
        numbers = [f"a number from {self.numbers[0]} to {self.numbers[-1]}"] if self.numbers else []
        words = [choice for choice in self.choices if not (numbers and choice.isdigit())]
        return listed(words + numbers, "or")

    def read(self, typed: str) -> str:
        """Return the one way to write the value that was typed."""
        text = fold(clean(typed, MAX_TITLE))
        if text.isascii() and text.isdigit():
            text = str(int(text))
        words = [choice for choice in self.choices if not choice.isdigit()]
        if text in self.choices or text in map(str, self.numbers):
            return text
        if word := spelt(_SAME_AS.get(text, text), words):
            return word
        raise BadRules(f"The rule {self.key} can't be {quoted(typed)}: it is {self.allowed}.")


@dataclass(frozen=True)
class Preset:
    """A set of house rules with a name. `rules` may be a function of the number of players."""

    title: str
    about: str
    rules: Mapping[str, str] | Callable[[int], Mapping[str, str]] = field(default_factory=dict)

    def values(self, players: int) -> dict[str, str]:
        return dict(self.rules(players) if callable(self.rules) else self.rules)


def find_rule(game: type[Game], typed: str) -> HouseRule:
    by_key = {rule.key: rule for rule in game.house_rules}
    if key := spelt(typed, by_key):
        return by_key[key]
    if not by_key:
        raise BadRules(f"{game.title} has no house rules: leave out {quoted(typed)}.")
    raise BadRules(f"{game.title} has no rule called {quoted(typed)}: {way_out(typed, by_key)}")


@dataclass(frozen=True)
class Rules:
    """A game with a value for each of its house rules. `Rules.of` makes one."""

    game: str
    values: Mapping[str, str] = field(hash=False)
    info: type[Game] = field(compare=False, repr=False)

    @classmethod
    def of(cls, game: type[Game], changes: Mapping[str, str]) -> Rules:
        """Return the game's rules with these changes, however they are spelt. A later change wins."""
        in_force = {rule.key: rule.default for rule in game.house_rules}
        for key, value in changes.items():
            rule = find_rule(game, key)
            in_force[rule.key] = rule.read(value)
        rules = cls(game.name, in_force, game)
        rules.check(game.players[0])  # what the smallest table can't play, no table can
        return rules

    def __getitem__(self, key: str) -> str:
        return self.values[key]

    @cached_property
    def deck(self) -> Deck:
        return self._ask(lambda: self.info.deck_for(self))

    @property
    def revision(self) -> str:
        return self.info.revision

    def check(self, players: int) -> None:
        """Raise BadRules unless so many can play by these rules."""
        least, most = self.info.players[0], self.info.players[-1]
        if not least <= players <= most:
            fits = f"{least} to {most}" if least < most else least
            raise BadRules(f"{self.info.title} is for {fits} players, not {players}.")
        self._ask(lambda: self.info.check(self, players))

    def warning(self, players: int) -> str:
        return self._ask(lambda: self.info.warning(self, players))

    def _ask(self, question: Callable[[], _T]) -> _T:
        try:
            return question()
        except BadRules:
            raise
        except Exception as error:
            raise BadRules(str(fault_in_game(self.info, error))) from None
