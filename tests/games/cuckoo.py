"""Cuckoo: a private look, and a swap. It uses nothing but the kit."""

from p2p_fish import kit

CARD = kit.Zone("card", "Card", seen_by="nobody", each=True)


class Cuckoo(kit.Match):
    """Each gets one card face down, and looks at it. In turn, keep it, or swap it with the player on your
    left. A king is shown, and refuses the swap. The last player swaps with the pile.

    Then all are turned up, and whoever has the lowest rank, with aces low, gets a point. The fewest win.
    """

    title = "Cuckoo"
    about = "Don't be left with the lowest card."
    players = range(2, 7)
    deck = kit.ACE_LOW_DECK
    zones = (kit.PILE, CARD)
    house_rules = (kit.deals_rule(5),)
    lowest_wins = True

    def begin_deal(self):
        self.do(kit.Deal(1, CARD), kit.Look(CARD), *(kit.Turn(seat, "choose") for seat in self.seats))

    def go_on(self):
        self.do(kit.Reveal(CARD))
        self.end_deal()

    def moves(self, hand):
        if self.step == "answer":
            return [kit.Move("accept"), kit.Move("refuse")]
        return [kit.Move("keep"), kit.Move("swap")]

    def effects(self, move):
        mine = CARD.of(self.speaker)
        if move.verb == "swap" and self.speaker == self.seats[-1]:
            return [kit.Shift(mine, kit.OUT), kit.Shift(kit.PILE, mine, 1), kit.Look(mine)]
        if move.verb == "swap":
            return [kit.Announce("swap-asked"), kit.Duty(self.next_seat(), "answer")]
        if move.verb == "refuse":
            return [kit.Flip(mine)]
        return [kit.Announce(move.verb)]

    def is_choice(self, hand):
        return True

    def after(self, move):
        """A refusal turns the card up, and only a king's stands."""
        if self.step == "answer" and kit.rank_of(self.top(CARD.of(self.speaker)) or "??") != "K":
            one, other = CARD.of(self.turn), CARD.of(self.speaker)
            self.do_first(kit.Swap(one, other), kit.Look(one), kit.Look(other))

    def points(self, seat):
        ranks = {each: self.deck.place[self.top(CARD.of(each))] // 4 for each in self.seats}
        return int(ranks[seat] == min(ranks.values()))

    def prompt(self, hand, say):
        if self.step == "answer":
            return f"{say.name(self.turn)} wants your card. Only a king can refuse."
        return "Keep your card, or swap it."
