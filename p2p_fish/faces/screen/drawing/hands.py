"""A hand, in the order that its player chose and with its groups marked; and the hands that lie open."""

from itertools import islice

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import Canvas, shorten, width_of
from p2p_fish.faces.screen.art.card_art import CardPlace
from p2p_fish.faces.screen.art.parts import columns
from p2p_fish.faces.screen.art.spread import Fan
from p2p_fish.faces.screen.drawing.seats import badges_of
from p2p_fish.faces.screen.drawing.zone_art import draw_sets, draw_slots
from p2p_fish.faces.screen.show.tableau import Tableau
from p2p_fish.view.picture import ZoneView

_NAME_WIDTH = 22


class Hand:
    def __init__(self, zone: ZoneView, table: Tableau, width: int, height: int) -> None:
        self._zone, self._table = zone, table
        order = next(
            (each["cards"] for each in zone.get("orders", []) if each["code"] == table.order), zone["cards"]
        )
        self._groups = [
            (each["label"], [card for card in order if card in each["cards"]])
            for each in zone.get("groups", [])
        ]
        grouped: list[str | None] = [card for _, cards in self._groups for card in cards]
        rest = [card for card in order if card not in grouped]
        runs = [run for run in (*(len(cards) for _, cards in self._groups), len(rest)) if run] * bool(grouped)
        self.fan = Fan(
            [*grouped, *rest], table.deck, width, height - (bool(grouped) and height > 1), runs=runs
        )
        self._labelled = bool(grouped) and height > 1 and self._labels_fit(width)
        self.height = self.fan.height + self._labelled

    def _spans(self, slots: list[CardPlace]) -> list[tuple[str, Region]]:
        ahead = (slot.shows for slot in slots)
        return [
            (label, Region.from_union(list(islice(ahead, len(cards)))))
            for label, cards in self._groups
            if cards
        ]

    def _labels_fit(self, width: int) -> bool:
        """Otherwise only the gaps mark the groups. The label of the last cards may run on to the right."""
        slots = list(self.fan.slots(Region(0, 0, width, self.fan.height)))
        return self.fan.height == self.fan.size.height and all(
            width_of(label) <= (width - span.x if span.right == slots[-1].shows.right else span.width)
            for label, span in self._spans(slots)
        )

    def draw(self, canvas: Canvas, area: Region) -> None:
        canvas.anchors[self._zone["id"]] = area
        slots = list(self.fan.slots(area.shrink((0, 0, self._labelled, 0))))
        draw_slots(canvas, slots, self._zone, self._table)
        for label, span in self._spans(slots) if self._labelled else ():
            canvas.put(span.x, span.bottom, "╰" + "─" * (span.width - 2) + "╯", "talk")
            canvas.put(span.x + max(0, span.width - width_of(label)) // 2, span.bottom, label, "talk bold")


def secret_zones(name: str, table: Tableau) -> list[ZoneView]:
    """Return a player's zones that the others can't see in play, unless they are empty."""
    return [
        zone
        for zone in table.zones_of(name)
        if zone["count"] and (zone["seen_by"] == "owner" or zone["shape"] == "grid")
    ]


def has_open_hands(table: Tableau) -> bool:
    others = (seat["name"] for seat in table.seats if not seat["you"])
    return any(any(zone["cards"]) for name in others for zone in secret_zones(name, table))


def draw_open_hands(canvas: Canvas, area: Region, table: Tableau) -> None:
    """Give each player a row for their name and their cards."""
    pitch = area.height // len(table.seats)
    for number, seat in enumerate(table.seats if pitch else ()):
        name = seat["name"]
        side, row = Region(area.x, area.y + number * pitch, area.width, pitch).split_vertical(_NAME_WIDTH)
        acts, y = name == table.stage.actor and not table.sheet_is_open, side.y + max(0, pitch - 3) // 2
        label = f"{'»' if acts else ' '} {shorten(name, _NAME_WIDTH - 3, keep_end=2)}"
        x = canvas.put(side.x, y, label, "accent bold" if acts else "bold")
        canvas.put(x + 1, y, *badges_of(seat, side.right - x - 1))
        if pitch > 1:
            canvas.put(
                side.x + 2, y + 1, shorten(table.note_of(name) or seat["score"], _NAME_WIDTH - 3), "quiet"
            )
        if pitch > 2:
            draw_sets(canvas, Region(side.x + 2, y + 2, _NAME_WIDTH - 3, 1), table.zones_of(name), table.deck)
        hands = secret_zones(name, table)
        for place, zone in zip(columns(row, len(hands)), hands, strict=True):
            Hand(zone, table, *place.size).draw(canvas, place)
