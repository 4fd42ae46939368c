"""Questions for the choices that come before there is a seat."""

import sys
from collections.abc import Sequence

from p2p_fish.client.printing import show_aside
from p2p_fish.errors import FishError
from p2p_fish.words import split


def read_line() -> str:
    """Return the next line of standard input, or raise EOFError."""
    line = sys.stdin.buffer.readline() if sys.stdin else b""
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
        raise FishError("Nothing was chosen.")
    return line


def choose(question: str, choices: Sequence[str], default: int | None = None) -> int:
    """Ask until one choice is named, and return its index. Enter alone means `default`."""
    show_aside(question, *(f"  {number}. {choice}" for number, choice in enumerate(choices, start=1)))
    or_enter = "and press Enter" if default is None else f"or just press Enter for {default + 1}"
    while True:
        line = answer(f"Type a number from 1 to {len(choices)}, {or_enter}.")
        if (index := pick(line, choices) if line else default) is not None:
            return index


def choose_number(question: str, numbers: Sequence[int], default: int) -> int:
    """Ask for one of these numbers, unless there is only one."""
    while len(numbers) > 1:
        line = answer(f"{question} Type {numbers[0]} to {numbers[-1]}, or just press Enter for {default}.")
        if (line or str(default)) in map(str, numbers):
            return int(line or default)
    return numbers[0]


def pick(line: str, choices: Sequence[str]) -> int | None:
    """Return the index that `line` names: by its number, its title, or words that only one choice has."""
    words = split(line)
    if len(words) == 1 and words[0].isdecimal():
        numbers = [str(number) for number in range(1, len(choices) + 1)]
        return numbers.index(words[0]) if words[0] in numbers else None
    titles = [split(choice.partition(":")[0]) for choice in choices]
    fitting = (
        [index for index, title in enumerate(titles) if title == words]
        or [index for index, title in enumerate(titles) if set(words) <= set(title)]
        or [index for index, choice in enumerate(choices) if set(words) <= set(split(choice))]
    )
    return fitting[0] if words and len(fitting) == 1 else None
