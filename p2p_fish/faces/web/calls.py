"""All that a player's page may ask. Nothing here can name a file, or an address of its own choosing."""

import asyncio
import contextlib
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

import msgspec
from aiohttp import web

from p2p_fish.client import history
from p2p_fish.client.games import SETS, Lesson, read_deck
from p2p_fish.client.history import Past, Replay
from p2p_fish.errors import FishError
from p2p_fish.faces.web import games, limits, shapes, talk
from p2p_fish.faces.web.people import admission
from p2p_fish.faces.web.people.browser import Browser
from p2p_fish.faces.web.people.decks import is_built_in, with_deck
from p2p_fish.faces.web.people.player import Player, checked_name
from p2p_fish.faces.web.people.seat import Seat
from p2p_fish.faces.web.site import Site
from p2p_fish.faces.web.tab import PAUSE, Tab
from p2p_fish.faces.web.wire.conversation import TOO_LONG, dispatch
from p2p_fish.faces.web.wire.files import TOO_FAST
from p2p_fish.locale.messages import Message
from p2p_fish.view.plan import Plan
from p2p_fish.view.verbs import without_move

_Result = TypeVar("_Result")
_Choice = TypeVar("_Choice", bound=shapes.GameChoice)
_BEFORE_ENTERING = ("enter", "wish")
_MADE_ONCE = ("add_player", "drop_player", "answer", "sit", "do", "say")
_PAUSED = ("sit", "do", "say")
_CALLS_REMEMBERED = 64
_MOVED_ON = Message("moved-on", "The game has moved on since you chose that: look again.")
_NOT_YOURS = Message("web.not-yours", "That player is not on this device: choose another.")
_PAUSE_SECONDS = 20.0
_DEEPEST_SETTING = 8
# A thread each, so that however much of this is asked for, the loop goes on serving the games.
ESTIMATING, _READING = ThreadPoolExecutor(1), ThreadPoolExecutor(1)


class PlayersPage(Tab):
    def __init__(self, site: Site, request: web.Request, hello: shapes.Hello) -> None:
        super().__init__(site, request, hello)
        self._calls = Calls(self)

    async def run(self, call: shapes.Call) -> object:
        """A call that changes something outlives its connection, and is answered when it is sent again."""
        self.gather()
        if call.name not in _BEFORE_ENTERING and not self.is_in:
            raise FishError(self.locked()["text"])
        if call.name in _PAUSED and self.site.door.kept.pause is not None:
            raise FishError(PAUSE)
        if not (self.browser and call.name in _MADE_ONCE):
            return await dispatch(self._calls, call)
        made, key = self.browser.calls, (self.id, call.number)
        if key not in made:
            made[key] = self.site.spawn(dispatch(self._calls, call))
            if len(made) > _CALLS_REMEMBERED:
                del made[next(iter(made))]
        return await asyncio.shield(made[key])


class Calls:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._site = tab.site

    async def wish(self, wish: shapes.Wishes) -> None:
        self._tab.wish(wish)

    async def enter(self, wish: shapes.Code) -> None:
        self._tab.enter(wish.code)

    async def add_player(self, wish: shapes.Name) -> shapes.Labelled:
        """A name that this browser has already is that player."""
        people, name = self._site.people, checked_name(wish.name)
        held = people.held_by(self._browser)
        if not (player := next((each for each in held if each.note.is_called(name)), None)):
            self._pay()
            admission.ask_for_namesake(self._site, self._browser, name)
            player = people.add_player(name, self._browser)
        return {"id": player.id, "label": player.name}

    async def drop_player(self, wish: shapes.ForPlayer) -> None:
        """The player stays with this computer, and can be asked for again."""
        player = self._player(wish.player)
        if player.id in self._browser.note.players:
            self._site.people.take_back(player, self._browser)

    async def others(self) -> list[shapes.Labelled]:
        players = admission.claimable(self._site, self._browser)[: limits.PAGES]
        return [{"id": each.id, "label": each.name} for each in players]

    async def claim(self, wish: shapes.ForPlayer) -> None:
        self._pay()
        admission.ask_for(self._site, self._browser, wish.player)

    async def answer(self, wish: shapes.Words) -> None:
        admission.answer(self._site, self._browser, wish.words)

    async def remember(self, wish: shapes.Keep) -> None:
        player = self._player(wish.player)
        settings = player.note.settings | wish.settings
        if len(msgspec.json.encode(settings)) > limits.SETTINGS or _depth(settings) > _DEEPEST_SETTING:
            raise FishError(TOO_LONG)
        player.note.settings = settings
        player.save()
        self._tab.speak()
        player.changed()

    async def games(self, wish: shapes.Narrowing) -> shapes.Games:
        player = self._tab.players.get(wish.player)
        played = (
            await asyncio.to_thread(history.last_played, player.home, player.note.playing_as)
            if player
            else []
        )
        return await on(ESTIMATING, lambda: games.listed(wish, played))

    async def setup(self, wish: shapes.GameChoice) -> shapes.Setup:
        choice = self._with_deck(wish)
        return await on(ESTIMATING, lambda: games.setup(choice))

    async def lesson(self, wish: shapes.GameChoice) -> Lesson:
        choice = self._with_deck(wish)
        return await on(ESTIMATING, lambda: games.lesson(choice))

    async def add_deck(self, wish: shapes.NewDeck) -> shapes.DeckView:
        player = self._player(wish.player)
        self._pay()
        deck = player.decks.add(await on(ESTIMATING, lambda: read_deck(wish.file or wish.text)))
        player.changed()
        return deck

    async def deck(self, wish: shapes.OfDeck) -> shapes.DeckView:
        return self._player(wish.player).decks.view(wish.id)

    async def drop_deck(self, wish: shapes.OfDeck) -> None:
        player = self._player(wish.player)
        player.decks.drop(wish.id)
        player.changed()

    async def sit(self, wish: shapes.Sit) -> None:
        first, *along = map(self._player, dict.fromkeys([wish.player, *wish.along]))
        if wish.kind in ("solo", "host"):
            plan = games.new_table(self._with_deck(wish, for_others=wish.kind == "host"))
            if self._site.door.kept.talk != "free":
                plan = replace(plan, title=None)
        elif wish.kind == "resume":
            plan = Plan("resume", target=wish.table or None, hands_on=wish.hands_on)
        else:
            plan = Plan(
                wish.kind, target=str(self._site.door.table_address(wish.table)), hands_on=wish.hands_on
            )
        self._pay()
        await first.seat.sit(plan)
        address = (await first.seat.current_view())["address"]
        for player in along if address else ():
            await player.seat.sit(
                plan if wish.kind == "resume" else Plan("join", target=address, hands_on=wish.hands_on)
            )
            if plan.private:
                await _admit(first.seat, player.seat)

    async def do(self, wish: shapes.Do) -> shapes.Done:
        """Run one of the view's actions. Any other words can only be a move, which the seat judges."""
        seat = self._player(wish.player).seat
        view = self._tab.as_allowed(await seat.current_view())
        offered = next((each for each in view["actions"] if each["words"] == wish.words), None)
        if not (offered or wish.words):
            raise FishError(_MOVED_ON)
        if not offered:
            await _move(seat, without_move(wish.words), wish.moment)
            return {}
        words = offered["words"]
        if offered.get("form") == "game":
            choice = self._with_deck(wish.choice or shapes.GameChoice(), for_others=bool(view["address"]))
            seated = len((view["room"] or view)["seats"])
            words = [*words, *games.terms_words(choice, seated)]
        elif words == ["again"] and self._site.must_reopen(view["table"]):
            seat.has_seen_enough = True
            return {}
        elif words == ["again"]:  # an agreement is to the terms that were on show
            words = ["if-at", wish.moment, *words]
        reply = await seat.call(words)
        return {"hint": reply["hint"]} if "hint" in reply else {}

    async def say(self, wish: shapes.Say) -> None:
        player, line = self._player(wish.player), talk.line_of(wish, self._site.door.kept.talk)
        async with player.talking:
            await player.seat.call(["say", line])

    async def history(self, wish: shapes.ForPlayer) -> Past:
        player = self._player(wish.player)
        return await asyncio.to_thread(history.past_games, player.home, player.note.playing_as)

    async def replay(self, wish: shapes.OfGame) -> Replay:
        player = self._player(wish.player)
        self._pay()
        return await on(_READING, lambda: history.replay(player.home, player.note.playing_as, wish.id))

    async def record(self, wish: shapes.OfGame) -> shapes.SavedFile:
        player = self._player(wish.player)
        self._pay()
        data = await on(_READING, lambda: history.record(player.home, player.note.playing_as, wish.id))
        game = next(each for each in (await self.history(wish))["games"] if each["id"] == wish.id)
        name = "-".join([game["game"], game["when"][:10], game["id"][:6]])
        return {"name": re.sub(r"[^\w-]", "-", name) + ".fish", "data": data}

    @property
    def _browser(self) -> Browser:
        assert self._tab.browser
        return self._tab.browser

    def _player(self, id_: str) -> Player:
        if not (player := self._tab.players.get(id_)):
            raise FishError(_NOT_YOURS)
        return player

    def _with_deck(self, choice: _Choice, for_others: bool = False) -> _Choice:
        """A deck of one's own could say anything, so others see one only where talk is free."""
        choice = with_deck(choice, (each.decks for each in self._tab.players.values()))
        is_own = (value := choice.rules.get(SETS)) and not is_built_in(value)
        if is_own and for_others and self._site.door.kept.talk != "free":
            raise FishError(
                Message("web.no-own-decks", "Just now, only the host can bring cards to a table.")
            )
        return choice

    def _pay(self) -> None:
        if not self._browser.costly.take():
            raise FishError(TOO_FAST)


async def on(thread: ThreadPoolExecutor, work: Callable[[], _Result]) -> _Result:
    return await asyncio.wrap_future(thread.submit(work))


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [
        part
        for each in level
        if isinstance(each, dict | list)
        for part in (each.values() if isinstance(each, dict) else each)
    ]:
        depth += 1
    return depth


async def _move(seat: Seat, words: list[str], moment: str) -> None:
    """Return as soon as the table has moved, though the seat replies only once the bots have played too."""

    def is_there() -> bool:
        return bool(seat.view and seat.view["moment"] == moment)

    # Straight after a restart, the game is paused until the other seats are back.
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_PAUSE_SECONDS):
            await seat.feed.until(lambda: not (is_there() and seat.view and seat.view["stage"] == "paused"))
    if not is_there():
        raise FishError(_MOVED_ON)
    await _first_of(seat.call(["move-at", moment, *words]), seat.feed.until(lambda: not is_there()))


async def _admit(host: Seat, guest: Seat) -> None:
    """The safety words need no reading out between two players of one browser."""
    room = (await guest.current_view())["room"]

    def knocking() -> list[str]:
        guests = host.status["knocking"] if host.status and room else []
        return [each["name"] for each in guests if room and each["words"] == room["safety_words"]]

    await host.feed.until(lambda: knocking() or not host.view)
    await host.call(["admit", *knocking()])


async def _first_of(call: Awaitable[object], effect: Awaitable[object]) -> None:
    calling, waiting = asyncio.ensure_future(call), asyncio.ensure_future(effect)
    await asyncio.wait([calling, waiting], return_when=asyncio.FIRST_COMPLETED)
    waiting.cancel()
    if calling.done():
        calling.result()
