"""Rounds with a stacked deck, and rounds played at random."""

import random
from itertools import product

from p2p_fish.engine.model.moves import IllegalMove
from p2p_fish.engine.model.rules import BadRules
from p2p_fish.engine.run.due import Drawing
from p2p_fish.engine.run.open_dealer import OpenDealer
from p2p_fish.engine.run.round import Round
from p2p_fish.plugins.catalog import make_rules

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo")
ANN, BEN, CY, DI = range(4)


class Table:
    """A round with the hands given, and a pile that begins as given. What needs no choice happens unasked."""

    def __init__(self, game, *hands, pile="", first=ANN, **rules):
        hands = [hand.split() for hand in hands]
        if game != "go-ticking":
            rules.setdefault("hand", len(hands[0]))
        self.rules = make_rules(game, {key: str(value) for key, value in rules.items()})
        self.round = Round(self.rules, len(hands), first)
        self.game, self.engine = self.round.game, self.round.engine
        self.names = NAMES[: len(hands)]
        stacked = [card for hand in hands[first:] + hands[:first] for card in hand] + pile.split()
        assert len(set(stacked)) == len(stacked)
        assert [len(hands[seat]) for seat, _ in self.engine.due().takes] == [
            count for _, count in self.engine.due().takes
        ]
        self.pile = stacked + [card for card in self.rules.deck.cards if card not in stacked]
        self.settle()

    def settle(self):
        while due := self.engine.due():
            if isinstance(due, Drawing):
                self.round.done([self.pile.pop(0) for _, count in due.takes for _ in range(count)])
            elif self.round.is_choice(due.seat) and not self._lays_are_certain(due.seat):
                break
            else:
                self.round.play(self.round.view(due.seat).moves[0])

    def _lays_are_certain(self, seat):
        """A person is asked before every lay in Go Ticking. These tests stop only where it matters which."""
        moves = self.round.moves(seat)
        cards = [card for move in moves for card in move.cards]
        return all(move.verb == "lay" for move in moves) and len(set(cards)) == len(cards)

    def cut_pile(self, count):
        self.engine.state.layout = self.engine.layout._replace(pile=count)

    def add_to_score(self, seat, points):
        self.game.scores = tuple(
            score + points * (each == seat) for each, score in enumerate(self.game.scores)
        )

    def say(self, line, settle=True):
        """Play a line such as "Ann: ask Ben 7", and return what followed from it."""
        name, *words = line.replace(":", "").split()
        before = len(self.round.events)
        self.round.play(self.round.choose(self.names.index(name), words, self.names))
        if settle:
            self.settle()
        return self.story(before)

    def refusal(self, line):
        before = len(self.round.events)
        try:
            self.say(line)
        except IllegalMove as error:
            assert len(self.round.events) == before
            return str(error)
        raise AssertionError(f"{line} was accepted")

    def leave(self, *seats):
        """These seats go, and their cards come to the top of the pile."""
        before = len(self.round.events)
        self.pile[:0] = [card for seat in seats for card in self.round.hand(seat).cards]
        self.round.leave(seats)
        self.settle()
        return self.story(before)

    def story(self, start=0, seen_by=None):
        events = self.round.events if seen_by is None else self.round.view(seen_by).events
        return [self._in_words(event) for event in events[start:]]

    def _in_words(self, event):
        player, target = ("" if seat is None else NAMES[seat] for seat in (event.player, event.target))
        player = "" if event.kind == "end" else player
        what = "" if event.kind == "lay" else event.what
        cards = (card or "?" for card in event.cards)
        return " ".join(word for word in (player, event.kind, target, what, *cards) if word)

    def hand(self, seat):
        return " ".join(self.round.hand(seat).cards)

    @property
    def moves(self):
        return [" ".join(move.words(self.names)) for move in self.round.view(self.game.speaker).moves]


def every_mix(game, **values):
    """Yield (rules, players) for every allowed mix of the game's choices, with `values` for its numbers."""
    house_rules = make_rules(game, {}).info.house_rules
    choices = [values.get(rule.key, rule.choices) for rule in house_rules]
    for chosen, players in product(product(*choices), range(2, 7)):
        try:
            rules = make_rules(
                game, {rule.key: value for rule, value in zip(house_rules, chosen, strict=True)}
            )
            rules.check(players)
        except BadRules:
            continue
        yield rules, players


class Dealer(OpenDealer):
    """Runs a round from a shuffled pile. `leaving` is the chance, at each step, that a player goes."""

    def __init__(self, rules, players, seed, leaving=0.0, careful=False):
        self.rng = random.Random(seed)
        round_ = Round(rules, players, self.rng.randrange(players), careful)
        super().__init__(round_, self.rng.sample(rules.deck.cards, len(rules.deck.cards)), self.rng)
        self.game, self.engine = round_.game, round_.engine
        self.leaving = leaving

    def speakers(self):
        """Yield each seat that is to speak. The caller plays its move."""
        while self.engine.due():
            if self.round.events and self.rng.random() < self.leaving:
                self.leave(self.rng.sample(self.game.seats, self.rng.choice([1, 1, 1, 2])))
            elif not self.supply():
                yield self.round.speaker
        assert not (self.engine.fault or self.round.fault)


class Stacked(Table):
    """Any game, with a pile that begins as given. A take is written with the card that it gets."""

    def __init__(self, game, pile="", players=2, first=ANN, **rules):
        self.rules = make_rules(game, {key: str(value) for key, value in rules.items()})
        self.round = Round(self.rules, players, first, careful=True)
        self.game, self.engine, self.names = self.round.game, self.round.engine, NAMES[:players]
        order = [*pile.split(), *(card for card in self.rules.deck.cards if card not in pile.split())]
        assert len(order) == len(self.rules.deck.cards)
        self.dealer = OpenDealer(self.round, order[::-1], random.Random(0))
        self.settle()

    def settle(self):
        while (seat := self.dealer.speaker()) is not None and not self.round.is_choice(seat):
            self.round.play(self.round.moves(seat)[0])
        assert not (self.round.fault or self.engine.fault)

    def take(self, card):
        before = len(self.round.events)
        self.round.play(self.round.moves(self.game.speaker)[0])
        assert card in self.round.hand(self.engine.due().seat)
        self.round.done([card])
        self.settle()
        return self.story(before)

    def flip(self, *places):
        """The players whose turn it is flip these places; in War, they flip so many times."""
        before = len(self.round.events)
        for place in places:
            self.say(f"{self.names[self.game.speaker]}: flip {place}")
        return self.story(before)

    def leave(self, *seats, settle=True):
        before = len(self.round.events)
        self.dealer.leave(seats)
        if settle:
            self.settle()
        return self.story(before)
