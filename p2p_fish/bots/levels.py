"""Which computer player plays which game at which level."""

import random
import re
from itertools import product
from pathlib import PurePath
from string import ascii_lowercase

from p2p_fish.bots.bot_file import FileBot
from p2p_fish.bots.playouts import EFFORT, PlayoutBot
from p2p_fish.bots.trick_player import TrickBot
from p2p_fish.engine.bases.tricks import TrickGame
from p2p_fish.engine.model.bot import Bot, View
from p2p_fish.engine.model.faults import fault_in_game
from p2p_fish.engine.model.level_names import LEVELS
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.model.rules import Description, way_out
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.plugins.catalog import is_file
from p2p_fish.plugins.loading import full_path
from p2p_fish.words import quoted

BOT_FILES: dict[str, str] = {}
"""The path of each bot file that this computer's user has named, by the level that players are shown."""


class _LevelBot(Bot):
    """Learns from its first view which game it plays."""

    def __init__(self, level: str, rng: random.Random) -> None:
        super().__init__(rng)
        self._level = level
        self._player: Bot | None = None

    def move(self, view: View) -> Move:
        try:
            return view.moves[0] if len(view.moves) == 1 else self._for(view).move(view)
        except Exception as error:
            raise fault_in_game(type(view.game), error, "bots") from None

    def scores(self, view: View) -> list[float]:
        return self._for(view).scores(view)

    def _for(self, view: View) -> Bot:
        if self._player is None:
            own = view.game.bots.get(self._level)
            self._player = own(self.rng) if own else any_games_player(type(view.game), self._level, self.rng)
        return self._player


def any_games_player(game: type[Description], level: str, rng: random.Random) -> Bot:
    """Return the player for a game that has none of its own at this level."""
    if game.luck or level == "easy":
        return Bot(rng)
    return (TrickBot if issubclass(game, TrickGame) else PlayoutBot)(rng, EFFORT[level])


def make_bot(level: str, rng: random.Random) -> Bot:
    """`level` is one of LEVELS, or what `read_level` made of a file. It is never taken for a path."""
    if level in BOT_FILES:
        return FileBot(BOT_FILES[level], rng)
    if level not in LEVELS:
        raise FishError(
            Message(
                "bots.no-level",
                "There is no level called {typed}: {way_out}",
                typed=quoted(level),
                way_out=way_out(level, [*LEVELS, "FILE.py"]),
            )
        )
    return _LevelBot(level, rng)


def read_level(typed: str) -> str:
    """Return the level that this computer's user typed. A file is tried, and gets a level of its own name."""
    level = typed.lower()
    if is_file(typed):
        path = full_path(typed)
        FileBot(path, random.Random())
        stem = re.sub("[^a-z]", "", PurePath(path).stem.lower())[:14] or "custom"
        names = (
            stem + "".join(letters) for size in range(3) for letters in product(ascii_lowercase, repeat=size)
        )
        level = next(
            name for name in names if name not in (*LEVELS, "off") and BOT_FILES.get(name, path) == path
        )
        BOT_FILES[level] = path
    elif level not in BOT_FILES:
        make_bot(level, random.Random())
    return level
