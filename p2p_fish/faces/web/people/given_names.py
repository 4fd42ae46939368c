"""Names that nobody chose, such as "Blue Otter". The page has a picture for each of these animals."""

import secrets
from collections.abc import Collection

from p2p_fish.locale.messages import Message, worded

# Translators: a given name. Choose colours that suit every animal. It has at most 20 letters in all.
_COLOURS = (
    Message("given.blue", "Blue {animal}", animal="{}"),
    Message("given.green", "Green {animal}", animal="{}"),
    Message("given.orange", "Orange {animal}", animal="{}"),
    Message("given.pink", "Pink {animal}", animal="{}"),
    Message("given.purple", "Purple {animal}", animal="{}"),
    Message("given.silver", "Silver {animal}", animal="{}"),
)
_ANIMALS = (
    Message("given.badger", "Badger"),
    Message("given.beaver", "Beaver"),
    Message("given.crab", "Crab"),
    Message("given.dolphin", "Dolphin"),
    Message("given.gecko", "Gecko"),
    Message("given.koala", "Koala"),
    Message("given.llama", "Llama"),
    Message("given.octopus", "Octopus"),
    Message("given.otter", "Otter"),
    Message("given.panda", "Panda"),
    Message("given.penguin", "Penguin"),
    Message("given.seal", "Seal"),
    Message("given.turtle", "Turtle"),
    Message("given.zebra", "Zebra"),
)


def given_name(taken: Collection[str]) -> str:
    """Return a name that isn't taken, in the language of this computer's user."""
    names = [worded(colour).format(worded(animal)) for colour in _COLOURS for animal in _ANIMALS]
    free, number = [each for each in names if each not in taken], 1
    while not free:
        number += 1
        free = [name for each in names if (name := f"{each} {number}") not in taken]
    return secrets.choice(free)
