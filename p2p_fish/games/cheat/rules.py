"""The rules of Cheat. The numbers are those of docs/rules.md."""

from collections.abc import Sequence

from p2p_fish import kit
from p2p_fish.kit import Message

HEAP = kit.Zone("heap", Message("zone.heap", "Heap"), seen_by="nobody")
RANKS_IN_TURN = ("A", *kit.RANKS[:-1])
CALL = kit.Move("call")


class CheatRules(kit.Game):
    players = range(3, 7)
    deck = kit.ACE_LOW_DECK
    zones = (kit.HAND, HEAP)
    scored_in = "card"
    lowest_wins = True
    leavers_cards = kit.OUT
    house_rules = (
        kit.HouseRule(
            "plays",
            "200",
            (),
            Message("cheat.rule.plays", "After this many plays, the fewest cards win"),
            range(10, 201),
            label=Message("rule-label.plays", "Plays"),
        ),
    )

    plays = 0
    last_count = 0  # of the cards in the latest play
    caller: kit.SeatNo = 0

    def rank(self, play: int) -> str:
        """1. The first play, which is number 0, is of aces, the next of twos, and so round."""
        return RANKS_IN_TURN[play % len(RANKS_IN_TURN)]

    def begin(self) -> None:
        """1. Deal all the cards."""
        seats = self.seats
        self.do(
            kit.Deal({seat: len(range(place, self.pile, len(seats))) for place, seat in enumerate(seats)})
        )

    def go_on(self) -> None:
        out = [seat for seat in self.seats if not self.counts[seat]]
        if self.cards(HEAP):  # its taker went before picking it up
            self.do(kit.Shift(HEAP, kit.OUT))
        elif out or self.plays == int(self.rules["plays"]):  # 5.
            scores = [kit.Announce("score", seat, what=str(self.score(seat))) for seat in self.around(0)]
            self.do(*scores, kit.End("out" if out else "last-play", *out))
        else:
            self.do(kit.Turn(self.seats[0] if self.turn is None else self.next_seat(), "put"))

    def moves(self, hand: kit.Hand) -> list[kit.Move | kit.Choose]:
        """2. Any one to four cards."""
        return [kit.Choose("put", hand, range(1, 5))] if self.step == "put" else [CALL]

    def effects(self, move: kit.Move) -> list[kit.Effect]:
        if move == CALL:
            return [kit.Announce("call", target=self.turn)]
        return [kit.Lay(move.cards, HEAP, what=self.rank(self.plays))]

    def after(self, move: kit.Move) -> None:
        if move == CALL:  # 4. Those cards alone are turned up.
            self.caller = self.speaker
            self.do(kit.Reveal(HEAP, self.last_count), kit.Then(self.judge))
        else:  # 3. If several call, the nearest on the left is the caller.
            self.plays, self.last_count = self.plays + 1, len(move.cards)
            self.do(kit.Interrupt(self.around(self.speaker)[1:], "call", otherwise="trust"))

    def judge(self) -> None:
        """4. Whoever was wrong takes the heap."""
        assert self.turn is not None
        cheated = any(kit.rank_of(card) != self.rank(self.plays - 1) for card in self.cards(HEAP))
        self.do(
            kit.Announce("caught" if cheated else "honest", self.turn),
            kit.PickUp(HEAP, None, self.turn if cheated else self.caller),
        )

    def on_leave(self, seats: Sequence[kit.SeatNo]) -> None:
        """A leaver's play has gone with them, so it can't be called."""
        if self.turn in seats:
            self.cancel("call", "reveal", "then")

    def score(self, seat: kit.SeatNo) -> int:
        return self.counts[seat]
