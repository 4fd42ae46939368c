"""Tells a cheat from a game's file that runs differently on two computers.

In a game from a file, each ack and each move carries a *reading*: a hash of what its author's computer makes
of the rules there. Where two readings differ, the file is at fault. Only where they agree can a seat be.
"""

import dataclasses
from collections.abc import Mapping, Set

from p2p_fish.crypto.group import Point
from p2p_fish.crypto.hashing import digest
from p2p_fish.table.log.entry import Entry
from p2p_fish.table.message import READING_SIZE, Kind
from p2p_fish.table.result import replay
from p2p_fish.table.steps import order
from p2p_fish.table.steps.state import State

_NOT_CARDS = ("charter", "started", "happened")


class ReadDifferently(Exception):
    """A message's author and we don't have the same rules here."""


def of_head(entry: Entry) -> bytes:
    """The reading in an ack: where every card lies, what is due next, and at the end how it came out."""
    state = entry.state
    if not state.charter.compares_readings or not state.started:
        return b""
    table = [getattr(state, each.name) for each in dataclasses.fields(state) if each.name not in _NOT_CARDS]
    ending = (state.engine.scores(), state.engine.winners()) if state.play_is_over else None
    omitted = replay(entry.history(), dict(state.opened))[1] if state.opened else None
    return _hashed([table, state.engine.due(), ending, omitted])


def of_step(state: State, kind: Kind, body: bytes) -> bytes:
    """The reading in a step's message: what its proofs are meant to prove."""
    if not state.charter.compares_readings or kind is not state.next:
        return b""
    statement = order.STEPS[kind].statement(state, body)
    return b"" if statement is None else _hashed(statement)


def _hashed(value: object) -> bytes:
    return digest("reading", _spelt(value))[:READING_SIZE]


def _spelt(value: object) -> bytes:
    """Return bytes that depend on nothing but the value: not on the order of a set, or on an address."""
    if isinstance(value, bytes | Point):
        return bytes(value)
    if isinstance(value, str):
        return value.encode(errors="replace")
    if isinstance(value, int):
        return b"%x" % value
    if isinstance(value, Mapping):
        parts = sorted(map(_spelt, value.items()))
    elif isinstance(value, Set):
        parts = sorted(map(_spelt, value))
    elif isinstance(value, tuple | list):
        parts = list(map(_spelt, value))
    elif dataclasses.is_dataclass(value):
        fields = (getattr(value, each.name) for each in dataclasses.fields(value) if each.compare)
        parts = [type(value).__name__.encode(), *map(_spelt, fields)]
    else:
        parts = [type(value).__name__.encode()]
    return b"".join(len(part).to_bytes(4) + part for part in parts)
