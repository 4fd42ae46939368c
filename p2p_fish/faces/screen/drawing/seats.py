"""The other players' seats, in a row."""

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import DOUBLE, HEAVY, ROUND, Canvas, shorten
from p2p_fish.faces.screen.art.card_art import CardPlace, Size, draw_card
from p2p_fish.faces.screen.art.choice import Hotspot
from p2p_fish.faces.screen.drawing.zone_art import draw_sets
from p2p_fish.faces.screen.show.tableau import SeatLabel, Tableau, is_laid_open
from p2p_fish.text import counted
from p2p_fish.view.picture import ZoneView

_BACK = Size(4, 3, 1)
_FRAMES = {"cursor": (HEAVY, "accent bold"), "picked": (HEAVY, "good bold"), "lit": (DOUBLE, "good")}


def from_your_left(table: Tableau) -> list[SeatLabel]:
    """Return the others, in the order in which they play after you."""
    mine = next((number for number, seat in enumerate(table.seats) if seat.name == table.you), -1)
    return table.seats[mine + 1 :] + table.seats[: max(mine, 0)]


def held_by(name: str, table: Tableau) -> list[ZoneView]:
    """Return the zones that a player keeps by them, such as a hand or a stack."""
    return [zone for zone in table.zones_of(name) if zone["shape"] != "sets" and not is_laid_open(zone)]


def seat_height(table: Tableau, roomy: bool) -> int:
    holds = any(held_by(seat.name, table) for seat in table.seats) or not table.zones
    has_sets = any(zone["shape"] == "sets" for zone in table.zones)
    return 3 + (holds * 3 + has_sets if roomy else holds)


def draw_seats(canvas: Canvas, area: Region, table: Tableau) -> None:
    others = from_your_left(table)
    pitch = min(area.width // max(len(others), 1), 46)
    gap = pitch > 20
    x = area.x + (area.width - pitch * len(others) + gap) // 2
    for number, seat in enumerate(others):
        _draw_seat(canvas, Region(x + number * pitch, area.y, pitch - gap, area.height), seat, table)


def _draw_seat(canvas: Canvas, area: Region, seat: SeatLabel, table: Tableau) -> None:
    spot = Hotspot("player", seat.name)
    glow, to_play = table.choice.glow(spot), seat.name == table.turn
    involved = seat.name in (table.stage.actor, table.stage.other) and not table.choice.has_moves
    edge = "accent bold" if to_play else "talk" if involved else seat.ink.split()[0]
    inner = canvas.box(area, *_FRAMES.get(glow, (ROUND, edge)))
    canvas.mark(spot, area)
    sign = {"cursor": "▶ ", "picked": "✓ "}.get(glow, "» " * to_play)
    name = sign + shorten(seat.name, inner.width - 2 - len(sign), keep_end=2)
    canvas.centre(inner, area.y, f" {name} ", "flag" if sign else "bold")
    if seat.word:
        canvas.centre(inner, area.bottom - 1, f" {shorten(seat.word, inner.width - 2)} ", seat.ink)

    inner = inner.shrink((0, 1, 0, 1)) if inner.width > 16 else inner
    held = held_by(seat.name, table)
    top = 0 if not held else 3 if inner.height > 3 else 1
    if held:
        _draw_held(canvas, Region(inner.x, inner.y, inner.width, top), held, table)
    rest = Region(inner.x, inner.y + top, inner.width, inner.height - top)
    words, ink = table.score_beside_cards(seat.name)
    x = canvas.put(rest.x, rest.y, shorten(words, rest.width), ink) + 1
    draw_sets(canvas, Region(x, rest.y, rest.right - x, rest.height), table.zones_of(seat.name), table.deck)


def _draw_held(canvas: Canvas, area: Region, zones: list[ZoneView], table: Tableau) -> None:
    """Draw the first zone as backs. Further ones are counted, where there is room."""
    for zone in zones:
        canvas.anchors[zone["id"]] = area
    first, *others = zones
    count = counted(first["count"], "card")
    room = area.width - len(count) - 1
    if area.height == 1:
        x = canvas.put(area.x, area.y, count) + 1
        canvas.put(x, area.y, "▌" * min(first["count"], room), "bad")
        return
    for number in range(min(first["count"], room - 3)):
        draw_card(
            canvas,
            CardPlace.at(None, area.x + number, area.y, _BACK)._replace(overlaps=number > 0),
            table.deck,
        )
    canvas.put(area.right - len(count), area.y + 1, count)
    if others:
        more = shorten(", ".join(f"{zone['name']} {zone['count']}" for zone in others), len(count) + 1)
        canvas.put(area.right - len(more), area.y + 2, more, "quiet")
