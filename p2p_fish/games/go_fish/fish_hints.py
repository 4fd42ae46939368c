"""Hints for Go Fish and Quartet."""

import random
from collections.abc import Sequence

from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.decks import rank_name, rank_of
from p2p_fish.engine.model.moves import Move
from p2p_fish.games.asking.wish_words import wish_name
from p2p_fish.games.go_fish.hard_fisher import FishWatcher, HardFisher
from p2p_fish.games.go_fish.normal_fisher import NormalFisher, asked
from p2p_fish.locale.messages import Message


def fish_hint(view: View, names: Sequence[str]) -> tuple[Move, str]:
    """The hard player's choice, but with no lying in wait: a learner should take a catch that is sure."""
    memory = FishWatcher(view.game)
    memory.catch_up(view)
    certainties = NormalFisher(random.Random()).weigh(view, memory)
    scores = HardFisher(random.Random()).weigh(view, memory)
    certainty, _, move = max(zip(certainties, scores, view.moves, strict=True), key=lambda each: each[:2])
    if certainty < 0:
        return move, Message(
            "fish.hint.miss",
            "Nobody you can ask has a card that you need just now, so any ask will be a miss.",
        )
    if view.game.rules.sets:
        parts = {"name": names[asked(move)], "wish": wish_name(move.what, memory.deck, memory.by_card)}
        if certainty:
            return move, Message(
                "fish.hint.must-set",
                "From all that has been said and shown, {name} must have {wish}.",
                **parts,
            )
        return move, Message("fish.hint.might-set", "{name} might have {wish}.", **parts)
    why = _why_sure if certainty else _why_worth_a_try
    return move, why(view, memory, move, names[asked(move)])


def _why_sure(view: View, memory: FishWatcher, move: Move, name: str) -> str:
    target, rank = asked(move), memory.wishable.set_asked[move.what]
    parts, told = {"name": name, "ranks": rank_name(rank)}, memory.told[target].get(rank)
    is_known = memory.at_least(target, memory.wanted[move.what])
    if memory.by_card:
        last_seen = next((event for event in reversed(view.events) if move.what in event.cards), None)
        if last_seen and (last_seen.kind, last_seen.target) == ("give", target):
            return Message("fish.hint.given-card", "{name} was given that card, and still has it.", name=name)
        if told and memory.may_hold(target) & memory.whole_rank(move.what) == memory.wanted[move.what]:
            return Message(
                "fish.hint.only-that", "{name} has one of the {ranks}, and it can only be that one.", **parts
            )
        if is_known:
            return Message(
                "fish.hint.must-card",
                "From all that has been said and shown, {name} must have that card.",
                name=name,
            )
        return Message(
            "fish.hint.no-pile-card",
            "There is no pile, so {name} must have that card: it can't be anywhere else.",
            name=name,
        )
    match told and told.kind:
        case "ask":
            return Message(
                "fish.hint.asked", "{name} asked for {ranks}, and hasn't given any away since.", **parts
            )
        case "give":
            return Message(
                "fish.hint.given", "{name} was given {ranks}, and hasn't given any away since.", **parts
            )
        case "show":
            return Message(
                "fish.hint.fished",
                "{name} fished one of the {ranks}, and hasn't given any away since.",
                **parts,
            )
    if is_known:
        return Message(
            "fish.hint.must",
            "From all that has been said and shown, {name} must have one of the {ranks}.",
            **parts,
        )
    return Message(
        "fish.hint.no-pile",
        "There is no pile, so {name} must have one of the {ranks}: it can't be anywhere else.",
        **parts,
    )


def _why_worth_a_try(view: View, memory: FishWatcher, move: Move, name: str) -> str:
    rank = memory.wishable.set_asked[move.what]
    parts = {"name": name, "ranks": rank_name(rank)}
    held, book = sum(rank_of(card) == rank for card in view.hand.cards), int(view.game.rules.values["book"])
    if rank in memory.told[asked(move)]:
        return Message(
            "fish.hint.might-be", "{name} has at least one of the {ranks}, and it might be that one.", **parts
        )
    if held == book - 1 == 1:
        return Message(
            "fish.hint.for-pair",
            "You need just one more for a pair of {ranks}, and {name} might have one.",
            **parts,
        )
    if held == book - 1:
        return Message(
            "fish.hint.for-book",
            "You need just one more for a book of {ranks}, and {name} might have one.",
            **parts,
        )
    if rank in memory.told[view.seat]:
        return Message(
            "fish.hint.no-secret",
            "It is no secret that you have {ranks}, so asking tells little, and {name} might have one.",
            **parts,
        )
    return Message(
        "fish.hint.have-some",
        "You have {held} of the {ranks} already, and {name} might have one.",
        held=held,
        **parts,
    )
