"""Questions for the choices that come before there is a seat."""

import sys
from collections.abc import Sequence

from p2p_fish.client.printing import show_aside
from p2p_fish.errors import FishError
from p2p_fish.faces.text.lines import MAX_LINE
from p2p_fish.locale.messages import Message, joined, listed, worded
from p2p_fish.words import split


def read_line() -> str:
    """Return the next line of standard input, or raise EOFError."""
    line = sys.stdin.buffer.readline(MAX_LINE) if sys.stdin else b""
    if not line:
        raise EOFError
    return line.decode(sys.stdin.encoding, "replace").strip()


def answer(*question: str) -> str:
    show_aside(*question)
    try:
        line = read_line()
    except EOFError:
        line = "quit"
    if split(line) in (["quit"], ["exit"]):
        raise FishError(Message("menu.nothing", "Nothing was chosen."))
    return line


def choose(
    question: str, choices: Sequence[str], default: int | None = None, names: Sequence[str] = ()
) -> int:
    """Ask until one choice is named, and return its index. Enter alone means `default`.

    The first choices may also be typed by their `names`, which are the same in every language.
    """
    show_aside(question, *(f"  {number}. {worded(choice)}" for number, choice in enumerate(choices, start=1)))
    how = Message("menu.number", "Type a number from 1 to {most}, and press Enter.", most=len(choices))
    if default is not None:
        how = Message(
            "menu.number-or",
            "Type a number from 1 to {most}, or just press Enter for {default}.",
            most=len(choices),
            default=default + 1,
        )
    while True:
        line = answer(how)
        if (index := pick(line, len(choices), names) if line else default) is not None:
            return index


def choose_number(question: str, numbers: Sequence[int], default: int) -> int:
    """Ask for one of these numbers, unless there is only one."""
    while len(numbers) > 1:
        how = Message(
            "menu.one-of",
            "Type {numbers}, or just press Enter for {default}.",
            numbers=listed(map(str, numbers), "or"),
            default=default,
        )
        line = answer(joined([question, how]))
        if (line or str(default)) in map(str, numbers):
            return int(line or default)
    return numbers[0]


def any_number(question: str) -> int:
    """Ask for a number. Enter alone gives 0."""
    how = Message("menu.any-number", "Type a number, or just press Enter if it doesn't matter.")
    while not (line := answer(joined([question, how])) or "0").isdecimal():
        pass
    return int(line[:6])


def pick(line: str, count: int, names: Sequence[str]) -> int | None:
    """Return the index that `line` means: by its number, by a name, or by some words of only one name."""
    words = split(line)
    if len(words) == 1 and words[0].isdecimal():
        numbers = [str(number) for number in range(1, count + 1)]
        return numbers.index(words[0]) if words[0] in numbers else None
    fitting = [index for index, name in enumerate(names) if split(name) == words] or [
        index for index, name in enumerate(names) if set(words) <= set(split(name))
    ]
    return fitting[0] if words and len(fitting) == 1 else None
