"""Loads the gettext catalogs: the package's own, and those that lie beside games' files.

A wheel holds compiled catalogs. A checkout holds their sources, which are compiled when they have changed.
"""

import contextlib
import functools
import io
import math
import os
import re
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from p2p_fish.locale.languages import FOLDER, PSEUDO, language_codes

_ACCENTED = str.maketrans("aeiouyAEIOUYcnsz", "áéíóúýÁÉÍÓÚÝçñšž")
_NOT_TRANSLATED = re.compile(r"(\{[^}]*\}|`[^`]*`)")

_game_files: list[Path] = []


def beside(game_file: Path, language: str) -> Path:
    """Return where a game's file has its catalog: hearts.es.po, for hearts.py."""
    return game_file.with_suffix(f".{language}.po")


def add_game_file(path: str) -> None:
    """Look for catalogs beside this file too. They can't change a sentence that the package translates."""
    if Path(path) not in _game_files:
        _game_files.append(Path(path))
    catalog.cache_clear()


def copy_catalogs(game_file: Path, copy: Path) -> None:
    for language in language_codes():
        with contextlib.suppress(OSError):
            beside(copy, language).write_bytes(beside(game_file, language).read_bytes())


def remove_catalogs(game_file: Path) -> None:
    for language in language_codes():
        beside(game_file, language).unlink(missing_ok=True)


@functools.lru_cache(maxsize=32)
def catalog(language: str) -> NullTranslations:
    if language == PSEUDO:
        return _Pseudo()
    if language not in language_codes()[1:]:
        return NullTranslations()
    translations = GNUTranslations(io.BytesIO(_own_catalog(language)))
    for game_file in _game_files:
        with contextlib.suppress(Exception):  # a game with a broken catalog, or none, speaks English
            translations.add_fallback(GNUTranslations(io.BytesIO(compiled(beside(game_file, language)))))
    return translations


def compiled(source: Path) -> bytes:
    """Return a .po file as a .mo file."""
    with source.open("rb") as stream:
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po

        write_mo(result := io.BytesIO(), read_po(stream, abort_invalid=True))
    return result.getvalue()


def _own_catalog(language: str) -> bytes:
    source, binary = FOLDER / f"{language}.po", FOLDER / f"{language}.mo"
    if binary.exists() and not (source.exists() and source.stat().st_mtime >= binary.stat().st_mtime):
        return binary.read_bytes()
    data, draft = compiled(source), binary.with_suffix(f".{os.getpid()}.new")
    with contextlib.suppress(OSError):
        draft.write_bytes(data)
        draft.replace(binary)
    return data


class _Pseudo(NullTranslations):
    """Shows what is left in English, by its lack of brackets, and what a longer language would cut off."""

    def pgettext(self, context: str, message: str) -> str:
        parts = _NOT_TRANSLATED.split(message)
        length = sum(map(len, parts[::2]))
        parts[::2] = [part.translate(_ACCENTED) for part in parts[::2]]
        padding = (" ~~~~~~" * length)[: max(math.ceil(0.4 * length) - 2, 0)]
        return f"⟦{''.join(parts)}{padding}⟧"

    def npgettext(self, context: str, singular: str, plural: str, n: int) -> str:
        return self.pgettext(context, singular if n == 1 else plural)
