"""The waiting room, before the first round and between rounds: who has come, the terms, and how to join."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Region

from p2p_fish.engine.model.rules import MAX_PLAYERS
from p2p_fish.faces.screen.art.canvas import ROUND, Canvas, shorten, width_of
from p2p_fish.faces.screen.drawing.banners import draw_table_heading
from p2p_fish.faces.screen.frame.widgets import Menu, Picture
from p2p_fish.faces.screen.lobby.terms_text import rule_label, unusual, who_runs
from p2p_fish.faces.screen.show.shown import TableView
from p2p_fish.faces.screen.show.story import draw_story
from p2p_fish.faces.screen.table.menu import Obey, TableMenu
from p2p_fish.faces.text.sentences import game_title, waiting
from p2p_fish.text import counted
from p2p_fish.view.status import NextPlayer, PlayerStatus, Status


class Room(Vertical):
    def __init__(self, view: TableView, obey: Obey) -> None:
        super().__init__()
        self._view = view
        self._obey = obey

    def compose(self) -> ComposeResult:
        view = self._view
        yield Picture(lambda canvas: draw_table_heading(canvas, view), classes="heading")
        with Vertical(classes="middle"):
            yield Picture(lambda canvas: draw_room(canvas, view.status), id="notice")
            with Horizontal():
                yield Menu()
                yield Picture(lambda canvas: draw_story(canvas, canvas.region, view.story), id="talk")

    def redraw(self) -> None:
        for picture in self.query(Picture):
            picture.redraw()
        self.query_one(Menu).offer(TableMenu(self.app, self._view.status, self._obey).in_the_room())


def draw_room(canvas: Canvas, status: Status) -> None:
    whole, coming = canvas.region, status.get("next")
    if status["words"]:
        canvas.centre(whole, 0, "Read these words to the host, who should see the same:")
        canvas.centre(whole, 1, f"  {status['words']}  ", "flag")
    elif status["join_command"]:
        canvas.centre(whole, 0, "On the other computer, run p2p-fish and pick this table. Or type:")
        canvas.centre(whole, 1, f"  {status['join_command']}  ", "paper bold")
    players, rules = Region(0, 2, whole.width, 9).split_vertical(whole.width * 3 // 5)
    _draw_players(canvas, players, status, coming["players"] if coming else status["players"])
    if coming:
        _draw_rules(canvas, rules, coming["title"], coming["game"], coming["rules"])
    else:
        _draw_rules(canvas, rules, game_title(status["game"]), status["game"], status["rules"])
    problem = coming and coming["problem"]
    canvas.centre(whole, 11, "Knocking…" if status["words"] else problem or waiting(status), "accent bold")


def _panel(canvas: Canvas, area: Region, title: str) -> Region:
    inner = canvas.box(area, ROUND, "quiet", "panel").shrink((0, 1, 0, 1))
    canvas.put(inner.x + 1, area.y, f" {shorten(title, inner.width - 4)} ", "bold")
    return inner


def _draw_players(
    canvas: Canvas, area: Region, status: Status, players: Sequence[PlayerStatus | NextPlayer]
) -> None:
    title = (
        "In the next round"
        if status.get("next")
        else "Private table"
        if status["private"]
        else "At the table"
    )
    inner = _panel(canvas, area, title)
    for seat in range(status["seats"] or MAX_PLAYERS):
        y = inner.y + seat
        x = canvas.put(inner.x, y, f"{seat + 1}  ", "panel quiet")
        if seat >= len(players):
            canvas.put(x, y, "empty seat", "panel quiet")
            continue
        player = players[seat]
        about = shorten(_about(player, status), inner.width - 12)
        canvas.put(x, y, shorten(player["name"], inner.width - width_of(about) - 4, keep_end=2), "panel bold")
        canvas.put(
            inner.right - width_of(about),
            y,
            about,
            "panel bad bold" if player.get("new_key") else "panel quiet",
        )
    if watchers := status.get("watchers"):
        canvas.put(
            inner.x, inner.bottom - 1, shorten(f"Watching: {', '.join(watchers)}", inner.width), "panel quiet"
        )


def _about(player: PlayerStatus | NextPlayer, status: Status) -> str:
    wins = status["tally"].get(player["name"])
    state = "here" if "agreed" not in player else "ready" if player.get("agreed") else "deciding"
    if player["bot"] or player["name"] == status["you"]:
        state = player["bot"] or "you"
    elif player.get("new_key") or not player["online"]:
        state = "has a new key!" if player.get("new_key") else "away"
    return ", ".join(
        filter(
            None,
            (
                who_runs(player["bot"], player.get("runner"), status["you"]),
                state,
                counted(wins, "win") if wins else "",
            ),
        )
    )


def _draw_rules(canvas: Canvas, area: Region, title: str, game: str, rules: Mapping[str, str]) -> None:
    inner = _panel(canvas, area, title)
    changed = unusual(game, rules)
    if not rules:
        canvas.put(inner.x, inner.y, "No house rules", "panel quiet")
    for y, key in zip(inner.line_range, sorted(rules, key=lambda key: key not in changed), strict=False):
        canvas.put(inner.x, y, shorten(rule_label(key), 11), "panel quiet")
        value = shorten(rules[key] + " *" * (key in changed), inner.width - 12)
        canvas.put(inner.x + 12, y, value, "panel accent bold" if key in changed else "panel")
    if changed:
        canvas.centre(inner, area.bottom - 1, " * not the usual rule ", "accent")
