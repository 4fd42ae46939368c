"""What the rules themselves have to say about a table."""

from functools import lru_cache

from p2p_fish.engine.model.rules import BadRules
from p2p_fish.plugins.catalog import make_rules, named
from p2p_fish.view.status import Status


def rules_warnings(status: Status) -> list[str]:
    """Return why so many players won't enjoy these rules; once a round is over, the next one's."""
    coming = status["next"] if status["phase"] == "over" else None
    terms = coming or status
    players = (not coming and status["seats"]) or len(terms["players"])
    try:
        game = named(terms["game"])
        return list(_warnings(game.name, game.revision, tuple(terms["rules"].items()), players))
    except BadRules:  # The host has chosen a game that we lack, and `next` says so.
        return []


@lru_cache(maxsize=16)  # every status asks
def _warnings(game: str, revision: str, rules: tuple[tuple[str, str], ...], players: int) -> tuple[str, ...]:
    return tuple(filter(None, [make_rules(game, dict(rules), revision).warning(players)]))
