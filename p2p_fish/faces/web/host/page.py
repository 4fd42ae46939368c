"""The host's page: what it is shown, which is never a card, and what it may ask."""

import asyncio
from collections.abc import Iterator
from datetime import date

from aiohttp import web

from p2p_fish import clock
from p2p_fish.actions import Action, action
from p2p_fish.client.crashes import explain
from p2p_fish.client.games import read_deck
from p2p_fish.client.languages import best_language
from p2p_fish.client.web import web_folder
from p2p_fish.errors import FishError
from p2p_fish.faces.web import games, shapes
from p2p_fish.faces.web.calls import ESTIMATING, on
from p2p_fish.faces.web.host import results
from p2p_fish.faces.web.host.commands import Commands
from p2p_fish.faces.web.people import admission
from p2p_fish.faces.web.people.decks import with_deck
from p2p_fish.faces.web.people.player import Player
from p2p_fish.faces.web.shapes import HostPlayer, HostState, Push
from p2p_fish.faces.web.tab import invitation_view
from p2p_fish.faces.web.wire.conversation import dispatch
from p2p_fish.locale.messages import Message

_SLOW_SECONDS = 20  # for which a table has waited, before the page points it out
_NOT_THE_HOST = Message(
    "host.locked",
    "This link doesn't open the host's page any more: start p2p-fish again, or use the link that it shows.",
)


class HostPage:
    def __init__(self, commands: Commands, request: web.Request, hello: shapes.Hello) -> None:
        self.language = best_language(hello.wishes.languages)
        self.changed = asyncio.Event()
        self.is_in = commands.opens(hello.key, hello.invitation)
        self._commands, self._site = commands, commands.site
        self._calls = HostCalls(commands, self.language)
        self._shown: Push = {}
        self._wake = self.changed.set
        if self.is_in:
            self._site.host_pages.add(self._wake)
            self._site.tables.look(self._wake, True)

    def hear(self) -> None:
        if self.is_in:
            self._commands.heard = clock.now()

    def close(self) -> None:
        self._site.host_pages.discard(self._wake)
        self._site.tables.look(self._wake, False)

    def explain(self, error: Exception) -> FishError:
        return explain(error, web_folder(self._site.home))

    async def run(self, call: shapes.Call) -> object:
        if not self.is_in:
            raise FishError(_NOT_THE_HOST)
        return await dispatch(self._calls, call)

    def news(self) -> Push:
        push: Push = {"host": self._state()} if self.is_in else {"refused": _NOT_THE_HOST}
        before, self._shown = self._shown, push
        return {} if push == before else push.copy()

    def _state(self) -> HostState:
        site, kept, classroom = self._site, self._site.door.kept, self._commands.classroom
        seated = [each for each in site.people.players.values() if each.seat.is_taken]
        members = [player for group in kept.groups for player in classroom.members(group)]
        players = sorted(
            {*classroom.present(), *seated, *members}, key=lambda each: (each.note.name, each.id)
        )
        coming = kept.seating if kept.groups and not kept.in_class else None
        return {
            "language": self.language,
            "invitation": invitation_view(site.invitation()),
            "players": [self._player(each) for each in players],
            "decks": self._commands.decks.listed(),
            "groups": [group.title for group in kept.groups],
            "tables": site.tables.rows,
            "requests": admission.for_the_host(site),
            "actions": list(self._actions()),
            "in_class": kept.in_class,
            "games_over": sum(each.seat.games_over for each in site.people.players.values()),
            "talk": coming.talk if coming and kept.talk != "off" else kept.talk,
            "names": coming.names if coming else kept.names,
            "pause": kept.pause,
            "standing": kept.standing,
        }

    def _player(self, player: Player) -> HostPlayer:
        view, group = player.seat.view, self._commands.classroom.group_of(player)
        seat = next((each for each in view["seats"] if each["you"]), None) if view else None
        holder = next(iter(self._site.people.holders(player)), None)
        awaited = bool(view and not view["outcome"] and view["you"] in view["awaited"])
        return {
            "id": player.id,
            "name": player.note.name,
            "shown_as": view["you"] if view else player.name,
            "device": f"{holder.note.number} · {holder.note.device}" if holder else "",
            "here": player.is_here,
            "group": self._site.door.kept.groups.index(group) if group else None,
            "table": view["table"] if view else None,
            "table_id": self._site.table_of(player),
            "points": seat["points"] if seat and view and view["stage"] != "waiting" else None,
            "awaited": awaited,
            "slow": awaited and clock.now() > player.seat.moved + _SLOW_SECONDS,
            "late": bool(view and not seat and not view["watching"]),
            "trouble": player.trouble,
            "actions": list(
                self._player_actions(
                    player, bool(seat and view and not view["room"]), holder.note.number if holder else None
                )
            ),
        }

    def _player_actions(self, player: Player, is_playing: bool, device: int | None) -> Iterator[Action]:
        name = player.note.name
        if is_playing:
            yield action(
                Message("host.cover", "Let the computer play for {name}", name=name), "cover", player.id
            )
        if device:
            cost = Message(
                "host.confirm-send-away",
                "{name} loses their seat, and stays out until you let them in. The QR code changes.",
                name=name,
            )
            yield action(Message("action.kick", "Send {name} away", name=name), "send-away", str(device)) | {
                "confirm": cost
            }
        cost = Message("host.confirm-forget", "All the games and results of {name} are deleted.", name=name)
        yield action(Message("host.forget", "Forget {name}", name=name), "forget", player.id) | {
            "confirm": cost
        }

    def _actions(self) -> Iterator[Action]:
        kept, rows = self._site.door.kept, self._site.tables.rows
        titles = {group.title for group in kept.groups}
        cost = Message("host.confirm-unfinished", "Some tables are still playing. Their games get no winner.")
        playing = kept.in_class and any(row["stage"] == "playing" and row["table"] in titles for row in rows)

        def careful(label: str, word: str) -> Action:
            return action(label, word) | {"confirm": cost} if playing else action(label, word)

        if kept.pause is not None:
            yield action(Message("host.go-on", "Go on"), "go-on") | {"weight": "main"}
        elif kept.standing is not None:
            yield action(Message("host.hide-standing", "Hide the standing"), "go-on")
        if len(admission.returning(self._site)) > 1:
            yield action(Message("host.allow-all", "Let all back into their seats"), "allow", "all") | {
                "weight": "main"
            }
        if kept.in_class:
            yield careful(Message("host.next-round", "Next round"), "start")
            yield careful(Message("host.mix", "Mix the tables for the next round"), "mix")
            yield careful(Message("host.end", "End the lesson"), "end")
        elif kept.groups:
            yield action(Message("host.start", "Start all the tables"), "start") | {"weight": "main"}
        elif kept.standing is None:
            yield action(Message("host.standing", "Show everyone the standing"), "end")
        cost = Message(
            "host.confirm-stop", "Nobody can play until p2p-fish is started again. All games are kept."
        )
        yield action(Message("host.stop", "Stop serving"), "stop") | {"confirm": cost}


class HostCalls:
    def __init__(self, commands: Commands, language: str) -> None:
        self._commands = commands
        self._language = language

    async def run(self, wish: shapes.Words) -> None:
        await self._commands.run(wish.words)

    async def games(self, wish: shapes.Narrowing) -> shapes.Games:
        return await on(ESTIMATING, lambda: games.listed(wish, ()))

    async def setup(self, wish: shapes.GameChoice) -> shapes.Setup:
        choice = with_deck(wish, [self._commands.decks])
        return await on(ESTIMATING, lambda: games.setup(choice))

    async def add_deck(self, wish: shapes.NewDeck) -> shapes.DeckView:
        return self._commands.decks.add(await on(ESTIMATING, lambda: read_deck(wish.file or wish.text)))

    async def deck(self, wish: shapes.OfDeck) -> shapes.DeckView:
        return self._commands.decks.view(wish.id)

    async def drop_deck(self, wish: shapes.OfDeck) -> None:
        self._commands.decks.drop(wish.id)

    async def arrange(self, wish: shapes.Seating) -> None:
        """In a lesson, the new tables start at once."""
        classroom, wish = self._commands.classroom, with_deck(wish, [self._commands.decks])
        if self._commands.site.door.kept.in_class:
            await classroom.start(wish)
        else:
            classroom.arrange(wish)

    async def results(self, wish: shapes.Period) -> list[shapes.PlayerResult]:
        since = 0.0 if wish.all else self._commands.since
        return await asyncio.to_thread(results.results, web_folder(self._commands.site.home), since)

    async def spreadsheet(self, wish: shapes.Period) -> shapes.SavedFile:
        data = results.as_csv(await self.results(wish), self._language)
        return {"name": f"p2p-fish-{date.today()}.csv", "data": data}
