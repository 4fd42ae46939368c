"""Keeps the commonest slips in a game's or a bot's file from hanging a seat or dividing a table.

This is no sandbox: a file is code that its user has chosen to run.
"""

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import ModuleType
from typing import Any, NoReturn

from p2p_fish.engine.model.faults import Mistake

MAX_LAPS = 2_000_000


def _endless() -> NoReturn:
    raise Mistake(f"this loop still hasn't ended after {MAX_LAPS:,} laps")


def _refusing(name: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise Mistake(f"`{name}` can't be used here, since the terminal belongs to the players")

    return refuse


class _InOrder:
    """Python lists a set of texts in another order in each process. These sets have one order everywhere."""

    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__(), key=repr))  # type: ignore[misc]

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}"


class _Set(_InOrder, set[Any]):
    def pop(self) -> Any:
        item = min(self, key=repr) if self else super().pop()
        self.remove(item)
        return item


def _in_place(name: str) -> Callable[[Any, Any], Any]:
    return lambda one, other: _ordered(getattr(frozenset, name)(one, other))


class _FrozenSet(_InOrder, frozenset[Any]):
    __ior__, __iand__, __isub__, __ixor__ = map(_in_place, ("__or__", "__and__", "__sub__", "__xor__"))


def _ordered(value: Any) -> Any:
    return _Set(value) if type(value) is set else _FrozenSet(value) if type(value) is frozenset else value


def starting_names() -> dict[str, object]:
    """Return what every file starts with, besides Python's own names."""
    return {
        "print": lambda *words, **how: partial(print, file=sys.stderr)(*words, **how),  # stdout may be JSON
        **{name: _refusing(name) for name in ("input", "exit", "quit", "breakpoint")},
        "_p2p_fish_most_laps": MAX_LAPS,
        "_p2p_fish_endless": _endless,
        "_p2p_fish_ordered": _ordered,
        "_p2p_fish_sets": (_Set, _FrozenSet),
    }


def stop_loops(module: ModuleType) -> None:
    """Make the file's code raise at the next lap of any loop."""
    vars(module)["_p2p_fish_most_laps"] = 0


class _LoopGuard(ast.NodeTransformer):
    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        return self._guarded(loop)

    def visit_For(self, loop: ast.For) -> list[ast.stmt]:
        return self._guarded(loop)

    def _guarded(self, loop: ast.While | ast.For) -> list[ast.stmt]:
        self.generic_visit(loop)
        laps = f"_p2p_fish_laps_{loop.lineno}"
        start, *count = ast.parse(
            f"{laps} = 0\n{laps} += 1\nif {laps} > _p2p_fish_most_laps: _p2p_fish_endless()"
        ).body
        _place_at(loop, [start, *count])
        loop.body[:0] = count
        return [start, loop]


class _SetOrder(ast.NodeTransformer):
    """Passes whatever could make a set through `_ordered`."""

    def visit(self, node: ast.AST) -> Any:
        annotation = getattr(node, "annotation", None)
        if isinstance(node, ast.pattern) or (isinstance(node, ast.arg) and annotation):
            return node
        self.generic_visit(node)
        by_sign = isinstance(node, ast.BinOp) and isinstance(
            node.op, ast.BitOr | ast.BitAnd | ast.BitXor | ast.Sub
        )
        by_call = isinstance(node, ast.Call) and _called(node.func) in _SET_MAKERS
        if not (isinstance(node, ast.Set | ast.SetComp) or by_sign or by_call):
            return node
        assert isinstance(node, ast.expr)
        name = ast.copy_location(ast.Name("_p2p_fish_ordered", ast.Load()), node)
        return ast.copy_location(ast.Call(name, [node], []), node)


_SET_MAKERS = {"copy", "union", "intersection", "difference", "symmetric_difference"}


def _called(function: ast.expr) -> str:
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def _place_at(original: ast.stmt, statements: Iterable[ast.stmt]) -> None:
    for statement in statements:
        for node in ast.walk(statement):
            ast.copy_location(node, original)


def guard_loops(tree: ast.Module) -> ast.Module:
    """Make a loop that never ends a mistake with a line, at the same lap on every computer."""
    _LoopGuard().visit(tree)
    return tree


def order_sets(tree: ast.Module) -> None:
    _SetOrder().visit(tree)
    # For `defaultdict(set)` and `map(set, ...)`. It follows the docstring and imports from the future.
    start = next(
        (at for at, each in enumerate(tree.body) if not isinstance(each, ast.Expr | ast.ImportFrom)), 0
    )
    tree.body[start:start] = ast.parse("set, frozenset = _p2p_fish_sets").body
