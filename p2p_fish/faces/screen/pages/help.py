"""The pages that open over the table: help with the rules in force, and the whole story."""

from textual.content import Content

from p2p_fish.client.games import Lesson
from p2p_fish.faces.screen.art.canvas import padded, width_of
from p2p_fish.faces.screen.drawing.hands import has_open_hands, secret_zones
from p2p_fish.faces.screen.drawing.seats import name_of
from p2p_fish.faces.screen.drawing.sheet import sheet_lines
from p2p_fish.faces.screen.frame.dialogs import TextDialog
from p2p_fish.faces.screen.frame.widgets import words
from p2p_fish.faces.screen.show.shown import Showing
from p2p_fish.faces.screen.show.tableau import Tableau
from p2p_fish.locale.messages import Message, joined, listed

SCORES_AND_HANDS = Message("screen.scores", "Scores")
STORY = Message("screen.story", "The story so far")
_HOW = Message(
    "screen.how", "The yellow bar says what to do. Click a card, a player or a button, or use the keys:"
)
_FOR_PLAY = {
    "← → ↑ ↓": Message("screen.does-point", "point"),
    "Enter": Message("screen.does-pick", "pick"),
    "Esc": Message("screen.does-put-back", "put it back"),
    "Space": Message("screen.does-next", "show what is next"),
    "End": Message("screen.does-skip", "skip to now"),
    "1 … 9, d": Message("screen.does-answer", "answer a notice"),
    "!": Message("screen.does-interrupt", "interrupt"),
    "o": Message("screen.does-sort", "sort your hand"),
    "m, F2": Message("screen.does-menu", "all the rest"),
}
_FOR_THE_REST = {
    "h": Message("screen.does-hint", "a hint"),
    "t": Message("screen.does-talk", "talk to the table"),
    "s": Message("screen.does-story", "the whole story"),
    "/": Message("screen.does-type", "type a move or a command"),
    "p": Message("screen.does-pace", "change the pace"),
    "l": Message("screen.does-last-trick", "the last trick"),
    "c": Message("screen.does-sheet", "the score sheet"),
    "q": Message("screen.does-stop", "leave or pause"),
    "Ctrl+C": Message("screen.does-close", "close, and come back later"),
}
_STYLES = {"good": "$success", "talk": "$talk", "bad": "$error", "accent": "$accent", "": ""}


def help_page(lesson: Lesson) -> TextDialog:
    width = max(map(width_of, _FOR_PLAY.values())) + 2
    keys = [
        Content.assemble(
            (f" {key:9}", "$accent bold"), padded(does, width), (f"{other:7}", "$accent bold"), words(also)
        )
        for (key, does), (other, also) in zip(_FOR_PLAY.items(), _FOR_THE_REST.items(), strict=True)
    ]
    lines = [
        words(_HOW),
        *keys,
        words(""),
        words(lesson["title"], "$accent bold"),
        words(joined(lesson["text"], "\n\n")),
    ]
    return TextDialog(Message("screen.how-to-play", "How to play"), Content("\n").join(lines))


def sheet_page(table: Tableau) -> TextDialog:
    """Return the whole score sheet, and the hands that lie open."""
    lines = (
        [words(text, "bold" * ("bold" in ink)) for text, ink in sheet_lines(table.game["sheet"], 76)]
        if "sheet" in table.game
        else []
    )
    for seat in table.seats if has_open_hands(table) else ():
        cards = [
            table.deck.face(card).label
            for zone in secret_zones(seat["name"], table)
            for card in zone["cards"]
            if card
        ]
        lines += [words(""), words(joined([seat["name"], joined(cards)], ": "))]
    return TextDialog(SCORES_AND_HANDS, Content("\n").join(lines))


def story_page(showing: Showing) -> TextDialog:
    table, lines = showing.table, []
    for seat in table.seats:
        sets = [
            joined(table.deck.face(card).label for card in cards)
            for zone in table.zones_of(seat["name"])
            for cards in zone.get("sets", [])
        ]
        lines.append(words(joined([name_of(seat, badges=True), seat["score"], joined(sets, "; ")], ": ")))
    if watchers := showing.latest["watchers"]:
        lines.append(words(Message("screen.watching", "Watching: {names}.", names=listed(watchers))))
    lines += [words(""), *(words(line.text, _STYLES[line.ink]) for line in showing.story.lines)]
    return TextDialog(STORY, Content("\n").join(lines), from_end=True)
