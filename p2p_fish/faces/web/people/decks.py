"""The decks of one's own that a player or the host keeps for next time."""

import contextlib
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec

from p2p_fish.client.games import SETS, DeckInfo, built_in_decks, deck_info
from p2p_fish.client.home import write_private
from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.people.notes import hashed
from p2p_fish.faces.web.shapes import DeckView, GameChoice, Labelled
from p2p_fish.locale.messages import Message

_Choice = TypeVar("_Choice", bound=GameChoice)
_NO_SUCH_DECK = Message("web.no-deck", "That deck is no longer kept: choose another.")


class Decks:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "decks.json"

    @cached_property
    def kept(self) -> dict[str, DeckInfo]:
        """By id, which is a hash: the same list is kept once."""
        with contextlib.suppress(OSError, msgspec.DecodeError, FishError):
            return {
                hashed(each): deck_info(each)
                for each in msgspec.json.decode(self._file.read_bytes(), type=list[str])
            }
        return {}

    def listed(self) -> list[Labelled]:
        return [{"id": id_, "label": deck["title"]} for id_, deck in self.kept.items()]

    def view(self, id_: str) -> DeckView:
        if not (deck := self.kept.get(id_)):
            raise FishError(_NO_SUCH_DECK)
        return {"id": id_, "title": deck["title"], "sets": deck["sets"]}

    def add(self, deck: DeckInfo) -> DeckView:
        id_ = hashed(deck["value"])
        if id_ not in self.kept and len(self.kept) >= limits.DECKS:
            raise FishError(
                Message("web.many-decks", "You keep as many decks as you can: throw one away first.")
            )
        self._keep(self.kept | {id_: deck})
        return self.view(id_)

    def drop(self, id_: str) -> None:
        self._keep({each: deck for each, deck in self.kept.items() if each != id_})

    def _keep(self, decks: dict[str, DeckInfo]) -> None:
        write_private(self._file, msgspec.json.encode([deck["value"] for deck in decks.values()]))
        self.kept = decks


def is_built_in(value: str) -> bool:
    return any(deck["value"] == value for deck in built_in_decks())


def with_deck(choice: _Choice, shelves: Iterable[Decks]) -> _Choice:
    """Return the choice with the deck that it names among its rules."""
    if not choice.cards:
        return choice
    values = {id_: deck["value"] for each in shelves for id_, deck in each.kept.items()}
    if not (value := choice.cards if is_built_in(choice.cards) else values.get(choice.cards)):
        raise FishError(_NO_SUCH_DECK)
    return msgspec.structs.replace(choice, rules=choice.rules | {SETS: value}, cards=None)
