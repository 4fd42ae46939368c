"""The rules of Golf, with four cards. The numbers are those of docs/rules.md."""

from collections.abc import Sequence

from p2p_fish import kit
from p2p_fish.games.shared_words import DISCARD
from p2p_fish.kit import Message

SQUARE = kit.Zone("square", Message("zone.square", "Square"), "grid", seen_by="nobody", each=True)
PLACES, NEARER = (1, 2, 3, 4), (3, 4)
MOST_TURNS = 100
DRAW, KNOCK = kit.Move("draw"), kit.Move("knock")


def value(card: kit.Card) -> int:
    """5. Aces count 1, jacks and queens 10, kings 0, and others their number."""
    rank = kit.rank_of(card)
    return int(rank) if rank.isdigit() else {"A": 1, "J": 10, "Q": 10, "K": 0}[rank]


class GolfRules(kit.Match):
    """A card that has been drawn is in the hand, until the step "place" puts it somewhere."""

    deck = kit.ACE_LOW_DECK
    zones = (kit.PILE, DISCARD, SQUARE, kit.HAND)
    house_rules = (kit.deals_rule(3),)
    lowest_wins = True
    leavers_cards = kit.OUT

    turns = 0
    knocker: kit.SeatNo | None = None
    still_to_play: tuple[kit.SeatNo, ...] = ()  # after a knock

    def begin_deal(self) -> None:
        """1. Each looks once at the nearer two."""
        self.turns, self.knocker = 0, None
        self.do(kit.Deal(4, SQUARE), kit.Look(SQUARE, NEARER), kit.Flip(kit.PILE, DISCARD))

    def go_on(self) -> None:
        waiting = [seat for seat in self.still_to_play if seat not in self.left]
        if self.turns == MOST_TURNS or (self.knocker is not None and not waiting):  # 3. and 5.
            self.do(kit.Reveal(SQUARE))
            self.end_deal()
        elif not self.pile:  # 4.
            self.do(kit.Reshuffle(DISCARD, keep=1))
        elif not self.count(DISCARD):  # its only card went with a leaver
            self.do(kit.Flip(kit.PILE, DISCARD))
        else:
            self.turns, self.still_to_play = self.turns + 1, tuple(waiting[1:])
            self.do(kit.Turn(self.seats[0] if self.turn is None else self.next_seat()))

    def moves(self, hand: kit.Hand) -> list[kit.Move]:
        """2. Draw, and then discard that card or swap it in. Or take the top discard. Or knock."""
        if self.step == "place":
            swaps = [kit.Move("swap", what=str(place), cards=hand.cards) for place in PLACES]
            return [*swaps, kit.Move("discard", cards=hand.cards)]
        takes = [kit.Move("take", what=str(place)) for place in PLACES]
        return [DRAW, *takes, *([KNOCK] if self.knocker is None else [])]

    def effects(self, move: kit.Move) -> list[kit.Effect]:
        """2. A replaced card is discarded face up."""
        mine, turn_it_up = SQUARE.of(self.speaker), kit.Flip(DISCARD)
        match move.verb:
            case "draw":
                return [kit.Draw()]
            case "discard":
                return [kit.Lay(move.cards, DISCARD, event="discard")]
            case "swap":
                return [
                    kit.Lay(move.cards, mine, at=int(move.what), replaced=DISCARD),
                    turn_it_up,
                ]
            case "take":
                return [kit.Swap(DISCARD, mine, other_place=int(move.what)), turn_it_up]
        return [kit.Announce("knock")]

    def after(self, move: kit.Move) -> None:
        if move == DRAW:
            self.do(kit.Turn(self.speaker, "place"))
        elif move == KNOCK:  # 3. Everyone else has one more turn.
            self.knocker, self.still_to_play = self.speaker, tuple(self.around(self.speaker)[1:])

    def points(self, seat: kit.SeatNo) -> int:
        return sum(map(value, self.cards(SQUARE.of(seat))))

    def on_leave(self, seats: Sequence[kit.SeatNo]) -> None:
        """6. Their cards leave the game, and a card that they had just replaced is still turned up."""
        self.do_first(*(kit.Shift(SQUARE.of(seat), kit.OUT, event="forfeit") for seat in seats))
        if self.count(DISCARD) > len(self.cards(DISCARD)) and self.turn in seats:
            self.do(kit.Reveal(DISCARD))
