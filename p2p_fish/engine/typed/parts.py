"""Reads the parts of a move that is put together: some cards, or a player for each card."""

from collections.abc import Sequence

from p2p_fish.engine.typed.card_words import CardWords
from p2p_fish.words import begun, is_filler, named

_LONGEST_NAME = 6  # in words


def read_parts(words: Sequence[str], cards: CardWords, names: Sequence[str], you: str) -> list[str] | None:
    """Return the cards and players that the words name, in order; None if some word names neither."""
    found: list[str] = []
    while words:
        for size in range(min(len(words), _LONGEST_NAME), 0, -1):
            if meant := _card(words[:size], cards) or "".join(named(words[:size], names)[:1]):
                break
        else:
            if words[0] in ("me", "i", "mine") and names:
                meant = you
            elif not is_filler(words[0]):
                if len(fitting := begun(words[:1], names)) != 1:
                    return None
                (meant,) = fitting
        found += [meant] if meant else []
        words = words[size:]
    return found


def _card(words: Sequence[str], cards: CardWords) -> str | None:
    return cards.card([word for word in words if word != "of"])


def pair_up(parts: Sequence[str], names: Sequence[str]) -> list[str]:
    """Return each card followed by its player, from "2H 3H Ann 4H Cy" or "Ann 2H 3H Cy 4H"."""
    in_order = parts if parts and parts[0] in names else parts[::-1]
    pairs, player = [], ""
    for part in in_order:
        if part in names:
            player = part
        else:
            pairs += [part, player]
    return [word for word in pairs if word]
