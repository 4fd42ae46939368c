"""A class or a party: who sits at which table, and getting each of them there."""

import asyncio
import math
import secrets
import time
from collections.abc import Coroutine, Iterable
from dataclasses import replace
from typing import Any

from p2p_fish import clock
from p2p_fish.client import games as catalog
from p2p_fish.client.network import Allowance
from p2p_fish.errors import FishError
from p2p_fish.faces.web import games, limits
from p2p_fish.faces.web.door import Group
from p2p_fish.faces.web.people.player import Player
from p2p_fish.faces.web.shapes import GameChoice, Seating
from p2p_fish.faces.web.site import Site
from p2p_fish.locale.messages import Message, worded
from p2p_fish.view.model import TableView
from p2p_fish.view.plan import Plan

EVENING_SECONDS = 12 * 3600
_RESULT_SECONDS = 5.0
_RETRY_SECONDS = 10.0
_SPARE_SEATS = 2  # for TVs


class Classroom:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._kept = site.door.kept
        self._changing = asyncio.Lock()
        self._work: dict[Player, asyncio.Task[None]] = {}
        self._not_before: dict[Player, float] = {}
        self._latecomers = Allowance(limits.LATECOMERS)
        kept, last = self._kept, max((each.note.seen for each in site.people.players.values()), default=0.0)
        if time.time() > max(kept.since, last) + EVENING_SECONDS:  # yesterday's lesson is over
            kept.talk, kept.names = kept.before_class or (kept.talk, kept.names)
            kept.in_class, kept.groups, kept.pause, kept.standing, kept.before_class = (
                False,
                [],
                None,
                None,
                None,
            )

    def present(self) -> list[Player]:
        people = self._site.people
        welcome = (each for each in people.browsers if each.note.welcome and each.is_here)
        return [player for each in welcome for player in people.held_by(each) if player.is_here]

    def members(self, group: Group) -> list[Player]:
        players = self._site.people.players
        return [players[each] for each in group.players if each in players]

    def group_of(self, player: Player) -> Group | None:
        return next((each for each in self._kept.groups if player.id in each.players), None)

    def arrange(self, seating: Seating) -> None:
        """Deal everyone who is here to tables, at random. Nobody moves until `start`."""
        players = self.present()[: limits.SEATS - _SPARE_SEATS]
        if not players:
            raise FishError(Message("class.empty", "Nobody is here yet: let them scan the QR code first."))
        sizes = _sizes(seating)
        size = min(sizes, key=lambda each: (abs(each - seating.size), each))
        count = max(1, math.floor(len(players) / size + 0.5), math.ceil(len(players) / sizes[-1]))
        while (
            count > 1
            and len(players) // count < sizes[0]
            and math.ceil(len(players) / (count - 1)) <= sizes[-1]
        ):
            count -= 1  # rather one bigger table than a computer player
        secrets.SystemRandom().shuffle(players)
        self._kept.seating = seating
        self._kept.groups = [
            Group(_title(1 + n), [each.id for each in players[n::count]]) for n in range(count)
        ]
        self._site.door.save()

    def move(self, player: Player, number: int) -> None:
        """`number` counts from 1, and may be that of one more table. A round is played out first."""
        groups, seating = self._kept.groups, self._seating()
        if not 1 <= number <= len(groups) + 1:
            raise FishError(Message("class.no-table", "There is no table {number}.", number=number))
        if number > len(groups):
            groups.append(Group(_title(number), []))
        if len(set(self.members(groups[number - 1])) | {player}) > _sizes(seating)[-1]:
            raise FishError(Message("class.table-full", "That table is full for this game: choose another."))
        self.excuse(player)
        groups[number - 1].players.append(player.id)
        self._not_before.pop(player, None)
        self._site.door.save()

    def excuse(self, player: Player) -> None:
        if group := self.group_of(player):
            group.players.remove(player.id)

    async def start(self, mixed: Seating | None = None) -> None:
        """Deal a round at every table. A game that is still going on is put aside, and has no winner."""
        async with self._changing:
            before = self._seated()
            if mixed:
                self.arrange(mixed)
            kept, seating = self._kept, self._seating()
            if not kept.in_class:
                kept.before_class = kept.before_class or (kept.talk, kept.names)
                kept.talk, kept.names = "off" if kept.talk == "off" else seating.talk, seating.names
                kept.in_class, kept.since, kept.standing = True, time.time(), None
            for player in set(self._seated()) - set(self.present()):
                self.excuse(player)
            self._site.door.save()
            await self._get_up({*before, *self._seated()})
            await asyncio.gather(*(self._open(group, self.members(group)) for group in kept.groups))

    async def end(self) -> None:
        async with self._changing:
            kept, players = self._kept, self._seated() if self._kept.in_class else []
            kept.in_class, kept.groups, kept.pause = False, [], None
            self._site.door.save()
            await self._get_up(players)

    def tend(self) -> None:
        """Seat latecomers and those who have got up, and move whoever has a new table or a new name."""
        if not self._kept.in_class or self._changing.locked():
            return
        self._work = {player: task for player, task in self._work.items() if not task.done()}
        present = [each for each in self.present() if each not in self._work]
        late = [each for each in present if not (each.seat.is_taken or self.group_of(each))]
        if late and len(self._seated()) < limits.SEATS - _SPARE_SEATS and self._latecomers.take():
            self._find_room(late[0])
        for group in self._kept.groups:
            members = self.members(group)
            views = {each: each.seat.view for each in members if each.seat.view}
            there = [view for view in views.values() if view["table"] == group.title and view["address"]]
            is_between_rounds = any(map(_has_rested, views)) and not any(map(_others_wait_for, there))
            renamed = is_between_rounds and self._site.must_reopen(group.title)
            for player, view in views.items():
                goes = renamed or view["table"] != group.title
                if goes and not (player in self._work or _others_wait_for(view)):
                    self._begin([player], player.seat.get_up())
            if renamed or any(each in self._work for each in members):
                continue
            waiting = [each for each in members if each in present and not each.seat.is_taken]
            waiting = [each for each in waiting if clock.now() > self._not_before.get(each, 0)]
            if there:
                for player in waiting:
                    self._begin([player], self._join(player, there[0]["address"] or ""))
            elif waiting and not any(each.seat.is_taken and not each.seat.view for each in members):
                self._begin(waiting, self._open(group, waiting))

    def _seating(self) -> Seating:
        if not (self._kept.seating and self._kept.groups):
            raise FishError(Message("class.not-seated", "Seat everyone at tables first."))
        return self._kept.seating

    def _seated(self) -> list[Player]:
        return [player for group in self._kept.groups for player in self.members(group)]

    def _find_room(self, player: Player) -> None:
        """A latecomer goes to the smallest table that can take one more, or else to a new one."""
        groups, sizes = self._kept.groups, _sizes(self._seating())
        counts = {number: len(self.members(group)) for number, group in enumerate(groups, 1)}
        roomy = [
            number for number, count in counts.items() if count and (count + 1 in sizes or count < sizes[0])
        ]
        self.move(player, min(roomy, key=counts.__getitem__, default=len(groups) + 1))

    def _begin(self, players: Iterable[Player], work: Coroutine[Any, Any, None]) -> None:
        self._work |= dict.fromkeys(players, self._site.spawn(work))

    async def _get_up(self, players: Iterable[Player]) -> None:
        if self._work:
            await asyncio.wait(set(self._work.values()))
        self._not_before.clear()
        await asyncio.gather(*(each.seat.get_up() for each in players))

    async def _open(self, group: Group, players: list[Player]) -> None:
        """Computer players fill a table that is too small for the game."""
        if not players:
            return
        seating, (first, *others) = self._seating(), players
        seats = next(each for each in _sizes(seating) if each >= len(players))
        plan = replace(games.plan_for(seating, seats), kind="host", title=group.title)
        await self._sit(first, replace(plan, players=seats, bots=seats - len(players)))
        if first.seat.view:
            await asyncio.gather(*(self._join(each, first.seat.view["address"] or "") for each in others))

    async def _join(self, player: Player, address: str) -> None:
        await self._sit(player, Plan("join", target=self._site.current(address)))

    async def _sit(self, player: Player, plan: Plan) -> None:
        try:
            await player.seat.sit(plan)
        except FishError as error:
            self._not_before[player] = clock.now() + _RETRY_SECONDS
            player.trouble = error.message
        else:
            player.trouble = ""


def _others_wait_for(view: TableView) -> bool:
    """Does this player have a part in a round that other people are playing?"""
    in_a_round = any(seat["you"] for seat in view["seats"]) and not (view["room"] or view["outcome"])
    return in_a_round and bool(view["address"])


def _has_rested(player: Player) -> bool:
    """Has the result been on show for long enough?"""
    view = player.seat.view
    is_seen = player.seat.has_seen_enough or clock.now() > player.seat.moved + _RESULT_SECONDS
    return bool(view and view["outcome"]) and is_seen


def _title(number: int) -> str:
    return worded(Message("class.table", "Table {number}", number=number))


def _sizes(choice: GameChoice) -> list[int]:
    """Return how many can play at one table, the fewest first."""
    sizes, refusal = [], None
    for size in range(catalog.MIN_PLAYERS, catalog.MAX_PLAYERS + 1):
        try:
            catalog.checked_rules(*games.chosen(choice, size), size)
            sizes.append(size)
        except FishError as error:
            refusal = refusal or error
    if refusal and not sizes:
        raise refusal
    return sizes
