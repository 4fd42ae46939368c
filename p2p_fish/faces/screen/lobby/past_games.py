"""A player's past games and wins. Any of them can be watched face up."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from p2p_fish.client.history import Past, PastGame, past_games
from p2p_fish.client.home import Home
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import TitledScreen
from p2p_fish.faces.screen.frame.widgets import BACK, Item, Menu
from p2p_fish.faces.screen.pages.replay_screen import watch_replay
from p2p_fish.locale.messages import Message, Plural, joined, listed

_AT_A_TIME = 100


class PastGames(TitledScreen):
    def __init__(self, home: Home, name: str, resume: Callable[[str], object]) -> None:
        super().__init__(Message("screen.past-games", "Past games"), name)
        self._home, self._player, self._resume = home, name, resume

    def on_mount(self) -> None:
        in_background(self, partial(past_games, self._home, self._player), self._show, self._say)

    def _say(self, text: str) -> None:
        self.query_one(Menu).offer([Item("text", text, None), Item("back", BACK, self.action_close)])

    def _show(self, past: Past, first: int = 0) -> None:
        games, later = past["games"], first + _AT_A_TIME
        if not games:
            self._say(Message("screen.no-games", "No games yet. Each game that you play is kept here."))
            return
        wins = ", ".join(f"{name} {count}" for name, count in list(past["tally"].items())[:8])
        newer = Item(
            "newer", Message("screen.newer", "Newer games…"), partial(self._show, past, first - _AT_A_TIME)
        )
        older = Item("older", Message("screen.older", "Older games…"), partial(self._show, past, later))
        tally = Plural(
            "screen.tally",
            "Wins in {count} game: {wins}",
            "Wins in {count} games: {wins}",
            len(games),
            wins=wins,
        )
        self.query_one(Menu).offer(
            [
                Item("wins", joined([tally, *past["remarks"]], "\n"), None),
                None,
                *[newer] * bool(first),
                *map(self._item, games[first:later]),
                *[older] * (later < len(games)),
            ]
        )

    def _item(self, game: PastGame) -> Item:
        others = listed([name for name in game["players"] if name != game["you"]])
        watch = partial(watch_replay, self.app, self._home, self._player, game["id"])
        about = joined([Message("screen.with", "with {names}", names=others), *game["verdict"]], "\n")
        label = joined([when_in_figures(game["when"]), game["title"]], "  ")
        return Item(
            game["id"], label, partial(self._resume, game["resume"]) if game["resume"] else watch, about
        )


def when_in_figures(iso: str) -> str:
    return f"{datetime.fromisoformat(iso).astimezone():%Y-%m-%d %H:%M}" if iso else ""
