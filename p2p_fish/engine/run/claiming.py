"""What a move claims: whether some hand could make it, and whether it is true of a known one."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import BACK, Hand, Move
from p2p_fish.engine.model.operations import (
    Announce,
    Claim,
    Effect,
    Give,
    HoldsAny,
    HoldsNone,
    Lay,
    NewCardIs,
    NewCardIsNot,
    Pass,
)
from p2p_fish.engine.model.parts import Moves, Parts
from p2p_fish.engine.model.zones import OUT
from p2p_fish.engine.run.vetting import HOW_TO_LAY_FACE_DOWN, check_cards, check_seat
from p2p_fish.text import clean

MAX_WORD = 40
_VERB = re.compile(r"[^\W_A-Z](?:[^\WA-Z]|-)*")
_T = TypeVar("_T")


def checked_moves(game: Game, hand: Hand) -> Moves:
    options = list(_several(game.moves(hand), "moves"))
    for option in options:
        if not isinstance(option, Move | Parts):
            raise Mistake(f"`moves` must give Moves, and gave {option!r}")
        if isinstance(option, Parts):
            check_cards(option.cards, game.deck)
    moves = Moves.of(options)
    for move in moves:
        if isinstance(move.hidden, list | tuple):
            raise Mistake(f"`hidden` is one card, for Pass. {HOW_TO_LAY_FACE_DOWN}")
        for seat in move.seats:
            check_seat(seat, len(game.counts), "each of a move's `seats`")
        if str(move.target) in game.deck.place and type(move.target) is not int:
            raise Mistake(f'a move names its card with `cards=`, as in Move("{move.verb}", cards=card)')
        if move.target is not None:
            check_seat(move.target, len(game.counts), "a move's `target`")
        check_cards(
            [*move.cards, *(each for each in (move.shown, move.hidden) if each is not None)], game.deck
        )
        for word in (move.verb, move.what):
            if not isinstance(word, str) or word != clean(word, MAX_WORD):
                raise Mistake(f"a move's verb and `what` must be short text, and one is {word!r}")
        if not _VERB.fullmatch(move.verb):
            raise Mistake(f'a verb is typed, so it is one word in small letters, unlike "{move.verb}"')
    return moves


def _several(answer: Iterable[_T], hook: str) -> Iterable[_T]:
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        given = "nothing" if answer is None else "one by itself"
        raise Mistake(f"`{hook}` must return a list or yield, and returned {given}")
    return answer


def checked_effects(game: Game, move: Move) -> list[Effect]:
    """Return the move's effects, with each set of cards in the deck's order, so that all seats agree."""
    effects: list[Effect] = []
    may_claim, mixed = True, False
    try:
        for effect in _several(game.effects(move), "effects"):
            if not game._round_state.trusted:
                game._round_state.check_operation(effect)
            if not isinstance(effect, Claim):
                may_claim &= isinstance(effect, Announce)
                effects.append(effect)
                continue
            if not may_claim or (mixed and isinstance(effect, NewCardIs | NewCardIsNot)):
                raise Mistake(f"{type(effect).__name__} must come before the effects that move cards")
            mixed |= isinstance(effect, Give | Lay | Pass)
            effects += _in_order(game, effect)
    except Mistake as mistake:
        mistake.hook = mistake.hook or "effects"
        raise
    return effects


def _in_order(game: Game, claim: Claim) -> list[Claim]:
    if isinstance(claim, Give | Pass) and (claim.to == game.speaker or claim.to in game.left):
        raise Mistake("cards can only go to another player who is still in the game")
    if isinstance(claim, NewCardIs):
        return [claim]
    cards = claim.cards
    if BACK in cards and not (is_face_down(claim) and set(cards) == {BACK}):
        raise Mistake("a card that is laid face down can't be in another claim of its move")
    if not cards and not isinstance(claim, HoldsAny | Pass):
        return []
    if isinstance(claim, Give | Lay) or cards == (ordered := game.deck.sort(set(cards))):
        return [claim]
    return [replace(claim, cards=ordered)]


def is_face_down(effect: Effect) -> bool:
    return isinstance(effect, Lay) and effect.to.seen_by != "all" and effect.to != OUT


def laid_face_down(effects: Iterable[Effect]) -> list[Card]:
    return [card for each in effects if isinstance(each, Lay) and is_face_down(each) for card in each.cards]


def allows(game: Game, move: Move) -> bool:
    """Could some hand make this move, as everyone hears it? The proofs then say whether the speaker's can."""
    seats, backs = range(len(game.counts)), move.cards.count(BACK)
    cards = [card for card in move.cards if card != BACK]
    shown = {*cards, *([] if move.shown is None else [move.shown])}
    if (
        len(set(cards)) < len(cards)
        or not shown <= game.deck.place.keys()
        or move.target not in (None, *seats)
        or len(move.seats) not in (0, len(cards))
        or not set(move.seats) <= set(seats)
        or max(len(move.verb), len(move.what)) > MAX_WORD
        or backs > game.counts[game.speaker]
        or (backs and laid_face_down(checked_effects(game, move)).count(BACK) != backs)
    ):
        return False
    if (verdict := game.allows(move)) is not None:
        return verdict
    if move.seats:  # its cards are named, and not shown
        shown.difference_update(cards)
    # Listing the moves of a hand that a cheat has made up could take for ever.
    if len(shown) + backs > game.counts[game.speaker] or move.target in game.left:
        return False
    if _is_offered(game, move, shown):
        return True
    # The move may rest on a card that it proves to be there without showing it.
    for effect in checked_effects(game, move):
        if isinstance(effect, HoldsAny | Pass):
            shown.update([card for card in effect.cards if card not in game._round_state.layout.placed][:1])
    return _is_offered(game, move, shown)


def _is_offered(game: Game, move: Move, shown: set[Card]) -> bool:
    """Try a hand of just these cards, and of others in place of those that the move lays face down."""
    if BACK not in move.cards:
        options = game.moves(Hand(game.deck.sort(shown), move.shown))
        return any(each.as_heard() == move if isinstance(each, Move) else each.fits(move) for each in options)
    others, backs = [card for card in game.deck.cards if card not in shown], move.cards.count(BACK)
    for start in range(len(others) - backs + 1):
        guess = others[start : start + backs]
        moves = Moves.of(game.moves(Hand(game.deck.sort([*shown, *guess]), move.shown)))
        if moves.has_in_any_order(with_backs_as(move, guess)):
            return True
    return False


def with_backs_as(move: Move, cards: Iterable[Card]) -> Move:
    """Return a move as its player made it, given the cards that it laid face down."""
    rest = iter(cards)
    return replace(move, cards=tuple(next(rest) if card == BACK else card for card in move.cards))


def first_untrue(claims: list[Claim], move: Move, hand: Hand) -> Claim | None:
    """Return the first of a move's claims that this hand could not prove."""
    cards = set(hand.cards)
    for claim in claims:
        match claim:
            case HoldsAny(among):
                true = not cards.isdisjoint(among)
            case HoldsNone(among):
                true = cards.isdisjoint(among)
            case NewCardIs(card):
                true = hand.new == card
            case NewCardIsNot(among):
                true = hand.new is not None and hand.new not in among
            case Give(leaving) | Lay(leaving):
                true = cards.issuperset(leaving) and len(set(leaving)) == len(leaving)
                cards.difference_update(leaving)
            case Pass(among):
                true = move.hidden in cards and move.hidden in among
                cards.discard(move.hidden or "")
        if not true:
            return claim
    return None
