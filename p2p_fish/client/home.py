"""The data folder, and what the people at this computer have chosen. Every command loads this."""

from p2p_fish.engine.model.level_names import LEVELS
from p2p_fish.locale.messages import Message
from p2p_fish.store.home import Home, cannot_write, write_private
from p2p_fish.store.preferences import PACES, Pace, Preferences

__all__ = ["LEVELS", "PACES", "Home", "Pace", "Preferences", "cannot_write", "write_private"]

LEVEL_LABELS: dict[str, str] = {
    "easy": Message("level.easy", "Easy"),
    "normal": Message("level.normal", "Normal"),
    "hard": Message("level.hard", "Hard"),
}
PACE_LABELS: dict[Pace, str] = {
    "step": Message("pace.step", "Step by step"),
    "slow": Message("pace.slow", "Slow"),
    "normal": Message("pace.normal", "Normal"),
    "fast": Message("pace.fast", "Fast"),
}
