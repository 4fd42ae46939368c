"""What takes the table over for a while: shuffling, someone being away, and the end."""

from functools import partial

from textual.geometry import Region

from p2p_fish.faces.screen.art.canvas import DOUBLE, Canvas, shorten, wrap
from p2p_fish.faces.screen.art.parts import FISH, draw_buttons, draw_confetti, draw_heading, too_small
from p2p_fish.faces.screen.art.pixels import large
from p2p_fish.faces.screen.drawing.layout import draw_play
from p2p_fish.faces.screen.drawing.zone_art import draw_sets
from p2p_fish.faces.screen.lobby.terms_text import in_a_sentence
from p2p_fish.faces.screen.show.shown import TableView
from p2p_fish.faces.screen.show.story import draw_story
from p2p_fish.faces.text.sentences import game_title, subject, waiting, who_is_away
from p2p_fish.faces.text.verdicts import verdict
from p2p_fish.locale.messages import listed
from p2p_fish.view.status import Status

# How much of the way to a dealt hand lies before each stage, and after it.
_SHARES = {"commit": (0.0, 0.1), "reveal": (0.1, 0.2), "shuffle": (0.2, 0.9), "deal": (0.9, 1.0)}


def draw_table(canvas: Canvas, view: TableView) -> None:
    if too_small(canvas):
        return
    status = view.status
    draw_table_heading(canvas, view)
    if status["phase"] == "over":
        _draw_ending(canvas, view)
        return
    rebuilding = status["progress"] and status["progress"]["stage"] == "rebuild" and not view.playback.behind
    banner = None
    if status["phase"] == "paused":
        banner = None if view.banner_folded else partial(_draw_away, canvas, view)
    elif status["phase"] == "dealing" or rebuilding:
        banner = partial(_draw_progress, canvas, status)
    draw_play(canvas, view.table, view.story, view.bar(), banner)


def draw_table_heading(canvas: Canvas, view: TableView) -> None:
    status, latest = view.status, view.latest
    title = view.table.game["title"] or game_title(status["game"])
    round_ = f", round {status['round']}" if status["round"] > 1 else ""
    watchers = latest.get("watchers", [])
    right = [
        "you are watching" * latest.get("watching", False),
        f"{listed(watchers) if len(watchers) < 3 else len(watchers)} watching"
        * bool(watchers and not latest.get("watching")),
        status["table"] * bool(status["address"] and not watchers),
        f"pace: {view.playback.pace}",
    ]
    notes = [
        f"{subject([each['name'] for each in latest['knocking']], 'are', '')} knocking: press m"
        * bool(latest["knocking"]),
        "You play in the next round." * latest.get("late", False),
        view.table.game["note"],
    ]
    note = "" if view.in_room else next(filter(None, notes), "")
    draw_heading(canvas, title + round_, " · ".join(filter(None, right)), note)


def _draw_progress(canvas: Canvas, status: Status, area: Region) -> None:
    """Draw a fish that swims across as the cards are shuffled."""
    share = 0.0
    if progress := status["progress"]:
        start, end = _SHARES.get(progress["stage"], (0.0, 1.0))
        share = start + (end - start) * progress["done"] / max(progress["of"], 1)
    length = min(area.width - 4, 60)
    x, y = area.x + (area.width - length) // 2, area.y + max(0, area.height - 4) // 2
    done = round(share * length)
    canvas.put(x + round(share * (length - len(FISH))), y, FISH, "accent bold")
    canvas.put(canvas.put(x, y + 1, "█" * done, "good"), y + 1, "░" * (length - done), "quiet")
    canvas.centre(area, y + 2, waiting(status), "bold")
    canvas.centre(area, y + 3, "Everyone shuffles, so nobody can stack the deck or peek.", "quiet")


def _draw_away(canvas: Canvas, view: TableView, area: Region) -> None:
    status = view.status
    you = status["you"]
    voters: dict[str, list[str]] = {}
    for voter, names in status["votes"].items():
        if names:
            voters.setdefault(listed(["you" if name == you else name for name in names]), []).append(voter)
    goes_on = "everyone is back" if who_is_away(status) else "the votes are taken back"
    sentences = [
        (waiting(status), "bad bold"),
        *(
            (f"{subject(who, 'vote', you)} to carry on without {whom}.", "accent")
            for whom, who in voters.items()
        ),
        (f"If you wait, the game goes on by itself when {goes_on}.", ""),
        ("If you all carry on without someone, they are out of this round.", ""),
    ]
    width = min(area.width, 76)
    rows = [(row, ink) for text, ink in sentences for row in wrap(text, width - 4)][: max(area.height - 4, 1)]
    height = len(rows) + 4
    frame = Region(area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height)
    inner = canvas.box(frame, DOUBLE, "bad")
    canvas.centre(inner, frame.y, " Paused ", "flag")
    for y, (row, ink) in enumerate(rows, inner.y):
        canvas.centre(inner, y, row, ink)
    draw_buttons(canvas, inner, view.table.choice)


def _winners(status: Status) -> list[str]:
    """A win that rests on one computer's word isn't celebrated."""
    result = status["result"]
    return result["winners"] if result and not result.get("one_sided") else []


def _draw_ending(canvas: Canvas, view: TableView) -> None:
    status, (width, height) = view.status, canvas.region.size
    area = Region(0, 1, width, height - 1).shrink((0, max(1, (width - 100) // 2)) * 2)
    headline, *facts = verdict(status) or [waiting(status)]
    roomy = height >= 33
    spare = height - 2 * len(status["players"]) - len(facts) >= 18
    letters = large(headline) if spare and canvas.blocks else []
    letters = letters if letters and len(letters[0]) < width - 4 else []
    top = Region(0, 1, width, 3 + 4 * bool(letters) + 2 * roomy)
    won = status["you"] in _winners(status)
    if won:
        draw_confetti(canvas, top, view.table.frame)
    for y, row in enumerate(letters, top.y + 1 + roomy):
        canvas.centre(top, y, f"  {row}  ", "accent")
    for y, title in enumerate(wrap(headline, area.width - 8)[:2], top.bottom - 2 - roomy):
        canvas.centre(top, y, f"  ★ {title} ★  " if won else f"  {title}  ", "flag")

    y = _draw_scores(canvas, Region(area.x, top.bottom, area.width, 7), view, 1 + spare)
    log = Region(0, height - 2 - 2 * roomy, width, 2 + 2 * roomy)
    draw_story(canvas, log, view.story)
    bottom = draw_buttons(canvas, Region(0, 0, width, log.y - spare), view.table.choice) - roomy
    coming = [(row, ink) for text, ink in _next_round(status) for row in wrap(text, area.width)][:4]
    rows = [(row, "") for fact in facts for row in wrap(fact, area.width)][: max(1, bottom - y - len(coming))]
    y += bottom - y > len(rows) + len(coming) + 1
    for row_y, (row, ink) in (*enumerate(rows, y), *enumerate(coming, bottom - len(coming))):
        canvas.centre(area, row_y, row, ink)


def _next_round(status: Status) -> list[tuple[str, str]]:
    coming = status.get("next")
    if not coming:
        return []
    names = [each["name"] for each in coming["players"]]
    same = not coming["changed"] and names == [each["name"] for each in status["players"]]
    ready = [each["name"] for each in coming["players"] if each["agreed"] and not each["bot"]]
    return [
        ("" if same else f"Next: {in_a_sentence(coming, status['you'])}", "accent bold"),
        (coming["problem"] or "", "bad bold"),
        (f"{subject(ready, 'are', status['you'])} ready to play." if ready else "", "accent"),
    ]


def _draw_scores(canvas: Canvas, area: Region, view: TableView, pitch: int) -> int:
    """Draw the round's scores beside the evening's wins, and return the row after them."""
    table, winners = view.table, _winners(view.status)
    ranked = sorted(table.seats, key=lambda seat: (seat.name not in winners, -table.score_of(seat.name)[0]))
    score_x, tally_x = area.x + 32, area.right - len("Games won")
    for x, title in ((area.x + 2, "Player"), (score_x, "Score"), (tally_x, "Games won")):
        canvas.put(x, area.y, title, "quiet")
    for number, (name, word, _) in enumerate(ranked):
        y = area.y + 1 + number * pitch
        ink = "accent bold" if name in winners else ""
        aside = " (you)" if name == table.you else f" ({shorten(word, 18)})" * bool(word)
        canvas.put(area.x, y, "★" * (name in winners), ink)
        canvas.put(
            area.x + 2, y, shorten(shorten(name, max(8, 29 - len(aside)), keep_end=2) + aside, 29), ink
        )
        x = max(canvas.put(score_x, y, shorten(table.score_of(name)[1], 16), ink) + 1, score_x + 9)
        draw_sets(canvas, Region(x, y, tally_x - x - 1, 1), table.zones_of(name), table.deck)
        canvas.put(tally_x, y, f"{view.status['tally'].get(name, 0):^9}", ink)
    return area.y + 2 + (len(ranked) - 1) * pitch
