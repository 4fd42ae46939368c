"""What a game says of itself, its house rules, and which of them are in force."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from p2p_fish.engine.model.decks import STANDARD_DECK, Deck
from p2p_fish.engine.model.faults import fault_in_game
from p2p_fish.engine.model.sets import SETS, BadCards, SetDeck, deck_of
from p2p_fish.engine.model.zones import HAND, PILE, Zone
from p2p_fish.engine.typed.parser import Parser
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, listed
from p2p_fish.text import MAX_TITLE, clean, fold
from p2p_fish.words import quoted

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
        return Message("rules.nearest", "did you mean {name}?", name=by_letters[nearest[0]])
    return Message("rules.choose", "choose {names}.", names=listed(by_letters.values(), "or"))


@dataclass(frozen=True)
class HouseRule:
    key: str
    default: str
    choices: tuple[str, ...]
    help: str
    numbers: range = range(0)
    """Numbers that it takes besides its choices."""
    label: str = ""
    choice_labels: Mapping[str, str] = field(default_factory=dict, compare=False)

    def say(self, value: str) -> str:
        return self.choice_labels.get(value, value)

    @property
    def heading(self) -> str:
        return self.label or self.key.replace("-", " ").capitalize()

    @property
    def number(self) -> bool:
        return bool(self.numbers)

    @property
    def allowed(self) -> str:
        words = [choice for choice in self.choices if not (self.numbers and choice.isdigit())]
        if self.numbers:
            least, most = self.numbers[0], self.numbers[-1]
            words.append(Message("rules.number", "a number from {least} to {most}", least=least, most=most))
        return listed(words, "or")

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
        raise BadRules(
            Message(
                "rules.bad-value",
                "The rule {key} can't be {typed}: it is {allowed}.",
                key=self.key,
                typed=quoted(typed),
                allowed=self.allowed,
            )
        )


@dataclass(frozen=True)
class Preset:
    """A set of house rules with a name. `rules` may be a function of the number of players."""

    title: str
    about: str
    rules: Mapping[str, str] | Callable[[int], Mapping[str, str]] = field(default_factory=dict)
    level: str = ""  # of the computer players that suit it

    def values(self, players: int) -> dict[str, str]:
        return dict(self.rules(players) if callable(self.rules) else self.rules)


@dataclass(frozen=True)
class Page:
    """A sentence over rows of cards, each written as "7H 7S ?", where "?" is a back.

    With `right` it is practice: the learner chooses among `answers`, or else among the last row's cards.
    """

    text: str
    rows: Sequence[str | Sequence[str]] = ()  # a row is a list where a card's name may have a space
    answers: Sequence[str] = ()
    right: str = ""  # one of `answers`, or the cards that are right
    why: str = ""
    wrong: Mapping[str, str] = field(default_factory=dict)  # why each of the other answers is wrong


class Description:
    """What a game says of itself before any round. `Game` adds the play."""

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
    lowest_wins: ClassVar[bool] = False
    hand_by_suit: ClassVar[bool] = False  # how a hand is sorted until its player says otherwise
    leavers_cards: ClassVar[Zone] = PILE  # or OUT
    luck: ClassVar[bool] = False
    takes_sets: ClassVar[bool] = False  # it can be played with a deck of sets, which is then `rules.sets`
    house_rules: ClassVar[Sequence[HouseRule]] = ()
    presets: ClassVar[Sequence[Preset]] = ()
    bots: ClassVar[Mapping[str, Callable[..., Any]]] = {}  # a Bot class for each level
    revision: ClassVar[str] = "1"
    """Charters pin it, so it must change whenever play does. For a game from a file it is the file's hash."""
    most_moves: ClassVar[int] = 20_000
    _lines: ClassVar[Mapping[str, int]] = {}  # where its file defines each member

    @classmethod
    def deck_for(cls, rules: Rules) -> Deck:
        return rules.sets or cls.deck

    @classmethod
    def check(cls, rules: Rules, players: int) -> None:
        """Raise BadRules if so many can't play by these rules."""

    @classmethod
    def warning(cls, rules: Rules, players: int) -> str:
        """Return a sentence if so many can play by these rules, but won't enjoy it."""
        return ""

    @classmethod
    def _side_count(cls) -> int:
        return 0

    @staticmethod
    def _reads_face_down(rules: Rules, players: int) -> bool:
        """The loader replaces this, for a file that may have been written when no laid card was secret."""
        return False

    @classmethod
    def how_to_play(cls, rules: Rules) -> Sequence[str]:
        """Return the rules in force as paragraphs. Without this, they are the class's own docstring."""
        return [" ".join(paragraph.split()) for paragraph in (cls.__doc__ or cls.about).split("\n\n")]

    @classmethod
    def lesson(cls, rules: Rules) -> Sequence[Page]:
        return [Page(paragraph) for paragraph in cls.how_to_play(rules)]


def find_rule(game: type[Description], typed: str) -> HouseRule:
    by_key = {rule.key: rule for rule in game.house_rules}
    if key := spelt(typed, by_key):
        return by_key[key]
    parts = {"title": game.title, "typed": quoted(typed)}
    if not by_key:
        raise BadRules(Message("rules.none", "{title} has no house rules: leave out {typed}.", **parts))
    raise BadRules(
        Message(
            "rules.unknown",
            "{title} has no rule called {typed}: {way_out}",
            way_out=way_out(typed, by_key),
            **parts,
        )
    )


def _with_sets(game: type[Description], text: str) -> dict[str, str]:
    """No text means the game's ordinary cards."""
    if text and not game.takes_sets:
        raise BadRules(
            Message("rules.no-sets", "{title} can only be played with its own cards.", title=game.title)
        )
    try:
        return {SETS: deck_of(text).text} if text else {}
    except BadCards as error:
        raise BadRules(error.message) from None


@dataclass(frozen=True)
class Rules:
    """A game with a value for each of its house rules. `Rules.of` makes one."""

    game: str
    values: Mapping[str, str] = field(hash=False)
    info: type[Description] = field(compare=False, repr=False)

    @classmethod
    def of(cls, game: type[Description], changes: Mapping[str, str]) -> Rules:
        """Return the game's rules with these changes, however they are spelt. A later change wins."""
        in_force = {rule.key: rule.default for rule in game.house_rules}
        for key, value in changes.items():
            if key == SETS and not any(rule.key == SETS for rule in game.house_rules):
                in_force |= _with_sets(game, value)
            else:
                rule = find_rule(game, key)
                in_force[rule.key] = rule.read(value)
        rules = cls(game.name, in_force, game)
        rules.check(game.players[0])  # what the smallest table can't play, no table can
        return rules

    def __getitem__(self, key: str) -> str:
        return self.values[key]

    @property
    def sets(self) -> SetDeck | None:
        """The deck of sets that has been chosen, if any."""
        return deck_of(self.values[SETS]) if self.info.takes_sets and SETS in self.values else None

    @cached_property
    def deck(self) -> Deck:
        return self._ask(lambda: self.info.deck_for(self))

    @property
    def revision(self) -> str:
        return self.info.revision

    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        """Return the seats of each side, or nothing if each plays alone."""
        count = self.info._side_count()
        return tuple(tuple(range(side, players, count)) for side in range(count))

    def check(self, players: int) -> None:
        """Raise BadRules unless so many can play by these rules."""
        least, most = self.info.players[0], self.info.players[-1]
        if not least <= players <= most:
            parts = {"title": self.info.title, "least": least, "most": most, "players": players}
            raise BadRules(
                Message(
                    "rules.players-range", "{title} is for {least} to {most} players, not {players}.", **parts
                )
                if least < most
                else Message(
                    "rules.players-exactly", "{title} is for {least} players, not {players}.", **parts
                )
            )
        if (sides := self.info._side_count()) and players % sides:
            raise BadRules(
                Message(
                    "rules.sides",
                    "{title} is played in {sides} equal sides, which {players} players can't make.",
                    title=self.info.title,
                    sides=sides,
                    players=players,
                )
            )
        self._ask(lambda: self.info.check(self, players))

    def warning(self, players: int) -> str:
        return self._ask(lambda: self.info.warning(self, players))

    def _ask(self, question: Callable[[], _T]) -> _T:
        try:
            return question()
        except BadRules:
            raise
        except Exception as error:
            raise BadRules(fault_in_game(self.info, error).message) from None
