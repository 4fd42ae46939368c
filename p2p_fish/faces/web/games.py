"""A browser's choice of a game, checked. It chooses among those that are loaded, and never names a file."""

from collections.abc import Sequence
from dataclasses import replace

from p2p_fish.client import games
from p2p_fish.client.games import SETS, built_in_decks
from p2p_fish.client.home import LEVEL_LABELS
from p2p_fish.errors import FishError
from p2p_fish.faces.web.shapes import GameChoice, Games, Narrowing, Setup, Sit
from p2p_fish.locale.messages import Message
from p2p_fish.view.plan import Plan


def listed(wish: Narrowing, last_played: Sequence[str]) -> Games:
    return {
        "games": games.listed_games(games.Wanted(wish.players, wish.age, wish.minutes), last_played),
        "levels": [{"id": level, "label": label} for level, label in LEVEL_LABELS.items()],
        "decks": [{"id": deck["value"], "label": deck["title"]} for deck in built_in_decks()],
    }


def chosen(choice: GameChoice, players: int | None) -> tuple[str, dict[str, str]]:
    """Return the game, and a value for every house rule. `players` is how many a preset should suit."""
    if not choice.game or choice.game not in games.game_names():
        raise FishError(
            Message("web.no-game", "This computer doesn't have that game: choose one from the list.")
        )
    changes = {}
    if choice.preset:
        presets = games.presets(choice.game, games.suitable_players(choice.game, {}, players or 0))
        if not (preset := next((each for each in presets if each["id"] == choice.preset), None)):
            raise FishError(
                Message("web.no-preset", "That way to play doesn't suit so many: choose another.")
            )
        changes = preset["changes"]
    return choice.game, games.checked_rules(choice.game, changes | choice.rules)


def setup(choice: GameChoice) -> Setup:
    game, rules = chosen(choice, choice.players)
    players = games.suitable_players(game, rules) if choice.players is None else choice.players
    return {
        "rules": games.checked_rules(game, rules, players),
        "minutes": games.usual_minutes(game, rules, players),
        "warning": games.rules_warning(game, rules, players),
        "presets": games.presets(game, players, cards=rules.get(SETS, "")),
    }


def lesson(choice: GameChoice) -> games.Lesson:
    return games.lesson(*chosen(choice, choice.players))


def terms_words(choice: GameChoice, players: int) -> list[str]:
    game, rules = chosen(choice, players)
    return [game, *(f"{key}={value}" for key, value in rules.items())]


def plan_for(choice: GameChoice, players: int) -> Plan:
    game, rules = chosen(choice, players)
    return Plan(game=game, rules=rules)


def new_table(wish: Sit) -> Plan:
    """Return the plan for a solo game, or for a table to host. People who come along need a table."""
    plan = plan_for(wish, wish.players or 1 + len(wish.along) + wish.bots)
    if wish.level not in LEVEL_LABELS:
        raise FishError(Message("web.no-level", "There is no such level: choose one from the list."))
    plan = replace(plan, kind=wish.kind, bots=wish.bots, level=wish.level, hands_on=wish.hands_on)
    plan = replace(plan, title=wish.title, players=wish.players, private=wish.private)
    if wish.kind == "solo" and wish.along:
        plan = replace(plan, kind="host", players=1 + len(wish.along) + wish.bots, private=True)
    return replace(plan, talk=wish.talk, watchers=wish.watchers)
