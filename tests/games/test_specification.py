"""A second implementation of protocol/games.md, in its words, must ask for the same steps and claims."""

from itertools import product

import pytest

from p2p_fish.engine.model.operations import Give, HoldsAny, HoldsNone, Lay, NewCardIs, NewCardIsNot, Pass
from p2p_fish.engine.run.due import Drawing, Speak
from tests.games.helpers import Dealer
from tests.games.test_properties import MIXES, pick

STANDARD = [rank + suit for rank in [*map(str, range(2, 11)), *"JQKA"] for suit in "CDHS"]
SHAPES = ("circle", "crescent", "triangle", "square", "star")
TIC = ["-".join(card) for card in product("12345", SHAPES, ("violet", "cyan", "yellow", "orange", "red"))]


class Specified:
    def __init__(self, rules, seats, starter):
        self.rules, self.tic = rules, "deck" in rules
        self.counts, self.gone = [0] * seats, set()
        self.pile = int(rules.get("deck", 52))
        self.turn, self.next, self.idle, self.ending = None, starter, 0, None
        self.asked, self.bond, self.over = False, None, None
        hand = rules.get("hand", "8").replace("auto", "7" if seats == 2 else "5")
        sizes = [52 // seats + (n < 52 % seats) if hand == "all" else int(hand) for n in range(seats)]
        self.queue = [("deal", tuple(zip(self.seats_from(starter), sizes, strict=True)))]

    def seats_from(self, seat):
        seats = len(self.counts)
        return [s % seats for s in range(seat, seat + seats) if s % seats not in self.gone]

    def due(self):
        if self.over:
            return None
        _, who = self.queue[0]
        return Drawing(who) if isinstance(who, tuple) else Speak(who)

    def draw(self):
        step, takes = self.queue.pop(0)
        self.idle = 0
        for seat, count in takes:
            self.counts[seat] += count
            self.pile -= count
            if step == "fish":
                self.queue.append(("fished", seat))
            elif (step == "deal" or self.tic) and self.counts[seat] >= int(self.rules.get("book", 2)):
                self.queue.append(("dealt", seat))
        if not self.pile and self.rules.get("end") != "all-books":
            self.ending = self.ending or "pile-empty"
        self.go_on()

    def move(self, move):
        """Carry out the move, and return its claims."""
        step, seat = self.queue.pop(0)
        if step == "ask":
            claims = self.ask(move)
        elif step == "answer":
            claims = self.answer(seat, move)
        else:
            claims = self.lay(step, seat, move)
        goes_out = self.rules.get("length") == "quick" or (
            self.rules.get("end") == "first-out" and step != "answer"
        )
        if goes_out and not self.counts[seat]:
            self.ending = self.ending or "hand-empty"
        self.go_on()
        return tuple(claims)

    def ask(self, move):
        self.asked = True
        self.queue.append(("answer", move.target))
        if self.tic:
            self.w = tuple(card for card in TIC if move.what in card.split("-"))
            return []
        r = tuple(card for card in STANDARD if card[:-1] == move.what.rstrip("CDHS"))
        if self.rules["ask"] == "rank":
            self.w = r
            return [HoldsAny(r)]
        self.w = (move.what,)
        return [HoldsAny(tuple(card for card in r if card not in self.w)), HoldsNone(self.w)]

    def answer(self, seat, move):
        self.idle += 1
        if move.verb == "miss" or self.tic:
            self.bond = None
            self.next = seat if self.rules.get("after-miss") == "asked" else self.turn + 1
        if move.verb == "miss":
            self.queue += [("fish", ((self.turn, 1),))] * bool(self.pile)
            return [HoldsNone(self.w)]
        self.counts[seat] -= len(move.cards) or 1
        self.counts[self.turn] += len(move.cards) or 1
        self.queue.append(("caught", self.turn))
        if self.tic:
            return [Pass(self.w, self.turn)]
        self.bond = seat if self.rules["follow-up"] == "same" else None
        rest = tuple(card for card in self.w if card not in move.cards)
        return [Give(move.cards, self.turn)] + [HoldsNone(rest)] * bool(rest)

    def lay(self, step, seat, move):
        claims = []
        if move.shown:
            claims.append(NewCardIs(move.shown))
            self.next = seat if move.shown in self.w else self.next
        elif step == "fished" and self.rules.get("lucky-draw") == "yes":
            claims.append(NewCardIsNot(self.w))
        if move.cards:
            claims.append(("lay", move.cards))
            self.counts[seat] -= len(move.cards)
            self.idle = 0
            if self.tic and step == "dealt" and self.counts[seat] >= 2:
                self.queue.insert(0, ("dealt", seat))
        return claims

    def targets(self):
        anyone = [seat for seat, count in enumerate(self.counts) if count and seat != self.turn]
        return [self.bond] if self.bond in anyone else anyone

    def leave(self, seats):
        for seat in seats:
            self.gone.add(seat)
            self.pile += self.counts[seat]
            self.counts[seat] = 0
        if len(self.seats_from(0)) < 2:
            self.over = "alone"
            return
        struck = {"ask", "refill"}
        if self.turn in seats and self.asked:
            self.next = self.turn
            struck.add("answer")
        self.queue = [
            (step, who)
            for step, who in self.queue
            if step not in struck and (who[0][0] if isinstance(who, tuple) else who) not in self.gone
        ]
        self.go_on()

    def go_on(self):
        if self.queue:
            return
        self.asked, pile, takes = False, self.pile, []
        for seat in self.seats_from(self.next if self.turn is None else self.turn):
            if pile and not self.counts[seat]:
                takes.append((seat, min(pile, 8 if self.tic else 1)))
                pile -= takes[-1][1]
        playing = [seat for seat in self.seats_from(self.next) if self.counts[seat]]
        if self.ending:
            self.over = self.ending
        elif takes:
            self.queue.append(("refill", tuple(takes)))
        elif len(playing) < 2:
            self.over = "all-laid"
        elif self.idle >= (30 if self.tic else 500):
            self.over = "stale"
        else:
            if playing[0] != self.turn or self.bond not in playing:
                self.bond = None
            self.turn = self.next = playing[0]
            self.queue.append(("ask", self.turn))


@pytest.mark.slow
@pytest.mark.parametrize("family", MIXES)
def test_the_specification_asks_for_the_same_steps_and_claims(family):
    for number, (rules, players) in list(enumerate(MIXES[family]))[::3]:
        dealer = Dealer(rules, players, number, leaving=0.015 * (number % 2))
        game, engine, round_ = dealer.game, dealer.engine, dealer.round
        assert list(rules.deck.cards) in (STANDARD, TIC)
        second = Specified(rules.values, players, game.next_up)
        draw, leave = round_.done, round_.leave

        def both_draw(cards, second=second, engine=engine, draw=draw):
            assert second.due() == engine.due()
            second.draw()
            draw(cards)

        def both_leave(seats, second=second, leave=leave):
            second.leave(seats)
            leave(seats)

        round_.done, round_.leave = both_draw, both_leave
        for seat in dealer.speakers():
            assert second.due() == engine.due()
            assert game.step != "ask" or second.targets() == game.askable()
            move = pick(dealer, game.moves(round_.hand(seat)))
            claims = [("lay", each.cards) if isinstance(each, Lay) else each for each in engine.claims(move)]
            assert list(second.move(move)) == claims
            round_.play(move)
        assert second.over == game.ending
