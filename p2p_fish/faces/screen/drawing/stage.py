"""The middle of the table: the cards that everyone shares, what is happening, and the cards in the air."""

from collections.abc import Iterator, Sequence

from textual.geometry import Region

from p2p_fish.faces.screen.art.assembling import PlayerChooser
from p2p_fish.faces.screen.art.canvas import ROUND, Canvas, shorten, width_of, wrap
from p2p_fish.faces.screen.art.card_art import CardPlace, Glow, draw_card
from p2p_fish.faces.screen.art.choice import Hotspot
from p2p_fish.faces.screen.art.parts import columns, draw_confetti
from p2p_fish.faces.screen.art.pixels import large
from p2p_fish.faces.screen.art.spread import Fan, largest
from p2p_fish.faces.screen.drawing.seats import from_your_left
from p2p_fish.faces.screen.drawing.zone_art import draw_heap, draw_outline, draw_stack, draw_zone, stack_width
from p2p_fish.faces.screen.show.tableau import Spotlight, Tableau, is_laid_open
from p2p_fish.locale.messages import Message, joined
from p2p_fish.view.picture import Travel, ZoneView

_MOST_IN_THE_AIR = 6


def draw_middle(canvas: Canvas, area: Region, table: Tableau) -> None:
    canvas.anchors[""] = area
    area = _draw_caption(canvas, area, table)
    if area.height < 1:
        return
    if isinstance(table.choice, PlayerChooser):
        _draw_declaration(canvas, area, table.choice, table)
        return
    wanted = {spot.zone for spot in table.choice.picks}
    laid_open = [zone for zone in table.zones if is_laid_open(zone)]
    spreads = [
        zone
        for zone in laid_open
        if zone["shape"] not in ("stack", "sets")
        and (zone["count"] or zone["owner"] or zone["shape"] != "fan")
    ]
    stacks = [
        z
        for z in laid_open
        if z["shape"] == "stack" and (z["count"] or z["seen_by"] == "all" or z["id"] in wanted)
    ]
    # Another player's cards come to the middle when there is something to pick among them.
    brought = [z for z in table.zones if z["id"] in wanted and z["owner"] != table.you and z not in laid_open]
    if stacks:
        each = stack_width(table.deck, area.height, area.width // (3 + 2 * len(stacks)))
        each = max(each, *(min(width_of(zone["title"]), 20) + 5 for zone in stacks))
        width = min(each * len(stacks) + 1, area.width * 2 // 3)
        central = len(stacks) > 1 and not (brought or spreads or table.stage.other)
        before, area = area.split_vertical((area.width - width) // 2 * central)
        row, area = area.split_vertical(width)
        for place, zone in zip(columns(row, len(stacks)), stacks, strict=True):
            draw_stack(canvas, place, zone, table)
        if central:
            _draw_beside_stacks(canvas, before, area, stacks, table)
            return
    if brought or spreads:
        _draw_spreads(canvas, area, brought, spreads, table)
    else:
        _draw_stage(canvas, area, table)


def _draw_beside_stacks(
    canvas: Canvas, left: Region, right: Region, stacks: list[ZoneView], table: Tableau
) -> None:
    """Where play is on the stacks, they are the stage, and a card that tops one isn't shown twice."""
    stage = table.stage
    if stage.actor:
        _draw_speaker(
            canvas, left, _called(stage.actor, table, left.width - 2), stage.speech.get(stage.actor, "")
        )
    tops = [card for zone in stacks for card in zone["cards"][-1:]]
    cards = [card for card in stage.cards if card and card not in tops and not table.flight]
    for slot in Fan(cards, table.deck, right.width - 2, right.height - 1, grouped=False).slots(
        right.shrink((0, 0, 1, 0))
    ):
        draw_card(canvas, slot, table.deck)


def _draw_spreads(
    canvas: Canvas, area: Region, brought: list[ZoneView], spreads: list[ZoneView], table: Tableau
) -> None:
    heaps = [zone for zone in spreads if zone["owner"] and zone["shape"] == "fan"]
    wide = [*brought, *(zone for zone in spreads if zone not in heaps)]
    parts = columns(area, len(wide) + bool(heaps))
    for place, zone in zip(parts, wide, strict=False):
        if zone["owner"] or len(wide) > 1:
            if zone["shape"] == "fan":
                spare = max(
                    0, place.height - 1 - Fan(zone["cards"], table.deck, place.width, place.height - 1).height
                )
                place = place.shrink((spare // 2, 0, spare - spare // 2, 0))
            canvas.centre(place, place.y, _title(zone, table), "bold")
            place = place.shrink((1, 0, 0, 0))
        (_draw_trick if zone["shape"] == "trick" else draw_zone)(canvas, place, zone, table)
    if heaps:
        _draw_heaps(canvas, parts[-1], heaps, table)


def _title(zone: ZoneView, table: Tableau) -> str:
    if zone["owner"] == table.you:
        return Message("screen.your-cards", "Your cards")
    return (
        Message("screen.their-cards", "{name}'s cards", name=zone["owner"])
        if zone["owner"]
        else zone["title"]
    )


def _draw_heaps(canvas: Canvas, area: Region, heaps: list[ZoneView], table: Tableau) -> None:
    """Draw what each player has put down, with their name under it: yours first, then as the seats go."""
    order = [table.you, *(seat["name"] for seat in from_your_left(table))]
    heaps = sorted(heaps, key=lambda zone: order.index(zone["owner"] or ""))
    pitch = min(area.width // len(heaps), 44)
    size = largest(table.deck, pitch - 2, area.height - 1)
    top = area.y + max(0, area.height - 1 - size.height) // 2
    row = Region(area.x + (area.width - pitch * len(heaps)) // 2, top, pitch * len(heaps), size.height)
    for place, zone in zip(columns(row, len(heaps)), heaps, strict=True):
        draw_heap(canvas, place.shrink((0, 0, 0, 1)), zone, size, table)
        name = _called(zone["owner"] or "", table, pitch - 3)
        canvas.centre(place, row.bottom, f" {name} ", "flag" if zone["owner"] == table.stage.actor else "")


def _draw_trick(canvas: Canvas, area: Region, zone: ZoneView, table: Tableau) -> None:
    """Draw each player's card over their name. An empty trick shows the last one, and who took it."""
    last = zone.get("last") if table.looking_back or not (zone["cards"] or table.flight) else None
    played = dict(
        zip(last["played_by"], last["cards"], strict=True)
        if last
        else zip(zone.get("played_by", []), zone["cards"], strict=False)
    )
    order = [
        seat["name"] for seat in (*(seat for seat in table.seats if seat["you"]), *from_your_left(table))
    ]
    labels = [_called(name, table, area.width // len(order) - 8) for name in order]
    canvas.anchors[zone["id"]] = area
    for name, label, (slot, place) in zip(
        order, labels, _row_of(area, [played.get(name) for name in order], table), strict=True
    ):
        takes = bool(last and last["taken_by"] == name)
        if name in played:
            draw_card(canvas, slot, table.deck, "lit" if takes else "plain")
        else:
            draw_outline(canvas, slot.shows)
        if name == table.stage.actor:
            canvas.anchors[zone["id"]] = slot.shows
        if name == next(iter(played), None):
            label = Message("screen.led", "{name} (led)", name=label)
        canvas.centre(place, slot.shows.bottom, joined(["★" * takes, label]), "flag" if takes else "")


def _draw_declaration(canvas: Canvas, area: Region, choice: PlayerChooser, table: Tableau) -> None:
    cards = choice.parts["cards"]
    for card, (slot, place) in zip(cards, _row_of(area, cards, table), strict=True):
        glow: Glow = "cursor" if card == choice.card else "plain"
        draw_card(canvas, slot, table.deck, glow)
        canvas.mark(Hotspot("part", card), slot.shows)
        canvas.centre(
            place,
            slot.shows.bottom,
            _called(choice.given.get(card, "?"), table, place.width - 1),
            "accent bold",
        )


def _row_of(area: Region, cards: Sequence[str | None], table: Tableau) -> Iterator[tuple[CardPlace, Region]]:
    """Yield each card's place, and its column, with a row under it for a name."""
    pitch = min(area.width // len(cards), 22)
    size = largest(table.deck, pitch - 1, area.height - 1)
    top = area.y + max(0, area.height - 1 - size.height) // 2
    row = Region(area.x + (area.width - pitch * len(cards)) // 2, top, pitch * len(cards), size.height)
    for card, place in zip(cards, columns(row, len(cards)), strict=True):
        yield CardPlace.at(card, place.x + (pitch - size.width) // 2, top, size), place


def _draw_caption(canvas: Canvas, area: Region, table: Tableau) -> Region:
    """Say what is happening in the last rows, and return the rest."""
    stage = table.stage
    if table.looking_back and (last := table.last_trick):
        stage = Spotlight(
            Message("screen.last-trick-taken", "The last trick, taken by {name}.", name=last["taken_by"])
        )
    rows = wrap(stage.text, area.width - 6)[: 1 + (area.height > (17 if table.has_grid else 5))] or [""]
    ink = {"good": "good bold", "bad": "bad bold", "big": "loud"}.get(stage.mood, "bold")
    rest, caption = area.split_horizontal(max(0, area.height - len(rows) - (area.height > 17)))
    if stage.mood == "big":
        canvas.fill(caption.crop_size((caption.width, len(rows))), ink)
    for y, row in enumerate(rows, caption.y):
        canvas.centre(area, y, f"✦ {row} ✦" if stage.mood == "big" else row, ink)
    return rest


def _draw_stage(canvas: Canvas, area: Region, table: Tableau) -> None:
    """Draw who acts on the left, the cards in large, and whom it is done to on the right."""
    stage = table.stage
    side = min(area.width * 3 // 10, 34) if stage.speech or stage.other else min(area.width // 5, 22)
    fan = Fan(stage.cards, table.deck, area.width - 2 * side - 2, area.height, grouped=False)
    width = min(max(fan.width, 9) + 2 + 2 * side, area.width)
    area = Region(area.x + (area.width - width) // 2, area.y, width, area.height)
    if stage.mood == "good" and stage.actor == table.you:
        draw_confetti(canvas, area, table.frame)
    if not table.flight:
        for slot in fan.slots(area):
            draw_card(canvas, slot, table.deck)
    if not (stage.cards or stage.speech or stage.other):
        return
    arrow = "◀─" if stage.backwards else "─▶"
    for name, x, form in (
        (stage.actor, area.x, "{} {}" if stage.other else "{}"),
        (stage.other, area.right - side, "{1} {0}"),
    ):
        if name:
            label = form.format(_called(name, table, side - 5), arrow)
            _draw_speaker(canvas, Region(x, area.y, side, area.height), label, stage.speech.get(name, ""))


def _called(name: str, table: Tableau, width: int) -> str:
    return shorten(Message("screen.you", "You") if name == table.you else name, width, keep_end=2)


def _draw_speaker(canvas: Canvas, area: Region, label: str, said: str) -> None:
    rows = wrap(said, area.width - 4)
    rows = rows if len(rows) < area.height else []  # the caption tells it too
    framed = bool(rows) and area.height >= len(rows) + 3
    y = area.y + max(0, area.height - 1 - len(rows) - 2 * framed) // 2
    canvas.centre(area, y, f" {label} ", "accent bold")
    if framed:
        width = max(map(width_of, rows)) + 4
        bubble = Region(area.x + (area.width - width) // 2, y + 1, width, len(rows) + 2)
        canvas.box(bubble, ROUND, "talk")
        canvas.centre(bubble, bubble.y, "▲", "talk")
    for row_y, row in enumerate(rows, y + 1 + framed):
        canvas.centre(area, row_y, row, "talk bold")


def draw_shout(canvas: Canvas, table: Tableau) -> None:
    """Write the cry that opens a big moment in large letters, over the seats."""
    said = next(iter(table.stage.speech.values()), "")
    if table.stage.mood != "big" or not said or any(spot.kind == "player" for spot in table.choice.picks):
        return
    rows = large(said) if canvas.blocks else []
    if not rows or len(rows[0]) > canvas.region.width - 8:
        rows = ["", shorten(said, canvas.region.width - 8), ""]
    width = max(map(width_of, rows)) + 8
    banner = Region((canvas.region.width - width) // 2, 1, width, 4)
    canvas.fill(banner, "loud")
    for y, row in enumerate(rows, banner.y + 1):
        canvas.centre(banner, y, row, "loud")


def draw_flight(canvas: Canvas, table: Tableau) -> None:
    """Draw the travelling cards, one behind the other, on a curve through the middle of the table."""
    middle = canvas.anchors.get("", canvas.region)
    size = largest(table.deck, 10, 7 if canvas.region.height >= 36 else 5)
    flight = table.flight[:_MOST_IN_THE_AIR]
    lag = 0.3 / max(len(flight) - 1, 3)
    for number, travel in reversed(list(enumerate(flight))):
        share = min(1, max(0, (table.flown - number * lag) / (1 - lag * (len(flight) - 1))))
        start, end = _ends(canvas, travel, middle)
        turn = (start[0] + end[0]) / 2, middle.center[1]
        x, y = (
            (1 - share) ** 2 * a + 2 * share * (1 - share) * b + share**2 * c
            for a, b, c in zip(start, turn, end, strict=True)
        )
        draw_card(
            canvas,
            CardPlace.at(travel["card"], round(x - size.width / 2), round(y - size.height / 2), size),
            table.deck,
        )


def _ends(canvas: Canvas, travel: Travel, middle: Region) -> list[tuple[float, float]]:
    ends = (travel["source"], travel.get("source_place")), (travel["to"], travel.get("to_place"))
    return [(canvas.anchors.get(end) or canvas.anchors.get(end[0]) or middle).center for end in ends]
