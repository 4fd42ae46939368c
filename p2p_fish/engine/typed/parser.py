"""Reads a typed move in any game, from the legal moves alone. Where it could guess, it asks.

A line fits a move if each of its words is filler, is the move's verb, or helps to name one of the move's
parts: a card, a place, a player or an option. No two groups of words may name the same part.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar

from p2p_fish.engine.model.decks import Deck
from p2p_fish.engine.typed.card_words import card_words
from p2p_fish.engine.typed.parts import MoveWithParts, PartsReader
from p2p_fish.locale.messages import Message, listed
from p2p_fish.words import FILLERS, MAX_WORDS, Unclear, begun, first_word, is_filler, named, quoted, split

_MOVE_FILLERS = FILLERS | {"at", "choose", "in", "one", "over", "pick", "place", "play", "put", "turn", "up"}
_MOST_LISTED = 6


class TooSoon(Unclear):
    """The player has no such move now. The message has no full stop: a face adds what the table waits for."""


@dataclass(frozen=True)
class Part:
    """One of the things that make up a move."""

    label: str
    """How a question shows it."""
    names: tuple[str, ...] = ()
    """What it is called, in full."""
    cards: tuple[frozenset[str], ...] = ()
    """The properties of each card that stands for it."""
    player: bool = False


@dataclass(frozen=True)
class LegalMove:
    words: list[str]
    parts: tuple[Part, ...] = ()
    owners: tuple[str, ...] = ()
    """Those whose cards it takes. They may be named too, as in "3 from Ben"."""


@dataclass(frozen=True)
class Situation:
    """All that a parser may know: what the player who types can see."""

    deck: Deck
    rules: Mapping[str, str]
    verbs: Sequence[str]
    """Of every move of the game, legal now or not."""
    you: str
    names: list[str]
    others: list[str]
    """Those who are still in the game."""
    choices: Sequence[LegalMove]
    turn: str | None = None
    new_card: str | None = None
    hand: Sequence[str] = ()
    places: Mapping[str, str] = field(default_factory=dict)
    """The number of each lettered place, such as "b4"."""
    with_parts: Sequence[MoveWithParts] = ()
    """These are not among `choices`."""

    @property
    def moves(self) -> list[list[str]]:
        return [choice.words for choice in self.choices]


class Parser:
    """The parser of a game that brings none. A game's own overrides `read`, or adds `sayings`."""

    sayings: ClassVar[Mapping[str, str]] = {}
    """Whole lines that stand for a move, in lower case and without punctuation: {"go fish": "miss"}."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.cards = card_words(situation.deck)

    def read(self, line: str, offered: Sequence[list[str]] = ()) -> list[str] | None:
        """Return the words of the move that `line` means, or None if it is no move, or raise Unclear.

        `offered` are the options of a question that the line may answer. A move that is clear but not
        legal is returned too, since the rules know best why not.
        """
        choices = self.situation.choices
        line = self.sayings.get(" ".join(split(line)), line)
        verb, rest = first_word(line, self.situation.verbs)
        words = split(rest)
        if len(words) > MAX_WORDS:
            return None
        typed = _Line(self.cards.joined(words), self)
        now = self.situation
        is_cards = not (verb or choices) and any(word in self.cards for word in typed.meant)
        if parts := [each for each in now.with_parts if is_cards or each.words[0] == verb]:
            return PartsReader(parts, now.deck, now.you, now.names).read(words)
        for choice in choices:
            if split(" ".join(choice.words)) == split(verb) + words:
                return choice.words
        if verb:
            choices = [choice for choice in choices if choice.words[0] == verb]
        elif not typed.says_something:
            return None
        for among in (_differences([each for each in choices if each.words in offered]), choices):
            for in_order in (True, False):
                if fitting := [each for each in among if typed.fits(each, verb, in_order)]:
                    return _the_only([each for each in choices if each.words in _moves(fitting)])
        is_held = self.cards.card(typed.meant) in now.hand  # so "QS" is that card, and not any queen
        if not is_held and (near := [choice for choice in choices if typed.fits(choice, verb, loosely=True)]):
            raise Unclear(_do_you_mean(near), _moves(near))
        return self._misfit(verb, typed)

    def _misfit(self, verb: str, typed: "_Line") -> list[str] | None:
        """Explain a line that fits no legal move."""
        now = self.situation
        meant = typed.meant
        unknown = [
            word
            for word in meant
            if not (word in self.cards or word in now.places or word.isdecimal() or named([word], now.names))
        ]
        if not verb and (unknown or all(named([word], now.names) for word in meant)):
            return None
        choices = [*now.choices, *(LegalMove(each.example) for each in now.with_parts)]
        if not choices:
            raise TooSoon(Message("typed.not-your-move", "It is not your move"))
        example = next((each for each in choices if each.words[0] == verb), choices[0])
        if unknown:
            raise Unclear(
                Message(
                    "typed.unknown-word",
                    "I don't know {word}: try {example}.",
                    word=quoted(unknown[0]),
                    example=_spelt([example]),
                )
            )
        verbs = {verb} if verb else {each.words[0] for each in now.choices if each.words[1:]}
        number = now.places.get("".join(meant), "".join(meant))
        by_number = number.isdecimal() and not any(part.cards for part in example.parts)
        exact = number if by_number else self.cards.card(meant)
        if len(verbs) == 1 and (exact or not meant):
            return [*verbs, *([exact] if exact else [])]
        raise Unclear(
            Message(
                "typed.no-fit",
                "None of your moves fits {words}: try {example}.",
                words=quoted(" ".join(meant)),
                example=_spelt([example]),
            )
        )


class _Line:
    """The words after the verb."""

    def __init__(self, words: list[str], parser: Parser) -> None:
        self._words = words
        self._cards = parser.cards
        self._situation = parser.situation
        self._of_cards = {index for index in range(len(words)) if self._is_of_a_card(index)}
        self._idle = {
            index
            for index, word in enumerate(words)
            if (is_filler(word) or word in _MOVE_FILLERS)
            and index not in self._of_cards
            and word not in parser.situation.verbs
        }
        self.meant = [word for index, word in enumerate(words) if index not in self._idle]
        self.says_something = bool(self.meant)
        self._inside_a_card = self._continuations()

    def _is_of_a_card(self, index: int) -> bool:
        word, after = self._words[index], self._words[index + 1 : index + 2]
        if word == "a" and word in self._cards and after not in ([], ["of"]):
            # An ace in "a hearts" and "a h", but an article in "a heart" and "a king".
            return bool(self._cards.card([word, *after])) and (len(after[0]) == 1 or after[0].endswith("s"))
        return word in self._cards

    def _continuations(self) -> set[int]:
        """Return the words that go on describing a card. "Eight of hearts" is not an eight, and hearts."""
        found = set()
        so_far: list[str] = []
        for index, word in enumerate(self._words):
            if index not in self._of_cards:
                so_far = so_far if word == "of" else []
            elif so_far and self._cards.describe([*so_far, word]):
                so_far.append(word)
                found.add(index)
            else:
                so_far = [word]
        return found

    def fits(self, choice: LegalMove, verb: str, in_order: bool = False, loosely: bool = False) -> bool:
        words, parts = self._words, choice.parts
        of_verb = {word for word in split(choice.words[0]) if word not in self._cards}
        of_owners = {
            word
            for word in split(" ".join(choice.owners))
            if word not in self._cards and not word.isdecimal()
        }

        @cache
        def rest_fits(start: int, free: tuple[int, ...], is_named: bool) -> bool:
            if start == len(words):
                return is_named
            word = words[start]
            may_skip = start in self._idle or word in of_verb or word in of_owners
            # "hi Ben" is no move.
            if may_skip and rest_fits(start + 1, free, is_named or word in of_verb):
                return True
            return any(
                self._names(parts[part], start, end, loosely)
                and rest_fits(end, free[at + 1 :] if in_order else free[:at] + free[at + 1 :], True)
                for at, part in enumerate(free)
                for end in range(start + 1, len(words) + 1)
            )

        return rest_fits(0, tuple(range(len(parts))), bool(verb))

    def _names(self, part: Part, start: int, end: int, loosely: bool) -> bool:
        """Tell whether these words name this part."""
        words = self._words[start:end]
        if named(words, part.names) and (loosely or start not in self._inside_a_card):
            return True
        meant = [self._words[index] for index in range(start, end) if index not in self._idle]
        if part.player:
            return bool(meant) and part.names[0] in (
                named(words, self._situation.names) or begun(words, self._situation.names)
            )
        if not loosely and min(set(range(start, end)) - self._idle, default=0) in self._inside_a_card:
            return False
        described = self._cards.describe(meant, plurals=loosely)
        return described is not None and any(described <= card for card in part.cards)


def _moves(choices: Sequence[LegalMove]) -> list[list[str]]:
    return [choice.words for choice in choices]


def _differences(choices: Sequence[LegalMove]) -> list[LegalMove]:
    """Return the choices without the parts that they all share, which an answer can't be about."""
    return [
        LegalMove(
            choice.words,
            tuple(part for part in choice.parts if not all(part in other.parts for other in choices)),
            choice.owners,
        )
        for choice in choices
    ]


def _the_only(choices: Sequence[LegalMove]) -> list[str]:
    if len(choices) == 1:
        return choices[0].words
    differences = [choice.parts for choice in _differences(choices)]
    labels = list(dict.fromkeys(parts[0].label for parts in differences if len(parts) == 1))
    if len(choices) > _MOST_LISTED:
        question: str = Message(
            "typed.name-one", "Which one? Name it, as in {example}.", example=_spelt(choices[:1])
        )
    elif len(labels) == len(choices):
        question = Message("typed.which", "Which one: {choices}?", choices=listed(labels, "or"))
    else:
        question = _do_you_mean(choices)
    raise Unclear(question, _moves(choices))


def _do_you_mean(choices: Sequence[LegalMove]) -> str:
    return Message("typed.do-you-mean", "Do you mean {moves}?", moves=_spelt(choices))


def _spelt(choices: Sequence[LegalMove]) -> str:
    spelt = [f'"{" ".join(choice.words)}"' for choice in choices[:_MOST_LISTED]]
    return listed(spelt + [Message("typed.another", "another")] * (len(choices) > _MOST_LISTED), "or")
