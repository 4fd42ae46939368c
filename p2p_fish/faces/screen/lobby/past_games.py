"""A player's past games and wins. Any of them can be watched face up."""

from datetime import datetime
from functools import partial
from typing import cast

from p2p_fish.faces.screen.art.canvas import shorten
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import TitledScreen
from p2p_fish.faces.screen.frame.widgets import Item, Menu
from p2p_fish.faces.screen.pages.replay_screen import watch_replay
from p2p_fish.faces.text.sentences import game_title
from p2p_fish.faces.text.verdicts import outcome
from p2p_fish.locale.messages import listed
from p2p_fish.node.history.archive import History, history
from p2p_fish.store.home import Home
from p2p_fish.store.store import SavedRound
from p2p_fish.table.result_json import ResultJson
from p2p_fish.text import counted

_AT_A_TIME = 100


class PastGames(TitledScreen):
    def __init__(self, home: Home, name: str) -> None:
        super().__init__("Past games", name)
        self._home, self._player = home, name

    def on_mount(self) -> None:
        in_background(self, partial(history, self._home, self._player), self._show, self._say)

    def _say(self, text: str) -> None:
        self.query_one(Menu).offer([Item("text", text, None), Item("back", "Back", self.action_close)])

    def _show(self, past: History, first: int = 0) -> None:
        if not past.games:
            self._say("No games yet. Each game that you play is kept here.")
            return
        wins = ", ".join(f"{name} {count}" for name, count in list(past.tally.items())[:8])
        games = list(enumerate(reversed(past.games)))[first : first + _AT_A_TIME]
        later = first + _AT_A_TIME
        self.query_one(Menu).offer(
            [
                Item("wins", f"Wins in {counted(len(past.games), 'game')}: {wins}", None),
                None,
                *[Item("newer", "Newer games…", partial(self._show, past, first - _AT_A_TIME))] * bool(first),
                *(self._item(back, game) for back, game in games),
                *[Item("older", "Older games…", partial(self._show, past, later))]
                * (later < len(past.games)),
            ]
        )

    def _item(self, back: int, game: SavedRound) -> Item:
        you = game.players[game.me]
        when = f"{datetime.fromisoformat(game.when).astimezone():%d %b %H:%M}"
        ending = outcome(cast(ResultJson, game.result), {}, you)[0] if game.result else "Not finished."
        others = listed([name for name in game.players if name != you])
        watch = partial(watch_replay, self.app, self._home, self._player, back)
        return Item(
            str(back),
            f"{when}  {shorten(game_title(game.game), 13):14}",
            watch,
            shorten(f"{ending} With {others}.", 46),
        )
