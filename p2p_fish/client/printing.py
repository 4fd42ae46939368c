"""Prints plain text that no name can turn into a terminal command, in whatever encoding the stream has."""

import contextlib
import json
import sys
import unicodedata
from typing import TextIO

from p2p_fish.locale.messages import ISOLATES, worded
from p2p_fish.text import JOINERS
from p2p_fish.view.spelling import spelled
from p2p_fish.words import PLAIN_LETTERS

_STAND_INS = {"…": "...", "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "◆": "*", "×": "x"}
_KEPT = ("\n", *JOINERS, *ISOLATES)


def can_show(text: str, stream: TextIO | None = None) -> bool:
    try:
        text.encode(getattr(stream or sys.stdout, "encoding", None) or "ascii")
    except (UnicodeError, LookupError):
        return False
    return True


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not stream.closed and stream.isatty()


def printable(text: str, stream: TextIO | None = None) -> str:
    """Return `text` without control characters, and with stand-ins for what `stream` can't encode."""
    harmless = "".join(
        char for char in text if char in _KEPT or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    if can_show(harmless, stream):
        return harmless
    return "".join(char if can_show(char, stream) else _stand_in(char) for char in harmless)


def _stand_in(char: str) -> str:
    if unicodedata.combining(char) or char in _KEPT:
        return ""
    if plain := PLAIN_LETTERS.get(char.lower()):
        return plain if char.islower() else plain.title()
    plain = _STAND_INS.get(char) or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    # Unlike "?", a code point tells two names apart, and the parser reads it back.
    return plain or f"{{{ord(char):04X}}}"


def show(*lines: str, stream: TextIO | None = None) -> None:
    """Print the lines at once, so that a pipe or a screen reader gets them as they happen."""
    stream = stream or sys.stdout
    if lines and stream:
        stream.write(printable(spelled("\n".join(map(worded, lines))), stream) + "\n")
        stream.flush()


def show_wrapped(*lines: str) -> None:
    """Do as `show` does, at a terminal, which by itself would break a long line in the middle of a word."""
    import shutil
    import textwrap

    wrapper = textwrap.TextWrapper(
        max(shutil.get_terminal_size().columns - 1, 20), break_long_words=False, break_on_hyphens=False
    )
    rows = []
    for line in (line for text in lines for line in worded(text).split("\n")):
        wrapper.subsequent_indent = " " * (len(line) - len(line.lstrip()) + 2)
        rows += wrapper.wrap(line) if len(line) > wrapper.width else [line]
    show(*rows)


def indented(*lines: str) -> list[str]:
    return [f"  {worded(line)}" for line in lines]


def ring() -> None:
    """Ring the terminal's bell, past the prompt's hold on standard output."""
    if sys.__stdout__:
        sys.__stdout__.write("\a")
        sys.__stdout__.flush()


def show_json(value: object) -> None:
    """Print one JSON value on a line of its own."""
    if sys.stdout:
        sys.stdout.write(json.dumps(worded(value)) + "\n")
        sys.stdout.flush()


def show_aside(*lines: str) -> None:
    """Print on standard error, which --json leaves to people. If that is closed, nobody is listening."""
    if sys.stderr:
        with contextlib.suppress(OSError):
            show(*lines, stream=sys.stderr)


def at_a_terminal() -> bool:
    """Tell whether a person can both read and type."""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)
