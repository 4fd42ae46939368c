"""The game of some record vectors. Their charters pin this file's hash, so it never changes."""

from p2p_fish import kit

SQUARE = kit.Zone("square", "Square", "grid", "nobody", each=True)
SLEEVE = kit.Zone("sleeve", "Sleeve", "fan", "owner", each=True)
HEAP = kit.Zone("heap", "Heap", seen_by="nobody")
DISCARDS = kit.Zone("discards", "Discards")


class Medley(kit.Match):
    title = "Medley"
    about = "A little of everything."
    players = range(2, 5)
    deck = kit.STANDARD_DECK.part(kit.STANDARD_DECK.cards[:32])
    zones = (kit.PILE, kit.HAND, SQUARE, SLEEVE, HEAP, DISCARDS)
    house_rules = (kit.deals_rule(2),)

    def begin_deal(self):
        one, other = self.seats[:2]
        self.do(
            kit.Deal(4),
            kit.Deal(3, SQUARE),
            kit.Look(SQUARE, [1]),
            kit.Deal(1, SLEEVE),
            kit.Turn(one, "put"),
            kit.Turn(other, "replace"),
            kit.Flip(kit.PILE, DISCARDS),
            kit.Reshuffle(DISCARDS),
            kit.Together(self.seats, "hide"),
            kit.Interrupt(self.seats[1:], "call", "trust"),
            kit.Turn(one, "guess"),
            kit.PickUp(HEAP, None, other),
            kit.Reveal(SQUARE),
            kit.Reveal(SLEEVE),
        )

    def go_on(self):
        self.end_deal()

    def moves(self, hand):
        if self.step == "call":
            return [kit.Move("call")]
        if self.step == "guess":
            return [kit.Assign("guess", self.deck.cards[:2], self.seats)]
        if self.step == "replace":
            return [kit.Move("replace", cards=card) for card in hand]
        return [kit.Choose(self.step, hand, range(1, 3))]

    def effects(self, move):
        neighbour = self.next_seat(self.speaker)
        if move.verb in ("put", "hide"):
            yield kit.Lay(move.cards, HEAP)
        elif move.verb == "replace":
            yield kit.Lay(move.cards, SQUARE, at=2, replaced=DISCARDS)
            yield kit.Flip(DISCARDS)
        elif move.verb == "call":
            yield kit.Announce("call")
            yield kit.Reveal(HEAP, 1)
        else:
            yield kit.Look(SLEEVE.of(neighbour))
            yield kit.Swap(SLEEVE, SLEEVE.of(neighbour))
            yield kit.PickUp(SQUARE)

    def on_leave(self, seats):
        """Play goes on."""

    def points(self, seat):
        return self.counts[seat]
