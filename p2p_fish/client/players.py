"""Players' names, and the table that was last set up."""

from p2p_fish.node.history.archive import default_name
from p2p_fish.node.last_setup import Setup, last_setup
from p2p_fish.node.names import chosen_name, friendly_name

__all__ = ["Setup", "chosen_name", "default_name", "friendly_name", "last_setup"]
