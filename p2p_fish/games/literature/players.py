"""The computer players of Literature. They differ in how much they remember, and what they work out."""

from collections.abc import Sequence
from math import prod

from p2p_fish import kit
from p2p_fish.games.literature.rules import HALF_OF, HALF_SUITS, LiteratureRules

Chances = dict[kit.SeatNo, float]

_EASY_RECALLS, _NORMAL_RECALLS = 16, 45  # events, of which an ask makes two or three
_PATIENCE = 12  # misses in a row, after which a player declares on a guess
_SWEEPS = 4
# Hard's weights, in chances of a catch. They were tuned by simulation.
_EACH_CARD_OF_OURS = 0.03  # of the same half-suit
_DANGER = 0.12  # each card that the player who is asked could then take from our side


def rules_in(view: kit.View) -> LiteratureRules:
    assert isinstance(view.game, LiteratureRules)
    return view.game


class Knowledge:
    """Who may hold each card that is in play, by what these events say outright."""

    def __init__(self, view: kit.View, events: Sequence[kit.Event]) -> None:
        self.game = game = rules_in(view)
        others = {seat for seat in game.seats if game.counts[seat] and seat != view.seat}
        self.holders = {card: set(game.seats) for half in game.in_play for card in HALF_SUITS[half]}
        self.interest: dict[tuple[kit.SeatNo, str], set[kit.Card]] = {}
        """For a seat and a half-suit: cards of which it holds at least one."""
        for event in events:
            self._hear(event)
        for card, seats in self.holders.items():
            self.holders[card] = {view.seat} if card in view.hand.cards else seats & others or others

    def _hear(self, event: kit.Event) -> None:
        seat, card = event.player, event.what or next(iter(event.cards), None)
        if seat is None or card is None or card not in self.holders:
            return
        half = HALF_OF[card]
        if event.kind in ("ask", "miss"):
            self.holders[card].discard(seat)
        if event.kind == "ask":
            self.interest[seat, half] = {each for each in HALF_SUITS[half] if seat in self.holders[each]}
        elif event.kind == "give" and event.target is not None:
            self.holders[card] = {event.target}
            if card in self.interest.get((seat, half), ()):
                del self.interest[seat, half]

    def deduce(self) -> None:
        """Add what follows from the sizes of the hands, and from holding a card of what one asks for."""
        facts = 0
        while facts != (facts := sum(map(len, self.holders.values()))):
            for (seat, _), cards in self.interest.items():
                if len(left := [card for card in cards if seat in self.holders[card]]) == 1:
                    self.holders[left[0]] = {seat}
            for seat in self.game.seats:
                maybe = [card for card, seats in self.holders.items() if seat in seats]
                unsure = [card for card in maybe if len(self.holders[card]) > 1]
                for card in unsure if len(maybe) == self.game.counts[seat] else ():
                    self.holders[card] = {seat}
                for card in unsure if len(maybe) - len(unsure) == self.game.counts[seat] else ():
                    self.holders[card] = self.holders[card] - {seat}

    def even_chances(self) -> dict[kit.Card, Chances]:
        return {card: dict.fromkeys(sorted(seats), 1 / len(seats)) for card, seats in self.holders.items()}

    def chances(self) -> dict[kit.Card, Chances]:
        """Scale them in turn to fill each hand, to give each asker a card, and to put each card somewhere."""
        chances = self.even_chances()
        unsure = [each for each in chances.values() if len(each) > 1]
        room = {
            seat: self.game.counts[seat] - [*self.holders.values()].count({seat}) for seat in self.game.seats
        }
        for _ in range(_SWEEPS):
            for seat, cards in room.items():
                _scale([each for each in unsure if seat in each], seat, cards)
            for (seat, _half), among in self.interest.items():
                rows = [chances[card] for card in sorted(among) if seat in chances[card]]
                if (some := 1 - prod(1 - min(row[seat], 1) for row in rows)) < 1:
                    _scale(rows, seat, sum(row[seat] for row in rows) / (some or 1))
            for each in unsure:
                total = sum(each.values()) or 1
                each.update({seat: chance / total for seat, chance in each.items()})
        return chances


def _scale(rows: list[Chances], seat: kit.SeatNo, total: float) -> None:
    factor = total / (sum(row[seat] for row in rows) or 1)
    for row in rows:
        row[seat] *= factor


class Normal(kit.Bot):
    """Remembers some fifteen asks, and works out what is certain from them."""

    def chances(self, view: kit.View) -> dict[kit.Card, Chances]:
        knowledge = Knowledge(view, view.events[-_NORMAL_RECALLS:])
        knowledge.deduce()
        return knowledge.even_chances()

    def move(self, view: kit.View) -> kit.Move:
        game = rules_in(view)
        if game.step != "turn":
            return self.passes(view) if view.is_choice and len(view.moves) > 1 else view.moves[0]
        chances = self.chances(view)
        sureness, declaration = max(
            (_declaration(view, half, chances) for half in game.in_play), key=lambda each: each[0]
        )
        asks = [move for move in view.moves if move.verb == "ask"]
        self.rng.shuffle(asks)
        can_catch = any(move.target in chances[move.what] for move in asks)
        if sureness == 1 or not asks or game.misses >= _PATIENCE * (1 + can_catch):
            return declaration
        return max(asks, key=lambda move: self.worth(view, move, chances))

    def worth(self, view: kit.View, ask: kit.Move, chances: dict[kit.Card, Chances]) -> float:
        """It keeps to the half-suits of which it has most."""
        catch = chances[ask.what].get(ask.target or 0, 0)
        held = sum(card in view.hand.cards for card in HALF_SUITS[HALF_OF[ask.what]])
        return 100 * (catch == 1) + held if catch else -(len(chances[ask.what]) == 1)

    def passes(self, view: kit.View) -> kit.Move:
        return self.rng.choice(view.moves)


class Easy(Normal):
    """Remembers only the last few asks."""

    def chances(self, view: kit.View) -> dict[kit.Card, Chances]:
        return Knowledge(view, view.events[-_EASY_RECALLS:]).even_chances()


class Hard(Normal):
    """Forgets nothing, has a chance for every card, and keeps the turn from whoever could rob its side."""

    def chances(self, view: kit.View) -> dict[kit.Card, Chances]:
        knowledge = Knowledge(view, view.events)
        knowledge.deduce()
        chances = knowledge.chances()
        self._threats = {seat: _takings(view, seat, knowledge) for seat in view.game.seats}
        return chances

    def worth(self, view: kit.View, ask: kit.Move, chances: dict[kit.Card, Chances]) -> float:
        target, side = ask.target or 0, rules_in(view).partners(view.seat)
        catch = chances[ask.what].get(target, 0)
        ours = sum(chances[card].get(seat, 0) for card in HALF_SUITS[HALF_OF[ask.what]] for seat in side)
        return catch + _EACH_CARD_OF_OURS * ours - (1 - catch) * _DANGER * self._threats[target] - (not catch)

    def passes(self, view: kit.View) -> kit.Move:
        self.chances(view)
        return max(
            view.moves, key=lambda move: (self._threats[move.target or 0], view.game.counts[move.target or 0])
        )


def _takings(view: kit.View, seat: kit.SeatNo, knowledge: Knowledge) -> int:
    """Return how many cards this player could take from the other side, by what the whole table has seen."""
    game = knowledge.game
    halves = {half for holder, half in knowledge.interest if holder == seat}
    halves |= {HALF_OF[card] for card, seats in knowledge.holders.items() if seats == {seat}}
    last_given = {event.cards[0]: event.target for event in view.events if event.kind == "give"}
    return sum(
        game.side(holder) != game.side(seat)
        for half in halves
        for card in HALF_SUITS[half]
        if (holder := last_given.get(card)) is not None
    )


def _declaration(view: kit.View, half: str, chances: dict[kit.Card, Chances]) -> tuple[float, kit.Move]:
    """Return the likeliest way to declare a half-suit, after its chance of being right."""
    side, cards = rules_in(view).partners(view.seat), HALF_SUITS[half]
    seats = tuple(max(side, key=lambda seat: chances[card].get(seat, 0)) for card in cards)
    chance = prod(chances[card].get(seat, 0) for card, seat in zip(cards, seats, strict=True))
    return chance, kit.Move("declare", what=half, cards=cards, seats=seats)
