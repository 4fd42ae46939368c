"""A stay at one table, from its first round to its last. It drives the seats, and the mesh carries them.

Properties only read. `save` stores and tells what has happened, and `advance` alone moves on to a new round.
"""

import asyncio
from collections.abc import Callable

from p2p_fish.actions import JOIN, TAKE_OVER
from p2p_fish.crypto.identity import Identity
from p2p_fish.engine.model.moves import Move
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, listed
from p2p_fish.net.mesh.mesh import Mesh
from p2p_fish.net.room.waiting_room import WaitingRoom
from p2p_fish.net.tasks import Tasks
from p2p_fish.node.attendance import Attendance, Wait
from p2p_fish.node.news_feed import NewsFeed
from p2p_fish.node.seated.interruption import Interruption
from p2p_fish.node.seated.life import BETWEEN_ROUNDS, RoundState, state_of
from p2p_fish.node.seated.local_round import LocalRound
from p2p_fish.node.seated.next_round import LEFT_OUT, DueRound, NextRound
from p2p_fish.node.seated.next_round_news import NextRoundNews
from p2p_fish.node.seated.presence import Presence
from p2p_fish.node.seated.round_news import RoundNews
from p2p_fish.node.seated.rounds import Rounds
from p2p_fish.node.seated.thinker import Thinker
from p2p_fish.node.seated.votes import Votes
from p2p_fish.store.store import SavedTable, Store
from p2p_fish.table.message import Kind
from p2p_fish.view.plan import Plan

_LOOK_AGAIN_SECONDS = 0.2
_GATHER_SECONDS = 0.1


class Session:
    def __init__(
        self,
        store: Store,
        identity: Identity,
        table: SavedTable,
        plan: Plan,
        attendance: Attendance,
        feed: NewsFeed,
        tasks: Tasks,
        changed: Callable[[], None],
    ) -> None:
        """Take up a table that is in the store."""
        self.table = table
        self.room: WaitingRoom | None = None  # None in a solo game
        self.attendance = attendance
        self.kept = attendance.kept
        self.rounds = Rounds(store, identity, table, self._publish)
        self.presence = Presence(self._others)
        self.next_round = NextRound(store, identity, table, self.rounds, self.presence, attendance, self.wake)
        self._store = store
        self._plan = plan
        self._feed = feed
        self._tasks = tasks
        self._changed = changed
        self._woken = asyncio.Event()
        self._later: asyncio.TimerHandle | None = None
        self._milestones = self.current.milestones
        self._terms_may_change = True
        self._told_of_backup = False
        self._slept = attendance.awake.slept
        self._bowed_out = False
        self._saved: tuple[bytes, bool] | None = None  # the head that is in the store, and whether it is over
        # After a resume we sign nothing until the peers have been heard: the store may be an old backup.
        self.current.fetching = plan.kind == "resume" and not table.solo
        self._take_up_round()

    @property
    def current(self) -> LocalRound:
        """The round in play, or between rounds the last."""
        return self.rounds.current

    @property
    def mesh(self) -> Mesh | None:
        return self.room.mesh if self.room else None

    @property
    def state(self) -> RoundState:
        return state_of(self.current, self.next_round, self.presence.away)

    @property
    def choices(self) -> list[Move]:
        choices = self.current.mine.choices
        return choices if choices and self._may_choose and not self.interruption.held else []

    @property
    def waits_for_other_choosers(self) -> bool:
        """While several choose at once: have we chosen, and has another person yet to?"""
        seats, note_of = self.current, self.next_round.negotiation.note_of
        final = seats.mine.log.final
        if final.state.next is not Kind.SEAL or final.child or self.choices:
            return False
        players = [seats.charter.players[seat] for seat in seats.mine.waiting_for - seats.local]
        has_chosen = self.interruption.held or seats.mine.me not in seats.mine.waiting_for
        return bool(has_chosen) and any(not (each.level or note_of(each.key).autoplay) for each in players)

    @property
    def needs_a_person(self) -> bool:
        """Will nothing more happen until someone chooses? A bot that is paced counts as someone."""
        is_known = self.mesh is not None and self.mesh.someone_is_choosing(self.current.mine.head)
        return is_known or bool(self.choices) or self._thinker.pausing

    @property
    def is_moving(self) -> bool:
        """Are the programs at work, with no need of anybody's choice?"""
        return bool(self.current.mine.log.final.child) or not self.needs_a_person

    @property
    def caught_up(self) -> bool:
        """After a resume: have we heard all that we missed, or given up on those who could tell us?"""
        if self.current.mine.result:
            return self.next_round.needed() <= self.current.fetched | self.presence.away
        return not self.current.fetching or self.state is RoundState.PAUSED

    @property
    def why_out(self) -> FishError | None:
        """Why we have no place in the next round, unless our person chose so."""
        chose = self.next_round.negotiation.mine.gone and not self._bowed_out
        return self.next_round.why_left_out() if self.state is RoundState.OUT and not chose else None

    def wait_for_us(self) -> Wait:
        if not self.room:
            return Wait.IS_OVER
        state, by_hand = self.state, not self.kept.autoplay
        if state is RoundState.OUT:
            return Wait.STANDS  # so that we can own up to it, if that is why we were dropped
        if len(self.room.speakers()) < 2:
            return Wait.IS_OVER
        if state in BETWEEN_ROUNDS:
            runs = self.next_round.awaits_our_terms or (by_hand and self.next_round.awaits_our_answer)
            return Wait.RUNS if runs else Wait.STANDS if by_hand or self.next_round.trouble else Wait.IS_OVER
        if state is RoundState.PAUSED and by_hand:
            return Wait.RUNS if self.votes.awaits_ours else Wait.STANDS
        return Wait.RUNS if self.choices else Wait.IS_OVER

    def need_to_be_between_rounds(self) -> None:
        self.advance()
        if self.state is RoundState.OUT:
            raise self.next_round.why_left_out()
        if self.state not in BETWEEN_ROUNDS:
            raise FishError(Message("round.not-over", "The game has begun: do that once this round is over."))

    # What the player does.

    def play(self, words: list[str]) -> None:
        seats, mine = self.current, self.current.mine
        if refusal := self.state.value.no_move:
            raise refusal()
        if self.kept.autoplay:
            raise FishError(
                Message("round.autoplay", "The computer is playing this seat: take it back first."), TAKE_OVER
            )
        assert mine.round
        move = mine.round.choose(mine.me, words, seats.charter.names)
        if move not in self.choices:
            raise FishError(
                Message("round.not-ready", "The table isn't ready for your move yet: wait a moment.")
            )
        if not self.interruption.holds_back(move):
            mine.play(move)
        self.wake()

    def bow_out(self) -> None:
        """Leave the table, as the others have asked. We stay online, so that our person can return."""
        self._bowed_out = True
        self.end(for_good=True)

    def end(self, for_good: bool) -> None:
        """Save our final messages. A round in play or agreed to keeps our seat, unless we leave for good."""
        self.advance()
        if (
            for_good
            and not self._bowed_out
            and self.current.dealt
            and not (self.current.mine.play_is_over or self.current.mine.result)
        ):
            self._feed.notice(
                Message("news.left-in-play", "You have given up your cards, so you can't win this round.")
            )
        if for_good or self.state.phase == "over":
            self.current.leave()
            self.next_round.negotiation.leave()
            self.table.open = False
            self._store.save(self.table)
            self.advance()
        self.current.commit()

    # The work.

    def wake(self, by_messages: bool = False) -> None:
        """Most messages make no step whole or final. Those are looked at together, a moment later."""
        self._terms_may_change |= not by_messages
        if not by_messages or self.current.milestones != self._milestones:
            self._woken.set()
        elif not self._later:
            self._later = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._woken.set)

    async def run(self) -> None:
        head = b""
        while True:
            busy = await self._work()
            if busy and self.mesh:
                busy = await self._work()  # mostly all is done by now, and one change is told instead of two
            # Most messages of a round in play have no bearing on the next round.
            mine = self.current.mine
            if self._terms_may_change or mine.result or mine.head != head or mine.stopped:
                self._terms_may_change, head = False, mine.head
                self.advance()
            if not self.current.fetching:
                self._thinker.prod()
            if self.mesh and self.needs_a_person:
                self.mesh.announce_choosing(self.current.mine.head)
            self._changed()
            await (asyncio.sleep(0) if busy else self._rest())

    async def _work(self) -> bool:
        """Sign, store and send all that is due. Return whether there was anything."""
        self._woken.clear()
        if self._later:
            self._later.cancel()
        self._later, self._milestones = None, self.current.milestones
        if self.next_round.began_alone:
            self.end(for_good=True)
            raise FishError(LEFT_OUT, JOIN)
        self._review_round()
        self.interruption.review(self._may_choose)
        return await self.rounds.work()

    def save(self) -> None:
        """Store and tell all that is final, so that a crash can't undo what is shown."""
        mine = self.current.mine
        if self._saved != (shows := (mine.head, bool(mine.result))):
            self.current.commit()
            self._saved = shows
        self._teller.tell()

    def advance(self) -> None:
        """Bring the terms of the next round up to date, and begin it if it is due."""
        self._follow_our_person()
        self._review_terms()
        if due := self.next_round.due:
            self.next_round.save()  # first, so that no stored note signs for another round
            self._begin(due)
            self._review_terms()
        if self.next_round.save() and self.mesh:
            self.mesh.gossip_soon()
        self._teller.tell()
        self._news.tell()
        if self.current.mine.result:
            self.save()
            # With nobody to go on with, there is nothing to resume.
            if self.table.open and (self.table.solo or self.state is RoundState.OUT):
                self.table.open = False
                self._store.save(self.table)

    def _follow_our_person(self) -> None:
        self._thinker.play_for_the_person(self.kept.autoplay)
        self.current.mine.hands_on = self.kept.hands_on and not self.kept.autoplay

    def _review_terms(self) -> None:
        next_round = self.next_round
        next_round.negotiation.show_autoplay(self.kept.autoplay)
        next_round.review()
        if self.kept.goes_along and next_round.negotiation.ending:
            next_round.go_along()
            next_round.review()
        if self.room:
            terms = next_round.negotiation.terms
            self.room.review()
            if next_round.negotiation.terms is not terms:
                next_round.review()

    def _review_round(self) -> None:
        self.attendance.awake.now()
        if self._slept != (slept := self.attendance.awake.slept):
            self._slept = slept
            self.current.mark_absent()
        self.current.mark_walked_off(bool(self.attendance.mine.overdue))
        gone, back = self.presence.update(self.mesh.hops if self.mesh else ())
        self._terms_may_change |= bool(gone or back)
        for event, keys in (("away", gone), ("back", back)):
            for key in keys & self.next_round.needed() if keys else ():
                self._feed.add({"event": event, "player": self.rounds.people[key]})
        self.votes.review(bool(self.kept.autoplay), self.next_round.departed)
        if self.current.mine.is_backup and not self._told_of_backup:
            self._told_of_backup = True
            self._feed.notice(
                Message(
                    "news.backup",
                    "Your saved game was an older copy. What it lacked is fetched from the other players.",
                )
            )
        # If this round is over we go on fetching, since a backup may also have signed in the next one.
        if self.current.fetching and not self.current.mine.result:
            self.current.fetching = not self._has_fetched()

    def _has_fetched(self) -> bool:
        """Have we heard from everyone who could hold a message that we signed and then lost?"""
        seats = self.current
        needed = seats.machines(seats.staying) - self.votes.against
        linked = needed & self.mesh.peers.keys() if self.mesh else set()
        heard = linked <= seats.fetched and bool(seats.fetched)
        return not needed or (heard and not needed & self.presence.unreached)

    def _begin(self, due: DueRound) -> None:
        last, result = self.current, self.current.mine.result
        self.save()
        self._news.tell()
        if result and not due.agreement:
            who = listed([last.charter.names[seat] for seat in (*result.left, *result.dropped)])
            self._feed.notice(
                Message("news.redeal", "The cards are shuffled again, without {names}.", names=who)
            )
        self.rounds.begin(due.charter, due.agreement)
        self.current.fetching = last.fetching
        if self.current.saved.number != last.saved.number:
            self._feed.begin_round(self.current.saved.number)
        stayed_on = self.next_round.negotiation.staying_on(due.charter.players)
        self.presence.follow(self._others, arriving=self._others.difference(stayed_on))
        self.next_round.turn_to_next_round()
        self._take_up_round()
        if self.room and self.mesh:
            self.mesh.begun(due.agreement)
            self.room.begun(due.charter)
        self.wake()

    def _take_up_round(self) -> None:
        self.interruption = Interruption(self.current, self.attendance.awake)
        self.votes = Votes(self.current, self.presence, self.attendance)
        self._thinker = Thinker(self.current, self._plan.pace, self._tasks, self.wake, self._feed)
        self._follow_our_person()
        self._teller = RoundNews(self.current, self._feed)
        self._news = NextRoundNews(self.next_round, self._feed)

    async def _rest(self) -> None:
        voting = self.kept.autoplay and self.current.mine.votes
        timed = (
            self.presence.in_doubt
            or voting
            or self.interruption.is_counting
            or self.next_round.negotiation.is_counting_down
        )
        timer = asyncio.get_running_loop().call_later(_LOOK_AGAIN_SECONDS, self.wake) if timed else None
        await self._woken.wait()
        if timer:
            timer.cancel()

    @property
    def _may_choose(self) -> bool:
        return self.state is RoundState.PLAYING and not self.kept.autoplay and not self.current.fetching

    @property
    def _others(self) -> set[bytes]:
        return self.current.machines(frozenset(self.current.charter.seats))

    def _publish(self, messages: list[bytes]) -> None:
        if self.mesh:
            self.mesh.publish(messages)
