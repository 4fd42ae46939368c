"""Goofspiel: sealed bids. It uses nothing but the kit."""

from p2p_fish import kit

SUITS = "CSH"  # one for each player; the diamonds are the prizes
PRIZE = kit.Zone("prize", "Prize", "fan")
BID = kit.Zone("bid", "Bid", seen_by="owner", each=True)
WON = kit.Zone("won", "Prizes won", "fan", each=True)


def value(card):
    return kit.ACE_LOW_DECK.place[card] // 4 + 1


class Goofspiel(kit.Game):
    """Each player has a suit. A diamond is turned up, and all bid for it at once with a card, face down.

    The highest bid wins the diamond's value, from ace 1 to king 13. If the highest bids tie, nobody does.
    """

    title = "Goofspiel"
    about = "Bid in secret for each prize."
    players = range(2, 4)
    deck = kit.ACE_LOW_DECK
    zones = (kit.PILE, kit.HAND, PRIZE, BID, WON)
    house_rules = (kit.HouseRule("cards", "13", (), "Cards in each suit", range(2, 14)),)
    leavers_cards = kit.OUT

    @classmethod
    def deck_for(cls, rules):
        return cls.deck.part(cls.deck.cards[: 4 * int(rules["cards"])])

    def begin(self):
        for seat in self.seats:
            self.do(kit.SetOut(self.deck.having(SUITS[seat]), kit.HAND.of(seat)))
        for suit in SUITS[len(self.seats) :]:
            self.do(kit.SetOut(self.deck.having(suit), kit.OUT))

    def go_on(self):
        if not self.counts[self.seats[0]]:
            self.do(kit.End())
            return
        self.do(
            kit.Flip(kit.PILE, PRIZE), kit.Together(self.seats, "bid"), kit.Reveal(BID), kit.Then(self.award)
        )

    def moves(self, hand):
        return [kit.Move("bid", cards=card) for card in hand]

    def effects(self, move):
        return [kit.Lay(move.cards, BID)]

    def award(self):
        bids = {seat: value(self.top(BID.of(seat))) for seat in self.seats}
        best = [seat for seat in bids if bids[seat] == max(bids.values())]
        self.do(kit.Shift(PRIZE, WON.of(best[0]) if len(best) == 1 else kit.OUT), kit.Shift(BID, kit.OUT))

    def score(self, seat):
        return sum(map(value, self.cards(WON.of(seat))))

    def prompt(self, hand, say):
        return f"Bid for {say.cards(self.cards(PRIZE))}."
