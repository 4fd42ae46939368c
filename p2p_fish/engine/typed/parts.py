"""Reads a move with parts: "pass QS KS AS", or "declare 2C 3C me, 4C Cy"."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2p_fish.engine.model.decks import Card, Deck
from p2p_fish.engine.typed.card_words import card_words
from p2p_fish.locale.messages import Message, joined, listed
from p2p_fish.words import Unclear, begun, is_filler, named, quoted, split

_ONESELF = ("me", "i", "myself")


@dataclass(frozen=True)
class MoveWithParts:
    words: list[str]  # those that come before the parts
    cards: list[Card]
    players: list[str]  # each card gets one of these; with none, some of the cards are chosen
    prompt: str
    example: list[str]


class PartsReader:
    def __init__(self, moves: Sequence[MoveWithParts], deck: Deck, you: str, names: Sequence[str]) -> None:
        self._moves, self._deck, self._you, self._names = moves, deck, you, names
        self._words = card_words(deck)

    def read(self, words: list[str]) -> list[str]:
        """Return the move that the words after its verb mean. If it isn't legal, the rules say why."""
        moves = self._moves
        for move in self._moves:  # its own words, such as "low clubs", may stand first or last
            if (own := split(" ".join(move.words[1:]))) and own in (words[: len(own)], words[-len(own) :]):
                moves, words = [move], words[len(own) :] if own == words[: len(own)] else words[: -len(own)]
                break
        groups = self._groups(self._words.joined(words), moves[0])
        described = [group for group in groups if not isinstance(group, str)]
        cards = [card for group in described if (card := self._words.card(group))]
        move = max(moves, key=lambda each: len({*cards} & {*each.cards}))
        if not cards or len(cards) < len(described):
            raise self._question(move, described)
        return move.words + (self._given(move, groups) if move.players else list(self._deck.sort(cards)))

    def _groups(self, words: list[str], move: MoveWithParts) -> list[str | list[str]]:
        """Return each player's name, and the words of each card."""
        groups: list[str | list[str]] = []
        while words:
            word, size = words[0], 1
            last = groups[-1] if groups and isinstance(groups[-1], list) else []
            name, length = self._player(words) if move.players else ("", 0)
            if name and word not in self._words.codes:
                groups.append(name)
                size = length
            elif word in self._words and not (word == "a" and self._is_an_article(words)):
                if last and self._words.describe([*last, word]):
                    last.append(word)
                else:
                    groups.append([word])
            elif not is_filler(word):
                unknown = Message("typed.unknown", "I don't know {word}.", word=quoted(word))
                raise Unclear(joined([unknown, _how(move)]))
            words = words[size:]
        return groups

    def _is_an_article(self, words: list[str]) -> bool:
        return len(words) > 1 and words[1] != "of" and not self._words.card(words[:2])

    def _player(self, words: list[str]) -> tuple[str, int]:
        """Return the player whom the first of these words name, and how many words that takes."""
        for end in range(len(words), 0, -1):
            if len(found := named(words[:end], self._names)) == 1:
                return found[0], end
        if words[0] in _ONESELF:
            return self._you, 1
        found = [] if is_filler(words[0]) or words[0] in self._words else begun(words[:1], self._names)
        return (found[0], 1) if len(found) == 1 else ("", 0)

    def _given(self, move: MoveWithParts, groups: list[str | list[str]]) -> list[str]:
        """A name goes with the cards before it, or if the line starts with a name, with those after it."""
        holders: dict[Card | None, str] = {}
        player = ""
        for group in groups if isinstance(groups[0], str) else groups[::-1]:
            if isinstance(group, str):
                player = group
            elif player and holders.setdefault(card := self._words.card(group), player) != player:
                raise Unclear(Message("typed.card-twice", "{card} can have only one player.", card=card))
        if lacking := [card for card in move.cards if card not in holders]:
            which = Message("typed.cards-left", "These still need a player: {cards}.", cards=listed(lacking))
            raise Unclear(joined([which, _how(move)]))
        cards = [*move.cards, *(card for card in holders if card and card not in move.cards)]
        return [word for card in cards for word in (card, holders[card])]

    def _question(self, move: MoveWithParts, described: list[list[str]]) -> Unclear:
        """A word such as "sevens" may mean all of them, but that is a guess."""
        wanted = self._words.describe(described[0], plurals=True) if len(described) == 1 else None
        cards = [card for card in move.cards if wanted and wanted <= set(self._deck.properties(card))]
        if move.players or not cards:
            return Unclear(_how(move))
        meant = move.words + cards
        return Unclear(
            Message("typed.do-you-mean", "Do you mean {moves}?", moves=f'"{" ".join(meant)}"'), [meant]
        )


def _how(move: MoveWithParts) -> str:
    example = Message("move.example", 'For example, type "{move}".', move=" ".join(move.example))
    return joined([move.prompt, example])
