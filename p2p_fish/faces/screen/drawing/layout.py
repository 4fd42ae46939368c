"""Shares out the window: the other seats on top, the stage in the middle, then your cards and a short log."""

from collections.abc import Callable

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import Canvas, width_of
from p2p_fish.faces.screen.art.parts import cards_in_words, draw_bar, draw_buttons
from p2p_fish.faces.screen.art.spread import largest
from p2p_fish.faces.screen.drawing.hands import Hand
from p2p_fish.faces.screen.drawing.option_rows import draw_options
from p2p_fish.faces.screen.drawing.seats import draw_seats, held_by, name_of, score_beside_cards, seat_height
from p2p_fish.faces.screen.drawing.stage import draw_flight, draw_middle, draw_shout
from p2p_fish.faces.screen.drawing.zone_art import draw_sets, draw_stack, draw_zone, stack_width
from p2p_fish.faces.screen.show.story import Story, draw_story
from p2p_fish.faces.screen.show.tableau import Seat, Tableau
from p2p_fish.locale.messages import Message, worded
from p2p_fish.view.picture import ZoneView

_ROOMY = 33  # rows, from which the seats show their cards
_LEAST_MIDDLE = 5
_TO_PICK = Message("screen.to-pick", "Click, or ← → and Enter")
_TO_CONFIRM = Message("screen.to-confirm", "Enter: yes  Esc: back")
_READABLE = 4  # the rows that a card needs for all that is on it


def draw_play(
    canvas: Canvas,
    table: Tableau,
    story: Story,
    bar: tuple[str, str],
    banner: Callable[[Region], None] | None = None,
) -> None:
    """Draw all under the heading. `bar` says what to do, with its ink. `banner` takes the middle."""
    width, height = canvas.region.size
    roomy = height >= _ROOMY
    seats = Region(0, 1, width, seat_height(table, roomy))
    draw_seats(canvas, seats, table)
    rows = 1 + (height >= 28 or not table.has_grid or bool(story.note)) + (height >= 28) + (height >= 40)
    log = Region(0, height - rows, width, rows)
    draw_story(canvas, log, story, table.stage.text)

    free = Region.from_corners(0, seats.bottom, width, log.y)
    if you := next((seat for seat in table.seats if seat["you"]), None):
        free, own = free.split_horizontal(free.height - 1 - roomy)
        _draw_own_line(canvas, own.shrink((0, 1, 0, 1)), you, table)
        free = _draw_own_cards(canvas, free, table)
    if banner:
        banner(Region.from_corners(0, free.y, width, draw_buttons(canvas, free, table.choice)))
        return
    airy = roomy and free.height > 18
    free = free.shrink((0, 0, airy, 0))
    top = draw_options(
        canvas, Region.from_corners(0, free.y, width, draw_buttons(canvas, free, table.choice)), table
    )
    top = draw_bar(canvas, top - (airy and top < free.bottom), *bar)
    draw_middle(canvas, Region.from_corners(0, free.y, width, max(top, free.y)), table)
    draw_shout(canvas, table)
    draw_flight(canvas, table)


def _draw_own_cards(canvas: Canvas, free: Region, table: Tableau) -> Region:
    """Draw your cards at the foot of `free`, in a size that holds all turn, and return the rest."""
    zones = held_by(table.you, table)
    if not zones:
        return free
    stacks = [zone for zone in zones if zone["shape"] == "stack"]
    # What was put away face down, such as tricks, takes no room from the hand.
    spreads = [zone for zone in zones if zone not in stacks and (zone["count"] or zone is zones[0])]
    wanted = {spot.zone for spot in table.choice.picks}
    stacks = [zone for zone in stacks if not spreads or zone["id"] in wanted or any(zone["cards"])]
    height = largest(table.deck, free.width, max(_READABLE, free.height * 2 // 5)).height
    each = stack_width(table.deck, height, free.width // 6) + 6
    if not spreads:
        rest, area = free.split_horizontal(free.height - height - 1 + (height > 7) * 2)
        left = (area.width - each * len(stacks)) // 2
    else:
        left = free.width - each * len(stacks)
        room = min(left // len(spreads), 30 if table.has_grid else left)
        most = free.height - 1 - _LEAST_MIDDLE
        hands = {
            zone["id"]: _hand(zone, table, room, height, most) for zone in spreads if zone["shape"] != "grid"
        }
        grids = [min(most, free.height // 2)] * (len(hands) < len(spreads))
        tallest = max(height, *grids, *(hand.height for hand in hands.values()))
        rest, area = free.split_horizontal(max(0, free.height - tallest))
        for number, zone in enumerate(spreads):
            place = Region((left - room * len(spreads)) // 2 + number * room, area.y, room, area.height)
            if zone["id"] in hands:
                hands[zone["id"]].draw(canvas, place)
            else:
                draw_zone(canvas, place, zone, table)
    for number, zone in enumerate(stacks):
        draw_stack(canvas, Region(left + number * each, area.y, each, area.height), zone, table)
    return rest


def _hand(zone: ZoneView, table: Tableau, width: int, height: int, most: int) -> Hand:
    """A large hand takes more rows, sooner than shrink to cards that are hard to read."""
    hand = Hand(zone, table, width, height + bool(zone.get("groups")))
    return hand if hand.fan.size.height >= _READABLE else Hand(zone, table, width, max(height, most))


def _draw_own_line(canvas: Canvas, area: Region, you: Seat, table: Tableau) -> None:
    choice, held = table.choice, held_by(table.you, table)
    to_play = table.is_awaited(table.you)
    x = canvas.put(
        area.x,
        area.y,
        "» " * to_play + worded(name_of(you)),
        "accent bold" if to_play else "bold",
    )
    if held:
        x = canvas.put(x + 2, area.y, cards_in_words(held[0]["count"]))
    x = canvas.put(x + 2, area.y, *score_beside_cards(you, table))
    if note := table.note_of(table.you):
        x = canvas.put(x + 2, area.y, note, "talk bold")
    keys = _TO_CONFIRM if choice.awaits_yes else _TO_PICK
    # The room is kept while there is nothing to pick, so that the sets stay where they are.
    end = area.right - width_of(keys) - 1
    if choice.has_moves and x < end:
        canvas.put(end + 1, area.y, keys, "quiet")
    draw_sets(
        canvas,
        Region(x + 1, area.y, area.right - width_of(_TO_PICK) - 2 - x, area.height),
        table.zones_of(table.you),
        table.deck,
    )
