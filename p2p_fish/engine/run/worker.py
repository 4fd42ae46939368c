"""Works through a game's list of tasks, until one needs something that only the table can supply."""

from collections.abc import Iterable, Iterator, Sequence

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
    Lay,
    Pass,
    PickUp,
    Reshuffle,
    Reveal,
    Shift,
    Take,
    Turn,
    TurnDown,
)
from p2p_fish.engine.model.rules import MAX_PLAYERS
from p2p_fish.engine.model.state import After, NamingPlace, Task
from p2p_fish.engine.model.zones import HAND
from p2p_fish.engine.run.due import Drawing, Due, Flipping, Handing, Mixing, Shuffling, Speak
from p2p_fish.engine.run.mover import Mover
from p2p_fish.engine.run.scoring import scores_of, winners_of

TAKE = "take"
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

    def play(self, move: Move, effects: Iterable[Effect | Handing]) -> list[Claim]:
        """Return the move's claims. The table has moved their cards, so nothing may come before them."""
        seat = self._state.speaker
        claims: list[Claim] = []
        at_once: list[Announce | Lay | Give | Pass] = []
        later: list[Task] = []
        for effect in effects:
            if isinstance(effect, Announce) and not later:
                at_once.append(effect)
            elif isinstance(effect, Claim):
                claims.append(effect)
                if isinstance(effect, (Lay, Give, Pass)):
                    at_once.append(effect)
            else:
                later.append(Task(effect, seat))
        self._state.tasks = (*later, Task(After(move, self._state.step), seat), *self._state.tasks[1:])
        for effect in at_once:
            if isinstance(effect, Announce):
                self._announce(effect, seat)
            elif isinstance(effect, Lay):
                self.lay(seat, effect)
            elif isinstance(effect, Give):
                self.hand_over("give", seat, effect.to, effect.cards)
            else:
                self.hand_over("give", seat, effect.to, (None,))
        return claims

    def leave(self, leavers: Sequence[SeatNo]) -> None:
        game = self._game
        self._state.left = self._state.left.union(leavers)
        for seat in leavers:
            self.return_hand(seat)
        if not leavers or self._state.ending:
            return
        if len(game.seats) < 2:
            self._end("alone")
            return
        if isinstance(self._state.tasks[0].work, Handing) and self._state.tasks[0].involves(self._state.left):
            self._state.tasks = self._state.tasks[2:]  # no card was taken, so `after` isn't told of one
        self._state.tasks = tuple(task for task in self._state.tasks if not task.involves(self._state.left))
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
            case Flip() | Reveal():
                lying = self.to_flip(work, by) if isinstance(work, Flip) else self.lying(work.zone)
                blanks = sum(not each.spot.card for each in lying)
                return Flipping(blanks) if blanks else None
            case Reshuffle():
                cards = [each.spot.card for each in self.to_reshuffle(work) if each.spot.card]
                return Shuffling(self._game.deck.sort(cards)) if cards else None
            case Mixing() | Handing():
                return work
        return None

    def finish_first(self, cards: Iterator[Card]) -> None:
        """`cards` are those that the table showed for the task."""
        game = self._game
        self._task = work, by, _ = self._state.tasks[0]
        self._state.tasks = self._state.tasks[1:]
        match work:
            case Draw() | Deal():
                self.deal(_as_deal(work, by))
            case Flip():
                self.flip(work, by, cards)
            case Reveal(zone) | TurnDown(zone):
                self.turn_over(zone, isinstance(work, Reveal), cards)
            case Shift():
                self.shift(work, by)
            case PickUp(player=seat) if _actor(seat, by) not in self._state.left:
                self.pick_up(_actor(seat, by), work)
            case Reshuffle() if self.to_reshuffle(work):
                self.reshuffle(work)
            case Take(taker, holder) if game.counts[holder] and taker not in self._state.left:
                self._state.speaker = taker
                self._state.tasks = (
                    Task(Mixing(holder), taker),
                    Task(NamingPlace(taker, holder), None),
                    *self._state.tasks,
                )
                self._pass_turn(taker)
            case Handing(holder, taker, place):
                self.hand_over(TAKE, holder, taker, (None,), place)
            case End(reason, player):
                self._end(reason or "over", player)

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
