"""Works through a game's list of tasks, until one needs something that only the table can supply."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.game import Game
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
from p2p_fish.engine.model.zones import HAND
from p2p_fish.engine.run.agenda import After, NamingPlace, Task
from p2p_fish.engine.run.due import Drawing, Due, Flipping, Handing, Mixing, Shuffling, Speak
from p2p_fish.engine.run.mover import Mover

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
        game, seat = self._game, self._game.speaker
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
        game._tasks = (*later, Task(After(move, game.step), seat), *game._tasks[1:])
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
        game.left = game.left.union(leavers)
        for seat in leavers:
            self.return_hand(seat)
        if not leavers or game.ending:
            return
        if len(game.seats) < 2:
            self._end("alone")
            return
        if isinstance(game._tasks[0].work, Handing) and game._tasks[0].involves(game.left):
            game._tasks = game._tasks[2:]  # no card was taken, so `after` isn't told of one
        game._tasks = tuple(task for task in game._tasks if not task.involves(game.left))
        self.call("on_leave", leavers)

    def go_on(self) -> Due | None:
        game = self._game
        for _ in range(_MAX_TASKS_AT_ONCE):
            if game.ending:
                return None
            if not game._tasks:
                self.call("go_on")
                if not game._tasks:
                    raise Mistake("`go_on` must `do` something, such as a Turn or an End")
                continue
            work, by, _ = task = game._tasks[0]
            self._hook, self._task = "effects", task
            if isinstance(work, After):
                game._tasks = game._tasks[1:]
                game.speaker, game.step = by or 0, work.step
                self.call("after", work.move)
            elif isinstance(work, (Duty, Turn, NamingPlace)) and work.player not in game.left:
                game.speaker, game.step = work.player, work.step
                if isinstance(work, Turn):
                    self._pass_turn(work.player)
                if game._tasks[:1] == (task,):  # unless `notice` has changed the list
                    return _SPEAK[work.player]
            elif isinstance(work, Announce):
                game._tasks = game._tasks[1:]
                self._announce(work, by)
            elif due := self._needs(work, by):
                game.step = task.step
                return due
            else:
                self.finish_first(iter(()))
        raise Mistake("the game goes round and round, and nobody gets a move", "go_on")

    def give_up(self) -> None:
        """End the game after a mistake, without calling on it again."""
        self._close("fault")
        self._game._trusted = True  # nothing in it will change now, and it may not bear being copied
        self.events.append(Event("end", None, what="fault", layout=self._game._layout))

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
        self._task = work, by, _ = game._tasks[0]
        game._tasks = game._tasks[1:]
        match work:
            case Draw() | Deal():
                self.deal(_as_deal(work, by))
            case Flip():
                self.flip(work, by, cards)
            case Reveal(zone) | TurnDown(zone):
                self.turn_over(zone, isinstance(work, Reveal), cards)
            case Shift():
                self.shift(work, by)
            case PickUp(player=seat) if _actor(seat, by) not in game.left:
                self.pick_up(_actor(seat, by), work)
            case Reshuffle() if self.to_reshuffle(work):
                self.reshuffle(work)
            case Take(taker, holder) if game.counts[holder] and taker not in game.left:
                game.speaker = taker
                game._tasks = (
                    Task(Mixing(holder), taker),
                    Task(NamingPlace(taker, holder), None),
                    *game._tasks,
                )
                self._pass_turn(taker)
            case Handing(holder, taker, place):
                self.hand_over(TAKE, holder, taker, (None,), place)
            case End(reason, player):
                self._end(reason or "over", player)

    def _announce(self, it: Announce, by: SeatNo | None) -> None:
        player = by if it.player is None else it.player
        self.report(
            Event(it.kind, player, it.target, str(it.what), as_cards(it.cards), (), self._game._layout)
        )

    def _pass_turn(self, seat: SeatNo) -> None:
        if seat != self._game.turn:
            self._game.turn = seat
            self.event("turn", seat)

    def _end(self, reason: str, player: SeatNo | None = None) -> None:
        self._hook, self._task = "score", None
        scores_of(self._game)
        self._hook = "winners"
        winners_of(self._game, ())  # a mistake in these is found now, at every seat
        self._close(reason)
        self.event("end", player, what=reason)

    def _close(self, reason: str) -> None:
        game = self._game
        game._tasks, game.turn, game.step, game.ending = (), None, "over", reason


def scores_of(game: Game) -> list[int]:
    scores = [game.score(seat) for seat in range(len(game.counts))]
    for score in scores:
        if not (isinstance(score, int) and abs(score) < 10**9):
            raise Mistake(f"`score` must return a whole number, and returned {score!r}")
    return list(map(int, scores))


def winners_of(game: Game, barred: Collection[SeatNo]) -> tuple[SeatNo, ...]:
    seats = [seat for seat in game.around(0) if seat not in barred]
    winners = game.winners(seats.copy()) if seats else ()
    if not isinstance(winners, Iterable):
        raise Mistake(f"`winners` must return a list of seats, and returned {winners!r}")
    return tuple(filter(set(winners).__contains__, seats))


def _as_deal(work: Draw | Deal, by: SeatNo | None) -> Deal:
    return work if isinstance(work, Deal) else Deal({_actor(work.player, by): work.count}, HAND, True)


def _actor(seat: SeatNo | None, by: SeatNo | None) -> SeatNo:
    if seat is None and by is None:
        raise Mistake("outside a move's `effects`, Draw and PickUp need a `player`")
    return seat if seat is not None else by or 0
