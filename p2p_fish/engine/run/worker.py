"""Works through a game's list of tasks, until one needs something that only the table can supply."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.moves import Move, SeatNo, as_cards
from p2p_fish.engine.model.operations import (
    Announce,
    Claim,
    Deal,
    Draw,
    Duty,
    Effect,
    End,
    Flip,
    Give,
    Interrupt,
    Lay,
    Look,
    Pass,
    PickUp,
    Redeal,
    Reshuffle,
    Reveal,
    SetOut,
    Shift,
    Swap,
    Take,
    Then,
    Together,
    Turn,
    TurnDown,
)
from p2p_fish.engine.model.rules import MAX_PLAYERS
from p2p_fish.engine.model.state import After, Clearing, NamingPlace, OwnerLooks, Pause, Task
from p2p_fish.engine.model.zones import HAND, PILE
from p2p_fish.engine.run.due import (
    Choosing,
    Delivering,
    Drawing,
    Due,
    Flipping,
    Handing,
    Mixing,
    Opening,
    Renewing,
    Shuffling,
    Speak,
)
from p2p_fish.engine.run.mover import Mover
from p2p_fish.engine.run.placing import Lying
from p2p_fish.engine.run.scoring import scores_of, winners_of

TAKE, DONE, READY = "take", "done", "ready"
_MAX_TASKS_AT_ONCE = 10_000
_SPEAK = [Speak(seat) for seat in range(MAX_PLAYERS)]


class Worker(Mover):
    """Lasts for one change of the game."""

    _task: Task | None = None
    _hook = "effects"

    @property
    def source(self) -> tuple[str, int]:
        """The game's function that asked for what is being done, and the line, if that is known."""
        return self._hook, self._task.line if self._task else 0

    def call(self, hook: str, *arguments: object) -> None:
        self._hook, self._task = hook, None
        if getattr(self._game, hook)(*arguments) is not None:
            raise Mistake(f"`{hook}` must not return or yield anything: it says `self.do(...)`")

    def play(
        self, moves: Iterable[tuple[SeatNo, Move, Iterable[Effect | Handing]]]
    ) -> list[tuple[SeatNo, Claim]]:
        """Return the moves' claims. The table has moved their cards, so nothing may come before them."""
        state = self._state
        claims: list[tuple[SeatNo, Claim]] = []
        at_once: list[tuple[SeatNo, Announce | Lay | Give | Pass]] = []
        later: list[Task] = []
        for seat, move, effects in moves:
            before = len(later)
            for effect in effects:
                if isinstance(effect, Announce) and len(later) == before:
                    at_once.append((seat, effect))
                elif isinstance(effect, Claim):
                    claims.append((seat, effect))
                    if isinstance(effect, (Lay, Give, Pass)):
                        at_once.append((seat, effect))
                else:
                    later.append(Task(effect, seat))
            later.append(Task(After(move, state.step), seat))
            if move.shown:
                self.seen_in_a_hand([move.shown])
        state.tasks = (*later, *state.tasks[1:])
        for seat, effect in at_once:
            if isinstance(effect, Announce):
                self._announce(effect, seat)
            elif isinstance(effect, Lay):
                self.lay(seat, effect)
            else:
                self.hand_over("give", seat, effect.to, effect.cards if isinstance(effect, Give) else (None,))
        return claims

    def leave(self, leavers: Sequence[SeatNo]) -> None:
        state = self._state
        state.left = state.left.union(leavers)
        for seat in leavers:
            self.remove_cards_of(seat)
        if not leavers or state.ending:
            return
        if self._game.leavers_cards == PILE:  # any card that was seen to join a hand may have been theirs
            state.seen = {card: min(when, state.layout.clock) for card, when in state.seen.items()}
        if len(self._game.seats) < 2:
            self._end("alone")
            return
        if isinstance(state.tasks[0].work, Handing) and state.tasks[0].involves(state.left):
            state.tasks = state.tasks[2:]  # no card was taken, so `after` isn't told of one
        state.tasks = tuple(task for task in state.tasks if not task.involves(state.left))
        if state.renewed:  # the next deck is under a leaver's key
            state.renewed, state.tasks = False, (Task(Renewing(), None), *state.tasks)
        self.call("on_leave", leavers)

    def go_on(self) -> Due | None:
        state = self._state
        for _ in range(_MAX_TASKS_AT_ONCE):
            if state.ending:
                return None
            if not state.tasks:
                self.call("go_on")
                if not state.tasks:
                    raise Mistake("`go_on` must `do` something, such as a Turn or an End")
                continue
            work, by, _ = task = state.tasks[0]
            self._hook, self._task = "effects", task
            if isinstance(work, After):
                state.tasks = state.tasks[1:]
                state.speaker, state.step = by or 0, work.of_step
                self.call("after", work.move)
            elif isinstance(work, (Duty, Turn, NamingPlace)) and work.player not in state.left:
                state.speaker, state.step = work.player, work.step
                if isinstance(work, Turn):
                    self._pass_turn(work.player)
                if state.tasks[:1] == (task,):  # unless `notice` has changed the list
                    return _SPEAK[work.player]
            elif isinstance(work, Announce):
                state.tasks = state.tasks[1:]
                self._announce(work, by)
            elif due := self._needs(work, by):
                state.step = task.step
                return due
            else:
                self.finish_first(iter(()))
        raise Mistake("the game goes round and round, and nobody gets a move", "go_on")

    def give_up(self) -> None:
        """End the game after a mistake, without calling on it again."""
        self._close("fault")
        self._state.trusted = True  # nothing in it will change now, and it may not bear being copied
        self.events.append(Event("end", None, what="fault", layout=self._state.layout))

    def _needs(self, work: object, by: SeatNo | None) -> Due | None:
        """Return what the table must supply before this can be finished, if anything."""
        match work:
            case Draw() | Deal() if (deal := _as_deal(work, by)).to.name == HAND.name:
                takes = self.takes(deal)
                return Drawing(takes) if takes else None
            case Reveal(zone) if zone.name == HAND.name:
                return Opening(seats) if (seats := self.to_open(zone)) else None
            case Flip() | Reveal():
                lying = self.to_flip(work, by) if isinstance(work, Flip) else self.to_reveal(work)
                hidden = tuple([each.spot for each in lying if not each.spot.card])
                return Flipping(hidden) if hidden else None
            case PickUp() | Look() | OwnerLooks():
                cards = self._to_learn(work, by)
                news = [(e.spot, seat) for seat in cards for e in cards[seat] if e.spot.is_hidden_from(seat)]
                return Delivering(tuple(news)) if news else None
            case Reshuffle():
                known = [each.spot.card for each in self.to_reshuffle(work) if each.spot.card]
                return Shuffling(self._game.deck.sort(known)) if known else None
            case Together(players) | Interrupt(players) | Pause(players):
                seats = tuple(seat for seat in players if seat not in self._state.left)
                return Choosing(seats) if seats else None
            case Mixing() | Handing() | Renewing():
                return work
        return None

    def _to_learn(self, work: PickUp | Look | OwnerLooks, by: SeatNo | None) -> Mapping[SeatNo, list[Lying]]:
        if isinstance(work, PickUp):
            seat = _actor(work.player, by)
            return {} if seat in self._state.left else {seat: self.to_pick_up(seat, work)}
        return self.to_look_at(work, by) if isinstance(work, Look) else self.to_look_at(Look(work.zone), None)

    def finish_first(self, shown: Iterator[Card]) -> None:
        """`shown` are the cards that the table showed to all for the task."""
        state = self._state
        self._task = work, by, _ = state.tasks[0]
        state.tasks = state.tasks[1:]
        match work:
            case Draw() | Deal():
                self.deal(_as_deal(work, by))
            case Flip():
                self.flip(work, by, shown)
            case Shift():
                self.shift(work, by)
            case Reveal(zone) if zone.name == HAND.name:
                self.open_hands(zone, shown)
            case Reveal():
                self.reveal(work, shown)
            case TurnDown(zone):
                self.turn_down(zone)
            case SetOut():
                self.set_out(work)
            case Swap():
                self.swap(work, by)
            case PickUp(player=seat) if _actor(seat, by) not in state.left:
                self.pick_up(_actor(seat, by), work)
            case Look() if cards := self._to_learn(work, by):
                self._next(Pause(tuple(cards), DONE, "look"))
                self.look(cards)
            case OwnerLooks():
                self.learn(self._to_learn(work, by))
            case Reshuffle() if self.to_reshuffle(work):
                self.reshuffle(work)
            case Take(taker, holder) if self._game.counts[holder] and taker not in state.left:
                state.speaker = taker
                state.tasks = (
                    Task(Mixing(holder), taker),
                    Task(NamingPlace(taker, holder), None),
                    *state.tasks,
                )
                self._pass_turn(taker)
            case Handing(holder, taker, place):
                self.hand_over(TAKE, holder, taker, (None,), place)
            case Redeal(first, pause):  # the shuffle comes first, so that it is done while people read
                readers = tuple(self._game.seats) if pause else ()
                self._next(Renewing(), Pause(readers, READY, Renewing.step), Clearing(first))
            case Renewing():
                state.renewed = True
            case Clearing(first):
                self.clear_the_table()
                state.first, state.turn, state.renewed = state.first if first is None else first, None, False
            case Then():
                self.call(work.name)
            case End(reason, player):
                self._end(reason or "over", player)

    def _next(self, *work: object) -> None:
        self._state.tasks = (*(Task(each, None) for each in work), *self._state.tasks)

    def _announce(self, it: Announce, by: SeatNo | None) -> None:
        player = by if it.player is None else it.player
        self.report(
            Event(it.kind, player, it.target, str(it.what), as_cards(it.cards), (), self._state.layout)
        )

    def _pass_turn(self, seat: SeatNo) -> None:
        if seat != self._state.turn:
            self._state.turn = seat
            self.event("turn", seat)

    def _end(self, reason: str, player: SeatNo | None = None) -> None:
        self._hook, self._task = "score", None
        scores_of(self._game)
        self._hook = "winners"
        winners_of(self._game, ())  # a mistake in these is found now, at every seat
        self._close(reason)
        self.event("end", player, what=reason)

    def _close(self, reason: str) -> None:
        state = self._state
        state.tasks, state.turn, state.step, state.ending = (), None, "over", reason


def _as_deal(work: Draw | Deal, by: SeatNo | None) -> Deal:
    return work if isinstance(work, Deal) else Deal({_actor(work.player, by): work.count}, HAND, True)


def _actor(seat: SeatNo | None, by: SeatNo | None) -> SeatNo:
    if seat is None and by is None:
        raise Mistake("outside a move's `effects`, Draw and PickUp need a `player`")
    return seat if seat is not None else by or 0
