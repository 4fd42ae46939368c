"""Makes text from people and peers harmless, at the place where it enters."""

import unicodedata

MAX_NAME = 20
MAX_TITLE = 40
MAX_CHAT = 200

# Controls, direction marks and other invisible formatting, lone surrogates, private use.
_UNSAFE = {"Cc", "Cf", "Cs", "Co"}
_MAX_STACKED_MARKS = 3


def clean(text: str, limit: int) -> str:
    """Return `text` as one printable line of at most `limit` characters. Cleaning twice changes nothing."""
    kept = []
    marks = 0
    for char in " ".join(text[: 16 * limit].split()):
        category = unicodedata.category(char)
        if category in _UNSAFE:
            continue
        marks = marks + 1 if category.startswith("M") else 0
        if marks <= _MAX_STACKED_MARKS:
            kept.append(char)
    line = " ".join("".join(kept).split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def fold(text: str) -> str:
    """Return `text` without letter case or accents, for telling whether two names are the same."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char)).casefold()


def listed(words: list[str] | tuple[str, ...], joiner: str = "and") -> str:
    """Return "Ann", "Ann and Ben" or "Ann, Ben and Cy"."""
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"
