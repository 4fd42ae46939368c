"""Euchre: sides, bidding, and a discard face down. It uses nothing but the kit."""

from p2p_fish import kit

UP = kit.Zone("up", "Turned up")
KITTY = kit.Zone("kitty", "Kitty", seen_by="nobody")
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


class Euchre(kit.TrickGame):
    """Each gets five cards, and one is turned up. In turn, order its suit as trumps, or pass. If it is
    ordered, the dealer takes it and discards face down. If all pass, each may name another suit, and the
    dealer must. Whoever makes trumps may go alone, and their partner then sits out.

    The jack of trumps is highest, and the other jack of its colour is the next trump. The makers score 1 for
    three tricks and 2 for all five, or 4 alone. With fewer than three, the others score 2. Ten points win.
    """

    title = "Euchre"
    about = "Name trumps, and take three tricks with your partner."
    players = range(4, 5)
    sides = 2
    deck = kit.STANDARD_DECK.part(kit.STANDARD_DECK.having("9", "10", "J", "Q", "K", "A"))
    zones = (kit.HAND, UP, KITTY, kit.TRICK, kit.WON)
    house_rules = (kit.deals_rule(),)

    maker = 0

    @property
    def dealer(self):
        return self.seats[-1]

    def begin_deal(self):
        self.trumps = ""
        self.do(kit.Deal(5), kit.Flip(kit.PILE, UP), kit.Shift(kit.PILE, KITTY))
        self.do(*(kit.Turn(seat, "order") for seat in self.seats), kit.TurnDown(UP))
        self.do(*(kit.Turn(seat, "name") for seat in self.seats))

    def suit(self, card):
        is_left_bower = kit.rank_of(card) == "J" and SAME_COLOUR[kit.suit_of(card)] == self.trumps
        return self.trumps if is_left_bower else kit.suit_of(card)

    def strength(self, card):
        if kit.rank_of(card) == "J" and self.suit(card) == self.trumps:
            return 100 + (kit.suit_of(card) == self.trumps)
        return super().strength(card)

    def moves(self, hand):
        if self.step == "discard":
            return [kit.Move("discard", cards=card) for card in hand]
        if self.step not in ("order", "name"):
            return super().moves(hand)
        offered = kit.suit_of(self.places(UP)[1])
        suits = [suit for suit in kit.SUITS if (suit == offered) == (self.step == "order")]
        may_pass = self.step == "order" or self.speaker != self.dealer
        calls = [kit.Move(verb, what=suit) for verb in ("call", "alone") for suit in suits]
        return calls + [kit.Move("pass")] * may_pass

    def effects(self, move):
        if self.step == "discard":
            return [kit.Lay(move.cards, KITTY)]
        if self.step in ("order", "name"):
            return [kit.Announce(move.verb, what=move.what)]
        return super().effects(move)

    def after(self, move):
        super().after(move)
        if move.verb not in ("call", "alone"):
            return
        self.trumps, self.maker = move.what, self.speaker
        if move.verb == "alone":
            self.sitting_out = tuple(seat for seat in self.partners(self.maker) if seat != self.maker)
        self.cancel()
        if self.step == "order":
            self.do(kit.PickUp(UP, player=self.dealer), kit.Turn(self.dealer, "discard"))

    def points(self, seat):
        made = sum(self.tricks[each] for each in self.partners(self.maker))
        if seat not in self.partners(self.maker):
            return 2 if made < 3 else 0
        return 0 if made < 3 else 1 if made < 5 else 4 if self.sitting_out else 2

    def is_won(self):
        return max(self.totals) >= 10

    def prompt(self, hand, say):
        if self.step == "discard":
            return "Discard a card, face down."
        return "Make trumps, or pass." if self.step in ("order", "name") else super().prompt(hand, say)

    def say_seat(self, seat, say):
        return f"took {self.tricks[seat]}" if self.trumps else ""
