"""The other players' seats, in a row."""

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import DOUBLE, HEAVY, ROUND, Canvas, shorten, width_of
from p2p_fish.faces.screen.art.card_art import CardPlace, draw_card
from p2p_fish.faces.screen.art.choice import Hotspot
from p2p_fish.faces.screen.art.deck import Size
from p2p_fish.faces.screen.art.parts import TONES, as_many_as_fit, cards_in_words
from p2p_fish.faces.screen.drawing.zone_art import draw_sets, draw_zone
from p2p_fish.faces.screen.show.tableau import Seat, Tableau, is_laid_open
from p2p_fish.locale.messages import Message, joined, listed
from p2p_fish.view.model import Badge
from p2p_fish.view.picture import ZoneView

_BACK = Size(4, 3, 1)
_FRAMES = {"cursor": (HEAVY, "accent bold"), "picked": (HEAVY, "good bold"), "lit": (DOUBLE, "good")}


def from_your_left(table: Tableau) -> list[Seat]:
    """Return the others, in the order in which they play after you."""
    mine = next((number for number, seat in enumerate(table.seats) if seat["name"] == table.you), -1)
    return [*table.seats[mine + 1 :], *table.seats[: max(mine, 0)]]


def held_by(name: str, table: Tableau) -> list[ZoneView]:
    """Return the zones that a player keeps by them, such as a hand or a stack."""
    return [zone for zone in table.zones_of(name) if zone["shape"] != "sets" and not is_laid_open(zone)]


def name_of(seat: Seat, badges: bool = False) -> str:
    name = shorten(seat["name"], 20, keep_end=2)
    if seat["you"]:
        return Message("screen.name-you", "{name} (you)", name=name)
    about = joined([badge["text"] for badge in seat["badges"]], ", ")
    return (
        Message("screen.name-badges", "{name} ({badges})", name=name, badges=about)
        if badges and about
        else name
    )


def badges_of(seat: Seat, width: int) -> tuple[str, str]:
    """Return the most pressing badges that fit, and their ink."""
    badges = seat["badges"]
    return as_many_as_fit([each["text"] for each in badges], width, ", "), TONES[
        badges[0]["tone"] if badges else "plain"
    ]


def score_beside_cards(seat: Seat, table: Tableau) -> tuple[str, str]:
    """Return the score and its ink, or nothing if it only repeats the count of the player's cards."""
    repeats = table.game["scored_in"] == "card" and len(held_by(seat["name"], table)) == 1
    return seat["score"] if table.zones and not repeats else "", "good" if seat["points"] else "quiet"


def seat_height(table: Tableau, roomy: bool) -> int:
    holds = any(held_by(seat["name"], table) for seat in table.seats) or not table.zones
    has_sets = any(zone["shape"] == "sets" for zone in table.zones)
    return 3 + (holds * 3 + has_sets if roomy else holds) + ("seat_notes" in table.game)


def draw_seats(canvas: Canvas, area: Region, table: Tableau) -> None:
    others = from_your_left(table)
    pitch = min(area.width // max(len(others), 1), 46)
    gap = pitch > 20
    x = area.x + (area.width - pitch * len(others) + gap) // 2
    for number, seat in enumerate(others):
        _draw_seat(canvas, Region(x + number * pitch, area.y, pitch - gap, area.height), seat, table)


def _with_side(seat: Seat, table: Tableau) -> Seat:
    """Say who is your partner, or to someone who watches, who is whose."""
    side = next(
        (each["players"] for each in table.game.get("sides", []) if seat["name"] in each["players"]), []
    )
    if table.you in side:
        text = Message("screen.partner", "your partner")
    elif side and not any(each["you"] for each in table.seats):
        text = Message(
            "screen.with", "with {names}", names=listed(name for name in side if name != seat["name"])
        )
    else:
        return seat
    badges = [*seat["badges"], Badge(code=text.code, text=text, tone="good")]
    return seat | {"badges": sorted(badges, key=lambda badge: badge["tone"] == "plain")}


def _draw_seat(canvas: Canvas, area: Region, seat: Seat, table: Tableau) -> None:
    spot = Hotspot("player", seat["name"])
    glow, to_play = table.choice.glow(spot), table.is_awaited(seat["name"])
    involved = seat["name"] in (table.stage.actor, table.stage.other) and not table.choice.has_moves
    badges, badge_ink = badges_of(_with_side(seat, table), area.width - 4)
    edge = "accent bold" if to_play else "talk" if involved else badge_ink.split()[0]
    inner = canvas.box(area, *_FRAMES.get(glow, (ROUND, edge)))
    canvas.mark(spot, area)
    sign = {"cursor": "▶ ", "picked": "✓ "}.get(glow, "» " * to_play)
    name = sign + shorten(seat["name"], inner.width - 2 - len(sign), keep_end=2)
    canvas.centre(inner, area.y, f" {name} ", "flag" if sign else "bold")
    if badges:
        canvas.centre(inner, area.bottom - 1, f" {badges} ", badge_ink)

    inner = inner.shrink((0, 1, 0, 1)) if inner.width > 16 else inner
    if "seat_notes" in table.game:
        inner, foot = inner.split_horizontal(inner.height - 1)
        canvas.put(foot.x, foot.y, shorten(table.note_of(seat["name"]), foot.width), "talk bold")
    held = held_by(seat["name"], table)
    if own_grid := next((zone for zone in held if zone["shape"] == "grid"), None):
        place, inner = inner.split_vertical(
            min(inner.width // 2 + 2, 4 * own_grid.get("columns", 2) + 4 * (inner.height > 5))
        )
        draw_zone(canvas, place, own_grid, table)
        canvas.paragraphs(inner, [score_beside_cards(seat, table)])
        return
    top = 0 if not held else 3 if inner.height > 3 else 1
    if held:
        _draw_held(canvas, Region(inner.x, inner.y, inner.width, top), held, table)
    rest = Region(inner.x, inner.y + top, inner.width, inner.height - top)
    words, ink = score_beside_cards(seat, table)
    x = canvas.put(rest.x, rest.y, shorten(words, rest.width), ink) + 1
    draw_sets(
        canvas, Region(x, rest.y, rest.right - x, rest.height), table.zones_of(seat["name"]), table.deck
    )


def _draw_held(canvas: Canvas, area: Region, zones: list[ZoneView], table: Tableau) -> None:
    """Draw the first zone as backs. Further ones are counted, where there is room."""
    for zone in zones:
        canvas.anchors[zone["id"]] = area
    first, *others = zones
    count = cards_in_words(first["count"])
    room = area.width - width_of(count) - 1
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
    canvas.put(area.right - width_of(count), area.y + 1, count)
    counts = (joined([zone["title"], str(zone["count"])], ": ") for zone in others if zone["count"])
    more = as_many_as_fit(counts, max(width_of(count) + 1, area.width - first["count"] - 4), ", ")
    canvas.put(area.right - width_of(more), area.y + 2, more, "quiet")
