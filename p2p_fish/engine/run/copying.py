"""Copies of a game that share nothing which could change."""

from copy import deepcopy
from types import BuiltinFunctionType
from typing import TypeVar

from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.game import ENGINES_OWN, Game

_PLAIN = {int, str, bool, float, type(None), range, BuiltinFunctionType}
_G = TypeVar("_G", bound=Game)


def copy_of(game: _G) -> _G:
    twin = object.__new__(type(game))
    twin.__dict__.update(game.__dict__)
    twin._round_state = game._round_state.copy()
    if not game._round_state.trusted:
        _copy_variables(game, twin)
    return twin


def adopt_class_variables(game: Game) -> None:
    """Or every round would share a list that the class made."""
    if game._round_state.trusted:
        return
    for name in dir(type(game)):
        value = getattr(type(game), name)
        if not (name.startswith("__") or hasattr(Game, name) or callable(value) or hasattr(value, "__get__")):
            setattr(game, name, value)
    keep_apart(game)


def keep_apart(game: Game) -> None:
    """Give the game its own copy of whatever it has put in `self`, or raise Mistake if there can be none."""
    _copy_variables(game, game)


def _copy_variables(game: Game, into: Game) -> None:
    copies: dict[int, object] = {id(game): into}
    for name, value in list(vars(game).items()):
        if type(value) not in _PLAIN and name not in ENGINES_OWN:
            try:
                setattr(into, name, deepcopy(value, copies))
            except TypeError:
                raise Mistake(
                    f"`self.{name}` can't be copied, as a generator can't: keep a list there instead",
                    name,
                ) from None
