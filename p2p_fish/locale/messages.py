"""Every sentence and label is a message: a code, its English, and arguments.

A message is also a `str` that holds its English words, so it goes wherever text goes. `worded` puts it into
a viewer's language at the last moment. Plain text, such as a name or a sentence of a game's file, stays as
it is. So build a longer text from messages with arguments, `listed` or `joined`, and never with an f-string,
which would keep only the English.
"""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar, cast

from p2p_fish.locale.languages import ENGLISH as ENGLISH
from p2p_fish.locale.languages import PSEUDO, default_language, language_codes

if TYPE_CHECKING:
    from gettext import NullTranslations

# Between these two, names in Hebrew or Arabic can't change places with their neighbours in a list.
ISOLATE, END_ISOLATE = ISOLATES = "\u2066", "\u2069"
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"

_Value = TypeVar("_Value")
_own_language = default_language()


class Translatable(str):
    """Text that can say itself in another language."""

    def words(self, language: str) -> str:
        raise NotImplementedError

    def __deepcopy__(self, copies: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str.__new__, (type(self), str(self)), vars(self)


class Message(Translatable):
    """`Message("seat.away", "{name} is away.", name=name)`. Write the code and the English as literals.

    To gettext the code is the context, and the English is the id.
    """

    code: str
    english: str
    arguments: dict[str, object]

    def __new__(cls, code: str, english: str, /, **arguments: object) -> Self:
        message = super().__new__(cls, english.format_map(arguments))
        message.code, message.english, message.arguments = code, english, arguments
        return message

    def words(self, language: str) -> str:
        from p2p_fish.locale.catalogs import catalog

        arguments = worded(self.arguments, language)
        try:
            return self._template(catalog(language)).format_map(arguments)
        except (LookupError, ValueError, AttributeError, TypeError):  # a mistake in the translation
            return str(self)

    def _template(self, translations: "NullTranslations") -> str:
        return translations.pgettext(self.code, self.english)


class Plural(Message):
    """`Plural("cards", "{count} card", "{count} cards", count=3)`: its form depends on `count`."""

    forms: tuple[str, str, int]

    def __new__(cls, code: str, one: str, many: str, /, count: int, **arguments: object) -> Self:
        message = super().__new__(cls, code, one if count == 1 else many, count=count, **arguments)
        message.forms = one, many, abs(count)
        return message

    def _template(self, translations: "NullTranslations") -> str:
        return translations.npgettext(self.code, *self.forms)


class _Several(Translatable):
    items: list[str]
    style: str

    def __new__(cls, items: Iterable[str], style: str) -> Self:
        parts = list(items)
        several = super().__new__(cls, cls._put_together(parts, style, ENGLISH))
        several.items, several.style = parts, style
        return several

    def words(self, language: str) -> str:
        return self._put_together(worded(self.items, language), self.style, language)

    @staticmethod
    def _put_together(items: list[str], style: str, language: str) -> str:
        text, *rest = _isolated(items) or [""]
        for item in rest:  # Chinese has no space after its full stop
            text += item if style == " " and text.endswith(("。", "！", "？")) else style + item
        return text


class _List(_Several):
    @staticmethod
    def _put_together(items: list[str], style: str, language: str) -> str:
        if len(items) < 2:
            return "".join(items)
        items = _isolated(items)
        # English is written here, which spares most seats Babel's 7 MB of data.
        if language in (ENGLISH, PSEUDO) or language not in language_codes():
            return f"{', '.join(items[:-1])} {'·' if language == PSEUDO else style} {items[-1]}"
        from babel.lists import format_list

        return format_list(items, "or" if style == "or" else "standard", language)


def _isolated(items: list[str]) -> list[str]:
    return [
        item
        if item.isascii() or len(items) < 2 or not re.search(_RIGHT_TO_LEFT, item)
        else ISOLATE + item + END_ISOLATE
        for item in items
    ]


def listed(items: Iterable[str], joiner: Literal["and", "or"] = "and") -> str:
    """Return "Ann", "Ann and Ben" or "Ann, Ben and Cy"."""
    return _List(items, joiner)


def joined(items: Iterable[str | None], between: str = " ") -> str:
    """Return whole sentences or labels one after another, without those that are empty."""
    return _Several(filter(None, items), between)


def worded(value: _Value, language: str | None = None) -> _Value:
    """Return text, or lists and dicts that hold it, as plain text in a language: by default, our user's."""
    language = language or _own_language
    if isinstance(value, Translatable):
        return cast(_Value, str(value) if language == ENGLISH else value.words(language))
    if isinstance(value, dict):
        return cast(_Value, {key: worded(each, language) for key, each in value.items()})
    if isinstance(value, list):
        return cast(_Value, [worded(each, language) for each in value])
    return value


def own_language() -> str:
    """Return the language of the person at this program's terminal."""
    return _own_language


def speak(language: str) -> None:
    global _own_language
    _own_language = language
