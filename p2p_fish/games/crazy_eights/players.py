"""The computer players of Crazy Eights. Easy makes any legal move."""

from collections.abc import Iterable, Sequence

from p2p_fish import kit
from p2p_fish.games.crazy_eights.rules import fits, is_wild
from p2p_fish.games.shared_words import DISCARD

Cards = int
"""Bit i stands for card i of the deck, so that hard can play many deals out."""

_DECK = kit.STANDARD_DECK
_SURE_WIN = 10
_DEALS = 150  # that hard plays out for each move


def _bits(cards: Iterable[kit.Card]) -> Cards:
    return sum(1 << _DECK.place[card] for card in cards)


_EIGHTS = _bits(_DECK.where(is_wild))
_SUITS = [_bits(_DECK.having(suit)) | _EIGHTS for suit in kit.SUITS]  # what fits once a suit is named


def _fitting(top: kit.Card, named_suit: str) -> Cards:
    return _bits(card for card in _DECK.cards if fits(card, top, named_suit))


_FITTING = {_bits([top]): _fitting(top, "") for top in _DECK.cards}


def suit_after(move: kit.Move) -> str:
    return move.what or kit.suit_of(move.cards[0])


def kept_of_suit(view: kit.View, move: kit.Move) -> int:
    """Return how many more cards we have of the suit that the move leaves, without eights."""
    rest = [card for card in view.hand if card not in move.cards and not is_wild(card)]
    return sum(kit.suit_of(card) == suit_after(move) for card in rest)


class Normal(kit.Bot):
    """Keeps its eights, and names the suit of which it has most."""

    def scores(self, view: kit.View) -> list[float]:
        return [kept_of_suit(view, move) - 100 if move.what else 0 for move in view.moves]


class Hard(kit.Bot):
    """Counts cards and recalls who drew on what. It plays each move out, on deals that fit all that."""

    def scores(self, view: kit.View) -> list[float]:
        game, mine = view.game, _bits(view.hand)
        seen = mine | _bits(game.cards(DISCARD))
        unseen = [card for card in _FITTING if not card & seen]
        others = [ruled_out(view, seat) for seat in game.around(view.seat)[1:]]
        plays = [(mine ^ _bits(move.cards), _fitting(move.cards[0], move.what)) for move in view.moves]
        wins = [0.0] * len(plays)
        for _ in range(_DEALS):
            self.rng.shuffle(unseen)
            pile = unseen.copy()
            hands = [_dealt(pile, lacked) for lacked in others]
            self.rng.shuffle(pile)
            for number, (rest, fitting) in enumerate(plays):
                wins[number] += _played_out([*hands, rest], pile.copy(), fitting) if rest else _SURE_WIN
        return wins


def ruled_out(view: kit.View, seat: kit.SeatNo) -> list[Cards]:
    """Return, for each card of this hand, the cards that it can't be, since its player drew or passed."""
    hand: list[Cards] = []
    top, named = "", ""
    for event in view.this_deal:
        if event.player == seat and event.kind in ("draw", "pass"):
            denied = _fitting(top, named)
            hand = [lacked | denied for lacked in hand]
        if event.player == seat and event.kind in ("deal", "draw"):
            hand += [0] * len(event.cards)
        if event.kind in ("flip", "play"):
            top, named = event.cards[0] or "", event.what
        if event.player == seat and event.kind == "play":
            # It is taken to be the oldest card that it can be, since least is known of the newer ones.
            del hand[next((at for at, lacked in enumerate(hand) if not lacked & _bits([top])), -1)]
    return hand


def _dealt(pile: list[Cards], ruled_out: Sequence[Cards]) -> Cards:
    """Take a hand from a shuffled pile."""
    return sum(
        pile.pop(next((at for at, card in enumerate(pile) if not card & lacked), 0)) for lacked in ruled_out
    )


def _played_out(hands: list[Cards], pile: list[Cards], fitting: Cards) -> float:
    """Return how the last hand does, if all play as normal does until someone is out or the pile is."""
    while pile:
        for seat, hand in enumerate(hands):
            if plain := hand & fitting & ~_EIGHTS:
                card = plain & -plain
                fitting = _FITTING[card]
            elif eights := hand & _EIGHTS:
                card = eights & -eights
                fitting = max(_SUITS, key=lambda suit: (suit & hand).bit_count())
            else:
                card = pile.pop() if pile else 0
            hands[seat] = hand ^ card
            if hand == card:
                return _lead(hands)
    return _lead(hands) / 2


def _lead(hands: Sequence[Cards]) -> float:
    """Going out first is what counts. Cards that are left over settle ties, and count in a match."""
    *others, ours = (hand.bit_count() for hand in hands)
    return (ours < min(others)) + (min(others) - ours) / 10
