"""Names for players who haven't chosen one, and for bots."""

import secrets
from collections.abc import Collection

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.text import MAX_NAME, alike, clean, is_blank

_FRIENDLY = (
    "Albatross", "Badger", "Beaver", "Curlew", "Dolphin", "Egret", "Ferret", "Gecko", "Heron", "Ibis",
    "Koala", "Lemur", "Llama", "Meerkat", "Narwhal", "Newt", "Otter", "Panda", "Pelican", "Penguin", "Puffin",
    "Robin", "Seal", "Toucan", "Turtle", "Walrus", "Wombat", "Zebra",
)  # fmt: skip
# No two begin alike, so one letter names any of them.
_BOTS = ("Minnow", "Guppy", "Trout", "Perch", "Wrasse", "Loach")


def friendly_name(taken: Collection[str]) -> str:
    free = _unlike(taken, _FRIENDLY)
    return secrets.choice(free) if free else f"{secrets.choice(_FRIENDLY)}{secrets.randbelow(900) + 100}"


def bot_name(taken: Collection[str]) -> str:
    return (_unlike(taken, _BOTS) or _BOTS)[0]


def _unlike(taken: Collection[str], names: Collection[str]) -> list[str]:
    return [name for name in names if not any(alike(name, each) for each in taken)]


def chosen_name(typed: str) -> str:
    name = clean(typed, MAX_NAME)
    if is_blank(name):
        raise FishError(
            Message(
                "name.blank", "A name needs at least one letter or sign that can be seen: choose another."
            )
        )
    return name
