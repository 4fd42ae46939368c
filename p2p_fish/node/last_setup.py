"""The table that was last set up in a home, for a lobby to offer again. Commands keep their own defaults."""

from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from p2p_fish.engine.model.level_names import LEVELS
from p2p_fish.engine.model.rules import Rules
from p2p_fish.store.home import Home
from p2p_fish.store.preferences import Preferences
from p2p_fish.view.plan import Plan

_KEY = "setup"


@dataclass(frozen=True)
class Setup:
    game: str = Plan.game
    rules: dict[str, str] = field(default_factory=dict)
    bots: int = Plan.bots
    level: str = Plan.level
    private: bool = Plan.private
    talk: bool = Plan.talk
    watchers: bool = Plan.watchers


def last_setup(home: Home, kind: str) -> Setup | None:
    """Return how the last "solo" or "host" table was set up. Its game may be unknown by now."""
    saved = Preferences(home).get(f"{kind}-{_KEY}", dict[str, Any]())
    if not saved:
        return None
    usual = asdict(Setup())
    known: dict[str, Any] = {key: saved[key] for key in usual if type(saved.get(key)) is type(usual[key])}
    setup = Setup(**known)
    return replace(setup, rules={key: str(value) for key, value in setup.rules.items()})


def remember_rules(plan: Plan, rules: Rules) -> None:
    remember_setup(replace(plan, game=rules.game, rules=dict(rules.values)))


def remember_setup(plan: Plan) -> None:
    if plan.runner or plan.kind not in ("solo", "host"):
        return
    setup = {each.name: getattr(plan, each.name) for each in fields(Setup)}
    setup["level"] = plan.level if plan.level in LEVELS else Plan.level  # a bot's file must be named anew
    Preferences(Home(plan.home)).set(f"{plan.kind}-{_KEY}", setup)
