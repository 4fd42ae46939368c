"""The waiting room, before the first round and between rounds: who has come, the terms, and how to join."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import ROUND, Canvas, shorten, width_of
from p2p_fish.faces.screen.drawing.banners import draw_table_heading
from p2p_fish.faces.screen.drawing.seats import badges_of, name_of
from p2p_fish.faces.screen.frame.widgets import Menu, Picture
from p2p_fish.faces.screen.show.shown import Showing
from p2p_fish.faces.screen.show.story import draw_story
from p2p_fish.faces.screen.table.menu import Obey, menu_items
from p2p_fish.locale.messages import Message, Plural, joined
from p2p_fish.view.model import Room, TableView, Terms
from p2p_fish.view.spelling import program_elsewhere


class WaitingRoom(Vertical):
    def __init__(self, showing: Showing, obey: Obey) -> None:
        super().__init__()
        self._showing = showing
        self._obey = obey

    def compose(self) -> ComposeResult:
        showing = self._showing
        yield Picture(lambda canvas: draw_table_heading(canvas, showing), classes="heading")
        with Vertical(classes="middle"):
            yield Picture(lambda canvas: draw_room(canvas, showing.view), id="terms")
            with Horizontal():
                yield Menu()
                yield Picture(lambda canvas: draw_story(canvas, canvas.region, showing.story), id="talk")

    def redraw(self) -> None:
        for picture in self.query(Picture):
            picture.redraw()
        self.query_one(Menu).offer(menu_items(self._showing, self._obey))


def draw_room(canvas: Canvas, view: TableView) -> None:
    whole, room = canvas.region, view["room"]
    if not room:
        return
    if room["safety_words"]:
        canvas.centre(whole, 1, f"  {room['safety_words']}  ", "flag")
    elif view["address"]:
        canvas.centre(
            whole, 0, Message("screen.how-to-join", "Friends pick this table in their lobby, or type:")
        )
        canvas.centre(whole, 1, f"  {program_elsewhere()} join {view['address']}  ", "paper bold")
    needs = max(
        (width_of(rule["label"]) + width_of(rule["shown"]) + 7 for rule in room["terms"]["rules"]), default=0
    )
    split = whole.width - min(max(needs, whole.width * 2 // 5), whole.width // 2)
    players, rules = Region(0, 2, whole.width, 8).split_vertical(split)
    _draw_players(canvas, players, room)
    _draw_rules(canvas, rules, room["terms"])
    canvas.paragraphs(Region(0, 10, whole.width, 2), [(view["headline"], "accent bold")])


def _panel(canvas: Canvas, area: Region, title: str) -> Region:
    inner = canvas.box(area, ROUND, "quiet", "panel").shrink((0, 1, 0, 1))
    canvas.put(inner.x + 1, area.y, f" {shorten(title, inner.width - 4)} ", "bold")
    return inner


def _draw_players(canvas: Canvas, area: Region, room: Room) -> None:
    inner = _panel(canvas, area, room["title"])
    for number, seat in enumerate([*room["seats"], *[None] * room["free"]][: inner.height]):
        y = inner.y + number
        x = canvas.put(inner.x, y, f"{number + 1}  ", "panel quiet")
        if not seat:
            canvas.put(x, y, Message("screen.empty-seat", "empty seat"), "panel quiet")
            continue
        x = canvas.put(x, y, name_of(seat), "panel bold") + 1
        if wins := seat["wins"]:
            x = canvas.put(x, y, Plural("screen.wins", "{count} win", "{count} wins", wins), "panel good") + 1
        about, ink = badges_of(seat, inner.right - x)
        canvas.put(inner.right - width_of(about), y, about, f"panel {ink}")


def _draw_rules(canvas: Canvas, area: Region, terms: Terms) -> None:
    inner = _panel(canvas, area, terms["title"])
    rows = [
        (rule["label"], joined([rule["shown"], "*" * (not rule["usual"])]), rule["usual"])
        for rule in terms["rules"]
    ]
    if deck := terms["deck"]:
        rows.insert(0, (Message("screen.which-cards", "Cards"), deck["title"], False))
    if not rows:
        canvas.put(inner.x, inner.y, Message("screen.no-rules", "No house rules"), "panel quiet")
    for y, (label, value, usual) in zip(inner.line_range, rows, strict=False):
        value = shorten(value, inner.width - width_of(label) - 1) or shorten(value, inner.width // 2)
        canvas.put(inner.x, y, shorten(label, inner.width - width_of(value) - 1), "panel quiet")
        canvas.put(inner.right - width_of(value), y, value, "panel" if usual else "panel accent bold")
    if not all(rule["usual"] for rule in terms["rules"]):
        canvas.centre(inner, area.bottom - 1, Message("screen.unusual", "* not the usual rule"), "accent")
