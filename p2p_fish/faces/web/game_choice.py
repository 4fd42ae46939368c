"""What can be played, and how. A browser chooses among the games that are loaded, and never names a file."""

import contextlib
from typing import Any

import msgspec

from p2p_fish.bots.length import usual_minutes
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.lesson import how_to_play, lesson_pages
from p2p_fish.engine.model.level_names import LEVELS
from p2p_fish.engine.model.rules import BadRules, HouseRule, Rules
from p2p_fish.errors import FishError
from p2p_fish.plugins.catalog import all_games


class GameChoice(msgspec.Struct, kw_only=True):
    game: str | None = None
    preset: str | None = None  # its title
    rules: dict[str, str] = {}  # these win over the preset
    players: int | None = None


def chosen_rules(choice: GameChoice, players: int | None) -> Rules:
    """`players` is how many a preset should suit."""
    game = all_games().get(choice.game or "")
    if game is None:
        raise FishError("This computer doesn't have that game: choose one from the list.")
    preset = next((each for each in game.presets if each.title == choice.preset), None)
    if choice.preset and not preset:
        raise FishError(f"{game.title} has no such preset: choose one from the list.")
    return Rules.of(game, (preset.values(_fitting(game, players)) if preset else {}) | choice.rules)


def checked_level(level: str) -> str:
    if level not in LEVELS:
        raise FishError("There is no such level: choose easy, normal or hard.")
    return level


def games() -> dict[str, Any]:
    return {"games": [_described(game) for game in list(all_games().values())], "levels": LEVELS}


def setup(choice: GameChoice) -> dict[str, Any]:
    rules = chosen_rules(choice, choice.players)
    players = rules.info.players[0] if choice.players is None else choice.players
    rules.check(players)
    return {
        "rules": dict(rules.values),
        "minutes": usual_minutes(rules, players),
        "warning": rules.warning(players),
        "presets": _presets(rules.info, players),
    }


def lesson(choice: GameChoice) -> dict[str, Any]:
    rules = chosen_rules(choice, choice.players)
    return {
        "title": rules.info.title,
        "deck": rules.deck.kind,
        "pages": lesson_pages(rules),
        "text": how_to_play(rules),
    }


def _fitting(game: type[Game], players: int | None) -> int:
    return min(max(players or 0, game.players[0]), game.players[-1])


def _described(game: type[Game]) -> dict[str, Any]:
    players, usual = game.players[0], Rules.of(game, {})
    return {
        "game": game.name,
        "title": game.title,
        "about": game.about,
        "ages": game.ages,
        "players": [players, game.players[-1]],
        "luck": game.luck,
        "deck": usual.deck.kind,
        "cover": [None if card == "?" else card for card in game.cover.split()],
        "minutes": usual_minutes(usual, players),
        "house_rules": [_house_rule(rule) for rule in game.house_rules],
    }


def _house_rule(rule: HouseRule) -> dict[str, Any]:
    numbers = [rule.numbers[0], rule.numbers[-1]] if rule.numbers else None
    return {
        "key": rule.key,
        "help": rule.help,
        "default": rule.default,
        "choices": rule.choices,
        "numbers": numbers,
    }


def _presets(game: type[Game], players: int) -> list[dict[str, Any]]:
    """Return those that so many can play."""
    playable = []
    for preset in game.presets:
        with contextlib.suppress(BadRules):
            rules = Rules.of(game, preset.values(players))
            rules.check(players)
            minutes = usual_minutes(rules, players)
            playable.append(
                {
                    "title": preset.title,
                    "about": preset.about,
                    "rules": dict(rules.values),
                    "minutes": minutes,
                }
            )
    return playable
