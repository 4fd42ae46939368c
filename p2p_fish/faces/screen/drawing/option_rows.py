"""The picks that aren't on the table, as rows of buttons above the hand."""

from typing import NamedTuple

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import Canvas, harmless, shorten, width_of
from p2p_fish.faces.screen.art.choice import Hotspot
from p2p_fish.faces.screen.art.parts import draw_button
from p2p_fish.faces.screen.art.spread import flow
from p2p_fish.faces.screen.show.tableau import Tableau
from p2p_fish.view.picture import PickView

_MOST_LABELLED_ROWS = 4
_MOST_NUMBERS = 15


class _Button(NamedTuple):
    spot: Hotspot
    label: str
    ink: str


def draw_options(canvas: Canvas, area: Region, table: Tableau) -> int:
    """Draw the options in the last rows of `area`, and return the first of those rows."""
    choice = table.choice
    groups: dict[str, list[_Button]] = {}
    homeless = [spot for spot, pick in choice.picks.items() if not _is_on_the_table(pick, table)]
    numbers = [spot for spot in homeless if "number" in choice.picks[spot]]
    if len(numbers) > _MOST_NUMBERS:  # only those round the cursor, which the arrows move along
        at = next((numbers.index(spot) for spot in (choice.cursor, *choice.picked) if spot in numbers), 0)
        start = max(0, min(at - _MOST_NUMBERS // 2, len(numbers) - _MOST_NUMBERS))
        homeless = [
            spot for spot in homeless if spot not in numbers or spot in numbers[start : start + _MOST_NUMBERS]
        ]
    if any(spot in choice.offered or spot in choice.picked for spot in homeless):
        for spot in homeless:
            groups.setdefault(choice.picks[spot].get("group", ""), []).append(
                _button(spot, choice.picks[spot], table)
            )
    if not groups:
        return area.bottom
    margin = max(map(width_of, groups)) + 2
    widest = max(sum(width_of(button.label) + 5 for button in group) for group in groups.values())
    if len(groups) > _MOST_LABELLED_ROWS or margin + widest > area.width:
        return _draw_flowing(canvas, area, list(groups.values()), table)
    pitch = 1 + (area.height > 18)
    left, top = area.x + (area.width - margin - widest + 1) // 2, area.bottom - pitch * (len(groups) - 1) - 1
    for number, (name, group) in enumerate(groups.items()):
        x, y = left + margin, top + number * pitch
        canvas.put(left, y, f"{harmless(name)}:" * bool(name), "bold")
        for spot, label, ink in group:
            x = draw_button(canvas, x, y, spot, f" {label} ", ink, choice.glow(spot)) + 1
    return top


def _draw_flowing(canvas: Canvas, area: Region, groups: list[list[_Button]], table: Tableau) -> int:
    def width(group: list[_Button]) -> int:
        return sum(width_of(button.label) + 2 for button in group)

    if max(map(width, groups)) > area.width:
        groups = [[button] for group in groups for button in group]
    rows = flow([width(group) for group in groups], area.width, 1)
    for y, row in enumerate(rows, area.bottom - len(rows)):
        x = area.x + (area.width - sum(width(groups[index]) + 1 for index in row) + 1) // 2
        for index in row:
            for spot, label, ink in groups[index]:
                x = draw_button(canvas, x, y, spot, label, ink, table.choice.glow(spot))
            x += 1
    return area.bottom - len(rows)


def _is_on_the_table(pick: PickView, table: Tableau) -> bool:
    if pick["kind"] == "player":
        return pick["value"] != table.you
    zone = next((zone for zone in table.zones if zone["id"] == pick.get("zone")), None)
    if zone is None or zone["shape"] == "sets":
        return False
    showing = zone["cards"][-1:] if zone["shape"] == "stack" else zone["cards"]
    return pick["kind"] == "place" or any(card in showing for card in pick.get("cards", []))


def _button(spot: Hotspot, pick: PickView, table: Tableau) -> _Button:
    label = shorten(pick["label"], 34)
    face = table.deck.face(pick.get("sign", ""))
    if face.number and face.sign:
        label = face.label
    elif face.sign or face.words:
        label = f"{face.sign or face.name} {label}"
    on_paper = face.colour or (face.sign and table.deck.kind == "standard")
    return _Button(spot, label, f"{face.ink if on_paper else 'panel'} bold")
