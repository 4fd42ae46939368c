"""The games to choose from, each with what it is, whom it suits and how long it takes."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from textual.containers import Horizontal
from textual.widget import Widget

from p2p_fish.bots.length import usual_minutes
from p2p_fish.engine.model.rules import Rules
from p2p_fish.faces.screen.art.canvas import Canvas
from p2p_fish.faces.screen.art.card_art import draw_card
from p2p_fish.faces.screen.art.spread import Fan
from p2p_fish.faces.screen.frame.base import in_background
from p2p_fish.faces.screen.frame.dialogs import TitledScreen
from p2p_fish.faces.screen.frame.widgets import Item, Menu, Picture
from p2p_fish.plugins.catalog import GAMES, all_games, make_rules


def length_of(rules: Rules, players: int) -> str:
    minutes = usual_minutes(rules, players)
    return f"about {minutes} min" if minutes else ""


def fitting_number(rules: Rules, wanted: int) -> int:
    """Return the number of players nearest to `wanted` that makes a good game."""
    return min(rules.info.players, key=lambda count: (bool(rules.warning(count)), abs(count - wanted)))


class GameList(TitledScreen):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012

    def __init__(self, heading: str, first: str, players: int, choose: Callable[[str], object]) -> None:
        super().__init__(heading, "Which game?")
        self._first, self._players, self._choose = first, players, choose

    def contents(self) -> Iterable[Widget]:
        with Horizontal(classes="middle"):
            yield Menu()
            yield Picture(self._draw_cover)

    def on_option_list_option_highlighted(self) -> None:
        self.query_one(".middle Picture", Picture).redraw()

    def _draw_cover(self, canvas: Canvas) -> None:
        """Draw a few cards by which a child who can't read yet knows the game."""
        if game := GAMES.get(self.query_one(Menu).current or ""):
            cards, deck = [None if card == "?" else card for card in game.cover.split()], game.deck.kind
            for slot in Fan(cards, deck, *canvas.region.size, grouped=False).slots(canvas.region):
                draw_card(canvas, slot, deck)

    def on_mount(self) -> None:
        """Lengths come from trial games, so the list doesn't wait for them."""
        self._show({})
        in_background(
            self, lambda: {name: self._length(name) for name in all_games()}, self._show, lambda _: None
        )

    def _length(self, name: str) -> str:
        rules = make_rules(name, {})
        players = fitting_number(rules, self._players)
        presets = rules.info.presets
        return length_of(make_rules(name, presets[0].values(players)) if presets else rules, players)

    def _show(self, lengths: Mapping[str, str]) -> None:
        items = []
        for name, game in all_games().items():
            facts = [f"ages {game.ages}" * bool(game.ages), lengths.get(name), "pure luck" * game.luck]
            aside = f"{', '.join(filter(None, facts))}\n   {game.about}"
            items.append(Item(name, f"{game.title:16}", partial(self._choose, name), aside))
        self.query_one(Menu).offer(items, self._first)
