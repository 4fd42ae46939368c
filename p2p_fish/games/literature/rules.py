"""The rules of Literature. The numbers are those of docs/rules.md."""

from collections.abc import Iterator

from p2p_fish import kit
from p2p_fish.kit import Message

SHOWN = kit.Zone("shown", Message("zone.shown", "Declared"), "fan", sort=True)
WON = kit.Zone("laid", Message("zone.half-suits", "Half-suits"), "sets", each=True)
HALF_SUITS = {
    f"{half}-{name}": tuple(rank + suit for rank in ranks)
    for suit, name in zip(kit.SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True)
    for half, ranks in (("low", kit.RANKS[:6]), ("high", kit.RANKS[7:]))
}
HALF_OF = {card: half for half, cards in HALF_SUITS.items() for card in cards}
STALE_AFTER = 300


class LiteratureRules(kit.Match):
    """Steps: "turn", "answer" (to an ask), "show" (after a declaration) and "pass" (the turn)."""

    players = range(4, 7)
    sides = 2
    deck = kit.STANDARD_DECK.part(HALF_OF)
    zones = (kit.HAND, SHOWN, WON)
    scored_in = "half-suit"
    hand_by_suit = True

    in_play = tuple(HALF_SUITS)
    next_up: kit.SeatNo = 0
    wish = ""
    misses = 0  # in a row
    declared = kit.Move("declare")
    holders: tuple[tuple[kit.Card, kit.SeatNo], ...] = ()  # of the declared cards that have been shown

    def begin_deal(self) -> None:
        """1. Deal all the cards."""
        self.next_up = self.first
        self.do(kit.Deal(self.pile // len(self.seats)))

    def go_on(self) -> None:
        seat = self.next_up
        if not self.in_play or self.misses == STALE_AFTER:  # 6.
            self.end_deal()
        elif self.counts[seat]:
            self.do(kit.Turn(seat))
        elif self.with_cards(seat, partners=True):  # 5.
            self.do(kit.Duty(seat, "pass"))
        else:
            self.next_up = self.with_cards(seat, partners=False)[0]
            self.do(kit.Turn(self.next_up))

    def with_cards(self, seat: kit.SeatNo, partners: bool) -> list[kit.SeatNo]:
        """Return this player's partners, or opponents, who have cards: from the left on."""
        others = self.around(seat)[1:]
        return [
            each for each in others if self.counts[each] and (self.side(each) == self.side(seat)) == partners
        ]

    def moves(self, hand: kit.Hand) -> Iterator[kit.Move | kit.Assign]:
        match self.step:
            case "turn":  # 1. You hold another card of its half-suit, and not that one. 3. Or declare.
                held = {HALF_OF[card] for card in hand}
                wishes = [
                    card
                    for half in self.in_play
                    if half in held
                    for card in HALF_SUITS[half]
                    if card not in hand.cards
                ]
                for target in self.with_cards(self.speaker, partners=False):
                    yield from (kit.Move("ask", target, wish) for wish in wishes)
                side = self.partners(self.speaker)
                yield from (kit.Assign("declare", HALF_SUITS[half], side, half) for half in self.in_play)
            case "answer":  # 2.
                yield kit.Move("give", cards=(self.wish,)) if self.wish in hand else kit.Move("miss")
            case "show":
                yield kit.Move("show", cards=tuple(card for card in self.declared.cards if card in hand))
            case "pass":
                yield from (
                    kit.Move("pass", partner) for partner in self.with_cards(self.speaker, partners=True)
                )

    def is_choice(self, hand: kit.Hand) -> bool:
        return self.step == "pass" and len(self.with_cards(self.speaker, partners=True)) > 1

    def effects(self, move: kit.Move) -> list[kit.Effect]:
        match move.verb:
            case "ask":
                others = [card for card in HALF_SUITS[HALF_OF[move.what]] if card != move.what]
                return [
                    kit.HoldsAny(others),
                    kit.HoldsNone(move.what),
                    kit.Announce("ask", None, move.target, move.what),
                ]
            case "give":
                return [kit.Give(move.cards, self.next_up)]
            case "miss":
                return [kit.HoldsNone(self.wish), kit.Announce("miss", None, self.next_up, self.wish)]
            case "show":
                rest = [card for card in self.declared.cards if card not in move.cards]
                return [kit.HoldsNone(rest), kit.Lay(move.cards, SHOWN, event="show-declared")]
            case "declare":
                given = list(zip(move.cards, move.seats, strict=True))
                named = [
                    kit.Announce("name", None, seat, cards=[card for card, its in given if its == seat])
                    for seat in sorted(set(move.seats))
                ]
                return [kit.Announce("declare", what=move.what), *named]
        return [kit.Announce("pass-turn", target=move.target)]

    def after(self, move: kit.Move) -> None:
        match move.verb, move.target:
            case "ask", int(target):
                self.wish = move.what
                self.do(kit.Duty(target, "answer"))
            case "give", _:  # 2. You go on.
                self.misses = 0
            case "miss", _:  # 2. It is their turn.
                self.next_up, self.misses = self.speaker, self.misses + 1
            case "declare", _:  # 3. The six are shown.
                self.declared, self.holders = move, ()
                self.do(
                    *(kit.Duty(seat, "show") for seat in self.around(self.speaker) if self.counts[seat]),
                    kit.Then(self.judge),
                )
            case "show", _:
                self.holders += tuple((card, self.speaker) for card in move.cards)
                if len(self.holders) == len(self.declared.cards):
                    self.cancel("show")
            case "pass", int(partner):
                self.next_up = partner

    def judge(self) -> None:
        """4. All right: your side scores. If an opponent held one, theirs does. Otherwise nobody does."""
        declarer, half = self.next_up, self.declared.what
        opponents = [seat for _, seat in self.holders if self.side(seat) != self.side(declarer)]
        self.in_play = tuple(each for each in self.in_play if each != half)
        if dict(self.holders) == dict(zip(self.declared.cards, self.declared.seats, strict=True)):
            verdict, to = "right", WON.of(declarer)
        else:
            verdict, to = ("lost", WON.of(opponents[0])) if opponents else ("void", kit.OUT)
        self.do(kit.Announce(verdict, declarer, what=half), kit.Shift(SHOWN, to, event="put-away"))

    def points(self, seat: kit.SeatNo) -> int:
        return sum(len(self.sets(WON.of(each))) for each in self.partners(seat))

    def score(self, seat: kit.SeatNo) -> int:
        return self.points(seat)
