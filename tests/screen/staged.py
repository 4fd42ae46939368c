"""Tables that a real deal would seldom give, for the tests of layout: a view is set by hand and shown."""

import queue
import random
from contextlib import asynccontextmanager

from p2p_fish.actions import action
from p2p_fish.engine.model.decks import COLOURS, NUMBERS, SHAPES, STANDARD_DECK, TIC_DECK
from p2p_fish.faces.screen.art.canvas import Canvas
from p2p_fish.faces.screen.drawing.banners import draw_table
from p2p_fish.faces.screen.frame.base import FishApp
from p2p_fish.faces.screen.frame.widgets import Menu
from p2p_fish.faces.screen.show.shown import Showing
from p2p_fish.faces.screen.table.felt import Felt
from p2p_fish.faces.screen.table.table_screen import TableScreen
from p2p_fish.view.plan import Plan
from tests.screen.driver import driving

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eli", "Flo")
WAYS_OUT = [
    action("Stop for now", "quit") | {"confirm": "Your cards are kept."},
    action("Leave for good", "leave") | {"confirm": "You give up your cards."},
]


def zone(name, cards, shape="fan", seat=None, names=NAMES, **more):
    return {
        "id": name if seat is None else f"{name}:{seat}",
        "name": name,
        "title": name.capitalize(),
        "owner": None if seat is None else names[seat],
        "seen_by": "owner" if name == "hand" else "all",
        "shape": shape,
        "count": len(cards),
        "cards": list(cards),
    } | more


def seat_of(name, you=False, points=0, badges=()):
    seat = {"name": name, "you": you, "bot": False, "here": True, "fingerprint": "", "cards": 4, "wins": 0}
    marks = [{"code": text, "text": text, "tone": "plain"} for text in badges]
    return seat | {"points": points, "score": f"{points} books", "badges": marks}


def view_of(game="go-fish", names=NAMES, hand=(), rules=None, offers=(), sets=(), **changes):
    """Return the view of the first player, in the middle of a game in which everyone has laid `sets`."""
    zones = [zone("pile", [None] * 2, "stack")]
    for seat in range(len(names)):
        zones.append(zone("hand", [None] * 4 if seat else hand, "fan", seat, names))
        zones.append(
            zone("laid", [card for cards in sets for card in cards], "sets", seat, names, sets=list(sets))
        )
    deck = "tic" if game == "go-ticking" else "standard"
    changed = [
        {"key": key, "label": key, "value": value, "shown": value, "help": "", "usual": False}
        for key, value in (rules or {}).items()
    ]
    return {
        "stage": "playing",
        "headline": "Your turn!" if offers else "Waiting.",
        "heading": game,
        "subheading": "",
        "you": names[0],
        "moment": "1",
        "round": 1,
        "terms": {"game": game, "title": game, "rules": changed, "deck": None},
        "game": {"title": game, "about": "", "deck": deck, "scored_in": "book", "luck": False, "note": ""},
        "seats": [seat_of(name, name == names[0], len(sets)) for name in names],
        "turn": names[0],
        "zones": zones,
        "offers": list(offers),
        "new_card": None,
        "progress": None,
        "actions": WAYS_OUT,
        "notices": [],
        "outcome": None,
        "room": None,
        "watchers": [],
        "may_talk": True,
        "hands_on": False,
        "address": None,
    } | changes


def ended(view, winner="", headline="Nobody wins.", remarks=()):
    rows = [{"seat": seat, "place": 1, "won": seat["name"] == winner} for seat in view["seats"]]
    outcome = {"headline": headline, "rows": rows, "remarks": list(remarks), "verified": True, "record": ""}
    return view | {
        "stage": "result",
        "outcome": outcome,
        "offers": [],
        "actions": [action("Leave", "leave") | {"weight": "button"}],
    }


def waiting(view):
    room = {"title": "At the table", "terms": view["terms"], "changed": False, "seats": view["seats"]}
    return view | {
        "stage": "waiting",
        "room": room | {"free": 0, "earlier_rules": {}, "safety_words": ""},
        "zones": [],
    }


def noticing(view, text, *actions, rings=False):
    notice = {"code": text, "text": text, "actions": list(actions), "tone": "warning", "rings": rings}
    return view | {"notices": [*view["notices"], notice], "actions": [*actions, *view["actions"]]}


def talk(name, said):
    return {"event": "say", "player": name, "speech": said, "text": f"{name} says: {said}"}


def offer(words, *picks):
    return {"words": words.split(), "label": words.capitalize(), "picks": list(picks)}


def card_pick(value, *cards):
    return {"kind": "card", "value": value, "label": value, "zone": "hand:0", "cards": list(cards or [value])}


def player_pick(name):
    return {"kind": "player", "value": name, "label": name}


def option_pick(sign, group):
    return {"kind": "option", "value": sign, "label": sign, "sign": sign, "group": group}


def my_turn(game, cards, names=NAMES, **changes):
    """Return a view in which the first player holds so many cards, none of them a book, and may ask."""
    deck = (TIC_DECK if game == "go-ticking" else STANDARD_DECK).cards
    held = random.Random(cards).sample([card for card in deck if not card.endswith("S")], cards)
    hand = [card for card in deck if card in held]
    ranks = list(dict.fromkeys(card[:-1] for card in hand))
    properties = {"Number": NUMBERS, "Shape": SHAPES, "Colour": COLOURS}
    wishes = {
        "go-fish": [card_pick(rank, *(card for card in hand if card[:-1] == rank)) for rank in ranks],
        "quartet": [option_pick(card, card[:-1]) for card in deck if card[:-1] in ranks and card not in hand],
        "go-ticking": [option_pick(sign, group) for group, signs in properties.items() for sign in signs],
    }[game]
    offers = [
        offer("ask", wish, player_pick(name)) | {"words": ["ask", name, wish["value"]]}
        for name in names[1:]
        for wish in wishes
    ]
    return view_of(game, names, hand, offers=offers, **changes)


def event(view, kind, player, text, travel=(), **more):
    """Return an event after which the table lies as in `view`. `travel` holds (card, from, to)."""
    hops = [{"card": card, "source": source, "to": to} for card, source, to in travel]
    scores = [seat["points"] for seat in view["seats"]]
    scene = {"zones": view["zones"], "scores": scores, "turn": view["turn"], "travel": hops}
    return {"event": kind, "player": player, "text": text, "scene": scene} | more


def shown(view, news=()):
    showing = Showing(view, "normal")
    showing.hear(view, news)
    showing.catch_up()
    return showing


def drawn(showing, width=80, height=23, solid=True):
    """The window's last row belongs to the list of keys."""
    canvas = Canvas(width, height, solid)
    draw_table(canvas, showing)
    return canvas


def text_of(canvas, area=None):
    area = area or canvas.region
    return "\n".join("".join(canvas._text[y][area.x : area.right]) for y in area.line_range)


class StandIn:
    """Stands where a Control and its Watch would, and notes the commands that it is given."""

    def __init__(self):
        self.name, self.commands = "Ann", []
        self.view = None
        self._replies = queue.Queue()

    def show(self, view, news=()):
        self.view = view
        self._replies.put({"view": view, "news": list(news)})

    def call(self, *command):
        self.commands.append(list(command))
        return {"view": self.view, "news": []}

    def __iter__(self):
        return iter(self._replies.get, None)

    def close(self):
        self._replies.put(None)


@asynccontextmanager
async def staged(view, news=(), size=(80, 24), encoding="utf-8"):
    """Yield a driver for a screen that shows `view`. Its `show` changes the table."""
    seat = StandIn()
    async with driving(FishApp(encoding), size) as driver:
        table = driver.app.table = TableScreen(seat, seat, Plan(interface="127.0.0.1"), lambda failure: None)

        async def show(view, news=()):
            seat.show(view, news)
            await driver.until(lambda: table.has_heard and table.showing.latest is view)
            await driver.settle()

        driver.show, driver.commands = show, seat.commands
        await driver.app.push_screen(table)
        await show(view, news)
        await driver.until(lambda: table.query_one(Felt).size.height or table.query_one(Menu).size.height)
        yield driver
