"""The games to choose from, each with what it is, whom it suits and how long it takes."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.containers import Horizontal
from textual.widget import Widget

from p2p_fish.client.games import ListedGame, listed_games
from p2p_fish.faces.screen.art.canvas import Canvas, padded, width_of
from p2p_fish.faces.screen.art.card_art import draw_card
from p2p_fish.faces.screen.art.spread import Fan
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import TitledScreen
from p2p_fish.faces.screen.frame.widgets import Item, Menu, Picture
from p2p_fish.locale.messages import Message, joined


def length_in_words(minutes: int) -> str:
    return Message("screen.minutes", "about {minutes} min", minutes=minutes) if minutes else ""


class GameList(TitledScreen):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012

    def __init__(self, heading: str, first: str, choose: Callable[[str], object]) -> None:
        super().__init__(heading, Message("screen.which-game", "Which game?"))
        self._first, self._choose = first, choose
        self._games: dict[str, ListedGame] = {}

    def contents(self) -> Iterable[Widget]:
        with Horizontal(classes="middle"):
            yield Menu()
            yield Picture(self._draw_cover)

    def on_option_list_option_highlighted(self) -> None:
        self.query_one(".middle Picture", Picture).redraw()

    def _draw_cover(self, canvas: Canvas) -> None:
        """Draw a few cards by which a child who can't read yet knows the game."""
        if game := self._games.get(self.query_one(Menu).current or ""):
            cards, deck = game["cover"], game["deck"]
            for slot in Fan(cards, deck, *canvas.region.size, grouped=False).slots(canvas.region):
                draw_card(canvas, slot, deck)

    def on_mount(self) -> None:
        in_background(self, listed_games, self._show)

    def _show(self, games: Sequence[ListedGame]) -> None:
        self._games = {game["game"]: game for game in games}
        width = max((width_of(game["title"]) for game in games), default=0)
        self.query_one(Menu).offer(
            [
                Item(
                    game["game"],
                    padded(game["title"], width),
                    partial(self._choose, game["game"]),
                    _about(game),
                )
                for game in games
            ],
            self._first,
        )


def _about(game: ListedGame) -> str:
    luck = Message("screen.luck", "pure luck") if game["luck"] else ""
    ages = Message("screen.ages", "ages {ages}", ages=game["ages"]) if game["ages"] else ""
    facts = joined([ages, length_in_words(game["minutes"]), luck], ", ")
    return joined([facts, game["about"]], "\n   ")
