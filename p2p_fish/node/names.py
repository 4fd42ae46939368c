"""Names for players who haven't chosen one, and for bots."""

import secrets
from collections.abc import Collection

from p2p_fish.errors import FishError
from p2p_fish.text import MAX_NAME, clean, fold

_FRIENDLY = (
    "Albatross", "Badger", "Beaver", "Curlew", "Dolphin", "Egret", "Ferret", "Gecko", "Heron", "Ibis",
    "Koala", "Lemur", "Llama", "Meerkat", "Narwhal", "Newt", "Otter", "Panda", "Pelican", "Penguin", "Puffin",
    "Robin", "Seal", "Toucan", "Turtle", "Walrus", "Wombat", "Zebra",
)  # fmt: skip
# No two begin alike, so one letter names any of them.
_BOTS = ("Minnow", "Guppy", "Trout", "Perch", "Wrasse", "Loach")


def friendly_name(taken: Collection[str]) -> str:
    used = {fold(name) for name in taken}
    free = [name for name in _FRIENDLY if fold(name) not in used]
    return secrets.choice(free) if free else f"{secrets.choice(_FRIENDLY)}{secrets.randbelow(900) + 100}"


def bot_name(taken: Collection[str]) -> str:
    used = {fold(name) for name in taken}
    return next((name for name in _BOTS if fold(name) not in used), _BOTS[0])


def chosen_name(typed: str) -> str:
    name = clean(typed, MAX_NAME)
    if not fold(name).strip():
        raise FishError("A name needs at least one letter or sign that can be seen: choose another --name.")
    return name
