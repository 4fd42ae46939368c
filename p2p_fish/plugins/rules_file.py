"""Reads house rules from a TOML file as people really save it, and from --rule."""

import re
import tomllib
from contextlib import suppress

from p2p_fish.engine.model.rules import BadRules, HouseRule, find_rule, spelt, way_out
from p2p_fish.locale.messages import Message
from p2p_fish.plugins.catalog import GAMES, named
from p2p_fish.plugins.text_files import decoded
from p2p_fish.words import quoted

MAX_RULES_FILE = 64 * 1024
_MAX_LINE = 400

_AS_TYPED = str.maketrans(
    {**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‘’", "'"), **dict.fromkeys("\ufeff\0\x1a")}
)
_HEADING = re.compile(r"\[ ?(house[-_ ]?)?rules ?\] ?(#.*)?", re.IGNORECASE)
_WITHOUT_QUOTES = re.compile(r"""([\w -]+)[=:] ?["']?([\w -]+)["']? ?(#.*)?""")


def parse_rule_option(option: str) -> tuple[str, str]:
    """Split "KEY=VALUE". The key comes back in its proper spelling if any game has it."""
    key, _, value = (part.strip() for part in option.partition("="))
    if not key or not value:
        raise BadRules(
            Message(
                "rules-file.option",
                "{typed} isn't a house rule: write it as KEY=VALUE, such as book=2.",
                typed=quoted(option),
            )
        )
    return spelt(key, _every_rule()) or key, value.strip("\"'")


def parse_rules_file(data: bytes) -> tuple[str | None, dict[str, str]]:
    """Return the game that the file names, if any, and its house rules. Errors name the line."""
    if len(data) > MAX_RULES_FILE:
        raise BadRules(
            Message(
                "rules-file.too-big",
                'That is too big for a rules file, which is a few lines such as end = "all-books".',
            )
        )
    if (text := decoded(data)) is None:
        raise BadRules(Message("rules-file.not-text", "That rules file isn't text: save it again as UTF-8."))
    # Line by line, because tomllib tells nobody where a key stood.
    settings = []
    for number, line in enumerate(re.split(r"\r*\n|\r", text.translate(_AS_TYPED)), start=1):
        try:
            settings += [(number, key, value) for key, value in _read_line(line)]
        except BadRules as error:
            raise _on_line(number, error) from None

    values: dict[str, str] = {}
    for number, typed_key, typed in sorted(settings, key=lambda setting: not spelt(setting[1], ["game"])):
        try:
            key, value = _read_setting(typed_key, typed, values.get("game"))
            if values.setdefault(key, value) != value:
                raise BadRules(
                    Message(
                        "rules-file.twice",
                        "An earlier line sets {key} to {value}: keep only one of them.",
                        key=key,
                        value=values[key],
                    )
                )
        except BadRules as error:
            raise _on_line(number, error) from None
    return values.pop("game", None), values


def _on_line(number: int, error: BadRules) -> BadRules:
    return BadRules(
        Message(
            "rules-file.line",
            "Line {number} of the rules file: {problem}",
            number=number,
            problem=error.message,
        )
    )


def _read_line(raw: str) -> list[tuple[str, str]]:
    line = " ".join(raw.split())
    if not line or line.startswith("#") or _HEADING.fullmatch(line):
        return []
    if len(line) <= _MAX_LINE:
        try:
            table = tomllib.loads(line)
        except (tomllib.TOMLDecodeError, RecursionError):
            if bare := _WITHOUT_QUOTES.fullmatch(line):
                return [(bare[1].strip(), bare[2].strip())]
        else:
            if isinstance(table.get("rules"), dict):
                table = table["rules"]
            if not any(isinstance(value, dict | list) for value in table.values()):
                return [(key, str(value).removesuffix(".0")) for key, value in table.items()]
    raise BadRules(
        Message(
            "rules-file.no-rule",
            '{typed} isn\'t a house rule: write one a line, such as end = "all-books".',
            typed=quoted(line),
        )
    )


def _read_setting(key: str, value: str, game: str | None) -> tuple[str, str]:
    if spelt(key, ["game"]):
        return "game", named(value).name
    if game:
        rule = find_rule(GAMES[game], key)
        return rule.key, rule.read(value)
    known = spelt(key, _every_rule())
    if not known:
        raise BadRules(
            Message(
                "rules-file.unknown",
                "There is no rule called {typed}: {way_out}",
                typed=quoted(key),
                way_out=way_out(key, ["game", *_every_rule()]),
            )
        )
    # Games can share a rule's name and not its values. The game that is chosen later has the last word.
    first, *others = _every_rule()[known]
    for rule in others:
        with suppress(BadRules):
            return known, rule.read(value)
    return known, first.read(value)


def _every_rule() -> dict[str, list[HouseRule]]:
    rules: dict[str, list[HouseRule]] = {}
    for info in GAMES.values():
        for rule in info.house_rules:
            rules.setdefault(rule.key, []).append(rule)
    return rules
