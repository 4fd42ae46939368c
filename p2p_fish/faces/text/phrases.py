"""Small shapes of text that many lines share."""

from collections.abc import Iterable

from p2p_fish.locale.messages import Message, joined


def labelled(label: str, text: str) -> str:
    return Message("line.labelled", "{label}: {text}", label=label, text=text)


def figures(rows: Iterable[tuple[str, int]]) -> str:
    """Return "Ann 3, Ben 2"."""
    return joined([Message("line.figure", "{name} {number}", name=name, number=n) for name, n in rows], ", ")


def noted(name: str, notes: Iterable[str | None]) -> str:
    together = joined(notes, ", ")
    return Message("line.noted", "{name} ({notes})", name=name, notes=together) if together else name
