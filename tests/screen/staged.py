"""Tables that a real deal would seldom give, for the tests of layout: a status is set by hand and shown."""

import queue
import random
from contextlib import asynccontextmanager

from p2p_fish.engine.model.decks import COLOURS, NUMBERS, SHAPES, STANDARD_DECK, TIC_DECK
from p2p_fish.faces.screen.art.canvas import Canvas
from p2p_fish.faces.screen.drawing.banners import draw_table
from p2p_fish.faces.screen.frame.base import FishApp
from p2p_fish.faces.screen.show.shown import TableView
from p2p_fish.faces.screen.table.table_screen import TableScreen
from p2p_fish.plugins.catalog import make_rules
from p2p_fish.view.plan import Plan
from tests.screen.driver import driving

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eli", "Flo")
RESULT = {"winners": [], "verified": True, "cancelled": False, "one_sided": False, "signed_by": ["Ann"]}
RESULT |= {key: [] for key in ("cheaters", "dropped", "left", "barred")}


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


def status_of(game="go-fish", names=NAMES, hand=(), rules=None, offers=(), sets=(), **changes):
    """Return the status of the first player, in the middle of a game in which everyone has laid `sets`."""
    about = {"score": len(sets), "online": True, "left": False, "bot": None}
    zones = [zone("pile", [None] * 2, "stack")]
    for seat in range(len(names)):
        zones.append(zone("hand", [None] * 4 if seat else hand, "fan", seat, names))
        zones.append(
            zone("laid", [card for cards in sets for card in cards], "sets", seat, names, sets=list(sets))
        )
    deck = "tic" if game == "go-ticking" else "standard"
    status = {
        "phase": "playing",
        "game": game,
        "playing": {"title": game, "about": "", "deck": deck, "scored_in": "book", "luck": False, "note": ""},
        "rules": dict(make_rules(game, rules or {}).values),
        "you": names[0],
        "step": 1,
        "players": [{"name": name} | about for name in names],
        "turn": names[0],
        "zones": zones,
        "offers": list(offers),
        "moves": [offer["words"] for offer in offers],
        "prompt": "Your turn!" if offers else "Waiting.",
        "table": "Kitchen",
        "round": 1,
        "host": True,
        "private": False,
    }
    status |= dict.fromkeys(["address", "result", "seats", "join_command", "progress", "asking", "words"])
    status |= {key: [] for key in ("waiting_for", "again", "knocking", "hand")}
    return status | {key: {} for key in ("tally", "votes", "faults")} | changes


def offer(words, *picks):
    return {"words": words.split(), "label": words.capitalize(), "picks": list(picks)}


def card_pick(value, *cards):
    return {"kind": "card", "value": value, "label": value, "zone": "hand:0", "cards": list(cards or [value])}


def player_pick(name):
    return {"kind": "player", "value": name, "label": name}


def option_pick(sign, group):
    return {"kind": "option", "value": sign, "label": sign, "sign": sign, "group": group}


def my_turn(game, cards, names=NAMES, **changes):
    """Return a status in which the first player holds so many cards, none of them a book, and may ask."""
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
    return status_of(game, names, hand, offers=offers, **changes)


def event(status, kind, player, text, travel=(), **more):
    """Return an event after which the table lies as in `status`. `travel` holds (card, from, to)."""
    hops = [{"card": card, "source": source, "to": to} for card, source, to in travel]
    scores = [each["score"] for each in status["players"]]
    scene = {"zones": status["zones"], "scores": scores, "turn": status["turn"], "travel": hops}
    return {"event": kind, "player": player, "text": text, "scene": scene} | more


def view_of(status, news=()):
    view = TableView(status, "normal")
    view.hear({"status": status, "news": list(news)})
    view.catch_up()
    return view


def drawn(view, width=80, height=23, solid=True):
    """The window's last row belongs to the list of keys."""
    canvas = Canvas(width, height, solid)
    draw_table(canvas, view)
    return canvas


def text_of(canvas, area=None):
    area = area or canvas.region
    return "\n".join("".join(canvas._text[y][area.x : area.right]) for y in area.line_range)


class StandIn:
    """Stands where a Control and its Watch would, and notes the commands that it is given."""

    def __init__(self):
        self.commands = []
        self.status = None
        self._replies = queue.Queue()

    def show(self, status, news=()):
        self.status = status
        self._replies.put({"status": status, "news": list(news)})

    def call(self, *command):
        self.commands.append(list(command))
        return {"status": self.status, "news": []}

    def __iter__(self):
        return iter(self._replies.get, None)

    def close(self):
        self._replies.put(None)


@asynccontextmanager
async def staged(status, news=(), size=(80, 24), encoding="utf-8"):
    """Yield a driver for a screen that shows `status`. Its `show` changes the table."""
    seat = StandIn()
    async with driving(FishApp(encoding), size) as driver:
        table = driver.app.table = TableScreen(seat, seat, Plan(interface="127.0.0.1"), lambda failure: None)

        async def show(status, news=()):
            seat.show(status, news)
            await driver.until(lambda: table.view and table.view.latest is status)
            await driver.settle()

        driver.show, driver.commands = show, seat.commands
        await driver.app.push_screen(table)
        await show(status, news)
        await driver.sees("><(((")
        yield driver
