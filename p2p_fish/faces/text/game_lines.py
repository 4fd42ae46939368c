"""The games on offer, their rules and their presets, in lines."""

import textwrap
from collections.abc import Mapping, Sequence
from unicodedata import east_asian_width

from p2p_fish.client import games
from p2p_fish.client.printing import indented
from p2p_fish.faces.text.phrases import labelled, noted
from p2p_fish.locale.messages import Message, Plural, joined, listed, worded

_WIDTH = 78
NONE_SUITS = Message(
    "games.none", "No game suits all of that: allow more time, or another number of players."
)


def _about(minutes: int) -> str | None:
    return (
        Plural("game.minutes", "about {count} minute", "about {count} minutes", minutes) if minutes else None
    )


def game_line(game: games.ListedGame, indent: int) -> str:
    """Return the title, what the game is, and on a second line whom it suits for how long."""
    least, most = game["players"]
    ages = Message("game.ages", "ages {ages}", ages=game["ages"]) if game["ages"] else None
    players: str = Plural("game.players", "{count} player", "{count} players", least)
    if len(game["sizes"]) not in (0, 1 + most - least):
        sizes = listed(map(str, game["sizes"]), "or")
        players = Message("game.players-some", "{numbers} players", numbers=sizes)
    elif least < most:
        players = Plural(
            "game.players-range", "{least} to {count} player", "{least} to {count} players", most, least=least
        )
    headline = labelled(game["title"], game["about"]) if game["about"] else game["title"]
    facts = joined([ages, players, _about(game["minutes"])], ", ")
    margin = " " * indent
    return f"{_wrapped(worded(headline), margin, margin).lstrip()}\n{margin}({worded(facts)})"


def game_lines(listing: Sequence[games.ListedGame], with_rules: bool = False) -> list[str]:
    """`with_rules` adds the house rules by which each game is as long as it says."""
    width = max((len(game["game"]) + 2 for game in listing), default=0)
    return [
        game["game"].ljust(width)
        + game_line(game, width)
        + f"\n{' ' * width}{_flags(game['rules'])}" * bool(game["rules"] and with_rules)
        for game in listing
    ]


def _flags(rules: Mapping[str, str]) -> str:
    return " ".join(f"--rule {key}={value}" for key, value in rules.items())


def rules_text(game: str, rules: Mapping[str, str]) -> str:
    """Return how to play, and every house rule, in paragraphs that fit a terminal."""
    lesson = worded(games.lesson(game, rules))
    parts = [_wrapped(text, "", "   " * text[:1].isdigit()) for text in (lesson["title"], *lesson["text"])]
    if lines := house_rule_lines(game, rules):
        heading = Message("game.house-rules", "House rules (change one with --rule KEY=VALUE):")
        parts.append("\n".join([worded(heading), *lines]))
    return "\n\n".join(parts)


def house_rule_lines(game: str, rules: Mapping[str, str]) -> list[str]:
    lines = [
        Message(
            "game.house-rule",
            "{key}={value}: {help} ({allowed}).",
            key=rule["key"],
            value=rules[rule["key"]],
            help=rule["help"],
            allowed=rule["allowed"],
        )
        for rule in games.game_info(game)["house_rules"]
    ]
    return [_wrapped(worded(line), "  ", "      ") for line in lines]


def _wrapped(text: str, first: str, later: str) -> str:
    width = _WIDTH * len(text) // max(len(text) + sum(east_asian_width(char) == "W" for char in text), 1)
    return textwrap.fill(
        text, width or _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )


def preset_line(preset: games.PresetInfo) -> str:
    return noted(labelled(preset["title"], preset["about"]), [_about(preset["minutes"])])


def preset_lines(game: str, players: int) -> list[str]:
    lines = []
    for preset in games.presets(game, players):
        flags = _flags(preset["changes"])
        lines += indented(
            preset_line(preset), *indented(flags or Message("game.usual-rules", "the usual rules"))
        )
    heading = Plural(
        "game.presets", "Ways to play, for {count} player:", "Ways to play, for {count} players:", players
    )
    return ["", heading, *lines] if lines else []
