"""The games to choose from, each with what it is, whom it suits and how long it takes."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Region
from textual.widget import Widget

from p2p_fish.client.games import MAX_PLAYERS, MIN_PLAYERS, ListedGame, Wanted, listed_games
from p2p_fish.client.history import last_played
from p2p_fish.client.home import Home
from p2p_fish.faces.screen.art.canvas import Canvas, padded, width_of
from p2p_fish.faces.screen.art.card_art import draw_card
from p2p_fish.faces.screen.art.deck import Deck
from p2p_fish.faces.screen.art.spread import Fan
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import TitledScreen
from p2p_fish.faces.screen.frame.widgets import Item, Menu, Picture
from p2p_fish.locale.messages import Message, Plural, joined, listed, worded
from p2p_fish.view.plan import Plan

_ANY = Message("screen.any", "any")
# By the key that turns it: a field of `Wanted`, its label, and its values.
_FILTERS = {
    "n": ("players", Message("screen.how-many", "Players"), (0, *range(MIN_PLAYERS, MAX_PLAYERS + 1))),
    "a": ("age", Message("screen.youngest", "Youngest"), (0, 3, 4, 5, 6, 7, 8, 10, 12)),
    "t": ("minutes", Message("screen.time", "Minutes"), (0, 5, 10, 15, 20, 30, 60)),
}


def length_in_words(minutes: int) -> str:
    return Message("screen.minutes", "about {minutes} min", minutes=minutes) if minutes else ""


class GameList(TitledScreen):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"{key},{key.upper()}", f"narrow('{key}')", show=False) for key in _FILTERS
    ]

    def __init__(
        self, heading: str, plan: Plan, choose: Callable[[ListedGame, Wanted], object], players: int = 0
    ) -> None:
        super().__init__(heading, Message("screen.which-game", "Which game?"))
        self._plan, self._choose, self._wanted = plan, choose, Wanted(players)
        self._games: dict[str, ListedGame] = {}

    def contents(self) -> Iterable[Widget]:
        yield Picture(self._draw_filters, id="filters")
        with Horizontal(classes="middle"):
            yield Menu()
            yield Picture(self._draw_cover)

    def on_option_list_option_highlighted(self) -> None:
        self.query_one(".middle Picture", Picture).redraw()

    def _draw_cover(self, canvas: Canvas) -> None:
        """Draw a few cards by which a child who can't read yet knows the game."""
        if game := self._games.get(self.query_one(Menu).current or ""):
            cards, deck = game["cover"], Deck(game["deck"])
            for slot in Fan(cards, deck, *canvas.region.size, grouped=False).slots(canvas.region):
                draw_card(canvas, slot, deck)

    def _draw_filters(self, canvas: Canvas) -> None:
        x = max(1, (canvas.region.width - 76) // 2)
        for key, (field, label, _) in _FILTERS.items():
            value = getattr(self._wanted, field)
            end = canvas.put(canvas.put(x, 0, key, "accent bold") + 1, 0, label)
            end = canvas.put(
                end + 1, 0, f"[{worded(str(value) if value else _ANY)}]", "flag" if value else "panel bold"
            )
            canvas.mark(key, Region(x, 0, end - x, 1))
            x = end + 3

    def on_click(self, event: events.Click) -> None:
        filters = self.query_one("#filters", Picture)
        if event.widget is filters and (key := filters.canvas.spot_at(event.screen_x - filters.region.x, 0)):
            self.action_narrow(str(key))

    def action_narrow(self, key: str) -> None:
        field, _, values = _FILTERS[key]
        following = values[(values.index(getattr(self._wanted, field)) + 1) % len(values)]
        self._wanted = self._wanted._replace(**{field: following})
        self.query_one("#filters", Picture).redraw()
        self.on_mount()

    def on_mount(self) -> None:
        wanted, plan = self._wanted, self._plan
        in_background(
            self,
            lambda: listed_games(wanted, last_played(Home(plan.home), plan.name)),
            partial(self._show, wanted),
        )

    def _show(self, wanted: Wanted, games: Sequence[ListedGame]) -> None:
        if wanted != self._wanted:
            return
        self._games = {game["game"]: game for game in games}
        width = max((width_of(game["title"]) for game in games), default=0)
        items = [
            Item(
                game["game"], padded(game["title"], width), partial(self._choose, game, wanted), _about(game)
            )
            for game in games
        ]
        none = Item(
            "none",
            Message("screen.no-game-fits", "No game suits all of that. Change one of the three."),
            None,
        )
        self.query_one(Menu).offer(items or [none], self._plan.game)


def _about(game: ListedGame) -> str:
    luck = Message("screen.luck", "pure luck") if game["luck"] else ""
    ages = Message("screen.ages", "ages {ages}", ages=game["ages"]) if game["ages"] else ""
    fewest, most = game["players"]
    players = Message("screen.players-range", "{fewest}–{most} players", fewest=fewest, most=most)
    if fewest == most:
        players = Plural("screen.players", "{count} player", "{count} players", most)
    elif len(game["sizes"]) not in (0, 1 + most - fewest):
        players = Message(
            "game.players-some", "{numbers} players", numbers=listed(map(str, game["sizes"]), "or")
        )
    facts = joined([players, ages, length_in_words(game["minutes"]), luck], ", ")
    return joined([facts, game["about"]], "\n")
