"""The pages that open over the table: help with the rules in force, and the whole story."""

from textual.content import Content

from p2p_fish.engine.model.lesson import teach
from p2p_fish.engine.model.rules import Rules
from p2p_fish.faces.screen.art.card_art import face_of
from p2p_fish.faces.screen.frame.dialogs import TextDialog
from p2p_fish.faces.screen.frame.widgets import words
from p2p_fish.faces.screen.show.shown import TableView
from p2p_fish.locale.messages import listed

_HOW = "The yellow bar says what to do. Click a card, a player or a button, or use the keys:"
_KEYS = (
    ("← → ↑ ↓", "point", "h", "a hint"),
    ("Enter", "pick", "t", "talk to the table"),
    ("Esc", "put it back", "s", "the whole story"),
    ("Space", "show what is next", "/", "type a move or a command"),
    ("End", "skip to now", "p", "change the pace"),
    ("m, F2", "all the rest", "d", "carry on without someone who is stuck"),
    ("q", "leave or pause", "Ctrl+C", "close now, and come back later"),
)
_STYLES = {"good": "$success", "talk": "$talk", "bad": "$error", "accent": "$accent", "": ""}


def help_page(rules: Rules) -> TextDialog:
    keys = [
        Content.assemble((f"  {key:9}", "$accent bold"), f"{does:19}", (f"{other:8}", "$accent bold"), also)
        for key, does, other, also in _KEYS
    ]
    title, _, lesson = teach(rules).partition("\n")
    lines = [words(_HOW), *keys, words(""), words(title, "$accent bold"), words(lesson)]
    return TextDialog("How to play", Content("\n").join(lines))


def story_page(view: TableView) -> TextDialog:
    table = view.table
    lines = [words("At the table", "$accent bold")]
    for name, word, _ in table.seats:
        sets = [
            " ".join(_named(card, table.deck) for card in cards)
            for zone in table.zones_of(name)
            for cards in zone.get("sets", [])
        ]
        who, which = f"{name} ({word})" if word else name, f": {'; '.join(sets)}" if sets else ""
        lines.append(words(f"{who} has {table.score_of(name)[1]}{which}."))
    if watchers := view.latest.get("watchers"):
        lines.append(words(f"Watching: {listed(watchers)}."))
    lines += [words(""), *(words(line.text, _STYLES[line.ink]) for line in view.story.lines)]
    return TextDialog("The story so far", Content("\n").join(lines), from_end=True)


def _named(card: str, deck: str) -> str:
    face = face_of(card, deck)
    return face.name or f"{face.corner} {face.colour}".strip()
