"""Computer players. Each sees only its own seat's view."""

from p2p_fish.bots.bot import Bot
from p2p_fish.bots.levels import LEVELS, make_bot

__all__ = ["LEVELS", "Bot", "make_bot"]
