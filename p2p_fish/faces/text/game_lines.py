"""The games on offer, and their presets, in a line each."""

from p2p_fish.bots.length import usual_minutes
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.rules import BadRules, Preset, Rules
from p2p_fish.plugins.catalog import all_games, make_rules
from p2p_fish.text import counted


def suitable_players(rules: Rules) -> int:
    """Return the smallest table that makes a good game by these rules."""
    return next(
        (players for players in rules.info.players if not rules.warning(players)), rules.info.players[0]
    )


def _about(minutes: int) -> str:
    return f"about {counted(minutes, 'minute')}"


def game_line(game: type[Game], indent: int) -> str:
    """Return the title, what the game is, and on a second line whom it suits for how long."""
    rules = make_rules(game.name, {})
    least, most = game.players[0], game.players[-1]
    facts = [f"ages {game.ages}"] if game.ages else []
    facts += [f"{least} to {most} players" if least < most else f"{least} players"]
    if minutes := usual_minutes(rules, suitable_players(rules)):
        facts.append(_about(minutes))
    headline = f"{game.title}: {game.about}" if game.about else game.title
    return f"{headline}\n{' ' * indent}({', '.join(facts)})"


def game_lines() -> list[str]:
    width = max(map(len, all_games())) + 2
    return [name.ljust(width) + game_line(game, width) for name, game in all_games().items()]


def presets(game: type[Game], players: int) -> list[tuple[Preset, Rules, int]]:
    """Return the presets that so many can play, each with its rules and its usual minutes."""
    playable = []
    for preset in game.presets:
        try:
            rules = make_rules(game.name, preset.values(players))
            rules.check(players)
        except BadRules:
            continue
        playable.append((preset, rules, usual_minutes(rules, players)))
    return playable


def preset_line(preset: Preset, minutes: int) -> str:
    return f"{preset.title}: {preset.about} ({_about(minutes)})"


def _flags(preset: Preset, players: int) -> list[str]:
    return [word for key, value in preset.values(players).items() for word in ("--rule", f"{key}={value}")]


def preset_lines(game: type[Game], players: int) -> list[str]:
    lines = [
        line
        for preset, _, minutes in presets(game, players)
        for line in (
            f"  {preset_line(preset, minutes)}",
            f"      {' '.join(_flags(preset, players)) or 'the usual rules'}",
        )
    ]
    return ["", f"Ways to play, for {players} players:", *lines] if lines else []
