"""Draws one zone in an area, and notes where its cards can be clicked, and fly from or to."""

from collections.abc import Iterable, Sequence
from math import ceil, sqrt

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import ROUND, Canvas, centred, shorten, width_of
from p2p_fish.faces.screen.art.card_art import CardPlace, Glow, draw_card
from p2p_fish.faces.screen.art.choice import Hotspot
from p2p_fish.faces.screen.art.deck import Deck, Face, Size
from p2p_fish.faces.screen.art.spread import Fan, grid, heap, largest
from p2p_fish.faces.screen.show.tableau import Tableau
from p2p_fish.locale.messages import joined
from p2p_fish.view.picture import ZoneView

_LAYERS = 2  # that show under the top of a stack
_PADDED_SETS = 4  # small cards lose their margins, if so many sets wouldn't fit with them


def draw_zone(canvas: Canvas, area: Region, zone: ZoneView, table: Tableau) -> None:
    canvas.anchors[zone["id"]] = area
    cards = zone["cards"]
    if zone["shape"] == "stack":
        draw_stack(canvas, area, zone, table)
    elif zone["shape"] == "grid":
        columns = zone.get("columns") or max(1, ceil(sqrt(len(cards))))
        draw_slots(canvas, grid(cards, columns, table.deck, area), zone, table)
    else:
        draw_slots(canvas, Fan(cards, table.deck, *area.size).slots(area), zone, table)


def draw_slots(canvas: Canvas, slots: Iterable[CardPlace], zone: ZoneView, table: Tableau) -> None:
    choice, labels = table.choice, zone.get("places")
    placed = [(slot, choice.spot_in(zone["id"], str(slot.place), slot.card)) for slot in slots]
    # Frames tell the cards that can be picked from those that can't. Where all can, they would say nothing.
    pickable = [spot in choice.offered for slot, spot in placed if slot.card != ""]
    framed = any(slot.card and spot for slot, spot in placed) and not all(pickable)
    for slot, spot in placed:
        canvas.anchors[zone["id"], slot.place] = slot.shows
        if slot.card == "":
            canvas.centre(slot.shows, slot.shows.y + slot.shows.height // 2, "·", "quiet")
            continue
        glow = choice.glow(spot or (Hotspot("look", slot.card) if slot.card else None))
        if glow == "lit" and not framed:
            glow = "plain"
        if slot.card and slot.card in table.stage.cards and table.stage.mood == "big" and not spot:
            glow = "lit"
        if slot.place in zone.get("looking", ()):
            glow = "lit"
        if slot.card and zone["owner"] == table.you and "groups" not in zone:
            glow = _likeness(slot.card, table) or glow
        label = labels[slot.place - 1] if labels else str(slot.place) if spot else ""
        draw_card(
            canvas, slot, table.deck, glow, zone["owner"] == table.you and slot.card in table.new, label
        )
        if spot or slot.card:
            canvas.mark(spot or Hotspot("look", slot.card or ""), slot.shows)


def _likeness(card: str, table: Tableau) -> Glow | None:
    """Light the cards that are like the one held up, or that have the sign which is pointed at."""
    face, choice = table.deck.face(card), table.choice
    if table.held_up:
        alike = face.shared_with(table.deck.face(table.held_up)) == 2
        return "cursor" if card == table.held_up else "lit" if alike else "plain"
    if any(spot.kind == "card" for spot in choice.picks):
        return None
    signs = (
        choice.picks[spot].get("sign") for spot in (*choice.picked, choice.cursor) if spot in choice.picks
    )
    if sign := next(filter(None, signs), None):
        wanted = table.deck.face(sign)
        return "lit" if face.shared_with(Face(wanted.number) if wanted.number else wanted) else None
    return None


def stack_width(deck: Deck, height: int, most: int) -> int:
    return max(largest(deck, most, height - 1).width + _LAYERS + 2, 10)


def draw_stack(canvas: Canvas, area: Region, zone: ZoneView, table: Tableau) -> None:
    """Draw the top card, with the stack's name and count under it."""
    size = largest(table.deck, area.width - _LAYERS, area.height - 1)
    x, y = (
        area.x + (area.width - size.width + _LAYERS) // 2,
        area.y + max(0, area.height - 1 - size.height) // 2,
    )
    card = zone["cards"][-1] if zone["cards"] else None
    top, spot = CardPlace.at(card, x, y, size), table.choice.spot_in(zone["id"], "", card)
    canvas.anchors[zone["id"]] = top.shows
    if zone["count"]:
        layers = min(zone["count"] - 1, _LAYERS) * (size.height > 1)
        for layer in range(layers, 0, -1):
            canvas.card(top.shows.translate((-layer, 0)), "paper" if card else "back", layer < layers)
        draw_card(canvas, top._replace(overlaps=layers > 0), table.deck, table.choice.glow(spot), label="><>")
    else:
        draw_outline(canvas, top.shows, "accent bold" if spot and spot == table.choice.cursor else "quiet")
    if spot:
        canvas.mark(spot, top.shows)
    canvas.centre(area, top.shows.bottom, joined([zone["title"], str(zone["count"])], ": "))


def draw_outline(canvas: Canvas, area: Region, ink: str = "quiet") -> None:
    if area.height > 1:
        canvas.box(area, ROUND, ink)


def draw_heap(canvas: Canvas, area: Region, zone: ZoneView, size: Size, table: Tableau) -> None:
    """Draw what one player has put on the table, in a size that is the same for all."""
    place = canvas.anchors[zone["id"]] = Region(area.x + (area.width - size.width) // 2, area.y, *size[:2])
    if not zone["cards"]:
        draw_outline(canvas, place)
    draw_slots(canvas, heap(zone["cards"], size, area), zone, table)


def draw_sets(canvas: Canvas, area: Region, zones: Iterable[ZoneView], deck: Deck) -> None:
    """Draw the newest sets that fit as small cards, one or two rows high, and count the rest."""
    sets: list[list[str]] = []
    for zone in zones:
        if zone["shape"] == "sets":
            canvas.anchors[zone["id"]] = Region(area.x, area.y, min(area.width, 8), area.height)
            sets += zone.get("sets", [])
    newest = sets[::-1][: area.width // 2]
    for pad in (True, False):
        small = [_tiles(cards, deck, area.height > 1, pad, canvas.solid) for cards in newest]
        if sum(_width(tiles) + 2 for tiles in small[:_PADDED_SETS]) - 2 <= area.width:
            break
    x = area.x
    for number, tiles in enumerate(small):
        if x + _width(tiles) > area.right:
            more = f"+{len(sets) - number}"
            canvas.put(x, area.y, more * (number > 0 and x + len(more) <= area.right), "quiet")
            return
        for rows, ink in tiles:
            for y, row in enumerate(rows, area.y):
                canvas.put(x, y, row, f"{ink} bold")
            x += width_of(rows[0]) + 1
        x += len(tiles) > 1


def _width(tiles: Sequence[tuple[list[str], str]]) -> int:
    return sum(width_of(rows[0]) + 1 for rows, _ in tiles) - 1


def _tiles(cards: list[str], deck: Deck, tall: bool, pad: bool, solid: bool) -> list[tuple[list[str], str]]:
    """Return the rows and the ink of each small card. Playing cards of one rank make one."""
    faces = [deck.face(card) for card in cards]
    if deck.kind == "standard" and len({face.number for face in faces}) == 1:
        tiles = [([faces[0].number, "".join(face.sign for face in faces)], "paper")]
    elif faces[0].name:
        tiles = [([shorten(faces[0].family or faces[0].name, 10), ""], "paper")]
    elif tall:
        tiles = [([face.corner or face.chip, face.colour_word(3)], face.ink) for face in faces]
    else:
        tiles = [([face.corner if solid and face.corner else face.chip], face.ink) for face in faces]
    left, right = ("", "") if not pad else (" ", " ") if solid else ("[", "]")
    shown = [(rows[: 1 + tall], ink) for rows, ink in tiles]
    return [
        ([left + centred(row, max(map(width_of, rows))) + right for row in rows], ink) for rows, ink in shown
    ]
