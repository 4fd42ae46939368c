"""Makes a game's file compute the same in every process, and under every version of Python.

The file gets its own `set`, `frozenset`, `sum`, `itertools` and `operator`. This is no sandbox: a file is
code that its user has chosen to run.
"""

import ast
import builtins
import itertools
import math
import operator
import re
from collections.abc import Callable, Iterable, Iterator
from reprlib import recursive_repr
from types import ModuleType
from typing import Any, Self

from p2p_fish.engine.model.faults import Mistake
from p2p_fish.plugins import loops

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+|p2p_fish_file_\w+")
_SET_METHODS = ("copy", "union", "intersection", "difference", "symmetric_difference")
_SET_OPERATORS = ("or", "and", "sub", "xor")
_SET_SIGNS = ast.BitOr | ast.BitAnd | ast.BitXor | ast.Sub


# Sets. Python lists a set of texts in another order in each process.


class _InOrder:
    def __iter__(self) -> Iterator[Any]:
        items = list(super().__iter__())  # type: ignore[misc]
        by_text = {_ADDRESS.sub("", repr(item)): item for item in items}
        if len(by_text) < len(items):
            raise Mistake("a set can't put things in order that look alike: keep them in a list")
        return map(by_text.__getitem__, sorted(by_text))

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}"

    def __reduce__(self) -> tuple[Any, ...]:
        """Copying needs no order."""
        return type(self), (list(super().__iter__()),), vars(self)  # type: ignore[misc]


class _Set(_InOrder, set[Any]):
    def pop(self) -> Any:
        item = next(iter(self)) if self else super().pop()
        self.remove(item)
        return item


class _FrozenSet(_InOrder, frozenset[Any]):
    pass


def _ordered(value: Any) -> Any:
    return _Set(value) if type(value) is set else _FrozenSet(value) if type(value) is frozenset else value


def _ordering(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: _ordered(function(*arguments))


for _ours, _pythons in ((_Set, set), (_FrozenSet, frozenset)):
    for _name in (*_SET_METHODS, *(f"__{side}{name}__" for name in _SET_OPERATORS for side in ("", "r"))):
        setattr(_ours, _name, _ordering(getattr(_pythons, _name)))


class _SetOrder(ast.NodeTransformer):
    """Orders the sets that come from Python's syntax, from a dict's keys, or from the kit's own sets."""

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern | ast.arg):
            return node
        self.generic_visit(node)
        match node:
            case ast.Set() | ast.SetComp():
                return _passed_through_ordered(node)
            case ast.Call(func=ast.Attribute(attr=name)) if name in _SET_METHODS:
                return _passed_through_ordered(node)
            case ast.BinOp(right=ast.Constant()) | ast.AugAssign(value=ast.Constant()):
                return node
            case ast.BinOp(op=sign) if isinstance(sign, _SET_SIGNS):
                return _passed_through_ordered(node)
            case ast.AugAssign(target=target, op=sign) if isinstance(sign, _SET_SIGNS) and _is_plain(target):
                value = ast.parse(ast.unparse(target), mode="eval").body
                again = ast.Assign([target], _passed_through_ordered(value))
                for part in ast.walk(again):
                    ast.copy_location(part, node)
                return [node, again]
        return node


def _is_plain(target: ast.expr) -> bool:
    """Can this be evaluated twice?"""
    return not any(isinstance(node, ast.Call | ast.NamedExpr | ast.Slice) for node in ast.walk(target))


def _passed_through_ordered(node: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name("_p2p_fish_ordered", ast.Load()), node)
    return ast.copy_location(ast.Call(name, [node], []), node)


def order_sets(tree: ast.Module) -> None:
    _SetOrder().visit(tree)


def _build_class(body: Callable[..., Any], name: str, *bases: Any, **keywords: Any) -> Any:
    return builtins.__build_class__(body, name, *(bases or [_Described]), **keywords)


class _Described:
    """The base of a file's own classes. It writes an object by what it holds, so that a set can order it."""

    __slots__ = ()

    @recursive_repr()
    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.__getstate__()!r}>"


# Numbers.


def _sum(numbers: Iterable[Any], /, start: Any = 0) -> Any:
    """Python 3.12 adds floats more exactly than 3.11 does. `fsum` is exact in both."""
    listed = list(numbers)
    total = sum(listed, start)
    return math.fsum([start, *listed]) if type(total) is float and math.isfinite(total) else total


# Iterators. Those of `itertools` can't be copied from Python 3.14 on, and a game is copied at every question.


class CopyableIterator:
    """Keeps what it has taken from one of Python's iterators, so that a copy can go on from its place."""

    def __init__(self, source: Iterator[Any]) -> None:
        self._source, self.place = source, 0
        self._taken: list[Any] = []

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if self.place == len(self._taken):
            if self.place > loops.MAX_LAPS:
                raise Mistake(f"this loop still hasn't ended after {loops.MAX_LAPS:,} laps")
            self._taken.append(next(self._source))
        self.place += 1
        return self._taken[self.place - 1]

    def __deepcopy__(self, copies: object) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin


class _Maker:
    """Stands for a class of `itertools`, such as `cycle`."""

    def __init__(self, make: Any) -> None:
        self._make = make

    def __call__(self, *arguments: Any, **keywords: Any) -> CopyableIterator:
        return CopyableIterator(self._make(*arguments, **keywords))

    @property
    def from_iterable(self) -> "_Maker":
        return _Maker(self._make.from_iterable)


def _module(original: ModuleType, changes: dict[str, Any]) -> ModuleType:
    module = ModuleType(original.__name__)
    vars(module).update(vars(original) | changes)
    return module


_MODULES = {
    "itertools": _module(
        itertools,
        {
            name: _Maker(each)
            for name, each in vars(itertools).items()
            # A group of `groupby` is lost once the next is taken, so it can't be kept.
            if isinstance(each, type) and not name.startswith("_") and name != "groupby"
        },
    ),
    "operator": _module(
        operator,
        {
            name: _ordering(each)
            for name, each in vars(operator).items()
            if name.strip("_").removeprefix("i") in _SET_OPERATORS
        },
    ),
}


def _import(name: str, *arguments: Any, **keywords: Any) -> ModuleType:
    return _MODULES.get(name) or __import__(name, *arguments, **keywords)


BUILTINS = vars(builtins) | {
    "set": _Set,
    "frozenset": _FrozenSet,
    "sum": _sum,
    "__import__": _import,
    "__build_class__": _build_class,
    "_p2p_fish_ordered": _ordered,
}
"""What a game's file has in place of Python's built-in names."""
