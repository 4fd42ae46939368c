"""The rules of Gin Rummy. The numbers are those of docs/rules.md."""

from typing import NamedTuple

from p2p_fish import kit
from p2p_fish.games.gin_rummy.melds import BIT, best, bits, named, showdown
from p2p_fish.games.shared_words import DISCARD
from p2p_fish.kit import Message

KNOCK_AT, BONUS, DEAD_PILE = 10, 25, 2
DRAW, TAKE, PASS = kit.Move("draw"), kit.Move("take"), kit.Move("pass")


class Outcome(NamedTuple):
    kind: str  # "knock", "gin", "undercut" or "dead"
    scorer: kit.SeatNo | None = None
    points: int = 0


class GinRules(kit.Match):
    """Steps: "offer" (of the first card), "refused" (by both), "draw", and "discard"."""

    players = range(2, 3)
    deck = kit.ACE_LOW_DECK
    zones = (kit.PILE, DISCARD, kit.HAND)
    hand_by_suit = True
    house_rules = (
        kit.HouseRule(
            "to",
            "100",
            (),
            Message("gin.rule.to", "The match ends when someone has this many points"),
            range(1, 501),
            label=Message("rule-label.to", "Play to"),
        ),
        kit.deals_rule(),
    )

    just_taken = ""  # from the discards, in this turn
    outcome = Outcome("dead")

    def begin_deal(self) -> None:
        """1. The starter may take the card that is turned up, and then the other may."""
        self.outcome = Outcome("dead")
        self.do(kit.Deal(10), kit.Flip(kit.PILE, DISCARD), kit.Turn(self.first, "offer"))

    def go_on(self) -> None:
        if self.pile <= DEAD_PILE:  # 6.
            self.do(kit.Announce("dead-pile"))
            self.end_deal()
        else:
            self.do(kit.Turn(self.next_seat(), "draw"))

    def moves(self, hand: kit.Hand) -> list[kit.Move]:
        """2. Take a card, and then discard, but not a card just taken from the discards. 4. Perhaps knock."""
        if self.step != "discard":
            return {"offer": [TAKE, PASS], "refused": [DRAW], "draw": [DRAW, TAKE]}[self.step]
        cards, held = [card for card in hand if card != self.just_taken], bits(hand)
        knocks = [card for card in cards if best(held ^ BIT[card]).deadwood <= KNOCK_AT]
        return [
            *(kit.Move("discard", cards=(card,)) for card in cards),
            *(kit.Move("knock", cards=(card,)) for card in knocks),
        ]

    def allows(self, move: kit.Move) -> bool | None:
        """A knock rests on the whole hand, which is shown next."""
        if self.step != "discard" or move.verb != "knock":
            return None
        return (
            len(move.cards) == 1
            and move == kit.Move("knock", cards=move.cards)
            and self.just_taken not in move.cards
        )

    def effects(self, move: kit.Move) -> list[kit.Effect]:
        if move.cards:
            return [kit.Lay(move.cards, DISCARD, event="discard")]
        return [kit.Draw() if move == DRAW else kit.PickUp(DISCARD) if move == TAKE else kit.Announce("pass")]

    def notice(self, event: kit.Event) -> None:
        if event.kind in ("draw", "pick-up"):
            self.just_taken = event.cards[0] or ""

    def after(self, move: kit.Move) -> None:
        if move in (DRAW, TAKE):
            self.do(kit.Turn(self.speaker, "discard"))
        elif move == PASS:  # 1. If neither takes it, the starter draws from the pile.
            self.do(kit.Turn(self.next_seat(), "offer" if self.speaker == self.first else "refused"))
        elif move.verb == "knock":  # 4. Both hands are shown.
            self.do(kit.Announce("knock", self.speaker), kit.Reveal(kit.HAND), kit.Then(self.compare))

    def compare(self) -> None:
        """4. The other lays off, unless it is gin. 5. Whoever has less deadwood scores the difference."""
        knocker, other = self.around(self.speaker)
        shown = showdown(*(bits(self.cards(kit.HAND.of(seat))) for seat in (knocker, other)))
        ours, theirs = shown.knocker.deadwood, shown.other.deadwood
        if not ours:
            self.outcome = Outcome("gin", knocker, theirs + BONUS)
        elif ours < theirs:
            self.outcome = Outcome("knock", knocker, theirs - ours)
        else:
            self.outcome = Outcome("undercut", other, ours - theirs + BONUS)
        self.do(kit.Announce("deadwood", knocker, what=str(ours)))
        if shown.laid_off:
            self.do(kit.Announce("lay-off", other, cards=named(shown.laid_off)))
        self.do(kit.Announce("deadwood", other, what=str(theirs)))
        if self.outcome.kind != "knock":
            self.do(kit.Announce(self.outcome.kind, self.outcome.scorer))
        self.end_deal()

    def points(self, seat: kit.SeatNo) -> int:
        return self.outcome.points if seat == self.outcome.scorer else 0

    def remark(self) -> Outcome:
        return self.outcome

    def is_won(self) -> bool:
        """6."""
        return max(self.totals) >= int(self.rules["to"])
