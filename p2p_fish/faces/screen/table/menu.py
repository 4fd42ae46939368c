"""All that can be done at a table besides playing, as the items of a menu."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from textual.app import App

from p2p_fish.bots import LEVELS
from p2p_fish.engine.model.rules import MAX_PLAYERS, MIN_PLAYERS
from p2p_fish.faces.screen.frame.dialogs import Question, message
from p2p_fish.faces.screen.frame.widgets import Item, dial, switch
from p2p_fish.faces.screen.show.shown import autoplay_of
from p2p_fish.locale.messages import listed
from p2p_fish.plugins.catalog import GAMES
from p2p_fish.store.preferences import PACES, Preferences
from p2p_fish.view.status import Knocking, Status

Obey = Callable[[list[str]], None]


def preference_items(
    preferences: Preferences, pace: Callable[[str], object], hands_on: Callable[[bool], object]
) -> list[Item]:
    return [
        dial("Pace", preferences.pace, PACES, pace, "How fast play is shown; step waits for a key"),
        switch("Hands-on", preferences.hands_on, hands_on, "Do every part of your turn yourself"),
    ]


class TableMenu:
    def __init__(self, app: App[Any], status: Status, obey: Obey) -> None:
        self._app, self._status, self._obey = app, status, obey
        coming = status.get("next")
        self._next = coming
        self._names = [each["name"] for each in (coming["players"] if coming else status["players"])]
        game = GAMES.get(coming["game"] if coming else status["game"])
        self._luck = bool(game and game.luck)
        self._most = status["seats"] or (game.players[-1] if game else MAX_PLAYERS)

    def in_the_room(self) -> list[Item | None]:
        status = self._status
        first = [Item("start", "Start the game!", self._start)] * (status["host"] and not self._next)
        closes = status["host"] and not self._next
        return [
            *first,
            *self._people(),
            *self._reading(),
            self._item("Close the table" if closes else "Leave the table", "leave"),
        ]

    def in_play(self) -> list[Item | None]:
        status = self._status
        items: list[Item | None] = [*self._people(), *self._reading()]
        if status["phase"] != "over" and not status.get("watching") and not status.get("late"):
            if autoplay_of(status):
                items.insert(0, self._item("I'm back: let me play", "autoplay", "off"))
            else:
                items.insert(0, self._by_level("Let the computer play for me", "autoplay"))
            items += [self._item("Carry on without someone who is stuck", "vote")] * bool(status["address"])
        return [*items, self._item("Stop playing", "stop")]

    def _people(self) -> Iterator[Item]:
        status, coming = self._status, self._next
        playing = status["phase"] not in ("lobby", "over") and not (coming and coming["agreed"])
        if status["host"]:
            for guest in status["knocking"]:
                yield Item(
                    f"knock {guest['name']}", f"{guest['name']} is knocking…", partial(self._ask_door, guest)
                )
            if coming and not playing:
                yield self._item("Change the next game, or its rules", "setup")
            if len(self._names) < self._most and not playing:
                yield self._by_level("Add a computer player", "addbot")
        if status["join_command"]:
            yield self._item("Play on phones and tablets", "web")
        if coming and status["votes"].get(status["you"]):
            yield self._item("Take back my vote", "stay")
        elif coming and coming["may_drop"]:
            yield self._item(f"Vote to leave out {listed(coming['may_drop'])}", "drop", *coming["may_drop"])
        if status["host"]:
            in_this_round = [each["name"] for each in status["players"]] if playing else [status["you"]]
            for name in self._names:
                if name not in in_this_round:
                    yield self._item(f"Send {name} away", "kick", name)
            for name in status.get("watchers", []):
                yield self._item(f"Send {name} away, who is watching", "kick", name)

    def _reading(self) -> Iterator[Item]:
        if may_talk(self._status):
            yield self._item("Say something", "talk")
        yield self._item("Learn this game in pictures", "learn")
        yield self._item("Read the rules", "help")

    def _item(self, label: str, *command: str) -> Item:
        return Item(" ".join(command), label, partial(self._obey, list(command)))

    def _by_level(self, label: str, command: str) -> Item:
        """In a game of pure luck, no level plays better than another."""
        if self._luck:
            return self._item(label, command)
        answers = {level.capitalize(): partial(self._obey, [command, level]) for level in LEVELS}

        def ask() -> None:
            self._app.push_screen(
                Question(label, "How well should it play?", {**answers, "Never mind": None})
            )

        return Item(command, label, ask)

    def _start(self) -> None:
        if len(self._names) >= MIN_PLAYERS:
            self._obey(["start"])
        else:
            self._app.push_screen(
                message("Nobody else is here", "Wait for a friend, or add a computer player.")
            )

    def _ask_door(self, guest: Knocking) -> None:
        name = guest["name"]
        text = f"Ask {name} to read out the words on their screen. They must be:\n\n    {guest['words']}"
        if guest.get("watcher"):
            text += f"\n\n{name} only wants to watch."
        if guest.get("new_key"):
            text += f"\n\nTake care: this {name} has a new key. It is a new computer, or someone else."
        answers = {
            "The words are the same: come in": partial(self._obey, ["admit", name]),
            "Send them away": partial(self._obey, ["kick", name]),
            "Not now": None,
        }
        self._app.push_screen(Question(f"{name} is knocking", text, answers))


def may_talk(status: Status) -> bool:
    return status.get("talk", True) and not status.get("watching")
