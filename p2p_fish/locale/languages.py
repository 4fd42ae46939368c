"""The languages on offer, and how to choose among them. A language is on offer if it has a catalog."""

import functools
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

ENGLISH = "en"
PSEUDO = "en_XA"  # for tests: English with accents, and 40% longer
VARIABLE = "P2P_FISH_LANGUAGE"
FOLDER = Path(__file__).with_name("po")


@functools.cache
def language_codes() -> tuple[str, ...]:
    return ENGLISH, *sorted({file.stem for file in FOLDER.glob("*.[pm]o")})


def find_language(tag: str) -> str | None:
    """Return the language on offer for a tag such as "es", "es-419" or "de_AT.UTF-8"."""
    parts = re.split("[-_.@]", tag.strip().lower())
    if len(parts[0]) < 2:  # no language, or the system's "C"
        return None
    if parts[0] == ENGLISH:
        return PSEUDO if parts[1:2] == ["xa"] else ENGLISH
    known = {code.lower(): code for code in language_codes()}
    return known.get("_".join(parts[:2])) or known.get(parts[0])


def best_language(tags: Iterable[str]) -> str:
    """Return the first of a browser's or a system's languages that is on offer, or else English."""
    return next(filter(None, map(find_language, tags)), ENGLISH)


def default_language(remembered: str = "") -> str:
    return best_language([os.environ.get(VARIABLE, ""), remembered, *_system_tags()])


def _system_tags() -> list[str]:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    if setting := next(filter(None, settings), None):
        return setting.split(":")
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
