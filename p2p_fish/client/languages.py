"""The languages that a person may choose, and the messages for a page that words its own."""

import functools
from pathlib import Path

from p2p_fish.locale.languages import best_language, find_language, language_codes
from p2p_fish.locale.messages import Message, worded

__all__ = ["best_language", "find_language"]

# Translators: the name of your language, in that language.
_OWN_NAME = Message("language.name", "English")


def language_names() -> dict[str, str]:
    """Return each language's own name, by its code."""
    return {code: worded(_OWN_NAME, code) for code in language_codes()}


@functools.lru_cache(maxsize=16)
def page_catalog(scripts: Path, language: str) -> dict[str, str | dict[str, str]]:
    """Return the messages of this folder's scripts by code, a plural's with its forms by CLDR category."""
    from p2p_fish.locale.extracting import script_catalog

    return script_catalog(scripts, best_language([language]))
