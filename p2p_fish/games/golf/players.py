"""The computer players of Golf."""

from statistics import fmean

from p2p_fish import kit
from p2p_fish.games.golf.rules import DRAW, KNOCK, PLACES, SQUARE, GolfRules, value
from p2p_fish.games.shared_words import DISCARD

_USUAL = fmean(map(value, kit.STANDARD_DECK.cards))
_EASY_SLIPS = 0.35
_EASY_KNOCKS_AFTER = 5  # turns of its own
_NORMAL_KNOCKS_AT = 12
# Hard's weights, in points. They were tuned by simulation.
_KNOWING = 0.5  # a card that we know can be bettered later, at no risk
_LEAD_TO_KNOCK = 3.0
# How much better than it seems a rival's square gets, with each card that they keep unseen.
_GAIN_A_TURN = 1.0


def rules_in(view: kit.View) -> GolfRules:
    assert isinstance(view.game, GolfRules)
    return view.game


def place_filled(event: kit.Event) -> int:
    """Return the place at which the event's player put a card, or 0. No story lists it beside the card."""
    return event.hops[0].to_place if event.kind in ("put", "swap") else 0


def _values(view: kit.View, unknown: float) -> dict[int, float]:
    return {
        place: value(card) if card else unknown for place, card in view.places(SQUARE.of(view.seat)).items()
    }


def _in_place_of(view: kit.View, place: int) -> kit.Move:
    return next(move for move in view.moves if move.what == str(place))


class Normal(kit.Bot):
    """Puts a lower card in place of its highest, and knocks on a low square."""

    def move(self, view: kit.View) -> kit.Move:
        if len(view.moves) == 1:
            return view.moves[0]
        game, values = rules_in(view), _values(view, _USUAL)
        worst = max(PLACES, key=values.__getitem__)
        if game.step == "place":
            return _in_place_of(view, worst) if value(view.hand[0]) < values[worst] else view.moves[-1]
        if KNOCK in view.moves and self.knocks(game, sum(values.values())):
            return KNOCK
        return _in_place_of(view, worst) if value(game.top(DISCARD)) < min(values[worst], 5) else DRAW

    def knocks(self, game: GolfRules, total: float) -> bool:
        return total <= _NORMAL_KNOCKS_AT


class Easy(Normal):
    """Often forgets what it has, and knocks when it has had enough."""

    def move(self, view: kit.View) -> kit.Move:
        if len(view.moves) > 1 and self.rng.random() < _EASY_SLIPS:
            return self.rng.choice([move for move in view.moves if move != KNOCK])
        return super().move(view)

    def knocks(self, game: GolfRules, total: float) -> bool:
        return game.turns > _EASY_KNOCKS_AFTER * len(game.seats)


class Hard(kit.Bot):
    """Counts the cards that are left to draw, and knocks when its square should beat the others'."""

    def move(self, view: kit.View) -> kit.Move:
        if len(view.moves) == 1:
            return view.moves[0]
        game = rules_in(view)
        seen = {card for seat in game.seats for card in view.places(SQUARE.of(seat)).values()}
        seen.update(game.cards(DISCARD), view.hand.cards)
        unseen = [value(card) for card in game.deck.cards if card not in seen]
        is_last_turn = game.knocker is not None
        values = _values(view, fmean(unseen) + _KNOWING * (not is_last_turn))
        worst = max(PLACES, key=values.__getitem__)
        if game.step == "place":
            return _in_place_of(view, worst) if value(view.hand[0]) < values[worst] else view.moves[-1]
        by_drawing = fmean(max(0, values[worst] - card) for card in unseen)
        by_taking = values[worst] - value(game.top(DISCARD))
        if not is_last_turn and self._should_knock(view, values, max(by_drawing, by_taking), unseen):
            return KNOCK
        return _in_place_of(view, worst) if by_taking > by_drawing else DRAW

    def _should_knock(
        self, view: kit.View, values: dict[int, float], our_gain: float, unseen: list[int]
    ) -> bool:
        """Another turn each is worth having while it should gain us more than it gains the others."""
        rivals = [_guess(view, seat, unseen) for seat in view.game.around(view.seat)[1:]]
        their_gain = fmean(max(0, max(square) - card) for square in rivals for card in unseen)
        lead = min(map(sum, rivals)) - their_gain - sum(values.values())
        return lead > 0 and our_gain < their_gain + (lead - _LEAD_TO_KNOCK) * _GAIN_A_TURN / 10


def _guess(view: kit.View, seat: kit.SeatNo, unseen: list[int]) -> list[float]:
    """Guess a rival's square: a card is kept only if it is lower than the one that it replaces."""
    square = dict.fromkeys(PLACES, fmean(unseen))
    place = 0
    for event in view.this_deal:
        if event.player != seat or not event.cards:
            continue
        card = event.cards[0]
        if event.kind == "put":
            place = place_filled(event)
        elif event.kind == "flip" and place and card:
            lower = [each for each in unseen if each < max(value(card), 1)] or [0]
            square[place], place = min(fmean(lower), square[place]), 0
        elif event.kind == "discard" and card:
            square = {at: min(guess, (guess + value(card) * 0.6) / 2) for at, guess in square.items()}
    known = view.places(SQUARE.of(seat))
    return [value(card) if (card := known[place]) else square[place] for place in PLACES]
