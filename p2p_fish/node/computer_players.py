"""Adds the host's computer players to the coming round."""

import secrets
from collections.abc import Iterable

from p2p_fish.errors import FishError
from p2p_fish.net.room.coming_round import ComingRound
from p2p_fish.node.keys import bot_identity
from p2p_fish.node.names import bot_name
from p2p_fish.table.charter import NONCE_SIZE
from p2p_fish.table.next_round.votes import Entrant
from p2p_fish.view.build.facts import missing_players


def add_one(coming: ComingRound, secret: bytes, level: str, other_names: Iterable[str] = ()) -> None:
    coming.need_room()
    name, nonce = bot_name([*coming.names_taken(but=b""), *other_names]), secrets.token_bytes(NONCE_SIZE)
    coming.add(Entrant(name, bot_identity(secret, nonce).public, nonce, coming.key, level, ""))


def fill(coming: ComingRound, secret: bytes, level: str, seats: int = 0) -> None:
    """Add as few as let the round begin, or as make up so many `seats`."""
    if isinstance(rules := coming.rules, FishError):
        raise FishError(rules.message, *rules.actions)
    for _ in range(missing_players(rules, len(coming.players()), seats)):
        add_one(coming, secret, level)
