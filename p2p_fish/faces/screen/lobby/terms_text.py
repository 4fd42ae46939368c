"""A table's game and house rules, in words."""

from collections.abc import Mapping

from p2p_fish.locale.messages import listed
from p2p_fish.plugins.catalog import GAMES
from p2p_fish.view.status import NextRoundView


def rule_label(key: str) -> str:
    return key.replace("-", " ").capitalize()


def unusual(game: str, rules: Mapping[str, str]) -> dict[str, str]:
    """Return the rules that aren't the usual ones: all of them, for a game that this computer lacks."""
    usual = {rule.key: rule.default for rule in GAMES[game].house_rules} if game in GAMES else {}
    return {key: value for key, value in rules.items() if value != usual.get(key)}


def in_a_sentence(coming: NextRoundView, you: str) -> str:
    changes = [f"{key}: {value}" for key, value in unusual(coming["game"], coming["rules"]).items()]
    rules = f" ({', '.join(changes)})" if changes else ""
    names = [
        "you"
        if each["name"] == you
        else each["name"] + (f" ({runs})" if (runs := who_runs(each["bot"], each["runner"], you)) else "")
        for each in coming["players"]
    ]
    return f"{coming['title']}{rules}, with {listed(names)}."


def who_runs(bot: str | None, runner: str | None, you: str) -> str:
    """Return, in few words, who knows a seat's cards besides its player."""
    if bot:
        return "your bot" if runner in (None, you) else f"{runner}'s bot"
    return f"on {runner}" if runner else ""
