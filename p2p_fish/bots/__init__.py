"""Computer players. Each sees only its own seat's view."""

from p2p_fish.bots.levels import make_bot
from p2p_fish.engine.model.bot import Bot
from p2p_fish.engine.model.level_names import LEVELS

__all__ = ["LEVELS", "Bot", "make_bot"]
