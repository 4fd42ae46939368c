"""The score sheet of a match."""

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import Canvas, padded, shorten, width_of, wrap
from p2p_fish.faces.screen.art.parts import draw_bar, draw_buttons
from p2p_fish.faces.screen.drawing.hands import draw_open_hands, has_open_hands
from p2p_fish.faces.screen.show.story import Story, draw_story
from p2p_fish.faces.screen.show.tableau import Tableau
from p2p_fish.view.picture import ScoreSheet, SheetRow


def sheet_lines(sheet: ScoreSheet, width: int, most: int = 1000) -> list[tuple[str, str]]:
    """Return its lines and their inks. The earliest deals give way if there are more than `most`."""
    first = max(width_of(row["label"]) for row in (*sheet["rows"], sheet["total"])) + 1
    each = min(max(6, *map(width_of, sheet["columns"])) + 2, (width - first) // len(sheet["columns"]))

    def line(label: str, cells: list[str]) -> str:
        return padded(label, first) + "".join(" " * (each - width_of(cell)) + cell for cell in cells)

    def lines_of(row: SheetRow, ink: str) -> list[tuple[str, str]]:
        remark = [(text, "talk") for text in wrap(row["remark"], width)]
        return [(line(row["label"], list(map(str, row["points"]))), ink), *remark]

    head = line("", [shorten(name, each - 1, keep_end=2) for name in sheet["columns"]])
    foot = [("─" * width_of(head), "quiet"), *lines_of(sheet["total"], "accent bold")]
    foot += [(text, "quiet") for text in wrap(sheet["caption"], width)]
    deals = [lines_of(row, "") for row in sheet["rows"]]
    while len(deals) > 1 and 1 + sum(map(len, deals)) + len(foot) > most:
        del deals[0]
    return [(head, "bold"), *(text for deal in deals for text in deal), *foot]


def draw_deal_end(canvas: Canvas, table: Tableau, story: Story, bar: tuple[str, str]) -> None:
    """Draw the sheet, the hands that were opened, and the offer to go on."""
    width, height = canvas.region.size
    log = Region(0, height - 2 - 2 * (height > 30), width, 2 + 2 * (height > 30))
    draw_story(canvas, log, story)
    bottom = draw_bar(canvas, draw_buttons(canvas, Region(0, 0, width, log.y), table.choice), *bar)
    free = Region.from_corners(0, 1, width, bottom)
    hands = len(table.seats) * has_open_hands(table)
    lines = sheet_lines(table.game["sheet"], width - 2, free.height - min(5 * hands, free.height * 2 // 3))
    top = free.y if hands else free.y + max(0, free.height - len(lines)) // 2
    for y, (text, ink) in enumerate(lines[: free.height], top):
        canvas.centre(free, y, text, ink)
    if hands:
        draw_open_hands(canvas, free.shrink((len(lines), 0, 0, 0)), table)
