"""Tries each move before it is offered: one that the others refused would make a cheat of its player."""

from collections.abc import Sequence
from dataclasses import replace

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.faults import FileFault, Mistake, fault_in_game
from p2p_fish.engine.model.moves import BACK, Hand, Move
from p2p_fish.engine.model.operations import Claim, Lay
from p2p_fish.engine.model.parts import Moves
from p2p_fish.engine.run.claiming import first_untrue
from p2p_fish.engine.run.engine import Engine
from p2p_fish.locale.messages import Message, joined

MAX_SEALED_TEXT = 80  # every sealed choice has the same size


def tried_moves(engine: Engine, hand: Hand) -> tuple[Moves, FileFault | None]:
    """Return the speaker's moves that can be proved, and the game's mistake if there are others."""
    fault = None
    try:
        if not (moves := engine.moves(hand)):
            raise Mistake("a player has to move, and `moves` gives them none")
    except Exception as error:
        fault, moves = fault_in_game(type(engine.game), error, "moves"), Moves()
    faults = {move: fault_in_move(engine, move, hand) for move in dict.fromkeys(moves)}
    tried = Moves(move for move, its_fault in faults.items() if not its_fault)
    tried.parts = tuple(parts for parts in moves.parts if not any(faults[each] for each in parts.examples()))
    fault = next(filter(None, reversed(faults.values())), fault)
    if fault and not tried:
        stuck = Message("fault.stuck", "That player can't move: leave this round, and mend the file.")
        fault = FileFault(joined([fault.message, stuck]))
    return tried, fault


def fault_in_move(engine: Engine, move: Move, hand: Hand) -> FileFault | None:
    try:
        _try(engine, move, hand)
    except Exception as error:
        return fault_in_game(type(engine.game), error, "moves")
    return None


def _try(engine: Engine, move: Move, hand: Hand) -> None:
    claims = [effect for effect in engine.effects(move) if isinstance(effect, Claim)]
    heard, down = engine.heard(move)
    if down and [_as_heard(claim, down) for claim in claims] != [
        effect for effect in engine.effects(heard) if isinstance(effect, Claim)
    ]:
        raise Mistake(f'what "{move.verb}" claims depends on cards that it lays face down', "effects")
    if engine.at_once and len(f"{move.verb}{move.what}".encode()) > MAX_SEALED_TEXT:
        raise Mistake(f"a move made at once has at most {MAX_SEALED_TEXT} bytes of verb and `what`")
    try:
        allowed = engine.allows(heard)
    except Exception:  # `moves` was given only the cards that the move shows
        allowed = False
    if not allowed and engine.asked.allows(heard) is not None:
        raise Mistake(f'`allows` refuses the move "{move.verb}", which `moves` gives', "allows")
    if not allowed:
        raise Mistake(
            f'the move "{move.verb}" depends on cards that it neither shows nor proves, so the other '
            "players can't check it: claim them with HoldsAny, or define `allows`"
        )
    if untrue := first_untrue(claims, move, hand):
        raise Mistake(
            f'the move "{move.verb}" is offered to a hand that can\'t prove its {type(untrue).__name__}'
        )


def _as_heard(claim: Claim, down: Sequence[Card]) -> Claim:
    if isinstance(claim, Lay):
        return replace(claim, cards=[BACK if card in down else card for card in claim.cards])
    return claim
