"""The computer players of Cheat."""

from collections.abc import Sequence
from math import comb

from p2p_fish import kit
from p2p_fish.games.cheat.rules import CALL, HEAP, RANKS_IN_TURN, CheatRules

TRUST = kit.Move("trust")
_EASY_CALLS = 0.15
_SURE_ENOUGH = 0.8  # the chance of a lie at which hard calls, when the heap is small
_SMALL_HEAP = 4
_RISK_OF_A_CARD_MORE = 0.5  # the most cards that hard expects to pick up, for one more that it gets rid of


def rules_in(view: kit.View) -> CheatRules:
    assert isinstance(view.game, CheatRules)
    return view.game


def of_rank(cards: Sequence[kit.Card], rank: str) -> list[kit.Card]:
    return [card for card in cards if kit.rank_of(card) == rank]


def least_needed(view: kit.View) -> list[kit.Card]:
    """Return the cards that aren't of the rank that is due: first those whose rank comes to us last."""
    game = rules_in(view)
    ours = [game.rank(game.plays + turn * len(game.seats)) for turn in range(len(RANKS_IN_TURN))]
    others = [card for card in view.hand if kit.rank_of(card) != ours[0]]
    return sorted(others, key=lambda card: -ours.index(kit.rank_of(card)))


def put(view: kit.View, cards: Sequence[kit.Card]) -> kit.Move:
    return kit.Move("put", cards=view.game.deck.sort(cards))


class Easy(kit.Bot):
    """Tells the truth when it can, and calls on a whim."""

    def move(self, view: kit.View) -> kit.Move:
        game = rules_in(view)
        if game.step == "call":
            return CALL if self.calls(view, game) else TRUST
        return put(view, self.cards(view, of_rank(view.hand.cards, game.rank(game.plays))))

    def cards(self, view: kit.View, true: list[kit.Card]) -> list[kit.Card]:
        return true or [self.rng.choice(view.hand.cards)]

    def calls(self, view: kit.View, game: CheatRules) -> bool:
        return self.rng.random() < _EASY_CALLS or (is_going_out(game) and self.rng.random() < 0.5)


class Normal(Easy):
    """Lies with the card that it needs least, and calls when its own hand proves a lie."""

    def cards(self, view: kit.View, true: list[kit.Card]) -> list[kit.Card]:
        return true or least_needed(view)[:1]

    def calls(self, view: kit.View, game: CheatRules) -> bool:
        held = of_rank(view.hand.cards, game.rank(game.plays - 1))
        return is_going_out(game) or len(held) + game.last_count > len(kit.SUITS)


class Hard(Normal):
    """Follows every card that it has seen, calls a likely lie, and slips in a card more when that is safe."""

    def cards(self, view: kit.View, true: list[kit.Card]) -> list[kit.Card]:
        game, spare = rules_in(view), least_needed(view)
        cards = true or spare[:1]
        # The last cards are always called, so a true play is kept for the end.
        last_rank = kit.rank_of(spare[-1]) if spare else ""
        for card in spare:
            if card not in cards and len(cards) < len(kit.SUITS) and kit.rank_of(card) != last_rank:
                heap = game.count(HEAP) + len(cards)
                if self._chance_of_proof(view, game, len(cards) + 1) * heap < _RISK_OF_A_CARD_MORE:
                    cards = [*cards, card]
        return cards

    def calls(self, view: kit.View, game: CheatRules) -> bool:
        lie = chance_of_a_lie(view)
        return is_going_out(game) or lie == 1 or (lie > _SURE_ENOUGH and game.count(HEAP) <= _SMALL_HEAP)

    def _chance_of_proof(self, view: kit.View, game: CheatRules, claimed: int) -> float:
        """Return the chance that someone holds too many of the rank to believe that we have so many."""
        where = whereabouts(view)
        cards = [card for card in game.deck.having(game.rank(game.plays)) if card not in view.hand]
        chance = 0.0
        for seat in game.around(view.seat)[1:]:
            maybe = [card for card in cards if seat in where.get(card, [seat])]
            sure = sum(where.get(card) == {seat} for card in maybe)
            share = game.counts[seat] / max(sum(game.counts) + game.count(HEAP) - len(view.hand), 1)
            chance += _at_least(len(kit.SUITS) + 1 - claimed - sure, len(maybe) - sure, share)
        return min(1, chance)


def is_going_out(game: CheatRules) -> bool:
    return game.turn is not None and not game.counts[game.turn]


def whereabouts(view: kit.View) -> dict[kit.Card, set[kit.SeatNo | None]]:
    """Return the hands in which each card that we have seen may be. None is the heap."""
    where: dict[kit.Card, set[kit.SeatNo | None]] = {}
    for event in view.events:
        seen = [card for card in event.cards if card]
        if event.kind == "put" and not seen:
            for places in where.values():
                places.update([None] * (event.player in places))
        elif event.kind == "pick-up":
            for places in where.values():
                if None in places:
                    places.remove(None)
                    places.update([event.player] * (event.player != view.seat))
        for card in seen:
            where[card] = {event.player if event.kind in ("deal", "pick-up") else None}
    return where


def chance_of_a_lie(view: kit.View) -> float:
    """Return the chance that the latest play was a lie. It is 1 only if that is sure."""
    game = rules_in(view)
    assert game.turn is not None
    where = whereabouts(view)
    cards = [card for card in game.deck.having(game.rank(game.plays - 1)) if card not in view.hand]
    maybe = [card for card in cards if game.turn in where.get(card, [game.turn])]
    likely = sum(where.get(card) == {game.turn, None} for card in maybe)
    share = (game.counts[game.turn] + game.last_count) / max(
        sum(game.counts) + game.count(HEAP) - len(view.hand), 1
    )
    if len(maybe) < game.last_count:
        return 1
    if likely:
        return 0
    # Whoever has none must lie, and mostly does so with one card.
    none = 1 - _at_least(1, len(maybe), share)
    true = _at_least(game.last_count, len(maybe), share) - _at_least(game.last_count + 1, len(maybe), share)
    lying = none * (0.8 if game.last_count == 1 else 0.1)
    return min(0.99, lying / ((lying + true) or 1))


def _at_least(wanted: int, cards: int, each: float) -> float:
    """Return the chance that a hand has so many of some cards, if it has each with this chance."""
    counts = range(max(wanted, 0), cards + 1)
    return sum(comb(cards, count) * each**count * (1 - each) ** (cards - count) for count in counts)
