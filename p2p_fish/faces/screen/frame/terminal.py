"""Mends how Textual reads a terminal: other encodings, other keyboard layouts, and a window that is gone."""

import codecs
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from textual import constants

# The letters of other scripts, by the Latin letter on the same key.
_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",  # Russian and Ukrainian
    ";ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "/'קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
)
_ON_THE_SAME_KEY = {"і": "s"} | {
    letter: latin
    for layout in _LAYOUTS
    for letter, latin in zip(layout, _LATIN, strict=True)
    if letter.isalpha()
}
_GONE_SECONDS = 0.1


def latin_key(key: str) -> str:
    """Return the name that a key has in a Latin layout: "ctrl+c", when Ctrl is held with the Cyrillic es."""
    held, plus, letter = key.rpartition("+")
    return held + plus + _ON_THE_SAME_KEY.get(letter.lower(), letter)


def prepare_terminal(encoding: str, gone: Callable[[], object]) -> None:
    """`gone` is called, from any thread, once the terminal has closed."""
    if sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    class Keys:
        """Textual reads strict UTF-8, so a byte of anything else would end the program."""

        def __init__(self) -> None:
            self._decoder = codecs.getincrementaldecoder(encoding)("ignore")

        def decode(self, data: bytes, final: bool = False) -> str:
            if not data:  # Textual would read a closed terminal again at once, for ever
                gone()
                time.sleep(_GONE_SECONDS)
            return self._decoder.decode(data, final)

    class Writer(linux_driver.WriterThread):  # type: ignore[name-defined,misc]
        """If Textual's writer dies of a closed terminal, its queue fills up and the program hangs."""

        def run(self) -> None:
            try:
                super().run()
            except OSError:
                gone()
                while self._queue.get() is not None:
                    pass

        def stop(self) -> None:
            if threading.Thread.is_alive(self):
                super().stop()

    replacements: dict[str, Any] = {"getincrementaldecoder": lambda _: Keys, "WriterThread": Writer}
    vars(linux_driver).update(replacements)
    # Without the kitty protocol, a terminal sends Ctrl+C as one byte in every layout.
    vars(constants)["DISABLE_KITTY_KEY"] = True
