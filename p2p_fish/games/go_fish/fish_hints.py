"""Hints for Go Fish and Quartet."""

import random
from collections.abc import Sequence

from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.decks import rank_name, rank_of
from p2p_fish.engine.model.moves import Move
from p2p_fish.games.go_fish.hard_fisher import FishWatcher, HardFisher
from p2p_fish.games.go_fish.normal_fisher import RANK_ASKED, WANTED, NormalFisher, asked


def fish_hint(view: View, names: Sequence[str]) -> tuple[Move, str]:
    """The hard player's choice, but with no lying in wait: a learner should take a catch that is sure."""
    memory = FishWatcher(view.game)
    memory.catch_up(view)
    certainties = NormalFisher(random.Random()).weigh(view, memory)
    scores = HardFisher(random.Random()).weigh(view, memory)
    certainty, _, move = max(zip(certainties, scores, view.moves, strict=True), key=lambda each: each[:2])
    if certainty < 0:
        return move, "Nobody you can ask has a card that you need just now, so any ask will be a miss."
    why = _why_sure if certainty else _why_worth_a_try
    return move, why(view, memory, move, names[asked(move)])


def _why_sure(view: View, memory: FishWatcher, move: Move, name: str) -> str:
    target, rank = asked(move), RANK_ASKED[move.what]
    ranks, told = rank_name(rank), memory.told[target].get(rank)
    if memory.by_card:
        last_seen = next((event for event in reversed(view.events) if move.what in event.cards), None)
        if last_seen and (last_seen.kind, last_seen.target) == ("give", target):
            return f"{name} was given that card, and still has it."
        if told and memory.may_hold(target) & WANTED[rank] == WANTED[move.what]:
            return f"{name} has one of the {ranks}, and it can only be that one."
    elif told:
        how = {
            "ask": f"asked for {ranks}",
            "give": f"was given {ranks}",
            "show": f"fished one of the {ranks}",
        }
        return f"{name} {how[told.kind]}, and hasn't given any away since."
    what = "that card" if memory.by_card else f"one of the {ranks}"
    if memory.at_least(target, WANTED[move.what]):
        return f"From all that has been said and shown, {name} must have {what}."
    return f"There is no pile, so {name} must have {what}: it can't be anywhere else."


def _why_worth_a_try(view: View, memory: FishWatcher, move: Move, name: str) -> str:
    rank = RANK_ASKED[move.what]
    ranks, what = rank_name(rank), "that card" if memory.by_card else "one"
    held, book = sum(rank_of(card) == rank for card in view.hand.cards), int(view.game.rules.values["book"])
    if rank in memory.told[asked(move)]:
        return f"{name} has at least one of the {ranks}, and it might be that one."
    if held == book - 1:
        made = "a book" if book == 4 else "a pair"
        return f"You need just one more for {made} of {ranks}, and {name} might have {what}."
    if rank in memory.told[view.seat]:
        return f"It is no secret that you have {ranks}, so asking tells little, and {name} might have {what}."
    return f"You have {held} of the {ranks} already, and {name} might have {what}."
