"""Draws a table at each stage: in play, while the cards are shuffled, and at a round's end."""

from functools import partial

from textual.geometry import Region

from p2p_fish.client.home import PACE_LABELS
from p2p_fish.faces.screen.art.canvas import Canvas, shorten, width_of, wrap
from p2p_fish.faces.screen.art.parts import FISH, draw_buttons, draw_confetti, draw_heading
from p2p_fish.faces.screen.art.pixels import large
from p2p_fish.faces.screen.drawing.layout import draw_play
from p2p_fish.faces.screen.drawing.seats import badges_of, name_of
from p2p_fish.faces.screen.drawing.sheet import draw_deal_end
from p2p_fish.faces.screen.drawing.zone_art import draw_sets
from p2p_fish.faces.screen.show.shown import Showing
from p2p_fish.faces.screen.show.story import draw_story
from p2p_fish.faces.screen.show.tableau import Tableau
from p2p_fish.locale.messages import Message, Plural, joined, listed, worded
from p2p_fish.view.model import Outcome, Room

_WINS = Message("screen.games-won", "Games won")


def draw_table(canvas: Canvas, showing: Showing) -> None:
    view, progress = showing.view, showing.view["progress"]
    draw_table_heading(canvas, showing)
    if view["stage"] == "result" and view["outcome"]:
        _draw_ending(canvas, showing, view["outcome"])
        return
    if showing.table.sheet_is_open:
        draw_deal_end(canvas, showing.table, showing.story, showing.bar())
        return
    busy = view["stage"] == "dealing" or (
        view["stage"] == "playing" and progress and not showing.playback.behind
    )
    banner = partial(_draw_progress, canvas, progress or 0, view["headline"]) if busy else None
    draw_play(canvas, showing.table, showing.story, showing.bar(), banner)


def draw_table_heading(canvas: Canvas, showing: Showing) -> None:
    view, watchers = showing.view, showing.latest["watchers"]
    watching = Plural(
        "screen.watchers",
        "{names} is watching",
        "{names} are watching",
        len(watchers),
        names=listed(watchers),
    )
    if len(watchers) > 2:
        watching = Plural("screen.many-watchers", "{count} watcher", "{count} watchers", len(watchers))
    pace = Message("screen.pace-now", "Pace: {pace}", pace=PACE_LABELS[showing.playback.pace])
    asides = [*[watching] * bool(watchers), view["subheading"], pace]
    draw_heading(canvas, view["heading"], *asides, note="" if view["room"] else view["game"]["note"])


def _draw_progress(canvas: Canvas, share: float, headline: str, area: Region) -> None:
    """Draw a fish that swims across as the cards are shuffled."""
    length = min(area.width - 4, 60)
    x, y = area.x + (area.width - length) // 2, area.y + max(0, area.height - 4) // 2
    done = round(share * length)
    canvas.put(x + round(share * (length - len(FISH))), y, FISH, "accent bold")
    canvas.put(canvas.put(x, y + 1, "█" * done, "good"), y + 1, "░" * (length - done), "quiet")
    fair = Message("screen.fair", "Everyone shuffles, so nobody can stack the deck or peek.")
    canvas.paragraphs(
        Region.from_corners(0, y + 2, *area.bottom_right), [(headline, "bold"), (fair, "quiet")]
    )


def _draw_ending(canvas: Canvas, showing: Showing, outcome: Outcome) -> None:
    view, (width, height) = showing.view, canvas.region.size
    area = Region(0, 1, width, height - 1).shrink((0, max(1, (width - 100) // 2)) * 2)
    roomy = height >= 33
    spare = height - 2 * len(outcome["rows"]) - len(outcome["remarks"]) >= 18
    letters = large(worded(outcome["headline"])) if spare and canvas.blocks else []
    letters = letters if letters and len(letters[0]) < width - 4 else []
    top = Region(0, 1, width, 3 + 4 * bool(letters) + 2 * roomy)
    won = any(row["won"] and row["seat"]["you"] for row in outcome["rows"])
    if won:
        draw_confetti(canvas, top, showing.table.frame)
    for y, row in enumerate(letters, top.y + 1 + roomy):
        canvas.centre(top, y, f"  {row}  ", "accent")
    for y, title in enumerate(wrap(outcome["headline"], area.width - 8)[:2], top.bottom - 2 - roomy):
        canvas.centre(top, y, f"  ★ {title} ★  " if won else f"  {title}  ", "flag")

    y = _draw_scores(canvas, Region(area.x, top.bottom, area.width, 7), outcome, showing.table, 1 + spare)
    log = Region(0, height - 2 - 2 * roomy, width, 2 + 2 * roomy)
    draw_story(canvas, log, showing.story)
    bottom = draw_buttons(canvas, Region(0, 0, width, log.y - spare), showing.table.choice) - roomy
    coming = [(_next_round(view["room"]), "accent bold"), (view["headline"], "accent")]
    foot = max(y, bottom - sum(len(wrap(text, area.width)) for text, _ in coming))
    y += foot - y > len(outcome["remarks"]) + 2
    canvas.paragraphs(Region(area.x, y, area.width, foot - y), [(text, "") for text in outcome["remarks"]])
    canvas.paragraphs(Region(area.x, foot, area.width, bottom - foot), coming)


def _next_round(room: Room | None) -> str:
    if not room or not room["changed"]:
        return ""
    terms = room["terms"]
    rules = [joined([rule["label"], rule["shown"]], ": ") for rule in terms["rules"] if not rule["usual"]]
    game = terms["title"]
    if changes := joined([terms["deck"]["title"] if terms["deck"] else None, *rules], ", "):
        game = Message("screen.game-rules", "{title} ({rules})", title=game, rules=changes)
    names = listed([name_of(seat, badges=True) for seat in room["seats"]])
    return Message("screen.next-round", "Next: {game}, with {names}.", game=game, names=names)


def _draw_scores(canvas: Canvas, area: Region, outcome: Outcome, table: Tableau, pitch: int) -> int:
    """Draw the round's scores beside the evening's wins, and return the row after them."""
    rows = outcome["rows"]
    if not rows:
        return area.y
    score_x = area.x + 4 + max(14, *(width_of(name_of(row["seat"])) for row in rows))
    rest_x, tally_x = (
        score_x + 2 + max(8, *(width_of(row["seat"]["score"]) for row in rows)),
        area.right - width_of(_WINS),
    )
    canvas.put(area.x + 2, area.y, Message("screen.player", "Player"), "quiet")
    canvas.put(score_x, area.y, Message("screen.score", "Score"), "quiet")
    canvas.put(tally_x, area.y, _WINS, "quiet")
    for number, row in enumerate(rows):
        seat, y, ink = row["seat"], area.y + 1 + number * pitch, "accent bold" * row["won"]
        canvas.put(area.x, y, "★" * row["won"], ink)
        canvas.put(area.x + 2, y, shorten(name_of(seat), score_x - area.x - 3), ink)
        canvas.put(score_x, y, seat["score"], ink)
        x = canvas.put(rest_x, y, *badges_of(seat, tally_x - rest_x - 1)) + bool(seat["badges"])
        draw_sets(canvas, Region(x, y, max(0, tally_x - x - 1), 1), table.zones_of(seat["name"]), table.deck)
        canvas.put(tally_x, y, f"{seat['wins']:^{width_of(_WINS)}}", ink)
    return area.y + 2 + (len(rows) - 1) * pitch
