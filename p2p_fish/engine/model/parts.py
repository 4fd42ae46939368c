"""Moves that a player puts together from parts, so that no list need hold every combination."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import Move, SeatNo, as_cards
from p2p_fish.locale.messages import Message, Plural

_EXAMPLES_OF_A_SIZE = 13


@dataclass(frozen=True, init=False)
class Choose:
    """Every move with this verb whose `cards` are so many of these."""

    move: Move  # without its cards
    cards: tuple[Card, ...]
    counts: range

    def __init__(
        self,
        verb: str,
        cards: Iterable[Card],
        count: int | range,
        target: SeatNo | None = None,
        what: str = "",
    ) -> None:
        cards = as_cards(cards)
        least, most = (count, count) if isinstance(count, int) else (min(count), max(count))
        counts = range(least, min(most, len(cards)) + 1)
        vars(self).update(move=Move(verb, target, what), cards=cards, counts=counts)

    @property
    def prompt(self) -> str:
        least, most = self.counts[0], self.counts[-1]
        if least == most:
            return Plural("parts.exactly", "Choose {count} card.", "Choose {count} cards.", count=least)
        return Message("parts.between", "Choose {least} to {most} cards.", least=least, most=most)

    def fits(self, move: Move) -> bool:
        return (
            len(move.cards) in self.counts
            and len(set(move.cards).intersection(self.cards)) == len(move.cards)
            and replace(move, cards=()) == self.move
        )

    def examples(self) -> Iterator[Move]:
        """Yield runs of neighbouring cards, of each size."""
        size, twice = len(self.cards), self.cards * 2
        for count in self.counts:
            starts = range(0, size, -(-size // _EXAMPLES_OF_A_SIZE)) if 0 < count < size else [0]
            yield from (self._of(twice[start : start + count]) for start in starts)

    def read(self, parts: Sequence[str], names: Sequence[str]) -> Move | None:
        """Return the move whose parts are these words, if there is one."""
        return self._of(parts) if self.fits(replace(self.move, cards=tuple(parts))) else None

    def _of(self, cards: Sequence[Card]) -> Move:
        return Move(self.move.verb, self.move.target, self.move.what, filter(cards.__contains__, self.cards))


@dataclass(frozen=True, init=False)
class Assign:
    """Every move with this verb that gives each of these cards one of these seats."""

    move: Move  # without its cards and seats
    cards: tuple[Card, ...]
    seats: tuple[SeatNo, ...]

    def __init__(self, verb: str, cards: Iterable[Card], seats: Iterable[SeatNo], what: str = "") -> None:
        vars(self).update(move=Move(verb, what=what), cards=as_cards(cards), seats=tuple(seats))

    @property
    def prompt(self) -> str:
        return Message("parts.players", "Choose a player for each card.")

    def fits(self, move: Move) -> bool:
        is_whole = len(move.seats) == len(self.cards) and set(move.seats) <= set(self.seats)
        return is_whole and move == self._of(move.seats)

    def examples(self) -> Iterator[Move]:
        return (self._of([seat] * len(self.cards)) for seat in self.seats)

    def read(self, parts: Sequence[str], names: Sequence[str]) -> Move | None:
        """Return the move that these words name, each card followed by its player, if there is one."""
        seats = {names[seat]: seat for seat in self.seats}
        given = {
            card: seats[name] for card, name in zip(parts[::2], parts[1::2], strict=False) if name in seats
        }
        if len(parts) != 2 * len(self.cards) or given.keys() != set(self.cards):
            return None
        return self._of([given[card] for card in self.cards])

    def _of(self, seats: Sequence[SeatNo]) -> Move:
        return Move(self.move.verb, what=self.move.what, cards=self.cards, seats=seats)


Parts = Choose | Assign


class Moves(list[Move]):
    """A player's legal moves. It lists only examples of those with parts, but `in` knows them all."""

    parts: tuple[Parts, ...] = ()

    @staticmethod
    def of(options: Iterable[Move | Parts]) -> "Moves":
        moves = Moves(options)  # type: ignore[arg-type]
        if set(map(type, moves)) <= {Move}:
            return moves
        given: list[Move | Parts] = list(moves)
        moves.clear()
        for option in given:
            if isinstance(option, Move):
                moves.append(option)
            elif examples := list(option.examples()):
                moves += examples
                moves.parts += (option,)
        return moves

    def __contains__(self, move: object) -> bool:
        return super().__contains__(move) or (
            isinstance(move, Move) and any(part.fits(move) for part in self.parts)
        )

    def copy(self) -> "Moves":
        moves = Moves(self)
        moves.parts = self.parts
        return moves

    def has_in_any_order(self, move: Move) -> bool:
        """Is this a legal move, once its cards are put in some order?"""
        cards = sorted(move.cards)
        return move in self or any(
            sorted(each.cards) == cards and each == replace(move, cards=each.cards) for each in self
        )

    def named(self, words: Sequence[str], names: Sequence[str]) -> Move | None:
        """Return the move that has these words. Its cards may be named in any order."""
        said = [(move, move.words(names)) for move in self]
        for move, its_words in said:
            if its_words == list(words):
                return move
        for move, (verb, *rest) in said:
            if [verb] == list(words[:1]) and sorted(move.cards) == sorted(words[1:]) == sorted(rest):
                return move
        for part in self.parts:
            if (rest_of := parts_in(words, part, names)) is not None and (found := part.read(rest_of, names)):
                return found
        return None


def parts_in(words: Sequence[str], parts: Parts, names: Sequence[str]) -> list[str] | None:
    """Return the words without those that every move of this kind has; None if some of those are missing."""
    rest = list(words)
    for word in parts.move.words(names):
        if word not in rest:
            return None
        rest.remove(word)
    return rest
