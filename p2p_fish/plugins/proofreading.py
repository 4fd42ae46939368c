"""Reads a game's source for what could make two computers play it differently.

Each would then take the other for a cheat, so these slips are refused when the file is loaded.
"""

import ast
from collections.abc import Iterator
from importlib import import_module
from itertools import chain

from p2p_fish.engine.model.faults import fault_at
from p2p_fish.engine.model.game import ENGINES_OWN, Game

_MODULES = """__future__ abc bisect collections copy dataclasses enum fractions functools heapq itertools math
    operator p2p_fish re statistics string textwrap typing"""
MODULES = _MODULES.split()
_UNREPEATABLE = {"hash", "id", "open", "__import__"}
_CHANGING_METHODS = """add append appendleft clear discard extend insert pop popitem popleft remove reverse
    rotate setdefault sort subtract update"""
_QUESTIONS = "moves effects allows is_choice score winners prompt waiting note tell why_not label picks"
_FREE_TO_SET = {"scored_in", "verbs"}

_Function = ast.FunctionDef | ast.AsyncFunctionDef


def check_before_running(tree: ast.Module, path: str) -> None:
    for line, cause in chain(_outside_the_game(tree), _missing_names(tree), _shared_changes(tree)):
        raise fault_at(path, line, cause)


def check_classes(classes: list[ast.ClassDef], path: str) -> None:
    """`classes` are those of the game and its bases."""
    for function in (each for node in classes for each in node.body if isinstance(each, _Function)):
        for line, (root, name, *_) in _changes(function, parts=2):
            if root != "self" or name in _FREE_TO_SET:
                continue
            if name in ENGINES_OWN or hasattr(Game, name):
                raise fault_at(path, line, taken(name))
            if function.name in _QUESTIONS.split():
                raise fault_at(
                    path,
                    line,
                    f"`{function.name}` only answers a question, so it can't change `self.{name}`: "
                    "do that in `after` or `go_on`",
                )


def taken(name: str) -> str:
    return f"`{name}` belongs to the kit, so give yours another name, such as `my_{name}`"


def lines_of(classes: list[ast.ClassDef]) -> dict[str, int]:
    """Return the line at which each member is defined, or else first set. "" is the class itself."""
    lines = {"": classes[-1].lineno} if classes else {}
    for node in classes:
        for line, (root, name, *_) in _changes(node, parts=2):
            if root == "self":
                lines.setdefault(name, line)
        lines |= {name: each.lineno for each in node.body for name in _defined(each)}
    return lines


def _outside_the_game(tree: ast.Module) -> Iterator[tuple[int, str]]:
    own = _bound(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            used = [each.name for each in node.names if each.name.partition(".")[0] not in MODULES]
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            used = [module] * (module.partition(".")[0] not in MODULES)
        elif isinstance(node, ast.Name):
            used = [node.id] * (node.id in _UNREPEATABLE and node.id not in own)
        else:
            continue
        for name in used:
            way_out = (
                "take chance from the shuffled cards, and in a Bot from `self.rng`"
                if name in ("random", "secrets")
                else "all that it needs must be in its one file"
            )
            yield (
                node.lineno,
                f"a game must play the same on every computer, so it can't use `{name}`: {way_out}",
            )


def _missing_names(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """A later Python has more, such as `itertools.batched`. Ours must not find that out in mid-game."""
    modules = {
        each.asname or each.name: each.name
        for node in ast.walk(tree)
        if isinstance(node, ast.Import)
        for each in node.names
        if each.name in _MODULES.split() and each.name != "p2p_fish"
    }
    own = _bound(tree)
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name(name), member) if name in modules and name not in own:
                if not hasattr(import_module(modules[name]), member):
                    yield node.lineno, f"this computer's Python has no `{modules[name]}.{member}`"


def _shared_changes(tree: ast.Module) -> Iterator[tuple[int, str]]:
    cause = "many rounds run at once, and all share `{}`: keep what changes in `self`"
    shared = {name for node in tree.body for name in _defined(node)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            yield node.lineno, cause.format(node.names[0])
    members = (each for node in tree.body if isinstance(node, ast.ClassDef) for each in node.body)
    for function in (each for each in (*tree.body, *members) if isinstance(each, _Function)):
        defaults = zip(reversed(function.args.args), reversed(function.args.defaults), strict=False)
        lasting = {arg.arg for arg, value in defaults if isinstance(value, ast.List | ast.Dict | ast.Set)}
        outer = (shared - _bound(function)) | lasting | {"cls", "type(self)"}
        for line, names in _changes(function):
            if names[0] in outer or "__class__" in names:
                yield line, cause.format(".".join(names))


def _changes(code: ast.AST, parts: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Yield ["self", "a"] for `self.a = 1`, `self.a[0] += 1` or `self.a.pop()`, if it has so many parts."""
    for node in ast.walk(code):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            changed: ast.expr = node
        elif (
            isinstance(node, ast.Call)
            and isinstance(node.func, ast.Attribute)
            and node.func.attr in _CHANGING_METHODS.split()
            and not (node.func.attr == "sort" and node.args)  # which is a deck's
        ):
            changed = node.func.value
        else:
            continue
        names: list[str] = []
        while isinstance(changed, ast.Attribute | ast.Subscript):
            names[:0] = [changed.attr] if isinstance(changed, ast.Attribute) else []
            changed = changed.value
        if len(names) + 1 >= parts:
            yield node.lineno, [ast.unparse(changed), *names]


def _defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _Function | ast.ClassDef):
        return {statement.name}
    return _bound(statement)


def _bound(code: ast.AST) -> set[str]:
    """Return every name that is given a value anywhere in this code."""
    nodes = list(ast.walk(code))
    return {node.arg for node in nodes if isinstance(node, ast.arg)} | {
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
