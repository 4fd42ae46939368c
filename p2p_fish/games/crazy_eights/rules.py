"""The rules of Crazy Eights. The numbers are those of docs/rules.md."""

from collections.abc import Iterator, Sequence

from p2p_fish import kit
from p2p_fish.games.shared_words import DISCARD

MOST_TURNS = 500


def is_wild(card: kit.Card) -> bool:
    return kit.rank_of(card) == "8"


def fits(card: kit.Card, top: kit.Card, named_suit: str) -> bool:
    """2. The same suit or the same rank, or an eight."""
    suit = named_suit or kit.suit_of(top)
    return is_wild(card) or kit.suit_of(card) == suit or kit.rank_of(card) == kit.rank_of(top)


class EightsRules(kit.Match):
    zones = (kit.PILE, kit.HAND, DISCARD)
    house_rules = (kit.deals_rule(1),)
    scored_in = "card"
    lowest_wins = True

    named_suit = ""  # by whoever played the eight on top
    turns = 0
    dealt = 0  # deals

    def begin_deal(self) -> None:
        """1."""
        self.named_suit, self.turns, self.dealt = "", 0, self.deal_number
        self.do(kit.Deal(7 if len(self.seats) == 2 else 5), kit.Flip(kit.PILE, DISCARD))

    def go_on(self) -> None:
        out = [seat for seat in self.seats if not self.counts[seat]]
        if out or self.turns == MOST_TURNS:  # 5.
            self.do(*(kit.Announce("out", seat) for seat in out))
            self.end_deal()
        elif not self.pile and self.count(DISCARD) > 1:  # 4.
            self.do(kit.Reshuffle(DISCARD, keep=1))
        else:
            self.do(kit.Turn(self.seats[0] if self.turn is None else self.next_seat()))

    def fits(self, card: kit.Card) -> bool:
        return fits(card, self.top(DISCARD), self.named_suit)

    def moves(self, hand: kit.Hand) -> Iterator[kit.Move]:
        """2. With an eight, name a suit. 3. If you can't play, draw a card."""
        playable = [card for card in hand if self.fits(card)]
        for card in playable:
            for suit in kit.SUITS if is_wild(card) else [""]:
                yield kit.Move("play", cards=(card,), what=suit)
        if not playable:
            yield kit.Move("draw" if self.pile else "pass")

    def effects(self, move: kit.Move) -> list[kit.Effect]:
        if move.verb == "play":
            return [kit.Lay(move.cards, DISCARD, what=move.what)]
        top = self.top(DISCARD)
        cannot_play = kit.HoldsNone(self.deck.where(lambda card: fits(card, top, self.named_suit)))
        return [cannot_play, kit.Draw() if move.verb == "draw" else kit.Announce("pass")]

    def after(self, move: kit.Move) -> None:
        self.turns += 1
        if move.verb == "play":
            self.named_suit = move.what

    def points(self, seat: kit.SeatNo) -> int:
        return self.counts[seat]

    def score(self, seat: kit.SeatNo) -> int:
        """While a deal is being played, the cards in hand count too."""
        return super().score(seat) + self.counts[seat] * (self.dealt > len(self.sheet))

    def on_leave(self, seats: Sequence[kit.SeatNo]) -> None:
        """6. Their cards go into the pile, and the rest play on."""
