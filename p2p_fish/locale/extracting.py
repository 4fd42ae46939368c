"""Finds the messages in source files, and keeps catalogs in step with them."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from p2p_fish.locale.catalogs import catalog
from p2p_fish.locale.languages import ENGLISH, PSEUDO

_JS_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\$]|\\.)*`"""
_JS_TEXT = rf"(?:{_JS_STRING})(?:\s*\+\s*(?:{_JS_STRING}))*"
_JS_CALL = re.compile(
    rf"(?<![\w$])(?<!function )(?<!\w\.)(tn?)\((?:\s*({_JS_TEXT}),\s*({_JS_TEXT})(?:,\s*({_JS_TEXT}))?)?"
)
_NOTE = re.compile(r"(?:#|//) Translators: (.*)")
_PLACEHOLDER = re.compile(r"\{(\w+)[^}]*\}")


class Found(NamedTuple):
    """A message as its source has it. One whose code or English is no literal has neither."""

    code: str
    english: tuple[str, ...]  # two forms for a plural
    file: Path
    line: int
    note: str = ""  # from a comment above it that starts with "Translators:"


def messages_in(files: Iterable[Path]) -> Iterator[Found]:
    for file in files:
        source = file.read_text("utf-8-sig", "replace")
        lines = ["", "", *source.split("\n")]
        for line, texts in sorted((_in_python if file.suffix == ".py" else _in_script)(source)):
            note = _NOTE.search(lines[line])
            code, *english = texts if all(texts) else [""]
            yield Found(code, tuple(english), file, line, note[1] if note else "")


def _in_python(source: str) -> Iterator[tuple[int, list[str]]]:
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            texts = [_literal(each) for each in call.args]
            match getattr(call.func, "id", None) or getattr(call.func, "attr", None), texts:
                case "Message", _:
                    yield call.lineno, [*texts, "", ""][:2]
                case "Plural", _:
                    yield call.lineno, [*texts, "", "", ""][:3]
                case "sentence", [_, code, yours, theirs]:  # of `Words`
                    yield call.lineno, [code and f"{code}.you", yours]
                    yield call.lineno, [code, theirs]


def _literal(node: ast.expr) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _in_script(source: str) -> Iterator[tuple[int, list[str]]]:
    for call in _JS_CALL.finditer(source):
        parts = call.groups("")[1 : 4 if call[1] == "tn" else 3]
        texts = ["".join(map(_unquoted, re.findall(_JS_STRING, part))) for part in parts]
        yield source.count("\n", 0, call.start()) + 1, texts


def _unquoted(literal: str) -> str:
    return literal[1:-1] if literal[0] == "`" else str(ast.literal_eval(literal))


def placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text))


def template(found: Iterable[Found], root: Path) -> Catalog:
    result = Catalog(project="p2p-fish", header_comment="", fuzzy=False)
    for each in found:
        if each.code:
            result.add(
                each.english if each.english[1:] else each.english[0],
                context=each.code,
                locations=[(each.file.relative_to(root).as_posix(), 0)],
                auto_comments=filter(None, [each.note]),
                flags=["python-brace-format"] * bool(placeholders(each.english[-1])),
            )
    return result


def update(path: Path, messages: Catalog, language: str | None) -> int:
    """Write or update a language's catalog, or with no language the template. Return how much is left to do.

    A translation whose English has changed is kept, and marked fuzzy.
    """
    result = messages
    if language:
        result = Catalog(language, project="p2p-fish", header_comment="", fuzzy=False)
        if path.exists():
            with path.open("rb") as stream:
                result = read_po(stream, language, abort_invalid=True)
        before = {message.context: message for message in result}
        result.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        for message in result:
            old = before.get(message.context)
            if old and old.id != message.id and old.pluralizable == message.pluralizable:
                message.string = old.string
                message.flags.add("fuzzy")
    with path.open("wb") as stream:
        write_po(stream, result, width=110, include_lineno=False, ignore_obsolete=True)
    return sum(not is_translated(message.string) or message.fuzzy for message in result if message.id)


def is_translated(forms: str | Iterable[str] | None) -> bool:
    return bool(forms) and (isinstance(forms, str) or all(forms or ()))


def script_catalog(folder: Path, language: str) -> dict[str, str | dict[str, str]]:
    """Return the messages of a page's scripts by code. A plural's forms are keyed by their CLDR category."""
    translations = catalog(language)
    category = Locale.parse(ENGLISH if language == PSEUDO else language).plural_form
    examples = {"other": 2} | {category(count): count for count in reversed(range(200))}
    return {
        code: {name: translations.npgettext(code, english[0], english[1], n) for name, n in examples.items()}
        if english[1:]
        else translations.pgettext(code, english[0])
        for code, english, *_ in messages_in(sorted(folder.rglob("*.js")))
        if code
    }
