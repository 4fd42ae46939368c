"""A good move, and why. A reason states only what is certain, or says "might"."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from p2p_fish.bots.levels import make_bot
from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.faults import Mistake, fault_in_game
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.model.state import Pause
from p2p_fish.engine.model.wording import Words, tidied
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.text import MAX_CHAT


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: str


def hint(view: View, names: Sequence[str]) -> Hint:
    """It is seeded by the moment of the game, so that asking twice gives the same advice."""
    game, rng = view.game, random.Random(len(view.events))
    if not view.moves:
        raise FishError(
            Message("hint.not-yet", "It isn't your move, so there is no hint yet: wait for your turn.")
        )
    if not view.is_choice or isinstance(game._round_state.tasks[0].work, Pause):
        return Hint(
            view.moves[0],
            Message("hint.no-choice", "There is nothing to choose here: the rules say to do this."),
        )
    if game.luck:
        return Hint(
            rng.choice(view.moves),
            Message(
                "hint.luck", "{title} is pure luck, so no move is better than another.", title=game.title
            ),
        )
    try:
        if advice := game.hint(view, Words(names, view.seat, game.deck)):
            if advice[0] not in view.moves:
                raise Mistake("a hint must be one of `view.moves`")
            return Hint(advice[0], tidied(advice[1], 2 * MAX_CHAT))
    except Exception as error:
        raise fault_in_game(type(game), error, "hint") from None
    if len(view.moves) == 1:
        return Hint(view.moves[0], Message("hint.only", "It is the only move that you have."))
    return Hint(
        make_bot("hard", rng).move(view),
        Message("hint.computer", "It is what the hard computer player would do in your place."),
    )
